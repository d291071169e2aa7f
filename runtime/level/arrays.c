#include "level/arrays.h"

#include <string.h>

#define PLACE(array) CLV_PLACE_IN(clv_level, array)

static const clv_array_place arrays[] = {PLACE(models),
                                         PLACE(planes),
                                         PLACE(nodes),
                                         PLACE(leaves),
                                         PLACE(clip_nodes),
                                         PLACE(marksurfaces),
                                         PLACE(faces),
                                         PLACE(corners),
                                         PLACE(normals),
                                         PLACE(vertices),
                                         PLACE(mappings),
                                         PLACE(surfaces.all),
                                         PLACE(surfaces.of_leaves),
                                         PLACE(surfaces.of_models),
                                         PLACE(surfaces.attributes),
                                         PLACE(surfaces.fogs),
                                         PLACE(surfaces.page_rgb),
                                         PLACE(frames),
                                         PLACE(true_colours.textures),
                                         PLACE(true_colours.pixels),
                                         PLACE(true_colours.finishes),
                                         PLACE(true_colours.glows),
                                         PLACE(palette),
                                         PLACE(face_sources),
                                         PLACE(elements),
                                         PLACE(element_names),
                                         PLACE(element_classes),
                                         PLACE(names),
                                         PLACE(lightmaps),
                                         PLACE(plain_lightmaps),
                                         PLACE(luxel_shifts),
                                         PLACE(light),
                                         PLACE(rgb_light),
                                         PLACE(hdr_light),
                                         PLACE(light_directions),
                                         PLACE(light_grid.shape),
                                         PLACE(light_grid.nodes),
                                         PLACE(light_grid.blocks),
                                         PLACE(light_grid.points),
                                         PLACE(light_grid.layers),
                                         PLACE(light_grid.directions),
                                         PLACE(light_grid.samples),
                                         PLACE(light_groups.of_mapping),
                                         PLACE(light_groups.text),
                                         PLACE(pvs),
                                         PLACE(phs),
                                         PLACE(area_portals),
                                         PLACE(graph.leaf_clusters),
                                         PLACE(graph.portals),
                                         PLACE(graph.points),
                                         PLACE(graph.in_visblocker),
                                         PLACE(plane_brushes),
                                         PLACE(brush_planes),
                                         PLACE(plane_brush_leaves),
                                         PLACE(plane_brush_members),
                                         PLACE(collision.brushes),
                                         PLACE(collision.sides),
                                         PLACE(collision.corners),
                                         PLACE(collision.edges),
                                         PLACE(collision.triangles),
                                         PLACE(collision.side_materials),
                                         PLACE(collision.triangle_traits),
                                         PLACE(collision.leaves),
                                         PLACE(collision.members)};

_Static_assert(offsetof(clv_level, collision.index) - offsetof(clv_level, models) ==
                   CLV_COUNT_OF(arrays) * sizeof(clv_any_array),
               "the level has an array that is not listed here");

clv_any_array clv_get_array(const void *owner, clv_array_place place) {
    clv_any_array items;
    memcpy(&items, (const uint8_t *)owner + place.offset, sizeof items);
    return items;
}

void clv_set_array(void *owner, clv_array_place place, clv_any_array items) {
    memcpy((uint8_t *)owner + place.offset, &items, sizeof items);
}

const clv_array_place *clv_level_array(uint32_t index) {
    return index < CLV_COUNT_OF(arrays) ? &arrays[index] : NULL;
}

void clv_copy_level_arrays(clv_arena *arena, clv_level *to, const clv_level *from) {
    for (size_t i = 0; i < CLV_COUNT_OF(arrays); i++) {
        clv_any_array items = clv_get_array(from, arrays[i]);
        items.at = items.count ? clv_duplicate(arena, items.at, items.count * arrays[i].item_size) : NULL;
        items.capacity = items.count = items.at ? items.count : 0;
        clv_set_array(to, arrays[i], items);
    }
}
