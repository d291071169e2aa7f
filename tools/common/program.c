#include "common/program.h"

#include "base/error.h"
#include "common/say.h"
#include "common/suggestion.h"
#include "platform/os.h"

#include <stdio.h>
#include <string.h>

int report_failure(const clv_error *error) {
    say("%s\n", error->message);
    return error->code == CLV_ERROR_LEAK ? EXIT_LEAK : EXIT_BAD_INPUT;
}

int report_out_of_memory(void) {
    clv_error error;
    (void)CLV_OUT_OF_MEMORY(&error, NULL);
    return report_failure(&error);
}

int run_main(int (*run)(int argc, char **argv), int argc, char **argv) {
    return clv_os_start_program(&argc, &argv) ? finish_output(run(argc, argv)) : report_out_of_memory();
}

int finish_output(int status) {
    const bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) return status;
    /* Of a write that failed earlier, the cause is no longer known. */
    say("cleave: error: cannot write the result%s%s\n", flushed ? "" : ": ",
        flushed ? "" : clv_os_error_text());
    clearerr(stdout);
    return EXIT_BAD_INPUT;
}

int run_with_arena(int (*run)(clv_arena *arena, int argc, char **argv), int argc, char **argv) {
    clv_arena arena = {0};
    const int status = run(&arena, argc, argv);
    clv_arena_free(&arena);
    return status;
}

bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-help") == 0 || strcmp(argument, "-h") == 0;
}

static void print_usage(const program *spec, void (*print)(const char *format, ...)) {
    print("usage: %s COMMAND INPUT [options]\n\n", spec->name);
    for (const subcommand *each = spec->subcommands; each->name; each++)
        print("  %-8s  %s\n", each->name, each->summary);
    print("\n'%s COMMAND --help' lists a command's options, and '%s --version' gives the release.\n"
          "Exit status: 0 done, 1 bad input or a failed check, 2 wrong usage, 3 the map leaks.\n"
          "\nexample: %s\n",
          spec->name, spec->name, spec->example);
}

static void complain_of_command(const program *spec, const char *name) {
    suggestion guess = {.typed = whole_word(name)};
    consider_word(&guess, whole_word("--help"));
    consider_word(&guess, whole_word("--version"));
    for (const subcommand *each = spec->subcommands; each->name; each++)
        consider_word(&guess, whole_word(each->name));
    say("%s: unknown command '%s'", spec->name, name);
    if (guess.best.text) say("; did you mean %s?", guess.best.text);
    say("\n");
}

static const subcommand *find_subcommand(const program *spec, const char *name) {
    for (const subcommand *each = spec->subcommands; each->name; each++)
        if (strcmp(name, each->name) == 0) return each;
    return NULL;
}

int run_program(const program *spec, int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    const subcommand *chosen = find_subcommand(spec, name);
    if (chosen) return chosen->run(argc - 1, argv + 1);
    if (strcmp(name, "--version") == 0) {
        printf("%s " CLEAVE_VERSION "\n", spec->name);
        return EXIT_DONE;
    }
    if (asks_for_help(name) || strcmp(name, "help") == 0) {
        const subcommand *topic = argc > 2 ? find_subcommand(spec, argv[2]) : NULL;
        if (topic) return topic->run(2, (char *[]){argv[2], (char[]){"--help"}, NULL});
        print_usage(spec, show);
        return EXIT_DONE;
    }
    if (*name) complain_of_command(spec, name);
    print_usage(spec, say);
    return EXIT_USAGE;
}
