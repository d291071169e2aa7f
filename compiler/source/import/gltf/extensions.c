#include "source/import/gltf/extensions.h"

#include "base/text.h"
#include "source/import/webp.h"

#include <string.h>

typedef enum {
    READ,
    UNSEEN, /* it holds other data, or another form of what the file has anyway */
    FINISH, /* of a surface, which a level's matt ones lack */
    UNKNOWN,
} extension_kind;

static extension_kind kind_of(const char *name) {
    static const struct {
        const char *name;
        extension_kind kind;
    } known[] = {
        {"EXT_mesh_gpu_instancing", READ},
        {"KHR_draco_mesh_compression", READ},
        {"KHR_lights_punctual", READ},
        {"KHR_materials_emissive_strength", READ},
        {"KHR_materials_pbrSpecularGlossiness", READ},
        {"KHR_materials_transmission", READ},
        {"KHR_materials_unlit", READ},
        {"KHR_mesh_quantization", READ},
        {"KHR_node_visibility", READ},
        {"KHR_texture_transform", READ},
        {"EXT_meshopt_compression", UNSEEN},
        {"EXT_texture_avif", UNSEEN},
        {"KHR_animation_pointer", UNSEEN},
        {"KHR_materials_variants", UNSEEN},
        {"KHR_meshopt_compression", UNSEEN},
        {"KHR_texture_basisu", UNSEEN},
        {"KHR_xmp", UNSEEN},
        {"KHR_xmp_json_ld", UNSEEN},
        {"MOZ_lightmap", UNSEEN},
        {"MSFT_lod", UNSEEN},
        {"MSFT_texture_dds", UNSEEN},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(known); i++)
        if (strcmp(name, known[i].name) == 0) return known[i].kind;
    if (strcmp(name, "EXT_texture_webp") == 0) return clv_reads_webp() ? READ : UNSEEN;
    return clv_name_starts(name, "KHR_materials_") ? FINISH : UNKNOWN;
}

/* Where pictures are not read, neither is anything else that leaves the shapes as they are. */
static bool matters(const clv_gltf *gltf, const char *name) {
    return gltf->book->budget ||
           !(strstr(name, "_materials_") || strstr(name, "_texture_") || strstr(name, "_light"));
}

static const char *name_at(const clv_gltf *gltf, const char *list, uint32_t index) {
    const char *name = json_string_value(clv_gltf_at(gltf, list, index));
    return name ? name : "with no name";
}

bool clv_gltf_check_extensions(clv_gltf *gltf) {
    clv_context *context = gltf->book->context;
    for (uint32_t i = 0; i < clv_gltf_count(gltf, "extensionsRequired"); i++) {
        const char *name = name_at(gltf, "extensionsRequired", i);
        if (kind_of(name) != READ && matters(gltf, name))
            return CLV_GLTF_REFUSE(
                gltf, "the model requires the extension %s, which %s; export it without that", name,
                strcmp(name, "EXT_texture_webp") ? "Cleave does not read" : "needs libwebp on this machine");
    }
    clv_bytes finishes = {0};
    for (uint32_t i = 0; i < clv_gltf_count(gltf, "extensionsUsed"); i++) {
        const char *name = name_at(gltf, "extensionsUsed", i);
        if (!matters(gltf, name)) continue;
        if (kind_of(name) == UNKNOWN)
            clv_warn(context, (clv_place){0}, "check the result, or export the model without it",
                     "the extension %s is not read, so what it adds is left out", name);
        if (kind_of(name) == FINISH)
            clv_text_append(&gltf->book->scratch, &finishes, "%s%s", finishes.count ? ", " : "", name);
        if (strcmp(name, "KHR_materials_unlit") == 0)
            clv_note(context, 0, "surfaces with KHR_materials_unlit are lit as any other");
    }
    if (!clv_gltf_is_sound(gltf)) return false;
    if (finishes.count)
        clv_note(context, 0, "a level's surfaces are matt, so these are left out: %s",
                 (const char *)finishes.at);
    return true;
}
