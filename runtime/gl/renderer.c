/* A renderer's life. draw.c has what it does in each frame. */
#include "base/error.h"
#include "gl/upload.h"
#include "level/level.h"

/* How the driver reads pixels from memory. A game may have changed any of it. */
typedef struct {
    GLint buffer, alignment, row_length, image_height, skip_pixels, skip_rows, skip_images;
} unpack_state;

static GLint exchange_setting(const GladGLContext *gl, GLenum name, GLint value) {
    GLint before = 0;
    gl->GetIntegerv(name, &before);
    gl->PixelStorei(name, value);
    return before;
}

/* Returns the state before. */
static unpack_state exchange_unpack_state(const GladGLContext *gl, unpack_state state) {
    unpack_state before = {
        .alignment = exchange_setting(gl, GL_UNPACK_ALIGNMENT, state.alignment),
        .row_length = exchange_setting(gl, GL_UNPACK_ROW_LENGTH, state.row_length),
        .image_height = exchange_setting(gl, GL_UNPACK_IMAGE_HEIGHT, state.image_height),
        .skip_pixels = exchange_setting(gl, GL_UNPACK_SKIP_PIXELS, state.skip_pixels),
        .skip_rows = exchange_setting(gl, GL_UNPACK_SKIP_ROWS, state.skip_rows),
        .skip_images = exchange_setting(gl, GL_UNPACK_SKIP_IMAGES, state.skip_images),
    };
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &before.buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state.buffer);
    return before;
}

static bool upload_level(clv_uploader *job) {
    clv_renderer *renderer = job->renderer;
    clv_buffer_store store;
    if (!(job->level->surfaces.all.count ? clv_upload_surfaces : clv_upload_faces)(job, &store)) return false;
    clv_buffers *buffers = &store.shown;
    uint32_t *every_face = CLV_ALLOC(&renderer->arena, uint32_t, buffers->face_count);
    renderer->models = CLV_ALLOC(&renderer->arena, clv_model_state, buffers->model_count);
    renderer->poses = CLV_ALLOC(&renderer->arena, clv_gl_pose, buffers->model_count);
    renderer->indices = CLV_ALLOC(&renderer->arena, uint32_t, buffers->index_count);
    if (renderer->arena.exhausted) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    for (uint32_t i = 0; i < buffers->face_count; i++) every_face[i] = i;
    for (uint32_t i = 0; i < buffers->model_count; i++)
        renderer->models[i] = (clv_model_state){clv_level_model(job->level, i),
                                                .resting = clv_posed_as(&buffers->models[i], &(clv_prop){0})};
    buffers->vertices = NULL;
    buffers->light.rgba = NULL;
    renderer->level = *buffers;
    renderer->every_face = every_face;
    return true;
}

bool clv_renderer_reload_with_looks(clv_renderer *renderer, const clv_level *level,
                                    const clv_palette *palette, const clv_looks *looks, clv_error *error) {
    const GladGLContext *gl = &renderer->gl;
    clv_take_errors(gl); /* earlier ones are not ours to report */
    clv_drop_surfaces(renderer);
    clv_arena_rewind(&renderer->arena, renderer->before_level);
    renderer->arena.exhausted = false;
    renderer->level = (clv_buffers){0};
    renderer->lights = CLV_LIGHTS_UNTRIED;
    renderer->atmosphere = clv_level_atmosphere(level);
    clv_uploader job = {renderer, level, palette, looks, .error = error};
    const unpack_state callers = exchange_unpack_state(gl, (unpack_state){.alignment = 4});
    const bool done = upload_level(&job);
    exchange_unpack_state(gl, callers);
    clv_arena_free(&job.scratch);
    if (!done) clv_drop_surfaces(renderer);
    return done;
}

bool clv_renderer_reload(clv_renderer *renderer, const clv_level *level, const clv_palette *palette,
                         clv_error *error) {
    return clv_renderer_reload_with_looks(renderer, level, palette, NULL, error);
}

static bool start(clv_renderer *renderer, const clv_level *level, const clv_palette *palette,
                  const clv_looks *looks, clv_error *error) {
    const GladGLContext *gl = &renderer->gl;
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->GenBuffers(CLV_BUFFERS, renderer->buffers);
    gl->GenTextures(CLV_UNITS, renderer->textures);
    gl->GenSamplers(CLV_SAMPLERS, renderer->samplers);
    renderer->before_level = clv_arena_mark(&renderer->arena);
    return clv_renderer_reload_with_looks(renderer, level, palette, looks, error);
}

clv_renderer *clv_renderer_create_with_looks(const clv_level *level, const clv_palette *palette,
                                             const clv_looks *looks, clv_gl_loader loader, clv_error *error) {
    clv_arena arena = {0};
    clv_renderer *renderer = CLV_ZEROED(&arena, clv_renderer, 1);
    if (!renderer) {
        (void)CLV_OUT_OF_MEMORY(error, NULL);
        return NULL;
    }
    renderer->arena = arena;
    gladLoadGLContext(&renderer->gl, loader);
    const bool done = renderer->gl.VERSION_3_3
                          ? start(renderer, level, palette, looks, error)
                          : CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "no OpenGL 3.3 context is current");
    if (done) return renderer;
    clv_renderer_free(renderer);
    return NULL;
}

clv_renderer *clv_renderer_create(const clv_level *level, const clv_palette *palette, clv_gl_loader loader,
                                  clv_error *error) {
    return clv_renderer_create_with_looks(level, palette, NULL, loader, error);
}

void clv_renderer_free(clv_renderer *renderer) {
    if (!renderer) return;
    const GladGLContext *gl = &renderer->gl;
    if (gl->VERSION_3_3) {
        clv_drop_surfaces(renderer);
        for (size_t i = 0; i < CLV_FACE_PROGRAMS; i++) gl->DeleteProgram(renderer->face_programs[i]);
        for (size_t i = 0; i < CLV_PASS_PROGRAMS; i++) gl->DeleteProgram(renderer->pass_programs[i]);
        gl->DeleteSamplers(CLV_SAMPLERS, renderer->samplers);
        gl->DeleteTextures(CLV_UNITS, renderer->textures);
        gl->DeleteBuffers(CLV_BUFFERS, renderer->buffers);
        gl->DeleteVertexArrays(1, &renderer->vertex_array);
    }
    clv_arena arena = renderer->arena;
    clv_arena_free(&arena);
}
