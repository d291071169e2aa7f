#include "formats/quake/layout.h"
#include "level/pvs.h"
#include "support/files.h"
#include "support/oracles.h"

#include <cleave/view.h>

static map *small_map(void) {
    map *source = map_with_room();
    add_box(source, V(-16, -256, 0), V(16, 128, 256), "wall");
    add_shape(source, ramp_shape(V(64, 64, 0), V(200, 128, 64)), "ramp");
    add_box(source, V(-256, 128, 0), V(-128, 256, 32), "*water");
    add_entity(source, "func_wall");
    add_box(source, V(-100, -100, 0), V(-60, -60, 40), "crate");
    compile_room(source);
    return source;
}

static const char *refusal(const void *data, size_t size) {
    static clv_error error;
    assert_null(clv_level_load_memory(data, size, "bad.bsp", &error));
    assert_int_equal(error.code, CLV_ERROR_INPUT);
    assert_contains(error.message, "bad.bsp: error: ");
    return error.message;
}

static void assert_saves_as_loaded(file_bytes file, const char *format) {
    clv_level *level = load_bytes(file);
    assert_string_equal(clv_level_describe(level).format, format);
    assert_same_bytes(saved_bytes(level), file);
    assert_int_equal(clv_level_contents_at(level, P(-200, 200, 16)), CLV_WATER);
    assert_near(clv_cast_ray(level, P(-100, 0, 100), P(100, 0, 100), CLV_SOLID).end.x, -16 - CLV_SWEEP_GAP,
                1e-4);
    clv_level_free(level);
}

static void a_file_saves_as_it_was_loaded(void **state) {
    map *source = small_map();
    assert_saves_as_loaded(saved_bytes(source->level), "BSP29");
    assert_saves_as_loaded(without_bspx(source->level), "BSP29");
    source->level->prefers_extended = true;
    assert_memory_equal(saved_bytes(source->level).data, "BSP2", 4);
    assert_saves_as_loaded(saved_bytes(source->level), "BSP2");
    CLV_PUSH(&source->level->arena, source->level->extra_lumps,
             (clv_extra_lump){"SOMEONE_ELSES", {(const uint8_t *)"12345", 5}, false});
    clv_level *level = load_bytes(saved_bytes(source->level));
    assert_string_equal(level->extra_lumps.at[0].name, "SOMEONE_ELSES");
    assert_memory_equal(level->extra_lumps.at[0].bytes.data, "12345", 5);
    clv_level_free(level);
    map_free(source);
}

static void a_level_beyond_16_bits_becomes_bsp2(void **state) {
    map *source = map_new();
    add_room(source, V(40000, 0, 0), V(40256, 256, 256));
    add_point(source, "info_player_start", V(40100, 100, 100));
    const file_bytes file = saved_bytes(compile(source));
    assert_memory_equal(file.data, "BSP2", 4);
    assert_contains(source->messages, "will be BSP2");
    clv_level *level = load_bytes(file);
    assert_near(level->leaves.at[1].bounds.max.x, 40256, 0);
    clv_level_free(level);
    map_free(source);
}

static void a_cut_off_file_is_refused(void **state) {
    map *source = small_map();
    const file_bytes file = saved_bytes(source->level);
    const size_t plain = without_bspx(source->level).size;
    assert_contains(refusal(file.data, 0), "empty");
    for (size_t size = 1; size < file.size; size += size < 200 || size + 50 > plain ? 1 : 37)
        if (size != plain) assert_contains(refusal(file.data, size), "cut off");
    map_free(source);
}

static void other_dialects_are_refused_by_name(void **state) {
    assert_contains(refusal("IBSP\x2f\0\0\0", 8), "another version of Quake 2's or Quake 3's");
    assert_contains(refusal("RBSP\1\0\0\0", 8), "Raven");
    assert_contains(refusal("VBSP\x14\0\0\0", 8), "Source");
    assert_contains(refusal("{\n\"classname\"", 13), ".map");
    assert_contains(refusal("GIF89a", 6), "not a compiled level");
}

#define ASSERT_DAMAGE(level, place, value, words)                                                            \
    do {                                                                                                     \
        uint32_t kept_;                                                                                      \
        memcpy(&kept_, &(place), sizeof kept_);                                                              \
        (place) = (value);                                                                                   \
        const file_bytes file_ = saved_bytes(level);                                                         \
        memcpy(&(place), &kept_, sizeof kept_);                                                              \
        assert_contains(refusal(file_.data, file_.size), words);                                             \
    } while (0)

static void each_kind_of_damage_is_named(void **state) {
    map *source = small_map();
    clv_level *level = load_bytes(saved_bytes(source->level));
    clv_quake_data *data = level->format_data;
    ASSERT_DAMAGE(level, level->nodes.at[2].children[1], 0, "own ancestor");
    ASSERT_DAMAGE(level, level->nodes.at[1].children[0], ~500, "node 1 has a child");
    ASSERT_DAMAGE(level, level->nodes.at[1].plane, 9999, "node 1 names a plane");
    ASSERT_DAMAGE(level, level->clip_nodes.at[2].children[0], 0, "own ancestor");
    ASSERT_DAMAGE(level, level->planes.at[3].dist, NAN, "plane 3");
    ASSERT_DAMAGE(level, level->vertices.at[4].x, INFINITY, "vertex 4");
    ASSERT_DAMAGE(level, data->edges.at[5].vertices[1], 9999, "edge 5");
    ASSERT_DAMAGE(level, data->surfedges.at[6], INT32_MIN, "face edge 6");
    ASSERT_DAMAGE(level, level->faces.at[7].corners.first, UINT32_MAX, "face 7");
    ASSERT_DAMAGE(level, level->mappings.at[0].material, 99, "texture mapping 0");
    ASSERT_DAMAGE(level, level->leaves.at[1].faces.count, 9999, "leaf 1 has faces");
    ASSERT_DAMAGE(level, level->leaves.at[1].pvs_row, level->pvs.count, "PVS row");
    ASSERT_DAMAGE(level, level->marksurfaces.at[0], 9999, "leaf face 0");
    ASSERT_DAMAGE(level, level->models.at[1].roots[0], 9999, "model 1");
    ASSERT_DAMAGE(level, level->graph.portals.at[0].clusters[0], 9999, "portal 0");
    ASSERT_DAMAGE(level, level->collision.members.at[0], 9999, "lists a brush");
    ASSERT_DAMAGE(level, level->collision.brushes.at[2].sides.count, 9999, "brush 2");
    clv_level_free(level);
    map_free(source);
}

static void assert_refused(clv_level *level, file_bytes file, const char *words) {
    assert_contains(refusal(file.data, file.size), words);
    clv_level_free(level);
}

#define REPEAT(level, array, times, ...)                                                                     \
    for (uint32_t i = 0; i < (times); i++) CLV_PUSH(&(level)->arena, (level)->array, __VA_ARGS__)

/* Each of these files is under a megabyte, and would take gigabytes or hours. */
static void a_small_file_cannot_ask_for_much(void **state) {
    map *source = small_map();
    const file_bytes own = saved_bytes(source->level), plain = without_bspx(source->level);

    clv_level *level = load_bytes(own);
    REPEAT(level, collision.sides, 20000, level->collision.sides.at[0]);
    REPEAT(level, collision.brushes, 8000, (clv_brush){.sides = {0, 20000}});
    CLV_PUSH(&level->arena, level->extra_lumps, (clv_extra_lump){"BRUSHLIST", {own.data, 0}, false});
    assert_refused(level, saved_bytes(level), "brush sides are shared past the limit");

    level = load_bytes(plain);
    clv_quake_data *data = level->format_data;
    for (uint32_t i = 0; i < 60000; i++) CLV_PUSH(&level->arena, data->surfedges, 1);
    REPEAT(level, lightmaps, 20000, (clv_lightmap){0});
    REPEAT(level, faces, 20000, (clv_face){.corners = {0, 60000}});
    assert_refused(level, saved_bytes(level), "face corners are shared past the limit");

    level = load_bytes(plain);
    const int32_t chain = (int32_t)level->nodes.count;
    REPEAT(level, nodes, 4000, (clv_node){.children = {~0, i < 3999 ? chain + (int32_t)i + 1 : ~0}});
    REPEAT(level, models, 10000, (clv_model){.roots = {chain}});
    assert_refused(level, saved_bytes(level), " nodes are shared past the limit");

    level = load_bytes(plain);
    const int32_t ladder = level->models.at[1].roots[1] = (int32_t)level->clip_nodes.count;
    for (int32_t next = ladder + 1; next < ladder + 60; next++)
        REPEAT(level, clip_nodes, 1, (clv_clip_node){.children = {next, next}});
    REPEAT(level, clip_nodes, 1, (clv_clip_node){.children = {CLV_HULL_SOLID, CLV_HULL_SOLID}});
    assert_refused(level, saved_bytes(level), "clip nodes are shared past the limit");

    level = load_bytes(plain); /* a prism of 4000 sides */
    const int32_t prism = level->models.at[1].roots[0] = (int32_t)level->nodes.count;
    const uint32_t planes = level->planes.count;
    REPEAT(level, planes, 4000,
           (clv_level_plane){{cosf((float)i / 640), sinf((float)i / 640), 0}, 200000, 3});
    REPEAT(level, nodes, 4000,
           (clv_node){planes + i, .children = {~1, i < 3999 ? prism + (int32_t)i + 1 : ~0}});
    assert_refused(level, saved_bytes(level), "more than the limit of 1024 sides");
    map_free(source);
}

static void query_everything(const clv_level *level) {
    clv_view *view = clv_view_create(level, NULL);
    clv_camera camera = clv_camera_defaults();
    camera.eye = P(-100, 0, 100);
    const clv_visible visible = clv_view_update_with_props(view, &camera, &(clv_prop){.model = 1}, 1);
    assert_true(clv_level_atmosphere(level).liquid_alpha[CLV_LIQUID_WATER] > 0);
    for (uint32_t i = 0; i < visible.face_count; i++) {
        const clv_face_info face = clv_level_face(level, visible.faces[i]);
        clv_face_corners(level, visible.faces[i], CLV_ALLOC(test_arena(), clv_corner, face.corner_count));
    }
    for (uint32_t i = 0; i < visible.leaf_count; i++) (void)clv_level_can_see(level, visible.leaves[i], 2);
    for (uint32_t model = 0; model < 2; model++) {
        const clv_hit hit = clv_sweep_box(
            level, &(clv_sweep){camera.eye, {300, 200, -50}, PLAYER, CLV_BLOCKS_PLAYER, .model = model});
        assert_true(hit.fraction >= 0 && hit.fraction <= 1);
    }
    clv_view_free(view);
}

static void a_garbled_file_is_refused_or_safe_to_query(void **state) {
    map *source = small_map();
    uint64_t seed = 6;
    const file_bytes files[2] = {saved_bytes(source->level), without_bspx(source->level)};
    const clv_extent pixels = ((const clv_bsp_header *)files[0].data)->lumps[CLV_LUMP_TEXTURES];
    int refused = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const file_bytes file = files[trial % 2];
        size_t at = (size_t)uniform(&seed, 0, (double)(file.size - pixels.size + 64));
        if (at >= pixels.offset + 64) at += pixels.size - 64;
        const uint8_t kept = file.data[at];
        file.data[at] = (uint8_t)(trial % 3 ? uniform(&seed, 0, 256) : 255);
        clv_level *level = clv_level_load_memory(file.data, file.size, "bad.bsp", NULL);
        if (level) query_everything(level);
        refused += !level;
        clv_level_free(level);
        file.data[at] = kept;
    }
    assert_in_range(refused, 600, 2900);
    map_free(source);
}

static void pvs_rows_pack_and_unpack(void **state) {
    uint8_t row[700] = {[0] = 5, [1] = 0, [2] = 128, [600] = 1}, packed[1400], back[700];
    const uint8_t expected[] = {5, 0, 1, 128, 0, 255, 0, 255, 0, 87, 1, 0, 99};
    assert_int_equal(clv_pvs_pack(row, sizeof row, packed), sizeof expected);
    assert_memory_equal(packed, expected, sizeof expected);
    assert_true(clv_pvs_row_fits(packed, sizeof expected, sizeof row));
    assert_false(clv_pvs_row_fits(packed, sizeof expected - 1, sizeof row));
    clv_pvs_unpack(packed, back, sizeof back);
    assert_memory_equal(back, row, sizeof row);
    for (uint32_t bit = 0; bit < 8 * sizeof row; bit++)
        assert_int_equal(clv_pvs_row_has(packed, bit), row[bit / 8] >> bit % 8 & 1);
}

static void lightmaps_are_laid_out_as_engines_do_and_coloured_by_a_lit_file(void **state) {
    map *source = map_new();
    add_room(source, V(8, 8, 0), V(40, 24, 64));
    add_point(source, "light", V(20, 16, 32));
    clv_level *built = compile(source);
    const uint32_t floor = first_face(built, V(20, 16, 32), V(0, 0, -1), 0, &(double){0});
    uint8_t lit[8 + 3 * 24] = "QLIT\1\0\0";
    for (uint8_t i = 0; i < 24; i++) {
        CLV_PUSH(&built->arena, built->light, 100);
        lit[8 + 3 * i] = i < 12 ? i : 250;
    }
    built->lightmaps.at[floor].first_sample = 0;
    built->lightmaps.at[floor].styles[0] = 0;
    built->lightmaps.at[floor].styles[1] = 32;
    assert_true(clv_level_save(built, scratch_path("lit.bsp"), NULL));
    write_scratch("lit.lit", lit, sizeof lit);
    clv_level *level = clv_level_load(scratch_path("lit.bsp"), NULL);
    assert_int_equal(clv_level_face(level, floor).light_width, 4);  /* texels 8 to 40 */
    assert_int_equal(clv_level_face(level, floor).light_height, 3); /* and -24 to -8 */
    uint8_t rgb[12][3];
    clv_face_light(level, floor, rgb[0]);
    assert_memory_equal(rgb[3], ((uint8_t[]){253, 0, 0}), 3);
    assert_int_equal(rgb[11][0], 255);
    clv_face_light(built, floor, rgb[0]);
    assert_memory_equal(rgb[3], ((uint8_t[]){200, 200, 200}), 3);
    clv_level_free(level);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_saves_as_it_was_loaded),
        cmocka_unit_test(a_level_beyond_16_bits_becomes_bsp2),
        cmocka_unit_test(a_cut_off_file_is_refused),
        cmocka_unit_test(other_dialects_are_refused_by_name),
        cmocka_unit_test(each_kind_of_damage_is_named),
        cmocka_unit_test(a_small_file_cannot_ask_for_much),
        cmocka_unit_test(a_garbled_file_is_refused_or_safe_to_query),
        cmocka_unit_test(pvs_rows_pack_and_unpack),
        cmocka_unit_test(lightmaps_are_laid_out_as_engines_do_and_coloured_by_a_lit_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
