#include "source/mesh/flats.h"

#include "source/mesh/finishes.h"

#include <string.h>

typedef struct {
    clv_arena *arena, scratch;
    const clv_soup *soup;
    const clv_shells *shells;
    uint32_t first;    /* the shell's first triangle */
    uint32_t *seed_of; /* for each of its triangles: the one whose flat has it, or CLV_NONE */
    uint8_t *traced;   /* and a bit for each side that is in an outline */
    clv_indices members;
    clv_flat flat;
} grower;

static const clv_soup_vertex *vertex_of(const clv_soup *soup, uint32_t triangle, uint32_t corner) {
    return &soup->vertices.at[soup->triangles.at[triangle].corners[corner]];
}

/* The linear function of position that has these values at a triangle's corners, from the gradients of its
 * barycentric coordinates. */
static clv_plane through_corners(const clv_soup *soup, uint32_t triangle, const float values[3]) {
    const clv_vec first = clv_soup_corner(soup, triangle, 0), normal = clv_soup_area_vector(soup, triangle);
    const clv_vec dual = clv_scale(normal, 1 / clv_max(clv_dot(normal, normal), CLV_ROUNDING * CLV_ROUNDING));
    const clv_vec to_second = clv_cross(clv_sub(clv_soup_corner(soup, triangle, 2), first), dual),
                  to_third = clv_cross(dual, clv_sub(clv_soup_corner(soup, triangle, 1), first));
    const clv_vec gradient =
        clv_along(clv_scale(to_second, values[1] - values[0]), to_third, values[2] - values[0]);
    return (clv_plane){gradient, clv_dot(gradient, first) - values[0]};
}

static void solve_mapping(const clv_soup *soup, uint32_t triangle, clv_plane uv[2]) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        float values[3];
        for (uint32_t corner = 0; corner < 3; corner++)
            values[corner] = vertex_of(soup, triangle, corner)->uv[axis];
        uv[axis] = through_corners(soup, triangle, values);
    }
}

/* Whether a triangle has a normal at every corner, and some lean away from `facing`. */
static bool is_smooth(const clv_soup *soup, uint32_t triangle, clv_vec facing) {
    bool leans = false;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const clv_vec normal = clv_widen(vertex_of(soup, triangle, corner)->normal);
        if (!(clv_dot(normal, normal) > 0)) return false;
        leans |= fabs(clv_dot(normal, facing)) < CLV_FLAT_NORMAL;
    }
    return leans;
}

static const clv_normal_field *solve_normals(clv_arena *arena, const clv_soup *soup, uint32_t triangle) {
    if (!is_smooth(soup, triangle, clv_unit(clv_soup_area_vector(soup, triangle)))) return NULL;
    clv_normal_field *field = CLV_ALLOC(arena, clv_normal_field, 1);
    for (uint32_t axis = 0; field && axis < 3; axis++) {
        float values[3];
        for (uint32_t corner = 0; corner < 3; corner++)
            values[corner] = (float)clv_widen(vertex_of(soup, triangle, corner)->normal).at[axis];
        field->parts[axis] = through_corners(soup, triangle, values);
    }
    return field;
}

static bool normals_agree(const grower *grow, uint32_t triangle) {
    if (!grow->flat.normals) return !is_smooth(grow->soup, triangle, grow->flat.plane.normal);
    for (uint32_t corner = 0; corner < 3; corner++) {
        const clv_soup_vertex *vertex = vertex_of(grow->soup, triangle, corner);
        const clv_vec expected = clv_unit(clv_normal_at(grow->flat.normals, vertex->position));
        if (fabs(clv_dot(expected, clv_widen(vertex->normal))) < CLV_SAME_SHADING) return false;
    }
    return true;
}

/* A shift by whole repeats changes nothing. */
static bool mapping_agrees(const grower *grow, const clv_soup_triangle *source) {
    for (uint32_t axis = 0; axis < 2 && clv_has_picture(&grow->soup->materials.at[source->material]);
         axis++) {
        double shift = 0;
        for (uint32_t corner = 0; corner < 3; corner++) {
            const clv_soup_vertex *vertex = &grow->soup->vertices.at[source->corners[corner]];
            const double error = clv_height(&grow->flat.uv[axis], vertex->position) - vertex->uv[axis];
            if (!corner) shift = round(error);
            if (fabs(error - shift) > CLV_SAME_UV) return false;
        }
    }
    return true;
}

static bool may_join(const grower *grow, uint32_t triangle) {
    const clv_soup_triangle *source = &grow->soup->triangles.at[grow->shells->triangles.at[triangle].source];
    if (source->material != grow->flat.material || source->element != grow->flat.element) return false;
    for (uint32_t corner = 0; corner < 3; corner++)
        if (fabs(clv_height(&grow->flat.plane, clv_shell_corner(grow->shells, triangle, corner))) > CLV_FLAT)
            return false;
    const bool folds_back =
        clv_dot(clv_shell_area_vector(grow->shells, triangle), grow->flat.plane.normal) < -CLV_FLAT;
    return !folds_back && mapping_agrees(grow, source) &&
           normals_agree(grow, grow->shells->triangles.at[triangle].source);
}

/* The plane is fitted again as the flat grows: one small triangle gives a poor one. */
static void grow_flat(grower *grow, uint32_t seed) {
    const uint32_t source = grow->shells->triangles.at[seed].source;
    grow->flat = (clv_flat){.normals = solve_normals(grow->arena, grow->soup, source),
                            .is_back = clv_dot(clv_shell_area_vector(grow->shells, seed),
                                               clv_soup_area_vector(grow->soup, source)) < 0,
                            .material = grow->soup->triangles.at[source].material,
                            .element = grow->soup->triangles.at[source].element};
    solve_mapping(grow->soup, source, grow->flat.uv);
    grow->members.at[0] = grow->seed_of[seed - grow->first] = seed;
    grow->members.count = 1;
    clv_vec facing = clv_xyz(0, 0, 0), moment = facing;
    for (uint32_t at = 0; at < grow->members.count; at++) {
        const uint32_t own = grow->members.at[at];
        const clv_vec twice = clv_shell_area_vector(grow->shells, own);
        const double area = clv_length(twice) / 2;
        facing = clv_add(facing, twice);
        grow->flat.area += area;
        for (uint32_t corner = 0; corner < 3; corner++)
            moment = clv_along(moment, clv_shell_corner(grow->shells, own, corner), area / 3);
        if (clv_length(facing) >= CLV_ROUNDING) /* a sliver and its back may cancel */
            grow->flat.plane =
                (clv_plane){clv_unit(facing), clv_dot(clv_unit(facing), moment) / grow->flat.area};
        for (uint32_t side = 0; side < 3; side++) {
            const uint32_t other = grow->shells->triangles.at[own].across[side];
            if (other == CLV_NONE || grow->seed_of[other - grow->first] != CLV_NONE || !may_join(grow, other))
                continue;
            grow->seed_of[other - grow->first] = seed;
            grow->members.at[grow->members.count++] = other;
        }
    }
}

static bool is_rim(const clv_region *region, uint32_t triangle, uint32_t side) {
    const uint32_t other = region->shells->triangles.at[triangle].across[side];
    return other == CLV_NONE || (region->labels && region->labels[other - region->first] !=
                                                       region->labels[triangle - region->first]);
}

/* From each side of the rim, turns about its end to find the next. */
const clv_winding *clv_trace_rim(clv_arena *arena, const clv_region *region, uint32_t triangle,
                                 uint32_t side) {
    if (!is_rim(region, triangle, side)) return NULL;
    const clv_shell_triangle *triangles = region->shells->triangles.at;
    CLV_ARRAY(clv_vec) points = {0};
    while (!(region->traced[triangle - region->first] >> side & 1)) {
        region->traced[triangle - region->first] |= (uint8_t)(1u << side);
        CLV_PUSH(arena, points, clv_shell_corner(region->shells, triangle, side));
        side = (side + 1) % 3;
        for (const uint32_t pivot = triangles[triangle].corners[side]; !is_rim(region, triangle, side);) {
            triangle = triangles[triangle].across[side];
            for (side = 0; triangles[triangle].corners[side] != pivot;) side++;
        }
    }
    clv_winding *outline = points.at ? clv_winding_new(arena, points.count) : NULL;
    if (!outline) return NULL;
    memcpy(outline->points, points.at, points.count * sizeof *points.at);
    outline->count = points.count;
    return outline;
}

/* False where that is no better than the triangles, or covers another area, as when they overlap. */
static bool add_merged(grower *grow, clv_windings *polygons) {
    const clv_region region = {grow->shells, grow->first, grow->seed_of, grow->traced};
    clv_windings outlines = {0};
    CLV_EACH (const uint32_t, triangle, grow->members) {
        for (uint32_t side = 0; side < 3; side++) {
            const clv_winding *outline = clv_trace_rim(&grow->scratch, &region, *triangle, side);
            if (outline) CLV_PUSH(&grow->scratch, outlines, outline);
        }
    }
    const uint32_t first = polygons->count;
    clv_fill_outlines(grow->arena, &grow->scratch, &grow->flat.plane, &outlines, polygons);
    double area = 0;
    for (uint32_t i = first; i < polygons->count; i++) area += clv_winding_area(polygons->at[i]);
    const bool good = polygons->count - first <= grow->members.count &&
                      fabs(area - grow->flat.area) <= 4 * CLV_FLAT * sqrt(area);
    if (!good) polygons->count = first;
    return good;
}

static void add_flat(grower *grow, clv_flats *flats) {
    const clv_mark mark = clv_arena_mark(&grow->scratch);
    const uint32_t first = flats->polygons.count;
    const bool merged = grow->members.count > 1 && add_merged(grow, &flats->polygons);
    for (uint32_t i = 0; !merged && i < grow->members.count; i++) {
        clv_winding *triangle = clv_winding_new(grow->arena, 3);
        for (uint32_t corner = 0; triangle && corner < 3; corner++)
            triangle->points[triangle->count++] = clv_shell_corner(grow->shells, grow->members.at[i], corner);
        if (triangle && clv_winding_width(triangle) > CLV_SAME_PLANE)
            CLV_PUSH(grow->arena, flats->polygons, triangle);
    }
    grow->flat.polygons = (clv_range){first, flats->polygons.count - first};
    if (grow->flat.polygons.count) CLV_PUSH(grow->arena, flats->list, grow->flat);
    clv_arena_rewind(&grow->scratch, mark);
}

bool clv_find_flats(clv_arena *arena, const clv_soup *soup, const clv_shells *shells, const clv_shell *shell,
                    clv_flats *flats) {
    const uint32_t count = shell->triangles.count;
    grower grow = {.arena = arena, .soup = soup, .shells = shells, .first = shell->triangles.first};
    grow.seed_of = CLV_ALLOC(&grow.scratch, uint32_t, count);
    grow.traced = CLV_ZEROED(&grow.scratch, uint8_t, count);
    uint64_t *by_size = CLV_ALLOC(&grow.scratch, uint64_t, count);
    const bool room = CLV_RESERVE(&grow.scratch, grow.members, count) && !grow.scratch.exhausted;
    for (uint32_t i = 0; room && i < count; i++) {
        grow.seed_of[i] = CLV_NONE;
        by_size[i] =
            (uint64_t)clv_falling_key(clv_length(clv_shell_area_vector(shells, grow.first + i))) << 32 | i;
    }
    const bool sorted = room && clv_sort_keys(&grow.scratch, by_size, count);
    for (uint32_t i = 0; sorted && i < count; i++) {
        const uint32_t seed = (uint32_t)by_size[i];
        if (grow.seed_of[seed] != CLV_NONE ||
            clv_length(clv_shell_area_vector(shells, grow.first + seed)) < CLV_ROUNDING)
            continue;
        grow_flat(&grow, grow.first + seed);
        add_flat(&grow, flats);
    }
    clv_arena_retire(&grow.scratch, arena);
    return !arena->exhausted;
}
