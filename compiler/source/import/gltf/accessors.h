/* A glTF's numbers, in any of the forms that it stores them in. */
#ifndef CLV_GLTF_ACCESSORS_H
#define CLV_GLTF_ACCESSORS_H

#include "source/import/gltf/document.h"

/* The accessor that an object's member names, which must have at least `count` items of at least `width`
 * numbers. It has no data where there is no such member, or on a fault. */
clv_gltf_accessor clv_gltf_access(clv_gltf *gltf, const json_t *object, const char *key, uint32_t count,
                                  uint32_t width);

/* How many items it claims, without reading them. */
uint32_t clv_gltf_item_count(clv_gltf *gltf, const json_t *object, const char *key);

double clv_gltf_value(const clv_gltf_accessor *accessor, uint32_t item, uint32_t part);

static inline clv_vec clv_gltf_vector(const clv_gltf_accessor *accessor, uint32_t item) {
    return clv_xyz(clv_gltf_value(accessor, item, 0), clv_gltf_value(accessor, item, 1),
                   clv_gltf_value(accessor, item, 2));
}

/* Where a primitive has only Draco's form, fills in the accessors that it names. */
void clv_gltf_unpack_draco(clv_gltf *gltf, const json_t *primitive);

#endif
