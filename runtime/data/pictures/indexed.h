/* The games' own 8-bit textures, as true-colour pictures. Each has no pixels where its bytes are damaged. */
#ifndef CLV_PICTURES_INDEXED_H
#define CLV_PICTURES_INDEXED_H

#include "data/pictures/picture_readers.h"

/* `palette` has the bytes of a clv_palette. */
clv_image clv_image_from_indexed(clv_arena *arena, const clv_texture *texture, const void *palette,
                                 bool has_holes);

/* Half-Life's, which has its own palette after its pixels. */
clv_image clv_image_from_wad3(clv_arena *arena, clv_span lump, bool has_holes);

/* Quake 2's. Its last colour is always a hole. */
clv_image clv_image_from_wal(clv_arena *arena, clv_span file, const clv_palette *palette);

/* What such a file has. The texture has only its largest mipmap, which stays in the file. */
typedef struct {
    clv_texture texture;
    uint32_t contents, flags, value;
    char next_frame[33]; /* a texture's name, or empty */
} clv_wal;

clv_wal clv_wal_decode(clv_span file);

/* Its size alone, or 0 by 0. */
clv_image clv_wal_measure(clv_span file);

#endif
