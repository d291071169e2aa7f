/* Brushes for a format that lists them, with the bevels that its engines need to sweep a box. */
#ifndef CLV_EMIT_EMIT_BRUSHES_H
#define CLV_EMIT_EMIT_BRUSHES_H

#include "scene/scene.h"

/* Gives a level that has its trees its plane_brushes, and their places. False when memory runs out. */
bool clv_emit_brushes(clv_level *level, const clv_scene *scene);

#endif
