#include "source/import/gltf/read_gltf.h"

#include "base/text.h"
#include "source/import/gltf/accessors.h"
#include "source/import/gltf/extensions.h"
#include "source/import/gltf/materials.h"
#include "source/import/gltf/nodes.h"
#include "source/import/gltf/primitives.h"

#include <string.h>

static bool add_materials(clv_gltf *gltf, const clv_gltf_nodes *nodes, clv_soup *soup) {
    bool *used = CLV_ZEROED(&gltf->book->scratch, bool, clv_gltf_count(gltf, "materials") + 1);
    CLV_EACH (const clv_gltf_node, node, nodes->list) {
        const json_t *primitives = json_object_get(node->mesh, "primitives");
        for (size_t i = 0; used && i < json_array_size(primitives); i++)
            used[clv_gltf_material_of(gltf, json_array_get(primitives, i))] = true;
    }
    if (used) clv_gltf_add_recipes(gltf, used);
    return clv_gltf_is_sound(gltf) && clv_make_materials(gltf->book, soup);
}

/* Where each joint of the node's skin takes the vertices that are bound to it. */
static void pose_joints(clv_gltf *gltf, const clv_gltf_nodes *nodes, const json_t *node, clv_arena *arena,
                        clv_gltf_placed_mesh *placed) {
    const json_t *skin = clv_gltf_follow(gltf, "skins", json_object_get(node, "skin")),
                 *listed = json_object_get(skin, "joints");
    const uint32_t count = (uint32_t)json_array_size(listed);
    const clv_gltf_accessor binds = clv_gltf_access(gltf, skin, "inverseBindMatrices", count, 16);
    clv_transform *joints = count ? CLV_ALLOC(arena, clv_transform, count) : NULL;
    for (uint32_t i = 0; joints && i < count; i++) {
        const uint32_t joint = clv_gltf_index(gltf, "nodes", json_array_get(listed, i));
        if (joint == CLV_NONE) return;
        double bind[16] = {0};
        for (uint32_t part = 0; part < 16 && binds.data; part++) bind[part] = clv_gltf_value(&binds, i, part);
        joints[i] = clv_transform_under(&nodes->place_of[joint],
                                        binds.data ? clv_gltf_matrix(bind) : clv_no_transform());
    }
    placed->joints = joints;
    placed->joint_count = joints ? count : 0;
}

static void add_mesh_of(clv_gltf_mesher *mesher, const clv_gltf_nodes *nodes, uint32_t index,
                        const char *name) {
    const clv_gltf_node *node = &nodes->list.at[index];
    clv_soup_node *shown = &mesher->soup->nodes.at[index];
    const json_t *weights = json_object_get(node->source, "weights");
    clv_gltf_placed_mesh placed = {node->mesh, weights ? weights : json_object_get(node->mesh, "weights"),
                                   name, .place = {.origin = shown->origin}};
    memcpy(placed.place.axes, shown->axes, sizeof shown->axes);
    clv_arena joints = {0};
    pose_joints(mesher->gltf, nodes, node->source, &joints, &placed);
    const uint32_t before = mesher->soup->triangles.count;
    clv_gltf_add_mesh(mesher, &placed);
    if (mesher->soup->triangles.count > before) shown->element = mesher->soup->elements.count;
    clv_arena_retire(&joints, &mesher->gltf->book->scratch);
}

static const char *element_name(clv_arena *arena, const clv_gltf_node *owner, const clv_soup *soup) {
    const char *name = clv_gltf_text(owner->source, "name");
    if (!*name) return clv_text_format(arena, "element %u", soup->elements.count + 1);
    return owner->instance ? clv_text_format(arena, "%s %u", name, owner->instance)
                           : clv_text_format(arena, "%s", name);
}

/* A start's own mesh only marks it in the editor. */
static bool add_elements(clv_gltf *gltf, const clv_gltf_nodes *nodes, clv_soup *soup) {
    clv_recipe_book *book = gltf->book;
    clv_gltf_mesher mesher = {.gltf = gltf, .soup = soup};
    CLV_ARRAY(uint64_t) by_owner = {0};
    for (uint32_t i = 0; i < nodes->list.count; i++)
        if (nodes->list.at[i].mesh &&
            !clv_name_starts(soup->nodes.at[nodes->list.at[i].owner].name, CLV_START_NAME))
            CLV_PUSH(&book->scratch, by_owner, (uint64_t)nodes->list.at[i].owner << 32 | i);
    clv_sort_keys(&book->scratch, by_owner.at, by_owner.count);
    if (!CLV_RESERVE(book->arena, soup->triangles, nodes->triangles)) return clv_gltf_is_sound(gltf);
    for (uint32_t i = 0; i < by_owner.count && clv_gltf_is_sound(gltf);) {
        const uint32_t owner = (uint32_t)(by_owner.at[i] >> 32), first = soup->triangles.count;
        const char *name = element_name(book->arena, &nodes->list.at[owner], soup);
        for (; name && i < by_owner.count && by_owner.at[i] >> 32 == owner; i++)
            add_mesh_of(&mesher, nodes, (uint32_t)by_owner.at[i], name);
        if (soup->triangles.count > first)
            CLV_PUSH(book->arena, soup->elements,
                     (clv_soup_element){name, nodes->list.at[owner].guid,
                                        .triangles = {first, soup->triangles.count - first}});
    }
    if (!clv_gltf_is_sound(gltf)) return false;
    if (mesher.other_primitives)
        clv_note(book->context, 0, "points and lines are left out: %u of the primitives",
                 mesher.other_primitives);
    if (clv_gltf_count(gltf, "animations"))
        clv_note(book->context, 0, "animations are left out: the model stands as it was saved");
    return true;
}

bool clv_read_gltf(clv_recipe_book *book, clv_span bytes, clv_soup *soup) {
    clv_gltf gltf = {.book = book};
    clv_gltf_nodes nodes = {0};
    soup->up = CLV_UP_Y;
    soup->states_frame = book->is_linear = true;
    const bool done = clv_gltf_open(&gltf, bytes) && clv_gltf_check_extensions(&gltf) &&
                      clv_gltf_add_nodes(&gltf, soup, &nodes) && add_materials(&gltf, &nodes, soup) &&
                      add_elements(&gltf, &nodes, soup);
    clv_gltf_close(&gltf);
    return done;
}
