#include "source/mesh/read_mesh.h"

#include "assets/palette.h"
#include "base/text.h"
#include "source/import/axes.h"
#include "source/mesh/add.h"
#include "source/mesh/convex_solids.h"
#include "source/mesh/overlaps.h"
#include "source/mesh/texturing.h"

/* Map units. A model whose middle is further out is moved, so that floats resolve it well. */
#define FAR_OUT 4096.0

/* A hollow box of sky brushes around the model. */
static void add_sky(clv_texture_set *textures, clv_bounds model) {
    enum { THICKNESS = 16 };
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
        const uint32_t mapping = clv_sky_mapping(textures, clv_axis(axis)),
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

/* Half-Life's light has other keys and other units. */
static void add_half_life_lights(clv_arena *lasting, const clv_soup *soup, bool has_sky, clv_scene *scene) {
    clv_vec colour = clv_xyz(1, 0.96, 0.88), angles = clv_xyz(-50, 35, 0);
    CLV_EACH (const clv_soup_light, light, soup->lights) {
        if (light->is_sun) {
            colour = light->colour;
            angles = clv_xyz(clv_elevation_of(light->direction), clv_heading_of(light->direction), 0);
            continue;
        }
        clv_entity *lamp = clv_add_point_entity(lasting, &scene->entities, "light", light->position);
        if (lamp) clv_set_vector_key(lasting, lamp, "_light", clv_scale(light->colour, 180));
    }
    clv_entity *sun =
        has_sky ? clv_add_point_entity(lasting, &scene->entities, "light_environment", clv_xyz(0, 0, 0))
                : NULL;
    if (!sun) return;
    clv_set_vector_key(lasting, sun, "angles", angles);
    clv_set_vector_key(lasting, sun, "_light", clv_scale(colour, 50));
    clv_set_key(lasting, sun, "_diffuse_light", "226 236 255 400");
}

static void add_quake_lights(clv_arena *lasting, const clv_soup *soup, clv_scene *scene) {
    CLV_EACH (const clv_soup_light, light, soup->lights) {
        if (light->is_sun) {
            const clv_vec way = light->direction;
            clv_set_vector_key(lasting, scene->entities.at, "_sunlight_color",
                               clv_scale(light->colour, UINT8_MAX));
            clv_set_vector_key(lasting, scene->entities.at, "_sunlight_mangle",
                               clv_xyz(clv_heading_of(way), clv_elevation_of(way), 0));
            continue;
        }
        clv_entity *lamp = clv_add_point_entity(lasting, &scene->entities, "light", light->position);
        if (lamp) clv_set_vector_key(lasting, lamp, "_color", clv_scale(light->colour, UINT8_MAX));
    }
}

static void add_entities(clv_arena *lasting, const clv_soup *soup, const clv_mesh_axes *frame, bool has_sky,
                         bool is_half_life, clv_scene *scene) {
    static const char *const keys[][2] = {
        {"classname", "worldspawn"},
        {"_walker", "human"},
        {"_minlight", "90"},
    };
    static const char *const daylight[][2] = {
        {"_sunlight", "120"},  {"_sunlight_mangle", "35 -50 0"},    {"_sunlight_color", "255 244 224"},
        {"_sunlight2", "420"}, {"_sunlight2_color", "226 236 255"},
    };
    clv_entity world = {0};
    for (size_t i = 0; i < CLV_COUNT_OF(keys); i++) clv_set_key(lasting, &world, keys[i][0], keys[i][1]);
    for (size_t i = 0; i < CLV_COUNT_OF(daylight) && has_sky && !is_half_life; i++)
        clv_set_key(lasting, &world, daylight[i][0], daylight[i][1]);
    clv_set_key(lasting, &world, "_model_scale", clv_text_format(lasting, "%.9g", frame->scale));
    clv_set_key(lasting, &world, "_model_up", frame->up == CLV_UP_Y ? "y" : "z");
    clv_set_vector_key(lasting, &world, "_model_origin", frame->shift);
    if (is_half_life) clv_set_key(lasting, &world, "_minlight", "0.15");
    if (!CLV_PUSH(lasting, scene->entities, world)) return;
    if (is_half_life)
        add_half_life_lights(lasting, soup, has_sky, scene);
    else
        add_quake_lights(lasting, soup, scene);
    /* A marker stands on the floor, and a player's origin is above its feet. */
    CLV_EACH (const clv_vec, start, soup->starts)
        clv_add_point_entity(lasting, &scene->entities, "info_player_start",
                             clv_along(*start, clv_axis(2), 1 - scene->game->format->hulls.boxes[1].min.z));
}

bool clv_read_mesh(clv_texture_set *textures, clv_span bytes) {
    clv_arena *arena = textures->arena, *lasting = textures->lasting;
    clv_context *context = textures->context;
    clv_scene *scene = textures->scene;
    clv_soup soup;
    if (!clv_takes_meshes(textures, 0) || !clv_soup_read(arena, bytes, &textures->budget, context, &soup))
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
    clv_mesh_request request = {.soup = &soup, .use = CLV_MESH_LEVEL};
    if (!CLV_PUSH(arena, scene->models, (clv_scene_model){.bounds = clv_no_bounds()}) ||
        !clv_add_mesh(textures, &request) || !clv_cut_overlaps(arena, scene, 0))
        return CLV_NO_MEMORY(context);
    if (!request.encloses) add_sky(textures, soup.bounds);
    add_entities(lasting, &soup, &frame, !request.encloses, context->options->target == CLV_DIALECT_HALF_LIFE,
                 scene);
    return !(arena->exhausted || lasting->exhausted) || CLV_NO_MEMORY(context);
}
