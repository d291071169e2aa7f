/* A counting sort of each face's list of leaves. */
#include "tree/faces/marksurfaces.h"

static void add_to_leaf(clv_surface_mesh *mesh, uint32_t leaf, uint32_t face) {
    clv_range *faces = &mesh->open_leaves.at[leaf]->faces;
    mesh->marksurfaces.at[faces->first + faces->count++] = face;
}

bool clv_list_marksurfaces(clv_arena *arena, clv_surface_mesh *mesh, const uint64_t *more, uint32_t count) {
    clv_tree_node **leaves = mesh->open_leaves.at;
    CLV_EACH (clv_tree_node *, leaf, mesh->open_leaves) (*leaf)->faces.count = 0;
    CLV_EACH (const clv_model_face, face, mesh->faces)
        for (uint32_t i = 0; i < face->leaf_count; i++) leaves[face->leaves[i]]->faces.count++;
    for (uint32_t i = 0; i < count; i++) leaves[more[i] >> 32]->faces.count++;
    uint32_t end = 0;
    CLV_EACH (clv_tree_node *, leaf, mesh->open_leaves) {
        const uint32_t own = (*leaf)->faces.count;
        (*leaf)->faces = (clv_range){end, 0};
        end += own;
    }
    mesh->marksurfaces = (clv_indices){CLV_ALLOC(arena, uint32_t, end), end, end};
    if (!mesh->marksurfaces.at) return false;
    for (uint32_t index = 0; index < mesh->faces.count; index++) {
        const clv_model_face *face = &mesh->faces.at[index];
        for (uint32_t i = 0; i < face->leaf_count; i++) {
            add_to_leaf(mesh, face->leaves[i], index);
            if (face->behind_fence) /* engines cull a face with its leaf */
                clv_bounds_join(&leaves[face->leaves[i]]->bounds, clv_winding_bounds(face->winding));
        }
    }
    for (uint32_t i = 0; i < count; i++) add_to_leaf(mesh, (uint32_t)(more[i] >> 32), (uint32_t)more[i]);
    return true;
}
