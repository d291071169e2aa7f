#include "render/poses.h"

#include "base/text.h"
#include "level/level.h"

#include <cleave/collide.h>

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
static void read_render_mode(const clv_entity *entity, clv_gl_pose *pose) {
    const double mode = floor(clv_key_number(entity, "rendermode", NORMAL));
    const double amount = clv_clamp(clv_key_number(entity, "renderamt", 0) / UINT8_MAX, 0, 1);
    double colour[3] = {0};
    clv_read_numbers(clv_key_value(entity, "rendercolor"), colour, 3);
    for (size_t i = 0; i < 3; i++) {
        colour[i] = clv_clamp(colour[i], 0, UINT8_MAX);
        pose->colour[i] = (float)(colour[i] / UINT8_MAX);
    }
    pose->flow = scroll_speed(entity, colour);
    if (mode <= NORMAL || mode > ADDITIVE) return;
    pose->alpha = (float)(mode == SOLID ? ceil(amount) : amount);
    pose->unlit = (float)(mode != SOLID);
    pose->additive = (float)(mode == ADDITIVE);
    pose->colour_share = (float)(mode == COLOUR);
}

void clv_resting_poses(const clv_level *level, clv_gl_pose *poses) {
    const bool has_modes = level->dialect == CLV_DIALECT_HALF_LIFE;
    for (uint32_t model = 0; model < level->models.count; model++)
        poses[model] =
            (clv_gl_pose){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, .alpha = 1, .flow = has_modes ? 0 : 1};
    for (uint32_t entity = level->entities.count; has_modes && entity-- > 1;) {
        const uint32_t model = clv_entity_model(level, entity);
        if (model && model < level->models.count)
            read_render_mode(&level->entities.at[entity], &poses[model]);
    }
}

clv_gl_pose clv_posed_as(clv_gl_pose resting, const clv_prop *prop) {
    clv_gl_pose pose = resting;
    float matrix[16];
    clv_pose_matrix(&(clv_pose){prop->offset, prop->angles}, matrix);
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 4; column++) pose.rows[row][column] = matrix[4 * column + row];
    pose.alpha *= 1 - fminf(fmaxf(prop->transparency, 0), 1);
    pose.alternate = prop->alternate;
    return pose;
}
