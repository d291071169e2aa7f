#include "source/map/regions.h"

#include "base/text.h"
#include "source/map/misc_mesh.h"
#include "source/map/text/projection.h"

enum { WALL_THICKNESS = 16 };

/* Every face must say the same. */
static clv_region_role role_of(const clv_brush_maker *maker, const clv_map_brush *source) {
    clv_region_role role = CLV_NO_REGION;
    for (uint32_t i = 0; i < source->faces.count; i++) {
        const clv_region_role own =
            clv_rules_of_face(maker, &maker->map->faces.at[source->faces.first + i]).region;
        if (own == CLV_NO_REGION || (i && own != role)) return CLV_NO_REGION;
        role = own;
    }
    return role;
}

static void add_face(clv_arena *arena, clv_map *map, const clv_map_brush *source, clv_plane plane) {
    clv_map_face face = {plane, .texture = map->faces.at[source->faces.first].texture, .line = source->line};
    clv_project_standard(&face, &(clv_alignment){0});
    CLV_PUSH(arena, map->faces, face);
}

/* Each wall is all of a larger box that lies outside one side, so any convex shape is sealed. */
static void add_walls(clv_arena *arena, clv_map *map, clv_map_brush source, const clv_polyhedron *shape) {
    const clv_bounds box = clv_bounds_padded(shape->cell.bounds, WALL_THICKNESS);
    for (uint32_t side = 0; side < shape->cell.plane_count; side++) {
        if (!shape->sides[side]) continue;
        const uint32_t first = map->faces.count;
        add_face(arena, map, &source, clv_flip(shape->cell.planes[side]));
        for (uint32_t axis = 0; axis < 3; axis++) {
            add_face(arena, map, &source, (clv_plane){clv_axis(axis), box.max.at[axis]});
            add_face(arena, map, &source, clv_flip((clv_plane){clv_axis(axis), box.min.at[axis]}));
        }
        CLV_PUSH(arena, map->brushes,
                 (clv_map_brush){
                     {first, map->faces.count - first}, source.point, source.line, false, source.group});
    }
}

static bool joins_world(const clv_brush_maker *maker, const clv_map_entity *source) {
    return maker->game->entity_rules(&source->entity).kind != CLV_BRUSH_AIR;
}

static void take_brush(clv_brush_maker *maker, clv_map *map, const clv_map_entity *owner, uint32_t index,
                       clv_regions *regions) {
    const clv_map_brush source = map->brushes.at[index];
    const clv_region_role role = role_of(maker, &source);
    if (role == CLV_NO_REGION) return;
    map->brushes.at[index].omitted = true;
    const clv_place place = {source.line, &source.point};
    clv_polyhedron shape;
    if (!joins_world(maker, owner)) {
        clv_warn(maker->context, place, "move it into the world", "a region brush in a %s is ignored",
                 clv_classname(&owner->entity));
    } else if (role == CLV_REGION && regions->kept.plane_count) {
        clv_warn(maker->context, place, "delete one of them", "a second region brush is ignored");
    } else if (clv_brush_shape(maker, &source, clv_xyz(0, 0, 0), &shape)) {
        if (role == CLV_REGION) {
            regions->kept = shape.cell;
            add_walls(maker->arena, map, source, &shape);
        } else {
            CLV_PUSH(maker->arena, regions->removed, shape.cell);
            CLV_PUSH(maker->arena, map->brushes, source);
        }
        if (regions->line) return;
        regions->line = source.line;
        regions->point = clv_bounds_centre(&shape.cell.bounds);
    }
}

bool clv_find_regions(clv_brush_maker *maker, clv_map *map, clv_regions *regions) {
    clv_arena *arena = maker->arena;
    *regions = (clv_regions){.seals = map->entities.count};
    clv_map_entity seals = {.brushes.first = map->brushes.count};
    CLV_EACH (const clv_map_entity, owner, map->entities)
        for (uint32_t i = 0; i < owner->brushes.count; i++)
            take_brush(maker, map, owner, owner->brushes.first + i, regions);
    if (regions->line) {
        seals.brushes.count = map->brushes.count - seals.brushes.first;
        seals.line = regions->line;
        clv_set_key(arena, &seals.entity, "classname", "func_group");
        clv_set_key(arena, &seals.entity, "_chop_order", "-32768"); /* a flush face of the map's own shows */
        CLV_PUSH(arena, map->entities, seals);
    }
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, regions->removed.count);
    for (uint32_t i = 0; boxes && i < regions->removed.count; i++) boxes[i] = regions->removed.at[i].bounds;
    return (boxes && clv_box_index_build(arena, boxes, regions->removed.count, &regions->index) &&
            !arena->exhausted) ||
           CLV_NO_MEMORY(maker->context);
}

/* Over a cell's planes, the greatest height of the lowest corner and of the highest. */
static clv_interval heights_above(const clv_cell *cell, const clv_cell *thing) {
    clv_interval most = {-INFINITY, -INFINITY};
    for (uint32_t side = 0; side < cell->plane_count; side++) {
        double lowest = INFINITY;
        for (uint32_t i = 0; i < thing->corner_count; i++) {
            const double height = clv_height(&cell->planes[side], thing->corners[i]);
            lowest = clv_min(lowest, height);
            most.high = clv_max(most.high, height);
        }
        most.low = clv_max(most.low, lowest);
    }
    return most;
}

/* What touches a boundary stays, since its face may show there. */
static bool is_left_out(const clv_regions *regions, const clv_cell *thing) {
    if (heights_above(&regions->kept, thing).low > CLV_TOUCHING) return true;
    for (uint32_t cursor = 0; regions->removed.count;) {
        const uint32_t index = clv_box_index_next(&regions->index, &thing->bounds, &cursor);
        if (index == CLV_NONE) break;
        if (heights_above(&regions->removed.at[index], thing).high < -CLV_TOUCHING) return true;
    }
    return false;
}

static uint32_t omit_brushes(const clv_brush_maker *maker, const clv_regions *regions, clv_range brushes,
                             clv_map *map) {
    uint32_t count = 0;
    for (uint32_t i = brushes.first; i < brushes.first + brushes.count; i++) {
        const clv_shaped_brush *shaped = &maker->shapes[i];
        if (map->brushes.at[i].omitted || shaped->verdict != CLV_SHAPE_SOUND) continue;
        map->brushes.at[i].omitted = is_left_out(regions, &shaped->shape.cell);
        count += map->brushes.at[i].omitted;
    }
    return count;
}

void clv_cut_to_regions(const clv_brush_maker *maker, const clv_regions *regions, clv_map *map) {
    if (!regions->line || !maker->shapes) return;
    uint32_t brushes = 0, entities = 0;
    bool loses_start = false, keeps_start = false;
    for (clv_map_entity *source = map->entities.at; source < map->entities.at + regions->seals; source++) {
        clv_vec origin;
        if (joins_world(maker, source)) {
            brushes += omit_brushes(maker, regions, source->brushes, map);
        } else if (!source->omitted && !source->brushes.count && !clv_places_mesh(&source->entity) &&
                   clv_entity_origin(&source->entity, &origin)) {
            source->omitted =
                is_left_out(regions, &(clv_cell){&origin, .corner_count = 1, .bounds = {origin, origin}});
            entities += source->omitted;
            const clv_spawn_rules *spawn = maker->game->spawn_rules(clv_classname(&source->entity));
            if (spawn && !spawn->is_item) *(source->omitted ? &loses_start : &keeps_start) = true;
        }
    }
    clv_note(maker->context, regions->line,
             "only part of the map is compiled: region brushes leave out %u brush%s and %u entit%s", brushes,
             brushes == 1 ? "" : "es", entities, entities == 1 ? "y" : "ies");
    if (loses_start && !keeps_start)
        clv_warn(maker->context, (clv_place){regions->line, &regions->point},
                 "put one in the part that is compiled", "region brushes leave out every player's start");
}
