/* Which of glTF's extensions are read. */
#ifndef CLV_GLTF_EXTENSIONS_H
#define CLV_GLTF_EXTENSIONS_H

#include "source/import/gltf/document.h"

/* Refuses a required one that is not read, and speaks of others whose absence shows. */
bool clv_gltf_check_extensions(clv_gltf *gltf);

#endif
