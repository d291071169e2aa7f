/* The two ready-made players: Quake's, and a person. */
#include "base/text.h"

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
    };
}

clv_move_options clv_level_walker(const clv_level *level) {
    clv_move_options options = clv_move_defaults();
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
