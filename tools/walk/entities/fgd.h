/* Entity classes from the FGDs of TrenchBroom, Hammer and J.A.C.K. Only what the walkthrough shows is kept.
 */
#ifndef CLEAVE_ENTITIES_FGD_H
#define CLEAVE_ENTITIES_FGD_H

#include "base/error.h"
#include "base/name_table.h"
#include "base/paths.h"

#include <cleave/compile.h>

typedef struct {
    const char *name, *description; /* the second may be "" */
    bool has_box, has_colour;
    clv_box box; /* about its origin */
    uint8_t rgb[3];
    clv_names target_keys; /* those that name other entities */

    bool is_base; /* which no entity has */
    clv_names bases;
    const char *file;
    uint32_t line;
} entity_class;

/* It starts as all zero but the arena, which holds all the rest, and the observer, which hears of warnings
 * and of the files that are read. */
typedef struct fgd {
    clv_arena *arena;
    const clv_observer *observer;
    CLV_ARRAY(entity_class) classes;
    clv_names files; /* each is read once, however often it is included */
    clv_name_table by_name;
    const struct fgd *fallback; /* or NULL: for the classes that it lacks */
} fgd;

/* Each adds classes, which replace any earlier ones of the same names. `name` is for messages. */
bool fgd_read_file(fgd *definitions, const char *path, clv_error *error);
bool fgd_read_text(fgd *definitions, const char *text, const char *name, clv_error *error);

/* After the last of those: gives each class what it lacks from its bases, the first that has it. */
void fgd_finish(fgd *definitions);

/* In any letter case. NULL where there is none, or `classname` is NULL. */
const entity_class *fgd_find(const fgd *definitions, const char *classname);

bool fgd_is_target_key(const entity_class *kind, const char *key);

/* The file that another one names, as it was typed on any system; or NULL. */
const char *fgd_seek(const fgd *definitions, const char *beside, const char *name);

/* Tells the observer "FILE:LINE: warning: " and the rest. */
void fgd_warn(const fgd *definitions, const char *file, uint32_t line, const char *format, ...) CLV_PRINTF(4);

#endif
