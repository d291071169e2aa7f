/* From Assimp's tree of nodes to a soup. */
#include "base/text.h"
#include "source/import/assimp.h"
#include "source/import/guid.h"
#include "source/import/obj_text.h"
#include "source/import/precheck.h"
#include "support/encoding.h"

#include <float.h>
#include <string.h>

typedef struct {
    clv_vec axes[3], origin;
} transform;

typedef struct {
    clv_import import;
    clv_soup *soup;
    bool linear; /* colours are linear, not sRGB */
    clv_table tints;
    double coarsest; /* the largest number that came as a float */
} soup_reader;

/* A node whose triangles are still to be gathered into an element. */
typedef struct {
    const struct aiNode *node;
    transform parent;
} node_branch;

typedef CLV_ARRAY(node_branch) branch_list;

static clv_vec vec_of(struct aiVector3D v) {
    return clv_xyz(v.x, v.y, v.z);
}

static clv_vec turned(const transform *by, clv_vec v) {
    return clv_along(clv_along(clv_scale(by->axes[0], v.x), by->axes[1], v.y), by->axes[2], v.z);
}

static clv_vec placed(const transform *by, clv_vec point) {
    return clv_add(turned(by, point), by->origin);
}

static transform under(const transform *parent, const struct aiMatrix4x4 *m) {
    return (transform){{turned(parent, clv_xyz(m->a1, m->b1, m->c1)),
                        turned(parent, clv_xyz(m->a2, m->b2, m->c2)),
                        turned(parent, clv_xyz(m->a3, m->b3, m->c3))},
                       placed(parent, clv_xyz(m->a4, m->b4, m->c4))};
}

static const char *guid_of(clv_arena *arena, const struct aiNode *node) {
    static const char *const keys[] = {"GlobalId", "guid", "IfcGUID"};
    const char *name = node->mName.data;
    for (uint32_t i = 0; node->mMetaData && i < node->mMetaData->mNumProperties; i++)
        for (size_t key = 0; key < CLV_COUNT_OF(keys); key++)
            if (node->mMetaData->mValues[i].mType == AI_AISTRING &&
                clv_same_name(node->mMetaData->mKeys[i].data, keys[key]))
                name = ((const struct aiString *)node->mMetaData->mValues[i].mData)->data;
    char guid[CLV_GUID_LENGTH + 1];
    return clv_guid_in_name(name, guid) ? clv_text_copy(arena, guid, CLV_GUID_LENGTH) : "";
}

/* Assimp makes up names for nodes that have none. */
static bool has_name(const struct aiNode *node) {
    static const char *const made_up[] = {"nodes[", "nodes_", "IfcMappedItem", "$Rel", "<STL_"};
    for (size_t i = 0; i < CLV_COUNT_OF(made_up); i++)
        if (clv_name_starts(node->mName.data, made_up[i])) return false;
    return node->mName.length > 0;
}

static clv_vec mean_colour(const struct aiMesh *mesh, const struct aiFace *face) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < 3; i++) {
        const struct aiColor4D *colour = &mesh->mColors[0][face->mIndices[i]];
        sum = clv_add(sum, clv_xyz(colour->r, colour->g, colour->b));
    }
    return clv_scale(sum, 1.0 / 3);
}

/* reserve_instances has made room. */
static bool add_mesh(soup_reader *read, const struct aiMesh *mesh, const transform *place, const char *name) {
    clv_soup *soup = read->soup;
    clv_arena *arena = read->import.arena;
    const uint32_t first = soup->vertices.count;
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        const clv_vec local = vec_of(mesh->mVertices[i]);
        const struct aiVector3D uv =
            mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][i] : (struct aiVector3D){0};
        const clv_soup_vertex vertex = {placed(place, local), .uv = {uv.x, 1 - uv.y}};
        if (!(clv_length(vertex.position) < FLT_MAX) || !isfinite(uv.x + uv.y))
            return CLV_REFUSE(read->import.context, 0,
                              "vertex %u of %s has a coordinate that is not a finite number (NaN)", i + 1,
                              name);
        read->coarsest = clv_max(read->coarsest, clv_length(turned(place, local)));
        soup->vertices.at[soup->vertices.count++] = vertex;
    }
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3) continue;
        const clv_soup_triangle triangle = {
            {first + face->mIndices[0], first + face->mIndices[1], first + face->mIndices[2]},
            mesh->mColors[0] ? clv_tinted_material(arena, soup, &read->tints, mesh->mMaterialIndex,
                                                   mean_colour(mesh, face), read->linear)
                             : mesh->mMaterialIndex,
            soup->elements.count};
        soup->triangles.at[soup->triangles.count++] = triangle;
        for (uint32_t i = 0; i < 3; i++)
            clv_bounds_add(&soup->bounds, soup->vertices.at[triangle.corners[i]].position);
    }
    return true;
}

/* The start and the lights that stand at a node. */
static void add_markers(soup_reader *read, const struct aiNode *node, const transform *place) {
    const struct aiScene *scene = read->import.scene;
    if (!isfinite(clv_length(placed(place, clv_xyz(1, 1, 1))))) return;
    if (clv_name_starts(node->mName.data, "info_player_start"))
        CLV_PUSH(read->import.arena, read->soup->starts, place->origin);
    for (uint32_t i = 0; i < scene->mNumLights; i++) {
        const struct aiLight *light = scene->mLights[i];
        const clv_vec colour =
            clv_xyz(light->mColorDiffuse.r, light->mColorDiffuse.g, light->mColorDiffuse.b);
        const double most = colour.at[clv_major_axis(colour)];
        if (strcmp(light->mName.data, node->mName.data) == 0 && most > 0 && isfinite(most))
            CLV_PUSH(read->import.arena, read->soup->lights,
                     (clv_soup_light){placed(place, vec_of(light->mPosition)),
                                      clv_unit(turned(place, vec_of(light->mDirection))),
                                      clv_scale(colour, 1 / most),
                                      .is_sun = light->mType == aiLightSource_DIRECTIONAL});
    }
}

/* Adds a node's triangles and those of the nameless nodes under it, and lists the others in `later`. */
static bool gather(soup_reader *read, node_branch from, const char *name, branch_list *later) {
    const struct aiNode *node = from.node;
    const struct aiMatrix4x4 *matrix = &node->mTransformation;
    const transform place = under(&from.parent, matrix);
    read->coarsest = clv_max(read->coarsest,
                             clv_length(turned(&from.parent, clv_xyz(matrix->a4, matrix->b4, matrix->c4))));
    add_markers(read, node, &place);
    for (uint32_t i = 0; i < node->mNumMeshes && !clv_name_starts(name, "info_player_start"); i++)
        if (!add_mesh(read, read->import.scene->mMeshes[node->mMeshes[i]], &place, name)) return false;
    /* A group of nameless things is not one thing, unless a GUID says so. */
    const bool is_wrapper = node->mNumChildren == 1 && node->mParent;
    const bool absorbs = is_wrapper || *guid_of(read->import.arena, node) ||
                         clv_name_starts(node->mName.data, "IfcMappedItem");
    for (uint32_t i = 0; i < node->mNumChildren; i++) {
        const node_branch child = {node->mChildren[i], place};
        if (!absorbs || has_name(child.node))
            CLV_PUSH(read->import.arena, *later, child);
        else if (!gather(read, child, name, later))
            return false;
    }
    return true;
}

static void count_instances(const struct aiScene *scene, const struct aiNode *node, uint64_t *triangles,
                            uint64_t *vertices) {
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        *triangles += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
        *vertices += scene->mMeshes[node->mMeshes[i]]->mNumVertices;
    }
    for (uint32_t i = 0; i < node->mNumChildren; i++)
        count_instances(scene, node->mChildren[i], triangles, vertices);
}

/* A small file can place one mesh a great many times, so all is counted before any is copied. */
static bool reserve_instances(soup_reader *read) {
    const clv_import *import = &read->import;
    uint64_t triangles = 0, vertices = 0;
    count_instances(import->scene, import->scene->mRootNode, &triangles, &vertices);
    if (clv_counted_triangles(triangles, vertices) > CLV_MAX_TRIANGLES)
        return CLV_REFUSE(import->context, 0,
                          "with its instances, the model is over the limit of %d triangles",
                          CLV_MAX_TRIANGLES);
    return (CLV_RESERVE(import->arena, read->soup->triangles, triangles) &&
            CLV_RESERVE(import->arena, read->soup->vertices, vertices)) ||
           CLV_NO_MEMORY(import->context);
}

static bool add_elements(soup_reader *read, transform root) {
    clv_arena *arena = read->import.arena;
    clv_soup *soup = read->soup;
    branch_list branches = {0};
    CLV_PUSH(arena, branches, (node_branch){read->import.scene->mRootNode, root});
    for (uint32_t i = 0; i < branches.count; i++) {
        const struct aiNode *node = branches.at[i].node;
        const char *name = has_name(node) ? clv_as_utf8(arena, node->mName.data)
                                          : clv_text_format(arena, "element %u", soup->elements.count + 1);
        const char *guid = guid_of(arena, node);
        if (!name || !guid) break;
        const uint32_t first = soup->triangles.count;
        if (!gather(read, branches.at[i], name, &branches)) return false;
        if (soup->triangles.count > first)
            CLV_PUSH(arena, soup->elements,
                     (clv_soup_element){name, guid, .triangles = {first, soup->triangles.count - first}});
    }
    return !arena->exhausted || CLV_NO_MEMORY(read->import.context);
}

static bool check_soup(const soup_reader *read) {
    clv_soup *soup = read->soup;
    uint32_t sound = 0;
    while (sound < soup->triangles.count && clv_length(clv_soup_area_vector(soup, sound)) == 0) sound++;
    if (sound == soup->triangles.count)
        return CLV_REFUSE(read->import.context, 0, "the model is empty: it has no triangle with any area");
    soup->rounding = read->coarsest * FLT_EPSILON;
    if (soup->rounding > CLV_COARSE_MESH * clv_length(clv_bounds_size(&soup->bounds)))
        clv_warn(read->import.context, (clv_place){0}, "export it nearer the origin, or as OBJ",
                 "the model lies %.0f units from the origin, where its coordinates are rounded by up to %.2g",
                 read->coarsest, soup->rounding / 2);
    return true;
}

static bool is_ifc4(const char *text) {
    const char *schema = strstr(text, "FILE_SCHEMA");
    return schema && clv_name_starts(schema + strcspn(schema, "'"), "'IFC4");
}

/* What each format needs before Assimp reads it, and what it says of its axes and colours. `root`
 * leads from Assimp's coordinates back to the file's. */
static bool prepare_format(soup_reader *read, transform *root) {
    clv_import *import = &read->import;
    clv_soup *soup = read->soup;
    const char *file = import->context->file;
    if (clv_name_ends(file, ".gltf") || clv_name_ends(file, ".ifc")) {
        import->bytes = clv_plain_text(import->arena, import->bytes);
        if (!import->bytes.data) return CLV_NO_MEMORY(import->context);
    }
    if (clv_name_ends(file, ".obj")) {
        soup->up = CLV_UP_Y;
        return clv_prepare_obj(import->arena, import->context, &import->bytes, &root->origin);
    }
    if (clv_name_ends(file, ".gltf") || clv_name_ends(file, ".glb")) {
        soup->up = CLV_UP_Y;
        soup->states_frame = read->linear = true;
        return clv_precheck_gltf(import->bytes, import->context);
    }
    if (clv_name_ends(file, ".ifc")) {
        soup->states_frame = true;
        root->axes[1] = clv_axis(2); /* Assimp turns it to Y up */
        root->axes[2] = clv_xyz(0, -1, 0);
        return !is_ifc4((const char *)import->bytes.data) || /* of which Assimp would leave much out */
               CLV_REFUSE(import->context, 0,
                          "the model is IFC4, and only IFC 2x3 is read; export it as that, or as GLB");
    }
    return !clv_name_ends(file, ".ply") || clv_precheck_ply(import->bytes, import->context);
}

bool clv_soup_read(clv_arena *arena, clv_span bytes, clv_texture_budget *budget, clv_context *context,
                   clv_soup *soup) {
    *soup = (clv_soup){.bounds = clv_no_bounds(), .up = CLV_UP_Z};
    if (!bytes.size) return CLV_REFUSE(context, 0, "the model is empty: the file has no bytes");
    soup_reader read = {.import = {.arena = arena, .context = context, .bytes = bytes}, .soup = soup};
    transform root = {.axes = {clv_axis(0), clv_axis(1), clv_axis(2)}};
    bool done = prepare_format(&read, &root) && clv_import_open(&read.import);
    if (done && budget && read.import.missing_file)
        clv_warn(context, (clv_place){0}, "put it beside the model",
                 "the material file %s is missing or empty, so surfaces are plain grey",
                 read.import.missing_file);
    done = done && reserve_instances(&read) &&
           clv_import_materials(&read.import, read.linear, budget, soup) && add_elements(&read, root) &&
           check_soup(&read);
    clv_import_close(&read.import);
    return done;
}
