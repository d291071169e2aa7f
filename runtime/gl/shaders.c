#include "gl/shaders.h"

#include "base/error.h"

static const char vertex_source[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec2 corner_texel;\n"
    "layout(location = 2) in vec4 corner_light;\n"
    "layout(location = 3) in vec4 face_tile;\n"
    "layout(location = 4) in vec2 face_page_sky;\n"
    "uniform mat4 matrix;\n"
    "uniform vec3 eye;\n"
    "out vec3 sight;\n"
    "out vec2 texel, light;\n"
    "flat out vec4 tile, pages; /* the texture's page, is sky, the lightmap's page, its factor */\n"
    "void main() {\n"
    "    sight = position - eye;\n"
    "    gl_Position = matrix * vec4(sight, 1.0);\n"
    "    texel = corner_texel;\n"
    "    light = corner_light.xy;\n"
    "    tile = face_tile;\n"
    "    pages = vec4(face_page_sky, corner_light.zw);\n"
    "}\n";

/* A sky texture's right half is the far layer, shown on a flattened dome about the eye. */
static const char fragment_source[] =
    "uniform sampler2DArray textures, lightmaps;\n"
    "uniform float texel_size;\n"
    "in vec3 sight;\n"
    "in vec2 texel, light;\n"
    "flat in vec4 tile, pages;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    vec2 size = tile.zw * vec2(1.0 - 0.5 * pages.y, 1.0);\n"
    "    vec2 corner = tile.xy + vec2(tile.z - size.x, 0.0);\n"
    "    vec2 place = pages.y > 0.5 ? normalize(sight * vec3(1.0, 1.0, 3.0)).xy * size * 2.95 : texel;\n"
    "    vec2 wrapped = mod(place, size);\n"
    "    wrapped.x = max(wrapped.x, 0.5 * pages.y);\n"
    "    wrapped.x = min(wrapped.x, size.x - 0.5 * pages.y);\n"
    "    vec2 scaled = place * texel_size * (1.0 - pages.y);\n"
    "    vec4 paint = textureGrad(textures, vec3((corner + wrapped) * texel_size, pages.x), dFdx(scaled), "
    "dFdy(scaled));\n"
    "#ifdef HOLES\n"
    "    if (paint.a < 0.6) discard;\n"
    "#endif\n"
    "    colour = vec4(paint.rgb * textureLod(lightmaps, vec3(light, pages.z), 0.0).rgb * 2.0 * pages.w, "
    "1.0);\n"
    "}\n";

static void attach(const GladGLContext *gl, GLuint program, GLenum kind, const char *source,
                   bool with_holes) {
    const char *const pieces[] = {"#version 330 core\n", with_holes ? "#define HOLES\n" : "", source};
    const GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, 3, pieces, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

bool clv_program_build(const GladGLContext *gl, bool with_holes, uint32_t page_size, clv_program *program,
                       clv_error *error) {
    const GLuint name = program->name = gl->CreateProgram();
    attach(gl, name, GL_VERTEX_SHADER, vertex_source, with_holes);
    attach(gl, name, GL_FRAGMENT_SHADER, fragment_source, with_holes);
    gl->LinkProgram(name);
    GLint linked = 0;
    gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        gl->GetProgramInfoLog(name, sizeof log, NULL, log);
        return CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "the OpenGL driver refused a shader: %s", log);
    }
    gl->UseProgram(name);
    gl->Uniform1i(gl->GetUniformLocation(name, "textures"), CLV_TEXTURE_UNIT);
    gl->Uniform1i(gl->GetUniformLocation(name, "lightmaps"), CLV_LIGHTMAP_UNIT);
    gl->Uniform1f(gl->GetUniformLocation(name, "texel_size"), 1.0f / (float)page_size);
    program->matrix = gl->GetUniformLocation(name, "matrix");
    program->eye = gl->GetUniformLocation(name, "eye");
    return true;
}
