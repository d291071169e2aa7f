/* Writes a level's faces, textures and light as a mesh, for other engines and for modelling programs. */
#ifndef CLEAVE_EXPORT_H
#define CLEAVE_EXPORT_H

#include <cleave/level.h>
#include <cleave/looks.h>

CLV_BEGIN_API

/* The light is that of the level's start. */
typedef enum {
    CLV_EXPORT_NO_LIGHT,
    CLV_EXPORT_LIGHTMAPS,  /* on a second UV set, where the level has light; an OBJ has no place for them */
    CLV_EXPORT_BAKED_LIGHT /* multiplied into new pictures, on unlit materials; the level must have light */
} clv_export_light;

/* Start from clv_export_defaults(). */
typedef struct {
    double scale;               /* map units in one of the mesh's; by default a metre */
    const clv_palette *palette; /* as for clv_texture_pixels */

    /* Files that must stay. If it would replace one, by any spelling or link, it fails and writes nothing. */
    const char *const *inputs;
    uint32_t input_count;

    /* Where this is given, a file that Cleave did not write, or that has changed since, is copied to a free
     * name before any is replaced. */
    void (*backed_up)(void *user, const char *path, const char *backup);
    void *user;

    /* The pictures that the file lacks, as from clv_data_looks; or NULL. Of a script's stages one is kept. */
    const clv_looks *looks;

    clv_export_light light; /* by default the lightmaps */
    double baked_texels; /* about the most in all baked pictures, though never fewer than in the lightmaps */
} clv_export_options;

clv_export_options clv_export_defaults(void);

/* The path ends in .glb, .gltf or .obj. The first two hold everything; an OBJ gets NAME.mtl and
 * its pictures beside it. Y is up. The sky, triggers and
 * what a game never draws are left out. */
bool clv_export_level(const clv_level *level, const char *path, const clv_export_options *options,
                      clv_error *error);

CLV_END_API

#endif
