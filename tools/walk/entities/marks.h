/* A level's entities as a mapper sees them in an editor: boxes, and lines to their targets. */
#ifndef CLEAVE_ENTITIES_MARKS_H
#define CLEAVE_ENTITIES_MARKS_H

#include "geometry/vec.h"
#include "walk/entities/fgd.h"

typedef struct {
    const char *classname;
    const char *description; /* NULL where no FGD has its class */
    bool is_point;           /* it has a box to show */
    uint32_t model;          /* or CLV_NONE */
    clv_bounds box;          /* a point's, or its model's where it starts; empty where it has no place */
    clv_vec origin, facing;  /* the second is zero where no key turns it */
    uint8_t rgb[3];
} entity_mark;

typedef struct {
    uint32_t from, key; /* the key that holds the name, counted as in clv_entity_key */
    uint32_t to;        /* CLV_NONE where no entity has that name */
} target_link;

/* All zero is empty. */
typedef struct {
    CLV_ARRAY(entity_mark) entities; /* one for each of the level's */
    CLV_ARRAY(target_link) links;    /* in the order of their `from` */
} entity_marks;

/* Where a ray enters its box, as a share of the ray's length; else INFINITY. */
double mark_on_ray(const entity_mark *mark, clv_vec3 from, clv_vec3 to);

/* They point into the level and the definitions, and go into the arena of those. */
entity_marks mark_entities(const fgd *definitions, const clv_level *level);

#endif
