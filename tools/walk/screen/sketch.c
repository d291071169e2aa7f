#include "walk/screen/sketch.h"

#include "gl/program.h"

#include <stb/stb_easy_font.h>

/* A decal is drawn this much nearer along each sight line, which moves it on no pixel. */
#define DECAL_DISTANCE 0.997f

/* The same for solid things, which must not show from inside a wall. */
#define OVERLAID_DISTANCE 0.9998f

/* Half a ribbon's width: at least some units, and at least a share of its distance. */
#define RIBBON_UNITS 0.15
#define RIBBON_SHARE 0.003

static const char vertex_source[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec4 corner_paint;\n"
    "uniform mat4 matrix;\n"
    "uniform vec4 eye_and_distance;\n"
    "flat out vec4 paint;\n"
    "void main() {\n"
    "    vec3 sight = (position - eye_and_distance.xyz) * eye_and_distance.w;\n"
    "    gl_Position = matrix * vec4(sight, 1.0);\n"
    "    paint = corner_paint;\n"
    "}\n";

static const char fragment_source[] = "flat in vec4 paint;\n"
                                      "layout(location = 0) out vec4 colour;\n"
                                      "void main() { colour = paint; }\n";

static void make_buffer(const GladGLContext *gl, GLuint *vertex_array, GLuint *buffer) {
    gl->GenVertexArrays(1, vertex_array);
    gl->GenBuffers(1, buffer);
    gl->BindVertexArray(*vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, *buffer);
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(sketch_vertex), NULL);
    gl->VertexAttribPointer(
        1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(sketch_vertex),
        (const void *)offsetof(sketch_vertex, paint)); /* NOLINT(performance-no-int-to-ptr) */
}

bool sketch_open(sketch *pen, const display *screen, clv_error *error) {
    *pen = (sketch){.screen = screen};
    make_buffer(&screen->gl, &pen->vertex_array, &pen->buffer);
    return clv_program_link(&screen->gl, "", vertex_source, fragment_source, &pen->program, error);
}

void sketch_close(sketch *pen) {
    if (!pen->screen) return;
    pen->screen->gl.DeleteProgram(pen->program);
    pen->screen->gl.DeleteBuffers(1, &pen->buffer);
    pen->screen->gl.DeleteVertexArrays(1, &pen->vertex_array);
    clv_arena_free(&pen->arena);
}

/* Where memory runs out, shapes are left out. */
static void add(sketch *pen, sketch_queue *queue, const clv_vec *points, uint32_t count, colour paint) {
    if (!CLV_RESERVE(&pen->arena, *queue, count)) return;
    for (uint32_t i = 0; i < count; i++)
        queue->at[queue->count++] = (sketch_vertex){clv_narrow(points[i]), paint};
}

void sketch_line(sketch *pen, sketch_layer layer, clv_vec from, clv_vec to, colour paint) {
    add(pen, &pen->lines[layer], (const clv_vec[]){from, to}, 2, paint);
}

void sketch_polygon(sketch *pen, sketch_layer layer, const clv_vec *points, uint32_t count, colour fill,
                    colour edge) {
    for (uint32_t i = 2; fill.alpha && i < count; i++)
        add(pen, &pen->triangles[layer], (const clv_vec[]){points[0], points[i - 1], points[i]}, 3, fill);
    for (uint32_t i = 0; edge.alpha && i < count; i++)
        sketch_line(pen, layer, points[i], points[clv_next(i, count)], edge);
}

void sketch_winding(sketch *pen, sketch_layer layer, const clv_winding *winding, colour fill, colour edge) {
    if (winding) sketch_polygon(pen, layer, winding->points, winding->count, fill, edge);
}

void sketch_ribbon(sketch *pen, sketch_layer layer, clv_vec from, clv_vec to, clv_vec eye, colour paint) {
    const clv_vec across = clv_unit(clv_cross(clv_sub(to, from), clv_sub(eye, from)));
    const double near = clv_max(RIBBON_UNITS, RIBBON_SHARE * clv_length(clv_sub(from, eye)));
    const double far = clv_max(RIBBON_UNITS, RIBBON_SHARE * clv_length(clv_sub(to, eye)));
    const clv_vec corners[] = {clv_along(from, across, near), clv_along(from, across, -near),
                               clv_along(to, across, -far), clv_along(to, across, far)};
    sketch_polygon(pen, layer, corners, 4, paint, NO_COLOUR);
}

void sketch_box(sketch *pen, sketch_layer layer, clv_bounds box, colour fill, colour edge) {
    static const double shades[3] = {0.8, 0.62, 1};
    for (uint32_t side = 0; side < 6; side++) {
        const uint32_t axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        clv_vec corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            corners[i].at[axis] = (side % 2 ? box.max : box.min).at[axis];
            corners[i].at[u] = (i == 1 || i == 2 ? box.max : box.min).at[u];
            corners[i].at[v] = (i >= 2 ? box.max : box.min).at[v];
        }
        const double shade = shades[axis];
        sketch_polygon(pen, layer, corners, 4,
                       (colour){(uint8_t)(fill.red * shade), (uint8_t)(fill.green * shade),
                                (uint8_t)(fill.blue * shade), fill.alpha},
                       edge);
    }
}

void sketch_rectangle(sketch *pen, double x, double y, double width, double height, colour fill) {
    const clv_vec corners[] = {clv_xyz(x, y, 0), clv_xyz(x + width, y, 0), clv_xyz(x + width, y + height, 0),
                               clv_xyz(x, y + height, 0)};
    sketch_polygon(pen, SKETCH_SCREEN, corners, 4, fill, NO_COLOUR);
}

static char printable(char byte) {
    return (char)(byte >= ' ' && byte <= '~' ? byte : '?');
}

double sketch_text_width(const char *text, size_t length) {
    double width = 0;
    for (size_t i = 0; i < length; i++) width += stb_easy_font_width((char[]){printable(text[i]), '\0'});
    return width;
}

void sketch_text(sketch *pen, double x, double y, double scale, const char *text, size_t length,
                 colour paint) {
    for (size_t i = 0; i < length; i++) {
        float strokes[32][4][4]; /* more than any letter has: four corners of x, y and two unused numbers */
        const int count =
            stb_easy_font_print(0, 0, (char[]){printable(text[i]), '\0'}, NULL, strokes, sizeof strokes);
        for (int stroke = 0; stroke < count; stroke++) {
            const float *low = strokes[stroke][0], *high = strokes[stroke][2];
            sketch_rectangle(pen, x + scale * low[0], y + scale * low[1], scale * (high[0] - low[0]),
                             scale * (high[1] - low[1]), paint);
        }
        x += scale * sketch_text_width(text + i, 1);
    }
}

static void draw_queue(const sketch *pen, sketch_queue *queue, GLenum shape, clv_vec3 eye, float distance) {
    const GladGLContext *gl = &pen->screen->gl;
    if (!queue->count) return;
    gl->Uniform4f(gl->GetUniformLocation(pen->program, "eye_and_distance"), eye.x, eye.y, eye.z, distance);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(queue->count * sizeof *queue->at), queue->at,
                   GL_STREAM_DRAW);
    gl->DrawArrays(shape, 0, (GLsizei)queue->count);
    queue->count = 0;
}

/* The shader moves the eye to the origin. */
static void centred_matrix(const clv_camera *camera, float matrix[16]) {
    clv_camera centred = *camera;
    centred.eye = (clv_vec3){0};
    clv_camera_matrix(&centred, matrix);
}

void sketch_keep(sketch *pen, sketch_batch *batch) {
    const GladGLContext *gl = &pen->screen->gl;
    sketch_queue *queue = &pen->triangles[SKETCH_SOLID];
    if (!batch->buffer) make_buffer(gl, &batch->vertex_array, &batch->buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(queue->count * sizeof *queue->at), queue->at,
                   GL_STATIC_DRAW);
    batch->vertex_count = queue->count;
    queue->count = 0;
}

void sketch_draw_kept(const sketch *pen, const sketch_batch *batch, const clv_camera *camera) {
    const GladGLContext *gl = &pen->screen->gl;
    if (!batch->vertex_count) return;
    float matrix[16];
    centred_matrix(camera, matrix);
    gl->UseProgram(pen->program);
    gl->BindVertexArray(batch->vertex_array);
    gl->Disable(GL_CULL_FACE);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LEQUAL);
    gl->UniformMatrix4fv(gl->GetUniformLocation(pen->program, "matrix"), 1, GL_FALSE, matrix);
    const GLint place = gl->GetUniformLocation(pen->program, "eye_and_distance");
    const clv_vec3 eye = camera->eye;
    const uint32_t split =
        batch->first_overlaid < batch->vertex_count ? batch->first_overlaid : batch->vertex_count;
    gl->Uniform4f(place, eye.x, eye.y, eye.z, 1);
    gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)split);
    gl->Uniform4f(place, eye.x, eye.y, eye.z, OVERLAID_DISTANCE);
    gl->DrawArrays(GL_TRIANGLES, (GLint)split, (GLsizei)(batch->vertex_count - split));
}

void sketch_drop(const sketch *pen, sketch_batch *batch) {
    if (!batch->buffer) return;
    pen->screen->gl.DeleteBuffers(1, &batch->buffer);
    pen->screen->gl.DeleteVertexArrays(1, &batch->vertex_array);
    *batch = (sketch_batch){0};
}

void sketch_backdrop(const sketch *pen, colour fill) {
    const float rgba[] = {(float)fill.red / UINT8_MAX, (float)fill.green / UINT8_MAX,
                          (float)fill.blue / UINT8_MAX, 1};
    pen->screen->gl.ClearBufferfv(GL_COLOR, 0, rgba);
}

void sketch_flush(sketch *pen, const clv_camera *camera) {
    const GladGLContext *gl = &pen->screen->gl;
    const float width = (float)pen->screen->width, height = (float)pen->screen->height;
    const float flat[16] = {[0] = 2 / width, [5] = -2 / height, [12] = -1, [13] = 1, [15] = 1};
    float deep[16];
    centred_matrix(camera, deep);
    gl->UseProgram(pen->program);
    gl->BindVertexArray(pen->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, pen->buffer);
    gl->Disable(GL_CULL_FACE);
    gl->DepthFunc(GL_LEQUAL);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (sketch_layer layer = 0; layer < SKETCH_LAYERS; layer++) {
        const clv_vec3 eye = layer == SKETCH_SCREEN ? (clv_vec3){0} : camera->eye;
        (layer <= SKETCH_DECAL ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
        gl->DepthMask(layer == SKETCH_SOLID);
        gl->UniformMatrix4fv(gl->GetUniformLocation(pen->program, "matrix"), 1, GL_FALSE,
                             layer == SKETCH_SCREEN ? flat : deep);
        if (layer == SKETCH_SOLID) { /* depth first, so that only the nearest of them shows */
            sketch_queue copy = pen->triangles[layer];
            gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            draw_queue(pen, &copy, GL_TRIANGLES, eye, 1);
            gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        }
        draw_queue(pen, &pen->triangles[layer], GL_TRIANGLES, eye,
                   layer == SKETCH_DECAL ? DECAL_DISTANCE : 1);
        draw_queue(pen, &pen->lines[layer], GL_LINES, eye, layer == SKETCH_SCREEN ? 1 : DECAL_DISTANCE);
    }
    gl->DepthMask(GL_TRUE);
    gl->Disable(GL_BLEND);
}
