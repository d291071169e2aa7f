/* platform/os.h for Windows: what only the programs need. */
#include "platform/os.h"
#include "platform/windows_names.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* No program can take another's place here, so this one waits and passes the status on. */
void clv_os_run_instead(const char *program, char *const *arguments) {
    /* So that an editor's Stop button, which ends this process, ends those that it starts too. */
    AssignProcessToJobObject(clv_windows_job(), GetCurrentProcess());
    wchar_t *line = clv_windows_command_line(program, (const char *const *)arguments);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION other;
    const bool started =
        line && (CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &other) ||
                 clv_windows_fail(GetLastError()));
    free(line);
    if (!started) return;
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(other.hProcess, INFINITE);
    GetExitCodeProcess(other.hProcess, &status);
    exit((int)status);
}

/* The console outlives us, and its other programs count on the code page that it had. */
static UINT console_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(console_page);
}

static BOOL WINAPI restore_when_interrupted(DWORD event) {
    (void)event;
    SetConsoleOutputCP(console_page);
    return FALSE;
}

static void show_utf8(void) {
    console_page = GetConsoleOutputCP();
    if (!console_page || console_page == CP_UTF8 || !SetConsoleOutputCP(CP_UTF8)) return;
    atexit(restore_console);
    SetConsoleCtrlHandler(restore_when_interrupted, TRUE);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): msvcrt's, which no header of MinGW's declares
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int wildcards, int *new_mode);

/* With wildcards expanded, which no shell does here. */
static bool read_arguments(int *count, char ***arguments) {
    wchar_t **wide = NULL, **environment = NULL;
    if (__wgetmainargs(count, &wide, &environment, TRUE, &(int){0}) != 0) return false;
    *arguments = calloc((size_t)*count + 1, sizeof **arguments);
    for (int i = 0; *arguments && i < *count; i++)
        if (!((*arguments)[i] = clv_text_from_windows(wide[i]))) return false;
    return *arguments != NULL;
}

/* The streams are binary, so that what is sent to a file has the same bytes on every system. Unbuffered,
 * MinGW's printf would write a byte at a time, and a console would not show UTF-8. */
bool clv_os_start_program(int *count, char ***arguments) {
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < 2; i++) {
        _setmode(_fileno(streams[i]), _O_BINARY);
        setvbuf(streams[i], NULL, _IOFBF, 1 << 16);
    }
    show_utf8();
    return read_arguments(count, arguments);
}

/* isatty is true for NUL too. */
bool clv_os_errors_go_to_terminal(void) {
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &(DWORD){0});
}

bool clv_os_may_have_screen(void) {
    return true;
}

void *clv_os_tune_process(void) {
    return NULL;
}
