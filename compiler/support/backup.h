/* Keeps a file that is about to be replaced, unless Cleave wrote it and nobody has changed it since.
 * A file shows that by its seal: a hash of all its other bytes, in a comment. */
#ifndef CLV_SUPPORT_BACKUP_H
#define CLV_SUPPORT_BACKUP_H

#include "base/array.h"
#include "base/span.h"

#include <cleave/types.h>

#define CLV_SEAL_LABEL "written by Cleave, checksum "
#define CLV_BLANK_SEAL CLV_SEAL_LABEL "0000000000000000"

/* Fills in the first CLV_BLANK_SEAL of a file that is otherwise complete. */
void clv_seal(clv_bytes file);

/* The same words for a file with no place for them, to stand in another. NULL when memory runs out. */
const char *clv_seal_for(clv_arena *arena, clv_span file);

/* Copies the file at `path` to the first free name of PATH.bak, PATH.2.bak and so on, and gives that name.
 * It gives NULL where nothing would be lost: the file is absent or empty, is the same as `replacement`, or
 * has a true seal, in itself or among the text of `seals`. */
bool clv_back_up(clv_arena *arena, const char *path, clv_span replacement, clv_span seals,
                 const char **backup, clv_error *error);

#endif
