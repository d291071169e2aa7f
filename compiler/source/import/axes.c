#include "source/import/axes.h"

/* A model without its strays: triangles that were left far from the rest by mistake, or as survey marks. */
typedef struct {
    clv_bounds bounds;
    clv_vec facing; /* its area as seen along each axis */
    uint32_t strays;
} model_body;

typedef struct {
    double key;
    uint32_t triangle;
} ranked_triangle;

static int by_key(const void *a, const void *b) {
    const ranked_triangle *x = a, *y = b;
    return x->key != y->key ? (x->key > y->key) - (x->key < y->key)
                            : (x->triangle > y->triangle) - (x->triangle < y->triangle);
}

/* By how far they reach from the median of some of their corners. */
static void rank_by_reach(const clv_soup *soup, ranked_triangle *ranked) {
    enum { SAMPLES = 1024 };
    const uint32_t count = soup->triangles.count, step = count / SAMPLES + 1,
                   samples = (count - 1) / step + 1;
    clv_vec middle = clv_xyz(0, 0, 0);
    for (uint32_t axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < samples; i++)
            ranked[i] = (ranked_triangle){clv_soup_corner(soup, i * step, i % 3).at[axis], i};
        clv_sort(ranked, samples, sizeof *ranked, by_key);
        middle.at[axis] = ranked[samples / 2].key;
    }
    for (uint32_t i = 0; i < count; i++) {
        ranked[i] = (ranked_triangle){0, i};
        for (uint32_t corner = 0; corner < 3; corner++)
            ranked[i].key = clv_max(ranked[i].key, clv_distance(middle, clv_soup_corner(soup, i, corner)));
    }
    clv_sort(ranked, count, sizeof *ranked, by_key);
}

/* Strays reach twice as far as any of the rest. They are one or two, or else specks at that distance, as the
 * plain walls around a detailed chair are not. */
static uint32_t count_strays(const clv_soup *soup, const ranked_triangle *ranked) {
    const uint32_t count = soup->triangles.count;
    uint32_t strays = 0;
    double area = 0;
    for (uint32_t outer = 1; 2 * outer < count; outer++) {
        const ranked_triangle *next = &ranked[count - outer];
        area += clv_length(clv_soup_area_vector(soup, next->triangle)) / 2;
        if (outer > 2 && area > next->key * next->key / 100) break;
        if (next->key > 2 * next[-1].key) strays = outer;
    }
    return strays;
}

/* With no memory to spare, nothing is a stray. */
static model_body body_of(const clv_soup *soup) {
    clv_arena scratch = {0};
    ranked_triangle *ranked = CLV_ALLOC(&scratch, ranked_triangle, soup->triangles.count);
    if (ranked) rank_by_reach(soup, ranked);
    model_body body = {clv_no_bounds(), .strays = ranked ? count_strays(soup, ranked) : 0};
    for (uint32_t i = 0; i < soup->triangles.count - body.strays; i++) {
        const uint32_t triangle = ranked ? ranked[i].triangle : i;
        body.facing = clv_add(body.facing, clv_abs(clv_soup_area_vector(soup, triangle)));
        for (uint32_t corner = 0; corner < 3; corner++)
            clv_bounds_add(&body.bounds, clv_soup_corner(soup, triangle, corner));
    }
    clv_arena_free(&scratch);
    return body;
}

/* Buildings are wider than tall, and have more floor than wall in any one direction. The format's
 * convention holds unless both say otherwise. */
static clv_up_axis guess_up(const clv_soup *soup, const model_body *body) {
    const uint32_t usual = soup->up == CLV_UP_Y ? 1 : 2, other = 3 - usual;
    const clv_vec size = clv_bounds_size(&body->bounds), facing = body->facing;
    if (size.at[other] >= 0.8 * size.at[usual] || facing.at[other] <= facing.at[usual]) return soup->up;
    return soup->up == CLV_UP_Y ? CLV_UP_Z : CLV_UP_Y;
}

void clv_settle_axes(const clv_soup *soup, clv_context *context, clv_mesh_axes *frame) {
    static const struct {
        const char *name;
        double per_metre;
    } units[] = {{"metres", 1}, {"centimetres", 100}, {"millimetres", 1000}};
    enum { METRES, CENTIMETRES, MILLIMETRES };
    const bool guesses = !soup->states_frame && (frame->up == CLV_UP_AUTO || frame->scale == 0);
    const model_body body = guesses ? body_of(soup) : (model_body){.bounds = soup->bounds};
    if (body.strays)
        clv_note(context, 0, "the guesses leave out %u of its triangles, far from the rest", body.strays);
    if (frame->up == CLV_UP_AUTO) {
        frame->up = soup->states_frame ? soup->up : guess_up(soup, &body);
        if (!soup->states_frame)
            clv_note(context, 0, "the file does not say which way is up; the guess is %c (--up overrides it)",
                     frame->up == CLV_UP_Y ? 'Y' : 'Z');
    }
    if (frame->scale != 0) return;
    const clv_vec size = clv_abs(clv_upright(frame, clv_bounds_size(&body.bounds)));
    /* No room is under 2 metres high, and few sites are 2 kilometres long. */
    size_t unit = METRES;
    if (!soup->states_frame && (size.z >= 200 || clv_length(size) >= 2000))
        unit = size.z >= 2000 ? MILLIMETRES : CENTIMETRES;
    frame->scale = CLV_METRE / units[unit].per_metre;
    if (!soup->states_frame)
        clv_note(
            context, 0,
            "the file does not say its units; the guess is %s, which makes it %.1f by %.1f m and %.1f m high "
            "(--scale overrides it)",
            units[unit].name, size.x / units[unit].per_metre, size.y / units[unit].per_metre,
            size.z / units[unit].per_metre);
}

bool clv_apply_axes(const clv_mesh_axes *frame, clv_context *context, clv_soup *soup) {
    CLV_EACH (clv_soup_vertex, vertex, soup->vertices) {
        vertex->position = clv_to_map(frame, vertex->position);
        vertex->normal = clv_narrow(clv_upright(frame, clv_widen(vertex->normal)));
    }
    CLV_EACH (clv_soup_node, node, soup->nodes) {
        node->origin = clv_to_map(frame, node->origin);
        for (uint32_t i = 0; i < 3; i++)
            node->axes[i] = clv_scale(clv_upright(frame, node->axes[i]), frame->scale);
    }
    CLV_EACH (clv_soup_light, light, soup->lights) {
        light->position = clv_to_map(frame, light->position);
        light->direction = clv_upright(frame, light->direction);
        light->range *= frame->scale;
    }
    const clv_vec ends[2] = {clv_to_map(frame, soup->bounds.min), clv_to_map(frame, soup->bounds.max)};
    soup->bounds = clv_bounds_of(ends, 2);
    const double size = clv_length(clv_bounds_size(&soup->bounds));
    if (size >= CLV_HAIRLINE && clv_max(clv_length(ends[0]), clv_length(ends[1])) < CLV_WORLD_LIMIT / 2)
        return true;
    return CLV_REFUSE(
        context, 0, "at a scale of %g the model is %g map units across, which is too %s; give another scale",
        frame->scale, size, size < CLV_HAIRLINE ? "small" : "large or too far out");
}
