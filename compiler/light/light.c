/* The light stage: from a level's entities and faces to its light lumps. */
#include "light/light.h"

#include "base/text.h"
#include "keys.h"
#include "light/names.h"
#include "light/reuse.h"
#include "light/texinfo_file.h"

#include <string.h>

static bool has_any_light(const clv_lighting *job) {
    bool any = job->sources.lamps.count || job->sources.suns.count;
    for (uint32_t i = 0; !any && i < job->level->faces.count; i++) {
        const clv_face_rules *rules = job->patches.at[i].rules;
        any = rules && rules->minlight.x + rules->minlight.y + rules->minlight.z > 0;
    }
    return any;
}

static clv_vec mean_colour(clv_arena *arena, const clv_level *level, uint32_t texture,
                           const clv_palette *palette) {
    const clv_texture_info info = clv_level_texture(level, texture);
    const clv_mark mark = clv_arena_mark(arena);
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * info.width * info.height);
    clv_vec sum = clv_xyz(0, 0, 0);
    double weight = 0;
    if (rgba) clv_texture_pixels(level, texture, palette, rgba);
    for (const uint8_t *pixel = rgba; rgba && pixel < rgba + (size_t)4 * info.width * info.height;
         pixel += 4) {
        sum = clv_along(sum, clv_xyz(pixel[0], pixel[1], pixel[2]), pixel[3]);
        weight += pixel[3];
    }
    clv_arena_rewind(arena, mark);
    return clv_scale(sum, 1 / (UINT8_MAX * clv_max(weight, 1)));
}

/* Mid grey, with as much of each texture's colour as _bouncecolorscale asks. */
static bool find_albedos(clv_arena *arena, clv_lighting *job) {
    const clv_level *level = job->level;
    const double tinted = job->settings.bounces ? job->settings.bounce_colour : 0, grey = (1 - tinted) / 2;
    clv_palette found;
    const bool seeks = tinted > 0 && !level->palette.count;
    if (seeks && !clv_find_palette(job->reporter->file, job->reporter->options, &found, job->reporter->error))
        return false;
    clv_vec3 *albedos = CLV_ALLOC(arena, clv_vec3, (size_t)level->textures.count + 1);
    for (uint32_t i = 0; albedos && i <= level->textures.count; i++)
        albedos[i] = clv_narrow(clv_along(
            clv_xyz(grey, grey, grey),
            tinted > 0 ? mean_colour(arena, level, i, seeks ? &found : NULL) : clv_xyz(0, 0, 0), tinted));
    job->albedos = albedos;
    return albedos || CLV_NO_MEMORY(job->reporter);
}

/* A door's hidden edge shows once it moves, so it gets the mean steady light of the rest. */
static void light_buried_faces(clv_arena *arena, clv_lightmap *lightmaps, clv_range faces) {
    uint64_t sums[3] = {0}, count = 0;
    for (const clv_lightmap *map = lightmaps + faces.first; map < lightmaps + faces.first + faces.count;
         map++) {
        count += map->buried ? 0 : map->luxels;
        for (uint32_t i = 0; !map->buried && map->style_count && !map->styles[0] && i < 3 * map->luxels; i++)
            sums[i % 3] += map->rgb[i];
    }
    for (clv_lightmap *map = lightmaps + faces.first; count && map < lightmaps + faces.first + faces.count;
         map++) {
        if (!map->buried || sums[0] + sums[1] + sums[2] < count) continue;
        uint8_t *rgb = CLV_ALLOC(arena, uint8_t, (size_t)3 * map->luxels);
        if (!rgb) return;
        for (uint32_t i = 0; i < 3 * map->luxels; i++) rgb[i] = (uint8_t)(sums[i % 3] / count);
        *map = (clv_lightmap){.luxels = map->luxels, .style_count = 1, .rgb = rgb, .buried = true};
    }
}

static void warn_of_dropped_lights(clv_arena *arena, const clv_lighting *job, const clv_lightmap *lightmaps) {
    const clv_level *level = job->level;
    clv_range *faces = CLV_ZEROED(arena, clv_range, level->entities.count); /* one of them, and how many */
    for (uint32_t face = 0; faces && face < level->faces.count; face++)
        CLV_EACH (const uint32_t, entity, lightmaps[face].dropped)
            faces[*entity] = (clv_range){face, faces[*entity].count + 1};
    for (uint32_t i = 0; faces && i < level->entities.count; i++) {
        if (!faces[i].count) continue;
        clv_vec origin;
        const clv_entity *entity = &level->entities.at[i];
        const clv_vec3 near = clv_to_tenths(clv_winding_centre(job->patches.at[faces[i].first].outline));
        clv_warn(job->reporter, clv_entity_place(entity, &origin),
                 "let fewer styles of light reach one place",
                 "%s of style %g is left off %u face%s that four brighter styles reach, such as the one "
                 "around (%g %g %g)",
                 i ? clv_classname(entity) : "light", i ? clv_light_number(entity, "style", 0) : 0,
                 faces[i].count, faces[i].count > 1 ? "s" : "", near.x, near.y, near.z);
    }
}

static void warn_of_huge_faces(const clv_lighting *job, const clv_lightmap *lightmaps) {
    uint32_t count = 0, first = 0;
    for (uint32_t face = job->level->faces.count; face--;) {
        if (lightmaps[face].luxels || !clv_wants_lightmap(&job->patches, face)) continue;
        count++;
        first = face;
    }
    if (!count) return;
    const clv_vec centre = clv_winding_centre(job->patches.at[first].outline);
    clv_warn(job->reporter, (clv_place){0, &centre},
             "let the compiler subdivide faces, or scale the texture up",
             "%u face%s left dark for being over 256 luxels across, such as one of %s", count,
             count > 1 ? "s are" : " is", clv_patch_texture(&job->patches, first));
}

/* What another compiler stored about the old lightmaps would not fit the new. */
static void forget_old_light(clv_level *level) {
    static const char *const stale[] = {"RGBLIGHTING", "LIGHTINGDIR",  "LIGHTING_E5BGR9",
                                        "LMSHIFT",     "LMOFFSET",     "LMSTYLE",
                                        "LMSTYLE16",   "DECOUPLED_LM", "LIGHTGRID_OCTREE"};
    uint32_t kept = 0;
    CLV_EACH (const clv_extra_lump, lump, level->extra_lumps) {
        bool fits = true;
        for (size_t i = 0; i < CLV_COUNT_OF(stale); i++)
            fits &= strncmp(lump->name, stale[i], sizeof lump->name) != 0;
        if (fits) level->extra_lumps.at[kept++] = *lump;
    }
    level->extra_lumps.count = kept;
    level->light = level->rgb_light = (clv_bytes){0};
    CLV_EACH (clv_face, face, level->faces) {
        face->light = CLV_NONE;
        memset(face->styles, CLV_NO_STYLE, sizeof face->styles);
    }
}

static bool store(clv_level *level, const clv_lightmap *lightmaps) {
    size_t total = 1;
    for (uint32_t i = 0; i < level->faces.count; i++)
        total += (size_t)lightmaps[i].luxels * lightmaps[i].style_count;
    if (!CLV_RESERVE(&level->arena, level->light, total) ||
        !CLV_RESERVE(&level->arena, level->rgb_light, 3 * total))
        return false;
    uint8_t *grey = level->light.at, *colour = level->rgb_light.at;
    bool coloured = false;
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_lightmap *map = &lightmaps[i];
        const size_t size = (size_t)3 * map->luxels * map->style_count;
        if (!size) continue;
        level->faces.at[i].light = (uint32_t)(grey - level->light.at);
        memcpy(level->faces.at[i].styles, map->styles, map->style_count);
        memcpy(colour, map->rgb, size);
        for (const uint8_t *end = colour + size; colour < end; colour += 3) {
            *grey++ = clv_grey(colour);
            coloured |= colour[0] != colour[1] || colour[0] != colour[2];
        }
    }
    if (grey == level->light.at) *grey++ = 0; /* the lights reach nothing, and the level is dark */
    level->light.count = (uint32_t)(grey - level->light.at);
    level->rgb_light.count = coloured ? 3 * level->light.count : 0;
    return true;
}

static bool paint(clv_arena *arena, clv_level *level, clv_lighting *job) {
    clv_lightmap *lightmaps = CLV_ZEROED(arena, clv_lightmap, level->faces.count);
    if (!lightmaps || !clv_casters_make(arena, &job->patches, &job->casters)) return false;
    clv_shelf shelf = clv_recall_lightmaps(arena, job, lightmaps);
    CLV_WIDE_PICK(clv_paint_level, job->reporter->options->portable_kernels)(arena, job, lightmaps);
    clv_keep_lightmaps(&shelf, job, lightmaps, !arena->exhausted);
    if (arena->exhausted) return false;
    for (uint32_t model = 1; model < level->models.count; model++)
        light_buried_faces(arena, lightmaps, level->models.at[model].faces);
    warn_of_dropped_lights(arena, job, lightmaps);
    warn_of_huge_faces(job, lightmaps);
    return !arena->exhausted && store(level, lightmaps);
}

static bool light_with_groups(clv_level *level, const clv_light_groups *groups, clv_reporter *reporter) {
    clv_arena arena = {0};
    clv_lighting job = {.level = level, .reporter = reporter};
    const clv_entity *world = level->entities.count ? level->entities.at : &(clv_entity){0};
    const clv_span text = {groups->text.at, groups->text.count};
    clv_entities keys = {0};
    bool done = (!text.size || clv_entities_parse(&arena, text, reporter->file, &keys, reporter->error)) &&
                ((clv_assign_styles(level, reporter) &&
                  clv_light_settings_read(&arena, world, &reporter->options->light, &job.settings) &&
                  clv_patches_make(&arena, level, &job.settings, &groups->of_mapping, &keys, &job.patches) &&
                  clv_sources_read(&arena, &job.patches, &job.settings, &job.sources)) ||
                 CLV_NO_MEMORY(reporter)) &&
                find_albedos(&arena, &job);
    if (done) forget_old_light(level);
    done = done && (!has_any_light(&job) || paint(&arena, level, &job) || CLV_NO_MEMORY(reporter));
    clv_arena_free(&arena);
    if (done)
        clv_stage_done(reporter, "light",
                       (clv_count[]){{"lamps", job.sources.lamps.count},
                                     {"suns", job.sources.suns.count},
                                     {"luxels", level->light.count},
                                     {job.reused ? "faces reused" : NULL, job.reused},
                                     {0}});
    return done;
}

bool clv_compute_light(clv_level *level, clv_reporter *reporter) {
    return light_with_groups(level, &level->light_groups, reporter);
}

bool clv_save_lit(const clv_level *level, const char *bsp_path, clv_error *error) {
    static const uint8_t header[] = {'Q', 'L', 'I', 'T', 1, 0, 0, 0};
    const clv_span pieces[] = {{header, sizeof header}, {level->rgb_light.at, level->rgb_light.count}};
    clv_arena arena = {0};
    const char *path = clv_with_extension(&arena, bsp_path, ".lit");
    bool done = path || CLV_OUT_OF_MEMORY(error, bsp_path);
    if (done)
        done = level->rgb_light.count ? clv_write_file(path, pieces, CLV_COUNT_OF(pieces), error)
                                      : clv_remove_file(path, error);
    clv_arena_free(&arena);
    return done;
}

/* The keys of a level that Cleave compiled were checked then. */
static void check_keys(const clv_level *level, clv_reporter *reporter) {
    for (uint32_t i = 0; i < level->entities.count; i++) {
        clv_vec point = clv_xyz(0, 0, 0);
        const uint32_t model = clv_entity_model(level, i);
        if (!clv_entity_origin(&level->entities.at[i], &point) && model != CLV_NONE) {
            const clv_bounds bounds = clv_widen_box(level->models.at[model].inset_bounds);
            point = clv_bounds_centre(&bounds);
        }
        clv_check_keys(&level->entities.at[i], (clv_place){0, &point}, reporter);
    }
}

bool clv_light_file(const char *bsp_path, const clv_compile_options *options, clv_error *error) {
    clv_reporter reporter = clv_reporter_start(options, bsp_path, error);
    clv_level *level = clv_level_read(bsp_path, error);
    if (!level) return false;
    clv_light_groups groups = level->light_groups;
    const bool is_ours = level->elements.count || groups.of_mapping.count;
    if (!is_ours) check_keys(level, &reporter);
    const bool done = (is_ours || clv_texinfo_file_read(level, bsp_path, &groups, error)) &&
                      light_with_groups(level, &groups, &reporter) &&
                      clv_level_save(level, bsp_path, error) && clv_save_lit(level, bsp_path, error);
    clv_level_free(level);
    return done;
}
