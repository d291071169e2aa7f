#include "cli/arguments.h"

#include "base/text.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FLAGS = 48, FIRST_FLAG_CODE = 256, MOST_THREADS = 256 };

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
    fprintf(stderr, "%s: ", spec->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nSee '%s --help'.\n", spec->name);
    va_end(arguments);
    return EXIT_USAGE;
}

void consider_word(suggestion *guess, const char *word, size_t length) {
    const size_t typed = strcspn(guess->typed, "="),
                 edits = clv_edit_distance(guess->typed, typed, word, length);
    const bool abbreviates = typed >= 3 && typed < length && strncmp(guess->typed, word, typed) == 0;
    if ((!abbreviates && 3 * edits > length) || (guess->best && edits >= guess->distance)) return;
    *guess = (suggestion){guess->typed, word, length, edits};
}

int unknown_option(const command *spec, const char *argument, const suggestion *guess, const char *dashes) {
    return guess->best ? usage_error(spec, "unknown option '%s'; did you mean %s%.*s?", argument, dashes,
                                     (int)guess->length, guess->best)
                       : usage_error(spec, "unknown option '%s'", argument);
}

int report_failure(const clv_error *error) {
    fprintf(stderr, "%s\n", error->message);
    return error->code == CLV_ERROR_LEAK ? EXIT_LEAK : EXIT_BAD_INPUT;
}

/* getopt would take any abbreviation, and a later release's new flag could then break a script. */
static bool is_spelled_out(const char *argument, const flag *option) {
    return strncmp(argument, "--", 2) != 0 || strcspn(argument + 2, "=") == strlen(option->name);
}

static int apply(const command *spec, int code, const char *argument, text_list *inputs, bool many) {
    if (code == 'h') {
        print_help(spec);
        return EXIT_DONE;
    }
    if (code == 1) {
        if (inputs->count && !many)
            return usage_error(spec, "one %s at a time: found '%s' and '%s'", spec->input, inputs->items[0],
                               optarg);
        inputs->items[inputs->count++] = optarg;
        return KEEP_GOING;
    }
    if (code == ':') return usage_error(spec, "%s needs a value", argument);
    for (const flag *option = spec->flags; option->name; option++) {
        if ((code != option->letter && code != FIRST_FLAG_CODE + (option - spec->flags)) ||
            !is_spelled_out(argument, option))
            continue;
        const char *expected = option->take(option->target, optarg);
        return expected ? usage_error(spec, "--%s takes %s, not '%s'", option->name, expected, optarg)
                        : KEEP_GOING;
    }
    suggestion guess = {.typed = argument + strspn(argument, "-")};
    consider_word(&guess, "help", strlen("help"));
    for (const flag *option = spec->flags; option->name; option++)
        consider_word(&guess, option->name, strlen(option->name));
    return unknown_option(spec, argument, &guess, "--");
}

static int parse(const command *spec, int argc, char **argv, text_list *inputs, bool many) {
    struct option options[MOST_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MOST_FLAGS + 4] = "-:h";
    for (int i = 0; i < MOST_FLAGS && spec->flags[i].name; i++) {
        const flag *option = &spec->flags[i];
        options[i + 1] = (struct option){option->name, option->value_name ? required_argument : no_argument,
                                         NULL, FIRST_FLAG_CODE + i};
        const size_t used = strlen(letters);
        if (option->letter)
            snprintf(letters + used, sizeof letters - used, "%c%s", option->letter,
                     option->value_name ? ":" : "");
    }
    int status = KEEP_GOING;
    while (status == KEEP_GOING) {
        const char *argument = argv[optind];
        const int code = getopt_long(argc, argv, letters, options, NULL);
        if (code == -1) break;
        status = apply(spec, code, argument, inputs, many);
    }
    for (; status == KEEP_GOING && optind < argc; optind++) { /* those after "--" */
        optarg = argv[optind];
        status = apply(spec, 1, optarg, inputs, many);
    }
    return status == KEEP_GOING && !inputs->count ? usage_error(spec, "%s is missing", spec->input) : status;
}

int parse_arguments(const command *spec, int argc, char **argv, const char **input) {
    *input = NULL;
    return parse(spec, argc, argv, &(text_list){input, 0}, false);
}

int parse_many_arguments(const command *spec, int argc, char **argv, text_list *inputs) {
    return parse(spec, argc, argv, inputs, true);
}

bool split_list(clv_arena *arena, const char *text, text_list *list) {
    char *rest = clv_text_copy(arena, text, strlen(text));
    *list = (text_list){CLV_ALLOC(arena, const char *, strlen(text) + 1), 0};
    while (rest && list->items) {
        list->items[list->count++] = rest;
        rest = strchr(rest, ',');
        if (rest) *rest++ = '\0';
    }
    return list->count > 0;
}

bool read_number_list(const char *text, char separator, float *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtof(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? separator : '\0')) return false;
        text = end + 1;
    }
    return true;
}

const char *take_switch(void *boolean, const char *value) {
    (void)value;
    *(bool *)boolean = true;
    return NULL;
}

const char *take_negation(void *boolean, const char *value) {
    (void)value;
    *(bool *)boolean = false;
    return NULL;
}

const char *take_text(void *text, const char *value) {
    *(const char **)text = value;
    return NULL;
}

const char *take_another_text(void *list, const char *value) {
    text_list *texts = list;
    texts->items[texts->count++] = value;
    return NULL;
}

const char *take_number(void *number, const char *value) {
    return read_number_list(value, ',', number, 1) ? NULL : "a number";
}

const char *take_count(void *count, const char *value) {
    if (!*value || strlen(value) > 9 || value[strspn(value, "0123456789")])
        return "a whole number of up to nine digits";
    *(uint32_t *)count = (uint32_t)strtoul(value, NULL, 10);
    return NULL;
}

const char *take_point(void *vec3, const char *value) {
    float v[3];
    if (!read_number_list(value, ',', v, 3)) return "three numbers with commas between them";
    *(clv_vec3 *)vec3 = (clv_vec3){v[0], v[1], v[2]};
    return NULL;
}

const char *take_box(void *box, const char *value) {
    float v[6];
    if (!read_number_list(value, ',', v, 6) || v[0] > v[3] || v[1] > v[4] || v[2] > v[5])
        return "six numbers with commas between them, the low corner first";
    *(clv_box *)box = (clv_box){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
    return NULL;
}

const char *take_threads(void *count, const char *value) {
    float number = 0;
    if (!read_number_list(value, ',', &number, 1) || number < 0 || number > MOST_THREADS ||
        number != floorf(number))
        return "a whole number up to 256";
    *(uint32_t *)count = (uint32_t)number;
    return NULL;
}

const char *take_silent(void *contents, const char *value) {
    static const char *const names[] = {"sky", "water", "slime", "lava"};
    static const uint32_t bits[] = {CLV_SKY, CLV_WATER, CLV_SLIME, CLV_LAVA};
    for (;; value++) {
        const size_t length = strcspn(value, ",");
        size_t kind = 0;
        while (kind < 4 && (strlen(names[kind]) != length || strncmp(names[kind], value, length) != 0))
            kind++;
        if (kind == 4) return "some of sky, water, slime and lava, with commas between them";
        *(uint32_t *)contents |= bits[kind];
        value += length;
        if (!*value) return NULL;
    }
}

const char *take_vis(void *quality, const char *value) {
    static const char *const names[] = {
        [CLV_VIS_NONE] = "none",   [CLV_VIS_FAST] = "fast",         [CLV_VIS_FULL] = "full",
        [CLV_VIS_FLOOD] = "flood", [CLV_VIS_TEXTBOOK] = "textbook", [CLV_VIS_SAMPLED] = "sampled"};
    for (uint32_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(value, names[i]) != 0) continue;
        *(clv_vis_quality *)quality = (clv_vis_quality)i;
        return NULL;
    }
    return "none, fast or full, or for study flood, textbook or sampled";
}

const char *take_scale(void *positive_double, const char *value) {
    double *scale = positive_double;
    const char *rest = clv_read_number(value, scale);
    return rest && !*rest && *scale > 0 ? NULL : "a number above 0";
}

const char *take_up(void *axis, const char *value) {
    *(clv_up_axis *)axis = clv_same_name(value, "y") ? CLV_UP_Y : CLV_UP_Z;
    return clv_same_name(value, "y") || clv_same_name(value, "z") ? NULL : "y or z";
}
