/* Mappers leave lamps on walls or just inside them, and expect them to shine. */
#ifndef CLV_SOURCES_NUDGE_H
#define CLV_SOURCES_NUDGE_H

#include "light/setup/lit_faces.h"

/* The position, or one a step from it where that lets a lamp light the surfaces that it touches. */
clv_vec3 clv_nudge_lamp(const clv_lit_faces *lit_faces, clv_vec position);

/* Whether no solid leaf of the world lies between two points. */
bool clv_is_open_between(const clv_level *level, clv_vec3 from, clv_vec3 to);

#endif
