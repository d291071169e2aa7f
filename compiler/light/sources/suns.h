/* Directional lights, which shine in through the sky: suns, and domes of sky light. */
#ifndef CLV_SOURCES_SUNS_H
#define CLV_SOURCES_SUNS_H

#include "light/sources/reader.h"

/* Those that the world's keys ask for. It comes before the others, and sets read->sun_samples. */
void clv_read_world_suns(clv_source_reader *read);

/* From an entity with _sun. */
void clv_read_sun(clv_source_reader *read, const clv_entity *entity, clv_emission emission);

/* `side` is 1 for the upper dome and -1 for the lower. */
void clv_place_dome(clv_source_reader *read, clv_emission emission, double side);

/* A sun whose directions lie evenly over the part of the sky between two cones about a unit vector. */
void clv_place_sky_zone(clv_source_reader *read, clv_emission emission, clv_vec axis, clv_interval cosines,
                        uint32_t count);

#endif
