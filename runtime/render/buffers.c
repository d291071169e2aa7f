#include "render/buffers.h"

#include "base/error.h"
#include "level/level.h"
#include "render/material_table.h"
#include "render/mesh_steps.h"
#include "render/poses.h"

#include <string.h>

clv_buffer_options clv_buffer_defaults(void) {
    return (clv_buffer_options){0};
}

bool clv_buffers_build(clv_arena *arena, clv_arena *bulk, const clv_level *level,
                       const clv_buffer_options *options, clv_buffer_store *store, clv_error *error) {
    clv_mesh_job job = {level,          options,
                        arena,          bulk,
                        .store = store, .models = CLV_ALLOC(arena, clv_buffer_model, level->models.count),
                        .error = error};
    *store = (clv_buffer_store){.materials = clv_material_table(arena, level, options->looks)};
    if (!job.models || !store->materials) return CLV_OUT_OF_MEMORY(error, level->name);
    clv_read_model_looks(level, job.models);
    store->shown = (clv_buffers){.materials = store->materials,
                                 .models = job.models,
                                 .face_count = level->faces.count,
                                 .material_count = level->materials.count + 1,
                                 .model_count = level->models.count};
    const bool done = (level->surfaces.all.count ? clv_mesh_surfaces : clv_mesh_faces)(&job);
    store->shown.vertices = store->vertices;
    clv_arena_free(&job.scratch);
    return done;
}

clv_buffers *clv_buffers_create(const clv_level *level, const clv_buffer_options *options, clv_error *error) {
    clv_arena arena = {0};
    clv_buffer_store *store = CLV_ALLOC(&arena, clv_buffer_store, 1);
    if (!store) (void)CLV_OUT_OF_MEMORY(error, level->name);
    if (!store || !clv_buffers_build(&arena, &arena, level, options, store, error) ||
        !clv_paint_materials(&arena, level, options, store->materials, error)) {
        clv_arena_free(&arena);
        return NULL;
    }
    store->arena = arena;
    return &store->shown;
}

void clv_buffers_free(clv_buffers *buffers) {
    if (!buffers) return;
    clv_arena arena = ((clv_buffer_store *)buffers)->arena;
    clv_arena_free(&arena);
}

/* Each batch fills the room that it has among all the indices, and then they close up. A list that repeats
 * faces is cut short where that room is full. */
clv_selection clv_buffers_select(const clv_buffers *buffers, const uint32_t *faces, uint32_t face_count,
                                 uint32_t *indices, clv_buffer_batch *batches) {
    for (uint32_t i = 0; i < buffers->batch_count; i++) batches[i].index_count = 0;
    for (uint32_t i = 0; i < face_count; i++) {
        if (faces[i] >= buffers->face_count || buffers->faces[faces[i]].batch == CLV_NONE) continue;
        const clv_buffer_face *face = &buffers->faces[faces[i]];
        const clv_buffer_batch *whole = &buffers->batches[face->batch];
        uint32_t *filled = &batches[face->batch].index_count;
        if (face->index_count > whole->index_count - *filled) continue;
        memcpy(indices + whole->first_index + *filled, buffers->indices + face->first_index,
               face->index_count * sizeof *indices);
        *filled += face->index_count;
    }
    clv_selection chosen = {0};
    for (uint32_t i = 0; i < buffers->batch_count; i++) {
        clv_buffer_batch batch = buffers->batches[i];
        batch.index_count = batches[i].index_count;
        if (!batch.index_count) continue;
        memmove(indices + chosen.index_count, indices + batch.first_index,
                batch.index_count * sizeof *indices);
        batch.first_index = chosen.index_count;
        chosen.index_count += batch.index_count;
        batches[chosen.batch_count++] = batch;
    }
    return chosen;
}

uint32_t clv_buffers_frame(const clv_buffers *buffers, uint32_t material, double seconds, bool alternate) {
    if (material >= buffers->material_count) return buffers->material_count - 1;
    const clv_buffer_material *own = &buffers->materials[material];
    if (!own->frame_counts[alternate]) return material;
    const double frame = fmod(seconds * own->frames_a_second, own->frame_counts[alternate]);
    return own->frames[alternate][frame > 0 ? (uint32_t)frame : 0];
}
