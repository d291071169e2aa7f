/* Assimp, loaded when a mesh is first read: linking it would slow the start of every compile. */
#ifndef CLV_IMPORT_ASSIMP_H
#define CLV_IMPORT_ASSIMP_H

#include "base/table.h"
#include "source/import/soup.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct {
    clv_arena *arena;
    clv_context *context;
    clv_span bytes;           /* given to Assimp as the context's file */
    const char *missing_file; /* the first other file that Assimp asked for in vain */
    const struct aiScene *scene;
    CLV_TYPEOF(aiReleaseImport) * release;
} clv_import;

/* Fills in the scene, as triangles whose indices are checked. */
bool clv_import_open(clv_import *import);
void clv_import_close(clv_import *import);

/* Appends one material to the soup for each of the scene's. `linear` is how the file gives colours,
 * and `budget` is as for clv_soup_read. */
bool clv_import_materials(const clv_import *import, bool linear, clv_texture_budget *budget, clv_soup *soup);

/* The material for a triangle that has this colour of its own. `known` keeps those made so far. */
uint32_t clv_tinted_material(clv_arena *arena, clv_soup *soup, clv_table *known, uint32_t material,
                             clv_vec colour, bool linear);

#endif
