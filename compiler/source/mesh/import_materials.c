#include "base/text.h"
#include "source/mesh/assimp.h"

#include <string.h>

static const struct aiMaterialProperty *property(const struct aiMaterial *material, const char *key,
                                                 uint32_t texture_kind) {
    for (uint32_t i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *found = material->mProperties[i];
        if (found->mSemantic == texture_kind && !found->mIndex && strcmp(found->mKey.data, key) == 0)
            return found;
    }
    return NULL;
}

/* A string is stored as its length, its bytes and a zero. */
static const char *text_of(const struct aiMaterial *material, const char *key, uint32_t texture_kind) {
    const struct aiMaterialProperty *found = property(material, key, texture_kind);
    return found && found->mType == aiPTI_String ? found->mData + sizeof(uint32_t) : "";
}

/* Leaves the numbers that the material lacks as they are. */
static void read_numbers(const struct aiMaterial *material, const char *key, float *numbers, size_t count) {
    const struct aiMaterialProperty *found = property(material, key, 0);
    if (found && found->mType == aiPTI_Float)
        memcpy(numbers, found->mData,
               found->mDataLength < count * sizeof(float) ? found->mDataLength : count * sizeof(float));
}

static uint8_t to_byte(double value, bool linear) {
    value = value > 0 ? clv_min(value, 1) : 0;
    if (linear) value = value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
    return (uint8_t)lround(UINT8_MAX * value);
}

/* Exporters write paths of their own machine, so the bare name is tried beside the model too. */
static clv_span picture_file(const clv_import *import, const char *name) {
    for (uint32_t i = 0; i < import->scene->mNumTextures; i++) {
        const struct aiTexture *embedded = import->scene->mTextures[i];
        double number = -1;
        if (*name == '*') clv_read_number(name + 1, &number);
        if (!embedded->mHeight && (number == i || strcmp(embedded->mFilename.data, name) == 0))
            return (clv_span){(const uint8_t *)embedded->pcData, embedded->mWidth};
    }
    const char *folder = clv_folder_of(import->arena, import->reporter->file), *bare = name;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') bare = at + 1;
    const char *path = folder ? clv_find_file(import->arena, folder, name) : NULL;
    if (folder && !path) path = clv_find_file(import->arena, folder, bare);
    clv_span bytes = {0};
    if (path) clv_use_file(import->reporter, import->arena, path, &bytes, NULL);
    return bytes;
}

/* A glTF names its pictures by URI, where a space is %20. */
static const char *unescaped(clv_arena *arena, const char *name) {
    static const char digits[] = "0123456789abcdef";
    char *plain = clv_text_copy(arena, name, strlen(name)), *to = plain;
    for (; plain && *name; name++) {
        const char *high = *name == '%' && name[1] ? strchr(digits, clv_lower(name[1])) : NULL;
        const char *low = high && name[2] ? strchr(digits, clv_lower(name[2])) : NULL;
        *to++ = (char)(low ? 16 * (high - digits) + (low - digits) : *name);
        if (low) name += 2;
    }
    if (plain) *to = '\0';
    return plain ? plain : "";
}

static clv_image read_picture(const clv_import *import, const char *name, const char *material) {
    clv_span file = picture_file(import, name);
    if (!file.data) file = picture_file(import, unescaped(import->arena, name));
    const clv_image picture = clv_image_decode(import->arena, file);
    if (!picture.rgba && !import->arena->exhausted)
        clv_warn(import->reporter, (clv_place){0},
                 file.data ? "save it as a PNG, JPEG or TGA" : "put it beside the model",
                 "picture %s is %s, so material %s has only its colour", name,
                 file.data ? "damaged, too large or of an unknown kind" : "missing", material);
    return picture;
}

void clv_import_materials(const clv_import *import, bool linear, bool with_looks, clv_soup *soup) {
    for (uint32_t i = 0; i < import->scene->mNumMaterials; i++) {
        const struct aiMaterial *source = import->scene->mMaterials[i];
        const char *name = text_of(source, "?mat.name", 0),
                   *blending = text_of(source, "$mat.gltf.alphaMode", 0),
                   *picture = text_of(source, "$tex.file", aiTextureType_DIFFUSE);
        clv_soup_material made = {.name = clv_text_copy(import->arena, name, strlen(name)),
                                  .texture = CLV_NONE};
        if (*picture && with_looks) made.picture = read_picture(import, picture, name);
        float colour[3] = {0.6f, 0.6f, 0.6f}, opacity = 1;
        read_numbers(source, "$clr.diffuse", colour, 3);
        read_numbers(source, "$mat.opacity", &opacity, 1);
        /* Only glTF is sure to mean its colour as a tint: an OBJ's may be black beside a picture. */
        for (uint32_t channel = 0; channel < 3; channel++)
            made.rgba[channel] =
                made.picture.rgba && !*blending ? UINT8_MAX : to_byte(colour[channel], linear);
        const bool opaque = strcmp(blending, "OPAQUE") == 0;
        made.rgba[3] = opaque ? UINT8_MAX : to_byte(opacity, false);
        const size_t pixels =
            made.picture.rgba && !opaque ? (size_t)made.picture.width * made.picture.height : 0;
        for (size_t pixel = 0; pixel < pixels; pixel++)
            made.has_holes |= made.picture.rgba[4 * pixel + 3] < 128;
        CLV_PUSH(import->arena, soup->materials, made);
    }
}

uint32_t clv_tinted_material(clv_arena *arena, clv_soup *soup, clv_table *known, uint32_t material,
                             clv_vec colour, bool linear) {
    enum { STEP = 17 }; /* 16 shades of each channel keep the materials few */
    clv_soup_material made = soup->materials.at[material];
    if (made.picture.rgba) return material;
    uint64_t key = material;
    for (uint32_t channel = 0; channel < 3; channel++) {
        const uint32_t value =
            to_byte(colour.at[channel], linear) * (linear ? made.rgba[channel] : 255u) / 255;
        made.rgba[channel] = (uint8_t)((value + STEP / 2) / STEP * STEP);
        key = key << 8 | made.rgba[channel];
    }
    const uint32_t found = clv_table_find(known, key);
    if (found != CLV_NONE) return found;
    return clv_table_add(arena, known, key, soup->materials.count) && CLV_PUSH(arena, soup->materials, made)
               ? soup->materials.count - 1
               : material;
}
