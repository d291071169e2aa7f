#include "light/sources/surface_lights.h"

#include "base/text.h"
#include "light/setup/fitted.h"
#include "light/sources/area_lights.h"

enum { WIDEST_FACE = 240 }; /* in texels, as other compilers subdivide */

#define DEFAULT_SURFACE_OFFSET 2.0
#define MOST_IN_A_COPY 3.0 /* lamps */
#define MOST_CUTS 64.0     /* across a cell, however fine its texture is */

/* A liquid's surface is two faces. Both are area lights, but copies go only on the outer one. */
static bool is_underside(const clv_source_reader *read, const clv_lit_face *lit) {
    const clv_vec before = clv_along(clv_winding_centre(lit->outline), lit->plane.normal, CLV_SAMPLE_LIFT);
    return lit->surface == CLV_SURFACE_LIQUID &&
           clv_level_contents_at(read->level, clv_narrow(before)) & CLV_LIQUID;
}

static clv_sheet faces_that_shine(clv_source_reader *read, const clv_entity *entity, const char *texture) {
    const int32_t group = (int32_t)clv_light_number(entity, "surflight_group", 0);
    const bool both_sides = clv_is_area_light(read->settings, entity);
    clv_sheet faces = {0};
    for (uint32_t face = 0; face < read->level->faces.count; face++) {
        const clv_lit_face *lit = &read->lit_faces->at[face];
        if (lit->outline && clv_same_name(lit->material->name, texture) &&
            group == lit->rules->surface_group && (both_sides || !is_underside(read, lit)))
            CLV_PUSH(&read->scratch, faces, (clv_shred){lit->outline, face});
    }
    return faces;
}

/* How one entity's copies go on one sheet. */
typedef struct {
    clv_lamp lamp;
    clv_deviance spread;
    double offset;
    clv_vec normal, axes[2]; /* the last are the texture's */
    bool is_long[2];         /* the sheet is longer along an axis than a face may be */
} copier;

static void start_sheet(const clv_source_reader *read, clv_sheet sheet, copier *copy) {
    const clv_mapping *mapping = &read->level->mappings.at[read->level->faces.at[sheet.at->face].mapping];
    copy->normal = read->lit_faces->at[sheet.at->face].plane.normal;
    for (uint32_t i = 0; i < 2; i++) {
        copy->axes[i] = clv_xyz(mapping->axes[i][0], mapping->axes[i][1], mapping->axes[i][2]);
        copy->is_long[i] = clv_sheet_extent(sheet, copy->axes[i]) > WIDEST_FACE + CLV_SAME_TEXEL;
    }
}

/* ericw-tools puts a lamp on every piece that its faces leave of a cell. This is how many to expect: more
 * where the sheet must be subdivided, and where its outline has notches. */
static double lamps_in_cell(const copier *copy, clv_sheet cell) {
    double count = 1, per_notch = 1;
    for (uint32_t i = 0; i < 2; i++) {
        if (!copy->is_long[i]) continue;
        count *= 1 + clv_min(clv_sheet_extent(cell, copy->axes[i]) / CLV_CUT_SPACING, MOST_CUTS);
        per_notch = CLV_LAMPS_PER_NOTCH;
    }
    return count + per_notch * clv_sheet_notches(cell, copy->normal);
}

static void place_copy(clv_source_reader *read, const copier *copy, clv_sheet part, double count) {
    clv_lamp lamp = copy->lamp;
    if (lamp.falloff != CLV_LOCAL_MINIMUM)
        lamp.emission.colour = clv_narrow(clv_scale(clv_widen(lamp.emission.colour), count));
    clv_place_lamp(read, lamp, copy->spread,
                   clv_along(clv_sheet_middle(part, copy->normal), copy->normal, copy->offset));
}

/* One copy stands for a few lamps. More are shared by area among the cell's quarters. */
static void place_in_cell(clv_source_reader *read, const copier *copy, clv_sheet cell) {
    const double count = lamps_in_cell(copy, cell), area = clv_sheet_area(cell);
    if (count <= MOST_IN_A_COPY || area <= 0) {
        place_copy(read, copy, cell, count);
        return;
    }
    clv_sheets parts = {0};
    clv_dice_sheet(&read->scratch, read->lit_faces, cell, read->settings->copy_spacing / 2, &parts);
    CLV_EACH (const clv_sheet, part, parts)
        place_copy(read, copy, *part, count * clv_sheet_area(*part) / area);
}

static void place_copies(clv_source_reader *read, const clv_entity *entity, clv_lamp lamp, clv_sheet faces) {
    const double offset = clv_light_number(entity, "surface_offset", 0),
                 spacing = read->settings->copy_spacing;
    const bool aims_out = clv_light_number(entity, "surface_spotlight", 0) > 0;
    copier copy = {.lamp = lamp,
                   .spread = clv_read_deviance(read, entity),
                   .offset = offset != 0 ? offset : DEFAULT_SURFACE_OFFSET};
    copy.lamp.is_spot |= aims_out;
    /* Before the cells take memory. */
    if (!clv_has_room_for(read, clv_sheet_area(faces) / (spacing * spacing))) return;
    clv_sheets sheets = {0};
    clv_join_sheets(&read->scratch, read->lit_faces, faces, &sheets);
    CLV_EACH (const clv_sheet, sheet, sheets) {
        const clv_mark mark = clv_arena_mark(&read->scratch);
        start_sheet(read, *sheet, &copy);
        if (aims_out) copy.lamp.aim = clv_narrow(copy.normal);
        clv_sheets cells = {0};
        clv_dice_sheet(&read->scratch, read->lit_faces, *sheet, spacing, &cells);
        CLV_EACH (const clv_sheet, cell, cells) place_in_cell(read, &copy, *cell);
        clv_arena_rewind(&read->scratch, mark);
    }
}

void clv_read_surface_light(clv_source_reader *read, const clv_entity *entity, clv_emission emission,
                            const char *texture) {
    const clv_sheet faces = faces_that_shine(read, entity, texture);
    clv_vec origin;
    if (!faces.count)
        clv_warn(read->context, clv_key_place(entity, "surface", &origin),
                 "correct _surface or _surflight_group",
                 "no face has the texture %.64s and this light's group, so it gives no light", texture);
    else if (clv_is_area_light(read->settings, entity))
        clv_place_area_lights(read, entity, emission, faces);
    else
        place_copies(read, entity, clv_read_lamp(read, entity, emission), faces);
    clv_arena_rewind(&read->scratch, (clv_mark){0});
}
