#include "game/brush_kind.h"

uint32_t clv_kind_contents(clv_brush_kind kind) {
    static const uint32_t contents[CLV_BRUSH_AIR + 1] = {
        [CLV_BRUSH_STRUCTURE] = CLV_SOLID,    [CLV_BRUSH_SKY] = CLV_SKY,
        [CLV_BRUSH_DETAIL] = CLV_SOLID,       [CLV_BRUSH_DETAIL_WALL] = CLV_SOLID,
        [CLV_BRUSH_DETAIL_FENCE] = CLV_SOLID, [CLV_BRUSH_LAVA] = CLV_LAVA,
        [CLV_BRUSH_SLIME] = CLV_SLIME,        [CLV_BRUSH_WATER] = CLV_WATER,
        [CLV_BRUSH_CLIP] = CLV_CLIP,          [CLV_BRUSH_WINDOW] = CLV_WINDOW | CLV_CLIP,
    };
    return contents[kind];
}
