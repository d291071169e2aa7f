/* Judges a level from any compiler. docs/laboratory.md says what each check proves. */
#ifndef CLEAVE_VERIFY_H
#define CLEAVE_VERIFY_H

#include <cleave/compile.h>

CLV_BEGIN_API

typedef enum {
    CLV_CHECK_LEAVES,
    CLV_CHECK_FACES,
    CLV_CHECK_PORTALS,
    CLV_CHECK_CLOSURE,
    CLV_CHECK_JUNCTIONS,
    CLV_CHECK_HULLS,
    CLV_CHECK_PVS,
    CLV_CHECK_CONTENTS, /* these two need the source */
    CLV_CHECK_SURFACES,
    CLV_CHECK_ENGINES,
    CLV_CHECKS,
} clv_check;

typedef struct {
    clv_check check;
    const char *text;
    clv_vec3 position;
    const clv_vec3 *target; /* for a pair that is wrongly hidden, a point that shows from `position` */
} clv_fault;

/* Start from clv_verify_defaults(). */
typedef struct {
    uint32_t checks;    /* the bit 1 << check for each that should run */
    const char *source; /* the file that the level was compiled from, or NULL */
    uint32_t tries;     /* sight lines for each portal on the border of what a leaf is known to see */
    uint64_t seed;
    clv_compile_options compile; /* for its threads, and to find the source's textures */
    /* Optional. It runs on the calling thread, in an order that threads do not change. */
    void (*fault)(void *user, const clv_fault *fault);
    void *user;
} clv_verify_options;

clv_verify_options clv_verify_defaults(void);

typedef struct {
    const char *name, *subject; /* such as "closure", and "walls": what `tested` counts */
    const char *skipped;        /* why it did not run, or NULL */
    uint64_t tested, faults;
    uint64_t undecided; /* may be faults, but the file alone cannot tell */
} clv_check_result;

typedef struct {
    clv_check_result checks[CLV_CHECKS];
    uint64_t faults;
    /* Means over the open leaves, or 0 with no PVS. A conservative PVS holds at least the second. */
    double pvs_leaves, sighted_leaves;
} clv_verification;

/* A level without portals takes those of the .prt beside it, if there is one. Faults are results:
 * it returns false only where the source cannot be read, or memory runs out. */
bool clv_verify(const clv_level *level, const clv_verify_options *options, clv_verification *result,
                clv_error *error);

CLV_END_API

#endif
