/* Two georeferenced models in one frame. */
#ifndef CLV_IMPORT_LINE_UP_H
#define CLV_IMPORT_LINE_UP_H

#include "source/import/soup.h"

/* Moves `other`'s vertices into `first`'s own coordinates where the two lie differently on the map, and says
 * so; the context is `other`'s. Both must be in metres with Z up, as an IFC is read. */
void clv_line_up(const clv_soup *first, clv_soup *other, clv_context *context);

#endif
