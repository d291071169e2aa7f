#include "support/maps.h"

#include <cleave/generate.h>

static void every_kind_is_sealed_and_about_as_large_as_asked(void **state) {
    static const uint32_t sizes[] = {1, 60, 600};
    for (clv_map_kind kind = 0; kind < CLV_MAP_KINDS; kind++) {
        for (size_t i = 0; i < CLV_COUNT_OF(sizes); i++) {
            size_t size = 0;
            char *text = clv_generate_map(&(clv_map_recipe){kind, sizes[i], i}, &size, NULL);
            map *source = map_new();
            source->options.vis = CLV_VIS_NONE;
            const clv_level *level = try_compile_text(source, text, size);
            if (!level) fail_msg("%s: %s", clv_map_kind_name(kind), source->error.message);
            assert_true(level->graph.leaf_clusters.count > 0);
            assert_null(strstr(source->messages, "stuck"));
            assert_null(strstr(source->messages, "dropped"));
            assert_near(level->elements.count, sizes[i], 0.15 * sizes[i] + 50);
            map_free(source);
            free(text);
        }
    }
}

static void the_seed_alone_decides_the_text(void **state) {
    for (clv_map_kind kind = 0; kind < CLV_MAP_KINDS; kind++) {
        char *texts[3];
        for (uint64_t i = 0; i < 3; i++) {
            size_t size = 0;
            texts[i] = clv_generate_map(&(clv_map_recipe){kind, 200, i / 2}, &size, NULL);
            assert_int_equal(strlen(texts[i]), size);
        }
        assert_string_equal(texts[0], texts[1]);
        assert_string_not_equal(texts[0], texts[2]);
        for (size_t i = 0; i < 3; i++) free(texts[i]);
    }
}

static void a_bad_recipe_is_refused(void **state) {
    const clv_map_recipe recipes[] = {
        {CLV_MAP_KINDS, 10, 0}, {CLV_MAP_MAZE, 0, 0}, {CLV_MAP_MAZE, CLV_MOST_GENERATED_BRUSHES + 1, 0}};
    for (size_t i = 0; i < CLV_COUNT_OF(recipes); i++) {
        clv_error error;
        assert_null(clv_generate_map(&recipes[i], &(size_t){0}, &error));
        assert_contains(error.message, "1 to 1000000 brushes");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_sealed_and_about_as_large_as_asked),
        cmocka_unit_test(the_seed_alone_decides_the_text),
        cmocka_unit_test(a_bad_recipe_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
