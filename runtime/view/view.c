/* Culling and order. The PVS marks the nodes worth a visit, and a walk down the tree that takes the eye's
 * side of each plane first meets leaves and faces nearest first.
 *
 * What it culls and orders are items: a level's draw surfaces where it has those, and else its faces. */
#include "base/bits.h"
#include "base/error.h"
#include "geometry/basis.h"
#include "level/pvs.h"
#include "view/areas.h"
#include "view/camera.h"
#include "view/props.h"

#include <string.h>

enum { OUTSIDE = 1 << CLV_FRUSTUM_SIDES };

typedef struct {
    uint32_t first, last, count;
} queue;

struct clv_view {
    clv_arena arena;
    const clv_level *level;
    uint32_t item_count;
    clv_box *item_bounds;

    /* What the PVS keeps. It changes only when the eye gets another row or area, or a portal moves. */
    clv_areas *areas;
    bool marked;
    const uint8_t *packed_row; /* NULL for every cluster */
    uint32_t area;             /* the eye's; CLV_NONE for every area */
    uint64_t area_changes;
    uint8_t *row;
    bool *parted; /* from the eye, for each area */
    uint64_t *kept_nodes, *kept_items;
    uint32_t kept_leaf_count, kept_face_count;

    /* Props' items wait in a queue at a leaf, until the walk through the world comes to it. */
    queue *queues;     /* for each leaf */
    uint32_t *next;    /* for each item */
    uint64_t *waiting; /* a bit for each item */
    clv_indices hosts; /* the leaves whose queues are in use */

    clv_lens lens;
    bool is_blind;    /* the last update's camera had a NaN */
    uint32_t sides;   /* a bit for each side of the frustum that culls */
    uint64_t *listed; /* a bit for each draw surface, as many leaves may have one */
    clv_indices leaves, items;
    clv_indices triangles; /* the faces of the draw surfaces among those */
};

static bool has_surfaces(const clv_level *level) {
    return level->surfaces.all.count > 0;
}

static clv_box bounds_of_item(const clv_level *level, uint32_t item) {
    if (has_surfaces(level))
        return clv_narrow_bounds(
            clv_bounds_padded(clv_widen_box(level->surfaces.all.at[item].bounds), CLV_DEFORM_REACH));
    const clv_face *face = &level->faces.at[item];
    clv_bounds bounds = clv_no_bounds();
    for (uint32_t corner = 0; corner < face->corners.count; corner++)
        clv_bounds_add(&bounds, clv_widen(clv_face_vertex(level, face, corner)));
    return clv_narrow_bounds(bounds);
}

clv_view *clv_view_create(const clv_level *level, clv_error *error) {
    clv_arena arena = {0};
    const uint32_t surfaces = level->surfaces.all.count, items = surfaces ? surfaces : level->faces.count;
    clv_view made = {
        .level = level,
        .item_count = items,
        .item_bounds = CLV_ALLOC(&arena, clv_box, items),
        .row = CLV_ZEROED(&arena, uint8_t, clv_pvs_row_bytes(level)),
        .parted = CLV_ZEROED(&arena, bool, level->area_count),
        .kept_nodes = CLV_ZEROED(&arena, uint64_t, level->nodes.count / 64 + 1),
        .kept_items = CLV_ZEROED(&arena, uint64_t, items / 64 + 1),
        .queues = CLV_ZEROED(&arena, queue, level->leaves.count),
        .next = CLV_ALLOC(&arena, uint32_t, items),
        .waiting = CLV_ZEROED(&arena, uint64_t, items / 64 + 1),
        .listed = CLV_ZEROED(&arena, uint64_t, surfaces / 64 + 1),
    };
    clv_view *view = CLV_ALLOC(&arena, clv_view, 1);
    if (!CLV_RESERVE(&arena, made.leaves, level->leaves.count) || !CLV_RESERVE(&arena, made.items, items) ||
        !CLV_RESERVE(&arena, made.triangles, surfaces ? level->faces.count : 0) ||
        !CLV_RESERVE(&arena, made.hosts, level->leaves.count) || arena.exhausted || !view ||
        !(made.areas = clv_areas_create(level, error))) {
        clv_arena_free(&arena);
        (void)CLV_OUT_OF_MEMORY(error, level->name);
        return NULL;
    }
    for (uint32_t i = 0; i < items; i++) made.item_bounds[i] = bounds_of_item(level, i);
    made.arena = arena;
    *view = made;
    return view;
}

void clv_view_free(clv_view *view) {
    if (!view) return;
    clv_areas_free(view->areas);
    clv_arena arena = view->arena;
    clv_arena_free(&arena);
}

clv_areas *clv_view_areas(clv_view *view) {
    return view->areas;
}

static bool keeps_all(const clv_view *view) {
    return !view->packed_row && view->area == CLV_NONE;
}

static bool keeps_leaf(const clv_view *view, uint32_t number) {
    const clv_leaf *leaf = &view->level->leaves.at[number];
    return leaf->cluster != CLV_NONE && view->row[leaf->cluster / 8] >> leaf->cluster % 8 & 1 &&
           !view->parted[leaf->area];
}

/* Marks the nodes that have a kept leaf or face under them. */
static bool mark_nodes(clv_view *view, int32_t at) {
    if (at < 0) return keeps_leaf(view, (uint32_t)~at);
    const clv_node *node = &view->level->nodes.at[at];
    bool kept = mark_nodes(view, node->children[0]);
    kept |= mark_nodes(view, node->children[1]);
    for (uint32_t i = 0; i < node->faces.count && !kept; i++)
        kept = clv_has_bit(view->kept_items, node->faces.first + i);
    if (kept) clv_set_bit(view->kept_nodes, (uint32_t)at);
    return kept;
}

static uint32_t count_kept_faces(const clv_view *view) {
    const clv_level *level = view->level;
    const clv_range items = has_surfaces(level) ? level->surfaces.of_models.at[0] : level->models.at[0].faces;
    uint32_t count = 0;
    for (uint32_t item = items.first; item < items.first + items.count; item++)
        if (clv_has_bit(view->kept_items, item))
            count += has_surfaces(level) ? level->surfaces.all.at[item].faces.count : 1;
    return count;
}

/* `from` is the eye's leaf, or 0 to keep everything. */
static void apply_pvs(clv_view *view, uint32_t from) {
    const clv_level *level = view->level;
    const uint8_t *packed_row = clv_pvs_row(level, from);
    const uint32_t area = view->areas->shut_count ? clv_level_leaf(level, from).area : CLV_NONE;
    if (view->marked && view->packed_row == packed_row && view->area == area &&
        view->area_changes == view->areas->changes)
        return;
    view->marked = true;
    view->packed_row = packed_row;
    view->area = area;
    view->area_changes = view->areas->changes;
    for (uint32_t other = 0; other < level->area_count; other++)
        view->parted[other] = area != CLV_NONE && clv_areas_part(view->areas, area, other);
    if (packed_row)
        clv_pvs_unpack(packed_row, view->row, clv_pvs_row_bytes(level));
    else
        memset(view->row, UINT8_MAX, clv_pvs_row_bytes(level));
    memset(view->kept_nodes, 0, (level->nodes.count / 64 + 1) * sizeof(uint64_t));
    memset(view->kept_items, keeps_all(view) ? UINT8_MAX : 0, (view->item_count / 64 + 1) * sizeof(uint64_t));
    for (uint32_t leaf = 1; !keeps_all(view) && leaf <= clv_world_leaves(level); leaf++) {
        if (!keeps_leaf(view, leaf)) continue;
        const clv_range faces = level->leaves.at[leaf].faces, surfaces = level->leaves.at[leaf].surfaces;
        for (uint32_t i = 0; i < surfaces.count; i++)
            clv_set_bit(view->kept_items, level->surfaces.of_leaves.at[surfaces.first + i]);
        for (uint32_t i = 0; i < faces.count; i++)
            clv_set_bit(view->kept_items, level->marksurfaces.at[faces.first + i]);
    }
    mark_nodes(view, level->models.at[0].roots[0]);
    view->kept_leaf_count = 0;
    for (uint32_t leaf = 1; leaf <= clv_world_leaves(level); leaf++)
        view->kept_leaf_count += keeps_leaf(view, leaf);
    view->kept_face_count = count_kept_faces(view);
}

bool clv_view_keeps_face(const clv_view *view, uint32_t face) {
    const clv_level *level = view->level;
    return !view->is_blind && face < level->faces.count &&
           clv_has_bit(view->kept_items, has_surfaces(level) ? clv_surface_of_face(level, face) : face);
}

static clv_interval box_heights(const clv_plane *plane, clv_box box) {
    const clv_bounds bounds = clv_widen_box(box);
    const clv_interval heights = clv_bounds_heights(&bounds, plane);
    return (clv_interval){heights.low - CLV_BOUNDS_ROUNDING, heights.high + CLV_BOUNDS_ROUNDING};
}

/* Those of the frustum's `sides` that cut the box, or OUTSIDE. */
static uint32_t cutting_sides(const clv_view *view, clv_box box, uint32_t sides) {
    for (uint32_t rest = sides; rest; rest &= rest - 1) {
        const uint32_t side = clv_lowest_bit(rest);
        const clv_interval heights = box_heights(&view->lens.frustum[side], box);
        if (heights.high < 0) return OUTSIDE;
        if (heights.low > 0) sides &= ~(1u << side);
    }
    return sides;
}

/* A file may hang one face on several nodes, and so ask for more room than there is. */
static void append(clv_indices *indices, uint32_t index) {
    if (indices->count < indices->capacity) indices->at[indices->count++] = index;
}

static clv_box moved_box(clv_box box, const clv_basis *basis) {
    return clv_narrow_bounds(clv_bounds_out(basis, clv_widen_box(box)));
}

/* Whether the eye is behind a plane of something at that pose. */
static bool is_behind(const clv_lens *lens, const clv_plane *plane, const clv_basis *basis) {
    if (lens->is_parallel) return clv_dot(plane->normal, clv_direction_in(basis, lens->forward)) > 0;
    return clv_height(plane, clv_point_in(basis, lens->eye)) < 0;
}

static bool is_behind_in_world(const clv_lens *lens, const clv_plane *plane) {
    return lens->is_parallel ? clv_dot(plane->normal, lens->forward) > 0 : clv_height(plane, lens->eye) < 0;
}

static void queue_item(clv_view *view, uint32_t item, const clv_basis *basis) {
    const clv_box box = moved_box(view->item_bounds[item], basis);
    if (clv_has_bit(view->waiting, item) || cutting_sides(view, box, view->sides) == OUTSIDE) return;
    const clv_bounds bounds = clv_widen_box(box);
    const clv_vec middle = clv_bounds_centre(&bounds);
    /* A step toward the eye leaves any wall that the item lies flush with. */
    const clv_vec sight =
        view->lens.is_parallel ? view->lens.forward : clv_unit(clv_sub(middle, view->lens.eye));
    const uint32_t leaf = clv_level_leaf_at(view->level, clv_narrow(clv_sub(middle, sight)));
    queue *pending = &view->queues[leaf];
    if (!pending->count) append(&view->hosts, leaf);
    if (pending->count++)
        view->next[pending->last] = item;
    else
        pending->first = item;
    pending->last = item;
    clv_set_bit(view->waiting, item);
}

/* A model has a tree of its own, which orders its faces among themselves. */
static void queue_subtree(clv_view *view, int32_t at, const clv_basis *basis) {
    const clv_level *level = view->level;
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const bool behind = is_behind(&view->lens, &plane, basis);
        queue_subtree(view, node->children[behind], basis);
        for (uint32_t face = node->faces.first; face < node->faces.first + node->faces.count; face++)
            if ((level->faces.at[face].flipped != 0) == behind) queue_item(view, face, basis);
        at = node->children[!behind];
    }
}

bool clv_view_sees_prop(const clv_view *view, const clv_prop *prop) {
    if (!prop->model || prop->model >= view->level->models.count || !clv_prop_has_place(prop)) return false;
    const clv_basis basis = clv_basis_at(prop->offset, prop->angles);
    return clv_view_sees_box(view, moved_box(clv_level_model(view->level, prop->model).bounds, &basis));
}

static void queue_prop(clv_view *view, const clv_prop *prop) {
    const clv_level *level = view->level;
    const clv_basis basis = clv_basis_at(prop->offset, prop->angles);
    queue_subtree(view, level->models.at[prop->model].roots[0], &basis);
    const clv_range surfaces =
        has_surfaces(level) ? level->surfaces.of_models.at[prop->model] : (clv_range){0};
    for (uint32_t i = 0; i < surfaces.count; i++) queue_item(view, surfaces.first + i, &basis);
}

static void list_queue(clv_view *view, uint32_t leaf) {
    queue *pending = &view->queues[leaf];
    for (uint32_t item = pending->first; pending->count; pending->count--) {
        append(&view->items, item);
        clv_clear_bit(view->waiting, item);
        if (pending->count > 1) item = view->next[item];
    }
}

/* A mesh's face may hang on a node whose plane is not its own. */
static bool faces_eye(const clv_view *view, const clv_face *face, const clv_node *node, bool behind) {
    if (face->plane != node->plane) {
        const clv_plane own = clv_node_plane(view->level, face->plane);
        behind = is_behind_in_world(&view->lens, &own);
    }
    return (face->flipped != 0) == behind;
}

static void list_surfaces(clv_view *view, clv_range listed, uint32_t sides) {
    const clv_draw_surfaces *surfaces = &view->level->surfaces;
    for (uint32_t i = 0; i < listed.count; i++) {
        const uint32_t surface = surfaces->of_leaves.at[listed.first + i];
        if (clv_has_bit(view->listed, surface)) continue;
        clv_set_bit(view->listed, surface);
        if (cutting_sides(view, view->item_bounds[surface], sides) != OUTSIDE) append(&view->items, surface);
    }
}

static void list_triangles(clv_view *view) {
    clv_indices *triangles = &view->triangles;
    CLV_EACH (const uint32_t, surface, view->items) {
        const clv_range faces = view->level->surfaces.all.at[*surface].faces;
        if (faces.count > triangles->capacity - triangles->count) break;
        uint32_t *to = triangles->at + triangles->count;
        for (uint32_t i = 0; i < faces.count; i++) to[i] = faces.first + i;
        triangles->count += faces.count;
    }
}

static void list_subtree(clv_view *view, int32_t at, uint32_t sides) {
    const clv_level *level = view->level;
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        if (!clv_has_bit(view->kept_nodes, (uint32_t)at)) return;
        sides = cutting_sides(view, node->bounds, sides);
        if (sides == OUTSIDE) return;
        const clv_plane plane = clv_node_plane(level, node->plane);
        const bool behind = is_behind_in_world(&view->lens, &plane);
        list_subtree(view, node->children[behind], sides);
        for (uint32_t face = node->faces.first; face < node->faces.first + node->faces.count; face++)
            if (clv_has_bit(view->kept_items, face) &&
                faces_eye(view, &level->faces.at[face], node, behind) &&
                cutting_sides(view, view->item_bounds[face], sides) != OUTSIDE)
                append(&view->items, face);
        at = node->children[!behind];
    }
    const uint32_t leaf = (uint32_t)~at;
    if (!keeps_leaf(view, leaf) || cutting_sides(view, level->leaves.at[leaf].bounds, sides) == OUTSIDE)
        return;
    append(&view->leaves, leaf);
    list_queue(view, leaf);
    list_surfaces(view, level->leaves.at[leaf].surfaces, sides);
}

clv_visible clv_view_update_with_props(clv_view *view, const clv_camera *camera, const clv_prop *props,
                                       uint32_t prop_count) {
    const clv_level *level = view->level;
    view->lens = clv_lens_of(camera);
    view->is_blind = !view->lens.has_eye;
    if (view->is_blind) return (clv_visible){view->leaves.at, view->items.at, .surfaces = view->items.at};
    const uint32_t leaf = view->lens.is_parallel ? 0 : clv_level_leaf_at(level, clv_narrow(view->lens.eye));
    const bool in_open =
        leaf <= clv_world_leaves(level) && !(level->leaves.at[leaf].contents & CLV_BLOCKS_SIGHT);
    apply_pvs(view, in_open && !camera->skip_pvs ? leaf : 0);
    view->sides = camera->skip_frustum ? 0 : (1u << view->lens.side_count) - 1;
    view->leaves.count = view->items.count = view->hosts.count = view->triangles.count = 0;
    memset(view->listed, 0, (level->surfaces.all.count / 64 + 1) * sizeof(uint64_t));
    for (const clv_prop *prop = props; prop_count--; prop++)
        if (clv_view_sees_prop(view, prop)) queue_prop(view, prop);
    list_subtree(view, level->models.at[0].roots[0], view->sides);
    /* A face whose middle is in a wall or in a culled leaf may still show in part. */
    CLV_EACH (const uint32_t, host, view->hosts) list_queue(view, *host);
    if (has_surfaces(level)) list_triangles(view);
    const clv_indices *faces = has_surfaces(level) ? &view->triangles : &view->items;
    return (clv_visible){.leaves = view->leaves.at,
                         .faces = faces->at,
                         .leaf_count = view->leaves.count,
                         .face_count = faces->count,
                         .pvs_leaf_count = view->kept_leaf_count,
                         .pvs_face_count = view->kept_face_count,
                         .surfaces = view->items.at,
                         .surface_count = has_surfaces(level) ? view->items.count : 0};
}

clv_visible clv_view_update(clv_view *view, const clv_camera *camera) {
    return clv_view_update_with_props(view, camera, NULL, 0);
}

static bool touches_kept_leaf(const clv_view *view, int32_t at, clv_box box) {
    if (at < 0) return keeps_leaf(view, (uint32_t)~at);
    if (!clv_has_bit(view->kept_nodes, (uint32_t)at)) return false;
    const clv_node *node = &view->level->nodes.at[at];
    const clv_plane plane = clv_node_plane(view->level, node->plane);
    const clv_interval heights = box_heights(&plane, box);
    return (heights.high >= 0 && touches_kept_leaf(view, node->children[0], box)) ||
           (heights.low <= 0 && touches_kept_leaf(view, node->children[1], box));
}

static bool has_nan(clv_box box) {
    return isunordered(box.min.x, box.max.x) || isunordered(box.min.y, box.max.y) ||
           isunordered(box.min.z, box.max.z);
}

bool clv_view_sees_box(const clv_view *view, clv_box box) {
    return !view->is_blind && !has_nan(box) && cutting_sides(view, box, view->sides) != OUTSIDE &&
           (keeps_all(view) || touches_kept_leaf(view, view->level->models.at[0].roots[0], box));
}
