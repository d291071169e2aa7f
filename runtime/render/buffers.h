/* Building the public buffers. clv_buffers_create and the OpenGL renderer both come through here. */
#ifndef CLV_RENDER_BUFFERS_H
#define CLV_RENDER_BUFFERS_H

#include "render/atlas.h"

#include <cleave/buffers.h>

/* Of the vertices, of the lightmaps and of the pictures. Faces may share edges and samples, so these can be
 * many times the size of the file. */
#define CLV_MAX_BUFFER_BYTES ((size_t)INT32_MAX)

/* A face's lightmap in the atlas. Its layers lie side by side. */
typedef struct {
    clv_atlas_rect place; /* of the first */
    uint8_t styles[4];
    uint32_t layer_count;
} clv_light_tile;

typedef struct {
    clv_buffers shown;           /* first, so that its address is the store's */
    clv_buffer_vertex *vertices; /* the same as those shown, for their owner to change */
    uint32_t *indices;
    clv_buffer_material *materials;
    uint32_t *first_vertices; /* of each draw surface that is drawn */
    const clv_light_tile *tiles;
    uint32_t tile_count;
    clv_arena arena; /* of a store that clv_buffers_create made */
} clv_buffer_store;

/* All but the materials' pictures. Vertices, luxels and tiles go into `bulk`, as an upload needs them only
 * once. */
bool clv_buffers_build(clv_arena *arena, clv_arena *bulk, const clv_level *level,
                       const clv_buffer_options *options, clv_buffer_store *store, clv_error *error);

#endif
