#include "cli/compat/half_life_chain.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "common/say.h"

static const char *const tools[] = {"hlcsg", "hlbsp", "hlvis", "hlrad"};

const char *beside_level(compat_request *asked, const char *extension) {
    const char *path = clv_with_extension(&asked->arena, asked->build.output, extension);
    return path ? path : "";
}

/* Empty where there is no such file. */
static const char *text_of(compat_request *asked, const char *path) {
    clv_span text;
    clv_error error;
    return clv_is_file(path) && clv_read_file(&asked->arena, path, &text, &error) ? (const char *)text.data
                                                                                  : "";
}

/* The tool before this one that NAME.err blames, or NULL. The file starts with its name. */
static const char *earlier_failure(compat_request *asked) {
    const char *text = text_of(asked, beside_level(asked, ".err"));
    for (size_t i = 0; i < CLV_COUNT_OF(tools) && !is(tools[i], asked->program); i++)
        if (clv_name_starts(text, tools[i])) return tools[i];
    return NULL;
}

static bool save_text(compat_request *asked, const char *extension, clv_bytes text, clv_error *error) {
    const char *path = beside_level(asked, extension);
    return clv_spare_inputs(path, &asked->build.input, 1, error) &&
           clv_save_bytes(&asked->arena, text, path, error);
}

static bool record_outcome(compat_request *asked, int status, clv_error *error) {
    if (status == EXIT_DONE) return clv_remove_file(beside_level(asked, ".err"), error);
    clv_bytes text = {0};
    clv_text_append(&asked->arena, &text, "%s: the compile failed; its messages say why\n", asked->program);
    return save_text(asked, ".err", text, error);
}

int run_in_chain(compat_request *asked, compat_work *work) {
    const char *failed = earlier_failure(asked);
    if (failed) {
        say("%s: error: %s failed, so %s does nothing; mend what it reported, and run it again\n",
            beside_level(asked, ".err"), failed, asked->program);
        return EXIT_BAD_INPUT;
    }
    const bool starts_log = is(asked->program, tools[0]) && !asked->keeps_log;
    clv_bytes log = {0};
    clv_text_append(&asked->arena, &log, "%s---- %s ----\n",
                    starts_log ? "" : text_of(asked, beside_level(asked, ".log")), asked->program);
    copy_to_log(&asked->arena, &log);
    const int status = work(asked);
    copy_to_log(NULL, NULL);
    /* A mistyped name leaves nothing behind. */
    if (!clv_is_file(asked->build.input) && !clv_is_file(asked->build.output)) return status;
    clv_error error;
    const bool done = record_outcome(asked, status, &error) &&
                      (asked->writes_no_log || save_text(asked, ".log", log, &error));
    return done ? status : report_failure(&error);
}

bool write_line_file(compat_request *asked, clv_error *error) {
    clv_bytes lines = {0};
    for (const char *from = text_of(asked, beside_level(asked, ".pts")), *to;
         (to = strchr(from, '\n')) && *++to; from = to)
        clv_text_append(&asked->arena, &lines, "%.*s - %.*s\n", (int)strcspn(from, "\n"), from,
                        (int)strcspn(to, "\n"), to);
    return save_text(asked, ".lin", lines, error);
}
