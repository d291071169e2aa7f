/* All that Cleave asks of the operating system, which the files named posix and windows here give.
 * Paths are UTF-8. A function that fails on a file sets errno. */
#ifndef CLV_PLATFORM_OS_H
#define CLV_PLATFORM_OS_H

#include "platform/builtins.h"

#include <stdarg.h>
#include <stdio.h>

/* ---- files and folders ---- */

/* The characters that may stand before a file's name in a path, and the quote of the usual shell. */
#ifdef _WIN32
#define CLV_OS_SEPARATORS "/\\:"
#define CLV_OS_QUOTE '"'
#else
#define CLV_OS_SEPARATORS "/"
#define CLV_OS_QUOTE '\''
#endif

/* Of what starts an absolute path: /, or on Windows also C:/ or //server/share/. Else 0. */
size_t clv_os_root_length(const char *path);

/* Whether two names in one folder would be one file. */
bool clv_os_same_name(const char *a, const char *b);

typedef enum { CLV_OS_FILE, CLV_OS_FOLDER, CLV_OS_DEVICE } clv_os_file_kind;

typedef struct {
    clv_os_file_kind kind;
    uint32_t permissions;
    uint64_t size;
    uint64_t identity;             /* tells it from another file that later takes its name */
    uint64_t seconds, nanoseconds; /* when it was last written, since 1970 */
} clv_os_file_status;

/* Through any links. False where there is no such file or folder. */
bool clv_os_status(const char *path, clv_os_file_status *status);

/* Whether both exist, and are one file or folder. */
bool clv_os_same_file(const char *a, const char *b);

/* Whether another program keeps us from reading a file, as one can on Windows while it saves. */
bool clv_os_is_withheld(const char *path);

/* As fopen, with "rb", "wb" or "wbx", and as remove. */
FILE *clv_os_open(const char *path, const char *mode);
bool clv_os_remove(const char *path);

/* Renames a file in one step, over any that has that name. Windows refuses where either is read-only, or is
 * still open in another program after a second. */
bool clv_os_move_over(const char *from, const char *to);

void clv_os_set_permissions(const char *path, uint32_t permissions);

/* A new file in a folder, which vanishes with the process unless it is given a name. NULL where the
 * system or the file system has no such thing. */
FILE *clv_os_open_nameless(const char *folder);

/* False where the name is taken. */
bool clv_os_give_name(FILE *nameless, const char *path);

/* Waits until no other process or thread holds the lock of that name, which is a file while it is held. A
 * lock ends with its process. Returns CLV_OS_NO_LOCK where the folder allows none; unlocking takes that too.
 */
enum { CLV_OS_NO_LOCK = -1 };
intptr_t clv_os_lock(const char *path);
void clv_os_unlock(intptr_t lock, const char *path);

/* Absolute, with forward slashes and through any links. NULL on failure; release it with free(). */
char *clv_os_full_path(const char *path);

/* Calls `visit` with the name of each entry. False where the folder cannot be read. */
bool clv_os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

/* What errno says, in words. */
const char *clv_os_error_text(void);

uint32_t clv_os_process_id(void);

/* ---- text and time ---- */

/* vsnprintf, with a decimal point whatever locale the program has set. */
int clv_format_in_c_locale(char *text, size_t size, const char *format, va_list arguments) CLV_FORMAT(3, 0);

/* Seconds on a clock that never goes back. */
double clv_seconds(void);

/* Since 1970. */
uint64_t clv_os_calendar_seconds(void);

/* Lets other threads have this core: for about that long, or with 0 only if one is waiting for it. */
void clv_pause(uint32_t microseconds);

/* ---- encodings: not in the runtime ---- */

typedef enum { CLV_OS_UTF_16LE, CLV_OS_UTF_16BE, CLV_OS_LATIN_1 } clv_os_encoding;

/* Writes at most 2 * size bytes, and returns how many, or SIZE_MAX when memory runs out. What is no
 * character is dropped. */
size_t clv_os_to_utf8(clv_os_encoding encoding, const uint8_t *text, size_t size, char *out);

/* ---- loading code: not in the runtime ---- */

typedef void (*clv_os_function)(void);

/* A function of a shared library, which is loaded if need be and stays so. NULL where either is missing. On
 * Windows the library lies beside the program, or on the PATH. */
clv_os_function clv_os_library_function(const char *library, const char *name);

/* The running program's file. NULL where it is unknown; release it with free(). */
char *clv_os_program_path(void);

/* ---- running another program: not in the runtime ---- */

/* The full path of a program, which is on the PATH unless its name has a folder. NULL where there is none;
 * release it with free(). On Windows it is an .exe, since a batch file would start a shell. */
char *clv_os_find_program(const char *name);

/* A temporary folder for another program to work in. */
typedef struct {
    char *path;
    intptr_t keeper, lifeline; /* the system's own */
} clv_os_workroom;

bool clv_os_open_workroom(clv_os_workroom *room);

/* Removes the folder and its files. Should this process be killed first, the other program ends too, and the
 * folder still goes: at once, or on Windows when a room is next opened. */
void clv_os_close_workroom(clv_os_workroom *room);

typedef struct {
    const char *program;           /* from clv_os_find_program */
    const char *const *arguments;  /* from its own name to a NULL */
    const char *transcript;        /* a new file that takes all that it prints */
    bool (*may_go_on)(void *user); /* asked now and then */
    void *user;
} clv_os_command;

typedef enum { CLV_OS_NOT_STARTED, CLV_OS_EXITED, CLV_OS_CRASHED, CLV_OS_STOPPED } clv_os_ending;

/* Runs a program in the room, with no shell and no input, and waits for it. `code` is its exit status, or its
 * signal or exception. One that was not started sets errno. */
clv_os_ending clv_os_run(const clv_os_workroom *room, const clv_os_command *command, uint32_t *code);

/* ---- the process: only in the programs ---- */

/* Runs a program in place of this one, from the PATH unless its name has a folder. Returns only on failure.
 */
void clv_os_run_instead(const char *program, char *const *arguments);

bool clv_os_errors_go_to_terminal(void);

/* False where it is sure that no window can be shown. */
bool clv_os_may_have_screen(void);

/* For the start of main: makes its arguments UTF-8, and both output streams buffered, by lines or more. False
 * when memory runs out. */
bool clv_os_start_program(int *count, char ***arguments);

/* Tunes the heap and OpenMP's waiting for a short, busy process. For a program to call before OpenMP starts,
 * never for a library. Returns a block that must stay allocated, or NULL. */
void *clv_os_tune_process(void);

#endif
