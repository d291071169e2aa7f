/* The world's tree, and the models. Leaves keep the file's numbers, but no node leads to one that is in a
 * wall or outside: leaf 0 stands for those. Compilers leave it unused. Where one has not, all move up by one.
 */
#include "base/bits.h"
#include "base/error.h"
#include "formats/quake3/steps.h"
#include "level/check.h"

static clv_box box_of(clv_q3_box box) {
    return (clv_box){{(float)box.min[0], (float)box.min[1], (float)box.min[2]},
                     {(float)box.max[0], (float)box.max[1], (float)box.max[2]}};
}

static clv_q3_leaf leaf_at(const clv_level *level, uint32_t leaf) {
    return CLV_Q3_RECORD(level, CLV_Q3_LEAVES, clv_q3_leaf, leaf);
}

static void read_planes(clv_level *level) {
    const uint32_t count = clv_q3_count(level, CLV_Q3_PLANES);
    if (!CLV_RESERVE(&level->arena, level->planes, count)) return;
    for (uint32_t i = 0; i < count; i++) {
        const clv_q3_plane plane = CLV_Q3_RECORD(level, CLV_Q3_PLANES, clv_q3_plane, i);
        level->planes.at[level->planes.count++] =
            clv_level_plane_of((clv_plane){clv_widen(plane.normal), plane.dist});
    }
}

static bool is_veil(const clv_level *level, uint32_t brush) {
    if (brush >= clv_q3_count(level, CLV_Q3_BRUSHES)) return false;
    const uint32_t shader = CLV_Q3_RECORD(level, CLV_Q3_BRUSHES, clv_q3_brush, brush).shader;
    return shader < level->materials.count &&
           !CLV_Q3_RECORD(level, CLV_Q3_SHADERS, clv_q3_shader, shader).contents;
}

/* A brush with no contents at all blocks sight and stops nothing. Its leaves are in no cluster, and yet
 * bodies go through them. Such a leaf lists few other brushes. */
static bool is_open(const clv_level *level, clv_q3_leaf leaf) {
    enum { MOST_BRUSHES = 64 };
    if (leaf.cluster >= 0) return true;
    if (leaf.brushes.count > MOST_BRUSHES ||
        !clv_range_within(leaf.brushes, clv_q3_count(level, CLV_Q3_LEAF_BRUSHES)))
        return false;
    for (uint32_t i = 0; i < leaf.brushes.count; i++)
        if (is_veil(level, CLV_Q3_RECORD(level, CLV_Q3_LEAF_BRUSHES, uint32_t, leaf.brushes.first + i)))
            return true;
    return false;
}

/* Sets `shift` where the file's leaf 0 is an open one. */
static bool read_nodes(clv_level *level, bool *shift, clv_error *error) {
    const uint32_t count = clv_q3_count(level, CLV_Q3_NODES), leaves = clv_q3_count(level, CLV_Q3_LEAVES);
    if (!count) return clv_report_damage(level, "model", 0, "has a tree that is not there", error);
    if (!CLV_RESERVE(&level->arena, level->nodes, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const clv_q3_node node = CLV_Q3_RECORD(level, CLV_Q3_NODES, clv_q3_node, i);
        if (node.plane >= level->planes.count)
            return clv_report_damage(level, "node", i, "names a plane that is not there", error);
        for (uint32_t side = 0; side < 2; side++) {
            const int32_t child = node.children[side];
            if (child < 0 && (uint32_t)~child >= leaves)
                return clv_report_damage(level, "node", i, "has a child that is not there", error);
            *shift |= child == ~0 && is_open(level, leaf_at(level, 0));
        }
        level->nodes.at[level->nodes.count++] =
            (clv_node){node.plane, {node.children[0], node.children[1]}, box_of(node.bounds), {0}};
    }
    return true;
}

/* Each is solid until a node leads to it. */
static bool read_leaves(clv_level *level, bool shift, clv_error *error) {
    const clv_leaf solid = {.contents = CLV_SOLID, .cluster = CLV_NONE, .pvs_row = CLV_NONE};
    const uint32_t count = clv_q3_count(level, CLV_Q3_LEAVES) + shift;
    if (!CLV_RESERVE(&level->arena, level->leaves, (size_t)count + 2)) return false;
    do level->leaves.at[level->leaves.count++] = solid;
    while (level->leaves.count < count);
    level->area_count = 1;
    for (uint32_t i = 0; i < 2 * level->nodes.count; i++) {
        int32_t *child = &level->nodes.at[i / 2].children[i % 2];
        if (*child >= 0) continue;
        const uint32_t number = (uint32_t) ~*child;
        const clv_q3_leaf leaf = leaf_at(level, number);
        *child = is_open(level, leaf) ? *child - shift : ~0;
        if (*child != ~0) level->leaves.at[~*child].contents = CLV_EMPTY;
        if (leaf.cluster < 0) continue;
        const uint32_t area = leaf.area < 0 ? CLV_NONE : (uint32_t)leaf.area;
        if ((uint32_t)leaf.cluster >= count || (leaf.area >= 0 && area >= count))
            return clv_report_damage(level, "leaf", number, "is in a cluster or an area that is not there",
                                     error);
        level->leaves.at[~*child] = (clv_leaf){.cluster = (uint32_t)leaf.cluster,
                                               .pvs_row = CLV_NONE,
                                               .area = area,
                                               .bounds = box_of(leaf.bounds),
                                               .surfaces = leaf.surfaces};
        if ((uint32_t)leaf.cluster >= level->cluster_count) level->cluster_count = (uint32_t)leaf.cluster + 1;
        if (leaf.area >= 0 && area >= level->area_count) level->area_count = area + 1;
    }
    /* A compiler may leave the leaf inside an area portal in no area. The portal then joins this one too. */
    CLV_EACH (clv_leaf, leaf, level->leaves)
        if (leaf->area == CLV_NONE) leaf->area = level->area_count++;
    return true;
}

static bool read_models(clv_level *level, clv_error *error) {
    const uint32_t count = clv_q3_count(level, CLV_Q3_MODELS);
    if (!count) return clv_report_damage(level, "model", 0, "(the world) is not there", error);
    uint32_t last = level->leaves.count - 1;
    while (last && level->leaves.at[last].contents == CLV_SOLID) last--;
    const int32_t no_tree = ~(int32_t)level->leaves.count;
    CLV_PUSH(&level->arena, level->leaves, (clv_leaf){.cluster = CLV_NONE, .pvs_row = CLV_NONE});
    for (uint32_t i = 0; i < count; i++) {
        const clv_q3_model model = CLV_Q3_RECORD(level, CLV_Q3_MODELS, clv_q3_model, i);
        const clv_box inset = clv_inset_box(model.bounds);
        CLV_PUSH(&level->arena, level->models,
                 (clv_model){.inset_bounds = inset, .roots = {i ? no_tree : 0}, .leaf_count = i ? 0 : last});
        CLV_PUSH(&level->arena, level->surfaces.of_models, model.surfaces);
    }
    return true;
}

bool clv_q3_read_tree(clv_level *level, clv_error *error) {
    bool shift = false;
    read_planes(level);
    return clv_lump_decode(level, level->format_data, &clv_q3_shape, CLV_Q3_LEAF_SURFACES) &&
           read_nodes(level, &shift, error) && read_leaves(level, shift, error) && read_models(level, error);
}

/* ---- which model has each brush and surface ---- */

/* Leaves may share the entries of their list, so this counts how many leaves have each before it reads any.
 */
static bool find_listed(const clv_level *level, clv_arena *scratch, bool brushes, uint64_t *listed,
                        clv_error *error) {
    const clv_q3_lump list = brushes ? CLV_Q3_LEAF_BRUSHES : CLV_Q3_LEAF_SURFACES;
    const uint32_t count = clv_q3_count(level, list),
                   items = clv_q3_count(level, brushes ? CLV_Q3_BRUSHES : CLV_Q3_SURFACES);
    uint32_t *rises = CLV_ZEROED(scratch, uint32_t, (size_t)count + 1);
    if (!rises) return false;
    for (uint32_t i = 0; i < clv_q3_count(level, CLV_Q3_LEAVES); i++) {
        const clv_range range = brushes ? leaf_at(level, i).brushes : leaf_at(level, i).surfaces;
        if (!clv_range_within(range, count))
            return clv_report_damage(
                level, "leaf", i,
                brushes ? "has brushes that are not there" : "has surfaces that are not there", error);
        rises[range.first]++;
        rises[range.first + range.count]--;
    }
    for (uint32_t i = 0, leaves = 0; i < count; i++) {
        const uint32_t item = CLV_Q3_RECORD(level, list, uint32_t, i);
        if (item >= items)
            return clv_report_damage(level, brushes ? "leaf brush" : "leaf surface", i,
                                     "names one that is not there", error);
        leaves += rises[i];
        if (leaves) clv_set_bit(listed, item);
    }
    return true;
}

uint32_t *clv_q3_find_owners(const clv_level *level, clv_arena *scratch, clv_q3_lump lump, clv_error *error) {
    const bool brushes = lump == CLV_Q3_BRUSHES;
    const uint32_t count = clv_q3_count(level, lump);
    uint32_t *owners = CLV_ALLOC(scratch, uint32_t, count);
    uint64_t *listed = CLV_ZEROED(scratch, uint64_t, count / 64 + 1);
    if (!owners || !listed || !find_listed(level, scratch, brushes, listed, error)) return NULL;
    memset(owners, UINT8_MAX, count * sizeof *owners);
    for (uint32_t i = 0; i < level->models.count; i++) {
        const clv_q3_model model = CLV_Q3_RECORD(level, CLV_Q3_MODELS, clv_q3_model, i);
        const clv_range range = brushes ? model.brushes : model.surfaces;
        bool sound = clv_range_within(range, count);
        for (uint32_t item = range.first; sound && item < range.first + range.count; item++) {
            sound = owners[item] == CLV_NONE;
            owners[item] = i;
        }
        if (sound) continue;
        clv_report_damage(level, "model", i,
                          brushes ? "has brushes that are not there, or are another's"
                                  : "has surfaces that are not there, or are another's",
                          error);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        if (owners[i] == 0 && !clv_has_bit(listed, i)) owners[i] = CLV_NONE;
    return owners;
}
