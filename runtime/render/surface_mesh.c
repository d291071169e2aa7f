/* The buffers of a level of draw surfaces. */
#include "base/error.h"
#include "level/level.h"
#include "render/light_pages.h"
#include "render/mesh_steps.h"

static bool paint_atlas(clv_mesh_job *job, const clv_page_grid *grid) {
    const uint64_t width = (uint64_t)grid->columns * grid->width,
                   height = (uint64_t)grid->rows * grid->height;
    if (width > CLV_MAX_BUFFER_BYTES / 4 / height || (uint64_t)grid->columns * grid->rows > UINT16_MAX)
        return clv_fail_as_too_large(job->level, "lightmaps", job->error);
    uint8_t *rgba = CLV_ZEROED(job->bulk, uint8_t, (size_t)(4 * width * height));
    if (!rgba) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    for (uint32_t page = 0; page < grid->page_count; page++) {
        const size_t cell = grid->cells[page];
        if (cell == CLV_NONE) continue;
        const size_t x = cell % grid->columns * grid->width, y = cell / grid->columns * grid->height;
        clv_paint_light_page(job->level, job->options->looks, grid, page, rgba + 4 * (y * width + x));
    }
    job->store->shown.light = (clv_light_atlas){rgba,      (uint32_t)width, (uint32_t)height, 1,
                                                UINT8_MAX, false,           grid->width,      grid->height};
    return true;
}

static bool add_surface(clv_mesh_job *job, const clv_page_grid *grid, const clv_mesh_piece *piece) {
    const clv_draw_surface_info info = clv_level_draw_surface(job->level, piece->item);
    clv_buffer_store *store = job->store;
    clv_vertex *vertices = CLV_ALLOC(&job->scratch, clv_vertex, info.vertex_count);
    if (!vertices) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    uint32_t *indices = store->indices + store->shown.faces[info.first_face].first_index;
    clv_draw_surface_mesh(job->level, piece->item, vertices, indices);
    store->first_vertices[piece->item] = store->shown.vertex_count;
    for (size_t i = 0; i < (size_t)3 * info.face_count; i++) indices[i] += store->shown.vertex_count;

    const bool has_page = piece->light_page != CLV_NONE;
    const uint32_t cell = has_page ? grid->cells[info.light_page] : 0, column = cell % grid->columns,
                   row = cell / grid->columns, full_light = clv_level_conventions(job->level).full_light;
    for (const clv_vertex *own = vertices; own < vertices + info.vertex_count; own++) {
        clv_buffer_vertex *made = &store->vertices[store->shown.vertex_count++];
        *made = (clv_buffer_vertex){
            own->position,
            own->normal,
            own->s,
            own->t,
            .light_s = has_page ? ((float)column + own->light_s) / (float)grid->columns : own->light_s,
            .light_t = has_page ? ((float)row + own->light_t) / (float)grid->rows : own->light_t,
            .colour[3] = own->colour[3],
            .layer_count = has_page,
            .light_cell = (uint16_t)cell,
            .material = piece->material,
            .model = piece->model};
        clv_brighten(own->colour, full_light, made->colour);
    }
    return true;
}

bool clv_mesh_surfaces(clv_mesh_job *job) {
    const clv_level *level = job->level;
    clv_page_grid grid;
    clv_mesh_piece *pieces = CLV_ALLOC(&job->scratch, clv_mesh_piece, level->surfaces.all.count);
    if (!pieces || !clv_page_grid_plan(&job->scratch, level, job->options->looks, &grid))
        return CLV_OUT_OF_MEMORY(job->error, level->name);
    uint32_t count = 0;
    uint64_t vertex_count = 0;
    for (uint32_t i = 0; i < level->surfaces.all.count; i++) {
        const clv_draw_surface_info info = clv_level_draw_surface(level, i);
        if (!info.face_count || clv_level_texture(level, info.texture).flags & CLV_TEXTURE_HIDDEN) continue;
        const bool has_page = clv_has_light_page(level, job->options->looks, info.light_page);
        pieces[count++] =
            (clv_mesh_piece){info.model,
                             info.texture < level->materials.count ? info.texture : level->materials.count,
                             has_page ? 0 : CLV_NONE,
                             info.fog,
                             i,
                             {info.first_face, info.face_count},
                             3};
        vertex_count += info.vertex_count;
    }
    if (vertex_count > CLV_MAX_BUFFER_BYTES / sizeof(clv_buffer_vertex))
        return clv_fail_as_too_large(level, "vertices", job->error);
    if (!paint_atlas(job, &grid) || !clv_lay_out_batches(job, pieces, count)) return false;
    job->store->vertices = CLV_ALLOC(job->bulk, clv_buffer_vertex, (size_t)vertex_count);
    job->store->first_vertices = CLV_ALLOC(job->bulk, uint32_t, level->surfaces.all.count);
    if (!job->store->vertices || !job->store->first_vertices)
        return CLV_OUT_OF_MEMORY(job->error, level->name);
    const clv_mark mark = clv_arena_mark(&job->scratch);
    for (uint32_t i = 0; i < count; i++, clv_arena_rewind(&job->scratch, mark))
        if (!add_surface(job, &grid, &pieces[i])) return false;
    return true;
}
