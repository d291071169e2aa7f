#include "mesh/models.h"

#include "base/text.h"

model model_new(int cuts) {
    return (model){.place.axes = {V(1, 0, 0), V(0, 1, 0), V(0, 0, 1)}, .cuts = cuts};
}

void name_element(model *mesh, const char *name) {
    if (name) clv_text_append(test_arena(), &mesh->text, "o %s\n", name);
}

void put_triangle(model *mesh, clv_vec a, clv_vec b, clv_vec c) {
    const bool flipped = mesh->flipping && mesh->triangles.count % mesh->flipping == 0;
    const corners made = {{in_frame(&mesh->place, a), in_frame(&mesh->place, flipped ? c : b),
                           in_frame(&mesh->place, flipped ? b : c)}};
    for (int i = 0; i < 3; i++)
        clv_text_append(test_arena(), &mesh->text, "v %.6f %.6f %.6f\n", made.at[i].x, made.at[i].y,
                        made.at[i].z);
    clv_text_append(test_arena(), &mesh->text, "f -3 -2 -1\n");
    assert_true(CLV_PUSH(test_arena(), mesh->triangles, made));
}

static clv_vec point_of_patch(const clv_vec at[4], double u, double v) {
    const clv_vec near = clv_along(at[0], clv_sub(at[1], at[0]), u),
                  far = clv_along(at[3], clv_sub(at[2], at[3]), u);
    return clv_along(near, clv_sub(far, near), v);
}

static void put_patch(model *mesh, const clv_vec at[4]) {
    const double step = 1.0 / mesh->cuts;
    for (int i = 0; i < mesh->cuts; i++) {
        for (int j = 0; j < mesh->cuts; j++) {
            const clv_vec first = point_of_patch(at, i * step, j * step),
                          last = point_of_patch(at, (i + 1) * step, (j + 1) * step);
            put_triangle(mesh, first, point_of_patch(at, (i + 1) * step, j * step), last);
            put_triangle(mesh, first, last, point_of_patch(at, i * step, (j + 1) * step));
        }
    }
}

void put_quad(model *mesh, clv_vec corner, clv_vec side, clv_vec other) {
    put_patch(mesh, (clv_vec[]){corner, clv_add(corner, side), clv_add(corner, clv_add(side, other)),
                                clv_add(corner, other)});
}

void put_box(model *mesh, const char *name, clv_vec low, clv_vec high) {
    name_element(mesh, name);
    const clv_vec size = clv_sub(high, low);
    for (int axis = 0; axis < 3; axis++) {
        const clv_vec side = clv_scale(clv_axis((axis + 1) % 3), size.at[(axis + 1) % 3]),
                      other = clv_scale(clv_axis((axis + 2) % 3), size.at[(axis + 2) % 3]);
        put_quad(mesh, low, other, side);
        put_quad(mesh, clv_along(low, clv_axis(axis), size.at[axis]), side, other);
    }
}

/* The radius is to the middle of a side. */
static clv_vec on_ring(clv_vec centre, double radius, int corner) {
    const double angle = (2 * corner + 1) * M_PI / PIPE_SIDES;
    return clv_along(centre, V(0, cos(angle), sin(angle)), radius / cos(M_PI / PIPE_SIDES));
}

void put_pipe(model *mesh, const char *name, clv_vec start, double length, double radius, double bore,
              bool capped) {
    name_element(mesh, name);
    const clv_vec ends[2] = {start, clv_add(start, V(length, 0, 0))};
    for (int i = 0; i < PIPE_SIDES; i++) {
        for (int wall = 0; wall < 1 + (bore > 0); wall++) {
            const double size = wall ? bore : radius;
            put_patch(mesh, (clv_vec[]){on_ring(ends[0], size, i), on_ring(ends[0], size, i + 1),
                                        on_ring(ends[1], size, i + 1), on_ring(ends[1], size, i)});
        }
        for (int end = 0; end < 2 && capped; end++)
            put_patch(mesh, (clv_vec[]){on_ring(ends[end], bore, i), on_ring(ends[end], bore, i + 1),
                                        on_ring(ends[end], radius, i + 1), on_ring(ends[end], radius, i)});
    }
}

const char *save_model(const model *mesh, const char *name) {
    return write_scratch(name, mesh->text.at, mesh->text.count);
}

clv_level *try_compile_mesh(map *job, const char *path) {
    clv_level_free(job->level);
    job->messages[0] = '\0';
    job->level = clv_compile(path, &job->options, &job->error);
    return job->level;
}

clv_level *compile_model(map *job, const model *mesh) {
    job->options.up = CLV_UP_Z;
    job->options.scale = CLV_METRE;
    if (!try_compile_mesh(job, save_model(mesh, "model.obj"))) fail_msg("%s", job->error.message);
    return job->level;
}

double distance_to_triangles(const model *mesh, clv_vec from, clv_vec direction) {
    double nearest = INFINITY;
    CLV_EACH (const corners, triangle, mesh->triangles) {
        const clv_vec a = clv_sub(triangle->at[0], from), b = clv_sub(triangle->at[1], from),
                      c = clv_sub(triangle->at[2], from);
        const double u = clv_dot(direction, clv_cross(a, b)), v = clv_dot(direction, clv_cross(b, c)),
                     w = clv_dot(direction, clv_cross(c, a));
        const double distance = clv_dot(a, clv_cross(b, c)) / (u + v + w);
        if (u * v > 0 && u * w > 0 && distance > 0) nearest = clv_min(nearest, distance);
    }
    return nearest;
}
