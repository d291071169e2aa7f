#include "movers/actor.h"

#include "geometry/basis.h"

clv_bounds clv_actor_bounds(const clv_actor *actor) {
    const clv_basis basis = clv_basis_at(clv_narrow(actor->stance.offset), clv_narrow(actor->stance.angles));
    return clv_bounds_out(&basis, actor->bounds);
}

uint32_t clv_find_actor(const clv_movers *movers, const char *name) {
    CLV_EACH_NAMED (i, movers, name)
        if (movers->actors.at[i].kind != CLV_ACTOR_FOREIGN) return i;
    return CLV_NONE;
}

uint32_t clv_actor_of_entity(const clv_movers *movers, uint32_t entity) {
    uint32_t low = 0;
    for (uint32_t high = movers->actors.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (movers->actors.at[middle].entity < entity)
            low = middle + 1;
        else
            high = middle;
    }
    return low < movers->actors.count && movers->actors.at[low].entity == entity ? low : CLV_NONE;
}

uint32_t clv_actor_of_body(const clv_movers *movers, clv_body body) {
    const uint32_t found = clv_actor_of_entity(movers, clv_body_describe(movers->world, body).entity);
    return body && found != CLV_NONE && movers->actors.at[found].body == body ? found : CLV_NONE;
}

void clv_actor_fire(const clv_movers *movers, clv_actor *actor) {
    clv_firing *firing = &actor->firing;
    if (firing->at == CLV_NEVER) {
        *firing = (clv_firing){.at = movers->now + actor->delay, .visitor = actor->visitor};
    } else {
        firing->more += firing->more < UINT32_MAX;
        firing->last_at = movers->now + actor->delay;
    }
}
