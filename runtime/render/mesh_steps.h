/* The steps of clv_buffers_build. */
#ifndef CLV_RENDER_MESH_STEPS_H
#define CLV_RENDER_MESH_STEPS_H

#include "base/array.h"
#include "render/buffers.h"

/* A face or a draw surface that is drawn, with all that parts batches. */
typedef struct {
    uint32_t model, material, light_page, fog;
    uint32_t item; /* the face or the surface */
    clv_range faces;
    uint32_t face_indices; /* how many each of those has */
} clv_mesh_piece;

typedef struct {
    const clv_level *level;
    const clv_buffer_options *options;
    clv_arena *arena, *bulk, scratch;
    clv_buffer_store *store;
    clv_buffer_model *models;
    clv_error *error;
} clv_mesh_job;

/* Always false. */
bool clv_fail_as_too_large(const clv_level *level, const char *what, clv_error *error);

/* Sorts the pieces into batches, and gives each face its place among the indices, which are not written. */
bool clv_lay_out_batches(clv_mesh_job *job, clv_mesh_piece *pieces, uint32_t count);

/* Each fills in the vertices, the indices, the batches and the atlas, for one kind of level. */
bool clv_mesh_faces(clv_mesh_job *job);
bool clv_mesh_surfaces(clv_mesh_job *job);

#endif
