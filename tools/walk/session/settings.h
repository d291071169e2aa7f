/* What the user chooses, by flags and by keys. It outlasts a reload. */
#ifndef CLEAVE_SESSION_SETTINGS_H
#define CLEAVE_SESSION_SETTINGS_H

#include <cleave/gl.h>

/* What is shown over the level. */
typedef enum {
    SHOW_STATS = 1 << 0,
    SHOW_WIREFRAME = 1 << 1,
    SHOW_LEAVES = 1 << 2,
    SHOW_PORTALS = 1 << 3,
    SHOW_HULL1 = 1 << 4,
    SHOW_HULL2 = 1 << 5,
    SHOW_LIGHT = 1 << 6,
    SHOW_TEXTURES = 1 << 7,
    SHOW_OVERDRAW = 1 << 8,
    SHOW_LEAK = 1 << 9,
    SHOW_MAP = 1 << 10,
    SHOW_HELP = 1 << 11,
    SHOW_GRID = 1 << 12,
    SHOW_ENTITIES = 1 << 13,
    SHOW_TARGETS = 1 << 14,
} overlay;

#define MIN_FOV 1.0f
#define MAX_FOV 179.0f
#define MIN_BRIGHTNESS 0.25f
#define MAX_BRIGHTNESS 8.0f
#define MIN_SENSITIVITY 0.1f
#define MAX_SENSITIVITY 20.0f

typedef struct {
    uint32_t overlays;
    clv_draw_options drawing; /* its shading follows from the overlays */
    float fov, sensitivity;
    bool invert_mouse, always_run, skip_pvs, skip_frustum;
} settings;

static inline settings settings_defaults(void) {
    return (settings){SHOW_LEAK, clv_draw_defaults(), .fov = clv_camera_defaults().fov, .sensitivity = 1};
}

#endif
