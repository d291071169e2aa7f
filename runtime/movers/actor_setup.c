#include "movers/actor_setup.h"

#include "base/error.h"
#include "movers/door_links.h"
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

/* What does nothing here may still be called, call others or be entered, which its game wants to know. */
static void add_foreign(const clv_actor_source *from, clv_actor actor) {
    actor.kind = CLV_ACTOR_FOREIGN;
    clv_set_field(&actor, from);
    if (actor.name || actor.target || actor.kill_target || actor.model != CLV_NONE)
        CLV_PUSH(&from->movers->arena, from->movers->actors, actor);
}

/* Adds the actor of an entity, if it has one in this mode. */
static void read_actor(clv_actor_source from, uint32_t entity) {
    clv_movers *movers = from.movers;
    from.keys = &movers->level->entities.at[entity];
    from.pose = clv_entity_pose(movers->level, entity);
    from.flags = clv_spawn_flags(from.keys);
    if (movers->rules->leaves_out(&from)) return;
    const uint32_t model = clv_entity_model(movers->level, entity);
    const clv_actor_class *found = class_of(movers->rules, clv_classname(from.keys), model != CLV_NONE);
    const bool takes_monsters = found->kind == CLV_ACTOR_DOOR || found->kind == CLV_ACTOR_TELEPORTER ||
                                found->kind == CLV_ACTOR_PUSHER;
    const clv_actor plain = {
        .kind = found->kind,
        .entity = entity,
        .model = model,
        .name = clv_actor_text(&from, "targetname"),
        .target = clv_actor_text(&from, "target"),
        .kill_target = clv_actor_text(&from, "killtarget"),
        .message = clv_actor_text(&from, "message"),
        .team = clv_actor_text(&from, "team"),
        .next_named = CLV_NONE,
        .passable = found->kind >= CLV_ACTOR_SCENERY,
        .bounds = clv_bounds_padded(clv_widen_box(clv_level_model(movers->level, model).bounds),
                                    movers->rules->model_margin),
        .origin = clv_widen(from.pose.origin),
        .stance.offset = clv_widen(from.pose.origin),
        .transparency = (float)clv_clamp(1 - clv_actor_number(&from, "alpha", 1), 0, 1),
        .next_door = movers->actors.count,
        .field = clv_no_bounds(),
        .delay = clv_actor_number(&from, "delay", 0),
        .set_off_by = CLV_BY_PLAYERS | (takes_monsters ? CLV_BY_MONSTERS : 0),
        .firing.at = CLV_NEVER,
        .visitor = CLV_NONE,
    };
    clv_actor actor = plain;
    if (found->read) found->read(&actor, &from);
    if (actor.removed && plain.passable) add_foreign(&from, plain);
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

/* ---- indexes ---- */

static bool index_names(clv_movers *movers) {
    clv_actor *actors = movers->actors.at;
    movers->names.ignores_case = movers->rules->ignores_case;
    for (uint32_t i = 0; i < movers->actors.count; i++)
        if (!clv_name_table_add(&movers->arena, &movers->names, actors[i].name, i)) return false;
    for (uint32_t i = movers->actors.count; i--;) {
        const uint32_t first = clv_name_table_find(&movers->names, actors[i].name);
        if (first == CLV_NONE || first == i) continue;
        actors[i].next_named = actors[first].next_named;
        actors[first].next_named = i;
    }
    return true;
}

/* In a step, each actor may start, stop twice, go and speak, and fires once. A call may be by name instead.
 * Whoever is called says so, and may then break or teleport someone. */
static void count_events(clv_movers *movers) {
    uint32_t *namesakes = CLV_ZEROED(&movers->arena, uint32_t, movers->actors.count);
    if (!namesakes) return;
    CLV_EACH (const clv_actor, actor, movers->actors)
        if (actor->name) namesakes[clv_name_table_find(&movers->names, actor->name)]++;
    CLV_EACH (const clv_actor, actor, movers->actors) {
        const uint32_t called = clv_name_table_find(&movers->names, clv_called_name(actor));
        movers->most_events += 5 + (called == CLV_NONE ? 0 : 2 * (size_t)namesakes[called]);
        movers->most_events_each += actor->kind <= CLV_ACTOR_CYCLER; /* crushed */
    }
    movers->most_events_each +=
        2 * (size_t)movers->touched.count + 1; /* entered and left, or spoken to; and teleported */
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return clv_hash_mix(hash, clv_hash_bytes(text, strlen(text)));
}

/* Of the shapes, and of the keys that play goes by. Lighting a level again leaves it the same. */
static uint64_t fingerprint_of(const clv_movers *movers, clv_game_mode mode) {
    const clv_level *level = movers->level;
    uint64_t hash = clv_hash_bytes(level->planes.at, level->planes.count * sizeof *level->planes.at);
    hash = clv_hash_mix(clv_hash_mix(hash, level->dialect), mode);
    CLV_EACH (const clv_actor, actor, movers->actors) {
        hash = clv_hash_mix(clv_hash_mix(hash, actor->entity), actor->kind);
        CLV_EACH (const clv_key, key, level->entities.at[actor->entity].keys)
            if (*key->name != '_') hash = hash_text(hash_text(hash, key->name), key->value);
    }
    return clv_hash_mix(hash, level->entities.count);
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
    if (!index_names(movers) || !clv_link_doors(movers)) return CLV_OUT_OF_MEMORY(error, movers->level->name);
    if (movers->rules->join_up) movers->rules->join_up(movers);
    for (uint32_t i = 0; i < movers->actors.count && !movers->arena.exhausted; i++) {
        clv_actor *actor = &movers->actors.at[i];
        if (actor->kind == CLV_ACTOR_TRAIN) clv_train_place(movers, actor);
        if (actor->cycle.running) actor->stance = clv_cycle_stance(&actor->cycle);
        actor->last_stance = actor->stance;
        if (!leads_somewhere(movers, actor)) {
            actor->removed = true;
            /* One that only waits for a call may be there as another's destination. */
            if (!clv_bounds_empty(&actor->field)) CLV_PUSH(&movers->arena, movers->ignored, actor->entity);
        }
        if ((!actor->passable || actor->contents) && !add_body(movers, actor, error)) return false;
        if (!clv_bounds_empty(&actor->field) || (actor->kind == CLV_ACTOR_DOOR && actor->message))
            CLV_PUSH(&movers->arena, movers->touched, i);
    }
    count_events(movers);
    movers->fingerprint = fingerprint_of(movers, mode);
    return !movers->arena.exhausted || CLV_OUT_OF_MEMORY(error, movers->level->name);
}
