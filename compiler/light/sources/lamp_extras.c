#include "light/sources/lamp_extras.h"

#include "base/text.h"
#include "light/setup/pictures.h"

enum { DEFAULT_FIELD = 90, WIDEST_FIELD = 179 }; /* degrees */

static void aim_slide(const clv_source_reader *read, const clv_entity *entity, clv_lamp_extras *extras) {
    double angles[3] = {0, -90, 0}; /* yaw, pitch and roll */
    const char *own = clv_light_key(entity, "project_mangle");
    clv_vec way;
    if (!own && clv_read_target(read, entity, &way)) {
        angles[0] = clv_heading_of(way);
        angles[1] = clv_elevation_of(way);
    } else {
        clv_read_numbers(own ? own : clv_light_key(entity, "mangle"), angles, 3);
    }
    const clv_vec ahead = clv_direction_of(angles[0], angles[1]), level = clv_direction_of(angles[0] - 90, 0);
    const clv_sincos roll = clv_sincos_of(angles[2]);
    const clv_vec right = clv_along(clv_scale(level, roll.cosine), clv_cross(ahead, level), roll.sine);
    /* The field of view spans the picture's longer side. */
    const clv_sincos half =
        clv_sincos_of(clv_light_number_within(read->context, entity, "project_fov", DEFAULT_FIELD,
                                              (clv_interval){1, WIDEST_FIELD}) /
                      2);
    const clv_texture_info size = clv_level_texture(read->level, extras->slide);
    const double zoom = clv_max(size.width, size.height) * half.cosine / half.sine;
    extras->ahead = clv_narrow(ahead);
    extras->right = clv_narrow(clv_scale(right, zoom / size.width));
    extras->down = clv_narrow(clv_scale(clv_cross(ahead, right), zoom / size.height));
}

static void read_slide(const clv_source_reader *read, const clv_entity *entity, clv_lamp_extras *extras) {
    const char *name = clv_light_key(entity, "project_texture");
    if (!name) return;
    const uint32_t material = clv_material_named(read->level, name);
    if (clv_texture_to_read(read->level, material) == CLV_NONE) {
        clv_vec origin;
        clv_warn(read->context, clv_key_place(entity, "project_texture", &origin),
                 "correct _project_texture, or compile the map with that texture",
                 "the level has no pixels of %.64s, so this light projects nothing and is plain", name);
        return;
    }
    extras->slide = material;
    clv_read_picture(read->arena, read->pictures, material);
    aim_slide(read, entity, extras);
}

uint32_t clv_read_lamp_extras(const clv_source_reader *read, const clv_entity *entity) {
    clv_lamp_extras extras = {.bleeds = clv_light_number(entity, "bleed", 0) > 0,
                              .dirt_off = clv_light_number(entity, "dirt_off_radius", 0),
                              .dirt_on = clv_light_number(entity, "dirt_on_radius", 0),
                              .slide = CLV_NONE};
    const bool fades_dirt = extras.dirt_on > extras.dirt_off;
    clv_vec origin;
    if (!fades_dirt && extras.dirt_off > 0)
        clv_warn(read->context, clv_key_place(entity, "dirt_off_radius", &origin),
                 "set _dirt_on_radius above it",
                 "_dirt_off_radius has no effect without a greater _dirt_on_radius");
    read_slide(read, entity, &extras);
    if (!extras.bleeds && !fades_dirt && extras.slide == CLV_NONE) return 0;
    return CLV_PUSH(read->arena, read->sources->extras, extras) ? read->sources->extras.count : 0;
}
