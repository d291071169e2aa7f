/* Leaves against the shapes that the tree gives them. */
#include "base/bits.h"
#include "verify/inspection.h"

static bool holds_point(clv_box box, clv_vec point) {
    const clv_bounds room = clv_bounds_padded(clv_widen_box(box), 1); /* files round bounds to whole units */
    return clv_bounds_meet(&room, &(clv_bounds){point, point});
}

static bool holds_polygon(clv_box box, const clv_winding *polygon) {
    for (uint32_t i = 0; i < polygon->count; i++)
        if (!holds_point(box, polygon->points[i])) return false;
    return true;
}

/* A tree cuts only convex volumes, so a leaf is convex if it is just one of them. */
static void check_volume(clv_inspection *job, const clv_leaf_cell *volume, uint64_t *met) {
    job->tally->tested++;
    if (clv_has_bit(met, volume->leaf))
        clv_report_fault(job, clv_cell_sample(&volume->cell), NULL,
                         "leaf %u is in two places in the tree, so it is not convex", volume->leaf);
    else if (volume->leaf - 1 >= clv_world_leaves(job->level))
        clv_report_fault(job, clv_cell_sample(&volume->cell), NULL,
                         "leaf %u is open, but is not among those that the PVS covers", volume->leaf);
    clv_set_bit(met, volume->leaf);
}

/* Slivers, cracks and what lies outside the world do not count. */
static bool is_wall_outside(const clv_inspection *job, const clv_border *border, clv_box bounds) {
    const clv_winding *wall = border->winding;
    return !clv_is_open(job->space.cells.at[border->cells[CLV_BACK]].contents) &&
           clv_winding_width(wall) >= CLV_VERIFY_DEPTH &&
           holds_polygon(clv_level_model(job->level, 0).bounds, wall) && !holds_polygon(bounds, wall) &&
           clv_opens_wide(job, 0, clv_winding_centre(wall), border->plane.normal);
}

void clv_verify_leaves(clv_inspection *job) {
    uint64_t *met = CLV_ZEROED(&job->arena, uint64_t, job->level->leaves.count / 64 + 1);
    if (!met) return;
    CLV_EACH (const clv_leaf_cell, volume, job->space.cells)
        if (clv_is_open(volume->contents)) check_volume(job, volume, met);
    CLV_EACH (const clv_border, border, job->space.borders) {
        const uint32_t leaf = job->space.cells.at[border->cells[CLV_FRONT]].leaf;
        if (!clv_has_bit(met, leaf) || !is_wall_outside(job, border, job->level->leaves.at[leaf].bounds))
            continue;
        clv_clear_bit(met, leaf); /* one fault for a leaf is enough */
        const clv_vec centre = clv_winding_centre(border->winding);
        /* The other games' tools take bounds from portals, of which they drop the smallest. */
        if (job->level->dialect != CLV_DIALECT_QUAKE &&
            holds_point(job->level->leaves.at[leaf].bounds, centre))
            job->tally->undecided++;
        else
            clv_report_fault(job, centre, NULL,
                             "a wall of leaf %u lies outside its bounds, so engines will cull it", leaf);
    }
}
