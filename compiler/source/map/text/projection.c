#include "source/map/text/projection.h"

/* Editors treat a scale of 0 as 1. */
static double scale_of(const clv_alignment *alignment, uint32_t axis) {
    return alignment->scale[axis] != 0 ? alignment->scale[axis] : 1;
}

void clv_project_standard(clv_map_face *face, const clv_alignment *alignment) {
    /* On a tie floors win over walls, and walls that face X over those that face Y. */
    const clv_vec size = clv_abs(face->plane.normal);
    const bool is_floor = size.z >= size.x && size.z >= size.y;
    const uint32_t across = !is_floor && size.x >= size.y ? 1 : 0, down = is_floor ? 1 : 2;
    face->in_repeats = false;
    const clv_sincos turn = clv_sincos_of(alignment->degrees);
    const double turned[2][2] = {{turn.cosine, turn.sine}, {turn.sine, -turn.cosine}};
    for (uint32_t axis = 0; axis < 2; axis++) {
        face->axes[axis][3 - across - down] = 0;
        face->axes[axis][across] = turned[axis][0] / scale_of(alignment, axis);
        face->axes[axis][down] = turned[axis][1] / scale_of(alignment, axis);
        face->axes[axis][3] = alignment->shift[axis];
    }
}

void clv_project_valve(clv_map_face *face, const clv_alignment *alignment) {
    for (uint32_t axis = 0; axis < 2; axis++)
        for (uint32_t i = 0; i < 3; i++) face->axes[axis][i] /= scale_of(alignment, axis);
}

static void set_axis(clv_map_face *face, uint32_t axis, clv_vec direction, double shift) {
    for (uint32_t i = 0; i < 3; i++) face->axes[axis][i] = direction.at[i];
    face->axes[axis][3] = shift;
}

void clv_project_quark(clv_map_face *face, const clv_vec points[3], uint32_t mark) {
    const clv_vec edges[2] = {clv_sub(points[3 - mark], points[0]), clv_sub(points[mark], points[0])};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const clv_vec across = clv_cross(edges[!axis], face->plane.normal);
        const clv_vec direction = clv_scale(across, (axis ? -128 : 128) / clv_dot(across, edges[axis]));
        set_axis(face, axis, direction, -clv_dot(direction, points[0]));
    }
}

void clv_project_matrix(clv_map_face *face, const double first_row[3], const double second_row[3]) {
    const clv_vec normal = face->plane.normal;
    const clv_vec level =
        normal.x != 0 || normal.y != 0 ? clv_unit(clv_xyz(-normal.y, normal.x, 0)) : clv_axis(1);
    const clv_vec down = clv_cross(level, normal);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double *row = axis ? second_row : first_row;
        set_axis(face, axis, clv_along(clv_scale(level, row[0]), down, row[1]), row[2]);
    }
    face->in_repeats = true;
}

clv_plane clv_plane_through(const clv_vec points[3]) {
    const clv_vec u = clv_sub(points[0], points[1]), v = clv_sub(points[2], points[1]),
                  area = clv_cross(u, v);
    if (!(clv_length(area) > CLV_ROUNDING * clv_length(u) * clv_length(v))) return (clv_plane){0};
    clv_vec normal = clv_unit(area);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (fabs(normal.at[axis]) < CLV_SAME_NORMAL) normal.at[axis] = 0;
    normal = clv_unit(normal);
    return (clv_plane){normal, clv_dot(normal, points[1])};
}

bool clv_projection_is_sound(const clv_map_face *face, const clv_winding *polygon) {
    /* Beyond these, faces shatter or floats fail. `finest` is texels, or repeats, in a unit. */
    const double finest = face->in_repeats ? 1 : 100, most_shift = face->in_repeats ? 1e5 : 1e7;
    /* A small face bears a finer texture, as one fitted to it is. */
    enum { SMALL_FACE = 256, MAX_ALLOWANCE = 20 };
    const clv_bounds bounds = clv_winding_bounds(polygon);
    const double most_texels =
        finest * clv_clamp(SMALL_FACE / clv_length(clv_bounds_size(&bounds)), 1, MAX_ALLOWANCE);
    clv_vec directions[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double *values = face->axes[axis];
        const clv_vec direction = clv_xyz(values[0], values[1], values[2]);
        if (!(clv_length(direction) <= most_texels && fabs(values[3]) <= most_shift)) return false;
        directions[axis] = clv_unit(direction);
    }
    return fabs(clv_dot(clv_cross(directions[0], directions[1]), face->plane.normal)) > CLV_ROUNDING;
}
