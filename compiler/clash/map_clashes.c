/* In a .map, brushes overlap on purpose. What is wrong is a brush that is there twice, or two faces
 * in one place that look different. */
#include "base/files.h"
#include "base/text.h"
#include "clash/choice.h"
#include "level/faces.h"
#include "source/mesh/overlaps.h"
#include "source/read_scene.h"
#include "support/encoding.h"

typedef struct {
    const clv_scene_brush *brush;
    const clv_scene_model *model;
    uint32_t element; /* the job's */
} placed_brush;

typedef struct {
    clv_clash_job *job;
    clv_arena scratch;
    clv_scene scene;
    clv_level *level; /* tells which places can be seen */
} map_checker;

/* The brush as fans of triangles, for a viewer to draw. */
static void add_element(clv_clash_job *job, const clv_scene *scene, const placed_brush *placed) {
    const clv_polyhedron *shape = &placed->brush->shape;
    CLV_ARRAY(clv_vec3) corners = {0};
    for (uint32_t side = 0; side < shape->cell.plane_count; side++)
        for (uint32_t i = 2; shape->sides[side] && i < shape->sides[side]->count; i++)
            for (uint32_t corner = 0; corner < 3; corner++)
                CLV_PUSH(&job->lasting, corners,
                         clv_narrow(clv_add(shape->sides[side]->points[corner ? i - 2 + corner : 0],
                                            placed->model->origin)));
    const uint32_t line = scene->elements.at[placed->brush->element].line;
    const char *owner =
        placed->model->classname ? clv_as_utf8(&job->lasting, placed->model->classname) : "world";
    const char *name = owner ? clv_text_format(&job->lasting, "%s brush at line %u", owner, line) : NULL;
    clv_add_clash_element(job, (clv_clash_element){name, "", line, corners.at, corners.count / 3,
                                                   .class_name = owner, .storey = ""});
}

static bool add_bodies(map_checker *check) {
    clv_clash_job *job = check->job;
    CLV_EACH (const clv_scene_model, model, check->scene.models) {
        CLV_EACH (const clv_scene_brush, brush, model->brushes) {
            if (clv_level_element(check->level, brush->element).name[0]) continue; /* a placed mesh's */
            const placed_brush placed = {brush, model, job->elements.count};
            const clv_bounds *bounds = &brush->shape.cell.bounds;
            clv_body_options options = clv_body_defaults();
            options.volume = (clv_volume){CLV_AABB, .box = clv_narrow_bounds(*bounds)};
            options.pose.origin = clv_narrow(model->origin);
            options.user = clv_duplicate(&job->arena, &placed, sizeof placed);
            add_element(job, &check->scene, &placed);
            if (job->arena.exhausted || job->lasting.exhausted) return CLV_NO_MEMORY(&job->context);
            if (!clv_body_add(job->world, &options, job->context.error)) return false;
        }
    }
    return true;
}

static bool is_trigger(const placed_brush *placed) {
    return placed->model->classname && clv_name_starts(placed->model->classname, "trigger_");
}

static bool lies_within(const placed_brush *inner, const placed_brush *outer) {
    const clv_cell *own = &inner->brush->shape.cell, *other = &outer->brush->shape.cell;
    const clv_vec offset = clv_sub(inner->model->origin, outer->model->origin);
    for (const clv_plane *plane = other->planes; plane < other->planes + other->plane_count; plane++)
        if (clv_heights(plane, own->corners, own->corner_count).high + clv_dot(plane->normal, offset) >
            CLV_WELD)
            return false;
    return true;
}

/* A clip brush or a trigger may well have the shape of something else. */
static bool are_duplicates(const placed_brush *a, const placed_brush *b) {
    return clv_kind_contents(a->brush->kind) == clv_kind_contents(b->brush->kind) &&
           (a->model == b->model || (!is_trigger(a) && !is_trigger(b))) && lies_within(a, b) &&
           lies_within(b, a);
}

static bool look_alike(const clv_scene *scene, uint32_t first, uint32_t second, const clv_winding *polygon) {
    const clv_mapping *a = &scene->mappings.at[first], *b = &scene->mappings.at[second];
    return a->material == b->material &&
           clv_mappings_align(a, b, &scene->materials.at[a->material].texture, polygon, CLV_SAME_TEXEL);
}

/* Where two sides overlap in one plane and face one way, in the first one's model; or NULL. */
static const clv_winding *flush_overlap(map_checker *check, const placed_brush *const both[2],
                                        const uint32_t sides[2]) {
    const clv_polyhedron *a = &both[0]->brush->shape, *b = &both[1]->brush->shape;
    const clv_plane *plane = &a->cell.planes[sides[0]];
    if (clv_dot(plane->normal, b->cell.planes[sides[1]].normal) < CLV_SAME_FACING) return NULL;
    const clv_winding *theirs = b->sides[sides[1]];
    const clv_vec offset = clv_sub(both[1]->model->origin, both[0]->model->origin);
    clv_winding *moved = clv_winding_new(&check->scratch, theirs->count);
    for (uint32_t i = 0; moved && i < theirs->count; i++)
        moved->points[moved->count++] = clv_add(theirs->points[i], offset);
    const clv_winding *shared =
        clv_within_outline(&check->scratch, moved, a->sides[sides[0]], plane->normal, NULL);
    if (!shared || clv_winding_width(shared) < CLV_HAIRLINE) return NULL;
    const clv_interval heights = clv_winding_heights(shared, plane);
    return clv_max(heights.high, -heights.low) <= CLV_WELD ? shared : NULL;
}

/* Tries the polygon's centre, then a point near each corner, for one with open space before it. */
static bool find_seen_point(const map_checker *check, const clv_winding *polygon, clv_vec normal,
                            clv_vec origin, clv_vec *point) {
    const clv_vec centre = clv_winding_centre(polygon);
    for (uint32_t i = 0; i <= polygon->count; i++) {
        *point = clv_add(i ? clv_lerp(centre, polygon->points[i - 1], 0.9) : centre, origin);
        const clv_vec3 before = clv_narrow(clv_along(*point, normal, CLV_HAIRLINE));
        if (!(clv_level_contents_at(check->level, before) & CLV_BLOCKS_SIGHT)) return true;
    }
    return false;
}

/* Two sides of one model that look alike become one face. */
static bool flickers(map_checker *check, const placed_brush *const both[2], const uint32_t sides[2],
                     clv_vec *point) {
    const uint32_t first = both[0]->brush->sides[sides[0]].mapping,
                   second = both[1]->brush->sides[sides[1]].mapping;
    if (first == CLV_NONE || second == CLV_NONE) return false;
    const clv_winding *shared = flush_overlap(check, both, sides);
    if (!shared || (both[0]->model == both[1]->model && look_alike(&check->scene, first, second, shared)))
        return false;
    return find_seen_point(check, shared, both[0]->brush->shape.cell.planes[sides[0]].normal,
                           both[0]->model->origin, point);
}

static bool find_flicker(map_checker *check, const placed_brush *const both[2], clv_vec *point) {
    /* A solid side wins over a liquid's or the sky's, by design. */
    if (is_trigger(both[0]) || is_trigger(both[1]) ||
        (both[0]->model == both[1]->model &&
         clv_kind_contents(both[0]->brush->kind) != clv_kind_contents(both[1]->brush->kind)))
        return false;
    for (uint32_t i = 0; i < both[0]->brush->shape.cell.plane_count; i++)
        for (uint32_t j = 0; j < both[1]->brush->shape.cell.plane_count; j++)
            if (flickers(check, both, (uint32_t[]){i, j}, point)) return true;
    return false;
}

static void judge(map_checker *check, const clv_pair *pair) {
    clv_clash_job *job = check->job;
    const placed_brush *a = clv_body_describe(job->world, pair->a).user,
                       *b = clv_body_describe(job->world, pair->b).user;
    if (!clv_pair_is_checked(job, &job->elements.at[a->element], &job->elements.at[b->element])) return;
    const bool in_order = job->elements.at[a->element].line <= job->elements.at[b->element].line;
    const placed_brush *const both[2] = {in_order ? a : b, in_order ? b : a};
    clv_vec point = clv_add(clv_bounds_centre(&a->brush->shape.cell.bounds), a->model->origin);
    const bool doubled = are_duplicates(a, b);
    if (doubled || find_flicker(check, both, &point)) {
        clv_clash clash = {doubled ? CLV_CLASH_DUPLICATE : CLV_CLASH_FLICKER,
                           &job->elements.at[both[0]->element], .b = &job->elements.at[both[1]->element]};
        for (uint32_t axis = 0; axis < 3; axis++) clash.point[axis] = round(10 * point.at[axis]) / 10 + 0.0;
        CLV_PUSH(&job->lasting, job->clashes, clash);
    }
    clv_arena_rewind(&check->scratch, (clv_mark){0});
}

bool clv_clash_map(clv_clash_job *job) {
    clv_compile_options options = job->options->reading;
    options.observer = (clv_observer){0};
    options.vis = CLV_VIS_NONE;
    options.light.enabled = options.strict = false;
    options.allow_leaks = true;
    clv_context silent = clv_context_start(&options, job->context.file, job->context.error);
    map_checker check = {.job = job, .level = clv_compile(silent.file, &options, silent.error)};
    job->models->scale = 1;
    job->models->up = CLV_UP_Z;
    clv_span text;
    clv_pairs pairs = {0};
    const bool done = check.level && clv_read_file(&job->arena, silent.file, &text, silent.error) &&
                      clv_scene_read(&job->arena, &job->arena, text, &silent, &check.scene) &&
                      add_bodies(&check) && clv_fill_clash_sets(job) &&
                      clv_clash_candidates(job, CLV_WELD, &pairs);
    CLV_EACH (const clv_pair, pair, pairs) judge(&check, pair);
    clv_level_free(check.level);
    clv_arena_retire(&check.scratch, &job->arena);
    return done;
}
