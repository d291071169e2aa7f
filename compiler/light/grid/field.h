/* The light of some sources over the open points of one brick. */
#ifndef CLV_GRID_FIELD_H
#define CLV_GRID_FIELD_H

#include "light/bake/buffer.h"
#include "light/grid/open_points.h"

/* Red, green and blue, and from lane CLV_TOWARD on a vector as a clv_directed's. */
typedef clv_f8 clv_point_value;
enum { CLV_TOWARD = 4 };

typedef struct {
    uint32_t style;
    clv_effect effect;
    clv_point_value *values; /* for each open point */
} clv_field_layer;

/* Its memory is the worker's scratch, which may run out. */
typedef struct {
    clv_light_worker *worker;
    const clv_open_points *points;
    CLV_ARRAY(clv_field_layer) layers;
} clv_light_field;

/* Finds or adds a layer. NULL when memory runs out. */
clv_point_value *CLV_WIDE(clv_field_values)(clv_light_field *field, uint32_t style, clv_effect effect);

/* Works out the light at some points. */
typedef void clv_field_sampler(void *user, clv_light_field *field, const uint16_t *slots, uint32_t count);

/* How coarsely some light may be sampled. */
typedef struct {
    uint32_t stride; /* 1, 2 or 4: at least every so many points */
    /* A point takes the mean of two that it sees, if their channels differ by less than this many units of
     * light and this share of their own. */
    float difference, share;
    uint32_t extension; /* a point that sees only one takes that, if it is at most so many steps away */
} clv_coarseness;

/* Samples the points of a lattice, and those between them where a mean will not do (refine.c). */
void CLV_WIDE(clv_fill_field)(clv_light_field *field, clv_coarseness coarseness, clv_field_sampler *sampler,
                              void *user);

/* The sources that are lit as tiles. */
typedef struct {
    const clv_lighting *job; /* whose suns these are */
    clv_indices lamps;
    clv_range suns;
} clv_tile_sources;

/* Those that may reach the field's points, in rising order. */
clv_indices CLV_WIDE(clv_lamps_near_points)(const clv_light_field *field);

/* A sampler, whose user is a clv_tile_sources (point_tiles.c). */
void CLV_WIDE(clv_light_point_tiles)(void *user, clv_light_field *field, const uint16_t *slots,
                                     uint32_t count);

#endif
