/* What each game takes for granted. */
#include "level/level.h"

#define BOX(half_width, bottom, top)                                                                         \
    {                                                                                                        \
        {-(half_width), -(half_width), bottom}, {                                                            \
            half_width, half_width, top                                                                      \
        }                                                                                                    \
    }

static const clv_conventions conventions[] = {
    {"Quake", CLV_DIALECT_QUAKE, BOX(16, -24, 32), BOX(16, -24, 32), 22, CLV_BLOCKS_PLAYER, CLV_FULL_LIGHT},
    {"Half-Life", CLV_DIALECT_HALF_LIFE, BOX(16, -36, 36), BOX(16, -18, 18), 28, CLV_BLOCKS_PLAYER,
     CLV_FULL_LIGHT},
    {"Quake 2", CLV_DIALECT_QUAKE2, BOX(16, -24, 32), BOX(16, -24, 4), 22,
     CLV_BLOCKS_SHOTS | CLV_MONSTER_CLIP, CLV_FULL_LIGHT},
    {"Quake 3", CLV_DIALECT_QUAKE3, BOX(15, -24, 32), BOX(15, -24, 16), 26, CLV_BLOCKS_PLAYER | CLV_BOT_CLIP,
     CLV_FULL_LIGHT / 2},
};

clv_conventions clv_level_conventions(const clv_level *level) {
    return conventions[level->dialect];
}
