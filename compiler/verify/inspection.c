#include "verify/inspection.h"

#include "base/text.h"
#include "platform/os.h"

#include <stdarg.h>
#include <stdio.h>

void clv_report_fault(clv_inspection *job, clv_vec position, const clv_vec3 *target, const char *format,
                      ...) {
    job->tally->faults++;
    job->result->faults++;
    if (!job->options->fault) return;
    char text[256];
    const int used = job->model ? snprintf(text, sizeof text, "in model %u, ", job->model) : 0;
    va_list arguments;
    va_start(arguments, format);
    clv_format_in_c_locale(text + used, sizeof text - (size_t)used, format, arguments);
    va_end(arguments);
    clv_hide_control_characters(text);
    job->options->fault(job->options->user, &(clv_fault){job->check, text, clv_narrow(position), target});
}

bool clv_opens_wide(const clv_inspection *job, uint32_t hull, clv_vec point, clv_vec normal) {
    return clv_is_open(
        clv_hull_contents_at(job->level, job->model, hull, clv_along(point, normal, CLV_VERIFY_DEPTH)));
}

bool clv_is_at_visblocker(const clv_inspection *job, clv_vec point) {
    return clv_brush_set_touched(&job->brushes, (clv_bounds){0}, point, -CLV_VERIFY_SLACK) &
           CLV_SET_VISBLOCKER;
}
