#include "collide/depth.h"

#include "collide/climb.h"

enum { MOST_SEEDS = 12, MOST_HOPS = 256, ALL_FOUR_SIDES = 15 };

/* One of the three measures. */
typedef struct {
    clv_hollow hollow;
    const clv_trimesh *surface; /* that the point stays on; NULL for the ball */
    bool is_wanted;
    clv_foothold seeds[MOST_SEEDS]; /* best first */
    uint32_t seed_count;
} search;

typedef struct {
    const clv_trimesh *meshes[2];
    clv_bounds common;
    double noise;
    search ball, surfaces[2];
    uint32_t side; /* whose triangles are being visited */

    /* Of two that are not solid: the sides of each other that they reach, and where they cross. */
    uint32_t reached;
    clv_plane planes[2];
    clv_vec crossing;
} gauge;

/* Keeps the best, but only one from any neighbourhood. */
static void offer_seed(search *find, clv_vec point) {
    const double least =
        find->hollow.noise + (find->seed_count == MOST_SEEDS ? find->seeds[MOST_SEEDS - 1].clearance : 0);
    if (!clv_bounds_meet(&find->hollow.bounds, &(clv_bounds){point, point})) return;
    const double clearance = clv_hollow_clearance(&find->hollow, point, least);
    if (clearance < least) return;
    uint32_t at = 0;
    while (at < find->seed_count &&
           !clv_near(find->seeds[at].point, point, clv_min(clearance, find->seeds[at].clearance)))
        at++;
    if ((at < find->seed_count && find->seeds[at].clearance >= clearance) ||
        !clv_hollow_holds(&find->hollow, point))
        return;
    if (at == MOST_SEEDS) at--;
    if (at == find->seed_count) find->seed_count++;
    for (; at && find->seeds[at - 1].clearance < clearance; at--) find->seeds[at] = find->seeds[at - 1];
    find->seeds[at] = (clv_foothold){point, clearance};
}

/* Halfway from a point on a surface to the next surface along a way, within `length`. */
static void seed_along(search *find, clv_vec from, clv_vec way, double length) {
    const clv_vec start = clv_along(from, way, 2 * find->hollow.noise), end = clv_along(from, way, length);
    if (length > 2 * find->hollow.noise)
        offer_seed(find,
                   clv_along(start, clv_sub(end, start), clv_hollow_reach(&find->hollow, start, end) / 2));
}

static void seed_ball(gauge *measure, clv_vec from, clv_vec way) {
    for (int32_t sign = -1; sign <= 1 && measure->ball.is_wanted; sign += 2)
        seed_along(&measure->ball, from, clv_scale(clv_unit(way), sign),
                   clv_length(clv_bounds_size(&measure->common)));
}

/* The middle of what a box holds of a triangle. False where that is nothing. */
static bool middle_within(const clv_tri *triangle, const clv_bounds *box, clv_vec *middle) {
    enum { ROOM = 3 << 6 }; /* rounding may let every cut double the corners */
    clv_vec points[2][ROOM];
    uint32_t count = 3;
    for (uint32_t i = 0; i < 3; i++) points[0][i] = triangle->at[i];
    for (uint32_t wall = 0; wall < 6; wall++) {
        const clv_vec *from = points[wall % 2];
        const uint32_t axis = wall / 2, before = count;
        const clv_plane inward = wall % 2 ? clv_flip((clv_plane){clv_axis(axis), box->max.at[axis]})
                                          : (clv_plane){clv_axis(axis), box->min.at[axis]};
        count = 0;
        for (uint32_t i = 0; i < before; i++) {
            const clv_vec next = from[(i + 1) % before];
            const double here = clv_height(&inward, from[i]), there = clv_height(&inward, next);
            if (here >= 0) points[!(wall % 2)][count++] = from[i];
            if (here * there < 0)
                points[!(wall % 2)][count++] =
                    clv_along(from[i], clv_sub(next, from[i]), here / (here - there));
        }
    }
    *middle = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) *middle = clv_along(*middle, points[0][i], 1.0 / count);
    return count > 0;
}

static bool seed_from_triangle(void *context, uint32_t triangle) {
    gauge *measure = context;
    const clv_trimesh *other = measure->meshes[!measure->side];
    const clv_tri corners = clv_trimesh_tri(measure->meshes[measure->side], triangle);
    const clv_vec normal = clv_tri_normal(&corners);
    clv_vec middle;
    if (clv_length(normal) == 0 || !middle_within(&corners, &measure->common, &middle)) return true;
    if (measure->surfaces[measure->side].is_wanted) offer_seed(&measure->surfaces[measure->side], middle);
    if (measure->ball.is_wanted &&
        (clv_trimesh_closest_point(other, clv_narrow(middle), (float)measure->noise).distance < INFINITY ||
         clv_trimesh_encloses(other, middle)))
        seed_ball(measure, middle, normal);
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

static double room_on(const clv_tri *triangle, clv_vec from, clv_vec way) {
    double room = INFINITY;
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec out = clv_cross(clv_tri_edge(triangle, i), clv_tri_normal(triangle));
        if (clv_dot(out, way) > 0)
            room = clv_min(room, clv_dot(out, clv_sub(triangle->at[i], from)) / clv_dot(out, way));
    }
    return room < INFINITY ? room : 0;
}

/* The same for a triangle whichever way round its corners run. */
static clv_plane plane_of(const clv_tri *triangle) {
    clv_vec normal = clv_unit(clv_tri_normal(triangle));
    if (clv_dot(normal, clv_xyz(0.8137, 0.4419, 0.3774)) < 0) normal = clv_scale(normal, -1);
    return (clv_plane){normal, clv_dot(normal, triangle->at[0])};
}

/* A small overlap may hold no triangle's middle, but its rim is where triangles cross. */
static bool seed_from_crossing(void *context, const clv_closest *pair) {
    gauge *measure = context;
    const clv_tri both[2] = {clv_trimesh_tri(measure->meshes[0], pair->triangles[0]),
                             clv_trimesh_tri(measure->meshes[1], pair->triangles[1])};
    const clv_plane planes[2] = {plane_of(&both[0]), plane_of(&both[1])};
    const clv_vec across = clv_cross(planes[0].normal, planes[1].normal), line = clv_unit(across),
                  touch = clv_widen(pair->points[0]);
    if (clv_length(across) < CLV_PARALLEL_SINE) return true;
    const clv_interval first = stretch_on(&both[0], &planes[1], line, measure->noise),
                       second = stretch_on(&both[1], &planes[0], line, measure->noise);
    const double low = clv_max(first.low, second.low), high = clv_min(first.high, second.high);
    if (!(high - low > measure->noise)) return true;
    const clv_vec middle = clv_along(touch, line, (low + high) / 2 - clv_dot(line, touch));
    for (uint32_t side = 0; side < 2; side++) {
        const clv_interval heights = clv_heights(&planes[!side], both[side].at, 3);
        if (measure->reached != ALL_FOUR_SIDES) {
            measure->planes[side] = planes[side];
            measure->crossing = middle;
        }
        measure->reached |= (uint32_t)((heights.high > measure->noise) | (heights.low < -measure->noise) << 1)
                            << 2 * side;
        seed_ball(measure, middle, clv_along(planes[0].normal, planes[1].normal, side ? 1 : -1));
        for (int32_t sign = -1; sign <= 1 && measure->surfaces[side].is_wanted; sign += 2) {
            const clv_vec way = clv_scale(clv_cross(line, planes[side].normal), sign);
            seed_along(&measure->surfaces[side], middle, way, room_on(&both[side], middle, way));
        }
    }
    return true;
}

typedef struct {
    const search *find;
    clv_foothold from, best;
} hop;

static bool climb_on_triangle(void *context, uint32_t triangle) {
    hop *next = context;
    const clv_tri track = clv_trimesh_tri(next->find->surface, triangle);
    if (clv_length(clv_tri_normal(&track)) == 0 ||
        !clv_near(clv_tri_nearest(&track, next->from.point), next->from.point, next->find->hollow.noise))
        return true;
    const clv_foothold top = clv_climb(&next->find->hollow, next->from, &track);
    if (top.clearance > next->best.clearance) next->best = top;
    return true;
}

/* On a surface, a climb that ends at a triangle's edge goes on over its neighbours. */
static clv_foothold climb_from(const search *find, clv_foothold start) {
    if (!find->surface) return clv_climb(&find->hollow, start, NULL);
    hop next = {find, .best = start};
    for (uint32_t i = 0; i < MOST_HOPS && next.best.clearance > next.from.clearance; i++) {
        next.from = next.best;
        CLV_SEARCH(clv_bvh_near)
        (&find->surface->bvh, clv_bounds_of(&next.from.point, 1), &find->hollow.noise, climb_on_triangle,
         &next);
    }
    return next.best;
}

static void take_deepest(const search *find, double times, clv_mesh_overlap *deepest) {
    for (uint32_t i = 0; i < find->seed_count; i++) {
        const clv_foothold top = climb_from(find, find->seeds[i]);
        if (times * top.clearance > deepest->depth + find->hollow.noise)
            *deepest = (clv_mesh_overlap){times * top.clearance, top.point};
    }
}

static double reach_through(const gauge *measure) {
    double least = INFINITY;
    for (uint32_t side = 0; side < 2; side++) {
        const clv_trimesh *mesh = measure->meshes[side];
        clv_interval heights = {0, 0};
        for (uint32_t i = 0; i < mesh->info.vertex_count; i++) {
            const double height = clv_height(&measure->planes[!side], clv_widen(mesh->vertices[i]));
            heights = (clv_interval){clv_min(heights.low, height), clv_max(heights.high, height)};
        }
        least = clv_min(least, clv_min(heights.high, -heights.low));
    }
    return least;
}

/* The bounds alone rule out most pairs that touch. */
static void plan_searches(gauge *measure, const clv_bounds boxes[2], double least) {
    const clv_bounds *common = &measure->common;
    const clv_trimesh *const *meshes = measure->meshes;
    measure->ball = (search){{{meshes[0], meshes[1]}, *common, measure->noise},
                             .is_wanted = meshes[0]->solid && meshes[1]->solid};
    for (uint32_t side = 0; side < 2; side++) {
        search *find = &measure->surfaces[side];
        *find = (search){{{meshes[!side], NULL}, *common, measure->noise},
                         meshes[side],
                         .is_wanted = meshes[!side]->solid};
        for (uint32_t axis = 0; axis < 3; axis++) {
            measure->ball.is_wanted &=
                common->max.at[axis] - common->min.at[axis] > least + 2 * measure->noise;
            find->is_wanted &=
                clv_min(common->max.at[axis] - boxes[!side].min.at[axis],
                        boxes[!side].max.at[axis] - common->min.at[axis]) > least + measure->noise;
        }
    }
}

clv_mesh_overlap clv_trimesh_depth(const clv_trimesh *a, const clv_trimesh *b, double least, double noise) {
    const clv_bounds boxes[2] = {clv_widen_box(a->info.bounds), clv_widen_box(b->info.bounds)};
    clv_mesh_overlap deepest = {0};
    if (!clv_bounds_meet(&boxes[0], &boxes[1])) return deepest;
    gauge measure = {{a, b}, .noise = noise};
    for (uint32_t axis = 0; axis < 3; axis++) {
        measure.common.min.at[axis] = clv_max(boxes[0].min.at[axis], boxes[1].min.at[axis]) - noise;
        measure.common.max.at[axis] = clv_min(boxes[0].max.at[axis], boxes[1].max.at[axis]) + noise;
    }
    plan_searches(&measure, boxes, least);
    const bool are_sheets = !a->solid && !b->solid;
    if (!are_sheets && !measure.ball.is_wanted && !measure.surfaces[0].is_wanted &&
        !measure.surfaces[1].is_wanted)
        return deepest;
    for (; measure.side < 2 && !are_sheets; measure.side++)
        (CLV_SEARCH(clv_bvh_near))(&measure.meshes[measure.side]->bvh, measure.common, &noise,
                                   seed_from_triangle, &measure);
    clv_trimesh_near_triangles((clv_posed_trimesh){.mesh = a}, (clv_posed_trimesh){.mesh = b}, (float)noise,
                               seed_from_crossing, &measure);
    if (are_sheets && measure.reached == ALL_FOUR_SIDES)
        return (clv_mesh_overlap){reach_through(&measure), measure.crossing};
    take_deepest(&measure.ball, 2, &deepest);
    for (uint32_t side = 0; side < 2; side++) take_deepest(&measure.surfaces[side], 1, &deepest);
    return deepest;
}
