/* Clashes between the elements of any number of models; and the brushes of a .map that are doubled
 * or will flicker. docs/clashes.md defines each kind, its distance, and how a review goes. */
#ifndef CLEAVE_CLASH_H
#define CLEAVE_CLASH_H

#include <cleave/compile.h>

CLV_BEGIN_API

typedef enum { CLV_CLASH_HARD, CLV_CLASH_DUPLICATE, CLV_CLASH_CLEARANCE, CLV_CLASH_FLICKER } clv_clash_kind;

/* "hard", "duplicate", "clearance" or "flicker". */
const char *clv_clash_kind_name(clv_clash_kind kind);

/* Against an earlier report. Without one, a clash is new or approved. */
typedef enum { CLV_CLASH_NEW, CLV_CLASH_OPEN, CLV_CLASH_APPROVED, CLV_CLASH_RESOLVED } clv_clash_status;

enum { CLV_CLASH_STATUSES = 4, CLV_CLASH_ID_LENGTH = 12 };

/* "new", "open", "approved" or "resolved". */
const char *clv_clash_status_name(clv_clash_status status);

typedef struct {
    const char *path;
    double scale;   /* map units in one of its own: CLV_METRE for metres. 0 leaves it open. */
    clv_up_axis up; /* CLV_UP_AUTO leaves it open */
} clv_clash_model;

/* Its texts are UTF-8, and "" where there is none. */
typedef struct {
    const char *name, *guid;
    uint32_t line;           /* of a brush; else 0 */
    const clv_vec3 *corners; /* three for each triangle, measured from the report's origin */
    uint32_t triangle_count;
    uint32_t model; /* CLV_NONE for one that only the earlier report knows, which has no triangles */
    const char *class_name, *storey;
    const char *const *systems;
    uint32_t system_count;
    clv_box bounds; /* of its corners */
} clv_clash_element;

/* Where the bounds of two elements overlap, or the gap between those. */
typedef struct {
    double min[3], max[3];
} clv_clash_region;

/* A clash as it was when it was approved. */
typedef struct {
    clv_clash_kind kind;
    double distance;
    clv_clash_region region;
} clv_clash_approval;

/* Places and distances are in the first file's units and axes. */
typedef struct {
    clv_clash_kind kind;
    const clv_clash_element *a, *b; /* `a` is from the earlier file, unless only `b` is among `these` */
    double point[3];
    double distance;
    clv_clash_region region;
    char id[CLV_CLASH_ID_LENGTH + 1];
    clv_clash_status status;
    bool approval_lapsed;        /* it was approved, has got worse or moved, and so is new again */
    clv_clash_approval approval; /* where it is approved, or that has lapsed */
    const char *note;            /* that a reviewer left; or "" */
    uint32_t item;
} clv_clash;

/* Clashes that share an element, such as those of a pipe through twenty studs. */
typedef struct {
    char id[CLV_CLASH_ID_LENGTH + 1];
    clv_clash_status status;         /* the least of its clashes' */
    const clv_clash_element *lead;   /* the element that they share */
    const clv_clash *const *clashes; /* by status, and then as in the report; at least one */
    uint32_t clash_count;
} clv_clash_item;

typedef struct {
    const clv_clash *clashes; /* by kind, and then the worst first; none is resolved */
    uint32_t clash_count, ignored_count;
    uint32_t element_count, triangle_count;
    double tolerance; /* that was used */
    double origin[3];
    const clv_clash_model *models; /* with the scales and axes that were used */
    uint32_t model_count;
    const clv_clash_element *elements;
    const clv_clash_item *items; /* by status, and then by their first clashes */
    uint32_t item_count;
    const clv_clash *resolved;                  /* as the earlier report had them */
    uint32_t status_counts[CLV_CLASH_STATUSES]; /* of clashes */
    double clearance;
    /* The earlier report's approvals of clashes that were not sought, or whose model may be missing. */
    uint32_t dropped_approvals;
} clv_clash_report;

/* The elements that any of its selectors matches. A selector is terms that must all hold, such as
 * "class=IfcPipe*,storey!=Roof". The keys are file, class, storey, system, name and guid, and a bare
 * pattern is a name or a GUID. */
typedef struct {
    const char *const *selectors;
    uint32_t count; /* 0 where the set is not given */
} clv_clash_set;

/* Start from clv_clash_defaults(). */
typedef struct {
    double tolerance; /* an overlap of no more is a touch; below 0, a millimetre */
    double clearance; /* 0 reports no near misses */
    /* A rule is "NAME:NAME" for a pair, or "NAME" for all pairs with it. A name may be a GUID or a class, and
     * may have * and ? in it. Letter case does not count. */
    const char *const *ignore;
    uint32_t ignore_count;
    /* Its observer, threads, and what a .map needs. Its scale and up axis are for the models that leave
     * theirs open. */
    clv_compile_options reading;
    /* With both, each of these is checked against each of those, whatever their files. With one, the usual
     * pairs are checked that have an element of it. An empty set is an error. */
    clv_clash_set these, those;
    const char *earlier; /* NULL, or the path of a report that clv_save_clashes wrote as JSON */
    /* Each is the id of a clash or of an item, and may go on with "=" and a note. */
    const char *const *approve;
    uint32_t approve_count;
} clv_clash_options;

clv_clash_options clv_clash_defaults(void);

/* Within one model, or between each two of several. A .map is checked alone. NULL on failure. */
clv_clash_report *clv_review_clashes(const clv_clash_model *models, uint32_t count,
                                     const clv_clash_options *options, clv_error *error);

/* The same within `first` where `second` is NULL, and else between them. */
clv_clash_report *clv_find_clashes(const char *first, const char *second, const clv_clash_options *options,
                                   clv_error *error);

void clv_clash_report_free(clv_clash_report *report);

/* The element of a clash that is not its item's lead. */
const clv_clash_element *clv_clash_other(const clv_clash_report *report, const clv_clash *clash);

/* Whether a selector, as a set has them, matches one of the report's `elements`. */
bool clv_clash_selects(const clv_clash_report *report, const char *selector,
                       const clv_clash_element *element);

/* ---- reports ---- */

/* The report as JSON, in memory that lasts as long as it does. NULL when memory runs out. */
const char *clv_clash_json(clv_clash_report *report);

/* Start from all zero. Each path may be NULL. */
typedef struct {
    const char *json, *html, *bcf;
    uint64_t date;    /* of BCF's topics, in seconds since 1970; 0 for now */
    uint32_t threads; /* for the pictures; 0 for one on each core */
} clv_clash_files;

/* The pictures need no display. BCF is refused by a build without minizip. */
bool clv_save_clashes(clv_clash_report *report, const clv_clash_files *files, clv_error *error);

CLV_END_API

#endif
