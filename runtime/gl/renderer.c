/* A renderer's life: what it uploads once. draw.c has what it does in each frame. */
#include "gl/renderer.h"

#include "base/array.h"
#include "base/error.h"
#include "gl/materials.h"

static bool upload_atlas(const clv_renderer *renderer, GLuint unit, const clv_atlas *atlas,
                         const uint8_t *rgba, clv_error *error) {
    const GladGLContext *gl = &renderer->gl;
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, renderer->textures[unit]);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, (GLsizei)atlas->size, (GLsizei)atlas->size,
                   (GLsizei)atlas->pages, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return gl->GetError() == GL_NO_ERROR ||
           CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0,
                    "the OpenGL driver has no room for %u pages of %u by %u texels", atlas->pages,
                    atlas->size, atlas->size);
}

static void upload_table(const clv_renderer *renderer, GLuint unit, GLuint buffer, const void *rows,
                         size_t size) {
    const GladGLContext *gl = &renderer->gl;
    gl->BindBuffer(GL_TEXTURE_BUFFER, renderer->buffers[buffer]);
    gl->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, rows, GL_STATIC_DRAW);
    gl->BindTexture(GL_TEXTURE_BUFFER, renderer->textures[unit]);
    gl->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, renderer->buffers[buffer]);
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
    gl->GenVertexArrays(1, &renderer->vertex_array);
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

static bool upload_materials(clv_renderer *renderer, clv_arena *scratch, const clv_level *level,
                             const clv_palette *palette, clv_error *error) {
    clv_materials materials;
    if (!clv_materials_plan(scratch, level, &materials)) return CLV_OUT_OF_MEMORY(error, NULL);
    renderer->texel_size = 1.0f / (float)materials.atlas.size;
    upload_table(renderer, CLV_MATERIAL_UNIT, CLV_MATERIAL_BUFFER, materials.rows,
                 materials.row_count * sizeof *materials.rows);
    if (!upload_atlas(renderer, CLV_TEXTURE_UNIT, &materials.atlas, NULL, error)) return false;
    /* Tile by tile: a copy of the whole atlas would cost more in fresh memory than the painting does. */
    const clv_mark mark = clv_arena_mark(scratch);
    for (uint32_t i = 0; i < materials.tile_count; i++) {
        const clv_tile *tile = &materials.tiles[i];
        if (!tile->width) continue;
        const uint8_t *rgba = clv_materials_paint(scratch, level, palette, i);
        if (!rgba) return CLV_OUT_OF_MEMORY(error, NULL);
        renderer->gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)tile->x, (GLint)tile->y, (GLint)tile->page,
                                   (GLsizei)tile->width, (GLsizei)tile->height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                   rgba);
        clv_arena_rewind(scratch, mark);
    }
    return true;
}

static bool upload_faces(clv_renderer *renderer, clv_arena *scratch, const clv_level *level,
                         clv_error *error) {
    clv_gl_mesh mesh;
    if (!clv_gl_mesh_build(&renderer->arena, scratch, level, &mesh)) return CLV_OUT_OF_MEMORY(error, NULL);
    renderer->faces = mesh.faces;
    renderer->face_count = mesh.face_count;
    renderer->model_count = mesh.model_count;
    renderer->luxel_size = 1.0f / (float)mesh.lightmaps.size;
    renderer->index_capacity = 3 * mesh.vertex_count;
    renderer->indices = CLV_ALLOC(&renderer->arena, uint32_t, renderer->index_capacity);
    renderer->poses = CLV_ZEROED(&renderer->arena, clv_pose, mesh.model_count);
    if (!renderer->indices || !renderer->poses) return CLV_OUT_OF_MEMORY(error, NULL);
    upload_vertices(renderer, &mesh);
    upload_table(renderer, CLV_POSE_UNIT, CLV_POSE_BUFFER, renderer->poses,
                 mesh.model_count * sizeof(clv_pose));
    return upload_atlas(renderer, CLV_LIGHTMAP_UNIT, &mesh.lightmaps, mesh.light_rgba, error);
}

static bool upload(clv_renderer *renderer, clv_arena *scratch, const clv_level *level,
                   const clv_palette *palette, clv_error *error) {
    const GladGLContext *gl = &renderer->gl;
    (void)gl->GetError(); /* an earlier error is not ours to report */
    gl->GenBuffers(CLV_BUFFERS, renderer->buffers);
    gl->GenTextures(CLV_UNITS, renderer->textures);
    renderer->atmosphere = clv_level_atmosphere(level);
    const clv_mark empty = clv_arena_mark(scratch);
    if (!upload_materials(renderer, scratch, level, palette, error)) return false;
    clv_arena_rewind(scratch, empty);
    if (!upload_faces(renderer, scratch, level, error)) return false;
    for (clv_program_kind kind = 0; kind < CLV_PROGRAMS; kind++)
        if (!clv_program_build(gl, kind, &renderer->programs[kind], error)) return false;
    return true;
}

clv_renderer *clv_renderer_create(const clv_level *level, const clv_palette *palette, clv_gl_loader loader,
                                  clv_error *error) {
    clv_arena arena = {0}, scratch = {0};
    clv_renderer *renderer = CLV_ZEROED(&arena, clv_renderer, 1);
    if (!renderer) {
        (void)CLV_OUT_OF_MEMORY(error, NULL);
        return NULL;
    }
    renderer->arena = arena;
    gladLoadGLContext(&renderer->gl, loader);
    const bool done = renderer->gl.VERSION_3_3
                          ? upload(renderer, &scratch, level, palette, error)
                          : CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "no OpenGL 3.3 context is current");
    clv_arena_free(&scratch);
    if (done) return renderer;
    clv_renderer_free(renderer);
    return NULL;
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
