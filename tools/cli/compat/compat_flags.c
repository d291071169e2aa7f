#include "cli/compat/compat_flags.h"

#include "base/text.h"
#include "common/say.h"

#include <stdio.h>
#include <string.h>

#define SUFFIXES "=?+"

/* The name that a list starts with. Its suffix follows it. */
static word first_name(const char *list) {
    return (word){list, strcspn(list, SUFFIXES " ")};
}

static const char *after_first_name(const char *list) {
    list += strcspn(list, " ");
    return list + strspn(list, " ");
}

static const char *values_shown(char suffix) {
    if (suffix == '=') return " VALUE";
    if (suffix == '?') return " [N]";
    return suffix == '+' ? " X Y Z" : "";
}

static void print_help(const compat_command *spec) {
    printf("usage: %s %s\n\n%s\nThis is Cleave, taking %s arguments. It acts on these flags:\n\n",
           spec->program, spec->usage, spec->summary, spec->peer);
    for (const char *at = spec->flags->honoured; *at; at = after_first_name(at)) {
        const word name = first_name(at);
        printf("  -%.*s%s\n", (int)name.length, name.text, values_shown(name.text[name.length]));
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

static bool is_numbers(const char *text) {
    double number = 0;
    do text = clv_read_number(text + strspn(text, " "), &number);
    while (text && *text == ' ');
    return text && !*text;
}

/* A file may be named by a number, so until there is a file the last argument does not count as one. */
static bool number_follows(char **argv, int at, bool has_file) {
    return argv[at + 1] && (has_file || argv[at + 2]) && is_numbers(argv[at + 1]);
}

/* Steps over the values that a suffix allows after argv[*at]. Returns them as one text, or NULL. */
static const char *take_values(clv_arena *arena, char suffix, char **argv, int *at, bool has_file) {
    const bool has_value =
        suffix == '=' || ((suffix == '?' || suffix == '+') && number_follows(argv, *at, has_file));
    const char *value = has_value ? argv[++*at] : NULL;
    while (suffix == '+' && value && number_follows(argv, *at, has_file))
        value = clv_text_format(arena, "%s %s", value, argv[++*at]);
    return value;
}

bool is_switched_on(const char *value) {
    double number = 1;
    clv_read_numbers(value, &number, 1);
    return number != 0 && number != -1;
}

/* `suffix` is in the list of granted flags. */
static bool is_granted(const char *suffix, const char *value) {
    const word usual = {suffix + 1, strspn(suffix, SUFFIXES) ? strcspn(suffix + 1, " ") : 0};
    if (!usual.length || !value) return is_switched_on(value);
    double given = 0, own = 0;
    return word_is(usual, value) || (is_numbers(value) && clv_read_numbers(value, &given, 1) &&
                                     clv_read_number(usual.text, &own) && given == own);
}

/* Any number of dashes and underscores may come first, and letter case does not count. */
static const char *plain_name(clv_arena *arena, const char *written) {
    const char *start = written + strspn(written, "-_");
    char *name = clv_text_copy(arena, start, strlen(start));
    for (char *at = name; at && *at; at++) *at = clv_lower(*at);
    return name;
}

/* Takes the flag at argv[*at] and its values. */
static int take_flag(const compat_command *spec, char **argv, int *at, bool has_file) {
    enum { HONOURED, GRANTED, NEEDLESS, LACKING, LISTS };
    const char *written = argv[*at], *name = plain_name(spec->arena, written);
    const char *const lists[LISTS] = {spec->flags->honoured, spec->flags->granted, spec->flags->needless,
                                      spec->flags->lacking};
    const command speaker = {.name = spec->program};
    if (!name) return report_out_of_memory();
    if (strcmp(name, "help") == 0 || strcmp(name, "h") == 0 || strcmp(name, "?") == 0 ||
        strcmp(name, "rst") == 0) {
        print_help(spec);
        return EXIT_DONE;
    }
    suggestion guess = {.typed = {name, strcspn(name, "=")}};
    consider_word(&guess, whole_word("help"));
    for (size_t list = 0; list < LISTS; list++) {
        const char *suffix = find_suffix(lists[list], name, &guess);
        if (!suffix) continue;
        const char *value = take_values(spec->arena, *suffix, argv, at, has_file);
        if (!value && (*suffix == '=' || (*suffix == '+' && list == HONOURED)))
            return usage_error(&speaker, "%s needs a value", written);
        if (list >= NEEDLESS && *suffix == '?' && !is_switched_on(value)) return KEEP_GOING;
        if (list == NEEDLESS)
            say("%s: warning: %s has no effect in Cleave; it can be removed\n", spec->program, written);
        if (list == LACKING || (list == GRANTED && !is_granted(suffix, value)))
            say("%s: warning: Cleave does not have %s%s%s, and goes on without it\n", spec->program, written,
                value ? " " : "", value ? value : "");
        const char *expected = list == HONOURED ? spec->take(spec->target, name, value) : NULL;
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
            const int status = take_flag(spec, argv, &at, count > 0);
            if (status != KEEP_GOING) return status;
        } else if (count < spec->most_files) {
            files[count++] = argv[at];
        } else {
            return usage_error(&speaker, "'%s' is one file too many", argv[at]);
        }
    }
    return count ? KEEP_GOING : usage_error(&speaker, "no file is given");
}
