#include "tree/faces/subdivide.h"

#include "tree/csg/merge.h"

/* A float holds every 64th below this. */
#define EXACT_TEXELS 0x1p18

/* How far out an engine may find a texel, whose terms add up to `size`, in a few steps of float. */
static double margin_for(clv_lightmap_limit limit, double slack, double size) {
    return clv_min(slack + 0x1p-22 * size, limit.luxel / 4);
}

clv_vec3 clv_snap_corner(clv_vec corner) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double whole = clv_nearest_whole(corner.at[axis]);
        if (fabs(corner.at[axis] - whole) <= CLV_SAME_PLANE) corner.at[axis] = whole;
    }
    return clv_narrow(corner);
}

/* Where engines may find a point on a texture's axis. Four terms that are each a small number of
 * 64ths have one sum, in any order and any precision; any others are taken `slack` further out. */
static clv_interval texels_at(clv_lightmap_limit limit, const float axis[4], clv_vec3 point, double slack) {
    const double terms[] = {(double)axis[0] * point.x, (double)axis[1] * point.y, (double)axis[2] * point.z,
                            axis[3]};
    double sum = 0, size = 0;
    bool exact = true;
    for (uint32_t i = 0; i < 4; i++) {
        sum += terms[i];
        size += fabs(terms[i]);
        exact &= 64 * terms[i] == clv_nearest_whole(64 * terms[i]);
    }
    const double margin = exact && size < EXACT_TEXELS ? 0 : margin_for(limit, slack, size);
    return (clv_interval){sum - margin, sum + margin};
}

static clv_interval joined(clv_interval a, clv_interval b) {
    return (clv_interval){clv_min(a.low, b.low), clv_max(a.high, b.high)};
}

static bool is_short(clv_lightmap_limit limit, clv_interval texels) {
    return texels.high - texels.low <= (limit.luxels - 1) * limit.luxel ||
           ceil(texels.high / limit.luxel) - floor(texels.low / limit.luxel) <= limit.luxels;
}

bool clv_lightmap_fits(clv_lightmap_limit limit, const clv_mapping *mapping, const clv_vec3 *vertices,
                       const uint32_t *corners, uint32_t count) {
    for (uint32_t axis = 0; axis < 2 && !(mapping->flags & CLV_MAPPING_UNLIT); axis++) {
        clv_interval texels = {INFINITY, -INFINITY};
        for (uint32_t i = 0; i < count; i++)
            texels = joined(texels, texels_at(limit, mapping->axes[axis], vertices[corners[i]], 0));
        if (!is_short(limit, texels)) return false;
    }
    return true;
}

static clv_plane texel_function(const float axis[4]) {
    return (clv_plane){clv_xyz(axis[0], axis[1], axis[2]), -axis[3]};
}

/* The texels that a polygon may span once welding has moved its corners and engines have rounded them. */
static clv_interval texels_of(clv_lightmap_limit limit, const float axis[4], const clv_winding *winding,
                              bool cautious) {
    const clv_plane function = texel_function(axis);
    const clv_interval plain = clv_winding_heights(winding, &function);
    const double slack = 2 * CLV_WELD * clv_length(function.normal);
    const double margin = margin_for(limit, slack, clv_max(-plain.low, plain.high));
    const clv_interval safe = {plain.low - margin, plain.high + margin};
    if (cautious || is_short(limit, safe)) return safe;
    clv_interval texels = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < winding->count; i++)
        texels = joined(texels, texels_at(limit, axis, clv_snap_corner(winding->points[i]), slack));
    return texels;
}

static bool fits(const void *user, const clv_facet *facet, const clv_winding *shape) {
    const clv_subdivision *rules = user;
    const clv_lightmap_limit limit = rules->limit;
    const clv_mapping *mapping = &rules->mappings[facet->mapping];
    return mapping->flags & CLV_MAPPING_UNLIT ||
           (is_short(limit, texels_of(limit, mapping->axes[0], shape, rules->cautious)) &&
            is_short(limit, texels_of(limit, mapping->axes[1], shape, rules->cautious)));
}

typedef struct {
    clv_arena *arena;
    const clv_subdivision *rules;
    const clv_facet *facet;
    clv_facets pieces;
} subdivider;

static void cut_at(subdivider *cut, const float axis[4], const clv_winding *winding, double texel,
                   const clv_winding *parts[2]) {
    const clv_plane function = texel_function(axis);
    const double density = clv_length(function.normal);
    const clv_plane knife = {clv_scale(function.normal, 1 / density), (texel + function.dist) / density};
    clv_winding_split(cut->arena, winding, &knife, CLV_ROUNDING, parts);
}

/* Cuts off all that fits, into parts[CLV_BACK]: up to the limit where the cut is exact, else half a
 * luxel short of it. False where the whole fits. */
static bool cut_off(subdivider *cut, const float axis[4], const clv_winding *winding,
                    const clv_winding *parts[2]) {
    const clv_lightmap_limit limit = cut->rules->limit;
    const bool cautious = cut->rules->cautious;
    const clv_interval texels = texels_of(limit, axis, winding, cautious);
    if (is_short(limit, texels)) return false;
    const double last = (floor(texels.low / limit.luxel) + limit.luxels) * limit.luxel;
    if (!cautious) {
        cut_at(cut, axis, winding, last, parts);
        if (parts[CLV_BACK] && is_short(limit, texels_of(limit, axis, parts[CLV_BACK], false))) return true;
    }
    cut_at(cut, axis, winding, last - limit.luxel / 2, parts);
    return parts[CLV_BACK] != NULL;
}

/* Cuts along `axis` and then, with `both`, along the other. */
static void cut_up(subdivider *cut, const clv_winding *winding, uint32_t axis, bool both) {
    const clv_mapping *mapping = &cut->rules->mappings[cut->facet->mapping];
    while (winding && !cut->arena->exhausted) {
        const clv_winding *parts[2];
        if (!cut_off(cut, mapping->axes[axis], winding, parts)) {
            parts[CLV_BACK] = winding;
            parts[CLV_FRONT] = NULL;
        }
        if (both)
            cut_up(cut, parts[CLV_BACK], !axis, false);
        else
            CLV_PUSH(cut->arena, cut->pieces, clv_facet_reshaped(*cut->facet, parts[CLV_BACK]));
        winding = parts[CLV_FRONT];
    }
}

/* Strips along one axis or along the other: whichever makes fewer pieces. */
static void cut_facet(subdivider *cut, const clv_facet *facet) {
    cut->facet = facet;
    const uint32_t first = cut->pieces.count;
    cut_up(cut, facet->winding, 0, true);
    const uint32_t middle = cut->pieces.count, one_way = middle - first;
    if (one_way <= 2) return;
    cut_up(cut, facet->winding, 1, true);
    const uint32_t other_way = cut->pieces.count - middle;
    const bool better = other_way && other_way < one_way;
    for (uint32_t i = 0; better && i < other_way; i++) cut->pieces.at[first + i] = cut->pieces.at[middle + i];
    cut->pieces.count = first + (better ? other_way : one_way);
}

double clv_least_pieces(clv_lightmap_limit limit, const clv_mapping *mappings, const clv_facets *facets) {
    double texels = 0;
    CLV_EACH (const clv_facet, facet, *facets) {
        if (facet->mapping == CLV_NONE || mappings[facet->mapping].flags & CLV_MAPPING_UNLIT) continue;
        const clv_mapping *mapping = &mappings[facet->mapping];
        const clv_vec density =
            clv_cross(texel_function(mapping->axes[0]).normal, texel_function(mapping->axes[1]).normal);
        texels += fabs(clv_dot(density, clv_area_vector(facet->winding->points, facet->winding->count))) / 2;
    }
    return texels / (limit.luxels * limit.luxel * limit.luxels * limit.luxel);
}

clv_facets clv_subdivide(clv_arena *arena, const clv_subdivision *rules, const clv_facets *facets) {
    subdivider cut = {.arena = arena, .rules = rules};
    CLV_EACH (const clv_facet, facet, *facets) {
        if (fits(rules, facet, facet->winding))
            CLV_PUSH(arena, cut.pieces, *facet);
        else
            cut_facet(&cut, facet);
    }
    if (facets->count > 1 && cut.pieces.count > facets->count) {
        clv_arena scratch = {0};
        clv_facets_merge(arena, &scratch, &(clv_merge_rules){rules->planes, fits, rules}, &cut.pieces);
        clv_arena_retire(&scratch, arena);
    }
    return cut.pieces;
}
