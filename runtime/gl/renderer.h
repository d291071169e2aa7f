/* The state that uploading sets up and drawing uses.
 *
 * It draws from the public buffers, in one of two ways. A level of faces has all its textures in one atlas,
 * and keeps the order of its faces in at most four calls. A level of draw surfaces has shaders, and takes a
 * call or more for each. */
#ifndef CLV_GL_RENDERER_H
#define CLV_GL_RENDERER_H

#include "gl/shaders.h"
#include "render/poses.h"
#include "shading/batches.h"
#include "view/camera.h"

#include <cleave/gl.h>

enum {
    CLV_VERTEX_BUFFER,
    CLV_INDEX_BUFFER,
    CLV_MATERIAL_BUFFER,
    CLV_POSE_BUFFER,
    CLV_UNIFORM_BUFFER,
    CLV_PASS_BUFFER,
    CLV_LIGHTS_BUFFER,
    CLV_BUFFERS
};

enum { CLV_DEFAULT_ANISOTROPY = 4 };

/* Bits of the number of a stage's sampler. */
enum { CLV_SAMPLER_CLAMPS = 1, CLV_SAMPLER_LACKS_MIPMAPS = 2, CLV_SAMPLER_PIXELATES = 4, CLV_SAMPLERS = 8 };

typedef struct {
    uint8_t *passes;              /* of each batch, in the list that is being drawn */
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
    const uint32_t *face_batches; /* CLV_NONE for one that is not drawn */
    clv_batches batches;
    float page_size[2]; /* as shares of `light` */

    /* Textures, which are 0 where there is no need of them. */
    GLuint white, checker, light;
    GLuint *images, *sky_boxes; /* the second go by the level's textures */
    uint32_t image_count, texture_count;

    clv_batch_run *runs; /* one for each batch */
    uint32_t *order;     /* of those in a frame */
} clv_surface_state;

typedef struct {
    clv_model_info info;
    clv_gl_pose resting;

    /* In this frame. */
    bool has_prop;
    bool is_apart;       /* its props are drawn one by one, and its faces left out of the frame's list */
    bool is_listed;      /* that list has any of them */
    bool has_late_faces; /* some prop of it has left what is see-through for later */
} clv_model_state;

typedef enum { CLV_LIGHTS_UNTRIED, CLV_LIGHTS_READY, CLV_LIGHTS_FAILED } clv_lights_state;

struct clv_renderer {
    clv_arena arena;
    clv_mark before_level;
    uint64_t materials_hash; /* of the atlas that is uploaded, or 0 */
    GladGLContext gl;
    GLuint vertex_array, buffers[CLV_BUFFERS], textures[CLV_UNITS], samplers[CLV_SAMPLERS];
    GLuint face_programs[CLV_FACE_PROGRAMS], pass_programs[CLV_PASS_PROGRAMS]; /* 0 until a level needs one */
    clv_lights_state lights;
    float most_anisotropy, anisotropy; /* that the samplers may have, and that they have */
    bool is_llvmpipe;

    clv_atmosphere atmosphere;
    clv_buffers level;          /* with no vertices, luxels or pictures; all zero after a failure */
    const uint32_t *every_face; /* the numbers from 0 on, so that a model's faces are a list */
    clv_face_state by_faces;
    clv_surface_state by_surfaces; /* all zero in a level of faces */

    /* Working memory for a frame. */
    clv_model_state *models;
    clv_gl_pose *poses;
    uint32_t *indices; /* room for every face once */
};

/* A frame that is being drawn. */
typedef struct {
    clv_renderer *renderer;
    const clv_atmosphere *atmosphere;
    const clv_draw_options *options;
    clv_lens lens;
    clv_light_values lights;
    uint32_t calls;
} clv_painter;

/* Bits of clv_face_list.phases. The sky is early. */
enum { CLV_EARLY_FACES = 1 << 0, CLV_LATE_FACES = 1 << 1 };

typedef struct {
    const uint32_t *faces;
    uint32_t count;
    uint32_t model; /* whose they all are, or CLV_NONE for the frame's own list */
    uint32_t phases;
    bool has_lights;
} clv_face_list;

static inline bool clv_list_has_model(const clv_renderer *renderer, const clv_face_list *list,
                                      uint32_t model) {
    return list->model == CLV_NONE ? !renderer->models[model].is_apart : list->model == model;
}

/* Binds a level of faces for a frame, with all its poses. */
void clv_bind_faces(const clv_renderer *renderer);

/* Each draws a list, once the poses and uniforms are set. True where any of its faces are late. */
bool clv_draw_face_list(clv_painter *paint, const clv_face_list *list);
bool clv_draw_surface_list(clv_painter *paint, const clv_face_list *list);

/* Chooses the frame's moving lights. */
void clv_choose_lights(clv_painter *paint, const clv_frame *frame);

/* Uploads those, with a prop's own light or NULL. False where the plain programs will do, or have to. */
bool clv_set_lights(clv_painter *paint, const clv_point_light *own);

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
