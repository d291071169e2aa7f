/* Work on a finished file: new entities, and the side file that ericw-tools reads. */
#include "base/text.h"
#include "support/lit_maps.h"

#include <jansson.h>

/* A lit room with a part for each letter: a to c are named lights, D to F are doors, and the rest are below.
 */
static map *map_of(const char *parts) {
    map *source = lit_room("wall", "");
    source->options.vis = CLV_VIS_FAST;
    add_point(source, "info_player_start", V(-210, -210, 180));
    for (; *parts; parts++) {
        const int x = *parts % 32 * 64 - 256;
        if (*parts >= 'a' && *parts <= 'c') {
            add_light(source, V(x, 0, 128), clv_text_format(test_arena(), "targetname=%c", *parts));
        } else if (*parts >= 'D' && *parts <= 'F') {
            add_entity(source, "func_door");
            add_text(source, "\"targetname\" \"%c\"\n", *parts);
            add_box(source, V(x, 100, 0), V(x + 32, 116, 96), "door");
        } else if (*parts == 't') { /* with the bounds of D */
            add_entity(source, "trigger_once");
            add_text(source, "\"targetname\" \"t\"\n");
            add_box(source, V(0, 100, 0), V(32, 116, 96), "trigger");
        } else if (strchr("wxy", *parts)) { /* each with its own keys */
            add_entity(source, "func_detail");
            if (*parts != 'w') add_keys(source, *parts == 'x' ? "_phong=1" : "_minlight=9,_dirt=-1");
            add_box(source, V(0, -100, 0), V(32, -64, 96), "wall");
        } else {
            add_point(source, "item_armor1", V(0, -200, *parts == 'i' ? 8 : -40));
        }
    }
    return source;
}

static const char *value_of(const clv_level *level, const char *name, const char *key) {
    CLV_EACH (const clv_entity, entity, level->entities) {
        const char *own = clv_key_value(entity, "targetname");
        if (own && strcmp(own, name) == 0) return clv_key_value(entity, key);
    }
    return "";
}

/* Compiles one map, and gives its level the entities of another. The result has no level where that fails. */
static map *updated(const char *before, const char *after, bool foreign) {
    map *old = map_of(before), *source = map_of(after);
    const file_bytes file = foreign ? without_bspx(compile(old)) : saved_bytes(compile(old));
    const char *path = write_scratch("updated.bsp", file.data, file.size);
    add_text(source, "}\n");
    if (clv_update_entities(write_scratch("updated.map", source->text, source->size), path, &source->options,
                            &source->error)) {
        assert_true(clv_update_entities(NULL, path, &source->options, NULL));
        source->level = clv_level_load(path, NULL);
        const clv_level *a = old->level, *b = source->level;
        assert_true(a->pvs.count && a->light.count);
        assert_same_bytes((file_bytes){a->pvs.at, a->pvs.count}, (file_bytes){b->pvs.at, b->pvs.count});
        assert_same_bytes((file_bytes){a->light.at, a->light.count},
                          (file_bytes){b->light.at, b->light.count});
    } else {
        assert_same_bytes(read_whole(path), file);
    }
    map_free(old);
    return source;
}

static void entities_in_a_new_order_keep_their_styles_and_models(void **state) {
    for (int foreign = 0; foreign < 2; foreign++) {
        map *source = updated("abDtEwxy", "iyxwEtbDa", foreign);
        assert_int_equal(clv_entity_find(source->level, "item_armor1", 0), 2);
        const char *const wanted[][3] = {{"a", "style", "32"},
                                         {"b", "style", "33"},
                                         {"D", "model", "*1"},
                                         {"t", "model", "*2"},
                                         {"E", "model", "*3"}};
        for (size_t i = 0; i < CLV_COUNT_OF(wanted); i++)
            assert_string_equal(value_of(source->level, wanted[i][0], wanted[i][1]), wanted[i][2]);
        assert_null(strstr(source->messages, "compile the whole map"));
        assert_null(strstr(source->messages, "light the level again"));
        map_free(source);
    }
}

static void what_no_longer_fits_is_refused_or_named(void **state) {
    const char *const cases[][3] = {
        {"aDE", "aDF", "warning: the brushes of a func_door have changed"},
        {"aDE", "aE", "warning: the level's model 1 has no entity now, at (16 108 48)"},
        {"a", "aw", "warning: the world's brushes have changed"},
        {"aw", "ax", "warning: the light keys of groups or detail have changed"},
        {"a", "as", "warning: item_armor1 is stuck"}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = updated(cases[i][0], cases[i][1], false);
        assert_non_null(source->level);
        assert_contains(source->messages, cases[i][2]);
        map_free(source);
    }
    map *source = updated("aD", "aED", false);
    assert_null(source->level);
    assert_contains(source->error.message, "has no model for the func_door at (80 108 48)");
    map_free(source);
}

static void a_new_name_does_not_switch_an_old_light(void **state) {
    map *source = updated("ab", "ca", false);
    assert_string_equal(value_of(source->level, "c", "style"), "34");
    assert_contains(source->messages, "the lightmaps have no light named c");
    map_free(source);
}

static void another_compilers_entities_get_their_styles_and_highlights(void **state) {
    map *source = map_of("ab");
    source->options.light.enabled = false;
    clv_level *level = compile(source);
    clv_set_key(&level->arena, &level->entities.at[2], "message", "\\bg");
    const file_bytes file = without_bspx(level);
    for (int lights = 0; lights < 2; lights++) {
        const char *path = write_scratch("theirs.bsp", file.data, file.size);
        assert_true(lights ? clv_light_file(path, &source->options, NULL)
                           : clv_update_entities(NULL, path, &source->options, NULL));
        level = clv_level_load(path, NULL);
        assert_string_equal(value_of(level, "b", "style"), "33");
        assert_string_equal(value_of(level, "a", "message"), "\xe7");
        assert_int_equal(level->light.count > 0, lights);
        clv_level_free(level);
    }
    map_free(source);
}

/* The flags of the faces that have a texture, which must all agree. */
static const char *flags_of(const clv_level *level, const json_t *root, const char *texture, uint32_t model) {
    const char *found = NULL;
    const clv_range faces = level->models.at[model].faces;
    for (const clv_face *face = level->faces.at + faces.first;
         face < level->faces.at + faces.first + faces.count; face++) {
        if (strcmp(clv_face_material(level, face)->name, texture) != 0) continue;
        const json_t *flags = json_object_get(root, clv_text_format(test_arena(), "%u", face->mapping));
        char text[256] = "";
        if (flags) json_dumpb(flags, text, sizeof text - 1, JSON_COMPACT | JSON_SORT_KEYS);
        if (found) assert_string_equal(text, found);
        found = clv_text_format(test_arena(), "%s", text);
    }
    assert_non_null(found);
    return found;
}

static void the_side_file_has_the_keys_of_groups_and_models(void **state) {
    const char *const parts[][4] = {
        {"func_group", "_phong=1,_minlight=30,_mincolor=1 0.5 0", "smooth",
         "{\"minlight\":30.0,\"minlight_color\":[255,128,0],\"phong_angle\":89.0}"},
        {"func_detail", "_dirt=-1,_shadow=1,_minlight_exclude2=DARK", "dark",
         "{\"no_dirt\":true,\"no_minlight\":true}"},
        {"func_detail_illusionary", "", "vine", "{\"no_shadow\":true}"},
        {"func_group", "_noambient=1", "*water", "{\"no_shadow\":true,\"noambient\":true}"},
        {"func_wall", "_phong_angle=30,_phong_group=2", "wall", "{\"phong_angle\":30.0,\"phong_group\":2}"}};
    map *source = map_with_room();
    for (int i = 0; i < 5; i++) {
        add_entity(source, parts[i][0]);
        add_keys(source, parts[i][1]);
        add_box(source, V(80 * i - 200, 0, 0), V(80 * i - 150, 64, 64), parts[i][2]);
    }
    const clv_level *level = compile_room(source);
    assert_true(
        clv_save_with_side_files(level, scratch_path("side.bsp"), &(clv_side_files){.texinfo = true}, NULL));
    json_t *root = json_loads((const char *)read_whole(scratch_path("side.texinfo.json")).data, 0, NULL);
    for (int i = 0; i < 5; i++) assert_string_equal(flags_of(level, root, parts[i][2], i == 4), parts[i][3]);
    assert_string_equal(flags_of(level, root, "wall", 0), "");
    json_decref(root);
    map_free(source);
}

static void the_side_file_stands_in_for_cleaves_lumps(void **state) {
    map *source = lit_room("wall", "_phong=1");
    source->options.vis = CLV_VIS_FAST;
    add_entity(source, "func_detail");
    add_keys(source, "_minlight=90,_shadow=-1,_phong_angle=50,_noambient=1");
    add_shape(source, ramp_shape(V(0, -64, 0), V(64, 64, 64)), "ramp");
    add_box(source, V(100, 0, 0), V(164, 64, 32), "*water");
    add_light(source, V(-200, 0, 40), "light=400");
    const clv_level *own = compile_room(source);
    const file_bytes file = without_bspx(own);
    const clv_side_files wanted = {.portals = true, .texinfo = true};
    assert_true(clv_save_with_side_files(own, scratch_path("bare.bsp"), &wanted, NULL));
    const char *path = write_scratch("bare.bsp", file.data, file.size);
    assert_true(clv_vis_file(path, &source->options, NULL) && clv_light_file(path, &source->options, NULL));
    assert_same_bytes(read_whole(path), file);
    map_free(source);
}

static void white_light_can_be_stored_as_colour(void **state) {
    map *source = map_of("a");
    source->options.flags = CLV_ALWAYS_RGB_LIGHT;
    const clv_level *level = compile(source);
    assert_int_equal(level->rgb_light.count, 3 * level->light.count);
    for (uint32_t i = 0; i < level->rgb_light.count; i++)
        assert_int_equal(level->rgb_light.at[i], level->light.at[i / 3]);
    map_free(source);
}

static void a_level_with_no_light_is_then_fully_bright(void **state) {
    map *source = lit_room("wall", "");
    source->options.flags = CLV_ALWAYS_RGB_LIGHT;
    const clv_level *level = compile_room(source);
    assert_contains(source->messages, "note: the level has no light");
    assert_int_equal(level->rgb_light.count, 3 * level->light.count);
    CLV_EACH (const clv_lightmap, lightmap, level->lightmaps) assert_int_equal(lightmap->styles[0], 0);
    CLV_EACH (const uint8_t, channel, level->rgb_light) assert_int_equal(*channel, UINT8_MAX);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_in_a_new_order_keep_their_styles_and_models),
        cmocka_unit_test(what_no_longer_fits_is_refused_or_named),
        cmocka_unit_test(a_new_name_does_not_switch_an_old_light),
        cmocka_unit_test(another_compilers_entities_get_their_styles_and_highlights),
        cmocka_unit_test(the_side_file_has_the_keys_of_groups_and_models),
        cmocka_unit_test(the_side_file_stands_in_for_cleaves_lumps),
        cmocka_unit_test(white_light_can_be_stored_as_colour),
        cmocka_unit_test(a_level_with_no_light_is_then_fully_bright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
