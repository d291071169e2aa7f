/* Which files are meshes. */
#include "base/text.h"

#include <cleave/compile.h>

bool clv_is_mesh_path(const char *path) {
    static const char *const extensions[] = {".obj", ".gltf", ".glb", ".stl", ".ply", ".ifc"};
    for (size_t i = 0; path && i < CLV_COUNT_OF(extensions); i++)
        if (clv_name_ends(path, extensions[i])) return true;
    return false;
}
