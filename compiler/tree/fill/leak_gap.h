/* The narrowest opening that a trail passes through. */
#ifndef CLV_FILL_LEAK_GAP_H
#define CLV_FILL_LEAK_GAP_H

#include "tree/fill/leak_path.h"

/* A rectangle across the trail, whose four sides touch structure. */
typedef struct {
    clv_vec centre, axes[2];
    double size[2];    /* the narrower way first */
    double along;      /* the trail, from its start */
    uint32_t walls[4]; /* the solids at its sides; may repeat, or be CLV_NONE */
} clv_gap;

/* False where the trail never has walls on all sides. */
bool clv_find_narrowest_gap(const clv_survey *survey, const clv_trail *trail, clv_gap *gap);

#endif
