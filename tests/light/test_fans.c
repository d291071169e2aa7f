/* Fans of rays against trying every caster, in double. */
#include "light/games/games.h"
#include "light/rays/fans.h"
#include "support/lit_maps.h"

/* A ray that passes this near an edge may hit or miss. */
#define GRAZING 0.02

enum { TRIALS = 40 };

typedef struct {
    map *source;
    clv_arena arena;
    clv_light_settings settings;
    clv_lit_faces faces;
    clv_casters casters;
    uint64_t seed;
} cluttered_room;

static const clv_ray_filter any_caster = {.channels = CLV_DEFAULT_CHANNEL};

static int build_room(void **state) {
    cluttered_room *room = *state = calloc(1, sizeof *room);
    room->source = map_with_room();
    room->seed = 1;
    add_entity(room->source, "func_detail");
    for (int i = 0; i < 30; i++) {
        const frame turn =
            random_frame(&room->seed, random_point(&room->seed, V(-180, -180, 40), V(180, 180, 160)));
        add_shape(room->source, shape_in_frame(&turn, box_shape(V(-30, -20, -4), V(30, 20, 4))), "wall");
    }
    const clv_level *level = compile_room(room->source);
    clv_context context = clv_context_start(&room->source->options, "room.map", NULL);
    return !(clv_light_settings_read(&room->arena, clv_light_rules_of(level->dialect), level->entities.at,
                                     &context, &room->settings) &&
             clv_lit_faces_make(&room->arena, level, &room->settings, &(clv_indices){0}, &(clv_entities){0},
                                &room->faces) &&
             clv_casters_make(&room->arena, &room->faces, &(clv_light_pictures){0}, true, &room->casters));
}

static int free_room(void **state) {
    cluttered_room *room = *state;
    clv_arena_free(&room->arena);
    map_free(room->source);
    free(room);
    return 0;
}

/* How far a ray goes, up to `length`, where every caster is wider by `margin`. */
static double clear_length(const cluttered_room *room, clv_vec3 from, clv_vec3 way, double length,
                           double margin) {
    for (uint32_t i = 0; i < room->casters.all.count; i++) {
        const clv_caster *caster = &room->casters.all.at[i];
        const clv_vec normal = clv_widen(caster->normal);
        const double time =
            (caster->dist - clv_dot(normal, clv_widen(from))) / clv_dot(normal, clv_widen(way));
        const clv_vec point = clv_along(clv_widen(from), clv_widen(way), time);
        bool hits = time > 0 && time < length;
        for (uint32_t edge = 0; hits && edge < caster->edge_count; edge++)
            hits = clv_dot(clv_widen(lane3(&caster->inward, edge)), point) >= caster->offsets[edge] - margin;
        if (hits) length = time;
    }
    return length;
}

static void assert_ends_at(const cluttered_room *room, clv_vec3 from, clv_vec3 way, double length,
                           double found) {
    assert_true(found >= clear_length(room, from, way, length, GRAZING) - 0.1);
    assert_true(found <= clear_length(room, from, way, length, -GRAZING) + 0.1);
}

/* Returns `is_open`. */
static bool assert_open_if_clear(const cluttered_room *room, clv_vec3 from, clv_vec3 way, double length,
                                 bool is_open) {
    assert_int_equal(clear_length(room, from, way, length, is_open ? -GRAZING : GRAZING) == length, is_open);
    return is_open;
}

static clv_vec3 point_in_room(cluttered_room *room) {
    return clv_narrow(random_point(&room->seed, V(-200, -200, 50), V(200, 200, 200)));
}

/* Some of its ways lie along the axes, and it need not be full. */
static clv_fan random_fan(cluttered_room *room, int trial) {
    clv_fan fan = {0};
    clv_add_to_fan(&fan, P(0, 0, -1));
    clv_add_to_fan(&fan, P(1, 0, 0));
    for (int i = 2 + trial % 3; i < CLV_FAN_WAYS; i++)
        clv_add_to_fan(&fan, clv_narrow(random_direction(&room->seed)));
    return fan;
}

static clv_box scatter_points(cluttered_room *room, vec8 *points, uint32_t packets) {
    const clv_vec3 middle = point_in_room(room);
    for (uint32_t i = 0; i < 8 * packets; i++)
        set_lane3(&points[i / 8], i % 8, along(middle, clv_narrow(random_direction(&room->seed)), 40));
    return bounds_of_packets(points, packets);
}

static void a_fan_from_one_point_finds_each_first_hit(void **state) {
    cluttered_room *room = *state;
    for (int trial = 0; trial < TRIALS; trial++) {
        const clv_vec3 from = point_in_room(room);
        const clv_fan fan = random_fan(room, trial);
        clv_fan_hits hits;
        clv_cast_fan_portable(&room->casters.all, from, &fan, any_caster, &hits);
        for (uint32_t i = 0; i < fan.count; i++) {
            assert_ends_at(room, from, fan.ways[i], CLV_ENDLESS_RAY, hits.lengths[i]);
            const clv_caster *hit = &room->casters.all.at[hits.casters[i]];
            assert_near(dot(hit->normal, along(from, fan.ways[i], hits.lengths[i])), hit->dist, 0.01);
        }
    }
}

static void fans_from_many_points_are_clipped_and_shaded(void **state) {
    cluttered_room *room = *state;
    const float length = 150;
    int open = 0, all = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        vec8 points[CLV_FAN_PACKETS];
        clv_fan_rays clipped = {.fan = random_fan(room, trial), .packets = 1 + trial % CLV_FAN_PACKETS};
        clipped.bounds = scatter_points(room, points, clipped.packets);
        for (uint32_t way = 0; way < clipped.fan.count; way++) {
            clipped.points[way] = points;
            for (uint32_t i = 0; i < clipped.packets; i++) clipped.lengths[way][i] = clv_splat(length);
        }
        clv_fan_rays shaded = clipped;
        clv_clip_fans_portable(&room->casters.all, any_caster, &clipped);
        clv_shade_fans_portable(&room->casters.all, any_caster, &shaded);
        for (uint32_t way = 0; way < clipped.fan.count; way++) {
            for (uint32_t i = 0; i < 8 * clipped.packets; i++, all++) {
                const clv_vec3 from = lane3(&points[i / 8], i % 8), heading = clipped.fan.ways[way];
                assert_ends_at(room, from, heading, length, clipped.lengths[way][i / 8][i % 8]);
                open +=
                    assert_open_if_clear(room, from, heading, length, shaded.lengths[way][i / 8][i % 8] > 0);
            }
        }
    }
    assert_in_range(open, all / 10, all - all / 10);
}

static void sight_lines_are_cut_by_what_stands_between(void **state) {
    cluttered_room *room = *state;
    int open = 0, all = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        vec8 points[CLV_FAN_PACKETS];
        clv_sight_lines lines = {points, 1 + trial % CLV_FAN_PACKETS, .count = CLV_FAN_WAYS - trial % 3};
        lines.bounds = scatter_points(room, points, lines.packets);
        memset(lines.open, 0xff, sizeof lines.open);
        for (uint32_t target = 0; target < lines.count; target++) lines.targets[target] = point_in_room(room);
        clv_cut_sight_lines_portable(&room->casters.all, any_caster, &lines);
        for (uint32_t target = 0; target < lines.count; target++) {
            for (uint32_t i = 0; i < 8 * lines.packets; i++, all++) {
                const clv_vec3 from = lane3(&points[i / 8], i % 8);
                open += assert_open_if_clear(room, from, along(lines.targets[target], from, -1), 1,
                                             lines.open[target][i / 8] >> i % 8 & 1);
            }
        }
    }
    assert_in_range(open, all / 10, all - all / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fan_from_one_point_finds_each_first_hit),
        cmocka_unit_test(fans_from_many_points_are_clipped_and_shaded),
        cmocka_unit_test(sight_lines_are_cut_by_what_stands_between),
    };
    return cmocka_run_group_tests(tests, build_room, free_room);
}
