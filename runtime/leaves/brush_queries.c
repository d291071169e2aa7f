/* The public calls on a level's brushes. */
#include "level/level.h"

#include <cleave/space.h>

enum { BOX_CORNERS = 8 };

uint32_t clv_level_brush_count(const clv_level *level) {
    return level->collision.brushes.count;
}

/* A bevel touches a brush at one corner or two. */
static bool has_area(const clv_collision *collision, const clv_brush *brush, const clv_brush_side *side) {
    uint32_t touching = 0;
    for (uint32_t i = 0; i < brush->corners.count; i++) {
        const clv_vec corner = clv_widen(collision->corners.at[brush->corners.first + i]);
        const double slack = CLV_WELD + CLV_FLOAT_SLOP * clv_length(corner);
        touching += clv_dot(clv_widen(side->normal), corner) > side->dist - slack;
    }
    return touching >= 3;
}

clv_brush_info clv_level_brush(const clv_level *level, uint32_t brush) {
    const clv_collision *collision = &level->collision;
    if (brush >= collision->brushes.count) return (clv_brush_info){0};
    const clv_brush *found = &collision->brushes.at[brush];
    uint32_t sides = found->sides.count;
    while (found->corners.count && sides &&
           !has_area(collision, found, &collision->sides.at[found->sides.first + sides - 1]))
        sides--;
    return (clv_brush_info){.contents = found->contents,
                            .model = found->model,
                            .element = found->element,
                            .bounds = found->bounds,
                            .side_count = sides,
                            .bevel_count = found->sides.count - sides,
                            .corner_count = found->corners.count ? found->corners.count : BOX_CORNERS};
}

clv_brush_side_info clv_level_brush_side(const clv_level *level, uint32_t brush, uint32_t side) {
    const clv_collision *collision = &level->collision;
    if (brush >= collision->brushes.count || side >= collision->brushes.at[brush].sides.count)
        return (clv_brush_side_info){.texture = CLV_NONE};
    const uint32_t index = collision->brushes.at[brush].sides.first + side;
    const clv_brush_side *found = &collision->sides.at[index];
    clv_brush_side_info info = {{found->normal, found->dist}, CLV_NONE};
    if (collision->side_materials.count)
        info.texture = collision->side_materials.at[index];
    else if (found->face != CLV_NONE)
        info.texture = level->mappings.at[level->faces.at[found->face].mapping].material;
    return info;
}

clv_vec3 clv_level_brush_corner(const clv_level *level, uint32_t brush, uint32_t corner) {
    if (brush >= level->collision.brushes.count) return (clv_vec3){0};
    const clv_brush *found = &level->collision.brushes.at[brush];
    if (corner < found->corners.count) return level->collision.corners.at[found->corners.first + corner];
    if (found->corners.count || corner >= BOX_CORNERS) return (clv_vec3){0};
    const clv_box box = found->bounds;
    return (clv_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                      corner & 4 ? box.max.z : box.min.z};
}
