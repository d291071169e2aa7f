/* From the file's trees and brushes to a level's. */
#ifndef CLV_QUAKE2_TREE_H
#define CLV_QUAKE2_TREE_H

#include "formats/quake2/layout.h"

/* Gives the nodes their children, the leaves their contents, clusters and areas, and each model the brushes
 * that its leaves list. The level has its mappings. */
bool clv_quake2_read_trees(clv_level *level, const clv_quake2_data *data, clv_error *error);

#endif
