#include "data/mount.h"

#include "base/files.h"
#include "base/text.h"
#include "data/archives/zip.h"
#include "platform/os.h"

#include <string.h>

bool clv_is_archive_name(const char *path) {
    static const char *const extensions[] = {".pak", ".pk2", ".pk3", ".pkz", ".zip"};
    for (size_t i = 0; i < CLV_COUNT_OF(extensions); i++)
        if (clv_name_ends(path, extensions[i])) return true;
    return false;
}

const char *clv_mount_archive(clv_arena *arena, const char *path, clv_mount *mount) {
    char magic[4] = "";
    const bool is_pak = clv_read_file_part(path, 0, sizeof magic, magic) && memcmp(magic, "PK", 2) != 0 &&
                        (memcmp(magic, "PACK", sizeof magic) == 0 || clv_name_ends(path, ".pak"));
    *mount = (clv_mount){.kind = is_pak ? CLV_MOUNT_PAK : CLV_MOUNT_ZIP, .path = path, .root = ""};
    return is_pak ? clv_archive_open(arena, path, 0, &mount->archive)
                  : clv_zip_open(arena, path, &mount->archive);
}

static clv_game_file find_loose(const clv_mount *mount, clv_finder *finder, const char *name) {
    const char *path = clv_find_listed_file(&finder->arena, &finder->listings, mount->path, name);
    clv_os_file_status status;
    if (!path || !clv_os_status(path, &status)) return (clv_game_file){0};
    return (clv_game_file){path, mount, NULL, status.size < UINT32_MAX ? (size_t)status.size : UINT32_MAX};
}

clv_game_file clv_mount_find(const clv_mount *mount, clv_finder *finder, const char *name) {
    if (mount->kind == CLV_MOUNT_FOLDER) return find_loose(mount, finder, name);
    if (*mount->root) name = clv_text_format(&finder->arena, "%s%s", mount->root, name);
    const clv_archive_entry *entry = clv_archive_find(&mount->archive, name);
    if (!entry) return (clv_game_file){0};
    return (clv_game_file){clv_text_format(&finder->arena, "%s/%s", mount->path, entry->name), mount, entry,
                           entry->size};
}

static void list_loose(const clv_mount *mount, clv_arena *arena, const char *folder, clv_names *names) {
    const char *path = mount->path;
    for (const char *part = folder; path && *part; part += strcspn(part, "/") + 1)
        path = clv_find_folder(arena, path, clv_text_copy(arena, part, strcspn(part, "/")));
    const clv_names entries = path ? clv_folder_entries(arena, path) : (clv_names){0};
    CLV_EACH (const char *const, entry, entries) {
        const char *file = clv_text_format(arena, "%s/%s", path, *entry),
                   *name = clv_text_format(arena, "%s%s", folder, *entry);
        if (file && name && clv_is_file(file)) CLV_PUSH(arena, *names, name);
    }
}

void clv_mount_list(const clv_mount *mount, clv_arena *arena, const char *folder, clv_names *names) {
    if (mount->kind == CLV_MOUNT_FOLDER) list_loose(mount, arena, folder, names);
    CLV_EACH (const clv_archive_entry, entry, mount->archive.entries) {
        if (!clv_name_starts(entry->name, mount->root)) continue;
        const char *name = entry->name + strlen(mount->root);
        if (clv_name_starts(name, folder) && name[strlen(folder)] && !strchr(name + strlen(folder), '/'))
            CLV_PUSH(arena, *names, name);
    }
}

static const char *size_fault(const clv_game_file *file) {
    _Static_assert(CLV_MAX_GAME_FILE == 512 << 20, "the message names it");
    if (file->size > CLV_MAX_GAME_FILE) return "it is over the limit of 512 MiB";
    if (file->mount->kind == CLV_MOUNT_PAK &&
        !clv_archive_size_is_credible(&file->mount->archive, file->entry))
        return "it is cut off";
    return NULL;
}

const char *clv_game_file_read(const clv_game_file *file, uint8_t *out) {
    const char *fault = size_fault(file);
    if (fault) return fault;
    if (file->mount->kind == CLV_MOUNT_ZIP) return clv_zip_read(&file->mount->archive, file->entry, out);
    const bool whole = file->entry
                           ? clv_read_file_part(file->mount->path, file->entry->offset, file->size, out)
                           : clv_read_file_part(file->path, 0, file->size, out);
    return whole ? NULL : "it is cut off or unreadable";
}

const char *clv_game_file_load(const clv_game_file *file, clv_arena *arena, clv_span *contents) {
    const char *fault = size_fault(file);
    if (fault) return fault;
    uint8_t *bytes = clv_alloc(arena, file->size + 1, 1, _Alignof(uint32_t));
    if (!bytes) return "there is no memory for it";
    bytes[file->size] = 0;
    fault = clv_game_file_read(file, bytes);
    if (!fault) *contents = (clv_span){bytes, file->size};
    return fault;
}

static int upper(char c) {
    return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : (uint8_t)c;
}

/* As capitals, which puts an underscore after the letters. */
static int compare_names(const void *one, const void *other) {
    const char *a = *(const char *const *)one, *b = *(const char *const *)other;
    size_t i = 0;
    while (a[i] && upper(a[i]) == upper(b[i])) i++;
    return a[i] || b[i] ? upper(a[i]) - upper(b[i]) : strcmp(a, b);
}

clv_names clv_folder_entries(clv_arena *arena, const char *folder) {
    clv_names names = {0};
    clv_list_folder(arena, folder, &names);
    clv_sort(names.at, names.count, sizeof *names.at, compare_names);
    return names;
}

static const char *folder_or_null(const char *path) {
    clv_os_file_status status;
    return path && clv_os_status(path, &status) && status.kind == CLV_OS_FOLDER ? path : NULL;
}

const char *clv_find_folder(clv_arena *arena, const char *parent, const char *name) {
    if (!parent || !name) return NULL;
    const char *path = folder_or_null(clv_text_format(arena, "%s/%s", parent, name));
    const clv_names entries = path ? (clv_names){0} : clv_folder_entries(arena, parent);
    CLV_EACH (const char *const, entry, entries)
        if (!path && clv_same_name(*entry, name))
            path = folder_or_null(clv_text_format(arena, "%s/%s", parent, *entry));
    return path;
}
