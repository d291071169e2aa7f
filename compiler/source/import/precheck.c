#include "source/import/precheck.h"

#include "base/text.h"
#include "support/limits.h"

#include <string.h>

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + strspn(line, "\r\n\t ");
}

static const char *next_word(const char *word) {
    word += strcspn(word, "\r\n\t ");
    return word + strspn(word, "\t ");
}

bool clv_precheck_ply(clv_span file, const clv_context *context) {
    const char *line = (const char *)file.data;
    double elements = 0, values = 0, count = 0;
    bool is_text = false;
    for (; *line && !clv_name_starts(line, "end_header"); line = next_line(line)) {
        if (clv_name_starts(line, "format")) is_text = clv_name_starts(next_word(line), "ascii");
        if (clv_name_starts(line, "property")) values += count;
        if (!clv_name_starts(line, "element")) continue;
        count = clv_read_number(next_word(next_word(line)), &count) ? fabs(count) : 0;
        elements += count;
    }
    if (!*line) return CLV_REFUSE(context, 0, "the file is cut off or is no PLY: it has no end_header");
    /* As text, each element has a line. In binary, each value has at least a byte. */
    double lines = 0;
    for (line = next_line(line); is_text && *line; line = next_line(line)) lines++;
    const bool has_room = is_text ? elements <= lines : clv_max(elements, values) <= (double)file.size;
    return has_room || CLV_REFUSE(context, 0,
                                  "the file is cut off: it has no room for the %.0f vertices and faces that "
                                  "its header counts",
                                  elements);
}

/* Nested JSON is read by recursion too. */
enum { DEEPEST_JSON = 256 };

typedef struct {
    clv_range children;
    uint32_t height, size; /* of the tree under it; 0 until it is measured */
} node;

typedef struct {
    clv_arena arena;
    CLV_ARRAY(node) nodes;
    clv_indices children;
} node_graph;

static const char *after_string(const char *at, const char *end) {
    for (at++; at < end && *at != '"'; at++) at += *at == '\\';
    return at < end ? at + 1 : end;
}

static bool is_string(const char *at, const char *quoted) {
    return strncmp(at, quoted, strlen(quoted)) == 0;
}

/* Picks out nodes[].children[], which takes a small part of the time and memory of parsing it all. False
 * where the JSON nests too deeply. */
static bool read_graph(const char *at, const char *end, node_graph *graph) {
    enum { IN_FILE = 1, IN_NODES, IN_NODE, IN_CHILDREN };
    bool under_nodes = false, under_children = false;
    for (int32_t depth = 0; at < end;) {
        double child = 0;
        const bool wants_child = depth == IN_CHILDREN && under_nodes && under_children && graph->nodes.count;
        const char *after_child = wants_child ? clv_read_number(at, &child) : NULL;
        if (after_child) {
            if (child >= 0 && child < UINT32_MAX && CLV_PUSH(&graph->arena, graph->children, (uint32_t)child))
                graph->nodes.at[graph->nodes.count - 1].children.count++;
            at = after_child;
        } else if (*at == '"') {
            if (depth == IN_FILE) under_nodes = is_string(at, "\"nodes\"");
            if (depth == IN_NODE) under_children = is_string(at, "\"children\"");
            at = after_string(at, end);
        } else {
            if (*at == '{' && depth == IN_NODES && under_nodes)
                CLV_PUSH(&graph->arena, graph->nodes, (node){.children.first = graph->children.count});
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            if (depth > DEEPEST_JSON) return false;
            at++;
        }
    }
    return true;
}

/* False where it goes too deep, as a ring does. Sizes stop just over their limit. */
static bool measure(node_graph *graph, node *parent, uint32_t depth) {
    if (depth > CLV_MAX_NODE_DEPTH) return false;
    if (parent->size) return depth + parent->height - 1 <= CLV_MAX_NODE_DEPTH;
    uint32_t height = 1, size = 1;
    for (uint32_t i = 0; i < parent->children.count; i++) {
        const uint32_t index = graph->children.at[parent->children.first + i];
        if (index >= graph->nodes.count) continue;
        node *child = &graph->nodes.at[index];
        if (!measure(graph, child, depth + 1)) return false;
        if (child->height >= height) height = child->height + 1;
        size = (uint32_t)clv_min(size + child->size, CLV_MAX_NODES + 1);
    }
    parent->height = height;
    parent->size = size;
    return true;
}

static clv_span json_of(clv_span file) {
    struct {
        char magic[4];
        uint32_t version, size, json_size, json_type;
    } glb;
    if (file.size < sizeof glb || memcmp(file.data, "glTF", 4) != 0) return file;
    memcpy(&glb, file.data, sizeof glb);
    const size_t rest = file.size - sizeof glb;
    return (clv_span){file.data + sizeof glb, glb.json_size < rest ? glb.json_size : rest};
}

static bool check_graph(clv_span json, const clv_context *context, node_graph *graph) {
    if (!read_graph((const char *)json.data, (const char *)json.data + json.size, graph))
        return CLV_REFUSE(context, 0, "its JSON nests deeper than the limit of %d", DEEPEST_JSON);
    if (graph->arena.exhausted) return CLV_NO_MEMORY(context);
    CLV_EACH (node, root, graph->nodes) {
        if (!measure(graph, root, 1))
            return CLV_REFUSE(context, 0, "its nodes make a ring, or nest deeper than the limit of %d",
                              CLV_MAX_NODE_DEPTH);
        if (root->size > CLV_MAX_NODES)
            return CLV_REFUSE(context, 0, "the model is over the limit of %d nodes", CLV_MAX_NODES);
    }
    return true;
}

bool clv_precheck_gltf(clv_span file, const clv_context *context) {
    node_graph graph = {0};
    const bool sound = check_graph(json_of(file), context, &graph);
    clv_arena_free(&graph.arena);
    return sound;
}
