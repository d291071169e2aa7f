/* The public calls on a level's actors. */
#include "base/error.h"
#include "movers/actor_setup.h"
#include "movers/motion.h"
#include "movers/signals.h"

clv_movers *clv_movers_create(const clv_level *level, clv_world *world, clv_game_mode mode,
                              clv_error *error) {
    clv_arena arena = {0};
    clv_movers *movers = CLV_ALLOC(&arena, clv_movers, 1);
    clv_prop *props = CLV_ALLOC(&arena, clv_prop, level->entities.count);
    if (!movers || !props) {
        clv_arena_free(&arena);
        (void)CLV_OUT_OF_MEMORY(error, level->name);
        return NULL;
    }
    *movers = (clv_movers){arena, level, world, .props = props};
    if (clv_set_up_actors(movers, mode, error)) return movers;
    clv_movers_free(movers);
    return NULL;
}

void clv_movers_free(clv_movers *movers) {
    if (!movers) return;
    CLV_EACH (const clv_actor, actor, movers->actors) clv_body_remove(movers->world, actor->body);
    clv_arena arena = movers->arena;
    clv_arena_free(&arena);
}

/* Each actor fires once a tick at most, so a ring of relays cannot hang it. */
clv_mover_events clv_movers_tick(clv_movers *movers, const clv_riders *riders, float seconds) {
    if (!(seconds > 0 && seconds < INFINITY)) return (clv_mover_events){0};
    clv_visit visit = {movers, riders->visitor, seconds, {0}};
    movers->now += seconds;
    if (riders->visitor.player) {
        movers->visitor_origin = riders->visitor.player->origin;
        clv_touch_actors(&visit);
    }
    CLV_EACH (clv_actor, actor, movers->actors) {
        actor->last_stance = actor->stance;
        if (actor->fires_at <= movers->now) clv_call_targets(&visit, actor);
        if (actor->kind <= CLV_ACTOR_CYCLER && !actor->removed)
            clv_actor_advance(movers, actor, riders, seconds);
    }
    return visit.events;
}

bool clv_movers_use(clv_movers *movers, uint32_t entity) {
    bool worked = false;
    CLV_EACH (clv_actor, actor, movers->actors)
        if (actor->entity == entity && clv_actor_is_there(actor)) worked |= clv_work_by_hand(movers, actor);
    return worked;
}

clv_props clv_movers_props(clv_movers *movers, float blend) {
    uint32_t count = 0;
    CLV_EACH (const clv_actor, actor, movers->actors) {
        if (actor->kind > CLV_ACTOR_SCENERY || !clv_actor_is_there(actor)) continue;
        const clv_pose pose =
            clv_pose_of_stance(clv_stance_between(actor->last_stance, actor->stance, blend));
        movers->props[count++] =
            (clv_prop){actor->model, pose.origin, actor->transparency, actor->alternate, pose.angles};
    }
    return (clv_props){movers->props, count};
}

static bool is_as_built(const clv_actor *door, const clv_stance *stance) {
    return clv_distance(stance->offset, door->origin) == 0 && clv_length(stance->angles) == 0;
}

/* A door that rests where it was not built may leave the way open, so it never shuts its portal. */
void clv_movers_set_areas(const clv_movers *movers, clv_areas *areas) {
    if (!movers->level->area_portals.count) return;
    CLV_EACH (const clv_actor, door, movers->actors)
        if (door->kind == CLV_ACTOR_DOOR)
            clv_areas_set_door(areas, door->entity,
                               door->removed || door->route.outward || !is_as_built(door, &door->stance) ||
                                   !is_as_built(door, &door->last_stance));
}

uint32_t clv_movers_ignored(const clv_movers *movers, uint32_t index) {
    return index < movers->ignored.count ? movers->ignored.at[index] : CLV_NONE;
}

uint32_t clv_movers_unworked(const clv_movers *movers) {
    return movers->unworked;
}

void clv_movers_set_styles(const clv_movers *movers, clv_atmosphere *atmosphere) {
    CLV_EACH (const clv_actor, actor, movers->actors)
        if (actor->kind == CLV_ACTOR_LIGHT) atmosphere->styles[actor->style] = actor->alternate ? 0 : 1;
}
