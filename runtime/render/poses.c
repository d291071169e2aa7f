#include "render/poses.h"

#include "base/text.h"
#include "geometry/basis.h"
#include "level/level.h"

/* Half-Life's `rendermode`. */
enum { NORMAL, COLOUR, TEXTURE, GLOW, SOLID, ADDITIVE };

enum { DEFAULT_CONVEYOR_SPEED = 100 };

/* In texels a second. Any entity but a conveyor keeps it in its colour: a sign, then sixteenths. */
static float scroll_speed(const clv_entity *entity, const double colour[3]) {
    if (!clv_same_name(clv_classname(entity), "func_conveyor"))
        return (float)((colour[0] > 0 ? -1 : 1) * (256 * colour[1] + colour[2]) / 16);
    const double speed = clv_clamp(clv_key_number(entity, "speed", 0), -UINT16_MAX, UINT16_MAX);
    return (float)(speed != 0 ? speed : DEFAULT_CONVEYOR_SPEED);
}

/* Only normal and solid models take their lightmaps, and in any other mode an amount of 0 hides one. */
static void read_render_mode(const clv_entity *entity, clv_buffer_model *model) {
    const double mode = floor(clv_key_number(entity, "rendermode", NORMAL));
    const double amount = clv_clamp(clv_key_number(entity, "renderamt", 0) / UINT8_MAX, 0, 1);
    clv_vec colour = {0};
    clv_read_numbers(clv_key_value(entity, "rendercolor"), colour.at, 3);
    for (size_t i = 0; i < 3; i++) colour.at[i] = clv_clamp(colour.at[i], 0, UINT8_MAX);
    model->colour = clv_narrow(clv_scale(colour, 1.0 / UINT8_MAX));
    model->flow = scroll_speed(entity, colour.at);
    if (mode <= NORMAL || mode > ADDITIVE) return;
    model->alpha = (float)(mode == SOLID ? ceil(amount) : amount);
    model->is_unlit = mode != SOLID;
    model->is_additive = mode == ADDITIVE;
    model->is_plain = mode == COLOUR;
}

void clv_read_model_looks(const clv_level *level, clv_buffer_model *models) {
    const bool has_modes = level->dialect == CLV_DIALECT_HALF_LIFE;
    for (uint32_t model = 0; model < level->models.count; model++)
        models[model] = (clv_buffer_model){.alpha = 1, .flow = has_modes ? 0 : 1};
    for (uint32_t entity = level->entities.count; has_modes && entity-- > 1;) {
        const uint32_t model = clv_entity_model(level, entity);
        if (model && model < level->models.count)
            read_render_mode(&level->entities.at[entity], &models[model]);
    }
}

clv_gl_pose clv_posed_as(const clv_buffer_model *model, const clv_prop *prop) {
    clv_gl_pose pose = {.alpha = model->alpha * (float)(1 - clv_clamp(prop->transparency, 0, 1)),
                        .alternate = prop->alternate,
                        .flow = model->flow,
                        .colour = {model->colour.x, model->colour.y, model->colour.z},
                        .colour_share = model->is_plain,
                        .unlit = model->is_unlit,
                        .additive = model->is_additive};
    const clv_basis basis = clv_basis_at(prop->offset, prop->angles);
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            pose.rows[row][axis] = (float)clv_basis_axis(&basis, axis).at[row];
        pose.rows[row][3] = (float)basis.origin.at[row];
    }
    return pose;
}
