#include "gl/mesh.h"

#include <math.h>

typedef struct {
    const clv_level *level;
    clv_arena *scratch;
    clv_gl_mesh *mesh;
    uint32_t texture_count;
    clv_tile *textures;  /* one more than the level has, for faces that name none */
    clv_tile *lightmaps; /* one more than there are faces: an even grey, for those that have none */
} builder;

static bool pack_textures(builder *build, const clv_palette *palette) {
    const uint32_t count = build->texture_count + 1;
    for (uint32_t i = 0; i < count; i++) {
        const clv_texture_info info = clv_level_texture(build->level, i);
        build->textures[i] = (clv_tile){.width = info.width, .height = info.height};
    }
    if (!clv_atlas_pack(build->scratch, build->textures, count, 1 << CLV_LAST_MIP, &build->mesh->textures))
        return false;
    const clv_mark mark = clv_arena_mark(build->scratch);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *rgba = CLV_ALLOC(build->scratch, uint8_t,
                                  (size_t)4 * build->textures[i].width * build->textures[i].height);
        if (!rgba) return false;
        clv_texture_pixels(build->level, i, palette, rgba);
        clv_atlas_fill(&build->mesh->textures, &build->textures[i], rgba, 4);
        clv_arena_rewind(build->scratch, mark);
    }
    return true;
}

/* Brightest from above, with each direction of wall unlike its neighbours. */
static float shade_of(clv_vec3 normal) {
    return 0.84f + 0.15f * normal.x + 0.07f * normal.y + 0.26f * normal.z;
}

static bool add_face(builder *build, uint32_t index) {
    const clv_face_info face = clv_level_face(build->level, index);
    const clv_surface surface = clv_level_texture(build->level, face.texture).surface;
    const bool lit = face.light_width > 0;
    const clv_tile *texture =
        &build->textures[face.texture < build->texture_count ? face.texture : build->texture_count];
    const clv_tile *light = &build->lightmaps[lit ? index : build->mesh->face_count];
    clv_corner *corners = CLV_ALLOC(build->scratch, clv_corner, face.corner_count);
    uint8_t *rgb = CLV_ALLOC(build->scratch, uint8_t, (size_t)3 * face.light_width * face.light_height);
    if (!corners || !rgb) return false;
    clv_face_corners(build->level, index, corners);
    clv_face_light(build->level, index, rgb);
    if (lit) clv_atlas_fill(&build->mesh->lightmaps, light, rgb, 3);

    const float size = (float)build->mesh->lightmaps.size;
    const float factor =
        lit || surface == CLV_SURFACE_SKY || surface == CLV_SURFACE_LIQUID ? 1 : shade_of(face.normal);
    build->mesh->faces[index].has_holes = surface == CLV_SURFACE_FENCE;
    for (uint32_t i = 0; i < face.corner_count; i++) {
        /* Whole repeats are taken off, to leave floats their precision for the rest. */
        const float s = corners[i].s - (float)texture->width * floorf(corners[0].s / (float)texture->width);
        const float t = corners[i].t - (float)texture->height * floorf(corners[0].t / (float)texture->height);
        build->mesh->vertices[build->mesh->faces[index].first_vertex + i] = (clv_gl_vertex){
            corners[i].position,
            {s, t},
            {((float)light->x + 0.5f + (lit ? corners[i].light_s : 0)) / size,
             ((float)light->y + 0.5f + (lit ? corners[i].light_t : 0)) / size, (float)light->page, factor},
            {(uint16_t)texture->x, (uint16_t)texture->y, (uint16_t)texture->width, (uint16_t)texture->height},
            (uint16_t)texture->page,
            surface == CLV_SURFACE_SKY,
        };
    }
    return true;
}

bool clv_gl_mesh_build(clv_arena *arena, clv_arena *scratch, const clv_level *level,
                       const clv_palette *palette, clv_gl_mesh *mesh) {
    const clv_level_info info = clv_level_describe(level);
    *mesh = (clv_gl_mesh){.faces = CLV_ALLOC(arena, clv_gl_face, info.faces), .face_count = info.faces};
    builder build = {level,
                     scratch,
                     mesh,
                     info.textures,
                     CLV_ALLOC(scratch, clv_tile, (size_t)info.textures + 1),
                     CLV_ALLOC(scratch, clv_tile, (size_t)info.faces + 1)};
    if (!mesh->faces || !build.textures || !build.lightmaps || !pack_textures(&build, palette)) return false;
    for (uint32_t i = 0; i < info.faces; i++) {
        const clv_face_info face = clv_level_face(level, i);
        build.lightmaps[i] = (clv_tile){.width = face.light_width, .height = face.light_height};
        mesh->faces[i] =
            (clv_gl_face){.first_vertex = (uint32_t)mesh->vertex_count, .vertex_count = face.corner_count};
        mesh->vertex_count += face.corner_count;
    }
    build.lightmaps[info.faces] = (clv_tile){.width = 1, .height = 1};
    mesh->vertices =
        CLV_ALLOC(scratch, clv_gl_vertex, mesh->vertex_count < INT32_MAX / 3 ? mesh->vertex_count : SIZE_MAX);
    if (!mesh->vertices || !clv_atlas_pack(scratch, build.lightmaps, info.faces + 1, 0, &mesh->lightmaps))
        return false;
    clv_atlas_fill(&mesh->lightmaps, &build.lightmaps[info.faces], (const uint8_t[]){128, 128, 128}, 3);
    const clv_mark mark = clv_arena_mark(scratch);
    for (uint32_t i = 0; i < info.faces; i++) {
        if (!add_face(&build, i)) return false;
        clv_arena_rewind(scratch, mark);
    }
    return true;
}
