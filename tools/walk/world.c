#include "walk/world.h"

#include "base/text.h"
#include "geometry/vec.h"

static clv_vec3 origin_of(const clv_level *level, uint32_t entity) {
    float origin[3] = {0};
    clv_entity_numbers(level, entity, "origin", origin, 3);
    return (clv_vec3){origin[0], origin[1], origin[2]};
}

static clv_vec3 moved(clv_vec3 point, clv_vec3 by, double times) {
    return clv_narrow(clv_along(clv_widen(point), clv_widen(by), times));
}

/* Nothing moves, so doors let the player through: else most of a level would be shut. */
static void add_prop(world *place, uint32_t entity) {
    const uint32_t model = clv_entity_model(place->level, entity);
    const char *classname = clv_entity_value(place->level, entity, "classname");
    if (model == CLV_NONE || !classname || clv_name_starts(classname, "trigger_")) return;
    const clv_model_info info = clv_level_model(place->level, model);
    const clv_vec3 origin = origin_of(place->level, entity);
    const bool solid = clv_same_name(classname, "func_wall") || clv_same_name(classname, "func_plat");
    CLV_PUSH(&place->arena, place->shown, (clv_prop){model, .offset = origin});
    CLV_PUSH(&place->arena, place->props,
             (prop){model,
                    origin,
                    {moved(info.bounds.min, origin, 1), moved(info.bounds.max, origin, 1)},
                    {info.first_face, info.face_count},
                    solid});
}

bool world_open(world *place, const clv_level *level, const clv_palette *palette, clv_error *error) {
    *place = (world){.level = level};
    const clv_level_info info = clv_level_describe(level);
    for (uint32_t entity = 1; entity < info.entities; entity++) add_prop(place, entity);
    if (place->arena.exhausted) return CLV_OUT_OF_MEMORY(error, NULL);
    place->view = clv_view_create(level, error);
    if (place->view) place->renderer = clv_renderer_create(level, palette, display_find_function, error);
    return place->renderer != NULL;
}

void world_close(world *place) {
    clv_renderer_free(place->renderer);
    clv_view_free(place->view);
    clv_arena_free(&place->arena);
}

/* A start, or else any entity in open space, or CLV_NONE. */
static uint32_t find_start(const clv_level *level) {
    static const char *const starts[] = {"info_player_start", "info_player_deathmatch", "info_player_coop"};
    for (size_t i = 0; i < CLV_COUNT_OF(starts); i++) {
        const uint32_t entity = clv_entity_find(level, starts[i], 0);
        if (entity != CLV_NONE) return entity;
    }
    const uint32_t count = clv_level_describe(level).entities;
    for (uint32_t entity = 1; entity < count; entity++)
        if (clv_entity_value(level, entity, "origin") &&
            !(clv_level_contents_at(level, origin_of(level, entity)) & CLV_BLOCKS_SIGHT))
            return entity;
    return CLV_NONE;
}

clv_camera world_start(const clv_level *level) {
    const uint32_t start = find_start(level);
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    clv_camera camera = clv_camera_defaults();
    camera.eye = start == CLV_NONE ? clv_narrow(clv_bounds_centre(&bounds)) : origin_of(level, start);
    camera.eye.z += clv_move_defaults().eye_height;
    float angles[3] = {0};
    if (clv_entity_numbers(level, start, "angles", angles, 3) < 2)
        clv_entity_numbers(level, start, "angle", &angles[1], 1);
    camera.yaw = angles[1];
    return camera;
}

static clv_hit sweep_world(const void *context, const clv_sweep *sweep) {
    const world *place = context;
    clv_hit first = clv_sweep_box(place->level, sweep);
    CLV_EACH (const prop, thing, place->props) {
        if (!thing->solid || first.start_solid) continue;
        clv_sweep local = *sweep;
        local.model = thing->model;
        local.from = moved(sweep->from, thing->origin, -1);
        local.to = moved(sweep->to, thing->origin, -1);
        const clv_hit hit = clv_sweep_box(place->level, &local);
        if (hit.fraction >= first.fraction && !hit.start_solid) continue;
        first = hit;
        first.end = moved(hit.end, thing->origin, 1);
    }
    return first;
}

static clv_overlap overlap_world(const void *context, const clv_sweep *at) {
    return clv_level_overlap(((const world *)context)->level, at);
}

clv_surroundings world_surroundings(const world *place) {
    return (clv_surroundings){sweep_world, place, overlap_world};
}

uint32_t world_draw(world *place, display *screen, clv_camera camera) {
    camera.aspect = display_begin_frame(screen);
    const clv_visible visible =
        clv_view_update_with_props(place->view, &camera, place->shown.at, place->shown.count);
    const clv_frame frame = {camera,          visible.faces,      visible.face_count,
                             place->shown.at, place->shown.count, NULL};
    const clv_draw_options options = clv_draw_defaults();
    return clv_renderer_draw(place->renderer, &frame, &options);
}
