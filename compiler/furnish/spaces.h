/* Finds the spaces that one can walk around in a mesh, by a flood over a grid on its floors. */
#ifndef CLV_FURNISH_SPACES_H
#define CLV_FURNISH_SPACES_H

#include "scene/scene.h"

typedef CLV_ARRAY(clv_vec) clv_standing_places;

/* Where the walker's origin can be in the largest; none where there is no floor. Check the arena. */
clv_standing_places clv_largest_space(clv_arena *arena, const clv_level *level,
                                      const clv_scene_sheets *sheets);

#endif
