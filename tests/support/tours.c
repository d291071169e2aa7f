#include "support/tours.h"

void add_key_list(map *source, const char *keys) {
    char name[32], value[32];
    for (int used = 0; sscanf(keys, "%31s %31s%n", name, value, &used) == 2; keys += used) {
        for (char *comma = value; (comma = strchr(comma, ','));) *comma = ' ';
        add_text(source, "\"%s\" \"%s\"\n", name, value);
    }
}

void add_brush(map *source, const char *classname, const char *keys, clv_vec low, clv_vec high) {
    add_entity(source, classname);
    add_key_list(source, keys);
    add_box(source, low, high, "wall");
}

void add_mark(map *source, const char *classname, const char *keys, clv_vec origin) {
    add_point(source, classname, origin);
    add_key_list(source, keys);
}

clv_level *compile_as(map *source, clv_dialect dialect) {
    clv_level *level = compile_room(source);
    level->dialect = dialect;
    return level;
}

tour start_in_game(map *source, clv_vec3 origin, clv_dialect dialect, clv_game_mode mode) {
    clv_level *level = compile_as(source, dialect);
    tour walk = {source, clv_world_create(level, NULL), .options = clv_level_walker(level),
                 .player.origin = origin};
    walk.movers = clv_movers_create(level, walk.world, mode, NULL);
    assert_non_null(walk.movers);
    return walk;
}

tour start_in_mode(map *source, clv_vec3 origin, clv_game_mode mode) {
    return start_in_game(source, origin, CLV_DIALECT_QUAKE, mode);
}

tour start(map *source, clv_vec3 origin) {
    return start_in_mode(source, origin, CLV_GAME_NORMAL);
}

void finish(tour *walk) {
    clv_movers_free(walk->movers);
    clv_world_free(walk->world);
    map_free(walk->source);
}

void run_with(tour *walk, double seconds, clv_move_input input) {
    const clv_surroundings surroundings = clv_world_surroundings(walk->world);
    for (long tick = lround(seconds / TICK); tick > 0; tick--) {
        clv_player_move(&walk->player, &input, TICK, &walk->options, &surroundings);
        const clv_mover_events events =
            clv_movers_tick(walk->movers, &(clv_riders){.visitor = {&walk->player, &walk->options}}, TICK);
        if (events.teleported || events.message || events.in_peril) walk->seen = events;
        const clv_vec3 at = walk->player.origin;
        assert_false(
            clv_world_sweep(walk->world, &(clv_sweep){at, at, clv_player_box(&walk->player, &walk->options),
                                                      .mask = CLV_BLOCKS_PLAYER})
                .start_solid);
    }
}

void run(tour *walk, double seconds, float x, float y) {
    run_with(walk, seconds, (clv_move_input){.x = x, .y = y});
}

clv_prop prop_of(tour *walk, uint32_t model) {
    const clv_props props = clv_movers_props(walk->movers, 1);
    for (uint32_t i = 0; i < props.count; i++)
        if (props.at[i].model == model) return props.at[i];
    return (clv_prop){0};
}
