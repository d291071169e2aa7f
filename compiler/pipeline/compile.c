/* The stages of a compile. run_stages lists them in order. */
#include "base/files.h"
#include "base/text.h"
#include "brushes/bevelled.h"

#include "furnish/auto_entities.h"
#include "limits/engine_limits.h"
#include "pipeline/area_report.h"
#include "pipeline/cache.h"
#include "pipeline/detail_advice.h"
#include "pipeline/geometry.h"
#include "pipeline/light_textures.h"
#include "pipeline/placement.h"
#include "source/read_scene.h"
#include "vis/vis.h"

typedef struct {
    clv_context context;
    clv_arena arena; /* for all that the level does not keep */
    clv_span text;
    clv_scene scene;
    clv_level *level;
    bool only_geometry; /* as CLV_DRAFT_GEOMETRY asks */
} compile;

static bool read_scene(compile *job) {
    const clv_scene *scene = &job->scene;
    clv_cache *cache = job->context.options->cache;
    job->context.kept_brushes = cache ? &cache->brushes : NULL;
    if (!clv_scene_read(&job->arena, &job->level->arena, job->text, &job->context, &job->scene)) return false;
    clv_stage_done(&job->context, "read",
                   (clv_count[]){{scene->has_mesh ? "elements" : "brushes", scene->elements.count},
                                 {"entities", scene->entities.count},
                                 {"textures", scene->materials.count},
                                 {0}});
    return true;
}

static bool build_or_reuse_geometry(compile *job) {
    if (!clv_cache_recall_geometry(job->context.options, &job->scene, job->level)) {
        job->only_geometry = job->context.options->flags & CLV_DRAFT_GEOMETRY;
        return clv_build_geometry(job->level, &job->scene, &job->context);
    }
    clv_stage_done(&job->context, "reuse", (clv_count[]){{"faces reused", job->level->faces.count}, {0}});
    return true;
}

static bool refuse_outgrown(compile *job) {
    const clv_level *level = job->level;
    return CLV_REFUSE(
        &job->context, 0,
        "the level outgrows the 16-bit fields of %s, with %u nodes, %u clip nodes, %u faces, %u leaf "
        "faces and %u vertices, or lies more than 32767 units out; simplify it or part it in two",
        level->format->name, level->nodes.count, level->clip_nodes.count, level->faces.count,
        level->marksurfaces.count, level->vertices.count);
}

static bool choose_variant(compile *job) {
    clv_level *level = job->level;
    const clv_format *format = level->format;
    if (!format->extended_name) {
        if (job->context.options->force_bsp2)
            clv_note(&job->context, 0, "%s has no variant with higher limits", format->name);
        return !format->needs_extended(level) || refuse_outgrown(job);
    }
    level->prefers_extended = job->context.options->force_bsp2;
    if (!level->prefers_extended && format->needs_extended(level))
        clv_note(&job->context, 0,
                 "the level outgrows %s and will be %s, which the original engine cannot load", format->name,
                 format->extended_name);
    return true;
}

static bool check_entities(compile *job) {
    clv_warn_of_idle_portals(&job->scene, job->level, &job->context);
    clv_check_placement(&job->scene, job->level, &job->context);
    if (!clv_is_mesh_path(job->context.file)) return true;
    clv_check_model_starts(job->level, &job->context);
    return clv_add_start_and_lamps(job->level, &job->scene, &job->context);
}

static bool refuse_if_warned(compile *job) {
    const uint32_t count = job->context.warnings;
    return !count || !job->context.options->strict ||
           CLV_REFUSE(&job->context, 0, "%u warning%s, and a strict compile allows none", count,
                      count > 1 ? "s" : "");
}

static bool compute_pvs(compile *job) {
    return job->only_geometry || !job->level->graph.leaf_clusters.count ||
           clv_compute_pvs(job->level, &job->level->graph, clv_cached_pvs(job->context.options),
                           &job->context);
}

static bool advise_detail(compile *job) {
    return clv_advise_detail(&job->scene, job->level, &job->context);
}

static bool check_limits(compile *job) {
    clv_warn_of_limits(job->level, &job->context);
    return true;
}

static bool drop_scene(compile *job) {
    clv_arena_free(&job->arena);
    job->scene = (clv_scene){0};
    return true;
}

/* A scale for light that runs later goes by the world's key. */
static bool pass_on_scale(compile *job) {
    const clv_light_options *light = &job->context.options->light;
    clv_level *level = job->level;
    if (light->enabled || !light->luxel_texels || light->luxel_texels == level->format->texels_per_luxel ||
        !level->entities.count)
        return true;
    const char *scale =
        clv_text_format(&level->arena, "%g", (double)light->luxel_texels / level->format->texels_per_luxel);
    return (scale && clv_set_key(&level->arena, level->entities.at, "_lmscale", scale)) ||
           CLV_NO_MEMORY(&job->context);
}

static bool compute_light(compile *job) {
    const clv_compile_options *options = job->context.options;

    if (!options->light.enabled) return true;
    if (job->only_geometry) /* the entities are then those that the full level will have */
        return clv_prepare_light_entities(job->level, &job->context) || CLV_NO_MEMORY(&job->context);
    return clv_light_level(job->level, &job->level->light_groups, false, &job->context);
}

static bool run_stages(compile *job) {
    static bool (*const stages[])(compile *) = {
        read_scene,              /* source/: brushes, entities and materials */
        build_or_reuse_geometry, /* geometry.c, through tree/: csg, fill, bsp, faces, emit */
        choose_variant,          /* of the format: such as BSP29 or BSP2 */
        check_entities,          /* none is stuck, and a mesh gets a start and lights */
        refuse_if_warned,        /* a strict compile stops before the slow stages */
        compute_pvs,             /* vis/ */
        advise_detail,           /* where that was slow */
        check_limits,            /* limits/: those of the game's engine */
        drop_scene,              /* so that light can have its memory */
        pass_on_scale,           /* where there is no light yet */
        compute_light,           /* light/ */
        refuse_if_warned,
    };
    job->level = clv_level_new(job->context.file);
    if (!job->level) return CLV_NO_MEMORY(&job->context);
    for (size_t i = 0; i < CLV_COUNT_OF(stages); i++)
        if (!clv_may_go_on(&job->context) || !stages[i](job)) return false;
    return true;
}

/* Frees all but the level, and that too unless the compile is done. */
static clv_level *finish(compile *job, bool done) {
    clv_arena_free(&job->arena);
    if (done) return job->level;
    clv_level_free(job->level);
    return NULL;
}

clv_compile_options clv_compile_defaults(void) {
    return (clv_compile_options){
        .vis = CLV_VIS_FULL, .light = {.enabled = true, .bounces = -1}, .splitter.weights = {1, 1, 1, 1}};
}

clv_level *clv_compile(const char *map_path, const clv_compile_options *options, clv_error *error) {
    compile job = {.context = clv_context_start(options, map_path, error)};
    return finish(&job, clv_read_file(&job.arena, map_path, &job.text, error) && run_stages(&job));
}

clv_level *clv_compile_memory(const void *text, size_t size, const char *name,
                              const clv_compile_options *options, clv_error *error) {
    compile job = {.context = clv_context_start(options, name, error)};
    job.text = (clv_span){(const uint8_t *)clv_text_copy(&job.arena, text, size), size};
    return finish(&job, job.text.data ? run_stages(&job) : CLV_NO_MEMORY(&job.context));
}
