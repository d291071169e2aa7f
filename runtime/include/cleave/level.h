/* A compiled level: loading, saving, and what it holds.
 *
 * Loading checks the whole file, and no query changes the level, so any number of threads may
 * query one level at once. An index that is out of range gives a zeroed or empty answer. */
#ifndef CLEAVE_LEVEL_H
#define CLEAVE_LEVEL_H

#include <cleave/types.h>

CLV_BEGIN_API

typedef struct clv_level clv_level;

/* Reads a level of Quake, Half-Life, Quake 2 or Quake 3, from any compiler. Returns NULL on failure. */
clv_level *clv_level_load(const char *path, clv_error *error);

/* The same from memory, which the caller may free at once. Messages call the file `name`. */
clv_level *clv_level_load_memory(const void *data, size_t size, const char *name, clv_error *error);

/* Writes beside `path` and renames, so that a failure leaves the file that was there. */
bool clv_level_save(const clv_level *level, const char *path, clv_error *error);

void clv_level_free(clv_level *level);

/* Bits of clv_level_info.light_kinds. */
enum {
    CLV_LIGHT_COLOURED = 1 << 0,
    CLV_LIGHT_HDR = 1 << 1,         /* it may be brighter than a byte can say */
    CLV_LIGHT_DIRECTIONS = 1 << 2,  /* each luxel says where its light comes from */
    CLV_LIGHT_GRID = 1 << 3,        /* see clv_light_at */
    CLV_LIGHT_SCALED = 1 << 4,      /* luxels of other numbers of texels than the format's own */
    CLV_LIGHT_DECOUPLED = 1 << 5,   /* luxels that do not go by the texture */
    CLV_LIGHT_NO_FALLBACK = 1 << 6, /* an engine that knows none of these has no light to draw */
    CLV_LIGHT_MISFIT =
        1 << 7, /* a lump of colours or directions, or a light grid, does not fit, and is ignored */
    CLV_LIGHT_EXTERNAL = 1 << 8, /* its lightmap pages are pictures beside the file */
    CLV_LIGHT_VERTEX = 1 << 9,   /* some surfaces are lit by the colours of their vertices */
};

typedef struct {
    const char *format; /* such as "BSP29": what the file is, or will be when saved */
    uint32_t entities, models, planes, nodes, leaves, clip_nodes, faces, leaf_faces, vertices, edges;
    uint32_t textures, texture_mappings, clusters, portals;
    uint32_t brushes;   /* stored in the file; 0 for another compiler's Quake level */
    uint32_t pvs_bytes; /* 0 where everything is visible from everywhere */
    uint32_t light_samples;
    bool has_palette;
    uint32_t light_kinds;
    uint32_t light_grid_points; /* those that are stored, in solid or not */
    uint32_t areas, area_portals;
    uint32_t phs_bytes; /* 0 where there is no hearable set */
    uint32_t draw_surfaces, patches, light_pages, fogs;
    uint32_t brush_sides;  /* of those stored */
    uint32_t leaf_brushes; /* in a Quake 2 file; else 0 */
    uint32_t entity_bytes; /* of the file's text; 0 for a level that was not read */
} clv_level_info;

clv_level_info clv_level_describe(const clv_level *level);

/* The game whose conventions a level follows: what its entities mean, and where its pictures are. */
typedef enum { CLV_DIALECT_QUAKE, CLV_DIALECT_HALF_LIFE, CLV_DIALECT_QUAKE2, CLV_DIALECT_QUAKE3 } clv_dialect;

typedef struct {
    const char *game; /* such as "Quake 3" */
    clv_dialect dialect;
    clv_box player_box, ducked_box; /* about the player's origin; the same where the game has no ducking */
    float eye_height;               /* above that origin, standing */
    uint32_t blocks_monsters;       /* the contents that stop monsters or bots */
    uint32_t full_light;            /* the byte of a page or a vertex that shows a texture as it is */
} clv_conventions;

clv_conventions clv_level_conventions(const clv_level *level);

/* ---- places ---- */

/* The world's leaf that holds a point. Leaf 0 stands for all solid space, but for Quake 3's detail
 * brushes and parts of its outside: ask clv_level_contents_at. */
uint32_t clv_level_leaf_at(const clv_level *level, clv_vec3 point);

/* CLV_EMPTY or one contents bit: the first of solid, sky, window, lava, slime, water and fog that is there.
 * The outside of a sealed level is solid; clip brushes do not count. */
uint32_t clv_level_contents_at(const clv_level *level, clv_vec3 point);

/* Every contents bit of the world at a point, with those of clip brushes where the file has brushes. */
uint32_t clv_level_all_contents_at(const clv_level *level, clv_vec3 point);

/* False only where the PVS proves that nothing in leaf `to` shows from anywhere in leaf `from`.
 * Leaf 0 sees every leaf and is seen from none. */
bool clv_level_can_see(const clv_level *level, uint32_t from, uint32_t to);

/* False only where Quake 2's PHS, its hearable set, says that a sound does not carry between two leaves. A
 * leaf hears all that can be seen from the leaves that it sees. */
bool clv_level_can_hear(const clv_level *level, uint32_t from, uint32_t to);

/* Both are CLV_NONE in solid. */
typedef struct {
    uint32_t cluster; /* the leaves of one share a row of the PVS, and a bit in each row */
    uint32_t area;    /* see clv_areas */
} clv_leaf_info;

clv_leaf_info clv_level_leaf(const clv_level *level, uint32_t leaf);

/* ---- entities and models ---- */

/* The value of an entity's key, or NULL. Entity 0 is the worldspawn. */
const char *clv_entity_value(const clv_level *level, uint32_t entity, const char *key);

/* The name of an entity's key, counted from 0, or NULL past the last. */
const char *clv_entity_key(const clv_level *level, uint32_t entity, uint32_t index);

/* The value of that key. Of a repeated key this gives each in turn, and clv_entity_value the last. */
const char *clv_entity_value_at(const clv_level *level, uint32_t entity, uint32_t index);

/* Reads up to `count` numbers from a key's value, and returns how many it found. */
uint32_t clv_entity_numbers(const clv_level *level, uint32_t entity, const char *key, float *numbers,
                            uint32_t count);

/* The first entity from `first` on with that class name, or CLV_NONE. */
uint32_t clv_entity_find(const clv_level *level, const char *classname, uint32_t first);

/* The brush model that an entity's "model" key names, or CLV_NONE. Model 0 is the world. */
uint32_t clv_entity_model(const clv_level *level, uint32_t entity);

typedef struct {
    clv_box bounds;
    uint32_t first_face, face_count;
} clv_model_info;

clv_model_info clv_level_model(const clv_level *level, uint32_t model);

/* A piece of the source: a brush, or a named part of a mesh. */
typedef struct {
    const char *name, *guid; /* "" where it has none */
    uint32_t source_line;    /* of the brush, or of the entity that placed the mesh; else 0 */
} clv_element_info;

clv_element_info clv_level_element(const clv_level *level, uint32_t element);

/* What an IFC says of an element. Each is "" where it says nothing. */
typedef struct {
    const char *class_name; /* such as IfcDoor */
    const char *storey;
    const char *systems; /* their names, with a newline between each two */
} clv_element_groups;

clv_element_groups clv_level_element_groups(const clv_level *level, uint32_t element);

/* The element that a face came from, or CLV_NONE. */
uint32_t clv_face_element(const clv_level *level, uint32_t face);

/* ---- surfaces, for any renderer ---- */

typedef struct {
    clv_vec3 normal;
    uint32_t corner_count;
    uint32_t texture;
    uint32_t light_width, light_height; /* in samples; 0 where the face has no lightmap */
    uint32_t style_count;               /* layers of its lightmap; 0 where no light reaches it */
    uint8_t styles[4];                  /* the light style that sets each layer's strength */
    uint32_t source_line;               /* of a brush that it came from; 0 where unknown */
    uint32_t draw_surface;              /* that it is a triangle of, or CLV_NONE */
} clv_face_info;

typedef struct {
    clv_vec3 position;
    float s, t;             /* in texels */
    float light_s, light_t; /* in lightmap samples; the first sample is at 0 */
} clv_corner;

clv_face_info clv_level_face(const clv_level *level, uint32_t face);

/* Writes corner_count corners. Faces are convex, and run clockwise seen from the front. */
void clv_face_corners(const clv_level *level, uint32_t face, clv_corner *corners);

/* Writes 3 * light_width * light_height bytes: every light style added up, with 128 as full light. */
void clv_face_light(const clv_level *level, uint32_t face, uint8_t *rgb);

/* The same for one layer, below style_count. */
void clv_face_light_layer(const clv_level *level, uint32_t face, uint32_t layer, uint8_t *rgb);

/* Writes light_width * light_height colours of one layer, with 1 as full light. HDR light has no top. */
void clv_face_light_colours(const clv_level *level, uint32_t face, uint32_t layer, clv_vec3 *colours);

/* Writes as many unit vectors toward the light. They are the face's normal where the level has none. */
void clv_face_light_directions(const clv_level *level, uint32_t face, uint32_t layer, clv_vec3 *directions);

typedef enum {
    CLV_SURFACE_WALL,
    CLV_SURFACE_SKY,
    CLV_SURFACE_LIQUID,
    CLV_SURFACE_FENCE, /* has holes */
} clv_surface;

/* Bits of clv_texture_info.flags. */
enum {
    CLV_TEXTURE_EXTERNAL = 1 << 0, /* its picture or script is outside the file, under its name */
    CLV_TEXTURE_UNSIZED = 1 << 1,  /* and only that picture has its size */
    CLV_TEXTURE_WARPED = 1 << 2,   /* said by a flag in the file; a liquid surface always is */
    CLV_TEXTURE_FLOWING = 1 << 3,  /* it scrolls along s */
    CLV_TEXTURE_HIDDEN = 1 << 4,   /* its game never draws it */
    CLV_TEXTURE_SLICK = 1 << 5,
    CLV_TEXTURE_NO_IMPACT = 1 << 6,    /* shots vanish into it */
    CLV_TEXTURE_SKY_BOX = 1 << 7,      /* a sky that shows a box or a script, and not two layers of its own */
    CLV_TEXTURE_RANDOM_TILES = 1 << 8, /* each face takes one of its frames, and keeps it */
};

typedef struct {
    const char *name;
    uint32_t width, height; /* 64 where the file does not say */
    clv_surface surface;
    uint32_t flags;
    float transparency; /* 0 for opaque, up to 1 */
} clv_texture_info;

clv_texture_info clv_level_texture(const clv_level *level, uint32_t texture);

/* Writes 4 * width * height bytes, or a checker where the file has no pixels. `palette` is for
 * textures with no colours or palette of their own; NULL means the file's palette, or else Cleave's. Alpha is
 * 0 in a fence's holes, and where a sky's left half, its near layer, is clear. */
void clv_texture_pixels(const clv_level *level, uint32_t texture, const clv_palette *palette, uint8_t *rgba);

/* Writes width * height flags: true for the full-bright texels, which light does not change. */
void clv_texture_glow(const clv_level *level, uint32_t texture, bool *glows);

/* ---- draw surfaces ----
 *
 * A Quake 3 level groups its faces, which are all triangles, into indexed meshes with one texture each. The
 * calls above work on it too, but a renderer does better with these. Other levels have none. */

typedef enum {
    CLV_DRAW_PLANAR,
    CLV_DRAW_PATCH, /* a curve, tessellated so that it meets its neighbours with no cracks */
    CLV_DRAW_SOUP,  /* a model's triangles */
    CLV_DRAW_FLARE, /* one vertex, and no faces */
} clv_draw_kind;

typedef struct {
    clv_draw_kind kind;
    uint32_t texture, model;
    uint32_t fog;        /* or CLV_NONE */
    uint32_t light_page; /* or CLV_NONE */
    bool vertex_lit;     /* it has no page, and its vertices' colours are its light */
    uint32_t first_face, face_count, vertex_count;
    clv_box bounds;
} clv_draw_surface_info;

typedef struct {
    clv_vec3 position;
    float s, t;             /* in fractions of the picture */
    float light_s, light_t; /* in fractions of the page */
    clv_vec3 normal;
    uint8_t colour[4]; /* red, green, blue and alpha; see clv_conventions.full_light */
} clv_vertex;

clv_draw_surface_info clv_level_draw_surface(const clv_level *level, uint32_t surface);

/* Writes vertex_count vertices, and three indices into them for each face, clockwise from the front. But for
 * a patch's, both are in the file's order. */
void clv_draw_surface_mesh(const clv_level *level, uint32_t surface, clv_vertex *vertices, uint32_t *indices);

typedef struct {
    uint32_t width, height; /* 0 where it is external */
    const uint8_t *rgb;     /* the level's own, from t = 0 on; see clv_conventions.full_light. Or NULL. */
    char name[16];          /* an external one of maps/LEVEL.bsp is the picture maps/LEVEL/NAME; else "" */
    uint32_t directions;    /* the page that has its light's directions in the world's axes, or CLV_NONE */
} clv_light_page_info;

clv_light_page_info clv_level_light_page(const clv_level *level, uint32_t page);

typedef struct {
    uint32_t texture; /* whose script gives its colour and depth */
    clv_box bounds;
    clv_vec3 normal; /* out of the side that it is seen through; zero where it has none */
    float dist;
} clv_fog_info;

clv_fog_info clv_level_fog(const clv_level *level, uint32_t fog);

CLV_END_API

#endif
