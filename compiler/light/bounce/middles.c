/* In ericw-tools a face bounces its light from its middle, so a wall lights the floor at its foot from above.
 * Maps are tuned for that. To give the same look however faces are cut, each patch here takes the middle of
 * the flat surface around it, whichever faces that is made of. */
#include "light/bounce/transport.h"
#include "light/setup/fitted.h"

/* The patches of a surface, one to a lane. Spare lanes have no area. */
typedef struct {
    vec8 anchors;
    clv_f8 areas;
} patch_packet;

static clv_vec3 middle_around(clv_vec3 anchor, const patch_packet *packets, uint32_t count) {
    vec8 sum = {0};
    clv_f8 total = {0};
    for (const patch_packet *packet = packets; packet < packets + count; packet++) {
        const vec8 way = minus8(packet->anchors, splat3(anchor));
        const clv_f8 near = 1 - dots8(way, way) * (1 / (CLV_SURFACE_RADIUS * CLV_SURFACE_RADIUS)),
                     weights = clv_max8(near, clv_splat(0)) * packet->areas;
        sum = along8(sum, way, weights);
        total += weights;
    }
    return along(anchor, (clv_vec3){clv_sum8(sum.x), clv_sum8(sum.y), clv_sum8(sum.z)},
                 1 / (clv_sum8(total) + 1 / VAST));
}

static void find_on_face(void *user, clv_light_worker *worker, uint32_t face) {
    const clv_transport *transport = user;
    const clv_lit_faces *lit_faces = &worker->job->lit_faces;
    const clv_range own = transport->faces[face].patches;
    if (!own.count) return;
    const clv_indices around = clv_face_neighbours(&worker->scratch, lit_faces, face, CLV_SURFACE_RADIUS);
    uint32_t most = 0, count = 0;
    CLV_EACH (const uint32_t, other, around) most += transport->faces[*other].patches.count;
    patch_packet *packets = CLV_ZEROED(&worker->scratch, patch_packet, most / 8 + 1);
    if (!packets) return;
    CLV_EACH (const uint32_t, other, around) {
        if (clv_dot(lit_faces->at[*other].plane.normal, lit_faces->at[face].plane.normal) < CLV_FLAT_COSINE)
            continue;
        const clv_range patches = transport->faces[*other].patches;
        for (uint32_t i = patches.first; i < patches.first + patches.count; i++, count++) {
            set_lane3(&packets[count / 8].anchors, count % 8, transport->patches.at[i].anchor);
            packets[count / 8].areas[count % 8] = transport->patches.at[i].area;
        }
    }
    for (uint32_t i = own.first; i < own.first + own.count; i++)
        transport->patches.at[i].middle =
            middle_around(transport->patches.at[i].anchor, packets, (count + 7) / 8);
}

bool CLV_WIDE(clv_find_middles)(clv_arena *arena, const clv_lighting *job, clv_transport *transport) {
    return CLV_WIDE(clv_run_pass)(
        arena, job, (clv_light_pass){.count = job->level->faces.count, find_on_face, transport});
}
