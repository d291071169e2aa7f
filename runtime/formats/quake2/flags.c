#include "formats/quake2/flags.h"

#include "base/array.h"

#include <cleave/types.h>

static const struct {
    uint32_t stored, ours;
} twins[] = {
    {CLV_Q2_SOLID, CLV_SOLID},      {CLV_Q2_WINDOW, CLV_WINDOW | CLV_CLIP},
    {CLV_Q2_LAVA, CLV_LAVA},        {CLV_Q2_SLIME, CLV_SLIME},
    {CLV_Q2_WATER, CLV_WATER},      {CLV_Q2_MIST, CLV_FOG},
    {CLV_Q2_AUX, CLV_FOG},          {CLV_Q2_AREA_PORTAL, CLV_AREA_PORTAL},
    {CLV_Q2_PLAYER_CLIP, CLV_CLIP}, {CLV_Q2_MONSTER_CLIP, CLV_MONSTER_CLIP},
    {CLV_Q2_LADDER, CLV_LADDER},
};

uint32_t clv_quake2_contents_of(uint32_t stored) {
    uint32_t contents = (stored & CLV_Q2_CURRENTS) / CLV_Q2_FIRST_CURRENT * CLV_CURRENT_EAST;
    for (size_t i = 0; i < CLV_COUNT_OF(twins); i++)
        if (stored & twins[i].stored) contents |= twins[i].ours;
    return contents;
}

uint32_t clv_quake2_stored_contents(uint32_t contents) {
    uint32_t stored = (contents & CLV_CURRENT) / CLV_CURRENT_EAST * CLV_Q2_FIRST_CURRENT;
    for (size_t i = 0; i < CLV_COUNT_OF(twins); i++) {
        if ((contents & twins[i].ours) != twins[i].ours) continue;
        stored |= twins[i].stored;
        contents &= ~twins[i].ours;
    }
    return stored;
}
