/* A plain luxel is the mean over its square of the light as an engine would draw it. Faces on one plane
 * take a point from the same face, so that they agree on the luxels that they share. */
#include "light/resample.h"

#include <string.h>

enum { MOST_TAPS = 4 }; /* along each side of a luxel */

/* A place in some face's lightmap. */
typedef struct {
    uint32_t face;
    double place[2], miss; /* the place is within the lightmap, and the point that many units from it */
} tap;

typedef struct {
    clv_vec bytes, colour, direction;
} light_sum;

typedef struct {
    const clv_lit_faces *lit_faces;
    const clv_baked_lightmap *lightmaps;
    uint32_t face;
    clv_indices hosts; /* the faces that may stand in past its edge, itself among them */
} resampler;

static tap tap_on(const resampler *job, uint32_t face, clv_vec point) {
    const clv_lightmap *layout = &job->lit_faces->level->lightmaps.at[face];
    const double last[] = {layout->width - 1, layout->height - 1};
    tap made = {.face = face};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const float *along = layout->axes[axis];
        const double place =
            clv_dot(clv_xyz(along[0], along[1], along[2]), point) + along[3] - layout->first[axis];
        made.place[axis] = place > 0 ? clv_min(place, last[axis]) : 0;
        const double past = fabs(place - made.place[axis]);
        if (past > CLV_LUXEL_MARGIN) made.miss += past * job->lit_faces->at[face].luxel_size;
    }
    return made;
}

static tap nearest_tap(const resampler *job, clv_vec point) {
    tap best = tap_on(job, job->face, point);
    for (uint32_t i = 0; best.miss > 0 && i < job->hosts.count; i++) {
        const tap other = tap_on(job, job->hosts.at[i], point);
        if (other.miss < best.miss || (other.miss == best.miss && other.face < best.face)) best = other;
    }
    return best;
}

static void add_tap(const resampler *job, tap at, light_sum sums[CLV_FACE_STYLES]) {
    const clv_baked_lightmap *own = &job->lightmaps[job->face], *host = &job->lightmaps[at.face];
    const size_t width = job->lit_faces->level->lightmaps.at[at.face].width;
    for (uint32_t layer = 0; layer < own->style_count; layer++) {
        const uint32_t first = clv_baked_layer(host, own->styles[layer]);
        light_sum *sum = &sums[layer];
        for (uint32_t corner = 0; first != CLV_NONE && corner < 4; corner++) {
            const uint32_t s = (uint32_t)at.place[0] + corner % 2, t = (uint32_t)at.place[1] + corner / 2;
            const double weight = (1 - fabs(s - at.place[0])) * (1 - fabs(t - at.place[1]));
            if (weight <= 0) continue;
            const size_t sample = first + s + t * width;
            const uint8_t *rgb = host->rgb + 3 * sample;
            sum->bytes = clv_along(sum->bytes, clv_xyz(rgb[0], rgb[1], rgb[2]), weight);
            if (own->colours) sum->colour = clv_along(sum->colour, clv_baked_colour(host, sample), weight);
            if (host->directions)
                sum->direction = clv_along(sum->direction, clv_unit(clv_widen(host->directions[sample])),
                                           weight * clv_brightest(rgb));
        }
    }
}

static clv_indices find_hosts(clv_arena *arena, const resampler *job, double reach) {
    const clv_lit_face *own = &job->lit_faces->at[job->face];
    clv_indices hosts = clv_face_neighbours(arena, job->lit_faces, job->face, reach);
    uint32_t kept = 0;
    CLV_EACH (const uint32_t, face, hosts) {
        const clv_lit_face *other = &job->lit_faces->at[*face];
        if (job->lightmaps[*face].luxels && !job->lightmaps[*face].buried && other->rules == own->rules &&
            clv_dot(other->plane.normal, own->plane.normal) > CLV_FLAT_COSINE)
            hosts.at[kept++] = *face;
    }
    hosts.count = kept;
    return hosts;
}

/* In the coordinates of the face's model. */
static clv_light_basis plain_basis(const clv_lit_faces *lit_faces, uint32_t face) {
    clv_level level = *lit_faces->level;
    clv_lit_faces faces = *lit_faces;
    level.lightmaps.at = level.plain_lightmaps.at;
    faces.level = &level;
    clv_light_basis basis = clv_luxel_basis(&faces, face);
    basis.origin = clv_sub(basis.origin, lit_faces->models[lit_faces->at[face].model].origin);
    return basis;
}

static void store(clv_baked_lightmap *map, size_t sample, const light_sum *sum, double share) {
    for (uint32_t i = 0; i < 3; i++) map->rgb[3 * sample + i] = (uint8_t)(sum->bytes.at[i] * share + 0.5);
    if (map->colours) map->colours[sample] = clv_narrow(clv_scale(sum->colour, share));
    if (map->directions) map->directions[sample] = clv_narrow(sum->direction);
}

clv_baked_lightmap clv_resample_lightmap(clv_arena *arena, const clv_lit_faces *lit_faces,
                                         const clv_baked_lightmap *lightmaps, uint32_t face) {
    const clv_baked_lightmap *own = &lightmaps[face];
    const clv_lightmap *plain = &lit_faces->level->plain_lightmaps.at[face];
    clv_baked_lightmap made = {.luxels = (uint32_t)plain->width * plain->height,
                               .style_count = own->style_count};
    const size_t samples = (size_t)made.luxels * made.style_count;
    memcpy(made.styles, own->styles, sizeof made.styles);
    made.rgb = CLV_ALLOC(arena, uint8_t, 3 * samples);
    if (own->colours) made.colours = CLV_ALLOC(arena, clv_vec3, samples);
    if (own->directions) made.directions = CLV_ALLOC(arena, clv_vec3, samples);

    const clv_light_basis basis = plain_basis(lit_faces, face);
    const double size = clv_max(clv_length(basis.steps[0]), clv_length(basis.steps[1])),
                 own_size = lit_faces->at[face].luxel_size;
    const uint32_t taps =
        own_size > 0 ? (uint32_t)clv_clamp(ceil(size / own_size - CLV_LUXEL_MARGIN), 1, MOST_TAPS) : 1;
    resampler job = {lit_faces, lightmaps, .face = face};
    job.hosts = find_hosts(arena, &job, clv_min(2 * size, CLV_FARTHEST_HOST));
    for (uint32_t luxel = 0; !arena->exhausted && luxel < made.luxels; luxel++) {
        light_sum sums[CLV_FACE_STYLES] = {0};
        for (uint32_t i = 0; i < taps * taps; i++) {
            const uint32_t column = luxel % plain->width, row = luxel / plain->width, across = i % taps,
                           up = i / taps;
            const double s = (double)plain->first[0] + column + (across + 0.5) / taps - 0.5,
                         t = (double)plain->first[1] + row + (up + 0.5) / taps - 0.5;
            add_tap(
                &job,
                nearest_tap(&job, clv_along(clv_along(basis.origin, basis.steps[0], s), basis.steps[1], t)),
                sums);
        }
        for (size_t layer = 0; layer < made.style_count; layer++)
            store(&made, layer * made.luxels + luxel, &sums[layer], 1.0 / (taps * taps));
    }
    return made;
}
