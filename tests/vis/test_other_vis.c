/* vis on finished levels of Half-Life, Quake 2 and Quake 3, from each game's own kind of portal file. */
#include "base/text.h"
#include "support/corridor.h"
#include "support/maps.h"

static const corridor_form forms[] = {
    {CLV_DIALECT_HALF_LIFE, .no_pvs = true}, {CLV_DIALECT_HALF_LIFE, .swapped = true},
    {CLV_DIALECT_QUAKE2, .no_pvs = true},    {CLV_DIALECT_QUAKE2, .extended = true, .decoupled = true},
    {CLV_DIALECT_QUAKE3, .no_pvs = true},    {.dialect = CLV_DIALECT_QUAKE3},
};

typedef struct {
    clv_error error;
    clv_bytes messages;
    file_bytes file;
} outcome;

static void note_message(void *user, const clv_message *message) {
    clv_text_append(test_arena(), user, "%s\n", message->text);
}

static outcome run_vis(file_bytes level, const char *portals, clv_vis_quality quality) {
    outcome result = {0};
    const char *path = write_scratch("level.bsp", level.data, level.size);
    write_scratch("level.prt", portals, strlen(portals));
    clv_compile_options options = clv_compile_defaults();
    options.vis = quality;
    options.observer = (clv_observer){.user = &result.messages, .message = note_message};
    clv_vis_file(path, &options, &result.error);
    result.file = read_whole(path);
    return result;
}

static file_bytes with_pvs(corridor_form form, const char *portals) {
    const outcome result = run_vis(corridor_file(form), portals, CLV_VIS_FULL);
    if (result.error.code) fail_msg("%s", result.error.message);
    return result.file;
}

static const char *replaced(const char *text, const char *old, const char *new_text) {
    const char *at = strstr(text, old);
    assert_non_null(at);
    return clv_text_format(test_arena(), "%.*s%s%s", (int)(at - text), text, new_text, at + strlen(old));
}

typedef bool cluster_matrix[CORRIDOR_STEPS - 1][CORRIDOR_STEPS - 1];

static clv_vec3 somewhere_in(uint32_t step, uint64_t *seed) {
    return clv_narrow(
        clv_add(clv_widen(corridor_place(step)), random_point(seed, V(-63, -63, 0), V(63, 63, 1))));
}

/* By rays alone, which know nothing of portals. */
static void find_sight(const clv_level *level, uint32_t steps, cluster_matrix sees) {
    uint64_t seed = 1;
    for (uint32_t a = 0; a < CORRIDOR_STEPS; a++) {
        for (uint32_t b = 0; b <= a; b++) {
            bool seen = a == b;
            for (uint32_t attempt = 0; attempt < 2000 && !seen && a < steps; attempt++)
                seen =
                    clv_cast_ray(level, somewhere_in(a, &seed), somewhere_in(b, &seed), CLV_SOLID).fraction ==
                    1;
            sees[corridor_cluster(a)][corridor_cluster(b)] |= seen;
            sees[corridor_cluster(b)][corridor_cluster(a)] |= seen;
        }
    }
}

static bool see_one_cluster(cluster_matrix sees, uint32_t a, uint32_t b) {
    for (uint32_t between = 0; between < CORRIDOR_STEPS - 1; between++)
        if (sees[a][between] && sees[between][b]) return true;
    return false;
}

static void the_pvs_is_what_rays_find_and_the_phs_follows(void **state) {
    for (const corridor_form *form = forms; form < forms + CLV_COUNT_OF(forms); form++) {
        clv_level *level = load_bytes(with_pvs(*form, corridor_portals(form->dialect)));
        cluster_matrix sees = {0};
        find_sight(level, form->dialect == CLV_DIALECT_HALF_LIFE ? WATER_STEP : CORRIDOR_STEPS, sees);
        for (uint32_t i = 0; i < CORRIDOR_STEPS * CORRIDOR_STEPS; i++) {
            const uint32_t a = i / CORRIDOR_STEPS, b = i % CORRIDOR_STEPS;
            const uint32_t from = corridor_cluster(a), to = corridor_cluster(b);
            if (clv_level_can_see(level, a + 1, b + 1) != sees[from][to]) fail_msg("steps %u and %u", a, b);
            assert_int_equal(clv_level_can_hear(level, a + 1, b + 1),
                             form->dialect != CLV_DIALECT_QUAKE2 || see_one_cluster(sees, from, to));
        }
        clv_level_free(level);
    }
}

static void all_else_in_the_file_stays(void **state) {
    static const uint32_t lump_counts[] = {0, 15, 19, 17}, visibility[] = {0, 4, 3, 16};
    enum { HALF_LIFE_LEAVES = 10, LEAF_SIZE = 28 };
    for (const corridor_form *form = forms; form < forms + CLV_COUNT_OF(forms); form++) {
        const char *portals = corridor_portals(form->dialect);
        const file_bytes before = corridor_file(*form), after = with_pvs(*form, portals);
        assert_same_bytes(run_vis(after, portals, CLV_VIS_FULL).file, after);
        for (uint32_t lump = 0; lump < lump_counts[form->dialect]; lump++) {
            const uint32_t *was = lump_entry(before, lump), *is = lump_entry(after, lump);
            const bool has_rows = form->dialect == CLV_DIALECT_HALF_LIFE && lump == HALF_LIFE_LEAVES;
            if (lump == visibility[form->dialect]) continue;
            assert_int_equal(was[1], is[1]);
            for (uint32_t i = 0; i < was[1]; i++)
                if (!has_rows || i % LEAF_SIZE / 4 != 1)
                    assert_int_equal(before.data[was[0] + i], after.data[is[0] + i]);
        }
        assert_memory_equal(after.data + after.size - 8, "the end.", 8);
        assert_int_equal(lump_entry(run_vis(after, "", CLV_VIS_NONE).file, visibility[form->dialect])[1], 0);
    }
}

static void each_tools_variant_gives_the_same(void **state) {
    const corridor_form half_life = {.dialect = CLV_DIALECT_HALF_LIFE},
                        quake3 = {.dialect = CLV_DIALECT_QUAKE3};
    const char *counted = corridor_portals(CLV_DIALECT_HALF_LIFE),
               *flagged = corridor_portals(CLV_DIALECT_QUAKE3);
    const char *portals = strstr(counted, "\n4 0 1 ");
    const file_bytes expected = with_pvs(half_life, counted);
    assert_same_bytes(with_pvs(half_life, clv_text_format(test_arena(), "14\n12%s", portals)), expected);
    clv_bytes prt2 = {0};
    clv_text_append(test_arena(), &prt2, "PRT2\n15\n14\n12%s0 ", portals);
    for (uint32_t leaf = 1; leaf < CORRIDOR_STEPS; leaf++)
        clv_text_append(test_arena(), &prt2, "%u -1\n", leaf);
    assert_same_bytes(with_pvs(half_life, (const char *)prt2.at), expected);
    assert_same_bytes(with_pvs(quake3, corridor_portals(CLV_DIALECT_QUAKE2)), with_pvs(quake3, flagged));
    assert_same_bytes(with_pvs(quake3, replaced(flagged, "4 2 3 0 ", "4 3 2 1 ")), with_pvs(quake3, flagged));
}

static void portals_of_another_level_are_refused(void **state) {
    static const struct {
        clv_dialect dialect;
        const char *old, *new_text, *message;
    } cases[] = {
        {CLV_DIALECT_HALF_LIFE, "12\n2\n", "12\n3\n", "level.prt:1: error: these portals are for 16 leaves"},
        {CLV_DIALECT_HALF_LIFE, "14\n12\n", "14\n11\n", "level.prt:28: error: the file goes on past"},
        {CLV_DIALECT_QUAKE2, "14\n", "9\n", "level.prt:2: error: these portals are for 9 clusters"},
        {CLV_DIALECT_QUAKE2, "PRT1\n", "PRT2\n15\n", "the portal file of a Quake 2 level starts with PRT1"},
        {CLV_DIALECT_QUAKE2, "PRT1\n", "", "a portal file starts with PRT1"},
        {CLV_DIALECT_QUAKE2, "4 2 3 ", "4 2 14 ", "level.prt:6: error: expected a cluster"},
        {CLV_DIALECT_QUAKE3, "13\n1\n", "12\n1\n", "level.prt:17: error: the file goes on past"},
        {CLV_DIALECT_QUAKE3, "13\n1\n", "13\n2\n", "cut off"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        const file_bytes level = corridor_file((corridor_form){.dialect = cases[i].dialect});
        const char *portals = replaced(corridor_portals(cases[i].dialect), cases[i].old, cases[i].new_text);
        const outcome result = run_vis(level, portals, CLV_VIS_FULL);
        assert_contains(result.error.message, cases[i].message);
        assert_same_bytes(result.file, level);
    }
    const outcome misplaced = run_vis(corridor_file((corridor_form){.dialect = CLV_DIALECT_QUAKE2}),
                                      "PRT1\n14\n1\n3 8 9 (256 0 0) (256 99 0) (256 0 99)\n", CLV_VIS_FULL);
    assert_contains(misplaced.error.message, "do not lie between the level's clusters");
}

/* vis on a level whose start is of another class, and whose world has one more key. */
static outcome run_with_entity(clv_dialect dialect, const char *classname, const char *key) {
    clv_level *level = load_bytes(corridor_file((corridor_form){.dialect = dialect}));
    clv_set_key(&level->arena, &level->entities.at[1], "classname", classname);
    clv_set_key(&level->arena, &level->entities.at[0], key, "1000");
    level->entity_text = (clv_span){0};
    const outcome result = run_vis(saved_bytes(level), corridor_portals(dialect), CLV_VIS_FULL);
    clv_level_free(level);
    return result;
}

static void what_a_mapper_asks_of_vis_is_done_or_named(void **state) {
    const outcome overview = run_with_entity(CLV_DIALECT_HALF_LIFE, "info_overview_point", "fogclip");
    clv_level *level = load_bytes(overview.file);
    assert_true(clv_level_can_see(level, 1, CORRIDOR_STEPS) && !clv_level_can_see(level, 2, CORRIDOR_STEPS));
    assert_int_equal(overview.messages.count, 0);
    clv_level_free(level);
    assert_contains((const char *)run_with_entity(CLV_DIALECT_HALF_LIFE, "info_portal", "a").messages.at,
                    "what this info_portal asks");
    assert_contains((const char *)run_with_entity(CLV_DIALECT_QUAKE3, "a", "_farplanedist").messages.at,
                    "ignores _farplanedist");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pvs_is_what_rays_find_and_the_phs_follows),
        cmocka_unit_test(all_else_in_the_file_stays),
        cmocka_unit_test(each_tools_variant_gives_the_same),
        cmocka_unit_test(portals_of_another_level_are_refused),
        cmocka_unit_test(what_a_mapper_asks_of_vis_is_done_or_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
