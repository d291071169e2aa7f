/* An IFC as a soup: its shapes from IfcConvert, or failing that from Assimp. */
#ifndef CLV_IFC_READ_IFC_H
#define CLV_IFC_READ_IFC_H

#include "source/import/recipes.h"

bool clv_read_ifc(clv_recipe_book *book, clv_span bytes, clv_soup *soup);

#endif
