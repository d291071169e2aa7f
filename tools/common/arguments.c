/* getopt_long is not used, since it takes any abbreviation: a later release's new flag could then break
 * a script. Only --help may be cut short. */
#include "common/arguments.h"

#include "common/say.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void print_help(const command *spec) {
    printf("usage: %s %s [options]\n\n%s\n\n", spec->name, spec->input, spec->summary);
    for (const flag *option = spec->flags; option->name; option++) {
        char form[64], letter[8] = "";
        if (option->letter) snprintf(letter, sizeof letter, "-%c, ", option->letter);
        snprintf(form, sizeof form, "%s--%s %s", letter, option->name,
                 option->value_name ? option->value_name : "");
        printf("  %-25s  %s\n", form, option->help);
    }
    printf("\nexample: %s\n", spec->example);
}

int usage_error(const command *spec, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("%s: ", spec->name);
    say_list(format, arguments);
    say("\nSee '%s --help'.\n", spec->name);
    va_end(arguments);
    return EXIT_USAGE;
}

int unknown_option(const command *spec, const char *argument, const suggestion *guess, const char *dashes) {
    if (!guess->best.text) return usage_error(spec, "unknown option '%s'", argument);
    return usage_error(spec, "unknown option '%s'; did you mean %s%.*s?", argument, dashes,
                       (int)guess->best.length, guess->best.text);
}

int apply_flag(const command *spec, const flag *option, const char *value) {
    const char *expected = option->take(option->target, value);
    if (!expected) return KEEP_GOING;
    const char *dashes = option->name ? "--" : "", *name = option->name ? option->name : spec->input;
    char meant[128]; /* is suggested only if the flag would take it */
    if (respell(value, expected, meant, sizeof meant) && !option->take(option->target, meant))
        return usage_error(spec, "%s%s takes %s, not '%s'; did you mean %s?", dashes, name, expected, value,
                           meant);
    return usage_error(spec, "%s%s takes %s, not '%s'", dashes, name, expected, value);
}

/* An argument's name, without its dashes or its value. */
static word name_in(const char *argument) {
    const char *name = argument + strspn(argument, "-");
    return (word){name, strcspn(name, "=")};
}

static const flag *flag_named(const command *spec, word name) {
    for (const flag *option = spec->flags; option->name; option++)
        if (word_is(name, option->name)) return option;
    return NULL;
}

/* The flag of "--name", "--name=VALUE", "-n" or "-nVALUE", or NULL. "-name" is taken for a slip. */
static const flag *find_flag(const command *spec, const char *argument, const char **value) {
    const word name = name_in(argument);
    const flag *named = flag_named(spec, name);
    if (argument[1] == '-') {
        *value = name.text[name.length] ? name.text + name.length + 1 : NULL;
        return name.text == argument + 2 ? named : NULL;
    }
    *value = argument[2] ? argument + 2 : NULL;
    for (const flag *option = spec->flags; option->name && !named; option++)
        if (option->letter == argument[1]) return option;
    return NULL;
}

static int complain_of_flag(const command *spec, const char *argument) {
    suggestion guess = {.typed = name_in(argument)};
    consider_word(&guess, whole_word("help"));
    for (const flag *option = spec->flags; option->name; option++)
        consider_word(&guess, whole_word(option->name));
    return unknown_option(spec, argument, &guess, "--");
}

/* Takes the flag at argv[*at], and steps to its value if that is the next argument. */
static int take_flag(const command *spec, char **argv, int *at) {
    const char *argument = argv[*at], *value = NULL;
    const flag *option = find_flag(spec, argument, &value);
    const bool abbreviates_help = !option && strncmp(argument, "--help", strlen(argument)) == 0;
    if (asks_for_help(argument) || abbreviates_help) {
        print_help(spec);
        return EXIT_DONE;
    }
    if (!option) return complain_of_flag(spec, argument);
    if (!option->value_name && value) return usage_error(spec, "--%s takes no value", option->name);
    if (option->value_name && !value) value = argv[++*at];
    if (option->value_name && !value) return usage_error(spec, "%s needs a value", argument);
    return apply_flag(spec, option, value);
}

int parse_many_arguments(const command *spec, int argc, char **argv, text_list *inputs) {
    bool flags_ended = false;
    for (int at = 1; at < argc; at++) {
        if (flags_ended || argv[at][0] != '-' || !argv[at][1]) {
            take_another_text(inputs, argv[at]);
        } else if (strcmp(argv[at], "--") == 0) {
            flags_ended = true;
        } else {
            const int status = take_flag(spec, argv, &at);
            if (status != KEEP_GOING) return status;
        }
    }
    if (inputs->arena->exhausted) return report_out_of_memory();
    return inputs->items.count ? KEEP_GOING : usage_error(spec, "%s is missing", spec->input);
}

int parse_arguments(const command *spec, int argc, char **argv, const char **input) {
    clv_arena arena = {0};
    text_list inputs = {.arena = &arena};
    int status = parse_many_arguments(spec, argc, argv, &inputs);
    *input = inputs.items.count ? inputs.items.at[0] : NULL;
    if (status == KEEP_GOING && inputs.items.count > 1)
        status = usage_error(spec, "one %s at a time: found '%s' and '%s'", spec->input, inputs.items.at[0],
                             inputs.items.at[1]);
    clv_arena_free(&arena);
    return status;
}

int parse_and_load(const command *spec, int argc, char **argv, clv_level **level) {
    const char *input = NULL;
    const int status = parse_arguments(spec, argc, argv, &input);
    if (status != KEEP_GOING) return status;
    clv_error error;
    *level = clv_level_load(input, &error);
    return *level ? KEEP_GOING : report_failure(&error);
}
