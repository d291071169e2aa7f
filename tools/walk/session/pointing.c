#include "walk/session/pointing.h"

#include "base/text.h"
#include "common/say.h"
#include "walk/session/tour.h"

#include <stdio.h>

/* The ray is drawn from this far below the eye, where it would otherwise be a dot. */
#define HAND_DROP 6.0f

#define RAY_LENGTH (CLV_WORLD_LIMIT / 4)

static clv_sweep ray_through(const session *walk, float x, float y) {
    const clv_camera camera = session_camera(walk);
    clv_sweep ray = clv_camera_ray(&camera, x, y, (float)RAY_LENGTH);
    ray.mask = CLV_BLOCKS_SHOTS;
    return ray;
}

/* Where the ray meets a face from the front, as a share of its length; else INFINITY. */
static double share_to_face(const clv_winding *face, clv_vec from, clv_vec way) {
    const clv_vec normal = clv_area_vector(face->points, face->count);
    if (!(clv_dot(normal, way) < 0)) return INFINITY;
    for (uint32_t i = 0; i < face->count; i++) {
        const clv_vec edge_plane =
            clv_cross(clv_sub(face->points[i], from), clv_sub(face->points[clv_next(i, face->count)], from));
        if (clv_dot(edge_plane, way) > 0) return INFINITY;
    }
    const double share = clv_dot(normal, clv_sub(face->points[0], from)) / clv_dot(normal, way);
    return share > 0 ? share : INFINITY;
}

static uint32_t entity_of_face(const world *place, uint32_t face) {
    for (uint32_t entity = 0; entity < place->counts.entities; entity++)
        if (clv_entity_model(place->level, entity) == place->face_models[face]) return entity;
    return 0;
}

/* Liquids and illusory brushes are drawn but stop no ray, so the faces on the screen are tried too. */
static void prefer_drawn_face(session *walk, const clv_sweep *ray, clv_hit *hit) {
    const clv_level *level = walk->place.level;
    const clv_vec from = clv_widen(ray->from), way = clv_sub(clv_widen(ray->to), from);
    const clv_visible visible = clv_view_update_with_props(walk->place.view, &walk->last.culler,
                                                           walk->place.props.at, walk->place.props.count);
    double nearest = hit->start_solid || walk->show.is_plain ? 1 : hit->fraction;
    const clv_mark mark = clv_arena_mark(&walk->scratch);
    for (uint32_t i = 0; i < visible.face_count; i++, clv_arena_rewind(&walk->scratch, mark)) {
        const uint32_t face = visible.faces[i];
        const clv_winding *winding = world_face(&walk->place, &walk->scratch, face);
        const double share = winding ? share_to_face(winding, from, way) : INFINITY;
        if (share >= nearest || !exhibit_keeps_face(&walk->show, &walk->place, face)) continue;
        const clv_face_info info = clv_level_face(level, face);
        if (clv_level_texture(level, info.texture).flags & CLV_TEXTURE_HIDDEN) continue;
        nearest = share;
        *hit = (clv_hit){.fraction = (float)share,
                         .point = clv_narrow(clv_along(from, way, share)),
                         .normal = info.normal,
                         .face = face,
                         .texture = info.texture,
                         .entity = entity_of_face(&walk->place, face),
                         .element = clv_face_element(level, face),
                         .source_line = info.source_line};
    }
}

static bool hit_something(const clv_hit *hit) {
    return hit->fraction < 1 && !hit->start_solid;
}

/* How far along the ray a box may be and still show: past the face that was hit, if that is see-through. */
static double clear_share(const clv_level *level, const clv_hit *drawn, const clv_hit *solid) {
    const clv_texture_info texture = clv_level_texture(level, drawn->texture);
    const bool is_clear = texture.surface == CLV_SURFACE_LIQUID || texture.surface == CLV_SURFACE_FENCE ||
                          texture.transparency > 0;
    const clv_hit *stop = is_clear ? solid : drawn;
    return hit_something(stop) ? stop->fraction : 1;
}

/* A box wins over a face that is flush with it, as a lantern's often is with its lamp's. */
static void prefer_point_entity(session *walk, const clv_sweep *ray, const clv_hit *solid,
                                picked_thing *pick) {
    const entity_marks *marks = &walk->place.loaded.marks;
    double nearest = clear_share(walk->place.level, &pick->hit, solid) + 1 / RAY_LENGTH;
    for (uint32_t entity = 0; entity < marks->entities.count; entity++) {
        const entity_mark *mark = &marks->entities.at[entity];
        const double share = session_shows_box(walk, mark) ? mark_on_ray(mark, ray->from, ray->to) : INFINITY;
        if (share >= nearest) continue;
        nearest = share;
        pick->is_point = true;
        pick->hit = (clv_hit){.fraction = (float)share, .point = clv_narrow(mark->origin), .entity = entity};
    }
}

/* As in a .map. */
static void say_keys(const clv_level *level, uint32_t entity) {
    const char *key = NULL;
    say("entity %u:", entity);
    for (uint32_t i = 0; (key = clv_entity_key(level, entity, i)); i++) {
        char pair[1024];
        snprintf(pair, sizeof pair, "\"%.100s\" \"%.900s\"", key, clv_entity_value_at(level, entity, i));
        clv_hide_control_characters(pair);
        say(" %s", pair);
    }
    say("\n");
}

void point_and_pick(session *walk, float x, float y) {
    const clv_level *level = walk->place.level;
    const clv_sweep ray = ray_through(walk, x, y);
    picked_thing *pick = &walk->pick;
    const clv_hit solid = clv_world_sweep(walk->place.bodies, &ray);
    *pick = (picked_thing){.from = ray.from, .hit = solid};
    prefer_drawn_face(walk, &ray, &pick->hit);
    prefer_point_entity(walk, &ray, &solid, pick);
    pick->from.z -= HAND_DROP;
    pick->shown = hit_something(&pick->hit);
    walk->warning = 0;
    tour_take_pick(walk, &ray);
    if (pick->is_point) {
        pick->is_lamp = clv_describe_lamp(level, pick->hit.entity, &pick->lamp);
        say_keys(level, pick->hit.entity);
        return;
    }
    const char *classname = clv_entity_value(level, pick->hit.entity, "classname");
    if (!pick->shown || !classname) return;
    const clv_element_info element = clv_level_element(level, pick->hit.element);
    if (element.source_line) pick->hit.source_line = element.source_line; /* the bodies' may be out of date */
    char line[512];
    snprintf(line, sizeof line, "%s of %.300s%s%s at (%.1f %.1f %.1f)",
             clv_level_texture(level, pick->hit.texture).name, *element.name ? element.name : classname,
             *element.guid ? ", GUID " : "", element.guid, pick->hit.point.x, pick->hit.point.y,
             pick->hit.point.z);
    clv_hide_control_characters(line);
    if (pick->hit.source_line) say("line %u: ", pick->hit.source_line);
    say("%s\n", line);
    if (pick->hit.entity) say_keys(level, pick->hit.entity);
}

void point_and_drop(session *walk, float x, float y) {
    const clv_sweep ray = ray_through(walk, x, y);
    const clv_hit hit = clv_world_sweep(walk->place.bodies, &ray);
    if (!hit_something(&hit) ||
        !crates_drop(&walk->place.boxes, walk->place.bodies, &hit, avatar_bounds(&walk->user)))
        session_say(walk, "There is no room for a box there");
}

void point_and_use(session *walk, float x, float y) {
    const clv_sweep ray = ray_through(walk, x, y);
    const clv_hit hit = clv_world_sweep(walk->place.bodies, &ray);
    const uint32_t underfoot = clv_body_describe(walk->place.bodies, walk->user.player.ground).entity;
    clv_hit drawn = hit; /* a lever need not be solid */
    prefer_drawn_face(walk, &ray, &drawn);
    clv_movers *movers = walk->place.movers;
    if (!clv_movers_use(movers, hit.entity) && !clv_movers_use(movers, drawn.entity) &&
        !clv_movers_use(movers, underfoot))
        session_say(walk, "That is no door, button, lift or train");
}
