/* The bytes of the lumps of light that other programs share, and what damage to them does. */
#include "formats/common/light_lumps.h"
#include "support/lit_maps.h"

#include <cleave/view.h>

static void hdr_is_opengls_shared_exponent(void **state) {
    assert_int_equal(clv_pack_hdr(P(1, 0.5f, 0)), 16u << 27 | 128 << 9 | 256);
    assert_int_equal(clv_pack_hdr(P(0, 0, 3)), 17u << 27 | 384 << 18);
    assert_int_equal(clv_pack_hdr(P(1.9999f, 0, 0)), 17u << 27 | 256);
    assert_int_equal(clv_pack_hdr(P(INFINITY, -1, NAN)), 31u << 27 | 511);
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const clv_vec colour =
            clv_scale(random_point(&seed, V(0.5, 0, 0), V(1, 1, 1)), exp2(uniform(&seed, -10, 15)));
        assert_true(
            clv_near(clv_widen(clv_unpack_hdr(clv_pack_hdr(clv_narrow(colour)))), colour, colour.x / 128));
    }
}

static void directions_are_along_the_textures_axes(void **state) {
    const clv_vec square[] = {V(0, 1, 0), V(0, 0, 1), V(1, 0, 0)},
                  skewed[] = {V(1, 0, 0), clv_unit(V(1, -2, 0)), UP};
    uint8_t bytes[3];
    clv_pack_direction(square, V(4, -3, 0), bytes);
    assert_memory_equal(bytes, ((uint8_t[]){51, 128, 230}), 3);
    clv_pack_direction(skewed, V(1, 2, 3), bytes);
    assert_near(clv_dot(clv_unpack_direction(skewed, bytes), clv_unit(V(1, 2, 3))), 1, 0.001);
}

static map *small_room(uint32_t kind) {
    map *source = map_new();
    add_room(source, V(-64, -64, 0), V(64, 64, 96));
    add_light(source, V(0, 0, 50), "_color=1 0.5 0.2");
    add_light(source, V(20, 0, 50), "style=2");
    source->options.light = (clv_light_options){.enabled = true,
                                                .hdr = kind,
                                                .directions = kind,
                                                .grid = kind == 1,
                                                .grid_spacing = {8, 16, 16},
                                                .luxel_size = kind == 1 ? 24 : 0,
                                                .luxel_texels = kind == 2 ? 32 : 0};
    source->options.threads = 1;
    compile(source);
    return source;
}

/* Two points along x, of which the second is solid, in the high child of one node. */
static void a_grid_from_another_compiler_is_read(void **state) {
    const float step[] = {10, 20, 30}, origin[] = {-5, 0, 40};
    const uint32_t size[] = {3, 1, 1}, missing = 0x40000000,
                   tree[] = {0,       1,       1,          0, 0, missing, missing, missing, missing, missing,
                             missing, missing, 0x80000000, 1, 1, 0,       0,       2,       1,       1};
    const uint8_t points[] = {2, 0, 64, 32, 0, 5, 0, 0, 128, 255};
    const clv_span parts[] = {{(const uint8_t *)step, 12},          {(const uint8_t *)size, 12},
                              {(const uint8_t *)origin, 12},        {points, 1},
                              {(const uint8_t *)tree, sizeof tree}, {points, sizeof points}};
    clv_bytes lump = {0};
    for (size_t i = 0; i < CLV_COUNT_OF(parts); i++)
        clv_bytes_append(test_arena(), &lump, parts[i].data, parts[i].size);
    map *source = small_room(0);
    CLV_PUSH(&source->level->arena, source->level->extra_lumps,
             (clv_extra_lump){"LIGHTGRID_OCTREE", {lump.at, lump.count}, true});
    clv_level *level = load_bytes(saved_bytes(source->level));
    const clv_point_light light = clv_light_at(level, P(9, 0, 40), NULL);
    assert_int_equal(light.lit_by, CLV_LIT_BY_GRID);
    assert_true(clv_near(clv_widen(light.ambient), V(0.5, 0.25, 1), 1e-6));
    for (uint32_t x = 0; x < 4; x++)
        assert_int_equal(clv_light_grid_point(level, x, 0, 0, NULL).lit_by,
                         x == 1 ? CLV_LIT_BY_GRID : CLV_LIT_BY_NOTHING);
    clv_level_free(level);
    map_free(source);
}

/* The directory's offset and size of a lump, which follow its name; NULL where there is none. */
static uint8_t *entry_of(file_bytes file, const char *name) {
    char padded[24] = {0};
    memcpy(padded, name, strlen(name) + 1);
    for (size_t at = 0; at + 32 <= file.size; at += 4)
        if (memcmp(file.data + at, padded, sizeof padded) == 0) return file.data + at + sizeof padded;
    return NULL;
}

/* Asks a level that loads for all its light. Else the error must say why. */
static clv_level *load_and_read(file_bytes file) {
    clv_error error = {0};
    clv_level *level = clv_level_load_memory(file.data, file.size, "damaged.bsp", &error);
    if (!level) assert_contains(error.message, "damaged.bsp");
    for (uint32_t face = 0; level && face < level->faces.count; face++) {
        const clv_face_info info = clv_level_face(level, face);
        clv_vec3 *values = malloc(sizeof *values * info.light_width * info.light_height + 1);
        for (uint32_t layer = 0; layer < info.style_count; layer++) {
            clv_face_light_colours(level, face, layer, values);
            clv_face_light_directions(level, face, layer, values);
        }
        free(values);
    }
    uint64_t seed = 1;
    for (int i = 0; level && i < 40; i++) {
        const clv_point_light light =
            clv_light_at(level, clv_narrow(random_point(&seed, V(-90, -90, -20), V(90, 90, 120))), NULL);
        assert_true(clv_is_finite(light.ambient) && clv_is_finite(light.directed) &&
                    clv_is_finite(light.direction));
    }
    return level;
}

static void damage_gives_an_error_or_a_level_that_can_be_read(void **state) {
    const char *const names[] = {
        "DECOUPLED_LM",    "LMSHIFT",     "LMOFFSET",         "LMSTYLE",
        "LIGHTING_E5BGR9", "LIGHTINGDIR", "LIGHTGRID_OCTREE", "CLEAVE_GRID_DIRECTIONS"};
    const uint32_t words[] = {0, 1, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff, 0x7f7fffff, 0x7f800000};
    uint32_t seen = 0;
    for (uint32_t kind = 1; kind <= 2; kind++) {
        map *source = small_room(kind);
        const file_bytes file = saved_bytes(source->level);
        for (size_t name = 0; name < CLV_COUNT_OF(names); name++) {
            uint8_t *entry = entry_of(file, names[name]);
            uint32_t place[2];
            if (!entry) continue;
            seen |= 1u << name;
            memcpy(place, entry, sizeof place);
            for (uint32_t size = place[1] - 1; size; size = size > 100 ? size / 2 : size - 1) {
                memcpy(entry + 4, &size, 4);
                clv_level *level = load_and_read(file);
                if (level && strcmp(names[name], "LMSTYLE") != 0)
                    assert_string_equal(clv_misfit_light_lump(level), names[name]);
                clv_level_free(level);
            }
            memcpy(entry, place, sizeof place);
            for (uint8_t *at = file.data + place[0];
                 at + 4 <= file.data + place[0] + (place[1] < 160 ? place[1] : 160); at++) {
                uint32_t old = 0;
                memcpy(&old, at, 4);
                for (size_t i = 0; i < CLV_COUNT_OF(words); i++) {
                    memcpy(at, &words[i], 4);
                    clv_level_free(load_and_read(file));
                }
                memcpy(at, &old, 4);
            }
        }
        map_free(source);
    }
    assert_int_equal(seen, (1u << CLV_COUNT_OF(names)) - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hdr_is_opengls_shared_exponent),
        cmocka_unit_test(directions_are_along_the_textures_axes),
        cmocka_unit_test(a_grid_from_another_compiler_is_read),
        cmocka_unit_test(damage_gives_an_error_or_a_level_that_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
