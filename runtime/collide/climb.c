/* The distance to a triangle is convex, so a plane that touches the triangle gives a lower bound of
 * it everywhere. The best point under such bounds is a linear program, and is never worse than the
 * point that the planes were taken from. The dual simplex method asks only for the planes it needs. */
#include "collide/climb.h"

enum { MOST_ROUNDS = 64, MOST_PIVOTS = 160, REMEMBERED = 48 };

typedef struct {
    const clv_trimesh *mesh;
    clv_vec point;
    double limit, least;
    clv_tri found;
    clv_trace trace;
} query;

static bool offer_near(void *context, uint32_t triangle) {
    query *search = context;
    const clv_tri corners = clv_trimesh_tri(search->mesh, triangle);
    const double distance = clv_length(clv_sub(clv_tri_nearest(&corners, search->point), search->point));
    if (distance < search->limit) search->found = corners;
    search->limit = clv_min(search->limit, distance);
    return search->limit >= search->least;
}

static query nearest(const clv_hollow *hollow, clv_vec point, double least, double limit) {
    query search = {.point = point, .limit = limit, .least = least};
    for (uint32_t i = 0; i < 2 && hollow->solids[i] && search.limit >= least; i++) {
        search.mesh = hollow->solids[i];
        CLV_SEARCH(clv_bvh_near)
        (&search.mesh->bvh, (clv_bounds){point, point}, &search.limit, offer_near, &search);
    }
    return search;
}

static bool offer_crossing(void *context, uint32_t triangle) {
    query *search = context;
    const clv_tri corners = clv_trimesh_tri(search->mesh, triangle);
    const double at =
        clv_tri_crossing(&corners, clv_tri_normal(&corners), search->trace.probe.basis.origin, search->point);
    if (at < 0 || at >= search->limit) return true;
    search->found = corners;
    search->limit = search->trace.found.contact = at;
    return true;
}

static query first_crossing(const clv_hollow *hollow, clv_vec from, clv_vec to) {
    query search = {
        .point = to,
        .limit = 1,
        .trace = {.probe.basis.origin = from, .motion = clv_sub(to, from), .found.contact = CLV_NO_CONTACT}};
    for (uint32_t i = 0; i < 2 && hollow->solids[i]; i++) {
        search.mesh = hollow->solids[i];
        CLV_SEARCH(clv_bvh_sweep)(&search.mesh->bvh, &search.trace, offer_crossing, &search);
    }
    return search;
}

double clv_hollow_clearance(const clv_hollow *hollow, clv_vec point, double least) {
    return nearest(hollow, point, least, INFINITY).limit;
}

bool clv_hollow_holds(const clv_hollow *hollow, clv_vec point) {
    return clv_trimesh_encloses(hollow->solids[0], point) &&
           (!hollow->solids[1] || clv_trimesh_encloses(hollow->solids[1], point));
}

double clv_hollow_reach(const clv_hollow *hollow, clv_vec from, clv_vec to) {
    return first_crossing(hollow, from, to).limit;
}

/* A point must be in front of the plane by `share` times its clearance. */
typedef struct {
    clv_plane plane;
    double share;
} limit;

/* The corner where four limits meet, and the way along each of its edges. */
typedef struct {
    clv_foothold corner, edges[4];
    limit known[REMEMBERED];
    uint32_t known_count;
} program;

static double excess(const limit *rule, const clv_foothold *at) {
    return rule->share * at->clearance - clv_height(&rule->plane, at->point);
}

static void step_along(clv_foothold *at, clv_foothold edge, double times) {
    *at = (clv_foothold){clv_along(at->point, edge.point, times), at->clearance + times * edge.clearance};
}

/* Brings in a limit that the corner breaks. A slight leaning to one side settles ties. */
static bool pivot(program *lp, const limit *rule) {
    double rates[4], least = INFINITY;
    uint32_t leaving = CLV_NONE;
    for (uint32_t i = 0; i < 4; i++) {
        const clv_foothold *edge = &lp->edges[i];
        rates[i] = rule->share * edge->clearance - clv_dot(rule->plane.normal, edge->point);
        const double worth = edge->clearance + 1e-9 * clv_dot(edge->point, clv_xyz(1, 0.618, 0.377));
        if (rates[i] <= CLV_ROUNDING * (clv_length(edge->point) + fabs(edge->clearance)) ||
            worth / rates[i] >= least)
            continue;
        least = worth / rates[i];
        leaving = i;
    }
    if (leaving == CLV_NONE) return false;
    clv_foothold *edge = &lp->edges[leaving];
    *edge = (clv_foothold){clv_scale(edge->point, 1 / rates[leaving]), edge->clearance / rates[leaving]};
    for (uint32_t i = 0; i < 4; i++)
        if (i != leaving) step_along(&lp->edges[i], *edge, -rates[i]);
    step_along(&lp->corner, *edge, -excess(rule, &lp->corner));
    return true;
}

static void start_program(program *lp, const clv_hollow *hollow, const clv_tri *track) {
    const clv_bounds *bounds = &hollow->bounds;
    lp->corner = (clv_foothold){bounds->max, 4 * CLV_WORLD_LIMIT};
    lp->edges[3] = (clv_foothold){.clearance = 1};
    lp->known_count = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        lp->edges[axis] = (clv_foothold){clv_axis(axis), 0};
        lp->known[lp->known_count++] = (limit){{clv_axis(axis), bounds->min.at[axis]}, 0};
        lp->known[lp->known_count++] =
            (limit){clv_flip((clv_plane){clv_axis(axis), bounds->max.at[axis]}), 0};
    }
    for (uint32_t i = 0; track && i < 5; i++) {
        const clv_vec normal = clv_unit(clv_tri_normal(track));
        const clv_vec inward =
            i < 3 ? clv_unit(clv_cross(normal, clv_tri_edge(track, i))) : clv_scale(normal, i == 3 ? 1 : -1);
        lp->known[lp->known_count++] = (limit){{inward, clv_dot(inward, track->at[i % 3])}, 0};
    }
}

/* A triangle's own plane allows long strides over a flat surface, but can stop short beside an edge. */
static limit limit_of(const clv_tri *triangle, clv_foothold from, bool strides, double noise) {
    clv_vec away = clv_unit(clv_tri_normal(triangle));
    const double height = clv_dot(away, clv_sub(from.point, triangle->at[0]));
    if (strides && fabs(height) >= from.clearance - noise && height != 0) {
        away = clv_scale(away, height > 0 ? 1 : -1);
        return (limit){{away, clv_dot(away, triangle->at[0])}, 1};
    }
    const clv_vec foot = clv_tri_nearest(triangle, from.point);
    away = clv_unit(clv_sub(from.point, foot));
    return (limit){{away, clv_dot(away, foot)}, 1};
}

/* Returns the start where nothing is gained. */
static clv_foothold climb_once(const clv_hollow *hollow, clv_foothold from, const clv_tri *track,
                               bool strides) {
    const double slack = hollow->noise / 16;
    program lp;
    start_program(&lp, hollow, track);
    const uint32_t fixed = lp.known_count;
    for (uint32_t turn = 0; turn < MOST_PIVOTS && lp.corner.clearance > from.clearance + 2 * slack; turn++) {
        const limit *worst = lp.known;
        for (const limit *rule = lp.known; rule < lp.known + lp.known_count; rule++)
            if (excess(rule, &lp.corner) > excess(worst, &lp.corner)) worst = rule;
        if (excess(worst, &lp.corner) <= slack / 2) {
            query found = first_crossing(hollow, from.point, lp.corner.point);
            if (found.limit == 1) {
                found = nearest(hollow, lp.corner.point, 0, lp.corner.clearance);
                if (found.limit >= lp.corner.clearance - slack)
                    return clv_hollow_holds(hollow, lp.corner.point)
                               ? (clv_foothold){lp.corner.point, found.limit}
                               : from;
            }
            limit *added = &lp.known[lp.known_count < REMEMBERED ? lp.known_count++
                                                                 : fixed + turn % (REMEMBERED - fixed)];
            *added = limit_of(&found.found, from, strides, slack);
            worst = added;
        }
        if (!pivot(&lp, worst)) break;
    }
    return from;
}

clv_foothold clv_climb(const clv_hollow *hollow, clv_foothold start, const clv_tri *track) {
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        clv_foothold higher = climb_once(hollow, start, track, true);
        if (higher.clearance <= start.clearance) higher = climb_once(hollow, start, track, false);
        if (higher.clearance <= start.clearance) break;
        start = higher;
    }
    return start;
}
