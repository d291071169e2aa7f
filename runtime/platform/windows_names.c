#include "platform/windows_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* What stands before C:\ in a long path, and in place of the two slashes before a server's name. */
#define LOCAL_PREFIX L"\\\\?\\"
#define SERVER_PREFIX L"\\\\?\\UNC\\"
#define DEVICE_PREFIX L"\\\\.\\"

static bool starts_with(const wchar_t *text, const wchar_t *prefix) {
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

wchar_t *clv_windows_text(const char *text) {
    const UINT page =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0) ? CP_UTF8 : CP_ACP;
    const int length = MultiByteToWideChar(page, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
    if (wide) MultiByteToWideChar(page, 0, text, -1, wide, length);
    return wide;
}

char *clv_text_from_windows(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);
    if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static void add_prefix(wchar_t *full) {
    if (starts_with(full, LOCAL_PREFIX) || clv_windows_is_device(full)) return;
    const bool on_server = starts_with(full, L"\\\\");
    const wchar_t *prefix = on_server ? SERVER_PREFIX : LOCAL_PREFIX, *rest = on_server ? full + 2 : full;
    wmemmove(full + wcslen(prefix), rest, wcslen(rest) + 1);
    wmemcpy(full, prefix, wcslen(prefix));
}

wchar_t *clv_windows_path(const char *path) {
    wchar_t *given = clv_windows_text(path);
    if (!given) return NULL;
    const DWORD length = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = length ? calloc(length + wcslen(SERVER_PREFIX), sizeof *full) : NULL;
    if (!length) errno = ENOENT;
    if (full) GetFullPathNameW(given, length, full, NULL);
    if (full) add_prefix(full);
    free(given);
    return full;
}

char *clv_path_from_windows(const wchar_t *path) {
    const bool on_server = starts_with(path, SERVER_PREFIX);
    if (on_server)
        path += wcslen(SERVER_PREFIX) - 2;
    else if (starts_with(path, LOCAL_PREFIX))
        path += wcslen(LOCAL_PREFIX);
    char *plain = clv_text_from_windows(path);
    if (plain && on_server) *plain = '/';
    for (char *at = plain; at && (at = strchr(at, '\\'));) *at = '/';
    return plain;
}

bool clv_windows_is_device(const wchar_t *path) {
    return starts_with(path, DEVICE_PREFIX);
}

/* As the C library splits a command line: backslashes are doubled only before a quote. */
static char *add_quoted(char *to, const char *word) {
    *to++ = '"';
    for (; *word; word++) {
        const char next = word[strspn(word, "\\")];
        if (next == '"' || !next) *to++ = '\\';
        *to++ = *word;
    }
    *to++ = '"';
    return to;
}

wchar_t *clv_windows_command_line(const char *program, const char *const *arguments) {
    size_t size = 2 * strlen(program) + sizeof "\"\"";
    for (const char *const *word = arguments + 1; *word; word++) size += 2 * strlen(*word) + sizeof " \"\"";
    char *line = calloc(size, 1);
    if (!line) return NULL;
    char *to = add_quoted(line, program);
    for (const char *const *word = arguments + 1; *word; word++) {
        *to++ = ' ';
        to = add_quoted(to, *word);
    }
    wchar_t *wide = clv_windows_text(line);
    free(line);
    return wide;
}

HANDLE clv_windows_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    default: return EIO;
    }
}

bool clv_windows_fail(DWORD code) {
    errno = errno_for(code);
    return false;
}
