#include "tree/fill/outside_fill.h"

#include "base/bits.h"
#include "base/text.h"
#include "support/batches.h"
#include "tree/bsp/partition.h"
#include "tree/fill/cell_graph.h"

enum { FACETS_PER_TASK = 512 };

/* A fill tells only three things apart: what seals, what is merely opaque, and the rest. */
static clv_brush_kind opaque_at(const void *solids, clv_vec point) {
    const uint32_t kinds = clv_kinds_at(solids, point);
    if (kinds & (1u << CLV_BRUSH_STRUCTURE | 1u << CLV_BRUSH_SKY)) return CLV_BRUSH_STRUCTURE;
    return clv_is_opaque((clv_brush_kind)clv_lowest_bit(kinds)) ? CLV_BRUSH_DETAIL : CLV_BRUSH_AIR;
}

/* One flood fill: it gives every connected cell that has the reach `from` the reach `to`. */
typedef struct {
    clv_fill *fill;
    clv_reach from, to;
    uint32_t *stack, count;
} flood;

static void enter(flood *wave, uint32_t index) {
    clv_fill_cell *cell = &wave->fill->cells.at[index];
    if (cell->reach != wave->from || (wave->to == CLV_OPEN && clv_is_opaque(cell->leaf->kind))) return;
    cell->reach = wave->to;
    wave->stack[wave->count++] = index;
}

/* Depth first, through the wide portals. A slender cell has none, and if it stayed unreached it would be
 * filled, as an invisible wall in open air. So a flood from the inside enters it through any portal. */
static void spread(flood *wave) {
    const clv_fill *fill = wave->fill;
    while (wave->count) {
        const clv_range halves = fill->cells.at[wave->stack[--wave->count]].halves;
        for (const clv_half_portal *half = fill->halves + halves.first;
             half < fill->halves + halves.first + halves.count; half++)
            if (fill->portals[half->portal].wide ||
                (wave->to != CLV_OUTSIDE && fill->cells.at[half->cell].leaf->slender))
                enter(wave, half->cell);
    }
}

static void flood_outside(flood *wave) {
    for (uint32_t cell = 0; cell < wave->fill->cells.count; cell++)
        if (clv_fill_is_outermost(wave->fill, cell)) enter(wave, cell);
    spread(wave);
}

/* Floods from around every entity, and returns whether that reached anything. */
static bool flood_inside(flood *wave, const clv_scene *scene, uint32_t hull) {
    const clv_game *game = scene->game;
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const bool has_body = hull && !clv_name_starts(occupant->classname, "light");
        for (uint32_t i = 0; i < (has_body ? game->body_offset_count : 1); i++) {
            const clv_vec place =
                has_body ? clv_add(occupant->position, game->body_offsets[i]) : occupant->position;
            uint32_t cells[8];
            clv_fill_cells_beside(wave->fill, place, cells);
            for (uint32_t corner = 0; corner < 8; corner++)
                if (cells[corner] != CLV_NONE) enter(wave, cells[corner]);
        }
    }
    const bool reached = wave->count > 0;
    spread(wave);
    return reached;
}

/* Three floods: from the edge of space, which must meet no entity; from the entities as far as the
 * structure; and from them again as far as any solid detail. `stack` has space for every cell. */
static clv_verdict flood_and_judge(clv_fill *fill, const clv_scene *scene, uint32_t hull, uint32_t *stack) {
    flood_outside(&(flood){fill, CLV_UNREACHED, CLV_OUTSIDE, stack, 0});
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        if (occupant->may_be_outside) continue;
        const uint32_t cell = clv_fill_cell_of(fill, occupant->position);
        if (cell != CLV_NONE && fill->cells.at[cell].reach == CLV_OUTSIDE) return CLV_LEAKS;
    }
    if (!flood_inside(&(flood){fill, CLV_UNREACHED, CLV_SEALED_IN, stack, 0}, scene, hull))
        return CLV_UNOCCUPIED;
    if (!flood_inside(&(flood){fill, CLV_SEALED_IN, CLV_OPEN, stack, 0}, scene, hull)) {
        CLV_EACH (clv_fill_cell, cell, fill->cells) /* every entity is inside detail */
            if (cell->reach == CLV_SEALED_IN && !clv_is_opaque(cell->leaf->kind)) cell->reach = CLV_OPEN;
    }
    return CLV_SEALED;
}

bool clv_fill_outside(clv_arena *arena, const clv_scene *scene, uint32_t hull, const clv_solids *solids,
                      const clv_facets *facets, bool portable_kernels, clv_fill *fill) {
    *fill = (clv_fill){.solids = solids};
    clv_arena scratch = {0};
    clv_facets walls = {0};
    arena->exhausted |= !CLV_RESERVE(&scratch, walls, facets->count);
    if (arena->exhausted) return false;
    CLV_EACH (const clv_facet, facet, *facets)
        if (clv_is_opaque(facet->kind) && facet->priority != CLV_PRIORITY_BURIED)
            walls.at[walls.count++] = *facet;
    const clv_tree_plan plan = {
        {solids->planes.list.at, CLV_FOR_FILL, portable_kernels, NULL}, solids->space, opaque_at, solids};
    fill->root = clv_partition(arena, &plan, &walls);
    clv_arena_free(&scratch);
    if (!fill->root || !clv_fill_build_graph(arena, fill)) return false;
    uint32_t *stack = CLV_ALLOC(arena, uint32_t, fill->cells.count);
    if (!stack) return false;
    fill->verdict = flood_and_judge(fill, scene, hull, stack);
    return true;
}

void clv_fill_detach(clv_arena *arena, clv_fill *fill) {
    const clv_planes *planes = &fill->solids->planes.list;
    const clv_solids outline = {.planes.list.at =
                                    clv_duplicate(arena, planes->at, planes->count * sizeof *planes->at),
                                .space = fill->solids->space};
    fill->solids = clv_duplicate(arena, &outline, sizeof outline);
}

bool clv_fill_holds_for(const clv_fill *fill, const clv_scene *scene, uint32_t hull) {
    const uint32_t count = fill->cells.count;
    clv_arena scratch = {0};
    clv_fill again = *fill;
    again.cells.at = clv_duplicate(&scratch, fill->cells.at, count * sizeof *again.cells.at);
    uint32_t *stack = CLV_ALLOC(&scratch, uint32_t, count);
    bool same = again.cells.at && stack;
    for (uint32_t i = 0; same && i < count; i++) again.cells.at[i].reach = CLV_UNREACHED;
    same = same && flood_and_judge(&again, scene, hull, stack) == fill->verdict;
    for (uint32_t i = 0; same && i < count; i++) same = again.cells.at[i].reach == fill->cells.at[i].reach;
    clv_arena_free(&scratch);
    return same;
}

typedef struct {
    const clv_fill *fill;
    clv_reach least;
    bool meets_slender, meets_outside;
} reach_test;

static bool is_reached(void *user, clv_tree_node *leaf) {
    reach_test *test = user;
    const clv_reach reach =
        leaf->number == CLV_NONE ? CLV_UNREACHED : test->fill->cells.at[leaf->number].reach;
    test->meets_outside |= reach == CLV_OUTSIDE;
    test->meets_slender |= reach >= test->least && leaf->slender;
    return reach >= test->least && !leaf->slender;
}

/* Whether a facet borders a cell that the inside reached. A slender cell may run out of the map through a
 * crack, so it counts only for a facet that borders no outside cell. */
static bool faces_inside(const clv_fill *fill, clv_arena *scratch, const clv_facet *facet) {
    reach_test test = {.fill = fill,
                       .least = facet->priority <= CLV_PRIORITY_STRUCTURE ? CLV_SEALED_IN : CLV_OPEN};
    const clv_leaf_search search = {fill->solids->planes.list.at, scratch, facet->plane, is_reached, &test};
    return clv_tree_visit_bordering(&search, fill->root, facet->winding) ||
           (test.meets_slender && !test.meets_outside);
}

typedef struct {
    const clv_fill *fill;
    clv_facet *facets;
} facet_filter;

/* A facet that is dropped loses its winding. */
static void filter_facet(const void *user, uint32_t index, clv_batch *batch) {
    const facet_filter *job = user;
    clv_facet *facet = &job->facets[index];
    if (facet->priority == CLV_PRIORITY_BURIED || faces_inside(job->fill, &batch->scratch, facet)) return;
    facet->priority = CLV_PRIORITY_BURIED;
    facet->mapping = CLV_NONE;
    if (clv_kind_contents(facet->kind) != CLV_SKY) facet->winding = NULL;
}

bool clv_fill_keep_inside(const clv_fill *fill, clv_arena *arena, clv_facets *facets) {
    clv_run_loop(arena, &(clv_loop){facets->count, FACETS_PER_TASK, filter_facet,
                                    &(facet_filter){fill, facets->at}, 0});
    uint32_t kept = 0;
    CLV_EACH (const clv_facet, facet, *facets)
        if (facet->winding) facets->at[kept++] = *facet;
    facets->count = kept;
    return !arena->exhausted;
}

clv_brush_kind clv_fill_kind_at(const clv_fill *fill, clv_vec point) {
    const clv_brush_kind kind = clv_kind_at(fill->solids, point);
    if (clv_is_opaque(kind)) return kind;
    const uint32_t cell = clv_tree_leaf_at(fill->root, fill->solids->planes.list.at, point)->number;
    return cell != CLV_NONE && fill->cells.at[cell].reach == CLV_OPEN ? kind : CLV_BRUSH_STRUCTURE;
}
