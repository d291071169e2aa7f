/* platform/os.h for Linux and other POSIX systems: what the runtime needs. */
#define _GNU_SOURCE      // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "platform/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#define st_mtim st_mtimespec
#endif

size_t clv_os_root_length(const char *path) {
    return *path == '/';
}

bool clv_os_same_name(const char *a, const char *b) {
#ifdef __APPLE__
    return strcasecmp(a, b) == 0;
#else
    return strcmp(a, b) == 0;
#endif
}

bool clv_os_status(const char *path, clv_os_file_status *status) {
    struct stat found;
    if (stat(path, &found) != 0) return false;
    *status = (clv_os_file_status){
        .kind = S_ISREG(found.st_mode)   ? CLV_OS_FILE
                : S_ISDIR(found.st_mode) ? CLV_OS_FOLDER
                                         : CLV_OS_DEVICE,
        .permissions = found.st_mode & 0777,
        .size = (uint64_t)found.st_size,
        .identity = (uint64_t)found.st_ino,
        .seconds = (uint64_t)found.st_mtim.tv_sec,
        .nanoseconds = (uint64_t)found.st_mtim.tv_nsec,
    };
    return true;
}

bool clv_os_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool clv_os_is_withheld(const char *path) {
    (void)path;
    return false;
}

FILE *clv_os_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool clv_os_remove(const char *path) {
    return remove(path) == 0;
}

bool clv_os_move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void clv_os_set_permissions(const char *path, uint32_t permissions) {
    chmod(path, (mode_t)permissions);
}

#ifdef O_TMPFILE
/* Naming such a file without privileges takes this folder, which a chroot may lack. */
#define OPEN_FILES "/proc/self/fd"

FILE *clv_os_open_nameless(const char *folder) {
    if (access(OPEN_FILES, F_OK) != 0) return NULL;
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

bool clv_os_give_name(FILE *nameless, const char *path) {
    char link[sizeof OPEN_FILES + 16];
    snprintf(link, sizeof link, OPEN_FILES "/%d", fileno(nameless));
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}
#else
FILE *clv_os_open_nameless(const char *folder) {
    (void)folder;
    return NULL;
}

bool clv_os_give_name(FILE *nameless, const char *path) {
    (void)nameless;
    (void)path;
    return false;
}
#endif

intptr_t clv_os_lock(const char *path) {
    for (;;) {
        const int descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor < 0) return CLV_OS_NO_LOCK;
        while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) continue;
        /* The last holder has removed the file, so a lock counts only while it still has the name. */
        struct stat held, named;
        if (fstat(descriptor, &held) != 0 || (stat(path, &named) == 0 && named.st_ino == held.st_ino))
            return descriptor;
        close(descriptor);
    }
}

void clv_os_unlock(intptr_t lock, const char *path) {
    if (lock == CLV_OS_NO_LOCK) return;
    unlink(path);
    close((int)lock);
}

char *clv_os_full_path(const char *path) {
    return realpath(path, NULL);
}

bool clv_os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *entries = opendir(path);
    if (!entries) return false;
    for (const struct dirent *entry = NULL; (entry = readdir(entries));) visit(user, entry->d_name);
    closedir(entries);
    return true;
}

const char *clv_os_error_text(void) {
    return strerror(errno);
}

uint32_t clv_os_process_id(void) {
    return (uint32_t)getpid();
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

uint64_t clv_os_calendar_seconds(void) {
    return (uint64_t)time(NULL);
}

void clv_pause(uint32_t microseconds) {
    if (microseconds)
        nanosleep(&(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000L}, NULL);
    else
        sched_yield();
}
