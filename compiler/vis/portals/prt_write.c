#include "vis/portals/prt_write.h"

#include "base/files.h"
#include "base/text.h"
#include "geometry/winding.h"
#include "level/level.h"

#include <cleave/compile.h>

/* Other programs read no more in one portal, so a larger one goes out in slices. */
enum { MAX_POINTS = 64 };

static void print_prt1_header(clv_arena *arena, clv_bytes *text, uint32_t leaves, uint32_t portals) {
    clv_text_append(arena, text, "PRT1\n%u\n%u\n", leaves, portals);
}

/* The points go round from `first`. */
static void print_portal(clv_arena *arena, clv_bytes *text, const uint32_t clusters[2],
                         const clv_vec3 *points, uint32_t count, uint32_t first) {
    clv_text_append(arena, text, "%u %u %u", count, clusters[0], clusters[1]);
    for (uint32_t i = 0; i < count; i++) {
        const clv_vec3 point = points[(first + i) % count];
        clv_text_append(arena, text, " (%.9g %.9g %.9g)", point.x, point.y, point.z);
    }
    clv_text_append(arena, text, "\n");
}

clv_bytes clv_prt_of_polygon(clv_arena *arena, const clv_vec3 *points, uint32_t count) {
    clv_bytes text = {0};
    print_prt1_header(arena, &text, 2, 1);
    print_portal(arena, &text, (const uint32_t[]){0, 1}, points, count, 0);
    return text;
}

/* Readers take the plane from the first three points, so those should span the largest triangle. */
static uint32_t best_first_point(const clv_vec3 *points, uint32_t count, clv_vec3 normal) {
    uint32_t first = 0;
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const clv_vec corner[3] = {clv_widen(points[i]), clv_widen(points[(i + 1) % count]),
                                   clv_widen(points[(i + 2) % count])};
        const double area = clv_dot(clv_area_vector(corner, 3), clv_widen(normal));
        if (area <= most) continue;
        most = area;
        first = i;
    }
    return first;
}

/* Returns how many lines that took. */
static uint32_t print_portals(clv_arena *arena, clv_bytes *text, const clv_portal_graph *graph) {
    uint32_t lines = 0;
    CLV_EACH (const clv_portal, portal, graph->portals) {
        const clv_vec3 *points = graph->points.at + portal->points.first;
        clv_vec3 slice[MAX_POINTS] = {points[0]};
        for (uint32_t last = 1; last + 1 < portal->points.count; lines++) { /* a fan from the first point */
            uint32_t count = 1;
            slice[count++] = points[last];
            while (count < MAX_POINTS && last + 1 < portal->points.count) slice[count++] = points[++last];
            print_portal(arena, text, portal->clusters, slice, count,
                         best_first_point(slice, count, portal->normal));
        }
    }
    return lines;
}

/* Each leaf of the sky gets a cluster to itself. Returns how many clusters there are. */
static uint32_t print_clusters(clv_arena *arena, clv_bytes *text, const clv_portal_graph *graph) {
    const uint32_t leaves = graph->leaf_clusters.count;
    uint32_t clusters = clv_cluster_count(graph);
    uint64_t *keys = CLV_ALLOC(arena, uint64_t, leaves);
    if (!keys) return 0;
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        const uint64_t cluster = graph->leaf_clusters.at[leaf];
        keys[leaf] = (cluster == CLV_NONE ? clusters++ : cluster) << 32 | leaf;
    }
    if (!clv_sort_keys(arena, keys, leaves)) return 0;
    for (uint32_t cluster = 0, at = 0; cluster < clusters; cluster++) {
        for (; at < leaves && keys[at] >> 32 == cluster; at++)
            clv_text_append(arena, text, "%u ", (uint32_t)keys[at]);
        clv_text_append(arena, text, "-1\n");
    }
    return clusters;
}

void clv_prt_of_level(clv_arena *arena, const clv_level *level, clv_span pieces[2]) {
    const clv_portal_graph *graph = &level->graph;
    const uint32_t leaves = graph->leaf_clusters.count;
    bool plain = clv_cluster_count(graph) == leaves;
    for (uint32_t i = 0; i < leaves; i++) plain &= graph->leaf_clusters.at[i] == i;
    clv_bytes head = {0}, body = {0};
    const uint32_t portals = print_portals(arena, &body, graph);
    if (plain || level->dialect == CLV_DIALECT_QUAKE2)
        print_prt1_header(arena, &head, clv_cluster_count(graph), portals);
    else
        clv_text_append(arena, &head, "PRT2\n%u\n%u\n%u\n", leaves, print_clusters(arena, &body, graph),
                        portals);
    pieces[0] = (clv_span){head.at, head.count};
    pieces[1] = (clv_span){body.at, body.count};
}

bool clv_save_portals(const clv_level *level, const char *path, clv_error *error) {
    if (!level->graph.leaf_clusters.count)
        return CLV_BAD_INPUT(error, level->name, 0, "the level has no portals");
    clv_arena arena = {0};
    clv_span pieces[2];
    clv_prt_of_level(&arena, level, pieces);
    const bool done =
        arena.exhausted ? CLV_OUT_OF_MEMORY(error, path) : clv_write_file(path, pieces, 2, error);
    clv_arena_free(&arena);
    return done;
}
