/* The leak path, for the pointfile. */
#ifndef CLV_FILL_LEAK_PATH_H
#define CLV_FILL_LEAK_PATH_H

#include "tree/fill/outside_fill.h"

typedef CLV_ARRAY(clv_vec) clv_leak_path;

/* For a fill that leaks: the entity nearest to the outside, and its way there through the centres
 * of portals. NULL when memory runs out. */
const clv_occupant *clv_find_leak_path(clv_arena *arena, const clv_scene *scene, const clv_fill *fill,
                                       clv_leak_path *path);

/* Drops the points that a straight line can pass by. */
void clv_straighten_path(const clv_cell_graph *graph, clv_leak_path *path);

#endif
