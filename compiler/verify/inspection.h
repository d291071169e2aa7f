/* What the checks of clv_verify share. A check fails for want of memory by exhausting `arena`. */
#ifndef CLV_VERIFY_INSPECTION_H
#define CLV_VERIFY_INSPECTION_H

#include "leaves/leaf_cells.h"
#include "measure/polygons.h"
#include "verify/brush_set.h"

#include <cleave/verify.h>

typedef struct {
    const clv_level *level;
    const clv_verify_options *options;
    clv_verification *result;
    clv_arena arena;
    const clv_scene *scene;       /* or NULL */
    const clv_winding **outlines; /* of each face */

    /* The model and the check in hand. */
    uint32_t model;
    clv_leaf_cells space;
    clv_brush_set brushes;
    clv_check check;
    clv_check_result *tally;
} clv_inspection;

void clv_report_fault(clv_inspection *job, clv_vec position, const clv_vec3 *target, const char *format, ...)
    CLV_PRINTF(4);

/* Whether a border's open side is more than a hairline crack. */
bool clv_opens_wide(const clv_inspection *job, uint32_t hull, clv_vec point, clv_vec normal);

/* Whether a point is in or on a visblocker of the source, which takes the place of any liquid. */
bool clv_is_at_visblocker(const clv_inspection *job, clv_vec point);

/* Of the whole level. */
void clv_verify_engines(clv_inspection *job);

/* Of the world. */
void clv_verify_leaves(clv_inspection *job);
void clv_verify_portals(clv_inspection *job);
void clv_verify_closure(clv_inspection *job);
void clv_verify_pvs(clv_inspection *job);

/* Of each model. */
void clv_verify_faces(clv_inspection *job);
void clv_verify_tjunctions(clv_inspection *job);
void clv_verify_hulls(clv_inspection *job);
void clv_verify_contents(clv_inspection *job);
void clv_verify_surfaces(clv_inspection *job);

#endif
