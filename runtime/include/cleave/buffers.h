/* A level as buffers and tables that any renderer can upload, the same for every format. libcleave_gl draws
 * from these too. docs/drawing.md has a whole renderer's steps.
 *
 * A pixel is its material's picture at (s t), times its light. That is the lightmap at (light_s light_t)
 * where its batch has a page, and else its vertices' colour. */
#ifndef CLEAVE_BUFFERS_H
#define CLEAVE_BUFFERS_H

#include <cleave/looks.h>
#include <cleave/view.h>

CLV_BEGIN_API

/* 64 bytes, with no padding. */
typedef struct {
    clv_vec3 position, normal; /* in its model's space, which is the world's until a prop moves it */
    float s, t;                /* in repeats of the picture, from its top left */
    float light_s, light_t;    /* from 0 to 1 across the page: in the first layer of its lightmap */
    uint8_t colour[4];         /* at the lightmaps' scale; a Quake 3 script may use it beside a lightmap */

    /* The rest is the same for a whole face, and only for a shader that mixes styles or draws many batches in
     * one call. Layer n lies n * layer_width luxels to the right, and has the strength of styles[n]. */
    uint8_t styles[4];
    uint16_t light_page, layer_width, layer_count;
    uint16_t light_cell; /* in Quake 3, where the level's own page lies: see clv_light_atlas */
    uint32_t material, model;
} clv_buffer_vertex;

/* Triangles that are drawn alike. */
typedef struct {
    uint32_t first_index, index_count;
    uint32_t model, material;
    uint32_t light_page; /* or CLV_NONE */
    uint32_t fog;        /* the level's, or CLV_NONE */
} clv_buffer_batch;

typedef struct {
    uint32_t first_index, index_count; /* none for a face that is never drawn */
    uint32_t batch;                    /* or CLV_NONE */
} clv_buffer_face;

/* Every lightmap, packed into pages of one size. Filter them linearly, with no mipmaps. */
typedef struct {
    const uint8_t *rgba; /* page after page, each from light_t = 0 on; alpha means nothing */
    uint32_t width, height, page_count;
    uint32_t full_light; /* the byte that shows a picture as it is: 128, or 255 in Quake 3 */
    bool is_hdr;         /* each four bytes are then one RGB9_E5, whose 1 stands for the byte 255 */
    uint32_t cell_width, cell_height; /* Quake 3's pages are cells of one, row by row; else 0 */
} clv_light_atlas;

typedef struct {
    const char *name;
    clv_bitmap picture;  /* a checker where there is none; alpha is 0 in a fence's holes */
    const uint8_t *glow; /* NULL, or a byte for each texel: 255 where light does not change it */
    clv_surface
        surface;       /* a sky with no box has its near layer in its left half, and its far one beside it */
    clv_liquid liquid; /* where the surface is one: the atmosphere has its alpha */
    float alpha;
    clv_blend_factor source, destination; /* ONE and ZERO where it is opaque */
    bool is_unlit;                        /* its script takes no light */

    /* Materials that are shown in turn in its place: see clv_buffers_frame. The second are the alternate. */
    const uint32_t *frames[2];
    uint32_t frame_counts[2];
    float frames_a_second;

    /* s gains flow * seconds, times its model's flow. Then s gains warp[0] * sin(warp_rate[0] * t + seconds),
     * and t likewise from s. */
    float flow, warp[2], warp_rate[2];

    /* NULL, or its script, which lasts as long as the looks. The members above are then the nearest that one
     * pass comes to it. */
    const clv_shader *shader;
} clv_buffer_material;

/* Its batches, and how its entity asks for it to be drawn: Half-Life's have render modes. */
typedef struct {
    uint32_t first_batch, batch_count;
    float alpha, flow;
    clv_vec3 colour;
    bool is_plain; /* that colour takes the place of its pictures */
    bool is_unlit, is_additive;
} clv_buffer_model;

/* It owns all that it points to but shaders, and needs no level. Nothing changes it. */
typedef struct {
    const clv_buffer_vertex *vertices;
    const uint32_t *indices;              /* triangles, clockwise from the front, batch after batch */
    const clv_buffer_batch *batches;      /* by model, then by material */
    const clv_buffer_face *faces;         /* one for each of the level's */
    const clv_buffer_material *materials; /* one for each of its textures, and one for faces that name none */
    const clv_buffer_model *models;       /* one for each of the level's */
    uint32_t vertex_count, index_count, batch_count, face_count, material_count, model_count;
    clv_light_atlas light;
} clv_buffers;

/* Start from clv_buffer_defaults(). */
typedef struct {
    const clv_palette *palette; /* as for clv_texture_pixels */
    const clv_looks *looks;     /* or NULL */
    bool hdr;                   /* keeps the lightmaps in HDR, where the level has that */
} clv_buffer_options;

clv_buffer_options clv_buffer_defaults(void);

/* Returns NULL where memory runs out, or where the vertices, lightmaps or pictures would be over 2 GiB. */
clv_buffers *clv_buffers_create(const clv_level *level, const clv_buffer_options *options, clv_error *error);
void clv_buffers_free(clv_buffers *buffers);

/* ---- for each frame; none of these allocates ---- */

typedef struct {
    uint32_t batch_count, index_count;
} clv_selection;

/* Writes the indices of some faces, such as a clv_visible's, and the batches that they make up. The two lists
 * need room for all of the buffers' own. Within a batch the faces keep their order. */
clv_selection clv_buffers_select(const clv_buffers *buffers, const uint32_t *faces, uint32_t face_count,
                                 uint32_t *indices, clv_buffer_batch *batches);

/* The material whose picture shows in place of one at some time. `alternate` is the prop's. */
uint32_t clv_buffers_frame(const clv_buffers *buffers, uint32_t material, double seconds, bool alternate);

typedef struct {
    uint32_t x, y, width, height;
} clv_luxel_rect;

/* For a renderer that samples one layer: adds up each lightmap's layers at their styles' strengths, into the
 * place of its first. `rgba` is one page in the atlas's own form. With no `before` it writes all of that, and
 * else only what differs between the two. Returns the part to upload again, which may be empty. */
clv_luxel_rect clv_buffers_mix_light(const clv_buffers *buffers, uint32_t page, const clv_atmosphere *now,
                                     const clv_atmosphere *before, uint8_t *rgba);

CLV_END_API

#endif
