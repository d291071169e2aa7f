/* The state that uploading sets up and drawing uses.
 *
 * There are two ways to draw. A level of faces has all its textures in one atlas, and keeps the order of its
 * faces in at most four calls. A level of draw surfaces has shaders, and takes a call or more for each. */
#ifndef CLV_GL_RENDERER_H
#define CLV_GL_RENDERER_H

#include "gl/shaders.h"
#include "render/poses.h"
#include "render/surface_mesh.h"
#include "render/vertex_buffer.h"

#include <cleave/gl.h>

enum {
    CLV_VERTEX_BUFFER,
    CLV_INDEX_BUFFER,
    CLV_MATERIAL_BUFFER,
    CLV_POSE_BUFFER,
    CLV_UNIFORM_BUFFER,
    CLV_PASS_BUFFER,
    CLV_BUFFERS
};

enum { CLV_DEFAULT_ANISOTROPY = 4 };

/* Bits of the number of a stage's sampler. */
enum { CLV_SAMPLER_CLAMPS = 1, CLV_SAMPLER_LACKS_MIPMAPS = 2, CLV_SAMPLER_PIXELATES = 4, CLV_SAMPLERS = 8 };

typedef struct {
    const clv_gl_face *faces;
    float texel_size, luxel_size; /* as shares of a page */
    float frames_a_second;
    bool has_sky_box;
} clv_face_state;

/* A batch's share of one frame. */
typedef struct {
    uint32_t first, count, filled; /* triangles */
    bool is_late;                  /* it goes after the sky */
} clv_batch_run;

typedef struct {
    const clv_surface_face *faces;
    clv_batches batches;
    float page_size[2]; /* as shares of `light` */

    /* Textures, which are 0 where there is no need of them. */
    GLuint white, checker, light;
    GLuint *images, *sky_boxes; /* the second go by the level's textures */
    uint32_t image_count, texture_count;

    clv_batch_run *runs; /* one for each batch */
    uint32_t *order;     /* of those in a frame */
} clv_surface_state;

struct clv_renderer {
    clv_arena arena;
    clv_mark before_level;
    uint64_t materials_hash; /* of the atlas that is uploaded, or 0 */
    GladGLContext gl;
    GLuint vertex_array, buffers[CLV_BUFFERS], textures[CLV_UNITS], samplers[CLV_SAMPLERS];
    GLuint face_programs[CLV_FACE_PROGRAMS], pass_programs[CLV_PASS_PROGRAMS]; /* 0 until a level needs one */
    float most_anisotropy, anisotropy; /* that the samplers may have, and that they have */
    bool is_llvmpipe;

    clv_atmosphere atmosphere;
    uint32_t face_count, model_count;
    const clv_gl_pose *resting_poses;
    clv_face_state by_faces;
    clv_surface_state by_surfaces; /* all zero in a level of faces */

    /* Working memory for a frame. */
    clv_gl_pose *poses;
    uint32_t *indices; /* room for every face once */
    size_t index_capacity;
};

/* Each draws a frame whose poses and uniforms are set, and returns the number of calls. */
uint32_t clv_draw_face_frame(clv_renderer *renderer, const clv_frame *frame, const clv_atmosphere *atmosphere,
                             const clv_draw_options *options);
uint32_t clv_draw_surface_frame(clv_renderer *renderer, const clv_frame *frame,
                                const clv_atmosphere *atmosphere, const clv_draw_options *options);

/* Of the renderer's `indices`. */
static inline void clv_draw_indices(const GladGLContext *gl, size_t first, size_t count) {
    gl->DrawElements(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT,
                     (const void *)(first * sizeof(uint32_t))); /* NOLINT(performance-no-int-to-ptr) */
}

static inline void clv_enable_if(const GladGLContext *gl, GLenum capability, bool wanted) {
    (wanted ? gl->Enable : gl->Disable)(capability);
}

/* The data goes first: in OpenGL 3.3, BindBufferBase binds as much as the buffer holds by then. */
static inline void clv_set_block(const GladGLContext *gl, GLuint binding, GLuint buffer, const void *values,
                                 size_t size) {
    gl->BindBuffer(GL_UNIFORM_BUFFER, buffer);
    gl->BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, values, GL_STREAM_DRAW);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
}

#endif
