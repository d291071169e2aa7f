#include "formats/quake/quake.h"

#include "formats/quake/read.h"
#include "formats/quake/texture_names.h"
#include "formats/quake/write.h"

static bool recognises(clv_span file) {
    const uint32_t version = clv_word_at(file, 0);
    return version == CLV_BSP29 || version == CLV_BSP2;
}

static bool complete(clv_level *level) {
    return clv_quake_complete(level, clv_contents_code);
}

static bool read_file(clv_level *level, clv_span file, clv_error *error) {
    static const clv_quake_variant quake = {clv_quake_traits, clv_contents_of_code, false};
    const clv_file_shape shape = clv_quake_shape(clv_word_at(file, 0));
    level->prefers_extended = shape.extended;
    return clv_quake_read(level, file, &shape, &quake, error);
}

const clv_format clv_quake_format = {
    .name = "BSP29",
    .extended_name = "BSP2",
    .hulls = {.count = 3,
              .boxes[1] = {{.at = {-16, -16, -24}}, {.at = {16, 16, 32}}},  /* the player */
              .boxes[2] = {{.at = {-32, -32, -24}}, {.at = {32, 32, 64}}}}, /* large monsters */
    .texels_per_luxel = 16,
    .recognises = recognises,
    .read = read_file,
    .complete = complete,
    .write = clv_quake_write,
    .needs_extended = clv_quake_needs_bsp2,
    .count_edges = clv_quake_count_edges,
};
