#include "cli/compat/compat_flags.h"

#include <stdio.h>
#include <string.h>

#define SHARED_HARMLESS                                                                                      \
    "log? nolog verbose? v? noverbose quiet nopercent nostat noprogress nocolor lowpriority? defaultpaths? " \
    "nodefaultpaths filepriority="

#define SUFFIXES "=?+"

/* The name that a list starts with. Its suffix follows it. */
static word first_name(const char *list) {
    return (word){list, strcspn(list, SUFFIXES " ")};
}

static const char *after_first_name(const char *list) {
    list += first_name(list).length;
    return list + strspn(list, SUFFIXES " ");
}

static void print_help(const compat_command *spec) {
    printf("usage: %s %s\n\n%s\nThis is Cleave, taking ericw-tools' arguments. It acts on these flags:\n\n",
           spec->program, spec->usage, spec->summary);
    for (const char *at = spec->honoured; *at; at = after_first_name(at)) {
        const word name = first_name(at);
        const char suffix = name.text[name.length];
        printf("  -%.*s%s%s\n", (int)name.length, name.text, suffix == '=' ? " VALUE" : "",
               suffix == '?' ? " [N]" : "");
    }
    printf("\nIt accepts their others, and warns of those that it lacks.\n\nexample: %s\n", spec->example);
}

/* Where the suffix of a name in a list is, or NULL. Each name that it passes is offered to `guess`. */
static const char *find_suffix(const char *list, const char *name, suggestion *guess) {
    for (const char *at = list; *at; at = after_first_name(at)) {
        if (word_is(first_name(at), name)) return at + strlen(name);
        consider_word(guess, first_name(at));
    }
    return NULL;
}

/* A file may be named by a number, so the last argument does not count as one. */
static bool number_follows(char **argv, int at) {
    float number = 0;
    return argv[at + 1] && argv[at + 2] && read_number_list(argv[at + 1], ',', &number, 1);
}

/* Steps over the values that a suffix allows after argv[*at], and returns the first, or NULL. */
static const char *take_values(char suffix, char **argv, int *at) {
    const bool has_value = suffix == '=' || ((suffix == '?' || suffix == '+') && number_follows(argv, *at));
    const char *value = has_value ? argv[++*at] : NULL;
    while (suffix == '+' && number_follows(argv, *at)) ++*at;
    return value;
}

/* Takes the flag at argv[*at] and its values. */
static int take_flag(const compat_command *spec, char **argv, int *at) {
    const char *written = argv[*at], *name = written + strspn(written, "-");
    const char *const lists[] = {spec->honoured, spec->harmless, SHARED_HARMLESS, spec->lacking};
    const command speaker = {.name = spec->program};
    if (strcmp(name, "help") == 0 || strcmp(name, "h") == 0 || strcmp(name, "?") == 0) {
        print_help(spec);
        return EXIT_DONE;
    }
    suggestion guess = {.typed = {name, strcspn(name, "=")}};
    consider_word(&guess, whole_word("help"));
    for (size_t i = 0; i < CLV_COUNT_OF(lists); i++) {
        const char *suffix = find_suffix(lists[i], name, &guess);
        if (!suffix) continue;
        const char *value = take_values(*suffix, argv, at);
        if (*suffix == '=' && !value) return usage_error(&speaker, "%s needs a value", written);
        if (lists[i] == spec->lacking)
            fprintf(stderr, "%s: warning: Cleave does not have %s, and goes on without it\n", spec->program,
                    written);
        const char *expected = lists[i] == spec->honoured ? spec->take(spec->target, name, value) : NULL;
        return expected ? usage_error(&speaker, "%s takes %s, not '%s'", written, expected, value)
                        : KEEP_GOING;
    }
    return unknown_option(&speaker, written, &guess, "-");
}

int parse_compat_arguments(const compat_command *spec, int argc, char **argv, const char *files[2]) {
    const command speaker = {.name = spec->program};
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
            return usage_error(&speaker, "'%s' is one file too many", argv[at]);
        }
    }
    return count ? KEEP_GOING : usage_error(&speaker, "no file is given");
}
