/* After any edit, a compile with a cache gives the bytes and messages of one without. */
#include "base/text.h"
#include "light/sources/lamp_trees.h"
#include "support/lit_maps.h"

#include <cleave/generate.h>

typedef struct {
    double light_x, pillar_x, door_x;
    const char *pillar_texture;
    int blank_lines;
    bool closet_lit, stray, garbled;
    clv_vis_quality vis;
} draft;

static const draft first = {-100, 0, -200, "stone", .vis = CLV_VIS_FULL};

/* A room, and a sealed closet beside it that is filled in unless something stands there. */
static map *write_map(draft plan) {
    map *source = map_with_room();
    for (int i = 0; i < plan.blank_lines; i++) add_text(source, "\n");
    add_box(source, V(plan.pillar_x, -128, 0), V(plan.pillar_x + 32, 128, 256), plan.pillar_texture);
    add_room(source, V(512, 0, 0), V(640, 128, 128));
    add_entity(source, "func_door");
    add_box(source, V(plan.door_x, 160, 0), V(plan.door_x + 16, 220, 96), "door");
    add_point(source, "info_player_start", V(128, 0, 32));
    add_point(source, "light", V(plan.light_x, 0, 128));
    if (plan.closet_lit) add_point(source, "light", V(576, 64, 64));
    if (plan.stray) add_point(source, "light", V(400, 0, 64));
    if (plan.garbled) add_text(source, "(");
    source->options.vis = plan.vis;
    source->options.allow_leaks = true;
    return source;
}

enum { NOTHING, TREE, SIGHT, BOTH };

static void note_reuse(void *user, const clv_stage *stage) {
    for (uint32_t i = 0; i < stage->count_count; i++)
        if (strstr(stage->counts[i].name, "reused")) add_text(user, "// reused %s\n", stage->name);
}

static void check(clv_cache *cache, draft plan, int reused) {
    map *cold = write_map(plan), *warm = write_map(plan);
    warm->options.cache = cache;
    warm->options.observer.stage_done = note_reuse;
    const clv_level *expected = try_compile(cold), *level = try_compile(warm);
    assert_int_equal(!expected, plan.garbled);
    assert_int_equal(!level, plan.garbled);
    if (level) assert_same_bytes(saved_bytes(level), saved_bytes(expected));
    assert_string_equal(warm->messages, cold->messages);
    assert_int_equal((strstr(warm->text, "reused reuse") ? TREE : 0) |
                         (strstr(warm->text, "reused vis") ? SIGHT : 0),
                     reused);
    map_free(cold);
    map_free(warm);
}

static void each_edit_reuses_just_what_it_left_alone(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    draft plan = first;
    check(cache, plan, NOTHING);
    plan.light_x = 200;
    check(cache, plan, BOTH);
    plan.blank_lines = 3;
    check(cache, plan, BOTH);
    plan.pillar_texture = "marble";
    check(cache, plan, BOTH);
    plan.door_x = -180;
    check(cache, plan, SIGHT);
    plan.vis = CLV_VIS_FAST;
    check(cache, plan, TREE);
    plan.pillar_x = 16;
    check(cache, plan, NOTHING);
    clv_cache_free(cache);
}

static void an_entity_in_a_new_region_changes_the_fill(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    draft plan = first;
    check(cache, plan, NOTHING);
    plan.closet_lit = true;
    check(cache, plan, NOTHING);
    check(cache, first, NOTHING);
    clv_cache_free(cache);
}

static void a_leak_or_a_fault_leaves_the_cache_as_it_was(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    draft plan = first;
    check(cache, plan, NOTHING);
    plan.stray = true;
    check(cache, plan, NOTHING);
    check(cache, plan, NOTHING);
    plan.garbled = true;
    check(cache, plan, NOTHING);
    check(cache, first, BOTH);
    clv_cache_free(cache);
}

static bool stop_after_reading(void *user) {
    return *(const bool *)user;
}

static void note_read(void *user, const clv_stage *stage) {
    *(bool *)user = true;
}

static void a_partial_compile_evicts_nothing(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    draft plan = first;
    check(cache, plan, NOTHING);
    plan.vis = CLV_VIS_NONE;
    check(cache, plan, TREE);
    plan.pillar_x = 16;
    map *source = write_map(plan);
    add_text(source, "}\n");
    bool has_read = false;
    clv_compile_options options = source->options;
    options.cache = cache;
    options.observer = (clv_observer){.user = &has_read, .stage_done = note_read};
    options.should_stop = stop_after_reading;
    clv_error error;
    assert_null(clv_compile_memory(source->text, source->size, "stopped.map", &options, &error));
    assert_int_equal(error.code, CLV_ERROR_STOPPED);
    map_free(source);
    check(cache, first, BOTH);
    clv_cache_free(cache);
}

/* Line ends move every later brush, and the rest change or break one. */
static void a_changed_character_is_never_missed(void **state) {
    static const char changes[] = "\n\r7}[\"";
    map *source = write_map(first);
    add_text(source, "}\n");
    clv_compile_options cold = {.vis = CLV_VIS_NONE, .allow_leaks = true, .threads = 1}, warm = cold;
    warm.cache = clv_cache_create(NULL);
    for (size_t at = 0, turn = 0; at < source->size; at += 53, turn++) {
        const char original = source->text[at];
        source->text[at] = changes[turn % strlen(changes)];
        clv_error errors[2] = {0};
        clv_level *expected = clv_compile_memory(source->text, source->size, "a.map", &cold, &errors[0]),
                  *level = clv_compile_memory(source->text, source->size, "a.map", &warm, &errors[1]);
        assert_string_equal(errors[1].message, errors[0].message);
        if (expected) assert_same_bytes(saved_bytes(level), saved_bytes(expected));
        clv_level_free(expected);
        clv_level_free(level);
        source->text[at] = original;
    }
    clv_cache_free(warm.cache);
    map_free(source);
}

static void count_reused_faces(void *user, const clv_stage *stage) {
    for (uint32_t i = 0; i < stage->count_count; i++)
        if (strcmp(stage->name, "light") == 0 && strcmp(stage->counts[i].name, "faces reused") == 0)
            *(uint64_t *)user = stage->counts[i].value;
}

/* Returns how many faces were not painted again. */
static uint64_t relight(clv_cache *cache, const char *text, const char *world_keys, const char *entities) {
    clv_arena arena = {0};
    text = clv_text_format(&arena, "{\n%s%s%s", world_keys, strstr(text, "\"classname\""), entities);
    uint64_t reused = 0;
    clv_compile_options options = clv_compile_defaults();
    options.vis = CLV_VIS_NONE;
    clv_level *cold = clv_compile_memory(text, strlen(text), "maze.map", &options, NULL);
    options.cache = cache;
    options.observer = (clv_observer){.user = &reused, .stage_done = count_reused_faces};
    clv_level *warm = clv_compile_memory(text, strlen(text), "maze.map", &options, NULL);
    assert_true(cold && warm);
    assert_same_bytes(saved_bytes(warm), saved_bytes(cold));
    clv_level_free(cold);
    clv_level_free(warm);
    clv_arena_free(&arena);
    return reused;
}

#define LIGHT(keys) "{\n\"classname\" \"light\"\n\"light\" \"100\"\n" keys "\n}\n"

static void only_faces_that_a_changed_lamp_reaches_are_painted_again(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    char *text = clv_generate_map(&(clv_map_recipe){CLV_MAP_MAZE, 140, 1}, &(size_t){0}, NULL);
    assert_int_equal(relight(cache, text, "", ""), 0);
    const uint64_t all = relight(cache, text, "", "");
    const char *const edits[] = {LIGHT("\"origin\" \"-320 -320 64\""), LIGHT("\"origin\" \"320 320 64\""),
                                 LIGHT("\"origin\" \"320 320 64\"\n\"_color\" \"1 0 0\""), ""};
    for (size_t i = 0; i < CLV_COUNT_OF(edits); i++)
        assert_in_range(relight(cache, text, "", edits[i]), 1, all - 1);
    assert_int_equal(relight(cache, text, "\"_minlight\" \"30\"\n", ""), 0);
    free(text);
    clv_cache_free(cache);
}

#define BOUNCE "\"_bounce\" \"2\"\n"

static void with_bounce_only_direct_light_is_kept(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    char *text = clv_generate_map(&(clv_map_recipe){CLV_MAP_MAZE, 140, 1}, &(size_t){0}, NULL);
    assert_int_equal(relight(cache, text, BOUNCE, ""), 0);
    const uint64_t all = relight(cache, text, BOUNCE, "");
    const char *const edits[] = {LIGHT("\"origin\" \"-320 -320 64\""),
                                 LIGHT("\"origin\" \"320 320 64\"\n\"delay\" \"3\""),
                                 LIGHT("\"origin\" \"320 320 64\"\n\"style\" \"2\""), ""};
    for (size_t i = 0; i < CLV_COUNT_OF(edits); i++)
        assert_in_range(relight(cache, text, BOUNCE, edits[i]), 1, all - 1);
    free(text);
    clv_cache_free(cache);
}

/* Enough lamps that fade slowly for them to be joined in a tree, with one of them at `x`. */
static map *room_of_lamps(double x, const char *world_keys, clv_cache *cache) {
    map *source = lit_room("wall", world_keys);
    source->options.cache = cache;
    add_box(source, V(-8, -256, 0), V(8, 200, 256), "wall");
    for (int i = 0; i < CLV_LEAST_IN_TREE + 4; i++)
        add_light(source, V(i ? 20 + 0.75 * i : x, 40 * (i % 10) - 200, 128), "light=3,delay=2");
    add_light(source, V(x, 0, 64), "");
    return source;
}

static file_bytes bytes_of_room(map *source, uint32_t flags) {
    source->options.flags |= flags;
    const file_bytes bytes = saved_bytes(compile_room(source));
    map_free(source);
    return bytes;
}

static void a_first_draft_has_direct_light_alone(void **state) {
    map *draft_map = room_of_lamps(-100, "_bounce=1", NULL), *plain = room_of_lamps(-100, "", NULL);
    draft_map->options.flags |= CLV_DRAFT_LIGHT;
    const clv_level *level = compile_room(draft_map), *expected = compile_room(plain);
    assert_int_equal(level->light.count, expected->light.count);
    assert_memory_equal(level->light.at, expected->light.at, level->light.count);
    map_free(draft_map);
    map_free(plain);
}

static map *room_with_minimum_from(double x, clv_cache *cache) {
    map *source = lit_room("wall", "");
    source->options.cache = cache;
    add_slab(source, "func_wall", "_autominlight=1,_autominlight_target=there", "wall", 64);
    add_point(source, "info_null", V(x, 0, 128));
    add_keys(source, "targetname=there");
    add_light(source, V(-200, 0, 160), "");
    return source;
}

static void moving_the_target_of_a_minimum_changes_it(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    bytes_of_room(room_with_minimum_from(-180, cache), 0);
    assert_same_bytes(bytes_of_room(room_with_minimum_from(180, cache), 0),
                      bytes_of_room(room_with_minimum_from(180, NULL), 0));
    clv_cache_free(cache);
}

static bool stop_at_count(void *user) {
    return --*(int *)user < 0;
}

static void drafts_and_stopped_compiles_leave_no_trace(void **state) {
    clv_cache *cache = clv_cache_create(NULL);
    bool was_stopped = true;
    for (int checks = 1; was_stopped; checks += 1 + checks / 2) {
        const double x = -40 - checks % 200;
        bytes_of_room(room_of_lamps(x + 20, "_bounce=1", cache), CLV_DRAFT_LIGHT);
        map *source = room_of_lamps(x + 10, "_bounce=1", cache);
        add_text(source, "}\n");
        int left = checks;
        source->options.threads = 1;
        source->options.observer = (clv_observer){.user = &left};
        source->options.should_stop = stop_at_count;
        clv_level *level = clv_compile_memory(source->text, source->size, "a.map", &source->options, NULL);
        was_stopped = !level;
        clv_level_free(level);
        map_free(source);
        assert_same_bytes(bytes_of_room(room_of_lamps(x, "_bounce=1", cache), 0),
                          bytes_of_room(room_of_lamps(x, "_bounce=1", NULL), 0));
    }
    clv_cache_free(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edit_reuses_just_what_it_left_alone),
        cmocka_unit_test(an_entity_in_a_new_region_changes_the_fill),
        cmocka_unit_test(a_partial_compile_evicts_nothing),
        cmocka_unit_test(a_changed_character_is_never_missed),
        cmocka_unit_test(a_leak_or_a_fault_leaves_the_cache_as_it_was),
        cmocka_unit_test(only_faces_that_a_changed_lamp_reaches_are_painted_again),
        cmocka_unit_test(with_bounce_only_direct_light_is_kept),
        cmocka_unit_test(a_first_draft_has_direct_light_alone),
        cmocka_unit_test(moving_the_target_of_a_minimum_changes_it),
        cmocka_unit_test(drafts_and_stopped_compiles_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
