/* The WADs that a Half-Life level needs. Its engine opens each that the worldspawn names, and stops at one
 * that a player lacks. */
#ifndef CLV_SCENE_WAD_KEY_H
#define CLV_SCENE_WAD_KEY_H

#include "scene/texture_set.h"

/* Whether the options leave a WAD's textures in it. */
bool clv_wad_is_referred_to(const clv_compile_options *options, const clv_archive *wad);

/* Takes the key away where `list` is NULL. False when memory runs out. */
bool clv_set_wad_key(clv_arena *arena, clv_entity *world, const char *list);

/* Leaves in the key only those that are needed. */
void clv_rewrite_wad_key(clv_texture_set *set);

#endif
