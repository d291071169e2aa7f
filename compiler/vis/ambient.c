#include "vis/ambient.h"

#include "base/bits.h"

/* A bit for the material's clv_ambient, or 0. Engines have no sound for slime's, so slime sounds as water. */
static uint8_t sound_of(const clv_material *material, uint32_t silent) {
    const uint32_t contents = material->traits.sound & ~silent;
    if (contents & CLV_SKY) return 1u << CLV_AMBIENT_SKY;
    if (contents & CLV_LAVA) return 1u << CLV_AMBIENT_LAVA;
    return contents ? 1u << CLV_AMBIENT_WATER : 0;
}

bool clv_set_ambient_sounds(clv_level *level, clv_arena *scratch, const clv_portal_graph *graph,
                            const clv_pvs_matrix *pvs, uint32_t silent) {
    const size_t words = pvs->words;
    uint8_t *sounds = CLV_ALLOC(scratch, uint8_t, level->materials.count);
    /* For each channel, a row of the clusters that make its sound. */
    uint64_t *sources = CLV_ZEROED(scratch, uint64_t, CLV_AMBIENTS * words);
    if (!sounds || !sources) return false;
    for (uint32_t i = 0; i < level->materials.count; i++)
        sounds[i] = sound_of(&level->materials.at[i], silent);
    for (uint32_t i = 0; i < graph->leaf_clusters.count && level->materials.count; i++) {
        const clv_range faces = level->leaves.at[i + 1].faces;
        uint32_t heard = 0;
        for (uint32_t j = faces.first; j < faces.first + faces.count; j++)
            heard |= sounds[level->mappings.at[level->faces.at[level->marksurfaces.at[j]].mapping].material];
        for (; heard && graph->leaf_clusters.at[i] != CLV_NONE; heard &= heard - 1)
            clv_set_bit(sources + clv_lowest_bit(heard) * words, graph->leaf_clusters.at[i]);
    }
    for (uint32_t i = 0; i < graph->leaf_clusters.count; i++) {
        const uint32_t cluster = graph->leaf_clusters.at[i];
        for (uint32_t channel = 0; channel < CLV_AMBIENTS; channel++) {
            uint64_t seen = 0;
            for (size_t w = 0; w < words && cluster != CLV_NONE; w++)
                seen |= pvs->rows[cluster * words + w] & sources[channel * words + w];
            level->leaves.at[i + 1].ambient[channel] = seen ? UINT8_MAX : 0;
        }
    }
    return true;
}
