/* Puts a leak into a mapper's terms. */
#ifndef CLV_FILL_LEAK_REPORT_H
#define CLV_FILL_LEAK_REPORT_H

#include "support/context.h"
#include "tree/fill/outside_fill.h"

/* Tells the observer how a map leaks. Fails with CLV_ERROR_LEAK unless the options allow leaks. */
bool clv_report_leak(const clv_scene *scene, const clv_fill *fill, clv_context *context);

#endif
