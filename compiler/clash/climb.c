/* The distance to a triangle is convex, so a plane that touches the triangle gives a lower bound of
 * it everywhere. The best point under such bounds is a linear program, and is never worse than the
 * point that the planes were taken from. The dual simplex method asks only for the planes it needs. */
#include "clash/climb.h"

enum { MAX_ROUNDS = 64, MAX_PIVOTS = 160, MAX_CONSTRAINTS = 48 };

/* A point must be in front of the plane by `share` times its clearance. */
typedef struct {
    clv_plane plane;
    double share;
} constraint;

/* The unknowns are a point and its clearance. `corner` is the best of them under the four constraints
 * that meet there, and along each of `edges` one of those four is broken while the rest stay tight. */
typedef struct {
    clv_ball corner, edges[4];
    constraint known[MAX_CONSTRAINTS];
    uint32_t known_count;
} simplex;

static double violation(const constraint *rule, const clv_ball *at) {
    return rule->share * at->clearance - clv_height(&rule->plane, at->point);
}

static void step_along(clv_ball *at, clv_ball edge, double times) {
    *at = (clv_ball){clv_along(at->point, edge.point, times), at->clearance + times * edge.clearance};
}

/* Brings in a constraint that the corner breaks, in place of the one whose loss costs least clearance. */
static bool pivot(simplex *lp, const constraint *rule) {
    /* A slight leaning, in a direction that no model has, keeps ties from cycling. */
    const clv_vec tie_breaker = clv_scale(clv_xyz(1, 0.618, 0.377), CLV_TIE_BREAK);
    double rates[4], least = INFINITY;
    uint32_t leaving = CLV_NONE;
    for (uint32_t i = 0; i < 4; i++) {
        const clv_ball *edge = &lp->edges[i];
        rates[i] = rule->share * edge->clearance - clv_dot(rule->plane.normal, edge->point);
        const double cost = edge->clearance + clv_dot(edge->point, tie_breaker);
        if (rates[i] <= CLV_ROUNDING * (clv_length(edge->point) + fabs(edge->clearance)) ||
            cost / rates[i] >= least)
            continue;
        least = cost / rates[i];
        leaving = i;
    }
    if (leaving == CLV_NONE) return false;
    clv_ball *edge = &lp->edges[leaving];
    *edge = (clv_ball){clv_scale(edge->point, 1 / rates[leaving]), edge->clearance / rates[leaving]};
    for (uint32_t i = 0; i < 4; i++)
        if (i != leaving) step_along(&lp->edges[i], *edge, -rates[i]);
    step_along(&lp->corner, *edge, -violation(rule, &lp->corner));
    return true;
}

static void add_boundary(simplex *lp, clv_plane plane) {
    lp->known[lp->known_count++] = (constraint){plane, 0};
}

static clv_plane plane_through(clv_vec point, clv_vec normal) {
    return (clv_plane){normal, clv_dot(normal, point)};
}

/* It starts at a corner of the bounds, with a clearance greater than any there can be. */
static void start_simplex(simplex *lp, const clv_interior *interior, const clv_tri *track) {
    const clv_bounds *bounds = &interior->bounds;
    lp->corner = (clv_ball){bounds->max, 4 * CLV_WORLD_LIMIT};
    lp->edges[3] = (clv_ball){.clearance = 1};
    lp->known_count = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        lp->edges[axis] = (clv_ball){clv_axis(axis), 0};
        add_boundary(lp, (clv_plane){clv_axis(axis), bounds->min.at[axis]});
        add_boundary(lp, clv_flip((clv_plane){clv_axis(axis), bounds->max.at[axis]}));
    }
    if (!track) return;
    const clv_vec normal = clv_unit(clv_tri_normal(track));
    for (uint32_t i = 0; i < 3; i++)
        add_boundary(lp, plane_through(track->at[i], clv_unit(clv_cross(normal, clv_tri_edge(track, i)))));
    add_boundary(lp, plane_through(track->at[0], normal));
    add_boundary(lp, plane_through(track->at[1], clv_scale(normal, -1)));
}

/* A triangle's own plane allows long strides over a flat surface, but can stop short beside an edge. */
static constraint constraint_of(const clv_tri *triangle, clv_ball from, bool strides, double noise) {
    const clv_vec normal = clv_unit(clv_tri_normal(triangle));
    const double height = clv_dot(normal, clv_sub(from.point, triangle->at[0]));
    if (strides && fabs(height) >= from.clearance - noise && height != 0)
        return (constraint){plane_through(triangle->at[0], clv_scale(normal, height > 0 ? 1 : -1)), 1};
    const clv_vec foot = clv_tri_nearest(triangle, from.point);
    return (constraint){plane_through(foot, clv_unit(clv_sub(from.point, foot))), 1};
}

static const constraint *most_violated(const simplex *lp) {
    const constraint *worst = lp->known;
    for (const constraint *rule = lp->known; rule < lp->known + lp->known_count; rule++)
        if (violation(rule, &lp->corner) > violation(worst, &lp->corner)) worst = rule;
    return worst;
}

/* Solves one linear program. Returns the start where nothing is gained. */
static clv_ball climb_once(const clv_interior *interior, clv_ball from, const clv_tri *track, bool strides) {
    const double slack = interior->noise / 16;
    simplex lp;
    start_simplex(&lp, interior, track);
    const uint32_t fixed = lp.known_count;
    for (uint32_t turn = 0; turn < MAX_PIVOTS && lp.corner.clearance > from.clearance + 2 * slack; turn++) {
        const constraint *worst = most_violated(&lp);
        if (violation(worst, &lp.corner) <=
            slack / 2) { /* it keeps those known, so ask the meshes for another */
            const clv_vec point = lp.corner.point;
            clv_wall wall = clv_first_wall(interior, from.point, point);
            if (wall.at == 1) {
                wall = clv_nearest_wall(interior, point, 0, lp.corner.clearance);
                if (wall.at >= lp.corner.clearance - slack)
                    return clv_interior_holds(interior, point) ? (clv_ball){point, wall.at} : from;
            }
            const uint32_t slot = lp.known_count < MAX_CONSTRAINTS ? lp.known_count++
                                                                   : fixed + turn % (MAX_CONSTRAINTS - fixed);
            lp.known[slot] = constraint_of(&wall.triangle, from, strides, slack);
            worst = &lp.known[slot];
        }
        if (!pivot(&lp, worst)) break;
    }
    return from;
}

clv_ball clv_climb(const clv_interior *interior, clv_ball start, const clv_tri *track) {
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        clv_ball higher = climb_once(interior, start, track, true);
        if (higher.clearance <= start.clearance) higher = climb_once(interior, start, track, false);
        if (higher.clearance <= start.clearance) break;
        start = higher;
    }
    return start;
}
