/* A glTF's materials. */
#ifndef CLV_GLTF_MATERIALS_H
#define CLV_GLTF_MATERIALS_H

#include "source/import/gltf/document.h"

/* Gives the book a recipe for each material, and a last for primitives that name none. `used` has a flag for
 * each; only those have their pictures looked for. */
void clv_gltf_add_recipes(clv_gltf *gltf, const bool *used);

#endif
