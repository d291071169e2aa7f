#include "view/floor_light.h"

#include "level/faces.h"

typedef struct {
    const clv_level *level;
    clv_vec start;
    uint32_t face; /* the highest so far, or CLV_NONE */
    double height;
} floor_search;

/* Seen from above, a face that looks up runs clockwise. */
static bool is_over(const clv_level *level, const clv_face *face, clv_vec point) {
    for (uint32_t i = 0; i < face->corners.count; i++) {
        const clv_vec from = clv_widen(clv_face_vertex(level, face, i)),
                      edge = clv_sub(
                          clv_widen(clv_face_vertex(level, face, clv_next(i, face->corners.count))), from);
        if (clv_cross(edge, clv_sub(point, from)).z > CLV_FLOOR_MARGIN * clv_length(edge)) return false;
    }
    return face->corners.count >= 3;
}

static void try_face(floor_search *search, uint32_t index) {
    const clv_level *level = search->level;
    const clv_face *face = &level->faces.at[index];
    const clv_surface surface = clv_face_material(level, face)->traits.surface;
    const clv_plane stored = clv_node_plane(level, face->plane),
                    plane = face->flipped ? clv_flip(stored) : stored;
    if (plane.normal.z <= 0 || surface == CLV_SURFACE_SKY || surface == CLV_SURFACE_LIQUID) return;
    const double height = search->start.z - clv_height(&plane, search->start) / plane.normal.z;
    if (height > search->start.z + CLV_FLOOR_MARGIN || height <= search->height ||
        !is_over(level, face, search->start))
        return;
    search->face = index;
    search->height = height;
}

/* Through the leaves between two heights, from the top down. True once the search is over. */
static bool descend(floor_search *search, int32_t at, double top, double bottom) {
    const clv_level *level = search->level;
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double above = clv_height(&plane, clv_xyz(search->start.x, search->start.y, top)),
                     below = clv_height(&plane, clv_xyz(search->start.x, search->start.y, bottom));
        if ((above < 0) != (below < 0)) {
            const double middle = top + (bottom - top) * above / (above - below);
            if (descend(search, node->children[above < 0], top, middle)) return true;
            top = middle;
        }
        at = node->children[below < 0];
    }
    const clv_leaf *leaf = &level->leaves.at[~at];
    for (uint32_t i = 0; i < leaf->faces.count; i++)
        try_face(search, level->marksurfaces.at[leaf->faces.first + i]);
    return leaf->contents & CLV_SOLID || search->height >= bottom;
}

static void add_lightmap(const clv_level *level, uint32_t face, clv_vec3 point,
                         const clv_atmosphere *atmosphere, clv_light_sum *sum) {
    const clv_face_info info = clv_level_face(level, face);
    const clv_lightmap *lightmap = &level->lightmaps.at[face];
    if (!info.light_width) {
        sum->colour = clv_xyz(1, 1, 1);
        return;
    }
    const uint32_t sizes[] = {info.light_width, info.light_height};
    double place[2];
    for (uint32_t axis = 0; axis < 2; axis++)
        place[axis] =
            fmin(fmax(clv_texel(lightmap->axes[axis], point) - lightmap->first[axis], 0), sizes[axis] - 1);
    clv_vec axes[3];
    clv_direction_axes(level, face, axes);
    for (uint32_t i = 0; i < 4 * info.style_count; i++) {
        const uint32_t s = (uint32_t)place[0] + i % 2, t = (uint32_t)place[1] + i / 2 % 2, layer = i / 4;
        const double weight = (1 - fabs(s - place[0])) * (1 - fabs(t - place[1]));
        if (weight <= 0) continue;
        const size_t sample = lightmap->first_sample + s + sizes[0] * (t + (size_t)sizes[1] * layer);
        const clv_vec toward = level->light_directions.count
                                   ? clv_unpack_direction(axes, level->light_directions.at + 3 * sample)
                                   : axes[2];
        clv_add_light(sum, clv_scale(clv_widen(clv_sample_colour(level, sample)), weight),
                      clv_scale(toward, CLV_USUAL_DIRECTED_SHARE), info.styles[layer], atmosphere);
    }
}

bool clv_add_floor_light(const clv_level *level, clv_vec3 point, const clv_atmosphere *atmosphere,
                         clv_light_sum *sum) {
    const double bottom = -4 * CLV_WORLD_LIMIT;
    floor_search search = {level, clv_widen(point), CLV_NONE, bottom};
    descend(&search, level->models.at[0].roots[0], (double)point.z + CLV_FLOOR_MARGIN, bottom);
    if (search.face == CLV_NONE) return false;
    add_lightmap(level, search.face, (clv_vec3){point.x, point.y, (float)search.height}, atmosphere, sum);
    return true;
}
