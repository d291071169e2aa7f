/* What an export takes from a level's buffers, before it has materials. */
#ifndef CLV_EXPORT_PIECES_H
#define CLV_EXPORT_PIECES_H

#include "export/mesh.h"

#include <cleave/buffers.h>
#include <cleave/export.h>

typedef enum {
    CLV_PIECE_FULLBRIGHT,
    CLV_PIECE_LIGHTMAPPED,
    CLV_PIECE_VERTEX_LIT,
    CLV_PIECE_DARK
} clv_piece_light;

/* A face, or a whole draw surface. */
typedef struct {
    uint32_t object, texture;
    clv_range indices, vertices; /* in the buffers */
    clv_vec origin;              /* of its model */
    clv_piece_light light;
    uint32_t page;
    bool is_flat; /* its picture and its lightmap each lie on it by one linear rule */

    /* These are set where its light is baked into a picture. */
    bool is_baked;
    uint32_t material;
    double baked_scale[2], baked_offset[2]; /* from its place in its lightmap to that in its picture */
} clv_export_piece;

typedef struct {
    clv_export_mesh mesh;
    const clv_level *level;
    const clv_export_options *options;
    const clv_buffers *buffers;
    CLV_ARRAY(clv_export_piece) pieces; /* by object, and then by texture */
} clv_export_job;

/* Lists the mesh's objects, and the pieces of each. The caller checks the arena. */
void clv_list_export_pieces(clv_export_job *job);

#endif
