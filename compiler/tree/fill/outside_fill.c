#include "tree/fill/outside_fill.h"

#include "base/bits.h"
#include "base/text.h"
#include "support/batches.h"
#include "tree/bsp/partition.h"
#include "tree/fill/cell_graph.h"

enum { FACETS_PER_TASK = 512 };

/* A survey tells only three things apart: what seals, what is merely opaque, and the rest. */
static clv_substance opaque_at(const void *solids, clv_vec point) {
    const uint32_t substances = clv_substances_at(solids, point);
    if (substances & (1u << CLV_STRUCTURE | 1u << CLV_SKY_STRUCTURE)) return CLV_STRUCTURE;
    return clv_is_opaque((clv_substance)clv_lowest_bit(substances)) ? CLV_DETAIL : CLV_AIR;
}

/* Turns rooms from one reach to another. */
typedef struct {
    clv_survey *survey;
    clv_reach from, to;
    uint32_t *stack, count;
} flood;

static void enter(flood *fill, uint32_t index) {
    clv_room *room = &fill->survey->rooms.at[index];
    if (room->reach != fill->from || (fill->to == CLV_OPEN && clv_is_opaque(room->leaf->substance))) return;
    room->reach = fill->to;
    fill->stack[fill->count++] = index;
}

/* A hairline lets nothing through. But a slender room in the open has only hairlines, and must not
 * become a wall, so the inside takes those too. */
static void spread(flood *fill) {
    const clv_survey *survey = fill->survey;
    while (fill->count) {
        const clv_range doors = survey->rooms.at[fill->stack[--fill->count]].doors;
        for (const clv_door *door = survey->doors + doors.first;
             door < survey->doors + doors.first + doors.count; door++)
            if (survey->links[door->link].wide ||
                (fill->to != CLV_OUTSIDE && survey->rooms.at[door->room].leaf->slender))
                enter(fill, door->room);
    }
}

static void flood_outside(flood *fill) {
    for (uint32_t room = 0; room < fill->survey->rooms.count; room++)
        if (clv_survey_is_outermost(fill->survey, room)) enter(fill, room);
    spread(fill);
}

/* Floods from around every entity, and returns whether that reached anything. */
static bool flood_inside(flood *fill, const clv_scene *scene, uint32_t hull) {
    /* A game stands teleport destinations and items on their origins, ammunition boxes by a corner. */
    static const double lifts[][3] = {{0, 0, 0}, {0, 0, 27}, {16, 16, 30}};
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const size_t places =
            hull && !clv_name_starts(occupant->classname, "light") ? CLV_COUNT_OF(lifts) : 1;
        for (size_t i = 0; i < places; i++) {
            const clv_vec place = clv_add(occupant->position, clv_xyz(lifts[i][0], lifts[i][1], lifts[i][2]));
            uint32_t rooms[8];
            clv_rooms_beside(fill->survey, place, rooms);
            for (uint32_t corner = 0; corner < 8; corner++)
                if (rooms[corner] != CLV_NONE) enter(fill, rooms[corner]);
        }
    }
    const bool reached = fill->count > 0;
    spread(fill);
    return reached;
}

/* `stack` has space for every room. */
static clv_verdict flood_and_judge(clv_survey *survey, const clv_scene *scene, uint32_t hull,
                                   uint32_t *stack) {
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
    survey->root = clv_partition(arena, &plan, &walls);
    clv_arena_free(&scratch);
    if (!survey->root || !clv_survey_list_rooms(arena, survey)) return false;
    uint32_t *stack = CLV_ALLOC(arena, uint32_t, survey->rooms.count);
    if (!stack) return false;
    survey->verdict = flood_and_judge(survey, scene, hull, stack);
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
    same = same && flood_and_judge(&again, scene, hull, stack) == survey->verdict;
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

/* A thin room that runs out through a crack must not keep the outer walls that it meets. */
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
} facet_filter;

/* A facet that is dropped loses its winding. */
static void filter_facet(const void *context, uint32_t index, clv_batch *batch) {
    const facet_filter *job = context;
    clv_facet *facet = &job->facets[index];
    if (facet->tier == CLV_TIER_BURIED || faces_inside(job->survey, &batch->scratch, facet)) return;
    facet->tier = CLV_TIER_BURIED;
    facet->mapping = CLV_NONE;
    if (clv_substance_contents(facet->substance) != CLV_SKY) facet->winding = NULL;
}

bool clv_survey_keep_inside(const clv_survey *survey, clv_arena *arena, clv_facets *facets) {
    clv_run_loop(arena, &(clv_loop){facets->count, FACETS_PER_TASK, filter_facet,
                                    &(facet_filter){survey, facets->at}, 0});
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
