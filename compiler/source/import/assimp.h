/* Assimp, loaded when a mesh is first read: linking it would slow the start of every compile. */
#ifndef CLV_IMPORT_ASSIMP_H
#define CLV_IMPORT_ASSIMP_H

#include "source/import/recipes.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct {
    clv_arena *arena;
    clv_context *context;
    clv_span bytes; /* given to Assimp as the context's file; it gets no other */
    const struct aiScene *scene;
    CLV_TYPEOF(aiReleaseImport) * release;
} clv_import;

/* Fills in the scene, as triangles whose indices are checked. */
bool clv_import_open(clv_import *import);
void clv_import_close(clv_import *import);

/* Fills in an empty soup from an OBJ, an STL, a PLY or an IFC 2x3: the file of the book's context. A zero
 * byte must follow the bytes. */
bool clv_read_with_assimp(clv_recipe_book *book, clv_span bytes, clv_soup *soup);

#endif
