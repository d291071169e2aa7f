/* The ways in which editors describe how a texture lies on a face, each turned into two axes. */
#ifndef CLV_PROJECTION_H
#define CLV_PROJECTION_H

#include "source/map.h"

typedef struct {
    double shift[2], degrees, scale[2];
} clv_alignment;

/* The standard form: projected along the world axis nearest to the face's normal. */
void clv_project_standard(clv_map_face *face, const clv_alignment *alignment);

/* Valve 220: face->axes holds the directions and shifts from the file, still to be scaled. */
void clv_project_valve(clv_map_face *face, const clv_alignment *alignment);

/* False where the texture has no width or no height on the face. */
bool clv_projection_is_sound(const clv_map_face *face);

#endif
