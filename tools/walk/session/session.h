/* All the state of a walk. controls.c changes it, and frame.c draws it. */
#ifndef CLEAVE_SESSION_SESSION_H
#define CLEAVE_SESSION_SESSION_H

#include "base/error.h"
#include "walk/screen/sketch.h"
#include "walk/session/exhibit.h"
#include "walk/session/settings.h"
#include "walk/world/avatar.h"

#define TICK (1.0 / 120)
#define GLIDE_SECONDS 0.4

/* A line or two for the user, until a time on the session's clock. */
typedef struct {
    char text[sizeof((clv_error){0}.message)];
    double until;
} notice;

typedef struct {
    bool shown;
    clv_vec3 from;
    clv_hit hit;
    bool is_point, is_lamp; /* of a point entity the hit has only the entity and the point */
    clv_lamp_info lamp;
} picked_thing;

/* The user is at the end of a flight at once, and the camera follows from where it was. */
typedef struct {
    clv_camera from;
    double until;
} glide;

/* What the last frame drew, and what that cost. */
typedef struct {
    clv_camera camera;
    clv_camera culler; /* the camera, unless culling is frozen */
    clv_visible visible;
    const uint32_t *faces; /* fewer than are visible during a replay */
    uint32_t face_count, draw_calls;
    double fragments_a_pixel;     /* lags a frame or so, and is counted only for the statistics */
    double seconds, cull_seconds; /* running means */
} frame_record;

typedef struct {
    display *screen;
    sketch pen;
    clv_arena scratch; /* for one frame */
    GLuint fragment_query;
    bool counting; /* the query has a result to come */

    world place;
    clv_game_mode mode;
    avatar user;
    settings chosen;
    uint32_t spawn;
    double clock, ticked; /* seconds since the start: now, and at the last tick */

    bool frozen, replaying, was_flying;
    clv_camera frozen_camera;
    double replay_start;
    picked_thing pick;
    glide flight;
    clv_vec trail_eye;     /* where the last flight along the leak's trail ended */
    uint32_t trail_corner; /* and where the next goes from there; or 0 */
    uint32_t warning;      /* that the user has gone to, counted from 1; or 0 */
    uint32_t clash;        /* where the tour is */
    bool tours_items;      /* in place of single clashes */
    exhibit show;

    notice remark, failure; /* a failed load's stays until the next good one */
    bool loading, interactive, jump_pressed, wants_screenshot, quit;
    frame_record last;
} session;

/* Takes over a loaded level, and stands at its first spawn point. Close it even after a failure. */
bool session_open(session *walk, display *screen, loaded_level loaded, clv_game_mode mode,
                  const settings *chosen, clv_error *error);
void session_close(session *walk);

/* Takes over the result of a reload. The camera stays, and so do the doors and boxes where only the PVS or
 * the light is new. After a failure the old level stays. */
void session_reload(session *walk, loaded_level loaded);

/* Runs the clock on, and as many ticks as fall due. */
void session_advance(session *walk, const steering *asked, double seconds);

/* How far the clock is from the last tick to the next, from 0 to 1. */
float session_blend(const session *walk);

clv_camera session_camera(const session *walk);

/* Whether a point entity's box shows, as of the view's last update. One about the eye does not. */
bool session_shows_box(const session *walk, const entity_mark *mark);

/* Shows a remark for a few seconds. */
void session_say(session *walk, const char *format, ...) CLV_PRINTF(2);

#endif
