#include "light/sources/clusters.h"

#include "geometry/bvh.h"

/* Below this depth lights are halved by count, which bounds the recursion however they lie. */
enum { UNEVEN_DEPTH = 48 };

/* Normals that differ by more along an axis are parted before places are. */
#define NORMAL_SPREAD 0.5

static clv_vec key_of(const clv_cluster *light, bool by_normal) {
    return clv_widen(by_normal ? light->normal : light->centre);
}

/* Moves the lights on the low side of their widest spread to the front, and returns how many they are. */
static uint32_t partition(clv_cluster *lights, uint32_t count) {
    clv_bounds spreads[2] = {clv_no_bounds(), clv_no_bounds()};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < 2; k++) clv_bounds_add(&spreads[k], key_of(&lights[i], k));
    const bool by_normal = !clv_near(spreads[1].min, spreads[1].max, NORMAL_SPREAD);
    const uint32_t axis = clv_major_axis(clv_bounds_size(&spreads[by_normal]));
    const double middle = clv_bounds_centre(&spreads[by_normal]).at[axis];
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        const clv_cluster light = lights[i];
        if (key_of(&light, by_normal).at[axis] >= middle) continue;
        lights[i] = lights[low];
        lights[low++] = light;
    }
    return low && low < count ? low : count / 2;
}

static clv_cluster joined(const clv_cluster *a, const clv_cluster *b) {
    const double weight = clv_peak(b->power), total = clv_peak(a->power) + weight;
    const double share = total > 0 ? weight / total : 0.5;
    clv_cluster both = *a;
    both.centre = clv_narrow(clv_lerp(clv_widen(a->centre), clv_widen(b->centre), share));
    both.normal = clv_narrow(clv_lerp(clv_widen(a->normal), clv_widen(b->normal), share));
    both.power = clv_narrow(clv_add(clv_widen(a->power), clv_widen(b->power)));
    clv_box_join(&both.bounds, b->bounds);
    return both;
}

static void choose_lead(clv_cluster *cluster, const clv_cluster *lights, uint32_t count) {
    double least = INFINITY;
    for (const clv_cluster *light = lights; light < lights + count; light++) {
        const clv_vec way = clv_sub(clv_widen(light->centre), clv_widen(cluster->centre));
        if (clv_dot(way, way) >= least) continue;
        least = clv_dot(way, way);
        cluster->lead = light->lead;
        cluster->lead_place = light->lead_place;
    }
}

static void add_subtree(clv_clusters *tree, clv_cluster *lights, uint32_t count, uint32_t depth) {
    clv_cluster *node = &tree->at[tree->count++];
    *node = *lights;
    if (count > 1) {
        const uint32_t low = depth < UNEVEN_DEPTH ? partition(lights, count) : count / 2;
        add_subtree(tree, lights, low, depth + 1);
        add_subtree(tree, lights + low, count - low, depth + 1);
        *node = joined(&node[1], &tree->at[node[1].after]);
        choose_lead(node, lights, count);
    }
    node->after = tree->count;
}

bool clv_add_clusters(clv_arena *arena, clv_cluster *lights, uint32_t count, clv_clusters *tree) {
    if (!CLV_RESERVE(arena, *tree, 2 * (size_t)count)) return false;
    if (count) add_subtree(tree, lights, count, 0);
    return true;
}
