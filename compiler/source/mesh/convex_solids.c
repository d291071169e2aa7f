#include "source/mesh/convex_solids.h"

enum { MAX_CANDIDATES = 12 };

/* The solid behind all the planes, if it has any volume. */
static void add_solid(clv_solid_maker *maker, const clv_plane *planes, uint32_t count) {
    clv_scene_brush brush = maker->brush;
    const clv_plane *kept = clv_duplicate(maker->arena, planes, count * sizeof *planes);
    clv_scene_side *sides = CLV_ALLOC(maker->arena, clv_scene_side, count);
    if (!kept || !sides ||
        clv_polyhedron_build(maker->arena, &maker->scratch, kept, count, &brush.shape) != CLV_SHAPE_SOUND)
        return;
    for (uint32_t i = 0; i < count; i++) sides[i] = (clv_scene_side){.mapping = CLV_NONE, .splits = true};
    brush.sides = sides;
    CLV_PUSH(maker->arena, maker->model->brushes, brush);
    clv_bounds_join(&maker->model->bounds, brush.shape.cell.bounds);
}

void clv_add_box(clv_solid_maker *maker, clv_bounds box) {
    const clv_cell cell = clv_cell_of_box(&maker->scratch, box);
    if (cell.planes) add_solid(maker, cell.planes, cell.plane_count);
}

void clv_add_slab(clv_solid_maker *maker, const clv_winding *polygon, clv_plane plane, double thickness) {
    clv_plane *planes = CLV_ALLOC(&maker->scratch, clv_plane, polygon->count + 2);
    if (!planes) return;
    planes[0] = plane;
    planes[1] = clv_flip((clv_plane){plane.normal, plane.dist - thickness});
    for (uint32_t i = 0; i < polygon->count; i++) planes[2 + i] = clv_edge_wall(polygon, i, plane.normal);
    add_solid(maker, planes, polygon->count + 2);
}

typedef struct {
    const clv_winding *winding;
    const clv_flat *flat;
} flat_piece;

typedef CLV_ARRAY(flat_piece) flat_pieces;

/* Of a few pieces, the one whose plane cuts the fewest others, and then the largest. */
static const flat_piece *choose_piece(const flat_pieces *pieces) {
    const flat_piece *best = pieces->at;
    double least = INFINITY;
    for (uint32_t i = 0; i < pieces->count; i += pieces->count / MAX_CANDIDATES + 1) {
        const clv_flat *flat = pieces->at[i].flat;
        double cost = (clv_is_axial(flat->plane.normal) ? 0 : 1) + 1 / (1 + sqrt(flat->area));
        for (uint32_t j = 0; j < pieces->count && cost < least; j++) {
            const clv_interval range = clv_winding_heights(pieces->at[j].winding, &flat->plane);
            cost += range.high > CLV_FLAT && range.low < -CLV_FLAT;
        }
        if (cost >= least) continue;
        least = cost;
        best = &pieces->at[i];
    }
    return best;
}

static void cut_cell(clv_solid_maker *maker, const clv_volume_source *source, const clv_cell *cell,
                     flat_pieces pieces) {
    if (!cell->corner_count) return;
    if (!pieces.count) {
        bool solid = source->inverted;
        CLV_EACH (const uint32_t, member, source->members)
            solid ^=
                clv_shell_holds(source->shells, &source->shells->list.at[*member], clv_cell_sample(cell));
        if (solid) add_solid(maker, cell->planes, cell->plane_count);
        return;
    }
    const clv_mark mark = clv_arena_mark(&maker->scratch);
    const clv_flat *flat = choose_piece(&pieces)->flat;
    flat_pieces sides[2] = {{0}};
    CLV_EACH (const flat_piece, whole, pieces) {
        const clv_interval range = clv_winding_heights(whole->winding, &flat->plane);
        if (whole->flat == flat || (range.high <= CLV_FLAT && range.low >= -CLV_FLAT)) continue;
        const clv_winding *parts[2];
        clv_winding_split(&maker->scratch, whole->winding, &flat->plane, CLV_FLAT, parts);
        for (uint32_t side = 0; side < 2; side++)
            if (parts[side]) CLV_PUSH(&maker->scratch, sides[side], (flat_piece){parts[side], whole->flat});
    }
    clv_cell parts[2];
    clv_cell_split(&maker->scratch, cell, &flat->plane, CLV_FLAT, parts);
    for (uint32_t side = 0; side < 2; side++) cut_cell(maker, source, &parts[side], sides[side]);
    clv_arena_rewind(&maker->scratch, mark);
}

void clv_add_volume(clv_solid_maker *maker, const clv_volume_source *source, clv_bounds bounds) {
    const clv_mark mark = clv_arena_mark(&maker->scratch);
    flat_pieces pieces = {0};
    CLV_EACH (const clv_flat, flat, source->flats.list)
        for (uint32_t i = 0; i < flat->polygons.count; i++)
            CLV_PUSH(&maker->scratch, pieces,
                     (flat_piece){source->flats.polygons.at[flat->polygons.first + i], flat});
    const clv_cell cell = clv_cell_of_box(&maker->scratch, bounds);
    cut_cell(maker, source, &cell, pieces);
    clv_arena_rewind(&maker->scratch, mark);
}
