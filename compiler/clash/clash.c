/* The entry points: picks the check for the kind of file, then applies the rules and sorts the report. */
#include "clash/job.h"

const char *clv_clash_kind_name(clv_clash_kind kind) {
    static const char *const names[] = {"hard", "duplicate", "clearance", "flicker"};
    return (size_t)kind < CLV_COUNT_OF(names) ? names[kind] : "";
}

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

static bool search(clv_clash_job *job, const char *first, const char *second) {
    const clv_clash_options *options = job->options;
    if (!isfinite(options->tolerance) || !isfinite(options->clearance) || options->clearance < 0)
        return CLV_REFUSE(&job->context, 0, "the tolerance or the clearance is no distance");
    const char *not_a_mesh = !clv_is_mesh_path(first)              ? first
                             : second && !clv_is_mesh_path(second) ? second
                                                                   : NULL;
    if (not_a_mesh && second)
        return CLV_BAD_INPUT(job->context.error, not_a_mesh, 0,
                             "it is no OBJ, glTF, GLB, STL, PLY or IFC file, and a .map is checked alone");
    job->world = clv_world_create(NULL, job->context.error);
    if (!job->world ||
        !(not_a_mesh ? clv_clash_map(job) : clv_clash_meshes(job, (const char *[]){first, second})))
        return false;
    if (job->arena.exhausted || job->lasting.exhausted) return CLV_NO_MEMORY(&job->context);
    clv_apply_clash_rules(job);
    clv_sort(job->clashes.at, job->clashes.count, sizeof(clv_clash), worst_first);
    job->report.clashes = job->clashes.at;
    job->report.clash_count = job->clashes.count;
    job->report.element_count = job->elements.count;
    CLV_EACH (const clv_clash_element, element, job->elements)
        job->report.triangle_count += element->triangle_count;
    return true;
}

clv_clash_report *clv_find_clashes(const char *first, const char *second, const clv_clash_options *options,
                                   clv_error *error) {
    clv_arena lasting = {0};
    clv_clash_job *job = CLV_ALLOC(&lasting, clv_clash_job, 1);
    if (!job) return (void)CLV_OUT_OF_MEMORY(error, first), NULL;
    *job = (clv_clash_job){.lasting = lasting,
                           .options = options,
                           .context = clv_context_start(&options->reading, first, error)};
    const bool done = search(job, first, second);
    clv_world_free(job->world);
    clv_arena_free(&job->arena);
    if (done) return &job->report;
    clv_clash_report_free(&job->report);
    return NULL;
}

void clv_clash_report_free(clv_clash_report *report) {
    if (!report) return;
    clv_arena lasting = ((clv_clash_job *)report)->lasting;
    clv_arena_free(&lasting);
}
