/* Writes a report's files. HTML and BCF share their pictures. */
#include "base/files.h"
#include "reports/markup.h"
#include "reports/zip_writer.h"
#include "support/jobs.h"

#include <string.h>

static bool spares_models(const clv_clash_report *report, const char *path, clv_error *error) {
    for (uint32_t i = 0; path && i < report->model_count; i++)
        if (!clv_spare_inputs(path, &report->models[i].path, 1, error)) return false;
    return true;
}

static bool save_json(clv_clash_report *report, const char *path, clv_error *error) {
    const char *text = clv_clash_json(report);
    return text ? clv_write_file(path, &(clv_span){(const uint8_t *)text, strlen(text)}, 1, error)
                : CLV_OUT_OF_MEMORY(error, path);
}

static bool save_pictured(clv_arena *arena, const clv_clash_report *report, const clv_clash_files *files,
                          clv_error *error) {
    const uint32_t threads = clv_thread_count(&(clv_compile_options){.threads = files->threads});
    clv_markup html = {arena, .report = report};
    const bool has_shots = clv_take_shots(arena, report, threads, &html.shots);
    clv_markup bcf = html;
    if (!has_shots ||
        (files->bcf && !clv_write_bcf(&bcf, files->date ? files->date : clv_os_calendar_seconds())))
        return CLV_OUT_OF_MEMORY(error, files->bcf ? files->bcf : files->html);
    if (files->html) clv_write_html(&html);
    return (!files->bcf || clv_save_bytes(arena, bcf.text, files->bcf, error)) &&
           (!files->html || clv_save_bytes(arena, html.text, files->html, error));
}

/* The JSON goes last: it may replace the earlier report, which a second try then needs. */
bool clv_save_clashes(clv_clash_report *report, const clv_clash_files *files, clv_error *error) {
    if (files->bcf && !clv_can_zip())
        return CLV_BAD_INPUT(error, files->bcf, 0,
                             "this build has no minizip, and so cannot write BCF; build with CLEAVE_DATA");
    if (!spares_models(report, files->json, error) || !spares_models(report, files->html, error) ||
        !spares_models(report, files->bcf, error))
        return false;
    clv_arena arena = {0};
    const bool done = !(files->html || files->bcf) || save_pictured(&arena, report, files, error);
    clv_arena_free(&arena);
    return done && (!files->json || save_json(report, files->json, error));
}
