/* The overhead map: the level's floors, coloured by how far they got through the culling. */
#include "walk/draw/frame.h"

#include "base/bits.h"

#define MIN_FLOOR_SLOPE 0.3 /* the upward part of a normal */
#define LEVEL_SHARE 0.94    /* the width of the level, of the map's side */
#define WEDGE_SHARE 0.08    /* the length of the camera's mark, of the map's side */

typedef struct {
    clv_vec middle_in_world, middle_on_screen;
    double scale;
} projection;

static clv_vec project(const projection *map, clv_vec point) {
    const clv_vec from_middle = clv_scale(clv_sub(point, map->middle_in_world), map->scale);
    return clv_add(map->middle_on_screen, clv_xyz(from_middle.x, -from_middle.y, 0));
}

static void sketch_flat(session *walk, const projection *map, const clv_winding *winding, colour fill,
                        colour edge) {
    clv_winding *flat = winding ? clv_winding_new(&walk->scratch, winding->count) : NULL;
    for (; flat && flat->count < winding->count; flat->count++)
        flat->points[flat->count] = project(map, winding->points[flat->count]);
    sketch_winding(&walk->pen, SKETCH_SCREEN, flat, fill, edge);
}

static bool is_floor(const clv_level *level, uint32_t index) {
    const clv_face_info face = clv_level_face(level, index);
    if (face.normal.z < MIN_FLOOR_SLOPE) return false;
    const clv_texture_info texture = clv_level_texture(level, face.texture);
    return texture.surface != CLV_SURFACE_SKY && !(texture.flags & CLV_TEXTURE_HIDDEN);
}

/* Those that passed more of the culling cover the rest, and floors over one another add up to a brighter
 * tone. */
static void sketch_floors(session *walk, const projection *map) {
    const colour tones[] = {with_alpha(GREY, 56), with_alpha(BLUE, 170), with_alpha(GREEN, 220)};
    const clv_level *level = walk->place.level;
    const clv_model_info model = clv_level_model(level, 0);
    const uint64_t *drawn =
        world_face_set(&walk->place, &walk->scratch, walk->last.faces, walk->last.face_count);
    if (!drawn) return;
    const clv_mark mark = clv_arena_mark(&walk->scratch);
    for (uint32_t stage = 0; stage < CLV_COUNT_OF(tones); stage++) {
        for (uint32_t face = model.first_face; face < model.first_face + model.face_count; face++) {
            const uint32_t passed =
                (uint32_t)clv_view_keeps_face(walk->place.view, face) + clv_has_bit(drawn, face);
            if (passed != stage || !is_floor(level, face)) continue;
            sketch_flat(walk, map, world_face(&walk->place, &walk->scratch, face), tones[stage], NO_COLOUR);
            clv_arena_rewind(&walk->scratch, mark);
        }
    }
}

static void sketch_wedge(session *walk, const projection *map, const clv_camera *camera, double side,
                         colour paint) {
    clv_camera level = *camera;
    level.pitch = 0;
    clv_vec ways[4];
    camera_corners(&level, ways);
    clv_vec eye = project(map, clv_widen(camera->eye));
    for (uint32_t axis = 0; axis < 2; axis++) /* from beyond the level, it stays at the map's edge */
        eye.at[axis] = clv_min(clv_max(eye.at[axis], map->middle_on_screen.at[axis] - side / 2),
                               map->middle_on_screen.at[axis] + side / 2);
    const clv_vec corners[] = {
        eye, clv_along(eye, clv_unit(clv_xyz(ways[0].x, -ways[0].y, 0)), WEDGE_SHARE * side),
        clv_along(eye, clv_unit(clv_xyz(ways[1].x, -ways[1].y, 0)), WEDGE_SHARE * side)};
    sketch_polygon(&walk->pen, SKETCH_SCREEN, corners, 3, with_alpha(paint, 70), paint);
}

void sketch_map(session *walk, double left, double top, double side) {
    const clv_bounds bounds = clv_widen_box(clv_level_model(walk->place.level, 0).bounds);
    const clv_vec size = clv_bounds_size(&bounds);
    const projection map = {clv_bounds_centre(&bounds), clv_xyz(left + side / 2, top + side / 2, 0),
                            LEVEL_SHARE * side / clv_max(clv_max(size.x, size.y), 1)};
    sketch_rectangle(&walk->pen, left, top, side, side, PANEL);
    sketch_floors(walk, &map);
    clv_polyhedron leaf;
    if (clv_leaf_shape_at(&walk->scratch, walk->place.level, walk->last.culler.eye, &leaf))
        for (uint32_t i = 0; i < leaf.cell.plane_count; i++)
            if (leaf.cell.planes[i].normal.z > 0) sketch_flat(walk, &map, leaf.sides[i], YELLOW, YELLOW);
    if (walk->frozen) sketch_wedge(walk, &map, &walk->last.culler, side, GREEN);
    sketch_wedge(walk, &map, &walk->last.camera, side, WHITE);
}
