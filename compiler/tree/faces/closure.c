#include "tree/faces/closure.h"

#include "geometry/box_index.h"
#include "tree/bsp/portals.h"
#include "tree/faces/marksurfaces.h"

enum { FACES_PER_TASK = 1024 };

typedef struct {
    const clv_winding *winding;
    clv_plane plane; /* facing the leaf */
    clv_tree_node *open;
} leaf_wall;

typedef CLV_ARRAY(const clv_winding *) wall_parts;

/* The space that a polygon covers: within its edges, and just before and behind it. */
typedef struct {
    const clv_plane *walls;
    uint32_t count;
} prism;

/* A wall that its leaf's own faces do not cover, or that lies outside its bounds. */
typedef struct {
    leaf_wall wall;
    wall_parts bare;
} loose_wall;

typedef struct {
    clv_arena *arena, scratch;
    const clv_tree_node *root;
    const clv_plane *planes;
    const clv_facets *undrawn;
    const clv_surface_mesh *mesh;
    prism *prisms;       /* of the faces, as they are welded */
    clv_box_index index; /* of the faces, then the undrawn facets */
    CLV_ARRAY(uint64_t) listings;
    clv_holes holes;
} closing;

static bool lies_on(const leaf_wall *wall, const clv_plane *plane) {
    if (clv_dot(plane->normal, wall->plane.normal) < CLV_SHALLOW_COSINE) return false;
    const clv_interval heights = clv_winding_heights(wall->winding, plane);
    return heights.low < CLV_WELD && heights.high > -CLV_WELD;
}

/* Welding can turn an edge, so its wall goes beyond every corner. */
static prism prism_of(clv_arena *arena, const clv_winding *polygon, const clv_plane *plane) {
    clv_plane *walls = polygon ? CLV_ALLOC(arena, clv_plane, polygon->count + 2) : NULL;
    if (!walls) return (prism){0};
    for (uint32_t i = 0; i < polygon->count; i++) {
        walls[i] = clv_edge_wall(polygon, i, plane->normal);
        walls[i].dist += clv_winding_heights(polygon, &walls[i]).high;
    }
    walls[polygon->count] = (clv_plane){plane->normal, plane->dist + CLV_HAIRLINE};
    walls[polygon->count + 1] = clv_flip((clv_plane){plane->normal, plane->dist - CLV_HAIRLINE});
    return (prism){walls, polygon->count + 2};
}

/* Takes what a prism holds out of the bare parts. Returns whether that was anything. */
static bool cover(clv_arena *arena, wall_parts *bare, prism covered) {
    bool any = false;
    for (uint32_t part = bare->count; part--;) {
        const uint32_t count = bare->count;
        const clv_winding *inside = bare->at[part];
        for (uint32_t i = 0; inside && i < covered.count; i++) {
            const clv_winding *parts[2];
            clv_winding_split(arena, inside, &covered.walls[i], CLV_WELD, parts);
            inside = parts[CLV_BACK];
            if (inside && parts[CLV_FRONT]) CLV_PUSH(arena, *bare, parts[CLV_FRONT]);
        }
        if (inside)
            bare->at[part] = bare->at[--bare->count];
        else
            bare->count = count;
        any |= inside != NULL;
    }
    return any;
}

static void inspect_wall(const void *user, const clv_tree_portal *portal, clv_batch *batch) {
    const closing *job = user;
    if (clv_winding_width(portal->winding) < CLV_HAIRLINE) return;
    const uint32_t side = clv_lists_faces(portal->cells[CLV_BACK]);
    const leaf_wall *wall =
        &(leaf_wall){portal->winding, job->planes[portal->plane | side], portal->cells[side]};
    const clv_range listed = wall->open->faces;
    wall_parts bare = {(const clv_winding *[]){wall->winding}, 1, 1};
    for (uint32_t i = 0; i < listed.count && bare.count; i++) {
        const clv_model_face *face = &job->mesh->faces.at[job->mesh->marksurfaces.at[listed.first + i]];
        if (lies_on(wall, &job->planes[face->plane]))
            cover(&batch->scratch, &bare, job->prisms[face - job->mesh->faces.at]);
    }
    loose_wall loose = {.wall = *wall};
    CLV_EACH (const clv_winding *, part, bare) {
        const clv_winding *kept =
            clv_winding_width(*part) < CLV_HAIRLINE ? NULL : clv_winding_copy(&batch->arena, *part);
        if (kept) CLV_PUSH(&batch->arena, loose.bare, kept);
    }
    const clv_bounds room = clv_bounds_padded(wall->open->bounds, CLV_FLOAT_BOUNDS),
                     bounds = clv_winding_bounds(wall->winding);
    if (!loose.bare.count && clv_bounds_meet(&room, &(clv_bounds){bounds.min, bounds.min}) &&
        clv_bounds_meet(&room, &(clv_bounds){bounds.max, bounds.max}))
        return;
    loose.wall.winding = clv_winding_copy(&batch->arena, wall->winding);
    if (loose.wall.winding) CLV_YIELD(batch, loose);
}

static void make_prism(const void *user, uint32_t index, clv_batch *batch) {
    const closing *job = user;
    const clv_model_face *face = &job->mesh->faces.at[index];
    clv_winding *outline = clv_winding_new(&batch->scratch, face->corner_count);
    for (uint32_t i = 0; outline && i < face->corner_count; i++)
        outline->points[outline->count++] = clv_widen(job->mesh->vertices.at[face->corners[i]]);
    job->prisms[index] = prism_of(&batch->arena, outline, &job->planes[face->plane]);
}

static bool list_prisms(closing *job) {
    job->prisms = CLV_ALLOC(&job->scratch, prism, job->mesh->faces.count);
    if (job->prisms)
        clv_run_loop(&job->scratch, &(clv_loop){job->mesh->faces.count, FACES_PER_TASK, make_prism, job, 0});
    return !job->scratch.exhausted;
}

static bool index_covers(closing *job) {
    const uint32_t faces = job->mesh->faces.count, count = faces + job->undrawn->count;
    clv_bounds *boxes = CLV_ALLOC(&job->scratch, clv_bounds, count);
    for (uint32_t i = 0; boxes && i < count; i++)
        boxes[i] = clv_winding_bounds(i < faces ? job->mesh->faces.at[i].winding
                                                : job->undrawn->at[i - faces].winding);
    return boxes && clv_box_index_build(&job->scratch, boxes, count, &job->index);
}

static bool lists(const clv_model_face *face, const clv_tree_node *leaf) {
    for (uint32_t i = 0; i < face->leaf_count; i++)
        if (face->leaves[i] == leaf->number) return true;
    return false;
}

/* Faces go first, so that an undrawn facet in the same place keeps none from being listed. */
static void close_wall(closing *job, loose_wall *loose) {
    const leaf_wall *wall = &loose->wall;
    const uint32_t faces = job->mesh->faces.count;
    const clv_bounds bounds = clv_winding_bounds(wall->winding), area = clv_bounds_padded(bounds, CLV_WELD);
    clv_bounds_join(&wall->open->bounds, bounds);
    clv_indices undrawn = {0};
    for (uint32_t cursor = 0, i = 0; (i = clv_box_index_next(&job->index, &area, &cursor)) != CLV_NONE;) {
        const clv_model_face *face = i < faces ? &job->mesh->faces.at[i] : NULL;
        if (!face)
            CLV_PUSH(&job->scratch, undrawn, i - faces);
        else if (!lists(face, wall->open) && lies_on(wall, &job->planes[face->plane]) &&
                 cover(&job->scratch, &loose->bare, job->prisms[i]))
            CLV_PUSH(&job->scratch, job->listings, clv_listing(wall->open->number, i));
    }
    CLV_EACH (const uint32_t, index, undrawn) {
        const clv_facet *facet = &job->undrawn->at[*index];
        if (lies_on(wall, &job->planes[facet->plane]))
            cover(&job->scratch, &loose->bare,
                  prism_of(&job->scratch, facet->winding, &job->planes[facet->plane]));
    }
    /* Rounding also draws a thin open leaf on into solid, where no one can see its walls. */
    CLV_EACH (const clv_winding *, part, loose->bare) {
        const clv_hole hole = {clv_winding_centre(*part), clv_winding_area(*part)};
        if (clv_winding_width(*part) >= CLV_HAIRLINE &&
            clv_opens_before(job->root, job->planes, hole.centre, wall->plane.normal))
            CLV_PUSH(job->arena, job->holes, hole);
    }
}

static void add_listings(closing *job, clv_surface_mesh *mesh) {
    uint64_t *listings = job->listings.at;
    if (!listings || !clv_sort_keys(&job->scratch, listings, job->listings.count)) return;
    uint32_t count = 1;
    for (uint32_t i = 1; i < job->listings.count; i++)
        if (listings[i] != listings[count - 1]) listings[count++] = listings[i];
    clv_list_marksurfaces(job->arena, mesh, listings, count);
}

clv_holes clv_close_leaves(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                           const clv_facets *undrawn, clv_surface_mesh *mesh) {
    closing job = {.arena = arena, .root = root, .planes = planes, .undrawn = undrawn, .mesh = mesh};
    clv_results found = {0};
    if (clv_list_marksurfaces(arena, mesh, NULL, 0) && list_prisms(&job))
        found = clv_visit_portals(
            &job.scratch, root,
            &(clv_portal_search){CLV_WALLS, planes, inspect_wall, &job, sizeof(loose_wall)});
    if (found.count && index_covers(&job))
        for (uint32_t i = 0; i < found.count; i++) close_wall(&job, (loose_wall *)found.at + i);
    add_listings(&job, mesh);
    clv_arena_retire(&job.scratch, arena);
    return job.holes;
}
