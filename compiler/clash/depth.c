/* Each measure is the greatest clearance of a point in some region. Seeds are scattered over the
 * overlap, and the best few are climbed (clash/climb.h). */
#include "clash/depth.h"

#include "clash/climb.h"

enum { MAX_SEEDS = 12, MAX_HOPS = 256 };

/* The sides of each other's planes that two triangles reach: two bits for each. */
enum { REACHES_FRONT = 1, REACHES_BACK = 2, ALL_FOUR_SIDES = 15 };

/* One of the three measures. */
typedef struct {
    clv_interior interior;
    const clv_trimesh *surface; /* that the point stays on; NULL for the ball */
    bool is_wanted;
    clv_ball seeds[MAX_SEEDS]; /* best first */
    uint32_t seed_count;
} depth_measure;

typedef struct {
    const clv_trimesh *meshes[2];
    clv_bounds common;
    double noise;
    depth_measure ball, surfaces[2];
    uint32_t side; /* whose triangles are being visited */

    /* Of two that are not solid: the sides of each other that they reach, and where they cross. */
    uint32_t reached;
    clv_plane planes[2];
    clv_vec crossing;
} depth_job;

/* Keeps the best, but only one from any neighbourhood. */
static void offer_seed(depth_measure *target, clv_vec point) {
    const double least = target->interior.noise +
                         (target->seed_count == MAX_SEEDS ? target->seeds[MAX_SEEDS - 1].clearance : 0);
    if (!clv_bounds_meet(&target->interior.bounds, &(clv_bounds){point, point})) return;
    const double clearance = clv_nearest_wall(&target->interior, point, least, INFINITY).at;
    if (clearance < least) return;
    uint32_t at = 0;
    while (at < target->seed_count &&
           !clv_near(target->seeds[at].point, point, clv_min(clearance, target->seeds[at].clearance)))
        at++;
    if ((at < target->seed_count && target->seeds[at].clearance >= clearance) ||
        !clv_interior_holds(&target->interior, point))
        return;
    if (at == MAX_SEEDS) at--;
    if (at == target->seed_count) target->seed_count++;
    for (; at && target->seeds[at - 1].clearance < clearance; at--) target->seeds[at] = target->seeds[at - 1];
    target->seeds[at] = (clv_ball){point, clearance};
}

/* Halfway from a point on a surface to the next surface along a way, within `length`. */
static void seed_along(depth_measure *target, clv_vec from, clv_vec way, double length) {
    const clv_vec start = clv_along(from, way, 2 * target->interior.noise),
                  end = clv_along(from, way, length);
    if (length > 2 * target->interior.noise)
        offer_seed(target, clv_lerp(start, end, clv_first_wall(&target->interior, start, end).at / 2));
}

static void seed_ball(depth_job *job, clv_vec from, clv_vec way) {
    for (int32_t sign = -1; sign <= 1 && job->ball.is_wanted; sign += 2)
        seed_along(&job->ball, from, clv_scale(clv_unit(way), sign),
                   clv_length(clv_bounds_size(&job->common)));
}

/* Writes the part of a polygon that is in front of a plane, and returns its count of corners. */
static uint32_t clip_polygon(const clv_vec *points, uint32_t count, clv_plane plane, clv_vec *part) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const clv_vec next = points[(i + 1) % count];
        const double here = clv_height(&plane, points[i]), there = clv_height(&plane, next);
        if (here >= 0) part[kept++] = points[i];
        if (here * there < 0) part[kept++] = clv_lerp(points[i], next, here / (here - there));
    }
    return kept;
}

/* The middle of what a box holds of a triangle. False where that is nothing. */
static bool middle_within(const clv_tri *triangle, const clv_bounds *box, clv_vec *middle) {
    enum { MAX_CORNERS = 3 << 6 }; /* rounding may let every cut double them */
    clv_vec points[MAX_CORNERS], between[MAX_CORNERS];
    uint32_t count = 3;
    for (uint32_t i = 0; i < 3; i++) points[i] = triangle->at[i];
    for (uint32_t axis = 0; axis < 3; axis++) {
        count = clip_polygon(points, count, (clv_plane){clv_axis(axis), box->min.at[axis]}, between);
        count =
            clip_polygon(between, count, clv_flip((clv_plane){clv_axis(axis), box->max.at[axis]}), points);
    }
    *middle = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) *middle = clv_along(*middle, points[i], 1.0 / count);
    return count > 0;
}

static bool seed_from_triangle(void *user, uint32_t triangle) {
    depth_job *job = user;
    const clv_trimesh *other = job->meshes[!job->side];
    const clv_tri corners = clv_trimesh_tri(job->meshes[job->side], triangle);
    const clv_vec normal = clv_tri_normal(&corners);
    clv_vec middle;
    if (clv_length(normal) == 0 || !middle_within(&corners, &job->common, &middle)) return true;
    if (job->surfaces[job->side].is_wanted) offer_seed(&job->surfaces[job->side], middle);
    if (job->ball.is_wanted &&
        (clv_trimesh_closest_point(other, clv_narrow(middle), (float)job->noise).distance < INFINITY ||
         clv_trimesh_encloses(other, middle)))
        seed_ball(job, middle, normal);
    return true;
}

/* The stretch of a line, given by its direction, where a triangle meets a plane through that line. */
static clv_interval stretch_on(const clv_tri *triangle, const clv_plane *plane, clv_vec line, double noise) {
    clv_interval stretch = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < 3; i++) {
        const double here = clv_height(plane, triangle->at[i]),
                     there = clv_height(plane, triangle->at[(i + 1) % 3]);
        if (fabs(here) > noise && here * there >= 0) continue;
        const double along = clv_dot(line, clv_along(triangle->at[i], clv_tri_edge(triangle, i),
                                                     fabs(here) > noise ? here / (here - there) : 0));
        stretch = (clv_interval){clv_min(stretch.low, along), clv_max(stretch.high, along)};
    }
    return stretch;
}

/* How far a point of a triangle can go one way before it leaves. */
static double room_on(const clv_tri *triangle, clv_vec from, clv_vec way) {
    double room = INFINITY;
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec out = clv_cross(clv_tri_edge(triangle, i), clv_tri_normal(triangle));
        if (clv_dot(out, way) > 0)
            room = clv_min(room, clv_dot(out, clv_sub(triangle->at[i], from)) / clv_dot(out, way));
    }
    return room < INFINITY ? room : 0;
}

/* The same for a triangle whichever way round its corners run: it faces one oblique direction. */
static clv_plane plane_of(const clv_tri *triangle) {
    clv_vec normal = clv_unit(clv_tri_normal(triangle));
    if (clv_dot(normal, clv_xyz(0.8137, 0.4419, 0.3774)) < 0) normal = clv_scale(normal, -1);
    return (clv_plane){normal, clv_dot(normal, triangle->at[0])};
}

/* A small overlap may hold no triangle's middle, but its rim is where triangles cross. */
static bool seed_from_crossing(void *user, const clv_closest *pair) {
    depth_job *job = user;
    const clv_tri both[2] = {clv_trimesh_tri(job->meshes[0], pair->triangles[0]),
                             clv_trimesh_tri(job->meshes[1], pair->triangles[1])};
    const clv_plane planes[2] = {plane_of(&both[0]), plane_of(&both[1])};
    const clv_vec across = clv_cross(planes[0].normal, planes[1].normal), line = clv_unit(across),
                  touch = clv_widen(pair->points[0]);
    if (clv_length(across) < CLV_PARALLEL_SINE) return true;
    const clv_interval first = stretch_on(&both[0], &planes[1], line, job->noise),
                       second = stretch_on(&both[1], &planes[0], line, job->noise);
    const double low = clv_max(first.low, second.low), high = clv_min(first.high, second.high);
    if (!(high - low > job->noise)) return true;
    const clv_vec middle = clv_along(touch, line, (low + high) / 2 - clv_dot(line, touch));
    for (uint32_t side = 0; side < 2; side++) {
        const clv_interval heights = clv_heights(&planes[!side], both[side].at, 3);
        if (job->reached != ALL_FOUR_SIDES) {
            job->planes[side] = planes[side];
            job->crossing = middle;
        }
        if (heights.high > job->noise) job->reached |= (uint32_t)REACHES_FRONT << 2 * side;
        if (heights.low < -job->noise) job->reached |= (uint32_t)REACHES_BACK << 2 * side;
        seed_ball(job, middle, clv_along(planes[0].normal, planes[1].normal, side ? 1 : -1));
        for (int32_t sign = -1; sign <= 1 && job->surfaces[side].is_wanted; sign += 2) {
            const clv_vec way = clv_scale(clv_cross(line, planes[side].normal), sign);
            seed_along(&job->surfaces[side], middle, way, room_on(&both[side], middle, way));
        }
    }
    return true;
}

typedef struct {
    const depth_measure *target;
    clv_ball from, best;
} hop;

static bool climb_on_triangle(void *user, uint32_t triangle) {
    hop *next = user;
    const clv_tri track = clv_trimesh_tri(next->target->surface, triangle);
    if (clv_length(clv_tri_normal(&track)) == 0 ||
        !clv_near(clv_tri_nearest(&track, next->from.point), next->from.point, next->target->interior.noise))
        return true;
    const clv_ball top = clv_climb(&next->target->interior, next->from, &track);
    if (top.clearance > next->best.clearance) next->best = top;
    return true;
}

/* On a surface, a climb that ends at a triangle's edge goes on over its neighbours. */
static clv_ball climb_from(const depth_measure *target, clv_ball start) {
    if (!target->surface) return clv_climb(&target->interior, start, NULL);
    hop next = {target, .best = start};
    for (uint32_t i = 0; i < MAX_HOPS && next.best.clearance > next.from.clearance; i++) {
        next.from = next.best;
        CLV_SEARCH(clv_bvh_near, &target->surface->bvh, clv_bounds_of(&next.from.point, 1),
                   &target->interior.noise, climb_on_triangle, &next);
    }
    return next.best;
}

/* `times` turns a clearance into a depth: 2 for the ball, whose diameter counts. */
static void take_deepest(const depth_measure *target, double times, clv_mesh_overlap *deepest) {
    for (uint32_t i = 0; i < target->seed_count; i++) {
        const clv_ball top = climb_from(target, target->seeds[i]);
        if (times * top.clearance > deepest->depth + target->interior.noise)
            *deepest = (clv_mesh_overlap){times * top.clearance, top.point};
    }
}

/* For two sheets that cross: how far each reaches past the other's plane, on whichever side is least. */
static double reach_through(const depth_job *job) {
    double least = INFINITY;
    for (uint32_t side = 0; side < 2; side++) {
        const clv_trimesh *mesh = job->meshes[side];
        clv_interval heights = {0, 0};
        for (uint32_t i = 0; i < mesh->info.vertex_count; i++) {
            const double height = clv_height(&job->planes[!side], clv_widen(mesh->vertices[i]));
            heights = (clv_interval){clv_min(heights.low, height), clv_max(heights.high, height)};
        }
        least = clv_min(least, clv_min(heights.high, -heights.low));
    }
    return least;
}

/* The bounds alone rule out most pairs that touch. */
static void plan_searches(depth_job *job, const clv_bounds boxes[2], double least) {
    const clv_bounds *common = &job->common;
    const clv_trimesh *const *meshes = job->meshes;
    job->ball = (depth_measure){{{meshes[0], meshes[1]}, *common, job->noise},
                                .is_wanted = meshes[0]->solid && meshes[1]->solid};
    for (uint32_t side = 0; side < 2; side++) {
        depth_measure *target = &job->surfaces[side];
        *target = (depth_measure){
            {{meshes[!side], NULL}, *common, job->noise}, meshes[side], .is_wanted = meshes[!side]->solid};
        for (uint32_t axis = 0; axis < 3; axis++) {
            job->ball.is_wanted &= common->max.at[axis] - common->min.at[axis] > least + 2 * job->noise;
            target->is_wanted &=
                clv_min(common->max.at[axis] - boxes[!side].min.at[axis],
                        boxes[!side].max.at[axis] - common->min.at[axis]) > least + job->noise;
        }
    }
}

clv_mesh_overlap clv_trimesh_depth(const clv_trimesh *a, const clv_trimesh *b, double least, double noise) {
    const clv_bounds boxes[2] = {clv_widen_box(a->info.bounds), clv_widen_box(b->info.bounds)};
    clv_mesh_overlap deepest = {0};
    if (!clv_bounds_meet(&boxes[0], &boxes[1])) return deepest;
    depth_job job = {{a, b}, .noise = noise};
    for (uint32_t axis = 0; axis < 3; axis++) {
        job.common.min.at[axis] = clv_max(boxes[0].min.at[axis], boxes[1].min.at[axis]) - noise;
        job.common.max.at[axis] = clv_min(boxes[0].max.at[axis], boxes[1].max.at[axis]) + noise;
    }
    plan_searches(&job, boxes, least);
    const bool are_sheets = !a->solid && !b->solid;
    if (!are_sheets && !job.ball.is_wanted && !job.surfaces[0].is_wanted && !job.surfaces[1].is_wanted)
        return deepest;
    for (; job.side < 2 && !are_sheets; job.side++)
        CLV_SEARCH(clv_bvh_near, &job.meshes[job.side]->bvh, job.common, &noise, seed_from_triangle, &job);
    clv_trimesh_near_triangles((clv_posed_trimesh){.mesh = a}, (clv_posed_trimesh){.mesh = b}, (float)noise,
                               seed_from_crossing, &job);
    if (are_sheets && job.reached == ALL_FOUR_SIDES)
        return (clv_mesh_overlap){reach_through(&job), job.crossing};
    take_deepest(&job.ball, 2, &deepest);
    for (uint32_t side = 0; side < 2; side++) take_deepest(&job.surfaces[side], 1, &deepest);
    return deepest;
}
