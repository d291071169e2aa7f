/* Where each script is. A game has thousands and a level uses dozens, so only names and braces are read. */
#ifndef CLV_DATA_SCRIPTS_INDEX_H
#define CLV_DATA_SCRIPTS_INDEX_H

#include "base/name_table.h"
#include "base/span.h"
#include "data/scripts/tokens.h"

typedef struct {
    const char *file, *name;
    uint32_t line;          /* of its name */
    clv_script_cursor body; /* from after its name to where the next script starts */
} clv_script;

/* All zero is empty. */
typedef struct {
    CLV_ARRAY(clv_script) scripts;
    clv_name_table by_name;
} clv_script_index;

/* Keeps both pointers. Of scripts that share a name the first counts. A script whose braces are wrong does
 * not harm the rest. False when memory runs out. */
bool clv_script_index_add(clv_arena *arena, clv_script_index *index, const char *file, clv_span text);

/* Letter case, the kind of slash and an extension do not count. NULL where there is none. */
const clv_script *clv_script_find(clv_arena *scratch, const clv_script_index *index, const char *name);

#endif
