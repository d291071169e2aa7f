/* The plain values that every part of Cleave shares. Z is up, and distances are in map units.
 * Paths are UTF-8 on Windows too. */
#ifndef CLEAVE_TYPES_H
#define CLEAVE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Of these headers. docs/installing.md says what a later release keeps. */
#define CLV_VERSION_MAJOR 0
#define CLV_VERSION_MINOR 2
#define CLV_VERSION_PATCH 0

/* A shared library exports what is declared between CLV_BEGIN_API and CLV_END_API, and nothing else. */
#if defined(__GNUC__) && defined(__ELF__)
#define CLV_BEGIN_EXPORTS _Pragma("GCC visibility push(default)")
#define CLV_END_EXPORTS _Pragma("GCC visibility pop")
#else
#define CLV_BEGIN_EXPORTS
#define CLV_END_EXPORTS
#endif

#ifdef __cplusplus
#define CLV_BEGIN_API                                                                                        \
    extern "C" {                                                                                             \
    CLV_BEGIN_EXPORTS
#define CLV_END_API                                                                                          \
    CLV_END_EXPORTS                                                                                          \
    }
#else
#define CLV_BEGIN_API CLV_BEGIN_EXPORTS
#define CLV_END_API CLV_END_EXPORTS
#endif

/* An index that refers to nothing. */
#define CLV_NONE UINT32_MAX

/* Map units in a metre, for meshes and people. */
#define CLV_METRE 32.0

typedef struct {
    float x, y, z;
} clv_vec3;

typedef struct {
    clv_vec3 min, max;
} clv_box;

typedef enum {
    CLV_OK,
    CLV_ERROR_FILE,  /* a file could not be read or written */
    CLV_ERROR_INPUT, /* its contents are wrong or unsupported */
    CLV_ERROR_MEMORY,
    CLV_ERROR_LEAK, /* the map is not sealed */
    CLV_ERROR_OPENGL,
    CLV_ERROR_STOPPED, /* the caller asked for that */
} clv_error_code;

/* Filled in by a function that fails. Every function accepts NULL in its place. */
typedef struct {
    clv_error_code code;
    char message[1024]; /* "FILE:LINE: error: cause", without the parts that do not apply */
} clv_error;

/* What fills a place. Combine the bits to say what stops a sweep. A place in a Quake level has one at most,
 * and in the other games' it may have several. */
enum {
    CLV_EMPTY = 0,
    CLV_SOLID = 1 << 0,
    CLV_SKY = 1 << 1,
    CLV_CLIP = 1 << 2, /* an undrawn brush that stops bodies but not shots or sight */
    CLV_WATER = 1 << 3,
    CLV_SLIME = 1 << 4,
    CLV_LAVA = 1 << 5,
    CLV_WINDOW = 1 << 6, /* stops shots too, but not sight; it always comes with CLV_CLIP */
    CLV_MONSTER_CLIP = 1 << 7,
    CLV_BOT_CLIP = 1 << 8,
    CLV_LADDER = 1 << 9,
    CLV_FOG = 1 << 10, /* and Quake 2's mist */
    CLV_AREA_PORTAL = 1 << 11,
    CLV_TRIGGER = 1 << 12,
    CLV_NO_DROP = 1 << 13,      /* items that fall here are removed */
    CLV_CURRENT_EAST = 1 << 14, /* carries bodies along +X */
    CLV_CURRENT_NORTH = 1 << 15,
    CLV_CURRENT_WEST = 1 << 16,
    CLV_CURRENT_SOUTH = 1 << 17,
    CLV_CURRENT_UP = 1 << 18,
    CLV_CURRENT_DOWN = 1 << 19,

    CLV_LIQUID = CLV_WATER | CLV_SLIME | CLV_LAVA,
    CLV_CURRENT = CLV_CURRENT_EAST | CLV_CURRENT_NORTH | CLV_CURRENT_WEST | CLV_CURRENT_SOUTH |
                  CLV_CURRENT_UP | CLV_CURRENT_DOWN,
    CLV_BLOCKS_SIGHT = CLV_SOLID | CLV_SKY,
    CLV_BLOCKS_SHOTS = CLV_SOLID | CLV_SKY | CLV_WINDOW,
    CLV_BLOCKS_PLAYER = CLV_SOLID | CLV_SKY | CLV_CLIP,
};

/* The colours of 8-bit textures. */
typedef struct {
    uint8_t rgb[256][3];
} clv_palette;

#endif
