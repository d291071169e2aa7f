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
    if (!detail->has_own_contents) trace->mask = UINT32_MAX;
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
    if (!detail->has_own_contents) trace->found.contents = detail->contents;
    trace->found.entity = detail->entity;
    trace->found.body = clv_body_at(world, slot);
}

typedef struct {
    const clv_world *world;
    const clv_filter *filter;
    clv_trace *trace;
} world_search;

static bool may_stop(const clv_world *world, const clv_filter *filter, uint32_t slot, uint32_t mask) {
    const clv_body_detail *detail = &world->details.at[slot];
    return clv_filter_sees(world, filter, slot) && (detail->has_own_contents || detail->contents & mask);
}

/* Bodies are found in an order that depends on how they have moved. So of two that the shape starts in, or
 * meets at once, the one in the lower slot is kept. */
static void trace_rival(const clv_world *world, uint32_t slot, clv_trace *trace) {
    const clv_trace_result *held = &trace->found;
    const bool wins_ties = slot < (uint32_t)held->body;
    if (held->start_solid && !wins_ties) return;
    clv_exits exits;
    exits.only_shortest = false;
    clv_trace rival = *trace;
    rival.exits = trace->exits ? &exits : NULL;
    rival.found.start_solid = false;
    const double limit = rival.found.contact += CLV_NEARLY_TIED;
    clv_trace_body(world, slot, &rival);
    const double contact = rival.found.contact;
    if (!rival.found.start_solid && (held->start_solid || contact == limit || contact > held->contact ||
                                     (contact == held->contact && !wins_ties)))
        return;
    trace->found = rival.found;
    if (trace->exits) *trace->exits = exits;
}

static bool trace_if_seen(void *context, uint32_t slot) {
    const world_search *search = context;
    clv_trace *trace = search->trace;
    if (!may_stop(search->world, search->filter, slot, trace->mask)) return true;
    if (trace->found.start_solid || trace->found.contact <= 1)
        trace_rival(search->world, slot, trace);
    else
        clv_trace_body(search->world, slot, trace);
    if (!trace->found.start_solid) return true;
    trace->found.contact = 0;
    return (uint32_t)trace->found.body > 0;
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

typedef struct {
    const clv_world *world;
    clv_hit_list *list;
    uint32_t slot;
} body_listing;

static void trace_listed(const void *scene, clv_trace *trace) {
    const body_listing *listing = scene;
    clv_trace_body(listing->world, listing->slot, trace);
}

static bool list_body(void *context, uint32_t slot) {
    body_listing *listing = context;
    const clv_world *world = listing->world;
    const clv_sweep *sweep = listing->list->sweep;
    if (!may_stop(world, &sweep->filter, slot, sweep->mask)) return true;
    if (clv_body_at(world, slot) == world->level_body && world->details.at[slot].has_own_contents) {
        const clv_basis basis = clv_basis_of(&world->states.at[slot].pose);
        clv_list_piece_hits(&(clv_level_part){world->level, 0}, &basis, world->level_body, listing->list);
    } else {
        listing->slot = slot;
        const clv_hit hit = clv_hit_list_try(listing->list, trace_listed, listing);
        clv_hit_list_add(listing->list, &hit);
    }
    return true;
}

size_t clv_world_sweep_all(const clv_world *world, const clv_sweep *sweep, clv_hit *hits, size_t capacity) {
    clv_hit_list list;
    if (!clv_filter_is_valid(world, &sweep->filter) || !clv_hit_list_begin(&list, sweep, hits, capacity))
        return 0;
    CLV_SEARCH(clv_octree_sweep, &world->tree, &list.trace, list_body, &(body_listing){world, &list, 0});
    return list.count;
}
