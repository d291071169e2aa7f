#include "source/map/models.h"

#include "base/text.h"

clv_name_table clv_index_targets(const clv_brush_maker *maker) {
    clv_name_table targets = {0};
    for (uint32_t i = 0; i < maker->map->entities.count; i++) {
        const clv_entity *entity = &maker->map->entities.at[i].entity;
        const char *name = clv_key_value(entity, "targetname");
        clv_vec origin;
        if (name && clv_entity_origin(entity, &origin)) clv_name_table_add(maker->arena, &targets, name, i);
    }
    return targets;
}

/* The bounds of an entity's first brush that is such a marker. */
static bool find_marker(clv_brush_maker *maker, const clv_map_entity *source, clv_marker marker,
                        clv_vec origin, clv_bounds *bounds) {
    bool found = false;
    for (uint32_t i = source->brushes.first; i < source->brushes.first + source->brushes.count; i++) {
        const clv_map_brush *brush = &maker->map->brushes.at[i];
        clv_polyhedron shape;
        if (clv_brush_marker(maker, brush) != marker || !clv_brush_shape(maker, brush, origin, &shape))
            continue;
        if (found)
            clv_warn(maker->context, (clv_place){brush->line, &brush->point}, "delete one",
                     "%.64s has a second %s brush, which is ignored", clv_classname(&source->entity),
                     marker == CLV_ORIGIN_MARKER ? "origin" : "bounding box");
        else
            *bounds = shape.cell.bounds;
        found = true;
    }
    return found;
}

static bool turns_any_way(const clv_map_entity *source) {
    return clv_name_starts(clv_classname(&source->entity), "rotate_");
}

bool clv_find_pivot(clv_brush_maker *maker, const clv_name_table *targets, const clv_map_entity *source,
                    clv_vec *pivot) {
    const clv_map *map = maker->map;
    clv_bounds marked;
    if (find_marker(maker, source, CLV_ORIGIN_MARKER, clv_xyz(0, 0, 0), &marked)) {
        *pivot = clv_bounds_centre(&marked);
        return true;
    }
    if (maker->game->origin_key_is_pivot && clv_entity_origin(&source->entity, pivot)) return true;
    *pivot = clv_xyz(0, 0, 0);
    if (!turns_any_way(source)) return false;
    const uint32_t other = clv_name_table_find(targets, clv_key_value(&source->entity, "target"));
    if (other != CLV_NONE) return clv_entity_origin(&map->entities.at[other].entity, pivot);
    clv_warn(maker->context, (clv_place){source->line, &map->brushes.at[source->brushes.first].point},
             "give it an origin brush, or a target that has an origin", "%s has nothing to turn about",
             clv_classname(&source->entity));
    return false;
}

/* These hold it at any angle, so that an engine does not cull it as it turns. */
static clv_bounds bounds_when_turning(const clv_bounds *bounds) {
    const clv_vec low = clv_abs(bounds->min), high = clv_abs(bounds->max);
    return clv_bounds_padded(
        (clv_bounds){0},
        clv_length(clv_xyz(clv_max(low.x, high.x), clv_max(low.y, high.y), clv_max(low.z, high.z))));
}

static bool read_bounds(const char *text, clv_bounds *bounds) {
    double numbers[6];
    if (clv_read_numbers(text, numbers, 6) != 6) return false;
    *bounds = (clv_bounds){clv_xyz(numbers[0], numbers[1], numbers[2]),
                           clv_xyz(numbers[3], numbers[4], numbers[5])};
    return !clv_bounds_empty(bounds) && clv_near(bounds->min, bounds->max, 2 * CLV_WORLD_LIMIT) &&
           clv_near(bounds->min, clv_xyz(0, 0, 0), CLV_WORLD_LIMIT);
}

clv_bounds clv_model_bounds(clv_brush_maker *maker, const clv_map_entity *source,
                            const clv_scene_model *model) {
    const clv_key *key = maker->game->entity_rules(&source->entity).bounds;
    clv_bounds asked;
    if (find_marker(maker, source, CLV_BOUNDS_MARKER, model->origin, &asked) ||
        (key && read_bounds(key->value, &asked)))
        return asked;
    if (key)
        clv_warn(maker->context, (clv_place){key->line, &source->point}, "correct it",
                 "%s should be a low corner and a high one, not \"%.64s\"", key->name, key->value);
    return turns_any_way(source) ? bounds_when_turning(&model->bounds) : model->bounds;
}

static const char *own_model(const clv_scene *scene, const clv_entity *entity) {
    const char *model = clv_key_value(entity, "model");
    return model && *model == '*' && !scene->game->entity_rules(entity).template ? model : NULL;
}

bool clv_share_models(clv_arena *lasting, clv_scene *scene, clv_context *context) {
    clv_arena scratch = {0};
    clv_name_table owners = {0};
    for (uint32_t i = 0; i < scene->entities.count; i++) {
        const char *name = clv_key_value(&scene->entities.at[i], "targetname");
        if (name && own_model(scene, &scene->entities.at[i])) clv_name_table_add(&scratch, &owners, name, i);
    }
    const clv_key *unmet = NULL;
    CLV_EACH (clv_entity, entity, scene->entities) {
        const clv_key *key = unmet ? NULL : scene->game->entity_rules(entity).template;
        const uint32_t owner = key ? clv_name_table_find(&owners, key->value) : CLV_NONE;
        if (owner != CLV_NONE)
            clv_set_key(lasting, entity, "model", own_model(scene, &scene->entities.at[owner]));
        else if (key)
            unmet = key;
    }
    clv_arena_retire(&scratch, lasting);
    if (lasting->exhausted) return CLV_NO_MEMORY(context);
    return !unmet || CLV_REFUSE(context, unmet->line,
                                "%s names %.64s, and no entity of that targetname has brushes of its own",
                                unmet->name, unmet->value);
}
