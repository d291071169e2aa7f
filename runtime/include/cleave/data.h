/* A game's files, found as its engine finds them: in folders, and in WAD, PAK and PK3 archives. In
 * libcleave_data.
 *
 * A name is a path within the game, such as "textures/base/wall.tga", in any letter case and with either
 * slash. No query changes a clv_data, so any number of threads may read through one at once. */
#ifndef CLEAVE_DATA_H
#define CLEAVE_DATA_H

#include <cleave/level.h>
#include <cleave/looks.h>

CLV_BEGIN_API

typedef struct clv_data clv_data;

typedef void (*clv_data_job)(void *work, uint32_t index);
typedef void (*clv_data_visitor)(void *user, const char *name);

/* Start from clv_data_defaults(). Any pointer may be NULL. The functions run on the thread that made the
 * call, and their arguments last only for the call. */
typedef struct {
    const char *game; /* a game's or a mod's folder, the folder that holds those, or one archive */
    const char *const *wad_paths; /* more folders in which to look for a level's WADs */
    uint32_t wad_path_count;

    void *user;
    void (*warn)(void *user, const char *text);      /* "FILE: warning: what; what to do" */
    void (*file_used)(void *user, const char *path); /* each archive or loose file, before it is read */
    /* Runs job(work, 0) to job(work, count - 1) on any threads, and waits for them all. The library has no
     * threads of its own. */
    void (*run_jobs)(void *user, uint32_t count, clv_data_job job, void *work);
} clv_data_options;

clv_data_options clv_data_defaults(void);

/* ---- levels ---- */

/* As clv_level_load, for any of these:
 *
 *     maps/dm1.bsp             a file
 *     pak0.pk3/maps/dm1.bsp    a level in an archive; pak0.pk3/dm1 will do
 *     pak0.pk3                 an archive's only level; where it has several, the error lists them
 *     dm1                      a level of the options' game */
clv_level *clv_data_load_level(const char *path, const clv_data_options *options, clv_error *error);

/* ---- files ---- */

/* Finds the folders and archives of the level's game: around the path that it was loaded from, then under the
 * options' game. An archive that is damaged gets a warning and is left out. The level and the options' `user`
 * must outlive the result. Returns NULL on failure. */
clv_data *clv_data_open(const clv_level *level, const clv_data_options *options, clv_error *error);

void clv_data_free(clv_data *data);

/* False where there is no such file. `size` may be NULL. */
bool clv_data_has(const clv_data *data, const char *name, size_t *size);

/* Reads a whole file, whose size is the one that clv_data_has gave. */
bool clv_data_read(const clv_data *data, const char *name, void *bytes, size_t size, clv_error *error);

/* Names each file that lies directly in a folder and has that ending, such as "scripts" and ".shader". Each
 * comes once, and those of the archives and folders that override others come first. */
bool clv_data_list(const clv_data *data, const char *folder, const char *ending, clv_data_visitor visit,
                   void *user, clv_error *error);

/* ---- pictures ---- */

/* The sky box that the worldspawn names, or else its game's default. NULL where there is neither, as in
 * Quake 3, whose scripts name theirs. */
const char *clv_level_sky_name(const clv_level *level);

typedef enum {
    /* A TGA, JPEG, PNG, PCX, BMP or WAL file. Failing the name's own extension, the others are tried. */
    CLV_PICTURE_FILE,
    /* The level's texture `index`: its own pixels, or else its file or its entry in a WAD. */
    CLV_PICTURE_TEXTURE,
    /* The level's light page `index`, where that lies beside it. */
    CLV_PICTURE_LIGHTMAP,
    /* Side `index`, from CLV_SKY_RT on, of the sky box `name`; with no name, of the level's own, if any. */
    CLV_PICTURE_SKY,
} clv_picture_kind;

typedef struct {
    clv_picture_kind kind;
    const char *name;
    uint32_t index;
    bool optional; /* no warning where it is missing */
} clv_picture_request;

typedef struct {
    const uint8_t *rgba; /* the top row first; NULL where it is missing or damaged */
    uint32_t width, height;
    /* The size that a level's coordinates go by. It differs where a finer picture replaces a WAL. */
    uint32_t texel_width, texel_height;
    bool has_alpha; /* some pixel's is below 255 */
} clv_picture;

typedef struct {
    clv_picture *at;
    uint32_t count;
} clv_pictures;

/* Decodes a picture for each request, through the options' run_jobs. Each that is damaged gets a warning, and
 * those that are missing get one between them. Returns NULL where memory runs out, or where the pictures are
 * over the limit of 2 GiB in all. */
clv_pictures *clv_data_pictures(const clv_data *data, const clv_picture_request *requests, uint32_t count,
                                clv_error *error);

void clv_pictures_free(clv_pictures *pictures);

/* ---- looks ---- */

/* All that the level's faces show and its file lacks: pictures, Quake 3's scripts and fogs, lightmap pages
 * and the sky box. A script that the level uses and that cannot be read gets one warning, and its texture a
 * plain look. The result outlives the data and the level. It fails as clv_data_pictures does. */
clv_looks *clv_data_looks(const clv_data *data, clv_error *error);

void clv_looks_free(clv_looks *looks);

CLV_END_API

#endif
