/* What a brush entity has besides its brushes: a pivot, bounds, or another's model. */
#ifndef CLV_MAP_MODELS_H
#define CLV_MAP_MODELS_H

#include "source/map/brush.h"

/* The first of the map's entities that has an origin, for each targetname. */
clv_name_table clv_index_targets(const clv_brush_maker *maker);

/* The point that an entity turns about: the centre of its origin brush, else its origin in some games, else
 * for a rotate_ entity the place of its target. False where it has none. */
bool clv_find_pivot(clv_brush_maker *maker, const clv_name_table *targets, const clv_map_entity *source,
                    clv_vec *pivot);

/* Those of its brushes, unless it asks for others. */
clv_bounds clv_model_bounds(clv_brush_maker *maker, const clv_map_entity *source,
                            const clv_scene_model *model);

/* Gives each of the scene's entities that names a template that one's model. Fails where there is none. */
bool clv_share_models(clv_arena *lasting, clv_scene *scene, clv_context *context);

#endif
