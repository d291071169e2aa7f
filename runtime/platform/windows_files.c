/* platform/os.h for Windows: files and folders. */
#include "platform/os.h"
#include "platform/windows_names.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* What we have open, others may still write, rename and remove. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Virus scanners, editors and engines hold a file for a moment, so we try for this long. */
#define PATIENCE_SECONDS 1.0
enum { RETRY_MICROSECONDS = 10 * 1000 };

static bool may_try_again(double start) {
    if (clv_seconds() - start > PATIENCE_SECONDS) return false;
    clv_pause(RETRY_MICROSECONDS);
    return true;
}

/* NULL on failure, which a path of NULL is. */
static HANDLE open_handle(const wchar_t *path, DWORD access, DWORD share, DWORD creation, DWORD flags) {
    if (!path) return NULL;
    HANDLE file = CreateFileW(path, access, share, NULL, creation, flags, NULL);
    if (file != INVALID_HANDLE_VALUE) return file; // NOLINT(performance-no-int-to-ptr)
    clv_windows_fail(GetLastError());
    return NULL;
}

/* For questions about a file or a folder, through any links. */
static HANDLE open_to_ask(const wchar_t *path) {
    return open_handle(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool is_refused(const wchar_t *path, DWORD share) {
    HANDLE file = open_handle(path, GENERIC_READ, share, OPEN_EXISTING, 0);
    if (file) CloseHandle(file);
    return !file && errno == EBUSY;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static clv_os_file_status status_from(DWORD attributes, FILETIME made, FILETIME written, uint64_t size) {
    const uint64_t ticks = joined(written.dwHighDateTime, written.dwLowDateTime), per_second = 10000000;
    const uint64_t seconds_from_1601_to_1970 = 11644473600;
    return (clv_os_file_status){.kind = attributes & FILE_ATTRIBUTE_DIRECTORY ? CLV_OS_FOLDER : CLV_OS_FILE,
                                .size = size,
                                .identity = joined(made.dwHighDateTime, made.dwLowDateTime),
                                .seconds = ticks / per_second - seconds_from_1601_to_1970,
                                .nanoseconds = ticks % per_second * 100};
}

static bool status_by_handle(const wchar_t *path, clv_os_file_status *status) {
    HANDLE file = open_to_ask(path);
    if (!file) return false;
    BY_HANDLE_FILE_INFORMATION found;
    *status = (clv_os_file_status){.kind = CLV_OS_DEVICE};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found))
        *status = status_from(found.dwFileAttributes, found.ftCreationTime, found.ftLastWriteTime,
                              joined(found.nFileSizeHigh, found.nFileSizeLow));
    CloseHandle(file);
    return true;
}

/* A watch asks this all the time, and an editor cannot save over a file that is open. So only what may be a
 * link or a device is opened. */
static bool status_by_name(const wchar_t *path, clv_os_file_status *status) {
    *status = (clv_os_file_status){.kind = CLV_OS_DEVICE};
    if (clv_windows_is_device(path)) return true;
    WIN32_FILE_ATTRIBUTE_DATA found;
    if (!GetFileAttributesExW(path, GetFileExInfoStandard, &found)) return clv_windows_fail(GetLastError());
    *status = status_from(found.dwFileAttributes, found.ftCreationTime, found.ftLastWriteTime,
                          joined(found.nFileSizeHigh, found.nFileSizeLow));
    return status->size || status->kind == CLV_OS_FOLDER || status_by_handle(path, status);
}

bool clv_os_status(const char *path, clv_os_file_status *status) {
    wchar_t *name = clv_windows_path(path);
    const bool found = name && status_by_name(name, status);
    free(name);
    return found;
}

/* The volume and the file's number on it, which is 0 where the file system has none. */
static bool identify(const char *path, uint64_t identity[2]) {
    wchar_t *name = clv_windows_path(path);
    HANDLE file = open_to_ask(name);
    free(name);
    BY_HANDLE_FILE_INFORMATION found = {0};
    if (file && GetFileInformationByHandle(file, &found)) {
        identity[0] = found.dwVolumeSerialNumber;
        identity[1] = joined(found.nFileIndexHigh, found.nFileIndexLow);
    }
    return file && CloseHandle(file);
}

bool clv_os_same_file(const char *a, const char *b) {
    uint64_t first[2] = {0}, second[2] = {0};
    if (!identify(a, first) || !identify(b, second)) return false;
    if (first[1]) return memcmp(first, second, sizeof first) == 0;
    char *full_a = clv_os_full_path(a), *full_b = clv_os_full_path(b);
    const bool same = full_a && full_b && clv_os_same_name(full_a, full_b);
    free(full_a);
    free(full_b);
    return same;
}

bool clv_os_same_name(const char *a, const char *b) {
    wchar_t *first = clv_windows_text(a), *second = clv_windows_text(b);
    const bool same = first && second && CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
    free(first);
    free(second);
    return same;
}

bool clv_os_is_withheld(const char *path) {
    wchar_t *name = clv_windows_path(path);
    const bool withheld = is_refused(name, SHARE_ALL);
    free(name);
    return withheld;
}

FILE *clv_os_open(const char *path, const char *mode) {
    const bool reads = *mode == 'r';
    const DWORD creation = reads ? OPEN_EXISTING : strchr(mode, 'x') ? CREATE_NEW : CREATE_ALWAYS;
    wchar_t *name = clv_windows_path(path);
    HANDLE handle = NULL;
    const double start = clv_seconds();
    do handle = open_handle(name, reads ? GENERIC_READ : GENERIC_WRITE, SHARE_ALL, creation, 0);
    while (!handle && errno == EBUSY && may_try_again(start));
    free(name);
    if (!handle) return NULL;
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) CloseHandle(handle);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, reads ? "rb" : "wb") : NULL;
    if (!file && descriptor >= 0) _close(descriptor);
    return file;
}

bool clv_os_remove(const char *path) {
    wchar_t *name = clv_windows_path(path);
    bool done = false;
    const double start = clv_seconds();
    do done = name && (DeleteFileW(name) || clv_windows_fail(GetLastError()));
    while (!done && errno == EBUSY && may_try_again(start));
    free(name);
    return done;
}

static bool is_read_only(const wchar_t *path) {
    const DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY;
}

/* Where the target is open, Windows says only that access is denied. */
static bool move_over(const wchar_t *from, const wchar_t *to) {
    if (is_read_only(from) || is_read_only(to)) return clv_windows_fail(ERROR_ACCESS_DENIED);
    DWORD cause = 0;
    const double start = clv_seconds();
    do {
        if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) return true;
        cause = GetLastError();
    } while ((cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION) && may_try_again(start));
    return clv_windows_fail(is_refused(to, 0) ? ERROR_SHARING_VIOLATION : cause);
}

bool clv_os_move_over(const char *from, const char *to) {
    wchar_t *source = clv_windows_path(from), *target = clv_windows_path(to);
    const bool done = source && target && move_over(source, target);
    free(source);
    free(target);
    return done;
}

/* A new file takes its folder's. */
void clv_os_set_permissions(const char *path, uint32_t permissions) {
    (void)path;
    (void)permissions;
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
    enum { MOST_DENIALS = 100, WAIT_MICROSECONDS = 1000 };
    wchar_t *name = clv_windows_path(path);
    HANDLE file = NULL;
    for (uint32_t denials = 0; name && denials < MOST_DENIALS; clv_pause(WAIT_MICROSECONDS)) {
        file = open_handle(name, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
        if (file) break;
        denials = errno == EBUSY ? 0 : denials + 1;
    }
    free(name);
    return file ? (intptr_t)file : CLV_OS_NO_LOCK;
}

void clv_os_unlock(intptr_t lock, const char *path) {
    (void)path;
    if (lock != CLV_OS_NO_LOCK) CloseHandle((HANDLE)lock); // NOLINT(performance-no-int-to-ptr)
}

/* Some drivers of RAM disks and shared folders cannot name a file, and have no links either. */
char *clv_os_full_path(const char *path) {
    wchar_t *name = clv_windows_path(path);
    HANDLE file = open_to_ask(name);
    const DWORD length = file ? GetFinalPathNameByHandleW(file, NULL, 0, 0) : 0;
    wchar_t *final = length ? calloc((size_t)length + 1, sizeof *final) : NULL;
    if (final) GetFinalPathNameByHandleW(file, final, length + 1, 0);
    char *full = final ? clv_path_from_windows(final) : file && !length ? clv_path_from_windows(name) : NULL;
    if (file) CloseHandle(file);
    free(final);
    free(name);
    return full;
}

size_t clv_os_root_length(const char *path) {
    const char *const slashes = "/\\";
    const size_t leading = strspn(path, slashes);
    if (leading < 2) {
        const bool has_drive = (*path | 0x20) >= 'a' && (*path | 0x20) <= 'z' && path[1] == ':';
        return has_drive ? 2 + (size_t)(strspn(path + 2, slashes) > 0) : leading;
    }
    /* A server and a share. The ? of a long path and its drive count as those, but for ?\UNC. */
    size_t length = leading;
    for (int32_t parts = strncmp(path + leading, "?\\UNC\\", 6) == 0 ? 4 : 2; parts > 0; parts--) {
        length += strcspn(path + length, slashes);
        length += path[length] != '\0';
    }
    return length;
}

bool clv_os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    char *pattern = calloc(strlen(path) + sizeof "/*", 1);
    if (pattern) snprintf(pattern, strlen(path) + sizeof "/*", "%s/*", path);
    wchar_t *name = pattern ? clv_windows_path(pattern) : NULL;
    free(pattern);
    if (!name) return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(name, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    const DWORD cause = GetLastError();
    free(name);
    if (search == INVALID_HANDLE_VALUE) return clv_windows_fail(cause); // NOLINT(performance-no-int-to-ptr)
    bool whole = true;
    do {
        char *found = clv_text_from_windows(entry.cFileName);
        if (found) visit(user, found);
        whole = found != NULL;
        free(found);
    } while (whole && FindNextFileW(search, &entry));
    FindClose(search);
    return whole;
}

const char *clv_os_error_text(void) {
    if (errno == EBUSY) return "another program has it open; close it there, and try again";
    return errno == EILSEQ ? "Windows does not allow that name" : strerror(errno);
}
