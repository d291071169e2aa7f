/* Adding, changing and removing bodies. */
#include "collide/world/world.h"

#include "base/bits.h"

#include <stdlib.h>

clv_body_options clv_body_defaults(void) {
    return (clv_body_options){
        .model = CLV_NONE, .contents = CLV_SOLID, .layers = 1, .meets = UINT32_MAX, .entity = CLV_NONE};
}

/* ---- shapes and places ---- */

static bool take_volume(const clv_volume *volume, clv_body_state *state, clv_body_detail *detail,
                        clv_error *error) {
    const size_t stores = clv_is_dop(volume->kind);
    clv_body_volume *ready = malloc(sizeof *ready + stores * sizeof *ready->store);
    if (!ready) return CLV_OUT_OF_MEMORY(error, NULL);
    detail->volume = ready;
    if (!clv_shape_of_volume(volume, ready->store, &ready->shape))
        return CLV_BAD_INPUT(
            error, NULL, 0,
            "the body's volume has a value that is not finite, a negative size, skewed axes or no hull");
    if (volume->kind == CLV_CONVEX_HULL) {
        detail->hull = clv_convex_hull_of(ready->shape.convex);
        if (!detail->hull) return CLV_OUT_OF_MEMORY(error, NULL);
        ready->shape.convex = &detail->hull->convex;
    }
    state->bounds = clv_volume_bounds(volume);
    state->kind = volume->kind == CLV_SPHERE ? CLV_BODY_SPHERE
                  : volume->kind == CLV_AABB ? CLV_BODY_AABB
                                             : CLV_BODY_OTHER_VOLUME;
    return true;
}

static bool take_model(const clv_level *level, clv_body_state *state, clv_body_detail *detail,
                       clv_error *error) {
    if (!level || detail->model >= level->models.count)
        return CLV_BAD_INPUT(error, NULL, 0, "the world's level has no model %u", detail->model);
    state->kind = CLV_BODY_MODEL;
    const clv_model_index *index = &level->collision.index.models[detail->model];
    state->bounds = clv_level_model(level, detail->model).bounds;
    if (detail->model == 0) /* it may be solid all the way out */
        state->bounds = clv_narrow_bounds(clv_bounds_padded((clv_bounds){0}, 16 * CLV_WORLD_LIMIT));
    else if (index->pieces.count) /* clip brushes may lie outside what it draws */
        clv_box_join(&state->bounds, clv_boxes_union(&index->pieces.at->boxes));
    if (detail->entity == CLV_NONE) detail->entity = index->entity;
    return true;
}

static bool take_shape(clv_world *world, uint32_t slot, const clv_body_options *options, clv_error *error) {
    clv_body_state *state = &world->states.at[slot];
    clv_body_detail *detail = &world->details.at[slot];
    if ((options->volume.kind != CLV_NO_VOLUME) + (options->mesh != NULL) + (options->model != CLV_NONE) != 1)
        return CLV_BAD_INPUT(error, NULL, 0, "a body takes exactly one of a volume, a mesh and a model");
    if (options->model != CLV_NONE) return take_model(world->level, state, detail, error);
    if (!options->mesh) return take_volume(&options->volume, state, detail, error);
    detail->mesh = clv_trimesh_create(options->mesh, error);
    if (!detail->mesh) return false;
    state->kind = CLV_BODY_MESH;
    state->bounds = detail->mesh->info.bounds;
    return true;
}

static clv_bounds posed_bounds(const clv_body_state *state, clv_box own, const clv_pose *pose) {
    const clv_bounds bounds = clv_widen_box(own);
    if (clv_is_zero(pose->angles)) return clv_bounds_moved(bounds, clv_widen(pose->origin));
    const clv_basis basis = clv_basis_of(pose);
    if (state->kind != CLV_BODY_SPHERE) return clv_bounds_out(&basis, bounds);
    const clv_vec centre = clv_point_out(&basis, clv_bounds_centre(&bounds));
    const clv_vec half = clv_scale(clv_bounds_size(&bounds), 0.5);
    return (clv_bounds){clv_sub(centre, half), clv_add(centre, half)};
}

/* Rounding to the nearest float keeps the order of values, so bounds that meet still do. */
static bool place(clv_world *world, uint32_t slot, clv_box own, const clv_pose *pose, clv_error *error) {
    clv_body_state *state = &world->states.at[slot];
    const clv_box box = clv_narrow_bounds(posed_bounds(state, own, pose));
    if (!clv_pose_is_finite(pose) || !clv_is_finite(box.min) || !clv_is_finite(box.max))
        return CLV_BAD_INPUT(error, NULL, 0, "the body's pose is not finite");
    if (!clv_octree_put(&world->tree, slot, box)) return CLV_OUT_OF_MEMORY(error, NULL);
    state->bounds = own;
    state->pose = *pose;
    return true;
}

bool clv_body_move(clv_world *world, clv_body body, const clv_pose *pose, clv_error *error) {
    const uint32_t slot = clv_body_slot(world, body);
    return slot == CLV_NONE ? CLV_STALE_BODY(error)
                            : place(world, slot, world->states.at[slot].bounds, pose, error);
}

bool clv_body_deform(clv_world *world, clv_body body, const clv_vec3 *vertices, clv_error *error) {
    const uint32_t slot = clv_body_slot(world, body);
    if (slot == CLV_NONE) return CLV_STALE_BODY(error);
    clv_trimesh *mesh = world->details.at[slot].mesh;
    if (!mesh) return CLV_BAD_INPUT(error, NULL, 0, "only a mesh can be deformed");
    clv_box bounds;
    const clv_pose pose = world->states.at[slot].pose;
    return clv_trimesh_bounds_with(mesh, vertices, &bounds, error) &&
           place(world, slot, bounds, &pose, error) && clv_trimesh_deform(mesh, vertices, error);
}

/* ---- slots ---- */

/* A handle whose slot is further than this past the last is taken for a damaged one. */
enum { FARTHEST_SLOT = 1 << 20 };

static void mark_vacant(clv_world *world, uint32_t slot) {
    clv_set_bit(world->vacant.at, slot);
    if (slot / 64 < world->first_vacant_word) world->first_vacant_word = slot / 64;
}

static bool add_slot(clv_world *world) {
    const uint32_t slot = world->states.count;
    if (!CLV_RESERVE(&world->arena, world->states, 1) || !CLV_RESERVE(&world->arena, world->details, 1) ||
        (slot % 64 == 0 && !CLV_PUSH(&world->arena, world->vacant, 0)))
        return false;
    world->states.at[world->states.count++] = (clv_body_state){0};
    world->details.at[world->details.count++] = (clv_body_detail){.entity = CLV_NONE};
    mark_vacant(world, slot);
    return true;
}

/* The lowest, so that a restored world fills its slots as the first one did. */
static uint32_t vacant_slot(clv_world *world) {
    for (uint32_t *word = &world->first_vacant_word; *word < world->vacant.count; ++*word)
        if (world->vacant.at[*word]) return 64 * *word + clv_lowest_bit(world->vacant.at[*word]);
    return world->states.count;
}

/* Gives the slot its generation: the handle's, or with none a new one. */
static bool take_slot(clv_world *world, clv_body handle, uint32_t *taken, clv_error *error) {
    const uint32_t slot = handle ? (uint32_t)handle : vacant_slot(world),
                   generation = (uint32_t)(handle >> 32);
    if (handle && (!generation || slot > (uint64_t)world->states.count + FARTHEST_SLOT))
        return CLV_BAD_INPUT(error, NULL, 0, "the body's handle is not one that a world gave");
    while (world->states.count <= slot)
        if (!add_slot(world)) return CLV_OUT_OF_MEMORY(error, NULL);
    if (world->states.at[slot].kind != CLV_BODY_VACANT)
        return CLV_BAD_INPUT(error, NULL, 0, "another body has the place of the body's handle");
    uint32_t *last = &world->details.at[slot].last_generation;
    world->states.at[slot].generation = handle ? generation : *last + 1;
    if (world->states.at[slot].generation > *last) *last = world->states.at[slot].generation;
    clv_clear_bit(world->vacant.at, slot);
    *taken = slot;
    return true;
}

static void free_shape(clv_body_detail *detail) {
    free(detail->volume);
    clv_convex_hull_free(detail->hull);
    clv_trimesh_free(detail->mesh);
}

static void vacate(clv_world *world, uint32_t slot) {
    clv_body_detail *detail = &world->details.at[slot];
    clv_forget_ignored(world, slot);
    free_shape(detail);
    *detail = (clv_body_detail){
        .entity = CLV_NONE, .last_generation = detail->last_generation, .ignored = detail->ignored};
    world->states.at[slot] = (clv_body_state){0};
    /* A slot that has used up its handles gives no more. */
    if (detail->last_generation < UINT32_MAX) mark_vacant(world, slot);
}

clv_body clv_body_add(clv_world *world, const clv_body_options *options, clv_error *error) {
    uint32_t slot = 0;
    if (!take_slot(world, options->handle, &slot, error)) return 0;
    clv_body_state *state = &world->states.at[slot];
    clv_body_detail *detail = &world->details.at[slot];
    *state = (clv_body_state){
        .generation = state->generation, .layers = options->layers, .meets = options->meets, .enabled = true};
    const bool is_model = options->model != CLV_NONE, replaces_contents = is_model && options->model_contents;
    *detail = (clv_body_detail){.model = options->model,
                                .contents = replaces_contents ? options->model_contents : options->contents,
                                .has_own_contents =
                                    is_model && !replaces_contents && options->contents == CLV_SOLID,
                                .last_generation = detail->last_generation,
                                .entity = options->entity,
                                .user = options->user,
                                .ignored = detail->ignored};
    if (take_shape(world, slot, options, error) &&
        (clv_apply_ignore_keys(world, slot) || CLV_OUT_OF_MEMORY(error, NULL)) &&
        place(world, slot, state->bounds, &options->pose, error))
        return clv_body_at(world, slot);
    vacate(world, slot);
    return 0;
}

bool clv_body_remove(clv_world *world, clv_body body) {
    const uint32_t slot = clv_body_slot(world, body);
    if (slot == CLV_NONE) return false;
    clv_octree_remove(&world->tree, slot);
    vacate(world, slot);
    return true;
}

bool clv_body_enable(clv_world *world, clv_body body, bool enabled) {
    const uint32_t slot = clv_body_slot(world, body);
    if (slot != CLV_NONE) world->states.at[slot].enabled = enabled;
    return slot != CLV_NONE;
}

bool clv_body_set_layers(clv_world *world, clv_body body, uint32_t layers, uint32_t meets) {
    const uint32_t slot = clv_body_slot(world, body);
    if (slot == CLV_NONE) return false;
    world->states.at[slot].layers = layers;
    world->states.at[slot].meets = meets;
    return true;
}

clv_body_info clv_body_describe(const clv_world *world, clv_body body) {
    const uint32_t slot = clv_body_slot(world, body);
    if (slot == CLV_NONE) return (clv_body_info){.entity = CLV_NONE, .model = CLV_NONE};
    const clv_body_state *state = &world->states.at[slot];
    const clv_body_detail *detail = &world->details.at[slot];
    return (clv_body_info){.exists = true,
                           .enabled = state->enabled,
                           .pose = state->pose,
                           .bounds = clv_octree_box(&world->tree, slot),
                           .layers = state->layers,
                           .meets = state->meets,
                           .entity = detail->entity,
                           .model = detail->model,
                           .mesh = detail->mesh,
                           .user = detail->user};
}

/* ---- the world ---- */

static bool open_world(clv_world *world, const clv_level *level, clv_error *error) {
    if (!world) return CLV_OUT_OF_MEMORY(error, NULL);
    *world = (clv_world){.level = level};
    if (!clv_octree_open(&world->tree) || (level && !clv_read_ignore_keys(world)))
        return CLV_OUT_OF_MEMORY(error, NULL);
    if (!level) return true;
    clv_body_options options = clv_body_defaults();
    options.model = 0;
    world->level_body = clv_body_add(world, &options, error);
    return world->level_body != 0;
}

clv_world *clv_world_create(const clv_level *level, clv_error *error) {
    clv_world *world = malloc(sizeof *world);
    if (open_world(world, level, error)) return world;
    clv_world_free(world);
    return NULL;
}

void clv_world_free(clv_world *world) {
    if (!world) return;
    CLV_EACH (clv_body_detail, detail, world->details) free_shape(detail);
    clv_octree_close(&world->tree);
    clv_arena_free(&world->arena);
    free(world);
}

clv_body clv_world_level(const clv_world *world) {
    return world->level_body;
}
