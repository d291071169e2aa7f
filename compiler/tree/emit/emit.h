/* Turns the hulls' trees, faces and portals into a level's numbered arrays. */
#ifndef CLV_EMIT_EMIT_H
#define CLV_EMIT_EMIT_H

#include "pipeline/model_build.h"

/* Gives a level what passes through the stages unchanged: entities, elements, mappings and textures. */
void clv_emit_scene(clv_level *level, const clv_scene *scene);

/* Fills in an empty level from hull 0 of each model. The scene's lasting parts must be in the level's
 * arena. These are false when memory runs out. */
bool clv_emit_level(clv_level *level, const clv_scene *scene, const clv_model_build *hulls);

/* Adds hull 1 of each model, then hull 2 of each. */
bool clv_emit_clip_hulls(clv_level *level, const clv_model_build *hulls);

/* Gives an assembled level the sheets' names, and their triangles for sweeps. Check its arena. */
void clv_emit_sheets(clv_level *level, const clv_model_build *world);

/* Adds the scene's brushes to an assembled level, for sweeps. */
bool clv_emit_collision(clv_level *level, const clv_scene *scene);

#endif
