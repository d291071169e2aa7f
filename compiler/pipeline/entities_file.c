/* Replaces the entities of a finished .bsp, in place. */
#include "base/files.h"
#include "base/table.h"
#include "base/text.h"
#include "brushes/derive.h"
#include "formats/save.h"
#include "game/entity_text.h"
#include "game/games.h"
#include "geometry/box_index.h"
#include "light/light.h"
#include "light/setup/styles.h"
#include "pipeline/own_game.h"
#include "pipeline/placement.h"
#include "scene/wad_key.h"
#include "source/read_scene.h"

typedef struct {
    clv_context context;
    clv_arena arena;
    clv_level *level;
    clv_output output;
    clv_scene scene;
    uint32_t *twins; /* for each of the scene's models, the level's, or CLV_NONE */
    bool *taken;     /* for each of the level's */
} update;

static clv_bounds level_bounds(const clv_level *level, uint32_t model) {
    return clv_bounds_padded(clv_widen_box(level->models.at[model].inset_bounds),
                             clv_game_of(level->dialect)->insets_bounds);
}

/* How unlike two models are by their bounds, or INFINITY where the level's is taken. */
static double mismatch(const update *job, uint32_t ours, uint32_t theirs) {
    if (theirs >= job->level->models.count || job->taken[theirs]) return INFINITY;
    const clv_bounds a = job->scene.models.at[ours].bounds, b = level_bounds(job->level, theirs);
    if (clv_bounds_empty(&a)) return job->level->models.at[theirs].faces.count ? INFINITY : 0;
    double most = 0;
    for (uint32_t i = 0; i < 3; i++)
        most = clv_max(most, clv_max(fabs(a.min.at[i] - b.min.at[i]), fabs(a.max.at[i] - b.max.at[i])));
    return most;
}

static void pair(update *job, uint32_t ours, uint32_t theirs) {
    job->twins[ours] = theirs;
    job->taken[theirs] = true;
}

/* A door and its trigger may have the same bounds, so a model that had the same class comes first. */
static void find_twin(update *job, const clv_box_index *index, const char *const *classes, uint32_t ours,
                      bool by_class) {
    const clv_scene_model *model = &job->scene.models.at[ours];
    const clv_bounds area = clv_bounds_padded(model->bounds, CLV_SAME_BOUNDS);
    uint32_t best = CLV_NONE;
    double least = CLV_SAME_BOUNDS;
    for (uint32_t cursor = 0, theirs; (theirs = clv_box_index_next(index, &area, &cursor)) != CLV_NONE;) {
        const double distance = mismatch(job, ours, theirs);
        if (by_class && !(classes[theirs] && clv_same_name(classes[theirs], model->classname))) continue;
        if (distance < least || (distance == least && theirs < best)) {
            best = theirs;
            least = distance;
        }
    }
    if (best != CLV_NONE) pair(job, ours, best);
}

/* Editors reorder entities, so models are matched by their bounds and not by their numbers. */
static bool match_models(update *job) {
    const clv_level *level = job->level;
    const uint32_t count = level->models.count;
    clv_bounds *boxes = CLV_ALLOC(&job->arena, clv_bounds, count);
    const char **classes = CLV_ZEROED(&job->arena, const char *, count);
    job->twins = CLV_ALLOC(&job->arena, uint32_t, job->scene.models.count);
    job->taken = CLV_ZEROED(&job->arena, bool, count);
    if (!boxes || !classes || !job->twins || !job->taken) return CLV_NO_MEMORY(&job->context);
    for (uint32_t i = 0; i < count; i++) boxes[i] = level_bounds(level, i);
    for (uint32_t i = 0; i < level->entities.count; i++)
        if (clv_entity_model(level, i) != CLV_NONE)
            classes[clv_entity_model(level, i)] = clv_classname(&level->entities.at[i]);
    clv_box_index index;
    if (!clv_box_index_build(&job->arena, boxes, count, &index)) return CLV_NO_MEMORY(&job->context);
    for (uint32_t i = 0; i < job->scene.models.count; i++) job->twins[i] = CLV_NONE;
    pair(job, 0, 0);
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 1; i < job->scene.models.count; i++)
            if (job->twins[i] == CLV_NONE) find_twin(job, &index, classes, i, pass == 0);
    return true;
}

/* An entity with no twin keeps its number, where the level has as many models and that one is free. */
static bool renumber(update *job, clv_entity *entity, uint32_t ours) {
    const clv_scene_model *model = &job->scene.models.at[ours];
    const uint32_t line = entity->keys.at[0].line;
    const clv_vec centre =
        clv_add(model->origin,
                clv_bounds_empty(&model->bounds) ? clv_xyz(0, 0, 0) : clv_bounds_centre(&model->bounds));
    if (job->twins[ours] == CLV_NONE) {
        if (job->scene.models.count != job->level->models.count || job->taken[ours])
            return CLV_REFUSE(&job->context, line,
                              "%s has no model for the %s at (%g %g %g); compile the whole map",
                              job->level->name, model->classname, centre.x, centre.y, centre.z);
        if (mismatch(job, ours, ours) > CLV_SAME_BOUNDS)
            clv_warn(&job->context, (clv_place){line, &centre}, "compile the whole map",
                     "the brushes of a %s have changed, and the level keeps the old ones", model->classname);
        pair(job, ours, ours);
    }
    clv_arena *lasting = &job->level->arena;
    return clv_set_key(lasting, entity, "model", clv_text_format(lasting, "*%u", job->twins[ours])) ||
           CLV_NO_MEMORY(&job->context);
}

static bool renumber_models(update *job) {
    CLV_EACH (clv_entity, entity, job->scene.entities) {
        const char *name = clv_key_value(entity, "model");
        double number = 0;
        if (name && *name == '*' && clv_read_number(name + 1, &number) && number >= 1 &&
            number < job->scene.models.count && !renumber(job, entity, (uint32_t)number))
            return false;
    }
    for (uint32_t i = 1; i < job->level->models.count; i++) {
        const clv_bounds bounds = level_bounds(job->level, i);
        const clv_vec centre = clv_bounds_centre(&bounds);
        if (!job->taken[i])
            clv_warn(&job->context, (clv_place){0, &centre}, "compile the whole map to be rid of it",
                     "the level's model %u has no entity now", i);
    }
    return true;
}

/* Each of these sums is the same in any order, and 0 where the level has the scene's brushes. */
static uint64_t compare_bounds(const update *job) {
    uint64_t sum = 0;
    CLV_EACH (const clv_brush, brush, job->level->collision.brushes)
        if (!brush->model) sum += clv_hash_bytes(&brush->bounds, sizeof brush->bounds);
    CLV_EACH (const clv_scene_brush, brush, job->scene.models.at[0].brushes) {
        const clv_box bounds = clv_narrow_bounds(brush->shape.cell.bounds);
        if (clv_brush_contents(brush) != CLV_EMPTY && !brush->stand_in)
            sum -= clv_hash_bytes(&bounds, sizeof bounds);
    }
    return sum;
}

static uint64_t hash_of_side(clv_level_plane plane, uint32_t contents) {
    return clv_hash_mix(clv_hash_bytes(&plane, sizeof plane), contents);
}

static uint64_t compare_planes(update *job) {
    const clv_level *level = job->level;
    uint64_t sum = 0;
    CLV_EACH (const clv_plane_brush, brush, level->plane_brushes)
        for (uint32_t i = 0; !brush->model && i < brush->sides.count; i++)
            sum += hash_of_side(level->planes.at[level->brush_planes.at[brush->sides.first + i].plane],
                                brush->stored_contents);
    CLV_EACH (const clv_scene_brush, brush, job->scene.models.at[0].brushes) {
        clv_planes planes = {0};
        if (brush->stored_contents) clv_polyhedron_bevelled(&job->arena, &brush->shape, &planes);
        CLV_EACH (const clv_plane, plane, planes)
            sum -= hash_of_side(clv_level_plane_of(*plane), brush->stored_contents);
    }
    return sum;
}

/* Only Cleave's own levels keep their brushes just as the map has them. */
static void check_world(update *job) {
    if (!job->level->elements.count) return;
    if (job->level->solid_by_brushes ? compare_planes(job) : compare_bounds(job))
        clv_warn(&job->context, (clv_place){job->scene.line, NULL}, "compile the whole map",
                 "the world's brushes have changed, and the level keeps the old ones");
}

/* A sum, so that the order of the groups and of their keys does not count. */
static uint64_t hash_of_lines(clv_bytes text) {
    uint64_t sum = 0;
    for (uint32_t start = 0, end = 0; end < text.count; end++) {
        if (text.at[end] != '\n') continue;
        sum += clv_hash_bytes(text.at + start, end - start);
        start = end + 1;
    }
    return sum;
}

/* Groups leave no entity, so their keys cannot be replaced. */
static void check_groups(update *job) {
    if (job->level->elements.count &&
        hash_of_lines(job->level->light_groups.text) != hash_of_lines(job->scene.light_groups.text))
        clv_warn(&job->context, (clv_place){job->scene.line, NULL}, "compile the whole map",
                 "the light keys of groups or detail have changed, and the level keeps the old ones");
}

/* Editors reorder entities, so an area portal takes the number of the level's that is in its place. */
static bool renumber_area_portals(update *job) {
    clv_arena *lasting = &job->level->arena;
    CLV_EACH (const clv_scene_brush, brush, job->scene.models.at[0].brushes) {
        if (!brush->area_portal) continue;
        const clv_scene_area_portal *ours = &job->scene.area_portals.at[brush->area_portal - 1];
        const clv_bounds reach = clv_bounds_padded(brush->shape.cell.bounds, -CLV_TOUCHING);
        uint32_t number = 0; /* which no portal has */
        CLV_EACH (const clv_area_portal, theirs, job->level->area_portals) {
            const clv_bounds bounds = clv_widen_box(theirs->bounds);
            if (clv_bounds_meet(&reach, &bounds)) number = theirs->number;
        }
        if (!number)
            clv_warn(&job->context, (clv_place){ours->line, &ours->position}, "compile the whole map",
                     "the level has no area portal here, so this one does nothing");
        if (!clv_set_key(lasting, &job->scene.entities.at[ours->entity], "style",
                         clv_text_format(lasting, "%u", number)))
            return CLV_NO_MEMORY(&job->context);
    }
    return true;
}

/* The level's textures stay as they are, and so does its need of WADs. */
static bool keep_wad_key(update *job) {
    if (job->scene.game->textures != CLV_TEXTURES_OWN_PALETTE) return true;
    return clv_set_wad_key(&job->level->arena, job->scene.entities.at,
                           clv_entity_value(job->level, 0, "wad")) ||
           CLV_NO_MEMORY(&job->context);
}

static bool replace_entities(update *job) {
    clv_context *context = &job->context;
    clv_level *level = job->level;
    if (clv_is_mesh_path(context->file))
        return CLV_REFUSE(context, 0, "a mesh has no entities; compile it whole");
    clv_span text;
    if (!clv_spare_inputs(job->output.path, &context->file, 1, context->error) ||
        !clv_read_file(&job->arena, context->file, &text, context->error) ||
        !clv_scene_read(&job->arena, &level->arena, text, context, &job->scene) || !match_models(job) ||
        !renumber_models(job) || !renumber_area_portals(job) || !keep_wad_key(job))
        return false;
    check_world(job);
    check_groups(job);
    const clv_entities old = level->entities;
    level->entities = job->scene.entities;
    level->entity_text = (clv_span){0};
    if (level->light.count && !(clv_carry_styles(level, &old, context) && clv_convert_light_entities(level)))
        return CLV_NO_MEMORY(context);
    if (!clv_derive_collision(level, context->error)) return false;
    clv_check_placement(&job->scene, level, context);
    return true;
}

/* What light does to entities, for a file whose own were replaced by another compiler. */
static bool finish_entities(update *job) {
    clv_level *level = job->level;
    clv_highlight_entities(level);
    const bool done =
        clv_has_styles(&job->arena, level, &job->context) || clv_assign_styles(level, &job->context);
    return (done && !job->arena.exhausted && !level->arena.exhausted) || CLV_NO_MEMORY(&job->context);
}

static bool may_save(const update *job) {
    const clv_context *context = &job->context;
    if (job->output.is_input && context->error) *context->error = job->output.error;
    return !job->output.is_input &&
           (!context->options->strict || !context->warnings ||
            CLV_REFUSE(context, 0, "there are warnings, and a strict compile allows none"));
}

bool clv_update_entities(const char *map_path, const char *bsp_path, const clv_compile_options *options,
                         clv_error *error) {
    const clv_save_terms terms = {.stamp = clv_file_stamp(bsp_path)};
    clv_compile_options own = *options;
    update job = {.context = clv_context_start(&own, map_path ? map_path : bsp_path, error),
                  .level = clv_read_own_level(bsp_path, "update the entities of", error),
                  .output.path = bsp_path};
    job.context.output = &job.output;
    if (job.level) own.target = job.level->dialect;
    const bool done = job.level && (map_path ? replace_entities(&job) : finish_entities(&job)) &&
                      may_save(&job) && clv_level_write(job.level, bsp_path, terms, error);
    if (done)
        clv_stage_done(&job.context, "update", (clv_count[]){{"entities", job.level->entities.count}, {0}});
    clv_level_free(job.level);
    clv_arena_free(&job.arena);
    return done;
}
