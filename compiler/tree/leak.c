#include "tree/leak.h"

bool clv_report_leak(const clv_scene *scene, const clv_survey *survey, clv_reporter *reporter) {
    (void)scene, (void)survey;
    if (reporter->options->allow_leaks) return true;
    return CLV_FAIL(reporter->error, CLV_ERROR_LEAK, reporter->file, 0, "leak");
}
