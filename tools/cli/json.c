#include "cli/json.h"

#include "base/error.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

#define STYLE (JSON_INDENT(2) | JSON_REAL_PRECISION(9))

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
    };
    json_t *object = json_pack("{s:s}", "format", info.format);
    for (size_t i = 0; i < CLV_COUNT_OF(counts); i++)
        json_object_set_new(object, counts[i].name, json_integer(counts[i].value));
    const clv_box bounds = clv_level_model(level, 0).bounds;
    json_object_set_new(object, "has_palette", json_boolean(info.has_palette));
    json_object_set_new(object, "bounds",
                        json_pack("[o, o]", point_as_json(bounds.min), point_as_json(bounds.max)));
    return object;
}
