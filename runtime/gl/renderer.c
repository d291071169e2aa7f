/* A renderer's life: what it uploads once. draw.c has what it does in each frame. */
#include "gl/renderer.h"

#include "base/array.h"
#include "base/error.h"
#include "level/level.h"
#include "render/texture_atlas.h"

typedef struct {
    clv_renderer *renderer;
    const clv_level *level;
    const clv_looks *looks;
    clv_arena scratch;
    clv_error *error;
} uploader;

static uint32_t driver_limit(const GladGLContext *gl, GLenum name) {
    GLint most = 0;
    gl->GetIntegerv(name, &most);
    return (uint32_t)most;
}

/* Clears the driver's errors, and says whether there were any. It has a flag for each kind, and one that
 * has lost its context may never stop reporting that. */
static bool take_errors(const GladGLContext *gl) {
    enum { MAX_FLAGS = 16 };
    uint32_t count = 0;
    while (count < MAX_FLAGS && gl->GetError() != GL_NO_ERROR) count++;
    return count > 0;
}

static bool driver_had_room(const uploader *job, const char *what) {
    return !take_errors(&job->renderer->gl) || CLV_FAIL(job->error, CLV_ERROR_OPENGL, job->level->name, 0,
                                                        "the OpenGL driver has no room for its %s", what);
}

/* `rgba` may be NULL, to fill the pages in later. */
static bool upload_atlas(const uploader *job, GLuint unit, clv_atlas atlas, const uint8_t *rgba, bool is_hdr,
                         const char *what) {
    const GladGLContext *gl = &job->renderer->gl;
    const uint32_t most_size = driver_limit(gl, GL_MAX_TEXTURE_SIZE);
    const uint32_t most_pages = driver_limit(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (atlas.size > most_size || atlas.pages > most_pages)
        return CLV_FAIL(
            job->error, CLV_ERROR_OPENGL, job->level->name, 0,
            "its %s need %u pages of %u texels a side, over the OpenGL driver's limit of %u of %u", what,
            atlas.pages, atlas.size, most_pages, most_size);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, job->renderer->textures[unit]);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, is_hdr ? GL_RGB9_E5 : GL_RGBA8, (GLsizei)atlas.size,
                   (GLsizei)atlas.size, (GLsizei)atlas.pages, 0, is_hdr ? GL_RGB : GL_RGBA,
                   is_hdr ? GL_UNSIGNED_INT_5_9_9_9_REV : GL_UNSIGNED_BYTE, rgba);
    return driver_had_room(job, what);
}

/* A driver gives no error for a table that is too long: the rest of it would read as undefined. */
static bool upload_table(const uploader *job, GLuint unit, GLuint buffer, const void *rows, size_t size,
                         const char *what) {
    const clv_renderer *renderer = job->renderer;
    const GladGLContext *gl = &renderer->gl;
    const size_t texels = size / sizeof(float[4]), most = driver_limit(gl, GL_MAX_TEXTURE_BUFFER_SIZE);
    if (texels > most)
        return CLV_FAIL(job->error, CLV_ERROR_OPENGL, job->level->name, 0,
                        "its %s need a table of %zu texels, over the OpenGL driver's limit of %zu", what,
                        texels, most);
    gl->BindBuffer(GL_TEXTURE_BUFFER, renderer->buffers[buffer]);
    gl->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, rows, GL_STATIC_DRAW);
    gl->BindTexture(GL_TEXTURE_BUFFER, renderer->textures[unit]);
    gl->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, renderer->buffers[buffer]);
    return driver_had_room(job, what);
}

static void upload_vertices(clv_renderer *renderer, const clv_gl_mesh *mesh) {
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } attributes[] = {
        {3, GL_FLOAT, offsetof(clv_gl_vertex, position)},
        {2, GL_FLOAT, offsetof(clv_gl_vertex, texel)},
        {2, GL_FLOAT, offsetof(clv_gl_vertex, light)},
        {4, GL_UNSIGNED_SHORT, offsetof(clv_gl_vertex, light_page)},
        {4, GL_UNSIGNED_BYTE, offsetof(clv_gl_vertex, styles)},
        {2, GL_UNSIGNED_INT, offsetof(clv_gl_vertex, material)},
    };
    const GladGLContext *gl = &renderer->gl;
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[CLV_INDEX_BUFFER]);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->buffers[CLV_VERTEX_BUFFER]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof *mesh->vertices), mesh->vertices,
                   GL_STATIC_DRAW);
    for (GLuint i = 0; i < CLV_COUNT_OF(attributes); i++) {
        const void *offset = (const void *)attributes[i].offset; /* NOLINT(performance-no-int-to-ptr) */
        gl->EnableVertexAttribArray(i);
        if (attributes[i].type == GL_FLOAT)
            gl->VertexAttribPointer(i, attributes[i].size, GL_FLOAT, GL_FALSE, sizeof(clv_gl_vertex), offset);
        else
            gl->VertexAttribIPointer(i, attributes[i].size, attributes[i].type, sizeof(clv_gl_vertex),
                                     offset);
    }
}

/* Tile by tile: a copy of the whole atlas would cost more in fresh memory than the painting does. */
static bool upload_tiles(uploader *job, const clv_texture_atlas *materials, const clv_palette *palette) {
    const clv_mark mark = clv_arena_mark(&job->scratch);
    for (uint32_t i = 0; i < materials->tile_count; i++) {
        const clv_atlas_rect *tile = &materials->tiles[i];
        if (!tile->width) continue;
        const uint8_t *rgba = clv_texture_atlas_paint(&job->scratch, job->level, palette, i);
        if (!rgba) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
        job->renderer->gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)tile->x, (GLint)tile->y,
                                        (GLint)tile->page, (GLsizei)tile->width, (GLsizei)tile->height, 1,
                                        GL_RGBA, GL_UNSIGNED_BYTE, rgba);
        clv_arena_rewind(&job->scratch, mark);
    }
    return driver_had_room(job, "textures");
}

static bool upload_materials(uploader *job, const clv_palette *palette) {
    const clv_mark mark = clv_arena_mark(&job->scratch);
    clv_texture_atlas materials;
    if (!clv_texture_atlas_plan(&job->scratch, job->level, &materials))
        return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    job->renderer->texel_size = 1.0f / (float)materials.atlas.size;
    const size_t table_size = materials.row_count * sizeof *materials.rows;
    const bool done =
        upload_table(job, CLV_MATERIAL_UNIT, CLV_MATERIAL_BUFFER, materials.rows, table_size, "textures") &&
        upload_atlas(job, CLV_TEXTURE_UNIT, materials.atlas, NULL, false, "textures") &&
        upload_tiles(job, &materials, palette);
    clv_arena_rewind(&job->scratch, mark);
    return done;
}

static bool upload_faces(uploader *job) {
    clv_renderer *renderer = job->renderer;
    clv_gl_mesh mesh;
    if (!clv_gl_mesh_build(&renderer->arena, &job->scratch, job->level, &mesh, job->error)) return false;
    renderer->faces = mesh.faces;
    renderer->face_count = mesh.face_count;
    renderer->model_count = mesh.model_count;
    renderer->luxel_size = 1.0f / (float)mesh.lightmaps.size;
    renderer->index_capacity = 3 * mesh.vertex_count;
    renderer->indices = CLV_ALLOC(&renderer->arena, uint32_t, renderer->index_capacity);
    renderer->poses = CLV_ZEROED(&renderer->arena, clv_gl_pose, mesh.model_count);
    if (!renderer->indices || !renderer->poses) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    upload_vertices(renderer, &mesh);
    const size_t table_size = mesh.model_count * sizeof *renderer->poses;
    return driver_had_room(job, "vertices") &&
           upload_table(job, CLV_POSE_UNIT, CLV_POSE_BUFFER, renderer->poses, table_size, "models") &&
           upload_atlas(job, CLV_LIGHTMAP_UNIT, mesh.lightmaps, mesh.light_rgba, mesh.has_hdr_light,
                        "lightmaps");
}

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

bool clv_renderer_reload_with_looks(clv_renderer *renderer, const clv_level *level,
                                    const clv_palette *palette, const clv_looks *looks, clv_error *error) {
    const GladGLContext *gl = &renderer->gl;
    take_errors(gl); /* earlier ones are not ours to report */
    clv_arena_rewind(&renderer->arena, renderer->before_level);
    renderer->arena.exhausted = false;
    const uint64_t hash = clv_texture_atlas_hash(level, palette);
    uploader job = {renderer, level, looks, .error = error};
    const unpack_state callers = exchange_unpack_state(gl, (unpack_state){.alignment = 4});
    const bool done =
        (hash == renderer->materials_hash || upload_materials(&job, palette)) && upload_faces(&job);
    exchange_unpack_state(gl, callers);
    clv_arena_free(&job.scratch);
    renderer->materials_hash = done ? hash : 0;
    renderer->atmosphere = clv_level_atmosphere(level);
    if (!done) renderer->face_count = renderer->model_count = 0;
    return done;
}

bool clv_renderer_reload(clv_renderer *renderer, const clv_level *level, const clv_palette *palette,
                         clv_error *error) {
    return clv_renderer_reload_with_looks(renderer, level, palette, NULL, error);
}

static bool upload(clv_renderer *renderer, const clv_level *level, const clv_palette *palette,
                   const clv_looks *looks, clv_error *error) {
    const GladGLContext *gl = &renderer->gl;
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->GenBuffers(CLV_BUFFERS, renderer->buffers);
    gl->GenTextures(CLV_UNITS, renderer->textures);
    renderer->before_level = clv_arena_mark(&renderer->arena);
    bool done = clv_renderer_reload_with_looks(renderer, level, palette, looks, error);
    for (clv_program_kind kind = 0; done && kind < CLV_PROGRAMS; kind++)
        done = clv_program_build(gl, kind, &renderer->programs[kind], error);
    return done;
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
                          ? upload(renderer, level, palette, looks, error)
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
        for (uint32_t kind = 0; kind < CLV_PROGRAMS; kind++) gl->DeleteProgram(renderer->programs[kind]);
        gl->DeleteTextures(CLV_UNITS, renderer->textures);
        gl->DeleteBuffers(CLV_BUFFERS, renderer->buffers);
        gl->DeleteVertexArrays(1, &renderer->vertex_array);
    }
    clv_arena arena = renderer->arena;
    clv_arena_free(&arena);
}
