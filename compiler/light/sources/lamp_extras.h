/* What few lamps have: a projected texture, dirt that begins at a distance, and light from behind. */
#ifndef CLV_SOURCES_LAMP_EXTRAS_H
#define CLV_SOURCES_LAMP_EXTRAS_H

#include "light/sources/reader.h"

/* Adds them to the sources, and returns the lamp's `extras`. */
uint32_t clv_read_lamp_extras(const clv_source_reader *read, const clv_entity *entity);

#endif
