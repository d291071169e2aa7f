/* The scene's textures and mappings: collected by name as faces ask for them, then loaded. */
#ifndef CLV_TEXTURES_H
#define CLV_TEXTURES_H

#include "base/table.h"
#include "source/map.h"
#include "source/scene.h"

typedef struct {
    const char *name; /* whole, where the texture's own is cut to what a file holds */
    uint32_t line;    /* of its first use */
} clv_texture_use;

typedef struct {
    clv_arena *arena, *lasting;
    clv_scene *scene;
    CLV_ARRAY(clv_texture_use) uses; /* one for each of the scene's textures */
    clv_table by_name, by_mapping;
} clv_texture_set;

/* The index of the face's mapping, or CLV_NONE when memory runs out. */
uint32_t clv_texture_set_map(clv_texture_set *set, const clv_map_face *face);

/* Finds pixels in the WADs that the worldspawn names, adds the other frames of animations, and finds
 * the palette. A texture that is not found keeps its name and gets a placeholder. */
bool clv_texture_set_load(clv_texture_set *set, const clv_entity *worldspawn, clv_reporter *reporter);

#endif
