/* Area lights: faces that shine by their area, as in Quake 2. Each is cut into specks, and each speck is a
 * lamp. */
#ifndef CLV_SOURCES_AREA_LIGHTS_H
#define CLV_SOURCES_AREA_LIGHTS_H

#include "light/sources/reader.h"
#include "light/sources/sheets.h"

bool clv_is_area_light(const clv_light_settings *settings, const clv_entity *entity);

/* Whether a light's keys give it a colour. An area light that has none takes its texture's. */
bool clv_has_colour(const clv_entity *entity);

/* There is at least one face. */
void clv_place_area_lights(clv_source_reader *read, const clv_entity *entity, clv_emission emission,
                           clv_sheet faces);

/* ---- the parts of that, for other games' kinds ---- */

/* For a light that covers so much. */
double clv_speck_spacing(const clv_light_settings *settings, double area);

/* `speck` has the strength of a unit of area, and no position. A `spread` below 1 draws the specks toward
 * the face's middle. */
void clv_place_specks(clv_source_reader *read, clv_lamp speck, const clv_lit_face *lit, double spacing,
                      double spread);

/* What a face that shines gives itself, evenly. */
void clv_make_glow(clv_source_reader *read, uint32_t face, clv_emission glow);

#endif
