/* The calling thread leads hull 0 of every model through the stages, and reports each. The clip hulls
 * go through the same steps unreported, on whatever threads are spare. */
#include "pipeline/geometry.h"

#include "brushes/derive.h"
#include "level/check.h"
#include "pipeline/area_report.h"
#include "pipeline/cache.h"
#include "support/jobs.h"
#include "support/limits.h"
#include "tree/emit/emit.h"
#include "tree/emit/emit_brushes.h"
#include "tree/emit/emit_collision.h"
#include "tree/faces/subdivide.h"
#include "tree/fill/leak_report.h"

#include <stdatomic.h>

typedef struct {
    clv_level *level;
    const clv_scene *scene;
    clv_context *context;
    clv_arena arena;
    uint32_t models, hulls;
    clv_model_build *builds; /* hull 0 of each model, then hull 1 of each, and so on */
    atomic_bool failed;      /* tells the clip hulls to stop */
} geometry;

typedef void build_step(clv_model_build *build);

static bool check_builds(geometry *job, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        if (job->builds[i].too_deep)
            return CLV_REFUSE(job->context, 0, "a tree is deeper than the limit of %d levels", CLV_MAX_DEPTH);
        if (job->builds[i].arena.exhausted) return CLV_NO_MEMORY(job->context);
    }
    return true;
}

/* One hull of each model, and what to do to them. */
typedef struct {
    geometry *job;
    clv_model_build *builds;
    build_step *step; /* NULL for every step of a clip hull */
} model_pass;

static void build_clip_hull(const geometry *job, clv_model_build *build) {
    build_step *const steps[] = {clv_build_cut_brushes, clv_build_fill, clv_build_tree, clv_build_flatten};
    for (size_t i = 0; i < CLV_COUNT_OF(steps) && !clv_build_failed(build) && !job->failed; i++)
        steps[i](build);
}

static void step_model(void *user, uint32_t model) {
    const model_pass *pass = user;
    if (pass->step)
        pass->step(&pass->builds[model]);
    else
        build_clip_hull(pass->job, &pass->builds[model]);
}

static void spawn_models_from(void *user, uint32_t first) {
    const model_pass *pass = user;
    for (uint32_t model = first; model < pass->job->models; model++) clv_spawn(step_model, user, model);
}

/* The world is the largest, so it starts at once, and even spawning the others is left to a task. */
static void start_pass(void *pass) {
    clv_spawn(spawn_models_from, pass, 1);
    step_model(pass, 0);
}

/* Takes hull 0 of every model one step further. */
static bool on_every_model(geometry *job, build_step *step) {
    if (!clv_may_go_on(job->context)) return false;
    clv_task_group(start_pass, &(model_pass){job, job->builds, step});
    return check_builds(job, 0, job->models);
}

static bool cut_brushes(geometry *job) {
    if (!on_every_model(job, clv_build_cut_brushes)) return false;
    clv_stage_done(job->context, "csg", (clv_count[]){{"facets", job->builds[0].facets.count}, {0}});
    return true;
}

static bool fill_outside(geometry *job) {
    const clv_model_build *world = &job->builds[0];
    if (!on_every_model(job, clv_build_fill)) return false;
    if (world->fill.verdict == CLV_LEAKS && !clv_report_leak(job->scene, &world->fill, job->context))
        return false;
    const clv_vec centre = clv_bounds_centre(&world->solids.space);
    if (world->fill.verdict == CLV_UNOCCUPIED && !job->scene->keeps_outside)
        clv_warn(job->context, (clv_place){job->scene->line, &centre},
                 "put an info_player_start inside the map",
                 "no entity stands in open space, so the outside is kept and there is no PVS");
    clv_stage_done(job->context, "fill", (clv_count[]){{"facets inside", world->facets.count}, {0}});
    return true;
}

/* One vast brush could otherwise become billions of faces. */
static bool check_area(geometry *job) {
    double faces = 0;
    for (uint32_t i = 0; i < job->models; i++)
        faces += clv_least_pieces(clv_lightmap_limit_of(job->scene->game), job->scene->mappings.at,
                                  &job->builds[i].facets);
    return faces <= CLV_MAX_LIGHTMAPS ||
           CLV_REFUSE(
               job->context, 0,
               "the surfaces need %.0f lightmaps, over the limit of %d; scale up the textures of the largest",
               faces, CLV_MAX_LIGHTMAPS);
}

static bool build_trees(geometry *job) {
    if (!on_every_model(job, clv_build_tree)) return false;
    clv_stage_done(job->context, "tree",
                   (clv_count[]){{"nodes", clv_tree_count_nodes(job->builds[0].root)}, {0}});
    return true;
}

static void report_holes(geometry *job, const clv_model_build *build) {
    const clv_scene_model *model = &job->scene->models.at[build->model];
    CLV_EACH (const clv_hole, hole, build->holes) {
        const clv_vec place = clv_add(hole->centre, model->origin);
        const clv_place where = {job->scene->line, &place};
        const char *remedy = "this is a fault of the compiler, which moving a brush there may avoid";
        if (hole->area > 0)
            clv_warn(job->context, where, remedy, "hull %u is not closed: %.0f square units of wall %s",
                     build->hull, ceil(hole->area), build->hull ? "lie on no brush" : "have no face");
        else
            clv_warn(job->context, where, remedy, "hull %u is not closed: a brush is not solid", build->hull);
    }
}

static bool make_faces(geometry *job) {
    if (!on_every_model(job, clv_build_make_faces)) return false;
    for (uint32_t i = 0; i < job->models; i++) report_holes(job, &job->builds[i]);
    const clv_surface_mesh *mesh = &job->builds[0].drawn.mesh;
    clv_stage_done(job->context, "faces",
                   (clv_count[]){{"faces", mesh->faces.count}, {"vertices", mesh->vertices.count}, {0}});
    return clv_report_areas(job->scene, &job->builds[0].drawn.areas, job->context);
}

/* Sweeps meet the brushes that the game's engines do. */
static bool emit_solids(clv_level *level, const clv_scene *scene) {
    const clv_format *format = scene->game->format;
    if (!format->lists_brushes) return clv_give_format(level, format) && clv_emit_collision(level, scene);
    return clv_emit_brushes(level, scene) && clv_give_format(level, format) &&
           clv_derive_brushes(level, NULL);
}

static bool emit_level(geometry *job) {
    clv_level *level = job->level;
    clv_drawn_model *drawn = CLV_ALLOC(&job->arena, clv_drawn_model, job->models);
    for (uint32_t i = 0; drawn && i < job->models; i++) drawn[i] = job->builds[i].drawn;
    if (!drawn || !clv_emit_level(level, job->scene, drawn)) return CLV_NO_MEMORY(job->context);
    for (uint32_t i = 0; i < job->models; i++) clv_emit_sheets(level, i, &drawn[i].mesh);
    for (uint32_t i = 0; i < job->models; i++) clv_arena_free(&job->builds[i].arena);
    if (!emit_solids(level, job->scene)) return CLV_NO_MEMORY(job->context);
    clv_stage_done(job->context, "level",
                   (clv_count[]){{"models", level->models.count}, {"leaves", level->leaves.count}, {0}});
    return true;
}

static bool add_clip_hulls(geometry *job) {
    clv_level *level = job->level;
    const uint32_t count = (job->hulls - 1) * job->models;
    if (!check_builds(job, job->models, job->models + count)) return false;
    for (uint32_t i = 0; i < count; i++) report_holes(job, &job->builds[job->models + i]);
    clv_clip_tree *trees = CLV_ALLOC(&job->arena, clv_clip_tree, count);
    for (uint32_t i = 0; trees && i < count; i++) trees[i] = job->builds[job->models + i].clip_tree;
    if (!trees || !clv_emit_clip_hulls(level, trees)) return CLV_NO_MEMORY(job->context);
    if (!clv_level_check(level, job->context->error)) return false;
    clv_cache_keep_geometry(job->context->options, job->scene, job->builds, level);
    clv_stage_done(job->context, "hulls", (clv_count[]){{"clip nodes", level->clip_nodes.count}, {0}});
    return true;
}

static void start_clip_hulls(void *passes, uint32_t hull) {
    start_pass((model_pass *)passes + hull);
}

/* `user` has a pass for each hull. */
static void lead_stages(void *user) {
    geometry *job = ((model_pass *)user)->job;
    for (uint32_t hull = 1; hull < job->hulls; hull++) clv_spawn(start_clip_hulls, user, hull);
    job->failed = !(cut_brushes(job) && fill_outside(job) && check_area(job) && build_trees(job) &&
                    make_faces(job) && emit_level(job));
}

static bool run_stages(geometry *job) {
    model_pass passes[CLV_MAX_HULLS];
    for (size_t hull = 0; hull < job->hulls; hull++)
        passes[hull] = (model_pass){job, job->builds + hull * job->models, NULL};
    clv_run_with_threads(clv_thread_count(job->context->options), lead_stages, passes);
    return !job->failed && add_clip_hulls(job);
}

bool clv_build_geometry(clv_level *level, const clv_scene *scene, clv_context *context) {
    const clv_compile_options *options = context->options;
    const uint32_t models = scene->models.count, hulls = scene->game->format->hulls.count,
                   count = hulls * models;
    geometry job = {level, scene, context, .models = models, .hulls = hulls};
    job.builds = CLV_ALLOC(&job.arena, clv_model_build, count);
    if (!job.builds) return CLV_NO_MEMORY(context);
    for (uint32_t i = 0; i < count; i++)
        job.builds[i] = (clv_model_build){.scene = scene,
                                          .model = i % models,
                                          .hull = i / models,
                                          .options = options,
                                          .keeps_fill = clv_cache_takes_scene(options, scene)};
    const bool done = run_stages(&job);
    for (uint32_t i = 0; i < count; i++) clv_build_free(&job.builds[i]);
    clv_arena_free(&job.arena);
    return done;
}
