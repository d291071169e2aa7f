#include "vis/ambient.h"

#include "base/bits.h"

/* A bit for the material's clv_ambient, or 0. Engines have no sound for slime's, so slime sounds as water. */
static uint8_t sound_of(const clv_material *material, uint32_t silent) {
    const uint32_t contents = material->traits.sound & ~silent;
    if (contents & CLV_SKY) return 1u << CLV_AMBIENT_SKY;
    if (contents & CLV_LAVA) return 1u << CLV_AMBIENT_LAVA;
    return contents ? 1u << CLV_AMBIENT_WATER : 0;
}

/* The sound of each mapping. That of a group with _noambient has none. NULL when memory runs out. */
static uint8_t *list_sounds(const clv_level *level, clv_arena *scratch, uint32_t silent) {
    const clv_light_groups *groups = &level->light_groups;
    clv_entities keys = {0};
    if (groups->text.count) /* where the text is damaged, the groups before the damage count */
        clv_entities_parse(scratch, (clv_span){groups->text.at, groups->text.count}, level->name, &keys,
                           NULL);
    uint8_t *sounds = CLV_ZEROED(scratch, uint8_t, level->mappings.count);
    for (uint32_t i = 0; sounds && i < level->mappings.count && level->materials.count; i++) {
        const uint32_t group = i < groups->of_mapping.count ? groups->of_mapping.at[i] : CLV_NONE;
        if (group >= keys.count || clv_key_number(&keys.at[group], "_noambient", 0) == 0)
            sounds[i] = sound_of(clv_material_at(level, level->mappings.at[i].material), silent);
    }
    return scratch->exhausted ? NULL : sounds;
}

bool clv_set_ambient_sounds(clv_level *level, clv_arena *scratch, const clv_portal_graph *graph,
                            const clv_pvs_matrix *pvs, uint32_t silent) {
    const size_t words = pvs->words;
    const uint8_t *sounds = list_sounds(level, scratch, silent);
    /* For each channel, a row of the clusters that make its sound. */
    uint64_t *sources = CLV_ZEROED(scratch, uint64_t, CLV_AMBIENTS * words);
    if (!sounds || !sources) return false;
    for (uint32_t i = 0; i < graph->leaf_clusters.count && level->materials.count; i++) {
        const clv_range faces = level->leaves.at[i + 1].faces;
        uint32_t heard = 0;
        for (uint32_t j = faces.first; j < faces.first + faces.count; j++)
            heard |= sounds[level->faces.at[level->marksurfaces.at[j]].mapping];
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
