#include "support/system.h"

#include "base/text.h"
#include "platform/os.h"
#include "platform/windows_names.h"

#include <locale.h>
#include <stdlib.h>

/* Its name is in no one code page, so that every test tries UTF-8. */
char *make_temporary_folder(void) {
    wchar_t wide[MAX_PATH + 1];
    GetTempPathW(MAX_PATH + 1, wide);
    char *parent = clv_text_from_windows(wide);
    clv_arena arena = {0};
    const char *name =
        clv_text_format(&arena, "%sclévé тест %u-%f", parent, clv_os_process_id(), clv_seconds());
    make_folder(name);
    char *full = clv_os_full_path(name);
    clv_arena_free(&arena);
    free(parent);
    return full;
}

void make_folder(const char *path) {
    wchar_t *name = clv_windows_path(path);
    CreateDirectoryW(name, NULL);
    free(name);
}

bool remove_entry(const char *path) {
    wchar_t *name = clv_windows_path(path);
    const bool done = DeleteFileW(name) || RemoveDirectoryW(name);
    free(name);
    return done;
}

/* Wine says that it has made one, and has not. */
bool make_link(const char *target, const char *link) {
    wchar_t *from = clv_windows_path(link), *to = clv_windows_path(target);
    const bool done = CreateSymbolicLinkW(from, to, 0) && GetFileAttributesW(from) != INVALID_FILE_ATTRIBUTES;
    free(from);
    free(to);
    return done;
}

bool use_decimal_comma(const char *folder) {
    (void)folder;
    return setlocale(LC_ALL, "German") != NULL;
}
