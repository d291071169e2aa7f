#include "support/context.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "platform/os.h"
#include "support/jobs.h"

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 4096 };

clv_context clv_context_start(const clv_compile_options *options, const char *file, clv_error *error) {
    return (clv_context){.options = options, .file = file, .error = error, .stage_start = clv_seconds()};
}

clv_vec3 clv_to_tenths(clv_vec position) {
    return clv_narrow(
        clv_xyz(round(10 * position.x) / 10, round(10 * position.y) / 10, round(10 * position.z) / 10));
}

CLV_PRINTF(3) static void print_into(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clv_format_in_c_locale(text, size, format, arguments);
    va_end(arguments);
}

static void send(const clv_context *context, clv_severity severity, clv_place place, const char *what,
                 const char *remedy) {
    const clv_observer *observer = &context->options->observer;
    if (!observer->message) return;
    const clv_vec3 position = place.position ? clv_to_tenths(*place.position) : (clv_vec3){0};
    char line[16] = "", where[64] = "", text[2 * MESSAGE_SIZE];
    if (place.line) snprintf(line, sizeof line, ":%u", place.line);
    if (place.position)
        print_into(where, sizeof where, ", at (%g %g %g)", position.x, position.y, position.z);
    snprintf(text, sizeof text, "%.1024s%s: %s: %s%s%s%s", context->file, line,
             severity == CLV_WARNING ? "warning" : "note", what, where, remedy ? "; " : "",
             remedy ? remedy : "");
    clv_hide_control_characters(text);
    observer->message(observer->user, &(clv_message){severity, text, context->file, place.line,
                                                     place.position ? &position : NULL});
}

void clv_warn(clv_context *context, clv_place place, const char *remedy, const char *format, ...) {
    char what[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    clv_format_in_c_locale(what, sizeof what, format, arguments);
    va_end(arguments);
    context->warnings++;
    send(context, CLV_WARNING, place, what, remedy);
}

void clv_note(clv_context *context, uint32_t line, const char *format, ...) {
    char what[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    clv_format_in_c_locale(what, sizeof what, format, arguments);
    va_end(arguments);
    send(context, CLV_NOTE, (clv_place){line, NULL}, what, NULL);
}

void clv_report_file(const clv_context *context, const char *path) {
    const clv_observer *observer = &context->options->observer;
    if (observer->file_used) observer->file_used(observer->user, path);
    clv_output *output = context->output;
    if (output && !clv_spare_inputs(output->path, &path, 1, &output->error)) output->is_input = true;
}

void clv_report_missing(const clv_context *context, const char *folder, const char *name) {
    const clv_observer *observer = &context->options->observer;
    if (observer->file_missing) observer->file_missing(observer->user, folder, name);
}

const char *clv_seek_file(const clv_context *context, clv_arena *arena, const char *folder,
                          const char *name) {
    const char *path = clv_find_file(arena, folder, name);
    if (!path) clv_report_missing(context, folder, name);
    return path;
}

bool clv_use_file(const clv_context *context, clv_arena *arena, const char *path, clv_span *contents,
                  clv_error *error) {
    clv_report_file(context, path);
    return clv_read_file(arena, path, contents, error);
}

void clv_progress(const clv_context *context, const char *stage, double fraction) {
    const clv_observer *observer = &context->options->observer;
    if (observer->progress) observer->progress(observer->user, stage, (float)fraction);
}

bool clv_may_go_on(const clv_context *context) {
    const clv_compile_options *options = context->options;
    return !options->should_stop || !options->should_stop(options->observer.user) ||
           CLV_FAIL(context->error, CLV_ERROR_STOPPED, context->file, 0, "the compile was stopped");
}

void clv_stage_done(clv_context *context, const char *name, const clv_count *counts) {
    const clv_observer *observer = &context->options->observer;
    clv_stage stage = {name, clv_seconds() - context->stage_start, counts, 0};
    while (counts[stage.count_count].name) stage.count_count++;
    if (observer->stage_done) observer->stage_done(observer->user, &stage);
    context->stage_start = clv_seconds();
}

uint32_t clv_thread_count(const clv_compile_options *options) {
    return options->threads ? options->threads : clv_default_thread_count();
}
