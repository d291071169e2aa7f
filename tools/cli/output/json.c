#include "cli/output/json.h"

#include "base/files.h"
#include "base/text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define STYLE (JSON_INDENT(2) | JSON_REAL_PRECISION(FLT_DECIMAL_DIG))

void print_json(json_t *value) {
    json_dumpf(value, stdout, STYLE);
    putchar('\n');
    json_decref(value);
}

bool save_json(json_t *value, const char *path, clv_error *error) {
    char *text = json_dumps(value, STYLE);
    json_decref(value);
    if (!text) return CLV_OUT_OF_MEMORY(error, path);
    const clv_span pieces[] = {{(const uint8_t *)text, strlen(text)}, {(const uint8_t *)"\n", 1}};
    const bool done = clv_write_file(path, pieces, CLV_COUNT_OF(pieces), error);
    free(text);
    return done;
}

json_t *point_as_json(clv_vec3 point) {
    return json_pack("[f, f, f]", point.x, point.y, point.z);
}

json_t *text_as_json(const char *text, size_t length) {
    json_t *value = json_stringn(text, length);
    if (value) return value;
    clv_arena scratch = {0};
    char *copy = clv_text_copy(&scratch, text, length);
    if (copy) clv_hide_control_characters(copy);
    value = json_string(copy);
    clv_arena_free(&scratch);
    return value;
}

/* In the order of their bits. */
static json_t *light_kinds_as_json(uint32_t kinds) {
    static const char *const names[] = {"coloured",  "hdr",         "directions", "grid",     "scaled",
                                        "decoupled", "no_fallback", "misfit",     "external", "vertex"};
    json_t *list = json_array();
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++)
        if (kinds >> i & 1) json_array_append_new(list, json_string(names[i]));
    return list;
}

json_t *level_as_json(const clv_level *level) {
    const clv_level_info info = clv_level_describe(level);
    const struct {
        const char *name;
        uint32_t value;
    } counts[] = {
        {"entities", info.entities},
        {"models", info.models},
        {"planes", info.planes},
        {"nodes", info.nodes},
        {"leaves", info.leaves},
        {"clip_nodes", info.clip_nodes},
        {"faces", info.faces},
        {"leaf_faces", info.leaf_faces},
        {"vertices", info.vertices},
        {"edges", info.edges},
        {"textures", info.textures},
        {"texture_mappings", info.texture_mappings},
        {"clusters", info.clusters},
        {"portals", info.portals},
        {"brushes", info.brushes},
        {"pvs_bytes", info.pvs_bytes},
        {"light_samples", info.light_samples},
        {"light_grid_points", info.light_grid_points},
    };
    json_t *object = json_pack("{s:s}", "format", info.format);
    for (size_t i = 0; i < CLV_COUNT_OF(counts); i++)
        json_object_set_new(object, counts[i].name, json_integer(counts[i].value));
    const clv_box bounds = clv_level_model(level, 0).bounds;
    json_object_set_new(object, "has_palette", json_boolean(info.has_palette));
    json_object_set_new(object, "light", light_kinds_as_json(info.light_kinds));
    json_object_set_new(object, "bounds",
                        json_pack("[o, o]", point_as_json(bounds.min), point_as_json(bounds.max)));
    return object;
}
