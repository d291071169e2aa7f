/* platform/os.h for Windows: running another program. */
#include "platform/os.h"
#include "platform/windows_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768, POLL_MILLISECONDS = 10, REMOVAL_TRIES = 100 };

#define ROOM_PREFIX "cleave-room-"
#define FIRST_EXCEPTION 0x80000000U

static char *joined(const char *first, const char *between, const char *last) {
    const size_t size = strlen(first) + strlen(between) + strlen(last) + 1;
    char *text = malloc(size);
    if (text) snprintf(text, size, "%s%s%s", first, between, last);
    return text;
}

/* Windows' own search would also try the current folder, which may hold anyone's files. */
static char *find_on_path(const char *name) {
    wchar_t *wide = clv_windows_text(name), *path = calloc(LONGEST_PATH, sizeof *path);
    const wchar_t *folders = _wgetenv(L"PATH");
    const bool found =
        wide && path && folders && *folders && SearchPathW(folders, wide, NULL, LONGEST_PATH, path, NULL);
    char *program = found ? clv_path_from_windows(path) : NULL;
    free(path);
    free(wide);
    return program;
}

char *clv_os_find_program(const char *name) {
    const char *extension = strrchr(name, '.');
    char *file = joined(name, "", extension && _stricmp(extension, ".exe") == 0 ? "" : ".exe");
    char *program = !file                              ? NULL
                    : strpbrk(file, CLV_OS_SEPARATORS) ? clv_os_full_path(file)
                                                       : find_on_path(file);
    free(file);
    clv_os_file_status status;
    if (program && clv_os_status(program, &status) && status.kind == CLV_OS_FILE) return program;
    free(program);
    return NULL;
}

static void remove_entry(void *folder, const char *name) {
    char *path = strspn(name, ".") < strlen(name) ? joined(folder, "/", name) : NULL;
    if (path) clv_os_remove(path);
    free(path);
}

/* A virus scanner, or a program that is ending, may hold a file for a moment. */
static void remove_folder(char *path, int tries) {
    wchar_t *wide = clv_windows_path(path);
    while (wide && clv_os_list_folder(path, remove_entry, path) && !RemoveDirectoryW(wide) && --tries > 0)
        Sleep(POLL_MILLISECONDS);
    free(wide);
}

/* A room's name has the number of its process. */
static void remove_if_abandoned(void *parent, const char *name) {
    if (strncmp(name, ROOM_PREFIX, strlen(ROOM_PREFIX)) != 0) return;
    HANDLE owner = OpenProcess(SYNCHRONIZE, FALSE, strtoul(name + strlen(ROOM_PREFIX), NULL, 10));
    const bool has_ended =
        owner ? WaitForSingleObject(owner, 0) == WAIT_OBJECT_0 : GetLastError() == ERROR_INVALID_PARAMETER;
    if (owner) CloseHandle(owner);
    char *path = has_ended ? joined(parent, "", name) : NULL;
    if (path) remove_folder(path, 1);
    free(path);
}

static char *make_room(const char *parent) {
    for (uint32_t i = 0;; i++) {
        char name[64];
        snprintf(name, sizeof name, ROOM_PREFIX "%u-%u", clv_os_process_id(), i);
        char *path = joined(parent, "", name);
        wchar_t *wide = path ? clv_windows_path(path) : NULL;
        const DWORD cause = !wide                          ? ERROR_OUTOFMEMORY
                            : CreateDirectoryW(wide, NULL) ? ERROR_SUCCESS
                                                           : GetLastError();
        free(wide);
        if (cause == ERROR_SUCCESS) return path;
        free(path);
        clv_windows_fail(cause);
        if (errno != EEXIST) return NULL;
    }
}

bool clv_os_open_workroom(clv_os_workroom *room) {
    wchar_t wide[MAX_PATH + 1] = L"";
    GetTempPathW(MAX_PATH + 1, wide); /* which ends with a slash */
    char *parent = clv_path_from_windows(wide);
    if (parent) clv_os_list_folder(parent, remove_if_abandoned, parent);
    *room = (clv_os_workroom){.path = parent ? make_room(parent) : NULL};
    free(parent);
    return room->path != NULL;
}

void clv_os_close_workroom(clv_os_workroom *room) {
    remove_folder(room->path, REMOVAL_TRIES);
    free(room->path);
}

static HANDLE open_for_child(const char *path, DWORD access, DWORD creation) {
    wchar_t *wide = clv_windows_path(path);
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE file = wide ? CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                     &inherited, creation, FILE_ATTRIBUTE_NORMAL, NULL)
                       : INVALID_HANDLE_VALUE;
    free(wide);
    return file;
}

/* Suspended, so that it is in its job before it can start another. */
static bool start(const clv_os_workroom *room, const clv_os_command *command, PROCESS_INFORMATION *process) {
    wchar_t *program = clv_windows_text(command->program), *folder = clv_windows_text(room->path),
            *line = clv_windows_command_line(command->program, command->arguments);
    HANDLE input = open_for_child("NUL", GENERIC_READ, OPEN_EXISTING),
           output = open_for_child(command->transcript, GENERIC_WRITE, CREATE_ALWAYS);
    STARTUPINFOW setup = {.cb = sizeof setup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output,
                          .hStdError = output};
    const bool started = program && folder && line && output != INVALID_HANDLE_VALUE &&
                         CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_SUSPENDED | CREATE_NO_WINDOW,
                                        NULL, folder, &setup, process);
    const DWORD cause = GetLastError();
    CloseHandle(input);
    CloseHandle(output);
    free(line);
    free(folder);
    free(program);
    return started || clv_windows_fail(cause);
}

clv_os_ending clv_os_run(const clv_os_workroom *room, const clv_os_command *command, uint32_t *code) {
    PROCESS_INFORMATION process = {0};
    if (!start(room, command, &process)) return CLV_OS_NOT_STARTED;
    HANDLE job = clv_windows_job();
    AssignProcessToJobObject(job, process.hProcess);
    ResumeThread(process.hThread);
    bool stopped = false;
    while (WaitForSingleObject(process.hProcess, POLL_MILLISECONDS) == WAIT_TIMEOUT)
        if (!stopped && !command->may_go_on(command->user)) stopped = TerminateProcess(process.hProcess, 1);
    DWORD status = 0;
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    CloseHandle(job);
    *code = status;
    return stopped ? CLV_OS_STOPPED : status >= FIRST_EXCEPTION ? CLV_OS_CRASHED : CLV_OS_EXITED;
}
