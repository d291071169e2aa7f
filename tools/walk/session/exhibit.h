/* The elements of a clash review, and which of them show. The level is of the first model, and the others are
 * drawn from the report's triangles. So is the first while any of it is hidden, since a level lacks the faces
 * that its solids bury. */
#ifndef CLEAVE_SESSION_EXHIBIT_H
#define CLEAVE_SESSION_EXHIBIT_H

#include "walk/screen/sketch.h"
#include "walk/world/world.h"

typedef struct {
    uint64_t key; /* that it has after a reload too */
    bool is_hidden, is_isolated;
    bool moves; /* some of it is a brush model, so the level draws it */
} exhibit_element;

typedef enum { ISOLATES_NOTHING, ISOLATES_PICK, ISOLATES_CLASH } isolation;

/* All zero is empty. */
typedef struct {
    clv_arena arena;
    const clv_clash_report *report; /* NULL outside a review */
    exhibit_element *elements;      /* as in the report */
    uint32_t element_count;
    uint32_t *face_elements; /* the report's, for each of the level's faces; or CLV_NONE */
    uint32_t picked;         /* or CLV_NONE */
    isolation isolates;

    /* As of the last exhibit_refresh. */
    uint32_t hidden_count;
    bool is_plain;        /* the first model is drawn as the others are */
    bool reaches_outside; /* of the level, whose sky would hide that */
    sketch_batch triangles;
} exhibit;

/* Takes up a world's report, and keeps hidden what was. Without memory for that, it is left empty. */
void exhibit_load(exhibit *show, const world *place, sketch *pen);
void exhibit_close(exhibit *show, const sketch *pen);

/* Call it after changing what is hidden or isolated. */
void exhibit_refresh(exhibit *show, const world *place, sketch *pen);

bool exhibit_shows(const exhibit *show, uint32_t element);

/* Whether the level draws one of its faces. */
bool exhibit_keeps_face(const exhibit *show, const world *place, uint32_t face);

/* The nearest element that is drawn from its triangles and that a ray meets before `share` of its length,
 * which is then brought in to it. Else CLV_NONE. */
uint32_t exhibit_on_ray(const exhibit *show, const world *place, clv_vec from, clv_vec to, double *share);

/* From the report's coordinates to the level's. */
typedef struct {
    double scale;
    bool y_up;
    clv_vec origin;
} model_transform;

model_transform transform_of(const clv_level *level);
clv_vec in_level(const model_transform *place, const double base[3], clv_vec3 offset);

#endif
