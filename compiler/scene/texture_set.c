#include "scene/texture_set.h"

#include "assets/palette.h"
#include "base/paths.h"
#include "base/text.h"
#include "level/materials.h"

#include <string.h>

enum { NAMES_IN_WARNING = 12 };

static clv_image placeholder_size(const clv_game *game, clv_surface surface) {
    return surface == CLV_SURFACE_SKY ? (clv_image){game->sky_width, game->sky_height, NULL}
                                      : (clv_image){64, 64, NULL};
}

static bool charge_name(clv_texture_set *set, const char *name, uint32_t line) {
    clv_name_table *charged = &set->charged;
    if (clv_name_table_find(charged, name) != CLV_NONE) return true;
    if (charged->entries.count == CLV_MAX_TEXTURE_NAMES)
        return CLV_REFUSE(set->context, line, "the map is over the limit of %d textures",
                          CLV_MAX_TEXTURE_NAMES);
    if (!name || !clv_name_table_add(set->arena, charged, name, 0)) return CLV_NO_MEMORY(set->context);
    const clv_image checker = placeholder_size(set->scene->game, set->scene->game->traits(name).surface);
    const uint64_t bytes = clv_texture_search_measure(&set->search, name);
    return clv_charge_texture(&set->budget, bytes ? bytes : checker.width * checker.height * 4 / 3, name,
                              set->context, line);
}

bool clv_texture_set_charge(clv_texture_set *set, const char *name, uint32_t line) {
    const clv_game *game = set->scene->game;
    if (clv_name_table_find(&set->charged, name) != CLV_NONE) return true;
    for (uint32_t sequence = 0; sequence < 2 && game->is_animated(name); sequence++)
        for (uint32_t frame = game->frames; frame--;)
            if (!charge_name(set, game->frame_name(set->arena, name, sequence, frame), line)) return false;
    return charge_name(set, name, line);
}

clv_texture_set clv_texture_set_start(clv_arena *arena, clv_arena *lasting, clv_scene *scene,
                                      clv_context *context) {
    return (clv_texture_set){.arena = arena,
                             .lasting = lasting,
                             .scene = scene,
                             .context = context,
                             .charged.ignores_case = true,
                             .names.ignores_case = true,
                             .lit_liquids = !(context->options->flags & CLV_UNLIT_LIQUIDS),
                             .light_group = CLV_NONE};
}

bool clv_texture_set_open(clv_texture_set *set, const clv_entity *world, clv_place place) {
    set->search = (clv_texture_search){.arena = set->arena, .game = set->scene->game};
    clv_texture_search_open(&set->search, world, place, set->context);
    const clv_palette_search palette =
        clv_search_palette(set->context, set->search.wads.at, set->search.wads.count, &set->scene->palette);
    set->scene->has_palette = palette == CLV_PALETTE_FOUND;
    return palette != CLV_PALETTE_FAILED;
}

/* A checker of greys, which in Quake's palette and in ours are the first colours. */
static clv_texture make_placeholder(clv_arena *lasting, clv_image size) {
    enum { DARK = 7, LIGHT = 9 };
    clv_texture texture = {.width = size.width, .height = size.height};
    for (uint32_t mip = 0; mip < CLV_MIP_LEVELS; mip++) {
        const uint32_t width = size.width >> mip, height = size.height >> mip, square = 16 >> mip;
        uint8_t *pixels = CLV_ALLOC(lasting, uint8_t, (size_t)width * height);
        for (uint32_t y = 0; pixels && y < height; y++)
            for (uint32_t x = 0; x < width; x++) pixels[y * width + x] = (x ^ y) & square ? LIGHT : DARK;
        texture.mips[mip] = pixels;
    }
    return texture;
}

static void use_picture(clv_texture_set *set, clv_image picture, clv_texture_use *use,
                        clv_material *material) {
    const clv_image fitted = clv_image_fit(set->arena, picture);
    clv_true_colours *colours = &set->scene->true_colours;
    const uint32_t count = fitted.width * fitted.height;
    if (!fitted.rgba || !CLV_RESERVE(set->lasting, colours->pixels, count)) return;
    use->stretch[0] = (double)fitted.width / picture.width;
    use->stretch[1] = (double)fitted.height / picture.height;
    material->texture = clv_image_to_texture(set->lasting, fitted, &set->scene->palette,
                                             material->traits.surface == CLV_SURFACE_FENCE);
    CLV_PUSH(set->lasting, colours->textures, (clv_true_colour){set->uses.count, colours->pixels.count});
    memcpy(colours->pixels.at + colours->pixels.count, fitted.rgba, sizeof(uint32_t) * count);
    colours->pixels.count += count;
}

static uint32_t add_texture(clv_texture_set *set, clv_texture_use use, const clv_found_texture *found) {
    const uint32_t index = set->uses.count;
    use.stretch[0] = use.stretch[1] = 1;
    const clv_game *game = set->scene->game;
    clv_material material = {game->material_name(set->lasting, use.name), .texture = found->indexed};
    if (!material.name) return CLV_NONE;
    material.traits = game->traits(material.name);
    if (use.missing)
        material.texture = make_placeholder(set->lasting, placeholder_size(game, material.traits.surface));
    if (found->picture.rgba) use_picture(set, found->picture, &use, &material);
    const bool added =
        CLV_RESERVE(set->arena, set->uses, 1) && CLV_PUSH(set->lasting, set->scene->materials, material) &&
        CLV_PUSH(set->arena, set->uses, use) && clv_name_table_add(set->arena, &set->names, use.name, index);
    return added ? index : CLV_NONE;
}

/* With `optional`, a texture that is not found is not added. */
static uint32_t use_texture(clv_texture_set *set, clv_texture_use use, bool optional) {
    const uint32_t known = clv_name_table_find(&set->names, use.name);
    if (known != CLV_NONE) return known;
    const clv_found_texture found = clv_texture_search_find(&set->search, set->lasting, use.name);
    use.missing = !found.indexed.mips[0] && !found.picture.rgba;
    if (use.missing && optional) return CLV_NONE;
    if (use.missing && found.damaged && !set->arena->exhausted && !set->lasting->exhausted)
        clv_warn(set->context, (clv_place){use.line, &use.position}, "save it again",
                 "texture %s in %s is damaged, or over the limit of %d texels a side", use.name,
                 found.damaged, CLV_MAX_TEXTURE);
    set->needs_palette |= !use.missing;
    return add_texture(set, use, &found);
}

void clv_texture_set_want(clv_texture_set *set, clv_texture_use use) {
    use_texture(set, use, true);
}

uint32_t clv_texture_set_add(clv_texture_set *set, const char *name, clv_image picture) {
    const uint32_t known = clv_name_table_find(&set->names, name);
    return known != CLV_NONE
               ? known
               : add_texture(set, (clv_texture_use){.name = name}, &(clv_found_texture){.picture = picture});
}

/* Editors' rounding leaves values such as 2.2e-16 and 0.9999999999, which would keep faces apart. */
static float snapped_to_whole(double value) {
    return (float)(fabs(value - round(value)) < 10 * CLV_ROUNDING ? round(value) : value) + 0.0f;
}

uint32_t clv_texture_set_map(clv_texture_set *set, clv_texture_use use, const double s[4], const double t[4],
                             bool in_repeats) {
    clv_mapping mapping = {.material = use_texture(set, use, false)};
    if (mapping.material == CLV_NONE) return CLV_NONE;
    const clv_material *material = &set->scene->materials.at[mapping.material];
    const clv_texture *texture = &material->texture;
    const clv_surface surface = material->traits.surface;
    if (surface == CLV_SURFACE_SKY || (surface == CLV_SURFACE_LIQUID && !set->lit_liquids))
        mapping.flags = CLV_MAPPING_UNLIT;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double size = axis ? texture->height : texture->width;
        const double scale = in_repeats ? size : set->uses.at[mapping.material].stretch[axis];
        for (uint32_t i = 0; i < 4; i++) mapping.axes[axis][i] = snapped_to_whole(scale * (axis ? t : s)[i]);
    }
    return clv_texture_set_keep(set, mapping);
}

uint32_t clv_texture_set_keep(clv_texture_set *set, clv_mapping mapping) {
    const uint64_t key =
        clv_hash_bytes(&mapping, sizeof mapping) + set->light_group + ((uint64_t)set->family << 32);
    uint32_t index =
        clv_table_find_item(&set->by_mapping, key, set->scene->mappings.at, &mapping, sizeof mapping);
    if (index != CLV_NONE) return index;
    index = set->scene->mappings.count;
    clv_indices *groups = &set->scene->light_groups.of_mapping;
    while (set->light_group != CLV_NONE && groups->count <= index)
        if (!CLV_PUSH(set->lasting, *groups, groups->count == index ? set->light_group : CLV_NONE))
            return CLV_NONE;
    return CLV_PUSH(set->lasting, set->scene->mappings, mapping) &&
                   clv_table_add(set->arena, &set->by_mapping, key, index)
               ? index
               : CLV_NONE;
}

/* Engines want every frame of an animation in the file. A gap stops them, so a placeholder fills any
 * below the last frame there is. */
static void use_other_frames(clv_texture_set *set, clv_texture_use use) {
    const char *name = use.name;
    const clv_game *game = set->scene->game;
    for (uint32_t sequence = 0; sequence < 2 && game->is_animated(name); sequence++) {
        bool started = false;
        for (uint32_t frame = game->frames; frame--;) {
            use.name = game->frame_name(set->arena, name, sequence, frame);
            started |= use.name && use_texture(set, use, !started) != CLV_NONE;
        }
    }
}

static void warn_of_missing(clv_texture_set *set) {
    const clv_observer *observer = &set->context->options->observer;
    const clv_texture_use *first = NULL;
    uint32_t missing = 0;
    clv_bytes names = {0};
    CLV_EACH (const clv_texture_use, use, set->uses) {
        if (!use->missing) continue;
        if (observer->missing_texture) observer->missing_texture(observer->user, use->name);
        if (!first) first = use;
        if (++missing <= NAMES_IN_WARNING)
            clv_text_append(set->arena, &names, "%s%.64s (line %u)", missing > 1 ? ", " : "", use->name,
                            use->line);
    }
    const char *places = first ? clv_texture_search_describe(&set->search) : NULL;
    const char *remedy =
        places
            ? clv_text_format(set->arena,
                              "tried %.2048s: correct the wad key, or give a folder with --wad-path", places)
            : NULL;
    if (remedy)
        clv_warn(set->context, (clv_place){first->line, &first->position}, remedy,
                 "%u texture%s missing and drawn as a checker: %s%s", missing, missing > 1 ? "s are" : " is",
                 (const char *)names.at, missing > NAMES_IN_WARNING ? " and more" : "");
}

static bool look_alike(const clv_texture *a, const clv_texture *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->mips[0], b->mips[0], (size_t)a->width * a->height) == 0;
}

/* Engines find replacements and the frames of animations by name, so two textures must not share one. */
static void check_names(clv_texture_set *set) {
    const clv_material *materials = set->scene->materials.at;
    clv_name_table seen = {0};
    for (uint32_t i = 0; i < set->uses.count; i++) {
        const clv_texture_use *use = &set->uses.at[i];
        const clv_place place = {use->line, &use->position};
        const char *remedy = NULL, *fault = set->scene->game->name_fault(materials[i].name, &remedy);
        if (fault)
            clv_warn(set->context, place, remedy, "the name of texture %.64s %s, which stops engines",
                     use->name, fault);
        const uint32_t other = clv_name_table_find(&seen, materials[i].name);
        clv_name_table_add(set->arena, &seen, materials[i].name, i);
        if (other == CLV_NONE) continue;
        const char *other_name = set->uses.at[other].name;
        if (!clv_same_name(clv_bare_texture_name(other_name), clv_bare_texture_name(use->name)) ||
            !look_alike(&materials[other].texture, &materials[i].texture))
            clv_warn(set->context, place, "give one of them a shorter name of its own",
                     "textures %.64s and %.64s are both called %s in the level, and engines may mix them up",
                     other_name, use->name, materials[i].name);
    }
}

static void omit_pixels(clv_scene *scene) {
    scene->true_colours = (clv_true_colours){0};
    CLV_EACH (clv_material, material, scene->materials)
        material->texture =
            (clv_texture){.width = material->texture.width, .height = material->texture.height};
}

bool clv_texture_set_finish(clv_texture_set *set) {
    const uint32_t named_by_faces = set->uses.count;
    for (uint32_t i = 0; i < named_by_faces; i++) use_other_frames(set, set->uses.at[i]);
    if (!set->arena->exhausted && !set->lasting->exhausted) warn_of_missing(set);
    if (!set->arena->exhausted && !set->lasting->exhausted) check_names(set);
    if (set->context->options->flags & CLV_OMIT_TEXTURE_PIXELS) omit_pixels(set->scene);
    if (set->needs_palette && !set->scene->has_palette) clv_note_own_palette(set->context);
    return !(set->arena->exhausted || set->lasting->exhausted) || CLV_NO_MEMORY(set->context);
}
