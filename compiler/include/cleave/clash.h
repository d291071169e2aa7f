/* Clashes between the elements of a model, or of two; and the brushes of a .map that are doubled
 * or will flicker. docs/clashes.md defines each kind and its distance. */
#ifndef CLEAVE_CLASH_H
#define CLEAVE_CLASH_H

#include <cleave/compile.h>

CLV_BEGIN_API

typedef enum { CLV_CLASH_HARD, CLV_CLASH_DUPLICATE, CLV_CLASH_CLEARANCE, CLV_CLASH_FLICKER } clv_clash_kind;

/* "hard", "duplicate", "clearance" or "flicker". */
const char *clv_clash_kind_name(clv_clash_kind kind);

typedef struct {
    const char *name, *guid; /* the GUID is "" where there is none */
    uint32_t line;           /* of a brush; else 0 */
    const clv_vec3 *corners; /* three for each triangle, measured from the report's origin */
    uint32_t triangle_count;
} clv_clash_element;

/* Places and distances are in the first file's units and axes. */
typedef struct {
    clv_clash_kind kind;
    const clv_clash_element *a, *b; /* with two files, `a` is from the first */
    double point[3];
    double distance;
} clv_clash;

typedef struct {
    const clv_clash *clashes; /* by kind, and then the worst first */
    uint32_t clash_count, ignored_count;
    uint32_t element_count, triangle_count;
    double tolerance; /* that was used */
    double origin[3];
} clv_clash_report;

/* Start from clv_clash_defaults(). */
typedef struct {
    double tolerance; /* an overlap of no more is a touch; below 0, a millimetre */
    double clearance; /* 0 reports no near misses */
    /* A rule is "NAME:NAME" for a pair, or "NAME" for all pairs with it. A name may be a GUID, and may
     * have * and ? in it. Letter case does not count. */
    const char *const *ignore;
    uint32_t ignore_count;
    clv_compile_options reading; /* its observer, threads, and what a .map needs */
} clv_clash_options;

clv_clash_options clv_clash_defaults(void);

/* Within `first` where `second` is NULL, else between them. A .map takes no second. NULL on failure. */
clv_clash_report *clv_find_clashes(const char *first, const char *second, const clv_clash_options *options,
                                   clv_error *error);

void clv_clash_report_free(clv_clash_report *report);

CLV_END_API

#endif
