#ifndef TEST_GENERATED_H
#define TEST_GENERATED_H

#include "support/files.h"
#include "support/maps.h"

#include <cleave/generate.h>

/* Writes a generated map, and returns its path. */
static inline const char *generated_map(clv_map_kind kind, uint32_t brushes, uint64_t seed) {
    size_t size = 0;
    char *text = clv_generate_map(&(clv_map_recipe){kind, brushes, seed}, &size, NULL);
    assert_non_null(text);
    const char *path = write_scratch("generated.map", text, size);
    free(text);
    return path;
}

static inline clv_compile_options unlit_options(void) {
    clv_compile_options options = clv_compile_defaults();
    options.light.enabled = false;
    return options;
}

/* The caller frees the level. */
static inline clv_level *compile_file(const char *path, clv_compile_options options) {
    clv_error error;
    clv_level *level = clv_compile(path, &options, &error);
    if (!level) fail_msg("%s", error.message);
    return level;
}

#endif
