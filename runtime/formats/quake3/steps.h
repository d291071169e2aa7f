/* The steps that read a Quake 3 file into a level, in order. Each checks the indexes that it follows, and
 * leaves the rest to clv_level_check. It may be true with the level's arena exhausted. */
#ifndef CLV_QUAKE3_STEPS_H
#define CLV_QUAKE3_STEPS_H

#include "formats/quake3/layout.h"

/* A material and a mapping for each shader. */
bool clv_q3_read_shaders(clv_level *level, clv_error *error);

/* Planes, nodes, leaves and models. */
bool clv_q3_read_tree(clv_level *level, clv_error *error);

bool clv_q3_read_visibility(clv_level *level, clv_error *error);

/* And fogs, which are brushes too. */
bool clv_q3_read_brushes(clv_level *level, clv_error *error);

/* Draw surfaces with their faces, and the triangles that patches collide with. */
bool clv_q3_read_surfaces(clv_level *level, clv_error *error);

/* Lightmap pages and the light grid. */
bool clv_q3_read_light(clv_level *level, clv_error *error);

/* ---- once the level has been checked ---- */

/* To take in its brushes. Its box in the file is the light grid's, which a mapper may have made smaller. */
void clv_q3_widen_world(clv_level *level);

/* These are false when memory runs out. */
bool clv_q3_find_area_portals(clv_level *level);
bool clv_q3_fill_outside(clv_level *level);

/* ---- what those share ---- */

/* Of a brush or a patch that has this shader. */
uint32_t clv_q3_contents(const clv_level *level, uint32_t shader);

/* Appends a material that is only a name in the file. */
void clv_q3_add_material(clv_level *level, const clv_q3_shader *shader);

/* The model of each record of CLV_Q3_BRUSHES or CLV_Q3_SURFACES. That is CLV_NONE for one of the world's that
 * no leaf lists, which the game never collides with. NULL on failure. */
uint32_t *clv_q3_find_owners(const clv_level *level, clv_arena *scratch, clv_q3_lump lump, clv_error *error);

/* The visibility lump, from the level's PVS. */
void clv_q3_put_visibility(clv_file_writer *out, const clv_level *level);

#endif
