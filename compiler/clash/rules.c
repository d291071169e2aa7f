/* Rules that ignore pairs. Names often have colons of their own, so a rule is tried at each. */
#include "clash/choice.h"
#include "support/glob.h"

#include <string.h>

static bool matches(const char *pattern, const char *end, const char *name) {
    return clv_glob_matches(pattern, (size_t)(end - pattern), name, strlen(name));
}

static bool matches_element(const char *pattern, const char *end, const clv_clash_element *element) {
    while (pattern < end && *pattern == ' ') pattern++;
    while (pattern < end && end[-1] == ' ') end--;
    return matches(pattern, end, element->name) || (*element->guid && matches(pattern, end, element->guid)) ||
           (*element->class_name && matches(pattern, end, element->class_name));
}

static bool covers(const char *rule, const clv_clash_element *a, const clv_clash_element *b) {
    const char *end = rule + strlen(rule);
    for (const char *colon = strchr(rule, ':'); colon; colon = strchr(colon + 1, ':'))
        if (matches_element(rule, colon, a) && matches_element(colon + 1, end, b)) return true;
    return matches_element(rule, end, a);
}

static bool matches_any(const clv_clash_job *job, const char *pattern, const char *end) {
    CLV_EACH (const clv_clash_element, element, job->elements)
        if (matches_element(pattern, end, element)) return true;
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
        if (covers(job->options->ignore[i], a, b) || covers(job->options->ignore[i], b, a)) return true;
    return false;
}

void clv_apply_clash_rules(clv_clash_job *job) {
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
}
