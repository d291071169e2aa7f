/* From a file to a level that queries can trust: decode, check, derive. */
#include "base/error.h"
#include "base/files.h"
#include "formats/common/lit_file.h"
#include "formats/quake/quake.h"
#include "level/collision.h"

static clv_level *keep_if(bool sound, clv_level *level) {
    if (sound) return level;
    clv_level_free(level);
    return NULL;
}

clv_level *clv_level_read(const char *path, clv_error *error) {
    clv_level *level = clv_level_new(path);
    if (!level) return keep_if(CLV_OUT_OF_MEMORY(error, path), NULL);
    clv_span file = {0};
    return keep_if(clv_read_file(&level->arena, path, &file, error) && clv_bsp_decode(level, file, error) &&
                       clv_level_check(level, error),
                   level);
}

clv_level *clv_level_load(const char *path, clv_error *error) {
    clv_level *level = clv_level_read(path, error);
    if (!level) return NULL;
    clv_lit_read(level, path);
    return keep_if(clv_derive_collision(level, error), level);
}

clv_level *clv_level_load_memory(const void *data, size_t size, const char *name, clv_error *error) {
    clv_level *level = clv_level_new(name ? name : "level");
    const clv_span file = {level ? clv_duplicate(&level->arena, data, size) : NULL, size};
    if (!file.data) return keep_if(CLV_OUT_OF_MEMORY(error, name), level);
    return keep_if(clv_bsp_decode(level, file, error) && clv_level_check(level, error) &&
                       clv_derive_collision(level, error),
                   level);
}
