#include "shading/batches.h"

#include "render/bitmaps.h"
#include "render/light_pages.h"

#include <math.h>

/* A surface, with all that parts batches. */
typedef struct {
    float sort;
    uint32_t texture, model, fog, has_light_page, surface;
} batch_key;

typedef struct {
    clv_arena *arena;
    const clv_level *level;
    const clv_looks *looks;
} batcher;

static const clv_look_stage light_filter = {
    .is_lightmap = true, .source = CLV_BLEND_DST_COLOUR, .tcgen = CLV_TCGEN_LIGHTMAP};

/* ---- shaders ---- */

/* The engine's framebuffer has no alpha, and it takes a factor that its OpenGL lacks for ONE. */
static clv_blend_factor usable_factor(clv_blend_factor factor, clv_blend_factor other_colour) {
    if (factor == CLV_BLEND_ZERO || factor == CLV_BLEND_ONE_MINUS_DST_ALPHA) return CLV_BLEND_ZERO;
    const bool by_alpha = factor == CLV_BLEND_SRC_ALPHA || factor == CLV_BLEND_ONE_MINUS_SRC_ALPHA;
    return by_alpha || factor == other_colour || factor == other_colour + 1 ? factor : CLV_BLEND_ONE;
}

static const void *copy_of(clv_arena *arena, const void *items, size_t count, size_t size) {
    return count ? clv_duplicate(arena, items, count * size) : NULL;
}

static clv_look_stage copy_stage(const batcher *job, clv_look_stage stage) {
    uint32_t *frames = CLV_ALLOC(job->arena, uint32_t, stage.frame_count);
    for (uint32_t i = 0; frames && i < stage.frame_count; i++)
        frames[i] = clv_looks_image(job->looks, stage.frames[i]).rgba ? stage.frames[i] : CLV_NONE;
    stage.frames = frames;
    stage.tcmods = copy_of(job->arena, stage.tcmods, stage.tcmod_count, sizeof *stage.tcmods);
    stage.source = usable_factor(stage.source, CLV_BLEND_DST_COLOUR);
    stage.destination = usable_factor(stage.destination, CLV_BLEND_SRC_COLOUR);
    if (stage.source == CLV_BLEND_ZERO && stage.destination == CLV_BLEND_SRC_COLOUR) {
        stage.source = CLV_BLEND_DST_COLOUR; /* the same product, as folding knows it */
        stage.destination = CLV_BLEND_ZERO;
    }
    return stage;
}

/* NULL when memory runs out. */
static const clv_shader *copy_shader(const batcher *job, clv_shader shader) {
    if (shader.stage_count > CLV_MAX_STAGES) shader.stage_count = CLV_MAX_STAGES;
    if (shader.deform_count > CLV_MAX_DEFORMS) shader.deform_count = CLV_MAX_DEFORMS;
    clv_look_stage *stages = CLV_ALLOC(job->arena, clv_look_stage, shader.stage_count);
    for (uint32_t i = 0; stages && i < shader.stage_count; i++) stages[i] = copy_stage(job, shader.stages[i]);
    shader.stages = stages;
    shader.deforms = copy_of(job->arena, shader.deforms, shader.deform_count, sizeof *shader.deforms);
    shader.sky_box = copy_of(job->arena, shader.sky_box, shader.sky_box != NULL, sizeof *shader.sky_box);
    const clv_shader *copy = clv_duplicate(job->arena, &shader, sizeof shader);
    return job->arena->exhausted ? NULL : copy;
}

/* The picture, times the lightmap or else the vertices' light. */
static const clv_shader *plain_shader(const batcher *job, const batch_key *key) {
    const uint32_t image = clv_looks_texture(job->looks, key->texture).image;
    const bool is_sky = clv_level_texture(job->level, key->texture).surface == CLV_SURFACE_SKY;
    const clv_look_stage stages[] = {{&image, 1, .writes_depth = true, .source = CLV_BLEND_ONE,
                                      .rgb = key->has_light_page || is_sky ? CLV_TINT_ONE : CLV_TINT_VERTEX},
                                     light_filter};
    return copy_shader(job, (clv_shader){stages, 1 + key->has_light_page, .sort = CLV_SORT_OPAQUE});
}

/* Mid grey in the surface's light, with its shape and its holes. What hides nothing is left out. */
static const clv_shader *light_shader(const batcher *job, const clv_draw_batch *batch) {
    const clv_look_stage *solid = NULL;
    bool by_vertex = false;
    for (uint32_t i = batch->shader->stage_count; i--;) {
        if (batch->shader->stages[i].writes_depth) solid = &batch->shader->stages[i];
        by_vertex |= batch->shader->stages[i].rgb == CLV_TINT_VERTEX;
    }
    clv_look_stage stages[3];
    clv_shader shader = *batch->shader;
    shader.stages = stages;
    shader.stage_count = 0;
    if (!solid) return copy_shader(job, shader);
    if (solid->alpha_test) stages[shader.stage_count++] = *solid;
    stages[shader.stage_count++] = (clv_look_stage){.needs_equal_depth = true,
                                                    .source = CLV_BLEND_ONE,
                                                    .rgb = CLV_TINT_CONSTANT,
                                                    .constant = {0.5f, 0.5f, 0.5f}};
    clv_look_stage *light = &stages[shader.stage_count++];
    *light = light_filter;
    light->needs_equal_depth = true;
    light->rgb = by_vertex && !batch->has_light_page ? CLV_TINT_VERTEX : CLV_TINT_ONE;
    stages->source = CLV_BLEND_ONE;
    stages->destination = CLV_BLEND_ZERO;
    stages->writes_depth = true;
    stages->needs_equal_depth = false;
    return copy_shader(job, shader);
}

/* ---- batches ---- */

static batch_key key_of(const batcher *job, uint32_t surface, const clv_draw_surface_info *info) {
    const clv_shader *shader = clv_looks_texture(job->looks, info->texture).shader;
    const bool in_fog =
        job->looks && info->fog < job->looks->fog_count && job->looks->fogs[info->fog].opaque_distance > 0;
    return (batch_key){shader && !isnan(shader->sort) ? shader->sort : CLV_SORT_OPAQUE,
                       info->texture,
                       info->model,
                       in_fog ? info->fog : CLV_NONE,
                       clv_has_light_page(job->level, job->looks, info->light_page),
                       surface};
}

static int compare_batches(const batch_key *a, const batch_key *b) {
    if (a->sort != b->sort) return a->sort < b->sort ? -1 : 1;
    const uint32_t pairs[][2] = {{a->texture, b->texture},
                                 {a->model, b->model},
                                 {a->fog, b->fog},
                                 {a->has_light_page, b->has_light_page}};
    for (size_t i = 0; i < CLV_COUNT_OF(pairs); i++)
        if (pairs[i][0] != pairs[i][1]) return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

static int compare_keys(const void *one, const void *other) {
    const batch_key *a = one, *b = other;
    const int order = compare_batches(a, b);
    return order ? order : (a->surface > b->surface) - (a->surface < b->surface);
}

/* `before` is the batch before it, or NULL. */
static bool make_batch(const batcher *job, const batch_key *key, const clv_draw_batch *before,
                       clv_draw_batch *batch) {
    const clv_shader *own = clv_looks_texture(job->looks, key->texture).shader;
    *batch = (clv_draw_batch){.shader = !own                                        ? plain_shader(job, key)
                                        : before && before->texture == key->texture ? before->shader
                                                                                    : copy_shader(job, *own),
                              .texture = key->texture,
                              .model = key->model,
                              .has_light_page = key->has_light_page};
    if (!batch->shader) return false;
    if (key->fog != CLV_NONE) {
        batch->fog = job->looks->fogs[key->fog];
        batch->fog_volume = clv_level_fog(job->level, key->fog);
    }
    const clv_shader *light = batch->shader->is_sky ? batch->shader : light_shader(job, batch);
    batch->passes = clv_plan_passes(job->arena, batch->shader, key->fog != CLV_NONE);
    if (light) batch->light_passes = clv_plan_passes(job->arena, light, false);
    return !job->arena->exhausted;
}

bool clv_batches_build(clv_arena *arena, clv_arena *scratch, const clv_level *level, const clv_looks *looks,
                       clv_batches *batches) {
    const batcher job = {arena, level, looks};
    const uint32_t surfaces = clv_level_describe(level).draw_surfaces;
    batch_key *keys = CLV_ALLOC(scratch, batch_key, surfaces);
    *batches = (clv_batches){.of_surfaces = CLV_ALLOC(scratch, uint32_t, surfaces)};
    if (!keys || !batches->of_surfaces) return false;
    uint32_t drawn = 0, distinct = 0;
    for (uint32_t i = 0; i < surfaces; i++) {
        const clv_draw_surface_info info = clv_level_draw_surface(level, i);
        batches->of_surfaces[i] = CLV_NONE;
        if (info.face_count && !(clv_level_texture(level, info.texture).flags & CLV_TEXTURE_HIDDEN))
            keys[drawn++] = key_of(&job, i, &info);
    }
    clv_sort(keys, drawn, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < drawn; i++) {
        distinct += !i || compare_batches(&keys[i - 1], &keys[i]);
        batches->of_surfaces[keys[i].surface] = distinct - 1;
    }
    batches->at = CLV_ALLOC(arena, clv_draw_batch, distinct);
    for (uint32_t i = 0; batches->at && i < drawn; i++) {
        if (batches->of_surfaces[keys[i].surface] < batches->count) continue;
        clv_draw_batch *batch = &batches->at[batches->count];
        if (!make_batch(&job, &keys[i], batches->count ? batch - 1 : NULL, batch)) return false;
        batches->count++;
    }
    return batches->at != NULL;
}
