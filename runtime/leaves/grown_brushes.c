#include "leaves/grown_brushes.h"

#include "geometry/box_index.h"
#include "level/level.h"

#include <cleave/space.h>

typedef struct {
    clv_polyhedron shape;
    uint32_t model;
} grown_solid;

typedef struct {
    const clv_level *level;
    clv_arena *arena, shapes, scratch;
    clv_bounds box;
    bool drops_outside; /* by the middle of each piece */
    CLV_ARRAY(grown_solid) solids;
    CLV_ARRAY(clv_bounds) bounds; /* of each */
    clv_box_index index;
    clv_outlines *outlines;
} hull_outliner;

static void add_grown_plane(hull_outliner *job, clv_planes *planes, clv_plane plane) {
    CLV_PUSH(&job->shapes, *planes,
             (clv_plane){plane.normal,
                         plane.dist - clv_bounds_heights(&job->box, &(clv_plane){plane.normal, 0}).low});
}

static void add_solid(hull_outliner *job, const clv_planes *planes, uint32_t model) {
    grown_solid solid = {.model = model};
    if (clv_polyhedron_build(&job->shapes, &job->scratch, planes->at, planes->count, &solid.shape) ==
            CLV_SHAPE_SOUND &&
        CLV_PUSH(&job->shapes, job->solids, solid))
        CLV_PUSH(&job->shapes, job->bounds, clv_bounds_padded(solid.shape.cell.bounds, CLV_WELD));
}

static void grow_brush(hull_outliner *job, const clv_brush *brush, uint32_t side_count) {
    clv_planes planes = {0};
    for (uint32_t i = 0; i < side_count; i++) {
        const clv_brush_side *side = &job->level->collision.sides.at[brush->sides.first + i];
        add_grown_plane(job, &planes, (clv_plane){clv_widen(side->normal), side->dist});
    }
    add_solid(job, &planes, brush->model);
}

/* Its sides face along the axes, along its normal, and square to each edge and each axis. */
static void grow_triangle(hull_outliner *job, const clv_triangle *triangle, uint32_t model) {
    clv_vec corners[3], ways[13];
    for (uint32_t i = 0; i < 3; i++) corners[i] = clv_widen(triangle->corners[i]);
    for (uint32_t i = 0; i < 12; i++)
        ways[i] = i < 3 ? clv_axis(i)
                        : clv_cross(clv_sub(corners[(i + 1) % 3], corners[i % 3]), clv_axis(i / 3 - 1));
    ways[12] = clv_area_vector(corners, 3);
    clv_planes planes = {0};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(ways); i++) {
        if (clv_length(ways[i / 2]) < CLV_TOUCHING) continue;
        const clv_vec normal = clv_scale(clv_unit(ways[i / 2]), i % 2 ? -1 : 1);
        add_grown_plane(job, &planes,
                        (clv_plane){normal, clv_heights(&(clv_plane){normal, 0}, corners, 3).high});
    }
    add_solid(job, &planes, model);
}

/* Whether a solid may hide some of a piece. Of two that are flush, the first keeps the surface. */
static bool may_bury(const clv_cell *cell, const clv_winding *piece, clv_vec normal, bool wins_ties) {
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        const clv_interval heights = clv_winding_heights(piece, &cell->planes[i]);
        if (heights.low < -CLV_WELD) continue;
        if (heights.high > CLV_WELD || (!wins_ties && clv_dot(normal, cell->planes[i].normal) > 0))
            return false;
    }
    return true;
}

typedef CLV_ARRAY(const clv_winding *) winding_list;

static winding_list subtract(clv_arena *scratch, const winding_list *pieces, const clv_cell *cell,
                             clv_vec normal, bool wins_ties) {
    winding_list left = {0};
    for (uint32_t i = 0; i < pieces->count; i++) {
        const clv_winding *parts[2] = {NULL, pieces->at[i]};
        if (!may_bury(cell, pieces->at[i], normal, wins_ties)) {
            CLV_PUSH(scratch, left, pieces->at[i]);
            continue;
        }
        for (uint32_t side = 0; parts[CLV_BACK] && side < cell->plane_count; side++) {
            clv_winding_split(scratch, parts[CLV_BACK], &cell->planes[side], CLV_WELD, parts);
            if (parts[CLV_FRONT]) CLV_PUSH(scratch, left, parts[CLV_FRONT]);
        }
    }
    return left;
}

static void outline_side(hull_outliner *job, uint32_t own, const clv_winding *side, clv_vec normal) {
    const uint32_t model = job->solids.at[own].model;
    const clv_bounds bounds = clv_winding_bounds(side);
    winding_list pieces = {0};
    CLV_PUSH(&job->scratch, pieces, side);
    for (uint32_t cursor = 0, other;
         pieces.count && (other = clv_box_index_next(&job->index, &bounds, &cursor)) != CLV_NONE;)
        if (other != own && job->solids.at[other].model == model)
            pieces = subtract(&job->scratch, &pieces, &job->solids.at[other].shape.cell, normal, other < own);
    for (uint32_t i = 0; i < pieces.count; i++) {
        const clv_vec3 middle = clv_narrow(clv_winding_centre(pieces.at[i]));
        if (clv_winding_width(pieces.at[i]) < CLV_WELD ||
            (job->drops_outside && !model &&
             job->level->leaves.at[clv_level_leaf_at(job->level, middle)].contents == CLV_SOLID))
            continue;
        const clv_outline kept = {clv_winding_copy(job->arena, pieces.at[i]), {0, model}};
        if (kept.winding) CLV_PUSH(job->arena, *job->outlines, kept);
    }
    clv_arena_rewind(&job->scratch, (clv_mark){0});
}

/* And frees the job's memory. */
static void outline_solids(hull_outliner *job) {
    if (!job->shapes.exhausted &&
        clv_box_index_build(&job->shapes, job->bounds.at, job->bounds.count, &job->index)) {
        for (uint32_t i = 0; i < job->solids.count; i++) {
            const clv_polyhedron *shape = &job->solids.at[i].shape;
            for (uint32_t side = 0; side < shape->cell.plane_count; side++)
                if (shape->sides[side])
                    outline_side(job, i, shape->sides[side], shape->cell.planes[side].normal);
        }
    }
    clv_arena_retire(&job->shapes, job->arena);
    clv_arena_retire(&job->scratch, job->arena);
}

void clv_outline_grown_brushes(clv_arena *arena, const clv_level *level, clv_box box, uint32_t mask,
                               clv_outlines *outlines) {
    const clv_collision *collision = &level->collision;
    hull_outliner job = {.level = level,
                         .arena = arena,
                         .box = clv_widen_box(box),
                         .drops_outside = true,
                         .outlines = outlines};
    CLV_EACH (const clv_brush, brush, collision->brushes)
        if (brush->contents & mask) grow_brush(&job, brush, brush->sides.count);
    for (uint32_t i = 0; i < collision->triangle_traits.count; i++) {
        const clv_triangle_traits *traits = &collision->triangle_traits.at[i];
        if (traits->contents & mask && traits->stops & CLV_STOPS_BOXES)
            grow_triangle(&job, &collision->triangles.at[i], traits->model);
    }
    outline_solids(&job);
}

void clv_outline_brushes(clv_arena *arena, const clv_level *level, uint32_t model, uint32_t mask,
                         clv_outlines *outlines) {
    hull_outliner job = {.level = level, .arena = arena, .outlines = outlines};
    for (uint32_t i = 0; i < level->collision.brushes.count; i++) {
        const clv_brush *brush = &level->collision.brushes.at[i];
        if (brush->model == model && brush->contents & mask)
            grow_brush(&job, brush, clv_level_brush(level, i).side_count);
    }
    outline_solids(&job);
}
