/* Draws a level's faces with OpenGL 3.3 core, in the order given. In libcleave_gl.
 *
 * Every call needs the same OpenGL context to be current. The library loads its own function
 * pointers, and so does not disturb a game's loader. */
#ifndef CLEAVE_GL_H
#define CLEAVE_GL_H

#include <cleave/view.h>

CLV_BEGIN_API

typedef struct clv_renderer clv_renderer;

typedef void (*clv_gl_function)(void);
typedef clv_gl_function (*clv_gl_loader)(const char *name);

/* Uploads the level, which is not needed afterward. `palette` is as for clv_texture_pixels. */
clv_renderer *clv_renderer_create(const clv_level *level, const clv_palette *palette, clv_gl_loader loader,
                                  clv_error *error);

void clv_renderer_free(clv_renderer *renderer);

/* Draws into the current framebuffer and viewport, with the faces moved by `offset`. Faces with
 * holes follow all the others. Returns the number of draw calls, which is at most two.
 *
 * It turns on the depth test and back-face culling, sets the front face to clockwise, and leaves its
 * program, its vertex array and textures on units 0 and 1 bound. */
uint32_t clv_renderer_draw(clv_renderer *renderer, const clv_camera *camera, const uint32_t *faces,
                           uint32_t face_count, clv_vec3 offset);

CLV_END_API

#endif
