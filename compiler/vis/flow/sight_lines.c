/* Lines that prove pairs visible. A mistake here can only leave a pair visible. */
#include "vis/flow/flow.h"

enum {
    RING_CHECK = 256, /* clusters that a line is followed through, between checks for a ring */
    MAX_CHOICES = 63, /* portals of one cluster that a line may be aimed at */
};

/* From 0 up to 1, by Knuth's 64-bit linear congruential generator. */
CLV_HOT float uniform(worker *k) {
    k->random = k->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (float)(int32_t)(k->random >> 40) * 0x1p-24f;
}

CLV_HOT uint32_t random_below(worker *k, uint32_t count) {
    (void)uniform(k);
    return (uint32_t)((k->random >> 32) * count >> 32);
}

/* Biased toward edges and corners, where the hard sight lines are. */
CLV_HOT clv_vec3 random_point(worker *k, const window *shape) {
    clv_vec3 sum = {0};
    float total = 0;
    for (uint32_t n = 0, i = random_below(k, shape->count); n < 3; n++, i = clv_next(i, shape->count)) {
        const float u = uniform(k), cube = u * u * u, weight = cube * cube + CLV_LEAST_CORNER_WEIGHT;
        sum = along(sum, lane3(&shape->v, i), weight);
        total += weight;
    }
    return scaled(sum, 1 / total);
}

/* A window is a fan of quadrilaterals from corner 0. The last may be a triangle. */
static uint32_t slice_count(const portal *p) {
    return (p->opening->shape.count - 1) / 2;
}

static void add_slice(exits *group, uint32_t lane, const portal *p, uint32_t slice) {
    const float sign = dot(p->plane.n, p->opening->plane.n) > 0 ? 1 : -1;
    const uint32_t corners[5] = {0, 2 * slice + 1, 2 * slice + 2, 2 * slice + 3, 0};
    for (uint32_t side = 0; side < 4; side++) {
        const clv_vec3 from = lane3(&p->opening->shape.v, corners[side]);
        const clv_vec3 edge = scaled(along(lane3(&p->opening->shape.v, corners[side + 1]), from, -1), sign);
        set_lane3(&group->edges[side], lane, edge);
        set_lane3(&group->moments[side], lane, cross(from, edge));
    }
    group->to[lane] = p->to;
    group->used |= 1u << lane;
}

bool CLV_WIDE(clv_flow_prepare_rays)(flow *f, clv_arena *arena) {
    f->first_exits = CLV_ZEROED(arena, uint32_t, (size_t)f->clusters + 1);
    if (!f->first_exits) return false;
    for (uint32_t c = 0; c < f->clusters; c++) {
        uint32_t slices = 0;
        EACH_PORTAL (p, f, c) slices += slice_count(&f->portals[p]);
        f->first_exits[c + 1] = f->first_exits[c] + (slices + 7) / 8;
    }
    f->exits = CLV_ZEROED(arena, exits, f->first_exits[f->clusters]);
    for (uint32_t c = 0; f->exits && c < f->clusters; c++) {
        uint32_t lane = 0;
        EACH_PORTAL (p, f, c)
            for (uint32_t slice = 0; slice < slice_count(&f->portals[p]); slice++, lane++)
                add_slice(&f->exits[f->first_exits[c] + lane / 8], lane % 8, &f->portals[p], slice);
    }
    return f->exits != NULL;
}

/* The cluster that a line passes into from this one, or CLV_NONE where it meets a wall. It leaves by the
 * slice whose four sides it passes the same way round, which is the sign of a Pluecker product. */
CLV_HOT uint32_t next_cluster(const flow *f, uint32_t cluster, clv_vec3 direction, clv_vec3 moment) {
    for (const exits *group = &f->exits[f->first_exits[cluster]];
         group < &f->exits[f->first_exits[cluster + 1]]; group++) {
        clv_f8 least = clv_splat(0);
        for (uint32_t side = 0; side < 4; side++)
            least =
                clv_min8(least, dot8(&group->edges[side], moment) + dot8(&group->moments[side], direction));
        const uint32_t through = group->used & ~clv_below(least, 0);
        if (through) return group->to[clv_lowest_bit(through)];
    }
    return CLV_NONE;
}

/* Rounding or a damaged graph can lead a line in a ring. */
static bool is_in_ring(const flow *f, const uint32_t *path, uint32_t length, uint32_t next) {
    for (uint32_t i = length - RING_CHECK; i < length; i++)
        if (path[i] == next) return true;
    return length >= f->clusters;
}

/* Lists the clusters on a line from `cluster` on, and returns how many. */
CLV_HOT uint32_t follow(const flow *f, uint32_t cluster, clv_vec3 point, clv_vec3 direction, uint32_t *path) {
    const clv_vec3 moment = cross(point, direction);
    uint32_t length = 0;
    do {
        path[length++] = cluster;
        cluster = next_cluster(f, cluster, direction, moment);
    } while (cluster != CLV_NONE && (length % RING_CHECK || !is_in_ring(f, path, length, cluster)));
    return length;
}

/* A line that ends somewhere new is extended backward too, for all the clusters on it see each other. */
uint32_t CLV_WIDE(clv_flow_shoot)(worker *k, uint32_t p, const window *near, const window *far) {
    const flow *f = k->flow;
    const clv_vec3 from = random_point(k, near), direction = along(random_point(k, far), from, -1);
    if (dot(direction, f->portals[p].plane.n) < CLV_GRAZE) return CLV_NONE;
    if (!CLV_RESERVE(&k->arena, k->lines, 2 * ((size_t)f->clusters + RING_CHECK) + 1)) return CLV_NONE;
    const uint32_t start = k->lines.count;
    uint32_t *path = k->lines.at + start;
    uint32_t length = follow(f, f->portals[p].to, from, direction, path);
    if (clv_has_bit(k->known, path[length - 1])) return CLV_NONE;
    length += follow(f, f->portals[p].from, from, scaled(direction, -1), path + length);
    for (uint32_t i = 0; i < length; i++) clv_set_bit(k->known, path[i]);
    path[length] = CLV_NONE;
    k->lines.count += length + 1;
    return start;
}

/* A random portal out of `cluster` that might see `target`, or CLV_NONE. */
CLV_HOT uint32_t random_portal(worker *k, uint32_t cluster, uint32_t target) {
    const flow *f = k->flow;
    uint32_t found[MAX_CHOICES + 1], count = 0;
    EACH_PORTAL (p, f, cluster) {
        found[count] = p;
        count += might_see(f, p, target) & (uint32_t)(count < MAX_CHOICES);
    }
    return count ? found[random_below(k, count)] : CLV_NONE;
}

void CLV_WIDE(clv_flow_cast_rays)(worker *k) {
    const flow *f = k->flow;
    const uint32_t source = k->cluster;
    CLV_EACH_BIT (target, w, f->words, row(f, f->maybe, source)[w] & ~k->known[w]) {
        if (target < source || clv_has_bit(k->known, target)) continue;
        const uint32_t p = random_portal(k, source, target), q = random_portal(k, target, source);
        if (p != CLV_NONE && q != CLV_NONE)
            CLV_WIDE(clv_flow_shoot)(k, p, &f->portals[p].opening->shape, &f->portals[q].opening->shape);
    }
}
