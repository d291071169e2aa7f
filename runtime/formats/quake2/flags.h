/* The bits of Quake 2's contents and of its surfaces' flags, as its maps, textures and levels all have them.
 */
#ifndef CLV_QUAKE2_FLAGS_H
#define CLV_QUAKE2_FLAGS_H

#include <stdint.h>

enum {
    CLV_Q2_SOLID = 0x1,
    CLV_Q2_WINDOW = 0x2,
    CLV_Q2_AUX = 0x4, /* mist, but drawn from outside only */
    CLV_Q2_LAVA = 0x8,
    CLV_Q2_SLIME = 0x10,
    CLV_Q2_WATER = 0x20,
    CLV_Q2_MIST = 0x40,
    CLV_Q2_SHOT_CLIP = 0x4000, /* in the re-release */
    CLV_Q2_AREA_PORTAL = 0x8000,
    CLV_Q2_PLAYER_CLIP = 0x10000,
    CLV_Q2_MONSTER_CLIP = 0x20000,
    CLV_Q2_FIRST_CURRENT = 0x40000, /* of six, in the order of CLV_CURRENT's */
    CLV_Q2_ORIGIN = 0x1000000,
    CLV_Q2_DETAIL = 0x8000000,
    CLV_Q2_TRANSLUCENT = 0x10000000,
    CLV_Q2_LADDER = 0x20000000,

    CLV_Q2_LIQUID = CLV_Q2_LAVA | CLV_Q2_SLIME | CLV_Q2_WATER,
    CLV_Q2_VISIBLE = CLV_Q2_SOLID | CLV_Q2_WINDOW | CLV_Q2_AUX | CLV_Q2_LIQUID | CLV_Q2_MIST,
    CLV_Q2_CURRENTS = 0x3f * CLV_Q2_FIRST_CURRENT,
};

enum {
    CLV_Q2_SIDE_LIGHT = 0x1, /* as bright as the side's value */
    CLV_Q2_SIDE_SLICK = 0x2,
    CLV_Q2_SIDE_SKY = 0x4,
    CLV_Q2_SIDE_WARP = 0x8,
    CLV_Q2_SIDE_THIRD_OPAQUE = 0x10,
    CLV_Q2_SIDE_TWO_THIRDS_OPAQUE = 0x20,
    CLV_Q2_SIDE_FLOWING = 0x40,
    CLV_Q2_SIDE_NO_DRAW = 0x80,
    CLV_Q2_SIDE_HINT = 0x100,
    CLV_Q2_SIDE_SKIP = 0x200,
    CLV_Q2_SIDE_ALPHA_TEST = 0x2000000,

    CLV_Q2_SIDE_BLENDED = CLV_Q2_SIDE_THIRD_OPAQUE | CLV_Q2_SIDE_TWO_THIRDS_OPAQUE,
    CLV_Q2_SIDE_UNLIT = CLV_Q2_SIDE_SKY | CLV_Q2_SIDE_WARP | CLV_Q2_SIDE_BLENDED,
};

/* From the game's contents to a level's, and back. Bits that the other lacks are dropped. */
uint32_t clv_quake2_contents_of(uint32_t stored);
uint32_t clv_quake2_stored_contents(uint32_t contents);

#endif
