/* cleave walk: starts cleave-walk, a program of its own so that this one needs no SDL. */
#include "base/system.h"
#include "base/text.h"
#include "cli/commands/commands.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#endif

/* A chroot may have no /proc. The caller frees the path. */
static char *own_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
#ifdef __linux__
    if (!path) path = realpath((const char *)getauxval(AT_EXECFN), NULL); // NOLINT(performance-no-int-to-ptr)
#endif
    return path;
}

int run_walk(int argc, char **argv) {
    (void)argc;
    char name[] = "cleave-walk";
    argv[0] = name;
    clv_arena arena = {0};
    char *self = own_path();
    const char *folder = self ? clv_folder_of(&arena, self) : NULL;
    const char *beside = folder ? clv_text_format(&arena, "%s/%s", folder, name) : NULL;
    free(self);
    if (beside) execv(beside, argv);
    execvp(name, argv);
    fprintf(stderr, "cleave: error: cannot start %s, which should be beside cleave or on the PATH: %s\n",
            name, strerror(errno));
    clv_arena_free(&arena);
    return EXIT_BAD_INPUT;
}
