#include "furnish/auto_entities.h"

#include "furnish/spaces.h"
#include "geometry/winding.h"

#include <cleave/move.h>

enum { BEARINGS = 8, MOST_STARTS = 500 };

#define LAMP_SPACING (4 * CLV_METRE)
#define SIGHT (40 * CLV_METRE)
#define MIN_FLOOR (0.1 * CLV_METRE * CLV_METRE)
#define FLOOR_NORMAL_Z 0.9f /* or more */

/* Where a person can stand. */
typedef struct {
    clv_vec origin;
    double headroom; /* above the origin; INFINITY under the sky */
    double merit, yaw;
    uint32_t level_bearings; /* in which the floor goes on */
} spot;

typedef struct {
    clv_level *level;
    clv_arena scratch;
    CLV_ARRAY(spot) spots;
} search;

/* INFINITY where the ray meets only sky. */
static double distance_to_wall(const clv_level *level, clv_vec from, clv_vec way) {
    const clv_hit hit =
        clv_cast_ray(level, clv_narrow(from), clv_narrow(clv_along(from, way, SIGHT)), CLV_BLOCKS_SIGHT);
    return hit.contents == CLV_SOLID ? hit.fraction * SIGHT : INFINITY;
}

/* Looks round at knee height, and faces the farthest wall. The merit ranks spots: a roof counts most, then
 * walls all round, a floor that goes on (so not a table), room to move, a long view, and being low down. */
static void judge(const clv_level *level, spot *place) {
    enum { FOR_ROOF = 100, FOR_EACH_WALL = 4, FOR_EACH_LEVEL_BEARING = 2, SAME_FLOOR = 2 };
    const clv_vec knee = clv_along(place->origin, clv_axis(2), -0.3 * CLV_METRE), down = clv_xyz(0, 0, -1);
    const double drop = distance_to_wall(level, knee, down);
    double nearest = 2 * CLV_METRE, farthest = 0;
    place->headroom = distance_to_wall(level, place->origin, clv_axis(2));
    place->merit = place->headroom < INFINITY ? FOR_ROOF : 0;
    for (uint32_t i = 0; i < BEARINGS; i++) {
        const double yaw = 360.0 * i / BEARINGS;
        const clv_vec way = clv_turned_about(clv_axis(0), 2, yaw);
        const double distance = distance_to_wall(level, knee, way);
        const clv_vec beside = clv_along(knee, way, clv_min(distance / 2, CLV_METRE));
        place->level_bearings += fabs(distance_to_wall(level, beside, down) - drop) < SAME_FLOOR;
        nearest = clv_min(nearest, distance);
        if (distance == INFINITY) continue;
        place->merit += FOR_EACH_WALL;
        if (distance > farthest) place->yaw = yaw;
        farthest = clv_max(farthest, distance);
    }
    const double room = 2 * nearest, view = clv_min(farthest, 20 * CLV_METRE) / 4,
                 height = place->origin.z / 8;
    place->merit += FOR_EACH_LEVEL_BEARING * place->level_bearings + (room + view - height) / CLV_METRE;
}

/* Drops the walker on the middle of a floor. */
static void try_face(search *find, const clv_face *face, clv_box body) {
    const clv_level *level = find->level;
    clv_winding *floor = clv_winding_new(&find->scratch, face->corners.count);
    for (uint32_t i = 0; floor && i < face->corners.count; i++)
        floor->points[floor->count++] = clv_widen(clv_face_vertex(level, face, i));
    if (!floor || clv_winding_area(floor) < MIN_FLOOR) return;
    const clv_bounds bounds = clv_winding_bounds(floor);
    const clv_vec rest = clv_along(clv_bounds_centre(&bounds), clv_axis(2), -body.min.z);
    const clv_hit drop =
        clv_sweep_box(level, &(clv_sweep){.from = clv_narrow(clv_along(rest, clv_axis(2), 4)),
                                          .to = clv_narrow(clv_along(rest, clv_axis(2), -4)),
                                          .box = body,
                                          .mask = CLV_BLOCKS_PLAYER});
    if (drop.start_solid || drop.contents != CLV_SOLID) return;
    spot place = {.origin = clv_along(clv_widen(drop.end), clv_axis(2), 0.5)};
    judge(level, &place);
    CLV_PUSH(&find->scratch, find->spots, place);
}

static int best_first(const void *a, const void *b) {
    const spot *first = a, *second = b;
    if (first->merit != second->merit) return first->merit > second->merit ? -1 : 1;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (first->origin.at[axis] != second->origin.at[axis])
            return first->origin.at[axis] < second->origin.at[axis] ? -1 : 1;
    return 0;
}

/* Daylight does not reach far indoors, so each roofed spot gets a lamp unless it sees one nearby. */
static void hang_lamps(search *find) {
    clv_level *level = find->level;
    CLV_ARRAY(clv_vec) lamps = {0};
    CLV_EACH (const spot, place, find->spots) {
        if (place->headroom == INFINITY || place->level_bearings < BEARINGS / 2) continue;
        const clv_vec at =
            clv_along(place->origin, clv_axis(2), clv_min(place->headroom / 2, 1.5 * CLV_METRE));
        bool is_lit = false;
        for (uint32_t i = 0; i < lamps.count && !is_lit; i++)
            is_lit =
                clv_near(lamps.at[i], at, LAMP_SPACING) &&
                clv_cast_ray(level, clv_narrow(at), clv_narrow(lamps.at[i]), CLV_BLOCKS_SIGHT).fraction == 1;
        clv_entity *lamp = is_lit ? NULL : clv_add_point_entity(&level->arena, &level->entities, "light", at);
        if (!lamp || !CLV_PUSH(&find->scratch, lamps, at)) continue;
        if (level->dialect == CLV_DIALECT_HALF_LIFE) {
            clv_set_key(&level->arena, lamp, "_light", "110");
            continue;
        }
        clv_set_key(&level->arena, lamp, "light", "180");
        clv_set_key(&level->arena, lamp, "wait", "0.6");
    }
}

/* The best of some spots in the largest space; of all, where the floors are too small for its grid. */
static void add_start(search *find, const clv_scene *scene, clv_context *context) {
    clv_level *level = find->level;
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    const clv_standing_places places = clv_largest_space(&find->scratch, level, &scene->models.at->sheets);
    spot best = find->spots.count ? find->spots.at[0] : (spot){.origin = clv_bounds_centre(&bounds)};
    for (uint32_t i = 0; i < places.count; i += places.count / MOST_STARTS + 1) {
        spot place = {.origin = places.at[i]};
        judge(level, &place);
        if (!i || best_first(&place, &best) < 0) best = place;
    }
    clv_entity *start =
        clv_add_point_entity(&level->arena, &level->entities, "info_player_start", best.origin);
    if (start) clv_set_vector_key(&level->arena, start, "angles", clv_xyz(0, best.yaw, 0));
    if (!find->spots.count && !places.count)
        clv_note(
            context, 0,
            "there is no floor with room to stand on, so the start is in the middle; check --scale and --up");
}

bool clv_add_start_and_lamps(clv_level *level, const clv_scene *scene, clv_context *context) {
    const bool needs_start = clv_entity_find(level, "info_player_start", 0) == CLV_NONE;
    if (!needs_start && !scene->wants_lamps) return true;
    search find = {.level = level};
    const clv_box body = clv_level_walker(level).box;
    for (uint32_t i = 0; i < level->models.at[0].faces.count; i++) {
        const clv_face_info face = clv_level_face(level, i);
        if (face.normal.z > FLOOR_NORMAL_Z &&
            clv_level_texture(level, face.texture).surface != CLV_SURFACE_SKY)
            try_face(&find, &level->faces.at[i], body);
    }
    clv_sort(find.spots.at, find.spots.count, sizeof(spot), best_first);
    if (needs_start) add_start(&find, scene, context);
    if (scene->wants_lamps) hang_lamps(&find);
    clv_arena_retire(&find.scratch, &level->arena);
    return !level->arena.exhausted || CLV_NO_MEMORY(context);
}
