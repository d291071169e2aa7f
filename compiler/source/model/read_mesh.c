#include "source/model/read_mesh.h"

#include "assets/palette.h"
#include "base/text.h"
#include "source/import/axes.h"
#include "source/mesh/add.h"
#include "source/mesh/convex_solids.h"
#include "source/mesh/overlaps.h"
#include "source/mesh/texturing.h"
#include "source/model/entities.h"
#include "source/model/lamps.h"

/* Map units. A model whose middle is further out is moved, so that floats resolve it well. */
#define FAR_OUT 4096.0

/* Of the model and its lamps. */
static clv_bounds bounds_with_lamps(const clv_soup *soup, clv_context *context) {
    const clv_bounds reach = clv_bounds_padded(soup->bounds, 2 * FAR_OUT);
    clv_bounds bounds = soup->bounds;
    CLV_EACH (const clv_soup_light, light, soup->lights) {
        const clv_bounds place = {light->position, light->position};
        if (light->is_sun) continue;
        if (!clv_bounds_meet(&reach, &place)) {
            clv_warn(context, (clv_place){0, &light->position}, "move it nearer, or make it a sun",
                     "a lamp is beyond the sky, and gives no light");
            continue;
        }
        clv_bounds_add(&bounds, light->position);
        if (light->position.z < soup->bounds.min.z)
            clv_bounds_add(&bounds, clv_along(light->position, clv_axis(2), -CLV_METRE));
    }
    return bounds;
}

/* A hollow box of sky brushes around the model. It is night where there are lamps and no sun. */
static void add_sky(clv_texture_set *textures, const clv_soup *soup) {
    enum { THICKNESS = 16 };
    const clv_bounds model = bounds_with_lamps(soup, textures->context);
    bool is_night = soup->lights.count > 0;
    CLV_EACH (const clv_soup_light, light, soup->lights) is_night &= !light->is_sun;
    clv_solid_maker maker = {textures->arena, .model = textures->scene->models.at,
                             .brush = {.kind = CLV_BRUSH_SKY, .element = CLV_NONE}};
    clv_bounds inner = clv_bounds_padded(model, 4 * CLV_METRE);
    inner.min.z = model.min.z - 2; /* a step down for whoever walks out */
    for (uint32_t axis = 0; axis < 3; axis++) {
        inner.min.at[axis] = floor(inner.min.at[axis]);
        inner.max.at[axis] = ceil(inner.max.at[axis]);
    }
    for (uint32_t wall = 0; wall < 6; wall++) {
        clv_bounds box = clv_bounds_padded(inner, THICKNESS);
        const uint32_t axis = wall % 3;
        if (wall < 3)
            box.max.at[axis] = inner.min.at[axis];
        else
            box.min.at[axis] = inner.max.at[axis];
        clv_scene_side *sides = CLV_ALLOC(maker.arena, clv_scene_side, 6);
        const uint32_t mapping = clv_sky_mapping(textures, clv_axis(axis), is_night),
                       index = maker.model->brushes.count;
        for (uint32_t i = 0; sides && i < 6; i++)
            sides[i] = (clv_scene_side){.mapping = mapping, .splits = true};
        clv_add_box(&maker, box);
        if (maker.model->brushes.count > index) maker.model->brushes.at[index].sides = sides;
    }
    CLV_PUSH(maker.arena, textures->scene->occupants,
             (clv_occupant){clv_bounds_padded(inner, -THICKNESS / 2.0).max, "daylight", 0, false});
    clv_arena_retire(&maker.scratch, maker.arena);
}

static bool add_worldspawn(clv_arena *lasting, const clv_mesh_axes *frame, clv_scene *scene) {
    clv_entity world = {0};
    clv_set_key(lasting, &world, "classname", "worldspawn");
    clv_set_key(lasting, &world, "_walker", "human");
    clv_set_key(lasting, &world, "_model_scale", clv_text_format(lasting, "%.9g", frame->scale));
    clv_set_key(lasting, &world, "_model_up", frame->up == CLV_UP_Y ? "y" : "z");
    clv_set_vector_key(lasting, &world, "_model_origin", frame->shift);
    return CLV_PUSH(lasting, scene->entities, world);
}

/* The world, with a sky unless it is closed. */
static bool add_world(clv_texture_set *textures, const clv_soup *whole, clv_mesh_request *world) {
    clv_arena *arena = textures->arena;
    if (!CLV_PUSH(arena, textures->scene->models, (clv_scene_model){.bounds = clv_no_bounds()})) return false;
    if (world->soup->elements.count &&
        !(clv_add_mesh(textures, world) && clv_cut_overlaps(arena, textures->scene, 0)))
        return false;
    if (!world->encloses) add_sky(textures, whole);
    return true;
}

/* False when memory runs out. */
static bool add_model(clv_texture_set *textures, const clv_soup *soup, const clv_mesh_axes *frame) {
    clv_model_objects objects = {0};
    clv_soup rest;
    clv_mesh_request world = {.soup = &rest, .use = CLV_MESH_LEVEL};
    uint32_t *lamps = CLV_ALLOC(textures->arena, uint32_t, (size_t)soup->lights.count + 1);
    if (!lamps || !add_worldspawn(textures->lasting, frame, textures->scene) ||
        !clv_find_objects(textures->arena, soup, &objects) ||
        !clv_object_soup(textures->arena, soup, objects.at, clv_xyz(0, 0, 0), &rest) ||
        !add_world(textures, soup, &world) || !clv_add_objects(textures, soup, &objects, world.light_density))
        return false;
    clv_add_lamps(textures, soup, frame->scale, !world.encloses, lamps);
    CLV_EACH (const clv_soup_node, node, soup->nodes)
        if (node->light != CLV_NONE && lamps[node->light])
            clv_add_properties(textures, soup, node->properties, lamps[node->light]);
    clv_add_properties(textures, soup, soup->scene_properties, 0);
    return !textures->arena->exhausted && !textures->lasting->exhausted;
}

bool clv_read_mesh(clv_texture_set *textures, clv_span bytes) {
    clv_arena *arena = textures->arena;
    clv_context *context = textures->context;
    clv_scene *scene = textures->scene;
    clv_soup soup;
    if (!clv_takes_meshes(textures, 0) ||
        !clv_soup_read(arena, bytes, &textures->budget, CLV_KEEP_START_MESHES, context, &soup))
        return false;
    clv_mesh_axes frame = {.scale = context->options->scale, .up = context->options->up};
    clv_settle_axes(&soup, context, &frame);
    const clv_vec middle = clv_bounds_centre(&soup.bounds);
    if (clv_length(middle) * frame.scale > FAR_OUT) {
        frame.shift = clv_xyz(round(middle.x), round(middle.y), round(middle.z));
        clv_note(context, 0, "the model lies far out, so its point (%.0f %.0f %.0f) becomes the origin",
                 frame.shift.x, frame.shift.y, frame.shift.z);
    }
    const clv_palette_search search = clv_search_palette(context, scene->game, NULL, 0, &scene->palette);
    if (search == CLV_PALETTE_FAILED || !clv_apply_axes(&frame, context, &soup)) return false;
    scene->has_palette = true; /* even our own: no viewer need look for another */
    return add_model(textures, &soup, &frame) || CLV_NO_MEMORY(context);
}
