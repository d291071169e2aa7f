#include "leaves/outlines.h"

#include "leaves/grown_brushes.h"
#include "leaves/leaf_cells.h"
#include "level/level.h"

/* Adds the borders between two open leaves of hull 0, or between open and solid in a clip hull. */
static void add_borders(clv_arena *arena, const clv_level *level, uint32_t model, uint32_t hull,
                        clv_outlines *outlines) {
    clv_arena scratch = {0};
    clv_leaf_cells space;
    if (clv_leaf_cells_build(&scratch, level, model, hull, &space)) {
        CLV_EACH (const clv_border, border, space.borders) {
            const clv_leaf_cell *front = &space.cells.at[border->cells[CLV_FRONT]],
                                *back = &space.cells.at[border->cells[CLV_BACK]];
            const bool is_wall = !clv_is_open(back->contents);
            if (is_wall != (hull > 0) || clv_winding_width(border->winding) < CLV_WELD) continue;
            const clv_outline kept = {clv_winding_copy(arena, border->winding),
                                      {front->leaf, hull ? model : back->leaf}};
            if (kept.winding) CLV_PUSH(arena, *outlines, kept);
        }
    }
    clv_arena_retire(&scratch, arena);
}

clv_outlines clv_hull_outlines(clv_arena *arena, const clv_level *level, uint32_t hull) {
    clv_outlines found = {0};
    const clv_conventions game = clv_level_conventions(level);
    const clv_box large_monster = {{-32, -32, -24}, {32, 32, 64}};
    if (level->solid_by_brushes && hull == 1)
        clv_outline_grown_brushes(arena, level, game.player_box, CLV_BLOCKS_PLAYER, &found);
    if (level->solid_by_brushes && hull == 2)
        clv_outline_grown_brushes(arena, level, large_monster, game.blocks_monsters, &found);
    const uint32_t models = level->clip_nodes.count && hull < level->hulls->count ? level->models.count : 0;
    for (uint32_t model = 0; model < models; model++) add_borders(arena, level, model, hull, &found);
    return found;
}

static void add_sides(clv_arena *arena, const clv_level *level, const clv_brush *brush,
                      clv_outlines *outlines) {
    clv_arena scratch = {0}, work = {0};
    clv_planes planes = {0};
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_brush_side *side = &level->collision.sides.at[brush->sides.first + i];
        CLV_PUSH(&scratch, planes, (clv_plane){clv_widen(side->normal), side->dist});
    }
    clv_polyhedron solid;
    const bool is_sound =
        clv_polyhedron_build(&scratch, &work, planes.at, planes.count, &solid) == CLV_SHAPE_SOUND;
    for (uint32_t i = 0; is_sound && i < planes.count; i++) {
        if (!solid.sides[i] || clv_winding_width(solid.sides[i]) < CLV_WELD) continue;
        const clv_outline kept = {clv_winding_copy(arena, solid.sides[i]), {CLV_NONE, brush->model}};
        if (kept.winding) CLV_PUSH(arena, *outlines, kept);
    }
    clv_arena_retire(&work, arena);
    clv_arena_retire(&scratch, arena);
}

clv_outlines clv_clip_outlines(clv_arena *arena, const clv_level *level, uint32_t contents) {
    clv_outlines found = {0};
    CLV_EACH (const clv_brush, brush, level->collision.brushes)
        if (brush->contents & contents && !(brush->contents & CLV_BLOCKS_SHOTS))
            add_sides(arena, level, brush, &found);
    return found;
}

clv_outlines clv_portal_outlines(clv_arena *arena, const clv_level *level) {
    const clv_portal_graph *graph = &level->graph;
    clv_outlines found = {0};
    if (!graph->leaf_clusters.count) add_borders(arena, level, 0, 0, &found);
    CLV_EACH (const clv_portal, portal, graph->portals) {
        const clv_winding *winding =
            clv_winding_from_floats(arena, graph->points.at + portal->points.first, portal->points.count);
        if (winding)
            CLV_PUSH(arena, found, (clv_outline){winding, {portal->clusters[1], portal->clusters[0]}});
    }
    return found;
}

uint32_t clv_portal_side(const clv_level *level, uint32_t leaf) {
    const clv_indices *clusters = &level->graph.leaf_clusters;
    if (!clusters->count) return leaf;
    return leaf >= 1 && leaf <= clusters->count && clusters->at[leaf - 1] < level->leaves.count
               ? clusters->at[leaf - 1]
               : CLV_NONE;
}

uint32_t clv_last_world_leaf(const clv_level *level) {
    return clv_world_leaves(level);
}

bool clv_leaf_shape_at(clv_arena *arena, const clv_level *level, clv_vec3 point, clv_polyhedron *shape) {
    clv_cell cell = clv_cell_around_model(arena, level, 0);
    int32_t at = level->models.at[0].roots[0];
    while (at >= 0 && cell.corner_count) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const bool behind = clv_height(&plane, clv_widen(point)) < 0;
        clv_cell parts[2];
        clv_cell_split(arena, &cell, &plane, CLV_TOUCHING, parts);
        cell = parts[behind];
        at = node->children[behind];
    }
    if (!cell.corner_count || !clv_is_open(level->leaves.at[~at].contents)) return false;
    const clv_winding **sides = CLV_ALLOC(arena, const clv_winding *, cell.plane_count);
    for (uint32_t i = 0; sides && i < cell.plane_count; i++) sides[i] = clv_cell_side(arena, &cell, i);
    *shape = (clv_polyhedron){cell, sides};
    return sides != NULL;
}

const clv_winding *clv_face_winding(clv_arena *arena, const clv_level *level, uint32_t face,
                                    clv_vec3 offset) {
    const clv_face *found = &level->faces.at[face];
    clv_winding *winding = clv_winding_new(arena, found->corners.count);
    for (uint32_t corner = found->corners.count; winding && corner--;)
        winding->points[winding->count++] =
            clv_add(clv_widen(clv_face_vertex(level, found, corner)), clv_widen(offset));
    return winding;
}

typedef struct {
    clv_arena *scratch;
    const clv_level *level;
    clv_vec normal; /* of the face */
    clv_piece_visitor *visit;
    void *context;
} face_cutter;

/* A piece that lies in a node's plane goes to the side that it faces. */
static void cut_under(const face_cutter *cut, int32_t at, const clv_winding *piece) {
    while (piece && at >= 0) {
        const clv_node *node = &cut->level->nodes.at[at];
        const clv_plane plane = clv_node_plane(cut->level, node->plane);
        const clv_interval heights = clv_winding_heights(piece, &plane);
        if (heights.low >= -CLV_WELD && heights.high <= CLV_WELD) {
            at = node->children[clv_dot(plane.normal, cut->normal) < 0];
            continue;
        }
        const clv_winding *parts[2];
        clv_winding_split(cut->scratch, piece, &plane, CLV_WELD, parts);
        cut_under(cut, node->children[CLV_FRONT], parts[CLV_FRONT]);
        at = node->children[CLV_BACK];
        piece = parts[CLV_BACK];
    }
    if (piece) cut->visit(cut->context, piece, (uint32_t)~at);
}

void clv_cut_by_leaves(clv_arena *scratch, const clv_level *level, const clv_winding *face,
                       clv_piece_visitor *visit, void *context) {
    const face_cutter cut = {scratch, level, clv_area_vector(face->points, face->count), visit, context};
    cut_under(&cut, level->models.at[0].roots[0], face);
}
