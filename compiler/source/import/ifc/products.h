/* What an IFC says of each thing that has a shape, apart from that shape. The converter's meshes carry only
 * one name each, and its XML leaves out whatever is in no storey or site. */
#ifndef CLV_IFC_PRODUCTS_H
#define CLV_IFC_PRODUCTS_H

#include "base/paths.h"
#include "base/table.h"
#include "source/import/ifc/step.h"

typedef struct {
    const clv_step_record *record;
    const char *name, *guid;
    clv_element_groups groups;
    bool is_physical;
    bool has_body;        /* and not just an axis, a footprint or a box */
    clv_indices openings; /* the ids of those that are cut from it */
} clv_ifc_product;

typedef struct {
    CLV_ARRAY(clv_ifc_product) list; /* by rising id */
    clv_table by_id;
    clv_names notional_classes; /* of those in the list whose class is not physical */
} clv_ifc_products;

/* Where a product's attributes are. */
enum { CLV_IFC_PLACEMENT = 5, CLV_IFC_SHAPE = 6 };

/* False when memory runs out. */
bool clv_ifc_read_products(clv_arena *arena, const clv_step_file *file, clv_ifc_products *products);

/* Leaves each physical product only its body, in a copy of the file's text where all else keeps its place.
 * The converter would take the clearance around a boiler for more boiler. */
void clv_ifc_keep_bodies(const clv_step_file *file, const clv_ifc_products *products, char *copy);

#endif
