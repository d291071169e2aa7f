/* An OBJ's material files. Assimp drops the options of their pictures, or takes them for the file's name. */
#ifndef CLV_IMPORT_MTL_H
#define CLV_IMPORT_MTL_H

#include "source/import/recipes.h"

typedef struct {
    CLV_ARRAY(clv_recipe) recipes;
    clv_name_table by_name, files;
    bool is_incomplete; /* a file was missing, which has been said */
} clv_mtl_library;

/* Reads the files of an mtllib statement into the book's scratch memory. Their faults are warnings. */
void clv_read_mtl(clv_recipe_book *book, const char *names, clv_mtl_library *library);

#endif
