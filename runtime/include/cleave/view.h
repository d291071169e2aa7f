/* What a camera can see, as plain lists for any renderer. */
#ifndef CLEAVE_VIEW_H
#define CLEAVE_VIEW_H

#include <cleave/level.h>

CLV_BEGIN_API

/* One with a NaN in it, or whose matrix has no inverse, sees nothing. */
typedef struct {
    clv_vec3 eye;
    float yaw;    /* degrees anticlockwise from +X */
    float pitch;  /* degrees down from level, as in Quake */
    float fov;    /* degrees across at 4:3, as in Quake: 90 is 73.74 from top to bottom at any aspect */
    float aspect; /* width over height */
    bool skip_pvs, skip_frustum; /* switch that kind of culling off */

    float roll;       /* degrees clockwise as it sees them, so that its right side dips */
    float near_plane; /* how far ahead; 0 for one unit */
    float far_plane;  /* 0 for beyond any level */

    /* The game's own matrix, in place of all the numbers above: as clv_camera_matrix gives it, but it may be
     * off centre, oblique, mirrored or orthographic. Culling also takes a depth from 0 to 1. */
    bool has_matrix;
    float matrix[16];
} clv_camera;

/* At the origin, with a field of 90 at 16:9. */
clv_camera clv_camera_defaults(void);

/* False for one that sees nothing, has no field of view, or has its far plane before its near one. */
bool clv_camera_is_valid(const clv_camera *camera);

/* From the world to OpenGL's clip space, column by column. All zero where the camera is not valid. */
void clv_camera_matrix(const clv_camera *camera, float matrix[16]);

/* Its `eye`, or that of its matrix. An orthographic one's is the middle of its near plane. */
clv_vec3 clv_camera_eye(const clv_camera *camera);

/* The unit vector that the camera looks along. */
clv_vec3 clv_camera_forward(const clv_camera *camera);

/* ---- the light at a point: see clv_light_at ---- */

typedef enum {
    CLV_LIT_BY_NOTHING, /* black, or full light in a level that has no lightmaps */
    CLV_LIT_BY_GRID,
    CLV_LIT_BY_FLOOR,
} clv_lit_by;

/* A surface takes ambient + directed * max(dot(its normal, direction), 0). The colours are red, green and
 * blue, with 1 as full light. */
typedef struct {
    clv_vec3 ambient, directed;
    clv_vec3 direction; /* a unit vector toward the light */
    clv_lit_by lit_by;
} clv_point_light;

/* ---- areas ----
 *
 * In Quake 2 and Quake 3, area portals part a level into areas. Nothing shows or sounds through a portal
 * while it is shut. Other levels have one area and no portals. */

typedef struct {
    uint32_t areas[2];
    uint32_t number; /* the style of Quake 2's func_areaportal; else CLV_NONE */
    clv_box bounds;
} clv_area_portal_info;

/* Portals count from 0 up to clv_level_info.area_portals. */
clv_area_portal_info clv_level_area_portal(const clv_level *level, uint32_t portal);

/* Which of a level's portals are open; at first all are. The level must outlive it. Each clv_view has its
 * own, so create one only for use without a view, as on a server. Changing it allocates nothing. */
typedef struct clv_areas clv_areas;

clv_areas *clv_areas_create(const clv_level *level, clv_error *error);
void clv_areas_free(clv_areas *areas);

/* Opens or shuts one portal, or each that a box touches. */
void clv_areas_set_portal(clv_areas *areas, uint32_t portal, bool open);
void clv_areas_set_box(clv_areas *areas, clv_box box, bool open);

/* Says that a door is wholly shut, or is not. Its portals are those of the func_areaportals that it targets
 * in Quake 2, where it may also be one itself, and those that it touches as compiled in Quake 3. A portal
 * that several doors share is open while any of them is. A call that says the same again costs nothing. */
void clv_areas_set_door(clv_areas *areas, uint32_t entity, bool open);

bool clv_areas_is_open(const clv_areas *areas, uint32_t portal);

/* False only where shut portals part two of the world's leaves. A game asks this as well as
 * clv_level_can_see or clv_level_can_hear. */
bool clv_areas_joined(const clv_areas *areas, uint32_t from, uint32_t to);

/* ---- culling ---- */

/* One thread's working memory for one level, which must outlive it. */
typedef struct clv_view clv_view;

clv_view *clv_view_create(const clv_level *level, clv_error *error);
void clv_view_free(clv_view *view);

/* The portals that the view culls by, from its next update on. The view frees them. */
clv_areas *clv_view_areas(clv_view *view);

/* A brush model as it stands now. Any number may share a model. One whose place has a NaN does not show. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): members keep their released order */
    uint32_t model;
    clv_vec3 offset;    /* from where it was compiled */
    float transparency; /* 0 for opaque, up to 1 */
    bool alternate;     /* shows its textures' other sequence, +a to +j, as a pressed button does */
    clv_vec3 angles;    /* as in a clv_pose: it turns about its own (0 0 0), and then moves by the offset */
    bool has_light;     /* in place of its lightmaps, for one that roams far from where they were baked */
    clv_point_light light;
} clv_prop;

/* Nearest first: nothing in a list can hide any part of what comes before it.
 *
 * Quake 3's tree does not cut its faces, so there that holds for the leaves alone. Each draw surface comes
 * once, at the nearest listed leaf that it reaches into, and so before every surface that lies only in later
 * leaves. Its faces come together, whichever way they look, as its script may show both sides. */
typedef struct {
    const uint32_t *leaves, *faces; /* valid until the view's next update */
    uint32_t leaf_count, face_count;
    uint32_t pvs_leaf_count, pvs_face_count; /* of the world, before the frustum and facing count */
    const uint32_t *surfaces;                /* the draw surfaces that those faces make up, and flares */
    uint32_t surface_count;
} clv_visible;

/* Culls by the PVS, shut area portals and the frustum, and drops faces that look away. It allocates
 * nothing. Wherever the PVS is named here, it is as those portals narrow it.
 *
 * The PVS is the eye's, so skip it where the near plane is meant to cut walls away, as behind a mirror. An
 * orthographic camera has none. */
clv_visible clv_view_update(clv_view *view, const clv_camera *camera);

/* The same, with the faces of brush models among the world's: each at the leaf that holds its middle,
 * so that their order is close but not exact. A face comes once, if any prop with its model shows it. */
clv_visible clv_view_update_with_props(clv_view *view, const clv_camera *camera, const clv_prop *props,
                                       uint32_t prop_count);

/* Whether the PVS kept a face of the world in the last update. */
bool clv_view_keeps_face(const clv_view *view, uint32_t face);

/* Whether any of a box, such as a model's bounds, may show in the last update. */
bool clv_view_sees_box(const clv_view *view, clv_box box);

/* The same for a prop. */
bool clv_view_sees_prop(const clv_view *view, const clv_prop *prop);

/* ---- how a level looks at one moment, for any renderer ---- */

enum { CLV_LIGHT_STYLES = 256, CLV_FIRST_SWITCHED_STYLE = 32 };

typedef enum {
    CLV_LIQUID_WATER,
    CLV_LIQUID_SLIME,
    CLV_LIQUID_LAVA,
    CLV_LIQUID_TELEPORTER,
    CLV_LIQUID_KINDS
} clv_liquid;

/* The kind of liquid that a texture whose name starts with `*` shows. */
clv_liquid clv_liquid_of_name(const char *texture);

typedef struct {
    float seconds;                        /* moves the sky, liquids and animated textures */
    float styles[CLV_LIGHT_STYLES];       /* the strength of each light style; 1 is as compiled */
    float liquid_alpha[CLV_LIQUID_KINDS]; /* 1 for opaque */
    float fog_colour[3];
    float fog_density; /* as Quake's engines take it: exp(-(density * distance / 64)^2) shows through */
    float sky_fog;     /* the share of the fog's colour in the sky */
} clv_atmosphere;

/* At time 0, as the level's keys ask. A liquid that the PVS does not see through is opaque. */
clv_atmosphere clv_level_atmosphere(const clv_level *level);

/* Sets the time, and with it the styles that flicker and pulse. Switched styles stay as they are. */
void clv_atmosphere_set_time(clv_atmosphere *atmosphere, double seconds);

/* ---- light for what has no lightmap ---- */

/* Blends the light grid's points around this one. Where the level has no grid, or those are all in solid,
 * it takes the lightmap of the world's floor below, but not in Quake 3. With a NULL atmosphere every style
 * has a strength of 1. */
clv_point_light clv_light_at(const clv_level *level, clv_vec3 point, const clv_atmosphere *atmosphere);

/* A light that is not baked, such as a rocket's. It casts no shadows. A surface that faces it at a distance d
 * gains colour * (1 - d / radius) * (1 + the cosine of incidence) / 2. One with a NaN gives no light. */
typedef struct {
    clv_vec3 origin;
    float radius;
    clv_vec3 colour; /* 1 is full light; below 0 it darkens */
} clv_moving_light;

/* Adds those to the light at a point, half as ambient and half as directed. */
clv_point_light clv_light_with(clv_point_light light, clv_vec3 point, const clv_moving_light *lights,
                               uint32_t light_count);

/* Point (x y z) is at origin + (x y z) * spacing. All zero where the level has no grid. */
typedef struct {
    clv_vec3 origin, spacing;
    uint32_t size[3];
} clv_light_grid_info;

clv_light_grid_info clv_level_light_grid(const clv_level *level);

/* One point of the grid. It is lit by nothing where it is in solid or past the grid's end. */
clv_point_light clv_light_grid_point(const clv_level *level, uint32_t x, uint32_t y, uint32_t z,
                                     const clv_atmosphere *atmosphere);

CLV_END_API

#endif
