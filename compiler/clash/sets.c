/* Sets of elements, chosen by selectors such as "class=IfcPipe*,storey!=Roof". */
#include "base/name_table.h"
#include "base/paths.h"
#include "base/text.h"
#include "clash/choice.h"
#include "support/glob.h"

#include <string.h>

typedef enum { BY_FILE, BY_CLASS, BY_STOREY, BY_SYSTEM, BY_NAME, BY_GUID, BY_NAME_OR_GUID } term_key;

static const char *const key_names[] = {"file", "class", "storey", "system", "name", "guid"};

typedef struct {
    term_key key;
    bool negated;
    const char *pattern, *end;
} set_term;

static const char *after_spaces(const char *text) {
    return text + strspn(text, " ");
}

/* Reads "KEY=" or "KEY!=", if the text starts so. */
static set_term start_term(const char *text) {
    text = after_spaces(text);
    for (term_key key = 0; key < CLV_COUNT_OF(key_names); key++) {
        if (!clv_name_starts(text, key_names[key])) continue;
        const char *sign = after_spaces(text + strlen(key_names[key]));
        const bool negated = *sign == '!';
        if (sign[negated] == '=') return (set_term){key, negated, after_spaces(sign + negated + 1), NULL};
    }
    return (set_term){BY_NAME_OR_GUID, false, text, NULL};
}

/* Names have commas of their own, so a term ends only at one that a key follows. Leaves NULL after the last.
 */
static set_term next_term(const char **selector) {
    set_term term = start_term(*selector);
    const char *comma = strchr(term.pattern, ',');
    while (comma && start_term(comma + 1).key == BY_NAME_OR_GUID) comma = strchr(comma + 1, ',');
    term.end = comma ? comma : term.pattern + strlen(term.pattern);
    while (term.end > term.pattern && term.end[-1] == ' ') term.end--;
    *selector = comma ? comma + 1 : NULL;
    return term;
}

/* One of an element's values for a key, counted from 0; NULL after the last. */
static const char *value_of(const clv_clash_report *report, const clv_clash_element *element, term_key key,
                            uint32_t index) {
    const char *path = report->models[element->model].path;
    switch (key) {
    case BY_FILE: return index == 0 ? clv_file_name(path) : index == 1 ? path : NULL;
    case BY_CLASS: return index ? NULL : element->class_name;
    case BY_STOREY: return index ? NULL : element->storey;
    case BY_SYSTEM: return index < element->system_count ? element->systems[index] : index ? NULL : "";
    case BY_NAME: return index ? NULL : element->name;
    case BY_GUID: return index ? NULL : element->guid;
    default: return index == 0 ? element->name : index == 1 && *element->guid ? element->guid : NULL;
    }
}

/* Exporters choose freely between IfcWall and IfcWallStandardCase. */
static bool matches_plain_class(const set_term *term, const char *class_name) {
    static const char *const endings[] = {"StandardCase", "ElementedCase"};
    for (size_t i = 0; i < CLV_COUNT_OF(endings); i++)
        if (clv_name_ends(class_name, endings[i]))
            return clv_glob_matches(term->pattern, (size_t)(term->end - term->pattern), class_name,
                                    strlen(class_name) - strlen(endings[i]));
    return false;
}

static bool term_holds(const clv_clash_report *report, const set_term *term,
                       const clv_clash_element *element) {
    bool found = term->key == BY_CLASS && matches_plain_class(term, element->class_name);
    const char *value = NULL;
    for (uint32_t i = 0; !found && (value = value_of(report, element, term->key, i)); i++)
        found = clv_glob_matches(term->pattern, (size_t)(term->end - term->pattern), value, strlen(value));
    return found != term->negated;
}

bool clv_clash_selects(const clv_clash_report *report, const char *selector,
                       const clv_clash_element *element) {
    while (selector) {
        const set_term term = next_term(&selector);
        if (!term_holds(report, &term, element)) return false;
    }
    return true;
}

static bool holds_for_any(const clv_clash_job *job, const set_term *term) {
    CLV_EACH (const clv_clash_element, element, job->elements)
        if (term_holds(&job->report, term, element)) return true;
    return false;
}

/* Says what the models have in place of the first term that fits nothing. */
static const char *advice_on(clv_clash_job *job, const char *selector) {
    enum { MOST_LISTED = 8 };
    set_term term = next_term(&selector);
    while (holds_for_any(job, &term)) {
        if (!selector) return "each of its terms matches some, but none matches them all";
        term = next_term(&selector);
    }
    if (term.key >= BY_NAME)
        return "add * around a part of a name, or use file=, class=, storey=, system=, name= or guid=";
    clv_name_table seen = {0};
    clv_bytes text = {0};
    CLV_EACH (const clv_clash_element, element, job->elements) {
        const char *value = value_of(&job->report, element, term.key, 0);
        if (!*value || clv_name_table_find(&seen, value) != CLV_NONE) continue;
        if (seen.entries.count < MOST_LISTED)
            clv_text_append(&job->arena, &text, "%s'%.40s'", text.count ? ", " : "", value);
        clv_name_table_add(&job->arena, &seen, value, 0);
    }
    if (job->arena.exhausted) return NULL;
    if (!text.count)
        return clv_text_format(&job->arena, "no element has a %s: those come from IFC", key_names[term.key]);
    return clv_text_format(&job->arena, "a %s is one of %s%s", key_names[term.key], (const char *)text.at,
                           seen.entries.count > MOST_LISTED ? " and more" : "");
}

static bool fill_set(clv_clash_job *job, const clv_clash_set *set, uint8_t bit) {
    bool has_any = false;
    for (uint32_t element = 0; !set->count && element < job->elements.count; element++)
        job->sets[element] |= bit;
    for (uint32_t i = 0; i < set->count; i++) {
        bool is_used = false;
        for (uint32_t element = 0; element < job->elements.count; element++) {
            if (!clv_clash_selects(&job->report, set->selectors[i], &job->elements.at[element])) continue;
            job->sets[element] |= bit;
            has_any = is_used = true;
        }
        if (is_used) continue;
        const char *advice = advice_on(job, set->selectors[i]);
        if (!advice) return CLV_NO_MEMORY(&job->context);
        if (!has_any && i + 1 == set->count)
            return CLV_REFUSE(&job->context, 0, "'%s' matches no element, so its set is empty; %s",
                              set->selectors[i], advice);
        clv_warn(&job->context, (clv_place){0}, advice, "'%s' matches no element", set->selectors[i]);
    }
    return true;
}

bool clv_fill_clash_sets(clv_clash_job *job) {
    job->sets = CLV_ZEROED(&job->arena, uint8_t, job->elements.count);
    if (!job->sets || job->lasting.exhausted) return CLV_NO_MEMORY(&job->context);
    return fill_set(job, &job->options->these, CLV_THESE) && fill_set(job, &job->options->those, CLV_THOSE);
}

bool clv_checks_between_models(const clv_clash_job *job) {
    return job->report.model_count > 1 && !(job->options->these.count && job->options->those.count);
}

bool clv_pair_is_checked(const clv_clash_job *job, const clv_clash_element *a, const clv_clash_element *b) {
    if (a == b || (a->model == b->model && clv_checks_between_models(job))) return false;
    const uint8_t one = job->sets[a - job->elements.at], other = job->sets[b - job->elements.at];
    return (one & CLV_THESE && other & CLV_THOSE) || (one & CLV_THOSE && other & CLV_THESE);
}
