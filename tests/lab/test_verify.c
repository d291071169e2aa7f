/* Sound levels pass, and each check fails on a level that is damaged in its way. */
#include "base/text.h"
#include "formats/common/format.h"
#include "lab/generated.h"
#include "level/check.h"
#include "level/pvs.h"

#include <cleave/verify.h>

typedef struct {
    clv_verification result;
    char text[4096];
    clv_vec3 eye, target;
} verdict;

static void keep_fault(void *user, const clv_fault *fault) {
    verdict *found = user;
    const size_t used = strlen(found->text);
    snprintf(found->text + used, sizeof found->text - used, "%s\n", fault->text);
    found->eye = fault->position;
    if (fault->target) found->target = *fault->target;
}

static verdict verify(const clv_level *level, const char *source, uint32_t checks) {
    verdict found = {0};
    clv_verify_options options = clv_verify_defaults();
    options.checks = checks;
    options.source = source;
    options.tries = 4;
    options.fault = keep_fault;
    options.user = &found;
    assert_true(clv_verify(level, &options, &found.result, NULL));
    return found;
}

static void assert_sound(const clv_level *level, const char *source) {
    const verdict found = verify(level, source, ~0u);
    assert_string_equal(found.text, "");
    for (uint32_t check = 0; check < CLV_CHECKS; check++)
        assert_true(found.result.checks[check].skipped || found.result.checks[check].tested > 0);
    assert_true(found.result.sighted_leaves > 1 &&
                found.result.sighted_leaves <= found.result.pvs_leaves + 1e-6);
}

/* The damage goes through a file, as a user's would. It frees the level. */
static void assert_caught(clv_level *level, const char *source, clv_check check, const char *words) {
    clv_level *loaded = load_bytes(saved_bytes(level));
    const verdict found = verify(loaded, source, 1u << check);
    assert_true(found.result.checks[check].faults > 0);
    assert_contains(found.text, words);
    clv_level_free(loaded);
    clv_level_free(level);
}

static clv_level *maze(void) {
    return compile_file(generated_map(CLV_MAP_MAZE, 40, 2), unlit_options());
}

static void sound_levels_pass_whoever_made_them(void **state) {
    for (uint32_t kind = 0; kind <= CLV_MAP_KINDS; kind++) {
        const char *path = kind < CLV_MAP_KINDS ? generated_map((clv_map_kind)kind, 100, 7) : SAMPLE_MAP;
        clv_level *level = compile_file(path, unlit_options()), *foreign = load_bytes(without_bspx(level));
        assert_sound(level, kind % 2 ? NULL : path);
        if (kind < CLV_MAP_KINDS) assert_sound(foreign, kind % 2 ? path : NULL);
        clv_level_free(level);
        clv_level_free(foreign);
    }
}

static void a_leaf_in_two_places_or_with_short_bounds_is_caught(void **state) {
    clv_level *level = maze();
    CLV_EACH (clv_node, node, level->nodes)
        for (int side = 0; side < 2; side++)
            if (node->children[side] == ~2) node->children[side] = ~1;
    assert_caught(level, NULL, CLV_CHECK_LEAVES, "leaf 1 is in two places");
    level = maze();
    level->leaves.at[1].bounds.max.z -= 8;
    assert_caught(level, NULL, CLV_CHECK_LEAVES, "leaf 1 lies outside its bounds");
}

static void bent_and_reversed_faces_are_caught(void **state) {
    clv_level *level = maze();
    level->faces.at[3].flipped ^= 1;
    assert_caught(level, NULL, CLV_CHECK_FACES, "face 3 is wound the wrong way");
    level = maze();
    level->vertices.at[level->corners.at[0]].z += 3;
    assert_caught(level, NULL, CLV_CHECK_FACES, "off its plane");
}

static void wrong_and_missing_portals_are_caught(void **state) {
    clv_level *level = maze();
    clv_portal *portal = &level->graph.portals.at[0];
    const uint32_t first = portal->clusters[0];
    portal->clusters[0] = portal->clusters[1];
    portal->clusters[1] = first;
    assert_caught(level, NULL, CLV_CHECK_PORTALS, "portal 0 does not lie between");
    level = maze();
    level->graph.portals.count--;
    assert_caught(level, NULL, CLV_CHECK_PORTALS, "no portal joins");
    level = maze();
    portal = &level->graph.portals.at[0];
    CLV_EACH (uint32_t, cluster, level->graph.leaf_clusters)
        if (*cluster == portal->clusters[1]) *cluster = portal->clusters[0];
    assert_caught(level, NULL, CLV_CHECK_PORTALS, "is not convex");
}

static void a_hole_is_caught_unless_it_is_skip(void **state) {
    clv_level *level = maze();
    level->leaves.at[1].faces.count = 0;
    assert_caught(level, NULL, CLV_CHECK_CLOSURE, "leaf 1 lists no face");
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), V(64, 64, 64), "skip");
    assert_sound(compile_room(source), NULL);
    map_free(source);
}

static void a_t_junction_is_caught(void **state) {
    clv_level *level = maze();
    clv_face *face = &level->faces.at[0];
    const clv_face old = *face;
    const clv_vec3 middle =
        clv_narrow(clv_lerp(clv_widen(clv_face_vertex(level, &old, old.corners.count - 1)),
                            clv_widen(clv_face_vertex(level, &old, 0)), 0.5));
    face->corners = (clv_range){level->corners.count, old.corners.count + 1};
    for (uint32_t i = 0; i <= old.corners.count; i++) {
        const uint32_t vertex =
            i < old.corners.count ? clv_corner_vertex(level, &old, i) : level->vertices.count;
        CLV_PUSH(&level->arena, level->corners, vertex);
    }
    CLV_PUSH(&level->arena, level->vertices, middle);
    assert_true(clv_give_format(level, level->format));
    assert_caught(level, NULL, CLV_CHECK_JUNCTIONS, "a corner of face 0 makes a T-junction");
}

static void a_hull_that_is_too_large_or_too_small_is_caught(void **state) {
    for (int wrong = 1; wrong <= 2; wrong++) {
        map *source = map_with_room();
        clv_level *level = compile_room(source);
        level->models.at[0].roots[wrong] = level->models.at[0].roots[3 - wrong];
        source->level = NULL;
        assert_caught(level, NULL, CLV_CHECK_HULLS,
                      wrong == 1 ? "hull 1 has an invisible wall" : "hull 2 is sunk into a brush");
        map_free(source);
    }
}

/* Gives a leaf a row of its own, without one bit. */
static void hide(clv_level *level, uint32_t from, uint32_t to) {
    const uint32_t bytes = clv_pvs_row_bytes(level);
    uint8_t *row = CLV_ALLOC(test_arena(), uint8_t, bytes);
    clv_pvs_unpack(clv_pvs_row(level, from), row, bytes);
    row[(to - 1) / 8] &= (uint8_t) ~(1 << (to - 1) % 8);
    assert_true(CLV_RESERVE(&level->arena, level->pvs, 2 * (size_t)bytes));
    level->leaves.at[from].pvs_row = level->pvs.count;
    level->pvs.count += clv_pvs_pack(row, bytes, level->pvs.at + level->pvs.count);
}

static bool are_neighbours(const clv_level *level, uint32_t a, uint32_t b) {
    const uint32_t *clusters = level->graph.leaf_clusters.at - 1;
    CLV_EACH (const clv_portal, portal, level->graph.portals)
        for (int side = 0; side < 2; side++)
            if (portal->clusters[side] == clusters[a] && portal->clusters[!side] == clusters[b]) return true;
    return a == b;
}

static void one_cleared_bit_is_caught_with_a_witness(void **state) {
    clv_level *level = maze();
    uint32_t distant = 0, caught = 0;
    for (uint32_t from = 1; from <= clv_world_leaves(level); from++) {
        for (uint32_t to = 1; to <= clv_world_leaves(level); to++) {
            if (!clv_level_can_see(level, from, to)) continue;
            const uint32_t row = level->leaves.at[from].pvs_row;
            hide(level, from, to);
            const verdict found = verify(level, NULL, 1u << CLV_CHECK_PVS);
            level->leaves.at[from].pvs_row = row;
            if (!are_neighbours(level, from, to)) {
                distant++;
                caught += found.result.faults > 0;
                if (!found.result.faults) continue;
            }
            assert_int_equal(found.result.faults, 1);
            assert_int_equal(clv_level_leaf_at(level, found.eye), from);
            assert_int_equal(clv_level_leaf_at(level, found.target), to);
            assert_true(clv_cast_ray(level, found.eye, found.target, CLV_BLOCKS_SIGHT).fraction == 1);
        }
    }
    assert_true(distant > 20 && caught >= distant * 8 / 10);
    clv_level_free(level);
}

/* A room with one more box, as a file; and compiled, where `level` is given. */
static const char *room_with(clv_vec high, const char *texture, clv_level **level) {
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), high, texture);
    compile_room(source);
    add_text(source, "}\n");
    const char *path = write_scratch("source.map", source->text, source->size);
    if (level) *level = load_bytes(saved_bytes(source->level));
    map_free(source);
    return path;
}

static void a_level_that_is_not_its_source_is_caught(void **state) {
    static const struct {
        const char *built, *meant;
        double height;
        clv_check check;
        const char *words;
    } cases[] = {
        {"crate", "crate", 66, CLV_CHECK_CONTENTS, "sunk into a brush"},
        {"crate", "crate", 62, CLV_CHECK_CONTENTS, "invisible wall"},
        {"*water", "*lava", 64, CLV_CHECK_CONTENTS, "has water where the source has lava"},
        {"hint", "clip", 64, CLV_CHECK_HULLS, "hull 1 is open inside a brush"},
        {"crate", "barrel", 64, CLV_CHECK_SURFACES, "another texture"},
        {"skip", "crate", 64, CLV_CHECK_SURFACES, "should show, and has no face"},
        {"crate", "skip", 64, CLV_CHECK_SURFACES, "lies on no drawn side"},
    };
    clv_level *level = NULL;
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        room_with(V(64, 64, 64), cases[i].built, &level);
        assert_caught(level, room_with(V(64, 64, cases[i].height), cases[i].meant, NULL), cases[i].check,
                      cases[i].words);
    }
    const char *path = generated_map(CLV_MAP_MAZE, 40, 2);
    level = compile_file(path, unlit_options());
    level->mappings.at[0].axes[0][3] += 5;
    assert_caught(level, path, CLV_CHECK_SURFACES, "aligned otherwise");
}

static void a_level_with_no_textures_is_held_to_its_source(void **state) {
    const char *path = generated_map(CLV_MAP_MAZE, 40, 2);
    clv_level *level = compile_file(path, unlit_options());
    level->materials.count = level->true_colours.textures.count = 0;
    level->materials.at = NULL;
    assert_true(clv_level_check(level, NULL));
    assert_sound(level, path);
    clv_level_free(level);
}

static clv_level *room_and_door(const char *texture) {
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), V(64, 64, 64), texture);
    add_entity(source, "func_wall");
    add_box(source, V(100, 0, 0), V(164, 64, 64), "door");
    clv_level *level = compile_room(source);
    source->level = NULL;
    map_free(source);
    return level;
}

static void what_an_engine_refuses_is_caught(void **state) {
    clv_level *level = maze();
    level->nodes.at[level->nodes.count - 1].children[0] =
        level->nodes.at[level->nodes.count - 1].children[1] = ~0;
    assert_caught(level, NULL, CLV_CHECK_ENGINES, "the two children of node");
    level = room_and_door("cube");
    level->clip_nodes.at[level->models.at[1].roots[1]].children[0] = level->models.at[1].roots[1] - 1;
    assert_caught(level, NULL, CLV_CHECK_ENGINES, "hull 1 of model 1 has a clip node before its first");
    level = maze();
    CLV_EACH (clv_mapping, mapping, level->mappings)
        for (int axis = 0; axis < 3; axis++) mapping->axes[0][axis] *= 40;
    assert_caught(level, NULL, CLV_CHECK_ENGINES, "needs a lightmap of over 126 luxels");
    assert_caught(room_and_door("+xlamp"), NULL, CLV_CHECK_ENGINES,
                  "texture +xlamp begins as an animation's does");
    level = room_and_door("+1lamp");
    CLV_EACH (clv_material, material, level->materials)
        if (!strcmp(material->name, "+0lamp")) material->name = "lamp";
    assert_caught(level, NULL, CLV_CHECK_ENGINES, "+1lamp lacks +0lamp");
    level = room_and_door("cube");
    clv_set_key(&level->arena, &level->entities.at[1], "message",
                clv_text_format(&level->arena, "%01024d", 0));
    assert_caught(level, NULL, CLV_CHECK_ENGINES, "the key message of a func_wall");
    level = room_and_door("cube");
    CLV_PUSH(&level->arena, level->extra_lumps,
             (clv_extra_lump){"LIGHTINGDIR", {(const uint8_t *)"ab", 2}, true});
    assert_caught(level, NULL, CLV_CHECK_ENGINES, "the LIGHTINGDIR lump does not fit");
}

static void a_name_in_a_fault_has_no_control_characters(void **state) {
    map *source = map_with_room();
    const clv_level *level = compile_room(source);
    add_point(source, "monster\033[2J", V(1000, 0, 0));
    add_text(source, "}\n");
    const char *path = write_scratch("source.map", source->text, source->size);
    const verdict found = verify(level, path, 1u << CLV_CHECK_CONTENTS);
    assert_contains(found.text, "the space around the monster?[2J on line");
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_levels_pass_whoever_made_them),
        cmocka_unit_test(a_leaf_in_two_places_or_with_short_bounds_is_caught),
        cmocka_unit_test(bent_and_reversed_faces_are_caught),
        cmocka_unit_test(wrong_and_missing_portals_are_caught),
        cmocka_unit_test(a_hole_is_caught_unless_it_is_skip),
        cmocka_unit_test(a_t_junction_is_caught),
        cmocka_unit_test(a_hull_that_is_too_large_or_too_small_is_caught),
        cmocka_unit_test(one_cleared_bit_is_caught_with_a_witness),
        cmocka_unit_test(a_level_that_is_not_its_source_is_caught),
        cmocka_unit_test(a_level_with_no_textures_is_held_to_its_source),
        cmocka_unit_test(what_an_engine_refuses_is_caught),
        cmocka_unit_test(a_name_in_a_fault_has_no_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
