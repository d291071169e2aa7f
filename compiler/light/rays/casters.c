/* Makes casters of faces, and of the solid leaves of models that have none. */
#include "light/rays/casters.h"

#include "geometry/bvh.h"
#include "geometry/cell.h"
#include "light/rays/bare_solid.h"
#include "light/setup/rules.h"

#include <float.h>
#include <string.h>

enum { MAX_EDGES = 8 };

typedef struct {
    clv_caster *at; /* not a CLV_ARRAY, which does not keep their alignment */
    clv_box *boxes;
    uint32_t count, capacity;
} caster_list;

typedef struct {
    clv_arena *arena, scratch;
    const clv_lit_faces *lit_faces;
    const clv_light_pictures *pictures;
    caster_list all, sky, veils;
} caster_maker;

static bool make_room(clv_arena *arena, caster_list *list, size_t more) {
    if (list->count + more <= list->capacity) return true;
    const size_t capacity = (size_t)list->count * 3 / 2 + more;
    const caster_list grown = {CLV_ALLOC(arena, clv_caster, capacity < INT32_MAX ? capacity : SIZE_MAX),
                               CLV_ALLOC(arena, clv_box, capacity), list->count, (uint32_t)capacity};
    if (!grown.at || !grown.boxes) return false;
    if (list->count) {
        memcpy(grown.at, list->at, list->count * sizeof *list->at);
        memcpy(grown.boxes, list->boxes, list->count * sizeof *list->boxes);
    }
    *list = grown;
    return true;
}

/* One caster for the first corner and the `count` - 1 from `first` on. */
static void add_fan(caster_maker *make, caster_list *list, clv_caster *caster, const clv_winding *winding,
                    uint32_t first, uint32_t count) {
    clv_vec corners[MAX_EDGES] = {winding->points[0]};
    memcpy(corners + 1, winding->points + first, (count - 1) * sizeof *corners);
    const clv_bounds bounds = clv_bounds_of(corners, count);
    const double overlap = CLV_CASTER_OVERLAP + 4 * FLT_EPSILON * clv_length(clv_abs(corners[0]));
    caster->edge_count = (uint16_t)count;
    for (uint32_t i = 0; i < MAX_EDGES; i++) {
        const clv_vec inward = i < count
                                   ? clv_unit(clv_cross(clv_widen(caster->normal),
                                                        clv_sub(corners[clv_next(i, count)], corners[i])))
                                   : clv_xyz(0, 0, 0);
        const clv_vec3 stored = clv_narrow(inward);
        set_lane3(&caster->inward, i, stored);
        double least = INFINITY; /* rounding can leave a face a little short of convex */
        for (uint32_t k = 0; k < count && i < count; k++)
            least = clv_min(least, clv_dot(clv_widen(stored), corners[k]));
        caster->offsets[i] = i < count ? (float)(least - overlap) : -1;
    }
    if (!make_room(make->arena, list, 1)) return;
    list->boxes[list->count] = clv_narrow_bounds(clv_bounds_padded(bounds, 4 * overlap));
    list->at[list->count++] = *caster;
}

static void add_polygon(caster_maker *make, caster_list *list, clv_caster *caster,
                        const clv_winding *outline) {
    const clv_mark mark = clv_arena_mark(&make->scratch);
    const clv_winding *winding =
        outline->count > 4 ? clv_winding_simplified(&make->scratch, outline) : outline;
    for (uint32_t first = 1; winding && first + 1 < winding->count; first += MAX_EDGES - 2) {
        const uint32_t left = winding->count - first + 1;
        add_fan(make, list, caster, winding, first, left < MAX_EDGES ? left : MAX_EDGES);
    }
    clv_arena_rewind(&make->scratch, mark);
}

/* A polygon that shades both its own model and the world, but no others, is two casters. */
static void add_by_rules(caster_maker *make, clv_caster *caster, const clv_winding *outline,
                         const clv_face_rules *rules, uint32_t model) {
    caster_list *list = rules->opacity < 1 && caster->face != CLV_NONE ? &make->veils : &make->all;
    caster->model = model;
    caster->channels = rules->channels;
    caster->only_for = rules->shades_all ? CLV_NONE : model;
    if (rules->shades_all || rules->shades_self) add_polygon(make, list, caster, outline);
    caster->only_for = 0;
    if (!rules->shades_all && rules->shades_world) add_polygon(make, list, caster, outline);
    caster->only_for = CLV_NONE;
    if (rules->shadow_style) add_polygon(make, &make->veils, caster, outline);
}

static const clv_alpha_mask *mask_of_face(caster_maker *make, uint32_t face) {
    const clv_level *level = make->lit_faces->level;
    const clv_mapping *mapping = &level->mappings.at[level->faces.at[face].mapping];
    const clv_light_picture *picture = clv_read_picture(make->arena, make->pictures, mapping->material);
    if (!picture) return NULL;
    clv_alpha_mask mask = {.width = picture->width, .height = picture->height, .rgba = picture->rgba};
    memcpy(mask.axes, mapping->axes, sizeof mask.axes);
    const clv_vec origin = make->lit_faces->models[make->lit_faces->at[face].model].origin;
    for (uint32_t i = 0; i < 2; i++)
        mask.axes[i][3] -= (float)clv_dot(clv_xyz(mask.axes[i][0], mask.axes[i][1], mask.axes[i][2]), origin);
    return clv_duplicate(make->arena, &mask, sizeof mask);
}

static void add_face(caster_maker *make, uint32_t face) {
    const clv_lit_face *lit = &make->lit_faces->at[face];
    if (!lit->outline || lit->is_sheer || (lit->surface == CLV_SURFACE_LIQUID && lit->rules->opacity == 1))
        return;
    clv_caster caster = {.normal = clv_narrow(lit->plane.normal),
                         .dist = (float)lit->plane.dist,
                         .is_sky = lit->surface == CLV_SURFACE_SKY,
                         .face = face,
                         .channels = UINT32_MAX,
                         .only_for = CLV_NONE};
    if (lit->surface == CLV_SURFACE_SKY && (lit->rules->shades_all || !lit->model))
        add_polygon(make, &make->sky, &caster, lit->outline);
    if (!clv_casts_shadows(lit->rules)) return;
    if (lit->surface == CLV_SURFACE_FENCE || (lit->rules->opacity < 1 && !lit->rules->has_filter))
        caster.mask = mask_of_face(make, face);
    add_by_rules(make, &caster, lit->outline, lit->rules, lit->model);
}

static void add_cell(caster_maker *make, uint32_t model, const clv_cell *cell) {
    for (const clv_plane *plane = cell->planes; plane < cell->planes + cell->plane_count; plane++) {
        const clv_winding *side = clv_cell_side(&make->scratch, cell, (uint32_t)(plane - cell->planes));
        clv_caster caster = {
            .normal = clv_narrow(plane->normal), .dist = (float)plane->dist, .face = CLV_NONE};
        if (side) add_by_rules(make, &caster, side, &make->lit_faces->models[model].rules, model);
    }
}

/* A model made wholly of skip has no faces, and is there only to cast a shadow. Its solid leaves do. */
static void add_solid_leaves(caster_maker *make, uint32_t model, int32_t at, const clv_cell *cell) {
    const clv_level *level = make->lit_faces->level;
    if (!cell->corner_count) return;
    if (at < 0) {
        if (level->leaves.at[~at].contents == CLV_SOLID) add_cell(make, model, cell);
        return;
    }
    clv_plane plane = clv_node_plane(level, level->nodes.at[at].plane);
    plane.dist += clv_dot(plane.normal, make->lit_faces->models[model].origin);
    const clv_mark mark = clv_arena_mark(&make->scratch);
    clv_cell parts[2];
    clv_cell_split(&make->scratch, cell, &plane, CLV_TOUCHING, parts);
    for (uint32_t side = 0; side < 2; side++)
        add_solid_leaves(make, model, level->nodes.at[at].children[side], &parts[side]);
    clv_arena_rewind(&make->scratch, mark);
}

static void add_bare_solid(caster_maker *make) {
    const clv_bare_sides sides = clv_find_bare_solid(&make->scratch, make->lit_faces);
    CLV_EACH (const clv_bare_side, side, sides) {
        clv_caster caster = {.normal = clv_narrow(side->plane.normal),
                             .dist = (float)side->plane.dist,
                             .is_sky = side->is_sky,
                             .face = CLV_NONE,
                             .channels = UINT32_MAX,
                             .only_for = CLV_NONE};
        if (side->is_sky) add_polygon(make, &make->sky, &caster, side->outline);
        add_by_rules(make, &caster, side->outline, &make->lit_faces->models[0].rules, 0);
    }
}

static clv_box box_of_caster(const void *boxes, uint32_t caster) {
    return ((const clv_box *)boxes)[caster];
}

static void build_tree(caster_maker *make, const caster_list *list, bool thorough, clv_caster_tree *tree) {
    *tree = (clv_caster_tree){.at = list->at, .count = list->count};
    clv_bvh bvh;
    if (!list->count ||
        !clv_bvh_build(&make->scratch, NULL, list->count, box_of_caster, list->boxes, thorough, &bvh))
        return;
    clv_caster_node *nodes = CLV_ALLOC(make->arena, clv_caster_node, bvh.count);
    for (uint32_t i = 0; nodes && i < bvh.count; i++) {
        memcpy(nodes[i].planes, &bvh.at[i].boxes, sizeof nodes[i].planes);
        /* A ray that is not a number enters even an empty lane, which must not lead back to the root. */
        for (uint32_t lane = 0; lane < CLV_LANES; lane++)
            nodes[i].children[lane] = bvh.at[i].links[lane] ? bvh.at[i].links[lane] : ~0;
    }
    tree->nodes = nodes;
}

static clv_caster_tree name_skies(clv_arena *arena, const clv_level *level, clv_caster_tree sky) {
    clv_caster *named = CLV_ALLOC(arena, clv_caster, sky.count);
    for (uint32_t i = 0; named && i < sky.count; i++) {
        named[i] = sky.at[i];
        if (named[i].face != CLV_NONE)
            named[i].only_for = level->mappings.at[level->faces.at[named[i].face].mapping].material;
    }
    sky.at = named;
    return sky;
}

bool clv_casters_make(clv_arena *arena, const clv_lit_faces *lit_faces, const clv_light_pictures *pictures,
                      bool thorough, clv_casters *casters) {
    const clv_level *level = lit_faces->level;
    caster_maker make = {.arena = arena, .lit_faces = lit_faces, .pictures = pictures};
    if (!make_room(arena, &make.all, (size_t)level->faces.count * 9 / 8)) return false;
    for (uint32_t face = 0; face < level->faces.count; face++) add_face(&make, face);
    if (lit_faces->game->solid_casts) add_bare_solid(&make);
    for (uint32_t model = 1; model < level->models.count; model++) {
        if (!clv_casts_shadows(&lit_faces->models[model].rules)) continue;
        casters->has_solid_models = true;
        if (level->models.at[model].faces.count || lit_faces->game->solid_casts) continue;
        const clv_cell everything =
            clv_cell_of_box(&make.scratch, clv_bounds_padded((clv_bounds){0}, CLV_WORLD_LIMIT));
        add_solid_leaves(&make, model, level->models.at[model].roots[0], &everything);
    }
    build_tree(&make, &make.all, thorough, &casters->all);
    build_tree(&make, &make.sky, thorough, &casters->sky);
    build_tree(&make, &make.veils, thorough, &casters->veils);
    casters->named_sky = name_skies(arena, level, casters->sky);
    clv_arena_retire(&make.scratch, arena);
    return !arena->exhausted;
}
