/* From Assimp's materials to a soup's: colours, and the pictures that they name. */
#include "base/name_table.h"
#include "base/paths.h"
#include "base/text.h"
#include "data/pictures/picture_file.h"
#include "source/import/assimp.h"

#include <string.h>

/* Pixels along a side. Larger pictures are shrunk. */
enum { LARGEST_PICTURE = 1024 };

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

/* An sRGB byte, by the curve of IEC 61966-2-1 where the value is linear. */
static uint8_t to_byte(double value, bool linear) {
    value = value > 0 ? clv_min(value, 1) : 0;
    if (linear)
        value = value <= 0.0031308 ? 12.92 * value : 1.055 * clv_power((float)value, 1 / 2.4f) - 0.055;
    return (uint8_t)lround(UINT8_MAX * value);
}

/* Exporters write paths of their own machine, so the bare name is tried beside the model too. */
static clv_span picture_file(clv_arena *arena, const clv_import *import, const char *name) {
    for (uint32_t i = 0; i < import->scene->mNumTextures; i++) {
        const struct aiTexture *embedded = import->scene->mTextures[i];
        double number = -1;
        if (*name == '*') clv_read_number(name + 1, &number);
        if (!embedded->mHeight && (number == i || strcmp(embedded->mFilename.data, name) == 0))
            return (clv_span){(const uint8_t *)embedded->pcData, embedded->mWidth};
    }
    const char *folder = clv_folder_of(arena, import->context->file);
    const char *path = folder ? clv_seek_file(import->context, arena, folder, name) : NULL;
    if (folder && !path) path = clv_seek_file(import->context, arena, folder, clv_foreign_file_name(name));
    clv_span bytes = {0};
    if (path) clv_use_file(import->context, arena, path, &bytes, NULL);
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

/* A picture is decoded once, however many materials name it. */
typedef struct {
    const char *name;
    clv_span file;   /* no data where it is missing */
    clv_image image; /* as it will be kept; it has a size before it has pixels */
    bool has_holes;
} named_picture;

typedef struct {
    const clv_import *import;
    clv_arena scratch;
    CLV_ARRAY(named_picture) pictures;
    clv_name_table by_name;
    uint32_t *of_material; /* or CLV_NONE */
} picture_set;

/* The index of the picture, which is found and measured if it is new; CLV_NONE when memory runs out. */
static uint32_t use_picture(picture_set *set, const char *name) {
    const uint32_t known = clv_name_table_find(&set->by_name, name);
    if (known != CLV_NONE) return known;
    named_picture made = {name, .file = picture_file(&set->scratch, set->import, name)};
    if (!made.file.data) made.file = picture_file(&set->scratch, set->import, unescaped(&set->scratch, name));
    const clv_image header = clv_picture_measure(made.file);
    made.image.width = (uint32_t)clv_min(header.width, LARGEST_PICTURE);
    made.image.height = (uint32_t)clv_min(header.height, LARGEST_PICTURE);
    const uint32_t index = set->pictures.count;
    return CLV_PUSH(&set->scratch, set->pictures, made) &&
                   clv_name_table_add(&set->scratch, &set->by_name, name, index)
               ? index
               : CLV_NONE;
}

/* Only materials that a mesh uses count. Each of them becomes a texture of its own. */
static bool charge_pictures(picture_set *set, clv_texture_budget *budget) {
    const struct aiScene *scene = set->import->scene;
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        const uint32_t material = scene->mMeshes[i]->mMaterialIndex;
        const char *name = text_of(scene->mMaterials[material], "$tex.file", aiTextureType_DIFFUSE);
        if (!*name || set->of_material[material] != CLV_NONE) continue;
        const uint32_t index = set->of_material[material] = use_picture(set, name);
        if (index == CLV_NONE) return CLV_NO_MEMORY(set->import->context);
        const clv_image size = set->pictures.at[index].image;
        if (!clv_charge_texture(budget, clv_image_bytes_in_level(size.width, size.height), name,
                                set->import->context, 0))
            return false;
    }
    return true;
}

static void decode_picture(picture_set *set, named_picture *named) {
    const clv_mark mark = clv_arena_mark(&set->scratch);
    const clv_image whole = clv_picture_decode(&set->scratch, named->file);
    for (size_t i = 0; whole.rgba && i < (size_t)whole.width * whole.height; i++)
        named->has_holes |= whole.rgba[4 * i + 3] < CLV_SOLID_ALPHA;
    const clv_image kept =
        whole.rgba ? clv_image_resized(&set->scratch, whole, named->image.width, named->image.height) : whole;
    if (kept.rgba)
        named->image.rgba =
            clv_duplicate(set->import->arena, kept.rgba, (size_t)4 * kept.width * kept.height);
    clv_arena_rewind(&set->scratch, mark);
}

/* `named` may be NULL. */
static clv_soup_material make_material(const clv_import *import, const struct aiMaterial *source,
                                       const named_picture *named, bool linear) {
    const char *name = text_of(source, "?mat.name", 0),
               *alpha_mode = text_of(source, "$mat.gltf.alphaMode", 0);
    const bool is_opaque = strcmp(alpha_mode, "OPAQUE") == 0;
    clv_soup_material made = {.name = clv_text_copy(import->arena, name, strlen(name)), .texture = CLV_NONE};
    if (named && named->image.rgba) {
        made.picture = named->image;
        made.has_holes = named->has_holes && !is_opaque;
    } else if (named) {
        clv_warn(import->context, (clv_place){0},
                 named->file.data ? "save it as a PNG, JPEG or TGA" : "put it beside the model",
                 "picture %s is %s, so material %s has only its colour", named->name,
                 named->file.data ? "damaged, too large or of an unknown kind" : "missing", name);
    }
    float colour[3] = {0.6f, 0.6f, 0.6f}, opacity = 1;
    read_numbers(source, "$clr.diffuse", colour, 3);
    read_numbers(source, "$mat.opacity", &opacity, 1);
    /* Only glTF, which has an alpha mode, is sure to mean a tint: an OBJ's colour may be black beside a
     * picture. */
    const bool uses_colour = !made.picture.rgba || *alpha_mode;
    for (uint32_t channel = 0; channel < 3; channel++)
        made.rgba[channel] = uses_colour ? to_byte(colour[channel], linear) : UINT8_MAX;
    made.rgba[3] = is_opaque ? UINT8_MAX : to_byte(opacity, false);
    return made;
}

static bool add_materials(picture_set *set, bool linear, clv_texture_budget *budget, clv_soup *soup) {
    const clv_import *import = set->import;
    const uint32_t count = import->scene->mNumMaterials;
    set->of_material = CLV_ALLOC(&set->scratch, uint32_t, count);
    if (!set->of_material) return CLV_NO_MEMORY(import->context);
    for (uint32_t i = 0; i < count; i++) set->of_material[i] = CLV_NONE;
    if (budget && !charge_pictures(set, budget)) return false;
    CLV_EACH (named_picture, named, set->pictures) decode_picture(set, named);
    for (uint32_t i = 0; i < count && !set->scratch.exhausted && !import->arena->exhausted; i++) {
        const named_picture *named =
            set->of_material[i] == CLV_NONE ? NULL : &set->pictures.at[set->of_material[i]];
        CLV_PUSH(import->arena, soup->materials,
                 make_material(import, import->scene->mMaterials[i], named, linear));
    }
    return !(set->scratch.exhausted || import->arena->exhausted) || CLV_NO_MEMORY(import->context);
}

bool clv_import_materials(const clv_import *import, bool linear, clv_texture_budget *budget, clv_soup *soup) {
    picture_set set = {.import = import};
    const bool done = add_materials(&set, linear, budget, soup);
    clv_arena_free(&set.scratch);
    return done;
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
