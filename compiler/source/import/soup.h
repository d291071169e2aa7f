/* A mesh file as it is: triangles in its own units and axes, with every instance in its place. */
#ifndef CLV_IMPORT_SOUP_H
#define CLV_IMPORT_SOUP_H

#include "assets/image.h"
#include "support/context.h"
#include "support/limits.h"

#include <float.h>

typedef struct {
    uint32_t corners[3]; /* in `vertices` */
    uint32_t material;
    uint32_t element; /* an element's triangles follow one another */
} clv_soup_triangle;

typedef struct {
    clv_vec position;
    float uv[2];     /* in repeats of the picture, from its top left */
    clv_vec3 normal; /* of unit length, or zero where the file gives none */
} clv_soup_vertex;

/* A named thing: a node of the file, with the nameless nodes under it. */
typedef struct {
    const char *name, *guid; /* "" where there is none */
    clv_range triangles;
    clv_element_groups groups; /* all NULL unless it is an IFC's; read them with clv_soup_groups */
} clv_soup_element;

static inline clv_element_groups clv_soup_groups(const clv_soup_element *element) {
    return element->groups.class_name ? element->groups : (clv_element_groups){"", "", ""};
}

/* Where a model's own coordinates lie on a map: scaled and turned in plan, and then moved. */
typedef struct {
    const char *map; /* the name of its reference system, which may be ""; NULL where the file has no map */
    clv_vec origin;  /* easting, northing and height, in metres */
    clv_vec x_axis;  /* level, and as long as the scale */
} clv_georeference;

typedef struct {
    const char *name;
    uint8_t rgba[4];    /* sRGB; it tints the picture */
    clv_image picture;  /* no pixels where there is none */
    bool has_holes;     /* where the picture's alpha is low */
    uint32_t texture;   /* the scene's, once it has one; else CLV_NONE */
    bool clamps[2];     /* its picture does not repeat across, or down; the reader has seen to that */
    bool is_blended;    /* its picture's alpha is opacity, and not a cut-out */
    float transmission; /* the part of the light that passes through, tinted by its colour: 1 for glass */
    clv_vec emission;   /* linear, times its strength, so that 1 shows as white */
    clv_image emission_picture; /* sRGB; it tints the emission, and lies as the picture does */
} clv_soup_material;

typedef struct {
    clv_vec position, direction; /* a sun has only a direction, and a point lamp only a position */
    clv_vec colour;              /* linear; its largest part is 1 */
    bool is_sun;
    double strength; /* of that part: a sun's in lux, and a lamp's in candela */
    double range;    /* or 0 for no end */
    double cone[2];  /* degrees from a spot's axis to where it starts to fade, and to its edge; else 0 */
} clv_soup_light;

/* Numbers are as JSON writes them, a list of them has spaces between, and true is 1. */
typedef struct {
    const char *key, *value;
} clv_soup_property;

/* A node of a glTF's tree, with or without triangles. A parent comes before its children. */
typedef struct {
    const char *name;        /* or "" */
    uint32_t parent;         /* or CLV_NONE */
    uint32_t element;        /* that has its own triangles, or CLV_NONE */
    uint32_t light;          /* or CLV_NONE */
    clv_vec origin, axes[3]; /* its own X, Y and Z, as long as its scale makes them */
    clv_range properties;    /* its custom ones, then those of its mesh or light */
} clv_soup_node;

typedef struct {
    CLV_ARRAY(clv_soup_vertex) vertices;
    CLV_ARRAY(clv_soup_triangle) triangles;
    CLV_ARRAY(clv_soup_element) elements;
    CLV_ARRAY(clv_soup_material) materials;
    CLV_ARRAY(clv_soup_light) lights;
    CLV_ARRAY(clv_soup_node) nodes;
    CLV_ARRAY(clv_soup_property) properties;
    clv_range scene_properties; /* the custom ones of the scene as a whole */
    clv_bounds bounds;
    double rounding;   /* how far apart floats were, where they were coarsest */
    clv_up_axis up;    /* the format's rule, or only its convention */
    bool states_frame; /* the format fixes the up axis, and metres */
    clv_georeference georeference;
} clv_soup;

/* A start's own mesh only marks it. A whole level needs that mesh where no node gives its place. */
typedef enum { CLV_DROP_START_MESHES, CLV_KEEP_START_MESHES } clv_start_meshes;

/* Reads the context's file, whose contents are `bytes`; a zero byte must follow them. Its pictures are
 * charged to `budget`. Where that is NULL they are not read, and nothing is said of missing materials. */
bool clv_soup_read(clv_arena *arena, clv_span bytes, clv_texture_budget *budget, clv_start_meshes starts,
                   clv_context *context, clv_soup *soup);

/* What readers have in common. */
#define CLV_START_NAME "info_player_start"
#define CLV_BAD_VERTEX "vertex %u of %s has a coordinate that is not a finite number (NaN)"
#define CLV_TOO_MANY_INSTANCES "with its instances, the model is over the limit of %d triangles"

/* A reader says that this offset came as floats. */
static inline void clv_note_float(clv_soup *soup, clv_vec offset) {
    soup->rounding = clv_max(soup->rounding, clv_length(offset) * FLT_EPSILON);
}

/* The size that CLV_MAX_TRIANGLES limits. A vertex that no triangle uses costs memory too. */
static inline uint64_t clv_counted_triangles(uint64_t triangles, uint64_t vertices) {
    return triangles > vertices / 3 ? triangles : vertices / 3;
}

static inline clv_vec clv_soup_corner(const clv_soup *soup, uint32_t triangle, uint32_t corner) {
    return soup->vertices.at[soup->triangles.at[triangle].corners[corner]].position;
}

static inline clv_bounds clv_soup_bounds(const clv_soup *soup, clv_range triangles) {
    clv_bounds bounds = clv_no_bounds();
    for (uint32_t i = 0; i < 3 * triangles.count; i++)
        clv_bounds_add(&bounds, clv_soup_corner(soup, triangles.first + i / 3, i % 3));
    return bounds;
}

/* The triangle's normal, as long as twice its area. */
static inline clv_vec clv_soup_area_vector(const clv_soup *soup, uint32_t triangle) {
    const clv_vec first = clv_soup_corner(soup, triangle, 0);
    return clv_cross(clv_sub(clv_soup_corner(soup, triangle, 1), first),
                     clv_sub(clv_soup_corner(soup, triangle, 2), first));
}

#endif
