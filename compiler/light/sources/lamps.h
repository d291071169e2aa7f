/* Point lights and spotlights. */
#ifndef CLV_SOURCES_LAMPS_H
#define CLV_SOURCES_LAMPS_H

#include "light/sources/reader.h"

/* Bounds a lamp's fade from both sides, so that its light and its reach stay finite. */
#define CLV_GREATEST_FADE 1e6

/* The distance beyond which a lamp gives less than some light. */
double clv_lamp_range(const clv_lamp *lamp, double light);

/* _deviance spreads a lamp over a ball, for soft shadows. */
typedef struct {
    double radius;
    uint32_t copies;
    bool stays; /* even in solid: _nonudge */
} clv_deviance;

clv_deviance clv_read_deviance(const clv_source_reader *read, const clv_entity *entity);

/* All but its position and its reach. */
clv_lamp clv_read_lamp(const clv_source_reader *read, const clv_entity *entity, clv_emission emission);

/* Adds a lamp at a position, or its copies around it. */
void clv_place_lamp(clv_source_reader *read, clv_lamp lamp, clv_deviance spread, clv_vec position);

#endif
