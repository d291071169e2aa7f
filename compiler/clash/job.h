/* One search for clashes: what the checks of meshes and of maps share. */
#ifndef CLV_CLASH_JOB_H
#define CLV_CLASH_JOB_H

#include "base/array.h"
#include "support/context.h"

#include <cleave/clash.h>
#include <cleave/world.h>

typedef struct {
    clv_clash_report report; /* first, so that a report is its job */
    clv_arena lasting;       /* holds the job itself */
    clv_arena arena;
    const clv_clash_options *options;
    clv_context context;
    clv_world *world;
    CLV_ARRAY(clv_clash_element) elements;
    CLV_ARRAY(clv_clash) clashes;
} clv_clash_job;

/* Each fills in the elements and the clashes, in any order and with no regard to rules. */
bool clv_clash_meshes(clv_clash_job *job, const char *const paths[2]);
bool clv_clash_map(clv_clash_job *job);

typedef CLV_ARRAY(clv_pair) clv_pairs;

/* The world's bodies whose bounds come within a margin of each other. */
bool clv_clash_candidates(clv_clash_job *job, double margin, clv_pairs *pairs);

/* Drops the clashes that a rule covers, and warns of rules that name nothing. */
void clv_apply_clash_rules(clv_clash_job *job);

#endif
