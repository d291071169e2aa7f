/* Small Quake 3 files, written as its compilers write them and with none of the product's code. */
#ifndef TEST_QUAKE3_FILES_H
#define TEST_QUAKE3_FILES_H

#include "support/files.h"
#include "support/maps.h"

enum {
    Q3_ENTITIES,
    Q3_SHADERS,
    Q3_PLANES,
    Q3_NODES,
    Q3_LEAVES,
    Q3_LEAF_SURFACES,
    Q3_LEAF_BRUSHES,
    Q3_MODELS,
    Q3_BRUSHES,
    Q3_SIDES,
    Q3_VERTICES,
    Q3_INDEXES,
    Q3_FOGS,
    Q3_SURFACES,
    Q3_LIGHTMAPS,
    Q3_GRID,
    Q3_VISIBILITY,
    Q3_LUMPS
};

/* Contents, surface flags, and the words of a surface's record. */
enum {
    Q3_SOLID = 1,
    Q3_LAVA = 8,
    Q3_WATER = 0x20,
    Q3_FOG = 0x40,
    Q3_AREA_PORTAL = 0x8000,
    Q3_PLAYER_CLIP = 0x10000,
    Q3_MONSTER_CLIP = 0x20000,
    Q3_TRANSLUCENT = 0x20000000
};
enum { Q3_SKY = 4, Q3_LADDER = 8, Q3_NO_DRAW = 0x80 };
enum { Q3_SURFACE_FOG = 1, Q3_SURFACE_KIND = 2, Q3_SURFACE_PAGE = 7, Q3_SURFACE_WIDTH = 24 };

/* All zero is an empty file. Its memory is the test's arena. */
typedef struct {
    clv_bytes lumps[Q3_LUMPS];
    CLV_ARRAY(clv_bounds) brush_bounds, surface_bounds;
    uint32_t first_brush, first_surface; /* of the model in hand */
} q3_file;

uint32_t q3_count(const q3_file *file, uint32_t lump);

/* A record as words, until its lump next grows. */
int32_t *q3_record(const q3_file *file, uint32_t lump, uint32_t index);

/* The keys are written as they are, between braces. The first entity must be the worldspawn. */
void q3_entity(q3_file *file, const char *keys);

/* Each of these returns the number of what it adds. */
uint32_t q3_shader(q3_file *file, const char *name, uint32_t flags, uint32_t contents);
uint32_t q3_brush(q3_file *file, shape solid, uint32_t shader);

/* Surfaces are lit by their vertices, which are grey, until they are given a page. Both kinds of coordinates
 * run from 0 to 1 across them. A quad's corners are clockwise from the front. */
uint32_t q3_quad(q3_file *file, const clv_vec corners[4], uint32_t shader);
uint32_t q3_patch(q3_file *file, uint32_t width, uint32_t height, const clv_vec *control, uint32_t shader);
uint32_t q3_flare(q3_file *file, clv_vec origin, uint32_t shader);

/* Seen through the top of its brush. */
uint32_t q3_fog(q3_file *file, const char *shader, uint32_t brush);

/* Red is a luxel's column, green its row, and blue is given. */
uint32_t q3_page(q3_file *file, uint8_t blue);

/* The six brushes around some air, each with a quad that faces in. */
void q3_room(q3_file *file, clv_vec low, clv_vec high, uint32_t shader);

/* Ends the world. Its tree cuts the air into equal slices along X: slice i is leaf i + 1 and cluster i, and
 * is in areas[i], or in area 0 where that is NULL. Leaves list what reaches them. */
void q3_end_world(q3_file *file, clv_vec low, clv_vec high, uint32_t slices, const int32_t *areas);

/* Makes a brush model of what was added since the last model. */
void q3_end_model(q3_file *file);

/* Each slice sees those up to `reach` away. */
void q3_visibility(q3_file *file, uint32_t slices, uint32_t reach);

/* The lumps are out of order, with a compiler's signature before them. */
file_bytes q3_bytes(const q3_file *file);

/* A hall from (-384 -128 0) to (384 128 256) in three slices, each of which sees the next. The last is an
 * area of its own, behind a door. It has a start, two joined patches, a clip patch, water, fog, a flare, a
 * page and a light grid. */
q3_file q3_sample(void);

#endif
