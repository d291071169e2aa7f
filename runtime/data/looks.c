/* Gathers a level's looks: it reads the scripts that the level uses, and then decodes at once all the
 * pictures that those and the level name. */
#include "data/scripts/script.h"
#include "data/search.h"
#include "level/level.h"

#include <string.h>

/* OpenArena has one mebibyte. */
enum { MAX_SCRIPT_BYTES = 16 << 20 };

typedef struct {
    clv_looks looks; /* first, so that the caller's pointer leads here */
    clv_arena arena;
    clv_pictures *pictures;
    clv_pictures *stand_ins; /* for scripts that turned out to lack theirs */
} looks_store;

typedef struct {
    const clv_script *script;
    clv_script_result result;
    bool is_settled; /* its pictures have been checked, and its warning given */
} read_script;

typedef struct {
    const clv_data *data;
    const clv_level *level;
    looks_store *store;
    clv_arena scratch;
    clv_error *error;
    clv_look *textures;
    bool *shows; /* for each texture */

    CLV_ARRAY(const char *) script_files;
    clv_script_index index;
    size_t script_bytes;
    read_script *scripts;  /* one for each of the index's */
    uint32_t *of_textures; /* one of those, or CLV_NONE */

    CLV_ARRAY(clv_picture_request) requests; /* one for each image */
    clv_name_table by_name;
    CLV_ARRAY(clv_bitmap) images;
} looks_builder;

static bool has_memory(const looks_builder *job) {
    return !(job->scratch.exhausted || job->store->arena.exhausted) ||
           CLV_OUT_OF_MEMORY(job->error, job->data->path);
}

/* ---- pictures ---- */

/* Returns the number of its image. */
static uint32_t ask_for(looks_builder *job, clv_picture_request request) {
    const char *key = clv_text_format(&job->scratch, "%d %u %s", request.kind, request.index,
                                      request.name ? request.name : "");
    const uint32_t known = clv_name_table_find(&job->by_name, key);
    if (known != CLV_NONE) return known;
    clv_name_table_add(&job->scratch, &job->by_name, key, job->requests.count);
    return CLV_PUSH(&job->scratch, job->requests, request) ? job->requests.count - 1 : CLV_NONE;
}

/* Decodes those that were asked for since the last time. */
static bool decode(looks_builder *job, clv_pictures **pictures) {
    const uint32_t first = job->images.count, count = job->requests.count - first;
    if (!has_memory(job)) return false;
    if (!count) return true;
    *pictures = clv_data_pictures(job->data, &job->requests.at[first], count, job->error);
    if (!*pictures) return false;
    for (uint32_t i = 0; i < count; i++) {
        const clv_picture *picture = &(*pictures)->at[i];
        const clv_picture_request *request = &job->requests.at[first + i];
        CLV_PUSH(&job->store->arena, job->images,
                 (clv_bitmap){picture->width, picture->height, picture->rgba});
        if (request->kind != CLV_PICTURE_TEXTURE) continue;
        job->textures[request->index].texel_width = picture->texel_width;
        job->textures[request->index].texel_height = picture->texel_height;
    }
    return has_memory(job);
}

static void ask_for_texture(looks_builder *job, uint32_t texture, bool optional) {
    job->textures[texture].image =
        ask_for(job, (clv_picture_request){CLV_PICTURE_TEXTURE, .index = texture, .optional = optional});
}

/* ---- scripts ---- */

/* NULL where it has none. */
static read_script *script_of(const looks_builder *job, uint32_t texture) {
    return job->of_textures[texture] == CLV_NONE ? NULL : &job->scripts[job->of_textures[texture]];
}

static void note_file(void *user, const char *name) {
    looks_builder *job = user;
    const char *copy = clv_text_format(&job->scratch, "%s", name);
    if (copy) CLV_PUSH(&job->scratch, job->script_files, copy);
}

static void index_file(looks_builder *job, const char *name) {
    clv_finder finder = {0};
    const clv_game_file file = clv_data_find(job->data, &finder, name);
    const char *path = clv_text_format(&job->scratch, "%s", file.path ? file.path : name);
    clv_arena_retire(&finder.arena, &job->scratch);
    clv_span text = {0};
    if (!path) return;
    if (file.size > MAX_SCRIPT_BYTES - job->script_bytes) {
        clv_data_warn(job->data, path, 0,
                      "the file would take the scripts over their limit of 16 MiB in all, and is left out; "
                      "remove some");
        return;
    }
    job->script_bytes += file.size;
    if (clv_data_read_whole(job->data, &job->scratch, name, &text, NULL))
        clv_script_index_add(&job->scratch, &job->index, path, text);
    else if (!job->scratch.exhausted)
        clv_data_warn(job->data, path, 0, "cannot read the file, so its scripts are left out; replace it");
}

static void ask_for_pictures(looks_builder *job, const clv_script_result *result) {
    CLV_EACH (const clv_script_picture, picture, result->pictures)
        *picture->image = ask_for(
            job, picture->sky_side == CLV_NONE
                     ? (clv_picture_request){CLV_PICTURE_FILE, picture->name, .optional = true}
                     : (clv_picture_request){CLV_PICTURE_SKY, picture->name, picture->sky_side, false});
}

/* Textures with different flags share a name, and so a script. */
static void read_script_of(looks_builder *job, uint32_t texture) {
    const clv_script *script =
        clv_script_find(&job->scratch, &job->index, job->level->materials.at[texture].name);
    if (!script) return;
    job->of_textures[texture] = (uint32_t)(script - job->index.scripts.at);
    read_script *read = script_of(job, texture);
    if (read->script) return;
    *read = (read_script){script, clv_script_read(&job->store->arena, script), false};
    if (!job->store->arena.exhausted) ask_for_pictures(job, &read->result);
}

static bool read_scripts(looks_builder *job) {
    if (!clv_data_list(job->data, "scripts", ".shader", note_file, job, job->error)) return false;
    /* A file replaces another of its name, but among the rest the engine takes a script from the last. */
    for (uint32_t i = job->script_files.count; i--;) index_file(job, job->script_files.at[i]);
    job->scripts = CLV_ZEROED(&job->scratch, read_script, job->index.scripts.count);
    if (!has_memory(job)) return false;
    for (uint32_t texture = 0; texture < job->level->materials.count; texture++)
        if (job->shows[texture]) read_script_of(job, texture);
    CLV_EACH (const clv_fog, fog, job->level->surfaces.fogs) read_script_of(job, fog->material);
    return true;
}

/* As in the engine, a stage that lacks its picture spoils the whole script. */
static void settle(looks_builder *job, read_script *read) {
    clv_script_result *result = &read->result;
    if (read->is_settled) return;
    read->is_settled = true;
    CLV_EACH (const clv_script_picture, picture, result->pictures) {
        if (picture->sky_side != CLV_NONE || job->images.at[*picture->image].rgba || result->failed) continue;
        result->warning = clv_text_format(&job->scratch, "cannot find the picture %.256s", picture->name);
        result->warning_line = picture->line;
        result->shader = NULL;
        result->failed = true;
    }
    if (result->warning)
        clv_data_warn(job->data, read->script->file, result->warning_line,
                      result->failed ? "%s, so %.256s is drawn plain; mend the script" : "%s in %.256s",
                      result->warning, read->script->name);
}

/* A script that failed has had its one warning, so its plain picture may be missing in silence. */
static void take_scripts(looks_builder *job) {
    for (uint32_t texture = 0; texture < job->level->materials.count; texture++) {
        read_script *read = script_of(job, texture);
        if (!read) continue;
        settle(job, read);
        job->textures[texture].shader = read->result.shader;
        if (read->result.failed && job->shows[texture]) ask_for_texture(job, texture, true);
    }
}

static void take_fogs(looks_builder *job) {
    const uint32_t count = job->level->surfaces.fogs.count;
    clv_fog_look *fogs = CLV_ZEROED(&job->store->arena, clv_fog_look, count);
    for (uint32_t i = 0; fogs && i < count; i++) {
        const uint32_t texture = job->level->surfaces.fogs.at[i].material;
        const read_script *read = script_of(job, texture);
        if (read) fogs[i] = read->result.fog;
        if (!read)
            clv_data_warn(job->data, NULL, 0,
                          "the fog %.256s has no script, and is not drawn; add one to the game's scripts",
                          job->level->materials.at[texture].name);
    }
    job->store->looks.fogs = fogs;
    job->store->looks.fog_count = count;
}

/* ---- the level's own needs ---- */

static void mark_shown(looks_builder *job) {
    const clv_level *level = job->level;
    CLV_EACH (const clv_face, face, level->faces) {
        const uint32_t texture = level->mappings.at[face->mapping].material;
        if (texture >= level->materials.count || job->shows[texture]) continue;
        const clv_material *material = &level->materials.at[texture];
        job->shows[texture] = !(material->traits.texture_flags & CLV_TEXTURE_HIDDEN) ||
                              material->traits.surface == CLV_SURFACE_SKY;
    }
    /* A frame of an animation need be on no face. All its frames list each other, so one visit is enough. */
    bool *visited = CLV_ZEROED(&job->scratch, bool, level->materials.count);
    for (uint32_t texture = 0; visited && texture < level->materials.count; texture++) {
        if (!job->shows[texture] || visited[texture]) continue;
        for (size_t i = 0; i < 2; i++) {
            const clv_range frames = level->materials.at[texture].frames[i];
            for (uint32_t at = frames.first; at < frames.first + frames.count; at++)
                job->shows[level->frames.at[at]] = visited[level->frames.at[at]] = true;
        }
    }
}

/* A sky's own picture shows only where its box is missing. */
static void ask_for_textures(looks_builder *job) {
    for (uint32_t texture = 0; texture < job->level->materials.count; texture++) {
        const clv_material_traits *traits = &job->level->materials.at[texture].traits;
        const read_script *read = script_of(job, texture);
        if (job->shows[texture] && traits->texture_flags & CLV_TEXTURE_EXTERNAL &&
            !(read && (read->result.shader || read->result.failed)))
            ask_for_texture(job, texture,
                            traits->surface == CLV_SURFACE_SKY && job->level->dialect != CLV_DIALECT_QUAKE3);
    }
}

static void ask_for_light_pages(looks_builder *job) {
    const uint32_t count = job->level->light_pages.size ? 0 : job->level->light_pages.count;
    uint32_t *pages = CLV_ALLOC(&job->store->arena, uint32_t, count);
    if (!pages || !count) return;
    memset(pages, UINT8_MAX, count * sizeof *pages);
    CLV_EACH (const clv_draw_surface, surface, job->level->surfaces.all)
        if (surface->light_page != CLV_NONE && pages[surface->light_page] == CLV_NONE)
            pages[surface->light_page] =
                ask_for(job, (clv_picture_request){CLV_PICTURE_LIGHTMAP, .index = surface->light_page});
    job->store->looks.light_pages = pages;
    job->store->looks.light_page_count = count;
}

/* NULL where the level shows no sky, or names no box. */
static const clv_sky_box *ask_for_sky_box(looks_builder *job) {
    bool has_sky = false;
    for (uint32_t texture = 0; texture < job->level->materials.count; texture++)
        has_sky |= job->shows[texture] && job->level->materials.at[texture].traits.surface == CLV_SURFACE_SKY;
    if (!has_sky || !clv_level_sky_name(job->level)) return NULL;
    clv_sky_box box;
    for (uint32_t side = 0; side < CLV_SKY_SIDES; side++)
        box.sides[side] = ask_for(job, (clv_picture_request){CLV_PICTURE_SKY, .index = side});
    return clv_duplicate(&job->store->arena, &box, sizeof box);
}

static bool gather(looks_builder *job) {
    looks_store *store = job->store;
    const uint32_t count = job->level->materials.count;
    job->textures = CLV_ALLOC(&store->arena, clv_look, count);
    job->shows = CLV_ZEROED(&job->scratch, bool, count);
    job->of_textures = CLV_ALLOC(&job->scratch, uint32_t, count);
    if (!has_memory(job)) return false;
    for (uint32_t i = 0; i < count; i++) job->textures[i] = (clv_look){.image = CLV_NONE};
    memset(job->of_textures, UINT8_MAX, count * sizeof *job->of_textures);
    mark_shown(job);
    if (job->level->dialect == CLV_DIALECT_QUAKE3 && !read_scripts(job)) return false;
    ask_for_textures(job);
    ask_for_light_pages(job);
    const clv_sky_box *box = ask_for_sky_box(job);
    if (!decode(job, &store->pictures)) return false;
    take_scripts(job);
    take_fogs(job);
    if (!decode(job, &store->stand_ins)) return false;
    for (uint32_t side = 0; box && side < CLV_SKY_SIDES; side++)
        if (job->images.at[box->sides[side]].rgba) store->looks.sky_box = box;
    store->looks.images = job->images.at;
    store->looks.image_count = job->images.count;
    store->looks.textures = job->textures;
    store->looks.texture_count = count;
    return true;
}

clv_looks *clv_data_looks(const clv_data *data, clv_error *error) {
    clv_arena arena = {0};
    looks_store *store = CLV_ZEROED(&arena, looks_store, 1);
    if (!store) {
        (void)CLV_OUT_OF_MEMORY(error, data->path);
        return NULL;
    }
    store->arena = arena;
    looks_builder job = {data, data->level, store, .error = error, .by_name.ignores_case = true};
    const bool done = gather(&job);
    clv_arena_free(&job.scratch);
    if (done) return &store->looks;
    clv_looks_free(&store->looks);
    return NULL;
}

void clv_looks_free(clv_looks *looks) {
    looks_store *store = (looks_store *)looks;
    if (!store) return;
    clv_pictures_free(store->pictures);
    clv_pictures_free(store->stand_ins);
    clv_arena arena = store->arena;
    clv_arena_free(&arena);
}
