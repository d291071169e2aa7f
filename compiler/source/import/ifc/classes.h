/* The classes of product, which a file writes in capitals. */
#ifndef CLV_IFC_CLASSES_H
#define CLV_IFC_CLASSES_H

#include "base/name_table.h"

typedef struct {
    const char *name; /* as the standard spells it, if it is known */
    bool is_known;
    bool is_physical; /* unlike a space, an opening, a grid or a load */
} clv_ifc_class;

/* False when memory runs out. */
bool clv_ifc_list_classes(clv_arena *arena, clv_name_table *classes);

clv_ifc_class clv_ifc_class_named(const clv_name_table *classes, const char *name);

#endif
