/* Finds the probes that each luxel can see. */
#include "light/bounce/transport.h"
#include "light/rays/fans.h"

#include <string.h>

typedef struct {
    const clv_light_buffer *buffers;
    const clv_transport *transport;
    clv_box_index reaches;
} probe_linker;

typedef CLV_ARRAY(clv_probe_link) link_list;

/* Adds a target if any lane is in the probe's reach. */
CLV_HOT bool aim_at(const clv_probe *probe, const uint8_t *open, clv_sight_lines *lines) {
    if (square_gap(probe->position, &lines->bounds) >= probe->reach * probe->reach) return false;
    uint32_t any = 0;
    for (uint32_t i = 0; i < lines->packets; i++)
        any |= lines->open[lines->count][i] =
            (uint8_t)(open[i] & clv_above(clv_probe_weights(probe, lines->points[i]), 0));
    lines->targets[lines->count] = probe->position;
    lines->count += any != 0;
    return any;
}

static void link_tile(clv_light_worker *worker, const clv_light_buffer *buffer, const clv_tile *tile,
                      const clv_probe *probes, clv_indices near, link_list *links) {
    const clv_ray_filter filter = {.channels = CLV_DEFAULT_CHANNEL,
                                   .model = worker->job->lit_faces.at[buffer->face].model};
    clv_sight_lines lines = {buffer->points + tile->packets.first, tile->packets.count,
                             .bounds = tile->bounds};
    for (uint32_t next = 0; next < near.count;) {
        uint32_t aimed[CLV_FAN_WAYS] = {0};
        for (lines.count = 0; next < near.count && lines.count < CLV_FAN_WAYS; next++)
            if (aim_at(&probes[near.at[next]], buffer->open + tile->packets.first, &lines))
                aimed[lines.count - 1] = near.at[next];
        CLV_WIDE(clv_cut_sight_lines)(&worker->job->casters.all, filter, &lines);
        if (!CLV_RESERVE(&worker->scratch, *links, CLV_FAN_WAYS)) return;
        for (uint32_t i = 0; i < lines.count; i++) {
            clv_probe_link *link = &links->at[links->count];
            link->probe = aimed[i];
            memcpy(link->lanes, lines.open[i], sizeof link->lanes);
            links->count +=
                memcmp(link->lanes, (const uint8_t[CLV_TILE_PACKETS]){0}, sizeof link->lanes) != 0;
        }
    }
}

static void link_face(void *user, clv_light_worker *worker, uint32_t face) {
    const probe_linker *linker = user;
    const clv_light_buffer *buffer = &linker->buffers[face];
    const clv_lit_face *lit = &worker->job->lit_faces.at[face];
    const clv_probe *probes = linker->transport->probes.at;
    clv_bounce_face *linked = &linker->transport->faces[face];
    if (!linked->patches.count || !clv_takes_bounce(lit)) return;
    clv_bounds area = clv_no_bounds();
    CLV_EACH (const clv_tile, tile, buffer->tiles) clv_bounds_join(&area, clv_widen_box(tile->bounds));
    clv_indices near = {0};
    for (uint32_t cursor = 0, probe = 0;
         (probe = clv_box_index_next(&linker->reaches, &area, &cursor)) != CLV_NONE;)
        if (buffer->curved || clv_is_two_sided(lit) ||
            clv_height(&lit->plane, clv_widen(probes[probe].position)) > 0)
            CLV_PUSH(&worker->scratch, near, probe);
    link_list links = {0};
    uint32_t *ends = CLV_ALLOC(worker->arena, uint32_t, buffer->tiles.count);
    for (uint32_t i = 0; ends && i < buffer->tiles.count; i++) {
        link_tile(worker, buffer, &buffer->tiles.at[i], probes, near, &links);
        ends[i] = links.count;
    }
    linked->link_ends = ends;
    linked->links = clv_duplicate(worker->arena, links.at, links.count * sizeof *links.at);
}

bool CLV_WIDE(clv_link_probes)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                               clv_transport *transport, clv_interval progress) {
    clv_arena scratch = {0};
    probe_linker linker = {.buffers = buffers, .transport = transport};
    clv_bounds *reaches = CLV_ALLOC(&scratch, clv_bounds, transport->probes.count);
    for (uint32_t i = 0; reaches && i < transport->probes.count; i++) {
        const clv_vec position = clv_widen(transport->probes.at[i].position);
        reaches[i] = clv_bounds_padded((clv_bounds){position, position}, transport->probes.at[i].reach);
    }
    const bool linked =
        reaches && clv_box_index_build(&scratch, reaches, transport->probes.count, &linker.reaches) &&
        CLV_WIDE(clv_run_pass)(
            arena, job, (clv_light_pass){.count = job->level->faces.count, link_face, &linker, progress});
    clv_arena_retire(&scratch, arena);
    return linked && !arena->exhausted;
}
