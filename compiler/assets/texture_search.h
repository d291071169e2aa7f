/* The places where a map's textures may be: its WADs or .wal files, then pictures in folders and PAKs. */
#ifndef CLV_ASSETS_TEXTURE_SEARCH_H
#define CLV_ASSETS_TEXTURE_SEARCH_H

#include "assets/image.h"
#include "base/paths.h"
#include "data/archives/archive.h"
#include "game/game.h"
#include "support/context.h"

typedef struct {
    uint64_t stamp; /* of its file */
    uint32_t start;
    clv_archive archive;
} clv_opened_archive;

typedef struct {
    clv_arena *arena;
    const clv_game *game;
    const clv_context *context;
    clv_archives wads, paks;         /* later PAKs override earlier ones; of WADs, the game says */
    CLV_ARRAY(const char *) folders; /* earlier ones come first */
    CLV_ARRAY(clv_opened_archive) opened;
    clv_listings listings;
    clv_name_table absent;  /* textures that measuring found no trace of */
    clv_bytes missing_wads; /* the names of those not found, as a list in words */
} clv_texture_search;

/* Moves to the next path in the value of a wad key, and gives its length; 0 at the end. */
size_t clv_next_listed_wad(const char **at);

/* For a search that has only its arena and its game. `place` is the worldspawn's. Warns of a WAD that is
 * there but damaged. */
void clv_texture_search_open(clv_texture_search *search, const clv_entity *world, clv_place place,
                             clv_context *context);

/* What was found: 8-bit pixels, a picture, or neither. */
typedef struct {
    clv_texture
        indexed; /* in `lasting`. A .wal's has one mipmap, and a WAD3's its palette if the game takes that. */
    const clv_archive *wad; /* that it is from, or NULL */
    clv_side_flags flags;   /* a .wal's */
    const char *next_frame; /* likewise, or NULL */
    clv_image picture;
    const char *damaged; /* a file that has the texture, but unreadably */
} clv_found_texture;

clv_found_texture clv_texture_search_find(clv_texture_search *search, clv_arena *lasting, const char *name);

/* About how many bytes the texture would take in a .bsp, without decoding it; 0 where there is none.
 * Each name may be measured once, and must outlive the search. */
uint64_t clv_texture_search_measure(clv_texture_search *search, const char *name);

/* All the places, as a list in words. NULL when memory runs out. */
const char *clv_texture_search_describe(const clv_texture_search *search);

#endif
