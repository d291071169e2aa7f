/* Sliver tests. Planes that almost coincide leave cells about as narrow as a hairline crack. */
#ifndef CLV_BSP_SLIVERS_H
#define CLV_BSP_SLIVERS_H

#include "geometry/cell.h"

/* All of it lies close to one line. */
bool clv_cell_is_needle(const clv_cell *cell);

/* All of it lies close to one of its planes. */
bool clv_cell_is_thin(const clv_cell *cell);

/* Two opposite sides come within a hairline of each other somewhere. */
bool clv_cell_is_pinched(const clv_cell *cell);

#endif
