/* platform/os.h for Linux and other POSIX systems: shared libraries, and the program's own file. */
#include "platform/os.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif
#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#endif

clv_os_function clv_os_library_function(const char *library, const char *name) {
    void *loaded = dlopen(library, RTLD_LAZY);
    const void *address = loaded ? dlsym(loaded, name) : NULL;
    clv_os_function function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

char *clv_os_program_path(void) {
#if defined(__linux__)
    return realpath((const char *)getauxval(AT_EXECFN), NULL); // NOLINT(performance-no-int-to-ptr)
#elif defined(__APPLE__)
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? realpath(path, NULL) : NULL;
#else
    return NULL;
#endif
}
