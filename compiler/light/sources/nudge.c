#include "light/sources/nudge.h"

/* Whether a solid leaf under a node comes within `room` of a point. With no room, whether it is in one. */
static bool meets_solid(const clv_level *level, int32_t at, clv_vec point, double room) {
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, point);
        if (fabs(height) < room && meets_solid(level, node->children[height >= 0], point, room)) return true;
        at = node->children[height < 0];
    }
    return level->leaves.at[~at].contents == CLV_SOLID;
}

static bool crosses_solid(const clv_level *level, int32_t at, clv_vec from, clv_vec to) {
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double start = clv_height(&plane, from), end = clv_height(&plane, to);
        if ((start < 0) != (end < 0)) {
            const clv_vec middle = clv_lerp(from, to, start / (start - end));
            if (crosses_solid(level, node->children[start < 0], from, middle)) return true;
            from = middle;
        }
        at = node->children[end < 0];
    }
    return level->leaves.at[~at].contents == CLV_SOLID;
}

bool clv_is_open_between(const clv_level *level, clv_vec3 from, clv_vec3 to) {
    return !crosses_solid(level, level->models.at[0].roots[0], clv_widen(from), clv_widen(to));
}

/* Only models that are lit count, and so no triggers. */
static bool meets_model(const clv_lit_faces *lit_faces, clv_vec point, double room) {
    const clv_bounds area = clv_bounds_padded((clv_bounds){point, point}, room);
    for (uint32_t cursor = 0, i = 0; (i = clv_next_model_in(lit_faces, &area, &cursor)) != CLV_NONE;) {
        const clv_model *model = &lit_faces->level->models.at[i];
        if (model->faces.count && clv_wants_lightmap(lit_faces, model->faces.first) &&
            meets_solid(lit_faces->level, model->roots[0], clv_sub(point, lit_faces->models[i].origin), room))
            return true;
    }
    return false;
}

/* The room that a lamp needs where it is, and where it would go. */
typedef struct {
    double to_stay, to_move;
    bool from_models;
} lamp_room;

static bool is_clear(const clv_lit_faces *lit_faces, clv_vec point, double room, bool from_models) {
    return !meets_solid(lit_faces->level, lit_faces->level->models.at[0].roots[0], point, room) &&
           !(from_models && meets_model(lit_faces, point, room));
}

/* Steps along one axis, then two for a crease, then three for a corner. */
static bool step_clear(const clv_lit_faces *lit_faces, lamp_room room, clv_vec *position) {
    static const double steps[] = {0, -1, 1};
    if (is_clear(lit_faces, *position, room.to_stay, room.from_models)) return true;
    for (int axes = 1; axes <= (room.to_move > 0 ? 3 : 1); axes++) {
        for (uint32_t i = 1; i < 27; i++) {
            const uint32_t x = i % 3, y = i / 3 % 3, z = i / 9;
            const clv_vec step = clv_xyz(steps[x], steps[y], steps[z]),
                          tried = clv_along(*position, step, CLV_LAMP_NUDGE);
            if (clv_dot(step, step) != axes || !is_clear(lit_faces, tried, room.to_move, room.from_models))
                continue;
            *position = tried;
            return true;
        }
    }
    return false;
}

/* A lamp that touches a face moves to above its samples, or failing that to any open place. One that is just
 * off a face stays, as in ericw-tools, since maps hide lamps there so as not to light it. */
clv_vec3 clv_nudge_lamp(const clv_lit_faces *lit_faces, clv_vec position) {
    const double low = CLV_SAMPLE_CLEARANCE, high = CLV_SAMPLE_LIFT + CLV_LAMP_ON_SURFACE;
    const lamp_room wishes[] = {{low, high, true}, {low, high, false}, {0, 0, false}};
    for (size_t i = 0; i < CLV_COUNT_OF(wishes); i++)
        if (step_clear(lit_faces, wishes[i], &position)) break;
    return clv_narrow(position);
}
