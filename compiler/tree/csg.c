#include "tree/csg.h"

enum { BRUSHES_PER_TASK = 128 };

/* What another brush does to the part of a side that it holds. */
typedef enum {
    KEEP,
    REMOVE,
    BURY, /* solid against sky: undrawn, but it parts their leaves */
    VEIL, /* structure behind detail: undrawn, but it still blocks sight */
} effect;

typedef enum {
    INSIDE,
    AGAINST, /* on one of its sides, face to face */
    FLUSH,   /* on one of its sides, facing the same way */
} relation;

static effect effect_of(const clv_scene_brush *other, const clv_scene_brush *own, relation how) {
    const clv_substance theirs = other->substance, ours = own->substance;
    if (ours == CLV_HINT) return clv_seals(theirs) ? REMOVE : KEEP;
    if (theirs == ours) return how != FLUSH && own->keeps_faces && !clv_is_opaque(ours) ? KEEP : REMOVE;
    if (theirs == CLV_DETAIL && clv_seals(ours)) return VEIL;
    if (theirs < ours) {
        if (clv_is_opaque(theirs) || how == FLUSH) return REMOVE;
        if (theirs == CLV_DETAIL_FENCE) return how == AGAINST ? REMOVE : KEEP;
        return clv_is_liquid(ours) ? REMOVE : KEEP;
    }
    if (theirs == CLV_SKY_DETAIL && clv_seals(ours)) return VEIL;
    return clv_substance_contents(theirs) == CLV_SKY ? BURY : KEEP;
}

typedef struct {
    const clv_winding *winding;
    effect fate;
} piece;

typedef CLV_ARRAY(piece) piece_list;

/* One side of one brush, being cut. */
typedef struct {
    const clv_solids *solids;
    clv_arena *scratch;
    uint32_t solid, side;
    clv_bounds bounds;
    piece_list pieces, spare;
} cutting;

typedef struct {
    clv_plane *blades; /* those of a brush's planes that cross the side */
    uint32_t count;
    effect effect;
} cutter;

static bool is_drawn(const clv_scene_brush *brush, uint32_t side) {
    return brush->sides && brush->sides[side].mapping != CLV_NONE;
}

/* Of two flush sides: the stronger substance, then one that is drawn, then the later brush. */
static bool wins_flush(const cutting *cut, uint32_t other, uint32_t other_side) {
    const clv_scene_brush *theirs = &cut->solids->list.at[other].brush,
                          *ours = &cut->solids->list.at[cut->solid].brush;
    if (theirs->substance != ours->substance) return theirs->substance < ours->substance;
    if (is_drawn(theirs, other_side) != is_drawn(ours, cut->side)) return is_drawn(theirs, other_side);
    return theirs->order != ours->order ? theirs->order > ours->order : other > cut->solid;
}

/* A cutter whose effect is KEEP has nothing to cut. Only on the very same plane does precedence
 * decide: were it to decide within a tolerance, three sides could each beat the next, and leave a hole. */
static cutter make_cutter(const cutting *cut, uint32_t other) {
    const clv_solid *solid = &cut->solids->list.at[other], *own = &cut->solids->list.at[cut->solid];
    const clv_plane *planes = cut->solids->planes.list.at;
    const uint32_t own_plane = own->planes[cut->side];
    cutter made = {CLV_ALLOC(cut->scratch, clv_plane, solid->brush.shape.cell.plane_count), 0, KEEP};
    relation how = INSIDE;
    for (uint32_t i = 0; made.blades && i < solid->brush.shape.cell.plane_count; i++) {
        const uint32_t id = solid->planes[i];
        if (id == own_plane && !wins_flush(cut, other, i)) return made;
        if ((id | 1) == (own_plane | 1)) how = id == own_plane ? FLUSH : AGAINST;
        if ((id | 1) == (own_plane | 1) || id == CLV_NONE) continue;
        const clv_plane blade = clv_plane_crossing(&planes[id], &planes[own_plane]);
        const clv_interval heights = clv_winding_heights(own->brush.shape.sides[cut->side], &blade);
        if (heights.high <= CLV_ROUNDING) continue;
        if (heights.low >= -CLV_ROUNDING) return made;
        made.blades[made.count++] = blade;
    }
    if (made.blades) made.effect = effect_of(&solid->brush, &own->brush, how);
    return made;
}

static void cut_piece(cutting *cut, const cutter *with, piece whole) {
    const clv_mark mark = clv_arena_mark(cut->scratch);
    const clv_winding *inside = whole.fate == KEEP || with->effect < whole.fate ? whole.winding : NULL;
    for (uint32_t i = 0; i < with->count && inside; i++)
        inside = clv_winding_behind(cut->scratch, inside, &with->blades[i], CLV_ROUNDING);
    clv_arena_rewind(cut->scratch, mark);
    if (!inside) { /* it stays in one piece unless the brush really holds some of it */
        CLV_PUSH(cut->scratch, cut->spare, whole);
        return;
    }
    inside = whole.winding;
    for (uint32_t i = 0; i < with->count && inside; i++) {
        const clv_winding *parts[2];
        clv_winding_split(cut->scratch, inside, &with->blades[i], CLV_ROUNDING, parts);
        if (parts[CLV_FRONT]) CLV_PUSH(cut->scratch, cut->spare, (piece){parts[CLV_FRONT], whole.fate});
        inside = parts[CLV_BACK];
    }
    if (inside && with->effect != REMOVE) CLV_PUSH(cut->scratch, cut->spare, (piece){inside, with->effect});
}

static void cut_side(cutting *cut, const clv_indices *neighbours) {
    CLV_ARRAY(cutter) cutters = {0};
    CLV_EACH (const uint32_t, other, *neighbours) {
        if (!clv_bounds_meet(&cut->bounds, &cut->solids->list.at[*other].brush.shape.cell.bounds)) continue;
        const cutter next = make_cutter(cut, *other);
        if (next.effect == REMOVE && !next.count) {
            cut->pieces.count = 0;
            return;
        }
        if (next.effect != KEEP) CLV_PUSH(cut->scratch, cutters, next);
    }
    /* Removals first, and of those the ones with few cuts: both leave fewer pieces. */
    for (uint32_t turn = 0; turn < 4; turn++) {
        CLV_EACH (const cutter, with, cutters) {
            if (turn != (with->effect != REMOVE ? 3 : with->count > 2 ? 2 : with->count - 1)) continue;
            cut->spare.count = 0;
            CLV_EACH (const piece, whole, cut->pieces) cut_piece(cut, with, *whole);
            const piece_list cut_up = cut->spare;
            cut->spare = cut->pieces;
            cut->pieces = cut_up;
        }
    }
}

static clv_facet facet_of(const clv_solid *solid, uint32_t side, effect fate) {
    const clv_scene_brush *brush = &solid->brush;
    clv_tier tier = clv_seals(brush->substance) ? CLV_TIER_STRUCTURE : CLV_TIER_DETAIL;
    if (brush->substance == CLV_HINT) tier = CLV_TIER_HINT;
    return (clv_facet){
        .plane = solid->planes[side],
        .mapping = fate == KEEP && brush->sides ? brush->sides[side].mapping : CLV_NONE,
        .element = brush->element,
        .tier = (uint8_t)(fate == BURY ? CLV_TIER_BURIED : tier),
        .substance = (uint8_t)brush->substance,
        .mirrored = brush->mirrored,
    };
}

/* One task's brushes and what they leave. */
typedef struct {
    clv_arena arena;
    clv_facets facets;
} batch;

static void cut_solid(const clv_solids *solids, uint32_t index, clv_arena *scratch, batch *out) {
    const clv_solid *solid = &solids->list.at[index];
    const clv_polyhedron *shape = &solid->brush.shape;
    const clv_bounds reach = clv_bounds_padded(shape->cell.bounds, 2 * CLV_TOUCHING);
    clv_indices neighbours = {0};
    uint32_t cursor = 0;
    for (uint32_t other = 0; (other = clv_box_index_next(&solids->index, &reach, &cursor)) != CLV_NONE;)
        if (other != index && solids->list.at[other].brush.substance != CLV_HINT)
            CLV_PUSH(scratch, neighbours, other);
    for (uint32_t side = 0; side < shape->cell.plane_count; side++) {
        const clv_winding *whole = shape->sides[side];
        if (!whole || (solid->brush.sides && !solid->brush.sides[side].splits)) continue;
        cutting cut = {
            solids, scratch, index, side, clv_bounds_padded(clv_winding_bounds(whole), 2 * CLV_TOUCHING),
            {0},    {0}};
        CLV_PUSH(scratch, cut.pieces, (piece){whole, KEEP});
        cut_side(&cut, &neighbours);
        CLV_EACH (const piece, left, cut.pieces) {
            const clv_winding *kept =
                left->winding == whole ? whole : clv_winding_simplified(&out->arena, left->winding);
            if (kept)
                CLV_PUSH(&out->arena, out->facets,
                         clv_facet_reshaped(facet_of(solid, side, left->fate), kept));
        }
    }
}

static void cut_batch(const clv_solids *solids, uint32_t first, batch *out) {
    clv_arena scratch = {0};
    for (uint32_t i = first; i < first + BRUSHES_PER_TASK && i < solids->list.count; i++) {
        cut_solid(solids, i, &scratch, out);
        clv_arena_rewind(&scratch, (clv_mark){0});
    }
    clv_arena_retire(&scratch, &out->arena);
}

bool clv_csg(clv_arena *arena, const clv_solids *solids, clv_facets *facets) {
    const uint32_t count = (solids->list.count + BRUSHES_PER_TASK - 1) / BRUSHES_PER_TASK;
    batch *batches = CLV_ALLOC(arena, batch, count);
    if (!batches) return false;
#pragma omp taskgroup
    for (uint32_t i = 0; i < count; i++) {
#pragma omp task firstprivate(i) if (count > 1)
        {
            batch done = {0};
            cut_batch(solids, i * BRUSHES_PER_TASK, &done);
            batches[i] = done;
        }
    }
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += batches[i].facets.count;
    const bool room = CLV_RESERVE(arena, *facets, total);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; room && j < batches[i].facets.count; j++)
            facets->at[facets->count++] = batches[i].facets.at[j];
        clv_arena_absorb(arena, &batches[i].arena);
    }
    clv_arena scratch = {0};
    facets->count = clv_facets_merge(arena, &scratch, solids->planes.list.at, facets->at, facets->count);
    clv_arena_retire(&scratch, arena);
    return !arena->exhausted;
}
