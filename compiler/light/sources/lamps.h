/* Point lights and spotlights. */
#ifndef CLV_SOURCES_LAMPS_H
#define CLV_SOURCES_LAMPS_H

#include "light/sources/reader.h"

/* _deviance spreads a lamp over a ball, for soft shadows. */
typedef struct {
    double radius;
    uint32_t copies;
} clv_deviance;

clv_deviance clv_read_deviance(const clv_source_reader *read, const clv_entity *entity);

/* All but its position and its reach. */
clv_lamp clv_read_lamp(const clv_source_reader *read, const clv_entity *entity, clv_emission emission);

/* Adds a lamp at a position, or its copies around it. */
void clv_place_lamp(clv_source_reader *read, clv_lamp lamp, clv_deviance spread, clv_vec position);

#endif
