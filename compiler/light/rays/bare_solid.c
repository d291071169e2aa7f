#include "light/rays/bare_solid.h"

#include "geometry/cell.h"

typedef struct {
    clv_arena *arena, scratch;
    const clv_lit_faces *lit_faces;
    clv_box_index faces; /* the world's, counted from its first */
    clv_bare_sides sides;
} side_finder;

/* The next face near a side that lies in its plane, or NULL. */
static const clv_lit_face *next_cover(const side_finder *find, clv_bare_side side, const clv_bounds *area,
                                      uint32_t *cursor) {
    const clv_lit_face *world = find->lit_faces->at + find->lit_faces->level->models.at[0].faces.first;
    for (uint32_t i = 0; (i = clv_box_index_next(&find->faces, area, cursor)) != CLV_NONE;)
        if (world[i].outline && !world[i].is_sheer &&
            clv_dot(world[i].plane.normal, side.plane.normal) > CLV_FLAT_COSINE &&
            fabs(clv_height(&world[i].plane, side.outline->points[0])) < CLV_BARE_SLIVER)
            return &world[i];
    return NULL;
}

typedef CLV_ARRAY(const clv_winding *) bare_pieces;

/* Adds what a face leaves of a piece. */
static void subtract(clv_arena *arena, const clv_winding *piece, const clv_lit_face *face,
                     bare_pieces *left) {
    const uint32_t before = left->count;
    const clv_winding *rest = piece, *outline = face->outline;
    for (uint32_t i = 0; rest && i < outline->count; i++) {
        if (clv_near(outline->points[i], outline->points[clv_next(i, outline->count)], CLV_BARE_SLIVER))
            continue;
        const clv_plane wall = clv_edge_wall(outline, i, face->plane.normal);
        const clv_winding *parts[2];
        clv_winding_split(arena, rest, &wall, CLV_BARE_SLIVER, parts);
        if (parts[CLV_FRONT]) CLV_PUSH(arena, *left, parts[CLV_FRONT]);
        rest = parts[CLV_BACK];
    }
    if (rest) return;
    left->count = before; /* they do not overlap, so it need not be cut */
    CLV_PUSH(arena, *left, piece);
}

static void add_uncovered(side_finder *find, clv_bare_side side) {
    const clv_bounds area = clv_bounds_padded(clv_winding_bounds(side.outline), CLV_BARE_SLIVER);
    bare_pieces pieces = {0};
    CLV_PUSH(&find->scratch, pieces, side.outline);
    uint32_t cursor = 0;
    for (const clv_lit_face *face = NULL; pieces.count && (face = next_cover(find, side, &area, &cursor));) {
        bare_pieces left = {0};
        CLV_EACH (const clv_winding *const, piece, pieces) subtract(&find->scratch, *piece, face, &left);
        pieces = left;
    }
    CLV_EACH (const clv_winding *const, piece, pieces) {
        const clv_winding *kept =
            clv_winding_width(*piece) > CLV_BARE_SLIVER ? clv_winding_copy(find->arena, *piece) : NULL;
        if (kept) CLV_PUSH(find->arena, find->sides, (clv_bare_side){kept, side.plane, side.is_sky});
    }
}

static bool is_open(uint32_t contents) {
    return !(contents & (CLV_SOLID | CLV_SKY));
}

/* Takes a part of a node's plane down to the leaves in front of it, and then with their contents down to
 * those behind. */
static void follow(side_finder *find, const clv_node *node, int32_t at, const clv_winding *piece,
                   const uint32_t *front) {
    const clv_level *level = find->lit_faces->level;
    while (piece && at >= 0) {
        const clv_node *below = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, below->plane);
        const clv_winding *parts[2];
        clv_winding_split(&find->scratch, piece, &plane, CLV_TOUCHING, parts);
        if (parts[CLV_FRONT] && parts[CLV_BACK])
            follow(find, node, below->children[CLV_BACK], parts[CLV_BACK], front);
        piece = parts[!parts[CLV_FRONT]];
        at = below->children[!parts[CLV_FRONT]];
    }
    if (!piece) return;
    const uint32_t contents = level->leaves.at[~at].contents;

    if (!front) {
        follow(find, node, node->children[CLV_BACK], piece, &contents);
        return;
    }
    if (is_open(*front) == is_open(contents)) return;
    clv_bare_side side = {piece, clv_node_plane(level, node->plane), (*front | contents) & CLV_SKY};
    if (is_open(contents)) side.plane = clv_flip(side.plane);
    if (clv_dot(clv_area_vector(piece->points, piece->count), side.plane.normal) < 0)
        side.outline = clv_winding_reversed(&find->scratch, piece);
    if (side.outline) add_uncovered(find, side);
}

static void visit(side_finder *find, int32_t at, const clv_cell *cell) {
    if (at < 0 || !cell->corner_count) return;
    const clv_node *node = &find->lit_faces->level->nodes.at[at];
    const clv_plane plane = clv_node_plane(find->lit_faces->level, node->plane);
    const clv_mark mark = clv_arena_mark(&find->scratch);
    clv_cell parts[2];
    follow(find, node, node->children[CLV_FRONT],
           clv_cell_split(&find->scratch, cell, &plane, CLV_TOUCHING, parts), NULL);
    for (uint32_t side = 0; side < 2; side++) visit(find, node->children[side], &parts[side]);
    clv_arena_rewind(&find->scratch, mark);
}

clv_bare_sides clv_find_bare_solid(clv_arena *arena, const clv_lit_faces *lit_faces) {
    const clv_model *world = lit_faces->level->models.at;
    side_finder find = {.arena = arena, .lit_faces = lit_faces};
    clv_bounds *boxes = CLV_ALLOC(&find.scratch, clv_bounds, world->faces.count);
    for (uint32_t i = 0; boxes && i < world->faces.count; i++)
        boxes[i] = lit_faces->at[world->faces.first + i].bounds;
    if (boxes && clv_box_index_build(&find.scratch, boxes, world->faces.count, &find.faces)) {
        const clv_cell everything =
            clv_cell_of_box(&find.scratch, clv_bounds_padded((clv_bounds){0}, CLV_WORLD_LIMIT));
        visit(&find, world->roots[0], &everything);
    }
    clv_arena_retire(&find.scratch, arena);
    return find.sides;
}
