#include "formats/common/light_lumps.h"

#include "base/error.h"
#include "formats/common/grid_lump.h"
#include "formats/common/records.h"

#include <string.h>

#define COLOURS "RGBLIGHTING"
#define HDR "LIGHTING_E5BGR9"
#define DIRECTIONS "LIGHTINGDIR"
#define DECOUPLED "DECOUPLED_LM"
#define SHIFTS "LMSHIFT"
#define OFFSETS "LMOFFSET"
#define STYLES "LMSTYLE"
#define WIDE_STYLES "LMSTYLE16"

typedef struct {
    uint16_t width, height;
    uint32_t first_sample;
    float axes[2][4];
} decoupled_record;

_Static_assert(sizeof(decoupled_record) == 40, "it is written as it is in memory");

bool clv_describes_light(const clv_extra_lump *lump) {
    static const char *const beginnings[] = {COLOURS, "LIGHTING", "LIGHTGRID", DECOUPLED,
                                             SHIFTS,  "LMSCALE",  OFFSETS,     STYLES};
    for (size_t i = 0; i < CLV_COUNT_OF(beginnings); i++)
        if (strncmp(lump->name, beginnings[i], strlen(beginnings[i])) == 0) return true;
    return false;
}

/* ---- reading ---- */

/* Empty where the file has no such lump. */
static clv_span bytes_of(const clv_level *level, const char *name) {
    const clv_extra_lump *lump = clv_find_lump(&level->extra_lumps, name);
    return lump ? lump->bytes : (clv_span){0};
}

/* A lump that does not fit the samples is left among the extra ones, and ignored as engines ignore it. */
static void take_samples(clv_level *level, const char *name, bool (*take)(clv_level *, clv_span)) {
    clv_extra_lumps *lumps = &level->extra_lumps;
    const clv_extra_lump *lump = clv_find_lump(lumps, name);
    if (!lump || !take(level, lump->bytes)) return;
    const size_t index = (size_t)(lump - lumps->at);
    memmove(lumps->at + index, lump + 1, (--lumps->count - index) * sizeof *lump);
}

/* A file that has only colours gets grey in memory, by which all else counts its samples. */
static bool read_samples(clv_level *level) {
    const size_t colours = bytes_of(level, COLOURS).size, hdr = bytes_of(level, HDR).size;
    const size_t count = colours && colours % 3 == 0 ? colours / 3 : hdr % 4 ? 0 : hdr / 4;
    const bool lacks_grey = !level->light.count && count;
    if (lacks_grey) {
        level->light = (clv_bytes){CLV_ZEROED(&level->arena, uint8_t, count), (uint32_t)count, 0};
        level->light_storage |= CLV_OMITS_GREY;
        if (!level->light.at) return false;
    }
    take_samples(level, COLOURS, clv_take_rgb_light);
    take_samples(level, HDR, clv_take_hdr_light);
    take_samples(level, DIRECTIONS, clv_take_light_directions);
    for (size_t i = 0; lacks_grey && i < count; i++) {
        uint8_t rgb[3];
        clv_sample_bytes(level, i, rgb);
        level->light.at[i] = clv_brightest(rgb);
    }
    return !level->arena.exhausted;
}

/* Each face has one record in the lump, or else any one number of them. */
static bool check_size(const clv_level *level, const char *name, size_t record, bool just_one,
                       clv_error *error) {
    const size_t size = bytes_of(level, name).size, least = record * level->faces.count;
    return !size || (just_one ? size == least : size % least == 0) ||
           CLV_BAD_INPUT(error, level->name, 0,
                         "the file is damaged: its %s lump of %zu bytes does not fit its %u faces", name,
                         size, level->faces.count);
}

/* A face's first layers, as far as their styles fit a byte. */
static void read_styles(clv_level *level, clv_span lump, size_t width) {
    const size_t each = lump.size / width / level->faces.count;
    for (size_t face = 0; face < level->faces.count; face++) {
        uint8_t *styles = level->lightmaps.at[face].styles;
        memset(styles, CLV_NO_STYLE, CLV_FACE_STYLES);
        for (size_t i = 0; i < each && i < CLV_FACE_STYLES; i++) {
            uint16_t style = 0;
            memcpy(&style, lump.data + (face * each + i) * width, width);
            if (style >= CLV_NO_STYLE) break;
            styles[i] = (uint8_t)style;
        }
    }
}

/* A face with no samples is left for clv_lay_out_lightmaps: its record may hold anything. */
static void read_decoupled(clv_level *level, clv_span lump) {
    for (size_t face = 0; face < level->faces.count; face++) {
        clv_lightmap *lightmap = &level->lightmaps.at[face];
        decoupled_record record;
        memcpy(&record, lump.data + face * sizeof record, sizeof record);
        lightmap->first_sample = record.width && record.height ? record.first_sample : CLV_NONE;
        if (lightmap->first_sample == CLV_NONE || !clv_style_count(lightmap)) continue;
        lightmap->width = record.width;
        lightmap->height = record.height;
        memcpy(lightmap->axes, record.axes, sizeof record.axes);
    }
}

/* False when memory runs out. */
static bool set_plain_aside(clv_level *level) {
    level->plain_lightmaps.at =
        clv_duplicate(&level->arena, level->lightmaps.at, level->faces.count * sizeof(clv_lightmap));
    if (!level->plain_lightmaps.at) return false;
    level->plain_lightmaps.count = level->faces.count;
    level->light_storage |= CLV_DENSITY_AS_READ;
    return true;
}

static bool read_densities(clv_level *level, clv_error *error) {
    const uint32_t faces = level->faces.count;
    const clv_span decoupled = bytes_of(level, DECOUPLED), shifts = bytes_of(level, SHIFTS),
                   offsets = bytes_of(level, OFFSETS), styles = bytes_of(level, STYLES),
                   wide_styles = bytes_of(level, WIDE_STYLES);
    if (!faces || !(decoupled.size | shifts.size | offsets.size | styles.size | wide_styles.size))
        return true;
    if (!check_size(level, DECOUPLED, sizeof(decoupled_record), true, error) ||
        !check_size(level, SHIFTS, 1, true, error) || !check_size(level, OFFSETS, 4, true, error) ||
        !check_size(level, STYLES, 1, false, error) || !check_size(level, WIDE_STYLES, 2, false, error))
        return false;
    if (!set_plain_aside(level)) return CLV_OUT_OF_MEMORY(error, level->name);
    if (wide_styles.size || styles.size)
        read_styles(level, wide_styles.size ? wide_styles : styles, wide_styles.size ? 2 : 1);
    if (decoupled.size) {
        read_decoupled(level, decoupled);
        return true;
    }
    for (size_t face = 0; offsets.size && face < faces; face++)
        level->lightmaps.at[face].first_sample = clv_word_at(offsets, 4 * face);
    return !shifts.size || clv_bytes_append(&level->arena, &level->luxel_shifts, shifts.data, shifts.size) ||
           CLV_OUT_OF_MEMORY(error, level->name);
}

bool clv_light_lumps_read(clv_level *level, clv_error *error) {
    const clv_span grid = bytes_of(level, CLV_GRID_LUMP);
    return (read_samples(level) || CLV_OUT_OF_MEMORY(error, level->name)) && read_densities(level, error) &&
           (!grid.size || clv_grid_lump_read(level, grid, error));
}

/* How far the samples that lightmaps of this density would have are from those that there are. */
static double misfit_of(const clv_level *level, uint32_t texels) {
    double samples = 0;
    for (uint32_t face = 0; face < level->faces.count; face++) {
        clv_lightmap lightmap = level->lightmaps.at[face];
        if (lightmap.first_sample != CLV_NONE && clv_lay_out_lightmap(level, face, texels, &lightmap))
            samples += (double)lightmap.width * lightmap.height * clv_style_count(&lightmap);
    }
    return fabs(samples - level->light.count);
}

bool clv_read_scale_key(clv_level *level, uint32_t usual_texels) {
    float texels = 0;
    if (level->plain_lightmaps.count || !level->light.count ||
        !(clv_entity_numbers(level, 0, "_lightmap_scale", &texels, 1) ||
          clv_entity_numbers(level, 0, "lightmap_scale", &texels, 1)))
        return true;
    const uint8_t shift = clv_luxel_shift(texels);
    if (misfit_of(level, 1u << shift) >= misfit_of(level, usual_texels)) return true;
    for (uint32_t face = 0; face < level->faces.count; face++)
        CLV_PUSH(&level->arena, level->luxel_shifts, shift);
    return set_plain_aside(level) && !level->arena.exhausted;
}

/* ---- writing ---- */

static void add_lump(clv_arena *arena, clv_extra_lumps *lumps, const char *name, const void *data,
                     size_t size) {
    clv_extra_lump lump = {.bytes = {data, size}, .describes_light = true};
    memcpy(lump.name, name, strlen(name) + 1);
    if (data && size) CLV_PUSH(arena, *lumps, lump);
}

static void add_shifts(clv_arena *arena, const clv_level *level, clv_extra_lumps *lumps) {
    const size_t faces = level->faces.count;
    uint32_t *offsets = CLV_ALLOC(arena, uint32_t, faces);
    uint8_t *styles = CLV_ALLOC(arena, uint8_t, CLV_FACE_STYLES * faces);
    for (size_t face = 0; offsets && styles && face < faces; face++) {
        offsets[face] = level->lightmaps.at[face].first_sample;
        memcpy(styles + CLV_FACE_STYLES * face, level->lightmaps.at[face].styles, CLV_FACE_STYLES);
    }
    add_lump(arena, lumps, SHIFTS, level->luxel_shifts.at, faces);
    add_lump(arena, lumps, OFFSETS, offsets, faces * sizeof *offsets);
    add_lump(arena, lumps, STYLES, styles, CLV_FACE_STYLES * faces);
}

static void add_decoupled(clv_arena *arena, const clv_level *level, clv_extra_lumps *lumps) {
    decoupled_record *records = CLV_ALLOC(arena, decoupled_record, level->faces.count);
    for (uint32_t face = 0; records && face < level->faces.count; face++) {
        const clv_lightmap *lightmap = &level->lightmaps.at[face];
        decoupled_record *record = &records[face];
        *record =
            (decoupled_record){lightmap->width, lightmap->height, .first_sample = lightmap->first_sample};
        if (!lightmap->width) continue;
        memcpy(record->axes, lightmap->axes, sizeof record->axes);
        for (uint32_t axis = 0; axis < 2; axis++) record->axes[axis][3] -= lightmap->first[axis];
    }
    add_lump(arena, lumps, DECOUPLED, records, level->faces.count * sizeof *records);
}

/* Those that stay among the extra lumps once read come first, so that a file is saved again as it was. */
clv_extra_lumps clv_light_lumps_of(clv_arena *arena, const clv_level *level) {
    clv_extra_lumps lumps = {0};
    if (level->plain_lightmaps.count && !(level->light_storage & CLV_DENSITY_AS_READ))
        (level->luxel_shifts.count ? add_shifts : add_decoupled)(arena, level, &lumps);
    if (level->light_grid.shape.count && !level->light_grid.samples.count &&
        !bytes_of(level, CLV_GRID_LUMP).size) {
        const clv_span grid = clv_grid_lump_of(arena, level);
        add_lump(arena, &lumps, CLV_GRID_LUMP, grid.data, grid.size);
    }
    add_lump(arena, &lumps, COLOURS, level->rgb_light.at, level->rgb_light.count);
    add_lump(arena, &lumps, HDR, level->hdr_light.at, level->hdr_light.count * sizeof *level->hdr_light.at);
    add_lump(arena, &lumps, DIRECTIONS, level->light_directions.at, level->light_directions.count);
    return lumps;
}

/* A plain lightmap that shares the samples of one of another size is no use. */
static bool has_fallback(const clv_level *level) {
    bool any = !level->plain_lightmaps.count;
    for (uint32_t face = 0; face < level->plain_lightmaps.count; face++) {
        const clv_lightmap *own = &level->lightmaps.at[face], *plain = &level->plain_lightmaps.at[face];
        if (plain->first_sample == CLV_NONE) continue;
        if (plain->first_sample == own->first_sample && plain->width != own->width) return false;
        any = true;
    }
    return any && !(level->light_storage & CLV_OMITS_GREY);
}

const char *clv_misfit_light_lump(const clv_level *level) {
    static const char *const names[] = {COLOURS, HDR, DIRECTIONS};
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++)
        if (bytes_of(level, names[i]).size) return names[i];
    return NULL;
}

uint32_t clv_light_kinds(const clv_level *level) {
    const bool is_new = level->plain_lightmaps.count && !(level->light_storage & CLV_DENSITY_AS_READ);
    const bool is_decoupled = is_new ? !level->luxel_shifts.count : bytes_of(level, DECOUPLED).size > 0;
    uint32_t kinds = 0;
    if (level->rgb_light.count) kinds |= CLV_LIGHT_COLOURED;
    if (level->hdr_light.count) kinds |= CLV_LIGHT_HDR;
    if (level->light_directions.count) kinds |= CLV_LIGHT_DIRECTIONS;
    if (level->light_grid.shape.count) kinds |= CLV_LIGHT_GRID;
    if (level->luxel_shifts.count) kinds |= CLV_LIGHT_SCALED;
    if (is_decoupled) kinds |= CLV_LIGHT_DECOUPLED;
    if (level->light.count && !has_fallback(level)) kinds |= CLV_LIGHT_NO_FALLBACK;
    if (clv_misfit_light_lump(level)) kinds |= CLV_LIGHT_MISFIT;
    return kinds;
}
