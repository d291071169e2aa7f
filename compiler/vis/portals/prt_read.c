/* After the signature come the counts, then a line for each portal: its number of points, the two
 * clusters that it joins, and the points. What follows the portals depends on the form. */
#include "vis/portals/prt_read.h"

#include "base/files.h"
#include "base/text.h"
#include "geometry/winding.h"
#include "level/pvs.h"
#include "support/encoding.h"
#include "vis/portals/prt_fit.h"

#include <string.h>

enum { LONGEST_QUOTE = 32 }; /* of the file's text, in a message */

typedef enum {
    PRT1,    /* counts leaves and portals; each leaf is a cluster */
    PRT2,    /* counts leaves, clusters and portals; ends with each cluster's leaves */
    PRT1_AM, /* counts clusters, portals and leaves; ends with each leaf's cluster */
    BARE,    /* Half-Life's: no signature; counts clusters and portals, then each cluster's leaves */
} file_form;

typedef struct {
    uint32_t value, line;
} header_count;

typedef struct {
    clv_arena *arena;
    const clv_level *level;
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
    if (!read_signature(in, "PRT1", PRT1)) {
        if (in->level->dialect != CLV_DIALECT_HALF_LIFE)
            return CLV_BAD_INPUT(in->error, in->path, 1, "a portal file starts with PRT1 or PRT2");
        in->form = BARE;
    }
    if (!read_count(in, &in->leaves)) return false;
    in->clusters = in->leaves;
    return read_count(in, &in->portals);
}

static bool open_file(prt_reader *in) {
    clv_span file;
    if (!clv_read_file(in->arena, in->path, &file, in->error)) return false;
    file = clv_plain_text(in->arena, file);
    if (!file.data) return CLV_OUT_OF_MEMORY(in->error, in->path);
    if (!file.size) return CLV_BAD_INPUT(in->error, in->path, 1, "the file is empty");
    in->at = (const char *)file.data;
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

static const char *past_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/* Whether the next number has its line to itself, as a count does and a portal's first does not. */
static bool count_follows(prt_reader *in) {
    double number = 0;
    skip_separators(in);
    const char *end = clv_read_number(in->at, &number);
    return end && strcspn(past_blanks(end), "\r\n") == 0;
}

/* Quake 3's say whether a portal is of a hint or of the sky, which changes nothing that can be seen. */
static bool skip_flags(prt_reader *in) {
    uint32_t flags = 0;
    return in->level->dialect != CLV_DIALECT_QUAKE3 || *past_blanks(in->at) == '(' ||
           read_integer(in, "a portal's flags", 0, INT32_MAX, &flags);
}

static bool read_portal(prt_reader *in, clv_portal_graph *graph) {
    clv_portal portal = {.points.first = graph->points.count};
    if (!read_integer(in, "a count of points", 3, INT32_MAX, &portal.points.count) ||
        !read_cluster(in, &portal.clusters[0]) || !read_cluster(in, &portal.clusters[1]) || !skip_flags(in) ||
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

static bool read_portals(prt_reader *in, uint32_t leaves, clv_portal_graph *graph) {
    if (in->clusters.value > leaves + 2 * (uint64_t)in->portals.value)
        return CLV_BAD_INPUT(in->error, in->path, in->clusters.line, "there cannot be %u clusters",
                             in->clusters.value);
    for (uint32_t i = 0; i < in->portals.value; i++)
        if (!read_portal(in, graph)) return false;
    return true;
}

static bool refuse_count(const prt_reader *in, const char *things, uint32_t in_file, uint32_t in_level) {
    return CLV_BAD_INPUT(in->error, in->path, in->leaves.line,
                         "these portals are for %u %s and the level has %u: compile the map again", in_file,
                         things, in_level);
}

/* ---- Quake's forms, which ericw-tools also writes for Half-Life ---- */

static bool read_by_leaves(prt_reader *in, clv_portal_graph *graph) {
    const clv_portal_graph *own = &in->level->graph;
    const uint32_t clusters = clv_cluster_count(own);
    const bool between_clusters = clusters && in->form == PRT1 && in->leaves.value == clusters;
    const uint32_t leaves = between_clusters ? clusters : clv_world_leaves(in->level);
    if (in->leaves.value != leaves) return refuse_count(in, "leaves", in->leaves.value, leaves);
    if (!read_portals(in, leaves, graph) || !read_leaf_clusters(in, &graph->leaf_clusters)) return false;
    if (between_clusters) graph->leaf_clusters = own->leaf_clusters;
    return true;
}

/* ---- Half-Life's, in which a cluster is a run of leaves ---- */

static bool read_leaf_counts(prt_reader *in, clv_indices *leaf_clusters) {
    const uint32_t leaves = clv_world_leaves(in->level);
    uint64_t total = 0;
    for (uint32_t cluster = 0; cluster < in->clusters.value; cluster++) {
        uint32_t count = 0;
        if (!read_integer(in, "a count of leaves", 0, leaves, &count)) return false;
        for (total += count; leaf_clusters->count < total && leaf_clusters->count < leaves;)
            leaf_clusters->at[leaf_clusters->count++] = cluster;
    }
    return total == leaves ||
           refuse_count(in, "leaves", (uint32_t)clv_min((double)total, UINT32_MAX), leaves);
}

/* Older tools have a leaf for each cluster. SDHLT's vis takes the counts out of the file when it is done, and
 * then the leaves of a cluster are known by the row that they share. */
static bool infer_leaf_counts(prt_reader *in, clv_indices *leaf_clusters) {
    const uint32_t leaves = clv_world_leaves(in->level);
    const clv_leaf *leaf = in->level->leaves.at + 1;
    uint32_t clusters = 0;
    for (uint32_t i = 0; i < leaves; i++) {
        clusters += !i || in->clusters.value == leaves || leaf[i].pvs_row != leaf[i - 1].pvs_row;
        leaf_clusters->at[leaf_clusters->count++] = clusters - 1;
    }
    return clusters == in->clusters.value ||
           CLV_BAD_INPUT(in->error, in->path, in->clusters.line,
                         "it has %u clusters for the level's %u leaves, and does not say which are in each: "
                         "compile the map again",
                         in->clusters.value, leaves);
}

static bool read_by_runs(prt_reader *in, clv_portal_graph *graph) {
    const uint32_t leaves = clv_world_leaves(in->level);
    if (!CLV_RESERVE(in->arena, graph->leaf_clusters, leaves)) return CLV_OUT_OF_MEMORY(in->error, in->path);
    return (count_follows(in) ? read_leaf_counts : infer_leaf_counts)(in, &graph->leaf_clusters) &&
           read_portals(in, leaves, graph);
}

/* ---- Quake 2's and Quake 3's, whose leaves name their clusters ---- */

/* Quake 3's end with the walls of each cluster, which only its own vis uses. */
static bool skip_walls(prt_reader *in, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t points = 0, cluster = 0;
        if (!read_integer(in, "a count of points", 0, INT32_MAX, &points) || !read_cluster(in, &cluster))
            return false;
        if (points && *past_blanks(in->at) != '(') return read_end(in); /* a portal that was not counted */
        if (!read_points(in, points)) return false;
    }
    return true;
}

/* Detail may fill a cluster and leave it no leaf, so there may be more than the level knows of. */
static bool read_by_clusters(prt_reader *in, clv_portal_graph *graph) {
    const clv_level *level = in->level;
    header_count walls = {0};
    if (in->form != PRT1)
        return CLV_BAD_INPUT(in->error, in->path, 1, "the portal file of a %s level starts with PRT1",
                             clv_level_conventions(level).game);
    if (in->clusters.value < level->cluster_count)
        return refuse_count(in, "clusters", in->clusters.value, level->cluster_count);
    for (uint32_t leaf = 1; leaf <= clv_world_leaves(level); leaf++)
        if (!CLV_PUSH(in->arena, graph->leaf_clusters, level->leaves.at[leaf].cluster))
            return CLV_OUT_OF_MEMORY(in->error, in->path);
    return (level->dialect != CLV_DIALECT_QUAKE3 || !count_follows(in) || read_count(in, &walls)) &&
           read_portals(in, level->leaves.count + level->nodes.count, graph) && skip_walls(in, walls.value);
}

bool clv_portal_file_read(clv_arena *arena, const char *path, const clv_level *level, clv_portal_graph *graph,
                          clv_error *error) {
    prt_reader in = {.arena = arena, .level = level, .path = path, .line = 1, .error = error};
    *graph = (clv_portal_graph){0};
    if (!open_file(&in)) return false;
    const bool read = clv_leaves_name_clusters(level) ? read_by_clusters(&in, graph)
                      : in.form == BARE               ? read_by_runs(&in, graph)
                                                      : read_by_leaves(&in, graph);
    return read && read_end(&in) &&
           (level->dialect == CLV_DIALECT_QUAKE || clv_fit_portals(level, graph) ||
            CLV_BAD_INPUT(error, path, 0,
                          "these portals do not lie between the level's clusters: compile the map again"));
}
