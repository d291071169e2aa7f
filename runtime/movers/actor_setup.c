#include "movers/actor_setup.h"

#include "base/error.h"
#include "movers/motion.h"
#include "movers/rules.h"

#include <string.h>

/* ---- reading ---- */

static bool matches(const char *pattern, const char *name) {
    const size_t length = strcspn(pattern, "*");
    return strncmp(name, pattern, length) == 0 && (pattern[length] == '*' || name[length] == '\0');
}

static const clv_actor_class *class_of(const clv_mover_rules *rules, const char *classname, bool has_model) {
    for (const clv_actor_class *each = rules->classes;; each++)
        if (matches(each->name, classname) && (has_model || each->kind > CLV_ACTOR_VOLUME)) return each;
}

/* Adds the actor of an entity, if it has one in this mode. */
static void read_actor(clv_actor_source from, uint32_t entity) {
    clv_movers *movers = from.movers;
    from.keys = &movers->level->entities.at[entity];
    from.pose = clv_entity_pose(movers->level, entity);
    from.flags = (uint32_t)clv_clamp(clv_key_number(from.keys, "spawnflags", 0), 0, UINT32_MAX);
    if (movers->rules->leaves_out(&from)) return;
    const uint32_t model = clv_entity_model(movers->level, entity);
    const clv_actor_class *found = class_of(movers->rules, clv_classname(from.keys), model != CLV_NONE);
    clv_actor actor = {
        .kind = found->kind,
        .entity = entity,
        .model = model,
        .name = clv_actor_text(&from, "targetname"),
        .target = clv_actor_text(&from, "target"),
        .kill_target = clv_actor_text(&from, "killtarget"),
        .message = clv_actor_text(&from, "message"),
        .team = clv_actor_text(&from, "team"),
        .passable = found->kind >= CLV_ACTOR_SCENERY,
        .bounds = clv_bounds_padded(clv_widen_box(clv_level_model(movers->level, model).bounds),
                                    movers->rules->model_margin),
        .origin = clv_widen(from.pose.origin),
        .stance.offset = clv_widen(from.pose.origin),
        .transparency = (float)clv_clamp(1 - clv_actor_number(&from, "alpha", 1), 0, 1),
        .next_door = movers->actors.count,
        .field = clv_no_bounds(),
        .delay = clv_actor_number(&from, "delay", 0),
        .fires_at = CLV_NEVER,
    };
    if (found->read) found->read(&actor, &from);
    if (actor.removed) return;
    CLV_PUSH(&movers->arena, movers->actors, actor);
    if (movers->rules->has_masters && clv_actor_text(&from, "master"))
        movers->unworked |= CLV_UNWORKED_MASTERS;
}

/* Quake 2's conveyors are solid brushes with a current. */
static void find_currents(clv_movers *movers) {
    CLV_EACH (const clv_plane_brush, brush, movers->level->plane_brushes)
        if (brush->contents & CLV_CURRENT)
            movers->unworked |= brush->contents & CLV_SOLID ? CLV_UNWORKED_CONVEYORS : CLV_UNWORKED_CURRENTS;
    CLV_EACH (const clv_leaf, leaf, movers->level->leaves)
        if (leaf->contents & CLV_CURRENT) movers->unworked |= CLV_UNWORKED_CURRENTS;
}

static void read_actors(clv_movers *movers, clv_game_mode mode) {
    static const clv_mover_rules *const games[] = {[CLV_DIALECT_QUAKE] = &clv_quake_movers,
                                                   [CLV_DIALECT_HALF_LIFE] = &clv_half_life_movers,
                                                   [CLV_DIALECT_QUAKE2] = &clv_quake2_movers,
                                                   [CLV_DIALECT_QUAKE3] = &clv_quake3_movers};
    const clv_mover_rules *rules = movers->rules = games[movers->level->dialect];
    const clv_actor_source from = {movers, .mode = mode,
                                   .in_teams = mode != CLV_GAME_DEATHMATCH && rules->is_for_teams &&
                                               rules->is_for_teams(movers)};
    for (uint32_t entity = 1; entity < movers->level->entities.count; entity++) read_actor(from, entity);
}

/* ---- doors ---- */

static bool belong_together(const clv_movers *movers, const clv_actor *a, const clv_actor *b) {
    if (movers->rules->links == CLV_LINK_TEAMS) return strcmp(a->team, b->team) == 0;
    const clv_bounds first = clv_bounds_moved(a->bounds, a->origin),
                     second = clv_bounds_moved(b->bounds, b->origin);
    return clv_bounds_meet(&first, &second);
}

/* Gathers into a ring the doors that belong with `first` or with each other. */
static void link_doors(clv_movers *movers, uint32_t first) {
    clv_actor *actors = movers->actors.at;
    actors[first].next_door = first;
    uint32_t last = first, at = first;
    do {
        for (uint32_t other = first + 1; other < movers->actors.count; other++) {
            if (actors[other].next_door != CLV_NONE || !belong_together(movers, &actors[at], &actors[other]))
                continue;
            actors[other].next_door = first;
            actors[last].next_door = other;
            last = other;
        }
        at = actors[at].next_door;
    } while (at != first);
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

/* ---- the rest ---- */

/* From its middle, so that the top of the arc is at its target. False where that is missing or not above. */
static bool aim(const clv_movers *movers, clv_actor *pusher) {
    const uint32_t target = clv_find_actor(movers, pusher->target);
    if (target == CLV_NONE) return false;
    const clv_bounds bounds = clv_actor_bounds(pusher);
    const clv_vec way = clv_sub(movers->actors.at[target].origin, clv_bounds_centre(&bounds));
    const double gravity = clv_level_walker(movers->level).gravity;
    if (!(way.z > CLV_TOUCHING && gravity > 0)) return false;
    const double seconds = sqrt(2 * way.z / gravity);
    pusher->push = clv_xyz(way.x / seconds, way.y / seconds, gravity * seconds);
    return true;
}

static bool leads_somewhere(const clv_movers *movers, clv_actor *actor) {
    if (actor->kind == CLV_ACTOR_PUSHER && actor->push_kind == CLV_PUSH_AIMED) return aim(movers, actor);
    return actor->kind != CLV_ACTOR_TELEPORTER || clv_find_actor(movers, actor->target) != CLV_NONE;
}

static bool add_body(const clv_movers *movers, clv_actor *actor, clv_error *error) {
    clv_body_options options = clv_body_defaults();
    options.model = actor->model;
    options.model_contents = actor->contents;
    options.entity = actor->entity;
    options.pose = clv_pose_of_stance(actor->stance);
    actor->body = clv_body_add(movers->world, &options, error);
    if (actor->dormant) clv_body_enable(movers->world, actor->body, false);
    return actor->body != 0;
}

bool clv_set_up_actors(clv_movers *movers, clv_game_mode mode, clv_error *error) {
    read_actors(movers, mode);
    find_currents(movers);
    for (uint32_t i = 0; i < movers->actors.count && !movers->arena.exhausted; i++) {
        clv_actor *actor = &movers->actors.at[i];
        const bool leads = actor->next_door == CLV_NONE || actor->next_door == i;
        if (actor->next_door == CLV_NONE) link_doors(movers, i);
        if (actor->kind == CLV_ACTOR_DOOR && leads) share_fields(movers, actor);
        if (actor->kind == CLV_ACTOR_TRAIN) clv_train_place(movers, actor);
        if (actor->cycle.running) actor->stance = clv_cycle_stance(&actor->cycle);
        actor->last_stance = actor->stance;
        if (!leads_somewhere(movers, actor)) {
            actor->removed = true;
            /* One that only waits for a call may be there as another's destination. */
            if (!clv_bounds_empty(&actor->field)) CLV_PUSH(&movers->arena, movers->ignored, actor->entity);
        }
        if ((!actor->passable || actor->contents) && !add_body(movers, actor, error)) return false;
    }
    return !movers->arena.exhausted || CLV_OUT_OF_MEMORY(error, movers->level->name);
}
