#include "formats/quake3/quake3.h"

#include "base/error.h"
#include "formats/common/bspx.h"
#include "formats/quake3/steps.h"

static bool recognises(clv_span file) {
    return clv_word_at(file, 0) == clv_q3_shape.signature[0] &&
           clv_word_at(file, 4) == clv_q3_shape.signature[1];
}

static bool read_level(clv_level *level, clv_span file, clv_error *error) {
    clv_lump_table *table = level->format_data = CLV_ALLOC(&level->arena, clv_lump_table, 1);
    if (!table) return CLV_OUT_OF_MEMORY(error, level->name);
    if (!clv_lump_table_read(table, &clv_q3_shape, file, level->name, error)) return false;
    level->dialect = CLV_DIALECT_QUAKE3;
    level->solid_by_brushes = true;
    level->entity_text = clv_lump_bytes(table, CLV_Q3_ENTITIES);
    if (!clv_entities_parse(&level->arena, level->entity_text, level->name, &level->entities, error) ||
        !clv_bspx_keep(level, file, table->end, error))
        return false;
    bool (*const steps[])(clv_level *, clv_error *) = {clv_q3_read_shaders,    clv_q3_read_tree,
                                                       clv_q3_read_visibility, clv_q3_read_brushes,
                                                       clv_q3_read_surfaces,   clv_q3_read_light};
    for (size_t i = 0; i < CLV_COUNT_OF(steps); i++) {
        const bool sound = steps[i](level, error);
        if (level->arena.exhausted) return CLV_OUT_OF_MEMORY(error, level->name);
        if (!sound) return false;
    }
    return true;
}

static bool finish(clv_level *level) {
    clv_q3_widen_world(level);
    return clv_q3_find_area_portals(level) && clv_q3_fill_outside(level);
}

/* A level has lost its patches' control points, so all that no command changes is written as it was read. */
static bool put_lump(clv_file_writer *out, const clv_level *level, uint32_t lump) {
    const clv_span as_read = clv_lump_bytes(level->format_data, lump);
    if (lump == CLV_Q3_ENTITIES)
        clv_put_entities(out, level);
    else if (lump == CLV_Q3_VISIBILITY)
        clv_q3_put_visibility(out, level);
    else
        clv_put(out, as_read.data, as_read.size);
    return true;
}

static bool write_level(const clv_level *level, clv_file_writer *out, clv_error *error) {
    clv_put_file(out, level, &clv_q3_shape, level->format_data, put_lump, &(clv_extra_lump){0});
    return !out->arena.exhausted || CLV_OUT_OF_MEMORY(error, level->name);
}

static uint32_t count_edges(const clv_level *level) {
    (void)level;
    return 0;
}

const clv_format clv_quake3_format = {
    .name = "IBSP46",
    .hulls = {.count = 1},
    .recognises = recognises,
    .read = read_level,
    .finish = finish,
    .write = write_level,
    .count_edges = count_edges,
};
