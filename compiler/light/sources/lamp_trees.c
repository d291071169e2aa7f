#include "light/sources/lamp_trees.h"

#include "light/setup/rules.h"
#include "light/sources/clusters.h"
#include "light/sources/lamps.h"
#include "light/sources/nudge.h"

#include <string.h>

/* A point lamp that ends sooner stays out of trees: few of them meet, and moving it changes little. */
#define LONG_REACH 2048.0f

/* Lamps are taken for one where together they give no more than the first. If they are in one room and look
 * narrow, they may give the second; and specks, whose shadows overlap, may give any light. */
#define FAINT_FORK 2.0
#define DIM_FORK 16.0

/* A fork takes over from its branches gradually, between some distance and this many times that. */
#define HANDOVER 1.2f

/* Specks face one way if their mean normal is this long. */
#define ALIGNED 0.9

/* What lamps must share to be in one tree. It has no padding. */
typedef struct {
    uint32_t falloff, effect, style, entity, channels, shadow_channels;
    float fade, angle_scale, bounce_scale;
    clv_dirt dirt;
    clv_area_shine area;
} lamp_kind;

typedef struct {
    lamp_kind kind;
    uint32_t lamp;
} sorted_lamp;

typedef struct {
    clv_source_reader *read;
    const clv_lamp *given;
    clv_clusters clusters;
    CLV_ARRAY(clv_lamp) branches;
} forester;

static bool may_join(const clv_lamp *lamp) {
    if (lamp->falloff == CLV_AREA) return true;
    return (lamp->falloff == CLV_INVERSE || lamp->falloff == CLV_INVERSE_SQUARE ||
            lamp->falloff == CLV_SOFT_SQUARE) &&
           !lamp->is_spot && !lamp->extras && lamp->reach > LONG_REACH;
}

/* Where fade only divides a lamp's strength, lamps of any fade may be added up. */
static clv_lamp without_fade(clv_lamp lamp) {
    if (lamp.falloff != CLV_INVERSE && lamp.falloff != CLV_INVERSE_SQUARE) return lamp;
    lamp.emission.strength /= lamp.falloff == CLV_INVERSE ? lamp.fade : lamp.fade * lamp.fade;
    lamp.fade = 1;
    return lamp;
}

static lamp_kind kind_of(const clv_lamp *lamp) {
    const clv_emission *emission = &lamp->emission;
    return (lamp_kind){.falloff = lamp->falloff,
                       .effect = emission->effect,
                       .style = emission->style,
                       .entity = emission->style || lamp->falloff == CLV_AREA ? emission->entity : 0,
                       .channels = emission->channels,
                       .shadow_channels = emission->shadow_channels,
                       .fade = without_fade(*lamp).fade,
                       .angle_scale = emission->angle_scale,
                       .bounce_scale = emission->bounce_scale,
                       .dirt = emission->dirt,
                       .area = lamp->area};
}

static int compare_kinds(const sorted_lamp *a, const sorted_lamp *b) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): any order will do that keeps a kind together */
    return memcmp(&a->kind, &b->kind, sizeof a->kind);
}

static int by_kind(const void *one, const void *other) {
    const sorted_lamp *a = one, *b = other;
    const int order = compare_kinds(a, b);
    return order ? order : (a->lamp > b->lamp) - (a->lamp < b->lamp);
}

/* ---- one tree ---- */

static double gap(clv_vec3 a, clv_vec3 b) {
    return clv_distance(clv_widen(a), clv_widen(b));
}

/* The place of a lamp under a node that is near a point. */
static clv_vec3 lamp_toward(const clv_clusters *tree, uint32_t node, clv_vec3 point) {
    while (!clv_is_one_light(tree, node)) {
        const uint32_t first = node + 1, second = tree->at[first].after;
        node = gap(tree->at[first].centre, point) <= gap(tree->at[second].centre, point) ? first : second;
    }
    return tree->at[node].centre;
}

static bool see_each_other(const forester *grow, uint32_t first, uint32_t second) {
    const clv_vec3 from = lamp_toward(&grow->clusters, first, grow->clusters.at[second].centre);
    return clv_is_open_between(grow->read->level, from, lamp_toward(&grow->clusters, second, from));
}

/* The distance from which a fork may stand for its branches. */
static double opening_distance(const forester *grow, const clv_lamp *fork, bool in_one_room) {
    const double radius = fork->fork.radius, scale = grow->read->settings->game->faint_scale,
                 faint = radius + clv_max(radius, clv_lamp_range(fork, scale * FAINT_FORK)),
                 narrow = 2 * radius / grow->read->settings->widest_fork;
    if (!in_one_room) return faint;
    return clv_min(faint, fork->falloff == CLV_AREA
                              ? narrow
                              : clv_max(narrow, radius + clv_lamp_range(fork, scale * DIM_FORK)));
}

static double farthest_corner(const clv_cluster *cluster) {
    const clv_vec centre = clv_widen(cluster->centre);
    const clv_bounds bounds = clv_widen_box(cluster->bounds);
    return clv_length(
        clv_along(clv_abs(clv_sub(centre, clv_bounds_centre(&bounds))), clv_bounds_size(&bounds), 0.5));
}

static clv_lamp stand_in(const forester *grow, const clv_cluster *cluster) {
    clv_lamp lamp = without_fade(grow->given[cluster->lead]);
    const float peak = clv_peak(cluster->power);
    lamp.position = cluster->centre;
    lamp.emission.strength = peak;
    if (peak > 0) lamp.emission.colour = clv_narrow(clv_scale(clv_widen(cluster->power), 1.0 / peak));
    lamp.aim = clv_narrow(clv_unit(clv_widen(cluster->normal)));
    lamp.reach = (float)clv_lamp_range(&lamp, CLV_FAINTEST_LIGHT);
    return lamp;
}

/* Makes the lamp for a node and adds those under it. Says whether no wall seems to part them. */
static bool grow_node(forester *grow, uint32_t node, clv_lamp *made) {
    const clv_cluster *cluster = &grow->clusters.at[node];
    if (clv_is_one_light(&grow->clusters, node)) {
        *made = grow->given[cluster->lead];
        return true;
    }
    const uint32_t nodes[] = {node + 1, grow->clusters.at[node + 1].after}, slot = grow->branches.count;
    grow->branches.count += 2;
    *made = stand_in(grow, cluster);
    bool in_one_room = true;
    double radius = 0;
    for (uint32_t i = 0; i < 2; i++) {
        clv_lamp *branch = &grow->branches.at[slot + i];
        in_one_room &= grow_node(grow, nodes[i], branch);
        const double away = gap(made->position, branch->position);
        radius = clv_max(radius, away + branch->fork.radius);
        made->reach = (float)clv_max(made->reach, away + branch->reach);
    }
    in_one_room = in_one_room && see_each_other(grow, nodes[0], nodes[1]);
    made->fork = (clv_fork){.branches = grow->read->sources->root_count + slot,
                            .radius = (float)clv_min(radius, farthest_corner(cluster))};
    const bool aligned = made->falloff != CLV_AREA || clv_length(clv_widen(cluster->normal)) > ALIGNED;
    made->fork.near = aligned ? (float)clv_max(opening_distance(grow, made, in_one_room), 1) : made->reach;
    made->fork.far = made->fork.near * HANDOVER;
    return in_one_room;
}

static clv_lamp grow_tree(forester *grow, const sorted_lamp *members, uint32_t count) {
    clv_arena *scratch = &grow->read->scratch;
    clv_lamp root = grow->given[members->lamp];
    clv_cluster *lights = CLV_ALLOC(scratch, clv_cluster, count);
    if (!lights || !CLV_RESERVE(scratch, grow->branches, 2 * (size_t)count)) return root;
    for (uint32_t i = 0; i < count; i++) {
        const clv_lamp lamp = without_fade(grow->given[members[i].lamp]);
        lights[i] =
            clv_one_light(members[i].lamp, lamp.position, lamp.falloff == CLV_AREA ? lamp.aim : (clv_vec3){0},
                          clv_narrow(clv_scale(clv_widen(lamp.emission.colour), lamp.emission.strength)));
    }
    grow->clusters.count = 0;
    if (clv_add_clusters(scratch, lights, count, &grow->clusters)) grow_node(grow, 0, &root);
    return root;
}

/* ---- all of them ---- */

void clv_grow_lamp_trees(clv_source_reader *read) {
    clv_sources *sources = read->sources;
    clv_lamp *lamps = sources->lamps.at;
    const uint32_t count = sources->root_count = sources->lamps.count;
    CLV_ARRAY(sorted_lamp) candidates = {0};
    for (uint32_t i = 0; i < count; i++)
        if (may_join(&lamps[i])) CLV_PUSH(&read->scratch, candidates, (sorted_lamp){kind_of(&lamps[i]), i});
    clv_sort(candidates.at, candidates.count, sizeof(sorted_lamp), by_kind);
    bool *is_branch = CLV_ZEROED(&read->scratch, bool, count);
    CLV_ARRAY(clv_range) trees = {0};
    for (uint32_t first = 0, end = 0; is_branch && first < candidates.count; first = end) {
        while (end < candidates.count && !compare_kinds(&candidates.at[first], &candidates.at[end])) end++;
        if (candidates.at[first].kind.falloff != CLV_AREA && end - first < CLV_LEAST_IN_TREE) continue;
        CLV_PUSH(&read->scratch, trees, (clv_range){first, end - first});
        for (uint32_t i = first + 1; i < end; i++) is_branch[candidates.at[i].lamp] = true;
        sources->root_count -= end - first - 1;
    }
    /* Each root takes the place of its tree's first lamp. */
    forester grow = {.read = read, .given = lamps};
    CLV_EACH (const clv_range, tree, trees)
        lamps[candidates.at[tree->first].lamp] = grow_tree(&grow, candidates.at + tree->first, tree->count);
    if (read->scratch.exhausted) return;
    sources->lamps.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!is_branch[i]) lamps[sources->lamps.count++] = lamps[i];
    if (!CLV_RESERVE(read->arena, sources->lamps, grow.branches.count)) return;
    CLV_EACH (const clv_lamp, branch, grow.branches) sources->lamps.at[sources->lamps.count++] = *branch;
}
