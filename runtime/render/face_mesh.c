/* The buffers of a level of faces. */
#include "base/error.h"
#include "level/level.h"
#include "render/face_textures.h"
#include "render/mesh_steps.h"

#include <math.h>
#include <string.h>

enum { FAN_EXTRA = 2 }; /* the vertices that a face may need besides its corners */

typedef struct {
    clv_mesh_job *job;
    const clv_level *level;
    clv_face_texture *textures; /* one for each material */
    clv_mesh_piece *pieces;
    clv_atlas_rect *lightmaps; /* one for each face, with all its layers */
    clv_light_tile *tiles;
    uint8_t *luxels;
    uint32_t piece_count;
} face_mesher;

/* ---- lightmaps ---- */

/* HDR is at the scale of a byte over 255, so that a shader takes either. */
static bool add_layer(const face_mesher *mesher, uint32_t face, const clv_atlas_rect *place, uint32_t layer) {
    const clv_light_atlas *atlas = &mesher->job->store->shown.light;
    const size_t count = (size_t)place->width * place->height;
    clv_vec3 *colours = CLV_ALLOC(&mesher->job->scratch, clv_vec3, atlas->is_hdr ? count : 0);
    uint8_t *rgb = CLV_ALLOC(&mesher->job->scratch, uint8_t, atlas->is_hdr ? 0 : 3 * count);
    if (!colours || !rgb) return false;
    if (atlas->is_hdr)
        clv_face_light_colours(mesher->level, face, layer, colours);
    else
        clv_face_light_layer(mesher->level, face, layer, rgb);
    for (size_t y = 0; y < place->height; y++) {
        const size_t row = ((size_t)place->page * atlas->height + place->y + y) * atlas->width;
        uint8_t *to = mesher->luxels + 4 * (row + place->x + (size_t)layer * place->width);
        for (size_t x = 0; x < place->width && !atlas->is_hdr; x++, rgb += 3) memcpy(to + 4 * x, rgb, 3);
        for (size_t x = 0; x < place->width && atlas->is_hdr; x++, colours++) {
            const uint32_t packed =
                clv_pack_hdr(clv_narrow(clv_scale(clv_widen(*colours), (double)CLV_FULL_LIGHT / UINT8_MAX)));
            memcpy(to + 4 * x, &packed, sizeof packed);
        }
    }
    return true;
}

static bool add_lightmap(const face_mesher *mesher, uint32_t index, const clv_face_info *face) {
    clv_light_tile *tile = &mesher->tiles[mesher->job->store->tile_count++];
    *tile = (clv_light_tile){mesher->lightmaps[index], .layer_count = face->style_count};
    tile->place.width = face->light_width;
    memcpy(tile->styles, face->styles, sizeof tile->styles);
    for (uint32_t layer = 0; layer < tile->layer_count; layer++)
        if (!add_layer(mesher, index, &tile->place, layer)) return false;
    return true;
}

/* Without a lightmap, walls are brightest from above, and each direction is unlike its neighbours. */
static uint8_t shade_of(const clv_face_info *face, const clv_face_texture *shown) {
    if (shown->is_unlit) return CLV_FULL_LIGHT;
    if (face->light_width) return 0;
    if (shown->info.surface == CLV_SURFACE_SKY || shown->info.surface == CLV_SURFACE_LIQUID)
        return CLV_FULL_LIGHT;
    const float shade = 0.84f + 0.15f * face->normal.x + 0.07f * face->normal.y + 0.26f * face->normal.z;
    return (uint8_t)clv_clamp(shade * CLV_FULL_LIGHT + 0.5, 0, UINT8_MAX);
}

/* ---- vertices ---- */

/* Where a fan from the first corner would crack, it goes from the middle instead, all the way round. */
static uint32_t count_fan(const clv_level *level, const clv_face *face) {
    const uint32_t count = face->corners.count;
    if (count < 4) return count;
    const clv_vec3 first = clv_face_vertex(level, face, 0);
    const bool cracks =
        clv_is_straight(first, clv_face_vertex(level, face, 1), clv_face_vertex(level, face, 2)) ||
        clv_is_straight(clv_face_vertex(level, face, count - 2), clv_face_vertex(level, face, count - 1),
                        first);
    return cracks ? count + FAN_EXTRA : count;
}

static void fan_from_middle(clv_corner *corners, uint32_t count) {
    clv_vec position = clv_xyz(0, 0, 0), texel = position, luxel = position;
    const double share = 1.0 / count;
    for (const clv_corner *corner = corners; corner < corners + count; corner++) {
        position = clv_along(position, clv_widen(corner->position), share);
        texel = clv_along(texel, clv_xyz(corner->s, corner->t, 0), share);
        luxel = clv_along(luxel, clv_xyz(corner->light_s, corner->light_t, 0), share);
    }
    corners[count] = corners[0];
    corners[count + 1] = corners[1];
    corners[0] =
        (clv_corner){clv_narrow(position), (float)texel.x, (float)texel.y, (float)luxel.x, (float)luxel.y};
}

static void add_fan(clv_buffer_store *store, uint32_t face, uint32_t count) {
    uint32_t *index = store->indices + store->shown.faces[face].first_index;
    const uint32_t first = store->shown.vertex_count;
    for (uint32_t corner = 2; corner < count; corner++, index += 3)
        memcpy(index, (const uint32_t[]){first, first + corner - 1, first + corner}, sizeof(uint32_t[3]));
    store->shown.vertex_count += count;
}

static bool add_face(const face_mesher *mesher, const clv_mesh_piece *piece) {
    clv_buffer_store *store = mesher->job->store;
    const clv_face_info face = clv_level_face(mesher->level, piece->item);
    const clv_face_texture *shown = &mesher->textures[piece->material];
    const bool has_page = piece->light_page != CLV_NONE;
    const uint32_t count = piece->face_indices / 3 + 2;
    clv_corner *corners = CLV_ALLOC(&mesher->job->scratch, clv_corner, count);
    if (!corners || (has_page && !add_lightmap(mesher, piece->item, &face))) return false;
    clv_face_corners(mesher->level, piece->item, corners);
    if (count > face.corner_count) fan_from_middle(corners, face.corner_count);

    /* Whole repeats are taken off, to leave floats their precision. A warp has another period. */
    const double across = (double)shown->scale[0] / shown->info.width,
                 down = (double)shown->scale[1] / shown->info.height;
    const double s = shown->warp != 0 ? 0 : floor(corners->s * across),
                 t = shown->warp != 0 ? 0 : floor(corners->t * down);
    const clv_atlas_rect *light = &mesher->lightmaps[piece->item];
    const float size = (float)store->shown.light.width;
    const uint8_t shade = shade_of(&face, shown);
    for (uint32_t i = 0; i < count; i++)
        store->vertices[store->shown.vertex_count + i] = (clv_buffer_vertex){
            .position = corners[i].position,
            .normal = face.normal,
            .s = (float)(corners[i].s * across - s),
            .t = (float)(corners[i].t * down - t),
            .light_s = has_page ? ((float)light->x + 0.5f + corners[i].light_s) / size : 0,
            .light_t = has_page ? ((float)light->y + 0.5f + corners[i].light_t) / size : 0,
            .colour = {shade, shade, shade, UINT8_MAX},
            .styles = {face.styles[0], face.styles[1], face.styles[2], face.styles[3]},
            .light_page = (uint16_t)(has_page ? light->page : 0),
            .layer_width = (uint16_t)face.light_width,
            .layer_count = (uint16_t)(has_page ? face.style_count : 0),
            .material = piece->material,
            .model = piece->model,
        };
    add_fan(store, piece->item, count);
    return true;
}

/* ---- the whole ---- */

/* Lists the faces that are drawn, and returns how many vertices they have. */
static uint64_t list_pieces(face_mesher *mesher, const uint32_t *face_models) {
    const clv_level *level = mesher->level;
    uint64_t vertex_count = 0;
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_face_info face = clv_level_face(level, i);
        const uint32_t tile = clv_tile_of_face(level, i, face.texture),
                       material = tile < level->materials.count ? tile : level->materials.count;
        const clv_face_texture *shown = &mesher->textures[material];
        const bool is_hidden =
            shown->info.flags & CLV_TEXTURE_HIDDEN && shown->info.surface != CLV_SURFACE_SKY;
        if (is_hidden || face.corner_count < 3) continue;
        const uint32_t count = count_fan(level, &level->faces.at[i]);
        vertex_count += count;
        mesher->pieces[mesher->piece_count++] =
            (clv_mesh_piece){face_models[i], material, CLV_NONE, CLV_NONE, i, {i, 1}, 3 * (count - 2)};
        if (face.style_count && !shown->is_unlit)
            mesher->lightmaps[i] =
                (clv_atlas_rect){.width = face.light_width * face.style_count, .height = face.light_height};
    }
    return vertex_count;
}

static bool pack_lightmaps(face_mesher *mesher) {
    clv_mesh_job *job = mesher->job;
    clv_atlas atlas;
    if (!clv_atlas_pack(&job->scratch, mesher->lightmaps, mesher->level->faces.count, &atlas))
        return CLV_OUT_OF_MEMORY(job->error, mesher->level->name);
    if (clv_atlas_bytes(atlas) > CLV_MAX_BUFFER_BYTES)
        return clv_fail_as_too_large(mesher->level, "lightmaps", job->error);
    for (clv_mesh_piece *piece = mesher->pieces; piece < mesher->pieces + mesher->piece_count; piece++)
        if (mesher->lightmaps[piece->item].width) piece->light_page = mesher->lightmaps[piece->item].page;
    mesher->luxels = CLV_ZEROED(job->bulk, uint8_t, (size_t)clv_atlas_bytes(atlas));
    job->store->shown.light = (clv_light_atlas){
        mesher->luxels, atlas.size,     atlas.size,
        atlas.pages,    CLV_FULL_LIGHT, .is_hdr = job->options->hdr && mesher->level->hdr_light.count};
    return mesher->luxels || CLV_OUT_OF_MEMORY(job->error, mesher->level->name);
}

bool clv_mesh_faces(clv_mesh_job *job) {
    const clv_level *level = job->level;
    const uint32_t faces = level->faces.count, materials = level->materials.count + 1;
    face_mesher mesher = {job, level, CLV_ALLOC(&job->scratch, clv_face_texture, materials),
                          CLV_ALLOC(&job->scratch, clv_mesh_piece, faces),
                          .lightmaps = CLV_ZEROED(&job->scratch, clv_atlas_rect, faces)};
    uint32_t *face_models = CLV_ZEROED(&job->scratch, uint32_t, faces);
    if (job->scratch.exhausted) return CLV_OUT_OF_MEMORY(job->error, level->name);
    for (uint32_t i = 0; i < materials; i++)
        mesher.textures[i] = clv_face_texture_of(level, job->options->looks, i);
    for (uint32_t model = 1; model < level->models.count; model++) {
        const clv_range own = level->models.at[model].faces;
        for (uint32_t i = 0; i < own.count; i++) face_models[own.first + i] = model;
    }
    const uint64_t vertex_count = list_pieces(&mesher, face_models);
    if (vertex_count > CLV_MAX_BUFFER_BYTES / sizeof(clv_buffer_vertex))
        return clv_fail_as_too_large(level, "vertices", job->error);
    if (!pack_lightmaps(&mesher) || !clv_lay_out_batches(job, mesher.pieces, mesher.piece_count))
        return false;
    job->store->vertices = CLV_ALLOC(job->bulk, clv_buffer_vertex, (size_t)vertex_count);
    job->store->tiles = mesher.tiles = CLV_ALLOC(job->bulk, clv_light_tile, mesher.piece_count);
    bool done = job->store->vertices && mesher.tiles;
    const clv_mark mark = clv_arena_mark(&job->scratch);
    for (uint32_t i = 0; done && i < mesher.piece_count; i++, clv_arena_rewind(&job->scratch, mark))
        done = add_face(&mesher, &mesher.pieces[i]);
    return done || CLV_OUT_OF_MEMORY(job->error, level->name);
}
