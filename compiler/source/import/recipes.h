/* Materials as a file describes them, and how they become a soup's: one colour and one repeating picture. */
#ifndef CLV_IMPORT_RECIPES_H
#define CLV_IMPORT_RECIPES_H

#include "base/name_table.h"
#include "source/import/soup.h"

typedef enum { CLV_WRAP_REPEAT, CLV_WRAP_CLAMP, CLV_WRAP_MIRROR } clv_wrap;

/* How a picture lies on a surface. */
typedef struct {
    double rows[2][3]; /* from the file's (u v 1) to repeats, both from the top left */
    uint32_t uv_set;
    clv_wrap wrap[2];
    bool is_sharp; /* its texels are squares, and are not to be blurred */
} clv_picture_layout;

typedef struct {
    uint32_t picture; /* in the recipe book, or CLV_NONE */
    clv_picture_layout layout;
} clv_picture_use;

typedef enum { CLV_ALPHA_IGNORED, CLV_ALPHA_CUTS, CLV_ALPHA_BLENDS } clv_alpha_mode;

typedef struct {
    const char *name;
    double colour[4], cutoff, transmission;
    clv_vec emission;
    clv_alpha_mode alpha_mode;
    clv_picture_use base, glow, opacity; /* the last gives the alpha: its own, or else its grey */
    bool is_used;                        /* the pictures of others are not read */
} clv_recipe;

typedef struct {
    const char *name;
    clv_span file;   /* no data where it is missing */
    clv_image image; /* as it will be kept; it has a size before it has pixels */
    bool was_decoded;
} clv_named_picture;

typedef struct {
    clv_arena *arena, scratch; /* the caller frees the second */
    clv_context *context;
    clv_texture_budget *budget; /* as for clv_soup_read */
    clv_start_meshes starts;    /* likewise */

    /* As in glTF: colours are linear, and tint pictures. An OBJ's colour may be black beside a picture. */
    bool is_linear;
    CLV_ARRAY(clv_recipe) recipes;
    CLV_ARRAY(clv_named_picture) pictures;
    clv_name_table pictures_by_name;
    clv_table tints;
    bool lost_tints;
} clv_recipe_book;

/* Opaque grey, with no pictures. */
clv_recipe clv_plain_recipe(const char *name);

/* These give a picture's index, or CLV_NONE when memory runs out. The second looks for a file from a folder,
 * once for each folder and name; exporters write paths of their own machine, so it tries the bare name too.
 */
uint32_t clv_add_picture(clv_recipe_book *book, const char *name, clv_span file);
uint32_t clv_seek_picture(clv_recipe_book *book, const char *beside, const char *name);

/* Appends a material to the soup for each recipe, whose base layout is then the one for clv_lay_out. */
bool clv_make_materials(clv_recipe_book *book, clv_soup *soup);

static inline void clv_lay_out(const clv_recipe *recipe, double u, double v, float uv[2]) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double *row = recipe->base.layout.rows[axis];
        uv[axis] = (float)(row[0] * u + row[1] * v + row[2]);
    }
}

/* The material for a triangle that has this colour of its own. */
uint32_t clv_tinted_material(clv_recipe_book *book, clv_soup *soup, uint32_t material, clv_vec colour);

#endif
