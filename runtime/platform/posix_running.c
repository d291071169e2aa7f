/* platform/os.h for Linux and other POSIX systems: running another program. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for a new process's folder */
#include "platform/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { POLL_MICROSECONDS = 4000, REMOVAL_TRIES = 500, MOST_DESCRIPTORS = 4096 };

static char *joined(const char *folder, size_t length, const char *name) {
    char *path = NULL;
    return asprintf(&path, "%.*s/%s", (int)length, folder, name) < 0 ? NULL : path;
}

static char *as_program(const char *path) {
    clv_os_file_status status;
    return path && clv_os_status(path, &status) && status.kind == CLV_OS_FILE && access(path, X_OK) == 0
               ? clv_os_full_path(path)
               : NULL;
}

/* The PATH's relative folders are passed over: the current one may hold anyone's files. */
char *clv_os_find_program(const char *name) {
    if (strchr(name, '/')) return as_program(name);
    char *found = NULL;
    for (const char *folders = getenv("PATH"); folders && *folders && !found;) {
        const size_t length = strcspn(folders, ":");
        char *path = *folders == '/' ? joined(folders, length, name) : NULL;
        found = as_program(path);
        free(path);
        folders += length + (folders[length] == ':');
    }
    return found;
}

/* It tries again while a program that is ending still makes files. */
static void remove_folder(const char *path) {
    for (int i = 0; i < REMOVAL_TRIES; i++) {
        DIR *folder = opendir(path);
        if (!folder) return;
        for (const struct dirent *entry; (entry = readdir(folder));)
            unlinkat(dirfd(folder), entry->d_name, 0);
        closedir(folder);
        if (rmdir(path) == 0) return;
        clv_pause(POLL_MICROSECONDS);
    }
}

/* A library may not catch signals, and none could catch SIGKILL. So a second process waits for its pipe from
 * the first to break, and then clears up. It leads a process group, which the room's programs join. */
static void keep_room(const char *path, int lifeline) {
    setpgid(0, 0);
    dup2(lifeline, STDIN_FILENO);
    for (int other = STDIN_FILENO + 1; other < MOST_DESCRIPTORS || other <= lifeline + 1; other++)
        close(other);
    if (read(STDIN_FILENO, &(char){0}, 1) <= 0) kill(-getpid(), SIGTERM);
    remove_folder(path);
    kill(-getpid(), SIGKILL);
    for (;;) raise(SIGKILL);
}

static bool start_keeper(clv_os_workroom *room) {
    int ends[2];
    if (pipe(ends) != 0) return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* which the keeper inherits */
    const pid_t keeper = fork();
    if (keeper == 0) keep_room(room->path, ends[0]);
    const int cause = errno;
    if (keeper > 0) setpgid(keeper, keeper);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    if (keeper < 0) close(ends[1]);
    room->keeper = keeper;
    room->lifeline = ends[1];
    errno = cause;
    return keeper > 0;
}

bool clv_os_open_workroom(clv_os_workroom *room) {
    const char *set = getenv("TMPDIR");
    char *parent = clv_os_full_path(set && *set ? set : "/tmp");
    *room = (clv_os_workroom){.path = parent ? joined(parent, strlen(parent), "cleave-XXXXXX") : NULL};
    const bool made = room->path && mkdtemp(room->path), kept = made && start_keeper(room);
    const int cause = errno;
    if (made && !kept) rmdir(room->path);
    if (!kept) free(room->path);
    free(parent);
    errno = cause;
    return kept;
}

static void reap(pid_t process) {
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR) continue;
}

void clv_os_close_workroom(clv_os_workroom *room) {
    remove_folder(room->path);
    kill(-(pid_t)room->keeper, SIGKILL);
    close((int)room->lifeline);
    reap((pid_t)room->keeper);
    free(room->path);
}

static bool start(const clv_os_workroom *room, const clv_os_command *command, pid_t *process) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    char *const *arguments = NULL; /* which are not written to, whatever their type says */
    memcpy(&arguments, &command->arguments, sizeof arguments);
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setpgroup(&attributes, (pid_t)room->keeper);
    posix_spawnattr_setsigmask(&attributes, &none);
    const bool failed = posix_spawn_file_actions_addchdir_np(&files, room->path) ||
                        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
                        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, command->transcript,
                                                         O_WRONLY | O_CREAT | O_TRUNC, 0600) ||
                        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    const int cause =
        failed ? ENOMEM : posix_spawn(process, command->program, &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    errno = cause;
    return cause == 0;
}

clv_os_ending clv_os_run(const clv_os_workroom *room, const clv_os_command *command, uint32_t *code) {
    pid_t process = 0;
    if (!start(room, command, &process)) return CLV_OS_NOT_STARTED;
    int status = 0; /* and so it stays in a program that has the system reap its children */
    while (waitpid(process, &status, WNOHANG) == 0) {
        if (!command->may_go_on(command->user)) {
            kill(process, SIGKILL);
            reap(process);
            return CLV_OS_STOPPED;
        }
        clv_pause(POLL_MICROSECONDS);
    }
    *code = (uint32_t)(WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return WIFEXITED(status) ? CLV_OS_EXITED : CLV_OS_CRASHED;
}
