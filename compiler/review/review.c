/* The entry points: picks the check for the kind of file, applies the rules, and then finds each clash's
 * status and item. */
#include "base/text.h"
#include "clash/choice.h"
#include "review/ledger.h"

clv_clash_options clv_clash_defaults(void) {
    return (clv_clash_options){.tolerance = -1, .reading = clv_compile_defaults()};
}

static int worst_first(const void *first, const void *second) {
    const clv_clash *x = first, *y = second;
    if (x->kind != y->kind) return x->kind < y->kind ? -1 : 1;
    if (x->distance != y->distance)
        return (x->distance > y->distance) == (x->kind == CLV_CLASH_HARD) ? -1 : 1;
    if (x->a != y->a) return x->a < y->a ? -1 : 1;
    return (x->b > y->b) - (x->b < y->b);
}

static bool is_scale(double scale) {
    return isfinite(scale) && scale >= 0;
}

static bool take_models(clv_clash_job *job, const clv_clash_model *models, uint32_t count) {
    const clv_clash_options *options = job->options;
    if (!count) return CLV_REFUSE(&job->context, 0, "there is no model to check");
    if (!isfinite(options->tolerance) || !isfinite(options->clearance) || options->clearance < 0)
        return CLV_REFUSE(&job->context, 0, "the tolerance or the clearance is no distance");
    job->report.models = job->models = CLV_ALLOC(&job->lasting, clv_clash_model, count);
    job->report.model_count = count;
    for (uint32_t i = 0; job->models && i < count; i++) {
        if (count > 1 && !clv_is_mesh_path(models[i].path))
            return CLV_BAD_INPUT(
                job->context.error, models[i].path, 0,
                "it is no OBJ, glTF, GLB, STL, PLY or IFC file, and a .map is checked alone");
        if (!is_scale(models[i].scale) || !is_scale(options->reading.scale))
            return CLV_BAD_INPUT(job->context.error, models[i].path, 0, "its scale must be a number above 0");
        job->models[i] = models[i];
        job->models[i].path = clv_text_format(&job->lasting, "%s", models[i].path);
    }
    return !job->lasting.exhausted || CLV_NO_MEMORY(&job->context);
}

static void find_region(const clv_clash_job *job, clv_clash *clash) {
    const clv_bounds a = clv_widen_box(clash->a->bounds), b = clv_widen_box(clash->b->bounds);
    clv_vec low = clv_vec_of(job->report.origin), high = low;
    for (uint32_t axis = 0; axis < 3; axis++) {
        low.at[axis] += clv_max(a.min.at[axis], b.min.at[axis]);
        high.at[axis] += clv_min(a.max.at[axis], b.max.at[axis]);
    }
    clash->region = clv_region_between(low, high);
}

static bool search(clv_clash_job *job) {
    job->world = clv_world_create(NULL, job->context.error);
    if (!job->world || !(clv_is_mesh_path(job->models->path) ? clv_clash_meshes(job) : clv_clash_map(job)))
        return false;
    if (job->arena.exhausted || job->lasting.exhausted) return CLV_NO_MEMORY(&job->context);
    if (!clv_apply_clash_rules(job)) return false;
    CLV_EACH (clv_clash, clash, job->clashes) {
        const clv_clash_element *a = clash->a, *b = clash->b;
        if (!(job->sets[a - job->elements.at] & CLV_THESE && job->sets[b - job->elements.at] & CLV_THOSE)) {
            clash->a = b;
            clash->b = a;
        }
        clash->note = "";
        find_region(job, clash);
    }
    clv_sort(job->clashes.at, job->clashes.count, sizeof(clv_clash), worst_first);
    job->report.clearance = job->options->clearance;
    job->report.elements = job->elements.at;
    job->report.element_count = job->elements.count;
    CLV_EACH (const clv_clash_element, element, job->elements)
        job->report.triangle_count += element->triangle_count;
    return true;
}

/* The earlier report is read first, since the search may be long. */
static bool review(clv_clash_job *job) {
    clv_ledger ledger = {.job = job};
    if ((job->options->earlier && !clv_read_earlier(&ledger)) || !search(job)) return false;
    job->report.clash_count = job->clashes.count;
    return clv_follow_clashes(&ledger) && clv_group_clashes(&ledger) && clv_approve_clashes(&ledger) &&
           clv_list_items(&ledger);
}

clv_clash_report *clv_review_clashes(const clv_clash_model *models, uint32_t count,
                                     const clv_clash_options *options, clv_error *error) {
    const char *first = count ? models->path : NULL;
    clv_arena lasting = {0};
    clv_clash_job *job = CLV_ALLOC(&lasting, clv_clash_job, 1);
    if (!job) return (void)CLV_OUT_OF_MEMORY(error, first), NULL;
    *job = (clv_clash_job){.lasting = lasting,
                           .options = options,
                           .context = clv_context_start(&options->reading, first, error)};
    const bool done = take_models(job, models, count) && review(job);
    clv_world_free(job->world);
    clv_arena_free(&job->arena);
    if (done) return &job->report;
    clv_clash_report_free(&job->report);
    return NULL;
}

clv_clash_report *clv_find_clashes(const char *first, const char *second, const clv_clash_options *options,
                                   clv_error *error) {
    const clv_clash_model models[] = {{.path = first}, {.path = second}};
    return clv_review_clashes(models, second ? 2 : 1, options, error);
}

void clv_clash_report_free(clv_clash_report *report) {
    if (!report) return;
    clv_arena lasting = ((clv_clash_job *)report)->lasting;
    clv_arena_free(&lasting);
}
