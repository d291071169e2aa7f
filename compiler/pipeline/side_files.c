/* The files that go beside a .bsp. */
#include "base/paths.h"
#include "base/text.h"
#include "formats/common/lit_file.h"
#include "formats/save.h"
#include "pipeline/texinfo_file.h"
#include "vis/portals/prt_write.h"

#include <cleave/compile.h>

static bool write_or_remove(const clv_arena *arena, clv_new_file file, const char *bsp_path,
                            clv_error *error) {
    if (arena->exhausted) return CLV_OUT_OF_MEMORY(error, bsp_path);
    return file.count ? clv_write_file(file.path, file.pieces, file.count, error)
                      : clv_remove_file(file.path, error);
}

/* With no text it is to be removed. */
static clv_new_file side_file(clv_arena *arena, const char *bsp_path, const char *extension, clv_bytes text) {
    const clv_span piece = {text.at, text.count};
    return (clv_new_file){clv_with_extension(arena, bsp_path, extension),
                          clv_duplicate(arena, &piece, sizeof piece), text.count > 0};
}

/* These two take a NULL leak. */
static clv_new_file trail_of(clv_arena *arena, const clv_leak *leak, const char *bsp_path) {
    clv_bytes text = {0};
    for (uint32_t i = 0; leak && i < leak->trail_count; i++)
        clv_text_append(arena, &text, "%.9g %.9g %.9g\n", leak->trail[i].x, leak->trail[i].y,
                        leak->trail[i].z);
    return side_file(arena, bsp_path, ".pts", text);
}

static clv_new_file opening_of(clv_arena *arena, const clv_leak *leak, const char *bsp_path) {
    clv_bytes text = {0};
    if (leak && leak->has_opening)
        text = clv_prt_of_polygon(arena, leak->opening, CLV_COUNT_OF(leak->opening));
    return side_file(arena, bsp_path, ".leak.prt", text);
}

bool clv_save_leak(const clv_leak *leak, const char *bsp_path, clv_error *error) {
    clv_arena arena = {0};
    const bool done = write_or_remove(&arena, trail_of(&arena, leak, bsp_path), bsp_path, error) &&
                      write_or_remove(&arena, opening_of(&arena, leak, bsp_path), bsp_path, error);
    clv_arena_free(&arena);
    return done;
}

bool clv_save_lit(const clv_level *level, const char *bsp_path, clv_error *error) {
    clv_arena arena = {0};
    clv_new_file files[CLV_LIGHT_FILES];
    clv_light_files_of(&arena, level, bsp_path, files);
    bool done = true;
    for (size_t i = 0; done && i < CLV_LIGHT_FILES; i++)
        done = write_or_remove(&arena, files[i], bsp_path, error);
    clv_arena_free(&arena);
    return done;
}

bool clv_save_with_side_files(const clv_level *level, const char *bsp_path, const clv_side_files *wanted,
                              clv_error *error) {
    clv_arena arena = {0};
    clv_span portals[2], texinfo;
    const bool has_portals = wanted->portals && level->graph.leaf_clusters.count;
    if (has_portals) clv_prt_of_level(&arena, level, portals);
    const clv_new_file files[] = {
        {clv_with_extension(&arena, bsp_path, ".prt"), portals, has_portals ? CLV_COUNT_OF(portals) : 0},
        {clv_with_extension(&arena, bsp_path, ".texinfo.json"), &texinfo, wanted->texinfo},
        trail_of(&arena, wanted->leak, bsp_path),
        opening_of(&arena, wanted->leak, bsp_path),
    };
    const clv_save_terms terms = {
        .with_lit = true, .companions = files, .companion_count = CLV_COUNT_OF(files)};
    const bool done = (!wanted->texinfo || clv_texinfo_file_print(&arena, level, &texinfo, error)) &&
                      (!arena.exhausted || CLV_OUT_OF_MEMORY(error, bsp_path)) &&
                      clv_level_write(level, bsp_path, terms, error);
    clv_arena_free(&arena);
    return done;
}
