#include "source/mesh/texturing.h"

/* Along the two axes that the plane is nearest to, as an editor lays out a texture. */
static clv_mapping projected(clv_vec normal, double density, uint32_t texture) {
    const uint32_t major = clv_major_axis(normal);
    clv_mapping mapping = {.material = texture};
    mapping.axes[0][major == 0] = (float)density;
    mapping.axes[1][major == 2 ? 1 : 2] = (float)-density;
    return mapping;
}

/* A smooth flat gets luxels of a few times its own size at most, or its normals would fall between them. It
 * has several in any case. Engines keep a lightmap's place in 16 bits. */
static double density_for(const clv_texturing *texturing, const clv_flat *flat) {
    const clv_bounds *bounds = &texturing->soup->bounds;
    const double luxel = texturing->textures->scene->game->format->texels_per_luxel,
                 most = clv_min(luxel,
                                INT16_MAX / clv_max(clv_length(bounds->min), clv_length(bounds->max)) / 2);
    double density = texturing->light_density;
    while (flat->normals && 2 * density <= most && 4 * density * sqrt(flat->area) <= luxel) density *= 2;
    return density;
}

bool clv_texture_sheet(const clv_texturing *texturing, const clv_flat *flat, clv_scene_sheet *sheet) {
    clv_soup_material *material = &texturing->soup->materials.at[flat->material];
    uint32_t *texture = &material->texture;
    if (*texture == CLV_NONE) *texture = clv_add_finished_texture(texturing->textures, material);
    if (*texture == CLV_NONE) return false;
    clv_mapping mapping = projected(flat->plane.normal, density_for(texturing, flat), *texture);
    sheet->mapping = sheet->light_mapping = clv_texture_set_keep(texturing->textures, mapping);
    if (clv_has_picture(material)) {
        const clv_texture *picture = &texturing->textures->scene->materials.at[*texture].texture;
        bool is_sound = true;
        for (uint32_t axis = 0; axis < 2; axis++) {
            const clv_plane *uv = &flat->uv[axis];
            const double size = axis ? picture->height : picture->width;
            is_sound &= clv_length(uv->normal) < CLV_WORLD_LIMIT;
            for (uint32_t i = 0; i < 3 && is_sound; i++)
                mapping.axes[axis][i] = (float)(size * uv->normal.at[i]);
            mapping.axes[axis][3] = (float)(-size * fmod(uv->dist, 1));
        }
        if (is_sound) sheet->mapping = clv_texture_set_keep(texturing->textures, mapping);
    }
    return sheet->mapping != CLV_NONE && sheet->light_mapping != CLV_NONE;
}

uint32_t clv_sky_mapping(clv_texture_set *textures, clv_vec normal, bool is_night) {
    static const uint8_t blue[] = {150, 186, 230}, grey[] = {64, 64, 64};
    const clv_game *game = textures->scene->game;
    const clv_image picture =
        clv_swatch(textures->arena, game->sky_width, game->sky_height, is_night ? grey : blue);
    const uint32_t texture =
        picture.rgba ? clv_texture_set_add(textures, game->sky_texture, picture) : CLV_NONE;
    clv_mapping mapping = projected(normal, 1, texture);
    mapping.flags = CLV_MAPPING_UNLIT;
    return texture == CLV_NONE ? CLV_NONE : clv_texture_set_keep(textures, mapping);
}
