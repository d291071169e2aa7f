/* Gives each luxel a smooth blend of the probes that it can see. A weighted mean would be level around each
 * probe, and show a slope of light as terraces. So this fits a slope too, by moving least squares (Lancaster
 * and Salkauskas, 1981). */
#include "base/bits.h"
#include "light/bounce/bounce.h"

/* The slope counts for half along a way in which the probes spread by this much. Else two probes side by side
 * would make a steep slope of their noise. */
#define LEAST_SPREAD 16.0f

typedef struct {
    const clv_transport *transport;
    const clv_bounce_face *face;
    const clv_light_buffer *buffer;
    const clv_probe_light *light;
    clv_f8 sides;   /* as the face's plane takes a cube */
    bool is_curved; /* so that each luxel takes it in its own way */

    /* The tile. */
    clv_range packets;
    const clv_probe_link *links;
    uint32_t link_count;
    clv_f8 *weights; /* for each packet, of each link */
    uint8_t unseen[CLV_TILE_PACKETS];
} face_blend;

/* ---- weights ---- */

/* The x of M x = b, where the symmetric M has these rows. */
CLV_HOT vec8 solved(const vec8 rows[3], vec8 b) {
    const vec8 first = cross8(rows[1], rows[2]);
    return scaled8(
        (vec8){dots8(first, b), dots8(cross8(rows[2], rows[0]), b), dots8(cross8(rows[0], rows[1]), b)},
        1 / dots8(rows[0], first));
}

/* Fills in one packet's weights, which sum to 1, and returns the lanes that have them. */
static uint32_t weigh_links(const face_blend *blend, uint32_t packet, clv_f8 *weights) {
    const vec8 points = blend->buffer->points[blend->packets.first + packet];
    const clv_probe *probes = blend->transport->probes.at;
    clv_f8 total = {0};
    vec8 mean = {0}, spread[3] = {0};
    for (uint32_t i = 0; i < blend->link_count; i++) {
        const clv_probe *probe = &probes[blend->links[i].probe];
        total += weights[i] =
            clv_keep8(mask_of(blend->links[i].lanes[packet]), clv_probe_weights(probe, points));
        mean = along8(mean, minus8(splat3(probe->position), points), weights[i]);
    }
    const clv_f8 share = 1 / clv_max8(total, clv_splat(CLV_LEAST_PROBE_WEIGHT));
    mean = scaled8(mean, share);
    const vec8 centre = plus8(points, mean);
    spread[0].x = spread[1].y = spread[2].z = clv_splat(LEAST_SPREAD * LEAST_SPREAD);
    for (uint32_t i = 0; i < blend->link_count; i++) {
        const vec8 way = minus8(splat3(probes[blend->links[i].probe].position), centre),
                   weighted = scaled8(way, weights[i] *= share);
        spread[0] = along8(spread[0], way, weighted.x);
        spread[1] = along8(spread[1], way, weighted.y);
        spread[2] = along8(spread[2], way, weighted.z);
    }
    const vec8 tilt = solved(spread, mean);
    for (uint32_t i = 0; i < blend->link_count; i++)
        weights[i] *= 1 - dots8(tilt, minus8(splat3(probes[blend->links[i].probe].position), centre));
    return clv_above(total, CLV_LEAST_PROBE_WEIGHT);
}

/* False when memory runs out. */
static bool start_tile(clv_arena *scratch, face_blend *blend, uint32_t tile) {
    const uint32_t first_link = tile ? blend->face->link_ends[tile - 1] : 0;
    blend->packets = blend->buffer->tiles.at[tile].packets;
    blend->link_count = blend->face->link_ends[tile] - first_link;
    blend->links = blend->link_count ? blend->face->links + first_link : NULL;
    blend->weights = CLV_ALLOC(scratch, clv_f8, (size_t)blend->packets.count * blend->link_count + 1);
    for (uint32_t i = 0; blend->weights && i < blend->packets.count; i++)
        blend->unseen[i] = (uint8_t)(blend->buffer->open[blend->packets.first + i] &
                                     ~weigh_links(blend, i, blend->weights + (size_t)i * blend->link_count));
    return blend->weights != NULL;
}

/* ---- light ---- */

CLV_HOT clv_f8 channel_at(const clv_f8 *sides, const vec8 *normals) {
    const clv_f8 axes[] = {normals->x, normals->y, normals->z};
    clv_f8 light = {0};
    for (uint32_t axis = 0; axis < 3; axis++)
        light += axes[axis] *
                 ((axes[axis] + 1) * clv_lane(sides, axis) + (axes[axis] - 1) * clv_lane(sides, axis + 3));
    return light / 2;
}

CLV_HOT vec8 cube_at(const clv_ambient_cube *cube, const vec8 *normals) {
    return (vec8){channel_at(&cube->x, normals), channel_at(&cube->y, normals),
                  channel_at(&cube->z, normals)};
}

/* A luxel that sees no probe takes that of its patch. */
static vec8 light_of_patches(const face_blend *blend, uint32_t packet, uint32_t lanes) {
    vec8 light = {0};
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = clv_lowest_bit(lanes);
        const uint32_t patch =
            blend->face->patches.first + blend->face->patch_of[blend->buffer->luxels[packet][lane]];
        const uint32_t slot = blend->light->slots[blend->transport->patches.at[patch].probe];
        if (slot != CLV_NONE)
            set_lane3(&light, lane, clv_cube_light(&blend->light->cubes[slot], blend->sides));
    }
    return light;
}

/* False where it is all dark. */
static bool blend_tile(const face_blend *blend, vec8 *means) {
    const uint32_t first = blend->packets.first, packets = blend->packets.count;
    for (uint32_t i = 0; i < packets; i++) means[i] = (vec8){0};
    for (uint32_t link = 0; link < blend->link_count; link++) {
        const uint32_t slot = blend->light->slots[blend->links[link].probe];
        if (slot == CLV_NONE) continue;
        const clv_ambient_cube *cube = &blend->light->cubes[slot];
        const vec8 flat = splat3(clv_cube_light(cube, blend->sides));
        for (uint32_t i = 0; i < packets; i++)
            means[i] =
                along8(means[i], blend->is_curved ? cube_at(cube, &blend->buffer->normals[first + i]) : flat,
                       blend->weights[i * blend->link_count + link]);
    }
    uint32_t lit = 0;
    for (uint32_t i = 0; i < packets; i++) {
        const uint32_t unseen = blend->unseen[i];
        if (unseen) means[i] = select3(mask_of(unseen), light_of_patches(blend, first + i, unseen), means[i]);
        means[i] = max3(means[i], (vec8){0});
        lit |= clv_above(means[i].x + means[i].y + means[i].z, 0);
    }
    return lit;
}

void CLV_WIDE(clv_add_bounced_light)(clv_light_worker *worker, const clv_transport *transport,
                                     const clv_bounce *bounce, clv_light_buffer *buffer) {
    if (!buffer->width || !bounce->count || !transport->faces[buffer->face].link_ends) return;
    const clv_lit_face *lit = &worker->job->lit_faces.at[buffer->face];
    face_blend blend = {.transport = transport,
                        .face = &transport->faces[buffer->face],
                        .buffer = buffer,
                        .sides = clv_cube_sides(clv_narrow(lit->plane.normal), clv_is_two_sided(lit)),
                        .is_curved = buffer->curved && !clv_is_two_sided(lit)};
    for (uint32_t tile = 0; tile < buffer->tiles.count && start_tile(&worker->scratch, &blend, tile);
         tile++) {
        CLV_EACH (const clv_probe_light, light, *bounce) {
            vec8 means[CLV_TILE_PACKETS];
            blend.light = light;
            if (!blend_tile(&blend, means)) continue;
            clv_layer *layer = CLV_WIDE(clv_layer_for)(worker, buffer, light->style, CLV_ADDS);
            for (uint32_t i = 0, packet = blend.packets.first; layer && i < blend.packets.count;
                 i++, packet++)
                layer->light[packet] =
                    along8(layer->light[packet], means[i],
                           CLV_WIDE(clv_dirt_factor)(buffer, packet, worker->job->settings.bounce_dirt));
        }
    }
}
