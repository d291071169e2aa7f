/* Readies a level's actors: links doors, puts trains on their paths, and gives bodies to what is solid. */
#include "movers/actor.h"

#include "base/error.h"

#include <string.h>

/* Gathers into a ring the doors that touch `first` or each other. */
static void link_doors(clv_movers *movers, uint32_t first) {
    clv_actor *actors = movers->actors.at;
    actors[first].next_door = first;
    uint32_t last = first, at = first;
    do {
        const clv_bounds own = clv_bounds_moved(actors[at].bounds, actors[at].origin);
        for (uint32_t other = first + 1; other < movers->actors.count; other++) {
            if (actors[other].next_door != CLV_NONE) continue;
            const clv_bounds theirs = clv_bounds_moved(actors[other].bounds, actors[other].origin);
            if (!clv_bounds_meet(&own, &theirs)) continue;
            actors[other].next_door = first;
            actors[last].next_door = other;
            last = other;
        }
        at = actors[at].next_door;
    } while (at != first);
}

/* Where one door of a ring waits to be called, all do. */
static void share_waiting(const clv_movers *movers, clv_actor *first) {
    bool waits = false;
    for (clv_actor *door = first; door; door = clv_next_door(movers, door, first))
        waits |= clv_bounds_empty(&door->field);
    if (!waits) return;
    for (clv_actor *door = first; door; door = clv_next_door(movers, door, first))
        door->field = clv_no_bounds();
}

/* A train starts at its first corner, and sets off at once unless it has a name to be called by. */
static void place_train(const clv_movers *movers, clv_actor *train) {
    clv_train_send(movers, train, clv_find_actor(movers, train->target));
    train->offset = train->route.stops[0];
    train->route.moving = false;
    train->route.leaves_at = train->name ? CLV_NEVER : 0;
}

bool clv_set_up_actors(clv_movers *movers, clv_game_mode mode, clv_error *error) {
    for (uint32_t entity = 1; entity < movers->level->entities.count; entity++)
        clv_read_actor(movers, entity, mode);
    if (movers->arena.exhausted) return CLV_OUT_OF_MEMORY(error, movers->level->name);
    for (uint32_t i = 0; i < movers->actors.count; i++) {
        clv_actor *actor = &movers->actors.at[i];
        if (actor->next_door == CLV_NONE) {
            link_doors(movers, i);
            share_waiting(movers, actor);
        }
        if (actor->kind == CLV_ACTOR_TRAIN) place_train(movers, actor);
        actor->last_offset = actor->offset;
        if (actor->kind >= CLV_ACTOR_SCENERY) continue;
        clv_body_options options = clv_body_defaults();
        options.model = actor->model;
        options.entity = actor->entity;
        options.pose.origin = clv_narrow(actor->offset);
        actor->body = clv_body_add(movers->world, &options, error);
        if (!actor->body) return false;
    }
    return true;
}
