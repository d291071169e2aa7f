#include "movers/actor.h"

#include "geometry/basis.h"

#include <string.h>

clv_bounds clv_actor_bounds(const clv_actor *actor) {
    const clv_basis basis = clv_basis_at(clv_narrow(actor->stance.offset), clv_narrow(actor->stance.angles));
    return clv_bounds_out(&basis, actor->bounds);
}

uint32_t clv_find_actor(const clv_movers *movers, const char *name) {
    for (uint32_t i = 0; name && i < movers->actors.count; i++)
        if (movers->actors.at[i].name && strcmp(movers->actors.at[i].name, name) == 0) return i;
    return CLV_NONE;
}
