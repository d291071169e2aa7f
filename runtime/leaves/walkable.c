/* A model's solid surface as triangles, for a builder of navigation meshes. */
#include "base/error.h"
#include "base/table.h"
#include "leaves/grown_brushes.h"
#include "leaves/leaf_cells.h"
#include "level/level.h"

#include <cleave/space.h>

typedef struct {
    clv_walkable given; /* first, so that a pointer to it is one to the whole */
    clv_arena arena;
} kept_walkable;

typedef struct {
    const clv_level *level;
    clv_walkable_options options;
    clv_arena arena, scratch;
    CLV_ARRAY(clv_vec3) vertices;
    CLV_ARRAY(int32_t) indices;
    clv_bytes areas;
    clv_table by_place;
    clv_vec normal;    /* of the polygon in hand */
    clv_outlines open; /* its pieces that face open leaves */
    bool any_shut;
    clv_arena pieces;
} walkable_job;

clv_walkable_options clv_walkable_defaults(void) {
    return (clv_walkable_options){.mask = CLV_BLOCKS_PLAYER, .steepest = 0.7f, .y_up = true};
}

static int32_t add_vertex(walkable_job *job, clv_vec point) {
    const clv_vec3 place = clv_narrow(job->options.y_up ? clv_xyz(point.x, point.z, -point.y) : point);
    const uint64_t key = clv_hash_bytes(&place, sizeof place);
    uint32_t index = clv_table_find_item(&job->by_place, key, job->vertices.at, &place, sizeof place);
    if (index == CLV_NONE) {
        index = job->vertices.count;
        if (CLV_PUSH(&job->scratch, job->vertices, place))
            clv_table_add(&job->scratch, &job->by_place, key, index);
    }
    return (int32_t)index;
}

static void add_polygon(walkable_job *job, const clv_vec *points, uint32_t count, bool is_walkable) {
    for (uint32_t i = 2; i < count; i++) {
        const clv_vec corners[3] = {points[0], points[i - 1], points[i]};
        const clv_bounds bounds = clv_bounds_of(corners, 3);
        if (clv_length(clv_area_vector(corners, 3)) <= CLV_TOUCHING * clv_length(clv_bounds_size(&bounds)))
            continue;
        for (uint32_t j = 0; j < 3; j++) {
            const int32_t index = add_vertex(job, corners[j]);
            CLV_PUSH(&job->scratch, job->indices, index);
        }
        CLV_PUSH(&job->scratch, job->areas, is_walkable ? CLV_WALKABLE : CLV_NOT_WALKABLE);
    }
}

static void sort_piece(void *context, const clv_winding *piece, uint32_t leaf) {
    walkable_job *job = context;
    if (clv_winding_width(piece) < CLV_WELD) return;
    const clv_level *level = job->level;
    if (level->solid_by_brushes && !clv_is_open(level->leaves.at[leaf].contents))
        leaf = clv_level_leaf_at(level,
                                 clv_narrow(clv_along(clv_winding_centre(piece), job->normal, CLV_SHAVED)));
    if (clv_is_open(level->leaves.at[leaf].contents))
        CLV_PUSH(&job->pieces, job->open, (clv_outline){.winding = piece});
    else
        job->any_shut = true;
}

/* Only what reaches outside the level is cut up. */
static void add_side(walkable_job *job, const clv_winding *side) {
    job->normal = clv_unit(clv_area_vector(side->points, side->count));
    const bool is_walkable = job->normal.z >= job->options.steepest;
    job->open = (clv_outlines){0};
    job->any_shut = false;
    if (!job->options.model) clv_cut_by_leaves(&job->pieces, job->level, side, sort_piece, job);
    if (!job->any_shut) add_polygon(job, side->points, side->count, is_walkable);
    for (uint32_t i = 0; job->any_shut && i < job->open.count; i++)
        add_polygon(job, job->open.at[i].winding->points, job->open.at[i].winding->count, is_walkable);
    clv_arena_rewind(&job->pieces, (clv_mark){0});
}

/* It stops bodies from both sides, so the one that counts is the upper. */
static void add_loose_triangle(walkable_job *job, const clv_triangle *triangle) {
    clv_vec corners[3] = {clv_widen(triangle->corners[0]), clv_widen(triangle->corners[1]),
                          clv_widen(triangle->corners[2])};
    const double upward = clv_unit(clv_area_vector(corners, 3)).z;
    if (upward < 0) {
        corners[1] = corners[2];
        corners[2] = clv_widen(triangle->corners[1]);
    }
    const clv_vec middle = clv_scale(clv_add(clv_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
    const clv_vec3 above = clv_narrow(clv_along(middle, clv_axis(2), CLV_DRAWN_OFF_BRUSH));
    const bool is_buried =
        !job->options.model && clv_level_all_contents_at(job->level, above) & job->options.mask;
    add_polygon(job, corners, 3, fabs(upward) >= job->options.steepest && !is_buried);
}

static void add_surfaces(walkable_job *job) {
    const clv_collision *collision = &job->level->collision;
    clv_outlines sides = {0};
    clv_outline_brushes(&job->scratch, job->level, job->options.model, job->options.mask, &sides);
    CLV_EACH (const clv_outline, side, sides) add_side(job, side->winding);
    for (uint32_t i = 0; i < collision->triangles.count; i++) {
        const clv_triangle *triangle = &collision->triangles.at[i];
        const clv_triangle_traits traits =
            collision->triangle_traits.count
                ? collision->triangle_traits.at[i]
                : (clv_triangle_traits){CLV_SOLID, clv_model_of_face(job->level, triangle->face),
                                        .stops = CLV_STOPS_BOXES};
        if (traits.model == job->options.model && traits.contents & job->options.mask &&
            traits.stops & CLV_STOPS_BOXES)
            add_loose_triangle(job, triangle);
    }
}

static clv_walkable keep_lists(walkable_job *job) {
    const clv_level *level = job->level;
    clv_box bounds = job->vertices.count ? clv_no_box() : (clv_box){0};
    CLV_EACH (const clv_vec3, vertex, job->vertices) clv_box_join(&bounds, (clv_box){*vertex, *vertex});
    return (clv_walkable){
        clv_duplicate(&job->arena, job->vertices.at, job->vertices.count * sizeof *job->vertices.at),
        clv_duplicate(&job->arena, job->indices.at, job->indices.count * sizeof *job->indices.at),
        clv_duplicate(&job->arena, job->areas.at, job->areas.count),
        job->vertices.count,
        job->areas.count,
        bounds,
        .lacks_clip = job->options.mask & CLV_CLIP && level->collision_derived && !level->solid_by_brushes};
}

clv_walkable *clv_walkable_create(const clv_level *level, const clv_walkable_options *options,
                                  clv_error *error) {
    if (options->model >= level->models.count) {
        (void)CLV_BAD_INPUT(error, level->name, 0, "the level has no model %u", options->model);
        return NULL;
    }
    if (!(options->steepest > 0 && options->steepest <= 1)) {
        (void)CLV_BAD_INPUT(error, NULL, 0, "the steepest floor's cosine must be above 0, and at most 1");
        return NULL;
    }
    walkable_job job = {.level = level, .options = *options};
    add_surfaces(&job);
    const clv_walkable given = keep_lists(&job);
    kept_walkable *kept = CLV_ALLOC(&job.arena, kept_walkable, 1);
    clv_arena_retire(&job.pieces, &job.arena);
    clv_arena_retire(&job.scratch, &job.arena);
    if (kept && !job.arena.exhausted) {
        *kept = (kept_walkable){given, job.arena};
        return &kept->given;
    }
    clv_arena_free(&job.arena);
    (void)CLV_OUT_OF_MEMORY(error, level->name);
    return NULL;
}

void clv_walkable_free(clv_walkable *walkable) {
    if (!walkable) return;
    clv_arena arena = ((kept_walkable *)walkable)->arena;
    clv_arena_free(&arena);
}
