#include "common/clash_flags.h"

#include "base/files.h"
#include "base/text.h"
#include "support/encoding.h"

#include <string.h>

const char *take_distance(void *distance, const char *value) {
    const char *rest = clv_read_number(value, distance);
    return rest && !*rest && *(double *)distance >= 0 ? NULL
                                                      : "a distance of 0 or more, in the model's units";
}

const char *take_rule(void *list, const char *value) {
    return *value ? take_another_text(list, value) : "a name, or two with a colon between";
}

static bool read_rules(const char *path, text_list *rules, clv_error *error) {
    clv_span text;
    if (!clv_read_file(rules->arena, path, &text, error)) return false;
    const char *at = (const char *)clv_plain_text(rules->arena, text).data;
    while (at && *at) {
        at += strspn(at, " \t\r\n");
        const size_t length = strcspn(at, "\r\n");
        const char *rule = clv_text_copy(rules->arena, at, length);
        if (rule && *rule && *rule != '#') take_another_text(rules, clv_as_utf8(rules->arena, rule));
        at += length;
    }
    return true;
}

bool gather_rules(clash_request *request, clv_error *error) {
    if (request->rules_file && !read_rules(request->rules_file, &request->rules, error)) return false;
    request->options.ignore = request->rules.items.at;
    request->options.ignore_count = request->rules.items.count;
    return !request->rules.arena->exhausted || CLV_OUT_OF_MEMORY(error, NULL);
}
