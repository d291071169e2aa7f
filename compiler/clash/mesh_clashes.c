/* Each part of each element is a body. The world lists the pairs that are near, and each pair of
 * elements is judged once, by the worst of its parts. */
#include "base/text.h"
#include "clash/choice.h"
#include "clash/depth.h"
#include "clash/parts.h"
#include "support/batches.h"
#include "support/encoding.h"
#include "support/jobs.h"

#include <float.h>
#include <string.h>

/* Bodies are scaled to about this size together, which suits the world's index. */
#define WORKING_SIZE 4096.0

enum { ELEMENTS_PER_TASK = 4, PAIRS_PER_TASK = 8 };

typedef struct {
    uint32_t element;
    clv_trimesh_source source;
    const clv_trimesh *mesh;
} part;

typedef struct {
    clv_clash_job *job;
    clv_soup *soups;          /* of each model */
    uint32_t *first_elements; /* likewise */
    clv_vec origin;
    double scale, noise, tolerance, clearance; /* the last three in working units */
    CLV_ARRAY(part) parts;
    clv_range *parts_of; /* each element */
    clv_pairs candidates;
    clv_indices starts; /* where each pair of elements begins among the candidates; then their count */
    bool done;
} mesh_checker;

/* The scale is a power of two, so that it rounds nothing. `noise` is the rounding of a float, in the files
 * or here; it is allowed for on the side of reporting less. */
static void choose_scale(mesh_checker *check) {
    const clv_clash_options *options = check->job->options;
    clv_bounds all = clv_no_bounds();
    double rounding = 0;
    for (uint32_t i = 0; i < check->job->report.model_count; i++) {
        clv_bounds_join(&all, check->soups[i].bounds);
        rounding = clv_max(rounding, check->soups[i].rounding);
    }
    clv_clash_report *report = &check->job->report;
    report->tolerance =
        options->tolerance < 0 ? CLV_METRE / report->models->scale / 1000 : options->tolerance;
    check->origin = clv_bounds_centre(&all);
    check->scale = clv_power_of_two_below(WORKING_SIZE / clv_length(clv_bounds_size(&all)));
    check->noise = 2 * clv_max(WORKING_SIZE / 2 * FLT_EPSILON, rounding * check->scale);
    check->tolerance = clv_min(report->tolerance * check->scale, WORKING_SIZE) + 2 * check->noise;
    check->clearance = clv_min(options->clearance * check->scale, 2 * WORKING_SIZE) - check->noise;
    memcpy(report->origin, check->origin.at, sizeof report->origin);
}

/* Splits a text that has a name on each line. */
static void add_systems(clv_arena *lasting, const char *lines, clv_clash_element *element) {
    CLV_ARRAY(const char *) names = {0};
    for (const char *at = lines; at && *at; at += strspn(at, "\n")) {
        const size_t length = strcspn(at, "\n");
        CLV_PUSH(lasting, names, clv_text_copy(lasting, at, length));
        at += length;
    }
    element->systems = names.at;
    element->system_count = names.count;
}

/* Copies a model's elements for the report, then moves its soup into working units. */
static void add_elements(mesh_checker *check, uint32_t model) {
    clv_soup *soup = &check->soups[model];
    check->first_elements[model] = check->job->elements.count;
    clv_arena *lasting = &check->job->lasting;
    CLV_EACH (const clv_soup_element, source, soup->elements) {
        clv_vec3 *corners = CLV_ALLOC(lasting, clv_vec3, 3 * (size_t)source->triangles.count);
        for (uint32_t i = 0; corners && i < 3 * source->triangles.count; i++)
            corners[i] = clv_narrow(
                clv_sub(clv_soup_corner(soup, source->triangles.first + i / 3, i % 3), check->origin));
        const clv_element_groups groups = clv_soup_groups(source);
        clv_clash_element element = {clv_as_utf8(lasting, source->name),
                                     clv_as_utf8(lasting, source->guid),
                                     0,
                                     corners,
                                     source->triangles.count,
                                     model,
                                     clv_as_utf8(lasting, groups.class_name),
                                     .storey = clv_as_utf8(lasting, groups.storey)};
        add_systems(lasting, clv_as_utf8(lasting, groups.systems), &element);
        clv_add_clash_element(check->job, element);
    }
    CLV_EACH (clv_soup_vertex, vertex, soup->vertices)
        vertex->position = clv_scale(clv_sub(vertex->position, check->origin), check->scale);
}

static void find_parts(const void *user, uint32_t element, clv_batch *batch) {
    const mesh_checker *check = user;
    const uint32_t model = check->job->elements.at[element].model;
    clv_parts parts = {0};
    if (check->job->sets[element])
        clv_element_parts(&batch->arena, &batch->scratch, &check->soups[model],
                          element - check->first_elements[model], check->noise, &parts);
    CLV_EACH (const clv_trimesh_source, source, parts) {
        const part made = {element, *source, NULL};
        CLV_YIELD(batch, made);
    }
}

/* Layers spare the world most of the pairs that are not checked. */
static void choose_layers(const clv_clash_job *job, uint32_t element, clv_body_options *options) {
    enum { LAYER_COUNT = 32 };
    const uint8_t sets = job->sets[element];
    if (clv_checks_between_models(job) && job->report.model_count <= LAYER_COUNT) {
        options->layers = 1u << job->elements.at[element].model;
        options->meets = ~options->layers;
    } else {
        options->layers = sets;
        options->meets = (sets & CLV_THESE ? CLV_THOSE : 0u) | (sets & CLV_THOSE ? CLV_THESE : 0u);
    }
}

static bool add_bodies(mesh_checker *check) {
    clv_clash_job *job = check->job;
    CLV_COLLECT(&job->arena, check->parts, job->elements.count, ELEMENTS_PER_TASK, find_parts, check);
    check->parts_of = CLV_ZEROED(&job->arena, clv_range, job->elements.count);
    if (job->arena.exhausted || job->lasting.exhausted) return CLV_NO_MEMORY(&job->context);
    CLV_EACH (part, next, check->parts) {
        clv_body_options options = clv_body_defaults();
        options.mesh = &next->source;
        options.user = next;
        choose_layers(job, next->element, &options);
        const clv_body body = clv_body_add(job->world, &options, job->context.error);
        if (!body) return false;
        next->mesh = clv_body_describe(job->world, body).mesh;
        clv_range *own = &check->parts_of[next->element];
        if (!own->count++) own->first = (uint32_t)(next - check->parts.at);
    }
    return true;
}

/* Bodies were added in the order of their elements. */
static void parts_of_pair(const mesh_checker *check, uint32_t candidate, const part *both[2]) {
    const clv_pair *pair = &check->candidates.at[candidate];
    const part *a = clv_body_describe(check->job->world, pair->a).user,
               *b = clv_body_describe(check->job->world, pair->b).user;
    both[0] = a < b ? a : b;
    both[1] = a < b ? b : a;
}

/* Brings the candidates of each pair of elements together, by two stable sorts: by the second element and
 * then by the first. */
static bool group_candidates(mesh_checker *check) {
    clv_arena *arena = &check->job->arena;
    const uint32_t count = check->candidates.count;
    uint64_t *keys = CLV_ALLOC(arena, uint64_t, count);
    clv_pair *sorted = CLV_ALLOC(arena, clv_pair, count);
    const part *both[2], *last[2] = {NULL, NULL};
    for (uint32_t side = 2; keys && sorted && side--;) {
        for (uint32_t i = 0; i < count; i++) {
            parts_of_pair(check, i, both);
            keys[i] = (uint64_t)both[side]->element << 32 | i;
        }
        clv_sort_keys(arena, keys, count);
        for (uint32_t i = 0; i < count; i++) sorted[i] = check->candidates.at[(uint32_t)keys[i]];
        for (uint32_t i = 0; i < count; i++) check->candidates.at[i] = sorted[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        parts_of_pair(check, i, both);
        if (!i || both[0]->element != last[0]->element || both[1]->element != last[1]->element)
            CLV_PUSH(arena, check->starts, i);
        memcpy(last, both, sizeof last);
    }
    return (CLV_PUSH(arena, check->starts, count) && !arena->exhausted) ||
           CLV_NO_MEMORY(&check->job->context);
}

static clv_bounds bounds_of_parts(const mesh_checker *check, clv_range parts) {
    clv_bounds bounds = clv_no_bounds();
    for (uint32_t i = 0; i < parts.count; i++)
        clv_bounds_join(&bounds, clv_widen_box(check->parts.at[parts.first + i].mesh->info.bounds));
    return bounds;
}

static bool lies_on(const mesh_checker *check, clv_vec point, clv_range parts) {
    for (uint32_t i = 0; i < parts.count; i++)
        if (clv_trimesh_closest_point(check->parts.at[parts.first + i].mesh, clv_narrow(point),
                                      (float)check->tolerance)
                .distance < INFINITY)
            return true;
    return false;
}

/* Judged by each triangle's corners and middle. */
static bool lies_all_on(const mesh_checker *check, clv_range own, clv_range other) {
    for (const part *next = check->parts.at + own.first; next < check->parts.at + own.first + own.count;
         next++) {
        for (uint32_t i = 0; i < next->source.triangle_count; i++) {
            const clv_tri corners = clv_trimesh_tri(next->mesh, i);
            const clv_vec middle =
                clv_scale(clv_add(clv_add(corners.at[0], corners.at[1]), corners.at[2]), 1.0 / 3);
            for (uint32_t j = 0; j < 4; j++)
                if (!lies_on(check, j < 3 ? corners.at[j] : middle, other)) return false;
        }
    }
    return true;
}

static bool are_duplicates(const mesh_checker *check, clv_range a, clv_range b) {
    const clv_bounds first = bounds_of_parts(check, a), second = bounds_of_parts(check, b);
    return clv_near(first.min, second.min, check->tolerance) &&
           clv_near(first.max, second.max, check->tolerance) && lies_all_on(check, a, b) &&
           lies_all_on(check, b, a);
}

/* In working units. */
typedef struct {
    clv_clash_kind kind;
    double distance;
    clv_vec point;
} verdict;

static void keep_nearest(const part *const both[2], verdict *found) {
    const clv_closest near =
        clv_trimesh_closest((clv_posed_trimesh){.mesh = both[0]->mesh},
                            (clv_posed_trimesh){.mesh = both[1]->mesh}, (float)found->distance);
    if (near.distance < found->distance)
        *found = (verdict){CLV_CLASH_CLEARANCE, near.distance,
                           clv_scale(clv_add(clv_widen(near.points[0]), clv_widen(near.points[1])), 0.5)};
    for (uint32_t side = 0; side < 2; side++) { /* one may lie inside the other, within the tolerance */
        const clv_vec3 corner = both[side]->source.vertices[0];
        if (found->distance > 0 && both[!side]->source.solid &&
            clv_trimesh_contains(both[!side]->mesh, corner))
            *found = (verdict){CLV_CLASH_CLEARANCE, 0, clv_widen(corner)};
    }
}

/* Whether a pair of elements clash. Their candidates run from `first` up to `end`. */
static bool judge(const mesh_checker *check, uint32_t first, uint32_t end, verdict *found) {
    const part *both[2];
    parts_of_pair(check, first, both);
    const clv_clash_element *elements = check->job->elements.at;
    if (!clv_pair_is_checked(check->job, &elements[both[0]->element], &elements[both[1]->element]))
        return false;
    const clv_range own = check->parts_of[both[0]->element];
    if (are_duplicates(check, own, check->parts_of[both[1]->element])) {
        const clv_bounds bounds = bounds_of_parts(check, own);
        *found = (verdict){CLV_CLASH_DUPLICATE, 0, clv_bounds_centre(&bounds)};
        return true;
    }
    *found = (verdict){CLV_CLASH_HARD, .distance = check->tolerance};
    for (uint32_t i = first; i < end; i++) {
        parts_of_pair(check, i, both);
        const clv_mesh_overlap overlap =
            clv_trimesh_depth(both[0]->mesh, both[1]->mesh, found->distance, check->noise);
        if (overlap.depth > found->distance) *found = (verdict){CLV_CLASH_HARD, overlap.depth, overlap.point};
    }
    if (found->distance > check->tolerance) return true;
    found->distance = check->clearance;
    for (uint32_t i = first; i < end && found->distance > 0; i++) {
        parts_of_pair(check, i, both);
        keep_nearest(both, found);
    }
    return found->kind == CLV_CLASH_CLEARANCE;
}

/* To the last decimal that is not noise. */
static double rounded(const mesh_checker *check, double value) {
    const double noise = check->noise / check->scale;
    double steps = 1;
    while (steps * noise > 1) steps /= 10;
    while (10 * steps * noise <= 1 && steps < DBL_MAX / 10) steps *= 10;
    return round(value * steps) / steps + 0.0;
}

static void judge_pair(const void *user, uint32_t index, clv_batch *batch) {
    const mesh_checker *check = user;
    verdict found;
    if (!judge(check, check->starts.at[index], check->starts.at[index + 1], &found)) return;
    const part *both[2];
    parts_of_pair(check, check->starts.at[index], both);
    const clv_clash_element *elements = check->job->elements.at;
    clv_clash clash = {found.kind, &elements[both[0]->element], &elements[both[1]->element],
                       .distance = rounded(check, found.distance / check->scale)};
    for (uint32_t axis = 0; axis < 3; axis++)
        clash.point[axis] = rounded(check, check->origin.at[axis] + found.point.at[axis] / check->scale);
    CLV_YIELD(batch, clash);
}

static void check_elements(void *user) {
    mesh_checker *check = user;
    clv_clash_job *job = check->job;
    if (!add_bodies(check) ||
        !clv_clash_candidates(job, clv_max(check->tolerance, check->clearance), &check->candidates) ||
        !group_candidates(check))
        return;
    CLV_COLLECT(&job->lasting, job->clashes, check->starts.count - 1, PAIRS_PER_TASK, judge_pair, check);
    check->done = true;
}

bool clv_clash_meshes(clv_clash_job *job) {
    mesh_checker check = {.job = job, .soups = clv_read_clash_models(job)};
    if (!check.soups) return false;
    check.first_elements = CLV_ALLOC(&job->arena, uint32_t, job->report.model_count);
    if (!check.first_elements) return CLV_NO_MEMORY(&job->context);
    choose_scale(&check);
    for (uint32_t i = 0; i < job->report.model_count; i++) add_elements(&check, i);
    if (!clv_fill_clash_sets(job)) return false;
    clv_run_with_threads(clv_thread_count(job->context.options), check_elements, &check);
    return check.done;
}
