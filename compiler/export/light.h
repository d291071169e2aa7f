/* A level's light, for viewers that work in linear colour. The caller of each checks the mesh's arena. */
#ifndef CLV_EXPORT_LIGHT_H
#define CLV_EXPORT_LIGHT_H

#include "export/pieces.h"

/* A level multiplies its pictures' bytes by its light's. This is the factor that does as much to linear
 * colour. */
double clv_linear_light(const clv_export_job *job, uint8_t byte);

/* One page as the level starts, with its styles added up; NULL when memory runs out. */
uint8_t *clv_page_at_start(const clv_export_job *job, clv_arena *arena, uint32_t page);

/* Adds a page and its grey twin to the mesh's images. CLV_NONE stands for a black one. */
void clv_add_lightmap(clv_export_job *job, uint32_t page);

/* Paints each piece that has a lightmap, lit, into pages of its own, and gives it the material of its page.
 */
void clv_bake_light(clv_export_job *job);

#endif
