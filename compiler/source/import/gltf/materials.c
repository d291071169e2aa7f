#include "source/import/gltf/materials.h"

#include "base/text.h"
#include "source/import/webp.h"

#include <float.h>
#include <string.h>

typedef struct {
    clv_gltf *gltf;
    uint32_t *picture_of; /* each image; 0 until it is used, and then one more than its index */
} material_reader;

/* Some exporters leave a name as it is, so that is tried too. */
static uint32_t read_image(clv_gltf *gltf, uint32_t index) {
    clv_recipe_book *book = gltf->book;
    const json_t *image = clv_gltf_at(gltf, "images", index);
    const char *uri = clv_gltf_text(image, "uri"), *name = clv_gltf_text(image, "name");
    const clv_span held = *uri ? clv_gltf_data(gltf, uri) : clv_gltf_view(gltf, image);
    if (gltf->failed) return CLV_NONE;
    if (held.data)
        return clv_add_picture(book, *name ? name : clv_text_format(&book->scratch, "images[%u]", index),
                               held);
    const uint32_t decoded = clv_seek_picture(book, book->context->file, clv_gltf_path(gltf, uri));
    if (decoded == CLV_NONE || book->pictures.at[decoded].file.data) return decoded;
    const uint32_t as_written = clv_seek_picture(book, book->context->file, uri);
    return as_written != CLV_NONE && book->pictures.at[as_written].file.data ? as_written : decoded;
}

static uint32_t picture_of(material_reader *read, const json_t *texture) {
    const json_t *webp = json_object_get(clv_gltf_extension(texture, "EXT_texture_webp"), "source"),
                 *plain = json_object_get(texture, "source");
    const uint32_t image =
        clv_gltf_index(read->gltf, "images", webp && (!plain || clv_reads_webp()) ? webp : plain);
    if (image == CLV_NONE) return CLV_NONE;
    if (!read->picture_of[image]) read->picture_of[image] = read_image(read->gltf, image) + 1;
    return read->picture_of[image] - 1;
}

static clv_wrap wrap_of(clv_gltf *gltf, const json_t *sampler, const char *key) {
    enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    const uint32_t mode = clv_gltf_whole(gltf, sampler, key, 0);
    return mode == CLAMP_TO_EDGE     ? CLV_WRAP_CLAMP
           : mode == MIRRORED_REPEAT ? CLV_WRAP_MIRROR
                                     : CLV_WRAP_REPEAT;
}

static void read_texture(material_reader *read, const json_t *owner, const char *key, clv_picture_use *use) {
    enum { NEAREST = 9728 };
    clv_gltf *gltf = read->gltf;
    const json_t *info = json_object_get(owner, key),
                 *moved = clv_gltf_extension(info, "KHR_texture_transform"),
                 *texture = clv_gltf_follow(gltf, "textures", json_object_get(info, "index")),
                 *sampler = clv_gltf_follow(gltf, "samplers", json_object_get(texture, "sampler"));
    if (!texture) return;
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    clv_gltf_numbers(gltf, moved, "offset", offset, 2);
    clv_gltf_numbers(gltf, moved, "scale", scale, 2);
    const clv_sincos turn =
        clv_sincos_of(fmod(clv_gltf_number(gltf, moved, "rotation", 0), 2 * M_PI) * 180 / M_PI);
    use->layout = (clv_picture_layout){
        {{turn.cosine * scale[0], turn.sine * scale[1], offset[0]},
         {-turn.sine * scale[0], turn.cosine * scale[1], offset[1]}},
        clv_gltf_whole(gltf, moved, "texCoord", clv_gltf_whole(gltf, info, "texCoord", 0)),
        {wrap_of(gltf, sampler, "wrapS"), wrap_of(gltf, sampler, "wrapT")},
        clv_gltf_whole(gltf, sampler, "magFilter", 0) == NEAREST};
    use->picture = picture_of(read, texture);
    if (use->picture == CLV_NONE && clv_gltf_is_sound(gltf))
        clv_warn(gltf->book->context, (clv_place){0}, "save it as a PNG or JPEG",
                 "a %s has no picture of a kind that is read", key);
}

static clv_recipe read_material(material_reader *read, const json_t *material, bool is_used) {
    clv_gltf *gltf = read->gltf;
    clv_recipe recipe = clv_plain_recipe(material ? clv_gltf_text(material, "name") : "default");
    const json_t *older = clv_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness"),
                 *surface = older ? older : json_object_get(material, "pbrMetallicRoughness");
    const char *mode = clv_gltf_text(material, "alphaMode");
    for (uint32_t channel = 0; channel < 3; channel++) recipe.colour[channel] = 1;
    clv_gltf_numbers(gltf, surface, older ? "diffuseFactor" : "baseColorFactor", recipe.colour, 4);
    recipe.alpha_mode = strcmp(mode, "MASK") == 0    ? CLV_ALPHA_CUTS
                        : strcmp(mode, "BLEND") == 0 ? CLV_ALPHA_BLENDS
                                                     : CLV_ALPHA_IGNORED;
    recipe.cutoff = clv_gltf_number(gltf, material, "alphaCutoff", recipe.cutoff);
    recipe.transmission = clv_gltf_number(gltf, clv_gltf_extension(material, "KHR_materials_transmission"),
                                          "transmissionFactor", 0);
    clv_gltf_numbers(gltf, material, "emissiveFactor", recipe.emission.at, 3);
    const double strength = clv_gltf_number(
        gltf, clv_gltf_extension(material, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    for (uint32_t channel = 0; channel < 3; channel++)
        recipe.emission.at[channel] = clv_clamp(recipe.emission.at[channel] * strength, 0, FLT_MAX);
    recipe.is_used = is_used;
    if (!is_used || !gltf->book->budget) return recipe;
    read_texture(read, surface, older ? "diffuseTexture" : "baseColorTexture", &recipe.base);
    if (clv_length(recipe.emission) > 0) read_texture(read, material, "emissiveTexture", &recipe.glow);
    return recipe;
}

void clv_gltf_add_recipes(clv_gltf *gltf, const bool *used) {
    clv_recipe_book *book = gltf->book;
    material_reader read = {gltf, CLV_ZEROED(&book->scratch, uint32_t, clv_gltf_count(gltf, "images") + 1)};
    for (uint32_t i = 0; i <= clv_gltf_count(gltf, "materials") && clv_gltf_is_sound(gltf); i++) {
        const clv_recipe recipe = read_material(&read, clv_gltf_at(gltf, "materials", i), used[i]);
        CLV_PUSH(&book->scratch, book->recipes, recipe);
    }
}
