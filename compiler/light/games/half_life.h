/* What the files of Half-Life's light share. Light is in the units of `_light`: 128 is a full byte. */
#ifndef CLV_GAMES_HALF_LIFE_H
#define CLV_GAMES_HALF_LIFE_H

#include "base/text.h"
#include "light/sources/reader.h"

/* One number for grey, three for a colour, or a colour in bytes and then its brightness. False for any other
 * count. Nothing is negative. */
bool clv_read_half_life_light(const char *text, clv_vec *light);

/* The same from a key that may be absent, with a warning where it is there and unreadable. */
bool clv_read_light_key(const clv_source_reader *read, const clv_entity *entity, const char *key,
                        clv_vec *light);

/* Steady, in the colour of `light`, and with no strength where that is black. */
clv_emission clv_emission_of(const clv_source_reader *read, clv_vec light);

/* From `_cone` and `_cone2`, which are half angles. */
void clv_read_cones(const clv_entity *entity, float usual_inner, float usual_outer, clv_lamp *lamp);

/* The class that an entity had in its map, where a compiler has made it a light for the game's sake. */
static inline bool clv_was_of_class(const clv_entity *entity, const char *classname) {
    const char *was = clv_key_value(entity, "convertfrom");
    return was && clv_same_name(was, classname);
}

void clv_add_half_life_light(clv_source_reader *read, uint32_t index);
bool clv_add_texture_lights(clv_source_reader *read);

/* Of a light_surface or a brush entity. From -1 to -3 it is that of the lights which have its name. */
uint32_t clv_texture_light_style(const clv_source_reader *read, const clv_entity *entity);

/* What one texture gives off. */
typedef struct {
    const char *texture;
    clv_vec light;
} clv_texture_light;

typedef CLV_ARRAY(clv_texture_light) clv_texture_lights;

/* Adds the lines of lights.rad and NAME.rad beside the context's file, and then of the files that the options
 * name. False, with the context's error, where one cannot be read. */
bool clv_read_rad_files(clv_arena *arena, clv_context *context, clv_texture_lights *lights);

#endif
