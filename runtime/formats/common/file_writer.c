#include "formats/common/file_writer.h"

#include <string.h>

void clv_put(clv_file_writer *out, const void *data, size_t size) {
    CLV_PUSH(&out->arena, out->pieces, (clv_span){data, size});
    out->size += size;
}

void clv_put_word(clv_file_writer *out, uint32_t word) {
    clv_put(out, clv_duplicate(&out->arena, &word, sizeof word), sizeof word);
}

void clv_put_table(clv_file_writer *out, const clv_level *level, const clv_table_layout *table,
                   bool extended) {
    const clv_span records = clv_table_encode(&out->arena, level, table, extended);
    clv_put(out, records.data, records.size);
}

clv_extent clv_end_lump(clv_file_writer *out, size_t start) {
    static const uint8_t zeros[4] = {0};
    const clv_extent extent = {(uint32_t)start, (uint32_t)(out->size - start)};
    clv_put(out, zeros, -out->size % 4);
    return extent;
}

bool clv_has_put(const clv_file_writer *out, clv_extent part, clv_span bytes) {
    if (part.size != bytes.size || out->arena.exhausted) return false;
    size_t at = 0; /* a part starts and ends between pieces */
    CLV_EACH (const clv_span, piece, out->pieces) {
        if (piece->size && at >= part.offset && at - part.offset < part.size &&
            memcmp(piece->data, bytes.data + (at - part.offset), piece->size) != 0)
            return false;
        at += piece->size;
    }
    return true;
}
