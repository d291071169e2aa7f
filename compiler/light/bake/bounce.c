/* Gathers bounced light at probes, pass by pass. */
#include "light/bake/bounce.h"

#include "base/bits.h"
#include "light/bake/samples.h"
#include "light/setup/dice.h"
#include "support/jobs.h"

#include <string.h>

enum {
    MIN_RAYS = 40, /* for a probe that stands for little area */
    MAX_RAYS = 64,
    EARLY_PASS_THINNING = 8, /* every pass but the last has this many times fewer */
    GROUP_SIZE = 16,
    GROUPS_PER_JOB = 8,
    MIN_PROBES_ACROSS = 16, /* a large face, however coarse its luxels */
};

#define PROBE_SPACING 24.0
#define PROBE_REACH (4.0 / 3) /* in spacings */

/* Maps are tuned in ericw-tools, so these are fitted to its results: what a white face reflects,
 * and the distance within which a face gets no brighter. */
#define REFLECTANCE 1.62f
#define FULL_DISTANCE 128.0f

/* One ray may count for this many, at most. More would show as noise. */
#define HEAVIEST_HIT 4.0f

/* Keeps light finite where _bouncescale makes it grow with every pass. */
#define BRIGHTEST 1e9f

/* Passes end when one adds less than this share of the first. */
#define NEGLIGIBLE_PASS 0.005

static float brightness(clv_vec3 colour) {
    return colour.x + colour.y + colour.z;
}

/* Where there is no room the dimmest style goes. */
static void add_colour(clv_styled_light *styled, uint32_t style, clv_vec3 colour) {
    uint32_t at = 0, dimmest = 0;
    for (; at < styled->count && styled->styles[at] != style; at++)
        if (brightness(styled->colours[at]) < brightness(styled->colours[dimmest])) dimmest = at;
    if (at < styled->count) {
        styled->colours[at] = along(styled->colours[at], colour, 1);
    } else if (at < CLV_FACE_STYLES || brightness(colour) > brightness(styled->colours[dimmest])) {
        at = at < CLV_FACE_STYLES ? styled->count++ : dimmest;
        styled->styles[at] = (uint8_t)style;
        styled->colours[at] = colour;
    }
}

static void add_light(clv_styled_light *sum, const clv_styled_light *more, float weight) {
    for (uint32_t i = 0; i < more->count; i++)
        add_colour(sum, more->styles[i], scaled(more->colours[i], weight));
}

/* ---- what faces give off ---- */

typedef struct {
    clv_vec3 middle;
    clv_styled_light emitted, total; /* in the last pass, and in all so far */
    clv_vec3 albedo;
    float dirt_factor;
    float probe_area; /* the sum of its probes' areas */
} bounce_region;

typedef struct {
    const clv_lighting *job;
    const clv_light_buffer *buffers;
    clv_bounce *bounce;
    bounce_region *regions;
    uint32_t region_count;
} bounce_solver;

/* Unlike the mean of the corners, it is not drawn toward an edge that has many. */
static clv_vec centroid_of(const clv_winding *winding) {
    clv_vec sum = clv_xyz(0, 0, 0);
    double total = 0;
    for (uint32_t i = 2; i < winding->count; i++) {
        const clv_vec corners[] = {winding->points[0], winding->points[i - 1], winding->points[i]};
        const double weight = clv_length(clv_area_vector(corners, 3));
        sum = clv_along(sum, clv_add(clv_add(corners[0], corners[1]), corners[2]), weight / 3);
        total += weight;
    }
    return total > 0 ? clv_scale(sum, 1 / total) : winding->points[0];
}

/* A face that fills less of its lightmap reflects less, as it does in ericw-tools. */
static clv_vec3 albedo_of(const clv_lighting *job, const clv_light_buffer *buffer) {
    const clv_face_rules *rules = job->lit_faces.at[buffer->face].rules;
    const uint32_t texture = job->level->mappings.at[job->level->faces.at[buffer->face].mapping].material;
    const float filled = (float)buffer->covered / (float)(buffer->width * buffer->height);
    return scaled(job->albedos[texture < job->level->materials.count ? texture : 0],
                  rules->bounces && rules->shades_all ? REFLECTANCE * job->settings.bounce_scale * filled
                                                      : 0);
}

/* Makes a region emit what it reflects of `share` times some light. */
static void reflect(bounce_region *part, const clv_styled_light *received, float share) {
    part->emitted.count = 0;
    for (uint32_t i = 0; i < received->count; i++) {
        const clv_vec3 colour = scaled(received->colours[i], share), albedo = part->albedo;
        const clv_vec3 emitted = {fminf(colour.x * albedo.x, BRIGHTEST),
                                  fminf(colour.y * albedo.y, BRIGHTEST),
                                  fminf(colour.z * albedo.z, BRIGHTEST)};
        if (brightness(emitted) > 0) add_colour(&part->emitted, received->styles[i], emitted);
    }
    add_light(&part->total, &part->emitted, 1);
}

/* Sums over the lanes of a region, or over all where that is CLV_NONE. */
static clv_vec3 sum_over(const clv_light_buffer *buffer, const vec8 *values, uint32_t index) {
    vec8 sum = {0};
    for (uint32_t i = 0; i < buffer->packet_count; i++) {
        const uint32_t lanes = index == CLV_NONE ? buffer->open[i] : clv_region_lanes(buffer, i, index);
        sum = along8(sum, values[i], clv_keep8(mask_of(lanes), clv_splat(1)));
    }
    return (clv_vec3){clv_sum8(sum.x), clv_sum8(sum.y), clv_sum8(sum.z)};
}

static bounce_region directly_lit_region(const clv_lighting *job, const clv_light_buffer *buffer,
                                         uint32_t index) {
    clv_f8 dirt_factor = {0};
    float luxels = 0;
    for (uint32_t i = 0; i < buffer->packet_count; i++) {
        const uint32_t lanes = clv_region_lanes(buffer, i, index);
        dirt_factor +=
            clv_keep8(mask_of(lanes), CLV_WIDE(clv_dirt_factor)(buffer, i, job->settings.bounce_dirt));
        luxels += (float)clv_count_bits(lanes);
    }
    bounce_region part = {.middle = buffer->regions
                                        ? scaled(sum_over(buffer, buffer->points, index), 1 / luxels)
                                        : clv_narrow(centroid_of(job->lit_faces.at[buffer->face].outline)),
                          .albedo = albedo_of(job, buffer),
                          .dirt_factor = clv_sum8(dirt_factor) / luxels};
    clv_styled_light received = {0};
    CLV_EACH (const clv_layer, layer, buffer->layers) {
        if (layer->effect != CLV_ADDS || (layer->style && !job->settings.bounce_styled)) continue;
        const float share = buffer->regions
                                ? brightness(sum_over(buffer, layer->light, index)) /
                                      (brightness(sum_over(buffer, layer->light, CLV_NONE)) + 1 / VAST)
                                : 1;
        add_colour(&received, layer->style, scaled(layer->reflected, share));
    }
    reflect(&part, &received, 1 / luxels);
    return part;
}

/* ---- placing probes ---- */

static uint32_t region_at(const bounce_solver *solve, uint32_t face, clv_vec3 lifted) {
    const uint32_t *first = solve->bounce->first_regions + face;
    if (first[1] - first[0] == 1) return *first;
    const uint32_t own = CLV_WIDE(clv_region_at)(solve->job, &solve->buffers[face], lifted);
    return own == CLV_NONE ? CLV_NONE : *first + own;
}

static void keep_group(clv_arena *arena, clv_bounce *bounce, const clv_probe *probes, uint32_t count) {
    const clv_probe_group group = {clv_duplicate(arena, probes, count * sizeof *probes), count,
                                   bounce->probe_count};
    if (group.at && count && CLV_PUSH(arena, bounce->groups, group)) bounce->probe_count += count;
}

static clv_bounds reach_of(const clv_probe_group *group) {
    clv_bounds bounds = clv_no_bounds();
    CLV_EACH (const clv_probe, probe, *group) clv_bounds_add(&bounds, clv_widen(probe->position));
    return clv_bounds_padded(bounds, group->at->reach);
}

static void place_probes(clv_arena *arena, clv_arena *scratch, const bounce_solver *solve, uint32_t face) {
    const clv_lit_face *lit = &solve->job->lit_faces.at[face];
    const clv_vec size = clv_bounds_size(&lit->bounds);
    const clv_mark mark = clv_arena_mark(scratch);
    clv_pieces pieces = {0};
    /* Where luxels are coarse, or all in one place, so are probes. */
    const double luxel = lit->luxel_size > 0 ? lit->luxel_size : INFINITY;
    const double spacing =
        clv_max(PROBE_SPACING, clv_min(luxel, size.at[clv_major_axis(size)] / MIN_PROBES_ACROSS));
    clv_dice(scratch, lit->outline, spacing, false, &pieces);
    clv_probe group[GROUP_SIZE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        const clv_vec3 position =
            clv_narrow(clv_along(centroid_of(pieces.at[i]), lit->plane.normal, CLV_SAMPLE_LIFT));
        const vec8 point = splat3(position), normal = CLV_WIDE(clv_normals_on)(lit, &point);
        const clv_probe probe = {.position = position,
                                 .normal = lane3(&normal, 0),
                                 .area = (float)clv_winding_area(pieces.at[i]),
                                 .reach = (float)(PROBE_REACH * spacing),
                                 .face = face,
                                 .region = region_at(solve, face, position)};
        if (probe.area > 0 && probe.region != CLV_NONE &&
            !CLV_WIDE(clv_buried_lanes)(solve->job, lit->model, &point, 1)) {
            group[count++] = probe;
            solve->regions[probe.region].probe_area += probe.area;
        }
        if (count < GROUP_SIZE && i + 1 < pieces.count) continue;
        keep_group(arena, solve->bounce, group, count);
        count = 0;
    }
    clv_arena_rewind(scratch, mark);
}

/* ---- gathering ---- */

/* A true gather would give every hit a weight of 1. But maps are tuned for a face that is one point light
 * at its middle, which gets no brighter within FULL_DISTANCE. This is the form factor of that point over
 * the form factor of the place hit, which is `distance` away along a ray whose cosine is `rise`. */
static float weight_of_hit(const clv_probe *probe, const bounce_region *source, float distance, float rise,
                           bool two_sided) {
    const clv_vec3 way = along(source->middle, probe->position, -1);
    const float away = sqrtf(dot(way, way)), held = away > FULL_DISTANCE ? away : FULL_DISTANCE;
    const float facing = two_sided ? 1 : dot(way, probe->normal) / (away * rise);
    const float weight = distance * distance * distance / (away * held * held) *
                         (facing < HEAVIEST_HIT ? facing : HEAVIEST_HIT);
    return weight > 0 ? (weight < HEAVIEST_HIT ? weight : HEAVIEST_HIT) : 0;
}

/* Rays on a spiral that is as dense as the cosine, or for a two-sided face even all round. Each
 * probe turns and shifts it by its own amount, so that neighbours look in different directions. */
static void gather(const bounce_solver *solve, clv_probe *probe, uint32_t seed, bool is_last) {
    const clv_lighting *job = solve->job;
    const clv_lit_face *lit = &job->lit_faces.at[probe->face];
    const bool two_sided = clv_is_two_sided(lit);
    const double size = clv_min(probe->area / (PROBE_SPACING * PROBE_SPACING), 1);
    const uint32_t rays = (MIN_RAYS + (uint32_t)((MAX_RAYS - MIN_RAYS) * size)) * (two_sided ? 2 : 1) /
                          (is_last ? 1 : EARLY_PASS_THINNING);
    const clv_sincos step = clv_sincos_of(CLV_GOLDEN_DEGREES),
                     start = clv_sincos_of(seed * CLV_GOLDEN_DEGREES * M_SQRT2);
    const float shift = (float)fmod(seed * sqrt(3), 1), share = (two_sided ? 4.0f : 1.0f) / (float)rays;
    const clv_vec3 normal = probe->normal,
                   first = clv_narrow(clv_unit(clv_widen(cross(normal, lit->edges->direction))));
    clv_vec3 sideways = along(scaled(first, (float)start.cosine), cross(normal, first), (float)start.sine);
    probe->light = (clv_styled_light){0};
    for (uint32_t ray = 0; ray < rays; ray++) {
        const float part = ((float)ray + shift) / (float)rays,
                    rise = two_sided ? 1 - 2 * part : sqrtf(1 - part);
        const clv_vec3 way = along(scaled(sideways, sqrtf(1 - rise * rise)), normal, rise);
        sideways = along(scaled(sideways, (float)step.cosine), cross(normal, sideways), (float)step.sine);
        float length = CLV_ENDLESS_RAY;
        const clv_caster *hit =
            CLV_WIDE(clv_cast_ray)(&job->casters.all, probe->position, way, &length,
                                   (clv_ray_filter){CLV_DEFAULT_CHANNEL, lit->model, false});
        if (!hit || hit->face == CLV_NONE || dot(hit->normal, way) >= 0) continue;
        const uint32_t index = region_at(
            solve, hit->face, along(along(probe->position, way, length), hit->normal, CLV_SAMPLE_LIFT));
        if (index == CLV_NONE) continue;
        const bounce_region *source = &solve->regions[index];
        add_light(&probe->light, is_last ? &source->total : &source->emitted,
                  share * weight_of_hit(probe, source, length, rise, two_sided));
    }
}

typedef struct {
    const bounce_solver *solve;
    uint32_t pass;
    bool is_last;
} gathering;

static void gather_groups(void *user, uint32_t job, uint32_t thread) {
    const gathering *work = user;
    const clv_bounce *bounce = work->solve->bounce;
    const uint32_t first = job * GROUPS_PER_JOB, count = bounce->groups.count;
    for (uint32_t i = first; i < count && i < first + GROUPS_PER_JOB; i++) {
        const clv_probe_group *group = &bounce->groups.at[i];
        for (uint32_t k = 0; k < group->count; k++)
            gather(work->solve, &group->at[k], group->first_number + k + work->pass * bounce->probe_count,
                   work->is_last);
    }
    if (work->is_last && !thread)
        clv_progress(work->solve->job->context, "light", (1 + (double)first / count) / 3);
}

/* Gathers at every probe, and takes each region's mean. */
static void gather_all(const bounce_solver *solve, uint32_t pass, bool is_last) {
    clv_bounce *bounce = solve->bounce;
    clv_parallel_for(clv_thread_count(solve->job->context->options),
                     (bounce->groups.count + GROUPS_PER_JOB - 1) / GROUPS_PER_JOB, gather_groups,
                     &(gathering){solve, pass, is_last});
    memset(bounce->region_means, 0, solve->region_count * sizeof *bounce->region_means);

    CLV_EACH (const clv_probe_group, group, bounce->groups)
        CLV_EACH (const clv_probe, probe, *group)
            add_light(&bounce->region_means[probe->region], &probe->light,
                      probe->area / solve->regions[probe->region].probe_area);
}

static double power_emitted(const bounce_solver *solve) {
    double power = 0;
    CLV_EACH (const clv_probe_group, group, solve->bounce->groups)
        CLV_EACH (const clv_probe, probe, *group) {
            const clv_styled_light *emitted = &solve->regions[probe->region].emitted;
            for (uint32_t i = 0; i < emitted->count; i++)
                power += brightness(emitted->colours[i]) * probe->area;
        }
    return power;
}

/* Every pass but the last only adds to what regions give off. That is blurred twice more before it
 * shows, so few rays do. */
static void run_passes(const bounce_solver *solve) {
    const double first_power = power_emitted(solve);
    for (uint32_t pass = 1;
         pass < solve->job->settings.bounces && power_emitted(solve) > NEGLIGIBLE_PASS * first_power;
         pass++) {
        gather_all(solve, pass, false);
        for (uint32_t i = 0; i < solve->region_count; i++)
            reflect(&solve->regions[i], &solve->bounce->region_means[i], solve->regions[i].dirt_factor);
    }
    gather_all(solve, 0, true);
}

void CLV_WIDE(clv_solve_bounce)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                                clv_bounce *bounce) {
    const uint32_t faces = job->level->faces.count;
    uint32_t *firsts = bounce->first_regions = CLV_ZEROED(arena, uint32_t, (size_t)faces + 1);
    if (!firsts) return;
    for (uint32_t face = 0; face < faces; face++)
        firsts[face + 1] = firsts[face] + buffers[face].region_count;
    clv_arena scratch = {0};
    const bounce_solver solve = {job, buffers, bounce, CLV_ALLOC(&scratch, bounce_region, firsts[faces]),
                                 firsts[faces]};

    bounce->region_means = CLV_ALLOC(arena, clv_styled_light, solve.region_count);
    for (uint32_t face = 0; face < faces && solve.regions; face++) {
        for (uint32_t i = 0; i < buffers[face].region_count; i++)
            solve.regions[firsts[face] + i] = directly_lit_region(job, &buffers[face], i);
        if (clv_takes_bounce(&job->lit_faces.at[face], &buffers[face]))
            place_probes(arena, &scratch, &solve, face);
    }
    clv_bounds *places = CLV_ALLOC(&scratch, clv_bounds, bounce->groups.count);
    if (solve.regions && places && !arena->exhausted) {
        run_passes(&solve);
        for (uint32_t i = 0; i < bounce->groups.count; i++) places[i] = reach_of(&bounce->groups.at[i]);
        clv_box_index_build(arena, places, bounce->groups.count, &bounce->index);
    }
    clv_arena_retire(&scratch, arena);
}
