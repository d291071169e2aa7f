/* Georeferenced models in one frame. */
#ifndef CLV_IMPORT_LINE_UP_H
#define CLV_IMPORT_LINE_UP_H

#include "source/import/soup.h"

/* Moves an IFC that has just been read into the coordinates of those before it, where they lie differently on
 * the map, and says so. The context is that soup's. Other formats are on no map, and stay. */
void clv_line_up(clv_soup *soups, uint32_t latest, clv_context *context);

#endif
