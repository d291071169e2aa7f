#include "scene/texture_set.h"

#include "assets/palette.h"
#include "base/text.h"
#include "scene/texture_checks.h"
#include "scene/wad_key.h"

#include <string.h>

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
    const clv_game *game = set->scene->game;
    if (game->textures == CLV_TEXTURES_IN_WALS) return true;
    const clv_image checker = placeholder_size(game, game->traits(name, (clv_side_flags){0}).surface);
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
                             .file_names.ignores_case = true,
                             .lit_liquids = !(context->options->flags & CLV_UNLIT_LIQUIDS),
                             .light_group = CLV_NONE};
}

bool clv_texture_set_open(clv_texture_set *set, const clv_entity *world, clv_place place) {
    set->search = (clv_texture_search){.arena = set->arena, .game = set->scene->game};
    clv_texture_search_open(&set->search, world, place, set->context);
    if (set->scene->game->textures == CLV_TEXTURES_IN_WALS) return true;
    const clv_palette_search palette = clv_search_palette(set->context, set->scene->game, set->search.wads.at,
                                                          set->search.wads.count, &set->scene->palette);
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
    const bool has_own = set->scene->game->textures == CLV_TEXTURES_OWN_PALETTE;
    const clv_palette palette = has_own ? clv_image_palette(fitted) : set->scene->palette;
    material->texture =
        clv_image_to_texture(set->lasting, fitted, &palette, material->traits.surface == CLV_SURFACE_FENCE);
    if (has_own) material->texture.palette = clv_duplicate(set->lasting, &palette, sizeof palette);
    CLV_PUSH(set->lasting, colours->textures, (clv_true_colour){set->uses.count, colours->pixels.count});
    memcpy(colours->pixels.at + colours->pixels.count, fitted.rgba, sizeof(uint32_t) * count);
    colours->pixels.count += count;
}

static bool stays_in_wad(const clv_texture_set *set, const clv_found_texture *found) {
    return found->wad && found->indexed.palette && clv_wad_is_referred_to(set->context->options, found->wad);
}

static void give_pixels(clv_texture_set *set, const clv_found_texture *found, clv_texture_use *use,
                        clv_material *material) {
    const clv_game *game = set->scene->game;
    clv_texture *texture = &material->texture;
    *texture = found->indexed;
    if (use->missing)
        *texture = make_placeholder(set->lasting, placeholder_size(game, material->traits.surface));
    if (found->picture.rgba) use_picture(set, found->picture, use, material);
    if (game->textures == CLV_TEXTURES_OWN_PALETTE && !texture->palette)
        texture->palette = clv_duplicate(set->lasting, &set->scene->palette, sizeof set->scene->palette);
    use->size[0] = texture->width;
    use->size[1] = texture->height;
    if (!stays_in_wad(set, found)) return;
    use->wad = found->wad;
    *texture = (clv_texture){.width = texture->width, .height = texture->height};
    material->traits.texture_flags |= CLV_TEXTURE_EXTERNAL;
}

/* The level has neither its pixels nor its size. */
static void note_size(const clv_game *game, const clv_found_texture *found, clv_texture_use *use) {
    clv_image size =
        found->picture.rgba ? found->picture : (clv_image){found->indexed.width, found->indexed.height, NULL};
    if (!size.width) size = placeholder_size(game, CLV_SURFACE_WALL);
    use->size[0] = size.width;
    use->size[1] = size.height;
}

/* `key` is what the set knows it by. */
static uint32_t add_texture(clv_texture_set *set, const char *key, clv_texture_use use,
                            const clv_found_texture *found) {
    const uint32_t index = set->uses.count;
    use.stretch[0] = use.stretch[1] = 1;
    const clv_game *game = set->scene->game;
    clv_material material = {.name = game->material_name(set->lasting, use.name)};
    if (!material.name || !key) return CLV_NONE;
    material.traits = game->traits(material.name, use.flags);
    if (game->textures == CLV_TEXTURES_IN_WALS)
        note_size(game, found, &use);
    else
        give_pixels(set, found, &use, &material);
    const bool added =
        CLV_RESERVE(set->arena, set->uses, 1) && CLV_PUSH(set->lasting, set->scene->materials, material) &&
        CLV_PUSH(set->arena, set->uses, use) && clv_name_table_add(set->arena, &set->names, key, index);
    return added ? index : CLV_NONE;
}

static bool is_missing(const clv_found_texture *found) {
    return !found->indexed.mips[0] && !found->picture.rgba;
}

static void warn_if_damaged(clv_texture_set *set, const clv_texture_use *use,
                            const clv_found_texture *found) {
    if (use->missing && found->damaged && !set->arena->exhausted && !set->lasting->exhausted)
        clv_warn(set->context, (clv_place){use->line, &use->position}, "save it again",
                 "texture %s in %s is damaged, or over the limit of %d texels a side", use->name,
                 found->damaged, CLV_MAX_TEXTURE);
}

/* NULL when memory runs out. It lasts until the next call. */
static clv_texture_file *file_of(clv_texture_set *set, const char *name) {
    const uint32_t known = clv_name_table_find(&set->file_names, name);
    if (known != CLV_NONE) return &set->files.at[known];
    const clv_texture_file file = {clv_texture_search_find(&set->search, set->arena, name), false};
    return CLV_PUSH(set->arena, set->files, file) &&
                   clv_name_table_add(set->arena, &set->file_names, name, set->files.count - 1)
               ? &set->files.at[set->files.count - 1]
               : NULL;
}

bool clv_texture_set_flags(clv_texture_set *set, const char *name, clv_side_flags *flags) {
    const clv_texture_file *file = file_of(set, name);
    const bool has_wal = file && file->found.indexed.mips[0];
    *flags = has_wal ? file->found.flags : set->scene->game->guess_flags(name);
    return has_wal;
}

/* Only the first material of a texture counts as missing. */
static uint32_t use_file(clv_texture_set *set, clv_texture_use use) {
    const clv_mark mark = clv_arena_mark(set->arena);
    const char *key = clv_text_format(set->arena, "%x %x %s", use.flags.flags, use.flags.value, use.name);
    const uint32_t known = key ? clv_name_table_find(&set->names, key) : CLV_NONE;
    if (known != CLV_NONE) {
        clv_arena_rewind(set->arena, mark);
        return known;
    }
    clv_texture_file *file = file_of(set, use.name);
    if (!file) return CLV_NONE;
    use.missing = !file->is_used && is_missing(&file->found);
    file->is_used = true;
    warn_if_damaged(set, &use, &file->found);
    return add_texture(set, key, use, &file->found);
}

/* With `optional`, a texture that is not found is not added. */
static uint32_t use_texture(clv_texture_set *set, clv_texture_use use, bool optional) {
    if (set->scene->game->textures == CLV_TEXTURES_IN_WALS) return use_file(set, use);
    const uint32_t known = clv_name_table_find(&set->names, use.name);
    if (known != CLV_NONE) return known;
    const clv_found_texture found = clv_texture_search_find(&set->search, set->lasting, use.name);
    use.missing = is_missing(&found);
    if (use.missing && optional) return CLV_NONE;
    warn_if_damaged(set, &use, &found);
    set->needs_palette |= set->scene->game->textures == CLV_TEXTURES_IN_LEVEL
                              ? !use.missing
                              : found.indexed.mips[0] && !found.indexed.palette;
    return add_texture(set, use.name, use, &found);
}

uint32_t clv_texture_set_use(clv_texture_set *set, clv_texture_use use) {
    return use_texture(set, use, false);
}

void clv_texture_set_want(clv_texture_set *set, clv_texture_use use) {
    use_texture(set, use, true);
}

bool clv_takes_meshes(clv_texture_set *set, uint32_t line) {
    const clv_game *game = set->scene->game;
    return game->mesh_texture ||
           CLV_REFUSE(set->context, line,
                      "a %s level has no room for a mesh's textures; use brushes, or another target",
                      game->name);
}

uint32_t clv_texture_set_add(clv_texture_set *set, const char *name, clv_image picture) {
    const uint32_t known = clv_name_table_find(&set->names, name);
    return known != CLV_NONE ? known
                             : add_texture(set, name, (clv_texture_use){.name = name},
                                           &(clv_found_texture){.picture = picture});
}

/* Editors' rounding leaves values such as 2.2e-16 and 0.9999999999, which would keep faces apart. */
static float snapped_to_whole(double value) {
    return (float)(fabs(value - round(value)) < 10 * CLV_ROUNDING ? round(value) : value) + 0.0f;
}

uint32_t clv_texture_set_map(clv_texture_set *set, clv_texture_use use, const double s[4], const double t[4],
                             bool in_repeats) {
    clv_mapping mapping = {.material = use_texture(set, use, false)};
    if (mapping.material == CLV_NONE) return CLV_NONE;
    const clv_texture_use *known = &set->uses.at[mapping.material];
    const clv_material_traits *traits = &set->scene->materials.at[mapping.material].traits;
    if (traits->surface == CLV_SURFACE_SKY || traits->texture_flags & CLV_TEXTURE_WARPED ||
        (traits->surface == CLV_SURFACE_LIQUID && !set->lit_liquids))
        mapping.flags = CLV_MAPPING_UNLIT;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double scale = in_repeats ? known->size[axis] : known->stretch[axis];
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

/* A .wal names its next frame, which has the flags of the side. This goes on through those that it adds. */
static void use_next_frames(clv_texture_set *set) {
    for (uint32_t i = 0; i < set->uses.count; i++) {
        clv_texture_use next = set->uses.at[i];
        const clv_texture_file *file = file_of(set, next.name);
        if (!file || !file->found.next_frame) continue;
        next.name = file->found.next_frame;
        const uint32_t material = use_file(set, next);
        set->scene->materials.at[i].next_frame = material + 1;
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
    if (set->scene->game->textures == CLV_TEXTURES_IN_WALS) use_next_frames(set);
    if (set->scene->game->textures == CLV_TEXTURES_OWN_PALETTE) clv_rewrite_wad_key(set);
    if (!set->arena->exhausted && !set->lasting->exhausted) clv_warn_of_missing_textures(set);
    if (!set->arena->exhausted && !set->lasting->exhausted) clv_check_texture_names(set);
    if (set->context->options->flags & CLV_OMIT_TEXTURE_PIXELS) omit_pixels(set->scene);
    if (set->needs_palette && !set->scene->has_palette) clv_note_own_palette(set->context, set->scene->game);
    return !(set->arena->exhausted || set->lasting->exhausted) || CLV_NO_MEMORY(set->context);
}
