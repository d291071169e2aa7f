/* Who sees whom, and sweeps through a world. */
#include "collide/level/level_trace.h"
#include "collide/world/world.h"

bool clv_bodies_may_meet(const clv_world *world, uint32_t a, uint32_t b) {
    const clv_body_state *first = &world->states.at[a], *second = &world->states.at[b];
    if (a == b || !(first->layers & second->meets) || !(second->layers & first->meets)) return false;
    if (!first->ignores_some || !second->ignores_some) return true;
    const bool is_shorter = world->details.at[a].ignored.count <= world->details.at[b].ignored.count;
    CLV_EACH (const uint32_t, other, world->details.at[is_shorter ? a : b].ignored)
        if (*other == (is_shorter ? b : a)) return false;
    return true;
}

bool clv_filter_is_valid(const clv_world *world, const clv_filter *filter) {
    return !filter || !filter->asker || clv_body_slot(world, filter->asker) != CLV_NONE;
}

bool clv_filter_sees(const clv_world *world, const clv_filter *filter, uint32_t slot) {
    const clv_body_state *state = &world->states.at[slot];
    if (!state->enabled) return false;
    if (!filter) return true;
    return (!filter->layers || filter->layers & state->layers) &&
           (!filter->asker || clv_bodies_may_meet(world, (uint32_t)filter->asker, slot)) &&
           (!filter->accept || filter->accept(filter->context, clv_body_at(world, slot)));
}

clv_swept_shape clv_body_shape(const clv_world *world, uint32_t slot) {
    clv_swept_shape shape = world->details.at[slot].volume->shape;
    const clv_basis basis = clv_basis_of(&world->states.at[slot].pose);
    shape.basis = clv_basis_out(&basis, &shape.basis);
    return shape;
}

void clv_trace_body(const clv_world *world, uint32_t slot, clv_trace *trace) {
    const clv_body_detail *detail = &world->details.at[slot];
    const clv_basis basis = clv_basis_of(&world->states.at[slot].pose);
    const uint32_t mask = trace->mask;
    const bool has_own_contents = detail->model != CLV_NONE && !detail->contents;
    if (detail->model != CLV_NONE && detail->contents) trace->mask = CLV_BLOCKS_SHOTS | CLV_LIQUID;
    bool found = false;
    if (detail->model != CLV_NONE)
        found =
            clv_trace_within(trace, &basis, clv_trace_model, &(clv_level_part){world->level, detail->model});
    else if (detail->mesh)
        found = clv_trace_within(trace, &basis, clv_trace_trimesh, detail->mesh);
    else
        found = clv_trace_within(trace, &basis, clv_trace_shape, &detail->volume->shape);
    trace->mask = mask;
    if (!found) return;
    if (!has_own_contents) trace->found.contents = detail->contents;
    trace->found.entity = detail->entity;
    trace->found.body = clv_body_at(world, slot);
}

typedef struct {
    const clv_world *world;
    const clv_filter *filter;
    clv_trace *trace;
} world_search;

static bool trace_if_seen(void *context, uint32_t slot) {
    const world_search *search = context;
    const clv_body_detail *detail = &search->world->details.at[slot];
    const bool may_stop_it =
        (detail->model != CLV_NONE && !detail->contents) || detail->contents & search->trace->mask;
    if (clv_filter_sees(search->world, search->filter, slot) && may_stop_it)
        clv_trace_body(search->world, slot, search->trace);
    return !search->trace->found.start_solid;
}

static void trace_world(const void *scene, clv_trace *trace) {
    world_search search = *(const world_search *)scene;
    search.trace = trace;
    CLV_SEARCH(clv_octree_sweep, &search.world->tree, trace, trace_if_seen, &search);
}

clv_hit clv_world_sweep(const clv_world *world, const clv_sweep *sweep) {
    if (!clv_filter_is_valid(world, &sweep->filter)) return clv_miss(sweep->from);
    return clv_run_sweep(sweep, trace_world, &(world_search){world, &sweep->filter, NULL});
}

clv_overlap clv_world_overlap(const clv_world *world, const clv_sweep *place) {
    if (!clv_filter_is_valid(world, &place->filter)) return (clv_overlap){0};
    return clv_run_overlap(place, trace_world, &(world_search){world, &place->filter, NULL});
}
