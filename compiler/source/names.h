/* Names of textures and files, as maps and meshes write them. */
#ifndef CLV_SOURCE_NAMES_H
#define CLV_SOURCE_NAMES_H

#include "base/array.h"
#include "base/table.h"

/* A texture's name without the folders that some editors put before it. */
const char *clv_bare_texture_name(const char *texture);

/* The last part of a path that may have been written on any system. */
const char *clv_bare_file_name(const char *path);

/* Numbers names from 0 as they are added. Letter case does not count. All zero is an empty set. */
typedef struct {
    CLV_ARRAY(const char *) names;
    clv_table by_hash;
} clv_name_set;

/* The name's number, or CLV_NONE. */
uint32_t clv_name_set_find(const clv_name_set *set, const char *name);

/* For a name that is not in the set. Keeps the pointer. False when memory runs out. */
bool clv_name_set_add(clv_arena *arena, clv_name_set *set, const char *name);

#endif
