#include "source/map/read_map.h"

#include "base/text.h"
#include "game/entity_text.h"
#include "game/keys.h"
#include "source/map/brush.h"
#include "source/map/external.h"
#include "source/map/game_checks.h"
#include "source/map/layers.h"
#include "source/map/light_groups.h"
#include "source/map/misc_mesh.h"
#include "source/map/models.h"
#include "source/map/omissions.h"
#include "source/map/regions.h"

#include <string.h>

typedef struct {
    clv_brush_maker maker;
    clv_arena *lasting;
    clv_scene *scene;
    clv_group_set groups, families;
    bool lit_liquids;       /* where an entity does not say */
    clv_name_table targets; /* the first entity with an origin, for each targetname */
} scene_builder;

static clv_mirroring mirroring_of(const clv_entity *entity, clv_brush_kind solid) {
    const double key = clv_key_number(entity, "_mirrorinside", solid == CLV_BRUSH_VISBLOCKER ? 1 : -1);
    if (key < 0) return CLV_MIRROR_AS_GAME;
    return key > 0 ? CLV_MIRROR_ALL : CLV_MIRROR_NONE;
}

static clv_brush_rules rules_of(const scene_builder *build, const clv_entity *entity) {
    const clv_entity_rules own = build->scene->game->entity_rules(entity);
    clv_brush_kind solid = own.kind;
    const bool all_structure = build->maker.context->options->flags & CLV_DETAIL_AS_STRUCTURE;
    if (all_structure && clv_detail_flag(solid)) solid = CLV_BRUSH_STRUCTURE;
    const double default_order = clv_key_number(entity, "_chop", 1) == 0 ? 1 : 0;
    clv_brush_rules rules = {
        .owner = {.solid = solid,
                  .is_world = solid != CLV_BRUSH_AIR,
                  .only_clips = solid == CLV_BRUSH_AIR && clv_omitted_hulls(entity) & 1,
                  .is_area_portal = own.is_area_portal,
                  .detail_flags = build->maker.context->options->flags},
        .mirroring = mirroring_of(entity, solid),
        .keeps_faces = clv_key_number(entity, "_noclipfaces", 0) != 0,
        .is_invisible = own.is_invisible,
        .empty_hulls = own.empty_hulls,
        .order = own.order + (int32_t)clv_clamp(clv_key_number(entity, "_chop_order", default_order),
                                                INT16_MIN, INT16_MAX),
    };
    if (!rules.owner.is_world)
        rules.owner.solid = rules.mirroring == CLV_MIRROR_ALL ? CLV_BRUSH_DETAIL_FENCE : CLV_BRUSH_STRUCTURE;
    return rules;
}

static bool has_lit_liquids(const clv_entity *entity, bool otherwise) {
    return clv_key_number(entity, "_litwater", clv_key_number(entity, "_splitturb", otherwise)) > 0;
}

/* The worldspawn keeps its light keys for the whole level, but its silence is for its own brushes. */
static uint32_t world_group(scene_builder *build, const clv_entity *world) {
    clv_entity own = {0};
    if (clv_key_number(world, "_noambient", 0) != 0) clv_set_key(build->maker.arena, &own, "_noambient", "1");
    return clv_light_group_of(build->maker.arena, &build->groups, &own, true);
}

/* Says how the faces that follow are mapped. A model's keys stay in its entity, but ericw-tools' light looks
 * for them by mapping, so models with different keys share none. */
static void begin_faces(scene_builder *build, const clv_entity *entity, bool is_worldspawn) {
    clv_texture_set *textures = build->maker.textures;
    clv_arena *arena = build->maker.arena;
    const clv_brush_rules rules = rules_of(build, entity);
    textures->lit_liquids = has_lit_liquids(entity, build->lit_liquids);
    textures->light_group = CLV_NONE;
    textures->family = 0;
    if (is_worldspawn)
        textures->light_group = world_group(build, entity);
    else if (rules.owner.is_world)
        textures->light_group =
            clv_light_group_of(arena, &build->groups, entity, !clv_is_illusion(rules.owner.solid));
    else
        textures->family = clv_light_group_of(arena, &build->families, entity, true) + 1;
}

/* For the brushes of a group in an external map, whose light keys come before those of the entity that placed
 * it. `group` may be NULL. */
static void begin_placed_faces(scene_builder *build, const clv_entity *placer, const clv_entity *group) {
    clv_arena *arena = build->maker.arena;
    clv_entity both = {0};
    CLV_EACH (const clv_key, key, placer->keys) CLV_PUSH(arena, both.keys, *key);
    bool adds = false;
    for (uint32_t i = 0; group && i < group->keys.count; i++) {
        const clv_key *key = &group->keys.at[i];
        if (clv_is_face_light_key(key->name) || clv_same_name(key->name, "_litwater") ||
            clv_same_name(key->name, "_splitturb"))
            adds |= clv_set_key(arena, &both, key->name, key->value);
    }
    begin_faces(build, &both, false);
    if (adds && !rules_of(build, placer).owner.is_world)
        build->maker.textures->light_group = clv_light_group_of(arena, &build->groups, &both, true);
}

static void add_brushes(scene_builder *build, uint32_t entity, const clv_brush_rules *rules,
                        clv_scene_model *model) {
    const clv_map *map = build->maker.map;
    const clv_range brushes = map->entities.at[entity].brushes;
    const clv_entity *group = NULL;
    for (uint32_t i = brushes.first; i < brushes.first + brushes.count; i++) {
        const clv_map_brush *source = &map->brushes.at[i];
        clv_scene_brush brush;
        if (source->omitted) continue;
        if (source->group != group)
            begin_placed_faces(build, &map->entities.at[entity].entity, source->group);
        group = source->group;
        const clv_marker marker = clv_brush_marker(&build->maker, source);
        if (marker != CLV_NO_MARKER) {
            if (rules->owner.is_world)
                clv_warn(build->maker.context, (clv_place){source->line, &source->point},
                         marker == CLV_ORIGIN_MARKER ? "move it into the entity that turns about it"
                                                     : "move it into the entity that it is for",
                         "%s brush in the world is ignored",
                         marker == CLV_ORIGIN_MARKER ? "an origin" : "a bounding box");
        } else if (clv_brush_make(&build->maker, source, rules, &brush)) {
            brush.element = build->scene->elements.count;
            CLV_PUSH(build->lasting, build->scene->elements, (clv_element){entity, source->line});
            CLV_PUSH(build->maker.arena, model->brushes, brush);
            clv_bounds_join(&model->bounds, rules->owner.is_world
                                                ? brush.shape.cell.bounds
                                                : clv_bounds_in_model(&build->maker, source, &brush));
        }
    }
}

static void add_model(scene_builder *build, uint32_t index, clv_entity *kept) {
    const clv_map_entity *source = &build->maker.map->entities.at[index];
    clv_brush_rules rules = rules_of(build, &source->entity);
    if (clv_find_pivot(&build->maker, &build->targets, source, &rules.origin))
        clv_set_key(build->lasting, kept, "origin",
                    clv_text_format(build->lasting, "%.9g %.9g %.9g", rules.origin.x, rules.origin.y,
                                    rules.origin.z));
    if (build->scene->game->entity_rules(kept).template) return;
    clv_scene_model model = {.bounds = clv_no_bounds(),
                             .origin = rules.origin,
                             .classname = clv_classname(kept),
                             .empty_hulls = clv_omitted_hulls(kept) & ~1u};
    add_brushes(build, index, &rules, &model);
    if (model.brushes.count) model.bounds = clv_model_bounds(&build->maker, source, &model);
    clv_set_key(build->lasting, kept, "model",
                clv_text_format(build->lasting, "*%u", build->scene->models.count));
    CLV_PUSH(build->maker.arena, build->scene->models, model);
}

/* The editor's own keys stay behind. */
static clv_entity copy_entity(scene_builder *build, const clv_map_entity *source) {
    clv_entity copy = {0};
    CLV_EACH (const clv_key, key, source->entity.keys) {
        if (clv_name_starts(key->name, "_tb_")) continue;
        const clv_key kept = clv_key_for_engines(build->lasting, key, (clv_place){key->line, &source->point},
                                                 build->maker.context);
        if (kept.name && kept.value) CLV_PUSH(build->lasting, copy.keys, kept);
    }
    return copy;
}

static void add_occupant(scene_builder *build, const clv_map_entity *source) {
    const clv_entity *entity = &source->entity;
    clv_occupant occupant = {.classname = clv_classname(entity), .line = source->line};
    if (!clv_entity_origin(entity, &occupant.position) || clv_key_number(entity, "_nofill", 0) != 0 ||
        clv_key_number(entity, "_lightgrid_hint", 0) != 0)
        return;
    /* An editor leaves entities at (0 0 0) that need no place, or were never given one. */
    occupant.may_be_outside =
        !(clv_length(occupant.position) > 0) && !clv_name_starts(occupant.classname, "info_player_");
    if (!occupant.may_be_outside || build->scene->game->has_body(occupant.classname))
        CLV_PUSH(build->maker.arena, build->scene->occupants, occupant);
}

static void add_entity(scene_builder *build, uint32_t index) {
    const clv_map_entity *source = &build->maker.map->entities.at[index];
    clv_entity kept = copy_entity(build, source);
    if (source->brushes.count)
        add_model(build, index, &kept);
    else if (!source->lost_brushes)
        add_occupant(build, source);
    CLV_PUSH(build->lasting, build->scene->entities, kept);
}

/* Its brushes join the world, and the game opens it by the number in its style. */
static uint32_t add_area_portal(scene_builder *build, const clv_map_entity *source) {
    clv_scene *scene = build->scene;
    clv_entity kept = copy_entity(build, source);
    CLV_PUSH(build->maker.arena, scene->area_portals,
             (clv_scene_area_portal){clv_key_value(&kept, "targetname"), scene->entities.count, source->line,
                                     source->point});
    clv_set_key(build->lasting, &kept, "style",
                clv_text_format(build->lasting, "%u", scene->area_portals.count));
    CLV_PUSH(build->lasting, scene->entities, kept);
    return scene->area_portals.count;
}

/* Hulls belong to models, and the world is not one without hull 0. */
static void check_hulls(scene_builder *build, const clv_map_entity *source, bool is_worldspawn) {
    const clv_key *key = clv_find_key(&source->entity, "_hulls");
    const uint32_t omitted = clv_omitted_hulls(&source->entity),
                   all = (1u << build->scene->game->format->hulls.count) - 1;
    if (!key || !(omitted & (is_worldspawn ? 1 : all))) return;
    clv_warn(build->maker.context, (clv_place){key->line, &source->point},
             "move the brushes into a func_wall with that key", "_hulls cannot take %s",
             is_worldspawn ? "the world out of hull 0" : "a group or detail out of the world's hulls");
}

/* A lamp may project a texture that no face has. */
static bool add_projected_textures(clv_texture_set *textures, const clv_map *map) {
    CLV_EACH (const clv_map_entity, source, map->entities) {
        if (source->omitted || !clv_name_starts(clv_classname(&source->entity), "light")) continue;
        const clv_key *key = clv_find_key(&source->entity, "_project_texture");
        if (!key) key = clv_find_key(&source->entity, "project_texture");
        if (!key || !*key->value) continue;
        if (!clv_texture_set_charge(textures, key->value, key->line)) return false;
        clv_texture_set_want(
            textures, (clv_texture_use){.name = key->value, .line = key->line, .position = source->point});
    }
    return true;
}

static bool add_entities(scene_builder *build, const clv_map_entity *world) {
    const clv_map *map = build->maker.map;
    clv_scene *scene = build->scene;
    scene->line = world->line;
    build->lit_liquids = build->maker.textures->lit_liquids && has_lit_liquids(&world->entity, true);
    build->targets = clv_index_targets(&build->maker);
    if (!CLV_PUSH(build->lasting, scene->entities, copy_entity(build, world)) ||
        !CLV_PUSH(build->maker.arena, scene->models,
                  (clv_scene_model){.bounds = clv_no_bounds(),
                                    .empty_hulls = clv_omitted_hulls(&world->entity) & ~1u}))
        return CLV_NO_MEMORY(build->maker.context);
    for (uint32_t i = 0; i < map->entities.count; i++) {
        const clv_map_entity *source = &map->entities.at[i];
        if (source->omitted) continue;
        clv_check_keys(&source->entity, (clv_place){source->line, &source->point}, build->maker.context);
        clv_warn_of_ignored(source, scene->game, build->maker.context);
        clv_brush_rules rules = rules_of(build, &source->entity);
        if (rules.owner.is_area_portal) rules.area_portal = add_area_portal(build, source);
        if (source->brushes.count) begin_faces(build, &source->entity, source == world);
        if (rules.owner.is_world) {
            check_hulls(build, source, source == world);
            add_brushes(build, i, &rules, &scene->models.at[0]);
        } else if (!clv_places_mesh(&source->entity)) {
            add_entity(build, i);
        }
    }
    if (!clv_share_models(build->lasting, scene, build->maker.context)) return false;
    begin_faces(build, &world->entity, true); /* for meshes */
    return !scene->light_groups.of_mapping.count ||
           clv_entities_print(build->lasting, &build->groups.entities, &scene->light_groups.text) ||
           CLV_NO_MEMORY(build->maker.context);
}

/* So that a map is refused before any of its textures is decoded. */
static bool charge_textures(clv_texture_set *textures, const clv_map *map) {
    const char *last = NULL; /* faces in a row share one copy of a name */
    CLV_EACH (const clv_map_entity, entity, map->entities) {
        for (uint32_t i = 0; i < entity->brushes.count; i++) {
            const clv_range faces = map->brushes.at[entity->brushes.first + i].faces;
            for (uint32_t j = 0; j < faces.count; j++) {
                const clv_map_face *face = &map->faces.at[faces.first + j];
                if (face->texture != last && !clv_texture_set_charge(textures, face->texture, face->line))
                    return false;
                last = face->texture;
            }
        }
    }
    return true;
}

/* Adds what the map places, and takes out the brushes that it leaves out. */
static bool edit_map(clv_brush_maker *maker, clv_map *map) {
    const clv_compile_options *options = maker->context->options;
    if (!(options->keep_omitted_layers || clv_omit_layers(maker->arena, map, maker->context)) ||
        !clv_place_external_maps(maker->arena, map, maker->context))
        return false;
    clv_omit_marked_brushes(map);
    clv_omit_detail(map, maker->game, options->flags);
    return true;
}

static bool shape_brushes(clv_brush_maker *maker, clv_map *map) {
    clv_regions regions;
    clv_supply_flags(maker, map);
    if (!clv_find_regions(maker, map, &regions)) return false;
    clv_brush_shape_all(maker);
    clv_cut_to_regions(maker, &regions, map);
    return true;
}

bool clv_read_map(clv_texture_set *textures, clv_span text) {
    clv_arena *arena = textures->arena;
    clv_context *context = textures->context;
    clv_map map = {0};
    if (!clv_map_parse(arena, text, context, &map)) return false;
    clv_note_other_game(&map, textures->scene->game, context);
    const clv_map_entity *world = NULL;
    CLV_EACH (const clv_map_entity, entity, map.entities)
        if (!world && clv_same_name(clv_classname(&entity->entity), "worldspawn")) world = entity;
    if (!world)
        return CLV_REFUSE(context, map.entities.at ? map.entities.at[0].line : 0,
                          "the map has no entity of the class worldspawn");
    scene_builder build = {{.arena = arena,
                            .context = context,
                            .game = textures->scene->game,
                            .map = &map,
                            .textures = textures},
                           .lasting = textures->lasting,
                           .scene = textures->scene};
    const size_t world_index = (size_t)(world - map.entities.at); /* regions may move the entities */
    const bool added =
        edit_map(&build.maker, &map) &&
        clv_texture_set_open(textures, &world->entity, (clv_place){world->line, &world->point}) &&
        charge_textures(textures, &map) && shape_brushes(&build.maker, &map) &&
        add_entities(&build, &map.entities.at[world_index]) && clv_place_meshes(&map, textures) &&
        add_projected_textures(textures, &map);
    clv_arena_retire(&build.maker.scratch, arena);
    return added && clv_texture_set_finish(textures);
}
