#include "level/collision_index.h"

#include "level/level.h"

#include <string.h>

/* A model with more pieces gets the quicker kind of hierarchy, so that loading stays quick. */
enum { MAX_FOR_THOROUGH = 20000 };

static clv_box piece_box(const void *context, uint32_t piece) {
    const clv_collision *collision = context;
    if (piece < collision->brushes.count) return collision->brushes.at[piece].bounds;
    const clv_vec3 *corners = collision->triangles.at[piece - collision->brushes.count].corners;
    return clv_box_of_triangle(corners);
}

static void index_pieces(clv_level *level, clv_arena *scratch, clv_model_index *models) {
    const clv_collision *collision = &level->collision;
    clv_indices *lists = CLV_ZEROED(scratch, clv_indices, level->models.count);
    if (!lists) return;
    for (uint32_t i = 0; i < collision->brushes.count; i++) {
        const clv_brush *brush = &collision->brushes.at[i];
        CLV_PUSH(scratch, lists[brush->model], i);
        models[brush->model].contents |= brush->contents;
    }
    CLV_EACH (const clv_triangle_traits, traits, collision->triangle_traits)
        models[traits->model].contents |= traits->contents;
    for (uint32_t i = 0; i < collision->triangles.count; i++) {
        clv_indices *list = &lists[collision->triangle_traits.count
                                       ? collision->triangle_traits.at[i].model
                                       : clv_model_of_face(level, collision->triangles.at[i].face)];
        CLV_PUSH(scratch, *list, collision->brushes.count + i);
    }
    for (uint32_t model = 0; model < level->models.count; model++) {
        const clv_mark mark = clv_arena_mark(scratch);
        clv_bvh built;
        if (!clv_bvh_build(scratch, lists[model].at, lists[model].count, piece_box, collision,
                           lists[model].count <= MAX_FOR_THOROUGH, &built))
            return;
        clv_bvh_node *nodes = clv_alloc(&level->arena, built.count, sizeof *nodes, sizeof nodes->links);
        if (nodes && built.count) {
            models[model].pieces = built;
            models[model].pieces.at = memcpy(nodes, built.at, built.count * sizeof *nodes);
        }
        clv_arena_rewind(scratch, mark);
    }
}

static uint32_t blocks_for(clv_range sides) {
    return (sides.count + CLV_LANES - 1) / CLV_LANES;
}

static void fill_blocks(const clv_collision *collision, clv_range sides, clv_side_block *blocks) {
    for (uint32_t i = 0; i < CLV_LANES * blocks_for(sides); i++) {
        const clv_brush_side *side =
            &collision->sides.at[sides.first + (i < sides.count ? i : sides.count - 1)];
        const float values[4] = {side->normal.x, side->normal.y, side->normal.z, side->dist};
        for (uint32_t j = 0; j < 4; j++) blocks[i / CLV_LANES].at[j][i % CLV_LANES] = values[j];
    }
}

static void block_sides(clv_level *level) {
    clv_collision *collision = &level->collision;
    clv_brush_blocks *brushes = CLV_ALLOC(&level->arena, clv_brush_blocks, collision->brushes.count);
    if (!brushes) return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < collision->brushes.count; i++) {
        const clv_brush *brush = &collision->brushes.at[i];
        brushes[i] = (clv_brush_blocks){{count, blocks_for(brush->sides)}, brush->contents};
        count += brushes[i].blocks.count;
    }
    clv_side_block *blocks = clv_alloc(&level->arena, count, sizeof *blocks, CLV_CACHE_LINE);
    for (uint32_t i = 0; blocks && i < collision->brushes.count; i++)
        fill_blocks(collision, collision->brushes.at[i].sides, blocks + brushes[i].blocks.first);
    collision->index.brushes = brushes;
    collision->index.blocks = blocks;
}

void clv_index_collision(clv_level *level) {
    clv_model_index *models = CLV_ALLOC(&level->arena, clv_model_index, level->models.count);
    if (!models) return;
    level->collision.index.models = models;
    for (uint32_t model = 0; model < level->models.count; model++)
        models[model] = (clv_model_index){.contents = CLV_SOLID, .entity = CLV_NONE};
    for (uint32_t entity = level->entities.count; entity--;) {
        const uint32_t model = clv_entity_model(level, entity);
        if (model < level->models.count) models[model].entity = entity;
    }
    clv_arena scratch = {0};
    index_pieces(level, &scratch, models);
    clv_arena_retire(&scratch, &level->arena);
    block_sides(level);
    clv_map_solid(level, &level->collision.index.solid);
}
