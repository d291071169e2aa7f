/* Reads the models, and brings them into one frame. A model that neither states its units and axes nor is
 * given them shares those of the others: the services of a building are a poor thing to guess from. */
#include "base/files.h"
#include "base/paths.h"
#include "clash/job.h"
#include "source/import/line_up.h"

static bool read_soup(clv_clash_job *job, clv_soup *soups, uint32_t model) {
    clv_context theirs = clv_context_start(job->context.options, job->models[model].path, job->context.error);
    clv_span bytes;
    if (!clv_read_file(&job->arena, theirs.file, &bytes, theirs.error) ||
        !clv_soup_read(&job->arena, bytes, NULL, CLV_DROP_START_MESHES, &theirs, &soups[model]))
        return false;
    clv_line_up(soups, model, &theirs);
    return true;
}

/* Fills in what a model leaves open, from its format or by a guess, which a context may be told of. */
static void settle(clv_clash_model *model, const clv_soup *soup, const clv_compile_options *options) {
    clv_context theirs = clv_context_start(options, model->path, NULL);
    clv_mesh_axes frame = {.scale = model->scale, .up = model->up};
    clv_settle_axes(soup, &theirs, &frame);
    model->scale = frame.scale;
    model->up = frame.up;
}

static const char *name_of_units(double scale) {
    return scale == CLV_METRE          ? "metres"
           : scale == CLV_METRE / 100  ? "centimetres"
           : scale == CLV_METRE / 1000 ? "millimetres"
                                       : "the units";
}

static void share_scale(clv_context *theirs, const clv_clash_model *source, const clv_soup *soup,
                        clv_clash_model *model) {
    clv_clash_model alone = *model;
    settle(&alone, soup, &(clv_compile_options){0});
    model->scale = source->scale;
    if (alone.scale == source->scale)
        clv_note(theirs, 0,
                 "the file does not say its units; the guess is %s, as in %s (--scale overrides it)",
                 name_of_units(source->scale), clv_file_name(source->path));
    else
        clv_warn(theirs, (clv_place){0}, "give --scale FILE=N for it",
                 "the file does not say its units; the guess is %s, as in %s, but its own size suggests %s",
                 name_of_units(source->scale), clv_file_name(source->path), name_of_units(alone.scale));
}

static void take_common_frame(const clv_clash_job *job, const clv_soup *soup, clv_clash_model *model) {
    const clv_compile_options *reading = job->context.options;
    const bool overrides =
        (model->scale == 0 && reading->scale != 0 && reading->scale != CLV_METRE) ||
        (model->up == CLV_UP_AUTO && reading->up != CLV_UP_AUTO && reading->up != soup->up);
    clv_context theirs = clv_context_start(reading, model->path, NULL);
    if (overrides && soup->states_frame && job->report.model_count > 1)
        clv_warn(&theirs, (clv_place){0}, "write FILE=VALUE to set that of one model",
                 "a --scale or --up for all the models overrides what this file states");
    if (model->scale == 0) model->scale = reading->scale;
    if (model->up == CLV_UP_AUTO) model->up = reading->up;
}

static void settle_frames(clv_clash_job *job, const clv_soup *soups) {
    const clv_compile_options *reading = job->context.options;
    const uint32_t count = job->report.model_count;
    const clv_clash_model *scale_source = NULL, *up_source = NULL;
    for (uint32_t i = 0; i < count; i++) {
        clv_clash_model *model = &job->models[i];
        take_common_frame(job, &soups[i], model);
        if (!soups[i].states_frame) continue;
        if (!scale_source && model->scale == 0) scale_source = model;
        if (!up_source && model->up == CLV_UP_AUTO) up_source = model;
        settle(model, &soups[i], reading);
    }
    for (uint32_t i = 0; i < count; i++) {
        clv_clash_model *model = &job->models[i];
        clv_context theirs = clv_context_start(reading, model->path, NULL);
        if (model->up == CLV_UP_AUTO && up_source) {
            model->up = up_source->up;
            clv_note(&theirs, 0,
                     "the file does not say which way is up; the guess is %c, as in %s (--up overrides it)",
                     model->up == CLV_UP_Y ? 'Y' : 'Z', clv_file_name(up_source->path));
        }
        if (model->scale == 0 && scale_source) share_scale(&theirs, scale_source, &soups[i], model);
        if (model->scale == 0) scale_source = model;
        if (model->up == CLV_UP_AUTO) up_source = model;
        settle(model, &soups[i], reading);
    }
}

static bool move_into_first(clv_clash_job *job, const clv_clash_model *model, clv_soup *soup) {
    CLV_EACH (clv_soup_vertex, vertex, soup->vertices)
        vertex->position = clv_between_models(model, job->models, vertex->position);
    const clv_vec ends[2] = {clv_between_models(model, job->models, soup->bounds.min),
                             clv_between_models(model, job->models, soup->bounds.max)};
    soup->bounds = clv_bounds_of(ends, 2);
    soup->rounding *= model->scale / job->models->scale;
    return (clv_is_finite(clv_narrow(ends[0])) && clv_is_finite(clv_narrow(ends[1]))) ||
           CLV_BAD_INPUT(job->context.error, model->path, 0,
                         "at a scale of %g the model is too large beside the first; give another scale",
                         model->scale);
}

static bool lies_near_another(const clv_clash_job *job, const clv_soup *soups, uint32_t model) {
    for (uint32_t other = 0; other < job->report.model_count; other++) {
        const clv_bounds *bounds = &soups[other].bounds;
        const clv_bounds around =
            clv_bounds_padded(*bounds, job->options->clearance + clv_length(clv_bounds_size(bounds)));
        if (other != model && clv_bounds_meet(&around, &soups[model].bounds)) return true;
    }
    return false;
}

static void warn_of_lone_models(clv_clash_job *job, const clv_soup *soups) {
    const uint32_t count = job->report.model_count;
    for (uint32_t i = count == 2; count > 1 && i < count; i++)
        if (!lies_near_another(job, soups, i))
            clv_warn(&job->context, (clv_place){0},
                     "export all with the same origin, or give --scale and --up", "%s lies far from %s",
                     job->models[i].path, count == 2 ? "this model" : "the other models");
    if (count == 1 && soups->elements.count == 1)
        clv_warn(&job->context, (clv_place){0}, "export each object with a name, or give a second model",
                 "the model is one element, which has nothing to clash with");
}

clv_soup *clv_read_clash_models(clv_clash_job *job) {
    const uint32_t count = job->report.model_count;
    clv_soup *soups = CLV_ZEROED(&job->arena, clv_soup, count);
    if (!soups) return (void)CLV_NO_MEMORY(&job->context), NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!read_soup(job, soups, i)) return NULL;
    settle_frames(job, soups);
    for (uint32_t i = 1; i < count; i++)
        if (!move_into_first(job, &job->models[i], &soups[i])) return NULL;
    warn_of_lone_models(job, soups);
    return soups;
}
