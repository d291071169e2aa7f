/* The converter's OBJ, which has one plain form. Assimp would round it to floats. */
#ifndef CLV_IFC_SHAPES_H
#define CLV_IFC_SHAPES_H

#include "source/import/ifc/converter.h"
#include "source/import/soup.h"

/* Adds each physical product that has triangles to the soup, in the products' order and not in that which
 * the converter's threads finished in. Marks those in `has_shape`. */
bool clv_add_ifc_shapes(clv_arena *arena, const clv_ifc_conversion *made, const clv_ifc_products *products,
                        clv_context *context, bool *has_shape, clv_soup *soup);

#endif
