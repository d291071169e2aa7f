/* After the signature come the counts, then a line for each portal: its number of points, the two
 * clusters that it joins, and the points. What follows the portals depends on the form. */
#include "vis/portals/prt_read.h"

#include "base/files.h"
#include "base/text.h"
#include "geometry/winding.h"
#include "support/encoding.h"

#include <string.h>

enum { LONGEST_QUOTE = 32 }; /* of the file's text, in a message */

typedef enum {
    PRT1,    /* counts leaves and portals; each leaf is a cluster */
    PRT2,    /* counts leaves, clusters and portals; ends with each cluster's leaves */
    PRT1_AM, /* counts clusters, portals and leaves; ends with each leaf's cluster */
} file_form;

typedef struct {
    uint32_t value, line;
} header_count;

typedef struct {
    clv_arena *arena;
    const char *path, *at;
    uint32_t line;
    clv_error *error;
    file_form form;
    header_count leaves, clusters, portals;
    CLV_ARRAY(clv_vec) points; /* of the portal being read */
} prt_reader;

static void skip_separators(prt_reader *in) {
    for (; clv_is_space(*in->at) || *in->at == '(' || *in->at == ')'; in->at++) in->line += *in->at == '\n';
}

static bool read_number(prt_reader *in, const char *what, clv_interval range, bool whole, double *value) {
    skip_separators(in);
    if (!*in->at)
        return CLV_BAD_INPUT(in->error, in->path, in->line, "the file is cut off where %s should be", what);
    const char *end = clv_read_number(in->at, value);
    if (!end || *value < range.low || *value > range.high || (whole && *value != (double)(int64_t)*value)) {
        const int length = (int)clv_min((double)strcspn(in->at, " \t\r\n"), LONGEST_QUOTE);
        return CLV_BAD_INPUT(in->error, in->path, in->line, "expected %s from %.0f to %.0f, but found '%.*s'",
                             what, range.low, range.high, length, in->at);
    }
    in->at = end;
    return true;
}

/* -1 reads as CLV_NONE. */
static bool read_integer(prt_reader *in, const char *what, double low, double high, uint32_t *integer) {
    double value = 0;
    if (!read_number(in, what, (clv_interval){low, high}, true, &value)) return false;
    *integer = (uint32_t)(int64_t)value;
    return true;
}

static bool read_cluster(prt_reader *in, uint32_t *cluster) {
    return read_integer(in, "a cluster", 0, in->clusters.value - 1.0, cluster);
}

static bool read_count(prt_reader *in, header_count *count) {
    const bool found = read_integer(in, "a count", 0, INT32_MAX, &count->value);
    count->line = in->line;
    return found;
}

static bool read_signature(prt_reader *in, const char *signature, file_form form) {
    if (!clv_name_starts(in->at, signature)) return false;
    in->at += strlen(signature);
    in->form = form;
    return true;
}

static bool read_header(prt_reader *in) {
    if (read_signature(in, "PRT2", PRT2))
        return read_count(in, &in->leaves) && read_count(in, &in->clusters) && read_count(in, &in->portals);
    if (read_signature(in, "PRT1-AM", PRT1_AM))
        return read_count(in, &in->clusters) && read_count(in, &in->portals) && read_count(in, &in->leaves);
    if (!read_signature(in, "PRT1", PRT1))
        return CLV_BAD_INPUT(in->error, in->path, 1, "a portal file starts with PRT1 or PRT2");
    if (!read_count(in, &in->leaves)) return false;
    in->clusters = in->leaves;
    return read_count(in, &in->portals);
}

static bool open_file(prt_reader *in, clv_arena *arena, const char *path, clv_error *error) {
    clv_span file;
    if (!clv_read_file(arena, path, &file, error)) return false;
    file = clv_plain_text(arena, file);
    if (!file.data) return CLV_OUT_OF_MEMORY(error, path);
    if (!file.size) return CLV_BAD_INPUT(error, path, 1, "the file is empty");
    *in =
        (prt_reader){.arena = arena, .path = path, .at = (const char *)file.data, .line = 1, .error = error};
    return read_header(in);
}

static bool read_points(prt_reader *in, uint32_t count) {
    const clv_interval world = {-4 * CLV_WORLD_LIMIT, 4 * CLV_WORLD_LIMIT};
    for (in->points.count = 0; in->points.count < count;) {
        clv_vec point;
        for (uint32_t axis = 0; axis < 3; axis++)
            if (!read_number(in, "a coordinate", world, false, &point.at[axis])) return false;
        if (!CLV_PUSH(in->arena, in->points, point)) return CLV_OUT_OF_MEMORY(in->error, in->path);
    }
    return true;
}

static bool read_portal(prt_reader *in, clv_portal_graph *graph) {
    clv_portal portal = {.points.first = graph->points.count};
    if (!read_integer(in, "a count of points", 3, INT32_MAX, &portal.points.count) ||
        !read_cluster(in, &portal.clusters[0]) || !read_cluster(in, &portal.clusters[1]) ||
        !read_points(in, portal.points.count))
        return false;
    const clv_vec area = clv_area_vector(in->points.at, in->points.count), normal = clv_unit(area);
    if (!in->points.at || clv_length(area) < CLV_ROUNDING || portal.clusters[0] == portal.clusters[1])
        return true; /* no line crosses it into another cluster */
    portal.normal = clv_narrow(normal);
    portal.dist = (float)clv_dot(normal, in->points.at[0]);
    CLV_EACH (const clv_vec, point, in->points) CLV_PUSH(in->arena, graph->points, clv_narrow(*point));
    CLV_PUSH(in->arena, graph->portals, portal);
    return !in->arena->exhausted || CLV_OUT_OF_MEMORY(in->error, in->path);
}

/* Each cluster's leaves, with -1 after them. */
static bool read_cluster_lists(prt_reader *in, uint32_t *leaf_clusters) {
    const uint32_t leaves = in->leaves.value;
    for (uint32_t leaf = 0; leaf < leaves; leaf++) leaf_clusters[leaf] = CLV_NONE;
    for (uint32_t cluster = 0; cluster < in->clusters.value;) {
        uint32_t leaf = 0;
        if (!read_integer(in, "a leaf", -1, leaves - 1.0, &leaf)) return false;
        if (leaf == CLV_NONE)
            cluster++;
        else if (leaf_clusters[leaf] == CLV_NONE || leaf_clusters[leaf] == cluster)
            leaf_clusters[leaf] = cluster;
        else
            return CLV_BAD_INPUT(in->error, in->path, in->line, "leaf %u is in clusters %u and %u", leaf,
                                 leaf_clusters[leaf], cluster);
    }
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        if (leaf_clusters[leaf] == CLV_NONE)
            return CLV_BAD_INPUT(in->error, in->path, in->line, "leaf %u is in no cluster", leaf);
    return true;
}

static bool read_leaf_clusters(prt_reader *in, clv_indices *leaf_clusters) {
    const uint32_t leaves = in->leaves.value;
    *leaf_clusters = (clv_indices){CLV_ALLOC(in->arena, uint32_t, leaves), leaves, leaves};
    if (!leaf_clusters->at) return CLV_OUT_OF_MEMORY(in->error, in->path);
    if (in->form == PRT2) return read_cluster_lists(in, leaf_clusters->at);
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        leaf_clusters->at[leaf] = leaf;
        if (in->form == PRT1_AM && !read_cluster(in, &leaf_clusters->at[leaf])) return false;
    }
    return true;
}

/* Portals that the header does not count would be lost, and the PVS would hide what they show. */
static bool read_end(prt_reader *in) {
    double number = 0;
    skip_separators(in);
    return !clv_read_number(in->at, &number) ||
           CLV_BAD_INPUT(in->error, in->path, in->line,
                         "the file goes on past what its counts call for: compile the map again");
}

static bool read_body(prt_reader *in, uint32_t leaves, clv_portal_graph *graph) {
    if (in->leaves.value != leaves)
        return CLV_BAD_INPUT(in->error, in->path, in->leaves.line,
                             "these portals are for %u leaves and the level has %u: compile the map again",
                             in->leaves.value, leaves);
    if (in->clusters.value > leaves + 2 * (uint64_t)in->portals.value)
        return CLV_BAD_INPUT(in->error, in->path, in->clusters.line, "there cannot be %u clusters",
                             in->clusters.value);
    for (uint32_t i = 0; i < in->portals.value; i++)
        if (!read_portal(in, graph)) return false;
    return read_leaf_clusters(in, &graph->leaf_clusters) && read_end(in);
}

bool clv_portal_file_read(clv_arena *arena, const char *path, uint32_t leaves, clv_portal_graph *graph,
                          clv_error *error) {
    prt_reader in;
    return open_file(&in, arena, path, error) && read_body(&in, leaves, graph);
}

bool clv_portal_file_read_for(clv_arena *arena, const char *path, const clv_level *level,
                              clv_portal_graph *graph, clv_error *error) {
    prt_reader in;
    if (!open_file(&in, arena, path, error)) return false;
    const uint32_t clusters = clv_cluster_count(&level->graph);
    const bool between_clusters = clusters && in.form == PRT1 && in.leaves.value == clusters;
    if (!read_body(&in, between_clusters ? clusters : clv_world_leaves(level), graph)) return false;
    if (between_clusters) graph->leaf_clusters = level->graph.leaf_clusters;
    return true;
}
