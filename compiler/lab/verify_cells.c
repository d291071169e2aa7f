/* Leaves, and the portals between their clusters, against the shapes that the tree gives them. */
#include "lab/inspection.h"
#include "lab/methods.h"

static bool holds_polygon(clv_box box, const clv_winding *polygon) {
    const clv_bounds room = clv_bounds_padded(clv_widen_box(box), 1); /* files round bounds to whole units */
    for (uint32_t i = 0; i < polygon->count; i++)
        if (!clv_bounds_meet(&room, &(clv_bounds){polygon->points[i], polygon->points[i]})) return false;
    return true;
}

/* A tree cuts only convex volumes, so a leaf is convex if it is just one of them. */
void clv_verify_leaves(clv_inspection *job) {
    const clv_level *level = job->level;
    uint64_t *met = CLV_ZEROED(&job->arena, uint64_t, level->leaves.count / 64 + 1);
    if (!met) return;
    CLV_EACH (const clv_volume, volume, job->space.volumes) {
        if (!clv_is_open(volume->contents)) continue;
        job->tally->tested++;
        if (clv_has_bit(met, volume->leaf))
            clv_report_fault(job, clv_cell_sample(&volume->cell), NULL,
                             "leaf %u is in two places in the tree, so it is not convex", volume->leaf);
        else if (volume->leaf - 1 >= clv_world_leaves(level))
            clv_report_fault(job, clv_cell_sample(&volume->cell), NULL,
                             "leaf %u is open, but is not among those that the PVS covers", volume->leaf);
        clv_set_bit(met, volume->leaf);
    }
    const clv_bounds world = clv_widen_box(clv_level_model(level, 0).bounds);
    CLV_EACH (const clv_border, border, job->space.borders) {
        const uint32_t leaf = job->space.volumes.at[border->volumes[CLV_FRONT]].leaf;
        if (clv_is_open(job->space.volumes.at[border->volumes[CLV_BACK]].contents) ||
            !clv_has_bit(met, leaf) || clv_winding_girth(border->winding) < CLV_VERIFY_DEPTH ||
            !holds_polygon(clv_narrow_bounds(world), border->winding) ||
            holds_polygon(level->leaves.at[leaf].bounds, border->winding) ||
            !clv_opens_wide(job, 0, clv_winding_centre(border->winding), border->plane.normal))
            continue;
        clv_clear_bit(met, leaf);
        clv_report_fault(job, clv_winding_centre(border->winding), NULL,
                         "a wall of leaf %u lies outside its bounds, so engines will cull it", leaf);
    }
}

typedef struct {
    clv_inspection *job;
    clv_portal_graph portals;
    clv_vis_graph graph;
    const clv_winding **windings;
} doorways;

static uint32_t cluster_of(const doorways *doors, uint32_t leaf) {
    return leaf - 1 < doors->portals.leaf_clusters.count ? doors->portals.leaf_clusters.at[leaf - 1]
                                                         : CLV_NONE;
}

/* Detail may fill the cluster there, and a sliver of a leaf may lie between. */
static bool leads_into(const doorways *doors, clv_vec point, clv_vec way, uint32_t cluster) {
    static const double steps[] = {CLV_SAME_PLANE, CLV_TOUCHING, CLV_VERIFY_SLACK, CLV_VERIFY_DEPTH};
    const clv_level *level = doors->job->level;
    for (size_t i = 0; i < CLV_COUNT_OF(steps); i++) {
        const uint32_t leaf = clv_level_leaf_at(level, clv_narrow(clv_along(point, way, steps[i])));
        if (!clv_is_open(level->leaves.at[leaf].contents) || cluster_of(doors, leaf) == cluster) return true;
    }
    return false;
}

static bool is_thin(const clv_cell *cell, clv_vec normal) {
    const clv_interval heights = clv_heights(&(clv_plane){normal, 0}, cell->corners, cell->corner_count);
    return heights.high - heights.low < CLV_VERIFY_DEPTH;
}

/* Whether any portal of a cluster other than `except` passes through a point. */
static bool has_portal_at(const doorways *doors, uint32_t cluster, clv_vec point, uint32_t except) {
    if (cluster == CLV_NONE) return false;
    CLV_EACH_LINK (link, &doors->graph, cluster) {
        const clv_plane plane = clv_link_plane(&doors->graph, *link & ~1u);
        if (*link >> 1 != except && clv_polygon_holds(doors->windings[*link >> 1], &plane, point))
            return true;
    }
    return false;
}

/* A cluster too thin to find by a point shows itself by having another portal in the same place. */
static void check_portal(const doorways *doors, uint32_t index) {
    const clv_portal *portal = &doors->portals.portals.at[index];
    const clv_winding *winding = doors->windings[index];
    if (clv_winding_girth(winding) < CLV_VERIFY_DEPTH) return;
    for (uint32_t i = 0; i <= winding->count; i++) {
        const clv_vec point = clv_polygon_probe(winding, i);
        for (uint32_t side = 0; side < 2; side++) {
            if (leads_into(doors, point, clv_scale(clv_widen(portal->normal), side ? 1 : -1),
                           portal->clusters[side]) ||
                has_portal_at(doors, portal->clusters[side], point, index))
                continue;
            clv_report_fault(doors->job, point, NULL,
                             "portal %u does not lie between its clusters, %u and %u", index,
                             portal->clusters[0], portal->clusters[1]);
            return;
        }
    }
}

static void check_convex(const doorways *doors, const clv_volume *volume) {
    const uint32_t cluster = cluster_of(doors, volume->leaf);
    if (cluster == CLV_NONE || !clv_is_open(volume->contents)) return;
    const clv_vec inside = clv_cell_sample(&volume->cell);
    CLV_EACH_LINK (link, &doors->graph, cluster) {
        const clv_plane plane = clv_link_plane(&doors->graph, *link);
        const clv_winding *winding = doors->windings[*link >> 1];
        /* A plane that is taken from a small portal's corners is known less well far from them. */
        const double girth = clv_winding_girth(winding),
                     distance = clv_length(clv_sub(inside, winding->points[0]));
        if (girth * (clv_height(&plane, inside) - CLV_VERIFY_DEPTH) <= CLV_TOUCHING * (distance + 1) ||
            girth < CLV_VERIFY_DEPTH)
            continue;
        clv_report_fault(doors->job, inside, NULL,
                         "cluster %u is not convex: its leaf %u lies beyond its portal %u", cluster,
                         volume->leaf, *link >> 1);
        return;
    }
}

static void check_opening(const doorways *doors, const clv_border *border) {
    const clv_space *space = &doors->job->space;
    const clv_volume *front = &space->volumes.at[border->volumes[CLV_FRONT]],
                     *back = &space->volumes.at[border->volumes[CLV_BACK]];
    const uint32_t a = cluster_of(doors, front->leaf), b = cluster_of(doors, back->leaf);
    const clv_vec centre = clv_winding_centre(border->winding);
    if (!clv_is_open(back->contents) || a == b || clv_winding_girth(border->winding) < CLV_VERIFY_DEPTH ||
        is_thin(&front->cell, border->plane.normal) || is_thin(&back->cell, border->plane.normal) ||
        (has_portal_at(doors, a, centre, CLV_NONE) && has_portal_at(doors, b, centre, CLV_NONE)))
        return;
    if (doors->job->level->collision_derived && front->contents != back->contents)
        doors->job->tally->undecided++; /* other compilers can make liquids opaque */
    else
        clv_report_fault(doors->job, centre, NULL,
                         "leaves %u and %u meet, but no portal joins their clusters there", front->leaf,
                         back->leaf);
}

void clv_verify_portals(clv_inspection *job) {
    doorways doors = {.job = job};
    clv_error error;
    if (!clv_known_portals(&job->arena, job->level, &doors.portals, &error)) {
        if (!job->arena.exhausted) clv_report_fault(job, clv_xyz(0, 0, 0), NULL, "%.200s", error.message);
        return;
    }
    if (!doors.portals.leaf_clusters.count) {
        job->tally->skipped = "the file has none, and there is no .prt beside it";
        return;
    }
    const uint32_t count = doors.portals.portals.count;
    doors.windings = CLV_ALLOC(&job->arena, const clv_winding *, count);
    for (uint32_t i = 0; doors.windings && i < count; i++)
        doors.windings[i] = clv_portal_winding(&job->arena, &doors.portals, &doors.portals.portals.at[i]);
    if (!doors.windings || job->arena.exhausted ||
        !clv_vis_graph_build(&job->arena, &doors.portals, clv_cluster_count(&doors.portals), &doors.graph))
        return;
    job->tally->tested = count;
    for (uint32_t i = 0; i < count; i++) check_portal(&doors, i);
    CLV_EACH (const clv_volume, volume, job->space.volumes) check_convex(&doors, volume);
    CLV_EACH (const clv_border, border, job->space.borders) check_opening(&doors, border);
}
