/* An index of a STEP file's records, which is how an IFC is written. Values stay text until they are asked
 * for. A value is a pointer into that text, and each function here takes NULL for a record or a value. */
#ifndef CLV_IFC_STEP_H
#define CLV_IFC_STEP_H

#include "base/array.h"
#include "support/context.h"

typedef struct {
    uint32_t id, line;
    const char *type; /* which its list of attributes follows */
} clv_step_record;

typedef struct {
    clv_span text;
    const char *schema;                 /* the value in the header */
    CLV_ARRAY(clv_step_record) records; /* by rising id */
} clv_step_file;

/* A zero byte must follow the bytes. */
bool clv_step_read(clv_arena *arena, clv_span bytes, clv_context *context, clv_step_file *file);

const clv_step_record *clv_step_find(const clv_step_file *file, uint32_t id);

/* Whether a type or an enumerator such as .METRE. is that word, in any case. */
bool clv_step_says(const char *value, const char *word);

static inline bool clv_step_is(const clv_step_record *record, const char *type) {
    return record && clv_step_says(record->type, type);
}

/* The first item of a list or of a typed value, and the one after an item; or NULL. */
const char *clv_step_first(const char *list);
const char *clv_step_next(const char *item);

/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed */
#define CLV_STEP_EACH(item, list)                                                                            \
    for (const char *item = clv_step_first(list); item; item = clv_step_next(item))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Just past a value, or past a record's list when given its type. */
const char *clv_step_end(const char *value);

/* The next reference in a record, after its type or after another; or NULL. */
const char *clv_step_next_reference(const char *at);

/* Counted from 0. */
const char *clv_step_attribute(const clv_step_record *record, uint32_t index);

/* The id that a value such as #12 names, or 0; that record; and the record that an attribute names. */
uint32_t clv_step_id(const char *value);
const clv_step_record *clv_step_target(const clv_step_file *file, const char *value);
const clv_step_record *clv_step_follow(const clv_step_file *file, const clv_step_record *record,
                                       uint32_t index);

/* These two also take a typed value, such as IFCLABEL('a'). The text is one line of UTF-8, or "". */
double clv_step_number(const char *value, double fallback);
const char *clv_step_text(clv_arena *arena, const char *value);

/* A file with other text in the place of one value. No data when memory runs out. */
clv_span clv_step_edited(clv_arena *arena, clv_span file, const char *value, const char *instead);

#endif
