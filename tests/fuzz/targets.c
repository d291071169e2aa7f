#include "fuzz/targets.h"

#include "base/text.h"
#include "source/scene.h"
#include "support/maps.h"

/* Lighting a larger level would take the time of hundreds of other inputs. */
enum { MOST_FACES_TO_LIGHT = 100 };

static clv_compile_options on_one_thread(void) {
    clv_compile_options options = clv_compile_defaults();
    options.threads = 1;
    options.allow_leaks = true;
    options.light.enabled = false;
    return options;
}

/* Whatever loads or compiles must also save. */
static bool use(clv_level *level) {
    if (!level) return false;
    query_level(level);
    assert_true(clv_level_save(level, "/dev/null", NULL));
    clv_level_free(level);
    return true;
}

/* As scratch_path, which would keep a copy of the name for each input. */
static const char *put(const char **path, const char *name, clv_span bytes) {
    if (!*path) *path = scratch_path(name);
    assert_true(clv_write_file(*path, &bytes, 1, NULL));
    return *path;
}

static void count_missing(void *count, const char *name) {
    ++*(uint32_t *)count;
}

/* The first stage alone, many times quicker than a compile. Every texel that it finds is read. */
static bool read_scene(const char *path, const char *text, size_t size, clv_observer observer) {
    clv_compile_options options = on_one_thread();
    options.observer = observer;
    clv_reporter reporter = clv_reporter_start(&options, path, NULL);
    clv_arena arena = {0};
    clv_scene scene = {0};
    const clv_span copy = {(const uint8_t *)clv_text_copy(&arena, text, size), size};
    const bool taken = clv_scene_read(&arena, &arena, copy, &reporter, &scene);
    CLV_EACH (const clv_texture, texture, scene.textures)
        for (uint32_t mip = 0; mip < CLV_MIP_LEVELS; mip++)
            clv_duplicate(&arena, texture->mips[mip],
                          (size_t)(texture->width >> mip) * (texture->height >> mip));
    clv_arena_free(&arena);
    return taken;
}

static bool run_map(clv_span input) {
    static const char *path;
    return read_scene(put(&path, "map/fuzz.map", input), (const char *)input.data, input.size,
                      (clv_observer){0});
}

static bool run_compile(clv_span input) {
    static const char *path;
    clv_compile_options options = on_one_thread();
    clv_level *level = clv_compile(put(&path, "map/fuzz.map", input), &options, NULL);
    options.light.enabled = level && clv_level_describe(level).faces <= MOST_FACES_TO_LIGHT;
    return use(level) && (!options.light.enabled || use(clv_compile(path, &options, NULL)));
}

/* True where the archive, or a WAD inside it, has every texture of the seeds. */
static bool read_beside(const char *archive) {
    static const char text[] = "{ \"classname\" \"worldspawn\" \"wad\" \"fuzz.wad\" {\n"
                               "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) plain 0 0 0 1 1\n"
                               "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) +0frame 0 0 0 1 1\n"
                               "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) {coloured 0 0 0 1 1\n"
                               "( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) wall 0 0 0 1 1 } }\n";
    uint32_t missing = 0;
    return read_scene(archive, text, strlen(text),
                      (clv_observer){.user = &missing, .missing_texture = count_missing}) &&
           !missing;
}

static bool run_wad(clv_span input) {
    static const char *path;
    return read_beside(put(&path, "wad/fuzz.wad", input));
}

static bool run_pak(clv_span input) {
    static const char *path;
    return read_beside(put(&path, "pak/pak0.pak", input));
}

static bool run_bsp(clv_span input) {
    return use(clv_level_load_memory(input.data, input.size, "fuzz.bsp", NULL));
}

static const char *put_plain_bsp(const char **path, const char *name) {
    const file_bytes level = plain_bsp();
    return put(path, name, (clv_span){level.data, level.size});
}

static bool run_prt(clv_span input) {
    static const char *path, *level;
    put(&path, "prt/fuzz.prt", input);
    const clv_compile_options options = on_one_thread();
    if (!clv_vis_file(put_plain_bsp(&level, "prt/fuzz.bsp"), &options, NULL)) return false;
    assert_true(use(clv_level_load(level, NULL)));
    return true;
}

static bool run_lit(clv_span input) {
    static const char *path, *level_path;
    put(&path, "lit/fuzz.lit", input);
    clv_level *level = clv_level_load(put_plain_bsp(&level_path, "lit/fuzz.bsp"), NULL);
    assert_non_null(level); /* a .lit that does not fit is ignored */
    const bool taken = level->rgb_light.count > 0;
    return use(level) && taken;
}

const fuzz_target fuzz_targets[] = {
    {"map", run_map, map_seed, true},         {"wad", run_wad, wad_seed, false},
    {"pak", run_pak, pak_seed, false},        {"bsp", run_bsp, bsp_seed, false},
    {"prt", run_prt, prt_seed, true},         {"lit", run_lit, lit_seed, false},
    {"compile", run_compile, map_seed, true}, {0},
};
