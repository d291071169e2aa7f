/* What a level of faces uploads. */
#include "base/error.h"
#include "gl/upload.h"
#include "level/level.h"
#include "render/face_textures.h"
#include "shading/texture_atlas.h"

/* `rgba` may be NULL, to fill the pages in later. */
static bool upload_atlas(const clv_uploader *job, GLuint unit, clv_atlas atlas, const uint8_t *rgba,
                         bool is_hdr, const char *what) {
    const GladGLContext *gl = &job->renderer->gl;
    const uint32_t most_size = clv_driver_limit(gl, GL_MAX_TEXTURE_SIZE);
    const uint32_t most_pages = clv_driver_limit(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (atlas.size > most_size || atlas.pages > most_pages)
        return CLV_FAIL(
            job->error, CLV_ERROR_OPENGL, job->level->name, 0,
            "its %s need %u pages of %u texels a side, over the OpenGL driver's limit of %u of %u", what,
            atlas.pages, atlas.size, most_pages, most_size);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, job->renderer->textures[unit]);
    clv_filter_without_mipmaps(gl, GL_TEXTURE_2D_ARRAY);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, is_hdr ? GL_RGB9_E5 : GL_RGBA8, (GLsizei)atlas.size,
                   (GLsizei)atlas.size, (GLsizei)atlas.pages, 0, is_hdr ? GL_RGB : GL_RGBA,
                   is_hdr ? GL_UNSIGNED_INT_5_9_9_9_REV : GL_UNSIGNED_BYTE, rgba);
    return clv_driver_had_room(job, what);
}

/* A driver gives no error for a table that is too long: the rest of it would read as undefined. */
static bool upload_table(const clv_uploader *job, GLuint unit, GLuint buffer, const void *rows, size_t size,
                         const char *what) {
    const clv_renderer *renderer = job->renderer;
    const GladGLContext *gl = &renderer->gl;
    const size_t texels = size / sizeof(float[4]), most = clv_driver_limit(gl, GL_MAX_TEXTURE_BUFFER_SIZE);
    if (texels > most)
        return CLV_FAIL(job->error, CLV_ERROR_OPENGL, job->level->name, 0,
                        "its %s need a table of %zu texels, over the OpenGL driver's limit of %zu", what,
                        texels, most);
    gl->BindBuffer(GL_TEXTURE_BUFFER, renderer->buffers[buffer]);
    gl->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, rows, GL_STATIC_DRAW);
    gl->BindTexture(GL_TEXTURE_BUFFER, renderer->textures[unit]);
    gl->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, renderer->buffers[buffer]);
    return clv_driver_had_room(job, what);
}

/* Tile by tile: a copy of the whole atlas would cost more in fresh memory than the painting does. */
static bool upload_tiles(clv_uploader *job, const clv_texture_atlas *materials) {
    const clv_mark mark = clv_arena_mark(&job->scratch);
    for (uint32_t i = 0; i < materials->tile_count; i++) {
        const clv_atlas_rect *tile = &materials->tiles[i];
        if (!tile->width) continue;
        const uint8_t *rgba = clv_texture_atlas_paint(&job->scratch, job->level, job->looks, job->palette, i);
        if (!rgba) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
        job->renderer->gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)tile->x, (GLint)tile->y,
                                        (GLint)tile->page, (GLsizei)tile->width, (GLsizei)tile->height, 1,
                                        GL_RGBA, GL_UNSIGNED_BYTE, rgba);
        clv_arena_rewind(&job->scratch, mark);
    }
    return clv_driver_had_room(job, "textures");
}

static bool upload_materials(clv_uploader *job) {
    const clv_mark mark = clv_arena_mark(&job->scratch);
    clv_texture_atlas materials;
    if (!clv_texture_atlas_plan(&job->scratch, job->level, job->looks, &materials))
        return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    job->renderer->by_faces.texel_size = 1.0f / (float)materials.atlas.size;
    const size_t table_size = materials.row_count * sizeof *materials.rows;
    const bool done =
        upload_table(job, CLV_MATERIAL_UNIT, CLV_MATERIAL_BUFFER, materials.rows, table_size, "textures") &&
        upload_atlas(job, CLV_TEXTURE_UNIT, materials.atlas, NULL, false, "textures") &&
        upload_tiles(job, &materials);
    clv_arena_rewind(&job->scratch, mark);
    return done;
}

static bool upload_mesh(const clv_uploader *job, const clv_buffers *buffers) {
    clv_renderer *renderer = job->renderer;
    const clv_light_atlas *light = &buffers->light;
    renderer->by_faces.passes = CLV_ALLOC(&renderer->arena, uint8_t, buffers->batch_count);
    if (!renderer->by_faces.passes) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    renderer->by_faces.luxel_size = 1.0f / (float)light->width;
    const size_t table_size = buffers->model_count * sizeof *renderer->poses;
    return clv_upload_vertices(job, buffers) &&
           upload_table(job, CLV_POSE_UNIT, CLV_POSE_BUFFER, NULL, table_size, "models") &&
           upload_atlas(job, CLV_LIGHTMAP_UNIT, (clv_atlas){light->width, light->page_count}, light->rgba,
                        light->is_hdr, "lightmaps");
}

static bool build_programs(const clv_uploader *job) {
    clv_renderer *renderer = job->renderer;
    const clv_face_program kinds[] = {CLV_PROGRAM_WALL, CLV_PROGRAM_SPECIAL,
                                      renderer->by_faces.has_sky_box ? CLV_PROGRAM_SKY_BOX : CLV_PROGRAM_SKY};
    for (size_t i = 0; i < CLV_COUNT_OF(kinds); i++)
        if (!clv_need_face_program(&renderer->gl, kinds[i], &renderer->face_programs[kinds[i]], job->error))
            return false;
    return true;
}

bool clv_upload_faces(clv_uploader *job, clv_buffer_store *store) {
    clv_renderer *renderer = job->renderer;
    const clv_sky_box *box = job->looks ? job->looks->sky_box : NULL;
    const uint64_t hash = clv_texture_atlas_hash(job->level, job->looks, job->palette);
    renderer->by_faces.frames_a_second = clv_frames_a_second(job->level);
    renderer->by_faces.has_sky_box = box != NULL;
    const bool done = (hash == renderer->materials_hash || upload_materials(job)) &&
                      clv_build_buffers(job, store) && upload_mesh(job, &store->shown) &&
                      (!box || clv_upload_sky_box(job, box, renderer->textures[CLV_SKY_UNIT])) &&
                      build_programs(job);
    renderer->materials_hash = done ? hash : 0;
    return done;
}
