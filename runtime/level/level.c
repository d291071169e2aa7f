/* A level's life, and the questions that need no more than a look or a walk down the tree. */
#include "level/level.h"

#include "base/text.h"

#include <float.h>
#include <string.h>

clv_level *clv_level_new(const char *name) {
    clv_arena arena = {0};
    clv_level *level = CLV_ZEROED(&arena, clv_level, 1);
    if (level) level->name = clv_text_copy(&arena, name, strlen(name));
    if (!level || !level->name) {
        clv_arena_free(&arena);
        return NULL;
    }
    level->arena = arena;
    return level;
}

void clv_level_free(clv_level *level) {
    if (!level) return;
    clv_arena arena = level->arena;
    clv_arena_free(&arena);
}

const clv_extra_lump *clv_find_lump(const clv_extra_lumps *lumps, const char *name) {
    CLV_EACH (const clv_extra_lump, lump, *lumps)
        if (strncmp(lump->name, name, sizeof lump->name) == 0) return lump;
    return NULL;
}

uint32_t clv_cluster_count(const clv_portal_graph *graph) {
    uint32_t count = 0;
    CLV_EACH (const uint32_t, cluster, graph->leaf_clusters)
        if (*cluster != CLV_NONE && *cluster >= count) count = *cluster + 1;
    CLV_EACH (const clv_portal, portal, graph->portals)
        for (uint32_t side = 0; side < 2; side++)
            if (portal->clusters[side] >= count) count = portal->clusters[side] + 1;
    return count;
}

clv_level_plane clv_level_plane_of(clv_plane plane) {
    const uint32_t axis = clv_major_axis(plane.normal);
    const bool along_axis = clv_is_axial(plane.normal) && plane.normal.at[axis] > 0;
    const float dist = (float)plane.dist + 0.0f; /* never -0, so that equal planes have equal bytes */
    return (clv_level_plane){clv_narrow(plane.normal), dist, along_axis ? axis : 3 + axis};
}

uint32_t clv_level_leaf_at(const clv_level *level, clv_vec3 point) {
    int32_t at = level->models.at[0].roots[0];
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        at = node->children[clv_height(&plane, clv_widen(point)) < 0];
    }
    return (uint32_t)~at;
}

uint32_t clv_model_of_face(const clv_level *level, uint32_t face) {
    for (uint32_t model = 0; face != CLV_NONE && model < level->models.count; model++)
        if (face - level->models.at[model].faces.first < level->models.at[model].faces.count) return model;
    return 0;
}

clv_model_info clv_level_model(const clv_level *level, uint32_t model) {
    if (model >= level->models.count) return (clv_model_info){0};
    const clv_model *found = &level->models.at[model];
    const clv_bounds bounds = clv_bounds_padded(clv_widen_box(found->inset_bounds), 1);
    return (clv_model_info){clv_narrow_bounds(bounds), found->faces.first, found->faces.count};
}

const char *clv_entity_value(const clv_level *level, uint32_t entity, const char *key) {
    return entity < level->entities.count ? clv_key_value(&level->entities.at[entity], key) : NULL;
}

const char *clv_entity_key(const clv_level *level, uint32_t entity, uint32_t index) {
    if (entity >= level->entities.count || index >= level->entities.at[entity].keys.count) return NULL;
    return level->entities.at[entity].keys.at[index].name;
}

const char *clv_entity_value_at(const clv_level *level, uint32_t entity, uint32_t index) {
    return clv_entity_key(level, entity, index) ? level->entities.at[entity].keys.at[index].value : NULL;
}

uint32_t clv_entity_numbers(const clv_level *level, uint32_t entity, const char *key, float *numbers,
                            uint32_t count) {
    const char *text = clv_entity_value(level, entity, key);
    uint32_t found = 0;
    while (text && found < count) {
        double value = 0;
        text = clv_read_number(text + strspn(text, " \t"), &value);
        if (!text || fabs(value) > FLT_MAX) break;
        numbers[found++] = (float)value;
    }
    return found;
}

uint32_t clv_entity_find(const clv_level *level, const char *classname, uint32_t first) {
    for (uint32_t entity = first; entity < level->entities.count; entity++)
        if (strcmp(clv_classname(&level->entities.at[entity]), classname) == 0) return entity;
    return CLV_NONE;
}

uint32_t clv_entity_model(const clv_level *level, uint32_t entity) {
    const char *name = clv_entity_value(level, entity, "model");
    double number = 0;
    if (entity == 0) return 0;
    if (!name || *name != '*' || !clv_read_number(name + 1, &number)) return CLV_NONE;
    return number >= 1 && number < level->models.count ? (uint32_t)number : CLV_NONE;
}
