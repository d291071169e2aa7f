/* Boxes of points go down a model's tree, so that solid and large leaves cost almost nothing. */
#include "light/grid/open_points.h"

#include "base/bits.h"

#include <string.h>

/* Both ends are in it. */
typedef struct {
    int32_t low[3], high[3];
} point_box;

typedef struct {
    const clv_level *level;
    float lines[3][CLV_BRICK_SIDE]; /* in the model's coordinates */
    bool is_world, any_open;
    uint32_t *leaves;                                /* of each open point */
    uint16_t solid[CLV_BRICK_SIDE * CLV_BRICK_SIDE]; /* a bit for each point of a row along x */
} point_sorter;

static void mark(point_sorter *sort, uint32_t leaf, const point_box *box) {
    const uint32_t contents = sort->level->leaves.at[leaf].contents;
    const bool is_solid = contents == CLV_SOLID || contents == CLV_SKY;
    if (!is_solid && !sort->is_world) return;
    sort->any_open |= !is_solid;
    for (int32_t z = box->low[2]; z <= box->high[2]; z++)
        for (int32_t y = box->low[1]; y <= box->high[1]; y++) {
            const uint32_t row = clv_brick_index(0, (uint32_t)y, (uint32_t)z);
            if (is_solid)
                sort->solid[row / CLV_BRICK_SIDE] |= (uint16_t)((2u << box->high[0]) - (1u << box->low[0]));
            for (int32_t x = box->low[0]; !is_solid && x <= box->high[0]; x++)
                sort->leaves[row + (uint32_t)x] = leaf;
        }
}

/* The heights of a box's points over a plane. */
typedef struct {
    float low, high, rises[3]; /* from one end to the other, along each axis */
} box_heights;

static inline box_heights heights_of(const point_sorter *sort, const clv_level_plane *plane,
                                     const point_box *box) {
    const float normal[] = {plane->normal.x, plane->normal.y, plane->normal.z};
    box_heights made = {.low = -plane->dist};
    float span = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float first = normal[axis] * sort->lines[axis][box->low[axis]],
                    last = normal[axis] * sort->lines[axis][box->high[axis]];
        made.rises[axis] = last - first;
        made.low += first < last ? first : last;
        span += fabsf(last - first);
    }
    made.high = made.low + span;
    return made;
}

static void sort_box(point_sorter *sort, int32_t at, point_box box) {
    while (at >= 0) {
        const clv_node *node = &sort->level->nodes.at[at];
        const box_heights heights = heights_of(sort, &sort->level->planes.at[node->plane], &box);
        const bool in_front = heights.low >= CLV_SAMPLE_CLEARANCE;
        if (in_front || heights.high <= -CLV_SAMPLE_CLEARANCE) {
            at = node->children[!in_front];
            continue;
        }
        uint32_t axis = fabsf(heights.rises[1]) > fabsf(heights.rises[0]);
        if (fabsf(heights.rises[2]) > fabsf(heights.rises[axis])) axis = 2;
        const float rise = heights.rises[axis];
        if (!(fabsf(rise) > 0) || box.low[axis] == box.high[axis]) { /* all of it is on the plane */
            sort_box(sort, node->children[CLV_BACK], box);
            at = node->children[CLV_FRONT];
            continue;
        }
        /* The cut is where the plane crosses the box's middle line. */
        const float steps = (float)(box.high[axis] - box.low[axis]),
                    crossing = (rise - heights.low - heights.high) / (2 * rise) * steps;
        point_box lower = box;
        lower.high[axis] =
            box.low[axis] + (crossing > 0 ? (int32_t)(crossing < steps ? crossing : steps - 1) : 0);
        box.low[axis] = lower.high[axis] + 1;
        sort_box(sort, at, lower);
    }
    mark(sort, (uint32_t)~at, &box);
}

static void sort_by_model(point_sorter *sort, const clv_open_points *points, uint32_t model, clv_vec place,
                          point_box box) {
    const clv_vec origin = clv_sub(clv_widen(points->origin), place), step = clv_widen(points->step);
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < CLV_BRICK_SIDE; i++)
            sort->lines[axis][i] = (float)(origin.at[axis] + i * step.at[axis]);
    sort->is_world = !model;
    sort_box(sort, sort->level->models.at[model].roots[0], box);
}

static void sort_by_entities(point_sorter *sort, const clv_open_points *points,
                             const clv_lit_faces *lit_faces, point_box box) {
    const clv_bounds area = clv_brick_bounds(points);
    for (uint32_t cursor = 0, model = 0;
         (model = clv_next_model_in(lit_faces, &area, &cursor)) != CLV_NONE;) {
        const clv_placed_model *placed = &lit_faces->models[model];
        if (!clv_model_shades(&placed->rules, model, 0) || !(placed->rules.channels & CLV_DEFAULT_CHANNEL))
            continue;
        sort_by_model(sort, points, model, placed->origin, box);
    }
}

void clv_find_open_points(const clv_lighting *job, uint32_t brick, clv_open_points *points) {
    const clv_baked_grid *grid = job->grid;
    uint32_t leaves[CLV_BRICK_POINTS];
    point_sorter sort = {.level = job->level, .leaves = leaves};
    clv_vec origin = clv_widen(grid->shape.origin);
    point_box box = {0};
    for (uint32_t axis = 0; axis < 3; brick /= grid->size[axis++]) {
        const uint32_t first = brick % grid->size[axis] * CLV_BRICK_SIDE,
                       left = grid->shape.size[axis] - first;
        box.high[axis] = (left < CLV_BRICK_SIDE ? (int32_t)left : CLV_BRICK_SIDE) - 1;
        origin.at[axis] += first * clv_widen(grid->shape.step).at[axis];
    }
    points->origin = clv_narrow(origin);
    points->step = grid->shape.step;
    points->count = 0;
    sort_by_model(&sort, points, 0, clv_xyz(0, 0, 0), box);
    if (!sort.any_open) return;
    if (job->casters.has_solid_models) sort_by_entities(&sort, points, &job->lit_faces, box);
    memset(points->slots, UINT8_MAX, sizeof points->slots);
    for (uint32_t z = 0; z <= (uint32_t)box.high[2]; z++)
        for (uint32_t y = 0; y <= (uint32_t)box.high[1]; y++)
            for (uint32_t open = ((2u << box.high[0]) - 1) & ~(uint32_t)sort.solid[y + CLV_BRICK_SIDE * z];
                 open; open &= open - 1) {
                const uint8_t x = (uint8_t)clv_lowest_bit(open);
                const uint32_t at = clv_brick_index(x, y, z);
                points->slots[at] = (uint16_t)points->count;
                points->at[points->count++] = (clv_open_point){{x, (uint8_t)y, (uint8_t)z}, sort.leaves[at]};
            }
}
