/* Places probes as an irradiance cache does (Ward, Rubinstein and Clear, 1988): a patch gets a new one only
 * where it sees none near enough, and one in the open serves a wider area than one in a corner. */
#include "base/table.h"
#include "light/bounce/transport.h"

/* A probe serves the patches within some share of the distance to what surrounds it, between these. */
#define LEAST_RADIUS 20.0f
#define GREATEST_RADIUS 56.0f
#define RADIUS_PER_ROOM 0.2f

/* It floats this far off the surface, so that it sees what the luxels see. */
#define LIFT_PER_RADIUS 0.04f

/* Its light reaches further, to the luxels around those patches' anchors and into its neighbours' ground. */
#define REACH_PER_RADIUS 2.0f
#define REACH_MARGIN 20.0f

#define HIGH_FINENESS 1.5f /* divides the radii */

/* Patches of this area choose first, since the small ones lie in crevices. */
#define LARGE_PATCH 1024.0f

#define CELL_SIZE (2 * GREATEST_RADIUS)

/* Cubes of this size choose their probes apart, so that threads can share the work. */
#define DISTRICT_SIZE 1024.0f

typedef struct {
    clv_vec3 position;
    float radius;
    uint32_t next_in_cell;
} site;

typedef struct {
    clv_range patches; /* among the sorted keys */
    const clv_probe *probes;
    uint32_t probe_count;
} district;

typedef struct {
    clv_transport *transport;
    CLV_ARRAY(uint64_t) keys; /* a district and a patch in each */
    CLV_ARRAY(district) districts;
} district_plan;

typedef struct {
    const clv_lighting *job;
    clv_arena *scratch;
    float fineness;
    CLV_ARRAY(clv_probe) probes;
    CLV_ARRAY(site) sites; /* one for each probe */
    clv_table cells;       /* from a cell to its first site */
} probe_placer;

/* Which cube of a size holds a point, in so many bits for each axis. */
static uint64_t cube_key(clv_vec3 point, float size, uint32_t bits) {
    const float places[] = {point.x, point.y, point.z};
    uint64_t key = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        key = key << bits | (uint32_t)(places[axis] / size + (float)(1 << (bits - 1)));
    return key;
}

static uint64_t cell_key(clv_vec3 point) {
    return cube_key(point, CELL_SIZE, 20);
}

static float clear_distance(const clv_lighting *job, clv_vec3 from, clv_vec3 way, float length) {
    CLV_WIDE(clv_cast_ray)(&job->casters.all, from, way, &length, clv_bounce_filter());
    return length;
}

static bool serves(const probe_placer *place, uint32_t probe, const clv_patch *patch) {
    const site *near = &place->sites.at[probe];
    const clv_vec3 way = along(near->position, patch->anchor, -1);
    return dot(way, way) < near->radius * near->radius && dot(way, patch->normal) > 0 &&
           clear_distance(place->job, patch->anchor, way, 1) == 1;
}

static uint32_t find_probe(const probe_placer *place, const clv_patch *patch) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        const clv_vec3 side = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        for (uint32_t at = clv_table_find(&place->cells, cell_key(along(patch->anchor, side, CELL_SIZE / 2)));
             at < place->sites.count; at = place->sites.at[at].next_in_cell)
            if (serves(place, at, patch)) return at;
    }
    return CLV_NONE;
}

/* The harmonic mean of how far a few rays go from a point above a patch. */
static float room_around(const clv_lighting *job, clv_vec3 point, clv_vec3 normal) {
    enum { RAYS = 4 };
    const clv_vec3 other = fabsf(normal.z) < 0.5f ? (clv_vec3){0, 0, 1} : (clv_vec3){1, 0, 0};
    clv_vec3 aside = clv_narrow(clv_unit(clv_widen(cross(normal, other))));
    float nearness = 0;
    for (uint32_t i = 0; i < RAYS; i++, aside = cross(normal, aside))
        nearness += 1 / (1 + clear_distance(job, point, along(scaled(aside, 0.8f), normal, 0.6f),
                                            2 * GREATEST_RADIUS / RADIUS_PER_ROOM));
    return RAYS / nearness;
}

static uint32_t add_probe(probe_placer *place, const clv_patch *patch) {
    const float least = LEAST_RADIUS / place->fineness, greatest = GREATEST_RADIUS / place->fineness;
    const float headroom =
        clear_distance(place->job, patch->anchor, patch->normal, 2 * LIFT_PER_RADIUS * greatest) / 2;
    const clv_vec3 low = along(patch->anchor, patch->normal, fminf(headroom, LIFT_PER_RADIUS * least));
    const float wanted = RADIUS_PER_ROOM / place->fineness * room_around(place->job, low, patch->normal);
    const float radius = (float)clv_clamp(wanted, least, greatest), cramp = fminf(wanted / least, 1);
    const clv_vec3 position = along(patch->anchor, patch->normal, fminf(headroom, LIFT_PER_RADIUS * radius));
    /* Small probes are the more numerous, and a cramped one says little about the space outside its nook. */
    const clv_probe probe = {position, REACH_PER_RADIUS * radius + REACH_MARGIN, cramp * cramp};
    const uint32_t number = place->sites.count;
    const uint64_t key = cell_key(position);
    const uint32_t first = clv_table_find(&place->cells, key);
    const site added = {position, radius, first == CLV_NONE ? CLV_NONE : place->sites.at[first].next_in_cell};
    if (!CLV_PUSH(place->scratch, place->probes, probe) || !CLV_PUSH(place->scratch, place->sites, added))
        return CLV_NONE;
    if (first == CLV_NONE)
        clv_table_add(place->scratch, &place->cells, key, number);
    else
        place->sites.at[first].next_in_cell = number;
    return number;
}

static void serve_patches(probe_placer *place, const district_plan *plan, clv_range patches, bool large) {
    uint32_t last = CLV_NONE;
    for (uint32_t i = patches.first; i < patches.first + patches.count && !place->scratch->exhausted; i++) {
        clv_patch *patch = &plan->transport->patches.at[(uint32_t)plan->keys.at[i]];
        if ((patch->area >= LARGE_PATCH) != large) continue;
        if (last >= place->sites.count || !serves(place, last, patch)) last = find_probe(place, patch);
        if (last == CLV_NONE) last = add_probe(place, patch);
        patch->probe = last;
    }
}

/* Its patches count probes from its own first, for now. */
static void serve_district(void *user, clv_light_worker *worker, uint32_t index) {
    const district_plan *plan = user;
    district *own = &plan->districts.at[index];
    probe_placer place = {.job = worker->job,
                          .scratch = &worker->scratch,
                          .fineness = worker->job->settings.quality == CLV_QUALITY_HIGH ? HIGH_FINENESS : 1};
    serve_patches(&place, plan, own->patches, true);
    serve_patches(&place, plan, own->patches, false);
    own->probes = clv_duplicate(worker->arena, place.probes.at, place.probes.count * sizeof *own->probes);
    own->probe_count = place.probes.count;
}

static bool plan_districts(clv_arena *scratch, const clv_lighting *job, district_plan *plan) {
    for (uint32_t i = 0; i < plan->transport->patches.count; i++) {
        const clv_patch *patch = &plan->transport->patches.at[i];
        if (clv_takes_bounce(&job->lit_faces.at[patch->face]))
            CLV_PUSH(scratch, plan->keys, cube_key(patch->anchor, DISTRICT_SIZE, 10) << 32 | i);
    }
    if (!clv_sort_keys(scratch, plan->keys.at, plan->keys.count)) return false;
    for (uint32_t first = 0, end = 1; end <= plan->keys.count; end++) {
        if (end < plan->keys.count && plan->keys.at[end] >> 32 == plan->keys.at[first] >> 32) continue;
        CLV_PUSH(scratch, plan->districts, (district){.patches = {first, end - first}});
        first = end;
    }
    return !scratch->exhausted;
}

static bool join_districts(clv_arena *scratch, const district_plan *plan) {
    clv_transport *transport = plan->transport;
    CLV_EACH (const district, each, plan->districts) {
        for (uint32_t i = each->patches.first; i < each->patches.first + each->patches.count; i++)
            transport->patches.at[(uint32_t)plan->keys.at[i]].probe += transport->probes.count;
        for (uint32_t i = 0; i < each->probe_count; i++)
            CLV_PUSH(scratch, transport->probes, each->probes[i]);
    }
    return !scratch->exhausted;
}

/* Its place along a Z-order curve through a cube. */
static uint64_t morton_code(clv_vec3 point, const clv_bounds *bounds) {
    enum { BITS = 10 };
    const clv_vec size = clv_bounds_size(bounds), offset = clv_sub(clv_widen(point), bounds->min);
    const clv_vec cell = clv_scale(offset, (1 << BITS) / (size.at[clv_major_axis(size)] + 1));
    uint64_t code = 0;
    for (uint32_t bit = BITS; bit--;)
        for (uint32_t axis = 0; axis < 3; axis++) code = code << 1 | ((uint32_t)cell.at[axis] >> bit & 1);
    return code;
}

/* Also moves them out of the scratch arena. */
static bool sort_probes(clv_arena *arena, clv_arena *scratch, clv_transport *transport) {
    const uint32_t count = transport->probes.count;
    clv_probe *sorted = CLV_ALLOC(arena, clv_probe, count);
    uint64_t *keys = CLV_ALLOC(scratch, uint64_t, count);
    uint32_t *new_numbers = CLV_ALLOC(scratch, uint32_t, count);
    if (!sorted || !keys || !new_numbers) return false;
    clv_bounds bounds = clv_no_bounds();
    CLV_EACH (const clv_probe, probe, transport->probes) clv_bounds_add(&bounds, clv_widen(probe->position));
    for (uint32_t i = 0; i < count; i++)
        keys[i] = morton_code(transport->probes.at[i].position, &bounds) << 32 | i;
    if (!clv_sort_keys(scratch, keys, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = transport->probes.at[(uint32_t)keys[i]];
        new_numbers[(uint32_t)keys[i]] = i;
    }
    CLV_EACH (clv_patch, patch, transport->patches)
        if (patch->probe != CLV_NONE) patch->probe = new_numbers[patch->probe];
    transport->probes.at = sorted;
    transport->probes.capacity = count;
    return true;
}

bool CLV_WIDE(clv_place_probes)(clv_arena *arena, const clv_lighting *job, clv_transport *transport) {
    clv_arena scratch = {0};
    district_plan plan = {.transport = transport};
    const bool placed =
        plan_districts(&scratch, job, &plan) &&
        CLV_WIDE(clv_run_pass)(
            &scratch, job,
            (clv_light_pass){.count = plan.districts.count, serve_district, &plan, .one_by_one = true}) &&
        join_districts(&scratch, &plan) && sort_probes(arena, &scratch, transport);
    clv_arena_retire(&scratch, arena);
    return placed && !arena->exhausted;
}
