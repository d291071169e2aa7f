/* The stages of a compile, in order. */
#include "base/text.h"
#include "cache.h"
#include "level/bsp.h"
#include "level/collision.h"
#include "light/light.h"
#include "source/limits.h"
#include "source/mesh/furnish.h"
#include "source/mesh/scene.h"
#include "tree/assemble.h"
#include "tree/drape.h"
#include "tree/leak.h"
#include "tree/placement.h"
#include "tree/subdivide.h"
#include "vis/vis.h"

#include <stdatomic.h>

typedef struct {
    clv_reporter reporter;
    clv_arena arena; /* for all that the level does not keep */
    clv_span text;
    clv_scene scene;
    CLV_ARRAY(clv_hull) hulls; /* hull 0 of each model, then hull 1 of each, then hull 2 */
    atomic_bool failed;        /* tells the clip hulls to stop */
    clv_level *level;
} compile;

typedef bool stage(compile *job);

static bool run_stages(compile *job, stage *const *stages) {
    while (*stages && (*stages)(job)) stages++;
    return !*stages;
}

static bool have_memory(compile *job, uint32_t first_hull, uint32_t end) {
    for (uint32_t i = first_hull; i < end; i++)
        if (job->hulls.at[i].arena.exhausted) return CLV_NO_MEMORY(&job->reporter);
    return true;
}

/* Takes hull 0 of every model one step further. */
static bool on_every_model(compile *job, void (*step)(clv_hull *)) {
#pragma omp taskgroup
    {
#pragma omp task firstprivate(step) /* clang 14 crashes unless it is named */
        for (uint32_t i = 1; i < job->scene.models.count; i++) {
#pragma omp task firstprivate(i, step)
            step(&job->hulls.at[i]);
        }
        step(&job->hulls.at[0]);
    }
    return have_memory(job, 0, job->scene.models.count);
}

static bool read_scene(compile *job) {
    const clv_scene *scene = &job->scene;
    __typeof__(clv_scene_read) *read =
        clv_is_mesh_path(job->reporter.file) ? clv_scene_read_mesh : clv_scene_read;
    if (!read(&job->arena, &job->level->arena, job->text, &job->reporter, &job->scene)) return false;
    for (uint32_t i = 0; i < CLV_HULLS * scene->models.count; i++) {
        const clv_hull hull = {scene,
                               i % scene->models.count,
                               i / scene->models.count,
                               .portable_kernels = job->reporter.options->portable_kernels,
                               .choice = &job->reporter.options->splitter,
                               .keeps_survey = clv_cache_takes_scene(job->reporter.options, scene)};
        if (!CLV_PUSH(&job->arena, job->hulls, hull)) return CLV_NO_MEMORY(&job->reporter);
    }
    clv_stage_done(&job->reporter, "read",
                   (clv_count[]){{scene->sheets.count ? "elements" : "brushes", scene->elements.count},
                                 {"entities", scene->entities.count},
                                 {"textures", scene->textures.count},
                                 {0}});
    return true;
}

static bool cut_brushes(compile *job) {
    if (!on_every_model(job, clv_hull_cut_brushes)) return false;
    clv_stage_done(&job->reporter, "csg", (clv_count[]){{"facets", job->hulls.at[0].facets.count}, {0}});
    return true;
}

static bool find_inside(compile *job) {
    const clv_hull *world = &job->hulls.at[0];
    if (!on_every_model(job, clv_hull_survey)) return false;
    if (world->survey.verdict == CLV_LEAKS && !clv_report_leak(&job->scene, &world->survey, &job->reporter))
        return false;
    const clv_vec centre = clv_bounds_centre(&world->solids.space);
    if (world->survey.verdict == CLV_UNOCCUPIED)
        clv_warn(&job->reporter, (clv_place){job->scene.line, &centre},
                 "put an info_player_start inside the map",
                 "no entity stands in open space, so the outside is kept and there is no PVS");
    clv_stage_done(&job->reporter, "fill", (clv_count[]){{"facets inside", world->facets.count}, {0}});
    return true;
}

/* One vast brush could otherwise become billions of faces. */
static bool check_area(compile *job) {
    double faces = 0;
    for (uint32_t i = 0; i < job->scene.models.count; i++)
        faces += clv_least_pieces(job->scene.mappings.at, &job->hulls.at[i].facets);
    return faces <= CLV_MAX_LIGHTMAPS ||
           CLV_REFUSE(
               &job->reporter, 0,
               "the surfaces need %.0f lightmaps, over the limit of %d; scale up the textures of the largest",
               faces, CLV_MAX_LIGHTMAPS);
}

static bool build_trees(compile *job) {
    if (!on_every_model(job, clv_hull_build_tree)) return false;
    clv_stage_done(&job->reporter, "tree",
                   (clv_count[]){{"nodes", clv_tree_count_nodes(job->hulls.at[0].root)}, {0}});
    return true;
}

static bool make_faces(compile *job) {
    if (!on_every_model(job, clv_hull_make_faces)) return false;
    const clv_surface_mesh *mesh = &job->hulls.at[0].mesh;
    clv_stage_done(&job->reporter, "faces",
                   (clv_count[]){{"faces", mesh->faces.count}, {"vertices", mesh->vertices.count}, {0}});
    return true;
}

static bool assemble(compile *job) {
    clv_level *level = job->level;
    if (!clv_assemble_level(level, &job->scene, job->hulls.at)) return CLV_NO_MEMORY(&job->reporter);
    clv_assemble_sheets(level, job->hulls.at);
    for (uint32_t i = 0; i < job->scene.models.count; i++) clv_arena_free(&job->hulls.at[i].arena);
    if (!clv_assemble_collision(level, &job->scene)) return CLV_NO_MEMORY(&job->reporter);
    clv_stage_done(&job->reporter, "level",
                   (clv_count[]){{"models", level->models.count}, {"leaves", level->leaves.count}, {0}});
    return true;
}

static void build_clip_hull(compile *job, clv_hull *hull) {
    void (*const steps[])(clv_hull *) = {clv_hull_cut_brushes, clv_hull_survey, clv_hull_build_tree,
                                         clv_hull_flatten};
    for (size_t i = 0; i < CLV_COUNT_OF(steps) && !hull->arena.exhausted && !job->failed; i++) steps[i](hull);
}

static void start_clip_hulls(compile *job, uint32_t hull) {
    const uint32_t models = job->scene.models.count;
#pragma omp task
    {
#pragma omp task
        for (uint32_t i = 1; i < models; i++) {
#pragma omp task firstprivate(i)
            build_clip_hull(job, &job->hulls.at[hull * models + i]);
        }
        build_clip_hull(job, &job->hulls.at[(size_t)hull * models]);
    }
}

/* The calling thread leads hull 0 through its stages. The clip hulls take whatever threads are spare. */
static bool build_geometry(compile *job) {
    stage *const stages[] = {cut_brushes, find_inside, check_area, build_trees, make_faces, assemble, NULL};
#pragma omp parallel num_threads(clv_thread_count(job->reporter.options))
#pragma omp master
    {
        for (uint32_t hull = 1; hull < CLV_HULLS; hull++) start_clip_hulls(job, hull);
        job->failed = !run_stages(job, stages);
    }
    return !job->failed;
}

static bool add_clip_hulls(compile *job) {
    clv_level *level = job->level;
    if (!have_memory(job, level->models.count, job->hulls.count)) return false;
    if (!clv_assemble_clip_hulls(level, job->hulls.at + level->models.count))
        return CLV_NO_MEMORY(&job->reporter);
    if (!clv_level_check(level, job->reporter.error)) return false;
    clv_cache_keep_geometry(job->reporter.options, &job->scene, job->hulls.at, level);
    clv_stage_done(&job->reporter, "hulls", (clv_count[]){{"clip nodes", level->clip_nodes.count}, {0}});
    return true;
}

static bool build_or_reuse_geometry(compile *job) {
    if (!clv_cache_recall_geometry(job->reporter.options, &job->scene, job->level))
        return build_geometry(job) && add_clip_hulls(job);
    if (job->level->arena.exhausted) return CLV_NO_MEMORY(&job->reporter);
    if (!clv_derive_collision(job->level, job->reporter.error)) return false;
    clv_stage_done(&job->reporter, "reuse", (clv_count[]){{"faces reused", job->level->faces.count}, {0}});
    return true;
}

static bool choose_format(compile *job) {
    clv_level *level = job->level;
    level->prefers_bsp2 = job->reporter.options->force_bsp2;
    if (!level->prefers_bsp2 && clv_bsp_needs_bsp2(level))
        clv_note(&job->reporter, 0,
                 "the level outgrows BSP29 and will be BSP2, which the original engine cannot load");
    return true;
}

static bool check_entities(compile *job) {
    clv_check_placement(&job->scene, job->level, &job->reporter);
    return !clv_is_mesh_path(job->reporter.file) || clv_furnish(job->level, &job->reporter);
}

static bool heed_warnings(compile *job) {
    const uint32_t count = job->reporter.warnings;
    return !count || !job->reporter.options->strict ||
           CLV_REFUSE(&job->reporter, 0, "%u warning%s, and a strict compile allows none", count,
                      count > 1 ? "s" : "");
}

static bool compute_pvs(compile *job) {
    return !job->level->graph.leaf_clusters.count ||
           clv_compute_pvs(job->level, &job->level->graph, &job->reporter);
}

static bool compute_light(compile *job) {
    return !job->reporter.options->light.enabled || clv_compute_light(job->level, &job->reporter);
}

/* Frees all but the level, and that too on failure. */
static clv_level *run(compile *job, bool has_text) {
    stage *const stages[] = {read_scene,     build_or_reuse_geometry, choose_format,
                             check_entities, heed_warnings,           compute_pvs,
                             compute_light,  heed_warnings,           NULL};
    job->level = has_text ? clv_level_new(job->reporter.file) : NULL;
    const bool going = has_text && (job->level || CLV_NO_MEMORY(&job->reporter)) && run_stages(job, stages);
    CLV_EACH (clv_hull, hull, job->hulls) clv_hull_free(hull);
    clv_arena_free(&job->arena);
    if (going) return job->level;
    clv_level_free(job->level);
    return NULL;
}

bool clv_is_mesh_path(const char *path) {
    static const char *const extensions[] = {".obj", ".gltf", ".glb", ".stl", ".ply", ".ifc"};
    for (size_t i = 0; path && i < CLV_COUNT_OF(extensions); i++)
        if (clv_name_ends(path, extensions[i])) return true;
    return false;
}

clv_compile_options clv_compile_defaults(void) {
    return (clv_compile_options){
        .vis = CLV_VIS_FULL, .light = {.enabled = true, .bounces = -1}, .splitter.weights = {1, 1, 1, 1}};
}

clv_level *clv_compile(const char *map_path, const clv_compile_options *options, clv_error *error) {
    compile job = {.reporter = clv_reporter_start(options, map_path, error)};
    return run(&job, clv_read_file(&job.arena, map_path, &job.text, error));
}

clv_level *clv_compile_memory(const void *text, size_t size, const char *name,
                              const clv_compile_options *options, clv_error *error) {
    compile job = {.reporter = clv_reporter_start(options, name, error)};
    job.text = (clv_span){(const uint8_t *)clv_text_copy(&job.arena, text, size), size};
    return run(&job, job.text.data || CLV_NO_MEMORY(&job.reporter));
}
