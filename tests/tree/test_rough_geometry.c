/* Terrain, domes and rubble as mappers make them: shallow angles, shared corners that disagree, few digits,
 * and far from the origin. What is compiled must equal the brushes. */
#include "support/files.h"
#include "support/oracles.h"
#include "support/ramble.h"

enum { MAX_SHAPES = 520, SCENES = 16 };

typedef struct {
    shape shapes[MAX_SHAPES];
    int count, first_detail;
    clv_bounds room;
    clv_vec start;
    uint64_t seed;
} scene;

static void add(scene *made, shape solid) {
    assert_true(made->count < MAX_SHAPES);
    made->shapes[made->count++] = solid;
}

static void add_walls(scene *made, clv_vec low, clv_vec high, bool has_floor) {
    shape walls[6];
    room_shapes(low, high, walls);
    for (int i = 0; i < 6; i++)
        if (i != 4 || has_floor) add(made, walls[i]);
    made->room = (clv_bounds){low, high};
    made->start = V((low.x + high.x) / 2, (low.y + high.y) / 2, high.z - 80);
}

static double pick(scene *made, const double *choices, int count) {
    return choices[(int)uniform(&made->seed, 0, count)];
}

/* Each brush moves the corners that it shares by up to `jitter`. */
static void add_column(scene *made, clv_vec a, clv_vec b, clv_vec c, double jitter) {
    shape column = {{a, b, c}, {{0, 1, 2}, {3, 4, 5}, {0, 1, 3}, {1, 2, 4}, {2, 0, 5}}, 6, 5};
    for (int i = 0; i < 3; i++) {
        clv_vec *top = &column.corners[i];
        *top =
            clv_add(*top, random_point(&made->seed, V(-jitter, -jitter, -jitter), V(jitter, jitter, jitter)));
        column.corners[i + 3] = V(top->x, top->y, -128);
    }
    add(made, column);
}

/* As structure it is the floor, and seals the map. */
static void terrain(scene *made, double jitter, bool is_detail) {
    enum { SIDE = 6 };
    const double cell = pick(made, (double[]){32, 64, 128}, 3),
                 height = pick(made, (double[]){0.02, 1, 8, 24}, 4);
    const bool on_grid = uniform(&made->seed, 0, 1) < 0.3;
    clv_vec corners[SIDE + 1][SIDE + 1];
    for (int x = 0; x <= SIDE; x++) {
        for (int y = 0; y <= SIDE; y++) {
            clv_vec *corner = &corners[x][y];
            *corner = random_point(&made->seed, V(-cell / 4, -cell / 4, -height / 6),
                                   V(cell / 4, cell / 4, height / 6));
            *corner = V(x * cell + (x % SIDE ? corner->x : 0), y * cell + (y % SIDE ? corner->y : 0),
                        corner->z + height * sin(0.5 * x) * cos(0.4 * y));
            if (on_grid) *corner = V(round(corner->x), round(corner->y), round(corner->z));
        }
    }
    add_walls(made, V(0, 0, -128), V(SIDE * cell, SIDE * cell, 256), is_detail);
    if (is_detail) made->first_detail = made->count;
    for (int x = 0; x < SIDE; x++) {
        for (int y = 0; y < SIDE; y++) {
            add_column(made, corners[x][y], corners[x + 1][y], corners[x + 1][y + 1], jitter);
            add_column(made, corners[x][y], corners[x + 1][y + 1], corners[x][y + 1], jitter);
        }
    }
}

static clv_vec on_sphere(int ring, int meridian, int rings, double radius) {
    const double down = M_PI * ring / rings, around = M_PI * meridian / rings;
    return clv_scale(V(sin(down) * cos(around), sin(down) * sin(around), cos(down)), radius);
}

/* A hollow sphere of blocks with a cap at each pole, seen from inside. */
static void dome(scene *made, int rings) {
    const double radius = uniform(&made->seed, 300, 500), pole = radius * cos(M_PI / rings);
    for (int ring = 1; ring < rings - 1; ring++) {
        for (int meridian = 0; meridian < 2 * rings; meridian++) {
            shape block = box_shape(V(0, 0, 0), V(1, 1, 1));
            for (int i = 0; i < 8; i++)
                block.corners[i] =
                    on_sphere(ring + (i & 1), meridian + (i >> 1 & 1), rings, radius + 32 * (i >> 2));
            add(made, block);
        }
    }
    add(made, box_shape(V(-radius, -radius, pole), V(radius, radius, pole + 64)));
    add(made, box_shape(V(-radius, -radius, -pole - 64), V(radius, radius, -pole)));
    made->room = (clv_bounds){V(-radius, -radius, -radius), V(radius, radius, radius)};
}

static void rubble(scene *made) {
    add_walls(made, V(0, 0, 0), V(160, 160, 256), true);
    made->first_detail = made->count;
    for (int stone = 0; stone < 60; stone++) {
        const clv_vec centre = random_point(&made->seed, V(8, 8, 0), V(152, 152, 4));
        const frame turn = random_frame(&made->seed, centre);
        const clv_vec size = random_point(&made->seed, V(2, 2, 2), V(9, 9, 9));
        add(made, shape_in_frame(&turn, spike_shape((clv_vec[]){V(size.x, 0, 0), V(0, size.y, 0),
                                                                V(0, 0, size.z), V(-2, -2, -2)})));
    }
}

/* Blades as sharp as a few hundredths of a degree, whose edges rounding would draw out into the air. */
static void blades(scene *made, int number) {
    add_walls(made, V(0, 0, 0), V(384, 384, 512), true);
    for (int blade = 0; blade < 8; blade++) {
        const frame turn =
            random_frame(&made->seed, random_point(&made->seed, V(100, 100, 100), V(284, 284, 200)));
        add(made,
            shape_in_frame(&turn, ramp_shape(V(-60, -40, 0), V(60, 40, uniform(&made->seed, 0.05, 0.5)))));
    }
}

/* By the bits of its number, a scene is turned, far out, and written with few digits. */
static map *compiled(scene *made, int number, frame *turn) {
    const clv_vec offset = number & 2 ? V(29000, -30000, 9000) : V(0, 0, 0);
    *turn = number & 1 ? random_frame(&made->seed, offset)
                       : (frame){{V(1, 0, 0), V(0, 1, 0), V(0, 0, 1)}, offset};
    map *source = map_new();
    source->digits = number & 4 ? (number & 2 ? 9 : 7) : 17;
    source->options.vis = CLV_VIS_FAST;
    for (int i = 0; i < made->count; i++) {
        if (i && i == made->first_detail) add_entity(source, "func_detail");
        add_shape(source, made->shapes[i] = shape_in_frame(turn, made->shapes[i]), i % 3 ? "rock" : "moss");
    }
    add_point(source, "light", in_frame(turn, made->start));
    try_compile(source);
    return source;
}

/* Where planes all but coincide, the leaf that touches a face may be a sliver. The leaf beyond lists the face
 * too, so that drawing it does not hang on the sliver's portals. */
static void assert_faces_are_listed_past_slivers(const clv_level *level, int number) {
    for (uint32_t index = 0; index < level->faces.count; index++) {
        const clv_face *face = &level->faces.at[index];
        clv_vec sum = V(0, 0, 0);
        for (uint32_t i = 0; i < face->corners.count; i++)
            sum = clv_add(sum, clv_widen(clv_face_vertex(level, face, i)));
        const clv_vec normal = clv_scale(clv_node_plane(level, face->plane).normal, face->flipped ? -1 : 1),
                      before = clv_along(clv_scale(sum, 1.0 / face->corners.count), normal, 0.05);
        if (distance_to_face(level, index, before, clv_scale(normal, -1), 0.5) > 1) continue;
        if (!hull_is_solid(level, 0, 0, before) &&
            !lists_face(level, clv_level_leaf_at(level, clv_narrow(before)), index))
            fail_msg("scene %d: face %u is not listed by the leaf before it", number, index);
    }
}

static void try_scenes(void (*build)(scene *made, int number)) {
    const char *more = getenv("CLEAVE_TEST_SCENES");
    for (int number = 0; number < (more ? (int)strtol(more, NULL, 10) : SCENES); number++) {
        scene *made = CLV_ZEROED(test_arena(), scene, 1);
        made->seed = 77 + (uint64_t)number;
        build(made, number);
        ramble walk = {made->shapes, made->count, .goals = made->room, .start = made->start, .steps = 40};
        map *source = compiled(made, number, &walk.turn);
        assert_verifies(source, number);
        assert_faces_are_listed_past_slivers(source->level, number);
        assert_hulls_equal_shapes(source->level, &walk, &made->seed, number);
        map_free(source);
    }
}

static void whole_terrain(scene *made, int number) {
    terrain(made, 0, number & 8);
}

static void jittered_terrain(scene *made, int number) {
    terrain(made, pow(10, uniform(&made->seed, -4, -2.2)), number & 8);
}

static void dome_or_rubble(scene *made, int number) {
    if (number & 8)
        rubble(made);
    else
        dome(made, 6 + number % 3);
}

static void terrain_has_every_face_and_no_invisible_wall(void **state) {
    try_scenes(whole_terrain);
}

static void so_has_terrain_whose_corners_disagree(void **state) {
    try_scenes(jittered_terrain);
}

static void so_have_domes_and_rubble(void **state) {
    try_scenes(dome_or_rubble);
}

static void so_have_blades(void **state) {
    try_scenes(blades);
}

static uint32_t depth_of(const clv_level *level, int32_t node, bool is_clip) {
    if (node < 0) return 0;
    const int32_t *children = is_clip ? level->clip_nodes.at[node].children : level->nodes.at[node].children;
    const uint32_t front = depth_of(level, children[0], is_clip),
                   back = depth_of(level, children[1], is_clip);
    return 1 + (front > back ? front : back);
}

/* By its own planes alone, the tree of a convex room is a chain with a node for each side. */
static void a_round_room_has_a_shallow_tree(void **state) {
    scene *made = CLV_ZEROED(test_arena(), scene, 1);
    made->seed = 5;
    dome(made, 17);
    map *source = compiled(made, 0, &(frame){0});
    assert_verifies(source, 0);
    for (uint32_t hull = 0; hull < 3; hull++)
        assert_in_range(depth_of(source->level, source->level->models.at[0].roots[hull], hull), 1,
                        made->count / 2);
    map_free(source);
}

/* Planes that all but meet along a line, as a dome's do on its axis, leave a needle of a leaf there. */
static void an_eye_in_a_needle_sees_the_room(void **state) {
    for (int power = 0; power < 3; power++) {
        const double width = 0.0004 * pow(4, power), root = sqrt(0.5);
        const frame slant = {{V(root, root, 0), V(-root, root, 0), V(0, 0, 1)}, V(width, 0, 0)};
        map *source = map_with_room();
        add_box(source, V(0, -64, 0), V(64, 64, 256), "hint");
        add_box(source, V(-48, 0, 0), V(48, 48, 256), "hint");
        add_shape(source, shape_in_frame(&slant, box_shape(V(0, -24, 0), V(24, 24, 256))), "hint");
        add_box(source, V(100, 100, 0), V(132, 132, 256), "pillar");
        const clv_level *level = compile_room(source);
        const uint32_t needle = clv_level_leaf_at(level, P(width / 4, width / 4, 128));
        assert_int_not_equal(needle, clv_level_leaf_at(level, P(0.1f, 0.1f, 128)));
        for (int turn = 0; turn < 16; turn++)
            assert_true(clv_level_can_see(
                level, needle, clv_level_leaf_at(level, P(200 * cosf(turn), 90 * sinf(turn), 128))));
        map_free(source);
    }
}

enum { RINGS = 12, RADIUS = 100 };

static void add_ball(map *source, clv_vec centre) {
    add_text(source, "{\n");
    for (int ring = 0; ring < RINGS; ring++) {
        for (int meridian = 0; meridian < 2 * RINGS; meridian++) {
            const int wide = ring < RINGS / 2 ? ring + 1 : ring, narrow = 2 * ring + 1 - wide,
                      turn = wide > narrow;
            const clv_vec points[] = {on_sphere(narrow, meridian, RINGS, RADIUS),
                                      on_sphere(wide, meridian + turn, RINGS, RADIUS),
                                      on_sphere(wide, meridian + !turn, RINGS, RADIUS)};
            for (int i = 0; i < 3; i++)
                add_text(source, "( %.17g %.17g %.17g ) ", points[i].x, points[i].y, points[i].z + centre.z);
            add_text(source, "ball 0 0 0 1 1\n");
        }
    }
    add_text(source, "}\n");
}

static void a_brush_of_many_sides_is_whole_in_every_hull(void **state) {
    map *source = map_with_room();
    const clv_vec centre = V(0, 0, 128);
    add_ball(source, centre);
    const clv_level *level = compile_room(source);
    assert_verifies(source, 0);
    assert_near(area_of(level, "ball"), 4 * M_PI * RADIUS * RADIUS, 0.03 * 4 * M_PI * RADIUS * RADIUS);
    for (int side = -1; side <= 1; side += 2) {
        assert_true(hull_is_solid(level, 0, 1, clv_add(centre, V(side * (RADIUS + 15.9), 0, 0))));
        assert_false(hull_is_solid(level, 0, 1, clv_add(centre, V(side * (RADIUS + 16.1), 0, 0))));
    }
    map_free(source);
}

/* The ball is all that closes a hole in the floor. */
static void it_is_detail_to_vis_and_still_seals(void **state) {
    map *source = map_new();
    shape walls[6];
    room_shapes(V(-256, -256, 0), V(256, 256, 256), walls);
    for (int i = 0; i < 6; i++)
        if (i != 4) add_shape(source, walls[i], "wall");
    for (int side = -1; side <= 1; side += 2) {
        add_box(source, V(144 * side - 112, -256, -16), V(144 * side + 112, 256, 0), "wall");
        add_box(source, V(-32, 144 * side - 112, -16), V(32, 144 * side + 112, 0), "wall");
    }
    add_ball(source, V(0, 0, 0));
    assert_in_range(compile_room(source)->graph.portals.count, 0, 8);
    assert_contains(source->messages, "note: a brush of 288 sides would make vis slow");
    assert_verifies(source, 0);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_has_every_face_and_no_invisible_wall),
        cmocka_unit_test(so_has_terrain_whose_corners_disagree),
        cmocka_unit_test(so_have_domes_and_rubble),
        cmocka_unit_test(so_have_blades),
        cmocka_unit_test(a_round_room_has_a_shallow_tree),
        cmocka_unit_test(an_eye_in_a_needle_sees_the_room),
        cmocka_unit_test(a_brush_of_many_sides_is_whole_in_every_hull),
        cmocka_unit_test(it_is_detail_to_vis_and_still_seals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
