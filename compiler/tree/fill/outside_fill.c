#include "tree/fill/outside_fill.h"

#include "base/text.h"
#include "support/batches.h"
#include "tree/fill/cracks.h"

enum { FACETS_PER_TASK = 512 };

static void flood_outside(clv_arena *scratch, clv_cell_graph *graph) {
    clv_flood wave = {graph, CLV_UNREACHED, CLV_OUTSIDE, scratch, {0}};
    CLV_EACH (clv_fill_cell, cell, graph->cells) cell->reach = CLV_UNREACHED;
    for (uint32_t cell = 0; cell < graph->cells.count; cell++)
        if (clv_graph_is_outermost(graph, cell)) clv_flood_enter(&wave, cell);
    clv_flood_spread(&wave);
}

/* Floods from around every entity, and returns whether that reached anything. */
static bool flood_inside(clv_flood *wave, const clv_scene *scene, uint32_t hull) {
    const clv_game *game = scene->game;
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const bool has_body = hull && !clv_name_starts(occupant->classname, "light");
        for (uint32_t i = 0; i < (has_body ? game->body_offset_count : 1); i++) {
            const clv_vec place =
                has_body ? clv_add(occupant->position, game->body_offsets[i]) : occupant->position;
            uint32_t cells[8];
            clv_graph_cells_beside(wave->graph, place, cells);
            for (uint32_t corner = 0; corner < 8; corner++)
                if (cells[corner] != CLV_NONE) clv_flood_enter(wave, cells[corner]);
        }
    }
    const bool reached = wave->stack.count > 0;
    clv_flood_spread(wave);
    return reached;
}

/* How many of an entity's corners are in cells that are outside, and in others. */
typedef struct {
    uint32_t outside, within;
    uint32_t cell; /* one of the first */
} exposure;

static exposure exposure_of(const clv_cell_graph *graph, const clv_occupant *occupant) {
    exposure found = {.cell = CLV_NONE};
    uint32_t cells[8];
    clv_graph_cells_beside(graph, occupant->position, cells);
    for (uint32_t corner = 0; corner < 8; corner++) {
        if (cells[corner] == CLV_NONE) continue;
        const bool outside = graph->cells.at[cells[corner]].reach == CLV_OUTSIDE;
        found.within += !outside;
        if (outside && !found.outside++) found.cell = cells[corner];
    }
    return found;
}

/* Only hull 0 can have cracks: the others' brushes are grown already. */
static bool may_have_cracks(const clv_cell_graph *graph, const clv_scene *scene, uint32_t hull) {
    CLV_EACH (const clv_occupant, occupant, scene->occupants)
        if (!hull && exposure_of(graph, occupant).outside) return true;
    return false;
}

uint32_t clv_fill_leaking_cell(const clv_fill *fill, const clv_occupant *occupant) {
    const exposure real = exposure_of(&fill->graph, occupant);
    if (occupant->may_be_outside || real.outside < 8) return CLV_NONE;
    const exposure caulked = fill->caulked ? exposure_of(fill->caulked, occupant) : real;
    return caulked.within ? CLV_NONE : caulked.cell;
}

static bool leaks(const clv_fill *fill, const clv_scene *scene) {
    CLV_EACH (const clv_occupant, occupant, scene->occupants)
        if (clv_fill_leaking_cell(fill, occupant) != CLV_NONE) return true;
    return false;
}

/* For a map that does not leak. Two floods from the entities: as far as the structure, and again as far as
 * any solid detail. */
static clv_verdict find_inside(clv_arena *scratch, clv_fill *fill, const clv_scene *scene, uint32_t hull) {
    clv_cell_graph *graph = &fill->graph;
    if (fill->caulked) clv_flood_cracks(scratch, graph);
    if (!flood_inside(&(clv_flood){graph, CLV_UNREACHED, CLV_SEALED_IN, scratch, {0}}, scene, hull))
        return CLV_UNOCCUPIED;
    if (hull && scene->game->keeps_hull_pockets) {
        CLV_EACH (clv_fill_cell, cell, graph->cells)
            if (cell->reach != CLV_OUTSIDE) cell->reach = CLV_OPEN;
        return CLV_SEALED;
    }
    if (!flood_inside(&(clv_flood){graph, CLV_SEALED_IN, CLV_OPEN, scratch, {0}}, scene, hull)) {
        CLV_EACH (clv_fill_cell, cell, graph->cells) /* every entity is inside detail */
            if (cell->reach == CLV_SEALED_IN && !clv_is_opaque(cell->leaf->kind)) cell->reach = CLV_OPEN;
    }
    return CLV_SEALED;
}

static bool judge(clv_arena *arena, clv_arena *scratch, const clv_fill_input *world, clv_fill *fill) {
    const clv_scene *scene = world->scene;
    flood_outside(scratch, &fill->graph);
    if (may_have_cracks(&fill->graph, scene, world->hull)) {
        fill->caulked = clv_caulk(arena, scene, world->portable_kernels);
        if (!fill->caulked) return false;
        flood_outside(scratch, fill->caulked);
    }
    fill->verdict = CLV_LEAKS;
    if (leaks(fill, scene)) return true;
    if (fill->caulked && !clv_part_at_cracks(arena, &fill->graph, fill->caulked)) return false;
    fill->verdict = find_inside(scratch, fill, scene, world->hull);
    return true;
}

bool clv_fill_outside(clv_arena *arena, const clv_fill_input *world, clv_fill *fill) {
    *fill = (clv_fill){.graph = {.solids = world->solids, .probe = CLV_WELD}};
    clv_arena scratch = {0};
    const bool done = clv_graph_build(arena, world->facets, world->portable_kernels, &fill->graph) &&
                      judge(arena, &scratch, world, fill);
    clv_arena_retire(&scratch, arena);
    return done && !arena->exhausted;
}

void clv_fill_detach(clv_arena *arena, clv_fill *fill) {
    const clv_planes *planes = &fill->graph.solids->planes.list;
    const clv_solids outline = {.game = fill->graph.solids->game,
                                .planes.list.at =
                                    clv_duplicate(arena, planes->at, planes->count * sizeof *planes->at),
                                .space = fill->graph.solids->space};
    fill->graph.solids = clv_duplicate(arena, &outline, sizeof outline);
}

/* `again` is a copy of the fill, with cells of its own. */
static bool floods_alike(clv_arena *scratch, clv_fill *again, const clv_fill *fill, const clv_scene *scene,
                         uint32_t hull) {
    flood_outside(scratch, &again->graph);
    if (may_have_cracks(&again->graph, scene, hull) != (fill->caulked != NULL)) return false;
    if ((leaks(again, scene) ? CLV_LEAKS : find_inside(scratch, again, scene, hull)) != fill->verdict)
        return false;
    for (uint32_t i = 0; i < fill->graph.cells.count; i++)
        if (again->graph.cells.at[i].reach != fill->graph.cells.at[i].reach) return false;
    return true;
}

bool clv_fill_holds_for(const clv_fill *fill, const clv_scene *scene, uint32_t hull) {
    clv_arena scratch = {0};
    clv_fill again = *fill;
    again.graph.cells.at =
        clv_duplicate(&scratch, fill->graph.cells.at, fill->graph.cells.count * sizeof(clv_fill_cell));
    const bool same =
        again.graph.cells.at && floods_alike(&scratch, &again, fill, scene, hull) && !scratch.exhausted;
    clv_arena_free(&scratch);
    return same;
}

typedef struct {
    const clv_cell_graph *graph;
    clv_reach least;
} reach_test;

static bool is_reached(void *user, clv_tree_node *leaf) {
    const reach_test *test = user;
    return leaf->number != CLV_NONE && test->graph->cells.at[leaf->number].reach >= test->least;
}

/* A facet may lie just behind the side of the cell that it bounds, where no leaf is thin enough to come
 * between. */
static bool faces_inside(const clv_cell_graph *graph, clv_arena *scratch, const clv_facet *facet) {
    reach_test test = {graph, facet->priority <= CLV_PRIORITY_STRUCTURE ? CLV_SEALED_IN : CLV_OPEN};
    const clv_leaf_search search = {graph->solids->planes.list.at, scratch,    facet->plane,
                                    2 * CLV_THINNEST_LEAF,         is_reached, &test};
    clv_tree_node *node = graph->root;
    for (double height = 0;
         !clv_is_leaf(node) && (height = clv_facet_clear_height(facet, &search.planes[node->plane])) != 0;)
        node = node->children[height < 0];
    return clv_tree_visit_bordering(&search, node, facet->winding);
}

typedef struct {
    const clv_cell_graph *graph;
    clv_facet *facets;
} facet_filter;

/* A facet that is dropped loses its winding. */
static void filter_facet(const void *user, uint32_t index, clv_batch *batch) {
    const facet_filter *job = user;
    clv_facet *facet = &job->facets[index];
    if (facet->priority == CLV_PRIORITY_BURIED || faces_inside(job->graph, &batch->scratch, facet)) return;
    facet->priority = CLV_PRIORITY_BURIED;
    facet->mapping = CLV_NONE;
    if (clv_kind_contents(facet->kind) != CLV_SKY) facet->winding = NULL;
}

bool clv_fill_keep_inside(const clv_fill *fill, clv_arena *arena, clv_facets *facets) {
    clv_run_loop(arena, &(clv_loop){facets->count, FACETS_PER_TASK, filter_facet,
                                    &(facet_filter){&fill->graph, facets->at}, 0});
    uint32_t kept = 0;
    CLV_EACH (const clv_facet, facet, *facets)
        if (facet->winding) facets->at[kept++] = *facet;
    facets->count = kept;
    if (fill->caulked) clv_plug_cracks(arena, &fill->graph, facets);
    return !arena->exhausted;
}

clv_brush_kind clv_fill_kind_at(const clv_fill *fill, clv_vec point) {
    const clv_cell_graph *graph = &fill->graph;
    const clv_brush_kind kind = clv_kind_at(graph->solids, point);
    if (clv_is_opaque(kind)) return kind;
    const uint32_t cell = clv_tree_leaf_at(graph->root, graph->solids->planes.list.at, point)->number;
    return cell != CLV_NONE && graph->cells.at[cell].reach == CLV_OPEN ? kind : CLV_BRUSH_STRUCTURE;
}
