/* The counts that engines limit, and the warnings of a compile that passes one. */
#include "support/files.h"
#include "support/maps.h"

#include <cleave/engines.h>

enum { PAGE = 128, MOST_PAGES = 256, MOST_LIMITS = 32 };

static clv_limit limit_named(const clv_level *level, const char *name) {
    clv_limit limits[MOST_LIMITS];
    const uint32_t count = clv_level_limits(level, limits, MOST_LIMITS);
    assert_in_range(count, 1, MOST_LIMITS);
    assert_int_equal(clv_level_limits(level, NULL, 0), count);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(limits[i].name, name) == 0) return limits[i];
    fail_msg("there is no limit on %s", name);
    return limits[0];
}

static map *room_for(clv_dialect target) {
    map *source = map_with_room();
    source->options.target = target;
    return source;
}

/* A slab on the floor whose top alone is drawn, with `scale` units to a texel. */
static void add_slab(map *source, int x, int side, const char *texture, double scale) {
    add_text(source, "{\n( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) %s 0 0 0 %g %g\n", texture, scale, scale);
    add_text(source, "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) NULL 0 0 0 1 1\n");
    add_text(source, "( %d 0 0 ) ( %d 1 0 ) ( %d 0 1 ) NULL 0 0 0 1 1\n", x, x, x);
    add_text(source, "( %d 0 0 ) ( %d 0 1 ) ( %d 1 0 ) NULL 0 0 0 1 1\n", x + side, x + side, x + side);
    add_text(source, "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) NULL 0 0 0 1 1\n");
    add_text(source, "( 0 %d 0 ) ( 1 %d 0 ) ( 0 %d 1 ) NULL 0 0 0 1 1\n}\n", side, side, side);
}

/* Tries every place on every page, and remembers nothing. */
static uint32_t pages_by_brute_force(const clv_level *lit) {
    static uint32_t heights[MOST_PAGES][PAGE];
    memset(heights, 0, sizeof heights);
    uint32_t used = 0;
    for (uint32_t face = 0; face < lit->faces.count; face++) {
        const uint32_t width = clv_level_face(lit, face).light_width,
                       height = clv_level_face(lit, face).light_height;
        for (uint32_t page = 0; width; page++) {
            uint32_t best = UINT32_MAX;
            for (uint32_t x = 0; x < PAGE - width; x++) {
                uint32_t top = 0;
                for (uint32_t i = x; i < x + width; i++)
                    top = heights[page][i] > top ? heights[page][i] : top;
                if (top * PAGE + x < best) best = top * PAGE + x;
            }
            if (best / PAGE + height > PAGE) continue;
            for (uint32_t i = 0; i < width; i++) heights[page][best % PAGE + i] = best / PAGE + height;
            used = page + 1 > used ? page + 1 : used;
            break;
        }
    }
    return used;
}

static void pages_are_counted_alike_with_and_without_light(void **state) {
    uint64_t seed = 19;
    for (int round = 0; round < 3; round++) {
        const double scales[] = {uniform(&seed, 0.03, 0.05), uniform(&seed, 0.04, 0.1)};
        uint32_t pages[2];
        for (int is_lit = 0; is_lit < 2; is_lit++) {
            map *source = room_for(CLV_DIALECT_HALF_LIFE);
            source->options.light.enabled = is_lit;
            source->options.light.bounces = 0;
            add_slab(source, -200, 150, "fine", scales[0]);
            add_slab(source, 0, 97, "coarse", scales[1]);
            add_point(source, "light", V(0, 0, 100));
            add_text(source, "\"_light\" \"255 255 255 200\"\n");
            const clv_level *level = compile_room(source);
            pages[is_lit] = limit_named(level, "light_pages").count;
            if (is_lit) assert_int_equal(pages[1], pages_by_brute_force(level));
            map_free(source);
        }
        assert_int_equal(pages[0], pages[1]);
        assert_in_range(pages[0], 3, 64);
    }
}

static map *slabs_of_scale(double scale, uint32_t *line) {
    map *source = room_for(CLV_DIALECT_HALF_LIFE);
    add_slab(source, 100, 64, "lesser", 2 * scale);
    *line = next_line(source);
    add_slab(source, -250, 240, "greater", scale);
    return source;
}

static void too_many_pages_name_the_costliest_textures(void **state) {
    uint32_t line = 0;
    map *source = slabs_of_scale(1.0 / 64, &line);
    const clv_level *level = compile_room(source);
    const clv_limit pages = limit_named(level, "light_pages");
    assert_int_equal(pages.most[0], 64);
    assert_in_range(pages.count, 65, 100);
    clv_light_cost costs[2];
    assert_int_equal(clv_level_light_costs(level, costs, 2), 2);
    assert_string_equal(clv_level_texture(level, costs[0].texture).name, "greater");
    assert_string_equal(clv_level_texture(level, costs[1].texture).name, "lesser");
    assert_int_equal(costs[0].source_line, line);
    assert_in_range(costs[0].pages, 960 * 960 / (PAGE * PAGE), pages.count); /* 960 luxels along each side */
    char start[64];
    snprintf(start, sizeof start, ":%u: warning: the level needs %u lightmap pages", line, pages.count);
    assert_contains(source->messages, start);
    assert_contains(source->messages, "costliest textures are greater (");
    map_free(source);

    source = slabs_of_scale(1.0 / 32, &line);
    compile_room(source);
    assert_null(strstr(source->messages, "lightmap pages"));
    map_free(source);
}

static void each_target_warns_one_past_its_limit(void **state) {
    static const struct {
        clv_dialect target;
        uint32_t most;
        const char *warning;
    } games[] = {{CLV_DIALECT_HALF_LIFE, 1200, "1201 entities in play, and GoldSrc allows 1200"},
                 {CLV_DIALECT_QUAKE2, 1024, "1025 entities in play, and Yamagi Quake II allows 1024"}};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(games); i++) {
        const uint32_t wanted = games[i / 2].most + i % 2;
        map *source = room_for(games[i / 2].target);
        for (uint32_t count = 3; count < wanted; count++) /* after the world, its start and the player */
            add_point(source, "info_target", V(0, 0, 100));
        add_point(source, "light", V(0, 0, 100));
        assert_int_equal(limit_named(compile_room(source), "live_entities").count, wanted);
        if (i % 2) assert_contains(source->messages, games[i / 2].warning);
        if (i % 2 == 0) assert_null(strstr(source->messages, "entities in play"));
        map_free(source);
    }
}

static void each_game_names_its_engines(void **state) {
    assert_string_equal(clv_game_engine(CLV_DIALECT_QUAKE, 2).key, "bsp2");
    assert_string_equal(clv_game_engine(CLV_DIALECT_HALF_LIFE, 0).title, "GoldSrc");
    assert_null(clv_game_engine(CLV_DIALECT_HALF_LIFE, 1).key);
    assert_null(clv_game_engine(CLV_DIALECT_QUAKE, CLV_MOST_ENGINES).key);
}

static void entities_count_as_they_are_saved_even_with_a_key_twice(void **state) {
    map *source = room_for(CLV_DIALECT_QUAKE2);
    add_point(source, "info_notnull", V(0, 0, 64));
    add_text(source, "\"message\" \"the longer of the two\"\n\"message\" \"short\"\n");
    clv_level *loaded = load_bytes(saved_bytes(compile_room(source)));
    assert_int_equal(limit_named(source->level, "entity_bytes").count,
                     limit_named(loaded, "entity_bytes").count);
    clv_level_free(loaded);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_count_as_they_are_saved_even_with_a_key_twice),
        cmocka_unit_test(pages_are_counted_alike_with_and_without_light),
        cmocka_unit_test(too_many_pages_name_the_costliest_textures),
        cmocka_unit_test(each_target_warns_one_past_its_limit),
        cmocka_unit_test(each_game_names_its_engines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
