#include "walk/world/avatar.h"

/* As shares of the running speed. Walking and running are as Quake's two paces. */
#define WALK_SPEED 0.625f
#define FLY_SPEED 1.25
#define FAST_FLY_SPEED 3.75
#define EYE_EASING 14.0 /* how fast the eye catches up, in parts a second */
#define STEEPEST_PITCH 89.0f

void avatar_place(avatar *user, const clv_camera *camera) {
    *user = (avatar){.player.origin = camera->eye,
                     .options = user->options,
                     .yaw = camera->yaw,
                     .pitch = camera->pitch,
                     .flying = user->flying,
                     .last_eye = clv_widen(camera->eye),
                     .eye = clv_widen(camera->eye)};
    user->player.origin.z -= user->options.eye_height;
}

void avatar_turn(avatar *user, float degrees_left, float degrees_down) {
    user->yaw = remainderf(user->yaw + degrees_left, 360);
    if (degrees_down != 0)
        user->pitch = fminf(fmaxf(user->pitch + degrees_down, -STEEPEST_PITCH), STEEPEST_PITCH);
}

/* Flying, swimming and climbing go where the user looks, and walking stays level. */
static clv_vec way_asked(const avatar *user, const steering *asked) {
    const bool level = !user->flying && user->player.immersion < CLV_SWIMMING && !user->player.on_ladder;
    const clv_vec ahead =
        clv_widen(clv_camera_forward(&(clv_camera){.yaw = user->yaw, .pitch = level ? 0 : user->pitch}));
    const clv_vec left = clv_widen(clv_camera_forward(&(clv_camera){.yaw = user->yaw + 90}));
    return clv_along(clv_scale(ahead, asked->forward), left, asked->left);
}

static void fly(avatar *user, const steering *asked, float seconds) {
    const clv_vec way = clv_along(way_asked(user, asked), clv_axis(2), asked->jump - asked->crouch);
    const double distance = seconds * user->options.walk_speed * (asked->run ? FAST_FLY_SPEED : FLY_SPEED) /
                            clv_max(clv_length(way), 1);
    user->player =
        (clv_player){.origin = clv_narrow(clv_along(clv_widen(user->player.origin), way, distance))};
}

static void walk(avatar *user, const world *place, const steering *asked, float seconds) {
    const clv_vec way = way_asked(user, asked);
    const bool dives = asked->crouch && user->player.immersion >= CLV_SWIMMING;
    const clv_move_input input = {(float)way.x, (float)way.y, asked->jump, asked->crouch,
                                  dives ? -1 : (float)way.z};
    const clv_surroundings surroundings = clv_world_surroundings(place->bodies);
    clv_move_options options = user->options;
    if (!asked->run) options.walk_speed *= WALK_SPEED;
    clv_player_move(&user->player, &input, seconds, &options, &surroundings);
}

static double eye_height(const avatar *user) {
    return (double)clv_player_eye(&user->player, &user->options).z - user->player.origin.z;
}

clv_mover_events avatar_tick(avatar *user, world *place, const steering *asked, float seconds) {
    const double height_before = eye_height(user);
    if (user->flying)
        fly(user, asked, seconds);
    else
        walk(user, place, asked, seconds);
    const double lag = user->eye_lag + user->player.stepped + eye_height(user) - height_before;
    const double most = clv_max(user->options.step_height, user->options.crouch_drop);
    user->eye_lag = clv_min(clv_max(lag * (1 - EYE_EASING * seconds), -most), most);

    const clv_riders riders = {{user->flying ? NULL : &user->player, &user->options},
                               place->boxes.riders.at,
                               place->boxes.riders.count};
    const clv_mover_events events = clv_movers_tick(place->movers, &riders, seconds);
    crates_tick(&place->boxes, place->bodies, seconds);

    user->last_eye = user->eye;
    user->eye =
        clv_along(clv_widen(clv_player_eye(&user->player, &user->options)), clv_axis(2), -user->eye_lag);
    if (events.teleported) {
        user->last_eye = user->eye;
        user->yaw = events.yaw;
        user->pitch = 0;
    }
    return events;
}

clv_camera avatar_camera(const avatar *user, float blend) {
    clv_camera camera = clv_camera_defaults();
    camera.eye = clv_narrow(clv_along(user->last_eye, clv_sub(user->eye, user->last_eye), blend));
    camera.yaw = user->yaw;
    camera.pitch = user->pitch;
    return camera;
}

clv_box avatar_bounds(const avatar *user) {
    const clv_bounds box = clv_widen_box(clv_player_box(&user->player, &user->options));
    const clv_vec origin = clv_widen(user->player.origin);
    return clv_narrow_bounds((clv_bounds){clv_add(box.min, origin), clv_add(box.max, origin)});
}
