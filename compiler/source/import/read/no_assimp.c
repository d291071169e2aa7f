/* Stands in for the importer in a build without Assimp. */
#include "source/import/soup.h"

#ifndef CLV_ASSIMP_LIBRARY
bool clv_soup_read(clv_arena *arena, clv_span bytes, clv_texture_budget *budget, clv_start_meshes starts,
                   clv_context *context, clv_soup *soup) {
    (void)arena, (void)bytes, (void)budget, (void)starts, (void)soup;
    return CLV_REFUSE(context, 0, "this build of Cleave reads no meshes; that takes one built with Assimp");
}
#endif
