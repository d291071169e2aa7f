/* Rules that ignore pairs. Names often have colons of their own, so a rule is tried at each. */
#include "base/text.h"
#include "clash/choice.h"
#include "support/glob.h"

#include <string.h>

static bool matches(const char *pattern, const char *end, const char *name) {
    return clv_glob_matches(pattern, (size_t)(end - pattern), name, strlen(name));
}

/* Version 0.1 named an IFC element CLASS_NAME_GUID, with no spaces, and rules that spell that still hold. */
static const char *long_name_of(clv_arena *arena, const clv_clash_element *element) {
    if (!*element->class_name || !*element->guid) return NULL;
    const size_t length = strlen(element->class_name);
    const bool is_made_up =
        clv_name_starts(element->name, element->class_name) && clv_name_starts(element->name + length, " #");
    char *name = clv_text_format(arena, "%s_%s_%s", element->class_name,
                                 is_made_up ? "Unnamed" : element->name, element->guid);
    size_t kept = 0;
    for (const char *at = name; at && *at; at++)
        if (*at != ' ') name[kept++] = *at;
    if (name) name[kept] = '\0';
    return name;
}

static bool matches_element(const clv_clash_job *job, const char *pattern, const char *end,
                            const clv_clash_element *element) {
    const char *long_name = element->model == CLV_NONE ? NULL : job->long_names[element - job->elements.at];
    while (pattern < end && *pattern == ' ') pattern++;
    while (pattern < end && end[-1] == ' ') end--;
    return matches(pattern, end, element->name) || (*element->guid && matches(pattern, end, element->guid)) ||
           (*element->class_name && matches(pattern, end, element->class_name)) ||
           (long_name && matches(pattern, end, long_name));
}

static bool covers(const clv_clash_job *job, const char *rule, const clv_clash_element *a,
                   const clv_clash_element *b) {
    const char *end = rule + strlen(rule);
    for (const char *colon = strchr(rule, ':'); colon; colon = strchr(colon + 1, ':'))
        if (matches_element(job, rule, colon, a) && matches_element(job, colon + 1, end, b)) return true;
    return matches_element(job, rule, end, a);
}

static bool matches_any(const clv_clash_job *job, const char *pattern, const char *end) {
    CLV_EACH (const clv_clash_element, element, job->elements)
        if (matches_element(job, pattern, end, element)) return true;
    return false;
}

static bool could_apply(const clv_clash_job *job, const char *rule) {
    const char *end = rule + strlen(rule);
    for (const char *colon = strchr(rule, ':'); colon; colon = strchr(colon + 1, ':'))
        if (matches_any(job, rule, colon) && matches_any(job, colon + 1, end)) return true;
    return matches_any(job, rule, end);
}

bool clv_pair_is_ignored(const clv_clash_job *job, const clv_clash_element *a, const clv_clash_element *b) {
    for (uint32_t i = 0; i < job->options->ignore_count; i++)
        if (covers(job, job->options->ignore[i], a, b) || covers(job, job->options->ignore[i], b, a))
            return true;
    return false;
}

bool clv_apply_clash_rules(clv_clash_job *job) {
    if (!job->options->ignore_count) return true;
    job->long_names = CLV_ZEROED(&job->arena, const char *, job->elements.count + 1);
    for (uint32_t i = 0; job->long_names && i < job->elements.count; i++)
        job->long_names[i] = long_name_of(&job->arena, &job->elements.at[i]);
    if (!job->long_names || job->arena.exhausted) return CLV_NO_MEMORY(&job->context);
    for (uint32_t i = 0; i < job->options->ignore_count; i++) {
        const char *rule = job->options->ignore[i];
        if (!could_apply(job, rule))
            clv_warn(&job->context, (clv_place){0}, "check its spelling, or add * around a part of a name",
                     "the rule '%s' has a name that no element has", rule);
    }
    uint32_t kept = 0;
    CLV_EACH (const clv_clash, clash, job->clashes)
        if (!clv_pair_is_ignored(job, clash->a, clash->b)) job->clashes.at[kept++] = *clash;
    job->report.ignored_count = job->clashes.count - kept;
    job->clashes.count = kept;
    return true;
}
