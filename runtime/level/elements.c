/* Where in the source a face or a brush came from. */
#include "level/level.h"

#include <stdlib.h>

/* For records that start with their element. */
static int by_element(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

clv_element_info clv_level_element(const clv_level *level, uint32_t element) {
    clv_element_info info = {"", "", element < level->elements.count ? level->elements.at[element].line : 0};
    const clv_element_names *all = &level->element_names;
    const clv_element_name *named =
        all->count ? bsearch(&element, all->at, all->count, sizeof *all->at, by_element) : NULL;
    if (named) {
        info.name = (const char *)level->names.at + named->name;
        info.guid = (const char *)level->names.at + named->guid;
    }
    return info;
}

clv_element_groups clv_level_element_groups(const clv_level *level, uint32_t element) {
    const clv_element_classes *all = &level->element_classes;
    const clv_element_class *own =
        all->count ? bsearch(&element, all->at, all->count, sizeof *all->at, by_element) : NULL;
    if (!own) return (clv_element_groups){"", "", ""};
    const char *text = (const char *)level->names.at;
    return (clv_element_groups){text + own->class_name, text + own->storey, text + own->systems};
}

uint32_t clv_face_element(const clv_level *level, uint32_t face) {
    return face < level->face_sources.count ? level->face_sources.at[face].element : CLV_NONE;
}
