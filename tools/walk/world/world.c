#include "walk/world/world.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/text.h"
#include "geometry/basis.h"
#include "walk/screen/display.h"
#include "walk/world/spawns.h"

#include <string.h>

static void find_pads(world *place) {
    if (clv_level_conventions(place->level).dialect != CLV_DIALECT_QUAKE2) return;
    for (uint32_t entity = 0;
         (entity = clv_entity_find(place->level, "misc_teleporter", entity + 1)) != CLV_NONE;)
        CLV_PUSH(&place->arena, place->pads, clv_entity_pose(place->level, entity).origin);
}

static bool index_models(world *place) {
    const clv_level *level = place->level;
    place->model_poses = CLV_ZEROED(&place->arena, clv_pose, place->counts.models);
    place->model_shows = CLV_ZEROED(&place->arena, bool, place->counts.models);
    place->face_models = CLV_ZEROED(&place->arena, uint32_t, place->counts.faces);
    if (place->arena.exhausted) return false;
    for (uint32_t model = 1; model < place->counts.models; model++) {
        const clv_model_info info = clv_level_model(level, model);
        for (uint32_t i = 0; i < info.face_count; i++) place->face_models[info.first_face + i] = model;
    }
    return true;
}

static const clv_palette *palette_of(const loaded_level *loaded) {
    return loaded->has_palette ? &loaded->palette : NULL;
}

static void take_level(world *place, const loaded_level *loaded) {
    place->loaded = *loaded;
    place->level = loaded->level;
    place->counts = clv_level_describe(loaded->level);
    place->leaf_count = clv_last_world_leaf(loaded->level);
    place->atmosphere = clv_level_atmosphere(loaded->level);
}

/* All but the renderer. */
static bool set_up(world *place, const loaded_level *loaded, clv_game_mode mode, clv_error *error) {
    *place = (world){0};
    take_level(place, loaded);
    place->spawns = find_spawns(&place->arena, place->level);
    find_pads(place);
    if (!index_models(place)) return CLV_OUT_OF_MEMORY(error, NULL);
    place->view = clv_view_create(place->level, error);
    if (place->view) place->bodies = clv_world_create(place->level, error);
    if (place->bodies) place->movers = clv_movers_create(place->level, place->bodies, mode, error);
    if (place->movers) world_pose(place, 0, 1);
    return place->movers != NULL;
}

bool world_open(world *place, loaded_level loaded, clv_game_mode mode, clv_error *error) {
    if (!set_up(place, &loaded, mode, error)) return false;
    place->renderer = clv_renderer_create_with_looks(place->level, palette_of(&loaded), loaded.looks,
                                                     display_find_function, error);
    return place->renderer != NULL;
}

void world_close(world *place) {
    clv_renderer_free(place->renderer);
    clv_movers_free(place->movers);
    clv_world_free(place->bodies);
    clv_view_free(place->view);
    clv_arena_free(&place->boxes.arena);
    clv_arena_free(&place->arena);
    loaded_level_free(&place->loaded);
    clv_level_free(place->first_level);
    *place = (world){0};
}

static bool agree_on(const clv_level *a, const clv_level *b, uint32_t entity, const char *key) {
    const char *one = clv_entity_value(a, entity, key), *other = clv_entity_value(b, entity, key);
    return one && other ? strcmp(one, other) == 0 : one == other;
}

/* Of a lamp's keys, play reads only those that switch it. */
static bool matters_in_play(const clv_level *level, uint32_t entity, const char *key) {
    static const char *const switching[] = {"classname", "targetname", "style", "spawnflags"};
    const char *classname = clv_entity_value(level, entity, "classname");
    bool matters = !classname || !clv_name_starts(classname, "light");
    for (size_t i = 0; i < CLV_COUNT_OF(switching); i++) matters |= clv_same_name(key, switching[i]);
    return matters;
}

static bool has_keys_of(const clv_level *level, const clv_level *other, uint32_t entity) {
    const char *key = NULL;
    for (uint32_t i = 0; (key = clv_entity_key(other, entity, i)); i++)
        if (matters_in_play(other, entity, key) && !agree_on(level, other, entity, key)) return false;
    return true;
}

bool world_plays_as(const world *place, const loaded_level *loaded) {
    if (!loaded->geometry || loaded->geometry != place->loaded.geometry ||
        clv_level_describe(loaded->level).entities != place->counts.entities)
        return false;
    for (uint32_t entity = 1; entity < place->counts.entities; entity++)
        if (!has_keys_of(place->level, loaded->level, entity) ||
            !has_keys_of(loaded->level, place->level, entity))
            return false;
    return true;
}

/* After a failure the renderer has the world's own level again. */
static bool upload(const world *place, const loaded_level *loaded, clv_error *error) {
    if (clv_renderer_reload_with_looks(place->renderer, loaded->level, palette_of(loaded), loaded->looks,
                                       error))
        return true;
    clv_renderer_reload_with_looks(place->renderer, place->level, palette_of(&place->loaded),
                                   place->loaded.looks, NULL);
    return false;
}

bool world_repaint(world *place, const loaded_level *loaded, clv_error *error) {
    clv_view *view = clv_view_create(loaded->level, error);
    if (!view || !upload(place, loaded, error)) {
        clv_view_free(view);
        return false;
    }
    clv_view_free(place->view);
    place->view = view;
    if (!place->first_level) {
        place->first_level = place->loaded.level;
        place->loaded.level = NULL;
    }
    loaded_level_free(&place->loaded);
    take_level(place, loaded);
    return true;
}

bool world_replace(world *place, const loaded_level *loaded, clv_game_mode mode, clv_error *error) {
    world fresh;
    if (!set_up(&fresh, loaded, mode, error) || !upload(place, loaded, error)) {
        fresh.loaded = (loaded_level){0};
        world_close(&fresh);
        return false;
    }
    fresh.renderer = place->renderer;
    place->renderer = NULL;
    world_close(place);
    *place = fresh;
    return true;
}

void world_pose(world *place, double seconds, float blend) {
    clv_atmosphere_set_time(&place->atmosphere, seconds);
    clv_movers_set_styles(place->movers, &place->atmosphere);
    clv_movers_set_areas(place->movers, clv_view_areas(place->view));
    place->props = clv_movers_props(place->movers, blend);
    memset(place->model_shows, 0, place->counts.models);
    place->model_shows[0] = true;
    for (uint32_t i = place->props.count; i--;) {
        const clv_prop *prop = &place->props.at[i];
        place->model_poses[prop->model] = (clv_pose){prop->offset, prop->angles};
        place->model_shows[prop->model] = true;
    }
}

clv_camera world_spawn(const world *place, uint32_t spawn) {
    if (spawn < place->spawns.count) return spawn_camera(place->level, place->spawns.at[spawn]);
    const clv_bounds bounds = clv_widen_box(clv_level_model(place->level, 0).bounds);
    clv_camera camera = clv_camera_defaults();
    camera.eye = clv_narrow(clv_bounds_centre(&bounds));
    return camera;
}

bool world_has_hulls(const world *place) {
    const clv_dialect dialect = clv_level_conventions(place->level).dialect;
    return dialect == CLV_DIALECT_QUAKE || dialect == CLV_DIALECT_HALF_LIFE;
}

static clv_outlines find_shapes(world *place, uint32_t hull) {
    if (!hull) return clv_portal_outlines(&place->arena, place->level);
    if (world_has_hulls(place)) return clv_hull_outlines(&place->arena, place->level, hull);
    return clv_clip_outlines(&place->arena, place->level,
                             hull == 1 ? CLV_CLIP : CLV_MONSTER_CLIP | CLV_BOT_CLIP);
}

const clv_outlines *world_shapes(world *place, uint32_t hull) {
    if (!place->has_shapes[hull]) place->shapes[hull] = find_shapes(place, hull);
    place->has_shapes[hull] = true;
    return &place->shapes[hull];
}

uint32_t world_liquid_at(const world *place, clv_vec3 point) {
    const uint32_t contents = clv_level_contents_at(place->level, point);
    if (contents & (CLV_LIQUID | CLV_BLOCKS_SIGHT)) return contents & CLV_LIQUID;
    const clv_hit hit = clv_world_sweep(place->bodies, &(clv_sweep){point, point, .mask = CLV_LIQUID});
    return hit.start_solid ? hit.contents & CLV_LIQUID : CLV_EMPTY;
}

clv_bounds world_entity_box(const world *place, uint32_t entity) {
    if (entity >= place->loaded.marks.entities.count) return clv_no_bounds();
    const entity_mark *mark = &place->loaded.marks.entities.at[entity];
    if (!entity || mark->model >= place->counts.models || !place->model_shows[mark->model]) return mark->box;
    const clv_pose *pose = &place->model_poses[mark->model];
    const clv_basis basis = clv_basis_at(pose->origin, pose->angles);
    return clv_bounds_out(&basis, clv_widen_box(clv_level_model(place->level, mark->model).bounds));
}

const uint64_t *world_face_set(const world *place, clv_arena *scratch, const uint32_t *faces,
                               uint32_t count) {
    uint64_t *set = CLV_ZEROED(scratch, uint64_t, place->counts.faces / 64 + 1);
    for (uint32_t i = 0; set && i < count; i++) clv_set_bit(set, faces[i]);
    return set;
}

const clv_winding *world_posed(const world *place, clv_arena *scratch, const clv_winding *winding,
                               uint32_t model) {
    if (!winding || !model) return winding;
    const clv_basis basis = clv_basis_at(place->model_poses[model].origin, place->model_poses[model].angles);
    clv_winding *posed = clv_winding_new(scratch, winding->count);
    for (; posed && posed->count < winding->count; posed->count++)
        posed->points[posed->count] = clv_point_out(&basis, winding->points[posed->count]);
    return posed;
}

const clv_winding *world_face(const world *place, clv_arena *scratch, uint32_t face) {
    return world_posed(place, scratch, clv_face_winding(scratch, place->level, face, (clv_vec3){0}),
                       place->face_models[face]);
}
