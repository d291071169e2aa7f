#include "formats/quake2/tree.h"

#include "base/error.h"
#include "formats/quake2/flags.h"
#include "level/check.h"

/* The trees are walked before they are checked. Past these many steps for each node and each leaf's brush,
 * and the spare ones, a small file would cost any amount of time. */
enum { STEPS_FOR_EACH = 8, SPARE_STEPS = 1 << 20 };

static bool check_brushes(const clv_level *level, const clv_quake2_data *data, clv_error *error) {
    for (uint32_t i = 0; i < data->leaves.count; i++)
        if (!clv_range_within(data->leaves.at[i].brushes, data->leaf_brushes.count))
            return clv_report_damage(level, "leaf", i, "has brushes that are not there", error);
    for (uint32_t i = 0; i < data->leaf_brushes.count; i++)
        if (data->leaf_brushes.at[i] >= data->brushes.count)
            return clv_report_damage(level, "leaf brush", i, "names a brush that is not there", error);
    for (uint32_t i = 0; i < data->brushes.count; i++)
        if (!clv_range_within(data->brushes.at[i].sides, data->sides.count))
            return clv_report_damage(level, "brush", i, "has sides that are not there", error);
    for (uint32_t i = 0; i < data->sides.count; i++)
        if (data->sides.at[i].texinfo >= data->texinfos.count && data->sides.at[i].texinfo != CLV_NONE)
            return clv_report_damage(level, "brush side", i, "names a texture mapping that is not there",
                                     error);
    return (data->leaves.count && data->leaves.at[0].contents & CLV_Q2_SOLID) ||
           clv_report_damage(level, "leaf", 0, "is not solid, or is not there", error);
}

typedef struct {
    clv_level *level;
    const clv_quake2_data *data;
    clv_arena scratch;
    uint32_t *node_visitors, *brush_visitors; /* one more than the last model to reach each */
    CLV_ARRAY(int32_t) pending;
    CLV_ARRAY(uint64_t) listed; /* a model in the high half, and a brush of it in the low */
    int64_t steps_left;
} leaf_survey;

/* Some tools give the leaves of other models a cluster, so only those that the world reaches get theirs. */
static void visit_leaf(leaf_survey *walk, uint32_t model, uint32_t number) {
    clv_level *level = walk->level;
    const clv_q2_leaf *stored = &walk->data->leaves.at[number];
    if (!model && !(stored->contents & CLV_Q2_SOLID)) {
        level->leaves.at[number].cluster = stored->cluster;
        if (walk->data->areas.count && stored->area != CLV_NONE) level->leaves.at[number].area = stored->area;
        if (number > level->models.at[0].leaf_count) level->models.at[0].leaf_count = number;
    }
    walk->steps_left -= stored->brushes.count;
    for (uint32_t i = 0; i < stored->brushes.count; i++) {
        const uint32_t brush = walk->data->leaf_brushes.at[stored->brushes.first + i];
        if (walk->brush_visitors[brush] == model + 1) continue;
        walk->brush_visitors[brush] = model + 1;
        CLV_PUSH(&walk->scratch, walk->listed, (uint64_t)model << 32 | brush);
    }
}

/* A link that leads nowhere, or round in a circle, is left for clv_level_check. */
static void visit_tree(leaf_survey *walk, uint32_t model) {
    const clv_quake2_data *data = walk->data;
    CLV_PUSH(&walk->scratch, walk->pending, walk->level->models.at[model].roots[0]);
    while (walk->pending.count && walk->steps_left-- > 0) {
        const int32_t at = walk->pending.at[--walk->pending.count];
        if (at < 0 && (uint32_t)~at < data->leaves.count) visit_leaf(walk, model, (uint32_t)~at);
        if (at < 0 || (uint32_t)at >= data->nodes.count || walk->node_visitors[at] == model + 1) continue;
        walk->node_visitors[at] = model + 1;
        for (uint32_t side = 0; side < 2; side++)
            CLV_PUSH(&walk->scratch, walk->pending, data->nodes.at[at].children[side]);
    }
}

/* In the file's order within each model. A brush that no leaf lists stops nothing in an engine. */
static void add_brushes(leaf_survey *walk) {
    clv_level *level = walk->level;
    if (!clv_sort_keys(&walk->scratch, walk->listed.at, walk->listed.count)) return;
    CLV_EACH (const uint64_t, key, walk->listed) {
        const clv_q2_brush *brush = &walk->data->brushes.at[(uint32_t)*key];
        CLV_PUSH(&level->arena, level->plane_brushes,
                 (clv_plane_brush){clv_quake2_contents_of(brush->contents), (uint32_t)(*key >> 32),
                                   brush->sides, brush->contents});
    }
    CLV_EACH (const clv_q2_side, side, walk->data->sides)
        CLV_PUSH(&level->arena, level->brush_planes,
                 (clv_brush_plane){side->plane, side->texinfo == CLV_NONE
                                                    ? CLV_NONE
                                                    : level->mappings.at[side->texinfo].material});
}

/* In a level, leaf 0 stands for all that is solid. */
static int32_t merge_solid(const clv_quake2_data *data, int32_t child) {
    const uint32_t leaf = (uint32_t)~child;
    return child < 0 && leaf < data->leaves.count && data->leaves.at[leaf].contents & CLV_Q2_SOLID ? ~0
                                                                                                   : child;
}

bool clv_quake2_read_trees(clv_level *level, const clv_quake2_data *data, clv_error *error) {
    if (!check_brushes(level, data, error)) return false;
    for (uint32_t i = 0; i < level->nodes.count; i++)
        for (uint32_t side = 0; side < 2; side++)
            level->nodes.at[i].children[side] = merge_solid(data, data->nodes.at[i].children[side]);
    for (uint32_t i = 0; i < level->leaves.count; i++) {
        const uint32_t stored = data->leaves.at[i].contents;
        clv_leaf *leaf = &level->leaves.at[i];
        leaf->contents = stored & CLV_Q2_SOLID ? CLV_SOLID : clv_quake2_contents_of(stored);
        leaf->cluster = leaf->pvs_row = leaf->phs_row = CLV_NONE;
    }
    leaf_survey walk = {level, data,
                        .steps_left = STEPS_FOR_EACH * ((int64_t)data->nodes.count +
                                                        data->leaf_brushes.count + level->models.count) +
                                      SPARE_STEPS};
    walk.node_visitors = CLV_ZEROED(&walk.scratch, uint32_t, data->nodes.count);
    walk.brush_visitors = CLV_ZEROED(&walk.scratch, uint32_t, data->brushes.count);
    for (uint32_t model = 0; model < level->models.count && !walk.scratch.exhausted && walk.steps_left > 0;
         model++)
        visit_tree(&walk, model);
    add_brushes(&walk);
    clv_arena_retire(&walk.scratch, &level->arena);
    if (level->arena.exhausted) return CLV_OUT_OF_MEMORY(error, level->name);
    return walk.steps_left > 0 ||
           CLV_BAD_INPUT(error, level->name, 0,
                         "the file is damaged: its nodes and its leaves' brushes are shared past the limit");
}
