/* Writes a level's faces and textures as a mesh, for other engines and for modelling programs. */
#ifndef CLEAVE_EXPORT_H
#define CLEAVE_EXPORT_H

#include <cleave/level.h>

CLV_BEGIN_API

/* Start from clv_export_defaults(). */
typedef struct {
    double scale;               /* map units in one of the mesh's; by default a metre */
    const clv_palette *palette; /* as for clv_texture_pixels */
} clv_export_options;

clv_export_options clv_export_defaults(void);

/* The path ends in .glb, .gltf or .obj. The first two hold everything; an OBJ gets NAME.mtl and a
 * NAME_TEXTURE.png for each texture beside it. Y is up. The sky and triggers are left out. */
bool clv_export_level(const clv_level *level, const char *path, const clv_export_options *options,
                      clv_error *error);

CLV_END_API

#endif
