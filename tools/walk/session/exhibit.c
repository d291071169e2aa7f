#include "walk/session/exhibit.h"

#include "base/table.h"
#include "base/text.h"

#include <string.h>

/* In map units: more than the brushes that the compiler puts around a model. */
enum { SKY_THICKNESS = 32 };

/* As the compiler noted it; a .map's coordinates are the level's. */
model_transform transform_of(const clv_level *level) {
    const char *up = clv_entity_value(level, 0, "_model_up");
    model_transform place = {.scale = 1, .y_up = up && *up == 'y'};
    clv_read_numbers(clv_entity_value(level, 0, "_model_scale"), &place.scale, 1);
    clv_read_numbers(clv_entity_value(level, 0, "_model_origin"), place.origin.at, 3);
    return place;
}

clv_vec in_level(const model_transform *place, const double base[3], clv_vec3 offset) {
    const clv_vec point =
        clv_add(clv_sub(clv_xyz(base[0], base[1], base[2]), place->origin), clv_widen(offset));
    return clv_scale(place->y_up ? clv_xyz(point.x, -point.z, point.y) : point, place->scale);
}

/* ---- loading ---- */

/* Elements that are named alike are told apart by their order, which `taken` keeps track of. */
static uint64_t next_key(clv_arena *arena, clv_table *taken, uint32_t model, clv_element_info element,
                         uint32_t index) {
    const char *name = element.source_line ? "" : *element.guid ? element.guid : element.name;
    uint64_t key = clv_hash_mix(clv_hash_mix(clv_hash_bytes(name, strlen(name)), model), element.source_line);
    while (clv_table_find(taken, key) != CLV_NONE) key = clv_hash_mix(key, 1);
    clv_table_add(arena, taken, key, index);
    return key;
}

static void match_faces(exhibit *show, const world *place, const clv_table *by_key) {
    clv_table taken = {0};
    clv_indices matches = {0}; /* of the level's elements */
    for (uint32_t face = 0; face < place->counts.faces; face++) {
        const uint32_t own = clv_face_element(place->level, face);
        while (own != CLV_NONE && matches.count <= own) {
            const uint64_t key =
                next_key(&show->arena, &taken, 0, clv_level_element(place->level, matches.count), 0);
            if (!CLV_PUSH(&show->arena, matches, clv_table_find(by_key, key))) return;
        }
        const uint32_t element = show->face_elements[face] = own == CLV_NONE ? CLV_NONE : matches.at[own];
        if (element != CLV_NONE && place->face_models[face]) show->elements[element].moves = true;
    }
}

void exhibit_load(exhibit *show, const world *place, sketch *pen) {
    const clv_clash_report *report = place->loaded.clashes;
    if (!report) return;
    exhibit old = *show;
    *show = (exhibit){.report = report,
                      .element_count = report->element_count,
                      .picked = CLV_NONE,
                      .isolates = old.isolates,
                      .triangles = old.triangles};
    show->elements = CLV_ZEROED(&show->arena, exhibit_element, report->element_count);
    show->face_elements = CLV_ALLOC(&show->arena, uint32_t, place->counts.faces);
    clv_table by_key = {0};
    for (uint32_t i = 0; !show->arena.exhausted && i < report->element_count; i++) {
        const clv_clash_element *element = &report->elements[i];
        const clv_element_info info = {
            .name = element->name, .guid = element->guid, .source_line = element->line};
        show->elements[i].key = next_key(&show->arena, &by_key, element->model, info, i);
    }
    for (uint32_t i = 0; i < old.element_count; i++) {
        const uint32_t heir = clv_table_find(&by_key, old.elements[i].key);
        if (heir == CLV_NONE) continue;
        show->elements[heir].is_hidden = old.elements[i].is_hidden;
        show->elements[heir].is_isolated = old.elements[i].is_isolated;
    }
    clv_arena_free(&old.arena);
    if (!show->arena.exhausted) match_faces(show, place, &by_key);
    if (show->arena.exhausted)
        exhibit_close(show, pen);
    else
        exhibit_refresh(show, place, pen);
}

void exhibit_close(exhibit *show, const sketch *pen) {
    sketch_drop(pen, &show->triangles);
    clv_arena_free(&show->arena);
    *show = (exhibit){0};
}

/* ---- what shows ---- */

bool exhibit_shows(const exhibit *show, uint32_t element) {
    return show->isolates ? show->elements[element].is_isolated : !show->elements[element].is_hidden;
}

static bool is_drawn_plain(const exhibit *show, uint32_t element) {
    return exhibit_shows(show, element) &&
           (show->report->elements[element].model || (show->is_plain && !show->elements[element].moves));
}

bool exhibit_keeps_face(const exhibit *show, const world *place, uint32_t face) {
    if (show->is_plain) {
        const uint32_t element = show->face_elements[face];
        return element != CLV_NONE && show->elements[element].moves && exhibit_shows(show, element);
    }
    return !show->reaches_outside ||
           clv_level_texture(place->level, clv_level_face(place->level, face).texture).surface !=
               CLV_SURFACE_SKY;
}

/* Each model has a hue, each element a shade of it, and each triangle a share of a light from above. */
static colour paint_of(uint32_t model, uint64_t key, const clv_vec corners[3]) {
    static const colour hues[] = {{225, 222, 215, 255}, {240, 180, 70, 255}, {90, 200, 140, 255},
                                  {190, 140, 230, 255}, {90, 205, 215, 255}, {205, 210, 90, 255}};
    const colour hue = hues[model ? 1 + (model - 1) % (CLV_COUNT_OF(hues) - 1) : 0];
    const clv_vec facing = clv_abs(clv_unit(clv_area_vector(corners, 3)));
    const double light =
        clv_min(clv_dot(facing, clv_xyz(0.35, 0.15, 0.55)) + 0.45, 1) * (1 - (double)(key % 8) / 48);
    return (colour){(uint8_t)(hue.red * light), (uint8_t)(hue.green * light), (uint8_t)(hue.blue * light),
                    255};
}

static void find_corners(const exhibit *show, const model_transform *place, uint32_t element, size_t triangle,
                         clv_vec corners[3]) {
    for (size_t i = 0; i < 3; i++)
        corners[i] =
            in_level(place, show->report->origin, show->report->elements[element].corners[3 * triangle + i]);
}

void exhibit_refresh(exhibit *show, const world *place, sketch *pen) {
    const clv_clash_element *elements = show->report->elements;
    show->hidden_count = 0;
    show->is_plain = false;
    for (uint32_t i = 0; i < show->element_count; i++) {
        show->hidden_count += !exhibit_shows(show, i);
        show->is_plain |= !exhibit_shows(show, i) && !elements[i].model;
    }
    const model_transform transform = transform_of(place->level);
    const clv_bounds level = clv_widen_box(clv_level_model(place->level, 0).bounds);
    clv_bounds drawn = level;
    for (uint32_t i = 0; i < show->element_count; i++) {
        for (size_t j = 0; is_drawn_plain(show, i) && j < elements[i].triangle_count; j++) {
            clv_vec corners[3];
            find_corners(show, &transform, i, j, corners);
            clv_bounds_join(&drawn, clv_bounds_padded(clv_bounds_of(corners, 3), SKY_THICKNESS));
            sketch_polygon(pen, SKETCH_SOLID, corners, 3,
                           paint_of(elements[i].model, show->elements[i].key, corners), NO_COLOUR);
        }
        if (!elements[i].model) show->triangles.first_overlaid = pen->triangles[SKETCH_SOLID].count;
    }
    show->reaches_outside = !clv_near(drawn.min, level.min, 0) || !clv_near(drawn.max, level.max, 0);
    sketch_keep(pen, &show->triangles);
}

/* Where a ray meets a triangle from either side, as a share of its length; else INFINITY. */
static double share_to_triangle(const clv_vec corners[3], clv_vec from, clv_vec way) {
    uint32_t lefts = 0;
    for (uint32_t i = 0; i < 3; i++)
        lefts += clv_dot(clv_cross(clv_sub(corners[i], from), clv_sub(corners[(i + 1) % 3], from)), way) > 0;
    const clv_vec normal = clv_area_vector(corners, 3);
    if (lefts % 3 || clv_dot(normal, way) == 0) return INFINITY;
    const double share = clv_dot(normal, clv_sub(corners[0], from)) / clv_dot(normal, way);
    return share > 0 ? share : INFINITY;
}

uint32_t exhibit_on_ray(const exhibit *show, const world *place, clv_vec from, clv_vec to, double *share) {
    const model_transform transform = transform_of(place->level);
    uint32_t nearest = CLV_NONE;
    for (uint32_t i = 0; i < show->element_count; i++) {
        for (size_t j = 0; is_drawn_plain(show, i) && j < show->report->elements[i].triangle_count; j++) {
            clv_vec corners[3];
            find_corners(show, &transform, i, j, corners);
            const double own = share_to_triangle(corners, from, clv_sub(to, from));
            if (own >= *share) continue;
            *share = own;
            nearest = i;
        }
    }
    return nearest;
}
