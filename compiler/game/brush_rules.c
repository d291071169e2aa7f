#include "game/brush_rules.h"

#include "base/text.h"

clv_brush_kind clv_kind_in_entity(clv_brush_kind painted, const clv_brush_owner *owner) {
    if (owner->only_clips) return painted == CLV_BRUSH_HINT ? CLV_BRUSH_AIR : CLV_BRUSH_CLIP;
    if (painted == CLV_BRUSH_HINT) return owner->is_world ? CLV_BRUSH_HINT : CLV_BRUSH_AIR;
    if (painted == CLV_BRUSH_CLIP) return clv_is_illusion(owner->solid) ? CLV_BRUSH_AIR : CLV_BRUSH_CLIP;
    if (painted == CLV_BRUSH_STRUCTURE || !owner->is_world || owner->solid == CLV_BRUSH_VISBLOCKER)
        return owner->solid;
    if (painted == CLV_BRUSH_SKY && owner->solid == CLV_BRUSH_ILLUSIONARY) return CLV_BRUSH_ILLUSIONARY;
    return painted;
}

clv_region_role clv_region_role_of(const char *texture) {
    if (!clv_name_ends(texture, "region")) return CLV_NO_REGION;
    return clv_name_ends(texture, "antiregion") ? CLV_ANTIREGION : CLV_REGION;
}

clv_brush_kind clv_world_kind(const char *classname) {
    static const struct {
        const char *classname;
        clv_brush_kind kind;
    } classes[] = {
        {"worldspawn", CLV_BRUSH_STRUCTURE},
        {"func_group", CLV_BRUSH_STRUCTURE},
        {"func_detail", CLV_BRUSH_DETAIL},
        {"func_detail_wall", CLV_BRUSH_DETAIL_WALL},
        {"func_detail_fence", CLV_BRUSH_DETAIL_FENCE},
        {"func_detail_illusionary", CLV_BRUSH_ILLUSIONARY},
        {"func_illusionary_visblocker", CLV_BRUSH_VISBLOCKER},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(classes); i++)
        if (clv_same_name(classname, classes[i].classname)) return classes[i].kind;
    return CLV_BRUSH_AIR;
}
