/* Between our UTF-8 and errno, and Windows' own UTF-16 and error codes. Each text is NULL on failure, with
 * errno set; release it with free(). */
#ifndef CLV_PLATFORM_WINDOWS_NAMES_H
#define CLV_PLATFORM_WINDOWS_NAMES_H

#include <stdbool.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Text that is not UTF-8 is in the user's code page, as older editors and programs have it. */
wchar_t *clv_windows_text(const char *text);
char *clv_text_from_windows(const wchar_t *text);

/* Absolute, and in the form that has no limit of 260 characters. */
wchar_t *clv_windows_path(const char *path);

/* From that form to a plain one with forward slashes. */
char *clv_path_from_windows(const wchar_t *path);

/* For such a path: NUL, CON, a pipe and the like. */
bool clv_windows_is_device(const wchar_t *path);

/* A program and its arguments, from the second to a NULL, quoted so that it gets each as it is. */
wchar_t *clv_windows_command_line(const char *program, const char *const *arguments);

/* A job whose processes end when its handle is closed, as it is when this process ends. */
HANDLE clv_windows_job(void);

/* Sets errno from one of GetLastError's codes, and returns false. */
bool clv_windows_fail(DWORD code);

#endif
