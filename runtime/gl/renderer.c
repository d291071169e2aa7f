#include "base/error.h"
#include "gl/mesh.h"
#include "gl/shaders.h"

#include <cleave/gl.h>

struct clv_renderer {
    clv_arena arena;
    GladGLContext gl;
    clv_program programs[2]; /* without holes, and with */
    GLuint vertex_array, buffers[2], atlases[2];
    const clv_gl_face *faces;
    uint32_t face_count;
    uint32_t *indices; /* room for every face once */
    size_t index_capacity;
};

static bool upload_atlas(const GladGLContext *gl, GLuint name, const clv_atlas *atlas, GLint last_mip,
                         clv_error *error) {
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, name);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, last_mip);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                      last_mip ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, (GLsizei)atlas->size, (GLsizei)atlas->size,
                   (GLsizei)atlas->pages, 0, GL_RGBA, GL_UNSIGNED_BYTE, atlas->rgba);
    if (last_mip) gl->GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    return gl->GetError() == GL_NO_ERROR ||
           CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0,
                    "the OpenGL driver has no room for %u pages of %u by %u texels", atlas->pages,
                    atlas->size, atlas->size);
}

static void upload_vertices(clv_renderer *renderer, const clv_gl_mesh *mesh) {
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } attributes[] = {
        {3, GL_FLOAT, offsetof(clv_gl_vertex, position)},
        {2, GL_FLOAT, offsetof(clv_gl_vertex, texel)},
        {4, GL_FLOAT, offsetof(clv_gl_vertex, light)},
        {4, GL_UNSIGNED_SHORT, offsetof(clv_gl_vertex, tile)},
        {2, GL_UNSIGNED_SHORT, offsetof(clv_gl_vertex, page)},
    };
    const GladGLContext *gl = &renderer->gl;
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->BindVertexArray(renderer->vertex_array);
    gl->GenBuffers(2, renderer->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof *mesh->vertices), mesh->vertices,
                   GL_STATIC_DRAW);
    for (GLuint i = 0; i < sizeof attributes / sizeof *attributes; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, attributes[i].size, attributes[i].type, GL_FALSE, sizeof(clv_gl_vertex),
                                (const void *)attributes[i].offset); /* NOLINT(performance-no-int-to-ptr) */
    }
}

static bool upload(clv_renderer *renderer, clv_arena *scratch, const clv_level *level,
                   const clv_palette *palette, clv_error *error) {
    const GladGLContext *gl = &renderer->gl;
    clv_gl_mesh mesh;
    if (!clv_gl_mesh_build(&renderer->arena, scratch, level, palette, &mesh))
        return CLV_OUT_OF_MEMORY(error, NULL);
    renderer->faces = mesh.faces;
    renderer->face_count = mesh.face_count;
    renderer->index_capacity = 3 * mesh.vertex_count;
    renderer->indices = CLV_ALLOC(&renderer->arena, uint32_t, renderer->index_capacity);
    if (!renderer->indices) return CLV_OUT_OF_MEMORY(error, NULL);
    (void)gl->GetError(); /* an earlier error is not ours to report */
    upload_vertices(renderer, &mesh);
    gl->GenTextures(2, renderer->atlases);
    return upload_atlas(gl, renderer->atlases[CLV_TEXTURE_UNIT], &mesh.textures, CLV_LAST_MIP, error) &&
           upload_atlas(gl, renderer->atlases[CLV_LIGHTMAP_UNIT], &mesh.lightmaps, 0, error) &&
           clv_program_build(gl, false, mesh.textures.size, &renderer->programs[0], error) &&
           clv_program_build(gl, true, mesh.textures.size, &renderer->programs[1], error);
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
        gl->DeleteProgram(renderer->programs[0].name);
        gl->DeleteProgram(renderer->programs[1].name);
        gl->DeleteTextures(2, renderer->atlases);
        gl->DeleteBuffers(2, renderer->buffers);
        gl->DeleteVertexArrays(1, &renderer->vertex_array);
    }
    clv_arena arena = renderer->arena;
    clv_arena_free(&arena);
}

/* Lists the triangles of the faces of one kind, and returns how many indices that is. */
static size_t list_triangles(clv_renderer *renderer, const uint32_t *faces, uint32_t count, bool with_holes) {
    size_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (faces[i] >= renderer->face_count) continue;
        const clv_gl_face *face = &renderer->faces[faces[i]];
        if (face->has_holes != with_holes || used + 3 * (size_t)face->vertex_count > renderer->index_capacity)
            continue;
        for (uint32_t corner = 2; corner < face->vertex_count; corner++) {
            renderer->indices[used++] = face->first_vertex;
            renderer->indices[used++] = face->first_vertex + corner - 1;
            renderer->indices[used++] = face->first_vertex + corner;
        }
    }
    return used;
}

uint32_t clv_renderer_draw(clv_renderer *renderer, const clv_camera *camera, const uint32_t *faces,
                           uint32_t face_count, clv_vec3 offset) {
    const GladGLContext *gl = &renderer->gl;
    /* The shader subtracts the eye first, which keeps its precision far from the origin. */
    clv_camera centred = *camera;
    centred.eye = (clv_vec3){0};
    float matrix[16];
    clv_camera_matrix(&centred, matrix);
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_CULL_FACE);
    gl->FrontFace(GL_CW);
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[1]);
    for (GLuint unit = 0; unit < 2; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, renderer->atlases[unit]);
    }
    uint32_t calls = 0;
    for (uint32_t with_holes = 0; with_holes < 2; with_holes++) {
        const size_t count = list_triangles(renderer, faces, face_count, with_holes);
        if (!count) continue;
        const clv_program *program = &renderer->programs[with_holes];
        gl->UseProgram(program->name);
        gl->UniformMatrix4fv(program->matrix, 1, GL_FALSE, matrix);
        gl->Uniform3f(program->eye, camera->eye.x - offset.x, camera->eye.y - offset.y,
                      camera->eye.z - offset.z);
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *renderer->indices),
                       renderer->indices, GL_STREAM_DRAW);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT, NULL);
        calls++;
    }
    return calls;
}
