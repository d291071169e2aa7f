/* Reading a light entity and its keys, whose spelling is looser than that of other keys. */
#ifndef CLV_SETUP_KEY_VALUES_H
#define CLV_SETUP_KEY_VALUES_H

#include "level/entities.h"
#include "support/context.h"

bool clv_is_light(const clv_entity *entity);

/* NULL where the key is absent or empty. */
const char *clv_name_in(const clv_entity *entity, const char *key);

/* Where an entity is, for a message. */
clv_place clv_entity_place(const clv_entity *entity, clv_vec *origin);

/* `names` has spellings with spaces between them, each of which may have an underscore before it.
 * The last key that matches counts. NULL where there is none. */
const char *clv_light_key(const clv_entity *entity, const char *names);
bool clv_is_key_among(const clv_key *key, const char *names);
float clv_light_number(const clv_entity *entity, const char *names, float fallback);

/* The same, but a number above `most` counts as that, with a warning. */
float clv_light_number_up_to(clv_context *context, const clv_entity *entity, const char *names,
                             float fallback, float most);

/* The same for both ends of a range. */
float clv_light_number_within(clv_context *context, const clv_entity *entity, const char *names,
                              float fallback, clv_interval allowed);

/* Where a key is, for a message. */
clv_place clv_key_place(const clv_entity *entity, const char *names, clv_vec *origin);

/* The worldspawn's keys, and then those of the options. Check the arena's `exhausted`. */
clv_entity clv_world_keys(clv_arena *arena, const clv_entity *world, const clv_context *context);

/* From three numbers up to 1 or up to 255, as fractions of 1. White where `text` has fewer. */
clv_vec3 clv_light_colour(const char *text);

#endif
