/* What is at a point. */
#include "level/level.h"

static bool brush_holds(const clv_collision *collision, const clv_brush *brush, clv_vec point) {
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_brush_side *side = &collision->sides.at[brush->sides.first + i];
        if (clv_dot(clv_widen(side->normal), point) >= side->dist) return false;
    }
    return true;
}

static bool box_holds(clv_box box, clv_vec3 point) {
    return point.x >= box.min.x && point.y >= box.min.y && point.z >= box.min.z && point.x <= box.max.x &&
           point.y <= box.max.y && point.z <= box.max.z;
}

static uint32_t contents_under(const clv_collision *collision, const clv_bvh *bvh, int32_t at,
                               clv_vec3 point) {
    uint32_t contents = CLV_EMPTY;
    for (uint32_t lane = 0; lane < CLV_LANES; lane++) {
        if (!box_holds(clv_lane_box(&bvh->at[at].boxes, lane), point)) continue;
        const int32_t link = bvh->at[at].links[lane];
        if (link > 0)
            contents |= contents_under(collision, bvh, link, point);
        else if ((uint32_t)~link < collision->brushes.count &&
                 brush_holds(collision, &collision->brushes.at[~link], clv_widen(point)))
            contents |= collision->brushes.at[~link].contents;
    }
    return contents;
}

uint32_t clv_level_all_contents_at(const clv_level *level, clv_vec3 point) {
    const uint32_t of_leaf = level->leaves.at[clv_level_leaf_at(level, point)].contents;
    const clv_model_index *world = level->collision.index.models;
    if (!world || !world->pieces.count) return of_leaf;
    return of_leaf | contents_under(&level->collision, &world->pieces, 0, point);
}

uint32_t clv_main_contents(uint32_t contents) {
    static const uint32_t ranks[] = {CLV_SOLID, CLV_SKY, CLV_WINDOW, CLV_LAVA, CLV_SLIME, CLV_WATER, CLV_FOG};
    for (size_t i = 0; contents && i < CLV_COUNT_OF(ranks); i++)
        if (contents & ranks[i]) return ranks[i];
    return CLV_EMPTY;
}

uint32_t clv_level_contents_at(const clv_level *level, clv_vec3 point) {
    return clv_main_contents(level->solid_by_brushes
                                 ? clv_level_all_contents_at(level, point)
                                 : level->leaves.at[clv_level_leaf_at(level, point)].contents);
}
