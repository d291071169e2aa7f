#include "support/lit_maps.h"

#include "level/faces.h"

void add_keys(map *source, const char *keys) {
    while (*keys) {
        const int name = (int)strcspn(keys, "="), whole = (int)strcspn(keys, ",");
        add_text(source, "\"%.*s\" \"%.*s\"\n", name, keys, whole - name - 1, keys + name + 1);
        keys += whole + (keys[whole] == ',');
    }
}

void add_light(map *source, clv_vec origin, const char *keys) {
    add_point(source, "light", origin);
    add_keys(source, keys);
}

map *lit_room(const char *top, const char *world_keys) {
    map *source = map_new();
    source->options.light.enabled = true;
    source->options.vis = CLV_VIS_NONE;
    add_keys(source, world_keys);
    add_room(source, V(-256, -256, 0), V(256, 256, 272));
    add_box(source, V(-256, -256, 256), V(256, 256, 272), top);
    return source;
}

double face_light(const clv_level *level, uint32_t face, clv_vec point, uint32_t style, int channel) {
    const clv_face *found = &level->faces.at[face];
    const clv_lightmap *lightmap = &level->lightmaps.at[face];
    const uint8_t *slot = memchr(lightmap->styles, (int)style, CLV_FACE_STYLES);
    if (!slot) return 0;
    double place[2], sum = 0;
    for (int axis = 0; axis < 2; axis++) {
        const double luxel =
            lightmap == clv_plain_lightmap(level, face)
                ? clv_texel(level->mappings.at[found->mapping].axes[axis], clv_narrow(point)) / 16
                : clv_texel(lightmap->axes[axis], clv_narrow(point));
        place[axis] =
            fmin(fmax(luxel - lightmap->first[axis], 0), (axis ? lightmap->height : lightmap->width) - 1);
    }
    for (int corner = 0; corner < 4; corner++) {
        const double s = floor(place[0]) + (corner & 1), t = floor(place[1]) + (corner >> 1);
        const double weight = (1 - fabs(s - place[0])) * (1 - fabs(t - place[1]));
        const size_t at =
            lightmap->first_sample +
            (size_t)(s + lightmap->width * (t + lightmap->height * (double)(slot - lightmap->styles)));
        if (weight > 0)
            sum +=
                weight * (channel == GREY || !level->rgb_light.count ? level->light.at[at]
                                                                     : level->rgb_light.at[3 * at + channel]);
    }
    return sum;
}

double light_at(const clv_level *level, clv_vec point, clv_vec normal, uint32_t style, int channel) {
    double distance = 0;
    const uint32_t face =
        first_face(level, clv_along(point, normal, 0.25), clv_scale(normal, -1), -0.01, &distance);
    if (face == CLV_NONE || distance > 0.5) fail_msg("no face is at (%g %g %g)", point.x, point.y, point.z);
    return face_light(level, face, point, style, channel);
}

double model_light(const clv_level *level, clv_vec point, clv_vec normal) {
    const clv_range faces = level->models.at[1].faces;
    for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
        const clv_face *face = &level->faces.at[i];
        if (clv_dot(clv_node_plane(level, face->plane).normal, normal) * (face->flipped ? -1 : 1) > 0.99)
            return face_light(level, i, point, 0, GREY);
    }
    return -1;
}

void add_slab(map *source, const char *classname, const char *keys, const char *texture, double z) {
    add_entity(source, classname);
    add_keys(source, keys);
    add_box(source, V(-100, -100, z), V(100, 100, z + 8), texture);
}

clv_level *paint_and_relight(map *source, const char *texture, const uint8_t quarters[4]) {
    enum { SIZE = 64 };
    clv_level *level = source->level;
    uint8_t *pixels = CLV_ALLOC(&level->arena, uint8_t, (size_t)SIZE * SIZE);
    for (int i = 0; i < SIZE * SIZE; i++)
        pixels[i] = quarters[(i % SIZE >= SIZE / 2) + 2 * (i >= SIZE * SIZE / 2)];
    CLV_EACH (clv_material, material, level->materials)
        if (strcmp(material->name, texture) == 0)
            material->texture = (clv_texture){SIZE, SIZE, {pixels, pixels, pixels, pixels}, NULL};
    static const uint8_t colours[sizeof(clv_palette)] = {0, 0, 0, 255, 0,   0,   0,  255,
                                                         0, 0, 0, 255, 255, 255, 255};
    clv_palette palette;
    memcpy(&palette, colours, sizeof palette);
    level->palette.count = 0;
    assert_true(CLV_PUSH(&level->arena, level->palette, palette));
    const char *path = scratch_path("painted.bsp");
    assert_true(clv_level_save(level, path, NULL) && clv_light_file(path, &source->options, NULL));
    return clv_level_load(path, NULL);
}
