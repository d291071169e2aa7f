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
        const double texel = clv_texel(level->mappings.at[found->mapping].axes[axis], clv_narrow(point));
        place[axis] = fmin(fmax(texel / 16 - lightmap->first[axis], 0),
                           (axis ? lightmap->height : lightmap->width) - 1);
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
