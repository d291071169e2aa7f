/* Seeded cameras of each kind, whose matrices are made here with none of the product's code. */
#ifndef TEST_CAMERAS_H
#define TEST_CAMERAS_H

#include "support/maps.h"

#include <cleave/view.h>

/* The first has angles and planes, and the rest a matrix. An oblique one has a tilted near plane. */
typedef enum { ROLLED, OFF_CENTRE, OBLIQUE, MIRRORED, ORTHOGRAPHIC, CAMERA_KINDS } camera_kind;

typedef struct {
    clv_camera camera;
    float matrix[16];
    clv_vec eye, forward;
} made_camera;

/* With its eye in the open. */
made_camera random_camera_of(camera_kind kind, const clv_level *level, uint64_t *seed);

#endif
