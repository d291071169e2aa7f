#include "base/error.h"
#include "level/level.h"
#include "render/mesh_steps.h"

bool clv_fail_as_too_large(const clv_level *level, const char *what, clv_error *error) {
    return CLV_BAD_INPUT(error, level->name, 0, "its %s are over the renderer's limit of 2 GiB", what);
}

static int compare_uses(const clv_mesh_piece *a, const clv_mesh_piece *b) {
    if (a->model != b->model) return a->model < b->model ? -1 : 1;
    if (a->material != b->material) return a->material < b->material ? -1 : 1;
    if (a->light_page != b->light_page) return a->light_page < b->light_page ? -1 : 1;
    return (a->fog > b->fog) - (a->fog < b->fog);
}

static int compare_pieces(const void *one, const void *other) {
    const clv_mesh_piece *a = one, *b = other;
    const int order = compare_uses(a, b);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

bool clv_lay_out_batches(clv_mesh_job *job, clv_mesh_piece *pieces, uint32_t count) {
    clv_buffers *shown = &job->store->shown;
    clv_sort(pieces, count, sizeof *pieces, compare_pieces);
    uint32_t distinct = 0;
    uint64_t index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        distinct += !i || compare_uses(&pieces[i - 1], &pieces[i]);
        index_count += (uint64_t)pieces[i].faces.count * pieces[i].face_indices;
    }
    if (index_count > CLV_MAX_BUFFER_BYTES / sizeof(uint32_t))
        return clv_fail_as_too_large(job->level, "indices", job->error);
    clv_buffer_batch *batches = CLV_ALLOC(job->arena, clv_buffer_batch, distinct);
    clv_buffer_face *faces = CLV_ALLOC(job->arena, clv_buffer_face, shown->face_count);
    shown->indices = job->store->indices = CLV_ALLOC(job->arena, uint32_t, (size_t)index_count);
    if (!batches || !faces || !shown->indices) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    for (uint32_t i = 0; i < shown->face_count; i++) faces[i] = (clv_buffer_face){.batch = CLV_NONE};
    for (const clv_mesh_piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece == pieces || compare_uses(piece - 1, piece)) {
            clv_buffer_model *model = &job->models[piece->model];
            if (!model->batch_count++) model->first_batch = shown->batch_count;
            batches[shown->batch_count++] = (clv_buffer_batch){
                shown->index_count, 0, piece->model, piece->material, piece->light_page, piece->fog};
        }
        const uint32_t batch = shown->batch_count - 1;
        for (uint32_t i = 0; i < piece->faces.count; i++, shown->index_count += piece->face_indices)
            faces[piece->faces.first + i] = (clv_buffer_face){shown->index_count, piece->face_indices, batch};
        batches[batch].index_count = shown->index_count - batches[batch].first_index;
    }
    shown->batches = batches;
    shown->faces = faces;
    return true;
}
