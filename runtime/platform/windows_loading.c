/* platform/os.h for Windows: DLLs, and the program's own file. */
#include "platform/os.h"
#include "platform/windows_names.h"

#include <stdlib.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768 };

char *clv_os_program_path(void) {
    wchar_t *name = calloc(LONGEST_PATH, sizeof *name);
    char *path = name && GetModuleFileNameW(NULL, name, LONGEST_PATH) ? clv_path_from_windows(name) : NULL;
    free(name);
    return path;
}

/* From the first of some folders that has it, with the DLLs that it needs from there. */
static HMODULE load_from(const wchar_t *folders, const wchar_t *library) {
    wchar_t *path = calloc(LONGEST_PATH, sizeof *path);
    const bool found = path && folders && SearchPathW(folders, library, NULL, LONGEST_PATH, path, NULL);
    HMODULE loaded = found ? LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
    free(path);
    return loaded;
}

/* The programs in compat share the DLLs of the folder above. */
static HMODULE load_beside_program(const wchar_t *library) {
    wchar_t *folder = calloc(LONGEST_PATH, sizeof *folder);
    if (folder) GetModuleFileNameW(NULL, folder, LONGEST_PATH);
    HMODULE loaded = NULL;
    for (wchar_t *slash = folder ? wcsrchr(folder, L'\\') : NULL; slash && !loaded;) {
        *slash = L'\0';
        loaded = load_from(folder, library);
        slash = wcsrchr(folder, L'\\');
        if (slash && _wcsicmp(slash, L"\\compat") != 0) break;
    }
    free(folder);
    return loaded;
}

/* Windows' own search would also try the current folder, which may hold anyone's files. */
clv_os_function clv_os_library_function(const char *library, const char *name) {
    wchar_t *file = clv_windows_text(library);
    HMODULE loaded = file ? load_beside_program(file) : NULL;
    if (file && !loaded) loaded = load_from(_wgetenv(L"PATH"), file);
    free(file);
    return loaded ? (clv_os_function)GetProcAddress(loaded, name) : NULL;
}
