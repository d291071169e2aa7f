/* Holds a level to the shapes that it was made from, by walking about in it. */
#ifndef TEST_RAMBLE_H
#define TEST_RAMBLE_H

#include "support/maps.h"

typedef struct {
    const shape *shapes;
    int count;
    frame turn;       /* of the two below */
    clv_bounds goals; /* each step makes for a point in here */
    clv_vec start;    /* where an entity stands */
    int steps;        /* in each hull */
} ramble;

/* Fails on an invisible wall, a hole, a wall with no face or a face in the air. `number` is for the message.
 */
void assert_hulls_equal_shapes(const clv_level *level, const ramble *walk, uint64_t *seed, int number);

/* Fails unless a map compiled with no word of a hole, and passes every check of clv_verify against its text.
 */
void assert_verifies(map *source, int number);

#endif
