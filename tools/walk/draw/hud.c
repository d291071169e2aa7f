/* The words on the screen. */
#include "base/text.h"
#include "walk/draw/frame.h"
#include "walk/screen/panel.h"
#include "walk/session/controls.h"
#include "walk/session/faults.h"
#include "walk/session/tour.h"

#define PIXELS_A_STROKE 360.0 /* of the picture's height, for each pixel of a letter's stroke */
#define HINT_REACH 96.0f      /* how near a door must be for its hint to show */
#define NOTICE_SHARE 0.55     /* of the picture's width */
#define WARNING_SHARE 0.6     /* likewise */
#define PICK_SHARE 0.7        /* of its height */
#define MAP_SHARE 0.46        /* of the picture's shorter side */

static void add_counts(session *walk, panel *box) {
    const frame_record *last = &walk->last;
    uint32_t of_props = 0;
    for (uint32_t i = 0; i < last->visible.face_count; i++)
        of_props += walk->place.face_models[last->visible.faces[i]] != 0;
    panel_add(box, GREY, "\tleaves\tfaces");
    panel_add(box, WHITE, "in all\t%u\t%u", walk->place.leaf_count,
              clv_level_model(walk->place.level, 0).face_count);
    panel_add(box, BLUE, "after the PVS%s\t%u\t%u", walk->chosen.skip_pvs ? " (off)" : "",
              last->visible.pvs_leaf_count, last->visible.pvs_face_count);
    panel_add(box, GREEN, "after the frustum%s\t%u\t%u", walk->chosen.skip_frustum ? " (off)" : "",
              last->visible.leaf_count, last->visible.face_count - of_props);
    panel_add(box, WHITE, "of brush models\t\t%u", of_props);
}

static void add_statistics(session *walk, panel *box) {
    const frame_record *last = &walk->last;
    const clv_vec3 eye = last->camera.eye;
    const uint32_t leaf = clv_level_leaf_at(walk->place.level, last->culler.eye);
    if (last->seconds > 0)
        panel_add(box, WHITE, "%.1f ms a frame, %.0f fps", 1000 * last->seconds, 1 / last->seconds);
    panel_add(box, WHITE, "%.2f ms to cull, %u draw call%s", 1000 * last->cull_seconds, last->draw_calls,
              last->draw_calls == 1 ? "" : "s");
    add_counts(walk, box);
    panel_add(box, WHITE, "%.2f fragments a pixel, %s", last->fragments_a_pixel,
              walk->chosen.drawing.back_to_front ? "back to front" : "front to back");
    if (!walk->place.counts.pvs_bytes) panel_add(box, RED, "this level has no PVS");
    if (leaf && walk->place.counts.area_portals)
        panel_add(box, YELLOW, "leaf %u in area %u, eye %.0f %.0f %.0f", leaf,
                  clv_level_leaf(walk->place.level, leaf).area, eye.x, eye.y, eye.z);
    else if (leaf)
        panel_add(box, YELLOW, "leaf %u, eye %.0f %.0f %.0f", leaf, eye.x, eye.y, eye.z);
    else
        panel_add(box, YELLOW, "in solid, eye %.0f %.0f %.0f", eye.x, eye.y, eye.z);
}

static void add_warning(const session *walk, panel *box, double width) {
    const kept_warning *warning = current_warning(walk);
    if (!warning) return;
    panel_add(box, ORANGE, "Warning %u of %u%s; U and Y step", walk->warning,
              walk->place.loaded.warnings.count, warning->has_place ? "" : ", which has no place");
    panel_add_wrapped(box, WHITE, warning->text, width);
}

/* Two columns of keys and what they do. */
static void add_help(panel *box) {
    uint32_t count = 0;
    while (control_help(count).keys) count++;
    for (uint32_t i = 0; i < (count + 1) / 2; i++) {
        const help_line left = control_help(i), right = control_help(i + (count + 1) / 2);
        panel_add(box, i % 2 ? GREY : WHITE, "%s\t%s\t%s\t%s", left.keys, left.effect,
                  right.keys ? right.keys : "", right.keys ? right.effect : "");
    }
}

/* Nothing else tells a visitor that a door which stays shut can be opened. */
static void add_hint(session *walk, panel *box) {
    static const char *const starts[] = {
        "func_door",      "func_button",    "func_rot_button", "momentary_rot_button",
        "func_breakable", "func_explosive", "func_pushable"};
    clv_sweep ray = clv_camera_ray(&walk->last.camera, 0.5f, 0.5f, HINT_REACH);
    ray.mask = CLV_BLOCKS_SHOTS;
    const clv_hit hit = clv_world_sweep(walk->place.bodies, &ray);
    const char *classname = clv_entity_value(walk->place.level, hit.entity, "classname");
    for (size_t i = 0; classname && i < CLV_COUNT_OF(starts); i++)
        if (clv_name_starts(classname, starts[i])) panel_add(box, GREY, "E works this %s", classname);
}

static void add_work_left(const session *walk, panel *box) {
    static const char *const lacking[] = {[LACKS_BOUNCE] = "bounced light",
                                          [LACKS_VIS] = "the PVS",
                                          [LACKS_LIGHT] = "the light",
                                          [LACKS_VIS_AND_LIGHT] = "the PVS and the light"};
    if (walk->loading)
        panel_add(box, BLUE, "Loading the change...");
    else if (walk->place.loaded.lacks)
        panel_add(box, BLUE, "Working on %s...", lacking[walk->place.loaded.lacks]);
}

static void add_notices(session *walk, panel *box, double width) {
    const frame_record *last = &walk->last;
    if (walk->failure.until > walk->clock) {
        panel_add_wrapped(box, (colour){255, 150, 140, 255}, walk->failure.text, width);
        panel_add(box, GREY, "This is still the last good level.%s",
                  walk->place.loaded.leak.trail.count ? " L flies to the leak." : "");
    }
    if (walk->interactive && !walk->user.flying) add_hint(walk, box);
    add_work_left(walk, box);
    if (walk->replaying)
        panel_add(box, YELLOW, "Face %u of %u, %s", last->face_count, last->visible.face_count,
                  walk->chosen.drawing.back_to_front ? "back to front" : "front to back");
    else if (walk->frozen)
        panel_add_wrapped(box, GREEN,
                          "Frozen (Z). The PVS culled the red faces; the blue are out of view or face away.",
                          width);
    if (walk->remark.until > walk->clock) panel_add_wrapped(box, WHITE, walk->remark.text, width);
}

static void sketch_crosshair(session *walk, double scale) {
    const double x = round(walk->screen->width / 2.0), y = round(walk->screen->height / 2.0);
    sketch_rectangle(&walk->pen, x - 2 * scale, y - 2 * scale, 4 * scale, 4 * scale, (colour){0, 0, 0, 90});
    sketch_rectangle(&walk->pen, x - scale, y - scale, 2 * scale, 2 * scale, with_alpha(WHITE, 220));
}

static void sketch_map_corner(session *walk, double margin, double scale) {
    const double side = round(MAP_SHARE * clv_min(walk->screen->width, walk->screen->height));
    const double right = walk->screen->width - margin;
    sketch_map(walk, right - side, margin, side);
    panel key = {.scratch = &walk->scratch};
    panel_add(&key, YELLOW, "this leaf");
    panel_add(&key, BLUE, "in its PVS");
    panel_add(&key, GREEN, "drawn");
    panel_sketch(&key, &walk->pen, (anchor){right, margin + side, 1, 0}, scale);
}

void sketch_hud(session *walk) {
    const double width = walk->screen->width, height = walk->screen->height;
    const double scale = clv_max(1, round(clv_min(height, 0.75 * width) / PIXELS_A_STROKE)),
                 margin = 4 * scale;
    const uint32_t shown = walk->chosen.overlays;
    panel statistics = {.scratch = &walk->scratch}, pick = statistics, notices = statistics,
          help = statistics;
    if (shown & SHOW_STATS) add_statistics(walk, &statistics);
    tour_describe(walk, &pick);
    add_warning(walk, &pick, WARNING_SHARE * width / scale);
    if (walk->pick.shown)
        describe_pick(walk, &pick, (uint32_t)(PICK_SHARE * height / (scale * SKETCH_LINE_HEIGHT)));
    if (shown & SHOW_HELP) add_help(&help);
    add_notices(walk, &notices, NOTICE_SHARE * width / scale);
    if (shown & SHOW_ENTITIES) sketch_entity_labels(walk, ceil(scale / 2));
    if (walk->interactive) sketch_crosshair(walk, ceil(scale / 2));
    if (shown & SHOW_MAP) sketch_map_corner(walk, margin, scale);
    panel_sketch(&statistics, &walk->pen, (anchor){margin, margin, 0, 0}, scale);
    panel_sketch(&pick, &walk->pen, (anchor){margin, height - margin, 0, 1}, scale);
    panel_sketch(&notices, &walk->pen, (anchor){width - margin, height - margin, 1, 1}, scale);
    panel_sketch(&help, &walk->pen, (anchor){width / 2, height / 2, 0.5, 0.5}, scale);
}
