/* The JSON that the commands print and save. */
#ifndef CLEAVE_OUTPUT_JSON_H
#define CLEAVE_OUTPUT_JSON_H

#include <cleave/level.h>

#include <jansson.h>

/* These take over the value. Numbers have the digits of a float. */
void print_json(json_t *value);
bool save_json(json_t *value, const char *path, clv_error *error);

/* The level's format and counts. */
json_t *level_as_json(const clv_level *level);

json_t *point_as_json(clv_vec3 point);

/* For a text that may not be UTF-8, which JSON insists on: '?' then replaces what is not printable. */
json_t *text_as_json(const char *text, size_t length);

#endif
