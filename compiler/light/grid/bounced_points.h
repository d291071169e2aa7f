/* Bounced light in the grid. Its rays are cast in one batch, for the points that geometry alone chooses. */
#ifndef CLV_GRID_BOUNCED_POINTS_H
#define CLV_GRID_BOUNCED_POINTS_H

#include "light/bounce/bounce.h"
#include "light/grid/field.h"

/* A level's bounced light, solved. */
typedef struct {
    const clv_light_buffer *buffers;
    const clv_transport *transport;
    const clv_bounce *bounce;
} clv_solved_bounce;

typedef struct {
    clv_bounce light;       /* whose probes are the chosen points, brick after brick */
    const uint32_t *firsts; /* of each brick */
} clv_bounced_points;

/* False when memory runs out or the compile is stopped. */
bool CLV_WIDE(clv_bounce_to_grid)(clv_arena *arena, const clv_lighting *job, const clv_solved_bounce *solved,
                                  clv_bounced_points *bounced);

/* Fills an empty field. */
void CLV_WIDE(clv_fill_with_bounce)(clv_light_field *field, const clv_bounced_points *bounced,
                                    uint32_t brick);

#endif
