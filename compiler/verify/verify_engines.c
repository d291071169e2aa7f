/* What makes an engine refuse a level, or stop in it, beyond the damage that loading finds. */
#include "base/name_table.h"
#include "base/text.h"
#include "formats/common/light_lumps.h"
#include "game/entity_text.h"
#include "game/games.h"
#include "verify/inspection.h"

#include <string.h>

static const clv_vec nowhere = {0};

static void check_nodes(clv_inspection *job) {
    job->tally->tested += job->level->nodes.count;
    for (uint32_t i = 0; i < job->level->nodes.count; i++) {
        const clv_node *node = &job->level->nodes.at[i];
        const clv_bounds bounds = clv_widen_box(node->bounds);
        if (node->children[CLV_FRONT] == node->children[CLV_BACK])
            clv_report_fault(job, clv_bounds_centre(&bounds), NULL,
                             "the two children of node %u are the same", i);
    }
}

static bool goes_below(const clv_level *level, int32_t at, int32_t root) {
    if (at < root) return at >= 0;
    const int32_t *children = level->clip_nodes.at[at].children;
    return goes_below(level, children[CLV_FRONT], root) || goes_below(level, children[CLV_BACK], root);
}

/* A trace stops the game at a clip node with a lower number than its hull's first. */
static void check_clip_nodes(clv_inspection *job) {
    const clv_level *level = job->level;
    for (uint32_t model = 0; level->clip_nodes.count && model < level->models.count; model++) {
        for (uint32_t hull = 1; hull < level->hulls->count; hull++) {
            const int32_t root = level->models.at[model].roots[hull];
            job->tally->tested++;
            if (root >= 0 && goes_below(level, root, root))
                clv_report_fault(job, nowhere, NULL, "hull %u of model %u has a clip node before its first",
                                 hull, model);
        }
    }
}

static void check_faces(clv_inspection *job, const clv_game *game) {
    const clv_level *level = job->level;
    job->tally->tested += level->faces.count;
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_lightmap *lightmap = clv_plain_lightmap(level, i);
        const bool is_lit = !(level->mappings.at[level->faces.at[i].mapping].flags & CLV_MAPPING_UNLIT);
        if (job->outlines[i] && is_lit &&
            (!lightmap->width || lightmap->width > game->loadable_luxels ||
             lightmap->height > game->loadable_luxels))
            clv_report_fault(job, clv_winding_centre(job->outlines[i]), NULL,
                             "face %u needs a lightmap of over %u luxels along a side", i,
                             game->loadable_luxels);
    }
}

/* A frame needs the one before it. */
static void check_frames(clv_inspection *job, const clv_game *game, const clv_name_table *names,
                         const char *name) {
    for (uint32_t sequence = 0; sequence < 2; sequence++) {
        for (uint32_t frame = 1; frame < game->frames; frame++) {
            const char *own = game->frame_name(&job->arena, name, sequence, frame),
                       *before = game->frame_name(&job->arena, name, sequence, frame - 1);
            if (own && before && clv_same_name(own, name) && clv_name_table_find(names, before) == CLV_NONE)
                clv_report_fault(job, nowhere, NULL, "the animation of texture %.64s lacks %.64s", name,
                                 before);
        }
    }
}

static void check_materials(clv_inspection *job, const clv_game *game) {
    clv_name_table names = {.ignores_case = true};
    CLV_EACH (const clv_material, material, job->level->materials)
        clv_name_table_add(&job->arena, &names, material->name, 0);
    CLV_EACH (const clv_material, material, job->level->materials) {
        const char *remedy = NULL, *fault = game->name_fault(material->name, &remedy);
        job->tally->tested++;
        if (fault)
            clv_report_fault(job, nowhere, NULL, "the name of texture %.64s %s", material->name, fault);
        if (game->is_animated(material->name)) check_frames(job, game, &names, material->name);
    }
}

static void check_entities(clv_inspection *job) {
    CLV_EACH (const clv_entity, entity, job->level->entities) {
        clv_vec origin = nowhere;
        clv_entity_origin(entity, &origin);
        job->tally->tested++;
        CLV_EACH (const clv_key, key, entity->keys)
            if (strlen(key->name) >= CLV_ENGINE_TOKEN || strlen(key->value) >= CLV_ENGINE_TOKEN)
                clv_report_fault(job, origin, NULL, "the key %.40s of a %.40s has over %d characters",
                                 key->name, clv_classname(entity), CLV_ENGINE_TOKEN - 1);
    }
}

static void check_light(clv_inspection *job) {
    const char *misfit = clv_misfit_light_lump(job->level);
    if (misfit) clv_report_fault(job, nowhere, NULL, "the %s lump does not fit the lightmaps", misfit);
}

void clv_verify_engines(clv_inspection *job) {
    const clv_game *game = clv_game_of(job->level->dialect);
    const bool is_quake = job->level->dialect == CLV_DIALECT_QUAKE;
    if (is_quake) check_nodes(job);
    check_clip_nodes(job);
    if (game) check_faces(job, game);
    if (game && game->textures != CLV_TEXTURES_IN_WALS) check_materials(job, game);
    check_entities(job);
    check_light(job);
}
