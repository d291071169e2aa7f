/* platform/os.h for Windows: what the runtime needs. Paths are in the system's code page. */
#include "platform/os.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* What _stat64 leaves out. */
static void identify(const char *path, clv_os_file_status *status) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return;
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileInformationByHandle(file, &found)) {
        const FILETIME written = found.ftLastWriteTime;
        status->volume = found.dwVolumeSerialNumber;
        status->identity = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
        status->nanoseconds =
            ((uint64_t)written.dwHighDateTime << 32 | written.dwLowDateTime) % 10000000 * 100;
    }
    CloseHandle(file);
}

bool clv_os_status(const char *path, clv_os_file_status *status) {
    struct _stat64 found;
    if (_stat64(path, &found) != 0) return false;
    *status = (clv_os_file_status){
        .kind = S_ISREG(found.st_mode)   ? CLV_OS_FILE
                : S_ISDIR(found.st_mode) ? CLV_OS_FOLDER
                                         : CLV_OS_DEVICE,
        .permissions = found.st_mode & (_S_IREAD | _S_IWRITE),
        .size = (uint64_t)found.st_size,
        .seconds = (uint64_t)found.st_mtime,
    };
    if (status->kind != CLV_OS_DEVICE) identify(path, status);
    return true;
}

FILE *clv_os_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool clv_os_remove(const char *path) {
    return remove(path) == 0;
}

/* Its rename() refuses to replace a file. */
bool clv_os_move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

void clv_os_set_permissions(const char *path, uint32_t permissions) {
    _chmod(path, (int)permissions);
}

FILE *clv_os_open_nameless(const char *folder) {
    (void)folder;
    return NULL;
}

bool clv_os_give_name(FILE *nameless, const char *path) {
    (void)nameless;
    (void)path;
    return false;
}

/* A file that is being deleted denies access for a moment, as a read-only folder does for good. */
intptr_t clv_os_lock(const char *path) {
    enum { MOST_DENIALS = 100 };
    for (uint32_t denials = 0; denials < MOST_DENIALS; Sleep(1)) {
        HANDLE file = CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (file != INVALID_HANDLE_VALUE) return (intptr_t)file;
        denials += GetLastError() != ERROR_SHARING_VIOLATION;
    }
    return CLV_OS_NO_LOCK;
}

void clv_os_unlock(intptr_t lock, const char *path) {
    (void)path;
    if (lock != CLV_OS_NO_LOCK) CloseHandle((HANDLE)lock); // NOLINT(performance-no-int-to-ptr)
}

char *clv_os_full_path(const char *path) {
    char *full = _fullpath(NULL, path, 0);
    for (char *at = full; at && *at; at++)
        if (*at == '\\') *at = '/';
    return full;
}

bool clv_os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    char pattern[MAX_PATH];
    if (snprintf(pattern, sizeof pattern, "%s/*", path) >= (int)sizeof pattern) return false;
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) return false;
    do visit(user, entry.cFileName);
    while (FindNextFileA(search, &entry));
    FindClose(search);
    return true;
}

uint32_t clv_os_process_id(void) {
    return GetCurrentProcessId();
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
