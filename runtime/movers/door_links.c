#include "movers/door_links.h"

#include "geometry/box_index.h"
#include "movers/rules.h"

static void join_ring(clv_actor *actors, uint32_t after, uint32_t door) {
    actors[door].next_door = after == door ? door : actors[after].next_door;
    actors[after].next_door = door;
}

static void link_teams(clv_movers *movers, clv_arena *scratch) {
    clv_name_table teams = {0};
    for (uint32_t i = 0; i < movers->actors.count; i++) {
        const clv_actor *door = &movers->actors.at[i];
        if (door->next_door == CLV_NONE && clv_name_table_add(scratch, &teams, door->team, i))
            join_ring(movers->actors.at, clv_name_table_find(&teams, door->team), i);
    }
}

/* A ring is its own queue: each door brings in, just after itself, those that it touches. */
static void link_touching(clv_movers *movers, clv_arena *scratch) {
    clv_actor *actors = movers->actors.at;
    clv_indices doors = {0};
    CLV_ARRAY(clv_bounds) boxes = {0};
    for (uint32_t i = 0; i < movers->actors.count; i++)
        if (actors[i].next_door == CLV_NONE && CLV_PUSH(scratch, doors, i))
            CLV_PUSH(scratch, boxes, clv_bounds_moved(actors[i].bounds, actors[i].origin));
    clv_box_index index;
    if (scratch->exhausted || !clv_box_index_build(scratch, boxes.at, boxes.count, &index)) return;
    CLV_EACH (const uint32_t, first, doors) {
        if (actors[*first].next_door != CLV_NONE) continue;
        join_ring(actors, *first, *first);
        uint32_t at = *first;
        do {
            const clv_bounds box = clv_bounds_moved(actors[at].bounds, actors[at].origin);
            for (uint32_t cursor = 0, met; (met = clv_box_index_next(&index, &box, &cursor)) != CLV_NONE;)
                if (actors[doors.at[met]].next_door == CLV_NONE) join_ring(actors, at, doors.at[met]);
            at = actors[at].next_door;
        } while (at != *first);
    }
}

/* Where one door of a ring waits to be called, all do. */
static void share_fields(const clv_movers *movers, clv_actor *first) {
    bool waits = false;
    clv_bounds all = clv_no_bounds();
    for (clv_actor *door = first; door; door = clv_next_door(movers, door, first)) {
        waits |= clv_bounds_empty(&door->field);
        clv_bounds_join(&all, door->field);
    }
    const double reach = movers->rules->team_reach;
    if (!waits && reach == 0) return;
    const clv_vec size = clv_bounds_size(&all);
    const uint32_t thinnest = size.x <= clv_min(size.y, size.z) ? 0 : size.y <= size.z ? 1 : 2;
    all.min.at[thinnest] -= reach;
    all.max.at[thinnest] += reach;
    for (clv_actor *door = first; door; door = clv_next_door(movers, door, first))
        door->field = waits ? clv_no_bounds() : all;
}

bool clv_link_doors(clv_movers *movers) {
    clv_arena scratch = {0};
    (movers->rules->links == CLV_LINK_TEAMS ? link_teams : link_touching)(movers, &scratch);
    bool *shared = CLV_ZEROED(&scratch, bool, movers->actors.count);
    for (uint32_t i = 0; shared && !scratch.exhausted && i < movers->actors.count; i++) {
        clv_actor *first = &movers->actors.at[i];
        if (first->kind != CLV_ACTOR_DOOR || shared[i]) continue;
        share_fields(movers, first);
        for (const clv_actor *door = first; door; door = clv_next_door(movers, door, first))
            shared[door->next_door] = true;
    }
    clv_arena_retire(&scratch, &movers->arena);
    return !movers->arena.exhausted;
}
