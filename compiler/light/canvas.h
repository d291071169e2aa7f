/* What the lighting kernels share: the whole job, one thread's part in it, and one face's light. */
#ifndef CLV_CANVAS_H
#define CLV_CANVAS_H

#include "light/lightmap.h"
#include "light/rays.h"
#include "light/sources.h"

enum {
    CLV_TILE_PACKETS = 4, /* of eight luxels */
    CLV_MOST_SUBSAMPLES = 16,
};

/* A block of luxels whose rays run together. */
typedef struct {
    clv_range packets;
    clv_box bounds;
} clv_tile;

/* The light of one style and effect. */
typedef struct {
    uint32_t style;
    clv_effect effect;
    vec8 *light;        /* red, green and blue for each packet */
    clv_vec3 reflected; /* what can bounce, summed over the luxels */
    clv_indices entities;
} clv_layer;

typedef struct {
    uint32_t face, width, height; /* no width: the face has no lightmap */
    double first[2];              /* the coordinates of the first luxel */
    bool curved;                  /* else every normal is the face's */
    uint32_t covered;             /* the luxels that are on the surface or beside it, and open */
    CLV_ARRAY(clv_tile) tiles;
    CLV_ARRAY(clv_layer) layers;

    /* For each packet. */
    uint32_t packet_count;
    uint32_t (*luxels)[8]; /* CLV_NONE in a lane that only fills the packet */
    uint8_t *open;         /* the lanes that are not buried in solid */
    vec8 *points, *normals;
    clv_f8 *occlusion; /* 0 in the open; NULL where there is no dirt */

    /* Where light bounces. The lists have an entry for each luxel, and are kept for two regions or more. */
    uint32_t region_count;
    const uint32_t *regions, *lanes;
} clv_canvas;

CLV_HOT clv_vec3 clv_lane_point(const clv_canvas *canvas, uint32_t lane) {
    return lane3(&canvas->points[lane / 8], lane % 8);
}

CLV_HOT uint32_t clv_region_lanes(const clv_canvas *canvas, uint32_t packet, uint32_t region) {
    uint32_t lanes = canvas->open[packet];
    for (uint32_t lane = 0; canvas->regions && lane < 8; lane++)
        if (lanes >> lane & 1 && canvas->regions[canvas->luxels[packet][lane]] != region) lanes ^= 1u << lane;
    return lanes;
}

/* Past an edge, a luxel is its own neighbour. The last two have higher numbers. */
CLV_HOT void clv_luxel_neighbours(const clv_canvas *canvas, uint32_t luxel, uint32_t neighbours[4]) {
    const uint32_t width = canvas->width, column = luxel % width;
    neighbours[0] = column ? luxel - 1 : luxel;
    neighbours[1] = luxel >= width ? luxel - width : luxel;
    neighbours[2] = column + 1 < width ? luxel + 1 : luxel;
    neighbours[3] = luxel + width < width * canvas->height ? luxel + width : luxel;
}

/* One tile's samples. A sheet is a packet for each of the tile's: first the luxels' centres, then
 * each subsample, in an order that spreads the first four evenly. */
typedef struct {
    vec8 points[(1 + CLV_MOST_SUBSAMPLES) * CLV_TILE_PACKETS];
    uint32_t subsamples; /* 0 for the centres alone */
    clv_box bounds;      /* of every place that a ray may leave from */
} clv_samples;

/* Light in a few styles. */
typedef struct {
    uint32_t count;
    uint8_t styles[CLV_FACE_STYLES];
    clv_vec3 colours[CLV_FACE_STYLES];
} clv_tints;

CLV_HOT float clv_brightness(clv_vec3 colour) {
    return colour.x + colour.y + colour.z;
}

/* A point at which bounced light is measured. */
typedef struct {
    clv_vec3 position, normal;
    float area, reach; /* luxels within `reach` take its light */
    uint32_t face, region;
    clv_tints light;
} clv_probe;

/* A few probes that are near each other. */
typedef struct {
    clv_probe *at;
    uint32_t count, first_number;
} clv_probe_bunch;

typedef struct {
    CLV_ARRAY(clv_probe_bunch) bunches;
    uint32_t probe_count;
    uint32_t *first_regions; /* of each face, and then the number of all */
    clv_tints *region_means; /* of the probes in each */
    clv_box_index index;     /* of all that each bunch reaches */
} clv_bounce;

static inline bool clv_takes_bounce(const clv_patch *patch, const clv_canvas *canvas) {
    return canvas->region_count && !patch->rules->ignores_light && patch->rules->channels & 1;
}

typedef struct {
    const clv_lighting *job;
    clv_arena *arena; /* that the canvas is in */
    clv_arena scratch;
    uint32_t *last_casters; /* for each lamp, and then for each direction of a sun */
} clv_painter;

/* Where the samples of a face's tiles go. */
typedef struct {
    clv_light_basis basis;
    clv_indices surroundings;
} clv_layout;

/* The side of the square that a luxel's subsamples cover, in luxels. */
static inline float clv_footprint(const clv_light_settings *settings) {
    return 1 + 2 * (float)settings->soften / (float)settings->supersample;
}

/* layout.c */

/* False where the face has no lightmap, or memory runs out. */
bool CLV_WIDE(clv_lay_out_canvas)(clv_painter *painter, uint32_t face, clv_canvas *canvas,
                                  clv_layout *layout);

/* samples.c */

void CLV_WIDE(clv_place_samples)(const clv_painter *painter, clv_canvas *canvas, const clv_layout *layout,
                                 clv_tile *tile, clv_samples *samples);

/* The smoothed normals at points that are lifted off a face. */
vec8 CLV_WIDE(clv_normals_on)(const clv_patch *host, const vec8 *lifted);

/* The lanes that are in or against something solid that shades the model. */
uint32_t CLV_WIDE(clv_buried_lanes)(const clv_lighting *job, uint32_t model, const vec8 *points,
                                    uint32_t lanes);

/* direct.c */

/* Lays a face out, and paints it with dirt, lamps and suns. */
void CLV_WIDE(clv_paint_direct)(clv_painter *painter, uint32_t face, clv_canvas *canvas);

/* Finds or adds a layer. NULL when memory runs out. */
clv_layer *CLV_WIDE(clv_layer_for)(clv_painter *painter, clv_canvas *canvas, uint32_t style,
                                   clv_effect effect);

/* The share of light that dirt leaves in a packet. */
clv_f8 CLV_WIDE(clv_cleanness)(const clv_canvas *canvas, uint32_t packet, clv_dirt dirt);

/* regions.c */

/* Each luxel's lane, counted across the packets, or CLV_NONE where it is buried. */
uint32_t *CLV_WIDE(clv_lanes_of_luxels)(clv_arena *arena, const clv_canvas *canvas);

/* Whether something without holes, which shades the face, lies between `from` and `from` + `way`. */
bool CLV_WIDE(clv_is_barred)(const clv_lighting *job, uint32_t face, clv_vec3 from, clv_vec3 way);

void CLV_WIDE(clv_find_regions)(clv_painter *painter, clv_canvas *canvas);

/* The region of a point that is lifted off the face, or CLV_NONE. */
uint32_t CLV_WIDE(clv_region_at)(const clv_lighting *job, const clv_canvas *canvas, clv_vec3 lifted);

/* bounce.c and spread.c */

void CLV_WIDE(clv_measure_bounce)(clv_arena *arena, const clv_lighting *job, const clv_canvas *canvases,
                                  clv_bounce *bounce);
void CLV_WIDE(clv_paint_bounce)(clv_painter *painter, const clv_bounce *bounce, clv_canvas *canvas);

/* develop.c */

void CLV_WIDE(clv_develop)(clv_painter *painter, const clv_canvas *canvas, clv_arena *arena,
                           clv_lightmap *lightmap);

#endif
