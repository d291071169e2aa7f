/* Joins the specks of area lights, and lamps of long reach where there are very many, into trees. A fork of a
 * tree is a lamp that stands for all those under it, at points that are far enough away. */
#ifndef CLV_SOURCES_LAMP_TREES_H
#define CLV_SOURCES_LAMP_TREES_H

#include "light/sources/reader.h"

/* Fewer point lamps of one kind are each cast alone. */
enum { CLV_LEAST_IN_TREE = 256 };

/* Rearranges the sources' lamps, and sets `root_count`. */
void clv_grow_lamp_trees(clv_source_reader *read);

#endif
