#include "walk/world/world.h"

#include "base/bits.h"
#include "base/error.h"
#include "level/collision.h"
#include "walk/screen/display.h"

#include <string.h>

static void find_spawns(world *place) {
    static const char *const classes[] = {"info_player_start", "info_player_start2", "info_player_deathmatch",
                                          "info_player_coop"};
    const clv_level *level = place->level;
    for (size_t i = 0; i < CLV_COUNT_OF(classes); i++)
        for (uint32_t entity = 0; (entity = clv_entity_find(level, classes[i], entity + 1)) != CLV_NONE;)
            CLV_PUSH(&place->arena, place->spawns, entity);
    /* Failing those, any entity in open space. */
    for (uint32_t entity = 1; !place->spawns.count && entity < level->entities.count; entity++)
        if (clv_entity_value(level, entity, "origin") &&
            !(clv_level_contents_at(level, clv_entity_pose(level, entity).origin) & CLV_BLOCKS_SIGHT))
            CLV_PUSH(&place->arena, place->spawns, entity);
}

static bool index_models(world *place) {
    const clv_level *level = place->level;
    place->model_offsets = CLV_ZEROED(&place->arena, clv_vec3, level->models.count);
    place->model_shows = CLV_ZEROED(&place->arena, bool, level->models.count);
    place->face_models = CLV_ZEROED(&place->arena, uint32_t, level->faces.count);
    if (place->arena.exhausted) return false;
    for (uint32_t model = 1; model < level->models.count; model++) {
        const clv_range faces = level->models.at[model].faces;
        for (uint32_t i = 0; i < faces.count; i++) place->face_models[faces.first + i] = model;
    }
    return true;
}

static int derive_collision(void *level) {
    return clv_derive_collision(level, NULL);
}

/* For another compiler's file, making brushes of its leaves takes as long as uploading it, so a thread
 * does that meanwhile. It works on a copy of the level's header, with an arena of its own. */
static bool upload_and_derive(world *place, clv_error *error) {
    loaded_level *loaded = &place->loaded;
    clv_level copy = *loaded->level;
    copy.arena = (clv_arena){0};
    SDL_Thread *thread =
        loaded->lacks_collision
            ? SDL_CreateThreadWithStackSize(derive_collision, "collision", THREAD_STACK_BYTES, &copy)
            : NULL;
    place->renderer = clv_renderer_create(place->level, loaded->has_palette ? &loaded->palette : NULL,
                                          display_find_function, error);
    if (place->renderer) place->view = clv_view_create(place->level, error);
    int derived = !loaded->lacks_collision || (!thread && derive_collision(&copy));
    if (thread) SDL_WaitThread(thread, &derived);
    clv_arena_absorb(&copy.arena, &loaded->level->arena);
    *loaded->level = copy;
    return place->view && (derived || CLV_OUT_OF_MEMORY(error, place->level->name));
}

bool world_open(world *place, loaded_level loaded, clv_game_mode mode, clv_error *error) {
    *place = (world){loaded, loaded.level, clv_level_describe(loaded.level), clv_world_leaves(loaded.level),
                     .atmosphere = clv_level_atmosphere(loaded.level)};
    find_spawns(place);
    if (!index_models(place)) return CLV_OUT_OF_MEMORY(error, NULL);
    if (upload_and_derive(place, error)) place->bodies = clv_world_create(place->level, error);
    if (place->bodies) place->movers = clv_movers_create(place->level, place->bodies, mode, error);
    if (place->movers) world_pose(place, 0, 1);
    return place->movers != NULL;
}

void world_close(world *place) {
    clv_renderer_free(place->renderer);
    clv_movers_free(place->movers);
    clv_world_free(place->bodies);
    clv_view_free(place->view);
    clv_arena_free(&place->boxes.arena);
    clv_arena_free(&place->arena);
    loaded_level_free(&place->loaded);
    *place = (world){0};
}

void world_pose(world *place, double seconds, float blend) {
    clv_atmosphere_set_time(&place->atmosphere, seconds);
    clv_movers_set_styles(place->movers, &place->atmosphere);
    place->props = clv_movers_props(place->movers, blend);
    memset(place->model_shows, 0, place->level->models.count);
    place->model_shows[0] = true;
    for (uint32_t i = place->props.count; i--;) {
        place->model_offsets[place->props.at[i].model] = place->props.at[i].offset;
        place->model_shows[place->props.at[i].model] = true;
    }
}

clv_camera world_spawn(const world *place, uint32_t spawn) {
    clv_camera camera = clv_camera_defaults();
    if (spawn >= place->spawns.count) {
        const clv_bounds bounds = clv_widen_box(clv_level_model(place->level, 0).bounds);
        camera.eye = clv_narrow(clv_bounds_centre(&bounds));
        return camera;
    }
    const clv_pose pose = clv_entity_pose(place->level, place->spawns.at[spawn]);
    camera.eye = pose.origin;
    camera.eye.z += clv_level_walker(place->level).eye_height;
    camera.yaw = pose.angles.y;
    return camera;
}

const outlines *world_shapes(world *place, uint32_t hull) {
    if (!place->has_shapes[hull])
        place->shapes[hull] =
            hull ? find_hull(&place->arena, place->level, hull) : find_portals(&place->arena, place->level);
    place->has_shapes[hull] = true;
    return &place->shapes[hull];
}

const uint64_t *world_face_set(const world *place, clv_arena *scratch, const uint32_t *faces,
                               uint32_t count) {
    uint64_t *set = CLV_ZEROED(scratch, uint64_t, place->counts.faces / 64 + 1);
    for (uint32_t i = 0; set && i < count; i++) clv_set_bit(set, faces[i]);
    return set;
}

const clv_winding *world_face(const world *place, clv_arena *scratch, uint32_t face) {
    return face_winding(scratch, place->level, face, place->model_offsets[place->face_models[face]]);
}
