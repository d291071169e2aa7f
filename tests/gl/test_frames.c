/* What a game puts into a frame: cameras, props that share a model or have a light, and moving lights. */
#include "support/allocations.h"
#include "support/quake3_files.h"
#include "support/screen.h"
#include "view/buffer_rays.h"
#include "view/cameras.h"

/* Light alone shows on mid grey. */
#define GREY_BYTE 127.5

typedef struct {
    display *screen;
    clv_level *level;
    clv_renderer *renderer;
    clv_view *view;
    clv_frame frame;
    clv_draw_options options;
    clv_visible visible;
    uint32_t calls;
    picture shown;
    float depths[HEIGHT][WIDTH]; /* the bottom row first */
} stage;

/* It takes the level over, and looks down from 120 units: a pixel is a unit at a height of 0. */
static stage *open_stage(void **state, clv_level *level) {
    stage *own = CLV_ZEROED(test_arena(), stage, 1);
    own->screen = *state;
    own->level = level;
    own->renderer = clv_renderer_create(level, NULL, display_find_function, NULL);
    own->view = clv_view_create(level, NULL);
    own->frame.camera = (clv_camera){{0, 0, 120}, 90, 90, 90, .aspect = (float)WIDTH / HEIGHT};
    own->options = clv_draw_defaults();
    own->options.shading = CLV_SHADE_LIGHT_ONLY;
    assert_true(own->renderer && own->view);
    return own;
}

static void close_stage(stage *own) {
    clv_view_free(own->view);
    clv_renderer_free(own->renderer);
    clv_level_free(own->level);
}

static void paint(stage *own) {
    display_begin_frame(own->screen);
    count_allocations();
    own->visible =
        clv_view_update_with_props(own->view, &own->frame.camera, own->frame.props, own->frame.prop_count);
    own->frame.faces = own->visible.faces;
    own->frame.face_count = own->visible.face_count;
    own->calls = clv_renderer_draw(own->renderer, &own->frame, &own->options);
    assert_int_equal(count_allocations(), 0);
    display_read_pixels(own->screen, own->shown.rgb[0][0]);
    own->screen->gl.ReadPixels(0, 0, WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, own->depths);
    assert_int_equal(own->screen->gl.GetError(), GL_NO_ERROR);
}

static clv_sweep ray_of(const stage *own, int x, int y) {
    return clv_camera_ray(&own->frame.camera, ((float)x + 0.5f) / WIDTH, ((float)y + 0.5f) / HEIGHT, 4000);
}

static bool is_light(const stage *own, int x, int y, clv_vec light) {
    for (int i = 0; i < 3; i++)
        if (fabs(own->shown.rgb[y][x][i] - clv_clamp(GREY_BYTE * light.at[i], 0, 255)) > 3) return false;
    return true;
}

static clv_vec light_in(const picture *shown, int x, int y) {
    return clv_scale(V(shown->rgb[y][x][0], shown->rgb[y][x][1], shown->rgb[y][x][2]), 1 / GREY_BYTE);
}

/* A room whose floor is at 0, and a model that is a box from (-30 -10 0) to (10 10 20). */
static clv_level *room_with_model(clv_dialect dialect) {
    const clv_vec low = V(-30, -10, 0), high = V(10, 10, 20);
    if (dialect == CLV_DIALECT_QUAKE) {
        map *source = map_with_room();
        add_entity(source, "func_wall");
        add_box(source, low, high, "wall");
        add_point(source, "light", V(0, 0, 150));
        source->options.light.enabled = true;
        return finish_room(source);
    }
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    q3_entity(&file, "\"classname\" \"func_static\"\n\"model\" \"*1\"");
    q3_room(&file, V(-256, -256, 0), V(256, 256, 256), q3_shader(&file, "wall", 0, Q3_SOLID));
    const int32_t page = (int32_t)q3_page(&file, 20);
    for (uint32_t i = 0; i < 6; i++) q3_record(&file, Q3_SURFACES, i)[Q3_SURFACE_PAGE] = page;
    q3_end_world(&file, V(-256, -256, 0), V(256, 256, 256), 1, NULL);
    q3_brush(&file, box_shape(low, high), 0);
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2, u = (axis + 1 + side % 2) % 3, v = 3 - axis - u;
        clv_vec corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i].at[axis] = (side % 2 ? high : low).at[axis];
            corners[i].at[u] = (i == 1 || i == 2 ? high : low).at[u];
            corners[i].at[v] = (i >= 2 ? high : low).at[v];
        }
        q3_quad(&file, corners, 0);
    }
    q3_end_model(&file);
    return load_bytes(q3_bytes(&file));
}

static const clv_dialect both_ways[] = {CLV_DIALECT_QUAKE, CLV_DIALECT_QUAKE3};

static void any_camera_draws_what_rays_find_in_the_public_buffers(void **state) {
    map *source = map_with_maze(40);
    add_point(source, "light", V(0, 0, 100));
    add_text(source, "\"light\" \"200\"\n\"delay\" \"3\"\n\"_color\" \"1 0.6 0.3\"\n");
    source->options.light = (clv_light_options){
        .enabled = true, .settings = &(clv_setting){"_minlight", "60"}, .setting_count = 1};
    stage *own = open_stage(state, compile(source));
    clv_buffers *buffers = clv_buffers_create(own->level, &(clv_buffer_options){0}, NULL);
    uint64_t seed = 41;
    for (camera_kind kind = 0; kind < CAMERA_KINDS; kind++) {
        uint32_t tried = 0, wrong = 0;
        for (int trial = 0; trial < 3; trial++) {
            const made_camera made = random_camera_of(kind, own->level, &seed);
            own->frame.camera = made.camera;
            paint(own);
            const uploads frame = upload_frame(buffers, &own->visible, NULL);
            for (int i = 0; i < 100; i++) {
                const int x = (int)uniform(&seed, 0, WIDTH), y = (int)uniform(&seed, 0, HEIGHT);
                const clv_sweep ray = ray_of(own, x, y);
                const clv_vec from = clv_widen(ray.from), way = clv_unit(clv_sub(clv_widen(ray.to), from));
                const buffer_sample sample = sample_along(&frame, from, way);
                const clv_vec p = clv_along(from, way, sample.distance);
                const float *m = made.matrix;
                const double depth = (m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]) /
                                     (m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15]);
                if (!(fabs(depth) < 1) || sample.inset < 0.002) continue;
                tried++;
                wrong += !is_light(own, x, y, sample.light) ||
                         fabs(2 * own->depths[HEIGHT - 1 - y][x] - 1 - depth) > 1e-3;
            }
        }
        if (tried < 50 || wrong > 1) fail_msg("kind %d has %u of %u pixels wrong", kind, wrong, tried);
    }
    own->frame.camera.matrix[5] = NAN;
    paint(own);
    assert_int_equal(own->calls + count_differences(&own->shown, &(picture){0}), 0);
    clv_buffers_free(buffers);
    close_stage(own);
    source->level = NULL;
    map_free(source);
}

/* Each prop has a light of its own, so a pixel says which of them it shows, and which way that faces. */
static void props_that_share_a_model_are_each_drawn_where_they_collide(void **state) {
    for (size_t way = 0; way < CLV_COUNT_OF(both_ways); way++) {
        stage *own = open_stage(state, room_with_model(both_ways[way]));
        uint64_t seed = 42;
        clv_prop props[7] = {{1, .offset = {0, 0, 900}}, {1, .offset = {NAN, 0, 0}}}; /* neither shows */
        for (int i = 2; i < 7; i++)
            props[i] = (clv_prop){
                1, clv_narrow(random_point(&seed, V(-80, -40, 10), V(80, 40, 40))),
                .angles = clv_narrow(random_point(&seed, V(0, 0, 0), V(360, 360, 360))), .has_light = true,
                .light = {{0.15f * (float)i, 0, 0}, {0, 1, 0}, .direction = {0.6f, 0, 0.8f}}};
        own->frame.props = props;
        own->frame.prop_count = 7;
        paint(own);
        assert_false(clv_view_sees_prop(own->view, &props[0]) || clv_view_sees_prop(own->view, &props[1]));
        const picture lit = own->shown;
        static float depths[HEIGHT][WIDTH];
        memcpy(depths, own->depths, sizeof depths);
        uint32_t hits[7] = {0}, wrong = 0;
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel += 7) {
            const int x = pixel % WIDTH, y = pixel / WIDTH;
            clv_sweep ray = ray_of(own, x, y);
            clv_hit nearest = clv_sweep_box(own->level, &ray);
            int which = 0;
            for (int i = 2; i < 7; i++) {
                ray.model = 1;
                ray.pose = (clv_pose){props[i].offset, props[i].angles};
                const clv_hit hit = clv_sweep_box(own->level, &ray);
                if (hit.fraction >= nearest.fraction) continue;
                nearest = hit;
                which = i;
            }
            hits[which]++;
            const double drawn =
                1 / (1 - (double)own->depths[HEIGHT - 1 - y][x]); /* with the near plane at 1 */
            wrong += fabs(120 - drawn - nearest.point.z) > 0.3 ||
                     (which && !is_light(own, x, y,
                                         V(0.15 * which,
                                           fmax(0.6 * nearest.normal.x + 0.8 * nearest.normal.z, 0), 0)));
        }
        for (int i = 2; i < 7; i++) assert_true(hits[i] > 30);
        assert_in_range(wrong, 0, 12); /* at edges, where a sweep stops a little short */
        for (int i = 2; i < 7; i++) props[i].has_light = false;
        paint(own);
        assert_memory_equal(depths, own->depths, sizeof depths);
        assert_true(count_differences(&lit, &own->shown) > 1000);
        close_stage(own);
    }
}

/* Over a pile of half-clear props, the nearest gives half of the light, the next a quarter, and so on. */
static void see_through_props_go_from_far_to_near(void **state) {
    enum { PILE = 300 };
    stage *own = open_stage(state, room_with_model(CLV_DIALECT_QUAKE));
    static clv_prop props[PILE];
    for (int i = 0; i < PILE; i++) {
        const int depth = i * 7 % PILE;
        props[i] = (clv_prop){1,
                              {0, 0, 40 - 0.125f * (float)depth},
                              0.5f,
                              .has_light = true,
                              .light.ambient = clv_narrow(V(depth == 0, depth == 1, depth > 1))};
    }
    own->frame.props = props;
    own->frame.prop_count = PILE;
    paint(own);
    assert_int_equal(own->calls, PILE + 1);
    assert_true(is_light(own, WIDTH / 2, HEIGHT / 2, V(0.5, 0.25, 0.25)));
    close_stage(own);
}

static void moving_lights_add_what_their_formula_says(void **state) {
    for (size_t way = 0; way < CLV_COUNT_OF(both_ways); way++) {
        stage *own = open_stage(state, room_with_model(both_ways[way]));
        paint(own);
        const picture plain = own->shown;
        const clv_moving_light lights[] = {{{-60, 10, 30}, 90, {0.5f, 0.2f, 0}},
                                           {{70, -20, 0}, 60, {0, 0.3f, 0.6f}},
                                           {{0, 40, 10}, 40, {-0.5f, -0.5f, -0.5f}},
                                           /* None of these shows: it is under the floor, or is no light. */
                                           {{0, 0, -8}, 200, {1, 1, 1}},
                                           {{0, NAN, 9}, 200, {1, 1, 1}},
                                           {{0, 0, 9}, NAN, {1, 1, 1}},
                                           {{0, 0, 9}, 200, {1, INFINITY, 1}},
                                           {{0, 0, 9}, -5, {1, 1, 1}}};
        own->frame.lights = lights;
        own->frame.light_count = CLV_COUNT_OF(lights);
        if (way) assert_true(clv_renderer_prepare_lights(own->renderer, NULL));
        paint(own);
        assert_true(count_differences(&plain, &own->shown) > 20000);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel += 11) {
            const int x = pixel % WIDTH, y = pixel / WIDTH;
            clv_vec light = light_in(&plain, x, y);
            for (int i = 0; i < 3; i++) {
                const double distance = clv_distance(clv_widen(lights[i].origin),
                                                     V(x + 0.5 - WIDTH / 2.0, HEIGHT / 2.0 - y - 0.5, 0));
                light = clv_along(light, clv_widen(lights[i].colour),
                                  fmax(1 - distance / lights[i].radius, 0) *
                                      (1 + lights[i].origin.z / distance) / 2);
            }
            if (!is_light(own, x, y, light)) fail_msg("pixel (%d %d) of way %zu", x, y, way);
        }
        /* A mirror shows the same, the other way round. */
        const clv_vec seen = light_in(&own->shown, 100, 80);
        own->frame.camera.aspect *= -1;
        paint(own);
        assert_true(is_light(own, WIDTH - 1 - 100, 80, seen));
        own->frame.camera.aspect *= -1;
        own->frame.light_count = 0;
        paint(own);
        assert_int_equal(count_differences(&plain, &own->shown), 0);
        close_stage(own);
    }
}

static void of_too_many_lights_the_nearest_in_the_picture_show(void **state) {
    stage *own = open_stage(state, room_with_model(CLV_DIALECT_QUAKE));
    paint(own);
    const picture plain = own->shown;
    clv_moving_light lights[24];
    for (int i = 0; i < 24; i++) /* the last twelve are near, but behind the eye */
        lights[i] =
            (clv_moving_light){{132 - 12.0f * (float)(i % 12), 0, i < 12 ? 2.0f : 140.0f}, 6, {1, 0, 0}};
    own->frame.lights = lights;
    own->frame.light_count = 24;
    paint(own);
    for (int i = 0; i < 12; i++) {
        const int x = WIDTH / 2 + 132 - 12 * i;
        assert_int_equal(!is_light(own, x, HEIGHT / 2, light_in(&plain, x, HEIGHT / 2)),
                         i >= 12 - CLV_MAX_MOVING_LIGHTS);
    }
    close_stage(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_camera_draws_what_rays_find_in_the_public_buffers),
        cmocka_unit_test(props_that_share_a_model_are_each_drawn_where_they_collide),
        cmocka_unit_test(see_through_props_go_from_far_to_near),
        cmocka_unit_test(moving_lights_add_what_their_formula_says),
        cmocka_unit_test(of_too_many_lights_the_nearest_in_the_picture_show),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
