#include "brushes/clearance.h"

/* How far a box reaches past its cube, at most. */
enum { REACH = 64 };

/* A level whose pieces overlap more cubes than this, for each cube and piece that it has, goes without. */
enum { MOST_TRIMS = 32 };

typedef struct {
    int32_t min[3], max[3];
} whole_box;

typedef struct {
    const clv_solid_map *map;
    clv_clearance *boxes;
    int32_t size[3];
    int32_t *middles[3]; /* of the cubes along each axis */
    int32_t reach;       /* of a box from its middle */
    uint64_t trims_left;
} clearing;

static int32_t whole(double value) {
    return (int32_t)clv_clamp(value, INT16_MIN, INT16_MAX);
}

static void open_boxes(const clearing *job) {
    const clv_solid_map *map = job->map;
    const int32_t reach = job->reach;
    uint32_t cube = 0;
    for (int32_t k = 0; k < job->size[2]; k++) {
        for (int32_t j = 0; j < job->size[1]; j++) {
            const int32_t y = job->middles[1][j], z = job->middles[2][k];
            for (int32_t i = 0; i < job->size[0]; i++, cube++) {
                const int32_t x = job->middles[0][i];
                if (!clv_solid_under(map, map->starts[cube], (clv_vec3){(float)x, (float)y, (float)z}))
                    job->boxes[cube] =
                        (clv_clearance){{(int16_t)(x - reach), (int16_t)(y - reach), (int16_t)(z - reach)},
                                        {(int16_t)(x + reach), (int16_t)(y + reach), (int16_t)(z + reach)}};
            }
        }
    }
}

/* Moves in the one side that keeps farthest from the middle. */
static void trim(clv_clearance *box, const int32_t middle[3], const whole_box *piece) {
    bool meets = box->min[0] != box->max[0];
    for (uint32_t axis = 0; axis < 3; axis++)
        meets &= (piece->min[axis] < box->max[axis]) & (piece->max[axis] > box->min[axis]);
    if (!meets) return;
    int32_t widest = 0;
    uint32_t chosen = CLV_NONE;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const int32_t ahead = piece->min[axis] - middle[axis], behind = middle[axis] - piece->max[axis],
                      gap = ahead > behind ? ahead : behind;
        if (gap > widest) widest = gap, chosen = axis;
    }
    if (chosen == CLV_NONE)
        *box = (clv_clearance){{0}, {0}};
    else if (piece->min[chosen] > middle[chosen])
        box->max[chosen] = (int16_t)piece->min[chosen];
    else
        box->min[chosen] = (int16_t)piece->max[chosen];
}

/* False once that has been too much work. */
static bool keep_out(clearing *job, clv_bounds bounds) {
    const clv_solid_map *map = job->map;
    const clv_vec origin = clv_widen(map->origin);
    whole_box piece, cubes;
    uint64_t trims = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        piece.min[axis] = whole(floor(bounds.min.at[axis]));
        piece.max[axis] = whole(ceil(bounds.max.at[axis]));
        const double low = (piece.min[axis] - job->reach - 1 - origin.at[axis]) * map->per_unit + 0.5,
                     high = (piece.max[axis] + job->reach + 1 - origin.at[axis]) * map->per_unit + 0.5;
        cubes.min[axis] = (int32_t)clv_clamp(low, 0, job->size[axis]);
        cubes.max[axis] = (int32_t)clv_clamp(high, cubes.min[axis], job->size[axis]);
        trims *= (uint64_t)(cubes.max[axis] - cubes.min[axis]);
    }
    if (trims > job->trims_left) return false;
    job->trims_left -= trims;
    for (int32_t z = cubes.min[2]; z < cubes.max[2]; z++) {
        for (int32_t y = cubes.min[1]; y < cubes.max[1]; y++) {
            clv_clearance *row = job->boxes + (map->row * (uint32_t)y + map->layer * (uint32_t)z);
            for (int32_t x = cubes.min[0]; x < cubes.max[0]; x++)
                if (row[x].min[0] != row[x].max[0])
                    trim(&row[x],
                         (const int32_t[]){job->middles[0][x], job->middles[1][y], job->middles[2][z]},
                         &piece);
        }
    }
    return true;
}

static bool keep_out_pieces(clearing *job, const clv_level *level) {
    const clv_collision *collision = &level->collision;
    CLV_EACH (const clv_brush, brush, collision->brushes)
        if (brush->model == 0 && brush->contents & ~(uint32_t)CLV_PASSABLE &&
            !keep_out(job, clv_widen_box(brush->bounds)))
            return false;
    /* A triangle may have a thin solid behind it. */
    CLV_EACH (const clv_triangle, triangle, collision->triangles)
        if (!keep_out(job, clv_bounds_padded(clv_widen_box(clv_box_of_triangle(triangle->corners)),
                                             CLV_SHEET_ON_PLANE)))
            return false;
    return true;
}

/* False where a box could not be told in its whole numbers. */
static bool find_middles(clv_arena *scratch, clearing *job) {
    const clv_vec origin = clv_widen(job->map->origin), size = clv_widen(job->map->size);
    const double side = 1.0 / job->map->per_unit, reach = side / 2 + REACH;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(origin.at[axis] - reach > INT16_MIN &&
              origin.at[axis] + size.at[axis] * side + reach < INT16_MAX))
            return false;
        job->size[axis] = (int32_t)size.at[axis];
        job->middles[axis] = CLV_ALLOC(scratch, int32_t, (size_t)job->size[axis]);
        if (!job->middles[axis]) return false;
        for (int32_t i = 0; i < job->size[axis]; i++)
            job->middles[axis][i] = whole(origin.at[axis] + (i + 0.5) * side);
    }
    job->reach = (int32_t)reach;
    return true;
}

void clv_find_clearances(clv_level *level) {
    clv_solid_map *map = &level->collision.index.solid;
    if (!map->starts) return;
    const size_t count = map->layer * (size_t)map->size.z;
    clearing job = {map, .trims_left = MOST_TRIMS * ((uint64_t)count + level->collision.brushes.count +
                                                     level->collision.triangles.count)};
    clv_arena scratch = {0};
    if (find_middles(&scratch, &job)) job.boxes = CLV_ZEROED(&level->arena, clv_clearance, count);
    if (job.boxes) open_boxes(&job);
    if (job.boxes && keep_out_pieces(&job, level)) map->clearances = job.boxes;
    clv_arena_retire(&scratch, &level->arena);
}
