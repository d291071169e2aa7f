#include "fuzz/targets.h"
#include "support/maps.h"

#include <cleave/movers.h>
#include <cleave/space.h>

enum { MAX_TEXELS = 1 << 16, MAX_MODELS = 4, MAX_LEAVES = 32, MAX_NAME = 64, TICKS = 4 };

/* Buffers have exactly the size that the headers ask for, so that a sanitizer sees any overrun. */
static void query_faces(const clv_level *level) {
    const uint32_t count = clv_level_describe(level).faces;
    for (uint32_t i = 0; i < count; i++) {
        const clv_face_info face = clv_level_face(level, i);
        clv_corner *corners = malloc(face.corner_count * sizeof *corners);
        uint8_t *rgb = malloc((size_t)3 * face.light_width * face.light_height);
        clv_vec3 *values = malloc(sizeof *values * face.light_width * face.light_height);
        clv_face_corners(level, i, corners);
        clv_face_light(level, i, rgb);
        for (uint32_t layer = 0; layer < face.style_count; layer++) {
            clv_face_light_layer(level, i, layer, rgb);
            clv_face_light_colours(level, i, layer, values);
            clv_face_light_directions(level, i, layer, values);
        }
        const clv_element_info element = clv_level_element(level, clv_face_element(level, i));
        assert_true(strlen(element.name) + strlen(element.guid) < INT32_MAX);
        free(corners);
        free(rgb);
        free(values);
    }
}

static void query_draw_surfaces(const clv_level *level) {
    const clv_level_info info = clv_level_describe(level);
    for (uint32_t i = 0; i < info.draw_surfaces; i++) {
        const clv_draw_surface_info surface = clv_level_draw_surface(level, i);
        clv_vertex *vertices = malloc(surface.vertex_count * sizeof *vertices);
        uint32_t *indices = malloc(sizeof *indices * 3 * surface.face_count);
        clv_draw_surface_mesh(level, i, vertices, indices);
        for (size_t j = 0; j < (size_t)3 * surface.face_count; j++)
            assert_true(indices[j] < surface.vertex_count);
        const clv_light_page_info page = clv_level_light_page(level, surface.light_page);
        assert_true(surface.light_page == CLV_NONE || page.rgb || *page.name);
        assert_true(clv_level_fog(level, surface.fog).texture < info.textures);
        free(vertices);
        free(indices);
    }
}

static void query_textures(const clv_level *level) {
    const uint32_t count = clv_level_describe(level).textures;
    for (uint32_t i = 0, budget = MAX_TEXELS; i < count; i++) {
        const clv_texture_info texture = clv_level_texture(level, i);
        const size_t texels = (size_t)texture.width * texture.height;
        assert_true(strlen(texture.name) <= MAX_NAME);
        if (texels > budget) continue;
        budget -= (uint32_t)texels;
        uint8_t *rgba = malloc(4 * texels);
        bool *glows = malloc(texels * sizeof *glows);
        clv_texture_pixels(level, i, NULL, rgba);
        clv_texture_glow(level, i, glows);
        free(rgba);
        free(glows);
    }
}

static void query_view(const clv_level *level, clv_vec3 eye) {
    clv_view *view = clv_view_create(level, NULL);
    clv_camera camera = clv_camera_defaults();
    camera.eye = eye;
    for (uint32_t i = clv_level_describe(level).entities; i--;)
        clv_areas_set_door(clv_view_areas(view), i, false);
    const clv_visible visible = clv_view_update_with_props(view, &camera, &(clv_prop){.model = 1}, 1);
    for (uint32_t i = 0; i < visible.leaf_count; i++)
        (void)clv_level_can_see(level, visible.leaves[i], clv_level_leaf_at(level, eye));
    for (uint32_t i = 0; i < visible.face_count; i++) (void)clv_view_keeps_face(view, visible.faces[i]);
    for (uint32_t leaf = 0; leaf < MAX_LEAVES; leaf++) {
        (void)clv_level_can_hear(level, leaf, clv_level_leaf_at(level, eye));
        (void)clv_areas_joined(clv_view_areas(view), leaf, clv_level_leaf_at(level, eye));
    }
    (void)clv_view_sees_box(view, clv_level_model(level, 1).bounds);
    clv_atmosphere atmosphere = clv_level_atmosphere(level);
    clv_atmosphere_set_time(&atmosphere, 1.5);
    const clv_light_grid_info grid = clv_level_light_grid(level);
    (void)clv_light_at(level, eye, &atmosphere);
    (void)clv_light_at(level, grid.origin, NULL);
    (void)clv_light_grid_point(level, grid.size[0] - 1, grid.size[1] / 2, 0, NULL);
    clv_view_free(view);
}

static void query_solids(const clv_level *level, clv_vec3 eye) {
    const clv_vec3 goals[] = {{300, 200, -50}, {-70, -70, 20}, {eye.x, eye.y, 900}};
    for (uint32_t i = 0; i < MAX_MODELS * CLV_COUNT_OF(goals); i++) {
        clv_sweep sweep = {eye, goals[i / MAX_MODELS], .mask = CLV_BLOCKS_PLAYER, .model = i % MAX_MODELS};
        for (uint32_t kind = 0; kind < 5; kind++) { /* a ray, a box, a turned model, a sphere, a capsule */
            const clv_volume capsule = clv_capsule_in_box(PLAYER);
            if (kind == 1) sweep.box = PLAYER;
            if (kind == 2) sweep.pose.angles.y = 30;
            if (kind == 3) sweep.radius = 12;
            if (kind == 4) sweep.volume = &capsule;
            const clv_hit hit = clv_sweep_box(level, &sweep);
            assert_true(hit.fraction >= 0 && hit.fraction <= 1);
            if (i == 0) assert_true(clv_level_sweep_all(level, &sweep, NULL, 0) > 0 || hit.fraction == 1);
        }
    }
    assert_int_equal(clv_level_contents_at(level, eye) & ~clv_level_all_contents_at(level, eye), 0);
    (void)clv_level_overlap(level, &(clv_sweep){.box = PLAYER, .mask = CLV_BLOCKS_PLAYER});
}

static void query_space(const clv_level *level) {
    for (uint32_t brush = 0; brush < clv_level_brush_count(level) && brush < MAX_LEAVES; brush++) {
        const clv_brush_info info = clv_level_brush(level, brush);
        (void)clv_level_brush_side(level, brush, info.side_count - 1);
        (void)clv_level_brush_corner(level, brush, info.corner_count - 1);
    }
    const clv_walkable_options options = clv_walkable_defaults();
    clv_walkable_free(clv_walkable_create(level, &options, NULL));
    clv_leaf_graph_free(clv_leaf_graph_create(level, NULL));
}

static void play(const clv_level *level, clv_vec3 eye) {
    clv_world *world = clv_world_create(level, NULL);
    clv_movers *movers = world ? clv_movers_create(level, world, CLV_GAME_NORMAL, NULL) : NULL;
    if (movers) {
        const clv_move_options options = clv_level_walker(level);
        const clv_surroundings around = clv_world_surroundings(world);
        clv_player player = {.origin = eye};
        for (uint32_t i = clv_level_describe(level).entities; i--;) clv_movers_use(movers, i);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            clv_player_move(&player, &(clv_move_input){.x = 1, .y = 1}, 0.1f, &options, &around);
            clv_movers_tick(movers, &(clv_riders){.visitor = {&player, &options}}, 0.1f);
        }
        clv_movers_props(movers, 0.5f);
        clv_movers_set_styles(movers, &(clv_atmosphere){0});
    }
    clv_movers_free(movers);
    clv_world_free(world);
}

void query_level(const clv_level *level) {
    const clv_vec3 eye = clv_entity_pose(level, clv_entity_find(level, "info_player_start", 0)).origin;
    query_faces(level);
    query_draw_surfaces(level);
    query_textures(level);
    query_view(level, eye);
    query_solids(level, eye);
    query_space(level);
    play(level, eye);
}
