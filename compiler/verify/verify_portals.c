/* The portals between clusters, against the shapes that the tree gives the leaves. */
#include "measure/level_portals.h"
#include "verify/inspection.h"
#include "vis/methods/vis_graph.h"

typedef struct {
    clv_inspection *job;
    clv_portal_graph portals;
    clv_vis_graph graph;
    const clv_winding **windings;
    uint32_t *first_leaves; /* of each cluster; 0 where it has none */
} portal_check;

static uint32_t cluster_of(const portal_check *check, uint32_t leaf) {
    return leaf - 1 < check->portals.leaf_clusters.count ? check->portals.leaf_clusters.at[leaf - 1]
                                                         : CLV_NONE;
}

/* In doubles, since far from the origin a float cannot name a point in a thin leaf. */
static uint32_t leaf_at(const clv_level *level, clv_vec point) {
    int32_t at = level->models.at[0].roots[0];
    while (at >= 0) {
        const clv_plane plane = clv_node_plane(level, level->nodes.at[at].plane);
        at = level->nodes.at[at].children[clv_height(&plane, point) < 0];
    }
    return (uint32_t)~at;
}

/* Detail may fill the cluster there, a sliver of a leaf may lie between, and a thin cluster may end at a
 * visblocker. */
static bool leads_into(const portal_check *check, clv_vec point, clv_vec way, uint32_t cluster) {
    static const double steps[] = {CLV_SAME_PLANE, CLV_TOUCHING, CLV_VERIFY_SLACK, CLV_VERIFY_DEPTH};
    const clv_level *level = check->job->level;
    for (size_t i = 0; i < CLV_COUNT_OF(steps); i++) {
        const uint32_t leaf = leaf_at(level, clv_along(point, way, steps[i]));
        if (!clv_is_open(level->leaves.at[leaf].contents) || cluster_of(check, leaf) == cluster ||
            clv_visblocker_parts(&check->portals, leaf, check->first_leaves[cluster]))
            return true;
    }
    return false;
}

static bool is_thin(const clv_cell *cell, clv_vec normal) {
    const clv_interval heights = clv_heights(&(clv_plane){normal, 0}, cell->corners, cell->corner_count);
    return heights.high - heights.low < CLV_VERIFY_DEPTH;
}

/* Whether any portal of a cluster other than `except` passes through a point. */
static bool has_portal_at(const portal_check *check, uint32_t cluster, clv_vec point, uint32_t except) {
    if (cluster == CLV_NONE) return false;
    CLV_EACH_LINK (link, &check->graph, cluster) {
        const clv_plane plane = clv_link_plane(&check->graph, *link & ~1u);
        if (*link >> 1 != except && clv_polygon_holds(check->windings[*link >> 1], &plane, point))
            return true;
    }
    return false;
}

/* The other games' tools work in floats, which leaves a portal's edges up to a few tenths of a unit out. */
static bool has_exact_portals(const portal_check *check) {
    return check->job->level->dialect == CLV_DIALECT_QUAKE;
}

static bool are_joined(const portal_check *check, uint32_t a, uint32_t b) {
    if (a == CLV_NONE) return false;
    CLV_EACH_LINK (link, &check->graph, a) {
        const uint32_t *sides = check->portals.portals.at[*link >> 1].clusters;
        if (sides[0] == b || sides[1] == b) return true;
    }
    return false;
}

/* A cluster too thin to find by a point shows itself by having another portal in the same place. */
static void check_portal(const portal_check *check, uint32_t index) {
    const clv_portal *portal = &check->portals.portals.at[index];
    const clv_winding *winding = check->windings[index];
    if (clv_winding_width(winding) < CLV_VERIFY_DEPTH) return;
    for (uint32_t i = has_exact_portals(check) ? 0 : winding->count; i <= winding->count; i++) {
        const clv_plane plane = {clv_widen(portal->normal), portal->dist};
        const clv_vec probe = clv_polygon_probe(winding, i);
        const double height =
            clv_height(&plane, probe); /* of its corners' rounding, unless it is misplaced */
        const clv_vec point = clv_along(probe, plane.normal, fabs(height) < CLV_WELD ? -height : 0);
        for (uint32_t side = 0; side < 2; side++) {
            if (leads_into(check, point, clv_scale(clv_widen(portal->normal), side ? 1 : -1),
                           portal->clusters[side]) ||
                has_portal_at(check, portal->clusters[side], point, index))
                continue;
            clv_report_fault(check->job, point, NULL,
                             "portal %u does not lie between its clusters, %u and %u", index,
                             portal->clusters[0], portal->clusters[1]);
            return;
        }
    }
}

static void check_convex(const portal_check *check, const clv_leaf_cell *volume) {
    const uint32_t cluster = cluster_of(check, volume->leaf);
    if (cluster == CLV_NONE || !clv_is_open(volume->contents)) return;
    const clv_vec inside = clv_cell_sample(&volume->cell);
    CLV_EACH_LINK (link, &check->graph, cluster) {
        const clv_plane plane = clv_link_plane(&check->graph, *link);
        const clv_winding *winding = check->windings[*link >> 1];
        /* A plane that is taken from a small portal's corners is known less well far from them. */
        const double width = clv_winding_width(winding), distance = clv_distance(inside, winding->points[0]);
        if (width * (clv_height(&plane, inside) - CLV_VERIFY_DEPTH) <= CLV_TOUCHING * (distance + 1) ||
            width < CLV_VERIFY_DEPTH)
            continue;
        clv_report_fault(check->job, inside, NULL,
                         "cluster %u is not convex: its leaf %u lies beyond its portal %u", cluster,
                         volume->leaf, *link >> 1);
        return;
    }
}

static void check_opening(const portal_check *check, const clv_border *border) {
    const clv_leaf_cells *space = &check->job->space;
    const clv_leaf_cell *front = &space->cells.at[border->cells[CLV_FRONT]],
                        *back = &space->cells.at[border->cells[CLV_BACK]];
    const uint32_t a = cluster_of(check, front->leaf), b = cluster_of(check, back->leaf);
    const clv_vec centre = clv_winding_centre(border->winding);
    if (!clv_is_open(back->contents) || a == b ||
        clv_visblocker_parts(&check->portals, front->leaf, back->leaf) ||
        clv_winding_width(border->winding) < CLV_VERIFY_DEPTH ||
        is_thin(&front->cell, border->plane.normal) || is_thin(&back->cell, border->plane.normal) ||
        (!has_exact_portals(check) && are_joined(check, a, b)) ||
        (has_portal_at(check, a, centre, CLV_NONE) && has_portal_at(check, b, centre, CLV_NONE)))
        return;
    const clv_level *level = check->job->level;
    if (level->dialect == CLV_DIALECT_QUAKE3 ||
        (level->collision_derived && front->contents != back->contents))
        check->job->tally->undecided++; /* other compilers can make liquids opaque, or have antiportals */
    else
        clv_report_fault(check->job, centre, NULL,
                         "leaves %u and %u meet, but no portal joins their clusters there", front->leaf,
                         back->leaf);
}

void clv_verify_portals(clv_inspection *job) {
    portal_check check = {.job = job};
    clv_error error;
    if (!clv_known_portals(&job->arena, job->level, &check.portals, &error)) {
        if (!job->arena.exhausted) clv_report_fault(job, clv_xyz(0, 0, 0), NULL, "%.200s", error.message);
        return;
    }
    if (!check.portals.leaf_clusters.count) {
        job->tally->skipped = "the file has none, and there is no .prt beside it";
        return;
    }
    const uint32_t count = check.portals.portals.count;
    check.windings = CLV_ALLOC(&job->arena, const clv_winding *, count);
    for (uint32_t i = 0; check.windings && i < count; i++)
        check.windings[i] = clv_portal_winding(&job->arena, &check.portals, &check.portals.portals.at[i]);
    check.first_leaves = CLV_ZEROED(&job->arena, uint32_t, clv_cluster_count(&check.portals));
    for (uint32_t leaf = check.portals.leaf_clusters.count; check.first_leaves && leaf; leaf--)
        if (cluster_of(&check, leaf) != CLV_NONE) check.first_leaves[cluster_of(&check, leaf)] = leaf;
    if (!check.windings || job->arena.exhausted ||
        !clv_vis_graph_build(&job->arena, &check.portals, clv_cluster_count(&check.portals), &check.graph))
        return;
    job->tally->tested = count;
    for (uint32_t i = 0; i < count; i++) check_portal(&check, i);
    CLV_EACH (const clv_leaf_cell, volume, job->space.cells) check_convex(&check, volume);
    CLV_EACH (const clv_border, border, job->space.borders) check_opening(&check, border);
}
