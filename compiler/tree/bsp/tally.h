/* Counts the boxes on each side of a plane, eight at a time. */
#ifndef CLV_BSP_TALLY_H
#define CLV_BSP_TALLY_H

#include "geometry/vec.h"
#include "simd/dispatch.h"

typedef struct {
    _Alignas(32) float centre[3][8];
    float half[3][8];
} clv_box_group;

typedef struct {
    uint32_t front, back, across; /* a box that lies flat in the plane is in none of these */
} clv_tally;

/* `count` is of boxes. `across` gets a bit for each box that the plane passes through. */
CLV_WIDE_DECLARE(clv_tally, clv_tally_boxes, const clv_box_group *groups, uint32_t count,
                 const clv_plane *plane, uint8_t *across);

#endif
