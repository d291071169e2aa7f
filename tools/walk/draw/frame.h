/* Drawing a session. frame_draw calls the rest, which only queue sketches. */
#ifndef CLEAVE_DRAW_FRAME_H
#define CLEAVE_DRAW_FRAME_H

#include "walk/screen/panel.h"
#include "walk/session/session.h"

void frame_draw(session *walk);

/* Waits for the count of the last frame's fragments, where the statistics are shown. */
void frame_finish_count(session *walk);

/* For a running mean over frames, which is 0 before the first. */
void add_to_mean(double *mean, double newest);

/* What is drawn in the level: wireframe, leaves, portals, hulls, the leak, the frozen camera and the pick. */
void sketch_overlays(session *walk);

/* A solid box, each side of which takes its share of the light. */
void sketch_lit_box(session *walk, clv_bounds box, const clv_point_light *light, colour fill, colour edge);

/* The same in the light at its middle, or shaded by direction where the level shows no light. Returns about
 * how much light it has, with 1 as full. */
double sketch_box_in_level(session *walk, clv_bounds box, colour fill, colour edge);

/* Point entities' boxes, and their classes at `scale` pixels to a stroke. */
void sketch_entity_boxes(session *walk);
void sketch_entity_labels(session *walk, double scale);

/* Arrows from entities to their targets: all of them, or those of the pick. */
void sketch_targets(session *walk);

/* A picked point entity's outline, and its reach if it is a lamp. */
void sketch_picked_entity(session *walk);

/* Where it ends in orange, and where it stops being bright in white: in the air, and on the faces. */
void sketch_lamp_reach(session *walk, const clv_lamp_info *lamp);

/* Adds the pick's facts and its entity's keys, in at most so many rows. */
void describe_pick(session *walk, panel *box, uint32_t most_rows);

/* The light grid's points near the eye. */
void sketch_light_grid(session *walk);

/* What is drawn on the screen: statistics, the pick's facts, notices and help. */
void sketch_hud(session *walk);

/* The overhead map, in a square of pixels. */
void sketch_map(session *walk, double left, double top, double side);

/* The directions through the four corners of a camera's picture. */
void camera_corners(const clv_camera *camera, clv_vec ways[4]);

#endif
