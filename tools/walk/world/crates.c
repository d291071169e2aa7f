#include "walk/world/crates.h"

#include "geometry/vec.h"

enum { LEVEL_LAYER = 1, CRATE_LAYER = 2 };

/* Fast enough that a crate in water looks heavy. */
#define SINK_SPEED 120.0f

static const clv_box crate_box = {{-CRATE_HALF_SIZE, -CRATE_HALF_SIZE, -CRATE_HALF_SIZE},
                                  {CRATE_HALF_SIZE, CRATE_HALF_SIZE, CRATE_HALF_SIZE}};

/* Resting against the surface, then out of whatever else is there. */
static bool find_room(const clv_world *bodies, const clv_hit *hit, clv_vec3 *origin) {
    const clv_vec normal = clv_widen(hit->normal);
    const double reach = CRATE_HALF_SIZE * clv_dot(clv_abs(normal), clv_xyz(1, 1, 1)) + CLV_SWEEP_GAP;
    *origin = clv_narrow(clv_along(clv_widen(hit->point), normal, reach));
    const clv_overlap way_out =
        clv_world_overlap(bodies, &(clv_sweep){.from = *origin, .box = crate_box, .mask = CLV_BLOCKS_PLAYER});
    if (!way_out.overlaps) return true;
    *origin = clv_narrow(
        clv_along(clv_widen(*origin), clv_widen(way_out.direction), way_out.depth + CLV_SWEEP_GAP));
    return way_out.depth > 0 && way_out.depth <= 3 * CRATE_HALF_SIZE;
}

bool crates_drop(crates *boxes, clv_world *bodies, const clv_hit *hit, clv_box keep_clear) {
    clv_body_options options = clv_body_defaults();
    options.volume = (clv_volume){CLV_AABB, .box = crate_box};
    options.layers = CRATE_LAYER;
    if (!find_room(bodies, hit, &options.pose.origin)) return false;
    const clv_vec origin = clv_widen(options.pose.origin);
    const clv_bounds taken = clv_bounds_padded((clv_bounds){origin, origin}, CRATE_HALF_SIZE);
    const clv_bounds kept = clv_widen_box(keep_clear);
    if (clv_bounds_meet(&taken, &kept) || !CLV_RESERVE(&boxes->arena, boxes->riders, 1) ||
        !CLV_RESERVE(&boxes->arena, boxes->all, 1))
        return false;

    crate made = {{.origin = options.pose.origin},
                  options.pose.origin,
                  clv_body_add(bodies, &options, NULL),
                  clv_move_defaults()};
    made.carried.box = crate_box;
    made.carried.eye_height = made.carried.crouch_drop = made.carried.step_height = 0;
    made.carried.sink_speed = SINK_SPEED;
    made.carried.filter = (clv_filter){.layers = LEVEL_LAYER, .asker = made.body};
    if (made.body) boxes->all.at[boxes->all.count++] = made;
    boxes->riders.count = 0; /* the crates may have moved in memory */
    CLV_EACH (crate, each, boxes->all)
        boxes->riders.at[boxes->riders.count++] = (clv_rider){&each->state, &each->carried};
    return made.body != 0;
}

void crates_clear(crates *boxes, clv_world *bodies) {
    CLV_EACH (const crate, each, boxes->all) clv_body_remove(bodies, each->body);
    boxes->all.count = boxes->riders.count = 0;
}

void crates_tick(crates *boxes, clv_world *bodies, float seconds) {
    const clv_surroundings surroundings = clv_world_surroundings(bodies);
    CLV_EACH (crate, each, boxes->all) {
        clv_move_options options = each->carried;
        options.filter.layers = LEVEL_LAYER | CRATE_LAYER;
        /* A crate that a lift has raised into the one above stays, and that one gives way in its turn. */
        const clv_sweep here = {each->state.origin, each->state.origin, crate_box, options.mask,
                                .filter = options.filter};
        const clv_hit inside = clv_world_sweep(bodies, &here);
        if (inside.start_solid && clv_body_describe(bodies, inside.body).pose.origin.z > each->state.origin.z)
            options.filter.layers = LEVEL_LAYER;
        each->last_origin = clv_body_describe(bodies, each->body).pose.origin;
        clv_player_move(&each->state, &(clv_move_input){0}, seconds, &options, &surroundings);
        clv_body_move(bodies, each->body, &(clv_pose){.origin = each->state.origin}, NULL);
    }
}
