#ifndef CLV_KEYS_H
#define CLV_KEYS_H

#include "source/map.h"

/* Warns of light and compiler keys that look mistyped, have junk values, or are not supported. */
void clv_check_keys(const clv_map_entity *source, clv_reporter *reporter);

#endif
