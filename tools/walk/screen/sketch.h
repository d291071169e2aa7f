/* Immediate-mode debug drawing: coloured polygons, lines and text over the level. They are queued, then drawn
 * together. The queues keep their memory, so a frame like the last allocates nothing. */
#ifndef CLEAVE_SCREEN_SKETCH_H
#define CLEAVE_SCREEN_SKETCH_H

#include "base/array.h"
#include "geometry/winding.h"
#include "walk/screen/display.h"

typedef struct {
    uint8_t red, green, blue, alpha;
} colour;

/* In the order that they are drawn. */
typedef enum {
    SKETCH_SOLID,  /* hides all that is behind it, but for what was drawn before */
    SKETCH_DECAL,  /* hidden by the level, but not by a face that it lies on */
    SKETCH_XRAY,   /* shows through everything */
    SKETCH_SCREEN, /* in pixels from the top left, with z at 0 */
    SKETCH_LAYERS,
} sketch_layer;

typedef struct {
    clv_vec3 position;
    colour paint;
} sketch_vertex;

typedef CLV_ARRAY(sketch_vertex) sketch_queue;

typedef struct {
    const display *screen;
    clv_arena arena;
    GLuint program, vertex_array, buffer;
    sketch_queue triangles[SKETCH_LAYERS], lines[SKETCH_LAYERS];
} sketch;

/* Close it even after a failure. */
bool sketch_open(sketch *pen, const display *screen, clv_error *error);
void sketch_close(sketch *pen);

/* A convex polygon, filled and outlined. An alpha of 0 leaves that part out. */
void sketch_polygon(sketch *pen, sketch_layer layer, const clv_vec *points, uint32_t count, colour fill,
                    colour edge);

/* The same for a winding, which may be NULL. */
void sketch_winding(sketch *pen, sketch_layer layer, const clv_winding *winding, colour fill, colour edge);

void sketch_line(sketch *pen, sketch_layer layer, clv_vec from, clv_vec to, colour paint);

/* A thick line that faces the eye, and stays visible far away. */
void sketch_ribbon(sketch *pen, sketch_layer layer, clv_vec from, clv_vec to, clv_vec eye, colour paint);

/* Its sides are shaded by their directions. */
void sketch_box(sketch *pen, sketch_layer layer, clv_bounds box, colour fill, colour edge);

void sketch_rectangle(sketch *pen, double x, double y, double width, double height, colour fill);

/* Text is measured in strokes: the width of the lines that its letters are drawn with. */
enum { SKETCH_LINE_HEIGHT = 11 };

/* One line of `length` bytes, at `scale` pixels to a stroke. What is not printable ASCII shows as '?'. */
void sketch_text(sketch *pen, double x, double y, double scale, const char *text, size_t length,
                 colour paint);

/* In strokes. */
double sketch_text_width(const char *text, size_t length);

/* Draws all that is queued. */
void sketch_flush(sketch *pen, const clv_camera *camera);

/* Solid triangles that stay with the driver from frame to frame. All zero is empty. */
typedef struct {
    GLuint vertex_array, buffer;
    uint32_t vertex_count;
    uint32_t first_overlaid; /* from this vertex on, triangles win over others that they are flush with */
} sketch_batch;

/* Takes the triangles that are queued as solid, in place of those that the batch had. */
void sketch_keep(sketch *pen, sketch_batch *batch);
void sketch_draw_kept(const sketch *pen, const sketch_batch *batch, const clv_camera *camera);
void sketch_drop(const sketch *pen, sketch_batch *batch);

/* Fills the picture at once. */
void sketch_backdrop(const sketch *pen, colour fill);

static inline colour with_alpha(colour paint, uint8_t alpha) {
    paint.alpha = alpha;
    return paint;
}

#define NO_COLOUR ((colour){0, 0, 0, 0})
#define WHITE ((colour){255, 255, 255, 255})
#define GREY ((colour){170, 176, 186, 255})
#define YELLOW ((colour){255, 214, 64, 255})
#define ORANGE ((colour){255, 150, 40, 255})
#define RED ((colour){255, 72, 64, 255})
#define GREEN ((colour){96, 226, 128, 255})
#define BLUE ((colour){80, 170, 255, 255})
#define PANEL ((colour){12, 14, 20, 205})

#endif
