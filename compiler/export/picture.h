/* The one picture that stands for a texture in a mesh. */
#ifndef CLV_EXPORT_PICTURE_H
#define CLV_EXPORT_PICTURE_H

#include "export/mesh.h"

#include <cleave/export.h>

/* False for the sky, and for what a game never draws. */
bool clv_exports_texture(const clv_level *level, const clv_export_options *options, uint32_t texture);

/* All of a material but its name. The caller checks the arena. */
clv_export_material clv_picture_of_texture(clv_arena *arena, const clv_level *level,
                                           const clv_export_options *options, uint32_t texture);

#endif
