/* What the readers of every type of light share. Running out of memory exhausts the arena. */
#ifndef CLV_SOURCES_READER_H
#define CLV_SOURCES_READER_H

#include "base/name_table.h"
#include "light/sources/sources.h"

enum { CLV_MAX_SOURCES = 1 << 19 }; /* lamps and directions of suns together */

typedef struct clv_source_reader {
    clv_arena *arena, scratch;
    clv_context *context;
    const clv_level *level;
    const clv_lit_faces *lit_faces;
    const clv_light_settings *settings;
    const clv_light_pictures *pictures;
    clv_sources *sources;
    clv_name_table targets; /* the first entity of each targetname */
    uint32_t sun_samples;   /* about how many directions a penumbra or a dome has */
    bool is_full;           /* more than CLV_MAX_SOURCES were asked for */
} clv_source_reader;

/* False, for good, once that many more lamps or directions would pass the limit. */
bool clv_has_room_for(clv_source_reader *read, double more);

/* A unit vector, from degrees. */
clv_vec clv_direction_of(double yaw, double pitch);

/* Each is false, with nothing written, where the entity lacks it. The second gives the way from a light to
 * its target. */
bool clv_read_mangle(const clv_entity *entity, const char *names, clv_vec *aim);
bool clv_read_target(const clv_source_reader *read, const clv_entity *entity, clv_vec *way);

/* The style that an entity asks for, or 0 with a warning for one that no lightmap can have. */
uint32_t clv_read_style(const clv_source_reader *read, const clv_entity *entity, float style);

/* With the world's defaults for all else; and from the keys of an entity. */
clv_emission clv_plain_emission(const clv_source_reader *read, float strength, const char *colour);
clv_emission clv_read_emission(const clv_source_reader *read, uint32_t index);

/* Adds what a light entity gives, as ericw-tools reads it. */
void clv_add_light_entity(clv_source_reader *read, uint32_t index);

#endif
