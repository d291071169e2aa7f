#include "source/mesh/rooms.h"

/* Volume over area is a third of a metre for a narrow corridor, and half its thickness for a wall. */
static bool is_roomy(const clv_shell *shell) {
    return clv_bounds_size(&shell->bounds).z >= 1.8 * CLV_METRE &&
           shell->volume >= 0.3 * CLV_METRE * shell->area;
}

/* A point by the shell, a little off the round figures where walls stand. */
static clv_vec middle_of(const clv_shell *shell) {
    return clv_along(clv_bounds_centre(&shell->bounds), clv_xyz(0.37, 0.23, 0.31), CLV_HAIRLINE);
}

/* Something may stand on a room's floor or sink into it, so a few of its points suffice. */
static bool holds_shell(const clv_shells *shells, const clv_shell *outer, const clv_shell *inner) {
    if (outer == inner || inner->volume >= outer->volume) return false;
    const clv_vec middle = middle_of(inner), inward = middle_of(outer);
    const clv_vec corner = clv_shell_corner(shells, inner->triangles.first, 0);
    return clv_shell_holds(shells, outer,
                           clv_along(middle, clv_unit(clv_sub(inward, middle)), CLV_HAIRLINE)) ||
           clv_shell_holds(shells, outer, clv_along(corner, clv_unit(clv_sub(middle, corner)), CLV_HAIRLINE));
}

static bool is_clear_within(const clv_shell *outer, const clv_shell *inner) {
    const clv_bounds room = clv_bounds_padded(outer->bounds, -CLV_HAIRLINE);
    clv_bounds both = room;
    clv_bounds_join(&both, inner->bounds);
    return clv_near(both.min, room.min, 0) && clv_near(both.max, room.max, 0);
}

static clv_shell_kind kind_of_outermost(const clv_shells *shells, const clv_shell *shell,
                                        const clv_scene *map, double roomy_volume) {
    if (map) {
        CLV_EACH (const clv_occupant, occupant, map->occupants)
            if (clv_shell_holds(shells, shell, occupant->position)) return CLV_HOLLOW;
        return CLV_BLOCK;
    }
    uint32_t held = 0;
    double area = 0;
    CLV_EACH (const clv_shell, other, shells->list) {
        held += holds_shell(shells, shell, other);
        area += is_roomy(other) ? 0 : other->area;
    }
    if (held == shells->list.count - 1) return CLV_ENCLOSURE;
    /* Where such shells are nearly all there is, they are what is to be walked. */
    return held || area < pow(roomy_volume, 2.0 / 3) ? CLV_HOLLOW : CLV_BLOCK;
}

clv_shell_role *clv_find_rooms(clv_arena *arena, const clv_shells *shells, const clv_scene *map) {
    const clv_shell *all = shells->list.at;
    clv_shell_role *roles = CLV_ALLOC(arena, clv_shell_role, shells->list.count);
    double *carved = CLV_ZEROED(arena, double, shells->list.count), roomy_volume = 0;
    clv_indices roomy = {0};
    if (!roles || !carved) return NULL;
    for (uint32_t i = 0; i < shells->list.count; i++) {
        roles[i] = (clv_shell_role){all[i].closed ? CLV_BLOCK : CLV_HOLLOW, CLV_NONE};
        if (is_roomy(&all[i]) && CLV_PUSH(arena, roomy, i)) roomy_volume += all[i].volume;
    }
    CLV_EACH (const uint32_t, inner, roomy) {
        uint32_t *parent = &roles[*inner].parent;
        CLV_EACH (const uint32_t, outer, roomy)
            if ((*parent == CLV_NONE || all[*outer].volume < all[*parent].volume) &&
                holds_shell(shells, &all[*outer], &all[*inner]))
                *parent = *outer;
        if (*parent != CLV_NONE && is_clear_within(&all[*parent], &all[*inner]))
            carved[*parent] += all[*inner].volume;
    }
    CLV_EACH (const uint32_t, index, roomy) {
        const clv_shell *shell = &all[*index];
        clv_shell_role *role = &roles[*index];
        if (role->parent != CLV_NONE && is_clear_within(&all[role->parent], shell)) {
            /* A small one may be a room in rock, or a block that hangs in a hall. */
            role->kind = 2 * carved[role->parent] > all[role->parent].volume ? CLV_CAVITY : CLV_HOLLOW;
        } else if (role->parent == CLV_NONE && 2 * carved[*index] <= shell->volume) {
            role->kind = kind_of_outermost(shells, shell, map, roomy_volume);
        }
    }
    CLV_EACH (const uint32_t, index, roomy)
        if (roles[*index].kind == CLV_CAVITY && roles[roles[*index].parent].kind != CLV_BLOCK)
            roles[*index].kind = CLV_HOLLOW;
    return arena->exhausted ? NULL : roles;
}
