#include "source/mesh/overlaps.h"

#include "geometry/box_index.h"
#include "level/materials.h"

/* Square units. Anything smaller flickers too little to be worth the search. */
#define MIN_AREA 4.0

const clv_winding *clv_within_outline(clv_arena *arena, const clv_winding *polygon, const clv_winding *other,
                                      clv_vec normal, clv_windings *outside) {
    for (uint32_t i = 0; i < other->count && polygon; i++) {
        const clv_plane wall = clv_edge_wall(other, i, normal);
        const clv_winding *parts[2];
        clv_winding_split(arena, polygon, &wall, CLV_TOUCHING, parts);
        if (outside && parts[CLV_FRONT]) CLV_PUSH(arena, *outside, parts[CLV_FRONT]);
        polygon = parts[CLV_BACK];
    }
    return polygon;
}

typedef struct {
    clv_arena *arena, scratch;
    const clv_scene *scene;
    const clv_scene_sheets *sheets;
    clv_indices rivals; /* the sheets that may hide others */
    double *areas;
    clv_box_index index;
} overlap_cutter;

/* The smaller of two shows; of equals, the later. */
static bool hides(const overlap_cutter *cut, uint32_t theirs, uint32_t ours) {
    const clv_scene_sheet *other = &cut->sheets->at[theirs], *own = &cut->sheets->at[ours];
    if (clv_dot(other->plane.normal, own->plane.normal) < CLV_SAME_FACING) return false;
    /* Areas are rounded: a surface's two sides sum their corners in opposite orders, and must agree. */
    enum { STEPS = 64 };
    const double larger = round(STEPS * cut->areas[ours]) - round(STEPS * cut->areas[theirs]);
    const clv_interval heights = clv_winding_heights(other->winding, &own->plane);
    return (larger != 0 ? larger > 0 : theirs > ours) && heights.high <= CLV_FLAT && heights.low >= -CLV_FLAT;
}

static clv_windings cut_sheet(overlap_cutter *cut, uint32_t index) {
    const clv_scene_sheet *sheet = &cut->sheets->at[index];
    const clv_bounds area = clv_bounds_padded(clv_winding_bounds(sheet->winding), CLV_FLAT);
    clv_windings pieces = {0};
    CLV_PUSH(&cut->scratch, pieces, sheet->winding);
    for (uint32_t cursor = 0, i = 0; cut->areas[index] >= MIN_AREA &&
                                     (i = clv_box_index_next(&cut->index, &area, &cursor)) != CLV_NONE;) {
        if (!hides(cut, cut->rivals.at[i], index)) continue;
        const clv_scene_sheet *other = &cut->sheets->at[cut->rivals.at[i]];
        for (uint32_t at = pieces.count; at--;) {
            const clv_winding *piece = pieces.at[at],
                              *hidden = clv_within_outline(&cut->scratch, piece, other->winding,
                                                           other->plane.normal, NULL);
            if (!hidden || clv_winding_width(hidden) < CLV_WELD) continue;
            pieces.at[at] = pieces.at[--pieces.count];
            clv_within_outline(&cut->scratch, piece, other->winding, other->plane.normal, &pieces);
        }
    }
    return pieces;
}

static bool index_rivals(overlap_cutter *cut) {
    const clv_scene *scene = cut->scene;
    const clv_scene_sheets *sheets = cut->sheets;
    clv_bounds *boxes = CLV_ALLOC(&cut->scratch, clv_bounds, sheets->count);
    cut->areas = CLV_ALLOC(&cut->scratch, double, sheets->count);
    if (!boxes || !cut->areas) return false;
    for (uint32_t i = 0; i < sheets->count; i++) {
        const clv_scene_sheet *sheet = &sheets->at[i];
        const clv_material *material = &scene->materials.at[scene->mappings.at[sheet->mapping].material];
        cut->areas[i] = clv_winding_area(sheet->winding);
        boxes[cut->rivals.count] = clv_winding_bounds(sheet->winding);
        if (cut->areas[i] >= MIN_AREA && material->traits.surface != CLV_SURFACE_FENCE)
            CLV_PUSH(&cut->scratch, cut->rivals, i);
    }
    return clv_box_index_build(&cut->scratch, boxes, cut->rivals.count, &cut->index);
}

bool clv_cut_overlaps(clv_arena *arena, clv_scene *scene, uint32_t model) {
    clv_scene_sheets *sheets = &scene->models.at[model].sheets;
    overlap_cutter cut = {.arena = arena, .scene = scene, .sheets = sheets};
    clv_scene_sheets left = {0};
    const bool ready = CLV_RESERVE(arena, left, sheets->count + sheets->count / 8) && index_rivals(&cut);
    const clv_mark mark = clv_arena_mark(&cut.scratch);
    for (uint32_t i = 0; ready && i < sheets->count; i++) {
        const clv_windings pieces = cut_sheet(&cut, i);
        CLV_EACH (const clv_winding *const, piece, pieces) {
            clv_scene_sheet sheet = sheets->at[i];
            if (*piece != sheet.winding) sheet.winding = clv_winding_simplified(arena, *piece);
            if (sheet.winding) CLV_PUSH(arena, left, sheet);
        }
        clv_arena_rewind(&cut.scratch, mark);
    }
    *sheets = left;
    clv_arena_retire(&cut.scratch, arena);
    return !arena->exhausted;
}
