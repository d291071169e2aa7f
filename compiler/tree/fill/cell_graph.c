#include "tree/fill/cell_graph.h"

#include "tree/bsp/portals.h"

/* Hairlines that are crossed in search of a thick room. */
enum { MOST_STEPS = 8 };

/* A portal is probed at its centre, and this far from there to each corner. */
#define TOWARD_CORNER 0.7

static void list_rooms(clv_arena *arena, clv_survey *survey, clv_tree_node *node) {
    if (!clv_is_leaf(node)) {
        list_rooms(arena, survey, node->children[CLV_FRONT]);
        list_rooms(arena, survey, node->children[CLV_BACK]);
    } else if (!clv_seals(node->substance)) {
        node->number = survey->rooms.count;
        CLV_PUSH(arena, survey->rooms, (clv_room){.leaf = node});
    }
}

/* The last node under `node` that holds all within `radius` of a point. */
static const clv_tree_node *node_around(const clv_survey *survey, const clv_tree_node *node, clv_vec point,
                                        double radius) {
    while (!clv_is_leaf(node)) {
        const double height = clv_height(&survey->solids->planes.list.at[node->plane], point);
        if (fabs(height) < radius) break;
        node = node->children[height < 0];
    }
    return node;
}

/* The first room along a way that is thicker than a hairline there, or CLV_NONE. `near` must hold
 * MOST_STEPS hairlines of the way. */
static uint32_t thick_room(const clv_survey *survey, const clv_tree_node *near, clv_vec from, clv_vec way) {
    const clv_plane *planes = survey->solids->planes.list.at;
    const clv_vec step = clv_scale(way, CLV_HAIRLINE), start = clv_along(from, way, CLV_ROUNDING);
    const clv_tree_node *last = clv_tree_leaf_at(near, planes, start);
    for (uint32_t steps = 1; steps <= MOST_STEPS && last->number != CLV_NONE; steps++) {
        const clv_tree_node *leaf = clv_tree_leaf_at(near, planes, clv_along(start, step, steps));
        if (leaf == last && !leaf->slender)
            return steps == 1 || clv_survey_distance_to_wall(survey, start, step) > steps ? leaf->number
                                                                                          : CLV_NONE;
        last = leaf;
    }
    return CLV_NONE;
}

/* A thin room can run through a crack and have broad portals on both sides of the wall. So
 * those count only straight across it, between the thick rooms on its two faces. */
static void link_across(const clv_survey *survey, const clv_tree_portal *portal, clv_link link,
                        clv_batch *batch) {
    const clv_vec normal = survey->solids->planes.list.at[portal->plane].normal,
                  centre = clv_winding_centre(portal->winding);
    link.wide = true;
    link.rooms[0] = CLV_NONE; /* from here on, the last pair found */
    for (uint32_t i = 0; i <= portal->winding->count; i++) {
        const clv_vec point = i ? clv_lerp(centre, portal->winding->points[i - 1], TOWARD_CORNER) : centre;
        const clv_tree_node *near = node_around(survey, survey->root, point, (MOST_STEPS + 1) * CLV_HAIRLINE);
        const uint32_t front = thick_room(survey, near, point, normal);
        if (front == CLV_NONE) continue;
        const uint32_t back = thick_room(survey, near, point, clv_scale(normal, -1));
        if (back == CLV_NONE || (front == link.rooms[0] && back == link.rooms[1])) continue;
        link.rooms[0] = front;
        link.rooms[1] = back;
        CLV_YIELD(batch, link);
    }
}

static void link_rooms(const void *context, const clv_tree_portal *portal, clv_batch *batch) {
    const clv_survey *survey = context;
    const clv_tree_node *front = survey->rooms.at[portal->cells[0]].leaf,
                        *back = survey->rooms.at[portal->cells[1]].leaf;
    const double width = clv_winding_width(portal->winding);
    const bool broad = width >= CLV_HAIRLINE, pinched = front->pinched || back->pinched;
    clv_link link = {{portal->cells[0], portal->cells[1]},
                     clv_narrow(clv_winding_centre(portal->winding)),
                     (float)width,
                     broad && !pinched};
    if (link.wide || front->slender || back->slender) CLV_YIELD(batch, link);
    if (broad && pinched) link_across(survey, portal, link, batch);
}

static bool list_doors(clv_arena *arena, clv_survey *survey) {
    const clv_results found = clv_visit_portals(
        arena, survey->root,
        &(clv_portal_search){survey->solids->planes.list.at, link_rooms, survey, sizeof(clv_link)});
    const clv_link *links = survey->links = found.at;
    survey->doors = CLV_ALLOC(arena, clv_door, 2 * (size_t)found.count);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < found.count; i++)
        for (uint32_t side = 0; side < 2; side++) survey->rooms.at[links[i].rooms[side]].doors.count++;
    uint32_t first = 0;
    CLV_EACH (clv_room, room, survey->rooms) {
        const uint32_t count = room->doors.count;
        room->doors = (clv_range){first, 0};
        first += count;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            clv_range *doors = &survey->rooms.at[links[i].rooms[side]].doors;
            survey->doors[doors->first + doors->count++] = (clv_door){i, links[i].rooms[!side]};
        }
    }
    return true;
}

bool clv_survey_list_rooms(clv_arena *arena, clv_survey *survey) {
    list_rooms(arena, survey, survey->root);
    return !arena->exhausted && list_doors(arena, survey);
}

bool clv_survey_is_outermost(const clv_survey *survey, uint32_t room) {
    const clv_bounds inner = clv_bounds_padded(survey->solids->space, -1),
                     *bounds = &survey->rooms.at[room].leaf->bounds;
    for (uint32_t axis = 0; axis < 3 && !survey->rooms.at[room].leaf->slender; axis++)
        if (bounds->min.at[axis] < inner.min.at[axis] || bounds->max.at[axis] > inner.max.at[axis])
            return true;
    return false;
}

/* The least multiple of `step`, within the span, at which a ray is in structure. */
static double find_wall(const clv_plane *planes, const clv_tree_node *node, clv_vec from, clv_vec step,
                        clv_interval span) {
    if (clv_is_leaf(node)) return clv_seals(node->substance) ? span.low : INFINITY;
    const double height = clv_height(&planes[node->plane], from),
                 rise = clv_dot(planes[node->plane].normal, step);
    const double crossing = rise != 0 ? -height / rise : INFINITY;
    /* The side that the span starts on. */
    const uint32_t first = rise != 0 ? (rise > 0) == (crossing > span.low) : height < 0;
    const double near =
        find_wall(planes, node->children[first], from, step,
                  (clv_interval){span.low, crossing > span.low ? clv_min(crossing, span.high) : span.high});
    if (near < INFINITY || crossing <= span.low || crossing >= span.high) return near;
    return find_wall(planes, node->children[!first], from, step, (clv_interval){crossing, span.high});
}

double clv_survey_distance_to_wall(const clv_survey *survey, clv_vec from, clv_vec step) {
    return find_wall(survey->solids->planes.list.at, survey->root, from, step, (clv_interval){0, INFINITY});
}

void clv_rooms_beside(const clv_survey *survey, clv_vec point, uint32_t rooms[8]) {
    const clv_plane *planes = survey->solids->planes.list.at;
    const clv_tree_node *node = node_around(survey, survey->root, point, 2 * CLV_WELD);
    for (uint32_t corner = 0; corner < 8; corner++) {
        const clv_vec way = clv_xyz(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1),
                      place = clv_along(point, way, CLV_WELD);
        const clv_tree_node *leaf = clv_tree_leaf_at(node, planes, place);
        rooms[corner] = leaf->slender ? thick_room(survey, survey->root, place, way) : leaf->number;
    }
}

uint32_t clv_survey_room_of(const clv_survey *survey, clv_vec position) {
    uint32_t rooms[8];
    clv_rooms_beside(survey, position, rooms);
    for (uint32_t corner = 1; corner < 8; corner++)
        if (rooms[corner] == CLV_NONE) return CLV_NONE;
    return rooms[0];
}
