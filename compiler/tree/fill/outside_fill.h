/* Finds the inside of a map, with a quick tree that is thrown away afterward. The real tree is then
 * built from only those facets that face the inside, and everything else is solid. */
#ifndef CLV_FILL_OUTSIDE_FILL_H
#define CLV_FILL_OUTSIDE_FILL_H

#include "tree/bsp/tree.h"
#include "tree/csg/solids.h"

typedef enum {
    CLV_UNREACHED,
    CLV_OUTSIDE,
    CLV_SEALED_IN, /* within the structure, but in detail or shut off by it */
    CLV_OPEN,      /* where an entity can get to */
} clv_reach;

/* A leaf that is not structure. */
typedef struct {
    const clv_tree_node *leaf;
    clv_reach reach;
    clv_range doors; /* in `doors` */
} clv_room;

/* An opening between two rooms. */
typedef struct {
    uint32_t rooms[2];
    clv_vec3 centre;
    float width;
    bool wide; /* more than a hairline */
} clv_link;

/* A link as one of its rooms has it. */
typedef struct {
    uint32_t link, room; /* the room beyond */
} clv_door;

typedef enum {
    CLV_SEALED,
    CLV_LEAKS,
    CLV_UNOCCUPIED, /* no entity stands in open space, so there is no telling inside from outside */
} clv_verdict;

typedef struct {
    clv_verdict verdict;
    const clv_solids *solids;
    clv_tree_node *root;
    CLV_ARRAY(clv_room) rooms; /* the leaves that do not seal, by their numbers */
    const clv_link *links;
    clv_door *doors;
} clv_survey;

/* Fails as clv_partition does. */
bool clv_survey_map(clv_arena *arena, const clv_scene *scene, uint32_t hull, const clv_solids *solids,
                    const clv_facets *facets, bool portable_kernels, clv_survey *survey);

/* Makes a survey outlast its solids, for clv_survey_holds_for alone. `arena` is the survey's. */
void clv_survey_detach(clv_arena *arena, clv_survey *survey);

/* Whether the entities of a scene with the same brushes would reach just the same rooms. */
bool clv_survey_holds_for(const clv_survey *survey, const clv_scene *scene, uint32_t hull);

/* The rest are for a sealed map. This drops the facets that do not face the inside. */
bool clv_survey_keep_inside(const clv_survey *survey, clv_arena *arena, clv_facets *facets);

/* As clv_substance_at, with all that is not open filled in. */
clv_substance clv_survey_substance_at(const clv_survey *survey, clv_vec point);

#endif
