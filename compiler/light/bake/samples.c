#include "light/bake/samples.h"

#include "base/bits.h"

/* ---- snapping points to the surface ---- */

typedef struct {
    vec8 points; /* lifted off their hosts */
    clv_f8 gaps; /* squares of the distances moved */
    clv_i8 hosts;
} snapped;

/* `outside` gets the lanes that had to move to an edge. */
CLV_HOT snapped snap_to_face(const clv_lit_faces *lit_faces, uint32_t face, vec8 wanted, uint32_t *outside) {
    const clv_lit_face *lit = &lit_faces->at[face];
    const clv_vec3 normal = clv_narrow(lit->plane.normal);
    const vec8 offset = minus8(wanted, splat3(lit->edges->start));
    const clv_f8 height = dot8(&offset, normal);
    snapped best = {along8(wanted, splat3(normal), -height), height * height, clv_splat_int((int32_t)face)};
    clv_i8 moved = {0};
    for (const clv_inset_edge *edge = lit->edges; edge < lit->edges + lit->edge_count; edge++) {
        const vec8 from_start = minus8(wanted, splat3(edge->start));
        const clv_i8 beyond = clv_less8(dot8(&from_start, edge->inward), clv_splat(0));
        if (!clv_lane_bits(beyond)) continue;
        const vec8 on_edge = along8(splat3(edge->start), splat3(edge->direction),
                                    clamp8(dot8(&from_start, edge->direction), 0, edge->length));
        const vec8 way = minus8(on_edge, wanted);
        const clv_f8 gaps = dots8(way, way);
        const clv_i8 better = beyond & (~moved | clv_less8(gaps, best.gaps));
        best.points = select3(better, on_edge, best.points);
        best.gaps = clv_select8(better, gaps, best.gaps);
        moved |= beyond;
    }
    *outside = clv_lane_bits(moved);
    best.points = along8(best.points, splat3(normal), clv_splat(CLV_SAMPLE_LIFT));
    return best;
}

vec8 CLV_WIDE(clv_nearest_samples_on)(const clv_lit_faces *lit_faces, uint32_t face, const vec8 *points) {
    return snap_to_face(lit_faces, face, *points, &(uint32_t){0}).points;
}

/* Squares of distances. */
CLV_HOT clv_f8 gaps_to_box(vec8 points, const clv_bounds *bounds) {
    const clv_box box = {clv_narrow(bounds->min), clv_narrow(bounds->max)};
    const vec8 nearest = {clamp8(points.x, box.min.x, box.max.x), clamp8(points.y, box.min.y, box.max.y),
                          clamp8(points.z, box.min.z, box.max.z)};
    const vec8 way = minus8(nearest, points);
    return dots8(way, way);
}

/* Of equally near hosts the lowest number wins, whichever face asks. `on_own` gets the nearest points of
 * `face` itself. */
CLV_HOT snapped snap_to_surface(const clv_lit_faces *lit_faces, const clv_sample_layout *layout,
                                uint32_t face, vec8 wanted, vec8 *on_own) {
    uint32_t outside = 0, ignored = 0;
    snapped best = snap_to_face(lit_faces, face, wanted, &outside);
    *on_own = best.points;
    for (uint32_t i = 0; outside && i < layout->neighbours.count; i++) {
        const uint32_t host = layout->neighbours.at[i];
        if (host == face || !(outside & clv_lane_bits(clv_less8(
                                            gaps_to_box(wanted, &lit_faces->at[host].bounds), best.gaps))))
            continue;
        const snapped other = snap_to_face(lit_faces, host, wanted, &ignored);
        const clv_i8 tied = ~clv_less8(best.gaps, other.gaps) & clv_fewer8(other.hosts, best.hosts);
        const clv_i8 better = (clv_less8(other.gaps, best.gaps) | tied) & mask_of(outside);
        best =
            (snapped){select3(better, other.points, best.points), clv_select8(better, other.gaps, best.gaps),
                      (other.hosts & better) | (best.hosts & ~better)};
    }
    return best;
}

/* Sends the points that cannot be seen from their `homes` back there, so that no sample moves through
 * a wall. `returned`, unless it is NULL, gets their lanes. */
static void pull_back_hidden(const clv_light_worker *worker, const clv_light_buffer *buffer,
                             const vec8 *homes, uint32_t packets, vec8 *points, uint32_t sets,
                             uint8_t *returned) {

    const clv_lit_face *lit = &worker->job->lit_faces.at[buffer->face];
    const uint32_t count = sets * packets;
    vec8 from[CLV_MAX_PACKETS], ways[CLV_MAX_PACKETS];
    clv_f8 lengths[CLV_MAX_PACKETS];
    for (uint32_t i = 0; i < count; i++) {
        from[i] = homes[i % packets];
        ways[i] = minus8(points[i], from[i]);
        lengths[i] = clv_splat(1);
    }
    const clv_ray_bundle bundle = {.from = from,
                                   .ways = ways,
                                   .lengths = lengths,
                                   .count = count,
                                   .from_bounds = bounds_of_packets(homes, packets),
                                   .way_bounds = bounds_of_packets(ways, count),
                                   .longest = 1,
                                   .filter = {lit->rules->channels, lit->model, false}};
    if (!CLV_WIDE(clv_clip_bundle)(&worker->job->casters.all, &bundle)) return;
    for (uint32_t i = 0; i < count; i++) {
        const clv_i8 hidden = clv_less8(lengths[i], clv_splat(1));
        points[i] = select3(hidden, from[i], points[i]);
        if (returned) returned[i] = (uint8_t)clv_lane_bits(hidden);
    }
}

/* ---- normals ---- */

/* Mean-value coordinates (Floater): smooth inside a face, and linear along its edges. */
static vec8 normals_on(const clv_lit_face *host, const vec8 *lifted) {
    const clv_vec3 normal = clv_narrow(host->plane.normal);
    if (!host->normals) return splat3(normal);
    const vec8 points = along8(*lifted, splat3(normal), clv_splat(-CLV_SAMPLE_LIFT));
    const clv_winding *outline = host->outline;
    vec8 sum = splat3(scaled(normal, 1 / VAST)),
         way = minus8(splat3(clv_narrow(outline->points[outline->count - 1])), points);
    clv_f8 length = clv_sqrt8(dots8(way, way) + CLV_GRAZE * CLV_GRAZE);
    for (uint32_t i = 0, last = outline->count - 1; i < outline->count; last = i++) {
        const vec8 next = minus8(splat3(clv_narrow(outline->points[i])), points), turn = cross8(way, next);
        const clv_f8 next_length = clv_sqrt8(dots8(next, next) + CLV_GRAZE * CLV_GRAZE);
        const clv_f8 half_tangent =
            (length * next_length - dots8(way, next)) /
            clv_max8(dot8(&turn, normal), length * next_length * (float)CLV_PARALLEL_SINE);
        sum = along8(along8(sum, splat3(host->normals[last]), half_tangent / length),
                     splat3(host->normals[i]), half_tangent / next_length);
        way = next;
        length = next_length;
    }
    return unit8(sum);
}

static vec8 smooth_normals(const clv_lit_faces *lit_faces, const vec8 *points, const clv_i8 *hosts) {
    vec8 normals = {0};
    for (uint32_t left = UINT8_MAX; left;) {
        const int32_t host = (*hosts)[clv_lowest_bit(left)];
        const clv_i8 on_host = clv_equal8(*hosts, clv_splat_int(host));
        normals = select3(on_host, normals_on(&lit_faces->at[host], points), normals);
        left &= ~clv_lane_bits(on_host);
    }
    return normals;
}

/* ---- placing a tile ---- */

/* Moves points that only touch solid a little, to be clear of it. Returns those of `buried` that still are.
 */
static uint32_t nudge_out_of_solid(const clv_lighting *job, const clv_lit_face *lit, vec8 *points,
                                   uint32_t buried) {
    /* Along the first edge, inward from it, and along the normal. */
    static const float shifts[][3] = {
        {1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {0, 0, 2 * CLV_SAMPLE_CLEARANCE - CLV_SAMPLE_LIFT}};
    const clv_vec3 normal = clv_narrow(lit->plane.normal);
    for (size_t i = 0; buried && i < CLV_COUNT_OF(shifts); i++) {
        const clv_vec3 sideways =
            along(scaled(lit->edges->direction, shifts[i][0]), lit->edges->inward, shifts[i][1]);
        const vec8 tried =
            plus8(*points, splat3(along(scaled(sideways, CLV_SAMPLE_INSET), normal, shifts[i][2])));
        const uint32_t still = CLV_WIDE(clv_lanes_in_solid)(job, lit->model, &tried, 1, buried);
        *points = select3(mask_of(buried & ~still), tried, *points);
        buried = still;
    }
    if (!buried) return 0;
    /* From just off the face, so that even the thinnest cover is found. */
    const vec8 low = plus8(*points, splat3(scaled(normal, 2 * CLV_SAMPLE_CLEARANCE - CLV_SAMPLE_LIFT)));
    return CLV_WIDE(clv_enclosed_lanes)(job, lit->model, &low, buried);
}

/* Returns the lanes that are luxels. The others repeat the first. */
static uint32_t grid_points(const clv_light_buffer *buffer, const clv_sample_layout *layout, uint32_t packet,
                            vec8 *points) {
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < 8; lane++) {
        const bool real = buffer->luxels[packet][lane] != CLV_NONE;
        const uint32_t luxel = buffer->luxels[packet][real ? lane : 0], row = luxel / buffer->width;
        const clv_vec point = clv_along(clv_along(layout->basis.origin, layout->basis.steps[0],
                                                  buffer->first[0] + (luxel - row * buffer->width)),
                                        layout->basis.steps[1], buffer->first[1] + row);
        set_lane3(points, lane, clv_narrow(point));
        lanes |= (uint32_t)real << lane;
    }
    return lanes;
}

static void place_centres(const clv_light_worker *worker, clv_light_buffer *buffer,
                          const clv_sample_layout *layout, clv_range packets, vec8 *wanted) {
    const clv_lit_faces *lit_faces = &worker->job->lit_faces;
    const clv_lit_face *lit = &lit_faces->at[buffer->face];
    vec8 on_own[CLV_TILE_PACKETS], *points = buffer->points + packets.first;
    clv_i8 hosts[CLV_TILE_PACKETS];
    uint8_t returned[CLV_TILE_PACKETS] = {0};
    uint32_t away = 0;
    for (uint32_t i = 0; i < packets.count; i++) {
        buffer->open[packets.first + i] = (uint8_t)grid_points(buffer, layout, packets.first + i, &wanted[i]);
        const snapped found = snap_to_surface(lit_faces, layout, buffer->face, wanted[i], &on_own[i]);
        points[i] = found.points;
        hosts[i] = found.hosts;
        away |= clv_lane_bits(~clv_equal8(found.hosts, clv_splat_int((int32_t)buffer->face)));
    }
    if (away) pull_back_hidden(worker, buffer, on_own, packets.count, points, 1, returned);
    const uint32_t solid =
        CLV_WIDE(clv_lanes_in_solid)(worker->job, lit->model, points, packets.count, UINT32_MAX);
    for (uint32_t i = 0, packet = packets.first; i < packets.count; i++, packet++) {
        hosts[i] = (hosts[i] & ~mask_of(returned[i])) | ((int32_t)buffer->face & mask_of(returned[i]));
        buffer->normals[packet] = buffer->curved ? smooth_normals(lit_faces, &points[i], &hosts[i])
                                                 : splat3(clv_narrow(lit->plane.normal));
        buffer->open[packet] &=
            (uint8_t)~nudge_out_of_solid(worker->job, lit, &points[i], buffer->open[packet] & solid >> 8 * i);
    }
}

clv_sample_layout CLV_WIDE(clv_lay_out_samples)(clv_light_worker *worker, clv_light_buffer *buffer) {
    const clv_lit_faces *lit_faces = &worker->job->lit_faces;
    const double reach = (1 + worker->job->settings.footprint / 2) * lit_faces->at[buffer->face].luxel_size;
    const clv_sample_layout layout = {
        clv_luxel_basis(lit_faces, buffer->face),
        clv_face_neighbours(&worker->scratch, lit_faces, buffer->face, clv_min(reach, CLV_FARTHEST_HOST))};
    CLV_EACH (const uint32_t, host, layout.neighbours) buffer->curved |= lit_faces->at[*host].normals != NULL;
    return layout;
}

void CLV_WIDE(clv_place_samples)(const clv_light_worker *worker, clv_light_buffer *buffer,
                                 const clv_sample_layout *layout, clv_tile *tile, clv_samples *samples) {
    /* The subsamples of a 2 by 2 and a 4 by 4 grid, in eighths of the footprint from its centre. */
    static const int8_t two[4][2] = {{-2, -2}, {2, 2}, {2, -2}, {-2, 2}};
    static const int8_t four[CLV_MAX_SUBSAMPLES][2] = {
        {-1, -3}, {1, 3}, {3, -1}, {-3, 1}, {1, -3}, {-1, 3}, {3, 1}, {-3, -1},
        {-3, -3}, {3, 3}, {1, -1}, {-1, 1}, {3, -3}, {-3, 3}, {1, 1}, {-1, -1}};
    const clv_light_settings *settings = &worker->job->settings;
    const uint32_t packets = tile->packets.count;
    vec8 wanted[CLV_TILE_PACKETS], ignored;
    place_centres(worker, buffer, layout, tile->packets, wanted);
    for (uint32_t i = 0; i < packets; i++) samples->points[i] = buffer->points[tile->packets.first + i];
    tile->bounds = samples->bounds = bounds_of_packets(samples->points, packets);
    samples->subsamples = settings->subsamples;
    if (!samples->subsamples) {
        samples->bounds =
            clv_narrow_bounds(clv_bounds_padded(clv_widen_box(tile->bounds), CLV_SAMPLE_CLEARANCE));
        return;
    }

    vec8 *point = samples->points + packets;
    for (uint32_t set = 0; set < samples->subsamples; set++) {
        const int8_t *eighths = samples->subsamples == 4 ? two[set] : four[set];
        const clv_vec shift = clv_scale(
            clv_along(clv_scale(layout->basis.steps[0], eighths[0]), layout->basis.steps[1], eighths[1]),
            settings->footprint / 8);
        for (uint32_t i = 0; i < packets; i++)
            *point++ = snap_to_surface(&worker->job->lit_faces, layout, buffer->face,
                                       plus8(wanted[i], splat3(clv_narrow(shift))), &ignored)
                           .points;
    }
    pull_back_hidden(worker, buffer, samples->points, packets, samples->points + packets, samples->subsamples,
                     NULL);
    samples->bounds = bounds_of_packets(samples->points, (1 + samples->subsamples) * packets);
}
