/* Lightmaps at other densities, HDR, directions and the views. */
#include "base/paths.h"
#include "support/lit_maps.h"

/* The lamp of lamp_room, and its byte on the floor: light 300 at the default falloff, angle scale and range.
 */
#define LAMP V(40, -24, 100)

static double lamp_byte(clv_vec point, double strength) {
    const clv_vec way = clv_sub(LAMP, point);
    const double distance = clv_length(way);
    return fmax(strength - distance, 0) * (0.5 + 0.5 * way.z / distance) / 2;
}

static map *lamp_room(const char *world_keys, const char *lamp_keys) {
    map *source = lit_room("wall", world_keys);
    add_light(source, LAMP, lamp_keys);
    return source;
}

typedef struct {
    clv_vec point, colour, direction;
    uint8_t rgb[3];
} luxel;

typedef CLV_ARRAY(luxel) luxels;

/* The first layer of each level face at a height that looks up, where that is on the face. It goes by the
 * public functions alone. */
static luxels luxels_at(const clv_level *level, double height) {
    luxels found = {0};
    for (uint32_t face = 0; face < level->faces.count; face++) {
        const clv_face_info info = clv_level_face(level, face);
        const uint32_t count = info.light_width * info.light_height;
        clv_corner *corners = CLV_ALLOC(test_arena(), clv_corner, info.corner_count);
        clv_face_corners(level, face, corners);
        if (info.normal.z < 1 || corners->position.z != height || !info.style_count) continue;
        clv_vec3 *colours = CLV_ALLOC(test_arena(), clv_vec3, count),
                 *directions = CLV_ALLOC(test_arena(), clv_vec3, count);
        uint8_t *rgb = CLV_ALLOC(test_arena(), uint8_t, (size_t)3 * count);
        clv_face_light_colours(level, face, 0, colours);
        clv_face_light_directions(level, face, 0, directions);
        clv_face_light_layer(level, face, 0, rgb);
        clv_vec sides[2], edges[2]; /* two corners from the first, in the lightmap and in the world */
        for (uint32_t i = 0; i < 2; i++) {
            const clv_corner *other = &corners[(i + 1) * info.corner_count / 3];
            sides[i] = V(other->light_s - corners->light_s, other->light_t - corners->light_t, 0);
            edges[i] = clv_sub(clv_widen(other->position), clv_widen(corners->position));
        }
        const double area = clv_cross(sides[0], sides[1]).z;
        for (uint32_t i = 0; fabs(area) > 0.01 && i < count; i++) {
            const uint32_t row = i / info.light_width;
            const clv_vec place =
                V((double)(i % info.light_width) - corners->light_s, (double)row - corners->light_t, 0);
            luxel made = {clv_along(clv_along(clv_widen(corners->position), edges[0],
                                              clv_cross(place, sides[1]).z / area),
                                    edges[1], clv_cross(sides[0], place).z / area),
                          clv_scale(clv_widen(colours[i]), 128),
                          clv_widen(directions[i]),
                          {0}};
            memcpy(made.rgb, rgb + (size_t)3 * i, 3);
            if (fabs(made.point.x) < 250 && fabs(made.point.y) < 250) CLV_PUSH(test_arena(), found, made);
        }
    }
    assert_true(found.count > 0);
    return found;
}

/* As it comes back from a file. The map owns it. */
static clv_level *saved_room(map *source) {
    clv_level *loaded = load_bytes(saved_bytes(compile_room(source)));
    clv_level_free(source->level);
    return source->level = loaded;
}

static uint32_t kinds_of(const clv_level *level) {
    return clv_level_describe(level).light_kinds;
}

static void every_density_has_the_lamps_light_and_a_fallback(void **state) {
    const struct {
        const char *keys;
        float size;
        uint32_t texels, kind;
        double units;
    } cases[] = {{"", 0, 0, 0, 16},
                 {"", 5, 0, CLV_LIGHT_DECOUPLED, 5},
                 {"", 0, 4, CLV_LIGHT_SCALED, 4},
                 {"", 0, 32, CLV_LIGHT_SCALED, 32},
                 {"_world_units_per_luxel=8", 0, 0, CLV_LIGHT_DECOUPLED, 8},
                 {"_world_units_per_luxel=8", 12, 0, CLV_LIGHT_DECOUPLED, 12},
                 {"_lightmap_scale=8", 0, 0, CLV_LIGHT_SCALED, 8}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = lamp_room(cases[i].keys, "");
        source->options.light.luxel_size = cases[i].size;
        source->options.light.luxel_texels = cases[i].texels;
        const clv_level *level = saved_room(source);
        assert_int_equal(kinds_of(level), cases[i].kind);
        const luxels own = luxels_at(level, 0);
        assert_near(fabs(own.at[1].point.x - own.at[0].point.x), cases[i].units, 0.01);
        CLV_EACH (const luxel, at, own) assert_near(at->rgb[0], lamp_byte(at->point, 300), 1.5);
        clv_set_key(&source->level->arena, level->entities.at, "_lightmap_scale", "16");
        source->level->entity_text = (clv_span){0};
        clv_level *plain = load_bytes(without_bspx(level));
        const luxels fallback = luxels_at(plain, 0);
        assert_near(fabs(fallback.at[1].point.x - fallback.at[0].point.x), 16, 0.01);
        CLV_EACH (const luxel, at, fallback) assert_near(at->rgb[0], lamp_byte(at->point, 300), 3);
        clv_level_free(plain);
        map_free(source);
    }
}

/* As ericw-tools writes it: with no lump to say so, and no fallback. */
static void a_density_is_read_from_the_key_alone(void **state) {
    map *source = lamp_room("_lightmap_scale=8", "");
    clv_level *level = compile_room(source);
    level->plain_lightmaps.count = level->luxel_shifts.count = 0;
    level = load_bytes(without_bspx(level));
    assert_int_equal(kinds_of(level), CLV_LIGHT_SCALED | CLV_LIGHT_NO_FALLBACK);
    const luxels floor = luxels_at(level, 0);
    CLV_EACH (const luxel, at, floor) assert_near(at->rgb[0], lamp_byte(at->point, 300), 1.5);
    clv_level_free(level);
    map_free(source);
}

static void a_brush_entity_has_a_density_of_its_own(void **state) {
    const char *const keys[] = {"_lmscale=0.25", "_world_units_per_luxel=4"};
    for (size_t i = 0; i < CLV_COUNT_OF(keys); i++) {
        map *source = lamp_room("", "");
        add_slab(source, "func_wall", keys[i], "wall", 8);
        const clv_level *level = saved_room(source);
        const luxels top = luxels_at(level, 16), floor = luxels_at(level, 0);
        assert_near(fabs(top.at[1].point.x - top.at[0].point.x), 4, 0.01);
        assert_near(fabs(floor.at[1].point.x - floor.at[0].point.x), 16, 0.01);
        map_free(source);
    }
}

static void a_density_that_cannot_be_had_is_named(void **state) {
    map *source = lamp_room("_lightmap_scale=12", "");
    compile_room(source);
    assert_contains(source->messages, "a lightmap scale of 12 texels to a luxel counts as 8");
    source->options.light.luxel_size = 0.75f;
    compile(source);
    assert_contains(source->messages, "coarser luxels than asked");
    map_free(source);
}

static void hdr_has_no_top_and_keeps_fractions(void **state) {
    map *source = lamp_room("", "light=1200,_color=1 0.5 0");
    source->options.light.hdr = true;
    const luxels floor = luxels_at(saved_room(source), 0);
    assert_int_equal(kinds_of(source->level), CLV_LIGHT_COLOURED | CLV_LIGHT_HDR);
    CLV_EACH (const luxel, at, floor) {
        const double expected = lamp_byte(at->point, 1200);
        assert_near(at->colour.x, expected, 0.006 * expected);
        assert_near(at->colour.y, expected / 2, 0.006 * expected);
        assert_near(at->colour.z, 0, 0);
        assert_near(at->rgb[0], fmin(expected, 255), 2);
    }
    map_free(source);

    source = lamp_room("", "light=0.5,delay=3,_anglescale=0");
    add_light(source, LAMP, "light=4,delay=3,_anglescale=0");
    source->options.light.hdr = true;
    assert_near(luxels_at(saved_room(source), 0).at->colour.x, 2.25, 0.01);
    map_free(source);
}

/* Under a wall and a pillar, and on a door's hidden faces, luxels are copies or means of others. */
static void hdr_is_mended_as_the_bytes_are(void **state) {
    map *source = lit_room("wall", "");
    add_entity(source, "func_wall");
    add_keys(source, "_shadow=1");
    add_box(source, V(100, -256, 0), V(104, 256, 256), "wall");
    add_box(source, V(-100, -100, -8), V(-40, -40, 256), "wall");
    add_light(source, LAMP, "");
    source->options.light.hdr = source->options.light.directions = true;
    source->options.light.soften = 1;
    const clv_level *level = saved_room(source);
    for (uint32_t i = 0; i < level->light.count; i++)
        assert_near(128 * clv_unpack_hdr(level->hdr_light.at[i]).x, level->light.at[i] + 0.5, 1);
    const luxels floor = luxels_at(level, 0);
    CLV_EACH (const luxel, at, floor)
        if (at->rgb[0]) assert_true(clv_dot(at->direction, clv_unit(clv_sub(LAMP, at->point))) > 0.9);
    map_free(source);
}

static void directions_point_at_the_light(void **state) {
    const clv_vec other = V(-200, 100, 50), sun = V(-0.5, 0, sqrt(0.75));
    for (uint32_t kind = 0; kind < 5; kind++) {
        const char *const worlds[] = {"", "", "_sunlight=200,_sun_mangle=0 -60 0", "_minlight=100,_addmin=1",
                                      "_sunlight2=200"};
        map *source = lit_room("sky1", worlds[kind]);
        if (kind != 2 && kind != 4) add_light(source, LAMP, EVEN_LAMP);
        if (kind == 1) add_light(source, other, "light=100,delay=3,_anglescale=0");
        source->options.light.directions = true;
        const luxels floor = luxels_at(saved_room(source), 0);
        assert_int_equal(kinds_of(source->level), CLV_LIGHT_DIRECTIONS);
        CLV_EACH (const luxel, at, floor) {
            const clv_vec lamp = clv_scale(clv_unit(clv_sub(LAMP, at->point)), 2);
            const clv_vec expected[] = {lamp, clv_add(lamp, clv_unit(clv_sub(other, at->point))),
                                        at->rgb[0] ? sun : UP, clv_add(lamp, UP),
                                        clv_sub(V(0, 0, 256), clv_scale(at->point, 0.5))};
            assert_near(clv_dot(at->direction, clv_unit(expected[kind])), 1, kind == 4 ? 0.03 : 0.001);
        }
        map_free(source);
    }
}

/* ---- views ---- */

static luxels view_of(clv_light_view view, const char *world_keys) {
    map *source = lit_room("wall", world_keys);
    add_entity(source, "func_wall");
    add_keys(source, "_shadow=1");
    add_box(source, V(-200, -200, 0), V(-140, -140, 64), "wall");
    add_light(source, LAMP, "");
    source->options.light.view = view;
    const luxels floor = luxels_at(saved_room(source), 0);
    map_free(source);
    return floor;
}

static const uint8_t *rgb_at(luxels floor, double x, double y) {
    const luxel *at = floor.at;
    while (at < floor.at + floor.count - 1 && !clv_near(at->point, V(x, y, 0), 0.1)) at++;
    assert_true(clv_near(at->point, V(x, y, 0), 0.1));
    return at->rgb;
}

static void views_of_a_surface_ignore_its_light(void **state) {
    const luxels dirt = view_of(CLV_VIEW_DIRT, "_minlight=200"), buried = view_of(CLV_VIEW_OCCLUDED, ""),
                 mottle = view_of(CLV_VIEW_MOTTLE, "");
    assert_near(rgb_at(dirt, 32, 32)[0], 128, 0);
    assert_in_range(rgb_at(dirt, 240, 240)[0], 40, 100);
    assert_memory_equal(rgb_at(view_of(CLV_VIEW_PHONG, ""), 32, 32), "\0\0\x80", 3);
    assert_memory_equal(rgb_at(buried, 32, 32), "\0\x80\0", 3);
    assert_memory_equal(rgb_at(buried, -176, -176), "\x80\0\0", 3);
    double sum = 0;
    CLV_EACH (const luxel, at, mottle) sum += at->rgb[0];
    assert_near(sum / mottle.count, 24, 3);
    assert_int_not_equal(rgb_at(mottle, 32, 32)[0], rgb_at(mottle, 64, 32)[0]);
}

static void the_bounce_view_is_what_bounce_adds(void **state) {
    const luxels direct = view_of(CLV_VIEW_LIGHT, ""), both = view_of(CLV_VIEW_LIGHT, "_bounce=1"),
                 bounced = view_of(CLV_VIEW_BOUNCE, "_minlight=200"),
                 emitted = view_of(CLV_VIEW_EMITTERS, "_bounce=1");
    uint32_t most = 0;
    for (int x = -96; x < 128; x += 16) {
        assert_near(rgb_at(bounced, x, 0)[0], rgb_at(both, x, 0)[0] - rgb_at(direct, x, 0)[0], 1);
        assert_near(rgb_at(emitted, x, 0)[0], rgb_at(direct, x, 0)[0] / 2.0, 1);
        most |= rgb_at(bounced, x, 0)[0];
    }
    assert_true(most > 1);
}

/* ---- files ---- */

static map *room_with_everything(void) {
    map *source = lit_room("sky1", "_sunlight=100,_sun_mangle=30 -50 0,_sunlight2=80,_bounce=1");
    add_shape(source, ramp_shape(V(-200, -64, 0), V(0, 64, 90)), "ramp");
    add_light(source, LAMP, "_color=1 0.6 0.3");
    add_light(source, V(100, -128, 60), "style=3,delay=2,light=80");
    clv_light_options *light = &source->options.light;
    light->hdr = light->directions = light->grid = true;
    light->luxel_size = 12;
    light->grid_spacing = P(16, 16, 24);
    compile_room(source);
    return source;
}

static void the_bytes_do_not_depend_on_threads_kernels_or_saving(void **state) {
    map *source = room_with_everything();
    const file_bytes expected = saved_bytes(source->level);
    source->options.threads = 3;
    source->options.portable_kernels = true;
    assert_same_bytes(saved_bytes(compile(source)), expected);
    clv_level *loaded = load_bytes(expected);
    assert_same_bytes(saved_bytes(loaded), expected);
    clv_level_free(loaded);
    const char *path = write_scratch("again.bsp", expected.data, expected.size);
    source->options.threads = 1;
    assert_true(clv_light_file(path, &source->options, NULL));
    assert_same_bytes(read_whole(path), expected);
    map_free(source);
}

static void relighting_drops_what_is_stale_and_says_so(void **state) {
    map *source = room_with_everything();
    const char *path = scratch_path("stale.bsp");
    const clv_extra_lump foreign[] = {{"LIGHTGRID_NEWER", {(const uint8_t *)"abcd", 4}, true},
                                      {"THEIRS", {(const uint8_t *)"kept", 4}, false}};
    for (size_t i = 0; i < CLV_COUNT_OF(foreign); i++)
        assert_true(CLV_PUSH(&source->level->arena, source->level->extra_lumps, foreign[i]));
    assert_true(clv_level_save(source->level, path, NULL));
    const char *const files[] = {write_scratch("stale.lux", "QLIT", 4),
                                 write_scratch("stale.dlit", "QLIT", 4),
                                 write_scratch("stale.lit2", "QLIT", 4)};
    source->options.light = (clv_light_options){.enabled = true};
    assert_true(clv_light_file(path, &source->options, NULL));
    const char *const names[] = {"DECOUPLED_LM",    "LIGHTING_E5BGR9", "LIGHTINGDIR", "LIGHTGRID_OCTREE",
                                 "LIGHTGRID_NEWER", "stale.lux",       "stale.dlit",  "stale.lit2"};
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++) assert_contains(source->messages, names[i]);
    for (size_t i = 0; i < CLV_COUNT_OF(files); i++) assert_false(clv_is_file(files[i]));
    clv_level *fresh = compile(source);
    assert_true(CLV_PUSH(&fresh->arena, fresh->extra_lumps, foreign[1]));
    assert_same_bytes(read_whole(path), saved_bytes(fresh));
    map_free(source);
}

/* The floor's scale is in LMSHIFT alone, as ericw-tools' qbsp leaves that of a group. */
static void another_compilers_scales_last_through_relighting(void **state) {
    map *source = lamp_room("", "");
    source->options.light.enabled = false;
    clv_level *level = load_bytes(without_bspx(compile_room(source)));
    uint8_t *shifts = CLV_ALLOC(test_arena(), uint8_t, level->faces.count);
    for (uint32_t i = 0; i < level->faces.count; i++)
        shifts[i] = clv_level_face(level, i).normal.z < 1 ? 4 : 2;
    CLV_PUSH(&level->arena, level->extra_lumps,
             (clv_extra_lump){"LMSHIFT", {shifts, level->faces.count}, true});
    const char *path = scratch_path("scales.bsp");
    assert_true(clv_level_save(level, path, NULL));
    clv_level_free(level);
    const struct {
        uint32_t texels;
        double units;
    } runs[] = {{0, 4}, {0, 4}, {8, 8}, {0, 16}};
    for (size_t i = 0; i < CLV_COUNT_OF(runs); i++) {
        source->options.light = (clv_light_options){.enabled = true, .luxel_texels = runs[i].texels};
        assert_true(clv_light_file(path, &source->options, NULL));
        level = clv_level_load(path, NULL);
        const luxels floor = luxels_at(level, 0);
        assert_near(fabs(floor.at[1].point.x - floor.at[0].point.x), runs[i].units, 0.01);
        clv_level_free(level);
    }
    map_free(source);
}

static void a_groups_density_wins_and_lasts_through_relighting(void **state) {
    map *source = lamp_room("_world_units_per_luxel=32", "");
    add_slab(source, "func_detail", "_world_units_per_luxel=4", "wall", 8);
    const file_bytes file = saved_bytes(compile_room(source));
    const luxels top = luxels_at(source->level, 16), floor = luxels_at(source->level, 0);
    assert_near(fabs(top.at[1].point.x - top.at[0].point.x), 4, 0.01);
    assert_near(fabs(floor.at[1].point.x - floor.at[0].point.x), 32, 0.01);
    const char *path = write_scratch("group.bsp", file.data, file.size);
    assert_true(clv_light_file(path, &source->options, NULL));
    assert_same_bytes(read_whole(path), file);
    map_free(source);
}

static void without_a_fallback_only_colours_are_stored(void **state) {
    map *source = lamp_room("_world_units_per_luxel=8", "");
    source->options.light.storage = CLV_STORE_NO_FALLBACK;
    const clv_level *level = saved_room(source);
    assert_int_equal(kinds_of(level), CLV_LIGHT_COLOURED | CLV_LIGHT_DECOUPLED | CLV_LIGHT_NO_FALLBACK);
    const luxels floor = luxels_at(level, 0);
    CLV_EACH (const luxel, at, floor) assert_near(at->rgb[0], lamp_byte(at->point, 300), 1.5);
    clv_level *plain = load_bytes(without_bspx(level));
    assert_int_equal(clv_level_describe(plain).light_samples, 0);
    clv_level_free(plain);
    map_free(source);
}

static void side_files_stand_in_for_lumps(void **state) {
    map *source = lamp_room("", "light=1200");
    const char *path = scratch_path("side.bsp");
    assert_true(clv_level_save(compile_room(source), path, NULL));
    const file_bytes before = read_whole(path);
    source->options.light.storage = CLV_STORE_ONLY_LIT | CLV_STORE_HDR_LIT | CLV_STORE_LUX;
    assert_true(clv_light_file(path, &source->options, NULL));
    assert_same_bytes(read_whole(path), before);
    assert_memory_equal(read_whole(scratch_path("side.lit")).data, "QLIT\1\0\1\0", 8);
    assert_memory_equal(read_whole(scratch_path("side.lux")).data, "QLIT\1\0\0\0", 8);
    clv_level *level = clv_level_load(path, NULL);
    const luxels floor = luxels_at(level, 0);
    CLV_EACH (const luxel, at, floor) {
        assert_near(at->colour.x, lamp_byte(at->point, 1200), 4);
        assert_near(clv_dot(at->direction, clv_unit(clv_sub(LAMP, at->point))), 1, 0.001);
    }
    clv_level_free(level);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_density_has_the_lamps_light_and_a_fallback),
        cmocka_unit_test(a_density_is_read_from_the_key_alone),
        cmocka_unit_test(a_brush_entity_has_a_density_of_its_own),
        cmocka_unit_test(a_density_that_cannot_be_had_is_named),
        cmocka_unit_test(hdr_has_no_top_and_keeps_fractions),
        cmocka_unit_test(hdr_is_mended_as_the_bytes_are),
        cmocka_unit_test(directions_point_at_the_light),
        cmocka_unit_test(views_of_a_surface_ignore_its_light),
        cmocka_unit_test(the_bounce_view_is_what_bounce_adds),
        cmocka_unit_test(the_bytes_do_not_depend_on_threads_kernels_or_saving),
        cmocka_unit_test(relighting_drops_what_is_stale_and_says_so),
        cmocka_unit_test(another_compilers_scales_last_through_relighting),
        cmocka_unit_test(a_groups_density_wins_and_lasts_through_relighting),
        cmocka_unit_test(without_a_fallback_only_colours_are_stored),
        cmocka_unit_test(side_files_stand_in_for_lumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
