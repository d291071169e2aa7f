#include "data/archives/archive.h"

#include "base/files.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    char magic[4];
    union {
        struct {
            uint32_t count, directory;
        } wad;
        struct {
            uint32_t directory, directory_size;
        } pak;
    };
} archive_header;

enum { WAD2_TEXTURE = 'D', WAD3_TEXTURE = 'C', WAD_PALETTE = '@' };

typedef struct {
    uint32_t offset, stored_size, size;
    uint8_t type, compression, padding[2];
    char name[16];
} wad_record;

typedef struct {
    char name[56];
    uint32_t offset, size;
} pak_record;

static clv_archive_entry wad_entry(clv_arena *arena, const wad_record *record) {
    clv_archive_entry entry = {clv_text_copy(arena, record->name, sizeof record->name), CLV_ENTRY_OTHER,
                               record->offset, record->stored_size};
    if (record->compression) return entry;
    if (record->type == WAD2_TEXTURE) entry.kind = CLV_ENTRY_TEXTURE;
    if (record->type == WAD3_TEXTURE) entry.kind = CLV_ENTRY_COLOURED_TEXTURE;
    if (record->type == WAD_PALETTE && entry.size == sizeof(clv_palette)) entry.kind = CLV_ENTRY_PALETTE;
    return entry;
}

const char *clv_tidy_entry_name(char *name) {
    for (char *slash = name; slash && (slash = strchr(slash, '\\'));) *slash = '/';
    while (name && (*name == '/' || strncmp(name, "./", 2) == 0)) name++;
    return name;
}

static clv_archive_entry pak_entry(clv_arena *arena, const pak_record *record) {
    return (clv_archive_entry){clv_tidy_entry_name(clv_text_copy(arena, record->name, sizeof record->name)),
                               CLV_ENTRY_OTHER, record->offset, record->size};
}

void clv_archive_index(clv_arena *arena, clv_archive *archive) {
    archive->names = (clv_name_table){.ignores_case = true};
    for (uint32_t i = archive->entries.count; i--;) /* of a repeated name the last counts */
        clv_name_table_add(arena, &archive->names, archive->entries.at[i].name, i);
}

static bool read_part(const clv_archive *archive, uint32_t offset, size_t size, void *out) {
    if (!archive->held.data) return clv_read_file_part(archive->path, offset, size, out);
    if ((uint64_t)offset + size > archive->held.size) return false;
    memcpy(out, archive->held.data + offset, size);
    return true;
}

static const char *read_directory(clv_arena *arena, uint32_t start, clv_archive *archive) {
    archive_header header;
    if (!read_part(archive, start, sizeof header, &header)) return "it is empty, cut off or unreadable";
    const bool is_pak = memcmp(header.magic, "PACK", 4) == 0;
    if (!is_pak && memcmp(header.magic, "WAD2", 4) != 0 && memcmp(header.magic, "WAD3", 4) != 0)
        return "it is not a WAD2, WAD3 or PAK file";
    const uint32_t record_size = is_pak ? sizeof(pak_record) : sizeof(wad_record);
    const uint32_t count = is_pak ? header.pak.directory_size / record_size : header.wad.count;
    _Static_assert(CLV_MAX_ARCHIVE_ENTRIES == 1048576, "the message names it");
    if (count > CLV_MAX_ARCHIVE_ENTRIES)
        return "its directory is damaged, or over the limit of 1048576 entries";
    const clv_archive_entry directory = {.offset =
                                             start + (is_pak ? header.pak.directory : header.wad.directory),
                                         .size = count * record_size};
    const clv_span records = clv_archive_read(arena, archive, &directory);
    if (!records.data) return "it is cut off or its directory is damaged";
    for (size_t i = 0; i < count && !arena->exhausted; i++) {
        const void *record = records.data + i * record_size;
        clv_archive_entry entry = is_pak ? pak_entry(arena, record) : wad_entry(arena, record);
        entry.offset += start;
        if (entry.name) CLV_PUSH(arena, archive->entries, entry);
    }
    clv_archive_index(arena, archive);
    return NULL;
}

const char *clv_archive_open(clv_arena *arena, const char *path, uint32_t start, clv_archive *archive) {
    *archive = (clv_archive){.path = path};
    return read_directory(arena, start, archive);
}

const char *clv_archive_open_memory(clv_arena *arena, const char *path, clv_span bytes,
                                    clv_archive *archive) {
    *archive = (clv_archive){.path = path, .held = bytes};
    return read_directory(arena, 0, archive);
}

const clv_archive_entry *clv_archive_find(const clv_archive *archive, const char *name) {
    const uint32_t known = clv_name_table_find(&archive->names, name);
    return known == CLV_NONE ? NULL : &archive->entries.at[known];
}

bool clv_archive_size_is_credible(const clv_archive *archive, const clv_archive_entry *entry) {
    enum { SMALL = 1 << 15 };
    const uint64_t end = (uint64_t)entry->offset + entry->size;
    uint8_t last = 0;
    return end < INT32_MAX && (entry->size < SMALL || read_part(archive, (uint32_t)end - 1, 1, &last));
}

clv_span clv_archive_read(clv_arena *arena, const clv_archive *archive, const clv_archive_entry *entry) {
    if (!clv_archive_size_is_credible(archive, entry)) return (clv_span){0};
    uint8_t *data = clv_alloc(arena, entry->size, 1, _Alignof(uint32_t));
    if (!data || !read_part(archive, entry->offset, entry->size, data)) return (clv_span){0};
    return (clv_span){data, entry->size};
}
