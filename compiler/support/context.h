/* Passes messages, progress and counts to the caller's observer. For the calling thread only. */
#ifndef CLV_SUPPORT_CONTEXT_H
#define CLV_SUPPORT_CONTEXT_H

#include "base/arena.h"
#include "base/error.h"
#include "base/span.h"
#include "geometry/vec.h"

#include <cleave/compile.h>

/* A file that a run will replace, and so must not be one that it reads. */
typedef struct {
    const char *path;
    bool is_input;
    clv_error error; /* once it is */
} clv_output;

typedef struct clv_kept_brushes clv_kept_brushes;

typedef struct {
    const clv_compile_options *options;
    const char *file; /* that messages and errors are about */
    clv_error *error;
    uint32_t warnings;
    double stage_start;
    clv_output *output;             /* NULL, or held against each file that is reported */
    clv_kept_brushes *kept_brushes; /* NULL, or from the last parse of this file and for the next */
} clv_context;

clv_context clv_context_start(const clv_compile_options *options, const char *file, clv_error *error);

/* A place in the source. The line may be 0 and the position NULL. */
typedef struct {
    uint32_t line;
    const clv_vec *position;
} clv_place;

/* A position as a message gives it. */
clv_vec3 clv_to_tenths(clv_vec position);

/* `format` says what is wrong, and `remedy` what to do. */
void clv_warn(clv_context *context, clv_place place, const char *remedy, const char *format, ...)
    CLV_PRINTF(4);
void clv_note(clv_context *context, uint32_t line, const char *format, ...) CLV_PRINTF(3);

/* Says that the result depends on a file other than the one compiled. Call it before reading, so that
 * a watcher misses no change. */
void clv_report_file(const clv_context *context, const char *path);

/* Says that it would depend on this one, if that were there. */
void clv_report_missing(const clv_context *context, const char *folder, const char *name);

/* clv_find_file, which says so where there is none. */
const char *clv_seek_file(const clv_context *context, clv_arena *arena, const char *folder, const char *name);

/* Reports a file, and reads it. */
bool clv_use_file(const clv_context *context, clv_arena *arena, const char *path, clv_span *contents,
                  clv_error *error);

void clv_progress(const clv_context *context, const char *stage, double fraction);

/* False, with the error set, where the caller wants the work stopped. */
bool clv_may_go_on(const clv_context *context);

/* Ends a stage, which began when the last one ended. `counts` ends with a NULL name. */
void clv_stage_done(clv_context *context, const char *name, const clv_count *counts);

/* How many threads the options ask for. */
uint32_t clv_thread_count(const clv_compile_options *options);

#define CLV_NO_MEMORY(context) CLV_OUT_OF_MEMORY((context)->error, (context)->file)
#define CLV_REFUSE(context, line, ...) CLV_BAD_INPUT((context)->error, (context)->file, line, __VA_ARGS__)

#endif
