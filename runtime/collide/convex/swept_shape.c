#include "collide/convex/swept_shape.h"

clv_swept_shape clv_shape_of_convex(const clv_convex *convex) {
    clv_swept_shape shape = {.convex = convex};
    for (uint32_t i = 0; i < convex->corner_count; i++)
        shape.pivot = clv_along(shape.pivot, clv_widen(convex->corners[i]), 1.0 / convex->corner_count);
    for (uint32_t i = 0; i < convex->corner_count; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            shape.half.at[axis] = clv_max(
                shape.half.at[axis], fabs(clv_widen(convex->corners[i]).at[axis] - shape.pivot.at[axis]));
    shape.basis.origin = shape.pivot;
    return shape;
}

static bool shape_of_oriented(const clv_oriented_box *box, clv_swept_shape *shape) {
    *shape = (clv_swept_shape){.basis = {.origin = clv_widen(box->centre), .turned = true},
                               .half = clv_widen(box->half)};
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec axis = clv_widen(box->axes[i]);
        if (!(fabs(clv_dot(axis, axis) - 1) <= CLV_SKEW &&
              fabs(clv_dot(axis, clv_widen(box->axes[(i + 1) % 3]))) <= CLV_SKEW && shape->half.at[i] >= 0))
            return false;
    }
    clv_vec *axes = shape->basis.axes; /* made exactly square, which floats cannot be */
    axes[0] = clv_unit(clv_widen(box->axes[0]));
    axes[2] = clv_unit(clv_cross(axes[0], clv_widen(box->axes[1])));
    axes[1] = clv_cross(axes[2], axes[0]);
    return clv_is_finite(box->centre) && clv_is_finite(box->half);
}

static bool shape_of_dop(const clv_volume *volume, clv_convex_store *store, clv_swept_shape *shape) {
    const float *min = volume->dop.min, *max = volume->dop.max;
    for (uint32_t slab = 0; slab < CLV_DOP_SLABS; slab++)
        if (clv_dop_has(volume->kind, slab) &&
            !(isfinite(min[slab]) && isfinite(max[slab]) && min[slab] <= max[slab]))
            return false;
    const clv_bounds bounds = {clv_xyz(min[0], min[1], min[2]), clv_xyz(max[0], max[1], max[2])};
    *shape = clv_shape_of_convex(clv_convex_of_dop(store, volume, clv_bounds_centre(&bounds)));
    shape->basis.origin = clv_add(shape->pivot, clv_bounds_centre(&bounds));
    return shape->convex->corner_count > 0;
}

bool clv_shape_of_volume(const clv_volume *volume, clv_convex_store *store, clv_swept_shape *shape) {
    switch (volume->kind) {
    case CLV_SPHERE:
        *shape = clv_shape_of_sphere(clv_widen(volume->sphere.centre), volume->sphere.radius);
        return clv_is_finite(volume->sphere.centre) && isfinite(shape->radius) && shape->radius >= 0;
    case CLV_AABB:
        *shape = clv_shape_of_bounds(clv_widen_box(volume->box));
        return clv_box_is_valid(volume->box);
    case CLV_ORIENTED_BOX: return shape_of_oriented(&volume->oriented, shape);
    case CLV_DOP14:
    case CLV_DOP18:
    case CLV_DOP26: return shape_of_dop(volume, store, shape);
    default: return false;
    }
}

double clv_shape_reach(const clv_swept_shape *shape, clv_vec normal) {
    if (shape->radius > 0) return shape->radius;
    const clv_vec local = clv_direction_in(&shape->basis, normal);
    if (!shape->convex) return clv_dot(clv_abs(local), shape->half);
    return clv_convex_extent(shape->convex, clv_scale(local, -1)) + clv_dot(local, shape->pivot);
}

clv_basis clv_shape_solid_basis(const clv_swept_shape *shape) {
    clv_basis basis = shape->basis;
    basis.origin = clv_point_out(&shape->basis, clv_scale(shape->pivot, -1));
    return basis;
}

const clv_convex *clv_shape_solid(const clv_swept_shape *shape, clv_convex_store *store) {
    if (shape->convex) return shape->convex;
    return clv_convex_of_box(store,
                             (clv_box){clv_narrow(clv_scale(shape->half, -1)), clv_narrow(shape->half)});
}

static clv_separation box_separation(clv_vec half, clv_vec point) {
    const clv_vec over = clv_sub(clv_abs(point), half);
    clv_vec outside = clv_xyz(0, 0, 0);
    uint32_t highest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        outside.at[axis] = copysign(clv_max(over.at[axis], 0), point.at[axis]);
        if (over.at[axis] > over.at[highest]) highest = axis;
    }
    if (clv_length(outside) > 0) return (clv_separation){clv_length(outside), clv_unit(outside)};
    return (clv_separation){over.at[highest], clv_scale(clv_axis(highest), copysign(1, point.at[highest]))};
}

clv_separation clv_shape_separation(const clv_swept_shape *shape, clv_vec point) {
    if (shape->radius > 0) {
        const clv_vec apart = clv_sub(point, shape->basis.origin);
        const double distance = clv_length(apart);
        return (clv_separation){distance - shape->radius, distance > 0 ? clv_unit(apart) : clv_axis(2)};
    }
    const clv_vec local = clv_point_in(&shape->basis, point);
    const clv_separation found = shape->convex
                                     ? clv_convex_separation(shape->convex, clv_add(local, shape->pivot))
                                     : box_separation(shape->half, local);
    return (clv_separation){found.distance, clv_direction_out(&shape->basis, found.normal)};
}
