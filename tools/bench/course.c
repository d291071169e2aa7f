#include "bench/course.h"

#include <cleave/compile.h>

#include <stdio.h>
#include <string.h>

enum { PARTS = 6, NOSE_FACETS = 4, MAX_CORNERS = 4 + NOSE_FACETS };

#define HALF_WIDTH 2048.0
#define DEPTH 32.0 /* of a block, under its foot */

/* The outline of a block, seen from the side: clockwise, and convex. Y is unused. */
typedef struct {
    clv_vec corners[MAX_CORNERS];
    uint32_t count;
} profile;

typedef struct {
    uint64_t *seed;
    const clv_move_options *walker;
    course *built;
    clv_arena arena;
    clv_bytes map;
    CLV_ARRAY(clv_vec3) triangles;
    double x, z; /* where the next part begins */
} course_builder;

static void add_corner(profile *outline, double x, double z) {
    outline->corners[outline->count++] = clv_xyz(x, 0, z);
}

static void add_text(course_builder *job, const char *text) {
    clv_bytes_append(&job->arena, &job->map, text, strlen(text));
}

/* A triangle of the mesh, or a side of a brush. */
static void add_side(course_builder *job, clv_vec a, clv_vec b, clv_vec c) {
    const clv_vec points[3] = {a, b, c};
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec own = points[i];
        const clv_vec at =
            clv_add(clv_widen(job->built->pose.origin), clv_turned_about(own, 2, job->built->pose.angles.y));
        char text[128];
        snprintf(text, sizeof text, "( %.17g %.17g %.17g ) ", at.x, at.y, at.z);
        add_text(job, text);
        CLV_PUSH(&job->arena, job->triangles, clv_narrow(own));
    }
    add_text(job, "stone 0 0 0 64 64\n");
}

static void add_block(course_builder *job, const profile *outline) {
    const clv_vec left = clv_xyz(0, HALF_WIDTH, 0), right = clv_xyz(0, -HALF_WIDTH, 0),
                  *at = outline->corners;
    add_text(job, "{\n");
    for (uint32_t i = 0; i < outline->count; i++) {
        const clv_vec from = at[i], to = at[(i + 1) % outline->count];
        add_side(job, clv_add(from, right), clv_add(from, left), clv_add(to, left));
        if (job->built->is_mesh) add_side(job, clv_add(to, left), clv_add(to, right), clv_add(from, right));
    }
    if (!job->built->is_mesh) {
        const clv_vec up = clv_xyz(0, 0, 64), on = clv_xyz(64, 0, 0);
        add_side(job, left, clv_add(left, on), clv_add(left, up));
        add_side(job, right, clv_add(right, up), clv_add(right, on));
    }
    add_text(job, "}\n");
}

static void add_slab(course_builder *job, clv_interval x, clv_interval z) {
    add_block(job, &(profile){{clv_xyz(x.low, 0, z.low), clv_xyz(x.low, 0, z.high),
                               clv_xyz(x.high, 0, z.high), clv_xyz(x.high, 0, z.low)},
                              4});
}

static double draw(course_builder *job, double low, double high) {
    return draw_number(job->seed, low, high);
}

/* Small figures are as likely as large ones. */
static double draw_scale(course_builder *job, double low, double high) {
    return low * pow(high / low, draw(job, 0, 1));
}

/* Of a face that is too steep to stand on. */
static double draw_run(course_builder *job, double rise) {
    return rise * draw(job, 0.1, 0.95);
}

typedef enum { SQUARE, CHAMFERED, LEANING, UNDERCUT, OPEN, ROUNDED, EDGE_KINDS } edge_kind;

/* With an edge of one of the first `kinds`. The floor before it runs on under it. Returns where its tread
 * begins. */
static double add_step(course_builder *job, double rise, double tread, edge_kind kinds) {
    const double x = job->x, z = job->z, top = z + rise, cut = draw_scale(job, 0.3, 0.9 * rise);
    double nose = x;
    profile outline = {.count = 0};
    const edge_kind kind = (edge_kind)draw(job, 0, kinds);
    const double bottom = kind == OPEN ? top - cut : z;
    add_corner(&outline, kind == UNDERCUT ? x + clv_min(draw_run(job, rise), tread / 2) : x, bottom);
    if (kind == CHAMFERED || kind == ROUNDED) add_corner(&outline, x, top - cut);
    for (uint32_t i = 1; kind == ROUNDED && i < NOSE_FACETS; i++) {
        const clv_sincos turn = clv_sincos_of(90.0 * i / NOSE_FACETS);
        add_corner(&outline, x + cut * (1 - turn.cosine), top - cut * (1 - turn.sine));
    }
    if (kind == ROUNDED) nose += cut;
    if (kind == CHAMFERED || kind == LEANING) nose += draw_run(job, kind == LEANING ? rise : cut);
    job->x = nose + tread;
    job->z = top;
    add_corner(&outline, nose, top);
    add_corner(&outline, job->x + DEPTH, top);
    add_corner(&outline, job->x + DEPTH, bottom);
    add_block(job, &outline);
    return nose;
}

static void add_ramp(course_builder *job) {
    const double run = draw(job, 8, 64), rise = run * draw(job, 0.05, 0.99), x = job->x, z = job->z;
    job->x += run;
    job->z += rise;
    add_block(job, &(profile){{clv_xyz(x, 0, z), clv_xyz(job->x, 0, job->z),
                               clv_xyz(job->x + DEPTH, 0, job->z), clv_xyz(job->x + DEPTH, 0, z)},
                              4});
}

/* A ledge in a doorway that is only just high enough, between two landings. */
static void add_doorway(course_builder *job, double rise) {
    const clv_box box = job->walker->box;
    const double landing = 2.0 * (box.max.x - box.min.x);
    add_slab(job, (clv_interval){job->x, job->x + landing + DEPTH}, (clv_interval){job->z - 1, job->z});
    job->x += landing;
    const double front = job->x, nose = add_step(job, rise, landing, EDGE_KINDS),
                 lintel = job->z + (box.max.z - box.min.z) + draw_scale(job, 0.25, 8);
    add_slab(job, (clv_interval){front, nose + 4}, (clv_interval){lintel, lintel + DEPTH});
}

static void add_parts(course_builder *job) {
    const double step = job->walker->step_height;
    add_slab(job, (clv_interval){-256, DEPTH}, (clv_interval){-DEPTH, 0});
    for (uint32_t i = 0; i < PARTS; i++) {
        const double kind = draw(job, 0, 1), rise = clv_min(draw(job, 0.1, 1.3), 1) * step;
        if (kind < 0.15)
            add_ramp(job);
        else if (kind < 0.25)
            add_doorway(job, rise);
        else
            add_step(job, rise, draw_scale(job, step / 10, 3 * step), EDGE_KINDS);
    }
    job->built->length = job->x + 48;
    job->built->height = job->z;
    add_slab(job, (clv_interval){job->x, job->x + 128 + DEPTH}, (clv_interval){job->z - 1, job->z});
    job->x += 96;
    /* Not rounded: part of that edge would be a floor, and within a step. */
    job->built->barrier = add_step(job, step + draw_scale(job, 0.25, 16), 64, ROUNDED);
}

static bool open_course(course_builder *job, clv_error *error) {
    course *built = job->built;
    if (job->arena.exhausted) return CLV_OUT_OF_MEMORY(error, NULL);
    if (!built->is_mesh) {
        clv_compile_options options = clv_compile_defaults();
        options.flags |= CLV_KEEP_OUTSIDE;
        options.light.enabled = false;
        options.vis = CLV_VIS_NONE;
        options.threads = 1;
        built->level = clv_compile_memory(job->map.at, job->map.count, "course.map", &options, error);
        if (!built->level) return false;
    }
    built->world = clv_world_create(built->level, error);
    if (!built->world || !built->is_mesh) return built->world != NULL;
    clv_body_options body = clv_body_defaults();
    body.pose = built->pose;
    body.mesh =
        &(clv_trimesh_source){job->triangles.at, NULL, job->triangles.count, job->triangles.count / 3, false};
    return clv_body_add(built->world, &body, error) != 0;
}

bool build_course(uint64_t *seed, const clv_move_options *walker, course *built) {
    course_builder job = {seed, walker, built, .x = 0};
    *built = (course){.is_mesh = draw(&job, 0, 1) < 0.5};
    if (draw(&job, 0, 1) < 0.7) built->pose.angles.y = (float)draw(&job, 0, 360);
    built->pose.origin = clv_narrow(clv_scale(draw_direction(seed), draw(&job, 0, 1000)));
    add_text(&job, "{\n\"classname\" \"worldspawn\"\n");
    add_parts(&job);
    add_text(&job, "}\n");
    clv_error error;
    const bool opened = open_course(&job, &error);
    if (!opened) report_failure(&error);
    clv_arena_free(&job.arena);
    return opened;
}

void free_course(course *built) {
    clv_world_free(built->world);
    clv_level_free(built->level);
}
