#include "cli/compat_flags.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define SHARED_HARMLESS                                                                                      \
    "log? nolog verbose? v? noverbose quiet nopercent nostat noprogress nocolor lowpriority? defaultpaths? " \
    "nodefaultpaths filepriority="

/* The suffix of a name in a list (a space or zero for a switch), or NULL where it is not there. */
static const char *find_flag(const char *list, const char *name, suggestion *guess) {
    for (const char *at = list; *at; at += strspn(at, "=?+ ")) {
        const size_t length = strcspn(at, "=?+ ");
        if (length == strlen(name) && strncmp(at, name, length) == 0) return at + length;
        consider_word(guess, at, length);
        at += length;
    }
    return NULL;
}

static bool is_number(const char *text) {
    float number = 0;
    return text && read_number_list(text, ',', &number, 1);
}

/* Takes the flag at argv[*at] and its values. */
static int take_flag(const compat_command *spec, char **argv, int *at) {
    const char *written = argv[*at], *name = written + strspn(written, "-");
    const char *const lists[] = {spec->honoured, spec->harmless, SHARED_HARMLESS, spec->lacking};
    const command help = {.name = spec->program};
    if (strcmp(name, "help") == 0 || strcmp(name, "h") == 0 || strcmp(name, "?") == 0) {
        printf("usage: %s %s\n\nCleave, taking ericw-tools' arguments. \"=\" marks a value, and \"?\" an "
               "optional number.\n"
               "It acts on: %s\n\nexample: %s -threads 4 %s\n",
               spec->program, spec->usage, spec->honoured, spec->program,
               strstr(spec->usage, ".map") ? "my.map" : "my.bsp");
        return EXIT_DONE;
    }
    suggestion guess = {.typed = name};
    for (size_t list = 0; list < CLV_COUNT_OF(lists); list++) {
        const char *suffix = find_flag(lists[list], name, &guess), *value = NULL;
        if (!suffix) continue;
        if (*suffix == '=' && !argv[*at + 1]) return usage_error(&help, "%s needs a value", written);
        /* A file may be named by a number, so the last argument is no value. */
        if (*suffix == '=' ||
            ((*suffix == '?' || *suffix == '+') && is_number(argv[*at + 1]) && argv[*at + 2]))
            value = argv[++*at];
        while (*suffix == '+' && is_number(argv[*at + 1]) && argv[*at + 2]) ++*at;
        if (lists[list] == spec->lacking)
            fprintf(stderr, "%s: warning: Cleave does not have %s, and goes on without it\n", spec->program,
                    written);
        const char *expected = list == 0 ? spec->take(spec->target, name, value) : NULL;
        return expected ? usage_error(&help, "%s takes %s, not '%s'", written, expected, value) : KEEP_GOING;
    }
    return unknown_option(&help, written, &guess, "-");
}

int parse_compat_arguments(const compat_command *spec, int argc, char **argv, const char *files[2]) {
    const command help = {.name = spec->program};
    uint32_t count = 0;
    files[0] = files[1] = NULL;
    for (int at = 1; at < argc; at++) {
        if (!*argv[at]) continue; /* a profile's variable that is empty */
        if (*argv[at] == '-') {
            const int status = take_flag(spec, argv, &at);
            if (status != KEEP_GOING) return status;
        } else if (count < spec->most_files) {
            files[count++] = argv[at];
        } else {
            return usage_error(&help, "'%s' is one file too many", argv[at]);
        }
    }
    return count ? KEEP_GOING : usage_error(&help, "no file is given");
}
