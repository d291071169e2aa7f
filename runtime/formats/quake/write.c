/* From a level to the bytes of a .bsp. */
#include "base/error.h"
#include "base/files.h"
#include "formats/quake/layout.h"
#include "formats/quake/quake.h"

#include <string.h>

static bool box_fits_bsp29(clv_box box) {
    const clv_bounds bounds = clv_widen_box(box);
    const clv_vec origin = clv_xyz(0, 0, 0);
    return clv_near(bounds.min, origin, INT16_MAX) && clv_near(bounds.max, origin, INT16_MAX);
}

/* BSP29 as today's engines read it: most of its 16-bit fields unsigned. */
bool clv_bsp_needs_bsp2(const clv_level *level) {
    const uint32_t clip_node_limit = 0xfff0; /* the codes above are contents */
    bool fits = !level->prefers_bsp2 && level->leaves.count <= INT16_MAX && level->nodes.count <= INT16_MAX &&
                level->clip_nodes.count <= clip_node_limit && level->faces.count <= UINT16_MAX &&
                level->marksurfaces.count <= UINT16_MAX && level->vertices.count <= UINT16_MAX &&
                level->mappings.count <= INT16_MAX;
    CLV_EACH (const clv_face, face, level->faces) fits &= face->plane <= INT16_MAX;
    CLV_EACH (const clv_node, node, level->nodes) fits &= box_fits_bsp29(node->bounds);
    CLV_EACH (const clv_leaf, leaf, level->leaves) fits &= box_fits_bsp29(leaf->bounds);
    return !fits;
}

/* The file as a list of pieces, most of them the level's own memory. Errors wait in the arena. */
typedef struct {
    clv_arena arena;
    CLV_ARRAY(clv_span) pieces;
    size_t size;
} writer;

static void put(writer *out, clv_span piece) {
    CLV_PUSH(&out->arena, out->pieces, piece);
    out->size += piece.size;
}

static void put_copy(writer *out, const void *data, size_t size) {
    put(out, (clv_span){clv_duplicate(&out->arena, data, size), size});
}

static void put_word(writer *out, uint32_t word) {
    put_copy(out, &word, sizeof word);
}

/* Closes the lump that began at `start`, and pads the file to a multiple of four. */
static clv_extent end_lump(writer *out, size_t start) {
    static const uint8_t zeros[4] = {0};
    const clv_extent extent = {(uint32_t)start, (uint32_t)(out->size - start)};
    put(out, (clv_span){zeros, -out->size % 4});
    return extent;
}

static void put_entities(writer *out, const clv_level *level) {
    clv_bytes text = {0};
    if (level->entity_lump.data)
        put(out, level->entity_lump);
    else if (clv_entities_print(&out->arena, &level->entities, &text))
        put(out, (clv_span){text.at, text.count});
}

static void put_textures(writer *out, const clv_level *level) {
    if (level->texture_lump.data) {
        put(out, level->texture_lump);
        return;
    }
    const size_t start = out->size;
    uint32_t *offsets = CLV_ALLOC(&out->arena, uint32_t, level->textures.count);
    put_word(out, level->textures.count);
    put(out, (clv_span){(const uint8_t *)offsets, level->textures.count * sizeof *offsets});
    for (uint32_t i = 0; offsets && i < level->textures.count; i++) {
        const clv_texture *texture = &level->textures.at[i];
        clv_texture_header *header = CLV_ZEROED(&out->arena, clv_texture_header, 1);
        if (!header) return;
        memcpy(header->name, texture->name, sizeof header->name);
        header->width = texture->width;
        header->height = texture->height;
        const size_t head = out->size;
        offsets[i] = (uint32_t)(head - start);
        put(out, (clv_span){(const uint8_t *)header, sizeof *header});
        for (uint32_t mip = 0; mip < CLV_MIP_LEVELS && texture->mips[0]; mip++) {
            header->mip_offsets[mip] = (uint32_t)(out->size - head);
            put(out,
                (clv_span){texture->mips[mip], (size_t)(texture->width >> mip) * (texture->height >> mip)});
        }
        end_lump(out, head);
    }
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

static void put_brush_list(writer *out, const clv_level *level) {
    const clv_brush *brushes = level->collision.brushes.at;
    for (uint32_t i = 0; i < level->collision.brushes.count;) {
        struct {
            uint32_t version, model, brushes, planes;
        } header = {1, brushes[i].model, 0, 0};
        clv_bytes list = {0};
        for (; i < level->collision.brushes.count && brushes[i].model == header.model; i++, header.brushes++)
            header.planes += list_brush(&out->arena, &list, level, &brushes[i]);
        put_copy(out, &header, sizeof header);
        put(out, (clv_span){list.at, list.count});
    }
}

static void put_own_lump(writer *out, const clv_level *level, const clv_own_lump *layout) {
    put_word(out, layout->version);
    for (uint32_t i = 0; i < CLV_MAX_TABLES && layout->tables[i].name; i++) {
        put_word(out, clv_table_items(level, &layout->tables[i]).count);
        put(out, clv_table_encode(&out->arena, level, &layout->tables[i], true));
    }
}

/* A BSPX lump to be written: one of ours, the brush list, or else bytes as they are. */
typedef struct {
    const char *name;
    const clv_own_lump *layout;
    clv_span bytes;
} planned_lump;

typedef CLV_ARRAY(planned_lump) lump_plan;

static lump_plan plan_bspx(clv_arena *arena, const clv_level *level) {
    lump_plan plan = {0};
    bool has_brush_list = false;
    CLV_EACH (const clv_extra_lump, lump, level->extra_lumps) {
        has_brush_list |= strncmp(lump->name, "BRUSHLIST", sizeof lump->name) == 0;
        CLV_PUSH(arena, plan, (planned_lump){lump->name, NULL, lump->bytes});
    }
    if (!has_brush_list && !level->collision_derived && level->collision.brushes.count)
        CLV_PUSH(arena, plan, (planned_lump){.name = "BRUSHLIST"});
    if (level->rgb_light.count)
        CLV_PUSH(arena, plan,
                 (planned_lump){"RGBLIGHTING", NULL, {level->rgb_light.at, level->rgb_light.count}});
    for (uint32_t i = 0; clv_own_lump_layout(i); i++) {
        const clv_own_lump *layout = clv_own_lump_layout(i);
        const bool derived = level->collision_derived &&
                             layout->tables[0].array_offset == offsetof(clv_level, collision.leaves);
        if (!derived && clv_table_items(level, &layout->tables[0]).count)
            CLV_PUSH(arena, plan, (planned_lump){.name = layout->name, .layout = layout});
    }
    return plan;
}

static void put_bspx(writer *out, const clv_level *level) {
    const lump_plan plan = plan_bspx(&out->arena, level);
    clv_bspx_entry *entries = CLV_ZEROED(&out->arena, clv_bspx_entry, plan.count);
    if (!plan.count || !entries) return;
    put_word(out, CLV_BSPX);
    put_word(out, plan.count);
    put(out, (clv_span){(const uint8_t *)entries, plan.count * sizeof *entries});
    for (uint32_t i = 0; i < plan.count; i++) {
        const planned_lump *lump = &plan.at[i];
        const size_t start = out->size;
        if (lump->layout)
            put_own_lump(out, level, lump->layout);
        else if (lump->bytes.data)
            put(out, lump->bytes);
        else
            put_brush_list(out, level);
        memcpy(entries[i].name, lump->name, strnlen(lump->name, sizeof entries[i].name));
        entries[i].extent = end_lump(out, start);
    }
}

bool clv_level_save(const clv_level *level, const char *path, clv_error *error) {
    const bool bsp2 = clv_bsp_needs_bsp2(level);
    clv_bsp_header header = {.version = bsp2 ? CLV_BSP2 : CLV_BSP29};
    writer out = {0};
    put(&out, (clv_span){(const uint8_t *)&header, sizeof header});
    for (uint32_t i = 0; i < CLV_LUMPS; i++) {
        const size_t start = out.size;
        if (i == CLV_LUMP_ENTITIES)
            put_entities(&out, level);
        else if (i == CLV_LUMP_TEXTURES)
            put_textures(&out, level);
        else
            put(&out, clv_table_encode(&out.arena, level, clv_lump_layout(i), bsp2));
        header.lumps[i] = end_lump(&out, start);
    }
    put_bspx(&out, level);
    bool done = false;
    if (out.arena.exhausted)
        done = CLV_OUT_OF_MEMORY(error, path);
    else if (out.size >= INT32_MAX)
        done = CLV_BAD_INPUT(error, path, 0, "the level is over the format's limit of 2 GiB");
    else
        done = clv_write_file(path, out.pieces.at, out.pieces.count, error);
    clv_arena_free(&out.arena);
    return done;
}
