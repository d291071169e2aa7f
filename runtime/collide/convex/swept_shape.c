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

/* One with no radius is a box with no width. */
static bool shape_of_capsule(const clv_capsule *capsule, clv_swept_shape *shape) {
    const clv_vec first = clv_widen(capsule->ends[0]),
                  arm = clv_scale(clv_sub(clv_widen(capsule->ends[1]), first), 0.5);
    *shape = clv_shape_of_capsule(clv_add(first, arm), arm, capsule->radius);
    if (!isfinite(first.x + first.y + first.z + arm.x + arm.y + arm.z + shape->radius)) return false;
    if (shape->radius == 0 && clv_length(arm) > 0) {
        const clv_vec along = clv_unit(arm),
                      across = clv_unit(clv_cross(along, clv_axis((clv_major_axis(along) + 1) % 3)));
        *shape = (clv_swept_shape){{shape->basis.origin, true, {along, across, clv_cross(along, across)}},
                                   .half = clv_xyz(clv_length(arm), 0, 0)};
    }
    return capsule->radius >= 0;
}

static bool shape_of_hull(const clv_posed_hull *posed, clv_swept_shape *shape) {
    if (!posed->hull || !clv_pose_is_finite(&posed->pose)) return false;
    const clv_basis basis = clv_basis_of(&posed->pose);
    *shape = posed->hull->shape;
    shape->basis = clv_basis_out(&basis, &shape->basis);
    return true;
}

bool clv_shape_of_volume(const clv_volume *volume, clv_convex_store *store, clv_swept_shape *shape) {
    switch (volume->kind) {
    case CLV_SPHERE:
        return shape_of_capsule(
            &(clv_capsule){{volume->sphere.centre, volume->sphere.centre}, volume->sphere.radius}, shape);
    case CLV_CAPSULE: return shape_of_capsule(&volume->capsule, shape);
    case CLV_CONVEX_HULL: return shape_of_hull(&volume->convex, shape);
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
