#ifndef CLEAVE_JSON_H
#define CLEAVE_JSON_H

#include <cleave/level.h>

#include <jansson.h>

/* Both take over the value. */
void print_json(json_t *value);
bool save_json(json_t *value, const char *path, clv_error *error);

/* The level's format and counts. */
json_t *level_as_json(const clv_level *level);

json_t *point_as_json(clv_vec3 point);

#endif
