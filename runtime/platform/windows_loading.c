/* platform/os.h for Windows: DLLs, and the program's own file. */
#include "platform/os.h"
#include "platform/windows_names.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 32768 };

char *clv_os_program_path(void) {
    wchar_t *name = calloc(LONGEST_PATH, sizeof *name);
    char *path = name && GetModuleFileNameW(NULL, name, LONGEST_PATH) ? clv_path_from_windows(name) : NULL;
    free(name);
    return path;
}

/* `place` leads from the program's own file to the library's folder. */
static HMODULE load_library(const char *program, const char *place, const char *library) {
    const size_t size = strlen(program) + strlen(place) + strlen(library) + 1;
    char *path = malloc(size);
    if (path) snprintf(path, size, "%s%s%s", program, place, library);
    wchar_t *name = path ? clv_windows_path(path) : NULL;
    HMODULE loaded = name ? LoadLibraryW(name) : NULL;
    free(name);
    free(path);
    return loaded;
}

/* Beside the program, or one folder up for those in compat. Never the current folder, which may hold anyone's
 * files. */
clv_os_function clv_os_library_function(const char *library, const char *name) {
    char *program = clv_os_program_path();
    HMODULE loaded = program ? load_library(program, "/../", library) : NULL;
    if (program && !loaded && strstr(program, "/compat/")) loaded = load_library(program, "/../../", library);
    free(program);
    return loaded ? (clv_os_function)GetProcAddress(loaded, name) : NULL;
}
