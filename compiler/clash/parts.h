/* An element as the meshes that bodies are made of: each solid in it, and all its loose surfaces. */
#ifndef CLV_CLASH_PARTS_H
#define CLV_CLASH_PARTS_H

#include "source/import/soup.h"

#include <cleave/trimesh.h>

typedef CLV_ARRAY(clv_trimesh_source) clv_parts;

/* A shell inside another is a cavity in it. A shell that is open only at flat ends, as pipes often
 * are, or at small holes, is closed there. */
void clv_element_parts(clv_arena *arena, clv_arena *scratch, const clv_soup *soup, uint32_t element,
                       double weld, clv_parts *parts);

#endif
