/* What the converter could not do, from its log, and which product each failure spoils. */
#ifndef CLV_IFC_COMPLAINTS_H
#define CLV_IFC_COMPLAINTS_H

#include "source/import/ifc/products.h"

typedef struct {
    clv_names causes;
    clv_table of_record; /* from an id to the first cause that names it */
    const char *general; /* the first that names none, or the last line that is not the log's; or NULL */
    bool has_read_model, lacks_schema, lacks_units;
    uint32_t *under; /* for each record, the cause in it or in what it refers to, once that is known */
} clv_ifc_complaints;

/* Adds those in a text that has a JSON object on each line of the log. A zero byte must follow it. */
void clv_ifc_read_complaints(clv_arena *arena, clv_span log, clv_ifc_complaints *complaints);

/* What is wrong with a product's place, its shape or its openings; or NULL. */
const char *clv_ifc_complaint_of(clv_arena *arena, clv_ifc_complaints *complaints, const clv_step_file *file,
                                 const clv_ifc_product *product);

#endif
