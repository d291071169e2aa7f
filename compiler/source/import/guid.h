/* The GUIDs of IFC elements. */
#ifndef CLV_IMPORT_GUID_H
#define CLV_IMPORT_GUID_H

#include "base/arena.h"

enum { CLV_GUID_LENGTH = 22 };

/* Finds the IFC GUID in a node's name, as converters write it: the whole name, its end after an
 * underscore, or a UUID anywhere in it. Writes it in IFC's own 22 characters, and a zero. */
bool clv_guid_in_name(const char *name, char guid[CLV_GUID_LENGTH + 1]);

/* The same as a copy, or "" where the name has none. */
const char *clv_guid_of(clv_arena *arena, const char *name);

#endif
