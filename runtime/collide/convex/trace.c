#include "collide/convex/trace.h"

#include <float.h>

void clv_exits_add(clv_exits *exits, clv_vec normal, double depth) {
    for (uint32_t i = 0; i < exits->count; i++)
        if (exits->ways[i].dist <= depth + CLV_ROUNDING &&
            clv_near(exits->ways[i].normal, normal, CLV_FLOAT_SLOP))
            return;
    if (exits->count < CLV_COUNT_OF(exits->ways))
        exits->count++;
    else if (depth >= exits->ways[exits->count - 1].dist)
        return;
    uint32_t at = exits->count - 1;
    for (; at && exits->ways[at - 1].dist > depth; at--) exits->ways[at] = exits->ways[at - 1];
    exits->ways[at] = (clv_plane){normal, depth};
}

bool clv_trace_within(clv_trace *trace, const clv_basis *basis, clv_tracer *tracer, const void *scene) {
    const clv_basis outside = trace->shape.basis;
    const clv_vec motion = trace->motion;
    const double contact = trace->found.contact;
    trace->shape.basis = clv_basis_in(basis, &outside);
    /* A point is the same any way round. */
    trace->shape.basis.turned &= !clv_shape_is_point(&trace->shape, 0);
    trace->motion = clv_direction_in(basis, motion);
    tracer(scene, trace);
    trace->shape.basis = outside;
    trace->motion = motion;

    clv_trace_result *found = &trace->found;
    if (found->start_solid) {
        for (uint32_t i = 0; trace->exits && i < trace->exits->count; i++)
            trace->exits->ways[i].normal = clv_direction_out(basis, trace->exits->ways[i].normal);
    } else if (found->contact < contact) {
        found->normal = clv_direction_out(basis, found->normal);
        found->point = clv_point_out(basis, found->point);
    }
    return found->start_solid || found->contact < contact;
}

/* A sphere too small to touch anything is a point. */
static bool take_other_shape(clv_trace *trace, const clv_sweep *sweep, clv_convex_store *store) {
    clv_swept_shape *shape = &trace->shape;
    const clv_volume sphere = {CLV_SPHERE, .sphere.radius = sweep->radius};
    if (!clv_shape_of_volume(sweep->volume ? sweep->volume : &sphere, store, shape)) return false;
    const clv_vec origin = clv_add(shape->basis.origin, clv_widen(sweep->from));
    if (shape->radius > 0 && clv_shape_is_point(shape, 3 * CLV_TOUCHING)) *shape = (clv_swept_shape){0};
    shape->basis.origin = origin;
    return true;
}

bool clv_trace_begin(clv_trace *trace, const clv_sweep *sweep, clv_vec3 to, clv_convex_store *store) {
    const clv_vec from = clv_widen(sweep->from);
    const clv_bounds box = clv_widen_box(sweep->box);
    /* Field by field: clearing the whole trace would cost a good part of a short sweep. */
    clv_swept_shape *shape = &trace->shape;
    shape->basis.turned = false;
    shape->basis.origin = clv_add(from, clv_bounds_centre(&box));
    shape->half = clv_scale(clv_bounds_size(&box), 0.5);
    shape->radius = 0;
    shape->convex = NULL;
    shape->arm = shape->pivot = clv_xyz(0, 0, 0);
    trace->motion = clv_sub(clv_widen(to), from);
    trace->margins = CLV_SWEEP_MARGINS;
    trace->mask = sweep->mask;
    trace->exits = NULL;
    clv_trace_reset(trace);
    /* Sums of finite floats are finite doubles, and no other sums are. */
    const clv_vec sum = clv_add(shape->basis.origin, trace->motion);
    if (sweep->radius != 0 || sweep->volume)
        return isfinite(trace->motion.x + trace->motion.y + trace->motion.z) &&
               take_other_shape(trace, sweep, store);
    return isfinite(sum.x + sum.y + sum.z) && shape->half.x >= 0 && shape->half.y >= 0 && shape->half.z >= 0;
}

clv_hit clv_miss(clv_vec3 end) {
    return (clv_hit){.fraction = 1,
                     .end = end,
                     .point = end,
                     .face = CLV_NONE,
                     .texture = CLV_NONE,
                     .entity = CLV_NONE,
                     .element = CLV_NONE,
                     .triangle = CLV_NONE};
}

/* Goes from piece to piece, each time to just past where the shape leaves the one that it is in.
 * Where that gains next to nothing, the step doubles, so that the loop ends. */
static bool stays_solid(clv_trace *trace, clv_tracer *tracer, const void *scene) {
    const double least_step = 2 * (trace->margins.skin + trace->margins.touching) + CLV_ROUNDING;
    for (double step = least_step; trace->found.start_solid;) {
        const double length = clv_length(trace->motion), covered = trace->found.leave * length;
        if (trace->found.leave >= 1 || length == 0) return true;
        step = covered > least_step ? least_step : 2 * step;
        const double onward = clv_min((covered + step) / length, 1);
        trace->shape.basis.origin = clv_along(trace->shape.basis.origin, trace->motion, onward);
        trace->motion = clv_scale(trace->motion, 1 - onward);
        clv_trace_reset(trace);
        tracer(scene, trace);
    }
    return false;
}

clv_hit clv_run_trace(clv_trace *trace, clv_vec3 from, clv_vec3 to, clv_tracer *tracer, const void *scene) {
    tracer(scene, trace);
    const clv_trace_result *found = &trace->found;
    if (!found->start_solid && found->contact > 1) return clv_miss(to);
    clv_hit hit = {.end = from,
                   .point = from,
                   .contents = found->contents,
                   .face = found->face,
                   .texture = found->texture,
                   .entity = found->entity,
                   .element = found->element,
                   .source_line = found->source_line,
                   .triangle = found->triangle,
                   .body = found->body,
                   .start_solid = found->start_solid};
    if (found->start_solid) {
        hit.all_solid = stays_solid(trace, tracer, scene);
    } else {
        const double stop = clv_max(found->stop, 0);
        hit.fraction = (float)clv_min(stop, 1 - FLT_EPSILON / 2); /* only a miss has 1 */
        hit.end = clv_narrow(clv_along(clv_widen(from), trace->motion, stop));
        hit.point = clv_narrow(found->point);
        hit.normal = clv_narrow(found->normal);
    }
    return hit;
}

clv_hit clv_run_sweep(const clv_sweep *sweep, clv_tracer *tracer, const void *scene) {
    clv_trace trace;
    clv_convex_store store;
    if (!clv_trace_begin(&trace, sweep, sweep->to, &store)) return clv_miss(sweep->from);
    return clv_run_trace(&trace, sweep->from, sweep->to, tracer, scene);
}
