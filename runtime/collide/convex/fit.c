/* Bounding volumes around points. */
#include "collide/convex/convex.h"
#include "collide/convex/pose.h"
#include "collide/convex/triangle.h"

typedef struct {
    const clv_vec3 *at;
    uint32_t count;
} cloud;

/* ---- the smallest sphere: it rests on at most four points, and takes in the farthest in turn ---- */

typedef struct {
    clv_vec centre, supports[4];
    double radius;
    uint32_t count;
} ball;

/* The centre of the smallest sphere through all of one to four points; not finite where there is none. */
static clv_vec centre_through(const clv_vec *points, uint32_t count) {
    if (count < 3) return clv_scale(clv_add(points[0], points[count - 1]), 0.5);
    const clv_vec a = clv_sub(points[1], points[0]), b = clv_sub(points[2], points[0]);
    const clv_vec c = count == 4 ? clv_sub(points[3], points[0]) : clv_cross(a, b);
    clv_vec sum = clv_along(clv_scale(clv_cross(b, c), clv_dot(a, a)), clv_cross(c, a), clv_dot(b, b));
    if (count == 4) sum = clv_along(sum, clv_cross(a, b), clv_dot(c, c));
    return clv_along(points[0], sum, 0.5 / clv_dot(a, clv_cross(b, c)));
}

/* The smallest that rests on `point` and holds the supports so far. It tries each subset of them. */
static ball grown(const ball *old, clv_vec point) {
    ball best = {.radius = INFINITY};
    enum { ALL_FOUR = 15 }; /* which would leave no room for the new point */
    for (uint32_t kept = 0; kept < 1u << old->count && kept != ALL_FOUR; kept++) {
        ball tried = {.supports = {point}, .count = 1};
        for (uint32_t i = 0; i < old->count; i++)
            if (kept >> i & 1) tried.supports[tried.count++] = old->supports[i];
        tried.centre = centre_through(tried.supports, tried.count);
        tried.radius = clv_length(clv_sub(point, tried.centre));
        for (uint32_t i = 0; i < old->count; i++)
            tried.radius = clv_max(clv_length(clv_sub(old->supports[i], tried.centre)), tried.radius);
        if (tried.radius < best.radius) best = tried;
    }
    return best;
}

static clv_vec farthest_from(cloud points, clv_vec from) {
    clv_vec farthest = from;
    for (uint32_t i = 0; i < points.count; i++) {
        const clv_vec apart = clv_sub(clv_widen(points.at[i]), from), most = clv_sub(farthest, from);
        if (clv_dot(apart, apart) > clv_dot(most, most)) farthest = clv_widen(points.at[i]);
    }
    return farthest;
}

static clv_sphere fit_sphere(cloud points) {
    ball best = {.centre = clv_widen(points.at[0]), .supports = {clv_widen(points.at[0])}, .count = 1};
    for (;;) {
        const clv_vec farthest = farthest_from(points, best.centre);
        if (clv_length(clv_sub(farthest, best.centre)) <= best.radius) break;
        const ball larger = grown(&best, farthest);
        if (larger.radius <= best.radius) break;
        best = larger;
    }
    const clv_vec centre = clv_widen(clv_narrow(best.centre));
    return (clv_sphere){clv_narrow(centre),
                        clv_round_up(clv_length(clv_sub(farthest_from(points, centre), centre)))};
}

/* ---- an oriented box: the best of the frames that the cloud's extreme points suggest, then turned
 * for as long as that shrinks it (after Larsson and Kallberg's ditetrahedron method) ---- */

enum { EXTREMES = 2 * CLV_DOP_SLABS };

static clv_bounds bounds_in(const clv_basis *basis, cloud points) {
    clv_bounds bounds = clv_no_bounds();
    for (uint32_t i = 0; i < points.count; i++)
        clv_bounds_add(&bounds, clv_point_in(basis, clv_widen(points.at[i])));
    return bounds;
}

typedef struct {
    clv_basis basis;
    double cost;
} box_fit;

/* Takes the frame of two directions where its box costs less. The cost is the volume, with a little
 * thickness added so that flat clouds are compared by area. */
static bool try_basis(box_fit *best, cloud points, clv_vec along, clv_vec across) {
    const clv_vec x = clv_unit(along), z = clv_unit(clv_cross(x, clv_unit(across)));
    if (clv_length(clv_cross(x, clv_unit(across))) < CLV_PARALLEL_SINE) return false;
    const clv_basis basis = {.turned = true, .axes = {x, clv_cross(z, x), z}};
    const clv_bounds bounds = bounds_in(&basis, points);
    const clv_vec size = clv_bounds_size(&bounds);
    const double skin = CLV_FLOAT_SLOP * clv_length(size);
    const double cost = (size.x + skin) * (size.y + skin) * (size.z + skin);
    if (!(cost < best->cost * (1 - CLV_FLOAT_SLOP))) return false;
    *best = (box_fit){basis, cost};
    return true;
}

static void find_extremes(cloud points, clv_vec3 extremes[EXTREMES]) {
    for (uint32_t i = 0; i < EXTREMES; i++) {
        const clv_vec way = clv_scale(clv_dop_axis(i / 2), i % 2 ? -1 : 1);
        extremes[i] = points.at[0];
        for (uint32_t j = 1; j < points.count; j++)
            if (clv_dot(way, clv_widen(points.at[j])) > clv_dot(way, clv_widen(extremes[i])))
                extremes[i] = points.at[j];
    }
}

static box_fit best_of_extremes(cloud points) {
    clv_vec3 extremes[EXTREMES], distinct[EXTREMES];
    find_extremes(points, extremes);
    cloud few = {distinct, 0};
    for (uint32_t i = 0; i < EXTREMES; i++) {
        uint32_t same = 0;
        while (same < few.count && !clv_near(clv_widen(distinct[same]), clv_widen(extremes[i]), 0)) same++;
        if (same == few.count) distinct[few.count++] = extremes[i];
    }
    box_fit best = {.cost = INFINITY};
    for (uint32_t i = 0; i < few.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const clv_vec from = clv_widen(distinct[i]), along = clv_sub(clv_widen(distinct[j]), from);
            try_basis(&best, few, along, clv_axis((clv_major_axis(along) + 1) % 3));
            for (uint32_t k = 0; k < few.count; k++)
                try_basis(&best, few, along, clv_sub(clv_widen(distinct[k]), from));
        }
    }
    return best;
}

/* Turns the frame both ways about each axis, by less once that gains nothing. */
static void refine(box_fit *best, cloud points) {
    enum { MAX_ROUNDS = 32 };
    double tangent = 0.25;
    for (uint32_t round = 0; round < MAX_ROUNDS && tangent > CLV_SKEW; round++) {
        bool shrank = false;
        for (uint32_t i = 0; i < 6; i++) {
            const clv_vec *axes = best->basis.axes;
            const clv_vec turned =
                clv_along(axes[(i + 1) % 3], axes[(i + 2) % 3], i < 3 ? tangent : -tangent);
            shrank |= try_basis(best, points, axes[i % 3], turned);
        }
        if (!shrank) tangent /= 2;
    }
}

/* Rounds the axes and the centre first, so that the half sizes can make up for it. */
static clv_oriented_box box_around(clv_basis basis, cloud points) {
    clv_oriented_box box = {.half = {0}};
    for (uint32_t i = 0; i < 3; i++) box.axes[i] = clv_narrow(basis.axes[i]);
    const clv_bounds whole = bounds_in(&basis, points);
    box.centre = clv_narrow(clv_point_out(&basis, clv_bounds_centre(&whole)));
    basis.origin = clv_widen(box.centre);
    const clv_bounds about = bounds_in(&basis, points);
    const double slop = CLV_FLOAT_SLOP / 4 * clv_length(clv_bounds_size(&about));
    box.half = (clv_vec3){clv_round_up(clv_max(about.max.x, -about.min.x) + slop),
                          clv_round_up(clv_max(about.max.y, -about.min.y) + slop),
                          clv_round_up(clv_max(about.max.z, -about.min.z) + slop)};
    return box;
}

static clv_oriented_box fit_oriented_box(cloud points) {
    const box_fit suggested = best_of_extremes(points);
    box_fit best = {.cost = INFINITY};
    try_basis(&best, points, clv_axis(0), clv_axis(1));
    try_basis(&best, points, suggested.basis.axes[0], suggested.basis.axes[1]);
    refine(&best, points);
    return box_around(best.basis, points);
}

/* Along the longest axis of the oriented box: as thin as holds the points, then as short. */
static clv_capsule fit_capsule(cloud points) {
    const clv_oriented_box box = fit_oriented_box(points);
    const clv_vec centre = clv_widen(box.centre),
                  axis = clv_unit(clv_widen(box.axes[clv_major_axis(clv_widen(box.half))]));
    double radius = 0;
    for (uint32_t i = 0; i < points.count; i++)
        radius = clv_max(radius, clv_length(clv_cross(clv_sub(clv_widen(points.at[i]), centre), axis)));
    clv_interval core = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < points.count; i++) {
        const clv_vec offset = clv_sub(clv_widen(points.at[i]), centre), aside = clv_cross(offset, axis);
        const double along = clv_dot(offset, axis),
                     cap = sqrt(clv_max(radius * radius - clv_dot(aside, aside), 0));
        core = (clv_interval){clv_min(core.low, along + cap), clv_max(core.high, along - cap)};
    }
    clv_capsule capsule = {.ends = {clv_narrow(clv_along(centre, axis, clv_min(core.low, core.high))),
                                    clv_narrow(clv_along(centre, axis, core.high))}};
    for (uint32_t i = 0; i < points.count; i++) { /* again, for the rounded ends */
        const clv_vec point = clv_widen(points.at[i]),
                      nearest =
                          clv_segment_nearest(clv_widen(capsule.ends[0]), clv_widen(capsule.ends[1]), point);
        capsule.radius = clv_round_up(clv_max(capsule.radius, clv_distance(point, nearest)));
    }
    return capsule;
}

static clv_dop fit_dop(cloud points) {
    clv_dop dop;
    for (uint32_t slab = 0; slab < CLV_DOP_SLABS; slab++) {
        clv_interval span = {INFINITY, -INFINITY};
        for (uint32_t i = 0; i < points.count; i++) {
            const double along = clv_dot(clv_dop_axis(slab), clv_widen(points.at[i]));
            span = (clv_interval){clv_min(span.low, along), clv_max(span.high, along)};
        }
        dop.min[slab] = -clv_round_up(-span.low);
        dop.max[slab] = clv_round_up(span.high);
    }
    return dop;
}

clv_volume clv_volume_fit(clv_volume_kind kind, const clv_vec3 *points, uint32_t count) {
    const cloud all = {points, count};
    for (uint32_t i = 0; i < count; i++)
        if (!clv_is_finite(points[i])) kind = CLV_NO_VOLUME;
    switch (count ? kind : CLV_NO_VOLUME) {
    case CLV_SPHERE: return (clv_volume){kind, .sphere = fit_sphere(all)};
    case CLV_AABB:
        return (clv_volume){kind, .box = clv_narrow_bounds(bounds_in(&(clv_basis){.turned = false}, all))};
    case CLV_ORIENTED_BOX: return (clv_volume){kind, .oriented = fit_oriented_box(all)};
    case CLV_CAPSULE: return (clv_volume){kind, .capsule = fit_capsule(all)};
    case CLV_DOP14:
    case CLV_DOP18:
    case CLV_DOP26: return (clv_volume){kind, .dop = fit_dop(all)};
    default: return (clv_volume){.kind = CLV_NO_VOLUME};
    }
}

clv_volume clv_volume_of_bounds(clv_box bounds, const float matrix[16]) {
    clv_vec columns[4];
    for (size_t i = 0; i < 4; i++) columns[i] = clv_xyz(matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]);
    const clv_basis affine = {columns[3], true, {columns[0], columns[1], columns[2]}};
    clv_convex_store box;
    clv_convex_of_box(&box, bounds);
    bool valid = clv_box_is_valid(bounds);
    for (uint32_t i = 0; i < 8; i++) {
        box.corners[i] = clv_narrow(clv_point_out(&affine, clv_widen(box.corners[i])));
        valid &= clv_is_finite(box.corners[i]);
    }
    if (!valid) return (clv_volume){.kind = CLV_NO_VOLUME};
    const cloud corners = {box.corners, 8};
    box_fit own = {.cost = INFINITY};
    if (!try_basis(&own, corners, columns[0], columns[1]))
        return clv_volume_fit(CLV_ORIENTED_BOX, box.corners, 8);
    return (clv_volume){CLV_ORIENTED_BOX, .oriented = box_around(own.basis, corners)};
}

clv_volume clv_capsule_in_box(clv_box box) {
    if (!clv_box_is_valid(box)) return (clv_volume){.kind = CLV_NO_VOLUME};
    const clv_bounds bounds = clv_widen_box(box);
    const clv_vec centre = clv_bounds_centre(&bounds), size = clv_bounds_size(&bounds);
    const double radius = clv_min(clv_min(size.x, size.y), size.z) / 2;
    return (clv_volume){CLV_CAPSULE,
                        .capsule = {{clv_narrow(clv_xyz(centre.x, centre.y, box.min.z + radius)),
                                     clv_narrow(clv_xyz(centre.x, centre.y, box.max.z - radius))},
                                    (float)radius}};
}

clv_volume clv_turned_box(clv_box box, const clv_pose *pose) {
    if (!clv_box_is_valid(box) || !clv_pose_is_finite(pose)) return (clv_volume){.kind = CLV_NO_VOLUME};
    const clv_basis basis = clv_basis_of(pose);
    const clv_bounds bounds = clv_widen_box(box);
    clv_oriented_box turned = {.centre = clv_narrow(clv_point_out(&basis, clv_bounds_centre(&bounds))),
                               .half = clv_narrow(clv_scale(clv_bounds_size(&bounds), 0.5))};
    for (uint32_t axis = 0; axis < 3; axis++) turned.axes[axis] = clv_narrow(clv_basis_axis(&basis, axis));
    return (clv_volume){CLV_ORIENTED_BOX, .oriented = turned};
}
