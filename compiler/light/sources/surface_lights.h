/* Surface lights: an entity with _surface is a template for lamps on every face of that texture, or makes
 * those faces area lights. */
#ifndef CLV_SOURCES_SURFACE_LIGHTS_H
#define CLV_SOURCES_SURFACE_LIGHTS_H

#include "light/sources/lamps.h"

void clv_read_surface_light(clv_source_reader *read, const clv_entity *entity, clv_emission emission,
                            const char *texture);

#endif
