#include "cli/clash_flags.h"

#include "base/system.h"
#include "base/text.h"
#include "source/encoding.h"

#include <string.h>

const char *take_distance(void *distance, const char *value) {
    const char *rest = clv_read_number(value, distance);
    return rest && !*rest && *(double *)distance >= 0 ? NULL
                                                      : "a distance of 0 or more, in the model's units";
}

const char *take_rule(void *request, const char *value) {
    clash_request *asked = request;
    CLV_PUSH(&asked->arena, asked->rules, value);
    return *value ? NULL : "a name, or two with a colon between";
}

static bool read_rules(clash_request *request, clv_error *error) {
    clv_span text;
    if (!clv_read_file(&request->arena, request->rules_file, &text, error)) return false;
    text = clv_plain_text(&request->arena, text);
    for (const char *at = (const char *)text.data; at && *(at += strspn(at, " \t\r\n"));) {
        const size_t length = strcspn(at, "\r\n");
        const char *rule = clv_text_copy(&request->arena, at, length);
        if (rule && *rule != '#')
            CLV_PUSH(&request->arena, request->rules, clv_as_utf8(&request->arena, rule));
        at += length;
    }
    return true;
}

bool gather_rules(clash_request *request, clv_error *error) {
    if (request->rules_file && !read_rules(request, error)) return false;
    request->options.ignore = request->rules.at;
    request->options.ignore_count = request->rules.count;
    return !request->arena.exhausted || CLV_OUT_OF_MEMORY(error, NULL);
}
