/* The renderer with levels at the ends of what loads, with small drivers, and in a game's context. */
#include "base/text.h"
#include "formats/quake/miptex.h"
#include "formats/quake/texture_names.h"
#include "level/check.h"
#include "level/level.h"
#include "support/files.h"
#include "support/screen.h"

/* The driver, but with one limit that a test sets. */
static struct {
    PFNGLGETINTEGERVPROC get_integer;
    GLenum name;
    GLint most;
} small_driver;

static void get_small_integer(GLenum name, GLint *value) {
    small_driver.get_integer(name, value);
    if (name == small_driver.name) *value = small_driver.most;
}

static clv_gl_function find_small_function(const char *name) {
    return strcmp(name, "glGetIntegerv") == 0 ? (clv_gl_function)get_small_integer
                                              : display_find_function(name);
}

static void set_limit(void **state, GLenum name, GLint most) {
    small_driver.get_integer = ((display *)*state)->gl.GetIntegerv;
    small_driver.name = name;
    small_driver.most = most;
}

static void assert_refused(clv_level *level, clv_gl_loader loader, const char *cause) {
    clv_error error;
    if (!clv_level_check(level, &error)) fail_msg("%s", error.message);
    assert_null(clv_renderer_create(level, NULL, loader, &error));
    assert_contains(error.message, level->name);
    assert_contains(error.message, cause);
    clv_level_free(level);
}

/* With more textures, each the first frame of an animation. They have no pixels, as a file may have it. */
static clv_level *room_with_textures(uint32_t count, uint32_t width, uint32_t height) {
    clv_level *level = finish_room(map_with_room());
    for (uint32_t i = 0; i < count; i++) {
        const char *name = clv_text_format(&level->arena, "+0lamp%u", i);
        CLV_PUSH(&level->arena, level->materials,
                 (clv_material){name, .texture = {.width = width, .height = height}});
    }
    assert_true(clv_quake_link_animations(level));
    return level;
}

static void add_copies_of_face(clv_level *level, clv_face face, uint32_t count) {
    const clv_face_source source = {CLV_NONE, face.mapping};
    const clv_lightmap lightmap = level->lightmaps.at[0];
    for (uint32_t i = 0; i < count; i++) {
        CLV_PUSH(&level->arena, level->faces, face);
        CLV_PUSH(&level->arena, level->face_sources, source);
        CLV_PUSH(&level->arena, level->lightmaps, lightmap);
    }
}

/* Frees the level. */
static uint32_t count_drawn_pixels(void **state, clv_level *level) {
    assert_true(clv_level_check(level, NULL));
    session walk;
    open_session(&walk, state, level, NULL);
    walk.chosen.overlays = SHOW_TEXTURES;
    const uint32_t count = count_differences(&(picture){0}, draw(&walk));
    walk.chosen.overlays = UINT32_MAX;
    draw(&walk);
    session_close(&walk);
    return count;
}

static void a_level_with_no_faces_is_black(void **state) {
    clv_level *level = finish_room(map_with_room());
    level->faces.count = level->marksurfaces.count = level->materials.count = level->light.count = 0;
    level->models.at[0].faces = (clv_range){0};
    CLV_EACH (clv_node, node, level->nodes) node->faces = (clv_range){0};
    CLV_EACH (clv_leaf, leaf, level->leaves) leaf->faces = (clv_range){0};
    CLV_EACH (clv_brush_side, side, level->collision.sides) side->face = CLV_NONE;
    assert_int_equal(count_drawn_pixels(state, level), 0);
}

static void textures_may_be_tiny_thin_or_very_many(void **state) {
    static const uint32_t sizes[][2] = {{1, 1}, {2, 1}, {3, 5}, {1, 2048}, {1023, 1}};
    for (size_t i = 0; i < CLV_COUNT_OF(sizes); i++) {
        clv_level *level = finish_room(map_with_room());
        CLV_EACH (clv_material, material, level->materials)
            material->texture = (clv_texture){.width = sizes[i][0], .height = sizes[i][1]};
        level->materials.at->traits.surface = i % 2 ? CLV_SURFACE_SKY : CLV_SURFACE_WALL;
        assert_int_equal(count_drawn_pixels(state, level), WIDTH * HEIGHT);
    }
    assert_int_equal(count_drawn_pixels(state, room_with_textures(50000, 1, 1)), WIDTH * HEIGHT);
}

static void what_is_past_the_drivers_limits_is_refused(void **state) {
    set_limit(state, GL_MAX_TEXTURE_SIZE, 1024); /* the least that OpenGL 3.3 allows */
    assert_refused(room_with_textures(1, 1024, 1024), find_small_function, "of 1540 texels a side");
    set_limit(state, GL_MAX_ARRAY_TEXTURE_LAYERS, 2);
    assert_refused(room_with_textures(9, 512, 512), find_small_function, "its textures need 9 pages");
    set_limit(state, GL_MAX_TEXTURE_BUFFER_SIZE, 65536); /* likewise */
    assert_refused(room_with_textures(11000, 1, 1), find_small_function, "limit of 65536");
    assert_refused(room_with_textures(100000, CLV_MAX_TEXTURE, CLV_MAX_TEXTURE), display_find_function,
                   "over the OpenGL driver's limit");
}

static void faces_that_share_too_much_are_refused_before_memory_is_taken(void **state) {
    clv_level *level = finish_room(map_with_room());
    clv_face face = level->faces.at[0];
    const uint32_t corners = 11 << 20;
    level->corners.at = CLV_ZEROED(&level->arena, uint32_t, corners);
    level->corners.count = corners;
    face.corners = (clv_range){0, corners};
    add_copies_of_face(level, face, 4);
    assert_refused(level, display_find_function, "its vertices are over the renderer's limit");

    level = finish_room(map_with_room());
    face = level->faces.at[0];
    for (uint32_t i = 0; i < 8; i++) level->mappings.at[face.mapping].axes[i / 4][i % 4] *= 12;
    clv_remove_light(level);
    clv_lay_out_lightmaps(level, 16);
    level->lightmaps.at->first_sample = 0;
    memset(level->lightmaps.at->styles, 0, CLV_FACE_STYLES);
    level->light.count = 4 * 256 * 256;
    level->light.at = CLV_ZEROED(&level->arena, uint8_t, level->light.count);
    level->rgb_light.count = 0;
    add_copies_of_face(level, face, 30000);
    assert_refused(level, display_find_function, "its lightmaps are over the renderer's limit");
}

static void a_games_own_state_does_not_change_the_picture(void **state) {
    static picture plain;
    session walk;
    open_session(&walk, state, compile_sample(), NULL);
    plain = *draw(&walk);

    const GladGLContext *gl = &walk.screen->gl;
    GLuint buffer = 0, sampler = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 8);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 4096);
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->BindSampler(0, sampler);
    gl->CullFace(GL_FRONT);
    clv_renderer_free(walk.place.renderer);
    walk.place.renderer = clv_renderer_create(walk.place.level, NULL, display_find_function, NULL);
    assert_non_null(walk.place.renderer);
    assert_int_equal(count_differences(&plain, draw(&walk)), 0);

    GLint row_length = 0;
    gl->GetIntegerv(GL_UNPACK_ROW_LENGTH, &row_length);
    assert_int_equal(row_length, 4096);
    gl->DeleteBuffers(1, &buffer);
    gl->DeleteSamplers(1, &sampler);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_with_no_faces_is_black),
        cmocka_unit_test(textures_may_be_tiny_thin_or_very_many),
        cmocka_unit_test(what_is_past_the_drivers_limits_is_refused),
        cmocka_unit_test(faces_that_share_too_much_are_refused_before_memory_is_taken),
        cmocka_unit_test(a_games_own_state_does_not_change_the_picture),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
