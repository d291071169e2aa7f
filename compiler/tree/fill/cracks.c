#include "tree/fill/cracks.h"

#include "tree/bsp/portals.h"
#include "tree/csg/csg.h"

clv_cell_graph *clv_caulk(clv_arena *arena, const clv_scene *scene, bool portable_kernels) {
    clv_solids *solids = CLV_ZEROED(arena, clv_solids, 1);
    clv_cell_graph *graph = CLV_ALLOC(arena, clv_cell_graph, 1);
    const clv_bounds cube = clv_bounds_padded((clv_bounds){0}, CLV_HAIRLINE / 2);
    const clv_growth growth = {cube, .seals_only = true};
    clv_facets facets = {0};
    if (!solids || !graph || !clv_solids_prepare(arena, scene->game, scene->models.at, &growth, solids) ||
        !clv_csg(arena, solids, &facets))
        return NULL;
    *graph = (clv_cell_graph){.solids = solids, .probe = CLV_HAIRLINE};
    return clv_graph_build(arena, &facets, portable_kernels, graph) ? graph : NULL;
}

typedef struct {
    clv_arena *arena, scratch;
    clv_plane_set *planes;
    const clv_cell_graph *caulked;
} crack_survey;

/* What lies under a node of the caulked tree. A pocket that is sealed off counts as inside. */
enum { FREE_OUTSIDE = 1, FREE_INSIDE = 2, GROWN_BRUSH = 4 };

static void sum_up(const clv_cell_graph *caulked, clv_tree_node *node) {
    if (!clv_is_leaf(node)) {
        sum_up(caulked, node->children[CLV_FRONT]);
        sum_up(caulked, node->children[CLV_BACK]);
        node->spaces = node->children[CLV_FRONT]->spaces | node->children[CLV_BACK]->spaces;
    } else if (node->number == CLV_NONE) {
        node->spaces = GROWN_BRUSH;
    } else {
        node->spaces = caulked->cells.at[node->number].reach == CLV_OUTSIDE ? FREE_OUTSIDE : FREE_INSIDE;
    }
}

static const clv_plane *plane_of(const crack_survey *job, const clv_tree_node *caulked) {
    return &job->caulked->solids->planes.list.at[caulked->plane];
}

/* The lowest node of the caulked tree that holds all within `margin` of a volume. */
static const clv_tree_node *node_around(const crack_survey *job, const clv_tree_node *caulked,
                                        const clv_cell *volume, double margin) {
    while (!clv_is_leaf(caulked)) {
        const clv_interval heights =
            clv_heights(plane_of(job, caulked), volume->corners, volume->corner_count);
        if (heights.low < margin - CLV_THINNEST_LEAF && heights.high > CLV_THINNEST_LEAF - margin) break;
        caulked = caulked->children[heights.high <= -heights.low];
    }
    return caulked;
}

/* Whether a volume comes within `margin` of free space of one kind. With a margin it may err toward yes. */
static bool meets(crack_survey *job, const clv_tree_node *caulked, const clv_cell *volume, uint32_t kind,
                  double margin) {
    if (!volume->corner_count || !(caulked->spaces & kind)) return false;
    caulked = node_around(job, caulked, volume, margin);
    const clv_bounds reach = clv_bounds_padded(volume->bounds, margin);
    if (!(caulked->spaces & kind) || !clv_bounds_meet(&reach, &caulked->bounds)) return false;
    if (clv_is_leaf(caulked) || caulked->spaces == kind) return true;
    const clv_mark mark = clv_arena_mark(&job->scratch);
    bool found = false;
    for (uint32_t side = 0; side < 2 && !found; side++) {
        if (!(caulked->children[side]->spaces & kind)) continue;
        clv_plane limit = *plane_of(job, caulked);
        limit.dist += side == CLV_FRONT ? -margin : margin;
        clv_cell parts[2];
        clv_cell_split(&job->scratch, volume, &limit, CLV_THINNEST_LEAF, parts);
        found = meets(job, caulked->children[side], &parts[side], kind, margin);
    }
    clv_arena_rewind(&job->scratch, mark);
    return found;
}

/* Makes a leaf a node, with the plane of one of the caulked tree. */
static void graft(crack_survey *job, clv_tree_node *leaf, const clv_plane *plane, const clv_winding *section,
                  const clv_cell parts[2]) {
    clv_tree_node *halves = CLV_ALLOC(job->arena, clv_tree_node, 2);
    const uint32_t id = clv_plane_add(job->planes, *plane);
    job->arena->exhausted |= id == CLV_NONE;
    if (job->arena->exhausted) return;
    for (uint32_t side = 0; side < 2; side++) {
        halves[side] = (clv_tree_node){.parent = leaf, .bounds = parts[side].bounds, .kind = leaf->kind};
        leaf->children[side] = &halves[side];
    }
    leaf->plane = id;
    leaf->structural = true;
    leaf->section = clv_winding_copy(job->arena, section);
    leaf->number = CLV_NONE;
}

static void part_leaf(crack_survey *job, clv_tree_node *leaf, const clv_cell *volume,
                      const clv_tree_node *caulked) {
    caulked = node_around(job, caulked, volume, 0);
    const bool outside = meets(job, caulked, volume, FREE_OUTSIDE, 0);
    if (!outside && meets(job, caulked, volume, FREE_INSIDE, 0)) return;
    const bool near =
        caulked->spaces != FREE_OUTSIDE && meets(job, job->caulked->root, volume, FREE_INSIDE, CLV_HAIRLINE);
    if (!outside || !near) {
        leaf->side = outside ? CLV_BEYOND_CRACK : near ? CLV_AT_CRACK : CLV_DEEP_IN_CRACK;
        return;
    }
    clv_cell parts[2];
    const clv_winding *section =
        clv_cell_split(&job->scratch, volume, plane_of(job, caulked), CLV_THINNEST_LEAF, parts);
    if (section) graft(job, leaf, plane_of(job, caulked), section, parts);
    for (uint32_t side = 0; side < 2 && !job->arena->exhausted; side++)
        if (parts[side].corner_count)
            part_leaf(job, section ? leaf->children[side] : leaf, &parts[side], caulked->children[side]);
}

static void part_under(crack_survey *job, clv_tree_node *node, const clv_cell *volume,
                       const clv_tree_node *caulked) {
    if (!volume->corner_count || (clv_is_leaf(node) && clv_seals_in(job->caulked->solids->game, node->kind)))
        return;
    const clv_mark mark = clv_arena_mark(&job->scratch);
    caulked = node_around(job, caulked, volume, 0);
    if (clv_is_leaf(node)) {
        part_leaf(job, node, volume, caulked);
    } else {
        clv_cell parts[2];
        clv_cell_split(&job->scratch, volume, &job->planes->list.at[node->plane], CLV_THINNEST_LEAF, parts);
        for (uint32_t side = 0; side < 2; side++)
            part_under(job, node->children[side], &parts[side], caulked);
    }
    clv_arena_rewind(&job->scratch, mark);
}

bool clv_part_at_cracks(clv_arena *arena, clv_cell_graph *graph, const clv_cell_graph *caulked) {
    crack_survey job = {arena, .planes = &graph->solids->planes, .caulked = caulked};
    const clv_cell space = clv_cell_of_box(&job.scratch, graph->solids->space);
    sum_up(caulked, caulked->root);
    part_under(&job, graph->root, &space, caulked->root);
    clv_arena_retire(&job.scratch, arena);
    return !arena->exhausted && clv_graph_connect(arena, graph);
}

/* Marks as reached the cells that open onto free space, directly or through each other, by more than welding
 * closes. Widths add up, so it makes no difference how the tree has cut an opening. */
static void hold_inside(clv_arena *scratch, clv_cell_graph *graph) {
    float *opening = CLV_ZEROED(scratch, float, graph->cells.count);
    clv_indices stack = {0};
    for (uint32_t i = 0; opening && i < graph->cells.count; i++) {
        clv_fill_cell *cell = &graph->cells.at[i];
        cell->reach =
            cell->leaf->side == CLV_BEFORE_CRACK && !clv_cell_seals(graph, i) ? CLV_SEALED_IN : CLV_UNREACHED;
        if (cell->reach == CLV_SEALED_IN) CLV_PUSH(scratch, stack, i);
    }
    while (stack.count) {
        const clv_range halves = graph->cells.at[stack.at[--stack.count]].halves;
        for (uint32_t i = 0; i < halves.count; i++) {
            const clv_half_portal *half = &graph->halves[halves.first + i];
            clv_fill_cell *cell = &graph->cells.at[half->cell];
            opening[half->cell] += graph->portals[half->portal].width;
            if (cell->reach != CLV_UNREACHED || cell->leaf->side != CLV_AT_CRACK ||
                opening[half->cell] < CLV_WELD)
                continue;
            cell->reach = CLV_SEALED_IN;
            CLV_PUSH(scratch, stack, half->cell);
        }
    }
}

void clv_flood_cracks(clv_arena *scratch, clv_cell_graph *graph) {
    hold_inside(scratch, graph);
    clv_flood wave = {graph, CLV_UNREACHED, CLV_OUTSIDE, scratch, {0}};
    for (uint32_t cell = 0; cell < graph->cells.count; cell++)
        if (graph->cells.at[cell].leaf->side == CLV_BEYOND_CRACK) clv_flood_enter(&wave, cell);
    clv_flood_spread(&wave);
    CLV_EACH (clv_fill_cell, cell, graph->cells)
        if (cell->reach == CLV_SEALED_IN) cell->reach = CLV_UNREACHED;
}

static void plug_portal(const void *user, const clv_tree_portal *portal, clv_batch *batch) {
    const clv_cell_graph *graph = user;
    for (uint32_t side = 0; side < 2; side++) {
        if (graph->cells.at[portal->cells[side]->number].reach < CLV_SEALED_IN ||
            clv_cell_seals(graph, portal->cells[side]->number) ||
            graph->cells.at[portal->cells[!side]->number].reach != CLV_OUTSIDE)
            continue;
        const clv_winding *shape = side == CLV_FRONT ? clv_winding_copy(&batch->arena, portal->winding)
                                                     : clv_winding_reversed(&batch->arena, portal->winding);
        if (!shape) return;
        const clv_facet plug = clv_facet_reshaped((clv_facet){.plane = portal->plane ^ side,
                                                              .mapping = CLV_NONE,
                                                              .element = CLV_NONE,
                                                              .priority = CLV_PRIORITY_STRUCTURE,
                                                              .kind = CLV_BRUSH_STRUCTURE},
                                                  shape);
        CLV_YIELD(batch, plug);
    }
}

void clv_plug_cracks(clv_arena *arena, const clv_cell_graph *graph, clv_facets *facets) {
    const clv_results found =
        clv_visit_portals(arena, graph->root,
                          &(clv_portal_search){CLV_OPENINGS, graph->solids->planes.list.at, plug_portal,
                                               graph, sizeof(clv_facet)});
    const clv_facet *plugs = found.at;
    for (uint32_t i = 0; i < found.count; i++) CLV_PUSH(arena, *facets, plugs[i]);
}
