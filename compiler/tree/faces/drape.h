/* Drapes a scene's sheets over the world's finished tree. They split nothing: what the tree buries
 * of them is dropped, and the rest become faces of the leaves that they pass through. */
#ifndef CLV_FACES_DRAPE_H
#define CLV_FACES_DRAPE_H

#include "pipeline/model_build.h"

/* Before the leaves are numbered: halves those that many sheets pass through, so that culling and
 * sweeps stay quick. The halves are of one cluster. */
void clv_divide_crowded_leaves(clv_model_build *world);

/* After the leaves are numbered. The faces are not welded yet. */
void clv_drape_sheets(clv_model_build *world, clv_model_faces *draped);

#endif
