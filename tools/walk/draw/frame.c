#include "walk/draw/frame.h"

#include "platform/os.h"
#include "walk/session/tour.h"

#define REPLAY_SECONDS 8.0
#define MEAN_WEIGHT 0.05 /* of the newest frame in a running mean */

void add_to_mean(double *mean, double newest) {
    *mean += (newest - *mean) * (*mean > 0 ? MEAN_WEIGHT : 1);
}

static void cull(session *walk) {
    frame_record *last = &walk->last;
    const double start = clv_seconds();
    last->culler = walk->frozen || walk->replaying ? walk->frozen_camera : last->camera;
    last->culler.skip_pvs = walk->chosen.skip_pvs || walk->show.is_plain;
    last->culler.skip_frustum = walk->chosen.skip_frustum;
    last->visible = clv_view_update_with_props(walk->place.view, &last->culler, walk->place.props.at,
                                               walk->place.props.count);
    add_to_mean(&last->cull_seconds, clv_seconds() - start);
    last->faces = last->visible.faces;
    last->face_count = last->visible.face_count;
}

/* Draws what the level does not, and takes the faces that must not show from its list. */
static void draw_exhibit(session *walk) {
    const exhibit *show = &walk->show;
    frame_record *last = &walk->last;
    if (show->is_plain || show->reaches_outside) {
        uint32_t *kept = CLV_ALLOC(&walk->scratch, uint32_t, last->face_count), count = 0;
        for (uint32_t i = 0; kept && i < last->face_count; i++)
            if (exhibit_keeps_face(show, &walk->place, last->faces[i])) kept[count++] = last->faces[i];
        last->faces = kept;
        last->face_count = count;
        sketch_backdrop(&walk->pen, (colour){70, 82, 100, 255});
    }
    sketch_draw_kept(&walk->pen, &show->triangles, &last->camera);
}

/* A replay starts slowly, since the first faces are the large ones. */
static void cut_for_replay(session *walk) {
    frame_record *last = &walk->last;
    const double progress = (walk->clock - walk->replay_start) / REPLAY_SECONDS;
    walk->replaying = progress < 1;
    if (!walk->replaying) return;
    const double eased =
        walk->chosen.drawing.back_to_front ? 1 - (1 - progress) * (1 - progress) : progress * progress;
    last->face_count = (uint32_t)ceil(eased * last->visible.face_count);
    if (walk->chosen.drawing.back_to_front) last->faces += last->visible.face_count - last->face_count;
}

static clv_shading shading_of(uint32_t overlays) {
    if (overlays & SHOW_OVERDRAW) return CLV_SHADE_OVERDRAW;
    if (overlays & SHOW_LIGHT) return CLV_SHADE_LIGHT_ONLY;
    return overlays & SHOW_TEXTURES ? CLV_SHADE_TEXTURES_ONLY : CLV_SHADE_FULL;
}

void frame_finish_count(session *walk) {
    if (!walk->counting) return;
    GLuint fragments = 0;
    walk->screen->gl.GetQueryObjectuiv(walk->fragment_query, GL_QUERY_RESULT, &fragments);
    walk->last.fragments_a_pixel = fragments / ((double)walk->screen->width * walk->screen->height);
    walk->counting = false;
}

/* Takes the last count if the driver has it, and starts another if so. */
static bool start_count(session *walk) {
    GLuint ready = 0;
    if (walk->counting)
        walk->screen->gl.GetQueryObjectuiv(walk->fragment_query, GL_QUERY_RESULT_AVAILABLE, &ready);
    if (ready) frame_finish_count(walk);
    if (walk->counting || !(walk->chosen.overlays & SHOW_STATS)) return false;
    walk->screen->gl.BeginQuery(GL_SAMPLES_PASSED, walk->fragment_query);
    walk->counting = true;
    return true;
}

static void draw_level(session *walk) {
    const world *place = &walk->place;
    frame_record *last = &walk->last;
    const clv_frame frame = {last->camera,    last->faces,        last->face_count,
                             place->props.at, place->props.count, .atmosphere = &place->atmosphere};
    clv_draw_options options = walk->chosen.drawing;
    options.shading = shading_of(walk->chosen.overlays);
    const bool counts = start_count(walk);
    last->draw_calls = clv_renderer_draw(place->renderer, &frame, &options);
    if (counts) walk->screen->gl.EndQuery(GL_SAMPLES_PASSED);
}

/* These go before the level, so that its liquids cover them. */
static void draw_boxes(session *walk) {
    CLV_EACH (const crate, each, walk->place.boxes.all) {
        const clv_vec from = clv_widen(each->last_origin);
        const clv_vec at = clv_along(from, clv_sub(clv_widen(each->state.origin), from), session_blend(walk));
        const clv_bounds box = clv_bounds_padded((clv_bounds){at, at}, CRATE_HALF_SIZE);
        const colour wood = {190, 132, 70, 255}, edge = {60, 38, 18, 255};
        sketch_box_in_level(walk, box, wood, edge);
    }
    const bool shows_entities = walk->chosen.overlays & SHOW_ENTITIES;
    if (shows_entities) sketch_entity_boxes(walk);
    if (shows_entities || walk->place.boxes.all.count) sketch_flush(&walk->pen, &walk->last.camera);
}

/* In Quake 3 a liquid's own fog does this. */
static void sketch_liquid_tint(session *walk) {
    if (clv_level_conventions(walk->place.level).dialect == CLV_DIALECT_QUAKE3) return;
    const uint32_t contents = world_liquid_at(&walk->place, walk->last.camera.eye);
    if (!contents || shading_of(walk->chosen.overlays) != CLV_SHADE_FULL) return;
    const colour water = {30, 70, 90, 100}, slime = {20, 70, 10, 130}, lava = {255, 80, 0, 150};
    const colour tint = contents & CLV_WATER ? water : contents & CLV_SLIME ? slime : lava;
    sketch_rectangle(&walk->pen, 0, 0, walk->screen->width, walk->screen->height, tint);
}

void frame_draw(session *walk) {
    const clv_mark empty = clv_arena_mark(&walk->scratch);
    display_begin_frame(walk->screen);
    world_pose(&walk->place, walk->clock, session_blend(walk));
    walk->last.camera = session_camera(walk);
    cull(walk);
    if (walk->replaying) cut_for_replay(walk);
    draw_exhibit(walk);
    draw_boxes(walk);
    draw_level(walk);
    sketch_liquid_tint(walk);
    sketch_overlays(walk);
    sketch_tour(walk);
    sketch_hud(walk);
    sketch_flush(&walk->pen, &walk->last.camera);
    clv_arena_rewind(&walk->scratch, empty);
}
