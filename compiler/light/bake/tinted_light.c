#include "light/bake/tinted_light.h"

#include "base/bits.h"
#include "light/rays/veils.h"

/* A channel at a time, unless the tint is grey. */
static void add_sums(const clv_tile_work *work, clv_emission emission, const vec8 *sums, float share,
                     clv_arrival from) {
    clv_f8 channels[3][CLV_TILE_PACKETS];
    uint32_t lit = 0, coloured = 0;
    for (uint32_t i = 0; i < work->packets; i++) {
        channels[0][i] = sums[i].x;
        channels[1][i] = sums[i].y;
        channels[2][i] = sums[i].z;
        lit |= clv_above(sums[i].x + sums[i].y + sums[i].z, 0);
        coloured |= clv_above(clv_abs8(sums[i].x - sums[i].y) + clv_abs8(sums[i].x - sums[i].z), 0);
    }
    const clv_vec3 colour = emission.colour, parts[] = {{colour.x, 0, 0}, {0, colour.y, 0}, {0, 0, colour.z}};
    for (uint32_t i = 0; lit && i < (coloured ? 3u : 1u); i++) {
        if (coloured) emission.colour = parts[i];
        CLV_WIDE(clv_add_to_tile)(work, &emission, channels[i], share, from);
    }
}

/* A style at a time. Light that has a style already passes a switchable shadow. */
static void add_rays(const clv_tile_work *work, clv_emission emission, const clv_shadow_rays *rays,
                     const clv_f8 *light, const clv_veiled *veiled, float share) {
    const bool is_steady = !emission.style;
    const clv_arrival from =
        rays->lengths ? (clv_arrival){.direction = &rays->target} : (clv_arrival){.point = &rays->target};
    uint8_t left[CLV_MAX_PACKETS] = {0};
    for (uint32_t at = 0; at < rays->count; at++) left[at] = rays->open[at];
    for (uint32_t first = 0; first < rays->count; first++) {
        while (left[first]) {
            const int32_t style = veiled[first].styles[clv_lowest_bit(left[first])];
            vec8 sums[CLV_TILE_PACKETS] = {0};
            for (uint32_t at = first; at < rays->count; at++) {
                const uint32_t lanes =
                    left[at] & (is_steady ? clv_lane_bits(veiled[at].styles == style) : UINT8_MAX);
                vec8 *sum = &sums[at % work->packets];
                *sum = along8(*sum, veiled[at].tint, clv_keep8(mask_of(lanes), light[at]));
                left[at] ^= (uint8_t)lanes;
            }
            if (is_steady) emission.style = (uint32_t)style;
            add_sums(work, emission, sums, share, from);
        }
    }
}

static bool cross_veils(const clv_tile_work *work, const clv_shadow_rays *rays, clv_veiled *veiled) {
    return CLV_WIDE(clv_cross_veils)(&work->worker->scratch, &work->job->casters, &work->job->lit_faces, rays,
                                     veiled);
}

bool CLV_WIDE(clv_add_veiled_light)(const clv_tile_work *work, const clv_emission *emission,
                                    const clv_shadow_rays *rays, const clv_f8 *light, float share) {
    clv_veiled veiled[CLV_MAX_PACKETS];
    if (!cross_veils(work, rays, veiled)) return false;
    add_rays(work, *emission, rays, light, veiled, share);
    return true;
}

/* ---- extras ---- */

/* Filtered between the four nearest texels. `across` and `down` are from -1 to 1. Mid grey leaves light
 * as it is. */
static clv_vec3 slide_colour(const clv_light_picture *slide, float across, float down) {
    const float x = fmaxf((across + 1) / 2 * (float)slide->width - 0.5f, 0),
                y = fmaxf((down + 1) / 2 * (float)slide->height - 0.5f, 0);
    const uint32_t left = (uint32_t)x, top = (uint32_t)y;
    const uint32_t columns[] = {left, left + (left + 1 < slide->width)},
                   rows[] = {top, top + (top + 1 < slide->height)};
    const float rightward = x - (float)left, downward = y - (float)top;
    clv_vec3 sum = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint8_t *texel =
            slide->rgba + 4 * (columns[corner % 2] + (size_t)slide->width * rows[corner / 2]);
        const float weight =
            (corner % 2 ? rightward : 1 - rightward) * (corner / 2 ? downward : 1 - downward);
        sum = along(sum, (clv_vec3){texel[0], texel[1], texel[2]}, weight * (float)texel[3]);
    }
    return scaled(sum, 2.0f / (UINT8_MAX * UINT8_MAX));
}

/* Black outside the slide. */
static vec8 projected(const clv_light_picture *slide, const clv_lamp_extras *extras, const vec8 *ways,
                      uint32_t lanes) {
    const clv_f8 depth = dot8(ways, extras->ahead), across = dot8(ways, extras->right) / depth,
                 down = dot8(ways, extras->down) / depth;
    vec8 colours = {0};
    lanes &= clv_above(depth, 0) & clv_below(clv_abs8(across), 1) & clv_below(clv_abs8(down), 1);
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = clv_lowest_bit(lanes);
        set_lane3(&colours, lane, slide_colour(slide, across[lane], down[lane]));
    }
    return colours;
}

void CLV_WIDE(clv_add_light_with_extras)(const clv_tile_work *work, const clv_lamp *lamp,
                                         const clv_shadow_rays *rays, const clv_f8 *light, float share) {
    const clv_lamp_extras *extras = &work->job->sources.extras.at[lamp->extras - 1];
    const bool fades_dirt = extras->dirt_on > extras->dirt_off;
    clv_veiled veiled[CLV_MAX_PACKETS];
    const bool is_veiled = cross_veils(work, rays, veiled);
    for (uint32_t at = 0; at < rays->count; at++) {
        vec8 *tint = &veiled[at].tint;
        if (!is_veiled) veiled[at] = (clv_veiled){.tint = splat3((clv_vec3){1, 1, 1})};
        const vec8 ways = minus8(rays->points[at], splat3(lamp->position));
        if (fades_dirt) {
            const clv_f8 dirt = 1 - CLV_WIDE(clv_dirt_factor)(work->buffer,
                                                              work->tile->packets.first + at % work->packets,
                                                              lamp->emission.dirt),
                         beyond = clv_sqrt8(dots8(ways, ways)) - extras->dirt_off;
            *tint = scaled8(*tint, 1 - dirt * clamp8(beyond / (extras->dirt_on - extras->dirt_off), 0, 1));
        }
        if (extras->slide == CLV_NONE) continue;
        const vec8 slide = projected(&work->job->pictures.at[extras->slide], extras, &ways, rays->open[at]);
        *tint = (vec8){tint->x * slide.x, tint->y * slide.y, tint->z * slide.z};
    }
    clv_emission emission = lamp->emission;
    if (fades_dirt) emission.dirt.scale = 0;
    add_rays(work, emission, rays, light, veiled, share);
}
