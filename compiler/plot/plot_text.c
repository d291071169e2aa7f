/* The views that other programs draw: Graphviz and OBJ. */
#include "base/text.h"
#include "geometry/polyhedron.h"
#include "measure/polygons.h"
#include "plot/plots.h"

static uint32_t count_nodes(const clv_level *level, int32_t at) {
    return at < 0 ? 0
                  : 1 + count_nodes(level, level->nodes.at[at].children[0]) +
                        count_nodes(level, level->nodes.at[at].children[1]);
}

/* Solid leaves share a number, so all are named by the order in which they are printed. */
static void print_subtree(const clv_plot_subject *subject, clv_bytes *text, int32_t at, uint32_t depth,
                          uint32_t *printed) {
    const clv_level *level = subject->level;
    clv_arena *arena = subject->arena;
    const uint32_t name = (*printed)++;
    if (at < 0 && level->leaves.at[~at].contents == CLV_SOLID) {
        clv_text_append(arena, text, "n%u [shape=point, width=0.15];\n", name);
    } else if (at < 0) {
        clv_text_append(arena, text, "n%u [shape=ellipse, label=\"leaf %d\\n%s\"];\n", name, ~at,
                        clv_contents_name(level->leaves.at[~at].contents));
    } else if (subject->options.depth && depth == subject->options.depth) {
        clv_text_append(arena, text, "n%u [shape=triangle, label=\"%u\\nnodes\"];\n", name,
                        count_nodes(level, at));
    } else {
        const clv_node *node = &level->nodes.at[at];
        const clv_level_plane *plane = &level->planes.at[node->plane];
        clv_text_append(arena, text, "n%u [label=\"node %d\\n(%.3g %.3g %.3g) %g\\n%u faces\"];\n", name, at,
                        plane->normal.x, plane->normal.y, plane->normal.z, plane->dist, node->faces.count);
        for (uint32_t side = 0; side < 2; side++) {
            clv_text_append(arena, text, "n%u -> n%u%s;\n", name, *printed,
                            side == CLV_BACK ? " [style=dashed]" : "");
            print_subtree(subject, text, node->children[side], depth + 1, printed);
        }
    }
}

clv_bytes clv_print_tree(const clv_plot_subject *subject) {
    clv_bytes text = {0};
    uint32_t printed = 0;
    clv_text_append(subject->arena, &text,
                    "// A dashed edge leads behind the plane, and a dot is solid.\ndigraph tree "
                    "{\nordering=out;\nnode [shape=box];\n");
    print_subtree(subject, &text, subject->level->models.at[0].roots[0], 0, &printed);
    clv_text_append(subject->arena, &text, "}\n");
    return text;
}

#define OBJ_HEADING "# In map units, with Z up.\n"

static void print_polygon(clv_arena *arena, clv_bytes *text, const clv_winding *polygon, uint32_t *vertices) {
    if (!polygon) return;
    for (uint32_t i = 0; i < polygon->count; i++)
        clv_text_append(arena, text, "v %.9g %.9g %.9g\n", polygon->points[i].x, polygon->points[i].y,
                        polygon->points[i].z);
    clv_text_append(arena, text, "f");
    for (uint32_t i = 0; i < polygon->count; i++) clv_text_append(arena, text, " %u", ++*vertices);
    clv_text_append(arena, text, "\n");
}

clv_bytes clv_print_leaves(const clv_plot_subject *subject) {
    clv_bytes text = {0};
    clv_arena scratch = {0};
    uint32_t vertices = 0;
    clv_text_append(subject->arena, &text, OBJ_HEADING);
    CLV_EACH (const clv_leaf_cell, volume, subject->space.cells) {
        clv_polyhedron solid;
        if (!clv_is_open(volume->contents) ||
            clv_polyhedron_build(subject->arena, &scratch, volume->cell.planes, volume->cell.plane_count,
                                 &solid) != CLV_SHAPE_SOUND)
            continue;
        clv_text_append(subject->arena, &text, "o leaf_%u_%s\n", volume->leaf,
                        clv_contents_name(volume->contents));
        for (uint32_t i = 0; i < solid.cell.plane_count; i++)
            print_polygon(subject->arena, &text, solid.sides[i], &vertices);
    }
    clv_arena_retire(&scratch, subject->arena);
    return text;
}

clv_bytes clv_print_portals(const clv_plot_subject *subject) {
    clv_bytes text = {0};
    uint32_t vertices = 0;
    clv_text_append(subject->arena, &text, OBJ_HEADING);
    for (uint32_t i = 0; i < subject->portals.portals.count; i++) {
        const clv_portal *portal = &subject->portals.portals.at[i];
        clv_text_append(subject->arena, &text, "o portal_%u_from_%u_to_%u\n", i, portal->clusters[0],
                        portal->clusters[1]);
        print_polygon(subject->arena, &text, clv_portal_winding(subject->arena, &subject->portals, portal),
                      &vertices);
    }
    return text;
}
