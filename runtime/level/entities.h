/* Entities as lists of keys, and the text that a .bsp holds them in. */
#ifndef CLV_LEVEL_ENTITIES_H
#define CLV_LEVEL_ENTITIES_H

#include "base/array.h"
#include "base/span.h"
#include "geometry/vec.h"

typedef struct {
    const char *name, *value;
    uint32_t line; /* in the source, where there is one */
} clv_key;

typedef struct {
    CLV_ARRAY(clv_key) keys;
} clv_entity;

typedef CLV_ARRAY(clv_entity) clv_entities;

/* Of a repeated key the last counts, as in engines. NULL where there is none. */
const clv_key *clv_find_key(const clv_entity *entity, const char *name);
const char *clv_key_value(const clv_entity *entity, const char *name);

/* The key's first number, or `fallback`. */
double clv_key_number(const clv_entity *entity, const char *name, double fallback);

/* False, with zeros, unless the entity has an origin of three numbers within the world. */
bool clv_entity_origin(const clv_entity *entity, clv_vec *origin);

/* "" where there is none. */
const char *clv_classname(const clv_entity *entity);

/* Keeps both pointers. A NULL value, as from an exhausted arena, fails. */
bool clv_set_key(clv_arena *arena, clv_entity *entity, const char *name, const char *value);

bool clv_set_vector_key(clv_arena *arena, clv_entity *entity, const char *name, clv_vec value);

/* Returns the new entity, which lasts until the next is added, or NULL. */
clv_entity *clv_add_point_entity(clv_arena *arena, clv_entities *entities, const char *classname,
                                 clv_vec origin);

bool clv_entities_parse(clv_arena *arena, clv_span text, const char *file, clv_entities *entities,
                        clv_error *error);

/* The text ends with a zero byte. */
bool clv_entities_print(clv_arena *arena, const clv_entities *entities, clv_bytes *text);

#endif
