#include "level/draw_surfaces.h"

#include "level/level.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

uint32_t clv_surface_of_face(const clv_level *level, uint32_t face) {
    uint32_t low = 0, high = level->surfaces.all.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const clv_range faces = level->surfaces.all.at[middle].faces;
        if (face < faces.first)
            high = middle;
        else if (face - faces.first >= faces.count)
            low = middle + 1;
        else
            return middle;
    }
    return CLV_NONE;
}

clv_page_rect clv_face_page_rect(const clv_level *level, uint32_t face) {
    const uint32_t size = level->light_pages.size,
                   surface = size ? clv_surface_of_face(level, face) : CLV_NONE;
    if (surface == CLV_NONE || level->surfaces.all.at[surface].light_page == CLV_NONE)
        return (clv_page_rect){0};
    const clv_face *found = &level->faces.at[face];
    clv_page_rect rect = {.page = level->surfaces.all.at[surface].light_page};
    for (uint32_t axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < found->corners.count; i++) {
            const float place = level->surfaces.attributes.at[clv_corner_vertex(level, found, i)].light[axis];
            const double luxel = clv_clamp((double)place * size - 0.5, 0, size - 1);
            low = clv_min(low, luxel);
            high = clv_max(high, luxel);
        }
        rect.first[axis] = (uint32_t)low;
        rect.size[axis] = (uint32_t)ceil(high) - rect.first[axis] + 1;
    }
    return rect;
}

const uint8_t *clv_page_luxel(const clv_level *level, const clv_page_rect *rect, size_t luxel) {
    const size_t size = level->light_pages.size,
                 row = rect->page * size + rect->first[1] + luxel / rect->size[0];
    return level->surfaces.page_rgb.at + 3 * (row * size + rect->first[0] + luxel % rect->size[0]);
}

clv_draw_surface_info clv_level_draw_surface(const clv_level *level, uint32_t surface) {
    if (surface >= level->surfaces.all.count) return (clv_draw_surface_info){0};
    const clv_draw_surface *found = &level->surfaces.all.at[surface];
    return (clv_draw_surface_info){.kind = found->kind,
                                   .texture = found->material,
                                   .model = found->model,
                                   .fog = found->fog,
                                   .light_page = found->light_page,
                                   .vertex_lit = found->vertex_lit,
                                   .first_face = found->faces.first,
                                   .face_count = found->faces.count,
                                   .vertex_count = found->vertices.count,
                                   .bounds = found->bounds};
}

void clv_draw_surface_mesh(const clv_level *level, uint32_t surface, clv_vertex *vertices,
                           uint32_t *indices) {
    if (surface >= level->surfaces.all.count) return;
    const clv_draw_surface *found = &level->surfaces.all.at[surface];
    for (uint32_t i = 0; i < found->vertices.count; i++) {
        const clv_vertex_attributes *own = &level->surfaces.attributes.at[found->vertices.first + i];
        vertices[i] = (clv_vertex){.position = level->vertices.at[found->vertices.first + i],
                                   .s = own->texture[0],
                                   .t = own->texture[1],
                                   .light_s = own->light[0],
                                   .light_t = own->light[1],
                                   .normal = own->normal};
        memcpy(vertices[i].colour, own->colour, sizeof own->colour);
    }
    for (uint32_t i = 0; i < found->faces.count; i++)
        for (uint32_t corner = 0; corner < 3; corner++)
            *indices++ = clv_corner_vertex(level, &level->faces.at[found->faces.first + i], corner) -
                         found->vertices.first;
}

clv_light_page_info clv_level_light_page(const clv_level *level, uint32_t page) {
    const clv_light_pages *pages = &level->light_pages;
    clv_light_page_info info = {.directions = CLV_NONE};
    if (page >= pages->count) return info;
    info.width = info.height = pages->size;
    if (pages->deluxe && page % 2 == 0) info.directions = page + 1;
    if (pages->size)
        info.rgb = level->surfaces.page_rgb.at + (size_t)3 * pages->size * pages->size * page;
    else
        (void)snprintf(info.name, sizeof info.name, "lm_%04" PRIu32, page);
    return info;
}

clv_fog_info clv_level_fog(const clv_level *level, uint32_t fog) {
    if (fog >= level->surfaces.fogs.count) return (clv_fog_info){0};
    const clv_fog *found = &level->surfaces.fogs.at[fog];
    const clv_level_plane plane =
        found->plane == CLV_NONE ? (clv_level_plane){0} : level->planes.at[found->plane];
    return (clv_fog_info){found->material, found->bounds, plane.normal, plane.dist};
}
