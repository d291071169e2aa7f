/* cleave walk: starts cleave-walk, a program of its own so that this one needs no SDL. */
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "common/say.h"
#include "platform/os.h"

#include <stdlib.h>

int run_walk(int argc, char **argv) {
    (void)argc;
    char name[] = "cleave-walk";
    argv[0] = name;
    clv_arena arena = {0};
    char *self = clv_os_program_path();
    const char *folder = self ? clv_folder_of(&arena, self) : NULL;
    const char *beside = folder ? clv_text_format(&arena, "%s/%s", folder, name) : NULL;
    free(self);
    if (beside) clv_os_run_instead(beside, argv);
    clv_os_run_instead(name, argv);
    say("cleave: error: cannot start %s, which should be beside cleave or on the PATH: %s\n", name,
        clv_os_error_text());
    clv_arena_free(&arena);
    return EXIT_BAD_INPUT;
}
