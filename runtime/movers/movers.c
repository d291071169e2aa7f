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

static bool is_a_tick(float seconds) {
    return seconds > 0 && seconds < INFINITY;
}

void clv_movers_walk(clv_movers *movers, clv_visitor *visitor, const clv_move_input *input, float seconds) {
    if (clv_is_present(visitor)) {
        const clv_move_options options = clv_visitor_options(movers, visitor);
        const clv_surroundings surroundings = clv_world_surroundings(movers->world);
        clv_resume_way(visitor);
        clv_player_move(&visitor->player, input, seconds, &options, &surroundings);
        visitor->last.way_end = visitor->player.origin;
    }
    clv_place_visitor(movers, visitor);
}

static void step(clv_movers *movers, clv_visit *visit) {
    movers->now += visit->seconds;
    for (uint32_t i = 0; i < visit->play->visitor_count; i++) {
        visit->play->visitors[i].turned = 0;
        clv_place_visitor(movers, &visit->play->visitors[i]);
    }
    clv_touch_actors(visit);
    /* All calls come before any move, so that those of one name set off together. */
    CLV_EACH (clv_actor, actor, movers->actors)
        if (actor->firing.at <= movers->now) clv_call_targets(visit, actor);
    CLV_EACH (clv_actor, actor, movers->actors)
        if (actor->kind <= CLV_ACTOR_CYCLER) clv_actor_prepare(visit, actor);
    CLV_EACH (clv_actor, actor, movers->actors)
        if (actor->kind <= CLV_ACTOR_CYCLER) clv_actor_advance(visit, actor);
    for (uint32_t i = 0; i < visit->play->visitor_count; i++)
        visit->play->visitors[i].last.way_end = visit->play->visitors[i].player.origin;
}

bool clv_movers_step(clv_movers *movers, clv_play *play, float seconds) {
    if (is_a_tick(seconds)) step(movers, &(clv_visit){movers, play, .seconds = seconds});
    return is_a_tick(seconds);
}

clv_mover_events clv_movers_tick(clv_movers *movers, const clv_riders *riders, float seconds) {
    if (!is_a_tick(seconds)) return (clv_mover_events){0};
    clv_player *player = riders->visitor.player;
    clv_visitor visitor = {CLV_ROLE_PLAYER, .options = riders->visitor.options};
    clv_play play = {&visitor, .visitor_count = player != NULL};
    clv_visit visit = {movers, &play, seconds, riders->cargo, .cargo_count = riders->cargo_count};
    if (player) {
        visitor.player = *player;
        movers->visitor_origin = player->origin;
    }
    step(movers, &visit);
    if (player) *player = visitor.player;
    return visit.summary;
}

size_t clv_movers_most_events(const clv_movers *movers, uint32_t visitor_count) {
    return movers->most_events + movers->most_events_each * visitor_count;
}

uint32_t clv_movers_fire(clv_movers *movers, clv_play *play, const char *name, uint32_t visitor) {
    return clv_call_named(&(clv_visit){movers, .play = play}, name, NULL, visitor);
}

bool clv_movers_fire_targets(clv_movers *movers, uint32_t entity, uint32_t visitor) {
    bool fired = false;
    CLV_EACH_OF_ENTITY (i, movers, entity) {
        clv_actor *actor = &movers->actors.at[i];
        if (!clv_called_name(actor) && !actor->kill_target) continue;
        actor->visitor = visitor;
        clv_actor_fire(movers, actor);
        fired = true;
    }
    return fired;
}

static bool work(clv_visit *visit, uint32_t entity, uint32_t visitor, const clv_vec3 *from) {
    const clv_movers *movers = visit->movers;
    bool worked = false;
    CLV_EACH_OF_ENTITY (i, movers, entity) {
        clv_actor *actor = &movers->actors.at[i];
        if (!clv_actor_is_there(actor)) continue;
        actor->visitor = visitor;
        worked |= clv_work_by_hand(visit, actor, from);
    }
    return worked;
}

bool clv_movers_work(clv_movers *movers, clv_play *play, uint32_t entity, uint32_t visitor) {
    clv_visit visit = {movers, .play = play};
    const clv_visitor *who = clv_visitor_at(&visit, visitor);
    return work(&visit, entity, visitor, who ? &who->player.origin : NULL);
}

bool clv_movers_use(clv_movers *movers, uint32_t entity) {
    return work(&(clv_visit){movers, .play = &(clv_play){0}}, entity, 0, &movers->visitor_origin);
}

bool clv_movers_remove(clv_movers *movers, clv_play *play, uint32_t entity) {
    bool removed = false;
    CLV_EACH_OF_ENTITY (i, movers, entity) {
        clv_actor *actor = &movers->actors.at[i];
        if (actor->removed) continue;
        actor->visitor = CLV_NONE;
        clv_remove_actor(&(clv_visit){movers, .play = play}, actor, CLV_NONE);
        removed = true;
    }
    return removed;
}

clv_mover_info clv_movers_describe(const clv_movers *movers, uint32_t entity) {
    const uint32_t found = clv_actor_of_entity(movers, entity);
    if (found == CLV_NONE) return (clv_mover_info){0};
    const clv_actor *actor = &movers->actors.at[found];
    return (clv_mover_info){clv_actor_is_there(actor), actor->under_way, actor->route.outward, actor->body,
                            clv_pose_of_stance(actor->stance)};
}

clv_props clv_movers_props(clv_movers *movers, float blend) {
    uint32_t count = 0;
    if (!isfinite(blend)) blend = 1;
    CLV_EACH (const clv_actor, actor, movers->actors) {
        if (actor->kind > CLV_ACTOR_SCENERY || !clv_actor_is_there(actor)) continue;
        const clv_pose pose =
            clv_pose_of_stance(clv_stance_between(actor->last_stance, actor->stance, blend));
        movers->props[count++] = (clv_prop){actor->model, pose.origin, actor->transparency, actor->alternate,
                                            .angles = pose.angles};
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
