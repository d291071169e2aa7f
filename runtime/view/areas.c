#include "view/areas.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

enum { NO_DOOR, SHUT_DOOR, OPEN_DOOR };

clv_area_portal_info clv_level_area_portal(const clv_level *level, uint32_t portal) {
    if (portal >= level->area_portals.count) return (clv_area_portal_info){0};
    const clv_area_portal *found = &level->area_portals.at[portal];
    return (clv_area_portal_info){{found->areas[0], found->areas[1]}, found->number, found->bounds};
}

static uint32_t group_of(uint32_t *groups, uint32_t area) {
    while (groups[area] != area) area = groups[area] = groups[groups[area]];
    return area;
}

static void join_areas(clv_areas *areas) {
    const clv_level *level = areas->level;
    uint32_t *groups = areas->groups;
    for (uint32_t area = 0; area < level->area_count; area++) groups[area] = area;
    areas->shut_count = 0;
    for (uint32_t i = 0; i < level->area_portals.count; i++) {
        const uint32_t a = group_of(groups, level->area_portals.at[i].areas[0]),
                       b = group_of(groups, level->area_portals.at[i].areas[1]);
        if (areas->shut[i])
            areas->shut_count++;
        else
            groups[a > b ? a : b] = a > b ? b : a;
    }
    for (uint32_t area = 0; area < level->area_count; area++) groups[area] = groups[groups[area]];
    areas->changes++;
}

clv_areas *clv_areas_create(const clv_level *level, clv_error *error) {
    clv_arena arena = {0};
    const uint32_t portals = level->area_portals.count;
    clv_areas made = {.level = level,
                      .shut = CLV_ZEROED(&arena, bool, portals),
                      .open_doors = CLV_ZEROED(&arena, uint32_t, portals),
                      .doors = CLV_ZEROED(&arena, uint8_t, level->entities.count),
                      .groups = CLV_ALLOC(&arena, uint32_t, level->area_count),
                      .open_groups = CLV_ALLOC(&arena, uint32_t, level->area_count)};
    clv_areas *areas = CLV_ALLOC(&arena, clv_areas, 1);
    if (arena.exhausted || !areas) {
        clv_arena_free(&arena);
        (void)CLV_OUT_OF_MEMORY(error, level->name);
        return NULL;
    }
    join_areas(&made);
    memcpy(made.open_groups, made.groups, level->area_count * sizeof *made.groups);
    made.arena = arena;
    *areas = made;
    return areas;
}

void clv_areas_free(clv_areas *areas) {
    if (!areas) return;
    clv_arena arena = areas->arena;
    clv_arena_free(&arena);
}

bool clv_areas_is_open(const clv_areas *areas, uint32_t portal) {
    return portal < areas->level->area_portals.count && !areas->shut[portal];
}

bool clv_areas_joined(const clv_areas *areas, uint32_t from, uint32_t to) {
    const clv_level *level = areas->level;
    if (from > clv_world_leaves(level) || to > clv_world_leaves(level)) return false;
    const clv_leaf *a = &level->leaves.at[from], *b = &level->leaves.at[to];
    return a->cluster == CLV_NONE || b->cluster == CLV_NONE || !clv_areas_part(areas, a->area, b->area);
}

/* Whether that changed it. */
static bool set_portal(clv_areas *areas, uint32_t portal, bool open) {
    const bool changes = areas->shut[portal] == open;
    areas->shut[portal] = !open;
    return changes;
}

void clv_areas_set_portal(clv_areas *areas, uint32_t portal, bool open) {
    if (portal < areas->level->area_portals.count && set_portal(areas, portal, open)) join_areas(areas);
}

/* A portal whose place is unknown has bounds of no size. */
static bool touches(const clv_area_portal *portal, const clv_bounds *box) {
    const clv_bounds bounds = clv_widen_box(portal->bounds);
    return clv_length(clv_bounds_size(&bounds)) > 0 && clv_bounds_meet(&bounds, box);
}

void clv_areas_set_box(clv_areas *areas, clv_box box, bool open) {
    const clv_bounds bounds = clv_widen_box(box);
    bool changed = false;
    for (uint32_t i = 0; i < areas->level->area_portals.count; i++)
        if (touches(&areas->level->area_portals.at[i], &bounds)) changed |= set_portal(areas, i, open);
    if (changed) join_areas(areas);
}

/* ---- doors ---- */

typedef struct {
    clv_areas *areas;
    uint8_t before, now;
    bool changed;
} door_move;

static void move_at_portal(door_move *move, uint32_t portal) {
    uint32_t *open_doors = &move->areas->open_doors[portal];
    *open_doors += move->now == OPEN_DOOR;
    *open_doors -= move->before == OPEN_DOOR;
    move->changed |= set_portal(move->areas, portal, *open_doors > 0);
}

/* Quake 2's func_areaportal has its portal's number as its style. */
static void move_by_name(door_move *move, const clv_entity *door) {
    const clv_level *level = move->areas->level;
    const char *target = clv_key_value(door, "target");
    CLV_EACH (const clv_entity, entity, level->entities) {
        if (!clv_same_name(clv_classname(entity), "func_areaportal")) continue;
        const char *name = clv_key_value(entity, "targetname");
        if (entity != door && !(target && name && clv_same_name(name, target))) continue;
        const double number = clv_key_number(entity, "style", -1);
        for (uint32_t i = 0; i < level->area_portals.count; i++)
            if (level->area_portals.at[i].number == number) move_at_portal(move, i);
    }
}

static void move_by_place(door_move *move, uint32_t door) {
    const clv_level *level = move->areas->level;
    const uint32_t model = clv_entity_model(level, door);
    if (!model || model == CLV_NONE) return;
    clv_vec origin;
    clv_entity_origin(&level->entities.at[door], &origin);
    const clv_bounds bounds = clv_bounds_moved(clv_widen_box(clv_level_model(level, model).bounds), origin);
    for (uint32_t i = 0; i < level->area_portals.count; i++)
        if (touches(&level->area_portals.at[i], &bounds)) move_at_portal(move, i);
}

void clv_areas_set_door(clv_areas *areas, uint32_t entity, bool open) {
    const clv_level *level = areas->level;
    if (entity >= level->entities.count || !level->area_portals.count) return;
    door_move move = {areas, areas->doors[entity], open ? OPEN_DOOR : SHUT_DOOR, false};
    if (move.now == move.before) return;
    areas->doors[entity] = move.now;
    if (level->dialect == CLV_DIALECT_QUAKE2)
        move_by_name(&move, &level->entities.at[entity]);
    else
        move_by_place(&move, entity);
    if (move.changed) join_areas(areas);
}
