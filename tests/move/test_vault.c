/* Plays the example game to its end, with a player who knows only what a person would. */
#include "support/allocations.h"
#include "support/maps.h"
#include "vault/game.h"

enum { ROOM = 1 << 13, LONGEST = 60 * 60 };

typedef struct {
    uint8_t bytes[ROOM];
    size_t size;
} saved;

static map *source;

static int compile_vault(void **state) {
    source = map_new();
    source->options = clv_compile_defaults();
    source->level = clv_compile(VAULT_MAP, &source->options, NULL);
    return !source->level;
}

static int free_vault(void **state) {
    map_free(source);
    return 0;
}

static saved save(const game *vault) {
    saved kept = {0};
    kept.size = game_save(vault, kept.bytes, ROOM);
    assert_in_range(kept.size, 1, ROOM);
    return kept;
}

/* Shoots a guard that it sees, stepping from side to side, and else makes for the vault. */
static game_input choose(const game *vault) {
    const clv_visitor *me = &vault->visitors[PLAYER_INDEX];
    const clv_vec3 at = me->player.origin;
    for (uint32_t who = 1; who < vault->play.visitor_count; who++) {
        const clv_vec3 guard = vault->visitors[who].player.origin;
        const clv_sweep look = {at, guard, .mask = CLV_BLOCKS_SIGHT, .filter.asker = me->body};
        if (clv_world_sweep(vault->world, &look).body != vault->visitors[who].body) continue;
        return (game_input){.right = vault->state.ticks / 25 % 2 ? 0.4f : -0.4f,
                            .yaw = (float)clv_heading_of(clv_sub(clv_widen(guard), clv_widen(at))),
                            .fire = true};
    }
    bool waits = false;
    for (uint32_t who = 1; who < vault->play.visitor_count; who++)
        waits |= vault->state.fighters[who].awake && vault->state.fighters[who].health;
    if (waits && (at.x < 0 || at.x > 340)) return (game_input){0};
    return (game_input){1, .yaw = (float)clv_heading_of(V(100, -at.y, 0))};
}

static bool is_over(const game *vault) {
    return vault->state.won || !vault->state.fighters[PLAYER_INDEX].health || vault->state.ticks == LONGEST;
}

static void play_tick(game *vault) {
    const game_input input = choose(vault);
    game_tick(vault, &input);
}

static void it_is_won_by_shooting_the_guards_who_come_through_the_doors(void **state) {
    game *vault = game_create(source->level, NULL);
    uint32_t openers = 0; /* a bit for each */
    count_allocations();
    while (!is_over(vault)) {
        play_tick(vault);
        for (const clv_event *each = vault->play.events; each < vault->play.events + vault->play.event_count;
             each++)
            if (each->kind == CLV_EVENT_STARTED &&
                !strcmp(clv_entity_value(source->level, each->entity, "classname"), "func_door"))
                openers |= 1u << each->visitor;
    }
    assert_int_equal(count_allocations(), 0);
    assert_true(vault->state.won && !vault->play.events_lost);
    assert_int_equal(openers | 1 << PLAYER_INDEX, 0xf);
    for (uint32_t who = 1; who <= 3; who++) assert_int_equal(vault->state.fighters[who].health, 0);
    assert_string_equal(vault->message, "The vault opens.");
    game_free(vault);
}

static void a_player_who_never_shoots_is_held_at_the_gate_and_dies(void **state) {
    game *vault = game_create(source->level, NULL);
    while (!is_over(vault))
        game_tick(vault,
                  &(game_input){1, .jump = true, .right = vault->state.ticks % 60 < 30 ? 0.1f : -0.1f});
    assert_false(vault->state.won);
    assert_int_equal(vault->state.fighters[PLAYER_INDEX].health, 0);
    game_free(vault);
}

static void a_loaded_game_goes_on_identically(void **state) {
    game *first = game_create(source->level, NULL);
    while (!is_over(first)) play_tick(first);
    const saved end = save(first);
    for (uint32_t stop = 30; stop < first->state.ticks; stop += 97) {
        game *before = game_create(source->level, NULL), *after = game_create(source->level, NULL);
        while (before->state.ticks < stop) play_tick(before);
        saved kept = save(before);
        assert_true(game_load(after, kept.bytes, kept.size, NULL));
        kept.bytes[kept.size - 20] ^= 1; /* in the game's own part */
        assert_false(game_load(after, kept.bytes, kept.size, NULL));
        while (!is_over(after)) play_tick(after);
        assert_memory_equal(save(after).bytes, end.bytes, end.size);
        game_free(before);
        game_free(after);
    }
    game_free(first);
}

/* One guardroom's lamp is red, and the other's blue. */
static void guards_are_lit_by_the_level(void **state) {
    game *vault = game_create(source->level, NULL);
    game_picture picture;
    game_show(vault, &picture);
    const clv_prop *guards = picture.props.at + picture.props.count - 2;
    for (uint32_t i = 0; i < 2; i++) {
        const clv_vec light =
            clv_add(clv_widen(guards[i].light.ambient), clv_widen(guards[i].light.directed));
        assert_true(guards[i].model == vault->guard_model && guards[i].has_light);
        assert_true(i ? light.z > 1.3 * light.x : light.x > 1.3 * light.z);
    }
    game_free(vault);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_won_by_shooting_the_guards_who_come_through_the_doors),
        cmocka_unit_test(a_player_who_never_shoots_is_held_at_the_gate_and_dies),
        cmocka_unit_test(a_loaded_game_goes_on_identically),
        cmocka_unit_test(guards_are_lit_by_the_level),
    };
    return cmocka_run_group_tests(tests, compile_vault, free_vault);
}
