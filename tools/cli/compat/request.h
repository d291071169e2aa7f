/* What a command line of another compiler's asks for, and the work that its tools share. */
#ifndef CLEAVE_COMPAT_REQUEST_H
#define CLEAVE_COMPAT_REQUEST_H

#include "cli/commands/build.h"
#include "cli/compat/compat_flags.h"

typedef struct {
    const char *program;
    clv_arena arena;
    build_request build;
    text_list folders, embedded_wads;
    CLV_ARRAY(clv_setting) settings;
    bool only_entities, names_lit, shows_chart;

    /* For Half-Life's tools. */
    bool writes_no_log, keeps_log, embeds_all;
    clv_bytes csg_flags; /* hlcsg's, for hlbsp: a line for each, of its name, a space and any value */
} compat_request;

/* Each of these returns the exit status. */
typedef int compat_work(compat_request *asked);
compat_work build_tree, compute_pvs;

/* `map` may be NULL, as for clv_update_entities. */
int update_entities(const char *map, const build_request *build);

/* After work that ended with `status`, shows the level's counts if -chart asked. */
int add_chart(const compat_request *asked, int status);

/* Parses a command line and does the work. Those tools have one status for every failure, a leak included. */
int run_compat(compat_command spec, int argc, char **argv, compat_work *work);

/* Points the options at the request's lists. Call it again when one has grown. */
void use_lists(compat_request *asked);

/* A compat_command's `take`, for the flags that mean the same to any tool. */
const char *take_common_flag(void *target, const char *name, const char *value);

/* Those tools take any number, so one past Cleave's limit is no error. */
const char *take_up_to(const compat_request *asked, const char *name, const char *value, uint32_t most,
                       uint32_t *count);

/* What a flag asks a console to hide. */
uint32_t hidden_by(const char *name);

#endif
