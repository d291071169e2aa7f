/* One search for clashes: what the checks of meshes and of maps share. */
#ifndef CLV_CLASH_JOB_H
#define CLV_CLASH_JOB_H

#include "base/array.h"
#include "source/import/axes.h"
#include "support/context.h"

#include <cleave/clash.h>
#include <cleave/world.h>

typedef CLV_ARRAY(clv_clash) clv_clashes;

typedef struct {
    clv_clash_report report; /* first, so that a report is its job */
    clv_arena lasting;       /* holds the job itself */
    clv_arena arena;
    const clv_clash_options *options;
    clv_context context;
    clv_world *world;
    clv_clash_model *models; /* the report's */
    CLV_ARRAY(clv_clash_element) elements;
    uint8_t *sets;           /* that each element is in */
    const char **long_names; /* that rules also know each element by, or NULL */
    clv_clashes clashes;
} clv_clash_job;

/* Each fills in the elements, their sets and the clashes, in any order and with no regard to rules. */
bool clv_clash_meshes(clv_clash_job *job);
bool clv_clash_map(clv_clash_job *job);

/* Settles each model's scale and axis, and gives its soup in those of the first. NULL on failure. */
clv_soup *clv_read_clash_models(clv_clash_job *job);

/* Adds an element whose texts and corners last, and finds its bounds. */
void clv_add_clash_element(clv_clash_job *job, clv_clash_element element);

typedef CLV_ARRAY(clv_pair) clv_pairs;

/* The world's bodies whose bounds come within a margin of each other. */
bool clv_clash_candidates(clv_clash_job *job, double margin, clv_pairs *pairs);

/* A point in one model's units and axes, in another's. */
clv_vec clv_between_models(const clv_clash_model *from, const clv_clash_model *to, clv_vec point);

static inline clv_vec clv_vec_of(const double numbers[3]) {
    return clv_xyz(numbers[0], numbers[1], numbers[2]);
}

static inline clv_bounds clv_region_bounds(const clv_clash_region *region) {
    return (clv_bounds){clv_vec_of(region->min), clv_vec_of(region->max)};
}

/* The region between two opposite corners. */
clv_clash_region clv_region_between(clv_vec one, clv_vec other);

#endif
