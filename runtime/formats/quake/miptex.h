/* A miptex: a name and a texture, as both a .bsp and a WAD hold them. */
#ifndef CLV_QUAKE_MIPTEX_H
#define CLV_QUAKE_MIPTEX_H

#include "formats/quake/layout.h"

enum { CLV_MIPTEX_NAME_SIZE = 16 }; /* with its zero, which a name that fills it lacks */

/* The pixels stay in `bytes`. */
bool clv_miptex_decode(clv_span bytes, clv_texture *texture);

/* The same, and its palette if it is to have one. That may go into the arena, which the caller checks. */
bool clv_miptex_read(clv_arena *arena, clv_span bytes, bool has_palette, clv_texture *texture);

/* Between the level's materials and the lump of all their miptexes. */
bool clv_miptex_lump_read(clv_level *level, clv_span lump, const clv_quake_variant *variant,
                          clv_error *error);
void clv_miptex_lump_write(const clv_level *level, clv_file_writer *out);

#endif
