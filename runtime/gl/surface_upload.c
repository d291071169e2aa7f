/* What a level of draw surfaces uploads: a texture for each picture, and a program for each kind of pass. */
#include "base/error.h"
#include "base/text.h"
#include "gl/upload.h"
#include "level/level.h"
#include "render/bitmaps.h"
#include "shading/turning_quads.h"

#include <string.h>

/* From EXT_texture_filter_anisotropic, which OpenGL 3.3 leaves optional. */
enum { MAX_TEXTURE_MAX_ANISOTROPY = 0x84FF };

static GLuint new_texture(const GladGLContext *gl) {
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    return texture;
}

/* Mipmaps that are too large for the driver are left out. */
static bool upload_picture(clv_uploader *job, clv_bitmap picture, GLuint *texture) {
    const GladGLContext *gl = &job->renderer->gl;
    const uint32_t most = clv_driver_limit(gl, GL_MAX_TEXTURE_SIZE);
    const clv_mark mark = clv_arena_mark(&job->scratch);
    GLint mips = 0;
    *texture = new_texture(gl);
    for (;;) {
        const bool is_last = picture.width == 1 || picture.height == 1;
        if (is_last || (picture.width <= most && picture.height <= most))
            gl->TexImage2D(GL_TEXTURE_2D, mips++, GL_RGBA8, (GLsizei)picture.width, (GLsizei)picture.height,
                           0, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba);
        if (is_last) break;
        const uint32_t width = picture.width / 2, height = picture.height / 2;
        uint8_t *rgba = CLV_ALLOC(&job->scratch, uint8_t, (size_t)4 * width * height);
        if (!rgba) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
        clv_halve(picture.rgba, (size_t)4 * picture.width,
                  &(clv_texel_block){rgba, width, height, (size_t)4 * width});
        picture = (clv_bitmap){width, height, rgba};
    }
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, mips - 1);
    clv_arena_rewind(&job->scratch, mark);
    return clv_driver_had_room(job, "textures");
}

/* The second is for a picture that is missing. */
static bool upload_stand_ins(clv_uploader *job) {
    static const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    clv_surface_state *state = &job->renderer->by_surfaces;
    const clv_texture_info size = clv_level_texture(job->level, CLV_NONE);
    uint8_t *checker = CLV_ALLOC(&job->scratch, uint8_t, (size_t)4 * size.width * size.height);
    if (!checker) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    clv_texture_pixels(job->level, CLV_NONE, NULL, checker);
    return upload_picture(job, (clv_bitmap){1, 1, white}, &state->white) &&
           upload_picture(job, (clv_bitmap){size.width, size.height, checker}, &state->checker);
}

/* Skies that have the same pictures share a cube map. */
static bool upload_box(clv_uploader *job, const clv_draw_batch *batch) {
    const clv_surface_state *state = &job->renderer->by_surfaces;
    const clv_sky_box *box = batch->shader->sky_box;
    GLuint *texture = &state->sky_boxes[batch->texture];
    for (const clv_draw_batch *other = batch; !*texture && other > state->batches.at;) {
        other--;
        if (other->shader->sky_box && memcmp(other->shader->sky_box, box, sizeof *box) == 0)
            *texture = state->sky_boxes[other->texture];
    }
    if (*texture) return true;
    job->renderer->gl.GenTextures(1, texture);
    return clv_upload_sky_box(job, box, *texture);
}

static bool upload_pictures(clv_uploader *job, const clv_draw_batch *batch) {
    const clv_surface_state *state = &job->renderer->by_surfaces;
    const clv_shader *shader = batch->shader;
    for (uint32_t i = 0; i < shader->stage_count; i++) {
        for (uint32_t frame = 0; frame < shader->stages[i].frame_count; frame++) {
            const uint32_t image = shader->stages[i].frames[frame];
            if (image != CLV_NONE && !state->images[image] &&
                !upload_picture(job, job->looks->images[image], &state->images[image]))
                return false;
        }
    }
    return !shader->is_sky || !shader->sky_box || upload_box(job, batch);
}

static bool upload_light(clv_uploader *job, const clv_light_atlas *light) {
    const GladGLContext *gl = &job->renderer->gl;
    clv_surface_state *state = &job->renderer->by_surfaces;
    const uint32_t columns = light->width / light->cell_width, rows = light->height / light->cell_height;
    const uint32_t most = clv_driver_limit(gl, GL_MAX_TEXTURE_SIZE);
    if (light->width > most || light->height > most)
        return CLV_FAIL(job->error, CLV_ERROR_OPENGL, job->level->name, 0,
                        "its lightmaps need %u by %u pages of %u by %u, over the OpenGL driver's limit of %u "
                        "texels a side",
                        columns, rows, light->cell_width, light->cell_height, most);
    state->light = new_texture(gl);
    state->page_size[0] = 1 / (float)columns;
    state->page_size[1] = 1 / (float)rows;
    clv_filter_without_mipmaps(gl, GL_TEXTURE_2D);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)light->width, (GLsizei)light->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, light->rgba);
    return clv_driver_had_room(job, "lightmaps");
}

static bool upload_mesh(clv_uploader *job, clv_buffer_store *store) {
    clv_surface_state *state = &job->renderer->by_surfaces;
    uint32_t *face_batches = CLV_ALLOC(&job->renderer->arena, uint32_t, store->shown.face_count);
    if (!face_batches) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    for (uint32_t surface = 0; surface < job->level->surfaces.all.count; surface++) {
        const clv_range faces = job->level->surfaces.all.at[surface].faces;
        const uint32_t batch = state->batches.of_surfaces[surface];
        for (uint32_t i = 0; i < faces.count; i++) face_batches[faces.first + i] = batch;
        if (batch != CLV_NONE)
            clv_make_quads_turn(store, job->level, surface, state->batches.at[batch].shader);
    }
    state->face_batches = face_batches;
    return clv_upload_vertices(job, &store->shown);
}

static bool build_programs(const clv_uploader *job, clv_stage_passes passes) {
    clv_renderer *renderer = job->renderer;
    for (uint32_t i = 0; i < passes.count; i++)
        if (!clv_need_pass_program(&renderer->gl, &passes.at[i],
                                   &renderer->pass_programs[clv_pass_program(&passes.at[i])], job->error))
            return false;
    return true;
}

static void set_up_samplers(clv_renderer *renderer) {
    const GladGLContext *gl = &renderer->gl;
    for (uint32_t kind = 0; kind < CLV_SAMPLERS; kind++) {
        const GLuint sampler = renderer->samplers[kind];
        const GLint wrap = kind & CLV_SAMPLER_CLAMPS ? GL_CLAMP_TO_EDGE : GL_REPEAT;
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                              kind & CLV_SAMPLER_PIXELATES ? GL_NEAREST : GL_LINEAR);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                              kind & CLV_SAMPLER_LACKS_MIPMAPS ? GL_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
    }
    /* A driver that lacks the extension reports an error, and leaves the 1. */
    renderer->most_anisotropy = 1;
    gl->GetFloatv(MAX_TEXTURE_MAX_ANISOTROPY, &renderer->most_anisotropy);
    clv_take_errors(gl);
    const char *driver = (const char *)gl->GetString(GL_RENDERER);
    renderer->is_llvmpipe = driver && clv_name_starts(driver, "llvmpipe");
}

bool clv_upload_surfaces(clv_uploader *job, clv_buffer_store *store) {
    clv_renderer *renderer = job->renderer;
    clv_arena *arena = &renderer->arena;
    clv_surface_state *state = &renderer->by_surfaces;
    const uint32_t images = job->looks ? job->looks->image_count : 0, textures = job->level->materials.count;
    state->images = CLV_ZEROED(arena, GLuint, images);
    state->sky_boxes = CLV_ZEROED(arena, GLuint, textures);
    const bool planned = clv_batches_build(arena, &job->scratch, job->level, job->looks, &state->batches);
    state->runs = CLV_ALLOC(arena, clv_batch_run, state->batches.count);
    state->order = CLV_ALLOC(arena, uint32_t, state->batches.count);
    if (!planned || arena->exhausted) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    state->image_count = images;
    state->texture_count = textures;
    set_up_samplers(renderer);
    bool done = clv_build_buffers(job, store) && upload_mesh(job, store) &&
                upload_light(job, &store->shown.light) && upload_stand_ins(job);
    for (const clv_draw_batch *batch = state->batches.at;
         done && batch < state->batches.at + state->batches.count; batch++)
        done = upload_pictures(job, batch) && build_programs(job, batch->passes) &&
               build_programs(job, batch->light_passes);
    return done;
}

void clv_drop_surfaces(clv_renderer *renderer) {
    const clv_surface_state *state = &renderer->by_surfaces;
    const GLuint singles[] = {state->white, state->checker, state->light};
    renderer->gl.DeleteTextures(CLV_COUNT_OF(singles), singles);
    renderer->gl.DeleteTextures((GLsizei)state->image_count, state->images);
    renderer->gl.DeleteTextures((GLsizei)state->texture_count, state->sky_boxes);
    renderer->by_surfaces = (clv_surface_state){0};
}
