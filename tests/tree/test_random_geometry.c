/* Brushes off the grid: what is compiled must equal the brushes themselves. */
#include "base/table.h"
#include "formats/quake/layout.h"
#include "support/files.h"
#include "support/oracles.h"
#include "support/ramble.h"

enum { SHAPES = 26, SCENES = 36 };

typedef struct {
    shape shapes[SHAPES];
    frame turn;
    map *source;
    uint64_t seed;
} scene;

static shape on_grid(uint64_t *seed, int index) {
    clv_vec low = random_point(seed, V(-4, -4, 0), V(8, 8, 7)),
            size = random_point(seed, V(1, 1, 1), V(6, 6, 4));
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = 32 * floor(low.at[axis]);
        size.at[axis] = 32 * floor(size.at[axis]);
    }
    return (index % 3 ? box_shape : ramp_shape)(low, clv_add(low, size));
}

static shape random_shape(uint64_t *seed, int kind, int index) {
    static const double halves[][3] = {{50, 40, 30}, {0.4, 0.4, 0.4}, {90, 60, 0.1}, {120, 0.3, 0.3}};
    const double *half = halves[kind == 1 ? index % 4 : 0];
    frame turn = random_frame(seed, random_point(seed, V(-20, -20, 0), V(250, 250, 250)));
    if (kind == 0) return on_grid(seed, index); /* many flush faces, once the whole map is turned */
    if (kind == 2) {                            /* faces that are very nearly flush */
        const double tilt = pow(10, uniform(seed, -8, -2));
        turn.axes[0] = clv_unit(clv_along(V(1, 0, 0), turn.axes[0], tilt));
        turn.axes[1] = clv_unit(clv_cross(clv_along(V(0, 0, 1), turn.axes[1], tilt), turn.axes[0]));
        turn.axes[2] = clv_cross(turn.axes[0], turn.axes[1]);
        turn.offset = V(0, 0, 0);
        return shape_in_frame(&turn, on_grid(seed, index));
    }
    return shape_in_frame(&turn, (index % 5 ? box_shape : ramp_shape)(V(-half[0], -half[1], -half[2]),
                                                                      V(half[0], half[1], half[2])));
}

/* A turned room of brushes, near the origin or far out, written with few digits or many. */
static scene random_scene(int number) {
    scene made = {.source = map_new(), .seed = 1000 + (uint64_t)number};
    const bool far = number / 4 % 3 == 1;
    made.turn = random_frame(&made.seed, far ? V(21000, -17000, 9000) : V(0, 0, 0));
    made.source->digits = number / 4 % 3 == 2 ? 7 : 17;
    made.source->options.vis = CLV_VIS_NONE;
    room_shapes(V(-256, -256, 0), V(256, 256, 256), made.shapes);
    for (int i = 0; i < SHAPES; i++) {
        made.shapes[i] =
            shape_in_frame(&made.turn, i < 6 ? made.shapes[i] : random_shape(&made.seed, number % 4, i));
        if (i == 18) add_entity(made.source, "func_detail");
        add_shape(made.source, made.shapes[i], i % 2 ? "odd" : "even");
    }
    add_point(made.source, "light", in_frame(&made.turn, V(-190, -190, 128)));
    if (!try_compile(made.source)) fail_msg("scene %d: %s", number, made.source->error.message);
    return made;
}

/* On a closed surface with no T-junctions, every edge is run as often one way as the other. */
static double unmatched_length(const clv_level *level) {
    const clv_quake_data *file = level->format_data;
    int *balance = CLV_ZEROED(test_arena(), int, file->edges.count);
    clv_table first_edge = {0};
    CLV_EACH (const int32_t, used, file->surfedges) {
        const uint32_t edge = (uint32_t)abs(*used), *ends = file->edges.at[edge].vertices;
        const bool rising = ends[0] < ends[1];
        const uint64_t key = (uint64_t)ends[!rising] << 32 | ends[rising];
        if (clv_table_find(&first_edge, key) == CLV_NONE) clv_table_add(test_arena(), &first_edge, key, edge);
        balance[clv_table_find(&first_edge, key)] += rising == (*used > 0) ? 1 : -1;
    }
    double length = 0;
    for (uint32_t i = 0; i < file->edges.count; i++) {
        const uint32_t *ends = file->edges.at[i].vertices;
        if (balance[i])
            length += clv_length(
                clv_sub(clv_widen(level->vertices.at[ends[0]]), clv_widen(level->vertices.at[ends[1]])));
    }
    return length;
}

static void hulls_and_faces_equal_the_brushes(void **state) {
    const char *more = getenv("CLEAVE_TEST_SCENES");
    const int scenes = more ? (int)strtol(more, NULL, 10) : SCENES;
    for (int number = 0; number < scenes; number++) {
        scene made = random_scene(number);
        const ramble walk = {made.shapes,        SHAPES, made.turn, {V(-256, -256, 0), V(256, 256, 256)},
                             V(-190, -190, 128), 150};
        assert_hulls_equal_shapes(made.source->level, &walk, &made.seed, number);
        assert_lightmaps_fit(made.source->level);
        map_free(made.source);
    }
}

static void surfaces_are_closed_with_no_t_junctions(void **state) {
    for (int number = 0; number < SCENES; number++) {
        if (number % 4 == 1 || number % 4 == 2) continue; /* slivers thinner than the weld are left open */
        scene made = random_scene(number);
        assert_near(unmatched_length(made.source->level), 0, 0.25);
        map_free(made.source);
    }
    map *maze = map_with_maze(13);
    assert_near(unmatched_length(compile(maze)), 0, 0);
    map_free(maze);
}

static void a_face_with_many_neighbours_is_split_for_the_engines(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 100; i++)
        add_box(source, V(2 * i, 0, 0), V(2 * i + 2, 8, 32), i % 2 ? "odd" : "even");
    add_box(source, V(0, 8, 0), V(200, 64, 32), "slab");
    const clv_level *level = compile_room(source);
    CLV_EACH (const clv_face, face, level->faces) assert_in_range(face->corners.count, 3, 60);
    assert_near(area_of(level, "slab"), 200 * 56 + 200 * 32 + 2 * 56 * 32, 0.01);
    assert_near(unmatched_length(level), 0, 0);
    map_free(source);
}

static void faces_that_are_alike_merge(void **state) {
    map *source = map_with_room();
    for (int x = 0; x < 4; x++)
        for (int y = 0; y < 4; y++)
            add_box(source, V(16 * x, 16 * y, 64), V(16 * x + 16, 16 * y + 16, 80), "tile");
    assert_int_equal(count_faces(compile_room(source), "tile"), 6);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hulls_and_faces_equal_the_brushes),
        cmocka_unit_test(surfaces_are_closed_with_no_t_junctions),
        cmocka_unit_test(a_face_with_many_neighbours_is_split_for_the_engines),
        cmocka_unit_test(faces_that_are_alike_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
