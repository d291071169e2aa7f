#include "light/light.h"

#include "light/games/games.h"
#include "light/grid/grid_store.h"
#include "light/layout.h"
#include "light/lumps.h"
#include "light/resample.h"
#include "light/reuse.h"
#include "light/setup/styles.h"
#include "light/tints.h"
#include "light/workload.h"

#include <string.h>

static bool has_any_light(const clv_lighting *job) {
    if (!clv_view_shows_light(job->context->options->light.view)) return true;
    const clv_tone *tone = &job->settings.tone;
    bool any = job->sources.lamps.count || job->sources.suns.count || job->sources.glows ||
               tone->ambient.x + tone->ambient.y + tone->ambient.z + tone->least > 0;
    for (uint32_t i = 0; !any && i < job->level->faces.count; i++) {
        const clv_face_rules *rules = job->lit_faces.at[i].rules;
        any = rules && rules->minlight.x + rules->minlight.y + rules->minlight.z > 0;
    }
    return any;
}

/* A door's hidden edge shows once it moves, so it gets the mean steady light of the rest. */
static void light_buried_faces(clv_arena *arena, clv_baked_lightmap *maps, uint32_t count, bool has_hdr) {
    uint64_t sums[3] = {0}, luxels = 0;
    clv_vec colour = clv_xyz(0, 0, 0);
    for (const clv_baked_lightmap *map = maps; map < maps + count; map++) {
        if (map->buried) continue;
        const bool has_steady_light = map->style_count && map->styles[0] == 0;
        luxels += map->luxels;
        for (uint32_t i = 0; has_steady_light && i < 3 * map->luxels; i++) sums[i % 3] += map->rgb[i];
        for (uint32_t i = 0; has_steady_light && has_hdr && i < map->luxels; i++)
            colour = clv_add(colour, clv_baked_colour(map, i));
    }
    if (!luxels || sums[0] + sums[1] + sums[2] < luxels) return;
    for (clv_baked_lightmap *map = maps; map < maps + count; map++) {
        uint8_t *rgb = map->buried ? CLV_ALLOC(arena, uint8_t, (size_t)3 * map->luxels) : NULL;
        if (!rgb) continue;
        for (uint32_t i = 0; i < 3 * map->luxels; i++) rgb[i] = (uint8_t)(sums[i % 3] / luxels);
        *map = (clv_baked_lightmap){.luxels = map->luxels, .style_count = 1, .rgb = rgb, .buried = true};
        if (has_hdr) map->colours = CLV_ALLOC(arena, clv_vec3, map->luxels);
        for (uint32_t i = 0; map->colours && i < map->luxels; i++)
            map->colours[i] = clv_narrow(clv_scale(colour, 1 / (double)luxels));
    }
}

static void warn_of_dropped_lights(clv_arena *arena, const clv_lighting *job,
                                   const clv_baked_lightmap *lightmaps) {
    const clv_level *level = job->level;
    clv_range *faces = CLV_ZEROED(arena, clv_range, level->entities.count); /* one of them, and how many */
    for (uint32_t face = 0; faces && face < level->faces.count; face++)
        CLV_EACH (const uint32_t, entity, lightmaps[face].dropped)
            faces[*entity] = (clv_range){face, faces[*entity].count + 1};
    for (uint32_t i = 0; faces && i < level->entities.count; i++) {
        if (!faces[i].count) continue;
        clv_vec origin;
        const clv_entity *entity = &level->entities.at[i];
        const clv_vec3 near = clv_to_tenths(clv_winding_centre(job->lit_faces.at[faces[i].first].outline));
        clv_warn(job->context, clv_entity_place(entity, &origin), "let fewer styles of light reach one place",
                 "%s of style %g is left off %u face%s that four brighter styles reach, such as the one "
                 "around (%g %g %g)",
                 i ? clv_classname(entity) : "light", i ? clv_light_number(entity, "style", 0) : 0,
                 faces[i].count, faces[i].count > 1 ? "s" : "", near.x, near.y, near.z);
    }
}

static void warn_of_huge_faces(const clv_lighting *job, const clv_baked_lightmap *lightmaps) {
    uint32_t count = 0, first = 0;
    for (uint32_t face = job->level->faces.count; face--;) {
        if (lightmaps[face].luxels || !clv_wants_lightmap(&job->lit_faces, face)) continue;
        count++;
        first = face;
    }
    if (!count) return;
    const clv_vec centre = clv_winding_centre(job->lit_faces.at[first].outline);
    clv_warn(job->context, (clv_place){0, &centre},
             "let the compiler subdivide faces, or scale the texture up",
             "%u face%s left dark for being over 256 luxels across, such as one of %s", count,
             count > 1 ? "s are" : " is", job->lit_faces.at[first].material->name);
}

/* False when memory runs out. */
static bool plan_grid(clv_arena *arena, clv_lighting *job) {
    const clv_compile_options *options = job->context->options;
    if (!options->light.grid || options->light.storage & CLV_STORE_ONLY_LIT || clv_is_draft(job)) return true;
    if (options->light.view != CLV_VIEW_LIGHT) {
        clv_warn(job->context, (clv_place){0}, "light it again without the view", "a view has no light grid");
        return true;
    }
    job->grid = clv_plan_light_grid(arena, job->level, job->context);
    return job->grid != NULL;
}

/* False when memory runs out. */
static bool store(clv_arena *arena, clv_level *level, const clv_lighting *job,
                  const clv_baked_lightmap *baked) {
    const clv_light_options *options = &job->context->options->light;
    clv_baked_lightmap *lightmaps = clv_duplicate(arena, baked, level->faces.count * sizeof *baked);
    if (arena->exhausted) return false;
    for (uint32_t model = 1; options->view == CLV_VIEW_LIGHT && model < level->models.count; model++) {
        const clv_range faces = level->models.at[model].faces;
        if (job->lit_faces.models[model].rules.auto_minimum == CLV_AUTO_MEAN)
            light_buried_faces(arena, lightmaps + faces.first, faces.count, clv_wants_hdr(options));
    }
    warn_of_dropped_lights(arena, job, lightmaps);
    warn_of_huge_faces(job, lightmaps);
    return !arena->exhausted && (!job->grid || clv_store_light_grid(level, job->grid)) &&
           clv_store_lightmaps(level, job, lightmaps, job->context->options->flags & CLV_ALWAYS_RGB_LIGHT);
}

static bool bake(clv_arena *arena, clv_level *level, clv_kept_light *kept, clv_lighting *job) {
    if (!plan_grid(arena, job)) return CLV_NO_MEMORY(job->context);
    clv_cache_entry entry = clv_recall_bake(arena, kept, job);
    clv_bake made = {0};
    const bool baked =
        CLV_WIDE_PICK(clv_bake_level, job->context->options->portable_kernels)(arena, job, &made);
    const bool stored = baked && store(arena, level, job, made.lightmaps);
    clv_keep_bake(arena, stored ? kept : NULL, &entry, job, &made);
    const bool was_stopped = !baked && !arena->exhausted;
    return stored || (!was_stopped && CLV_NO_MEMORY(job->context));
}

bool clv_convert_light_entities(clv_level *level) {
    const clv_light_rules *game = clv_light_rules_of(level->dialect);
    return !game->convert_entities || game->convert_entities(level);
}

bool clv_prepare_light_entities(clv_level *level, clv_context *context) {
    return clv_convert_light_entities(level) && clv_assign_styles(level, context);
}

/* What the keys decide, but for the sources. */
static bool read_keys(clv_arena *arena, clv_level *level, const clv_light_groups *groups, clv_lighting *job) {
    clv_context *context = job->context;
    const clv_span text = {groups->text.at, groups->text.count};
    clv_entities group_keys = {0};
    if (text.size && !clv_entities_parse(arena, text, context->file, &group_keys, context->error))
        return false;
    const clv_entity *world = level->entities.count ? level->entities.at : &(clv_entity){0};
    if (!clv_prepare_light_entities(level, context) ||
        !clv_light_settings_read(arena, clv_light_rules_for(level), world, context, &job->settings) ||
        !clv_list_switches(arena, level, &group_keys, context, &job->settings.switches))
        return CLV_NO_MEMORY(context);
    if (!clv_choose_layout(arena, level, &job->settings.keys, &groups->of_mapping, &group_keys, context))
        return false;
    return clv_lit_faces_make(arena, level, &job->settings, &groups->of_mapping, &group_keys,
                              &job->lit_faces) ||
           CLV_NO_MEMORY(context);
}

/* A .lit needs lightmaps: engines take an empty one for darkness. These look as none would. */
static bool store_full_brightness(clv_arena *arena, clv_level *level, const clv_lighting *job) {
    enum { MOST_LUXELS = CLV_MAX_LIGHTMAP * CLV_MAX_LIGHTMAP };
    clv_baked_lightmap *lightmaps = CLV_ZEROED(arena, clv_baked_lightmap, level->faces.count);
    uint8_t *white = CLV_ALLOC(arena, uint8_t, (size_t)3 * MOST_LUXELS);
    if (!lightmaps || !white) return false;
    memset(white, UINT8_MAX, (size_t)3 * MOST_LUXELS);
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const uint32_t luxels = (uint32_t)level->lightmaps.at[i].width * level->lightmaps.at[i].height;
        if (clv_wants_lightmap(&job->lit_faces, i))
            lightmaps[i] = (clv_baked_lightmap){.luxels = luxels, .style_count = 1, .rgb = white};
    }
    clv_note(job->context, 0, "the level has no light, so its lightmaps and its .lit are fully bright");
    return clv_store_lightmaps(level, job, lightmaps, true);
}

/* A view switches on what it shows, and leaves out the slowest of the rest. */
static void prepare_view(clv_lighting *job) {
    const clv_light_view view = job->context->options->light.view;
    clv_light_settings *settings = &job->settings;
    if (view == CLV_VIEW_LIGHT) return;
    if (view != CLV_VIEW_BOUNCE || !settings->bounces) settings->bounces = view == CLV_VIEW_BOUNCE;
    if (clv_view_shows_light(view)) return;
    job->sources.suns.count = 0;
    job->sources.wants_dirt = view == CLV_VIEW_DIRT;
}

static bool replace_lightmaps(clv_arena *arena, clv_level *level, clv_kept_light *kept, clv_lighting *job) {
    const clv_compile_options *options = job->context->options;
    prepare_view(job);
    const bool needs_lit = !job->settings.game->lump_is_rgb && (options->flags & CLV_ALWAYS_RGB_LIGHT ||
                                                                options->light.storage & CLV_STORE_ONLY_LIT);
    if (options->light.storage & CLV_STORE_NO_LIGHT || (!has_any_light(job) && !needs_lit)) {
        clv_remove_light(level); /* and with it any density */
        return true;
    }
    if (!has_any_light(job))
        return clv_check_workload(job) &&
               (store_full_brightness(arena, level, job) || CLV_NO_MEMORY(job->context));
    const bool many_rays = job->settings.bounces || job->settings.subsamples || job->sources.wants_dirt ||
                           job->sources.directions.count > 1;
    if (!clv_casters_make(arena, &job->lit_faces, &job->pictures, many_rays, &job->casters))
        return CLV_NO_MEMORY(job->context);
    return clv_check_workload(job) && bake(arena, level, kept, job);
}

static bool can_store(const clv_level *level, clv_context *context) {
    if (!clv_light_rules_of(level->dialect)->lump_is_rgb ||
        !(context->options->light.storage & (CLV_STORE_ONLY_LIT | CLV_STORE_NO_FALLBACK)))
        return true;
    return CLV_REFUSE(context, 0,
                      "a %s level has its colours in its own lump of light, which cannot be kept or left "
                      "out; light it whole",
                      clv_level_conventions(level).game);
}

bool clv_compute_light(clv_level *level, const clv_light_inputs *inputs, clv_context *context) {
    clv_arena arena = {0};
    clv_lighting job = {.level = level, .context = context};
    const bool done =
        can_store(level, context) && read_keys(&arena, level, inputs->groups, &job) &&
        clv_prepare_tints(&arena, inputs, &job) &&
        clv_sources_read(&arena, &job.lit_faces, &job.settings, &job.pictures, context, &job.sources) &&
        replace_lightmaps(&arena, level, inputs->kept, &job);
    clv_arena_free(&arena);
    if (done)
        clv_stage_done(context, "light",
                       (clv_count[]){{"lamps", job.sources.given_count},
                                     {"suns", job.sources.suns.count},
                                     {"luxels", level->light.count},
                                     {"bounces", job.settings.bounces},
                                     {job.reused ? "faces reused" : NULL, job.reused},
                                     {0}});
    return done;
}
