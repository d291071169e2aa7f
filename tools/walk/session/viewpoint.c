#include "walk/session/viewpoint.h"

enum { BEARINGS = 16 };

#define VIEWING_DISTANCE (2.5 * CLV_METRE)
#define OPEN_ENOUGH 0.85    /* of that distance; the first view that has it is taken */
#define FIRST_BEARING 35.0f /* degrees: off the axes, which show a box as flat */
#define WAY_WEIGHT 0.4      /* of looking the wanted way, against open space */

/* The place is often inside a wall, so this counts the open space that the eye has in front of it. */
static double openness(const world *place, clv_vec eye, clv_vec target) {
    const clv_hit ahead = clv_world_sweep(
        place->bodies, &(clv_sweep){clv_narrow(eye), clv_narrow(target), .mask = CLV_BLOCKS_SIGHT});
    return ahead.start_solid ? -1 : clv_min(ahead.fraction, OPEN_ENOUGH);
}

static clv_camera view_of(const session *walk, clv_vec target, clv_vec way, double distance) {
    static const float pitches[] = {15, -15, 45, -45, 75, -75};
    /* The nearer are for tight corners, and the farther for the depths of a wall. */
    static const double distances[] = {1, 0.5, 0.25, 2, 4};
    clv_camera best = session_camera(walk);
    double most = -INFINITY;
    for (size_t step = 0; step < CLV_COUNT_OF(distances) && most < OPEN_ENOUGH / 2; step++) {
        for (uint32_t i = 0; i < BEARINGS * CLV_COUNT_OF(pitches); i++) {
            const float yaw = FIRST_BEARING + 360.0f * (float)(i % BEARINGS) / BEARINGS,
                        pitch = pitches[i / BEARINGS];
            const clv_vec sight = clv_turned_about(clv_turned_about(clv_axis(0), 1, pitch), 2, yaw),
                          eye = clv_along(target, sight, -distance * distances[step]);
            const double score = openness(&walk->place, eye, target) + WAY_WEIGHT * clv_dot(sight, way);
            if (score <= most) continue;
            most = score;
            best.eye = clv_narrow(eye);
            best.yaw = yaw;
            best.pitch = pitch;
        }
    }
    return best;
}

void fly_to_see(session *walk, clv_vec target, clv_vec way, double size) {
    const clv_camera camera = view_of(walk, target, way, clv_max(VIEWING_DISTANCE, size));
    walk->flight = (glide){session_camera(walk), walk->interactive ? walk->clock + GLIDE_SECONDS : 0};
    walk->user.flying = true;
    avatar_place(&walk->user, &camera);
}
