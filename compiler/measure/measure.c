/* clv_measure: the figures by which compiles are compared. */
#include "base/error.h"
#include "leaves/leaf_cells.h"
#include "measure/eyes.h"
#include "measure/level_portals.h"
#include "measure/pvs_groups.h"
#include "platform/os.h"
#include "support/random.h"

#include <cleave/collide.h>
#include <cleave/study.h>

enum { EYES_ACROSS = 128, SWEEPS = 8192, SWEEP_ROUNDS = 3 };

#define SWEEP_LENGTH 128.0

typedef struct {
    const clv_level *level;
    clv_measures *measures;
    uint32_t *parents; /* of each face, in sets of those that are one surface */
} tree_walk;

static uint32_t set_of(uint32_t *parents, uint32_t face) {
    while (parents[face] != face) face = parents[face] = parents[parents[face]];
    return face;
}

static void walk_tree(const tree_walk *job, int32_t at, uint32_t depth, uint32_t *node_of_face) {
    if (at < 0) {
        if (depth > job->measures->depth) job->measures->depth = depth;
        return;
    }
    const clv_node *node = &job->level->nodes.at[at];
    job->measures->nodes++;
    for (uint32_t i = 0; i < node->faces.count; i++) node_of_face[node->faces.first + i] = (uint32_t)at;
    for (uint32_t side = 0; side < 2; side++) walk_tree(job, node->children[side], depth + 1, node_of_face);
}

/* Joins faces that are alike and share an edge, and counts the joins. With `node_of_face`, it
 * joins only those on one node. */
static uint32_t join_faces(const tree_walk *job, const clv_table *by_edge, const uint32_t *node_of_face) {
    const clv_level *level = job->level;
    uint32_t joins = 0;
    for (uint32_t slot = 0; slot < by_edge->capacity; slot++) {
        const uint32_t first = by_edge->slots[slot].value;
        if (first == CLV_NONE) continue;
        const uint64_t edge = by_edge->slots[slot].key, reversed = edge << 32 | edge >> 32;
        for (uint32_t probe = 0, second = 0;
             (second = clv_table_next(by_edge, reversed, &probe)) != CLV_NONE;) {
            const clv_face *a = &level->faces.at[first], *b = &level->faces.at[second];
            if (a->plane != b->plane || a->flipped != b->flipped || a->mapping != b->mapping ||
                (node_of_face && node_of_face[first] != node_of_face[second]) ||
                set_of(job->parents, first) == set_of(job->parents, second))
                continue;
            job->parents[set_of(job->parents, first)] = set_of(job->parents, second);
            joins++;
        }
    }
    return joins;
}

/* Faces on one node were parted only to fit lightmaps, or because their union is not convex. */
static bool measure_tree(clv_arena *arena, const clv_level *level, clv_measures *measures) {
    const tree_walk job = {level, measures, CLV_ALLOC(arena, uint32_t, level->faces.count)};
    uint32_t *node_of_face = CLV_ZEROED(arena, uint32_t, level->faces.count);
    if (!job.parents || !node_of_face) return false;
    walk_tree(&job, level->models.at[0].roots[0], 0, node_of_face);
    const clv_range faces = level->models.at[0].faces;
    clv_table by_edge = {0};
    for (uint32_t face = faces.first; face < faces.first + faces.count; face++) {
        job.parents[face] = face;
        const clv_face *polygon = &level->faces.at[face];
        for (uint32_t i = 0; i < polygon->corners.count; i++) {
            const uint64_t start = clv_corner_vertex(level, polygon, i);
            if (!clv_table_add(arena, &by_edge,
                               start << 32 |
                                   clv_corner_vertex(level, polygon, clv_next(i, polygon->corners.count)),
                               face))
                return false;
        }
    }
    join_faces(&job, &by_edge, node_of_face);
    measures->splits = join_faces(&job, &by_edge, NULL);
    return true;
}

/* The box is of no standard size, so that it goes through the tree in another compiler's level too. */
static double time_sweeps(clv_arena *arena, const clv_level *level, const clv_eyes *eyes) {
    clv_sweep *sweeps = CLV_ALLOC(arena, clv_sweep, SWEEPS);
    if (!sweeps || !eyes->list.count) return 0;
    uint64_t random = 0;
    for (uint32_t i = 0; i < SWEEPS; i++) {
        const clv_vec3 from = eyes->list.at[clv_random_below(&random, eyes->list.count)].position;
        const clv_sincos turn = clv_sincos_of(360 * clv_random_fraction(&random));
        const clv_vec to = clv_along(clv_widen(from), clv_xyz(turn.cosine, turn.sine, -0.125), SWEEP_LENGTH);
        sweeps[i] = (clv_sweep){.from = from,
                                .to = clv_narrow(to),
                                .box = {{-15, -15, -36}, {15, 15, 8}},
                                .mask = CLV_BLOCKS_PLAYER};
    }
    double least = INFINITY;
    for (uint32_t round = 0; round < SWEEP_ROUNDS; round++) {
        const double start = clv_seconds();
        for (uint32_t i = 0; i < SWEEPS; i++) clv_sweep_box(level, &sweeps[i]);
        least = clv_min(least, clv_seconds() - start);
    }
    return least / SWEEPS;
}

static bool measure(clv_arena *arena, const clv_level *level, clv_measures *measures) {
    clv_pvs_groups groups;
    clv_eyes eyes;
    clv_portal_graph graph;
    if (!measure_tree(arena, level, measures) || !clv_pvs_groups_read(arena, level, &groups) ||
        !clv_find_eyes(arena, level, EYES_ACROSS, &eyes))
        return false;
    measures->portals = clv_known_portals(arena, level, &graph, NULL) && graph.leaf_clusters.count
                            ? graph.portals.count
                            : CLV_NONE;
    measures->pvs_leaves = groups.mean;
    measures->eyes = eyes.list.count;
    CLV_EACH (const clv_eye, eye, eyes.list) {
        measures->faces_in_view += (double)eye->faces / eyes.list.count;
        if (eye->faces <= measures->most_faces_in_view) continue;
        measures->most_faces_in_view = eye->faces;
        measures->worst_eye = eye->position;
    }
    measures->sweep_seconds = time_sweeps(arena, level, &eyes);
    return !arena->exhausted;
}

bool clv_measure(const clv_level *level, clv_measures *measures, clv_error *error) {
    *measures = (clv_measures){.leaves = clv_world_leaves(level), .faces = level->models.at[0].faces.count};
    clv_arena arena = {0};
    const bool done = measure(&arena, level, measures);
    clv_arena_free(&arena);
    return done || CLV_OUT_OF_MEMORY(error, level->name);
}
