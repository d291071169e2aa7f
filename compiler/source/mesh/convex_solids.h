/* Convex solids for the tree, from a mesh's surfaces. None of their sides is drawn. */
#ifndef CLV_MESH_CONVEX_SOLIDS_H
#define CLV_MESH_CONVEX_SOLIDS_H

#include "scene/scene.h"
#include "source/mesh/flats.h"

typedef struct {
    clv_arena *arena, scratch;
    clv_scene_model *model;
    clv_scene_brush brush; /* what each gets, besides its shape */
} clv_solid_maker;

void clv_add_box(clv_solid_maker *maker, clv_bounds box);

/* A polygon, thickened behind its plane. */
void clv_add_slab(clv_solid_maker *maker, const clv_winding *polygon, clv_plane plane, double thickness);

/* Closed shells, and the flats of them all. */
typedef struct {
    const clv_shells *shells;
    clv_indices members;
    clv_flats flats;
    bool inverted; /* what is solid lies inside an even number of them, not an odd one */
} clv_volume_source;

/* Cuts what is solid within some bounds into convex solids: the solid leaves of a BSP tree of the flats. */
void clv_add_volume(clv_solid_maker *maker, const clv_volume_source *source, clv_bounds bounds);

#endif
