#include "tree/survey.h"

#include "base/bits.h"
#include "base/text.h"

enum { FACETS_PER_TASK = 512, MOST_STEPS = 8 };

static clv_substance opaque_at(const void *solids, clv_vec point) {
    const uint32_t substances = clv_substances_at(solids, point);
    if (substances & (1u << CLV_STRUCTURE | 1u << CLV_SKY_STRUCTURE)) return CLV_STRUCTURE;
    return clv_is_opaque((clv_substance)clv_lowest_bit(substances)) ? CLV_DETAIL : CLV_AIR;
}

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

/* A sheet of a room can run through a crack and have broad portals on both sides of the wall. So
 * those count only straight across the sheet, between the thick rooms on its two faces. */
static void link_across(const clv_survey *survey, const clv_tree_portal *portal, clv_link link,
                        clv_batch *batch) {
    const clv_vec normal = survey->solids->planes.list.at[portal->plane].normal,
                  centre = clv_winding_centre(portal->winding);
    link.wide = true;
    for (uint32_t i = 0; i <= portal->winding->count; i++) {
        const clv_vec point =
            i ? clv_along(centre, clv_sub(portal->winding->points[i - 1], centre), 0.7) : centre;
        const clv_tree_node *near = node_around(survey, survey->root, point, (MOST_STEPS + 1) * CLV_HAIRLINE);
        const uint32_t front = thick_room(survey, near, point, normal),
                       back =
                           front == CLV_NONE ? front : thick_room(survey, near, point, clv_scale(normal, -1));
        if (back == CLV_NONE || (i && front == link.rooms[0] && back == link.rooms[1])) continue;
        link.rooms[0] = front;
        link.rooms[1] = back;
        CLV_YIELD(batch, link);
    }
}

static void link_rooms(const void *context, const clv_tree_portal *portal, clv_batch *batch) {
    const clv_survey *survey = context;
    const clv_tree_node *front = survey->rooms.at[portal->cells[0]].leaf,
                        *back = survey->rooms.at[portal->cells[1]].leaf;
    const double girth = clv_winding_girth(portal->winding);
    const bool broad = girth >= CLV_HAIRLINE, pinched = front->pinched || back->pinched;
    clv_link link = {{portal->cells[0], portal->cells[1]},
                     clv_narrow(clv_winding_centre(portal->winding)),
                     (float)girth,
                     broad && !pinched};
    if (link.wide || front->slender || back->slender) CLV_YIELD(batch, link);
    link.rooms[0] = CLV_NONE;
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

/* Turns rooms from one reach to another. */
typedef struct {
    clv_survey *survey;
    clv_reach from, to;
    uint32_t *stack, count;
} flood;

static void enter(flood *water, uint32_t index) {
    clv_room *room = &water->survey->rooms.at[index];
    if (room->reach != water->from || (water->to == CLV_OPEN && clv_is_opaque(room->leaf->substance))) return;
    room->reach = water->to;
    water->stack[water->count++] = index;
}

/* A hairline lets nothing through. But a slender room in the open has only hairlines, and must not
 * become a wall, so the inside takes those too. */
static void spread(flood *water) {
    const clv_survey *survey = water->survey;
    while (water->count) {
        const clv_range doors = survey->rooms.at[water->stack[--water->count]].doors;
        for (const clv_door *door = survey->doors + doors.first;
             door < survey->doors + doors.first + doors.count; door++)
            if (survey->links[door->link].wide ||
                (water->to != CLV_OUTSIDE && survey->rooms.at[door->room].leaf->slender))
                enter(water, door->room);
    }
}

bool clv_survey_is_outermost(const clv_survey *survey, uint32_t room) {
    const clv_bounds inner = clv_bounds_padded(survey->solids->space, -1),
                     *bounds = &survey->rooms.at[room].leaf->bounds;
    for (uint32_t axis = 0; axis < 3 && !survey->rooms.at[room].leaf->slender; axis++)
        if (bounds->min.at[axis] < inner.min.at[axis] || bounds->max.at[axis] > inner.max.at[axis])
            return true;
    return false;
}

static void flood_outside(flood *water) {
    for (uint32_t room = 0; room < water->survey->rooms.count; room++)
        if (clv_survey_is_outermost(water->survey, room)) enter(water, room);
    spread(water);
}

static double find_wall(const clv_plane *planes, const clv_tree_node *node, clv_vec from, clv_vec step,
                        clv_interval span) {
    if (clv_is_leaf(node)) return clv_seals(node->substance) ? span.low : INFINITY;
    const double height = clv_height(&planes[node->plane], from),
                 rise = clv_dot(planes[node->plane].normal, step);
    const double crossing = rise != 0 ? -height / rise : INFINITY;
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

/* The rooms at the eight corners of a tiny box about a point. */
static void find_rooms_beside(const clv_survey *survey, clv_vec point, uint32_t rooms[8]) {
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
    find_rooms_beside(survey, position, rooms);
    for (uint32_t corner = 1; corner < 8; corner++)
        if (rooms[corner] == CLV_NONE) return CLV_NONE;
    return rooms[0];
}

/* Floods from around every entity, and returns whether that reached anything. */
static bool flood_inside(flood *water, const clv_scene *scene, uint32_t hull) {
    /* A game stands teleport destinations and items on their origins, ammunition boxes by a corner. */
    static const double lifts[][3] = {{0, 0, 0}, {0, 0, 27}, {16, 16, 30}};
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const size_t places =
            hull && !clv_name_starts(occupant->classname, "light") ? CLV_COUNT_OF(lifts) : 1;
        for (size_t i = 0; i < places; i++) {
            const clv_vec place = clv_add(occupant->position, clv_xyz(lifts[i][0], lifts[i][1], lifts[i][2]));
            uint32_t rooms[8];
            find_rooms_beside(water->survey, place, rooms);
            for (uint32_t corner = 0; corner < 8; corner++)
                if (rooms[corner] != CLV_NONE) enter(water, rooms[corner]);
        }
    }
    const bool reached = water->count > 0;
    spread(water);
    return reached;
}

static clv_verdict judge(clv_survey *survey, const clv_scene *scene, uint32_t hull, uint32_t *stack) {
    flood_outside(&(flood){survey, CLV_UNREACHED, CLV_OUTSIDE, stack, 0});
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const uint32_t room = clv_survey_room_of(survey, occupant->position);
        if (room != CLV_NONE && survey->rooms.at[room].reach == CLV_OUTSIDE) return CLV_LEAKS;
    }
    if (!flood_inside(&(flood){survey, CLV_UNREACHED, CLV_SEALED_IN, stack, 0}, scene, hull))
        return CLV_UNOCCUPIED;
    if (!flood_inside(&(flood){survey, CLV_SEALED_IN, CLV_OPEN, stack, 0}, scene, hull)) {
        CLV_EACH (clv_room, room, survey->rooms) /* every entity is inside detail */
            if (room->reach == CLV_SEALED_IN && !clv_is_opaque(room->leaf->substance)) room->reach = CLV_OPEN;
    }
    return CLV_SEALED;
}

bool clv_survey_map(clv_arena *arena, const clv_scene *scene, uint32_t hull, const clv_solids *solids,
                    const clv_facets *facets, bool portable_kernels, clv_survey *survey) {
    *survey = (clv_survey){.solids = solids};
    clv_arena scratch = {0};
    clv_facets walls = {0};
    arena->exhausted |= !CLV_RESERVE(&scratch, walls, facets->count);
    if (arena->exhausted) return false;
    CLV_EACH (const clv_facet, facet, *facets)
        if (clv_is_opaque(facet->substance) && facet->tier != CLV_TIER_BURIED)
            walls.at[walls.count++] = *facet;
    const clv_tree_plan plan = {
        {solids->planes.list.at, CLV_FOR_SURVEY, portable_kernels, NULL}, solids->space, opaque_at, solids};
    survey->root = clv_tree_build(arena, &plan, &walls);
    clv_arena_free(&scratch);
    if (!survey->root) return false;
    list_rooms(arena, survey, survey->root);
    uint32_t *stack = CLV_ALLOC(arena, uint32_t, survey->rooms.count);
    if (arena->exhausted || !list_doors(arena, survey)) return false;
    survey->verdict = judge(survey, scene, hull, stack);
    return true;
}

void clv_survey_detach(clv_arena *arena, clv_survey *survey) {
    const clv_planes *planes = &survey->solids->planes.list;
    const clv_solids outline = {.planes.list.at =
                                    clv_duplicate(arena, planes->at, planes->count * sizeof *planes->at),
                                .space = survey->solids->space};
    survey->solids = clv_duplicate(arena, &outline, sizeof outline);
}

bool clv_survey_holds_for(const clv_survey *survey, const clv_scene *scene, uint32_t hull) {
    const uint32_t count = survey->rooms.count;
    clv_arena scratch = {0};
    clv_survey again = *survey;
    again.rooms.at = clv_duplicate(&scratch, survey->rooms.at, count * sizeof *again.rooms.at);
    uint32_t *stack = CLV_ALLOC(&scratch, uint32_t, count);
    bool same = again.rooms.at && stack;
    for (uint32_t i = 0; same && i < count; i++) again.rooms.at[i].reach = CLV_UNREACHED;
    same = same && judge(&again, scene, hull, stack) == survey->verdict;
    for (uint32_t i = 0; same && i < count; i++) same = again.rooms.at[i].reach == survey->rooms.at[i].reach;
    clv_arena_free(&scratch);
    return same;
}

typedef struct {
    const clv_survey *survey;
    clv_reach least;
    bool meets_slender, meets_outside;
} reach_test;

static bool is_reached(void *context, clv_tree_node *leaf) {
    reach_test *test = context;
    const clv_reach reach =
        leaf->number == CLV_NONE ? CLV_UNREACHED : test->survey->rooms.at[leaf->number].reach;
    test->meets_outside |= reach == CLV_OUTSIDE;
    test->meets_slender |= reach >= test->least && leaf->slender;
    return reach >= test->least && !leaf->slender;
}

/* A sheet that runs out through a crack must not keep the outer walls that it meets. */
static bool faces_inside(const clv_survey *survey, clv_arena *scratch, const clv_facet *facet) {
    reach_test test = {.survey = survey,
                       .least = facet->tier <= CLV_TIER_STRUCTURE ? CLV_SEALED_IN : CLV_OPEN};
    const clv_leaf_search search = {survey->solids->planes.list.at, scratch, facet->plane, is_reached, &test};
    return clv_tree_visit_bordering(&search, survey->root, facet->winding) ||
           (test.meets_slender && !test.meets_outside);
}

typedef struct {
    const clv_survey *survey;
    clv_facet *facets;
} sieve;

/* A facet that is dropped loses its winding. */
static void sift_facet(const void *context, uint32_t index, clv_batch *batch) {
    const sieve *job = context;
    clv_facet *facet = &job->facets[index];
    if (facet->tier == CLV_TIER_BURIED || faces_inside(job->survey, &batch->scratch, facet)) return;
    facet->tier = CLV_TIER_BURIED;
    facet->mapping = CLV_NONE;
    if (clv_substance_contents(facet->substance) != CLV_SKY) facet->winding = NULL;
}

bool clv_survey_keep_inside(const clv_survey *survey, clv_arena *arena, clv_facets *facets) {
    clv_run_loop(arena,
                 &(clv_loop){facets->count, FACETS_PER_TASK, sift_facet, &(sieve){survey, facets->at}, 0});
    uint32_t kept = 0;
    CLV_EACH (const clv_facet, facet, *facets)
        if (facet->winding) facets->at[kept++] = *facet;
    facets->count = kept;
    return !arena->exhausted;
}

clv_substance clv_survey_substance_at(const clv_survey *survey, clv_vec point) {
    const clv_substance substance = clv_substance_at(survey->solids, point);
    if (clv_is_opaque(substance)) return substance;
    const uint32_t room = clv_tree_leaf_at(survey->root, survey->solids->planes.list.at, point)->number;
    return room != CLV_NONE && survey->rooms.at[room].reach == CLV_OPEN ? substance : CLV_STRUCTURE;
}
