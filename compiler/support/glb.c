#include "support/glb.h"

static size_t chunk_size(clv_span body) {
    return 8 + (body.size + 3) / 4 * 4;
}

static void add_chunk(clv_arena *arena, clv_bytes *file, const char type[4], clv_span body, uint8_t filler) {
    const uint32_t size = (uint32_t)(chunk_size(body) - 8);
    clv_bytes_append(arena, file, &size, sizeof size);
    clv_bytes_append(arena, file, type, 4);
    clv_bytes_append(arena, file, body.data, body.size);
    while (file->count % 4 && CLV_PUSH(arena, *file, filler)) continue;
}

void clv_write_glb(clv_arena *arena, clv_span json, clv_span buffer, clv_bytes *file) {
    struct {
        char magic[4];
        uint32_t version, size;
    } header = {{'g', 'l', 'T', 'F'}, .version = 2};
    const size_t size = sizeof header + chunk_size(json) + chunk_size(buffer);
    if (!CLV_RESERVE(arena, *file, size)) return;
    header.size = (uint32_t)size;
    clv_bytes_append(arena, file, &header, sizeof header);
    add_chunk(arena, file, "JSON", json, ' ');
    add_chunk(arena, file, "BIN", buffer, 0);
}
