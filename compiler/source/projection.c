#include "source/projection.h"

/* Editors treat a scale of 0 as 1. */
static double scale_of(const clv_alignment *alignment, uint32_t axis) {
    return alignment->scale[axis] != 0 ? alignment->scale[axis] : 1;
}

/* Exact at quarter turns. */
static void sine_and_cosine(double degrees, double *sine, double *cosine) {
    const double radians = fmod(degrees, 360) * M_PI / 180;
    const bool square = fmod(degrees, 90) == 0;
    *sine = square ? round(sin(radians)) : sin(radians);
    *cosine = square ? round(cos(radians)) : cos(radians);
}

void clv_project_standard(clv_map_face *face, const clv_alignment *alignment) {
    /* On a tie floors win over walls, and walls that face X over those that face Y. */
    const clv_vec size = clv_abs(face->plane.normal);
    const bool floor = size.z >= size.x && size.z >= size.y;
    const uint32_t across = !floor && size.x >= size.y ? 1 : 0, down = floor ? 1 : 2;
    double sine = 0, cosine = 0;
    sine_and_cosine(alignment->degrees, &sine, &cosine);
    const double turned[2][2] = {{cosine, sine}, {sine, -cosine}};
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

bool clv_projection_is_sound(const clv_map_face *face) {
    const double most_texels = 1000, most_shift = 1e9; /* to a unit; beyond these, faces shatter or floats fail */
    clv_vec directions[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double *values = face->axes[axis];
        const clv_vec direction = clv_xyz(values[0], values[1], values[2]);
        if (!(clv_length(direction) <= most_texels && fabs(values[3]) <= most_shift)) return false;
        directions[axis] = clv_unit(direction);
    }
    return fabs(clv_dot(clv_cross(directions[0], directions[1]), face->plane.normal)) > CLV_ROUNDING;
}
