#include "light/sources/surface_lights.h"

#include "base/text.h"
#include "light/setup/dice.h"

enum { SURFACE_SPACING = 128 };

/* How many more pieces ericw-tools makes of a square SURFACE_SPACING wide, as fitted to real maps. */
#define EXTRA_CUTS 1.3

#define DEFAULT_SURFACE_OFFSET 2.0

/* A liquid's surface is two faces, and only the outer one shines. */
static bool is_underside(const clv_source_reader *read, const clv_lit_face *lit) {
    const clv_vec before = clv_along(clv_winding_centre(lit->outline), lit->plane.normal, CLV_SAMPLE_LIFT);
    return lit->surface == CLV_SURFACE_LIQUID &&
           clv_level_contents_at(read->level, clv_narrow(before)) & CLV_LIQUID;
}

/* Whether another face with the same texture continues it. */
static bool is_part_of_more(clv_source_reader *read, uint32_t face) {
    const clv_indices around = clv_face_neighbours(&read->scratch, read->lit_faces, face, CLV_WELD);
    bool found = false;
    CLV_EACH (const uint32_t, other, around)
        found |= *other != face && read->lit_faces->at[*other].material == read->lit_faces->at[face].material;
    return found;
}

/* A lamp goes on each piece of a face, so a surface is as bright as it is finely cut. Cleave cuts
 * less than ericw-tools, and on its own levels a large piece stands for the several that it would be. */
static void add_face_lamps(clv_source_reader *read, clv_lamp lamp, clv_deviance spread, uint32_t face,
                           double offset) {
    const clv_lit_face *lit = &read->lit_faces->at[face];
    const double square = SURFACE_SPACING * SURFACE_SPACING;
    if (!clv_has_room_for(read, lit->area / square)) return; /* before the pieces take memory */
    clv_pieces pieces = {0};
    clv_dice(&read->scratch, lit->outline, SURFACE_SPACING, true, &pieces);
    const bool evens_out = read->level->elements.count && is_part_of_more(read, face);
    for (uint32_t i = 0; i < pieces.count; i++) {
        const double squares = clv_winding_area(pieces.at[i]) / square;
        clv_lamp copy = lamp;
        if (evens_out)
            copy.emission.colour =
                clv_narrow(clv_scale(clv_widen(lamp.emission.colour), 1 + EXTRA_CUTS * squares));
        clv_place_lamp(read, copy, spread,
                       clv_along(clv_winding_centre(pieces.at[i]), lit->plane.normal, offset));
    }
    clv_arena_rewind(&read->scratch, (clv_mark){0});
}

void clv_read_surface_light(clv_source_reader *read, const clv_entity *entity, clv_lamp lamp,
                            const char *texture) {
    const double offset = clv_light_number(entity, "surface_offset", 0);
    const int32_t group = (int32_t)clv_light_number(entity, "surflight_group", 0);
    const bool aims_out = clv_light_number(entity, "surface_spotlight", 0) > 0;
    const clv_deviance spread = clv_read_deviance(read, entity);
    lamp.is_spot |= aims_out;
    for (uint32_t face = 0; face < read->level->faces.count; face++) {
        const clv_lit_face *lit = &read->lit_faces->at[face];
        if (!lit->outline || !clv_same_name(lit->material->name, texture) ||
            (group && group != lit->rules->surface_group) || is_underside(read, lit))
            continue;
        if (aims_out) lamp.aim = clv_narrow(lit->plane.normal);
        add_face_lamps(read, lamp, spread, face, offset != 0 ? offset : DEFAULT_SURFACE_OFFSET);
    }
}
