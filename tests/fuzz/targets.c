#include "fuzz/targets.h"

#include "assets/image.h"
#include "base/files.h"
#include "base/table.h"
#include "base/text.h"
#include "data/pictures/picture_file.h"
#include "formats/common/format.h"
#include "fuzz/game_targets.h"
#include "leaves/outlines.h"
#include "level/faces.h"
#include "scene/scene.h"
#include "source/import/precheck.h"
#include "source/read_scene.h"
#include "support/maps.h"
#include "support/pictures.h"
#include "support/system.h"

#include <cleave/export.h>
#include <cleave/study.h>
#include <cleave/verify.h>

/* A larger level or picture would take the time of hundreds of other inputs. */
enum { MAX_SAMPLES_TO_LIGHT = 5000, MAX_PIXELS_TO_DECODE = 1 << 14, MAX_TRIANGLES_TO_OUTLINE = 200 };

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
    assert_true(clv_level_save(level, NOWHERE, NULL));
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
    clv_context context = clv_context_start(&options, path, NULL);
    clv_arena arena = {0};
    clv_scene scene = {0};
    const clv_span copy = {(const uint8_t *)clv_text_copy(&arena, text, size), size};
    const bool taken = clv_scene_read(&arena, &arena, copy, &context, &scene);
    CLV_EACH (const clv_material, material, scene.materials)
        for (uint32_t mip = 0; mip < CLV_MIP_LEVELS; mip++)
            clv_duplicate(&arena, material->texture.mips[mip],
                          (size_t)(material->texture.width >> mip) * (material->texture.height >> mip));
    clv_arena_free(&arena);
    return taken;
}

static bool run_map(clv_span input) {
    static const char *path;
    return read_scene(put(&path, "map/fuzz.map", input), (const char *)input.data, input.size,
                      (clv_observer){0});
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

/* Textures are charged by their measured size, so the decoded one must be the same. */
static bool run_picture(clv_span input) {
    const clv_image measured = clv_picture_measure(input);
    if (measured.width * measured.height > MAX_PIXELS_TO_DECODE) return false;
    clv_arena arena = {0};
    const clv_image decoded = clv_picture_decode(&arena, input);
    assert_false(arena.exhausted);
    if (decoded.rgba) {
        assert_int_equal(decoded.width, measured.width);
        assert_int_equal(decoded.height, measured.height);
        assert_non_null(clv_image_fit(&arena, decoded).rgba);
    }
    clv_arena_free(&arena);
    return decoded.rgba != NULL;
}

static bool run_bsp(clv_span input) {
    return use(clv_level_load_memory(input.data, input.size, "fuzz.bsp", NULL));
}

/* Whatever loads must be written back as it was. */
static bool run_quake3(clv_span input) {
    clv_level *level = clv_level_load_memory(input.data, input.size, "fuzz.bsp", NULL);
    if (!level) return false;
    if (level->dialect == CLV_DIALECT_QUAKE3) {
        clv_file_writer out = {0};
        assert_true(level->format->write(level, &out, NULL));
        assert_true(clv_has_put(&out, (clv_extent){0, (uint32_t)out.size}, input));
        if (level->collision.triangles.count <= MAX_TRIANGLES_TO_OUTLINE)
            clv_hull_outlines(&out.arena, level, 1);
        clv_arena_free(&out.arena);
    }
    return use(level);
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

/* On a level of each of the other games. */
static bool run_other_prt(clv_span input) {
    static const char *path, *level_path;
    static file_bytes levels[3];
    put(&path, "other/fuzz.prt", input);
    const clv_compile_options options = on_one_thread();
    bool taken = false;
    for (uint32_t i = 0; i < CLV_COUNT_OF(levels); i++) {
        if (!levels[i].data) levels[i] = other_bsp_seed(i);
        if (!clv_vis_file(put(&level_path, "other/fuzz.bsp", (clv_span){levels[i].data, levels[i].size}),
                          &options, NULL))
            continue;
        taken = true;
        assert_true(use(clv_level_load(level_path, NULL)));
    }
    return taken;
}

static bool run_lit(clv_span input) {
    static const char *path, *level_path;
    put(&path, "lit/fuzz.lit", input);
    clv_level *level = clv_level_load(put_plain_bsp(&level_path, "lit/fuzz.bsp"), NULL);
    assert_non_null(level); /* a .lit that does not fit is ignored */
    const bool taken = level->rgb_light.count > 0;
    return use(level) && taken;
}

/* Light's time goes by area, which one changed vertex or texture scale can make as large as it likes. */
static bool is_quick_to_light(const clv_level *level) {
    double samples = 0;
    CLV_EACH (const clv_lightmap, lightmap, level->lightmaps) samples += lightmap->width * lightmap->height;
    return samples <= MAX_SAMPLES_TO_LIGHT;
}

static bool compile_with_and_without_light(const char *path, clv_compile_options options) {
    clv_level *level = clv_compile(path, &options, NULL);
    options.light.enabled = level && is_quick_to_light(level);
    return use(level) && (!options.light.enabled || use(clv_compile(path, &options, NULL)));
}

static bool run_compile(clv_span input) {
    static const char *path;
    return compile_with_and_without_light(put(&path, "map/fuzz.map", input), on_one_thread());
}

static bool run_targets(clv_span input) {
    static const char *path;
    clv_compile_options options = on_one_thread();
    options.target = CLV_DIALECT_HALF_LIFE;
    const bool taken = compile_with_and_without_light(put(&path, "map/fuzz.map", input), options);
    options.target = CLV_DIALECT_QUAKE2;
    return compile_with_and_without_light(path, options) && taken;
}

#ifdef WITH_MESHES
static bool run_obj(clv_span input) {
    static const char *path;
    return compile_with_and_without_light(put(&path, "obj/fuzz.obj", input), on_one_thread());
}

static bool run_gltf(clv_span input) {
    static const char *path;
    return compile_with_and_without_light(put(&path, "gltf/fuzz.gltf", input), on_one_thread());
}

/* Our own look at the file, without Assimp's reading of it. */
static bool run_ply(clv_span input) {
    const clv_compile_options options = on_one_thread();
    const clv_context context = clv_context_start(&options, "fuzz", NULL);
    uint8_t *copy = calloc(input.size + 1, 1);
    assert_non_null(copy);
    if (input.size) memcpy(copy, input.data, input.size);
    const bool taken = clv_precheck_ply((clv_span){copy, input.size}, &context);
    free(copy);
    return taken;
}
#endif

/* What vis and light write, from a file that loads, must load too. */
static bool run_rework(clv_span input) {
    static const char *path;
    clv_level *level = clv_level_load_memory(input.data, input.size, "fuzz.bsp", NULL);
    if (!level) return false;
    const bool quick = is_quick_to_light(level);
    clv_level_free(level);
    clv_compile_options options = on_one_thread();
    options.light.bounces = 1;
    (void)clv_vis_file(put(&path, "rework/fuzz.bsp", input), &options, NULL);
    const bool lit = quick && clv_light_file(path, &options, NULL);
    level = clv_level_load(path, NULL);
    assert_non_null(level);
    clv_level_free(level);
    return lit;
}

static bool run_study(clv_span input) {
    static const char *const names[] = {"plan.svg", "pvs.svg",    "matrix.svg",  "heat.png",
                                        "tree.dot", "leaves.obj", "portals.prt", "level.glb"};
    static const char *paths[CLV_COUNT_OF(names)];
    clv_level *level = clv_level_load_memory(input.data, input.size, "fuzz.bsp", NULL);
    if (!level) return false;
    const uint32_t pick = (uint32_t)(clv_hash_bytes(input.data, input.size) % CLV_COUNT_OF(names));
    if (!paths[pick]) paths[pick] = scratch_path(names[pick]);
    clv_plot_options plot = clv_plot_defaults();
    plot.view = (clv_plot_view)pick;
    plot.size = 64;
    const clv_export_options mesh = clv_export_defaults();
    if (pick <= CLV_PLOT_PORTALS)
        (void)clv_plot(level, &plot, paths[pick], NULL);
    else
        (void)clv_export_level(level, paths[pick], &mesh, NULL);
    clv_verify_options checks = clv_verify_defaults();
    checks.compile = on_one_thread();
    checks.tries = 1;
    const bool verified = clv_verify(level, &checks, &(clv_verification){0}, NULL);
    clv_level_free(level);
    return verified;
}

const fuzz_target fuzz_targets[] = {
    {.name = "map", run_map, map_seed, .is_text = true},
    {.name = "wad", run_wad, wad_seed},
    {.name = "pak", run_pak, pak_seed},
    {.name = "picture", run_picture, sound_picture},
    {.name = "bsp", run_bsp, bsp_seed},
    {.name = "half-life", run_bsp, half_life_seed},
    {.name = "quake2", run_bsp, quake2_seed},
    {.name = "other-prt", run_other_prt, other_prt_seed, .is_text = true},
    {.name = "other-study", run_study, other_bsp_seed},
    {.name = "prt", run_prt, prt_seed, .is_text = true},
    {.name = "lit", run_lit, lit_seed},
    {.name = "quake3", run_quake3, quake3_seed},
    {.name = "targets", run_targets, targets_seed, .is_text = true},
    {.name = "compile", run_compile, map_seed, .is_text = true},
#ifdef WITH_MESHES
    {.name = "obj", run_obj, obj_seed, .is_text = true},
    {.name = "ply", run_ply, ply_seed, .is_text = true},
    {.name = "gltf", run_gltf, gltf_seed, .is_text = true},
#endif
#ifdef WITH_DATA
    {.name = "script", run_script, script_seed, .is_text = true},
    {.name = "archive", run_archive, archive_seed},
    {.name = "game-picture", run_game_picture, game_picture_seed},
    {.name = "movers", run_movers, movers_seed, .is_text = true},
#endif
    {.name = "rework", run_rework, bsp_seed},
    {.name = "study", run_study, bsp_seed},
    {0},
};
