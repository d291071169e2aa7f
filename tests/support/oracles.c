#include "support/oracles.h"

#include "level/faces.h"

typedef struct {
    const shape *solid;
    clv_vec centre, half, motion;
    double margin;
    clv_interval time;
} approach;

static void separate_along(approach *state, clv_vec axis) {
    if (clv_length(axis) < 1e-9) return;
    const clv_plane plane = {clv_unit(axis), clv_dot(clv_unit(axis), state->centre)};
    const clv_interval span =
        clv_heights(&plane, state->solid->corners, (uint32_t)state->solid->corner_count);
    const double reach = clv_dot(clv_abs(plane.normal), state->half) + state->margin,
                 speed = clv_dot(plane.normal, state->motion);
    const double low = span.low - reach, high = span.high + reach;
    if (low >= high || (speed == 0 && (low >= 0 || high <= 0))) state->time.low = INFINITY;
    if (speed == 0) return;
    state->time.low = fmax(state->time.low, fmin(low / speed, high / speed));
    state->time.high = fmin(state->time.high, fmax(low / speed, high / speed));
}

double first_overlap(const shape *shapes, int count, clv_bounds box, double margin, clv_vec from,
                     clv_vec to) {
    double first = 2;
    for (const shape *solid = shapes; solid < shapes + count; solid++) {
        approach state = {solid,
                          clv_add(from, clv_bounds_centre(&box)),
                          clv_scale(clv_bounds_size(&box), 0.5),
                          clv_sub(to, from),
                          margin,
                          {0, 1}};
        for (uint32_t axis = 0; axis < 3; axis++) separate_along(&state, clv_axis(axis));
        for (int face = 0; face < solid->face_count && state.time.low <= state.time.high; face++)
            separate_along(&state, shape_plane(solid, face).normal);
        for (int i = 0; i < solid->corner_count && state.time.low <= state.time.high; i++)
            for (int j = 0; j < i; j++)
                for (uint32_t axis = 0; axis < 3; axis++)
                    separate_along(&state,
                                   clv_cross(clv_sub(solid->corners[i], solid->corners[j]), clv_axis(axis)));
        if (state.time.low <= state.time.high) first = fmin(first, state.time.low);
    }
    return first;
}

double distance_to_face(const clv_level *level, uint32_t face, clv_vec from, clv_vec direction,
                        double margin) {
    const clv_face *found = &level->faces.at[face];
    const clv_plane stored = clv_node_plane(level, found->plane),
                    plane = found->flipped ? clv_flip(stored) : stored;
    const double distance = -clv_height(&plane, from) / clv_dot(plane.normal, direction);
    if (clv_dot(plane.normal, direction) >= 0 || distance < 0) return INFINITY;
    const clv_vec point = clv_along(from, direction, distance);
    for (uint32_t i = 0; i < found->corners.count; i++) {
        const clv_vec a = clv_widen(clv_face_vertex(level, found, i));
        const clv_vec edge =
            clv_sub(clv_widen(clv_face_vertex(level, found, (i + 1) % found->corners.count)), a);
        /* A short edge's direction is mostly rounding, and says little about points far from it. */
        const double doubt = 0.02 * clv_length(clv_sub(point, a)) / clv_length(edge);
        const double inside = clv_dot(clv_unit(clv_cross(edge, plane.normal)), clv_sub(point, a));
        if (inside < (margin < 0 && clv_length(edge) < 1 ? margin - doubt : margin)) return INFINITY;
    }
    return distance;
}

uint32_t first_face(const clv_level *level, clv_vec from, clv_vec direction, double margin,
                    double *distance) {
    uint32_t first = CLV_NONE;
    *distance = INFINITY;
    for (uint32_t face = 0; face < level->models.at[0].faces.count; face++) {
        const double found = distance_to_face(level, face, from, direction, margin);
        if (found >= *distance) continue;
        *distance = found;
        first = face;
    }
    return first;
}

const char *texture_seen(const clv_level *level, clv_vec from, clv_vec direction) {
    double distance = 0;
    const uint32_t face = first_face(level, from, direction, -1e-6, &distance);
    return face == CLV_NONE ? "" : clv_level_texture(level, clv_level_face(level, face).texture).name;
}

double area_of(const clv_level *level, const char *texture) {
    double area = 0;
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_face_info face = clv_level_face(level, i);
        if (strcmp(clv_level_texture(level, face.texture).name, texture) != 0) continue;
        clv_corner corners[64];
        assert_in_range(face.corner_count, 3, CLV_COUNT_OF(corners));
        clv_face_corners(level, i, corners);
        const clv_vec start = clv_widen(corners[0].position);
        for (uint32_t j = 2; j < face.corner_count; j++) {
            const clv_vec a = clv_sub(clv_widen(corners[j].position), start),
                          b = clv_sub(clv_widen(corners[j - 1].position), start);
            area += clv_dot(clv_cross(a, b), clv_widen(face.normal)) / 2;
        }
    }
    return area;
}

void assert_lightmaps_fit(const clv_level *level) {
    enum { MAX_SAMPLES = 17 };
    for (uint32_t face = 0; face < level->faces.count; face++) {
        if (level->mappings.at[level->faces.at[face].mapping].flags & CLV_MAPPING_UNLIT) continue;
        const clv_lightmap *lightmap = &level->lightmaps.at[face];
        assert_true(lightmap->width && lightmap->width <= MAX_SAMPLES && lightmap->height <= MAX_SAMPLES);
    }
}

uint32_t count_faces(const clv_level *level, const char *texture) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->faces.count; i++)
        count += strcmp(clv_level_texture(level, clv_level_face(level, i).texture).name, texture) == 0;
    return count;
}

bool hull_is_solid(const clv_level *level, uint32_t model, uint32_t hull, clv_vec point) {
    int32_t at = level->models.at[model].roots[hull];
    while (at >= 0) {
        const clv_plane plane =
            clv_node_plane(level, hull ? level->clip_nodes.at[at].plane : level->nodes.at[at].plane);
        at = (hull ? level->clip_nodes.at[at].children
                   : level->nodes.at[at].children)[clv_height(&plane, point) < 0];
    }
    return hull ? at == CLV_HULL_SOLID : (level->leaves.at[~at].contents & CLV_BLOCKS_SIGHT) != 0;
}

bool lists_face(const clv_level *level, uint32_t leaf, uint32_t face) {
    const clv_range faces = level->leaves.at[leaf].faces;
    for (uint32_t i = 0; i < faces.count; i++)
        if (level->marksurfaces.at[faces.first + i] == face) return true;
    return false;
}
