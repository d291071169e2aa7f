/* Textures' names in the games whose levels hold miptexes. game.h says what each function is for. */
#ifndef CLV_GAME_MIPTEX_NAMES_H
#define CLV_GAME_MIPTEX_NAMES_H

#include "base/arena.h"

/* In lower case, and cut to what a file holds. */
const char *clv_miptex_name(clv_arena *arena, const char *texture);

/* A frame is named by a +, and then a digit or one of the first ten letters. */
bool clv_miptex_is_frame(const char *texture);
const char *clv_miptex_frame_name(clv_arena *arena, const char *texture, uint32_t sequence, uint32_t frame);

const char *clv_miptex_name_fault(const char *material, const char **remedy);
const char *clv_miptex_picture_name(clv_arena *arena, const char *texture);
const char *clv_miptex_mesh_name(clv_arena *arena, const char *material, bool is_fence, uint32_t number);

#endif
