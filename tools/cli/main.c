#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"compile", "compile a .map or a mesh into a .bsp", run_compile},
    {"vis", "compute the PVS of a .bsp, in place", run_vis},
    {"verify", "judge the structure, hulls and PVS of any .bsp", run_verify},
    {"light", "compute the lightmaps of a .bsp, in place", run_light},
    {"compare", "measure maps under several algorithms, in one table", run_compare},
    {"plot", "draw a level's tree, portals and PVS, or a comparison", run_plot},
    {"walk", "walk through a .bsp, a .map or a mesh", run_walk},
    {"info", "show what a .bsp holds", run_info},
    {"trace", "cast a ray or sweep a box through a .bsp", run_trace},
    {"clash", "list what overlaps, within a model or between two", run_clash},
    {"export", "write a .bsp as glTF or OBJ", run_export},
    {"generate", "write a seeded .map of any size", run_generate},
};

static void print_usage(FILE *to) {
    fputs("usage: cleave COMMAND FILE [options]\n\n", to);
    for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++)
        fprintf(to, "  %-8s  %s\n", subcommands[i].name, subcommands[i].summary);
    fputs("\n'cleave COMMAND --help' lists a command's options.\n"
          "Exit status: 0 done, 1 bad input or a failed check, 2 wrong usage, 3 the map leaks.\n"
          "\nexample: cleave compile maps/cloister.map -o cloister.bsp\n",
          to);
}

static void complain_of_command(const char *name) {
    suggestion guess = {.typed = name};
    for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++)
        consider_word(&guess, subcommands[i].name, strlen(subcommands[i].name));
    fprintf(stderr, "cleave: unknown command '%s'", name);
    if (guess.best) fprintf(stderr, "; did you mean %s?", guess.best);
    fputc('\n', stderr);
}

static int dispatch(int argc, char **argv) {
    const char *slash = argc ? strrchr(argv[0], '/') : NULL, *program = slash  ? slash + 1
                                                                        : argc ? argv[0]
                                                                               : "";
    if (strcmp(program, "qbsp") == 0) return run_as_qbsp(argc, argv);
    if (strcmp(program, "vis") == 0) return run_as_vis(argc, argv);
    if (strcmp(program, "light") == 0) return run_as_light(argc, argv);
    const char *name = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++)
        if (strcmp(name, subcommands[i].name) == 0) return subcommands[i].run(argc - 1, argv + 1);
    if (strcmp(name, "--version") == 0) {
        puts("cleave " CLEAVE_VERSION);
        return EXIT_DONE;
    }
    const bool wants_help =
        strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0;
    if (!wants_help && *name) complain_of_command(name);
    print_usage(wants_help ? stdout : stderr);
    return wants_help ? EXIT_DONE : EXIT_USAGE;
}

int main(int argc, char **argv) {
    const int status = dispatch(argc, argv);
    if (fflush(stdout) == 0) return status;
    perror("cleave: error: cannot write the result");
    return EXIT_BAD_INPUT;
}
