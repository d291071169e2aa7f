#include "formats/common/lit_file.h"

#include "base/paths.h"

#include <string.h>

/* Its name and version. Red, green and blue follow for each sample of the lighting lump. */
static const uint8_t header[] = {'Q', 'L', 'I', 'T', 1, 0, 0, 0};

void clv_lit_read(clv_level *level, const char *bsp_path) {
    if (!level->light.count || level->rgb_light.count) return;
    clv_arena scratch = {0};
    const char *path = clv_with_extension(&scratch, bsp_path, ".lit");
    clv_span file = {0};
    if (path && clv_read_file(&scratch, path, &file, NULL) && file.size > sizeof header &&
        memcmp(file.data, header, sizeof header) == 0 &&
        clv_take_rgb_light(level, (clv_span){file.data + sizeof header, file.size - sizeof header}))
        clv_arena_absorb(&level->arena, &scratch);
    clv_arena_retire(&scratch, &level->arena);
}

clv_new_file clv_lit_of(clv_arena *arena, const clv_level *level, const char *bsp_path) {
    const clv_span pieces[] = {{header, sizeof header}, {level->rgb_light.at, level->rgb_light.count}};
    return (clv_new_file){clv_with_extension(arena, bsp_path, ".lit"),
                          clv_duplicate(arena, pieces, sizeof pieces),
                          level->rgb_light.count ? CLV_COUNT_OF(pieces) : 0};
}
