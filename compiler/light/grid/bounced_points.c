#include "light/grid/bounced_points.h"

#include "light/bake/tile_work.h"

#include <string.h>

/* No difference is too great, so a brick asks for the same points in the same order whatever its light. */
static const clv_coarseness for_bounce = {.stride = 4, .difference = INFINITY, .extension = 2};

typedef CLV_ARRAY(clv_vec3) point_list;

static void list_points(void *user, clv_light_field *field, const uint16_t *slots, uint32_t count) {
    point_list *list = user;
    for (uint32_t i = 0; i < count; i++)
        CLV_PUSH(&field->worker->scratch, *list, clv_point_position(field->points, slots[i]));
}

static void choose_in_brick(void *user, clv_light_worker *worker, uint32_t brick) {
    point_list *list = (point_list *)user + brick;
    clv_open_points points;
    clv_find_open_points(worker->job, brick, &points);
    if (!points.count) return;
    CLV_WIDE(clv_fill_field)
    (&(clv_light_field){.worker = worker, .points = &points}, for_bounce, list_points, list);
    list->at = clv_duplicate(worker->arena, list->at, list->count * sizeof *list->at);
}

bool CLV_WIDE(clv_bounce_to_grid)(clv_arena *arena, const clv_lighting *job, const clv_solved_bounce *solved,
                                  clv_bounced_points *bounced) {
    const uint32_t bricks = clv_brick_count(job->grid);
    point_list *lists = CLV_ZEROED(arena, point_list, bricks);
    uint32_t *firsts = CLV_ALLOC(arena, uint32_t, bricks), count = 0;
    if (!lists || !firsts ||
        !CLV_WIDE(clv_run_pass)(arena, job,
                                (clv_light_pass){.count = bricks, .task = choose_in_brick, .user = lists}))
        return false;
    for (uint32_t i = 0; i < bricks; count += lists[i++].count) firsts[i] = count;
    clv_vec3 *points = CLV_ALLOC(arena, clv_vec3, count);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < bricks; i++)
        if (lists[i].count) memcpy(points + firsts[i], lists[i].at, lists[i].count * sizeof *points);
    bounced->firsts = firsts;
    return CLV_WIDE(clv_bounce_at_points)(arena, job, solved->buffers, solved->transport, solved->bounce,
                                          points, count, &bounced->light);
}

/* Light from all round adds up, as that of lamps does. It is as directed as opposite sides differ. */
static clv_point_value value_of(const clv_ambient_cube *cube) {
    const clv_f8 sums = (cube->x + cube->y + cube->z) * CLV_FREE_COSINE;
    const clv_vec3 colour = scaled(lane3(cube, CLV_CUBE_ALL_ROUND), CLV_FREE_COSINE),
                   toward = {sums[0] - sums[3], sums[1] - sums[4], sums[2] - sums[5]};
    return (clv_point_value){colour.x, colour.y, colour.z, 0, toward.x, toward.y, toward.z, 0};
}

typedef struct {
    const clv_bounce *light;
    uint32_t next;
} point_reader;

static void read_points(void *user, clv_light_field *field, const uint16_t *slots, uint32_t count) {
    point_reader *read = user;
    CLV_EACH (const clv_probe_light, light, *read->light) {
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t cube = light->slots[read->next + i];
            clv_point_value *values =
                cube == CLV_NONE ? NULL : CLV_WIDE(clv_field_values)(field, light->style, CLV_ADDS);
            if (values) values[slots[i]] = value_of(&light->cubes[cube]);
        }
    }
    read->next += count;
}

void CLV_WIDE(clv_fill_with_bounce)(clv_light_field *field, const clv_bounced_points *bounced,
                                    uint32_t brick) {
    if (!bounced->light.count) return;
    CLV_WIDE(clv_fill_field)
    (field, for_bounce, read_points, &(point_reader){&bounced->light, bounced->firsts[brick]});
}
