/* A restored game goes on as the first did, and nothing else is taken for one. */
#include "base/table.h"
#include "support/allocations.h"
#include "support/corridor.h"
#include "support/crowds.h"

enum { VISITORS = 8, ROOM = 1 << 14 };

typedef struct {
    uint8_t bytes[ROOM];
    size_t size;
} saved;

/* Every kind of actor that any of the games has. A game ignores the classes that it lacks. */
static map *fairground(void) {
    map *source = map_with_room();
    add_brush(source, "func_door", "angle 0 wait 0.3 target relay", V(-256, 0, 0), V(-190, 8, 90));
    add_brush(source, "func_door", "angle -1 spawnflags 32 targetname a", V(190, 0, 0), V(256, 8, 90));
    add_brush(source, "func_door_secret", "targetname a wait 0.5 speed 300", V(0, 230, 0), V(40, 246, 60));
    add_brush(source, "func_plat", "height 60", V(-100, 120, 56), V(0, 220, 64));
    add_brush(source, "func_button", "angle 270 target a wait 0.2 spawnflags 256", V(-200, -256, 0),
              V(0, -240, 60));
    add_brush(source, "func_train", "target p speed 150", V(0, 0, 0), V(80, 80, 8));
    add_mark(source, "path_corner", "targetname p target q speed 220 wait 0.2", V(-150, -150, 2));
    add_mark(source, "path_corner", "targetname q target p pathtarget lamp message lamp", V(100, -150, 2));
    add_brush(source, "func_rotating", "spawnflags 1 targetname b", V(-60, -8, 0), V(60, 8, 12));
    add_box(source, V(-4, -4, 0), V(4, 4, 8), "origin");
    add_brush(source, "func_door_rotating", "distance 80 wait 0.4", V(100, 100, 0), V(180, 108, 80));
    add_box(source, V(96, 96, 0), V(104, 104, 8), "origin");
    add_brush(source, "func_wall", "targetname b spawnflags 6", V(220, 200, 0), V(256, 256, 30));
    add_brush(source, "func_breakable", "targetname late", V(-256, 200, 0), V(-220, 256, 30));
    add_brush(source, "trigger_multiple", "target relay wait 0.3 message Hello", V(-150, -100, 0),
              V(150, -40, 60));
    add_brush(source, "trigger_teleport", "target q", V(200, -256, 0), V(256, -200, 60));
    add_brush(source, "trigger_push", "angle -1 speed 30", V(-256, -150, 0), V(-220, -100, 10));
    add_brush(source, "trigger_changelevel", "", V(-256, 40, 0), V(256, 90, 60));
    add_mark(source, "trigger_relay", "targetname relay target b delay 0.7", V(0, 0, 99));
    add_mark(source, "trigger_counter", "targetname b count 6 target late killtarget victim", V(0, 0, 99));
    add_mark(source, "func_timer", "spawnflags 1 wait 0.9 target lamp", V(0, 0, 99));
    add_mark(source, "light", "targetname lamp style 32", V(0, 0, 99));
    add_mark(source, "monster_dog", "targetname victim", V(0, 0, 99));
    return source;
}

static crowd *fill(const clv_level *level, uint32_t spare_bodies) {
    crowd *all = crowd_new(level, spare_bodies);
    for (uint32_t i = 0; i < VISITORS; i++)
        add_visitor(all, (clv_role)(1 + i % 3), P(-160 + 45.0f * (float)i, i % 2 ? 60 : -70, 120), i < 6);
    return all;
}

static saved save(const crowd *all) {
    saved state = {0};
    state.size = clv_movers_save(all->movers, &all->play, NULL, 0, state.bytes, ROOM);
    assert_in_range(state.size, 1, ROOM);
    return state;
}

/* A quarter of a second, whose inputs go by its number. Returns a hash of all that a game can see of it. */
static uint64_t play_round(crowd *all, uint64_t round) {
    uint64_t seed = round + 1, hash = 0;
    for (uint32_t i = 0; i < VISITORS; i++) {
        const clv_vec way = random_direction(&seed);
        all->inputs[i] = (clv_move_input){(float)way.x, (float)way.y, way.z > 0.7, .crouch = way.z < -0.7};
    }
    forget_events(all);
    if (round % 7 == 3) clv_movers_fire(all->movers, &all->play, "a", 1);
    if (round % 5 == 0) all->visitors[5].role = round % 2 ? CLV_ROLE_ABSENT : CLV_ROLE_MONSTER;
    play_for(all, 0.25);
    for (const clv_event *each = all->events; each < all->events + all->play.event_count; each++)
        hash = clv_hash_mix(
            hash, clv_hash_bytes((uint32_t[]){each->kind, each->entity, each->other, each->visitor}, 16));
    for (uint32_t i = 0; i < VISITORS; i++)
        hash = clv_hash_mix(hash, clv_hash_bytes(&all->visitors[i].player.origin, sizeof(clv_vec3)));
    return hash;
}

static uint64_t hash_of_picture(crowd *all) {
    clv_atmosphere air = {0};
    clv_movers_set_styles(all->movers, &air);
    uint64_t hash = clv_hash_bytes(air.styles, sizeof air.styles);
    const clv_props props = clv_movers_props(all->movers, 0.5f);
    for (const clv_prop *prop = props.at; prop < props.at + props.count; prop++)
        hash = clv_hash_mix(hash + prop->alternate,
                            clv_hash_bytes(&(clv_pose){prop->offset, prop->angles}, sizeof(clv_pose)));
    return hash;
}

/* Each round is played again from its start: in a new world with other handles, and in one that is kept
 * running through other rounds, as in a rollback. */
static void a_restored_game_goes_on_identically(void **state) {
    for (clv_dialect dialect = CLV_DIALECT_QUAKE; dialect <= CLV_DIALECT_QUAKE3; dialect++) {
        map *source = fairground();
        const clv_level *level = compile_as(source, dialect);
        crowd *first = fill(level, 0), *rolled = fill(level, 0);
        uint32_t kinds = 0;
        for (uint32_t round = 0; round < 20; round++) {
            const saved before = save(first);
            const uint64_t picture = hash_of_picture(first), seen = play_round(first, round);
            const saved after = save(first);
            for (size_t i = 0; i < first->play.event_count; i++) kinds |= 1u << first->events[i].kind;
            crowd *again = round % 2 ? rolled : fill(level, 2 * round);
            if (again == rolled) play_round(rolled, 1000 + round);
            assert_true(
                clv_movers_restore(again->movers, &again->play, NULL, 0, before.bytes, before.size, NULL));
            assert_true(hash_of_picture(again) == picture && play_round(again, round) == seen);
            assert_memory_equal(save(again).bytes, after.bytes, after.size);
            if (again != rolled) crowd_free(again);
        }
        const uint32_t wanted = (1u << (CLV_EVENT_FIRED + 1)) - 1 - (1u << CLV_EVENT_CRUSHED);
        assert_int_equal(kinds & wanted, wanted);
        crowd_free(first);
        crowd_free(rolled);
        map_free(source);
    }
}

static void a_game_rolls_back_to_before_a_visitor_came(void **state) {
    map *source = fairground();
    crowd *all = fill(compile_room(source), 0);
    saved kept = {0};
    uint16_t own = 7;
    kept.size = clv_movers_save(all->movers, &all->play, &own, sizeof own, kept.bytes, ROOM);
    const uint64_t seen = play_round(all, 0);
    const clv_body late = all->visitors[add_visitor(all, CLV_ROLE_MONSTER, P(0, 0, 200), true)].body;
    play_round(all, 1);

    clv_saved_sizes sizes = {0};
    clv_error error;
    assert_false(clv_movers_saved_sizes(all->movers, kept.bytes, kept.size - 1, &sizes, &error));
    assert_contains(error.message, "damaged");
    assert_true(clv_movers_saved_sizes(all->movers, kept.bytes, kept.size, &sizes, NULL));
    assert_true(sizes.visitor_count == VISITORS && sizes.own_size == sizeof own);
    clv_body_remove(all->world, late);
    all->play.visitor_count = sizes.visitor_count;
    own = 0;
    assert_true(
        clv_movers_restore(all->movers, &all->play, &own, sizes.own_size, kept.bytes, kept.size, NULL));
    assert_int_equal(own, 7);
    assert_true(play_round(all, 0) == seen);
    crowd_free(all);
    map_free(source);
}

static void steps_and_saves_allocate_nothing(void **state) {
    map *source = fairground();
    crowd *all = fill(compile_room(source), 14);
    count_allocations();
    const saved start = save(all);
    for (uint32_t round = 0; round < 30; round++) play_round(all, round);
    assert_true(clv_movers_restore(all->movers, &all->play, NULL, 0, start.bytes, start.size, NULL));
    assert_int_equal(count_allocations(), 0);
    crowd_free(all);
    map_free(source);
}

/* They spread from one cell of the world's tree to many. */
static void a_swarm_of_movers_allocates_nothing(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_wall", "", V(-1, -1, 9), V(1, 1, 11));
    for (int i = 0; i < 1500; i++) {
        char keys[99];
        snprintf(keys, sizeof keys, "model *1 targetname go spawnflags 4 speed 900 lip %d angles %d,%d,0", -i,
                 i % 170, 7 * i);
        add_mark(source, "func_door", keys, V(0, 0, 100));
    }
    crowd *all = crowd_new(compile_room(source), 0);
    count_allocations();
    assert_int_equal(clv_movers_fire(all->movers, &all->play, "go", CLV_NONE), 1500);
    for (int step = 0; step < 40; step++) clv_movers_step(all->movers, &all->play, 0.05f);
    assert_int_equal(count_allocations(), 0);
    assert_int_equal(all->play.event_count, 3 * 1500);
    crowd_free(all);
    map_free(source);
}

static void assert_refused(crowd *all, const void *bytes, size_t size, const char *cause) {
    const saved before = save(all);
    clv_error error;
    assert_false(clv_movers_restore(all->movers, &all->play, NULL, 0, bytes, size, &error));
    assert_int_equal(error.code, CLV_ERROR_INPUT);
    assert_contains(error.message, cause);
    assert_memory_equal(save(all).bytes, before.bytes, before.size);
}

static void a_state_of_something_else_is_refused(void **state) {
    map *source = fairground(), *other = fairground();
    add_box(other, V(1, 2, 200), V(33, 35, 211), "wall");
    const clv_level *level = compile_room(source);
    crowd *all = fill(level, 0), *elsewhere = fill(compile_room(other), 0), *empty = crowd_new(level, 0);
    play_round(all, 0);
    saved kept = save(all);
    assert_refused(elsewhere, kept.bytes, kept.size, "another level");
    assert_refused(empty, kept.bytes, kept.size, "another number of visitors");
    assert_refused(all, NULL, 0, "not a saved state");
    assert_refused(all, kept.bytes, kept.size + 1, "damaged");
    assert_false(clv_movers_restore(all->movers, &all->play, &(uint32_t){0}, 4, kept.bytes, kept.size, NULL));
    clv_movers *hard = clv_movers_create(level, empty->world, CLV_GAME_HARD, NULL);
    assert_false(clv_movers_restore(hard, &all->play, NULL, 0, kept.bytes, kept.size, NULL));
    clv_movers_free(hard);

    clv_level *loaded = load_bytes(saved_bytes(level));
    crowd *from_file = fill(loaded, 0);
    assert_true(
        clv_movers_restore(from_file->movers, &from_file->play, NULL, 0, kept.bytes, kept.size, NULL));
    kept.bytes[4]++;
    assert_refused(all, kept.bytes, kept.size, "version");

    uint8_t untouched[ROOM] = {0};
    assert_int_equal(clv_movers_save(all->movers, &all->play, NULL, 0, untouched, kept.size - 1), kept.size);
    assert_int_equal(untouched[0], 0);
    crowd_free(all);
    crowd_free(elsewhere);
    crowd_free(empty);
    crowd_free(from_file);
    clv_level_free(loaded);
    map_free(source);
    map_free(other);
}

/* Damage that comes with the right hash is either refused, or harmless. */
static void a_damaged_state_is_refused(void **state) {
    map *source = fairground();
    crowd *all = fill(compile_room(source), 0);
    for (uint32_t round = 0; round < 4; round++) play_round(all, round);
    const saved kept = save(all);
    uint32_t refused = 0;
    for (size_t at = 0; at < kept.size; at++) {
        uint8_t *copy = test_malloc(kept.size);
        memcpy(copy + kept.size - at, kept.bytes, at);
        assert_false(clv_movers_restore(all->movers, &all->play, NULL, 0, copy + kept.size - at, at, NULL));
        memcpy(copy, kept.bytes, kept.size);
        copy[at] ^= at % 3 ? 1 : 0xfe;
        assert_false(clv_movers_restore(all->movers, &all->play, NULL, 0, copy, kept.size, NULL));
        const uint64_t hash = clv_hash_bytes(copy, kept.size - sizeof hash);
        memcpy(copy + kept.size - sizeof hash, &hash, sizeof hash);
        refused += !clv_movers_restore(all->movers, &all->play, NULL, 0, copy, kept.size, NULL);
        forget_events(all);
        clv_movers_fire(all->movers, &all->play, "a", 0);
        clv_movers_step(all->movers, &all->play, 0.1f);
        test_free(copy);
    }
    assert_true(refused > 50);
    crowd_free(all);
    map_free(source);
}

/* A change here breaks saved games, and so needs a new version. */
static void the_bytes_are_the_same_everywhere(void **state) {
    clv_level *level = load_bytes(corridor_file((corridor_form){.dialect = CLV_DIALECT_QUAKE2}));
    crowd *all = crowd_new(level, 0);
    add_visitor(all, CLV_ROLE_MONSTER, corridor_place(0), true);
    assert_true(clv_movers_work(all->movers, &all->play, DOOR_ENTITY, 0));
    clv_movers_step(all->movers, &all->play, 0.25f);
    const saved kept = save(all);
    assert_memory_equal(kept.bytes, "CLVS\1\0\0\0", 8);
    assert_int_equal(clv_hash_bytes(kept.bytes, kept.size), UINT64_C(0x1dfcf1e5591fdbe6));
    crowd_free(all);
    clv_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_game_goes_on_identically),
        cmocka_unit_test(a_game_rolls_back_to_before_a_visitor_came),
        cmocka_unit_test(steps_and_saves_allocate_nothing),
        cmocka_unit_test(a_swarm_of_movers_allocates_nothing),
        cmocka_unit_test(a_state_of_something_else_is_refused),
        cmocka_unit_test(a_damaged_state_is_refused),
        cmocka_unit_test(the_bytes_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
