/* What a map may hold, with the maps that it places. docs/mapping.md states these. */
#ifndef CLV_LIMITS_H
#define CLV_LIMITS_H

enum {
    CLV_MAX_ENTITIES = 1 << 20,
    CLV_MAX_BRUSHES = 1 << 21,
    CLV_MAX_SIDES = 1 << 23,
    CLV_MAX_BRUSH_SIDES = 1 << 10, /* shaping a brush takes time by their square */
    CLV_MAX_LIGHTMAPS = 1 << 22,   /* of the largest size, which the drawn surfaces would fill */
};

#endif
