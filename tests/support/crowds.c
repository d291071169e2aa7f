#include "support/crowds.h"

static clv_body add_block(clv_world *world, clv_box box, clv_vec3 origin) {
    clv_body_options options = clv_body_defaults();
    options.volume = (clv_volume){CLV_AABB, .box = box};
    options.pose.origin = origin;
    return clv_body_add(world, &options, NULL);
}

crowd *crowd_new(const clv_level *level, uint32_t spare_bodies) {
    crowd *all = calloc(1, sizeof *all);
    if (!all) abort();
    all->options = clv_level_walker(level);
    all->world = clv_world_create(level, NULL);
    for (uint32_t i = 0; i < spare_bodies; i++)
        add_block(all->world, PLAYER, P(1000 + 40.0f * (float)i, 0, 0));
    all->movers = clv_movers_create(level, all->world, CLV_GAME_NORMAL, NULL);
    assert_non_null(all->movers);
    all->play = (clv_play){all->visitors, .events = all->events, .event_capacity = MOST_EVENTS};
    return all;
}

void crowd_free(crowd *all) {
    clv_movers_free(all->movers);
    clv_world_free(all->world);
    free(all);
}

uint32_t add_visitor(crowd *all, clv_role role, clv_vec3 origin, bool has_body) {
    const uint32_t index = all->play.visitor_count++;
    const clv_body body = has_body ? add_block(all->world, all->options.box, origin) : 0;
    all->visitors[index] = (clv_visitor){role, {.origin = origin}, &all->options, .body = body};
    return index;
}

void play_for(crowd *all, double seconds) {
    for (int tick = (int)lround(seconds / TICK); tick > 0; tick--) {
        for (uint32_t i = 0; i < all->play.visitor_count; i++)
            clv_movers_walk(all->movers, &all->visitors[i], &all->inputs[i], TICK);
        const size_t before = all->play.event_count + all->play.events_lost;
        assert_true(clv_movers_step(all->movers, &all->play, TICK));
        assert_true(all->play.event_count + all->play.events_lost - before <=
                    clv_movers_most_events(all->movers, all->play.visitor_count));
    }
}

void forget_events(crowd *all) {
    all->play.event_count = 0;
}

uint32_t count_events(const crowd *all, clv_event_kind kind, uint32_t entity) {
    uint32_t count = 0;
    for (size_t i = 0; i < all->play.event_count; i++)
        count += all->events[i].kind == kind && all->events[i].entity == entity;
    return count;
}

clv_event find_event(const crowd *all, clv_event_kind kind, uint32_t entity) {
    for (size_t i = 0; i < all->play.event_count; i++)
        if (all->events[i].kind == kind && all->events[i].entity == entity) return all->events[i];
    fail_msg("entity %u has no event of kind %d", entity, kind);
    return (clv_event){0};
}
