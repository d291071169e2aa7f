/* Slow, plain answers about convex solids that are given by their corners alone. */
#ifndef TEST_SOLIDS_H
#define TEST_SOLIDS_H

#include "support/maps.h"

#include <cleave/shapes.h>

/* The hull of some points, grown by a radius. */
typedef struct {
    clv_vec points[64];
    int count;
    double radius;
} blob;

blob blob_of_shape(const shape *solid);
blob blob_of_volume(const clv_volume *volume);
blob blob_of_sweep(const clv_sweep *sweep);
blob blob_moved(blob solid, clv_vec by);
blob blob_posed(blob solid, const clv_pose *pose);

/* How far apart they are, by Gilbert's descent; 0 or less where they overlap. */
double blob_gap(const blob *a, const blob *b);

/* How far `a` must move along a unit vector to be past all of `b`. */
double blob_depth_along(const blob *a, const blob *b, clv_vec way);

/* When `a`, moving, first comes within `margin` of `b`: 0 if it starts so, and 2 if it never does. */
double blob_first_within(const blob *a, clv_vec motion, const blob *b, double margin);

clv_pose random_pose(uint64_t *seed, double spread);

/* Fitted to a few points about `centre`. A convex hull lasts until three more have been made. */
clv_volume random_volume(uint64_t *seed, clv_volume_kind kind, clv_vec centre, double size);

/* Checks a hit against some solids: its time, its normal and its point. Returns the one that it
 * touches, or -1 where it missed or started in or too near one. */
int check_hit(const clv_hit *hit, const blob *moving, clv_vec motion, const blob *solids, int count,
              double gap);

/* A ray, a box or a sphere by turns, between two points of a region. */
clv_sweep random_sweep(uint64_t *seed, int turn_number, clv_vec low, clv_vec high);

/* Checks that a way out frees a solid that is in some others, and that no shorter move at random does. */
void check_way_out(const clv_overlap *way, const blob *stuck, const blob *solids, int count, uint64_t *seed);

enum { CLUTTER_SHAPES = 30 };

/* A compiled room of boxes, ramps and spikes at all angles. */
map *clutter(uint64_t *seed, shape shapes[CLUTTER_SHAPES], bool with_clip);

/* That room as loaded from Cleave's own file, with clip brushes, or else as from another compiler's. The
 * caller frees it. */
clv_level *loaded_clutter(uint64_t *seed, blob solids[CLUTTER_SHAPES], bool is_own);

#endif
