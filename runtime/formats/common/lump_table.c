#include "formats/common/lump_table.h"

#include "base/error.h"
#include "formats/common/bspx.h"

#include <string.h>

static size_t signature_size(const clv_file_shape *shape) {
    return shape->signature[1] ? 8 : 4;
}

static size_t header_size(const clv_file_shape *shape) {
    return signature_size(shape) + shape->lump_count * sizeof(clv_extent);
}

bool clv_lump_table_read(clv_lump_table *table, const clv_file_shape *shape, clv_span file, const char *name,
                         clv_error *error) {
    if (file.size < header_size(shape))
        return CLV_BAD_INPUT(error, name, 0, "the file is cut off in its header, after %zu bytes", file.size);
    *table = (clv_lump_table){.file = file, .start = file.size, .end = header_size(shape)};
    memcpy(table->extents, file.data + signature_size(shape), shape->lump_count * sizeof(clv_extent));
    for (uint32_t i = 0; i < shape->lump_count; i++) {
        const clv_table_layout *layout = shape->layout(i);
        const clv_extent extent = table->extents[i];
        if (!extent.size) continue; /* its offset may be anything */
        if (!clv_extent_within(extent, file))
            return CLV_BAD_INPUT(error, name, 0,
                                 "the file is cut off or damaged: its %s lump runs past its %zu bytes",
                                 layout->name, file.size);
        if (extent.size % clv_record_size(layout, shape->extended))
            return CLV_BAD_INPUT(error, name, 0,
                                 "the file is damaged: its %s lump is not a whole number of records",
                                 layout->name);
        if (extent.offset < table->start) table->start = extent.offset;
        if ((size_t)extent.offset + extent.size > table->end)
            table->end = (size_t)extent.offset + extent.size;
    }
    return true;
}

bool clv_lump_decode(clv_level *level, const clv_lump_table *table, const clv_file_shape *shape,
                     uint32_t lump) {
    const clv_table_layout *layout = shape->layout(lump);
    const clv_span bytes = clv_lump_bytes(table, lump);
    return clv_table_decode(level, layout, shape->extended, bytes.data,
                            (uint32_t)(bytes.size / clv_record_size(layout, shape->extended)));
}

void clv_put_entities(clv_file_writer *out, const clv_level *level) {
    clv_bytes text = {0};
    if (level->entity_text.data)
        clv_put(out, level->entity_text.data, level->entity_text.size);
    else if (clv_entities_print(&out->arena, &level->entities, &text))
        clv_put(out, text.at, text.count);
}

static void order_lumps(const clv_lump_table *as_read, uint32_t count, uint32_t *order) {
    for (uint32_t lump = 0; lump < count; lump++) {
        uint32_t at = lump;
        for (; at && as_read->extents[order[at - 1]].offset > as_read->extents[lump].offset; at--)
            order[at] = order[at - 1];
        order[at] = lump;
    }
}

/* Some tools sign a file between its header and its lumps, and some append to it. */
static void put_part(clv_file_writer *out, clv_span file, size_t from, size_t to) {
    if (from >= to) return;
    clv_put(out, file.data + from, to - from);
    clv_end_lump(out, 0);
}

void clv_put_file(clv_file_writer *out, const clv_level *level, const clv_file_shape *shape,
                  const clv_lump_table *as_read, clv_lump_writer *put_special, const clv_extra_lump *added) {
    const clv_span file = as_read->file;
    clv_extent *extents = CLV_ALLOC(&out->arena, clv_extent, shape->lump_count);
    if (!extents) return;
    for (size_t i = 0; i < signature_size(shape) / 4; i++) clv_put_word(out, shape->signature[i]);
    clv_put(out, extents, shape->lump_count * sizeof *extents);
    put_part(out, file, out->size, as_read->start);
    uint32_t order[CLV_MAX_LUMPS];
    order_lumps(as_read, shape->lump_count, order);
    bool same = file.size && clv_word_at(file, 0) == shape->signature[0];
    for (uint32_t i = 0; i < shape->lump_count; i++) {
        const uint32_t lump = order[i];
        const size_t start = out->size;
        if (!put_special(out, level, lump)) clv_put_table(out, level, shape->layout(lump), shape->extended);
        extents[lump] = clv_end_lump(out, start);
        same = same && clv_has_put(out, extents[lump], clv_lump_bytes(as_read, lump));
    }
    const clv_bspx_list written = clv_bspx_write(level, added, out);
    if (same && clv_bspx_matches(out, written, file, as_read->end)) {
        out->pieces.count = 0;
        out->size = 0;
        clv_put(out, file.data, file.size);
    } else {
        put_part(out, file, clv_bspx_end(file, as_read->end), file.size);
    }
}
