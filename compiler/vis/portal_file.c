#include "vis/portal_file.h"

#include "base/text.h"
#include "geometry/winding.h"

#include <string.h>

typedef struct {
    clv_arena *arena;
    const char *path, *at;
    size_t size;
    uint32_t line;
    clv_error *error;
    CLV_ARRAY(clv_vec) points;
} reader;

static bool read_number(reader *in, const char *what, double low, double high, double *value) {
    for (; clv_is_space(*in->at) || *in->at == '(' || *in->at == ')'; in->at++) in->line += *in->at == '\n';
    if (!*in->at)
        return CLV_BAD_INPUT(in->error, in->path, in->line, "the file is cut off where %s should be", what);
    const char *end = clv_read_number(in->at, value);
    if (!end || *value < low || *value > high)
        return CLV_BAD_INPUT(in->error, in->path, in->line, "expected %s from %.0f to %.0f, but found '%.*s'",
                             what, low, high, (int)clv_min((double)strcspn(in->at, " \r\n"), 32), in->at);
    in->at = end;
    return true;
}

/* -1 reads as CLV_NONE. */
static bool read_integer(reader *in, const char *what, double low, double high, uint32_t *integer) {
    double value = 0;
    if (!read_number(in, what, low, high, &value)) return false;
    *integer = (uint32_t)(int64_t)value;
    return true;
}

static bool read_portal(reader *in, uint32_t clusters, clv_portal_graph *graph) {
    clv_portal portal = {.points.first = graph->points.count};
    if (!read_integer(in, "a count of points", 3, clv_max((double)in->size, 3), &portal.points.count) ||
        !read_integer(in, "a cluster", 0, clusters - 1.0, &portal.clusters[0]) ||
        !read_integer(in, "a cluster", 0, clusters - 1.0, &portal.clusters[1]))
        return false;
    for (in->points.count = 0; in->points.count < portal.points.count;) {
        clv_vec point;
        for (uint32_t axis = 0; axis < 3; axis++)
            if (!read_number(in, "a coordinate", -4 * CLV_WORLD_LIMIT, 4 * CLV_WORLD_LIMIT, &point.at[axis]))
                return false;
        if (!CLV_PUSH(in->arena, in->points, point)) return CLV_OUT_OF_MEMORY(in->error, in->path);
    }
    const clv_vec area = clv_area_vector(in->points.at, in->points.count), normal = clv_unit(area);
    if (!in->points.at || clv_length(area) < CLV_ROUNDING || portal.clusters[0] == portal.clusters[1])
        return true; /* no line crosses it */
    portal.normal = clv_narrow(normal);
    portal.dist = (float)clv_dot(normal, in->points.at[0]);
    CLV_EACH (const clv_vec, point, in->points) CLV_PUSH(in->arena, graph->points, clv_narrow(*point));
    return (CLV_PUSH(in->arena, graph->portals, portal) && !in->arena->exhausted) ||
           CLV_OUT_OF_MEMORY(in->error, in->path);
}

/* PRT2 ends with each cluster's leaves, and -1 after them. */
static bool read_cluster_lists(reader *in, uint32_t clusters, clv_indices *leaf_clusters) {
    memset(leaf_clusters->at, 0xff, leaf_clusters->count * sizeof(uint32_t));
    for (uint32_t cluster = 0; cluster < clusters;) {
        uint32_t leaf = 0;
        if (!read_integer(in, "a leaf", -1, leaf_clusters->count - 1.0, &leaf)) return false;
        if (leaf == CLV_NONE)
            cluster++;
        else
            leaf_clusters->at[leaf] = cluster;
    }
    for (uint32_t leaf = 0; leaf < leaf_clusters->count; leaf++)
        if (leaf_clusters->at[leaf] == CLV_NONE)
            return CLV_BAD_INPUT(in->error, in->path, in->line, "leaf %u is in no cluster", leaf);
    return true;
}

bool clv_portal_file_read(clv_arena *arena, const char *path, uint32_t leaves, clv_portal_graph *graph,
                          clv_error *error) {
    clv_span file;
    if (!clv_read_file(arena, path, &file, error)) return false;
    reader in = {arena, path, (const char *)file.data, file.size, 1, error, {0}};
    const bool mapped = clv_name_starts(in.at, "PRT1-AM"), listed = clv_name_starts(in.at, "PRT2");
    if (!listed && !clv_name_starts(in.at, "PRT1"))
        return CLV_BAD_INPUT(error, path, 1, "%s",
                             file.size ? "a portal file starts with PRT1 or PRT2" : "the file is empty");
    in.at += strlen(mapped ? "PRT1-AM" : "PRT1");

    uint32_t counts[3] = {0};
    for (uint32_t i = 0; i < (mapped || listed ? 3u : 2u); i++)
        if (!read_integer(&in, "a count", 0, INT32_MAX, &counts[i])) return false;
    const uint32_t file_leaves = counts[mapped ? 2 : 0], clusters = counts[listed],
                   portals = counts[listed ? 2 : 1];
    if (file_leaves != leaves)
        return CLV_BAD_INPUT(error, path, 2,
                             "these portals are for %u leaves and the level has %u: compile the map again",
                             file_leaves, leaves);
    if (clusters > leaves + 2 * (uint64_t)portals)
        return CLV_BAD_INPUT(error, path, 3, "there cannot be %u clusters", clusters);
    for (uint32_t i = 0; i < portals; i++)
        if (!read_portal(&in, clusters, graph)) return false;

    graph->leaf_clusters = (clv_indices){CLV_ALLOC(arena, uint32_t, leaves), leaves, leaves};
    if (!graph->leaf_clusters.at) return CLV_OUT_OF_MEMORY(error, path);
    if (listed) return read_cluster_lists(&in, clusters, &graph->leaf_clusters);
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        graph->leaf_clusters.at[leaf] = leaf;
        if (mapped && !read_integer(&in, "a cluster", 0, clusters - 1.0, &graph->leaf_clusters.at[leaf]))
            return false;
    }
    return true;
}

bool clv_portal_file_read_for(clv_arena *arena, const char *path, const clv_level *level,
                              clv_portal_graph *graph, clv_error *error) {
    clv_span file;
    double count = 0;
    if (!clv_read_file(arena, path, &file, error)) return false;
    const char *text = (const char *)file.data;
    const uint32_t clusters = clv_cluster_count(&level->graph), leaves = clv_world_leaves(level);
    const bool between_clusters = clusters && clv_name_starts(text, "PRT1") &&
                                  clv_read_number(text + 4 + strspn(text + 4, " \t\r\n"), &count) &&
                                  count == clusters;
    if (!clv_portal_file_read(arena, path, between_clusters ? clusters : leaves, graph, error)) return false;
    if (between_clusters) graph->leaf_clusters = level->graph.leaf_clusters;
    return true;
}
