#include "formats/load.h"

#include "base/error.h"
#include "base/files.h"
#include "brushes/derive.h"
#include "formats/common/light_lumps.h"
#include "formats/common/lit_file.h"
#include "formats/half_life/half_life.h"
#include "formats/quake/quake.h"
#include "formats/quake2/quake2.h"
#include "formats/quake3/quake3.h"
#include "level/check.h"

#include <string.h>

/* Every format that Cleave reads. */
static const clv_format *const formats[] = {&clv_quake_format, &clv_half_life_format, &clv_quake2_format,
                                            &clv_quake3_format, NULL};
#define FORMAT_NAMES                                                                                         \
    "Quake's BSP29 and BSP2, Half-Life's BSP30, Quake 2's IBSP38 and QBSP, and Quake 3's IBSP46"

/* What a file is that no format takes. */
static const char *other_dialect(clv_span file) {
    if (memcmp(file.data, "IBSP", 4) == 0 || memcmp(file.data, "QBSP", 4) == 0)
        return file.size < 8 ? "cut off in its header" : "another version of Quake 2's or Quake 3's format";
    if (memcmp(file.data, "RBSP", 4) == 0 || memcmp(file.data, "FBSP", 4) == 0)
        return "in Raven's or Qfusion's variant of Quake 3's format";
    if (memcmp(file.data, "VBSP", 4) == 0) return "a Source engine level";
    if (memcmp(file.data, "2PSB", 4) == 0) return "in the older 2PSB format";
    if (file.data[0] == '{' || file.data[0] == '/') return "text, perhaps a .map that is not compiled yet";
    return "not a compiled level";
}

static bool choose_format(clv_level *level, clv_span file, clv_error *error) {
    if (!file.size) return CLV_BAD_INPUT(error, level->name, 0, "the file is empty");
    if (file.size < 4)
        return CLV_BAD_INPUT(error, level->name, 0, "the file is cut off in its header, after %zu bytes",
                             file.size);
    for (size_t i = 0; formats[i]; i++) {
        level->format = formats[i];
        level->hulls = &level->format->hulls;
        if (level->format->recognises(file)) return true;
    }
    return CLV_BAD_INPUT(error, level->name, 0, "this is %s; Cleave reads " FORMAT_NAMES,
                         other_dialect(file));
}

/* Only Cleave's own files say where their faces came from. */
static bool supply_face_sources(clv_level *level, clv_error *error) {
    if (level->elements.count || level->face_sources.count) return true;
    if (!CLV_RESERVE(&level->arena, level->face_sources, level->faces.count))
        return CLV_OUT_OF_MEMORY(error, level->name);
    CLV_EACH (const clv_face, face, level->faces)
        level->face_sources.at[level->face_sources.count++] = (clv_face_source){CLV_NONE, face->mapping};
    return true;
}

/* `file` must be in the level's arena. */
static bool decode(clv_level *level, clv_span file, clv_error *error) {
    if (!choose_format(level, file, error) || !level->format->read(level, file, error) ||
        !supply_face_sources(level, error) || !clv_level_check(level, error))
        return false;
    if (level->format->finish && !level->format->finish(level)) return CLV_OUT_OF_MEMORY(error, level->name);
    if (!level->format->texels_per_luxel) return true; /* its lightmaps are in pages */
    if (!clv_read_scale_key(level, level->format->texels_per_luxel))
        return CLV_OUT_OF_MEMORY(error, level->name);
    clv_lay_out_lightmaps(level, level->format->texels_per_luxel);
    return true;
}

static clv_level *keep_if(bool sound, clv_level *level) {
    if (sound) return level;
    clv_level_free(level);
    return NULL;
}

clv_level *clv_level_read(const char *path, clv_error *error) {
    clv_level *level = clv_level_new(path);
    if (!level) return keep_if(CLV_OUT_OF_MEMORY(error, path), NULL);
    clv_span file = {0};
    return keep_if(clv_read_file(&level->arena, path, &file, error) && decode(level, file, error), level);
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
    return keep_if(decode(level, file, error) && clv_derive_collision(level, error), level);
}
