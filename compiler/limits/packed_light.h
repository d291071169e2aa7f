/* GoldSrc packs a level's lightmaps into pages as it loads them, and stops with "AllocBlock: full". */
#ifndef CLV_LIMITS_PACKED_LIGHT_H
#define CLV_LIMITS_PACKED_LIGHT_H

#include <cleave/level.h>

enum { CLV_MOST_PAGES_TRIED = 256 };

typedef struct {
    uint32_t pages;  /* far past the engine's limit, at CLV_MOST_PAGES_TRIED, the count stops */
    uint32_t widest; /* luxels along a side of any lightmap */
} clv_packed_light;

clv_packed_light clv_pack_light_as_goldsrc(const clv_level *level);

#endif
