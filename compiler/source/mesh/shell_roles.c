#include "source/mesh/shell_roles.h"

/* Volume over area is a third of a metre for a narrow corridor, and half its thickness for a wall. */
static bool is_roomy(const clv_shell *shell) {
    return clv_bounds_size(&shell->bounds).z >= 1.8 * CLV_METRE &&
           shell->volume >= 0.3 * CLV_METRE * shell->area;
}

/* The middle of its bounds, a little off the round figures where walls stand. */
static clv_vec middle_of(const clv_shell *shell) {
    return clv_along(clv_bounds_centre(&shell->bounds), (clv_vec){{CLV_OFF_GRID_SHELL}}, CLV_HAIRLINE);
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

/* The inner one's bounds touch none of the outer one's sides. */
static bool is_clear_within(const clv_shell *outer, const clv_shell *inner) {
    const clv_bounds room = clv_bounds_padded(outer->bounds, -CLV_HAIRLINE);
    clv_bounds both = room;
    clv_bounds_join(&both, inner->bounds);
    return clv_near(both.min, room.min, 0) && clv_near(both.max, room.max, 0);
}

typedef struct {
    const clv_shells *shells;
    const clv_scene *map;
    clv_box_index index;
    double roomy_volume, other_area;
} fill;

/* The next shell that may hold this one, or be held by it; or CLV_NONE. */
static uint32_t next_near(const fill *model, const clv_shell *shell, uint32_t *cursor) {
    const clv_bounds area = clv_bounds_padded(shell->bounds, 2 * CLV_HAIRLINE);
    return clv_box_index_next(&model->index, &area, cursor);
}

/* The smallest roomy shell that holds it, and the first of equals. */
static uint32_t parent_of(const fill *model, const clv_shell *inner) {
    const clv_shell *all = model->shells->list.at;
    uint32_t parent = CLV_NONE, cursor = 0;
    for (uint32_t i = 0; (i = next_near(model, inner, &cursor)) != CLV_NONE;) {
        const bool is_better = parent == CLV_NONE || all[i].volume < all[parent].volume ||
                               (all[i].volume == all[parent].volume && i < parent);
        if (is_better && is_roomy(&all[i]) && holds_shell(model->shells, &all[i], inner)) parent = i;
    }
    return parent;
}

static clv_shell_kind kind_of_outermost(const fill *model, const clv_shell *shell) {
    const clv_shells *shells = model->shells;
    if (model->map) {
        CLV_EACH (const clv_occupant, occupant, model->map->occupants)
            if (clv_shell_holds(shells, shell, occupant->position)) return CLV_HOLLOW;
        return CLV_BLOCK;
    }
    uint32_t held = 0, cursor = 0;
    for (uint32_t i = 0; (i = next_near(model, shell, &cursor)) != CLV_NONE;)
        held += holds_shell(shells, shell, &shells->list.at[i]);
    if (held == shells->list.count - 1) return CLV_ENCLOSURE;
    /* Where roomy shells are nearly all of the model, they are its rooms and not blocks in it. */
    const double area = model->other_area, volume = model->roomy_volume;
    return held || area * area * area < volume * volume ? CLV_HOLLOW : CLV_BLOCK;
}

clv_shell_role *clv_find_shell_roles(clv_arena *arena, const clv_shells *shells, const clv_scene *map) {
    const clv_shell *all = shells->list.at;
    clv_shell_role *roles = CLV_ALLOC(arena, clv_shell_role, shells->list.count);
    /* The volume of the shells clear within each. */
    double *carved = CLV_ZEROED(arena, double, shells->list.count);
    fill model = {.shells = shells, .map = map};
    clv_indices roomy = {0};
    if (!roles || !carved || !clv_index_shells(arena, shells, &model.index)) return NULL;
    for (uint32_t i = 0; i < shells->list.count; i++) {
        roles[i] = (clv_shell_role){all[i].closed ? CLV_BLOCK : CLV_HOLLOW, CLV_NONE};
        if (!is_roomy(&all[i]))
            model.other_area += all[i].area;
        else if (CLV_PUSH(arena, roomy, i))
            model.roomy_volume += all[i].volume;
    }
    CLV_EACH (const uint32_t, inner, roomy) {
        const uint32_t parent = roles[*inner].parent = parent_of(&model, &all[*inner]);
        if (parent != CLV_NONE && is_clear_within(&all[parent], &all[*inner]))
            carved[parent] += all[*inner].volume;
    }
    CLV_EACH (const uint32_t, index, roomy) {
        const clv_shell *shell = &all[*index];
        clv_shell_role *role = &roles[*index];
        if (role->parent != CLV_NONE && is_clear_within(&all[role->parent], shell)) {
            /* A small one may be a room in rock, or a block that hangs in a hall. */
            role->kind = 2 * carved[role->parent] > all[role->parent].volume ? CLV_CAVITY : CLV_HOLLOW;
        } else if (role->parent == CLV_NONE && 2 * carved[*index] <= shell->volume) {
            role->kind = kind_of_outermost(&model, shell);
        }
    }
    CLV_EACH (const uint32_t, index, roomy)
        if (roles[*index].kind == CLV_CAVITY && roles[roles[*index].parent].kind != CLV_BLOCK)
            roles[*index].kind = CLV_HOLLOW;
    return arena->exhausted ? NULL : roles;
}
