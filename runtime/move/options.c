/* The ready-made players: each game's, and a person. */
#include "base/text.h"
#include "geometry/vec.h"

#include <cleave/move.h>

clv_move_options clv_move_defaults(void) {
    return (clv_move_options){
        .box = {{-16, -16, -24}, {16, 16, 32}},
        .eye_height = 22,
        .crouch_drop = 24,
        .step_height = 18,
        .steepest = 0.7f,
        .gravity = 800,
        .walk_speed = 320,
        .crouch_speed = 120,
        .swim_speed = 224,
        .sink_speed = 40,
        .jump_speed = 270,
        .acceleration = 10,
        .air_acceleration = 1.5f,
        .swim_acceleration = 4,
        .mask = CLV_BLOCKS_PLAYER,
        .climb_speed = 200,
        .friction = 1,
    };
}

static clv_move_options player_of_game(const clv_level *level) {
    static const struct {
        float walk, crouch, swim, jump;
    } speeds[] = {[CLV_DIALECT_HALF_LIFE] = {320, 107, 256, 268},
                  [CLV_DIALECT_QUAKE2] = {300, 100, 150, 270},
                  [CLV_DIALECT_QUAKE3] = {320, 80, 160, 270}};
    const clv_conventions game = clv_level_conventions(level);
    clv_move_options options = clv_move_defaults();
    if (game.dialect == CLV_DIALECT_QUAKE) return options;
    options.box = game.player_box;
    options.eye_height = game.eye_height;
    options.crouch_drop =
        (game.player_box.max.z - game.player_box.min.z) - (game.ducked_box.max.z - game.ducked_box.min.z);
    options.walk_speed = speeds[game.dialect].walk;
    options.crouch_speed = speeds[game.dialect].crouch;
    options.swim_speed = speeds[game.dialect].swim;
    options.jump_speed = speeds[game.dialect].jump;
    if (game.dialect == CLV_DIALECT_QUAKE3) options.climb_speed = 0;
    options.air_acceleration = 1;
    options.keeps_momentum = true;
    options.steps_in_air = true; /* which in Half-Life stands for ducking in a jump */
    float gravity = 0;
    if (game.dialect != CLV_DIALECT_HALF_LIFE && clv_entity_numbers(level, 0, "gravity", &gravity, 1) &&
        gravity > 0)
        options.gravity = (float)clv_min(gravity, CLV_WORLD_LIMIT);
    return options;
}

clv_move_options clv_level_walker(const clv_level *level) {
    clv_move_options options = player_of_game(level);
    const char *kind = clv_entity_value(level, 0, "_walker");
    if (!kind || !clv_same_name(kind, "human")) return options;
    const float metre = (float)CLV_METRE, feet = options.box.min.z;
    options.box = (clv_box){{-0.22f * metre, -0.22f * metre, feet},
                            {0.22f * metre, 0.22f * metre, feet + 1.72f * metre}};
    options.eye_height = feet + 1.62f * metre;
    options.step_height = 0.3f * metre;
    options.gravity = 15 * metre;
    options.walk_speed = 4 * metre;
    options.crouch_speed = options.swim_speed = 1.5f * metre;
    options.jump_speed = 4.5f * metre;
    return options;
}

float clv_level_friction(const void *level, const clv_hit *floor) {
    return floor->texture != CLV_NONE && clv_level_texture(level, floor->texture).flags & CLV_TEXTURE_SLICK
               ? 0
               : 1;
}
