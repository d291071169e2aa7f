/* What `cleave clash` and the walkthrough's tour of clashes both take. */
#ifndef CLEAVE_COMMON_CLASH_FLAGS_H
#define CLEAVE_COMMON_CLASH_FLAGS_H

#include "common/arguments.h"

#include <cleave/clash.h>

typedef struct {
    clv_clash_options options;
    text_list rules, these, those, approvals;
    text_list scales, ups; /* each "VALUE" or "FILE=VALUE" */
    const char *rules_file;
    bool groups;
    CLV_ARRAY(clv_clash_model) models;
} clash_request;

clash_request clash_request_start(clv_arena *arena);

const char *take_distance(void *distance, const char *value);
const char *take_rule(void *list, const char *value);
const char *take_selector(void *list, const char *value);
const char *take_model_scale(void *list, const char *value);
const char *take_model_up(void *list, const char *value);

// clang-format off
#define CLASH_FLAGS(request) \
    {"scale", "[FILE=]N", "map units in one of a mesh's: 32 for metres; for one file or all", take_model_scale, &(request).scales, 0}, \
    {"up", "y|z", "a mesh's up axis; FILE=y or FILE=z is for one file", take_model_up, &(request).ups, 0}, \
    {"tolerance", "T", "an overlap of no more is a touch; by default a millimetre", take_distance, &(request).options.tolerance, 0}, \
    {"clearance", "D", "report pairs that are nearer than this too", take_distance, &(request).options.clearance, 0}, \
    {"these", "SET", "check only these, such as class=IfcPipe*,storey=Roof; may be repeated", take_selector, &(request).these, 0}, \
    {"those", "SET", "against those; the keys are file, class, storey, system, name and guid", take_selector, &(request).those, 0}, \
    {"ignore", "NAME[:NAME]", "leave out an element or a pair; * and ? match; may be repeated", take_rule, &(request).rules, 0}, \
    {"rules", "FILE", "more to ignore, one on each line", take_text, &(request).rules_file, 0}, \
    {"since", "OLD.json", "an earlier report: each clash is new, open, approved or resolved", take_text, &(request).options.earlier, 0}, \
    {"group", NULL, "take the clashes that share an element as one item", take_switch, &(request).groups, 0}
// clang-format on

/* Lists the models with their scales and axes, reads the file of rules, and completes the options. All last
 * as long as their arena. Returns KEEP_GOING, or the status to exit with. */
int gather_clash_request(const command *spec, const text_list *paths, clash_request *request);

#endif
