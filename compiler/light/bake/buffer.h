/* One face's light while it is being summed, in floats.
 *
 * Luxels are held in packets of eight, one to a lane, and up to four neighbouring packets make a
 * tile. A luxel's lane is counted across the packets: it is lane % 8 of packet lane / 8. */
#ifndef CLV_BAKE_BUFFER_H
#define CLV_BAKE_BUFFER_H

#include "light/bake/bake.h"
#include "light/rays/rays.h"

enum { CLV_TILE_PACKETS = 4 };

/* A block of luxels whose rays run together. */
typedef struct {
    clv_range packets;
    clv_box bounds;
} clv_tile;

/* Of the light that has a direction, with red, green and blue summed. */
typedef struct {
    clv_f8 light;
    vec8 toward; /* each part of it times the unit vector toward its source */
} clv_directed;

/* The light of one style and effect. */
typedef struct {
    uint32_t style;
    clv_effect effect;
    vec8 *light;            /* red, green and blue for each packet */
    clv_directed *directed; /* for each packet; NULL unless the light adds and directions are wanted */
    clv_vec3 reflected;     /* what can bounce, summed over the luxels */
    clv_indices entities;   /* that gave the light, in rising order; the world for style 0 */
} clv_layer;

typedef struct {
    uint32_t face, width, height; /* no width: the face has no lightmap */
    double first[2];              /* the coordinates of the first luxel */
    bool curved;                  /* else every normal is the face's */
    bool has_directions;
    bool is_free; /* its points are in the air, and take light from every side */
    CLV_ARRAY(clv_tile) tiles;
    CLV_ARRAY(clv_layer) layers;

    /* For each packet. */
    uint32_t packet_count;
    uint32_t (*luxels)[8]; /* CLV_NONE in a lane that only fills the packet */
    uint8_t *open;         /* the lanes that are not buried in solid */
    vec8 *points;
    vec8 *normals;     /* NULL after direct light where nothing more needs them */
    clv_f8 *occlusion; /* 0 in the open; NULL where there is no dirt */
} clv_light_buffer;

/* What one thread needs to light faces. */
typedef struct {
    const clv_lighting *job;
    clv_arena *arena; /* that the buffer is in */
    clv_arena scratch;
    uint32_t *last_casters; /* the shadow cache: for each lamp, and then for each direction of a sun */
} clv_light_worker;

/* Sizes a face's buffer and cuts it into tiles. Its points and normals are left to clv_place_samples.
 * False where the face has no lightmap, or memory runs out. */
bool CLV_WIDE(clv_lay_out_buffer)(clv_light_worker *worker, uint32_t face, clv_light_buffer *buffer);

/* Finds or adds a layer. NULL when memory runs out. */
clv_layer *CLV_WIDE(clv_layer_for)(clv_light_worker *worker, clv_light_buffer *buffer, uint32_t style,
                                   clv_effect effect);

/* Gives a buffer of the same face its own copy of the layers. False when memory runs out. */
bool CLV_WIDE(clv_copy_layers)(clv_arena *arena, const clv_light_buffer *from, clv_light_buffer *to);

/* Each luxel's lane, or CLV_NONE where it is buried. */
uint32_t *CLV_WIDE(clv_lanes_of_luxels)(clv_arena *arena, const clv_light_buffer *buffer);

/* The share of light that dirt leaves in a packet. */
clv_f8 CLV_WIDE(clv_dirt_factor)(const clv_light_buffer *buffer, uint32_t packet, clv_dirt dirt);

CLV_HOT clv_vec3 clv_lane_point(const clv_light_buffer *buffer, uint32_t lane) {
    return lane3(&buffer->points[lane / 8], lane % 8);
}

/* Left, up, right and down. Past an edge, a luxel is its own neighbour. */
CLV_HOT void clv_luxel_neighbours(const clv_light_buffer *buffer, uint32_t luxel, uint32_t neighbours[4]) {
    const uint32_t width = buffer->width, column = luxel % width;
    neighbours[0] = column ? luxel - 1 : luxel;
    neighbours[1] = luxel >= width ? luxel - width : luxel;
    neighbours[2] = column + 1 < width ? luxel + 1 : luxel;
    neighbours[3] = luxel + width < width * buffer->height ? luxel + width : luxel;
}

#endif
