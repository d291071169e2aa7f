#ifndef CLV_ASSEMBLE_H
#define CLV_ASSEMBLE_H

#include "tree/hull.h"

/* Fills in an empty level from the finished hulls: CLV_HULLS for each model in turn. The scene's
 * lasting parts must be in the level's arena. False when memory runs out. */
bool clv_assemble_level(clv_level *level, const clv_scene *scene, const clv_hull *hulls);

/* Adds the scene's brushes to an assembled level, for sweeps. */
bool clv_assemble_collision(clv_level *level, const clv_scene *scene);

#endif
