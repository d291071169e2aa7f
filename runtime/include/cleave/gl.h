/* Draws a level's faces with OpenGL 3.3 core, in the order given. In libcleave_gl.
 *
 * Every call needs the same OpenGL context to be current. The library loads its own function
 * pointers, and so does not disturb a game's loader. */
#ifndef CLEAVE_GL_H
#define CLEAVE_GL_H

#include <cleave/looks.h>
#include <cleave/view.h>

CLV_BEGIN_API

typedef struct clv_renderer clv_renderer;

typedef void (*clv_gl_function)(void);
typedef clv_gl_function (*clv_gl_loader)(const char *name);

/* Uploads the level, which is not needed afterward. `palette` is as for clv_texture_pixels. Returns NULL
 * on failure, as where the level is more than the driver can hold. */
clv_renderer *clv_renderer_create(const clv_level *level, const clv_palette *palette, clv_gl_loader loader,
                                  clv_error *error);

/* Uploads another level in its place. That is quicker than a new renderer, and much quicker where the
 * textures are the same and it has no draw surfaces. After a failure it draws nothing, until a reload
 * succeeds. */
bool clv_renderer_reload(clv_renderer *renderer, const clv_level *level, const clv_palette *palette,
                         clv_error *error);

/* The same two, with the pictures, scripts and skies that a game keeps beside its levels. `looks` may be
 * NULL, and is not needed afterward. */
clv_renderer *clv_renderer_create_with_looks(const clv_level *level, const clv_palette *palette,
                                             const clv_looks *looks, clv_gl_loader loader, clv_error *error);
bool clv_renderer_reload_with_looks(clv_renderer *renderer, const clv_level *level,
                                    const clv_palette *palette, const clv_looks *looks, clv_error *error);

void clv_renderer_free(clv_renderer *renderer);

typedef enum {
    CLV_SHADE_FULL,
    CLV_SHADE_LIGHT_ONLY,
    CLV_SHADE_TEXTURES_ONLY,
    CLV_SHADE_OVERDRAW, /* each fragment that is shaded adds (64, 24, 8) to its pixel */
} clv_shading;

/* Start from clv_draw_defaults(). */
typedef struct {
    clv_shading shading;
    float brightness;    /* above 1 it lifts the shadows, and white stays white */
    uint32_t anisotropy; /* the most samples of a texture that is seen at a slant, from 1 to 16 */
    bool pixelated;      /* near texels are sharp squares */
    bool back_to_front;  /* opaque faces go out last first, to show what their order saves */
} clv_draw_options;

clv_draw_options clv_draw_defaults(void);

/* Of a frame's lights that reach into the picture, so many show: those whose reach is nearest to the eye. */
enum { CLV_MAX_MOVING_LIGHTS = 8 };

typedef struct {
    clv_camera camera;
    const uint32_t *faces; /* of the world and of props, nearest first */
    uint32_t face_count;
    const clv_prop *props; /* a model that has none is drawn where it was compiled */
    uint32_t prop_count;
    const clv_atmosphere *atmosphere; /* NULL for the level's own at time 0 */
    const clv_moving_light *lights;
    uint32_t light_count;
} clv_frame;

/* Builds the level's programs for moving lights and for props with a light of their own. Without this call,
 * the first frame that has either waits for them, and goes without where they fail. */
bool clv_renderer_prepare_lights(clv_renderer *renderer, clv_error *error);

/* Draws into the current framebuffer and viewport: walls, then fences and opaque liquids, then the
 * sky, then what is see-through from back to front. Returns the number of draw calls, which is at
 * most four. It allocates nothing, and draws nothing for a camera that is not valid.
 *
 * A prop that shares its model or has a light of its own is drawn whole, in calls of its own, if any face of
 * that model is listed. What is see-through of such props goes last, the farthest first.
 *
 * It leaves the depth test and back-face culling on, blending off, the front face clockwise, and its
 * program, its vertex array, its uniform buffer at index 0 and its textures on units 0 to 3 bound, with
 * no samplers. A sky box is on unit 4, and moving lights and props' own in uniform buffer 2.
 *
 * A level with draw surfaces takes a call or more for each texture instead: what is opaque, then the sky,
 * then the rest by their shaders' sorts. That also uses uniform buffer 1 and units up to 8, and sets the
 * polygon offset, which it leaves off, and the blend colour. */
uint32_t clv_renderer_draw(clv_renderer *renderer, const clv_frame *frame, const clv_draw_options *options);

CLV_END_API

#endif
