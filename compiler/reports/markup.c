#include "reports/markup.h"

#include "support/encoding.h"

#include <string.h>

/* Control characters, and the two that end the basic plane. */
static bool is_unwritable(const uint8_t *character) {
    return character[0] < ' ' || character[0] == 0x7f || (character[0] == 0xc2 && character[1] < 0xa0) ||
           (character[0] == 0xef && character[1] == 0xbf && character[2] >= 0xbe);
}

void clv_markup_text(clv_markup *out, const char *before, const char *text, const char *after) {
    CLV_MARKUP(out, "%s", before);
    for (const uint8_t *at = (const uint8_t *)clv_as_utf8(out->arena, text); at && *at;) {
        const size_t length = clv_utf8_length(at);
        if (strchr("<>&\"'\t\n\r", *at))
            CLV_MARKUP(out, "&#%u;", *at);
        else if (!length || is_unwritable(at))
            CLV_MARKUP(out, "\xef\xbf\xbd");
        else
            clv_bytes_append(out->arena, &out->text, at, length);
        at += length ? length : 1;
    }
    CLV_MARKUP(out, "%s", after);
}

const char *clv_element_label(const clv_clash_element *element) {
    return *element->name         ? element->name
           : *element->class_name ? element->class_name
           : *element->guid       ? element->guid
                                  : "(no name)";
}

void clv_markup_title(clv_markup *out, const clv_clash_item *item, const char *before, const char *after) {
    clv_markup_text(out, before, clv_element_label(item->lead), after);
    CLV_MARKUP(out, " against ");
    if (item->clash_count > 1)
        CLV_MARKUP(out, "%u elements", item->clash_count);
    else
        clv_markup_text(out, before, clv_element_label(clv_clash_other(out->report, item->clashes[0])),
                        after);
}

void clv_markup_distance(clv_markup *out, double distance) {
    const double millimetres = 1000 * distance * out->report->models->scale / CLV_METRE;
    CLV_MARKUP(out, "%.*f mm", millimetres > 0 && millimetres < 10, millimetres);
}

void clv_markup_remarks(clv_markup *out, const clv_clash *clash) {
    if (clash->approval_lapsed) {
        CLV_MARKUP(out, " It was approved as %s, ", clv_clash_kind_name(clash->approval.kind));
        clv_markup_distance(out, clash->approval.distance);
        CLV_MARKUP(out, ", and has got worse or moved.");
    }
    if (*clash->note) clv_markup_text(out, " Note: ", clash->note, "");
}
