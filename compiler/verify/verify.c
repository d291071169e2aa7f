/* The checks, in order. */
#include "base/files.h"
#include "game/games.h"
#include "source/read_scene.h"
#include "verify/inspection.h"

static const struct {
    const char *name, *subject;
    void (*run)(clv_inspection *);
    bool every_model, needs_source;
} checks[CLV_CHECKS] = {
    [CLV_CHECK_LEAVES] = {"leaves", "leaves", clv_verify_leaves, false, false},
    [CLV_CHECK_FACES] = {"faces", "faces", clv_verify_faces, true, false},
    [CLV_CHECK_PORTALS] = {"portals", "portals", clv_verify_portals, false, false},
    [CLV_CHECK_CLOSURE] = {"closure", "walls", clv_verify_closure, false, false},
    [CLV_CHECK_JUNCTIONS] = {"junctions", "edges", clv_verify_tjunctions, true, false},
    [CLV_CHECK_HULLS] = {"hulls", "points", clv_verify_hulls, true, false},
    [CLV_CHECK_PVS] = {"pvs", "sightings", clv_verify_pvs, false, false},
    [CLV_CHECK_CONTENTS] = {"contents", "points", clv_verify_contents, true, true},
    [CLV_CHECK_SURFACES] = {"surfaces", "points", clv_verify_surfaces, true, true},
    [CLV_CHECK_ENGINES] = {"engines", "records", clv_verify_engines, false, false},
};

/* Why a check has no meaning for a level of this game, or NULL. */
static const char *lacks_meaning(const clv_level *level, clv_check check) {
    if (!clv_game_of(level->dialect) && checks[check].needs_source)
        return "Cleave does not read this game's sources";
    if (level->solid_by_brushes && check == CLV_CHECK_HULLS) return "the format has brushes, and no hulls";
    if (level->dialect == CLV_DIALECT_HALF_LIFE && check == CLV_CHECK_HULLS)
        return "the game's tools grow brushes by several rules, and may leave any out";
    if (level->dialect != CLV_DIALECT_QUAKE3) return NULL;
    if (check == CLV_CHECK_FACES) return "the format's triangles have no planes to be held to";
    if (check == CLV_CHECK_CLOSURE)
        return "the format's walls need no faces, as detail and patches cover them";
    return check == CLV_CHECK_JUNCTIONS ? "the format's surfaces overlap, and engines cut its patches" : NULL;
}

clv_verify_options clv_verify_defaults(void) {
    return (clv_verify_options){
        .checks = (1u << CLV_CHECKS) - 1, .tries = 16, .compile = clv_compile_defaults()};
}

/* The level says how its source was read: a mesh's scale and up axis, and whether omitted layers were
 * kept, as other compilers keep them. */
static bool read_source(clv_inspection *job, clv_scene *scene, clv_error *error) {
    const char *path = job->options->source, *up = clv_entity_value(job->level, 0, "_model_up");
    clv_compile_options options = job->options->compile;
    options.observer = (clv_observer){0};
    options.target = job->level->dialect;
    if (up) {
        options.up = *up == 'y' ? CLV_UP_Y : CLV_UP_Z;
        options.scale = clv_max(clv_key_number(job->level->entities.at, "_model_scale", 0), 0);
    }
    clv_context context = clv_context_start(&options, path, error);
    clv_span text;
    if (!clv_read_file(&job->arena, path, &text, error) ||
        !clv_scene_read(&job->arena, &job->arena, text, &context, scene))
        return false;
    job->scene = scene;
    if (scene->models.count == job->level->models.count) return true;
    options.keep_omitted_layers = !options.keep_omitted_layers;
    return clv_scene_read(&job->arena, &job->arena, text, &context, scene);
}

static void begin(clv_inspection *job, clv_check check) {
    job->check = check;
    job->tally = &job->result->checks[check];
}

static void inspect_model(clv_inspection *job) {
    const clv_mark mark = clv_arena_mark(&job->arena);
    clv_leaf_cells_build(&job->arena, job->level, job->model, 0, &job->space);
    clv_brush_set_gather(&job->arena, job->level, job->scene, job->model, &job->brushes);
    for (uint32_t check = 0; check < CLV_CHECKS && !job->arena.exhausted; check++) {
        begin(job, (clv_check)check);
        if (!job->tally->skipped && (!job->model || checks[check].every_model)) checks[check].run(job);
    }
    clv_arena_rewind(&job->arena, mark);
}

static bool inspect(clv_inspection *job, clv_error *error) {
    const clv_level *level = job->level;
    job->outlines = CLV_ALLOC(&job->arena, const clv_winding *, level->faces.count);
    for (uint32_t i = 0; job->outlines && i < level->faces.count; i++)
        job->outlines[i] = clv_face_outline(&job->arena, level, &level->faces.at[i]);
    uint32_t models = level->models.count;
    if (job->scene && job->scene->models.count != models) { /* then only the worlds can be paired */
        begin(job, CLV_CHECK_CONTENTS);
        clv_report_fault(job, clv_xyz(0, 0, 0), NULL, "the level has %u models and the source has %u", models,
                         job->scene->models.count);
        models = 1;
    }
    for (; job->model < models && !job->arena.exhausted; job->model++) inspect_model(job);
    return !job->arena.exhausted || CLV_OUT_OF_MEMORY(error, level->name);
}

bool clv_verify(const clv_level *level, const clv_verify_options *options, clv_verification *result,
                clv_error *error) {
    *result = (clv_verification){0};
    for (uint32_t check = 0; check < CLV_CHECKS; check++) {
        result->checks[check] =
            (clv_check_result){.name = checks[check].name, .subject = checks[check].subject};
        if (checks[check].needs_source && !options->source)
            result->checks[check].skipped = "it needs the source";
        if (lacks_meaning(level, (clv_check)check))
            result->checks[check].skipped = lacks_meaning(level, (clv_check)check);
        if (!(options->checks >> check & 1)) result->checks[check].skipped = "not asked for";
    }
    clv_inspection job = {.level = level, .options = options, .result = result};
    clv_scene scene = {0};
    const bool reads_source = options->source && clv_game_of(level->dialect);
    const bool done = (!reads_source || read_source(&job, &scene, error)) && inspect(&job, error);
    clv_arena_free(&job.arena);
    return done;
}
