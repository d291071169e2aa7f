/* CSG by polygon clipping: each side of each brush is clipped by the brushes that touch it. Brushes are
 * never chopped, so each side is a job of its own. */
#include "tree/csg/csg.h"

#include "support/batches.h"
#include "tree/csg/merge.h"

enum {
    BRUSHES_PER_TASK = 64,
    PASSES = 4,        /* see pass_of */
    CROWD = 16,        /* brushes about a side */
    MOST_PEELS = 24,   /* see cut_side */
    MANY_CUTTERS = 96, /* every cutter meets every piece, so a side with more is halved first */
};

/* What another brush does to the part of a side that it holds. Of all but KEEP, the earlier prevails. */
typedef enum {
    KEEP,
    REMOVE,
    BURY, /* solid against sky, or contents that mix: undrawn, but it parts their leaves */
    HIDE, /* structure behind detail: undrawn, but it still blocks sight */
} effect;

typedef enum {
    INSIDE,
    AGAINST, /* on one of its sides, face to face */
    FLUSH,   /* on one of its sides, facing the same way */
} relation;

/* The lower kind is the stronger. */
static effect effect_by_kind(const clv_scene_brush *other, const clv_scene_brush *own, relation how) {
    const clv_brush_kind theirs = other->kind, ours = own->kind;
    if (ours == CLV_BRUSH_HINT) return clv_seals(theirs) ? REMOVE : KEEP;
    if (theirs == ours) return how != FLUSH && own->keeps_faces && !clv_is_opaque(ours) ? KEEP : REMOVE;
    if (theirs == CLV_BRUSH_DETAIL && clv_seals(ours)) return HIDE;
    if (theirs < ours) {
        const effect covered = ours == CLV_BRUSH_VISBLOCKER && !clv_seals(theirs) ? HIDE : REMOVE;
        if (clv_is_opaque(theirs) || how == FLUSH) return covered;
        if (theirs == CLV_BRUSH_DETAIL_FENCE) return how == AGAINST ? covered : KEEP;
        return clv_is_liquid(ours) ? REMOVE : KEEP;
    }
    return clv_kind_contents(theirs) == CLV_SKY ? BURY : KEEP;
}

/* Where contents mix, those of a brush end at its sides even inside another. */
static effect effect_of(const clv_solids *solids, const clv_scene_brush *other, const clv_scene_brush *own,
                        relation how) {
    const effect plain = effect_by_kind(other, own, how);
    const bool adds = own->more_contents & ~other->more_contents & solids->game->mixing ||
                      own->area_portal > other->area_portal;
    return plain == REMOVE && adds && !clv_is_opaque(other->kind) ? BURY : plain;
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
    piece_list left; /* the result */
} cutting;

typedef struct {
    clv_plane *planes; /* those of a brush's planes that cross the side */
    uint32_t count;
    effect effect;
    const clv_bounds *bounds;
} cutter;

typedef CLV_ARRAY(cutter) cutter_list;

/* A polygon's bounds, which tell where it lies for most planes. */
typedef struct {
    clv_vec centre, half;
} extent;

static bool is_drawn(const clv_scene_brush *brush, uint32_t side) {
    return brush->sides && brush->sides[side].mapping != CLV_NONE;
}

/* Of two flush sides: the stronger kind, then one that is drawn, then the later brush. */
static bool wins_flush(const cutting *cut, uint32_t other, uint32_t other_side) {
    const clv_scene_brush *theirs = &cut->solids->list.at[other].brush,
                          *ours = &cut->solids->list.at[cut->solid].brush;
    if (theirs->kind != ours->kind) return theirs->kind < ours->kind;
    if (is_drawn(theirs, other_side) != is_drawn(ours, cut->side)) return is_drawn(theirs, other_side);
    return theirs->order != ours->order ? theirs->order > ours->order : other > cut->solid;
}

/* A cutter whose effect is KEEP has nothing to cut. Only on the very same plane does precedence
 * decide: were it to decide within a tolerance, three sides could each beat the next, and leave a hole. */
static cutter make_cutter(const cutting *cut, const clv_winding *shape, const extent *box, uint32_t other) {
    const clv_solid *solid = &cut->solids->list.at[other], *own = &cut->solids->list.at[cut->solid];
    const clv_plane *planes = cut->solids->planes.list.at;
    const uint32_t own_plane = own->planes[cut->side];
    cutter made = {CLV_ALLOC(cut->scratch, clv_plane, solid->brush.shape.cell.plane_count), 0, KEEP,
                   &solid->brush.shape.cell.bounds};
    relation how = INSIDE;
    for (uint32_t i = 0; made.planes && i < solid->brush.shape.cell.plane_count; i++) {
        const uint32_t id = solid->planes[i];
        if (id == own_plane && !wins_flush(cut, other, i)) return made;
        const bool coplanar = (id | 1) == (own_plane | 1);
        if (coplanar) how = id == own_plane ? FLUSH : AGAINST;
        if (coplanar || id == CLV_NONE) continue;
        const double height = clv_height(&planes[id], box->centre),
                     reach = clv_dot(clv_abs(planes[id].normal), box->half);
        const double slack = fabs(clv_dot(planes[id].normal, planes[own_plane].normal)) < CLV_SHALLOW_COSINE
                                 ? CLV_ROUNDING / 2
                                 : -CLV_ROUNDING;
        if (height + reach < slack) continue;
        if (height - reach > -slack) return made;
        const clv_plane plane = clv_plane_crossing(&planes[id], &planes[own_plane]);
        const clv_interval heights = clv_winding_heights(shape, &plane);
        if (heights.high <= CLV_ROUNDING) continue;
        if (heights.low >= -CLV_ROUNDING) return made;
        made.planes[made.count++] = plane;
    }
    if (made.planes) made.effect = effect_of(cut->solids, &solid->brush, &own->brush, how);
    return made;
}

static void cut_piece(cutting *cut, const cutter *with, piece whole, piece_list *pieces) {
    const clv_mark mark = clv_arena_mark(cut->scratch);
    const clv_winding *inside = whole.fate == KEEP || with->effect < whole.fate ? whole.winding : NULL;
    for (uint32_t i = 0; i < with->count && inside; i++)
        inside = clv_winding_behind(cut->scratch, inside, &with->planes[i], CLV_ROUNDING);
    clv_arena_rewind(cut->scratch, mark);
    if (!inside) { /* it stays in one piece unless the brush really holds some of it */
        CLV_PUSH(cut->scratch, *pieces, whole);
        return;
    }
    inside = whole.winding;
    for (uint32_t i = 0; i < with->count && inside; i++) {
        const clv_winding *parts[2];
        clv_winding_split(cut->scratch, inside, &with->planes[i], CLV_ROUNDING, parts);
        if (parts[CLV_FRONT]) CLV_PUSH(cut->scratch, *pieces, (piece){parts[CLV_FRONT], whole.fate});
        inside = parts[CLV_BACK];
    }
    if (inside && with->effect != REMOVE) CLV_PUSH(cut->scratch, *pieces, (piece){inside, with->effect});
}

/* Removals go first, and of those the ones with few planes: both leave fewer pieces. */
static uint32_t pass_of(const cutter *with) {
    if (with->effect != REMOVE) return PASSES - 1;
    return with->count <= 2 ? with->count - 1 : 2;
}

static void cut_with_each(cutting *cut, const clv_winding *shape, const cutter_list *cutters) {
    piece_list pieces = {0}, spare = {0};
    CLV_PUSH(cut->scratch, pieces, (piece){shape, KEEP});
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        CLV_EACH (const cutter, with, *cutters) {
            if (pass != pass_of(with)) continue;
            spare.count = 0;
            CLV_EACH (const piece, whole, pieces) cut_piece(cut, with, *whole, &spare);
            const piece_list cut_up = spare;
            spare = pieces;
            pieces = cut_up;
        }
    }
    CLV_EACH (const piece, left, pieces) CLV_PUSH(cut->scratch, cut->left, *left);
}

/* A bit for each side of the plane that the cutter may reach. */
static uint32_t sides_reached(const cutter *with, const clv_plane *plane) {
    const double height = clv_height(plane, clv_bounds_centre(with->bounds)),
                 reach = clv_dot(clv_abs(plane->normal), clv_bounds_size(with->bounds)) / 2 + CLV_TOUCHING;
    return (uint32_t)(height > -reach) << CLV_FRONT | (uint32_t)(height < reach) << CLV_BACK;
}

/* Of some cutters' own planes, so as to make no new kind of edge, the one that shares them out best.
 * NULL where none helps. */
static const clv_plane *halving_plane(const cutter_list *cutters) {
    enum { TRIES = 12 };
    const clv_plane *best = NULL;
    uint32_t least = cutters->count - cutters->count / 8;
    for (uint32_t i = 0; i < TRIES; i++) {
        const cutter *owner = &cutters->at[(uint64_t)cutters->count * i / TRIES];
        if (!owner->count) continue;
        const clv_plane *plane = &owner->planes[i % owner->count];
        uint32_t front = 0, back = 0;
        CLV_EACH (const cutter, with, *cutters) {
            const uint32_t sides = sides_reached(with, plane);
            front += sides >> CLV_FRONT & 1;
            back += sides >> CLV_BACK & 1;
        }
        if (front >= least || back >= least) continue;
        least = front > back ? front : back;
        best = plane;
    }
    return best;
}

static void cut_polygon(cutting *cut, const clv_winding *shape, const cutter_list *cutters) {
    const clv_plane *plane = cutters->count > MANY_CUTTERS ? halving_plane(cutters) : NULL;
    if (!plane) {
        cut_with_each(cut, shape, cutters);
        return;
    }
    const clv_winding *halves[2];
    clv_winding_split(cut->scratch, shape, plane, CLV_ROUNDING, halves);
    for (uint32_t side = 0; side < 2; side++) {
        cutter_list near = {0};
        CLV_EACH (const cutter, with, *cutters)
            if (sides_reached(with, plane) >> side & 1) CLV_PUSH(cut->scratch, near, *with);
        if (halves[side]) cut_polygon(cut, halves[side], &near);
    }
}

typedef struct {
    clv_bounds bounds;
    uint32_t solid;
} neighbour;

typedef CLV_ARRAY(neighbour) neighbour_list;

/* Most neighbours only touch a side along an edge. Within its plane the box is drawn in to miss those. */
static clv_bounds reach_of_side(clv_bounds bounds, clv_vec normal) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double margin =
            fabs(normal.at[axis]) < CLV_SHALLOW_COSINE ? -CLV_ROUNDING / 16 : 2 * CLV_TOUCHING;
        bounds.min.at[axis] -= margin;
        bounds.max.at[axis] += margin;
    }
    return bounds;
}

/* Of the brushes that remove the middle of a polygon, the one that reaches furthest before it; or NULL. */
static neighbour *best_cover(const cutting *cut, clv_vec middle, const neighbour_list *neighbours) {
    const clv_scene_brush *own = &cut->solids->list.at[cut->solid].brush;
    const clv_vec normal = own->shape.cell.planes[cut->side].normal;
    neighbour *best = NULL;
    double most = -INFINITY;
    CLV_EACH (neighbour, other, *neighbours) {
        const double reach = clv_dot(normal, clv_add(other->bounds.min, other->bounds.max));
        if (reach <= most || !clv_bounds_meet(&other->bounds, &(clv_bounds){middle, middle})) continue;
        const clv_scene_brush *brush = &cut->solids->list.at[other->solid].brush;
        if (effect_of(cut->solids, brush, own, INSIDE) != REMOVE ||
            !clv_brush_holds(brush, middle, CLV_TOUCHING))
            continue;
        best = other;
        most = reach;
    }
    return best;
}

/* In a crowd, as among the grown stones of a heap, a few brushes bury most of a side. Those are peeled off
 * first, so that the rest meet only what is left. */
static void cut_side(cutting *cut, const clv_winding *shape, const neighbour_list *neighbours,
                     uint32_t peels) {
    const clv_bounds bounds = clv_winding_bounds(shape),
                     reach = reach_of_side(
                         bounds, cut->solids->list.at[cut->solid].brush.shape.cell.planes[cut->side].normal);
    neighbour_list near = {0};
    if (!CLV_RESERVE(cut->scratch, near, neighbours->count)) return;
    CLV_EACH (const neighbour, other, *neighbours)
        if (clv_bounds_meet(&reach, &other->bounds)) near.at[near.count++] = *other;
    const extent box = {clv_bounds_centre(&bounds), clv_scale(clv_bounds_size(&bounds), 0.5)};
    neighbour *cover =
        near.count > CROWD && peels < MOST_PEELS ? best_cover(cut, clv_winding_centre(shape), &near) : NULL;
    const cutter first = cover ? make_cutter(cut, shape, &box, cover->solid) : (cutter){.effect = KEEP};
    if (first.effect == REMOVE) {
        piece_list rest = {0};
        *cover = near.at[--near.count];
        cut_piece(cut, &first, (piece){shape, KEEP}, &rest);
        CLV_EACH (const piece, part, rest) cut_side(cut, part->winding, &near, peels + 1);
        return;
    }
    cutter_list cutters = {0};
    CLV_EACH (const neighbour, other, near) {
        const cutter next = make_cutter(cut, shape, &box, other->solid);
        if (next.effect == REMOVE && !next.count) return;
        if (next.effect != KEEP) CLV_PUSH(cut->scratch, cutters, next);
    }
    cut_polygon(cut, shape, &cutters);
}

static clv_facet facet_of(const clv_game *game, const clv_solid *solid, uint32_t side, effect fate) {
    const clv_scene_brush *brush = &solid->brush;
    clv_split_priority priority = clv_is_structural(brush->kind) && !(brush->sides && clv_is_too_round(brush))
                                      ? CLV_PRIORITY_STRUCTURE
                                      : CLV_PRIORITY_DETAIL;
    if (brush->kind == CLV_BRUSH_HINT)
        priority = game->hints_go_first ? CLV_PRIORITY_HINT : CLV_PRIORITY_STRUCTURE;
    /* Else halving a cluster would cut its surface. Sight passes all the same. */
    if (game->cluster_halvings && clv_is_liquid(brush->kind)) priority = CLV_PRIORITY_STRUCTURE;
    if (brush->kind == CLV_BRUSH_VOLUME) priority = CLV_PRIORITY_BURIED;
    return (clv_facet){
        .plane = solid->planes[side],
        .mapping = fate == KEEP && brush->sides ? brush->sides[side].mapping : CLV_NONE,
        .element = brush->element,
        .priority = (uint8_t)(fate == BURY ? CLV_PRIORITY_BURIED : priority),
        .kind = (uint8_t)brush->kind,
        .mirrored = brush->mirrored,
    };
}

static void cut_solid(const void *user, uint32_t index, clv_batch *batch) {
    const clv_solids *solids = user;
    const clv_solid *solid = &solids->list.at[index];
    const clv_polyhedron *shape = &solid->brush.shape;
    const clv_bounds reach = clv_bounds_padded(shape->cell.bounds, 2 * CLV_TOUCHING);
    neighbour_list neighbours = {0};
    uint32_t cursor = 0;
    for (uint32_t other = 0; (other = clv_box_index_next(&solids->index, &reach, &cursor)) != CLV_NONE;) {
        const clv_scene_brush *brush = &solids->list.at[other].brush;
        if (other != index && brush->kind != CLV_BRUSH_HINT)
            CLV_PUSH(&batch->scratch, neighbours, (neighbour){brush->shape.cell.bounds, other});
    }
    const clv_mark mark = clv_arena_mark(&batch->scratch);
    for (uint32_t side = 0; side < shape->cell.plane_count; side++) {
        const clv_winding *whole = shape->sides[side];
        if (!whole || (solid->brush.sides && !solid->brush.sides[side].splits)) continue;
        cutting cut = {solids, &batch->scratch, index, side, {0}};
        cut_side(&cut, whole, &neighbours, 0);
        CLV_EACH (const piece, left, cut.left) {
            const clv_winding *kept =
                left->winding == whole ? whole : clv_winding_simplified(&batch->arena, left->winding);
            if (!kept) continue;
            const clv_facet facet = clv_facet_reshaped(facet_of(solids->game, solid, side, left->fate), kept);
            CLV_YIELD(batch, facet);
        }
        clv_arena_rewind(&batch->scratch, mark);
    }
}

bool clv_csg(clv_arena *arena, const clv_solids *solids, clv_facets *facets) {
    CLV_COLLECT(arena, *facets, solids->list.count, BRUSHES_PER_TASK, cut_solid, solids);
    clv_arena scratch = {0};
    clv_facets_merge(arena, &scratch, &(clv_merge_rules){.planes = solids->planes.list.at}, facets);
    clv_arena_retire(&scratch, arena);
    return !arena->exhausted;
}
