/* The bytes that Cleave writes, as recorded hashes: the same with any threads, kernels or platform.
 * Change a hash only in a commit that says why the output changes. */
#include "base/paths.h"
#include "base/text.h"
#include "support/files.h"
#include "support/maps.h"

#include <cleave/generate.h>

#include <inttypes.h>

/* FNV-1a, so that the record does not depend on the product's own hash. */
static void assert_hash(const char *what, file_bytes file, uint64_t recorded) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < file.size; i++) hash = (hash ^ file.data[i]) * UINT64_C(0x100000001b3);
    if (hash != recorded) fail_msg("%s has the hash 0x%016" PRIx64 ", not the recorded one", what, hash);
}

static clv_level *compiled(const char *path, const clv_compile_options *options) {
    clv_error error;
    clv_level *level = clv_compile(path, options, &error);
    if (!level) fail_msg("%s", error.message);
    return level;
}

static void assert_compiles_to(const char *what, const char *path, const clv_compile_options *options,
                               uint64_t recorded) {
    clv_level *level = compiled(path, options);
    assert_hash(what, saved_bytes(level), recorded);
    clv_level_free(level);
}

static void the_sample_level(void **state) {
    clv_compile_options options = clv_compile_defaults();
    assert_compiles_to("sample", SAMPLE_MAP, &options, 0x609f8d0cbe96f16c);
    options.force_bsp2 = true;
    options.light.enabled = false;
    assert_compiles_to("sample in BSP2", SAMPLE_MAP, &options, 0xe81db7d8548fe4fa);
}

static void the_later_games_samples(void **state) {
    static const struct {
        const char *folder;
        clv_dialect target;
        uint64_t recorded;
    } samples[] = {{"half-life", CLV_DIALECT_HALF_LIFE, 0xe40e3adf50d3eaab},
                   {"quake2", CLV_DIALECT_QUAKE2, 0x63a0566065d4e117}};
    const char *maps = clv_folder_of(test_arena(), SAMPLE_MAP);
    for (size_t i = 0; i < CLV_COUNT_OF(samples); i++) {
        const char *path = clv_text_format(test_arena(), "%s/%s/sluice.map", maps, samples[i].folder);
        clv_compile_options options = clv_compile_defaults();
        options.target = samples[i].target;
        options.threads = 3;
        assert_compiles_to(samples[i].folder, path, &options, samples[i].recorded);
        options.threads = 1;
        options.portable_kernels = true;
        assert_compiles_to(samples[i].folder, path, &options, samples[i].recorded);
    }
}

#ifdef SAMPLE_MESH
static void the_sample_mesh(void **state) {
    const clv_compile_options options = clv_compile_defaults();
    assert_compiles_to("mesh", SAMPLE_MESH, &options, 0xeab875a89fd46ebb);
}
#endif

/* With the sample's textures beside it. */
static const char *generated(clv_map_kind kind) {
    const file_bytes wad = read_whole(clv_with_extension(test_arena(), SAMPLE_MAP, ".wad"));
    write_scratch("cloister.wad", wad.data, wad.size);
    size_t size = 0;
    char *text = clv_generate_map(&(clv_map_recipe){kind, 200, 7}, &size, NULL);
    assert_non_null(text);
    const char *path = write_scratch("generated.map", text, size);
    free(text);
    return path;
}

static void a_generated_map_of_each_kind(void **state) {
    static const uint64_t texts[CLV_MAP_KINDS] = {0xe32a0df7b4b552df, 0xb0322069a8d3f4cb, 0x4433df692db695b0,
                                                  0x844b9f6181609a5d};
    static const uint64_t levels[CLV_MAP_KINDS] = {0x5406039b76350325, 0x923fe9bf8501f6be, 0x39fbcd419cd9997d,
                                                   0x80aaa317c54b5a40};
    for (clv_map_kind kind = 0; kind < CLV_MAP_KINDS; kind++) {
        const char *path = generated(kind);
        assert_hash(clv_map_kind_name(kind), read_whole(path), texts[kind]);
        clv_compile_options options = clv_compile_defaults();
        options.threads = 3;
        assert_compiles_to(clv_map_kind_name(kind), path, &options, levels[kind]);
        options.threads = 1;
        options.portable_kernels = true;
        assert_compiles_to(clv_map_kind_name(kind), path, &options, levels[kind]);
    }
}

/* As another compiler would leave it: with no PVS, light or lumps of ours, and its portals beside it. */
static const char *bare_level(const char *map_path) {
    clv_compile_options options = clv_compile_defaults();
    options.vis = CLV_VIS_NONE;
    options.light.enabled = false;
    clv_level *level = compiled(map_path, &options);
    const file_bytes file = without_bspx(level);
    assert_true(clv_save_portals(level, scratch_path("bare.prt"), NULL));
    clv_level_free(level);
    return write_scratch("bare.bsp", file.data, file.size);
}

static void a_revised_file(void **state) {
    const char *path = bare_level(SAMPLE_MAP);
    assert_hash("portals", read_whole(scratch_path("bare.prt")), 0x51ab8e41b79c3a7c);
    const clv_compile_options options = clv_compile_defaults();
    assert_true(clv_vis_file(path, &options, NULL));
    assert_hash("re-vised", read_whole(path), 0x6868f01779bc0a5a);
}

static void a_relit_file(void **state) {
    const char *path = bare_level(generated(CLV_MAP_ROOMS));
    clv_compile_options options = clv_compile_defaults();
    options.light = (clv_light_options){.enabled = true,
                                        .supersample = 2,
                                        .bounces = 1,
                                        .dirt = true,
                                        .settings = &(clv_setting){"_bouncecolorscale", "1"},
                                        .setting_count = 1};
    assert_true(clv_light_file(path, &options, NULL));
    assert_hash("relit", read_whole(path), 0xe513a87866cff7c9);
    assert_hash("its .lit", read_whole(scratch_path("bare.lit")), 0x41a356a2d22ab9eb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_level),
        cmocka_unit_test(the_later_games_samples),
#ifdef SAMPLE_MESH
        cmocka_unit_test(the_sample_mesh),
#endif
        cmocka_unit_test(a_generated_map_of_each_kind),
        cmocka_unit_test(a_revised_file),
        cmocka_unit_test(a_relit_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
