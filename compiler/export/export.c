/* Gives a level's pieces their materials and gathers them into a mesh, for the writer of a format. */
#include "base/files.h"
#include "base/table.h"
#include "base/text.h"
#include "export/light.h"
#include "export/picture.h"
#include "support/backup.h"
#include "support/png_writer.h"

#include <string.h>

typedef struct {
    clv_export_job job;
    clv_export_material *plain; /* one for each texture, with no light; no name until it is used */
    clv_table materials;        /* by texture and light */
    clv_table lightmaps;        /* by page */
    uint8_t **light_pages;      /* those that vertices take their light from */
} gatherer;

/* It becomes part of a file's name, so only letters and digits are kept. */
static const char *image_name(clv_export_mesh *mesh, const char *texture, uint32_t index) {
    char *name = clv_text_format(&mesh->arena, "%s", *texture ? texture : "texture");
    for (char *at = name; at && *at; at++)
        if (!strchr("abcdefghijklmnopqrstuvwxyz0123456789", clv_lower(*at))) *at = '_';
    CLV_EACH (const clv_export_image, other, mesh->images)
        if (name && other->name && clv_same_name(other->name, name))
            return clv_text_format(&mesh->arena, "%s-%u", name, index);
    return name;
}

static clv_export_material plain_material(clv_export_job *job, uint32_t texture) {
    clv_export_mesh *mesh = &job->mesh;
    clv_arena scratch = {0};
    const clv_export_picture picture = clv_picture_of_texture(&scratch, job, texture);
    clv_export_image image = {.name = image_name(mesh, clv_level_texture(job->level, texture).name, texture)};
    if (picture.bitmap.rgba)
        image.file =
            clv_png(&mesh->arena, picture.bitmap.width, picture.bitmap.height, 4, picture.bitmap.rgba);
    clv_arena_retire(&scratch, &mesh->arena);
    CLV_PUSH(&mesh->arena, mesh->images, image);
    return (clv_export_material){image.name, mesh->images.count - 1, CLV_NONE, .alpha = picture.alpha};
}

static uint32_t use_lightmap(gatherer *gather, uint32_t page) {
    clv_export_mesh *mesh = &gather->job.mesh;
    if (clv_table_find(&gather->lightmaps, page) == CLV_NONE &&
        clv_table_add(&mesh->arena, &gather->lightmaps, page, mesh->images.count))
        clv_add_lightmap(&gather->job, page);
    return clv_table_find(&gather->lightmaps, page);
}

/* A texture has a material for each way that it is lit. The first has its name. */
static uint32_t use_material(gatherer *gather, const clv_export_piece *piece) {
    clv_export_mesh *mesh = &gather->job.mesh;
    const uint32_t way =
        piece->light == CLV_PIECE_LIGHTMAPPED ? CLV_PIECE_DARK + 1 + piece->page : piece->light;
    const uint64_t key = (uint64_t)piece->texture << 32 | way;
    const uint32_t known = clv_table_find(&gather->materials, key);
    if (known != CLV_NONE) return known;
    clv_export_material *plain = &gather->plain[piece->texture];
    const bool is_first = !plain->name;
    if (is_first) *plain = plain_material(&gather->job, piece->texture);
    clv_export_material made = *plain;
    if (!is_first) made.name = clv_text_format(&mesh->arena, "%s.%u", plain->name, mesh->materials.count);
    made.has_colours = piece->light == CLV_PIECE_VERTEX_LIT;
    made.is_black = mesh->is_baked && piece->light == CLV_PIECE_DARK;
    if (!mesh->is_baked && (piece->light == CLV_PIECE_LIGHTMAPPED || piece->light == CLV_PIECE_DARK))
        made.lightmap = use_lightmap(gather, piece->page);
    clv_table_add(&mesh->arena, &gather->materials, key, mesh->materials.count);
    CLV_PUSH(&mesh->arena, mesh->materials, made);
    return mesh->materials.count - 1;
}

static clv_vec3 y_up(clv_vec v) {
    return clv_narrow(clv_xyz(v.x, v.z, -v.y));
}

/* Its colour, or else its luxel. */
static const uint8_t *light_at(gatherer *gather, const clv_export_piece *piece,
                               const clv_buffer_vertex *vertex) {
    if (piece->page == CLV_NONE) return vertex->colour;
    const clv_light_atlas *atlas = &gather->job.buffers->light;
    uint8_t **page = &gather->light_pages[piece->page];
    if (!*page) *page = clv_page_at_start(&gather->job, &gather->job.mesh.arena, piece->page);
    const size_t x = (size_t)clv_clamp((double)vertex->light_s * atlas->width, 0, atlas->width - 1),
                 y = (size_t)clv_clamp((double)vertex->light_t * atlas->height, 0, atlas->height - 1);
    return *page ? *page + 4 * (y * atlas->width + x) : vertex->colour;
}

/* One with no normal takes `facing`. */
static void add_vertex(gatherer *gather, const clv_export_piece *piece, const clv_buffer_vertex *from,
                       clv_vec facing) {
    clv_export_job *job = &gather->job;
    clv_export_mesh *mesh = &job->mesh;
    const clv_vec normal = clv_widen(from->normal);
    clv_export_vertex made = {
        y_up(clv_scale(clv_add(clv_widen(from->position), piece->origin), 1 / job->options->scale)),
        y_up(clv_length(normal) > CLV_ROUNDING ? clv_unit(normal) : facing),
        {from->s, from->t}};
    clv_export_vertex_light light = {{from->light_s, from->light_t}, {0, 0, 0, UINT16_MAX}};
    for (uint32_t axis = 0; axis < 2 && piece->is_baked; axis++)
        made.uv[axis] = (float)(light.uv[axis] * piece->baked_scale[axis] + piece->baked_offset[axis]);
    for (uint32_t channel = 0; channel < 3 && piece->light == CLV_PIECE_VERTEX_LIT; channel++)
        light.colour[channel] =
            (uint16_t)(UINT16_MAX *
                       clv_min(clv_linear_light(job, light_at(gather, piece, from)[channel]), 1));
    CLV_PUSH(&mesh->arena, mesh->vertices, made);
    CLV_PUSH(&mesh->arena, mesh->lights, light);
}

/* To the last batch. */
static void add_piece(gatherer *gather, const clv_export_piece *piece) {
    clv_export_mesh *mesh = &gather->job.mesh;
    clv_export_batch *batch = &mesh->batches.at[mesh->batches.count - 1];
    const clv_buffer_vertex *vertices = gather->job.buffers->vertices;
    const uint32_t *indices = gather->job.buffers->indices + piece->indices.first;
    const clv_vec corner = clv_widen(vertices[indices[0]].position),
                  facing = clv_cross(clv_sub(clv_widen(vertices[indices[2]].position), corner),
                                     clv_sub(clv_widen(vertices[indices[1]].position), corner));
    for (uint32_t i = 0; i < piece->vertices.count; i++)
        add_vertex(gather, piece, &vertices[piece->vertices.first + i],
                   clv_length(facing) > CLV_ROUNDING ? clv_unit(facing) : clv_axis(2));
    for (uint32_t i = 0; i < piece->indices.count; i++) /* with each triangle turned over */
        CLV_PUSH(&mesh->arena, mesh->indices,
                 batch->vertices.count + indices[i + 2 - 2 * (i % 3)] - piece->vertices.first);
    batch->vertices.count += piece->vertices.count;
    batch->indices.count += piece->indices.count;
}

/* Adds the pieces of the object that this one starts, and returns how many. */
static uint32_t add_object(gatherer *gather, const clv_export_piece *first, uint32_t most, uint64_t *keys) {
    clv_export_mesh *mesh = &gather->job.mesh;
    uint32_t count = 0;
    for (; count < most && first[count].object == first->object && !mesh->arena.exhausted; count++)
        keys[count] =
            (uint64_t)(first[count].is_baked ? first[count].material : use_material(gather, &first[count]))
                << 32 |
            count;
    clv_sort_keys(&mesh->arena, keys, count);
    clv_range *batches = &mesh->objects.at[first->object].batches;
    batches->first = mesh->batches.count;
    for (uint32_t i = 0; i < count; i++) {
        const clv_export_batch batch = {
            (uint32_t)(keys[i] >> 32), {mesh->vertices.count, 0}, {mesh->indices.count, 0}};
        if (!i || keys[i - 1] >> 32 != batch.material)
            batches->count += CLV_PUSH(&mesh->arena, mesh->batches, batch);
        if (!mesh->arena.exhausted) add_piece(gather, &first[(uint32_t)keys[i]]);
    }
    return count;
}

static bool has_light(const clv_export_job *job) {
    CLV_EACH (const clv_export_piece, piece, job->pieces)
        if (piece->light != CLV_PIECE_FULLBRIGHT) return true;
    return false;
}

static bool gather_mesh(gatherer *gather, clv_error *error) {
    clv_export_job *job = &gather->job;
    clv_export_mesh *mesh = &job->mesh;
    clv_list_export_pieces(job);
    gather->plain = CLV_ZEROED(&mesh->arena, clv_export_material, job->buffers->material_count);
    gather->light_pages = CLV_ZEROED(&mesh->arena, uint8_t *, job->buffers->light.page_count + 1);
    uint64_t *keys = CLV_ALLOC(&mesh->arena, uint64_t, job->pieces.count);
    if (mesh->arena.exhausted) return CLV_OUT_OF_MEMORY(error, job->level->name);
    if (!job->pieces.count)
        return CLV_BAD_INPUT(error, job->level->name, 0, "the level has no faces to export");
    if (job->options->light == CLV_EXPORT_BAKED_LIGHT) {
        if (!has_light(job))
            return CLV_BAD_INPUT(error, job->level->name, 0,
                                 "the level has no light to bake; light it first");
        clv_bake_light(job);
    }
    for (uint32_t i = 0; i < job->pieces.count && !mesh->arena.exhausted;)
        i += add_object(gather, &job->pieces.at[i], job->pieces.count - i, keys);
    bool needs_lights = mesh->light_strength > 0;
    CLV_EACH (const clv_export_material, material, mesh->materials) needs_lights |= material->has_colours;
    if (!needs_lights) mesh->lights.count = 0;
    return !mesh->arena.exhausted || CLV_OUT_OF_MEMORY(error, job->level->name);
}

static bool back_up_files(clv_export_mesh *mesh, const clv_export_options *options, clv_error *error) {
    clv_span seals = {0};
    if (mesh->seal_list) clv_read_file(&mesh->arena, mesh->seal_list, &seals, NULL);
    CLV_EACH (const clv_export_file, file, mesh->files) {
        const clv_span contents = {file->contents.at, file->contents.count};
        const char *backup = NULL;
        if (!clv_back_up(&mesh->arena, file->path, contents, seals, &backup, error)) return false;
        if (backup) options->backed_up(options->user, file->path, backup);
    }
    return true;
}

static bool save_files(clv_export_mesh *mesh, const clv_export_options *options, clv_error *error) {
    CLV_EACH (const clv_export_file, file, mesh->files)
        if (!clv_spare_inputs(file->path, options->inputs, options->input_count, error)) return false;
    if (options->backed_up && !back_up_files(mesh, options, error)) return false;
    CLV_EACH (const clv_export_file, file, mesh->files)
        if (!clv_save_bytes(&mesh->arena, file->contents, file->path, error)) return false;
    return true;
}

clv_export_options clv_export_defaults(void) {
    return (clv_export_options){.scale = CLV_METRE, .light = CLV_EXPORT_LIGHTMAPS, .baked_texels = 32e6};
}

bool clv_export_level(const clv_level *level, const char *path, const clv_export_options *options,
                      clv_error *error) {
    const bool is_obj = clv_name_ends(path, ".obj"), is_glb = clv_name_ends(path, ".glb");
    if (!is_obj && !is_glb && !clv_name_ends(path, ".gltf"))
        return CLV_BAD_INPUT(error, path, 0, "the name must end in .glb, .gltf or .obj");
    if (!(options->scale > CLV_ROUNDING)) return CLV_BAD_INPUT(error, path, 0, "the scale is too small");
    clv_export_options own = *options;
    if (is_obj && own.light == CLV_EXPORT_LIGHTMAPS) own.light = CLV_EXPORT_NO_LIGHT;
    clv_buffer_options wanted = clv_buffer_defaults();
    wanted.palette = options->palette;
    wanted.looks = options->looks;
    clv_buffers *buffers = clv_buffers_create(level, &wanted, error);
    if (!buffers) return false;
    gatherer gather = {.job = {.level = level, .options = &own, .buffers = buffers}};
    clv_export_mesh *mesh = &gather.job.mesh;
    bool done = gather_mesh(&gather, error);
    clv_buffers_free(buffers);
    if (done && is_obj) clv_print_obj(mesh, path);
    if (done && !is_obj) clv_print_gltf(mesh, path, is_glb);
    done = done && (!mesh->arena.exhausted || CLV_OUT_OF_MEMORY(error, path)) &&
           save_files(mesh, options, error);
    clv_arena_free(&mesh->arena);
    return done;
}
