#include "formats/quake/write.h"

#include "base/error.h"
#include "formats/common/format.h"
#include "formats/quake/edges.h"
#include "formats/quake/miptex.h"
#include "formats/quake/texture_names.h"

#include <string.h>

bool clv_quake_complete(clv_level *level, int32_t (*code_of)(uint32_t contents)) {
    clv_quake_data *data = level->format_data = CLV_ZEROED(&level->arena, clv_quake_data, 1);
    if (!data || !CLV_RESERVE(&level->arena, data->leaf_codes, level->leaves.count)) return false;
    CLV_EACH (const clv_leaf, leaf, level->leaves)
        data->leaf_codes.at[data->leaf_codes.count++] = code_of(leaf->contents);
    clv_quake_number_clusters(level);
    return clv_edges_from_corners(level, data) && clv_quake_link_animations(level);
}

static bool box_fits_bsp29(clv_box box) {
    const clv_bounds bounds = clv_widen_box(box);
    const clv_vec origin = clv_xyz(0, 0, 0);
    return clv_near(bounds.min, origin, INT16_MAX) && clv_near(bounds.max, origin, INT16_MAX);
}

bool clv_bounds_fit_16_bits(const clv_level *level) {
    bool fit = true;
    CLV_EACH (const clv_node, node, level->nodes) fit &= box_fits_bsp29(node->bounds);
    CLV_EACH (const clv_leaf, leaf, level->leaves) fit &= box_fits_bsp29(leaf->bounds);
    return fit;
}

/* BSP29 as today's engines read it: most of its 16-bit fields unsigned. */
bool clv_quake_needs_bsp2(const clv_level *level) {
    const uint32_t clip_node_limit = 0xfff0; /* the codes above are contents */
    bool fits = level->leaves.count <= INT16_MAX && level->nodes.count <= INT16_MAX &&
                level->clip_nodes.count <= clip_node_limit && level->faces.count <= UINT16_MAX &&
                level->marksurfaces.count <= UINT16_MAX && level->vertices.count <= UINT16_MAX &&
                level->mappings.count <= INT16_MAX;
    CLV_EACH (const clv_face, face, level->faces) fits &= face->plane <= INT16_MAX;
    return !fits || !clv_bounds_fit_16_bits(level);
}

/* What a level can have and a Quake file cannot. NULL where there is no such thing. */
static const char *find_misfit(const clv_level *level) {
    if (level->area_count > 1) return "several areas";
    for (uint32_t leaf = 0; leaf < level->leaves.count; leaf++)
        if (level->leaves.at[leaf].cluster != clv_quake_cluster(level, leaf))
            return "a PVS that is not by leaf";
    CLV_EACH (const clv_material, material, level->materials)
        if (strlen(material->name) > CLV_MIPTEX_NAME_SIZE) return "a texture name of over 16 characters";
    return NULL;
}

bool clv_quake_put_lump(clv_file_writer *out, const clv_level *level, const clv_table_layout *layout) {
    const clv_quake_data *data = level->format_data;
    const clv_span textures = clv_lump_bytes(&data->as_read, CLV_LUMP_TEXTURES);
    if (layout == clv_lump_layout(CLV_LUMP_ENTITIES))
        clv_put_entities(out, level);
    else if (layout != clv_lump_layout(CLV_LUMP_TEXTURES))
        return false;
    else if (textures.data)
        clv_put(out, textures.data, textures.size);
    else
        clv_miptex_lump_write(level, out);
    return true;
}

static bool put_lump(clv_file_writer *out, const clv_level *level, uint32_t lump) {
    if (lump == CLV_LUMP_LIGHTING) return level->light_storage & CLV_OMITS_GREY;
    if (lump != CLV_LUMP_FACES || !level->plain_lightmaps.count)
        return clv_quake_put_lump(out, level, clv_lump_layout(lump));
    clv_level plain = *level; /* the level's own lightmaps go in BSPX lumps */
    plain.lightmaps.at = level->plain_lightmaps.at;
    clv_put_table(out, &plain, clv_lump_layout(lump), clv_saves_extended(level));
    return true;
}

/* BRUSHLIST leaves out the axial planes, which readers take from the bounds. Returns how many remain. */
static uint32_t list_brush(clv_arena *arena, clv_bytes *list, const clv_level *level,
                           const clv_brush *brush) {
    const clv_brush_side *sides = level->collision.sides.at + brush->sides.first;
    uint16_t count = 0;
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (!clv_is_axial(clv_widen(sides[i].normal))) count++;
    const int16_t contents = (int16_t)clv_contents_code(brush->contents);
    clv_bytes_append(arena, list, &brush->bounds, sizeof brush->bounds);
    clv_bytes_append(arena, list, &contents, sizeof contents);
    clv_bytes_append(arena, list, &count, sizeof count);
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (!clv_is_axial(clv_widen(sides[i].normal)))
            clv_bytes_append(arena, list, &sides[i], offsetof(clv_brush_side, face));
    return count;
}

static bool hulls_hold_solid(const clv_level *level) {
    CLV_EACH (const clv_clip_node, node, level->clip_nodes)
        if (node->children[0] == CLV_HULL_SOLID || node->children[1] == CLV_HULL_SOLID) return true;
    return false;
}

/* The lump with which other engines sweep boxes of any size. Empty where the level came with one.
 * They use it in place of the hulls, and it has no place for a mesh's triangles, so a level with both goes
 * without. */
static clv_extra_lump list_brushes(clv_arena *arena, const clv_level *level) {
    const clv_brush *brushes = level->collision.brushes.at;
    const bool needs_hulls = level->collision.triangles.count && hulls_hold_solid(level);
    const bool wanted =
        !level->collision_derived && !needs_hulls && !clv_find_lump(&level->extra_lumps, "BRUSHLIST");
    const uint32_t count = wanted ? level->collision.brushes.count : 0;
    clv_bytes list = {0};
    for (uint32_t i = 0; i < count;) {
        struct {
            uint32_t version, model, brushes, planes;
        } header = {1, brushes[i].model, 0, 0};
        const uint32_t start = list.count;
        if (!clv_bytes_append(arena, &list, &header, sizeof header)) break;
        for (; i < count && brushes[i].model == header.model; i++, header.brushes++)
            header.planes += list_brush(arena, &list, level, &brushes[i]);
        memcpy(list.at + start, &header, sizeof header);
    }
    return (clv_extra_lump){"BRUSHLIST", {list.at, list.count}, false};
}

bool clv_quake_can_hold(const clv_level *level, clv_error *error) {
    const char *misfit = find_misfit(level);
    return !misfit || CLV_BAD_INPUT(error, level->name, 0, "the level has %s, which a %s file cannot hold",
                                    misfit, clv_level_conventions(level).game);
}

bool clv_quake_write(const clv_level *level, clv_file_writer *out, clv_error *error) {
    if (!clv_quake_can_hold(level, error)) return false;
    const clv_quake_data *data = level->format_data;
    const clv_file_shape shape = clv_quake_shape(clv_saves_extended(level) ? CLV_BSP2 : CLV_BSP29);
    const clv_extra_lump brush_list = list_brushes(&out->arena, level);
    clv_put_file(out, level, &shape, &data->as_read, put_lump, &brush_list);
    return true;
}
