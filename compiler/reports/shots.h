/* A viewpoint and a picture for each item. */
#ifndef CLV_REPORTS_SHOTS_H
#define CLV_REPORTS_SHOTS_H

#include "clash/job.h"

enum { CLV_SHOT_WIDTH = 640, CLV_SHOT_HEIGHT = 420 };

/* In degrees from top to bottom. BCF 2.1 allows 45 to 60. */
#define CLV_SHOT_FIELD 45.0

/* As 0xRRGGBB: an item's lead, and the elements that it clashes with. */
enum { CLV_LEAD_COLOUR = 0x2F80ED, CLV_OTHER_COLOUR = 0xEB4A3D };

/* In the report's units and axes, measured from its origin. */
typedef struct {
    clv_vec eye, forward, up;
    double distance, radius; /* of the ball that it frames */
    clv_plane cuts[3];       /* square to the axes; the surroundings before any of them are cut away */
} clv_shot_view;

typedef struct {
    clv_shot_view view;
    clv_bytes png;
} clv_shot;

/* How many of its first clashes a shot shows. Those that are resolved show only where all are. */
uint32_t clv_shown_clashes(const clv_clash_item *item);

/* One for each item. False when memory runs out. */
bool clv_take_shots(clv_arena *arena, const clv_clash_report *report, uint32_t threads,
                    const clv_shot **shots);

#endif
