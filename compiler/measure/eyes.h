/* The places where a player could stand, and what the PVS makes an engine draw from each. */
#ifndef CLV_MEASURE_EYES_H
#define CLV_MEASURE_EYES_H

#include "level/level.h"

typedef struct {
    clv_vec3 position;
    uint32_t faces;
} clv_eye;

typedef struct {
    double spacing;
    CLV_ARRAY(clv_eye) list; /* column by column, the highest first */
} clv_eyes;

/* Over every floor, on a grid of at most `across` columns each way. False when memory runs out. */
bool clv_find_eyes(clv_arena *arena, const clv_level *level, uint32_t across, clv_eyes *eyes);

#endif
