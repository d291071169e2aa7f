/* What the writers of HTML and of BCF's XML share. A failure exhausts the arena. */
#ifndef CLV_REPORTS_MARKUP_H
#define CLV_REPORTS_MARKUP_H

#include "base/text.h"
#include "reports/shots.h"

typedef struct {
    clv_arena *arena;
    const clv_clash_report *report;
    const clv_shot *shots;
    clv_bytes text;
} clv_markup;

#define CLV_MARKUP(out, ...) clv_text_append((out)->arena, &(out)->text, __VA_ARGS__)

/* Adds text that can be nothing but text, between two pieces of markup. What XML cannot hold becomes U+FFFD.
 */
void clv_markup_text(clv_markup *out, const char *before, const char *text, const char *after);

/* Its name, or failing that whatever it has. */
const char *clv_element_label(const clv_clash_element *element);

/* Adds "Pipe against Wall", or "Pipe against 20 elements", with each name between `before` and `after`. */
void clv_markup_title(clv_markup *out, const clv_clash_item *item, const char *before, const char *after);

/* Adds a distance in the report's units as millimetres. */
void clv_markup_distance(clv_markup *out, double distance);

/* Adds what became of a clash's approval and its note, as sentences that each start with a space. */
void clv_markup_remarks(clv_markup *out, const clv_clash *clash);

/* Each leaves the whole file as the text. */
void clv_write_html(clv_markup *out);
bool clv_write_bcf(clv_markup *out, uint64_t date);

#endif
