/* Stands in for the importer in a build without Assimp. */
#include "source/mesh/soup.h"

#ifndef CLV_ASSIMP_LIBRARY
bool clv_soup_read(clv_arena *arena, clv_span bytes, bool with_looks, clv_reporter *reporter,
                   clv_soup *soup) {
    (void)arena, (void)bytes, (void)with_looks, (void)soup;
    return CLV_REFUSE(reporter, 0, "this build of Cleave reads no meshes; install Assimp and build it again");
}
#endif
