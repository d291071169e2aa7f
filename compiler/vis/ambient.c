#include "vis/ambient.h"

#include "base/bits.h"
#include "base/text.h"

/* A leaf's channels. Engines have no sound for the third, so slime sounds as water. */
enum { WATER, SKY, LAVA = 3, CHANNELS };

/* A bit for the texture's channel, or 0. Teleporters are liquids too, and make no sound. */
static uint8_t sound_of(const char *texture, uint32_t silent) {
    static const struct {
        const char *prefix;
        uint32_t contents, channel;
    } sources[] = {{"*water", CLV_WATER, WATER},
                   {"*04water", CLV_WATER, WATER},
                   {"*slime", CLV_SLIME, WATER},
                   {"*lava", CLV_LAVA, LAVA},
                   {"sky", CLV_SKY, SKY}};
    for (size_t i = 0; i < CLV_COUNT_OF(sources); i++)
        if (clv_name_starts(texture, sources[i].prefix) && !(silent & sources[i].contents))
            return (uint8_t)(1u << sources[i].channel);
    return 0;
}

bool clv_set_ambient_sounds(clv_level *level, clv_arena *scratch, const clv_portal_graph *graph,
                            const clv_pvs_matrix *pvs, uint32_t silent) {
    const size_t words = pvs->words;
    uint8_t *sounds = CLV_ALLOC(scratch, uint8_t, level->textures.count);
    /* For each channel, a row of the clusters that make its sound. */
    uint64_t *sources = CLV_ZEROED(scratch, uint64_t, CHANNELS * words);
    if (!sounds || !sources) return false;
    for (uint32_t i = 0; i < level->textures.count; i++)
        sounds[i] = sound_of(level->textures.at[i].name, silent);
    for (uint32_t i = 0; i < graph->leaf_clusters.count && level->textures.count; i++) {
        const clv_range faces = level->leaves.at[i + 1].faces;
        uint32_t heard = 0;
        for (uint32_t j = faces.first; j < faces.first + faces.count; j++)
            heard |= sounds[level->mappings.at[level->faces.at[level->marksurfaces.at[j]].mapping].texture];
        for (; heard && graph->leaf_clusters.at[i] != CLV_NONE; heard &= heard - 1)
            clv_set_bit(sources + clv_lowest_bit(heard) * words, graph->leaf_clusters.at[i]);
    }
    for (uint32_t i = 0; i < graph->leaf_clusters.count; i++) {
        const uint32_t cluster = graph->leaf_clusters.at[i];
        for (uint32_t channel = 0; channel < CHANNELS; channel++) {
            uint64_t seen = 0;
            for (size_t w = 0; w < words && cluster != CLV_NONE; w++)
                seen |= pvs->rows[cluster * words + w] & sources[channel * words + w];
            level->leaves.at[i + 1].ambient[channel] = seen ? UINT8_MAX : 0;
        }
    }
    return true;
}
