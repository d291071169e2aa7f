#include "source/import/gltf/accessors.h"

#include <string.h>

/* 0 for an unknown one. */
static size_t size_of(clv_gltf_component component) {
    switch (component) {
    case CLV_GLTF_BYTE:
    case CLV_GLTF_UNSIGNED_BYTE: return 1;
    case CLV_GLTF_SHORT:
    case CLV_GLTF_UNSIGNED_SHORT: return 2;
    case CLV_GLTF_UNSIGNED_INT:
    case CLV_GLTF_FLOAT: return 4;
    default: return 0;
    }
}

static uint32_t width_of(const char *type) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < CLV_COUNT_OF(types); i++)
        if (strcmp(type, types[i]) == 0) return i + 1;
    return strcmp(type, "MAT4") == 0 ? 16 : 0;
}

double clv_gltf_value(const clv_gltf_accessor *accessor, uint32_t item, uint32_t part) {
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float real;
    } raw = {0};
    const size_t size = size_of(accessor->component);
    memcpy(&raw, accessor->data + item * accessor->stride + part * size, size);
    const bool scaled = accessor->is_normalised;
    switch (accessor->component) {
    case CLV_GLTF_BYTE: return scaled ? clv_max(raw.i8 / (double)INT8_MAX, -1) : raw.i8;
    case CLV_GLTF_UNSIGNED_BYTE: return scaled ? raw.u8 / (double)UINT8_MAX : raw.u8;
    case CLV_GLTF_SHORT: return scaled ? clv_max(raw.i16 / (double)INT16_MAX, -1) : raw.i16;
    case CLV_GLTF_UNSIGNED_SHORT: return scaled ? raw.u16 / (double)UINT16_MAX : raw.u16;
    case CLV_GLTF_UNSIGNED_INT: return raw.u32;
    default: return raw.real;
    }
}

/* Points the items into the object's bufferView. */
static bool locate(clv_gltf *gltf, const json_t *object, uint32_t index, clv_gltf_accessor *items) {
    const size_t size = items->width * size_of(items->component);
    const clv_span bytes = clv_gltf_view(gltf, object);
    const json_t *view = clv_gltf_follow(gltf, "bufferViews", json_object_get(object, "bufferView"));
    const uint32_t offset = clv_gltf_whole(gltf, object, "byteOffset", 0);
    items->stride = clv_gltf_whole(gltf, view, "byteStride", 0);
    if (!items->stride) items->stride = size;
    if (gltf->failed) return false;
    if (items->count && offset + (uint64_t)items->stride * (items->count - 1) + size > bytes.size)
        return CLV_GLTF_REFUSE(gltf, "accessors[%u] reaches past the end of its bufferView", index);
    items->data = bytes.data + (items->count ? offset : 0);
    return true;
}

/* Makes a copy of the items, with some replaced. */
static void apply_sparse(clv_gltf *gltf, const json_t *sparse, uint32_t index, clv_gltf_accessor *items) {
    const json_t *listed = json_object_get(sparse, "indices");
    const size_t size = items->width * size_of(items->component);
    clv_gltf_accessor values = *items,
                      places = {.count = clv_gltf_whole(gltf, sparse, "count", 0),
                                .width = 1,
                                .component = clv_gltf_whole(gltf, listed, "componentType", 0)};
    values.count = places.count;
    if (!size_of(places.component))
        CLV_GLTF_REFUSE(gltf, "accessors[%u] has sparse indices of no known type", index);
    if (!locate(gltf, listed, index, &places) ||
        !locate(gltf, json_object_get(sparse, "values"), index, &values))
        return;
    uint8_t *copy = CLV_ALLOC(&gltf->book->scratch, uint8_t, size * items->count + 1);
    for (size_t i = 0; copy && i < items->count; i++)
        memcpy(copy + i * size, items->data + i * items->stride, size);
    for (uint32_t i = 0; copy && i < places.count; i++) {
        const double place = clv_gltf_value(&places, i, 0);
        if (place >= 0 && place < items->count)
            memcpy(copy + (size_t)place * size, values.data + i * values.stride, size);
        else
            CLV_GLTF_REFUSE(gltf, "accessors[%u] replaces item %.0f of only %u", index, place, items->count);
    }
    items->data = copy;
    items->stride = size;
}

static clv_gltf_accessor read_accessor(clv_gltf *gltf, uint32_t index) {
    static const uint8_t zeros[16 * sizeof(float)];
    const json_t *source = clv_gltf_at(gltf, "accessors", index), *sparse = json_object_get(source, "sparse");
    clv_gltf_accessor items = {zeros, .count = clv_gltf_whole(gltf, source, "count", 0),
                               .width = width_of(clv_gltf_text(source, "type")),
                               .component = clv_gltf_whole(gltf, source, "componentType", 0),
                               .is_normalised = json_is_true(json_object_get(source, "normalized"))};
    if (!items.width || !size_of(items.component))
        CLV_GLTF_REFUSE(gltf, "accessors[%u] has a type or a componentType that does not fit its use", index);
    if (items.count / 3 > CLV_MAX_TRIANGLES)
        CLV_GLTF_REFUSE(gltf, "accessors[%u] is over the limit of %d triangles", index, CLV_MAX_TRIANGLES);
    if (json_object_get(source, "bufferView")) locate(gltf, source, index, &items);
    if (sparse && !gltf->failed) apply_sparse(gltf, sparse, index, &items);
    return items;
}

clv_gltf_accessor clv_gltf_access(clv_gltf *gltf, const json_t *object, const char *key, uint32_t count,
                                  uint32_t width) {
    const uint32_t index = clv_gltf_index(gltf, "accessors", json_object_get(object, key));
    if (index == CLV_NONE || gltf->failed) return (clv_gltf_accessor){0};
    clv_gltf_accessor *known = &gltf->accessors[index];
    if (!known->data) *known = read_accessor(gltf, index);
    if (known->count < count || known->width < width)
        CLV_GLTF_REFUSE(gltf, "accessors[%u] is too small for %s: it has %u items of %u numbers", index, key,
                        known->count, known->width);
    return clv_gltf_is_sound(gltf) ? *known : (clv_gltf_accessor){0};
}

uint32_t clv_gltf_item_count(clv_gltf *gltf, const json_t *object, const char *key) {
    return clv_gltf_whole(gltf, clv_gltf_follow(gltf, "accessors", json_object_get(object, key)), "count", 0);
}
