/* A file format, as one table. To add one, give it a folder beside quake/ and a line in formats/load.c.
 * docs/file-format.md describes the bytes. */
#ifndef CLV_COMMON_FORMAT_H
#define CLV_COMMON_FORMAT_H

#include "formats/common/file_writer.h"
#include "level/level.h"

struct clv_format {
    const char *name, *extended_name; /* of the plain variant, and of any with higher limits */
    clv_hull_set hulls;
    uint32_t texels_per_luxel; /* a power of two */
    bool lists_brushes;        /* which engines collide with, in place of clip hulls */

    /* From the first four bytes, which a file is sure to have here. */
    bool (*recognises)(clv_span file);

    /* Fills in an empty level, which may point into `file`. It checks what only this format has, and leaves
     * the rest to clv_level_check. */
    bool (*read)(clv_level *level, clv_span file, clv_error *error);

    /* Optional: what needs a level that has been checked. False when memory runs out. */
    bool (*finish)(clv_level *level);

    /* For a level that was compiled: numbers its clusters and areas, links its animations, and makes its
     * format_data. False when memory runs out. NULL in a format that Cleave does not compile for. */
    bool (*complete)(clv_level *level);

    /* Fails where the level has something that the format cannot hold. */
    bool (*write)(const clv_level *level, clv_file_writer *out, clv_error *error);

    /* Whether a level that was compiled outgrows the plain variant. NULL likewise. */
    bool (*needs_extended)(const clv_level *level);
    uint32_t (*count_edges)(const clv_level *level);

    /* Optional: the counts that only the file has. */
    void (*describe)(const clv_level *level, clv_level_info *info);
};

/* Makes a compiled level one of this format, once it has its faces, leaves, materials and any plane_brushes.
 * False when memory runs out. */
static inline bool clv_give_format(clv_level *level, const clv_format *format) {
    level->format = format;
    level->hulls = &format->hulls;
    return format->complete(level);
}

static inline bool clv_saves_extended(const clv_level *level) {
    return level->prefers_extended || (level->format->needs_extended && level->format->needs_extended(level));
}

#endif
