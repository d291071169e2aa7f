/* The visibility lump: a count of clusters, where each one's row of the PVS and of the PHS starts, and rows.
 */
#ifndef CLV_QUAKE2_VISIBILITY_H
#define CLV_QUAKE2_VISIBILITY_H

#include "formats/quake2/layout.h"

/* For a level whose leaves have their clusters. */
bool clv_quake2_read_visibility(clv_level *level, clv_quake2_data *data, clv_error *error);

void clv_quake2_put_visibility(clv_file_writer *out, const clv_level *level);

#endif
