/* Measures bounced light. Each region of a face gives off the mean of what it took, and probes, far
 * sparser than luxels, gather that with rays. */
#include "base/bits.h"
#include "light/canvas.h"

#include <omp.h>
#include <string.h>

enum { FEWEST_RAYS = 40, MOST_RAYS = 64, EARLY_PASS_THINNING = 8, BUNCH_SIZE = 16 };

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

/* Where there is no room the dimmest style goes. */
static void add_tint(clv_tints *tints, uint32_t style, clv_vec3 colour) {
    uint32_t at = 0, dimmest = 0;
    for (; at < tints->count && tints->styles[at] != style; at++)
        if (clv_brightness(tints->colours[at]) < clv_brightness(tints->colours[dimmest])) dimmest = at;
    if (at < tints->count) {
        tints->colours[at] = along(tints->colours[at], colour, 1);
    } else if (at < CLV_FACE_STYLES || clv_brightness(colour) > clv_brightness(tints->colours[dimmest])) {
        at = at < CLV_FACE_STYLES ? tints->count++ : dimmest;
        tints->styles[at] = (uint8_t)style;
        tints->colours[at] = colour;
    }
}

static void add_tints(clv_tints *sum, const clv_tints *more, float weight) {
    for (uint32_t i = 0; i < more->count; i++)
        add_tint(sum, more->styles[i], scaled(more->colours[i], weight));
}

/* ---- what faces give off ---- */

typedef struct {
    clv_vec3 middle;
    clv_tints given, total; /* in the last pass, and in all so far */
    clv_vec3 albedo;
    float cleanness;
} region;

typedef struct {
    const clv_lighting *job;
    const clv_canvas *canvases;
    clv_bounce *bounce;
    region *regions;
    uint32_t region_count;
} meter;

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
static clv_vec3 albedo_of(const clv_lighting *job, const clv_canvas *canvas) {
    const clv_face_rules *rules = job->patches.at[canvas->face].rules;
    const uint32_t texture = job->level->mappings.at[job->level->faces.at[canvas->face].mapping].texture;
    const float filled = (float)canvas->covered / (float)(canvas->width * canvas->height);
    return scaled(job->albedos[texture < job->level->textures.count ? texture : 0],
                  rules->bounces && rules->shades_all ? REFLECTANCE * job->settings.bounce_scale * filled
                                                      : 0);
}

static void reflect(region *part, const clv_tints *taken, float share) {
    part->given.count = 0;
    for (uint32_t i = 0; i < taken->count; i++) {
        const clv_vec3 colour = scaled(taken->colours[i], share), albedo = part->albedo;
        const clv_vec3 given = {fminf(colour.x * albedo.x, BRIGHTEST), fminf(colour.y * albedo.y, BRIGHTEST),
                                fminf(colour.z * albedo.z, BRIGHTEST)};
        if (clv_brightness(given) > 0) add_tint(&part->given, taken->styles[i], given);
    }
    add_tints(&part->total, &part->given, 1);
}

/* Sums over the lanes of a region, or over all where that is CLV_NONE. */
static clv_vec3 sum_over(const clv_canvas *canvas, const vec8 *values, uint32_t index) {
    vec8 sum = {0};
    for (uint32_t i = 0; i < canvas->packet_count; i++) {
        const uint32_t lanes = index == CLV_NONE ? canvas->open[i] : clv_region_lanes(canvas, i, index);
        sum = along8(sum, values[i], clv_keep8(mask_of(lanes), clv_splat(1)));
    }
    return (clv_vec3){clv_sum8(sum.x), clv_sum8(sum.y), clv_sum8(sum.z)};
}

static region first_light_of(const clv_lighting *job, const clv_canvas *canvas, uint32_t index) {
    clv_f8 cleanness = {0};
    float luxels = 0;
    for (uint32_t i = 0; i < canvas->packet_count; i++) {
        const uint32_t lanes = clv_region_lanes(canvas, i, index);
        cleanness += clv_keep8(mask_of(lanes), CLV_WIDE(clv_cleanness)(canvas, i, job->settings.bounce_dirt));
        luxels += (float)clv_count_bits(lanes);
    }
    region part = {.middle = canvas->regions ? scaled(sum_over(canvas, canvas->points, index), 1 / luxels)
                                             : clv_narrow(centroid_of(job->patches.at[canvas->face].outline)),
                   .albedo = albedo_of(job, canvas),
                   .cleanness = clv_sum8(cleanness) / luxels};
    clv_tints taken = {0};
    CLV_EACH (const clv_layer, layer, canvas->layers) {
        if (layer->effect != CLV_ADDS || (layer->style && !job->settings.bounce_styled)) continue;
        const float share = canvas->regions
                                ? clv_brightness(sum_over(canvas, layer->light, index)) /
                                      (clv_brightness(sum_over(canvas, layer->light, CLV_NONE)) + 1 / VAST)
                                : 1;
        add_tint(&taken, layer->style, scaled(layer->reflected, share));
    }
    reflect(&part, &taken, 1 / luxels);
    return part;
}

/* ---- probes ---- */

static uint32_t region_at(const meter *measure, uint32_t face, clv_vec3 lifted) {
    const uint32_t *first = measure->bounce->first_regions + face;
    if (first[1] - first[0] == 1) return *first;
    const uint32_t own = CLV_WIDE(clv_region_at)(measure->job, &measure->canvases[face], lifted);
    return own == CLV_NONE ? CLV_NONE : *first + own;
}

static void keep_bunch(clv_arena *arena, clv_bounce *bounce, const clv_probe *probes, uint32_t count) {
    const clv_probe_bunch bunch = {clv_duplicate(arena, probes, count * sizeof *probes), count,
                                   bounce->probe_count};
    if (bunch.at && count && CLV_PUSH(arena, bounce->bunches, bunch)) bounce->probe_count += count;
}

static clv_bounds reach_of(const clv_probe_bunch *bunch) {
    clv_bounds bounds = clv_no_bounds();
    CLV_EACH (const clv_probe, probe, *bunch) clv_bounds_add(&bounds, clv_widen(probe->position));
    return clv_bounds_padded(bounds, bunch->at->reach);
}

static void place_probes(clv_arena *arena, clv_arena *scratch, const meter *measure, uint32_t face) {
    const clv_patch *patch = &measure->job->patches.at[face];
    const clv_vec size = clv_bounds_size(&patch->bounds);
    const clv_mark mark = clv_arena_mark(scratch);
    clv_pieces pieces = {0};
    /* Where luxels are coarse, or all in one place, so are probes. */
    const double luxel = patch->luxel_size > 0 ? patch->luxel_size : INFINITY;
    const double spacing = clv_max(PROBE_SPACING, clv_min(luxel, size.at[clv_major_axis(size)] / 16));
    clv_dice(scratch, patch->outline, spacing, false, &pieces);
    clv_probe bunch[BUNCH_SIZE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        const clv_vec3 position =
            clv_narrow(clv_along(centroid_of(pieces.at[i]), patch->plane.normal, CLV_SAMPLE_LIFT));
        const vec8 point = splat3(position), normal = CLV_WIDE(clv_normals_on)(patch, &point);
        const clv_probe probe = {.position = position,
                                 .normal = lane3(&normal, 0),
                                 .area = (float)clv_winding_area(pieces.at[i]),
                                 .reach = (float)(PROBE_REACH * spacing),
                                 .face = face,
                                 .region = region_at(measure, face, position)};
        if (probe.area > 0 && probe.region != CLV_NONE &&
            !CLV_WIDE(clv_buried_lanes)(measure->job, patch->model, &point, 1))
            bunch[count++] = probe;
        if (count < BUNCH_SIZE && i + 1 < pieces.count) continue;
        keep_bunch(arena, measure->bounce, bunch, count);
        count = 0;
    }
    clv_arena_rewind(scratch, mark);
}

/* What a ray that hits a face brings, over the face's light. The face counts as if all of it were at
 * its middle, and no nearer than FULL_DISTANCE. */
static float weight_of_hit(const clv_probe *probe, const region *source, float distance, float rise,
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
static void gather(const meter *measure, clv_probe *probe, uint32_t seed, bool is_last) {
    const clv_lighting *job = measure->job;
    const clv_patch *patch = &job->patches.at[probe->face];
    const bool two_sided = clv_is_two_sided(patch);
    const double size = clv_min(probe->area / (PROBE_SPACING * PROBE_SPACING), 1);
    const uint32_t rays = (FEWEST_RAYS + (uint32_t)((MOST_RAYS - FEWEST_RAYS) * size)) * (two_sided ? 2 : 1) /
                          (is_last ? 1 : EARLY_PASS_THINNING);
    const clv_turn step = clv_turn_of(CLV_GOLDEN_DEGREES),
                   start = clv_turn_of(seed * CLV_GOLDEN_DEGREES * M_SQRT2);
    const float shift = (float)fmod(seed * sqrt(3), 1), share = (two_sided ? 4.0f : 1.0f) / (float)rays;
    const clv_vec3 normal = probe->normal,
                   first = clv_narrow(clv_unit(clv_widen(cross(normal, patch->rims->direction))));
    clv_vec3 sideways = along(scaled(first, (float)start.cosine), cross(normal, first), (float)start.sine);
    probe->light = (clv_tints){0};
    for (uint32_t ray = 0; ray < rays; ray++) {
        const float part = ((float)ray + shift) / (float)rays,
                    rise = two_sided ? 1 - 2 * part : sqrtf(1 - part);
        const clv_vec3 way = along(scaled(sideways, sqrtf(1 - rise * rise)), normal, rise);
        sideways = along(scaled(sideways, (float)step.cosine), cross(normal, sideways), (float)step.sine);
        float length = CLV_ENDLESS_RAY;
        const clv_caster *hit = CLV_WIDE(clv_cast_ray)(&job->casters.all, probe->position, way, &length,
                                                       (clv_ray_filter){1, patch->model, false});
        if (!hit || hit->face == CLV_NONE || dot(hit->normal, way) >= 0) continue;
        const uint32_t index = region_at(
            measure, hit->face, along(along(probe->position, way, length), hit->normal, CLV_SAMPLE_LIFT));
        if (index == CLV_NONE) continue;
        const region *source = &measure->regions[index];
        add_tints(&probe->light, is_last ? &source->total : &source->given,
                  share * weight_of_hit(probe, source, length, rise, two_sided));
    }
}

static void gather_all(const meter *measure, uint32_t pass, bool is_last, float *areas) {
    clv_bounce *bounce = measure->bounce;
    const uint32_t count = bounce->bunches.count;
#pragma omp parallel for schedule(dynamic, 8) num_threads(clv_thread_count(measure->job->reporter->options))
    for (uint32_t i = 0; i < count; i++) {
        const clv_probe_bunch *bunch = &bounce->bunches.at[i];
        for (uint32_t k = 0; k < bunch->count; k++)
            gather(measure, &bunch->at[k], bunch->first_number + k + pass * bounce->probe_count, is_last);
        if (is_last && i % 8 == 0 && !omp_get_thread_num())
            clv_progress(measure->job->reporter, "light", (1 + (double)i / count) / 3);
    }
    memset(areas, 0, measure->region_count * sizeof *areas);
    memset(bounce->region_means, 0, measure->region_count * sizeof *bounce->region_means);
    CLV_EACH (const clv_probe_bunch, bunch, bounce->bunches)
        CLV_EACH (const clv_probe, probe, *bunch) areas[probe->region] += probe->area;
    CLV_EACH (const clv_probe_bunch, bunch, bounce->bunches)
        CLV_EACH (const clv_probe, probe, *bunch)
            add_tints(&bounce->region_means[probe->region], &probe->light,
                      probe->area / areas[probe->region]);
}

static double power_given(const meter *measure) {
    double power = 0;
    CLV_EACH (const clv_probe_bunch, bunch, measure->bounce->bunches)
        CLV_EACH (const clv_probe, probe, *bunch) {
            const clv_tints *given = &measure->regions[probe->region].given;
            for (uint32_t i = 0; i < given->count; i++)
                power += clv_brightness(given->colours[i]) * probe->area;
        }
    return power;
}

/* Every pass but the last only adds to what regions give off. That is blurred twice more before it
 * shows, so few rays do. */
static void run_passes(const meter *measure, float *areas) {
    const double first_power = power_given(measure);
    for (uint32_t pass = 1;
         pass < measure->job->settings.bounces && power_given(measure) > NEGLIGIBLE_PASS * first_power;
         pass++) {
        gather_all(measure, pass, false, areas);
        for (uint32_t i = 0; i < measure->region_count; i++)
            reflect(&measure->regions[i], &measure->bounce->region_means[i], measure->regions[i].cleanness);
    }
    gather_all(measure, 0, true, areas);
}

void CLV_WIDE(clv_measure_bounce)(clv_arena *arena, const clv_lighting *job, const clv_canvas *canvases,
                                  clv_bounce *bounce) {
    const uint32_t faces = job->level->faces.count;
    uint32_t *firsts = bounce->first_regions = CLV_ZEROED(arena, uint32_t, (size_t)faces + 1);
    if (!firsts) return;
    for (uint32_t face = 0; face < faces; face++)
        firsts[face + 1] = firsts[face] + canvases[face].region_count;
    clv_arena scratch = {0};
    const meter measure = {job, canvases, bounce, CLV_ALLOC(&scratch, region, firsts[faces]), firsts[faces]};
    float *areas = CLV_ALLOC(&scratch, float, measure.region_count);
    bounce->region_means = CLV_ALLOC(arena, clv_tints, measure.region_count);
    for (uint32_t face = 0; face < faces && measure.regions; face++) {
        for (uint32_t i = 0; i < canvases[face].region_count; i++)
            measure.regions[firsts[face] + i] = first_light_of(job, &canvases[face], i);
        if (clv_takes_bounce(&job->patches.at[face], &canvases[face]))
            place_probes(arena, &scratch, &measure, face);
    }
    clv_bounds *places = CLV_ALLOC(&scratch, clv_bounds, bounce->bunches.count);
    if (measure.regions && areas && places && !arena->exhausted) {
        run_passes(&measure, areas);
        for (uint32_t i = 0; i < bounce->bunches.count; i++) places[i] = reach_of(&bounce->bunches.at[i]);
        clv_box_index_build(arena, places, bounce->bunches.count, &bounce->index);
    }
    clv_arena_retire(&scratch, arena);
}
