#include "formats/quake2/records.h"

#include "formats/quake/write.h"
#include "formats/quake2/flags.h"

#include <string.h>

/* ---- texinfos ---- */

static bool add_texinfo(clv_arena *arena, const clv_material *material, const float axes[2][4],
                        clv_quake2_data *data) {
    clv_q2_texinfo texinfo = {
        .flags = material->traits.side_flags, .value = material->traits.side_value, .next = CLV_NONE};
    memcpy(texinfo.axes, axes, sizeof texinfo.axes);
    memcpy(texinfo.name, material->name, strnlen(material->name, sizeof texinfo.name - 1));
    return CLV_PUSH(arena, data->texinfos, texinfo);
}

/* An engine goes round a ring of texinfos, so a mapping that is animated has a twin for each other frame.
 * Number 0 ends its ring instead, as a link to it means none, and engines then count the frames just the
 * same. */
static bool add_rings(clv_arena *arena, const clv_level *level, clv_quake2_data *data) {
    for (uint32_t i = 0; i < level->mappings.count; i++) {
        const clv_mapping *mapping = &level->mappings.at[i];
        const clv_range frames = level->materials.at[mapping->material].frames[0];
        uint32_t last = i;
        for (uint32_t frame = 1; frame < frames.count; frame++) {
            data->texinfos.at[last].next = data->texinfos.count;
            last = data->texinfos.count;
            if (!add_texinfo(arena, &level->materials.at[level->frames.at[frames.first + frame]],
                             mapping->axes, data))
                return false;
        }
        if (last != i) data->texinfos.at[last].next = i;
    }
    return true;
}

/* Returns a texinfo for each material, or NULL. */
static const uint32_t *add_texinfos(clv_arena *arena, const clv_level *level, clv_quake2_data *data) {
    static const float any_axes[2][4] = {{1, 0, 0, 0}, {0, -1, 0, 0}};
    uint32_t *of_material = CLV_ALLOC(arena, uint32_t, level->materials.count);
    if (!of_material) return NULL;
    memset(of_material, UINT8_MAX, level->materials.count * sizeof *of_material);
    CLV_EACH (const clv_mapping, mapping, level->mappings) {
        of_material[mapping->material] = data->texinfos.count;
        if (!add_texinfo(arena, &level->materials.at[mapping->material], mapping->axes, data)) return NULL;
    }
    if (!add_rings(arena, level, data)) return NULL;
    CLV_EACH (const clv_brush_plane, side, level->brush_planes) {
        if (of_material[side->material] != CLV_NONE) continue;
        of_material[side->material] = data->texinfos.count;
        if (!add_texinfo(arena, &level->materials.at[side->material], any_axes, data)) return NULL;
    }
    return of_material;
}

/* ---- leaves ---- */

/* An engine passes by the brushes of a leaf that lacks their contents, so an open one gets those of theirs
 * that a level has no bit for. */
static clv_q2_leaf leaf_record(const clv_level *level, const clv_leaf *leaf, clv_range brushes) {
    const uint32_t known = clv_quake2_stored_contents(UINT32_MAX) | CLV_Q2_PLAYER_CLIP | CLV_Q2_AUX;
    clv_q2_leaf record = {clv_quake2_stored_contents(leaf->contents), leaf->cluster, leaf->area, brushes};
    for (uint32_t i = 0; leaf->contents != CLV_SOLID && i < brushes.count; i++) {
        const clv_plane_brush *brush =
            &level->plane_brushes.at[level->plane_brush_members.at[brushes.first + i]];
        if (!(brush->contents & ~leaf->contents))
            record.contents |= brush->stored_contents & (~known | CLV_Q2_PLAYER_CLIP);
    }
    return record;
}

static bool add_trees(clv_arena *arena, const clv_level *level, clv_quake2_data *data) {
    if (!CLV_RESERVE(arena, data->nodes, level->nodes.count) ||
        !CLV_RESERVE(arena, data->leaves, level->leaves.count + 2 * (size_t)level->nodes.count))
        return false;
    CLV_EACH (const clv_leaf, leaf, level->leaves)
        data->leaves.at[data->leaves.count++] = leaf_record(level, leaf, (clv_range){0});
    data->nodes.count = level->nodes.count;
    for (uint32_t place = 0; place < 2 * level->nodes.count; place++) {
        int32_t child = level->nodes.at[place / 2].children[place % 2];
        const clv_range brushes = level->plane_brush_leaves.at[place].brushes;
        if (child < 0 && brushes.count) {
            const uint32_t number = ~child ? (uint32_t)~child : data->leaves.count++;
            data->leaves.at[number] = leaf_record(level, &level->leaves.at[~child], brushes);
            child = ~(int32_t)number;
        }
        data->nodes.at[place / 2].children[place % 2] = child;
    }
    data->leaf_brushes = level->plane_brush_members;
    return true;
}

/* ---- areas ---- */

/* Both of its areas list a portal. */
static void add_areas(clv_arena *arena, const clv_level *level, clv_quake2_data *data) {
    for (uint32_t area = 0; area < level->area_count; area++) {
        const uint32_t first = data->area_links.count;
        CLV_EACH (const clv_area_portal, portal, level->area_portals)
            if (portal->areas[0] == area || portal->areas[1] == area)
                CLV_PUSH(arena, data->area_links,
                         (clv_q2_area_link){portal->number, portal->areas[portal->areas[0] == area]});
        CLV_PUSH(arena, data->areas, (clv_q2_area){data->area_links.count - first, first});
    }
}

bool clv_quake2_make_records(clv_arena *arena, const clv_level *level, clv_quake2_data *data) {
    const uint32_t *texinfos = add_texinfos(arena, level, data);
    if (!texinfos || !add_trees(arena, level, data)) return false;
    CLV_EACH (const clv_plane_brush, brush, level->plane_brushes)
        CLV_PUSH(arena, data->brushes, (clv_q2_brush){brush->sides, brush->stored_contents});
    CLV_EACH (const clv_brush_plane, side, level->brush_planes)
        CLV_PUSH(arena, data->sides, (clv_q2_side){side->plane, texinfos[side->material]});
    add_areas(arena, level, data);
    return !arena->exhausted;
}

bool clv_quake2_fits_ibsp(const clv_level *level, const clv_quake2_data *data) {
    const uint32_t unsigned_counts[] = {level->planes.count, level->vertices.count,     level->faces.count,
                                        level->nodes.count,  level->marksurfaces.count, data->leaves.count,
                                        data->sides.count,   data->leaf_brushes.count,  data->brushes.count};
    bool fits = data->texinfos.count <= INT16_MAX && level->cluster_count <= INT16_MAX;
    for (size_t i = 0; i < CLV_COUNT_OF(unsigned_counts); i++) fits &= unsigned_counts[i] <= UINT16_MAX;
    return fits && clv_bounds_fit_16_bits(level);
}
