#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#include "base/platform.h"

#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

char *clv_full_path(const char *path) {
    char *full = _fullpath(NULL, path, 0);
    for (char *at = full; at && *at; at++)
        if (*at == '\\') *at = '/';
    return full;
}

/* Its rename() refuses to replace a file. */
bool clv_move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

struct timespec clv_time_written(const struct stat *status) {
    return (struct timespec){.tv_sec = status->st_mtime};
}

/* Only the runtime builds here, and it writes no fractions into files. */
int clv_format_in_c_locale(char *text, size_t size, const char *format, va_list arguments) {
    return vsnprintf(text, size, format, arguments);
}

double clv_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void clv_pause(uint32_t microseconds) {
    Sleep(microseconds / 1000);
}
#else
#include <sched.h>

char *clv_full_path(const char *path) {
    return realpath(path, NULL);
}

bool clv_move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

struct timespec clv_time_written(const struct stat *status) {
    return status->st_mtim;
}

/* The "C" locale is a constant in glibc and musl, so this allocates nothing. */
int clv_format_in_c_locale(char *text, size_t size, const char *format, va_list arguments) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), before = uselocale(plain);
    const int length = vsnprintf(text, size, format, arguments);
    uselocale(before);
    if (plain) freelocale(plain);
    return length;
}

double clv_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void clv_pause(uint32_t microseconds) {
    if (microseconds)
        nanosleep(&(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000L}, NULL);
    else
        sched_yield();
}
#endif

#ifdef O_TMPFILE
/* Naming such a file without privileges takes this folder, which a chroot may lack. */
#define OPEN_FILES "/proc/self/fd"

FILE *clv_open_nameless(const char *folder) {
    if (access(OPEN_FILES, F_OK) != 0) return NULL;
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

bool clv_give_name(FILE *nameless, const char *path) {
    char link[sizeof OPEN_FILES + 16];
    snprintf(link, sizeof link, OPEN_FILES "/%d", fileno(nameless));
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}
#else
FILE *clv_open_nameless(const char *folder) {
    (void)folder;
    return NULL;
}

bool clv_give_name(FILE *nameless, const char *path) {
    (void)nameless;
    (void)path;
    return false;
}
#endif
