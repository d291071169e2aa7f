#include "common/clash_flags.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "common/compile_flags.h"
#include "support/encoding.h"
#include "support/glob.h"

#include <string.h>

clash_request clash_request_start(clv_arena *arena) {
    const text_list empty = {.arena = arena};
    return (clash_request){clv_clash_defaults(), empty, empty, empty, empty, empty, .ups = empty};
}

const char *take_distance(void *distance, const char *value) {
    const char *rest = clv_read_number(value, distance);
    return rest && !*rest && *(double *)distance >= 0 ? NULL
                                                      : "a distance of 0 or more, in the model's units";
}

const char *take_rule(void *list, const char *value) {
    return *value ? take_another_text(list, value) : "a name, or two with a colon between";
}

const char *take_selector(void *list, const char *value) {
    const char *selector = clv_as_utf8(((text_list *)list)->arena, value);
    return *value ? take_another_text(list, selector) : "a name, or terms such as class=IfcWall,storey=Roof";
}

/* What follows "FILE=", if that is there. */
static const char *without_file(const char *value) {
    const char *sign = strrchr(value, '=');
    return sign ? sign + 1 : value;
}

const char *take_model_scale(void *list, const char *value) {
    const char *expected = take_scale(&(double){0}, without_file(value));
    return expected ? expected : take_another_text(list, value);
}

const char *take_model_up(void *list, const char *value) {
    const char *expected = take_up(&(clv_up_axis){0}, without_file(value));
    return expected ? expected : take_another_text(list, value);
}

static bool read_rules(const char *path, text_list *rules, clv_error *error) {
    clv_span text;
    if (!clv_read_file(rules->arena, path, &text, error)) return false;
    const char *at = (const char *)clv_plain_text(rules->arena, text).data;
    while (at && *at) {
        at += strspn(at, " \t\r\n");
        const size_t length = strcspn(at, "\r\n");
        const char *rule = clv_text_copy(rules->arena, at, length);
        if (rule && *rule && *rule != '#') take_another_text(rules, clv_as_utf8(rules->arena, rule));
        at += length;
    }
    return true;
}

static bool names_model(const char *pattern, size_t length, const clv_clash_model *model) {
    const char *name = clv_file_name(model->path);
    return clv_glob_matches(pattern, length, name, strlen(name)) ||
           clv_glob_matches(pattern, length, model->path, strlen(model->path));
}

/* Gives a scale or an axis to the models that it names, or else to the options. */
static int apply_frame(const command *spec, clash_request *request, bool is_scale, const char *given) {
    const char *value = without_file(given);
    clv_compile_options *all = &request->options.reading;
    value_reader *take = is_scale ? take_scale : take_up;
    bool is_used = value == given;
    if (is_used) take(is_scale ? (void *)&all->scale : &all->up, value);
    CLV_EACH (clv_clash_model, model, request->models) {
        if (value == given || !names_model(given, (size_t)(value - 1 - given), model)) continue;
        take(is_scale ? (void *)&model->scale : &model->up, value);
        is_used = true;
    }
    return is_used ? KEEP_GOING
                   : usage_error(spec, "--%s %s names none of the models", is_scale ? "scale" : "up", given);
}

int gather_clash_request(const command *spec, const text_list *paths, clash_request *request) {
    clv_arena *arena = request->rules.arena;
    CLV_EACH (const char *, path, paths->items)
        CLV_PUSH(arena, request->models, (clv_clash_model){.path = *path});
    int status = KEEP_GOING;
    CLV_EACH (const char *, scale, request->scales.items)
        if (status == KEEP_GOING) status = apply_frame(spec, request, true, *scale);
    CLV_EACH (const char *, up, request->ups.items)
        if (status == KEEP_GOING) status = apply_frame(spec, request, false, *up);
    if (status != KEEP_GOING) return status;
    clv_error error;
    if (request->rules_file && !read_rules(request->rules_file, &request->rules, &error))
        return report_failure(&error);
    clv_clash_options *options = &request->options;
    options->ignore = request->rules.items.at;
    options->ignore_count = request->rules.items.count;
    options->these = (clv_clash_set){request->these.items.at, request->these.items.count};
    options->those = (clv_clash_set){request->those.items.at, request->those.items.count};
    options->approve = request->approvals.items.at;
    options->approve_count = request->approvals.items.count;
    return arena->exhausted ? report_out_of_memory() : KEEP_GOING;
}
