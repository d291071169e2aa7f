/* What `cleave clash` and the walkthrough's tour of clashes both take. */
#ifndef CLEAVE_COMMON_CLASH_FLAGS_H
#define CLEAVE_COMMON_CLASH_FLAGS_H

#include "common/arguments.h"

#include <cleave/clash.h>

typedef struct {
    clv_clash_options options;
    text_list rules;
    const char *rules_file;
} clash_request;

const char *take_distance(void *distance, const char *value);
const char *take_rule(void *list, const char *value);

// clang-format off
#define CLASH_FLAGS(request) \
    {"tolerance", "T", "an overlap of no more is a touch; by default a millimetre", take_distance, &(request).options.tolerance, 0}, \
    {"clearance", "D", "report pairs that are nearer than this too", take_distance, &(request).options.clearance, 0}, \
    {"ignore", "NAME[:NAME]", "leave out an element or a pair; * and ? match; may be repeated", take_rule, &(request).rules, 0}, \
    {"rules", "FILE", "more to ignore, one on each line", take_text, &(request).rules_file, 0}
// clang-format on

/* Reads the file of rules, and puts all the rules into the options, which last as long as their arena. */
bool gather_rules(clash_request *request, clv_error *error);

#endif
