#include "source/textures.h"

#include "base/text.h"
#include "level/bsp.h"
#include "level/surface.h"
#include "source/palette.h"

#include <string.h>

enum { PLACEHOLDER_SIZE = 64, NAMES_IN_WARNING = 8 };

static uint64_t name_key(const char *name) {
    uint64_t key = 0;
    for (; *name; name++) key = clv_hash_mix(key, (uint8_t)clv_lower(*name));
    return key;
}

static uint32_t find_texture(const clv_texture_set *set, const char *name) {
    const uint64_t key = name_key(name);
    for (uint32_t probe = 0;;) {
        const uint32_t index = clv_table_next(&set->by_name, key, &probe);
        if (index == CLV_NONE || clv_same_name(set->uses.at[index].name, name)) return index;
    }
}

static uint32_t use_texture(clv_texture_set *set, const char *name, uint32_t line) {
    uint32_t index = find_texture(set, name);
    if (index != CLV_NONE) return index;
    index = set->uses.count;
    clv_texture texture = {0};
    for (uint32_t i = 0; i < CLV_NAME_SIZE - 1 && name[i]; i++) texture.name[i] = clv_lower(name[i]);
    return CLV_RESERVE(set->arena, set->uses, 1) && CLV_PUSH(set->lasting, set->scene->textures, texture) &&
                   CLV_PUSH(set->arena, set->uses, (clv_texture_use){name, line}) &&
                   clv_table_add(set->arena, &set->by_name, name_key(name), index)
               ? index
               : CLV_NONE;
}

/* Editors' rounding leaves values such as 2.2e-16 and 0.9999999999, which would keep faces apart. */
static float tidied(double value) {
    return (float)(fabs(value - round(value)) < 10 * CLV_ROUNDING ? round(value) : value) + 0.0f;
}

uint32_t clv_texture_set_map(clv_texture_set *set, const clv_map_face *face) {
    clv_mapping mapping = {.texture = use_texture(set, face->texture, face->line),
                           .flags = clv_surface_of_name(face->texture) == CLV_SURFACE_SKY ? CLV_MAPPING_UNLIT : 0};
    if (mapping.texture == CLV_NONE) return CLV_NONE;
    for (uint32_t i = 0; i < 8; i++) mapping.axes[i / 4][i % 4] = tidied(face->axes[i / 4][i % 4]);
    const uint64_t key = clv_hash_bytes(&mapping, sizeof mapping);
    uint32_t index = clv_table_find_item(&set->by_mapping, key, set->scene->mappings.at, &mapping, sizeof mapping);
    if (index != CLV_NONE) return index;
    index = set->scene->mappings.count;
    return CLV_PUSH(set->lasting, set->scene->mappings, mapping) && clv_table_add(set->arena, &set->by_mapping, key, index)
               ? index
               : CLV_NONE;
}

typedef CLV_ARRAY(clv_archive) wad_list;

/* Tries the path as written and then the bare file name, in each folder. */
static const char *find_wad(clv_arena *arena, const clv_reporter *reporter, const char *written) {
    const clv_compile_options *options = reporter->options;
    const char *bare = written + strlen(written);
    while (bare > written && !strchr("/\\:", bare[-1])) bare--;
    const char *const names[] = {written, bare};
    const char *const usual[] = {clv_folder_of(arena, reporter->file), options->game, "."};
    for (size_t n = 0; n < CLV_COUNT_OF(names); n++) {
        for (size_t i = 0; i < options->wad_path_count + CLV_COUNT_OF(usual); i++) {
            const char *folder = i < options->wad_path_count ? options->wad_paths[i] : usual[i - options->wad_path_count];
            const char *path = folder ? clv_find_file(arena, folder, names[n]) : NULL;
            if (path) return path;
        }
    }
    return NULL;
}

static wad_list open_wads(clv_arena *arena, const clv_entity *worldspawn, clv_reporter *reporter) {
    const clv_key *key = clv_find_key(worldspawn, "_wad");
    if (!key) key = clv_find_key(worldspawn, "wad");
    wad_list wads = {0};
    for (const char *at = key ? key->value : ""; *(at += strspn(at, "; \t"));) {
        size_t length = strcspn(at, ";");
        while (clv_is_space(at[length - 1]) && length > 1) length--;
        const char *written = clv_text_copy(arena, at, length), *path = written ? find_wad(arena, reporter, written) : NULL;
        at += length;
        clv_archive wad;
        const char *fault = path ? clv_archive_open(arena, path, &wad) : "it is not beside the map or in any folder given";
        if (!fault) CLV_PUSH(arena, wads, wad);
        else if (!arena->exhausted)
            clv_warn(reporter, (clv_place){key->line, NULL}, "correct the wad key, or give its folder with --wad-path",
                     "cannot use %s: %s", written, fault);
    }
    return wads;
}

/* Later WADs override earlier ones. */
static bool load_texture(clv_arena *lasting, const wad_list *wads, const char *name, clv_texture *texture) {
    for (uint32_t i = wads->count; i--;) {
        const clv_archive_entry *entry = clv_archive_find(&wads->at[i], name);
        clv_texture found;
        if (!entry || entry->kind != CLV_ENTRY_TEXTURE ||
            !clv_texture_decode(clv_archive_read(lasting, &wads->at[i], entry), &found) || !found.mips[0])
            continue;
        memcpy(found.name, texture->name, sizeof found.name);
        *texture = found;
        return true;
    }
    return false;
}

/* Engines want every frame of an animation in the file: +0 to +9, and the alternates +a to +j. */
static void use_other_frames(clv_texture_set *set, const wad_list *wads) {
    const uint32_t named_by_faces = set->uses.count;
    for (uint32_t i = 0; i < named_by_faces; i++) {
        const clv_texture_use use = set->uses.at[i];
        if (use.name[0] != '+' || !use.name[1]) continue;
        for (const char *frame = "0123456789abcdefghij"; *frame; frame++) {
            const char *name = clv_text_format(set->arena, "+%c%s", *frame, use.name + 2);
            bool exists = false;
            for (uint32_t wad = 0; name && wad < wads->count; wad++) exists |= clv_archive_find(&wads->at[wad], name) != NULL;
            /* A gap below a frame that is used stops an engine, so a placeholder fills it. */
            const char used = clv_lower(use.name[1]);
            const bool below = *frame < used && (used <= '9' || (*frame >= 'a' && used <= 'j'));
            if (name && (exists || below)) use_texture(set, name, use.line);
        }
    }
}

/* A checker of greys, which in Quake's palette and in ours are the first colours. */
static void make_placeholder(clv_arena *lasting, clv_texture *texture) {
    const bool sky = clv_surface_of_name(texture->name) == CLV_SURFACE_SKY; /* engines insist on its size */
    texture->width = sky ? 256 : PLACEHOLDER_SIZE;
    texture->height = sky ? 128 : PLACEHOLDER_SIZE;
    for (uint32_t mip = 0; mip < CLV_MIP_LEVELS; mip++) {
        const uint32_t width = texture->width >> mip, height = texture->height >> mip, square = 16 >> mip;
        uint8_t *pixels = CLV_ALLOC(lasting, uint8_t, (size_t)width * height);
        for (uint32_t i = 0; pixels && i < width * height; i++) pixels[i] = (i % width / square + i / width / square) % 2 ? 9 : 7;
        texture->mips[mip] = pixels;
    }
}

/* Returns how many were found. */
static uint32_t load_textures(clv_texture_set *set, const wad_list *wads, clv_reporter *reporter) {
    uint32_t missing = 0, first_line = 0;
    const char *names = "";
    for (uint32_t i = 0; i < set->uses.count && names; i++) {
        const clv_texture_use *use = &set->uses.at[i];
        if (load_texture(set->lasting, wads, use->name, &set->scene->textures.at[i])) continue;
        make_placeholder(set->lasting, &set->scene->textures.at[i]);
        if (!missing++) first_line = use->line;
        if (missing <= NAMES_IN_WARNING)
            names = clv_text_format(set->arena, "%s%s%s (line %u)", names, missing > 1 ? ", " : "", use->name, use->line);
    }
    if (missing && names && !set->lasting->exhausted)
        clv_warn(reporter, (clv_place){first_line, NULL}, "add their WADs to the worldspawn's wad key",
                 "%u texture%s in none of the %u WADs read, and drawn as a checker: %s%s", missing, missing > 1 ? "s are" : " is",
                 wads->count, names, missing > NAMES_IN_WARNING ? " and more" : "");
    return set->uses.count - missing;
}

bool clv_texture_set_load(clv_texture_set *set, const clv_entity *worldspawn, clv_reporter *reporter) {
    const wad_list wads = open_wads(set->arena, worldspawn, reporter);
    use_other_frames(set, &wads);
    const uint32_t found = load_textures(set, &wads, reporter);
    const clv_palette_search search = clv_search_palette(reporter, wads.at, wads.count, &set->scene->palette);
    if (search == CLV_PALETTE_OWN && found) clv_note_own_palette(reporter);
    set->scene->has_palette = search == CLV_PALETTE_FOUND;
    if (set->arena->exhausted || set->lasting->exhausted) return CLV_NO_MEMORY(reporter);
    return search != CLV_PALETTE_FAILED;
}
