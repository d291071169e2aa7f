/* The ways in which editors describe how a texture lies on a face, each turned into two axes. */
#ifndef CLV_TEXT_PROJECTION_H
#define CLV_TEXT_PROJECTION_H

#include "geometry/winding.h"
#include "source/map/text/parser.h"

typedef struct {
    double shift[2], degrees, scale[2];
} clv_alignment;

/* The standard form: projected along the world axis nearest to the face's normal. */
void clv_project_standard(clv_map_face *face, const clv_alignment *alignment);

/* Valve 220: face->axes holds the directions and shifts from the file, still to be scaled. */
void clv_project_valve(clv_map_face *face, const clv_alignment *alignment);

/* QuArK: the three points of the plane are the texture's origin and the ends of 128 texels each way.
 * `mark` is the 1 or 2 of //TX1 or //TX2, and says which point is which. */
void clv_project_quark(clv_map_face *face, const clv_vec points[3], uint32_t mark);

/* Radiant's brushDef: two rows of a matrix, over axes that follow from the face's normal. */
void clv_project_matrix(clv_map_face *face, const double first_row[3], const double second_row[3]);

/* The plane of a face's three points. Its normal is zero where they lie on a line. */
clv_plane clv_plane_through(const clv_vec points[3]);

/* False where the texture has no width or no height on the face, or is too fine for a face of that shape. */
bool clv_projection_is_sound(const clv_map_face *face, const clv_winding *polygon);

#endif
