#include "source/import/recipes.h"

#include "base/paths.h"
#include "base/text.h"
#include "source/import/webp.h"
#include "support/srgb.h"

#include <string.h>

/* Pixels along a side. Larger pictures are shrunk. */
enum { LARGEST_PICTURE = 1024 };

clv_recipe clv_plain_recipe(const char *name) {
    const clv_picture_use none = {CLV_NONE, {.rows = {{1, 0, 0}, {0, 1, 0}}}};
    return (clv_recipe){name, {0.6, 0.6, 0.6, 1}, .cutoff = 0.5, .base = none, .glow = none, .opacity = none};
}

static uint8_t to_byte(double value, bool linear) {
    const float within = value > 0 ? (float)clv_min(value, 1) : 0;
    return linear ? clv_srgb_byte(within) : (uint8_t)lround(UINT8_MAX * (double)within);
}

uint32_t clv_add_picture(clv_recipe_book *book, const char *name, clv_span file) {
    const clv_image header = clv_is_webp(file) ? clv_webp_measure(file) : clv_picture_measure(file);
    const clv_named_picture made = {name, file,
                                    .image = {(uint32_t)clv_min(header.width, LARGEST_PICTURE),
                                              (uint32_t)clv_min(header.height, LARGEST_PICTURE), NULL}};
    return name && CLV_PUSH(&book->scratch, book->pictures, made) ? book->pictures.count - 1 : CLV_NONE;
}

uint32_t clv_seek_picture(clv_recipe_book *book, const char *beside, const char *name) {
    clv_arena *scratch = &book->scratch;
    const char *folders[] = {clv_folder_of(scratch, beside), clv_folder_of(scratch, book->context->file)};
    const char *key = name && folders[0] ? clv_text_format(scratch, "%s/%s", folders[0], name) : NULL;
    if (!key) return CLV_NONE;
    uint32_t index = clv_name_table_find(&book->pictures_by_name, key);
    if (index != CLV_NONE) return index;
    const char *path = NULL;
    for (uint32_t i = 0; i < 4 && !path && !scratch->exhausted; i++)
        path =
            clv_seek_file(book->context, scratch, folders[i % 2], i < 2 ? name : clv_foreign_file_name(name));
    clv_span file = {0};
    if (path) clv_use_file(book->context, scratch, path, &file, NULL);
    index = clv_add_picture(book, name, file);
    return clv_name_table_add(scratch, &book->pictures_by_name, key, index) ? index : CLV_NONE;
}

/* No pixels where there is none, or where it cannot be read, which is said once. */
static clv_image pixels_of(clv_recipe_book *book, const clv_recipe *recipe, const clv_picture_use *use) {
    if (use->picture == CLV_NONE || !recipe->is_used || !book->budget) return (clv_image){0};
    clv_named_picture *named = &book->pictures.at[use->picture];
    if (named->was_decoded) return named->image;
    named->was_decoded = true;
    const clv_mark mark = clv_arena_mark(&book->scratch);
    clv_image image = clv_is_webp(named->file) ? clv_webp_decode(&book->scratch, named->file)
                                               : clv_picture_decode(&book->scratch, named->file);
    if (image.rgba) image = clv_image_resized(&book->scratch, image, named->image.width, named->image.height);
    if (image.rgba)
        named->image.rgba = clv_duplicate(book->arena, image.rgba, (size_t)4 * image.width * image.height);
    else if (!book->scratch.exhausted)
        clv_warn(book->context, (clv_place){0},
                 named->file.data ? "save it as a PNG, JPEG or TGA" : "put it beside the model",
                 "picture %s is %s, so material %s does without it", named->name,
                 named->file.data ? "damaged, too large or of an unknown kind" : "missing", recipe->name);
    clv_arena_rewind(&book->scratch, mark);
    return named->image;
}

/* How many texels stand for one along an axis. A level's pictures are stretched to multiples of 16, which
 * would blur a small one's texels, and mix its opposite edges. */
static uint32_t enlargement(uint32_t size, const clv_picture_layout *layout, uint32_t axis) {
    uint32_t times = 1;
    while (size * times % 16 && (layout->is_sharp || layout->wrap[axis] == CLV_WRAP_CLAMP)) times *= 2;
    return size * times <= LARGEST_PICTURE ? times : 1;
}

/* A picture that is mirrored by turns is one that repeats, of twice the size. */
static uint32_t laid_size(uint32_t size, const clv_picture_layout *layout, uint32_t axis) {
    return size * enlargement(size, layout, axis) * (layout->wrap[axis] == CLV_WRAP_MIRROR ? 2 : 1);
}

static uint32_t source_texel(uint32_t at, uint32_t size, uint32_t times) {
    return at / times < size ? at / times : 2 * size - 1 - at / times;
}

static clv_image laid_out(clv_arena *arena, clv_image image, const clv_picture_layout *layout) {
    const uint32_t width = laid_size(image.width, layout, 0), height = laid_size(image.height, layout, 1);
    if (!image.rgba || (width == image.width && height == image.height)) return image;
    const uint32_t across = enlargement(image.width, layout, 0), down = enlargement(image.height, layout, 1);
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * width * height);
    for (size_t i = 0; rgba && i < (size_t)width * height; i++) {
        const size_t x = source_texel((uint32_t)(i % width), image.width, across),
                     y = source_texel((uint32_t)(i / width), image.height, down);
        memcpy(rgba + 4 * i, image.rgba + 4 * (y * image.width + x), 4);
    }
    return (clv_image){width, height, rgba};
}

static uint8_t least_alpha(clv_image image) {
    uint8_t least = UINT8_MAX;
    for (size_t i = 0; image.rgba && i < (size_t)image.width * image.height; i++)
        if (image.rgba[4 * i + 3] < least) least = image.rgba[4 * i + 3];
    return least;
}

/* A copy that may be changed. Where there is no picture, a white one the size of `like`. */
static uint8_t *own_pixels(clv_arena *arena, clv_image *image, clv_image like) {
    const clv_image from = image->rgba ? *image : like;
    const size_t bytes = (size_t)4 * from.width * from.height;
    uint8_t *rgba = clv_duplicate(arena, from.rgba, bytes);
    if (rgba && !image->rgba) memset(rgba, UINT8_MAX, bytes);
    *image = (clv_image){from.width, from.height, rgba};
    return rgba;
}

static void take_alpha_from(clv_recipe_book *book, clv_image opacity, clv_image *picture) {
    const uint32_t channel = least_alpha(opacity) < UINT8_MAX ? 3 : 1;
    uint8_t *rgba = own_pixels(book->arena, picture, opacity);
    const clv_mark mark = clv_arena_mark(&book->scratch);
    opacity = clv_image_resized(&book->scratch, opacity, picture->width, picture->height);
    for (size_t i = 0; rgba && opacity.rgba && i < (size_t)picture->width * picture->height; i++)
        rgba[4 * i + 3] = opacity.rgba[4 * i + channel];
    clv_arena_rewind(&book->scratch, mark);
}

static void apply_alpha_mode(clv_arena *arena, const clv_recipe *recipe, clv_soup_material *made) {
    const uint8_t least = least_alpha(made->picture);
    made->rgba[3] = UINT8_MAX;
    if (recipe->alpha_mode == CLV_ALPHA_BLENDS) {
        made->rgba[3] = to_byte(recipe->colour[3], false);
        made->has_holes = least < CLV_SOLID_ALPHA;
        for (size_t i = 0; least < UINT8_MAX && i < (size_t)made->picture.width * made->picture.height; i++)
            made->is_blended |= made->picture.rgba[4 * i + 3] % UINT8_MAX != 0;
    }
    const double lowest_kept = recipe->cutoff * UINT8_MAX;
    if (recipe->alpha_mode != CLV_ALPHA_CUTS || least * recipe->colour[3] >= lowest_kept) return;
    if (!made->picture.rgba) {
        made->rgba[3] = 0;
        return;
    }
    uint8_t *rgba = own_pixels(arena, &made->picture, made->picture);
    for (size_t i = 0; rgba && i < (size_t)made->picture.width * made->picture.height; i++)
        rgba[4 * i + 3] = rgba[4 * i + 3] * recipe->colour[3] >= lowest_kept ? UINT8_MAX : 0;
    made->has_holes = true;
}

static bool lie_alike(const clv_picture_layout *a, const clv_picture_layout *b) {
    for (uint32_t i = 0; i < 6; i++)
        if (a->rows[i / 3][i % 3] != b->rows[i / 3][i % 3]) return false;
    return a->uv_set == b->uv_set;
}

/* Linear, taking sRGB's curve as a square. */
static clv_vec mean_of(clv_image image) {
    const size_t pixels = (size_t)image.width * image.height;
    clv_vec sum = clv_xyz(0, 0, 0);
    for (size_t i = 0; i < 4 * pixels; i++)
        if (i % 4 < 3) sum.at[i % 4] += image.rgba[i] * image.rgba[i];
    return clv_scale(sum, 1 / ((double)pixels * UINT8_MAX * UINT8_MAX));
}

/* A surface has one mapping, so a picture of its emission that lies otherwise gives only its mean. */
static void add_glow(clv_recipe_book *book, clv_recipe *recipe, clv_soup_material *made) {
    const clv_image glow = pixels_of(book, recipe, &recipe->glow);
    if (!glow.rgba) {
        if (recipe->glow.picture != CLV_NONE) made->emission = clv_xyz(0, 0, 0);
        return;
    }
    if (!made->picture.rgba) {
        own_pixels(book->arena, &made->picture, glow);
        recipe->base.layout = recipe->glow.layout;
    }
    if (lie_alike(&recipe->base.layout, &recipe->glow.layout)) {
        made->emission_picture = laid_out(book->arena, glow, &recipe->base.layout);
        return;
    }
    const clv_vec mean = mean_of(glow);
    for (uint32_t channel = 0; channel < 3; channel++) made->emission.at[channel] *= mean.at[channel];
    clv_note(book->context, 0,
             "material %s glows evenly, as its emission is mapped otherwise than its colour", recipe->name);
}

static clv_soup_material make_material(clv_recipe_book *book, clv_recipe *recipe) {
    clv_soup_material made = {.name = clv_text_copy(book->arena, recipe->name, strlen(recipe->name)),
                              .picture = pixels_of(book, recipe, &recipe->base),
                              .texture = CLV_NONE,
                              .transmission = (float)clv_clamp(recipe->transmission, 0, 1),
                              .emission = recipe->emission};
    for (uint32_t channel = 0; channel < 3; channel++)
        made.rgba[channel] = made.picture.rgba && !book->is_linear
                                 ? UINT8_MAX
                                 : to_byte(recipe->colour[channel], book->is_linear);
    const clv_image opacity = pixels_of(book, recipe, &recipe->opacity);
    if (opacity.rgba && !made.picture.rgba) recipe->base.layout = recipe->opacity.layout;
    if (opacity.rgba) take_alpha_from(book, opacity, &made.picture);
    apply_alpha_mode(book->arena, recipe, &made);
    add_glow(book, recipe, &made);
    clv_picture_layout *layout = &recipe->base.layout;
    made.picture = laid_out(book->arena, made.picture, layout);
    for (uint32_t axis = 0; axis < 2 && made.picture.rgba; axis++) {
        made.clamps[axis] = layout->wrap[axis] == CLV_WRAP_CLAMP;
        for (uint32_t i = 0; i < 3 && layout->wrap[axis] == CLV_WRAP_MIRROR; i++) layout->rows[axis][i] /= 2;
    }
    return made;
}

/* Each material becomes a texture of its own, whichever pictures it shares. */
static bool charge_pictures(const clv_recipe_book *book, const clv_recipe *recipe) {
    const clv_picture_use uses[] = {recipe->base, recipe->glow, recipe->opacity};
    for (size_t i = 0; i < CLV_COUNT_OF(uses); i++) {
        if (uses[i].picture == CLV_NONE || (i && uses[i].picture == recipe->base.picture)) continue;
        const clv_named_picture *named = &book->pictures.at[uses[i].picture];
        const uint64_t bytes = clv_image_bytes_in_level(laid_size(named->image.width, &uses[i].layout, 0),
                                                        laid_size(named->image.height, &uses[i].layout, 1));
        if (!clv_charge_texture(book->budget, bytes, named->name, book->context, 0)) return false;
    }
    return true;
}

bool clv_make_materials(clv_recipe_book *book, clv_soup *soup) {
    CLV_EACH (const clv_recipe, recipe, book->recipes)
        if (book->budget && recipe->is_used && !charge_pictures(book, recipe)) return false;
    CLV_EACH (clv_recipe, recipe, book->recipes)
        if (!book->scratch.exhausted && !book->arena->exhausted)
            CLV_PUSH(book->arena, soup->materials, make_material(book, recipe));
    return !(book->scratch.exhausted || book->arena->exhausted) || CLV_NO_MEMORY(book->context);
}

uint32_t clv_tinted_material(clv_recipe_book *book, clv_soup *soup, uint32_t material, clv_vec colour) {
    enum { STEP = 17 }; /* 16 shades of each channel keep the materials few */
    const bool linear = book->is_linear;
    const bool is_white = to_byte(clv_min(colour.x, clv_min(colour.y, colour.z)), linear) == UINT8_MAX;
    clv_soup_material made = soup->materials.at[material];
    if (made.picture.rgba && !is_white && !book->lost_tints) {
        clv_note(book->context, 0, "vertex colours are left out where a material has a picture, as %s has",
                 made.name);
        book->lost_tints = true;
    }
    if (made.picture.rgba || (is_white && linear)) return material;
    uint64_t key = material;
    for (uint32_t channel = 0; channel < 3; channel++) {
        const uint32_t value =
            to_byte(colour.at[channel], linear) * (linear ? made.rgba[channel] : 255u) / 255;
        made.rgba[channel] = (uint8_t)((value + STEP / 2) / STEP * STEP);
        key = key << 8 | made.rgba[channel];
    }
    const uint32_t found = clv_table_find(&book->tints, key);
    if (found != CLV_NONE) return found;
    return clv_table_add(book->arena, &book->tints, key, soup->materials.count) &&
                   CLV_PUSH(book->arena, soup->materials, made)
               ? soup->materials.count - 1
               : material;
}
