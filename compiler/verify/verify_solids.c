/* What each tree holds, against the brushes. Space that the brushes leave open may be solid in the
 * tree, as the outside is, but no wall of the tree may stand clear of them. */
#include "game/keys.h"
#include "verify/inspection.h"

static uint32_t blockers(uint32_t hull) {
    return hull ? CLV_BLOCKS_PLAYER : CLV_BLOCKS_SIGHT;
}

static bool is_blocked(const clv_inspection *job, uint32_t hull, clv_vec point, double depth) {
    return clv_brush_set_touched(&job->brushes, job->level->hulls->boxes[hull], point, depth) &
           blockers(hull);
}

static void check_open_point(clv_inspection *job, uint32_t hull, clv_vec point) {
    job->tally->tested++;
    if (is_blocked(job, hull, point, CLV_VERIFY_DEPTH))
        clv_report_fault(job, point, NULL, "hull %u is open inside a brush", hull);
}

static void check_wall(clv_inspection *job, uint32_t hull, const clv_border *wall) {
    if (clv_winding_width(wall->winding) < CLV_VERIFY_DEPTH) return;
    for (uint32_t i = wall->winding->count + 1; i--;) {
        const clv_vec point = clv_polygon_probe(wall->winding, i);
        if (!clv_opens_wide(job, hull, point, wall->plane.normal)) continue;
        job->tally->tested++;
        if (is_blocked(job, hull, point, CLV_VERIFY_DEPTH))
            clv_report_fault(job, point, NULL, "a wall of hull %u is sunk into a brush", hull);
        else if (is_blocked(job, hull, point, -CLV_VERIFY_DEPTH))
            continue;
        else if (!job->scene && (job->level->collision_derived || job->level->collision.triangles.count))
            job->tally->undecided++; /* the file lacks its clip brushes, or those that stood in for a mesh */
        else
            clv_report_fault(job, point, NULL, "hull %u has an invisible wall, with no brush behind it",
                             hull);
        return;
    }
}

static bool is_roomy(const clv_cell *cell, clv_vec inside) {
    for (uint32_t i = 0; i < cell->plane_count; i++)
        if (clv_height(&cell->planes[i], inside) > -CLV_VERIFY_SLACK) return false;
    return true;
}

/* A small brush could hide between the other samples. */
static void check_brushes(clv_inspection *job, uint32_t hull) {
    CLV_EACH (const clv_set_brush, member, job->brushes.list) {
        const clv_vec inside =
            member->brush ? clv_cell_sample(&member->brush->shape.cell) : clv_bounds_centre(&member->bounds);
        if (!(member->contents & blockers(hull))) continue;
        if (clv_is_open(clv_hull_contents_at(job->level, job->model, hull, inside)))
            check_open_point(job, hull, inside);
        else
            job->tally->tested++;
    }
}

static void check_hull(clv_inspection *job, uint32_t hull, const clv_leaf_cells *space) {
    CLV_EACH (const clv_leaf_cell, volume, space->cells) {
        const clv_vec inside = clv_cell_sample(&volume->cell);
        if (clv_is_open(volume->contents) && is_roomy(&volume->cell, inside))
            check_open_point(job, hull, inside);
    }
    CLV_EACH (const clv_border, border, space->borders)
        if (!clv_is_open(space->cells.at[border->cells[CLV_BACK]].contents)) check_wall(job, hull, border);
    check_brushes(job, hull);
}

/* A bit for each hull that the model's entity asks to have empty. */
static uint32_t omitted_hulls(const clv_inspection *job) {
    for (uint32_t i = 0; i < job->level->entities.count; i++)
        if (clv_entity_model(job->level, i) == job->model)
            return clv_omitted_hulls(&job->level->entities.at[i]);
    return 0;
}

void clv_verify_hulls(clv_inspection *job) {
    const int32_t *roots = job->level->models.at[job->model].roots;
    if (!job->level->collision_derived && !job->scene) check_hull(job, 0, &job->space);
    if (!job->level->clip_nodes.count || (job->model && !roots[1] && !roots[2]))
        return; /* it was made without clip hulls */
    const uint32_t omitted = omitted_hulls(job);
    for (uint32_t hull = 1; hull < job->level->hulls->count; hull++) {
        clv_leaf_cells space;
        if (!(omitted >> hull & 1) && clv_leaf_cells_build(&job->arena, job->level, job->model, hull, &space))
            check_hull(job, hull, &space);
    }
}

/* Of the liquids that overlap, the most harmful wins. */
static uint32_t liquid_at(const clv_inspection *job, clv_vec point, double depth) {
    return clv_main_contents(clv_brush_set_touched(&job->brushes, (clv_bounds){0}, point, depth) &
                             CLV_LIQUID);
}

static void check_liquid(clv_inspection *job, clv_vec point) {
    const uint32_t found = clv_hull_contents_at(job->level, job->model, 0, point),
                   meant = liquid_at(job, point, CLV_VERIFY_DEPTH);
    if (clv_is_at_visblocker(job, point)) return;
    job->tally->tested++;
    if (clv_is_open(found) && clv_main_contents(found & CLV_LIQUID) != meant &&
        meant == liquid_at(job, point, -CLV_VERIFY_DEPTH))
        clv_report_fault(job, point, NULL, "the level has %s where the source has %s",
                         clv_contents_name(found), clv_contents_name(meant));
}

void clv_verify_contents(clv_inspection *job) {
    check_hull(job, 0, &job->space);
    CLV_EACH (const clv_leaf_cell, volume, job->space.cells)
        if (clv_is_open(volume->contents)) check_liquid(job, clv_cell_sample(&volume->cell));
    CLV_EACH (const clv_set_brush, member, job->brushes.list)
        if (member->contents & CLV_LIQUID) check_liquid(job, clv_cell_sample(&member->brush->shape.cell));
    CLV_EACH (const clv_occupant, occupant, job->scene->occupants)
        if (!job->model && !occupant->may_be_outside &&
            !is_blocked(job, 0, occupant->position, -CLV_VERIFY_DEPTH) &&
            !clv_is_open(clv_hull_contents_at(job->level, 0, 0, occupant->position)))
            clv_report_fault(job, occupant->position, NULL,
                             "the space around the %.64s on line %u has been filled", occupant->classname,
                             occupant->line);
}
