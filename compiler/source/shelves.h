/* The places where a map's textures may be: its WADs, then pictures in folders and PAKs. */
#ifndef CLV_SHELVES_H
#define CLV_SHELVES_H

#include "source/archive.h"
#include "source/image.h"
#include "source/map.h"

typedef struct {
    clv_arena *arena;
    const clv_reporter *reporter;
    clv_archives wads, paks;         /* later ones override earlier ones */
    CLV_ARRAY(const char *) folders; /* earlier ones come first */
    clv_listings listings;
    clv_bytes lost_wads; /* the names of those not found, as a list in words */
} clv_shelves;

/* Warns of a WAD that is there but damaged. */
void clv_shelves_open(clv_shelves *shelves, const clv_map_entity *world, clv_reporter *reporter);

/* What was found: 8-bit pixels, a picture, or neither. */
typedef struct {
    clv_texture indexed; /* in `lasting` */
    clv_image picture;
    const char *damaged; /* a file that has the texture, but unreadably */
} clv_found_texture;

clv_found_texture clv_shelves_find(clv_shelves *shelves, clv_arena *lasting, const char *name);

/* All the places, as a list in words. NULL when memory runs out. */
const char *clv_shelves_describe(const clv_shelves *shelves);

#endif
