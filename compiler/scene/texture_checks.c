#include "scene/texture_checks.h"

#include "base/paths.h"
#include "base/text.h"

#include <string.h>

enum { NAMES_IN_WARNING = 12 };

void clv_warn_of_missing_textures(clv_texture_set *set) {
    const clv_observer *observer = &set->context->options->observer;
    const clv_texture_use *first = NULL;
    uint32_t missing = 0;
    clv_bytes names = {0};
    CLV_EACH (const clv_texture_use, use, set->uses) {
        if (!use->missing) continue;
        if (observer->missing_texture) observer->missing_texture(observer->user, use->name);
        if (!first) first = use;
        if (++missing <= NAMES_IN_WARNING)
            clv_text_append(set->arena, &names, "%s%.64s (line %u)", missing > 1 ? ", " : "", use->name,
                            use->line);
    }
    const bool in_wals = set->scene->game->textures == CLV_TEXTURES_IN_WALS;
    const char *places = first ? clv_texture_search_describe(&set->search) : NULL;
    const char *remedy =
        places ? clv_text_format(set->arena, "tried %.2048s: %s", places,
                                 in_wals ? "give the game's folder with --game"
                                         : "correct the wad key, or give a folder with --wad-path")
               : NULL;
    if (remedy)
        clv_warn(set->context, (clv_place){first->line, &first->position}, remedy,
                 "%u texture%s missing%s: %s%s", missing, missing > 1 ? "s are" : " is",
                 in_wals ? "" : " and drawn as a checker", (const char *)names.at,
                 missing > NAMES_IN_WARNING ? " and more" : "");
}

static bool look_alike(const clv_texture *a, const clv_texture *b) {
    return a->width == b->width && a->height == b->height &&
           (!a->mips[0] || !b->mips[0] || memcmp(a->mips[0], b->mips[0], (size_t)a->width * a->height) == 0);
}

/* Engines find replacements and the frames of animations by name, so two textures must not share one. */
void clv_check_texture_names(clv_texture_set *set) {
    const clv_material *materials = set->scene->materials.at;
    clv_name_table seen = {0};
    for (uint32_t i = 0; i < set->uses.count; i++) {
        const clv_texture_use *use = &set->uses.at[i];
        const clv_place place = {use->line, &use->position};
        const char *remedy = NULL, *fault = set->scene->game->name_fault(materials[i].name, &remedy);
        const uint32_t other = clv_name_table_find(&seen, materials[i].name);
        if (fault && other == CLV_NONE)
            clv_warn(set->context, place, remedy, "the name of texture %.64s %s, which stops engines",
                     use->name, fault);
        clv_name_table_add(set->arena, &seen, materials[i].name, i);
        if (other == CLV_NONE) continue;
        const char *other_name = set->uses.at[other].name;
        if (!clv_same_name(clv_bare_texture_name(other_name), clv_bare_texture_name(use->name)) ||
            !look_alike(&materials[other].texture, &materials[i].texture))
            clv_warn(set->context, place, "give one of them a shorter name of its own",
                     "textures %.64s and %.64s are both called %s in the level, and engines may mix them up",
                     other_name, use->name, materials[i].name);
    }
}
