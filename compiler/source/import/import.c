/* From Assimp's tree of nodes to a soup. */
#include "base/text.h"
#include "source/import/assimp.h"
#include "source/import/guid.h"
#include "source/import/mtl.h"
#include "source/import/obj_text.h"
#include "source/import/precheck.h"
#include "source/import/transform.h"
#include "support/encoding.h"

#include <float.h>
#include <string.h>

typedef struct {
    clv_import import;
    clv_recipe_book *book;
    clv_soup *soup;
    clv_prepared_obj obj; /* all zero for another format */
} soup_reader;

/* A node whose triangles are still to be gathered into an element. */
typedef struct {
    const struct aiNode *node;
    clv_transform parent;
} node_branch;

typedef CLV_ARRAY(node_branch) branch_list;

static clv_vec vec_of(struct aiVector3D v) {
    return clv_xyz(v.x, v.y, v.z);
}

static clv_transform transform_of(const struct aiMatrix4x4 *m) {
    return (clv_transform){
        {clv_xyz(m->a1, m->b1, m->c1), clv_xyz(m->a2, m->b2, m->c2), clv_xyz(m->a3, m->b3, m->c3)},
        clv_xyz(m->a4, m->b4, m->c4)};
}

/* Assimp makes up names for nodes that have none. */
static bool has_name(const struct aiNode *node) {
    static const char *const made_up[] = {"IfcMappedItem", "$Rel", "<STL_"};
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
static bool add_mesh(soup_reader *read, const struct aiMesh *mesh, const clv_transform *place,
                     const char *name) {
    clv_soup *soup = read->soup;
    const uint32_t first = soup->vertices.count;
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        const clv_vec local = vec_of(mesh->mVertices[i]);
        clv_soup_vertex vertex = {.position = clv_transform_point(place, local)};
        if (mesh->mNormals) vertex.normal = clv_transform_normal(place, vec_of(mesh->mNormals[i]));
        if (mesh->mTextureCoords[0])
            clv_lay_out(&read->book->recipes.at[mesh->mMaterialIndex], mesh->mTextureCoords[0][i].x,
                        1 - mesh->mTextureCoords[0][i].y, vertex.uv);
        if (!(clv_length(vertex.position) < FLT_MAX) || !isfinite(vertex.uv[0] + vertex.uv[1]))
            return CLV_REFUSE(read->import.context, 0, CLV_BAD_VERTEX, i + 1, name);
        clv_note_float(soup, clv_transform_direction(place, local));
        soup->vertices.at[soup->vertices.count++] = vertex;
    }
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3) continue;
        const clv_soup_triangle triangle = {
            {first + face->mIndices[0], first + face->mIndices[1], first + face->mIndices[2]},
            mesh->mColors[0]
                ? clv_tinted_material(read->book, soup, mesh->mMaterialIndex, mean_colour(mesh, face))
                : mesh->mMaterialIndex,
            soup->elements.count};
        soup->triangles.at[soup->triangles.count++] = triangle;
        for (uint32_t i = 0; i < 3; i++)
            clv_bounds_add(&soup->bounds, soup->vertices.at[triangle.corners[i]].position);
    }
    return true;
}

/* Adds a node's triangles and those of the nameless nodes under it, and lists the others in `later`. */
static bool gather(soup_reader *read, node_branch from, const char *name, branch_list *later) {
    const struct aiNode *node = from.node;
    const clv_transform own = transform_of(&node->mTransformation),
                        place = clv_transform_under(&from.parent, own);
    clv_note_float(read->soup, clv_transform_direction(&from.parent, own.origin));
    const bool is_dropped =
        read->book->starts == CLV_DROP_START_MESHES && clv_name_starts(name, CLV_START_NAME);
    for (uint32_t i = 0; i < node->mNumMeshes && !is_dropped; i++)
        if (!add_mesh(read, read->import.scene->mMeshes[node->mMeshes[i]], &place, name)) return false;
    /* A group of nameless things is not one thing, unless a GUID says so. */
    const bool is_wrapper = node->mNumChildren == 1 && node->mParent;
    const bool absorbs = is_wrapper || *clv_guid_of(read->import.arena, node->mName.data) ||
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
        return CLV_REFUSE(import->context, 0, CLV_TOO_MANY_INSTANCES, CLV_MAX_TRIANGLES);
    return (CLV_RESERVE(import->arena, read->soup->triangles, triangles) &&
            CLV_RESERVE(import->arena, read->soup->vertices, vertices)) ||
           CLV_NO_MEMORY(import->context);
}

static const char *name_of(const soup_reader *read, const struct aiNode *node) {
    double index = -1;
    const char *after = clv_read_number(node->mName.data, &index);
    if (after && !*after && index >= 0 && index < read->obj.objects.count)
        return read->obj.objects.at[(uint32_t)index];
    return has_name(node) ? node->mName.data : "";
}

static bool add_elements(soup_reader *read, clv_transform root) {
    clv_arena *arena = read->import.arena;
    clv_soup *soup = read->soup;
    branch_list branches = {0};
    CLV_PUSH(arena, branches, (node_branch){read->import.scene->mRootNode, root});
    for (uint32_t i = 0; i < branches.count; i++) {
        const char *given = name_of(read, branches.at[i].node), *guid = clv_guid_of(arena, given);
        const char *name = *given ? clv_as_utf8(arena, given)
                                  : clv_text_format(arena, "element %u", soup->elements.count + 1);
        if (!name) break;
        const uint32_t first = soup->triangles.count;
        if (!gather(read, branches.at[i], name, &branches)) return false;
        if (soup->triangles.count > first)
            CLV_PUSH(arena, soup->elements,
                     (clv_soup_element){name, guid, .triangles = {first, soup->triangles.count - first}});
    }
    return !arena->exhausted || CLV_NO_MEMORY(read->import.context);
}

static const struct aiMaterialProperty *property(const struct aiMaterial *material, const char *key,
                                                 enum aiPropertyTypeInfo type) {
    for (uint32_t i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *found = material->mProperties[i];
        const bool is_plain =
            found->mSemantic == aiTextureType_NONE || found->mSemantic == aiTextureType_DIFFUSE;
        if (is_plain && found->mType == type && !found->mIndex && strcmp(found->mKey.data, key) == 0)
            return found;
    }
    return NULL;
}

/* A string is stored as its length, its bytes and a zero. */
static const char *text_of(const struct aiMaterial *material, const char *key) {
    const struct aiMaterialProperty *found = property(material, key, aiPTI_String);
    return found ? found->mData + sizeof(uint32_t) : "";
}

/* Leaves the numbers that the material lacks as they are. */
static void read_numbers(const struct aiMaterial *material, const char *key, double *numbers, size_t count) {
    const struct aiMaterialProperty *found = property(material, key, aiPTI_Float);
    for (size_t i = 0; found && i < count && i < found->mDataLength / sizeof(float); i++) {
        float number = 0;
        memcpy(&number, found->mData + i * sizeof number, sizeof number);
        numbers[i] = number;
    }
}

static clv_recipe recipe_of(clv_recipe_book *book, const struct aiMaterial *material,
                            const clv_mtl_library *library) {
    clv_recipe recipe = clv_plain_recipe(text_of(material, "?mat.name"));
    const uint32_t listed = clv_name_table_find(&library->by_name, recipe.name);
    if (listed < library->recipes.count) return library->recipes.at[listed];
    if (library->recipes.count && !library->is_incomplete &&
        strcmp(recipe.name, AI_DEFAULT_MATERIAL_NAME) != 0)
        clv_warn(book->context, (clv_place){0}, "add it there, or mend its name",
                 "material %s is in no material file, so it is plain grey", recipe.name);
    recipe.alpha_mode = CLV_ALPHA_BLENDS;
    read_numbers(material, "$clr.diffuse", recipe.colour, 3);
    read_numbers(material, "$mat.opacity", &recipe.colour[3], 1);
    const char *picture = text_of(material, "$tex.file");
    if (*picture && book->budget) recipe.base.picture = clv_seek_picture(book, book->context->file, picture);
    return recipe;
}

static bool add_materials(const soup_reader *read) {
    clv_recipe_book *book = read->book;
    const struct aiScene *scene = read->import.scene;
    clv_mtl_library library = {0};
    CLV_EACH (const char *, names, read->obj.material_files)
        if (book->budget) clv_read_mtl(book, *names, &library);
    for (uint32_t i = 0; i < scene->mNumMaterials; i++) {
        const clv_recipe recipe = recipe_of(book, scene->mMaterials[i], &library);
        if (!CLV_PUSH(&book->scratch, book->recipes, recipe)) return CLV_NO_MEMORY(book->context);
    }
    for (uint32_t i = 0; i < scene->mNumMeshes; i++)
        book->recipes.at[scene->mMeshes[i]->mMaterialIndex].is_used = true;
    return clv_make_materials(book, read->soup);
}

/* What each format needs before Assimp reads it, and what it says of its axes. `root`
 * leads from Assimp's coordinates back to the file's. */
static bool prepare_format(soup_reader *read, clv_transform *root) {
    clv_import *import = &read->import;
    clv_soup *soup = read->soup;
    const char *file = import->context->file;
    if (clv_name_ends(file, ".obj")) {
        if (!clv_prepare_obj(import->arena, import->context, import->bytes, &read->obj)) return false;
        soup->up = CLV_UP_Y;
        import->bytes = read->obj.text;
        root->origin = read->obj.shift;
    }
    if (clv_name_ends(file, ".ifc")) {
        root->axes[1] = clv_axis(2); /* Assimp turns it to Y up */
        root->axes[2] = clv_xyz(0, -1, 0);
    }
    return !clv_name_ends(file, ".ply") || clv_precheck_ply(import->bytes, import->context);
}

bool clv_read_with_assimp(clv_recipe_book *book, clv_span bytes, clv_soup *soup) {
    soup_reader read = {{.arena = book->arena, .context = book->context, .bytes = bytes}, book, .soup = soup};
    clv_transform root = clv_no_transform();
    const bool done = prepare_format(&read, &root) && clv_import_open(&read.import) &&
                      reserve_instances(&read) && add_materials(&read) && add_elements(&read, root);
    clv_import_close(&read.import);
    return done;
}
