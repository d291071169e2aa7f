/* A game's archives and pictures, written byte by byte, and levels that ask for them. */
#ifndef TEST_GAME_FILES_H
#define TEST_GAME_FILES_H

#include "support/files.h"
#include "support/maps.h"

#include <cleave/data.h>

/* Lists of these end with a NULL name. */
typedef struct {
    const char *name;
    file_bytes bytes;
} named_file;

#define FILES(...) ((const named_file[]){__VA_ARGS__, {0}})

file_bytes text_file(const char *text);
const char *put_file(const char *name, file_bytes bytes);

file_bytes zip_file(const named_file *files, bool deflated);
file_bytes pak_file(const named_file *files);
file_bytes wad3_file(const named_file *textures);

/* Four pixels wide and two high, all of one colour with this as its red. */
file_bytes flat_tga(uint8_t red, uint8_t alpha);
file_bytes flat_bmp(uint8_t red);

/* In these, 16 pixels a side, pixel i has the colour i, which is (i, 255 - i, blue). */
file_bytes wad3_texture(uint8_t blue);
file_bytes wal_file(void);
file_bytes indexed_pcx(uint8_t blue);
file_bytes planar_pcx(uint8_t blue);

/* Makes a compiled level stand for one of another game at a scratch path, with no pixels of its own. Its
 * texture 0 gets the name. */
void disguise(clv_level *level, clv_dialect dialect, const char *path, const char *texture);

/* A disguised room, its game's data, and the warnings so far. */
typedef struct {
    map *source;
    clv_data *data;
    char warnings[8192];
    uint32_t warning_count;
} opened_game;

/* `keys` go into the worldspawn as they are. `game` is a scratch path, or NULL. */
void open_game(opened_game *opened, clv_dialect dialect, const char *path, const char *keys,
               const char *game);
void close_game(opened_game *opened);

#endif
