/* Slow, plain answers that share no method with the product. */
#ifndef TEST_ORACLES_H
#define TEST_ORACLES_H

#include "support/maps.h"

/* When a box, grown by `margin`, first overlaps any shape on its way, by separating axes over their
 * corners: 0 if it starts so, and above 1 if it never does. */
double first_overlap(const shape *shapes, int count, clv_bounds box, double margin, clv_vec from, clv_vec to);

static inline bool overlaps(const shape *shapes, int count, clv_bounds box, double margin, clv_vec at) {
    return first_overlap(shapes, count, box, margin, at, at) == 0;
}

/* How far along a ray it meets the front of a face, at least `margin` inside its edges; or INFINITY. */
double distance_to_face(const clv_level *level, uint32_t face, clv_vec from, clv_vec direction,
                        double margin);

/* The nearest of the world's faces on a ray, or CLV_NONE. */
uint32_t first_face(const clv_level *level, clv_vec from, clv_vec direction, double margin, double *distance);

/* The texture of that face, or "". */
const char *texture_seen(const clv_level *level, clv_vec from, clv_vec direction);

/* Of the faces that have a texture, in all models. */
double area_of(const clv_level *level, const char *texture);

/* Fails unless the original engine takes the size of every lit face. */
void assert_lightmaps_fit(const clv_level *level);

/* Of a texture, in all models. */
uint32_t count_faces(const clv_level *level, const char *texture);

bool hull_is_solid(const clv_level *level, uint32_t model, uint32_t hull, clv_vec point);

/* Whether a leaf lists a face. */
bool lists_face(const clv_level *level, uint32_t leaf, uint32_t face);

#endif
