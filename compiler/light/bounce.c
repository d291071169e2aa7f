/* Bounced light. Each face gives off the mean of what it took. Probes, far sparser than luxels,
 * gather that with rays, and each luxel takes a smooth mean of the probes that it can see. */
#include "base/bits.h"
#include "light/canvas.h"

#include <omp.h>
#include <string.h>

enum { FEWEST_RAYS = 48, MOST_RAYS = 96, EARLY_PASS_THINNING = 8 };

#define PROBE_SPACING 32.0
#define FILTER_RADIUS 38.0f
#define FILTER_FLATTENING 3.0f /* a step off the surface counts as this many along it */
#define FILTER_COSINE 0.85f    /* a probe that is turned further from a luxel does not count */

/* Maps are tuned in ericw-tools, so these are fitted to its results: what a white face reflects,
 * and the distance within which a face gets no brighter. */
#define REFLECTANCE 1.64f
#define FULL_DISTANCE 128.0f

/* One ray may count for this many, at most. More would show as noise. */
#define HEAVIEST_HIT 4.0f

/* Passes end when one adds less than this share of the first. */
#define NEGLIGIBLE_PASS 0.005

static float brightness(clv_vec3 colour) {
    return colour.x + colour.y + colour.z;
}

/* Where there is no room the dimmest style goes. */
static void add_tint(clv_tints *tints, uint32_t style, clv_vec3 colour) {
    uint32_t at = 0, dimmest = 0;
    for (; at < tints->count && tints->styles[at] != style; at++)
        if (brightness(tints->colours[at]) < brightness(tints->colours[dimmest])) dimmest = at;
    if (at < tints->count) {
        tints->colours[at] = along(tints->colours[at], colour, 1);
    } else if (at < CLV_FACE_STYLES || brightness(colour) > brightness(tints->colours[dimmest])) {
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
    clv_tints light;
} giver;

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
static clv_tints reflection(const clv_lighting *job, const clv_canvas *canvas, clv_tints taken) {
    const uint32_t face = canvas->face;
    const clv_patch *patch = &job->patches.at[face];
    if (!canvas->width || !patch->rules->bounces || !patch->rules->shades_all) return (clv_tints){0};
    const uint32_t texture = job->level->mappings.at[job->level->faces.at[face].mapping].texture;
    const clv_vec3 albedo = scaled(job->albedos[texture < job->level->textures.count ? texture : 0],
                                   REFLECTANCE * job->settings.bounce_scale * (float)canvas->covered /
                                       (float)(canvas->width * canvas->height));
    for (clv_vec3 *colour = taken.colours; colour < taken.colours + taken.count; colour++)
        *colour = (clv_vec3){fminf(colour->x * albedo.x, 1e9f), fminf(colour->y * albedo.y, 1e9f),
                             fminf(colour->z * albedo.z, 1e9f)};
    return taken;
}

static clv_tints mean_direct(const clv_lighting *job, const clv_canvas *canvas) {
    clv_tints mean = {0};
    uint32_t open = 0;
    for (uint32_t i = 0; i < canvas->packet_count; i++) open += clv_count_bits(canvas->open[i]);
    CLV_EACH (const clv_layer, layer, canvas->layers)
        if (open && layer->effect == CLV_ADDS && (!layer->style || job->settings.bounce_styled))
            add_tint(&mean, layer->style, scaled(layer->reflected, 1 / (float)open));
    return mean;
}

static clv_dirt dirt_of_bounce(const clv_light_settings *settings) {
    return settings->dirty ? settings->dirt : (clv_dirt){0, 1};
}

static float mean_cleanness(const clv_lighting *job, const clv_canvas *canvas) {
    clv_f8 sum = {0};
    uint32_t open = 0;
    for (uint32_t i = 0; i < canvas->packet_count; i++) {
        sum += clv_keep8(mask_of(canvas->open[i]),
                         CLV_WIDE(clv_cleanness)(canvas, i, dirt_of_bounce(&job->settings)));
        open += clv_count_bits(canvas->open[i]);
    }
    return open ? clv_sum8(sum) / (float)open : 0;
}

static clv_tints mean_of_probes(const clv_bounce *bounce, uint32_t face) {
    const clv_range range = bounce->face_probes[face];
    const clv_probe *probes = bounce->probes.at;
    clv_tints mean = {0};
    float area = 0;
    for (uint32_t i = range.first; i < range.first + range.count; i++) area += probes[i].area;
    for (uint32_t i = range.first; i < range.first + range.count; i++)
        add_tints(&mean, &probes[i].light, probes[i].area / area);
    return mean;
}

/* ---- probes ---- */

static bool takes_bounce(const clv_patch *patch, const clv_canvas *canvas) {
    return canvas->width && !patch->rules->ignores_light && patch->rules->channels & 1;
}

static void place_probes(clv_arena *arena, clv_arena *scratch, const clv_lighting *job, uint32_t face,
                         clv_bounce *bounce) {
    const clv_patch *patch = &job->patches.at[face];
    const clv_vec size = clv_bounds_size(&patch->bounds);
    clv_pieces pieces = {0};
    /* Where luxels are coarse, so are probes. */
    clv_dice(scratch, patch->outline, clv_max(PROBE_SPACING, size.at[clv_major_axis(size)] / 16), false,
             &pieces);
    for (uint32_t i = 0; i < pieces.count; i++) {
        clv_probe probe = {.position = clv_narrow(
                               clv_along(centroid_of(pieces.at[i]), patch->plane.normal, CLV_SAMPLE_LIFT)),

                           .area = (float)clv_winding_area(pieces.at[i]),
                           .face = face};
        const vec8 point = splat3(probe.position), normal = CLV_WIDE(clv_normals_on)(patch, &point);
        probe.normal = lane3(&normal, 0);
        if (probe.area > 0 && !CLV_WIDE(clv_buried_lanes)(job, patch->model, &point, 1))
            CLV_PUSH(arena, bounce->probes, probe);
    }
}

/* What a ray that hits a face brings, over the face's light. The face counts as if all of it were at
 * its middle, and no nearer than FULL_DISTANCE. */
static float weight_of_hit(const clv_probe *probe, const giver *source, float distance, float rise,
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
static void gather(const clv_lighting *job, const giver *givers, clv_probe *probe, uint32_t seed,
                   uint32_t thinning) {
    const clv_patch *patch = &job->patches.at[probe->face];
    const bool two_sided = clv_is_two_sided(patch);
    const double size = clv_min(probe->area / (PROBE_SPACING * PROBE_SPACING), 1);
    const uint32_t rays =
        (FEWEST_RAYS + (uint32_t)((MOST_RAYS - FEWEST_RAYS) * size)) * (two_sided ? 2 : 1) / thinning;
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
        if (!hit || hit->face == CLV_NONE || dot(hit->normal, way) >= 0 || !givers[hit->face].light.count)
            continue;
        add_tints(&probe->light, &givers[hit->face].light,
                  share * weight_of_hit(probe, &givers[hit->face], length, rise, two_sided));
    }
}

static void gather_all(const clv_lighting *job, const giver *given, clv_bounce *bounce, uint32_t pass,
                       uint32_t thinning) {
    const uint32_t count = bounce->probes.count;
#pragma omp parallel for schedule(dynamic, 64) num_threads(clv_thread_count(job->reporter->options))
    for (uint32_t i = 0; i < count; i++) {
        gather(job, given, &bounce->probes.at[i], i + pass * count, thinning);
        if (thinning == 1 && i % 64 == 0 && !omp_get_thread_num())
            clv_progress(job->reporter, "light", (1 + (double)i / count) / 3);
    }
}

static double power_of(const clv_lighting *job, const giver *given) {
    double power = 0;
    for (uint32_t face = 0; face < job->level->faces.count; face++)
        for (uint32_t i = 0; i < given[face].light.count; i++)
            power += brightness(given[face].light.colours[i]) * job->patches.at[face].area;
    return power;
}

/* Every pass but the last only adds to what faces give off. That is blurred twice more before it
 * shows, so few rays do. */
void CLV_WIDE(clv_measure_bounce)(clv_arena *arena, const clv_lighting *job, const clv_canvas *canvases,
                                  clv_bounce *bounce) {
    const uint32_t faces = job->level->faces.count;
    clv_arena scratch = {0};
    giver *given = CLV_ALLOC(&scratch, giver, faces), *total = CLV_ALLOC(&scratch, giver, faces);
    bounce->face_probes = CLV_ALLOC(arena, clv_range, faces);
    for (uint32_t face = 0; face < faces && given && total && bounce->face_probes; face++) {
        const clv_mark mark = clv_arena_mark(&scratch);
        const uint32_t first = bounce->probes.count;
        if (takes_bounce(&job->patches.at[face], &canvases[face]))
            place_probes(arena, &scratch, job, face, bounce);
        bounce->face_probes[face] = (clv_range){first, bounce->probes.count - first};
        const clv_winding *outline = job->patches.at[face].outline;
        given[face] = total[face] =
            (giver){outline ? clv_narrow(centroid_of(outline)) : (clv_vec3){0},
                    reflection(job, &canvases[face], mean_direct(job, &canvases[face]))};
        clv_arena_rewind(&scratch, mark);
    }
    clv_bounds *places = CLV_ALLOC(&scratch, clv_bounds, bounce->probes.count);
    if (given && total && places && !arena->exhausted) {
        const double first_power = power_of(job, given);
        for (uint32_t pass = 1;
             pass < job->settings.bounces && power_of(job, given) > NEGLIGIBLE_PASS * first_power; pass++) {
            gather_all(job, given, bounce, pass, EARLY_PASS_THINNING);
            for (uint32_t face = 0; face < faces; face++) {
                const clv_tints bounced = mean_of_probes(bounce, face);
                clv_tints taken = {0};
                add_tints(&taken, &bounced, mean_cleanness(job, &canvases[face]));
                given[face].light = reflection(job, &canvases[face], taken);
                add_tints(&total[face].light, &given[face].light, 1);
            }
        }
        gather_all(job, total, bounce, 0, 1);
        for (uint32_t i = 0; i < bounce->probes.count; i++)
            places[i].min = places[i].max = clv_widen(bounce->probes.at[i].position);
        clv_box_index_build(arena, places, bounce->probes.count, &bounce->index);
    }
    clv_arena_retire(&scratch, arena);
}

/* ---- from probes to luxels ---- */

/* A tile's sums of weights, and of weighted light in each style. */
typedef struct {
    clv_f8 weights[CLV_TILE_PACKETS];
    vec8 light[2 * CLV_FACE_STYLES][CLV_TILE_PACKETS];
    uint8_t styles[2 * CLV_FACE_STYLES];
    uint32_t style_count;
} blend;

static void blend_in(blend *sums, const clv_tints *tints, const clv_f8 *weights, uint32_t packets) {
    for (uint32_t i = 0; i < packets; i++) sums->weights[i] += weights[i];
    for (uint32_t tint = 0; tint < tints->count; tint++) {
        uint32_t at = 0;
        while (at < sums->style_count && sums->styles[at] != tints->styles[tint]) at++;
        if (at == CLV_COUNT_OF(sums->styles)) continue;
        if (at == sums->style_count) sums->styles[sums->style_count++] = tints->styles[tint];
        for (uint32_t i = 0; i < packets; i++)
            sums->light[at][i] = along8(sums->light[at][i], splat3(tints->colours[tint]), weights[i]);
    }
}

static void blend_probe(const clv_painter *painter, const clv_canvas *canvas, const clv_tile *tile,
                        const clv_probe *probe, blend *sums) {
    const uint32_t first = tile->packets.first, packets = tile->packets.count;
    clv_f8 weights[CLV_TILE_PACKETS];
    uint8_t open[CLV_TILE_PACKETS];
    uint32_t any = 0, last_caster = CLV_NONE;
    for (uint32_t i = 0; i < packets; i++) {
        const vec8 way = minus8(canvas->points[first + i], splat3(probe->position));
        const clv_f8 off = dot8(&way, probe->normal) * FILTER_FLATTENING;
        const clv_f8 near =
            clv_max8(1 - (dots8(way, way) + off * off) * (1 / (FILTER_RADIUS * FILTER_RADIUS)), clv_splat(0));
        const clv_f8 alike =
            clv_max8(dot8(&canvas->normals[first + i], probe->normal) - FILTER_COSINE, clv_splat(0));
        weights[i] = near * near * alike * alike * sqrtf(probe->area);
        any |= open[i] = (uint8_t)(canvas->open[first + i] & clv_above(weights[i], 0));
    }
    const clv_sheaf sheaf = {.points = canvas->points + first,
                             .open = open,
                             .count = packets,
                             .bounds = tile->bounds,
                             .target = probe->position,
                             .filter = {1, painter->job->patches.at[canvas->face].model, false}};
    if (!any || !CLV_WIDE(clv_cast_shadows)(&painter->job->casters.all, &sheaf, &last_caster)) return;
    for (uint32_t i = 0; i < packets; i++) weights[i] = clv_keep8(mask_of(open[i]), weights[i]);
    blend_in(sums, &probe->light, weights, packets);
}

/* A luxel that sees no probe takes the mean of its face's. */
static void paint_tile(clv_painter *painter, const clv_bounce *bounce, clv_canvas *canvas,
                       const clv_tile *tile, const clv_tints *mean) {
    const clv_lighting *job = painter->job;
    const clv_vec3 normal = clv_narrow(job->patches.at[canvas->face].plane.normal);
    const clv_bounds area = clv_bounds_padded(clv_widen_box(tile->bounds), FILTER_RADIUS);
    blend sums = {0};
    for (uint32_t cursor = 0, index = 0;
         (index = clv_box_index_next(&bounce->index, &area, &cursor)) != CLV_NONE;)
        if (dot(bounce->probes.at[index].normal, normal) > (canvas->curved ? 0 : FILTER_COSINE))
            blend_probe(painter, canvas, tile, &bounce->probes.at[index], &sums);
    clv_f8 slight[CLV_TILE_PACKETS];
    for (uint32_t i = 0; i < CLV_TILE_PACKETS; i++) slight[i] = clv_splat(1e-4f);
    blend_in(&sums, mean, slight, tile->packets.count);

    const clv_dirt dirt = dirt_of_bounce(&job->settings);
    for (uint32_t at = 0; at < sums.style_count; at++) {
        clv_layer *layer = CLV_WIDE(clv_layer_for)(painter, canvas, sums.styles[at], CLV_ADDS);
        for (uint32_t i = 0, packet = tile->packets.first; layer && i < tile->packets.count; i++, packet++)
            layer->light[packet] = along8(layer->light[packet], sums.light[at][i],
                                          CLV_WIDE(clv_cleanness)(canvas, packet, dirt) / sums.weights[i]);
    }
}

void CLV_WIDE(clv_paint_bounce)(clv_painter *painter, const clv_bounce *bounce, clv_canvas *canvas) {
    if (!takes_bounce(&painter->job->patches.at[canvas->face], canvas)) return;
    const clv_tints mean = mean_of_probes(bounce, canvas->face);
    CLV_EACH (const clv_tile, tile, canvas->tiles) paint_tile(painter, bounce, canvas, tile, &mean);
}
