#include "source/model/entities.h"

#include "base/text.h"
#include "game/entity_text.h"
#include "game/keys.h"
#include "geometry/elementary.h"
#include "source/mesh/add.h"
#include "source/mesh/convex_solids.h"
#include "source/mesh/overlaps.h"

#include <string.h>

static const char *const turning[] = {"func_door_rotating", "func_rotating", "func_rot_button",
                                      "func_pendulum",      "rotate_",       NULL};
/* The brush entities whose angle is a way to go. Engines would turn any other by it. */
static const char *const directed[] = {"func_door", "func_button", "trigger_push", NULL};

typedef struct {
    clv_texture_set *textures;
    const clv_soup *soup;
    double light_density;
    clv_name_table targets; /* the names that custom properties aim at */
    bool is_half_life;
} entity_maker;

/* A line break becomes the two characters that engines read as one. */
static const char *on_one_line(clv_arena *arena, const char *text) {
    clv_bytes line = {0};
    for (; *text; text++)
        if (*text != '\r')
            clv_bytes_append(arena, &line, *text == '\n' ? "\\n" : text, *text == '\n' ? 2 : 1);
    return CLV_PUSH(arena, line, 0) ? (const char *)line.at : "";
}

static void set_text(clv_texture_set *textures, clv_entity *entity, clv_soup_property property,
                     clv_place place) {
    const clv_key given = {on_one_line(textures->arena, property.key),
                           on_one_line(textures->arena, property.value), 0},
                  key = clv_key_for_engines(textures->lasting, &given, place, textures->context);
    if (key.name) clv_set_key(textures->lasting, entity, key.name, key.value);
}

void clv_add_properties(clv_texture_set *textures, const clv_soup *soup, clv_range properties,
                        uint32_t entity) {
    clv_entity *own = &textures->scene->entities.at[entity];
    clv_vec origin;
    const clv_place place = {0, clv_entity_origin(own, &origin) ? &origin : NULL};
    const bool is_brush_model = clv_find_key(own, "model") != NULL;
    /* An object's own come first, and win over its mesh's. */
    for (uint32_t i = properties.count; i--;) {
        const clv_soup_property *property = &soup->properties.at[properties.first + i];
        if (is_brush_model && (strcmp(property->key, "model") == 0 || strcmp(property->key, "origin") == 0))
            clv_warn(textures->context, place, "rename the property",
                     "a %s has the shape and place of its object, so its %s '%.80s' is ignored",
                     clv_classname(own), property->key, property->value);
        else if (*property->key && !clv_same_name(property->key, "classname"))
            set_text(textures, own, *property, place);
    }
    if (properties.count) clv_check_keys(own, place, textures->context);
}

/* From 0 to 360, since -1 and -2 mean up and down. */
static void set_angle(const entity_maker *make, clv_entity *entity, clv_vec way) {
    clv_set_number_key(make->textures->lasting, entity, "angle",
                       fmod(round(100 * clv_heading_of(way)) / 100 + 360, 360));
}

/* A marker stands on the floor, and a body's origin is above its feet. */
static void place_point(const entity_maker *make, const clv_model_object *object, clv_entity *entity) {
    const bool stands = clv_name_starts(object->classname, "info_player_") ||
                        (clv_name_starts(object->classname, "monster_") && !make->is_half_life);
    const double lift = stands ? 1 - make->textures->scene->game->format->hulls.boxes[1].min.z : 0;
    clv_set_vector_key(make->textures->lasting, entity, "origin",
                       clv_along(object->node.origin, clv_axis(2), lift));
    set_angle(make, entity, object->node.axes[0]);
}

/* IFC's door slides aside, frame and all, by its width: it then opens alike from both sides, and is in no
 * one's way. The lip makes up for how each game measures a slanting door, and is never 0, which Quake takes
 * for 8. */
static void slide_aside(const entity_maker *make, const clv_soup *door, clv_entity *entity) {
    clv_vec facing = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < door->triangles.count; i++) {
        clv_vec own = clv_soup_area_vector(door, i);
        own.z = 0;
        if (clv_length(own) > clv_length(facing)) facing = own;
    }
    const clv_vec way = clv_length(facing) > 0 ? clv_unit(clv_cross(facing, clv_axis(2))) : clv_axis(0);
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < 3 * door->triangles.count; i++) {
        const double along = clv_dot(way, clv_soup_corner(door, i / 3, i % 3));
        low = clv_min(low, along);
        high = clv_max(high, along);
    }
    const double measured =
        fabs(clv_dot(make->is_half_life ? clv_abs(way) : way, clv_bounds_size(&door->bounds)));
    set_angle(make, entity, way);
    clv_set_number_key(make->textures->lasting, entity, "lip", round(measured - (high - low)) - 0.5);
}

/* Its entity is the scene's last. A material that shines may add more. */
static bool add_model(const entity_maker *make, const clv_model_object *object) {
    clv_texture_set *textures = make->textures;
    clv_scene *scene = textures->scene;
    const uint32_t model = scene->models.count, index = scene->entities.count - 1;
    clv_entity *entity = &scene->entities.at[index];
    const bool turns = clv_starts_with_any(object->classname, turning);
    const clv_vec pivot = turns ? object->node.origin : clv_xyz(0, 0, 0);
    if (!CLV_PUSH(textures->arena, scene->models,
                  (clv_scene_model){
                      .bounds = clv_no_bounds(), .origin = pivot, .classname = clv_classname(entity)}))
        return false;
    clv_set_key(textures->lasting, entity, "model", clv_text_format(textures->lasting, "*%u", model));
    if (turns)
        clv_set_vector_key(textures->lasting, entity, "origin", pivot);
    else if (clv_starts_with_any(object->classname, directed))
        set_angle(make, entity, object->node.axes[0]);
    if (object->kind == CLV_OBJECT_VOLUME) {
        clv_solid_maker maker = {textures->arena, .model = &scene->models.at[model],
                                 .brush = {.kind = CLV_BRUSH_STRUCTURE, .element = CLV_NONE}};
        const clv_vec size = clv_bounds_size(&object->bounds);
        const bool is_flat = clv_min(size.x, clv_min(size.y, size.z)) < 1;
        clv_add_box(&maker, clv_bounds_padded(object->bounds, is_flat));
        clv_arena_retire(&maker.scratch, textures->arena);
        return true;
    }
    clv_soup part;
    if (!clv_object_soup(textures->arena, make->soup, object, pivot, &part)) return false;
    if (object->kind == CLV_OBJECT_DOOR)
        slide_aside(make, &part, entity);
    else if (make->is_half_life)
        clv_set_number_key(make->textures->lasting, entity, "zhlt_lightflags", 2);
    else
        clv_set_number_key(make->textures->lasting, entity, "_shadow", 1);
    clv_mesh_request request = {&part, CLV_MESH_MODEL, index, .model = model,
                                .light_density = make->light_density};
    return clv_add_mesh(textures, &request) && clv_cut_overlaps(textures->arena, scene, model);
}

static bool add_object(const entity_maker *make, const clv_model_object *object) {
    clv_arena *lasting = make->textures->lasting;
    clv_entities *entities = &make->textures->scene->entities;
    const uint32_t index = entities->count;
    const bool is_place = clv_same_name(object->classname, "info_notnull");
    clv_entity entity = {0};
    const clv_place place = {0, &object->node.origin};
    const char *classname = is_place && make->is_half_life ? "info_target" : object->classname;
    set_text(make->textures, &entity, (clv_soup_property){"classname", classname}, place);
    if (is_place || clv_name_table_find(&make->targets, object->node.name) != CLV_NONE)
        set_text(make->textures, &entity, (clv_soup_property){"targetname", object->node.name}, place);
    if (object->kind == CLV_OBJECT_POINT) place_point(make, object, &entity);
    if (!CLV_PUSH(lasting, *entities, entity) ||
        (object->kind != CLV_OBJECT_POINT && !add_model(make, object)))
        return false;
    clv_add_properties(make->textures, make->soup, object->node.properties, index);
    if (clv_name_starts(classname, "func_") && !clv_find_key(&entities->at[index], "model"))
        clv_warn(make->textures->context, place, "make a mesh its child", "the %s '%.80s' has no mesh",
                 classname, object->node.name);
    return true;
}

bool clv_add_objects(clv_texture_set *textures, const clv_soup *soup, const clv_model_objects *objects,
                     double light_density) {
    entity_maker make = {textures, soup, light_density,
                         .is_half_life = textures->context->options->target == CLV_DIALECT_HALF_LIFE};
    CLV_EACH (const clv_soup_property, property, soup->properties)
        if (clv_same_name(property->key, "target") || clv_same_name(property->key, "killtarget"))
            clv_name_table_add(textures->arena, &make.targets, property->value, 0);
    for (uint32_t i = 1; i < objects->count; i++)
        if (!add_object(&make, &objects->at[i])) return false;
    return true;
}
