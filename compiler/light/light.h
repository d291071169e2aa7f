/* The lightmapper. Its parts, in the order in which they run:
 *
 *   settings, sources   read the keys: the world's and the brushes' rules, and the lamps and suns
 *   faces, casters    prepare the faces that receive light, and the polygons that stop it
 *   workload            refuses a level that is too large, and warns of one that will be slow
 *   bake                shares the faces among threads, and takes each through:
 *     buffer, samples     lay out its luxels, and place their sample points
 *     direct              ambient occlusion (dirt), lamps and suns, with shadow rays (rays)
 *     regions, bounce     indirect light, once every face has its direct light
 *     encode, repair      tone-map to bytes, stop leaks, and dilate over buried luxels
 *   lumps               packs the lightmaps into the level */
#ifndef CLV_LIGHT_LIGHT_H
#define CLV_LIGHT_LIGHT_H

#include "level/level.h"
#include "support/context.h"

/* Replaces the level's lightmaps with those that its entities and the options ask for. A level
 * with no light of any kind gets none, which engines draw at full brightness. */
bool clv_compute_light(clv_level *level, clv_context *context);

/* The same, with the keys of groups from elsewhere than the level. */
bool clv_compute_light_with_groups(clv_level *level, const clv_light_groups *groups, clv_context *context);

#endif
