/* Many threads query one level and one world. tools/test thread runs this under ThreadSanitizer. */
#include "fuzz/targets.h"
#include "support/maps.h"

#include <cleave/move.h>

#include <pthread.h>

enum { THREADS = 6, QUERIES = 200 };

typedef struct {
    const clv_level *level;
    const clv_world *world;
    double sum; /* of every answer */
} visit;

static void *ask(void *context) {
    visit *job = context;
    query_level(job->level);
    const clv_surroundings around = clv_world_surroundings(job->world);
    const clv_move_options options = clv_move_defaults();
    clv_player player = {.origin = {-40, 0, 40}};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < QUERIES; i++) {
        const clv_vec3 way = clv_narrow(random_direction(&seed));
        clv_player_move(&player, &(clv_move_input){.x = way.x, .y = way.y}, 0.05f, &options, &around);
        const clv_sweep sweep = {
            player.origin, {200 * way.x, 200 * way.y, 200 * way.z}, .box = PLAYER, .mask = CLV_BLOCKS_PLAYER};
        job->sum += player.origin.x + clv_world_sweep(job->world, &sweep).fraction +
                    clv_sweep_box(job->level, &sweep).fraction +
                    (double)clv_world_pairs(job->world, NULL, NULL, 0);
    }
    return NULL;
}

static void add_bodies(clv_world *world) {
    const clv_vec3 corners[] = {{-90, 40, 0}, {-20, 40, 0}, {-50, 60, 90}};
    const clv_trimesh_source mesh = {.vertices = corners, .vertex_count = 3, .triangle_count = 1};
    clv_body_options bodies[] = {clv_body_defaults(), clv_body_defaults(), clv_body_defaults()};
    bodies[0].volume = clv_volume_fit(CLV_ORIENTED_BOX, corners, 3);
    bodies[1].mesh = &mesh;
    bodies[2].model = 1;
    for (size_t i = 0; i < CLV_COUNT_OF(bodies); i++) assert_true(clv_body_add(world, &bodies[i], NULL));
}

static void threads_get_the_answers_of_one(void **state) {
    file_bytes file;
    for (uint32_t kind = 0; (file = bsp_seed(kind)).data; kind++) {
        clv_level *level = load_bytes(file);
        clv_world *world = clv_world_create(level, NULL);
        add_bodies(world);
        pthread_t threads[THREADS];
        visit visits[THREADS], alone = {level, world, 0};
        for (uint32_t i = 0; i < THREADS; i++) {
            visits[i] = alone;
            assert_int_equal(pthread_create(&threads[i], NULL, ask, &visits[i]), 0);
        }
        for (uint32_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
        ask(&alone);
        assert_true(alone.sum != 0);
        for (uint32_t i = 0; i < THREADS; i++) assert_near(visits[i].sum, alone.sum, 0);
        clv_world_free(world);
        clv_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_get_the_answers_of_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
