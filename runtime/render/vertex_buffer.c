#include "render/vertex_buffer.h"

#include "base/error.h"
#include "level/level.h"
#include "render/face_textures.h"

#include <cleave/view.h>

#include <math.h>
#include <string.h>

enum { FAN_EXTRA = 2 }; /* the vertices that a face may need besides its corners */

/* Of the vertices, and of the lightmaps. Faces may share edges and samples, so these can be many times
 * the size of the file. */
#define MAX_BYTES ((size_t)INT32_MAX)

typedef struct {
    const clv_level *level;
    const clv_looks *looks;
    clv_arena *scratch;
    clv_gl_mesh *mesh;
    uint32_t texture_count;
    clv_face_info *faces;
    clv_atlas_rect *lightmaps;
} vertex_builder;

/* At the scale of a byte over 255, as the shaders take either. */
static bool add_hdr_lightmap(const vertex_builder *build, uint32_t index) {
    const clv_face_info *face = &build->faces[index];
    const clv_atlas_rect *tile = &build->lightmaps[index];
    const size_t size = build->mesh->lightmaps.size;
    clv_vec3 *colours = CLV_ALLOC(build->scratch, clv_vec3, (size_t)face->light_width * face->light_height);
    for (size_t layer = 0; colours && layer < face->style_count; layer++) {
        clv_face_light_colours(build->level, index, (uint32_t)layer, colours);
        for (size_t i = 0; i < (size_t)face->light_width * face->light_height; i++) {
            const size_t row = (tile->page * size + tile->y + i / face->light_width) * size,
                         column = tile->x + layer * face->light_width + i % face->light_width;
            const uint32_t packed = clv_pack_hdr(
                clv_narrow(clv_scale(clv_widen(colours[i]), (double)CLV_FULL_LIGHT / UINT8_MAX)));
            memcpy(build->mesh->light_rgba + 4 * (row + column), &packed, sizeof packed);
        }
    }
    return colours != NULL;
}

static bool add_lightmap(const vertex_builder *build, uint32_t index) {
    const clv_face_info *face = &build->faces[index];
    const clv_atlas_rect *tile = &build->lightmaps[index];
    const size_t size = build->mesh->lightmaps.size;
    uint8_t *rgb = CLV_ALLOC(build->scratch, uint8_t, (size_t)3 * face->light_width * face->light_height);
    for (size_t layer = 0; rgb && layer < face->style_count; layer++) {
        clv_face_light_layer(build->level, index, (uint32_t)layer, rgb);
        const uint8_t *from = rgb;
        for (uint32_t y = 0; y < face->light_height; y++) {
            const size_t row = (tile->page * size + tile->y + y) * size;
            uint8_t *to = build->mesh->light_rgba + 4 * (row + tile->x + layer * face->light_width);
            for (uint32_t x = 0; x < face->light_width; x++, from += 3, to += 4) memcpy(to, from, 3);
        }
    }
    return rgb != NULL;
}

/* Without a lightmap, walls are brightest from above, and each direction is unlike its neighbours. */
static uint16_t shade_of(const clv_face_info *face, clv_surface surface) {
    if (face->light_width) return 0;
    if (surface == CLV_SURFACE_SKY || surface == CLV_SURFACE_LIQUID) return CLV_FULL_SHADE;
    const float shade = 0.84f + 0.15f * face->normal.x + 0.07f * face->normal.y + 0.26f * face->normal.z;
    return (uint16_t)(fminf(fmaxf(shade, 0), 2) * CLV_FULL_SHADE + 0.5f);
}

/* Where a fan from the first corner would crack, it goes from the middle instead, all the way round.
 * Returns how many corners there are then. */
static uint32_t make_sound_fan(clv_corner *corners, uint32_t count) {
    if (count < 4 ||
        (!clv_is_straight(corners[0].position, corners[1].position, corners[2].position) &&
         !clv_is_straight(corners[count - 2].position, corners[count - 1].position, corners[0].position)))
        return count;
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
    return count + FAN_EXTRA;
}

static bool add_face(const vertex_builder *build, uint32_t index) {
    const clv_face_info *face = &build->faces[index];
    const uint32_t material = clv_tile_of_face(build->level, index, face->texture);
    const clv_face_texture shown = clv_face_texture_of(build->level, build->looks, material);
    const clv_texture_info texture = shown.info;
    if (texture.flags & CLV_TEXTURE_HIDDEN && texture.surface != CLV_SURFACE_SKY) return true;
    clv_corner *corners = CLV_ALLOC(build->scratch, clv_corner, (size_t)face->corner_count + FAN_EXTRA);
    if (!corners || !(build->mesh->has_hdr_light ? add_hdr_lightmap : add_lightmap)(build, index))
        return false;
    clv_face_corners(build->level, index, corners);
    clv_gl_face *made = &build->mesh->faces[index];
    made->surface = (uint8_t)texture.surface;
    if (texture.surface == CLV_SURFACE_LIQUID)
        made->liquid = (uint8_t)clv_material_at(build->level, face->texture)->traits.liquid;
    made->is_translucent = texture.transparency > 0;
    made->moves = shown.flow != 0 || shown.warp != 0;
    made->vertex_count = make_sound_fan(corners, face->corner_count);
    if (!face->corner_count) return true;
    for (uint32_t i = 0; i < made->vertex_count; i++) {
        corners[i].s *= shown.scale[0];
        corners[i].t *= shown.scale[1];
    }

    /* Whole repeats are taken off, to leave floats their precision. A warp has another period. */
    const bool warps = shown.warp != 0;
    const float s = warps ? 0 : (float)texture.width * floorf(corners[0].s / (float)texture.width);
    const float t = warps ? 0 : (float)texture.height * floorf(corners[0].t / (float)texture.height);
    const clv_atlas_rect *light = &build->lightmaps[index];
    const float size = (float)build->mesh->lightmaps.size;
    const uint16_t shade = shown.is_unlit ? CLV_FULL_SHADE : shade_of(face, texture.surface);
    for (uint32_t i = 0; i < made->vertex_count; i++)
        build->mesh->vertices[made->first_vertex + i] = (clv_gl_vertex){
            .position = corners[i].position,
            .texel = {corners[i].s - s, corners[i].t - t},
            .light = {((float)light->x + 0.5f + corners[i].light_s) / size,
                      ((float)light->y + 0.5f + corners[i].light_t) / size},
            .light_page = (uint16_t)light->page,
            .layer_width = (uint16_t)face->light_width,
            .layer_count = (uint16_t)(shown.is_unlit ? 0 : face->style_count),
            .shade = shade,
            .styles = {face->styles[0], face->styles[1], face->styles[2], face->styles[3]},
            .material = material < build->texture_count ? material : build->texture_count,
            .model = made->model,
        };
    return true;
}

static bool fail_as_too_large(const vertex_builder *build, const char *what, clv_error *error) {
    return CLV_BAD_INPUT(error, build->level->name, 0, "its %s are over the renderer's limit of 2 GiB", what);
}

/* Gives each face its place among the vertices and in the atlas. */
static bool lay_out(const vertex_builder *build, clv_error *error) {
    clv_gl_mesh *mesh = build->mesh;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        const clv_face_info face = build->faces[i] = clv_level_face(build->level, i);
        build->lightmaps[i] = (clv_atlas_rect){.width = face.light_width * face.style_count,
                                               .height = face.style_count ? face.light_height : 0};
        mesh->faces[i] = (clv_gl_face){.first_vertex = (uint32_t)mesh->vertex_count};
        mesh->vertex_count += (size_t)face.corner_count + FAN_EXTRA;
        if (mesh->vertex_count > MAX_BYTES / sizeof(clv_gl_vertex))
            return fail_as_too_large(build, "vertices", error);
    }
    for (uint32_t model = 1; model < mesh->model_count; model++) {
        const clv_model_info found = clv_level_model(build->level, model);
        for (uint32_t i = 0; i < found.face_count; i++) mesh->faces[found.first_face + i].model = model;
    }
    if (!clv_atlas_pack(build->scratch, build->lightmaps, mesh->face_count, &mesh->lightmaps))
        return CLV_OUT_OF_MEMORY(error, build->level->name);
    return clv_atlas_bytes(mesh->lightmaps) <= MAX_BYTES || fail_as_too_large(build, "lightmaps", error);
}

/* False when memory runs out. */
static bool add_faces(const vertex_builder *build) {
    clv_gl_mesh *mesh = build->mesh;
    mesh->vertices = CLV_ZEROED(build->scratch, clv_gl_vertex, mesh->vertex_count);
    mesh->light_rgba = CLV_ZEROED(build->scratch, uint8_t, (size_t)clv_atlas_bytes(mesh->lightmaps));
    if (!mesh->vertices || !mesh->light_rgba) return false;
    const clv_mark mark = clv_arena_mark(build->scratch);
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        if (!add_face(build, i)) return false;
        clv_arena_rewind(build->scratch, mark);
    }
    return true;
}

bool clv_gl_mesh_build(clv_arena *arena, clv_arena *scratch, const clv_level *level, const clv_looks *looks,
                       clv_gl_mesh *mesh, clv_error *error) {
    const clv_level_info info = clv_level_describe(level);
    *mesh = (clv_gl_mesh){.faces = CLV_ALLOC(arena, clv_gl_face, info.faces),
                          .face_count = info.faces,
                          .model_count = info.models,
                          .has_hdr_light = info.light_kinds & CLV_LIGHT_HDR};
    const vertex_builder build = {.level = level,
                                  .looks = looks,
                                  .scratch = scratch,
                                  .mesh = mesh,
                                  .texture_count = info.textures,
                                  .faces = CLV_ALLOC(scratch, clv_face_info, info.faces),
                                  .lightmaps = CLV_ALLOC(scratch, clv_atlas_rect, info.faces)};
    if (!mesh->faces || !build.faces || !build.lightmaps) return CLV_OUT_OF_MEMORY(error, level->name);
    return lay_out(&build, error) && (add_faces(&build) || CLV_OUT_OF_MEMORY(error, level->name));
}
