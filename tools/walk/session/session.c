#include "walk/session/session.h"

#include "common/say.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define REMARK_SECONDS 3.0

bool session_open(session *walk, display *screen, loaded_level loaded, clv_game_mode mode,
                  const settings *chosen, clv_error *error) {
    *walk = (session){screen, .mode = mode, .chosen = *chosen};
    screen->gl.GenQueries(1, &walk->fragment_query);
    if (!world_open(&walk->place, loaded, mode, error) || !sketch_open(&walk->pen, screen, error))
        return false;
    const clv_camera start = world_spawn(&walk->place, 0);
    walk->user.options = clv_level_walker(walk->place.level);
    avatar_place(&walk->user, &start);
    walk->user.flying = walk->place.spawns.count == 0;
    exhibit_load(&walk->show, &walk->place, &walk->pen);
    return true;
}

void session_close(session *walk) {
    walk->screen->gl.DeleteQueries(1, &walk->fragment_query);
    exhibit_close(&walk->show, &walk->pen);
    sketch_close(&walk->pen);
    world_close(&walk->place);
    clv_arena_free(&walk->scratch);
}

/* The old level shows the way out of the new one that leaks. */
static void keep_old_level(session *walk, const loaded_level *failed) {
    loaded_level *kept = &walk->place.loaded;
    say("%s\n", failed->error.message);
    snprintf(walk->failure.text, sizeof walk->failure.text, "%s", failed->error.message);
    walk->failure.until = INFINITY;
    kept->lacks = LACKS_NOTHING; /* no step is left to add it */
    kept->leak = leak_copy(&kept->arena, &failed->leak);
    kept->warnings = copy_warnings(&kept->arena, &failed->warnings);
    walk->warning = walk->trail_corner = 0;
}

static void announce(session *walk, const loaded_level *loaded) {
    if (loaded->refines && loaded->lacks) return;
    session_say(walk, "%s in %.2f s, with %u warning%s%s", loaded->refines ? "Finished" : "Reloaded",
                loaded->seconds, loaded->warnings.count, loaded->warnings.count == 1 ? "" : "s",
                loaded->lacks ? " so far" : "");
    say("%s\n", walk->remark.text);
}

/* A picked lamp stays so while its keys are tuned. */
static bool keeps_picked_point(const session *walk, const loaded_level *loaded) {
    const entity_marks *before = &walk->place.loaded.marks, *after = &loaded->marks;
    const uint32_t entity = walk->pick.hit.entity;
    return walk->pick.shown && walk->pick.is_point && before->entities.count == after->entities.count &&
           after->entities.at[entity].is_point &&
           strcmp(before->entities.at[entity].classname, after->entities.at[entity].classname) == 0;
}

void session_reload(session *walk, loaded_level loaded) {
    world *place = &walk->place;
    const bool keeps_point = keeps_picked_point(walk, &loaded);
    const bool plays_on = loaded.level && world_plays_as(place, &loaded);
    if (!loaded.level || !(plays_on ? world_repaint(place, &loaded, &loaded.error)
                                    : world_replace(place, &loaded, walk->mode, &loaded.error))) {
        keep_old_level(walk, &loaded);
        loaded_level_free(&loaded);
        return;
    }
    walk->user.options = clv_level_walker(place->level);
    if (!plays_on) walk->user.player.ground = 0;
    if (keeps_point)
        walk->pick.is_lamp = clv_describe_lamp(place->level, walk->pick.hit.entity, &walk->pick.lamp);
    else if (!plays_on || !loaded.refines)
        walk->pick.shown = false;
    if (!loaded.refines) walk->warning = walk->trail_corner = 0;
    walk->failure.until = 0;
    exhibit_load(&walk->show, &walk->place, &walk->pen);
    announce(walk, &loaded);
}

/* A pit may have no way out. */
static void rescue(session *walk) {
    if (!walk->place.spawns.count) return;
    const clv_camera start = world_spawn(&walk->place, walk->spawn % walk->place.spawns.count);
    avatar_place(&walk->user, &start);
    session_say(walk, "That is deadly in the game, so you are back at the spawn point; F flies");
}

void session_advance(session *walk, const steering *asked, double seconds) {
    steering now = *asked;
    now.run ^= walk->chosen.always_run;
    walk->clock += seconds;
    while (walk->ticked + TICK <= walk->clock) {
        now.jump = asked->jump || walk->jump_pressed; /* a tap may fall between two ticks */
        walk->jump_pressed = false;
        const clv_mover_events events = avatar_tick(&walk->user, &walk->place, &now, (float)TICK);
        if (events.message) session_say(walk, "%s", events.message);
        if (events.in_peril) rescue(walk);
        walk->ticked += TICK;
    }
}

float session_blend(const session *walk) {
    return (float)((walk->clock - walk->ticked) / TICK);
}

clv_camera session_camera(const session *walk) {
    clv_camera camera = avatar_camera(&walk->user, session_blend(walk));
    if (walk->clock < walk->flight.until) {
        const clv_camera *from = &walk->flight.from;
        const float left = (float)((walk->flight.until - walk->clock) / GLIDE_SECONDS),
                    eased = left * left * (3 - 2 * left);
        camera.eye = clv_narrow(clv_lerp(clv_widen(camera.eye), clv_widen(from->eye), eased));
        camera.yaw += eased * remainderf(from->yaw - camera.yaw, 360);
        camera.pitch += eased * (from->pitch - camera.pitch);
    }
    camera.fov = walk->chosen.fov;
    camera.aspect = (float)walk->screen->width / (float)walk->screen->height;
    return camera;
}

bool session_shows_box(const session *walk, const entity_mark *mark) {
    const clv_vec eye = clv_widen(walk->last.camera.eye);
    return walk->chosen.overlays & SHOW_ENTITIES && mark->is_point &&
           !clv_bounds_meet(&mark->box, &(clv_bounds){eye, eye}) &&
           clv_view_sees_box(walk->place.view, clv_narrow_bounds(mark->box));
}

void session_say(session *walk, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(walk->remark.text, sizeof walk->remark.text, format, arguments);
    va_end(arguments);
    walk->remark.until = walk->clock + REMARK_SECONDS;
}
