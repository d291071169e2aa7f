/* Each patch becomes a grid, cut in each direction as finely as its own curves need. Then borders are
 * stitched: their vertices are welded, and each border edge takes in the vertices of other grids that lie on
 * its stretch of the curve. Both sides of a join then have the same edges, however they were cut. */
#include "formats/quake3/patches.h"

#include "geometry/box_index.h"

#include <string.h>

enum {
    MAX_SEGMENTS = 32, /* of one piece, in one direction */
    BISECTIONS = 24,
    /* Stitching may look at this many vertices for each that is on a border, and may add this many. */
    LOOKS_PER_VERTEX = 256,
    STITCHES_PER_VERTEX = 4,
    SPARE_STITCHES = 1 << 12,
};

/* Places along one direction of a patch, where piece i runs from i to i + 1. */
typedef CLV_ARRAY(double) patch_cuts;

typedef struct {
    clv_bezier_patch *patch;
    patch_cuts cuts[2];
} patch_grid;

typedef struct {
    clv_arena *arena;
    clv_box_index index;
    CLV_ARRAY(clv_bounds) points; /* the places of all border vertices, each once */
    uint64_t looks_left, stitches_left;
} stitcher;

/* ---- the surface ---- */

static uint32_t pieces_along(const clv_bezier_patch *patch, uint32_t direction) {
    return patch->size[direction] / 2;
}

/* Returns the first of the three control points that bear on a place. */
static uint32_t weigh(const clv_bezier_patch *patch, uint32_t direction, double place, double weights[3]) {
    const uint32_t last = pieces_along(patch, direction) - 1, piece = place < last ? (uint32_t)place : last;
    const double t = place - piece;
    weights[0] = (1 - t) * (1 - t);
    weights[1] = 2 * t * (1 - t);
    weights[2] = t * t;
    return 2 * piece;
}

/* The control points that bear on a place, with their weights. */
typedef struct {
    const clv_vertex *points[9];
    double weights[9];
    uint32_t count;
} patch_blend;

static patch_blend blend_at(const clv_bezier_patch *patch, const double place[2]) {
    double across[3], down[3];
    const uint32_t column = weigh(patch, 0, place[0], across), row = weigh(patch, 1, place[1], down);
    patch_blend blend = {.count = 0};
    for (uint32_t i = 0; i < 9; i++) {
        blend.points[blend.count] = &patch->control[(row + i / 3) * patch->size[0] + column + i % 3];
        blend.weights[blend.count] = down[i / 3] * across[i % 3];
        blend.count += blend.weights[blend.count] != 0;
    }
    return blend;
}

static clv_vec position_of(const patch_blend *blend) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < blend->count; i++)
        sum = clv_along(sum, clv_widen(blend->points[i]->position), blend->weights[i]);
    return sum;
}

static clv_vec position_at(const clv_bezier_patch *patch, const double place[2]) {
    const patch_blend blend = blend_at(patch, place);
    return position_of(&blend);
}

static clv_vertex vertex_at(const clv_bezier_patch *patch, const double place[2]) {
    const patch_blend blend = blend_at(patch, place);
    clv_vec normal = clv_xyz(0, 0, 0);
    double coordinates[4] = {0}, colour[4] = {0};
    for (uint32_t i = 0; i < blend.count; i++) {
        const clv_vertex *point = blend.points[i];
        const float own[] = {point->s, point->t, point->light_s, point->light_t};
        normal = clv_along(normal, clv_widen(point->normal), blend.weights[i]);
        for (uint32_t j = 0; j < 4; j++) {
            coordinates[j] += blend.weights[i] * own[j];
            colour[j] += blend.weights[i] * point->colour[j];
        }
    }
    clv_vertex made = {.position = clv_narrow(position_of(&blend)),
                       .s = (float)coordinates[0],
                       .t = (float)coordinates[1],
                       .light_s = (float)coordinates[2],
                       .light_t = (float)coordinates[3],
                       .normal = clv_narrow(clv_length(normal) > 0 ? clv_unit(normal) : normal)};
    for (uint32_t j = 0; j < 4; j++) made.colour[j] = (uint8_t)(colour[j] + 0.5);
    return made;
}

/* ---- grids ---- */

/* How far the middle of a quadratic curve is from its chord. */
static double bulge_of(clv_vec from, clv_vec control, clv_vec to) {
    const clv_vec chord = clv_sub(to, from), middle = clv_lerp(control, clv_lerp(from, to, 0.5), 0.5);
    const double squared = clv_dot(chord, chord);
    const double share = squared > 0 ? clv_clamp(clv_dot(clv_sub(middle, from), chord) / squared, 0, 1) : 0;
    return clv_distance(middle, clv_along(from, chord, share));
}

static clv_vec control_point(const clv_bezier_patch *patch, uint32_t column, uint32_t row) {
    return clv_widen(patch->control[row * patch->size[0] + column].position);
}

/* How far a piece whose lines are all straight is from two triangles on its corners. */
static double twist_of(const clv_bezier_patch *patch, uint32_t column, uint32_t row) {
    const clv_vec a = control_point(patch, column, row), b = control_point(patch, column + 2, row),
                  c = control_point(patch, column + 2, row + 2), d = control_point(patch, column, row + 2);
    const clv_vec normal = clv_cross(clv_sub(c, a), clv_sub(d, b));
    return clv_length(normal) > 0 ? fabs(clv_dot(clv_unit(normal), clv_sub(b, a))) / 2 : 0;
}

/* A line across a piece. Those along a row are the rows of control points, and those down a column lie where
 * the rows were cut. */
static void find_line(const patch_grid *grid, uint32_t direction, uint32_t piece, uint32_t line,
                      clv_vec curve[3]) {
    double weights[3];
    const uint32_t column = direction ? weigh(grid->patch, 0, grid->cuts[0].at[line], weights) : 2 * piece;
    for (uint32_t i = 0; i < 3; i++) {
        curve[i] = direction ? clv_xyz(0, 0, 0) : control_point(grid->patch, column + i, line);
        for (uint32_t j = 0; direction && j < 3; j++)
            curve[i] = clv_along(curve[i], control_point(grid->patch, column + j, 2 * piece + i), weights[j]);
    }
}

/* Of a piece that is one segment long in this direction. */
static double error_of(const patch_grid *grid, uint32_t direction, uint32_t piece, clv_patch_cut cut) {
    double error = 0;
    for (uint32_t line = 0; line < (direction ? grid->cuts[0].count : grid->patch->size[1]); line++) {
        clv_vec curve[3];
        find_line(grid, direction, piece, line, curve);
        error = clv_max(error, cut == CLV_CUT_AS_FACETS
                                   ? clv_distance(curve[1], clv_lerp(curve[0], curve[2], 0.5)) / 2
                                   : bulge_of(curve[0], curve[1], curve[2]));
    }
    for (uint32_t other = 0; cut == CLV_CUT_TO_DRAW && other < pieces_along(grid->patch, !direction); other++)
        error = clv_max(
            error, twist_of(grid->patch, 2 * (direction ? other : piece), 2 * (direction ? piece : other)));
    return error;
}

/* Halving the segments quarters their error. Any curve that is drawn has two at least. */
static uint32_t segments_for(double error, clv_patch_cut cut, uint32_t most) {
    const double allowed = cut == CLV_CUT_AS_FACETS ? CLV_FACET_ERROR : CLV_PATCH_ERROR;
    uint32_t segments = cut == CLV_CUT_TO_DRAW && error > CLV_PATCH_WELD && most > 1 ? 2 : 1;
    while (segments < most && error >= allowed * segments * segments) segments *= 2;
    return segments;
}

static bool cut_grid(clv_arena *arena, patch_grid *grid, clv_patch_cut cut, uint32_t most) {
    for (uint32_t direction = 0; direction < 2 && !arena->exhausted; direction++) {
        grid->cuts[direction].count = 0;
        CLV_PUSH(arena, grid->cuts[direction], 0);
        for (uint32_t piece = 0; piece < pieces_along(grid->patch, direction); piece++) {
            const uint32_t segments = segments_for(error_of(grid, direction, piece, cut), cut, most);
            for (uint32_t i = 1; i <= segments; i++)
                CLV_PUSH(arena, grid->cuts[direction], piece + (double)i / segments);
        }
    }
    return !arena->exhausted;
}

/* As finely as keeps them all within their limit. */
static bool cut_grids(clv_arena *arena, patch_grid *grids, uint32_t count, clv_patch_cut cut) {
    double triangles = INFINITY;
    for (uint32_t most = MAX_SEGMENTS; most && triangles > CLV_PATCH_TRIANGLES; most /= 2) {
        triangles = 0;
        for (patch_grid *grid = grids; grid < grids + count; grid++) {
            if (!cut_grid(arena, grid, cut, most)) return false;
            triangles += 2.0 * (grid->cuts[0].count - 1) * (grid->cuts[1].count - 1);
        }
    }
    return true;
}

static bool add_grid_vertices(clv_arena *arena, const patch_grid *grid) {
    clv_bezier_patch *patch = grid->patch;
    if (!CLV_RESERVE(arena, patch->vertices, (size_t)grid->cuts[0].count * grid->cuts[1].count)) return false;
    CLV_EACH (const double, down, grid->cuts[1])
        CLV_EACH (const double, across, grid->cuts[0])
            patch->vertices.at[patch->vertices.count++] = vertex_at(patch, (const double[]){*across, *down});
    return true;
}

/* ---- welding ---- */

typedef CLV_ARRAY(clv_vec3 *) border_places;

static void list_border(clv_arena *arena, const patch_grid *grid, border_places *places) {
    const uint32_t width = grid->cuts[0].count, height = grid->cuts[1].count;
    for (uint32_t row = 0; row < height; row++)
        for (uint32_t column = 0; column < width; column += row && row < height - 1 ? width - 1 : 1)
            CLV_PUSH(arena, *places, &grid->patch->vertices.at[row * width + column].position);
}

static bool spend(uint64_t *left) {
    return *left && --*left;
}

/* Moves each border vertex to the first that is near it and has not moved, and indexes those. */
static bool weld(stitcher *job, const border_places *places) {
    clv_bounds *boxes = CLV_ALLOC(job->arena, clv_bounds, places->count);
    bool *moved = CLV_ZEROED(job->arena, bool, places->count);
    if (!boxes || !moved) return false;
    for (uint32_t i = 0; i < places->count; i++) boxes[i].min = boxes[i].max = clv_widen(*places->at[i]);
    if (!clv_box_index_build(job->arena, boxes, places->count, &job->index)) return false;
    for (uint32_t i = 0; i < places->count; i++) {
        if (moved[i]) continue;
        CLV_PUSH(job->arena, job->points, boxes[i]);
        const clv_bounds near = clv_bounds_padded(boxes[i], CLV_PATCH_WELD);
        for (uint32_t cursor = 0, other;
             (other = clv_box_index_next(&job->index, &near, &cursor)) != CLV_NONE;) {
            if (other <= i || moved[other]) continue;
            *places->at[other] = *places->at[i];
            moved[other] = true;
        }
    }
    return clv_box_index_build(job->arena, job->points.at, job->points.count, &job->index);
}

/* ---- stitching ---- */

/* A side of a grid's cell. */
typedef struct {
    double from[2], to[2];
    clv_vec ends[2]; /* as welded */
} cell_edge;

typedef struct {
    double share; /* of the way along its edge */
    uint32_t point;
} patch_stitch;

typedef CLV_ARRAY(patch_stitch) patch_stitches;

static void place_on(const cell_edge *edge, double share, double place[2]) {
    for (uint32_t i = 0; i < 2; i++) place[i] = edge->from[i] + share * (edge->to[i] - edge->from[i]);
}

/* The control points of an edge's own stretch of the curve. */
static void find_curve(const clv_bezier_patch *patch, const cell_edge *edge, clv_vec curve[3]) {
    double middle[2];
    place_on(edge, 0.5, middle);
    curve[0] = position_at(patch, edge->from);
    curve[2] = position_at(patch, edge->to);
    curve[1] = clv_lerp(clv_lerp(curve[0], curve[2], 0.5), position_at(patch, middle), 2);
}

static clv_vec point_on(const clv_vec curve[3], double t) {
    return clv_lerp(clv_lerp(curve[0], curve[1], t), clv_lerp(curve[1], curve[2], t), t);
}

/* Where a point lies on a curve between its ends, or else 0. */
static double share_of(const clv_vec curve[3], clv_vec point) {
    const clv_vec chord = clv_sub(curve[2], curve[0]);
    const double goal = clv_dot(point, chord);
    if (goal <= clv_dot(curve[0], chord) || goal >= clv_dot(curve[2], chord)) return 0;
    double share = 0.5, step = 0.25;
    for (uint32_t i = 0; i < BISECTIONS; i++, step /= 2)
        share += clv_dot(point_on(curve, share), chord) < goal ? step : -step;
    return clv_near(point_on(curve, share), point, 2 * CLV_PATCH_WELD) ? share : 0;
}

static int by_share(const void *a, const void *b) {
    const patch_stitch *first = a, *second = b;
    if (first->share != second->share) return first->share < second->share ? -1 : 1;
    return (first->point > second->point) - (first->point < second->point);
}

/* Adds a vertex for each point that lies on the edge, in order. */
static bool stitch_edge(stitcher *job, clv_bezier_patch *patch, const cell_edge *edge, patch_stitches *found,
                        clv_indices *outline) {
    clv_vec curve[3];
    find_curve(patch, edge, curve);
    const clv_bounds near = clv_bounds_padded(clv_bounds_of(curve, 3), 2 * CLV_PATCH_WELD);
    found->count = 0;
    for (uint32_t cursor = 0, i; (i = clv_box_index_next(&job->index, &near, &cursor)) != CLV_NONE;) {
        if (!spend(&job->looks_left)) return false;
        const clv_vec point = job->points.at[i].min;
        if (clv_near(point, edge->ends[0], 0) || clv_near(point, edge->ends[1], 0)) continue;
        const double share = share_of(curve, point);
        if (share > 0 &&
            !(spend(&job->stitches_left) && CLV_PUSH(job->arena, *found, (patch_stitch){share, i})))
            return false;
    }
    clv_sort(found->at, found->count, sizeof *found->at, by_share);
    CLV_EACH (const patch_stitch, stitch, *found) {
        double place[2];
        place_on(edge, stitch->share, place);
        clv_vertex vertex = vertex_at(patch, place);
        vertex.position = clv_narrow(job->points.at[stitch->point].min);
        if (!CLV_PUSH(job->arena, *outline, patch->vertices.count) ||
            !CLV_PUSH(job->arena, patch->vertices, vertex))
            return false;
    }
    return true;
}

/* The vertices around a cell, clockwise. */
static bool outline_cell(stitcher *job, const patch_grid *grid, uint32_t column, uint32_t row,
                         patch_stitches *found, clv_indices *outline) {
    const uint32_t width = grid->cuts[0].count, height = grid->cuts[1].count;
    const uint32_t columns[] = {column, column, column + 1, column + 1, column},
                   rows[] = {row, row + 1, row + 1, row, row};
    const bool on_border[] = {column == 0, row + 2 == height, column + 2 == width, row == 0};
    outline->count = 0;
    for (uint32_t side = 0; side < 4; side++) {
        const uint32_t from = rows[side] * width + columns[side],
                       to = rows[side + 1] * width + columns[side + 1];
        if (!CLV_PUSH(job->arena, *outline, from)) return false;
        if (!on_border[side]) continue;
        const clv_vertex *vertices = grid->patch->vertices.at;
        const cell_edge edge = {{grid->cuts[0].at[columns[side]], grid->cuts[1].at[rows[side]]},
                                {grid->cuts[0].at[columns[side + 1]], grid->cuts[1].at[rows[side + 1]]},
                                {clv_widen(vertices[from].position), clv_widen(vertices[to].position)}};
        if (!stitch_edge(job, grid->patch, &edge, found, outline)) return false;
    }
    return true;
}

static void add_triangle(clv_arena *arena, clv_bezier_patch *patch, uint32_t a, uint32_t b, uint32_t c) {
    CLV_PUSH(arena, patch->indices, a);
    CLV_PUSH(arena, patch->indices, b);
    CLV_PUSH(arena, patch->indices, c);
}

/* A cell with stitches becomes a fan about its middle. */
static void fill_cell(clv_arena *arena, const patch_grid *grid, uint32_t column, uint32_t row,
                      const clv_indices *outline) {
    clv_bezier_patch *patch = grid->patch;
    const uint32_t *around = outline->at;
    if (outline->count == 4) {
        add_triangle(arena, patch, around[0], around[1], around[2]);
        add_triangle(arena, patch, around[0], around[2], around[3]);
        return;
    }
    const double *across = grid->cuts[0].at + column, *down = grid->cuts[1].at + row;
    const double middle[] = {(across[0] + across[1]) / 2, (down[0] + down[1]) / 2};
    if (!CLV_PUSH(arena, patch->vertices, vertex_at(patch, middle))) return;
    for (uint32_t i = 0; i < outline->count; i++)
        add_triangle(arena, patch, patch->vertices.count - 1, around[i], around[(i + 1) % outline->count]);
}

bool clv_tessellate_patches(clv_arena *arena, clv_bezier_patch *patches, uint32_t count, clv_patch_cut cut) {
    patch_grid *grids = CLV_ZEROED(arena, patch_grid, count);
    for (uint32_t i = 0; grids && i < count; i++) grids[i].patch = &patches[i];
    if (!grids || !cut_grids(arena, grids, count, cut)) return false;
    border_places places = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!add_grid_vertices(arena, &grids[i])) return false;
        list_border(arena, &grids[i], &places);
    }
    stitcher job = {.arena = arena,
                    .stitches_left = (uint64_t)STITCHES_PER_VERTEX * places.count + SPARE_STITCHES};
    job.looks_left = job.stitches_left * (LOOKS_PER_VERTEX / STITCHES_PER_VERTEX);
    if (!weld(&job, &places)) return false;
    patch_stitches found = {0};
    clv_indices outline = {0};
    for (const patch_grid *grid = grids; grid < grids + count; grid++) {
        for (uint32_t row = 0; row + 1 < grid->cuts[1].count; row++) {
            for (uint32_t column = 0; column + 1 < grid->cuts[0].count; column++) {
                if (!outline_cell(&job, grid, column, row, &found, &outline)) return false;
                fill_cell(arena, grid, column, row, &outline);
            }
        }
    }
    return !arena->exhausted;
}
