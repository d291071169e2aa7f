/* Reads glTF 2.0 and GLB. Assimp reads too much of them wrongly, so Jansson parses them and the rest is here.
 */
#ifndef CLV_GLTF_READ_GLTF_H
#define CLV_GLTF_READ_GLTF_H

#include "source/import/recipes.h"

/* Fills in an empty soup from the file of the book's context. A zero byte must follow the bytes. */
bool clv_read_gltf(clv_recipe_book *book, clv_span bytes, clv_soup *soup);

#endif
