/* Cuts each lightmap into patches: blocks of luxels, parted where a wall or a door stands across them, so
 * that no light passes under it. */
#include "base/bits.h"
#include "light/bounce/transport.h"

#include <string.h>

#define PATCH_SIZE 48.0

typedef struct {
    clv_light_worker *worker;
    const clv_light_buffer *buffer;
    const clv_lit_face *lit;
    clv_light_basis basis;
    const uint32_t *lanes;
    uint8_t *steps; /* for each luxel, a bit for each neighbour that it can see */
    uint32_t *patch_of;
    float *shares;
    bool is_divided;
} patch_cutter;

/* Traces from each luxel of a tile to its neighbours on the right and below. */
static void find_steps(patch_cutter *cut, const clv_tile *tile) {
    enum { FIRST_SIDE = 2 }; /* of clv_luxel_neighbours */
    const clv_light_buffer *buffer = cut->buffer;
    const uint32_t packets = tile->packets.count, count = 2 * packets;
    vec8 from[2 * CLV_TILE_PACKETS], ways[2 * CLV_TILE_PACKETS];
    clv_f8 lengths[2 * CLV_TILE_PACKETS];
    uint32_t ends[2 * CLV_TILE_PACKETS][8];
    for (uint32_t i = 0; i < packets; i++) {
        const uint32_t packet = tile->packets.first + i;
        for (uint32_t at = i; at < count; at += packets) {
            from[at] = ways[at] = buffer->points[packet];
            memset(ends[at], 0xff, sizeof ends[at]);
        }
        for (uint32_t open = buffer->open[packet]; open; open &= open - 1) {
            const uint32_t lane = clv_lowest_bit(open), luxel = buffer->luxels[packet][lane];
            uint32_t neighbours[4];
            clv_luxel_neighbours(buffer, luxel, neighbours);
            for (uint32_t side = 0, at = i; side < 2; side++, at += packets) {
                const uint32_t next = neighbours[FIRST_SIDE + side];
                if (next == luxel || cut->lanes[next] == CLV_NONE) continue;
                set_lane3(&ways[at], lane, clv_lane_point(buffer, cut->lanes[next]));
                ends[at][lane] = next;
            }
        }
    }
    for (uint32_t at = 0; at < count; at++) {
        ways[at] = minus8(ways[at], from[at]);
        lengths[at] = clv_splat(1);
    }
    const clv_ray_bundle bundle = {
        .from = from,
        .ways = ways,
        .lengths = lengths,
        .count = count,
        .from_bounds = tile->bounds,
        .way_bounds = bounds_of_packets(ways, count),
        .longest = 1,
        .filter = {.channels = cut->lit->rules->channels, .model = cut->lit->model}};
    CLV_WIDE(clv_clip_bundle)(&cut->worker->job->casters.all, &bundle);
    for (uint32_t at = 0; at < count; at++) {
        const uint32_t side = at >= packets, *luxels = buffer->luxels[tile->packets.first + at % packets];
        for (uint32_t lane = 0; lane < 8; lane++) {
            if (ends[at][lane] == CLV_NONE) continue;
            const bool is_clear = lengths[at][lane] == 1;
            cut->steps[luxels[lane]] |= (uint8_t)(is_clear << (FIRST_SIDE + side));
            cut->steps[ends[at][lane]] |= (uint8_t)(is_clear << side);
            cut->is_divided |= !is_clear;
        }
    }
}

/* Roughly how much of each luxel's square lies on the face. */
static void measure_cover(const patch_cutter *cut) {
    const clv_light_buffer *buffer = cut->buffer;
    const clv_vec3 corner = clv_narrow(
                       clv_along(clv_along(cut->basis.origin, cut->basis.steps[0], buffer->first[0]),
                                 cut->basis.steps[1], buffer->first[1])),
                   across = clv_narrow(cut->basis.steps[0]), down = clv_narrow(cut->basis.steps[1]);
    for (uint32_t packet = 0; packet < buffer->packet_count; packet++) {
        clv_f8 columns = {0}, rows = {0}, cover = clv_splat(1);
        for (uint32_t lane = 0; lane < 8; lane++) {
            const uint32_t luxel = buffer->luxels[packet][lane], row = luxel / buffer->width;
            columns[lane] = (float)(luxel - row * buffer->width);
            rows[lane] = (float)row;
        }
        for (const clv_inset_edge *edge = cut->lit->edges; edge < cut->lit->edges + cut->lit->edge_count;
             edge++) {
            const float by_column = dot(across, edge->inward), by_row = dot(down, edge->inward);
            const clv_f8 inside =
                columns * by_column + rows * by_row + dot(along(corner, edge->start, -1), edge->inward);
            cover *= clamp8(0.5f + inside / (fabsf(by_column) + fabsf(by_row) + CLV_SAMPLE_INSET), 0, 1);
        }
        cover = clv_keep8(mask_of(buffer->open[packet]), cover + CLV_LEAST_LUXEL_COVER);
        memcpy(cut->shares + (size_t)8 * packet, &cover, sizeof cover);
    }
}

/* Columns and rows, from `low` up to but not including `high`. */
typedef struct {
    uint32_t low[2], high[2];
} luxel_block;

/* Gives the patch of members[0] to all that it can step to in a block, and returns how many those are. */
static uint32_t flood(const patch_cutter *cut, const luxel_block *block, uint32_t *members) {
    const uint32_t width = cut->buffer->width;
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t from = members[next], row = from / width, column = from - row * width;
        const uint32_t neighbours[] = {from - 1, from - width, from + 1, from + width};
        const uint32_t within = (uint32_t)(column > block->low[0]) | (uint32_t)(row > block->low[1]) << 1 |
                                (uint32_t)(column + 1 < block->high[0]) << 2 |
                                (uint32_t)(row + 1 < block->high[1]) << 3;
        for (uint32_t sides = cut->steps[from] & within; sides; sides &= sides - 1) {
            const uint32_t to = neighbours[clv_lowest_bit(sides)];
            if (cut->patch_of[to] != CLV_NONE) continue;
            cut->patch_of[to] = cut->patch_of[from];
            members[count++] = to;
        }
    }
    return count;
}

/* Its area is the sum of its luxels' cover, for now. */
static clv_patch patch_of_members(const patch_cutter *cut, const uint32_t *members, uint32_t count) {
    const clv_light_buffer *buffer = cut->buffer;
    const clv_vec3 first = clv_lane_point(buffer, cut->lanes[*members]);
    clv_patch patch = {.face = buffer->face, .probe = CLV_NONE};
    clv_vec3 offset = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t lane = cut->lanes[members[i]];
        offset = along(offset, along(clv_lane_point(buffer, lane), first, -1), cut->shares[lane]);
        patch.area += cut->shares[lane];
    }
    const clv_vec3 middle = along(first, offset, 1 / patch.area);
    float least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t lane = cut->lanes[members[i]];
        const clv_vec3 way = along(clv_lane_point(buffer, lane), middle, -1);
        cut->shares[lane] /= patch.area;
        if (i && !(dot(way, way) < least)) continue;
        least = dot(way, way);
        patch.anchor = clv_lane_point(buffer, lane);
        patch.normal = clv_narrow(cut->lit->plane.normal);
    }
    return patch;
}

static uint32_t blocks_along(uint32_t luxels, clv_vec step) {
    return (uint32_t)clv_clamp(ceil((luxels - 1) * clv_length(step) / PATCH_SIZE - 0.25), 1, luxels);
}

/* Returns how many there are. */
static uint32_t make_patches(const patch_cutter *cut, clv_patch *patches, uint32_t *members) {
    const uint32_t width = cut->buffer->width, height = cut->buffer->height;
    const uint32_t columns = blocks_along(width, cut->basis.steps[0]),
                   rows = blocks_along(height, cut->basis.steps[1]);
    uint32_t count = 0;
    for (uint32_t i = 0; i < columns * rows; i++) {
        const uint32_t column = i % columns, row = i / columns;
        const luxel_block block = {{column * width / columns, row * height / rows},
                                   {(column + 1) * width / columns, (row + 1) * height / rows}};
        for (uint32_t y = block.low[1]; y < block.high[1]; y++)
            for (uint32_t luxel = y * width + block.low[0]; luxel < y * width + block.high[0]; luxel++) {
                if (cut->lanes[luxel] == CLV_NONE || cut->patch_of[luxel] != CLV_NONE) continue;
                *members = luxel;
                cut->patch_of[luxel] = count;
                patches[count++] = patch_of_members(cut, members, flood(cut, &block, members));
            }
    }
    return count;
}

static void weigh_patches(const patch_cutter *cut, clv_patch *patches, uint32_t count) {
    const clv_light_buffer *buffer = cut->buffer;
    double cover = 0;
    for (uint32_t i = 0; i < count; i++) cover += patches[i].area;
    for (uint32_t i = 0; i < count; i++) patches[i].area *= (float)(cut->lit->area / cover);
    for (uint32_t packet = 0; packet < buffer->packet_count; packet++) {
        const clv_f8 dirt = CLV_WIDE(clv_dirt_factor)(buffer, packet, cut->worker->job->settings.bounce_dirt);
        for (uint32_t open = buffer->open[packet]; open; open &= open - 1) {
            const uint32_t lane = clv_lowest_bit(open);
            patches[cut->patch_of[buffer->luxels[packet][lane]]].dirt_factor +=
                dirt[lane] * cut->shares[8 * packet + lane];
        }
    }
}

static void set_axes(const clv_lighting *job, const clv_light_buffer *buffer, clv_bounce_face *face) {
    const clv_vec origin = job->lit_faces.models[job->lit_faces.at[buffer->face].model].origin;
    memcpy(face->axes, job->level->lightmaps.at[buffer->face].axes, sizeof face->axes);
    for (uint32_t i = 0; i < 2; i++) {
        float *axis = face->axes[i];
        axis[3] -= (float)(clv_dot(clv_xyz(axis[0], axis[1], axis[2]), origin) + buffer->first[i]);
    }
}

typedef struct {
    const clv_light_buffer *buffers;
    clv_bounce_face *faces;
    const clv_patch **patches; /* of each face */
} level_cutter;

static void cut_face(void *user, clv_light_worker *worker, uint32_t face) {
    const level_cutter *level = user;
    const clv_light_buffer *buffer = &level->buffers[face];
    const size_t luxels = (size_t)buffer->width * buffer->height;
    if (!luxels) return;
    patch_cutter cut = {.worker = worker,
                        .buffer = buffer,
                        .lit = &worker->job->lit_faces.at[face],
                        .basis = clv_luxel_basis(&worker->job->lit_faces, face),
                        .lanes = CLV_WIDE(clv_lanes_of_luxels)(&worker->scratch, buffer),
                        .steps = CLV_ZEROED(&worker->scratch, uint8_t, luxels),
                        .patch_of = CLV_ALLOC(worker->arena, uint32_t, luxels),
                        .shares = CLV_ALLOC(worker->arena, float, (size_t)8 * buffer->packet_count)};
    clv_patch *patches = CLV_ALLOC(&worker->scratch, clv_patch, luxels);
    uint32_t *members = CLV_ALLOC(&worker->scratch, uint32_t, luxels);
    if (!cut.lanes || !cut.steps || !cut.patch_of || !cut.shares || !patches || !members) return;
    memset(cut.patch_of, 0xff, luxels * sizeof *cut.patch_of);
    CLV_EACH (const clv_tile, tile, buffer->tiles) find_steps(&cut, tile);
    for (size_t luxel = 0; luxel < luxels; luxel++) cut.is_divided |= cut.lanes[luxel] == CLV_NONE;
    measure_cover(&cut);
    const uint32_t count = make_patches(&cut, patches, members);
    weigh_patches(&cut, patches, count);
    level->patches[face] = clv_duplicate(worker->arena, patches, count * sizeof *patches);
    level->faces[face] = (clv_bounce_face){
        .width = buffer->width,
        .height = buffer->height,
        .patches.count = count,
        .patch_of = cut.patch_of,
        .lanes = cut.is_divided ? clv_duplicate(worker->arena, cut.lanes, luxels * sizeof *cut.lanes) : NULL,
        .shares = cut.shares};
    set_axes(worker->job, buffer, &level->faces[face]);
}

bool CLV_WIDE(clv_cut_patches)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                               clv_transport *transport) {
    const uint32_t faces = job->level->faces.count;
    transport->faces = CLV_ZEROED(arena, clv_bounce_face, faces);
    level_cutter level = {buffers, transport->faces, CLV_ALLOC(arena, const clv_patch *, faces)};
    if (!CLV_WIDE(clv_run_pass)(arena, job, (clv_light_pass){.count = faces, cut_face, &level})) return false;
    size_t total = 0;
    for (uint32_t face = 0; face < faces; face++) total += transport->faces[face].patches.count;
    if (!CLV_RESERVE(arena, transport->patches, total)) return false;
    for (uint32_t face = 0; face < faces; face++) {
        clv_range *own = &transport->faces[face].patches;
        own->first = transport->patches.count;
        for (uint32_t i = 0; i < own->count; i++)
            transport->patches.at[transport->patches.count++] = level.patches[face][i];
    }
    return true;
}
