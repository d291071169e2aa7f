/* Surfaces of every kind become draw surfaces, with the same numbers, and their triangles become faces. */
#include "base/error.h"
#include "formats/quake3/patches.h"
#include "formats/quake3/steps.h"
#include "level/check.h"

/* Surfaces may share vertices and indexes. Counted for each use, they may come to this many times the file's
 * vertices, and SPARE_USES more. */
enum { VERTEX_SHARING = 4, INDEX_SHARING = 32, SPARE_USES = 1 << 18 };

typedef struct {
    clv_level *level;
    clv_arena scratch;
    clv_error *error;
    const uint32_t *owners;
    CLV_ARRAY(clv_bezier_patch) patches, facets; /* the same patches, cut to be drawn and for boxes */
    uint64_t vertex_count, index_count;          /* of all surfaces together */
} surface_reader;

static clv_q3_surface surface_at(const clv_level *level, uint32_t index) {
    return CLV_Q3_RECORD(level, CLV_Q3_SURFACES, clv_q3_surface, index);
}

static float number_or_zero(float value) {
    return fabsf(value) <= CLV_WORLD_LIMIT * CLV_WORLD_LIMIT ? value : 0;
}

static clv_vec3 vector_or_zero(clv_vec3 v) {
    return (clv_vec3){number_or_zero(v.x), number_or_zero(v.y), number_or_zero(v.z)};
}

/* Compilers leave attributes that are no numbers on triangles of no area, and where a surface has no use for
 * them. */
static clv_vertex vertex_at(const clv_level *level, uint32_t index) {
    clv_vertex vertex = CLV_Q3_RECORD(level, CLV_Q3_VERTICES, clv_vertex, index);
    float *const coordinates[] = {&vertex.s, &vertex.t, &vertex.light_s, &vertex.light_t};
    for (size_t i = 0; i < CLV_COUNT_OF(coordinates); i++) *coordinates[i] = number_or_zero(*coordinates[i]);
    vertex.normal = vector_or_zero(vertex.normal);
    return vertex;
}

/* ---- checks ---- */

static const char *find_fault(const clv_level *level, const clv_q3_surface *surface) {
    const uint32_t *size = surface->patch_size;
    if (surface->kind < CLV_Q3_PLANAR || surface->kind > CLV_Q3_FLARE) return "is of no known kind";
    if (surface->shader >= level->mappings.count) return "names a shader that is not there";
    if (surface->kind == CLV_Q3_FLARE)
        return clv_is_position(surface->origin) ? NULL : "is not at a position";
    if (!clv_range_within(surface->vertices, clv_q3_count(level, CLV_Q3_VERTICES)))
        return "has vertices that are not there";
    if (surface->kind != CLV_Q3_PATCH)
        return clv_range_within(surface->indexes, clv_q3_count(level, CLV_Q3_INDEXES)) &&
                       surface->indexes.count % 3 == 0
                   ? NULL
                   : "has triangles that are not there";
    if (size[0] < 3 || size[1] < 3 || !(size[0] & size[1] & 1))
        return "is a patch whose sizes are not odd numbers from 3 up";
    return (uint64_t)size[0] * size[1] <= surface->vertices.count ? NULL
                                                                  : "has control points that are not there";
}

static bool check_surfaces(surface_reader *read) {
    const clv_level *level = read->level;
    const uint32_t held = clv_q3_count(level, CLV_Q3_VERTICES);
    for (uint32_t i = 0; i < held; i++)
        if (!clv_is_position(CLV_Q3_RECORD(level, CLV_Q3_VERTICES, clv_vertex, i).position))
            return clv_report_damage(level, "vertex", i, "is not a position", read->error);
    for (uint32_t i = 0; i < clv_q3_count(level, CLV_Q3_SURFACES); i++) {
        const clv_q3_surface surface = surface_at(level, i);
        const char *fault = find_fault(level, &surface);
        if (fault) return clv_report_damage(level, "surface", i, fault, read->error);
        read->vertex_count += surface.kind == CLV_Q3_FLARE ? 1 : surface.vertices.count;
        if (surface.kind == CLV_Q3_PLANAR || surface.kind == CLV_Q3_SOUP)
            read->index_count += surface.indexes.count;
    }
    return (read->vertex_count <= (uint64_t)VERTEX_SHARING * held + SPARE_USES &&
            read->index_count <= (uint64_t)INDEX_SHARING * held + SPARE_USES) ||
           CLV_BAD_INPUT(read->error, level->name, 0,
                         "the file is damaged: its surfaces share its %u vertices past the limit", held);
}

/* ---- faces ---- */

/* Makes room for them all at once. */
static bool reserve(const surface_reader *read) {
    clv_level *level = read->level;
    clv_arena *arena = &level->arena;
    const size_t vertices = (size_t)read->vertex_count, faces = (size_t)(read->index_count / 3);
    return CLV_RESERVE(arena, level->vertices, vertices) &&
           CLV_RESERVE(arena, level->surfaces.attributes, vertices) &&
           CLV_RESERVE(arena, level->faces, faces) && CLV_RESERVE(arena, level->corners, 3 * faces) &&
           CLV_RESERVE(arena, level->planes, faces) &&
           CLV_RESERVE(arena, level->surfaces.all, clv_q3_count(level, CLV_Q3_SURFACES));
}

static void add_vertex(clv_level *level, clv_draw_surface *surface, clv_vertex vertex) {
    clv_vertex_attributes *own = &level->surfaces.attributes.at[level->surfaces.attributes.count++];
    *own =
        (clv_vertex_attributes){{vertex.s, vertex.t}, {vertex.light_s, vertex.light_t}, vertex.normal, {0}};
    memcpy(own->colour, vertex.colour, sizeof own->colour);
    level->vertices.at[level->vertices.count++] = vertex.position;
    if (!surface->vertices.count++) surface->bounds = (clv_box){vertex.position, vertex.position};
    clv_box_join(&surface->bounds, (clv_box){vertex.position, vertex.position});
}

static bool has_two_in_one_place(const clv_vec corners[3]) {
    return clv_near(corners[0], corners[1], 0) || clv_near(corners[1], corners[2], 0) ||
           clv_near(corners[2], corners[0], 0);
}

/* As long as twice the area. */
static clv_vec front_of(const clv_vec corners[3]) {
    return clv_cross(clv_sub(corners[2], corners[0]), clv_sub(corners[1], corners[0]));
}

/* A triangle whose corners are in line still fills a crack, so it is kept, on a plane through that line. */
static clv_level_plane plane_of(const clv_vec corners[3], clv_vec3 shading_normal) {
    clv_vec normal = front_of(corners);
    if (clv_length(normal) <= CLV_ROUNDING) {
        const clv_vec line = clv_unit(clv_sub(corners[1], corners[0]));
        normal = clv_cross(line, clv_cross(clv_widen(shading_normal), line));
        if (clv_length(normal) <= CLV_ROUNDING)
            normal = clv_cross(line, clv_axis((clv_major_axis(line) + 1) % 3));
    }
    normal = clv_unit(normal);
    return clv_level_plane_of((clv_plane){normal, clv_dot(normal, corners[0])});
}

static bool same_plane(const clv_level_plane *a, const clv_level_plane *b) {
    return clv_near(clv_widen(a->normal), clv_widen(b->normal), 0) && a->dist == b->dist;
}

/* The indices count from the surface's first vertex. */
static void add_face(clv_level *level, clv_draw_surface *surface, const uint32_t indices[3]) {
    const uint32_t first = surface->vertices.first;
    clv_vec corners[3];
    for (uint32_t i = 0; i < 3; i++) corners[i] = clv_widen(level->vertices.at[first + indices[i]]);
    if (has_two_in_one_place(corners)) return;
    const clv_level_plane plane = plane_of(corners, level->surfaces.attributes.at[first + indices[0]].normal);
    if (!surface->faces.count++ || !same_plane(&plane, &level->planes.at[level->planes.count - 1]))
        level->planes.at[level->planes.count++] = plane;
    level->faces.at[level->faces.count++] = (clv_face){
        .plane = level->planes.count - 1, .corners = {level->corners.count, 3}, .mapping = surface->material};
    for (uint32_t i = 0; i < 3; i++) level->corners.at[level->corners.count++] = first + indices[i];
}

/* False where an index is not that of one of its vertices. */
static bool add_triangles(clv_level *level, clv_draw_surface *surface, const clv_q3_surface *stored) {
    for (uint32_t i = 0; i < stored->vertices.count; i++)
        add_vertex(level, surface, vertex_at(level, stored->vertices.first + i));
    for (uint32_t i = 0; i < stored->indexes.count; i += 3) {
        uint32_t indices[3];
        for (uint32_t j = 0; j < 3; j++) {
            indices[j] = CLV_Q3_RECORD(level, CLV_Q3_INDEXES, uint32_t, stored->indexes.first + i + j);
            if (indices[j] >= stored->vertices.count) return false;
        }
        add_face(level, surface, indices);
    }
    return true;
}

static void add_flare(clv_level *level, clv_draw_surface *surface, const clv_q3_surface *stored) {
    const clv_vec colour = clv_widen(vector_or_zero(stored->vectors[0]));
    clv_vertex vertex = {
        .position = stored->origin, .normal = vector_or_zero(stored->vectors[2]), .colour[3] = UINT8_MAX};
    for (uint32_t i = 0; i < 3; i++) vertex.colour[i] = (uint8_t)(UINT8_MAX * clv_clamp(colour.at[i], 0, 1));
    add_vertex(level, surface, vertex);
}

/* ---- patches ---- */

static bool list_patches(surface_reader *read) {
    const clv_level *level = read->level;
    for (uint32_t i = 0; i < clv_q3_count(level, CLV_Q3_SURFACES); i++) {
        const clv_q3_surface surface = surface_at(level, i);
        if (surface.kind != CLV_Q3_PATCH) continue;
        const uint32_t count = surface.patch_size[0] * surface.patch_size[1];
        clv_vertex *control = CLV_ALLOC(&read->scratch, clv_vertex, count);
        if (!control) return false;
        for (uint32_t j = 0; j < count; j++) control[j] = vertex_at(level, surface.vertices.first + j);
        const clv_bezier_patch patch = {.size = {surface.patch_size[0], surface.patch_size[1]},
                                        .control = control};
        CLV_PUSH(&read->scratch, read->patches, patch);
        CLV_PUSH(&read->scratch, read->facets, patch);
        read->vertex_count -= surface.vertices.count;
    }
    return !read->scratch.exhausted;
}

static bool tessellate(surface_reader *read) {
    if (!list_patches(read)) return false;
    const uint32_t count = read->patches.count;
    if (count && !(clv_tessellate_patches(&read->scratch, read->patches.at, count, CLV_CUT_TO_DRAW) &&
                   clv_tessellate_patches(&read->scratch, read->facets.at, count, CLV_CUT_AS_FACETS)))
        return CLV_BAD_INPUT(read->error, read->level->name, 0,
                             "the file is damaged: the borders of its %u patches overlap past the limit",
                             count);
    size_t triangles = 0;
    for (uint32_t i = 0; i < count; i++) {
        read->vertex_count += read->patches.at[i].vertices.count;
        read->index_count += read->patches.at[i].indices.count;
        triangles += ((size_t)read->patches.at[i].indices.count + read->facets.at[i].indices.count) / 3;
    }
    clv_collision *collision = &read->level->collision;
    return CLV_RESERVE(&read->level->arena, collision->triangles, triangles) &&
           CLV_RESERVE(&read->level->arena, collision->triangle_traits, triangles);
}

static void add_solid_triangle(clv_collision *collision, const clv_vertex *vertices,
                               const uint32_t indices[3], uint32_t face, clv_triangle_traits traits) {
    const clv_triangle triangle = {
        {vertices[indices[2]].position, vertices[indices[1]].position, vertices[indices[0]].position}, face};
    const clv_vec corners[] = {clv_widen(triangle.corners[0]), clv_widen(triangle.corners[1]),
                               clv_widen(triangle.corners[2])};
    if (!traits.contents || clv_length(front_of(corners)) <= CLV_ROUNDING) return;
    collision->triangles.at[collision->triangles.count++] = triangle;
    collision->triangle_traits.at[collision->triangle_traits.count++] = traits;
}

/* A clip patch has no faces. */
static void add_patch(const surface_reader *read, clv_draw_surface *surface, uint32_t index, bool collides) {
    clv_level *level = read->level;
    const clv_bezier_patch *fine = &read->patches.at[index], *coarse = &read->facets.at[index];
    const bool drawn = !(level->materials.at[surface->material].traits.flags & CLV_MATERIAL_NO_DRAW);
    clv_triangle_traits traits = {collides ? clv_q3_contents(level, surface->material) : CLV_EMPTY,
                                  surface->model, surface->material, CLV_STOPS_OTHER_SHAPES};
    for (uint32_t i = 0; drawn && i < fine->vertices.count; i++)
        add_vertex(level, surface, fine->vertices.at[i]);
    for (uint32_t i = 0; i < fine->indices.count; i += 3) {
        add_solid_triangle(&level->collision, fine->vertices.at, fine->indices.at + i,
                           drawn ? level->faces.count : CLV_NONE, traits);
        if (drawn) add_face(level, surface, fine->indices.at + i);
    }
    traits.stops = CLV_STOPS_BOXES;
    for (uint32_t i = 0; i < coarse->indices.count; i += 3)
        add_solid_triangle(&level->collision, coarse->vertices.at, coarse->indices.at + i, CLV_NONE, traits);
}

/* ---- all together ---- */

static bool add_surfaces(const surface_reader *read) {
    clv_level *level = read->level;
    for (uint32_t i = 0, patches = 0; i < clv_q3_count(level, CLV_Q3_SURFACES); i++) {
        const clv_q3_surface stored = surface_at(level, i);
        clv_draw_surface *surface = &level->surfaces.all.at[level->surfaces.all.count++];
        /* Old compilers leave a flare's fog at 0, where there may be none. */
        *surface = (clv_draw_surface){
            .kind = (clv_draw_kind)(CLV_DRAW_PLANAR + stored.kind - CLV_Q3_PLANAR),
            .material = stored.shader,
            .model = read->owners[i] == CLV_NONE ? 0 : read->owners[i],
            .fog = (uint32_t)stored.fog < level->surfaces.fogs.count ? (uint32_t)stored.fog : CLV_NONE,
            .light_page = stored.page < 0 || stored.kind == CLV_Q3_FLARE ? CLV_NONE : (uint32_t)stored.page,
            .vertex_lit = stored.page == CLV_Q3_BY_VERTEX,
            .faces.first = level->faces.count,
            .vertices.first = level->vertices.count};
        if (stored.kind == CLV_Q3_FLARE)
            add_flare(level, surface, &stored);
        else if (stored.kind == CLV_Q3_PATCH)
            add_patch(read, surface, patches++, read->owners[i] != CLV_NONE);
        else if (!add_triangles(level, surface, &stored))
            return clv_report_damage(level, "surface", i, "has an index past its vertices", read->error);
    }
    return true;
}

static void give_models_faces(clv_level *level) {
    for (uint32_t i = 0; i < level->models.count; i++) {
        const clv_range own = level->surfaces.of_models.at[i];
        if (!own.count) continue;
        const clv_range first = level->surfaces.all.at[own.first].faces,
                        last = level->surfaces.all.at[own.first + own.count - 1].faces;
        level->models.at[i].faces = (clv_range){first.first, last.first + last.count - first.first};
    }
}

bool clv_q3_read_surfaces(clv_level *level, clv_error *error) {
    surface_reader read = {.level = level, .error = error};
    read.owners = clv_q3_find_owners(level, &read.scratch, CLV_Q3_SURFACES, error);
    const bool sound =
        read.owners && check_surfaces(&read) && tessellate(&read) && reserve(&read) && add_surfaces(&read);
    clv_arena_retire(&read.scratch, &level->arena);
    if (!sound) return false;
    give_models_faces(level);
    level->lightmaps.at = CLV_ZEROED(&level->arena, clv_lightmap, level->faces.count);
    level->lightmaps.count = level->faces.count;
    return true;
}
