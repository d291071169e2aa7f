#include "source/mesh/add.h"

#include "source/mesh/convex_solids.h"
#include "source/mesh/shell_roles.h"
#include "source/mesh/texturing.h"

#include <string.h>

#define SQUARE_METRE (CLV_METRE * CLV_METRE)

/* Budgets that keep the tree, vis and light quick on any model. A screen is a thin solid behind a surface
 * that has no thickness, which lets it block sight. */
enum {
    MAX_STRUCTURE_FLATS = 8192, /* in one shell */
    MAX_DETAIL_FLATS = 12,
    SCREEN_BUDGET = 2048,
    SLANTED_SCREEN_COST = 4, /* where one along the axes costs 1 */
    MAX_SCREENS_OVER_BUDGET = 96,
    MAX_DIRECTIONS = 96, /* of all structure; the room that holds everything may have more */
    MAX_ENCLOSING_DIRECTIONS = 1024,
    MAX_SCREEN_DIRECTIONS = 12, /* a slab's rim adds several more */
    MAX_CLIPS = 768,
    MAX_LUXELS = 200000,
    MAX_FINE_LUXELS = 100000,
};

/* What is smaller than these is not worth a place in the tree or the clip hulls. */
#define MIN_DETAIL_THICKNESS (0.01 * CLV_METRE) /* as volume over area */
#define MIN_DETAIL_FLAT (0.02 * SQUARE_METRE)   /* on average */
#define MIN_CLIPPED_FLAT (0.2 * SQUARE_METRE)
#define MIN_CLIPPED_SHELL (0.5 * SQUARE_METRE)
#define MIN_SCREEN SQUARE_METRE
#define MIN_SCREEN_OVER_BUDGET (40 * SQUARE_METRE)

/* To a clip hull, a closed shell with a shorter diagonal is its bounds. */
#define SMALL_SHELL (1.5 * CLV_METRE)

/* A polygon of no solid, which may yet get a slab behind it. */
typedef struct {
    const clv_winding *winding;
    clv_plane plane;
    uint32_t element;
    double cover; /* the area of its flat, or 0 where that is seen through */
} flat_panel;

typedef struct {
    clv_arena *arena;
    clv_scene *scene;
    clv_mesh_request *request;
    clv_texturing texturing;
    clv_solid_maker solids;
    uint32_t first_element;
    clv_shells shells;
    clv_shell_role *roles;
    CLV_ARRAY(flat_panel) panels;
    CLV_ARRAY(clv_vec) directions; /* that the structure's planes have so far */
} adder;

static uint32_t add_name(clv_arena *lasting, clv_bytes *names, const char *name) {
    const uint32_t offset = names->count;
    clv_bytes_append(lasting, names, name, strlen(name) + 1);
    return offset;
}

static void add_elements(adder *add, clv_arena *lasting) {
    add->first_element = add->scene->elements.count;
    clv_bytes *names = &add->scene->names;
    if (!names->count) CLV_PUSH(lasting, *names, 0);
    CLV_EACH (const clv_soup_element, source, add->request->soup->elements) {
        CLV_PUSH(lasting, add->scene->elements, (clv_element){add->request->entity, add->request->line});
        clv_element_name named = {add->scene->elements.count - 1, add_name(lasting, names, source->name), 0};
        named.guid = add_name(lasting, names, source->guid);
        CLV_PUSH(lasting, add->scene->element_names, named);
        if (!source->groups.class_name) continue;
        clv_element_class own = {named.element,
                                 .class_name = add_name(lasting, names, source->groups.class_name)};
        own.storey = add_name(lasting, names, source->groups.storey);
        own.systems = add_name(lasting, names, source->groups.systems);
        CLV_PUSH(lasting, add->scene->element_classes, own);
    }
}

/* A quarter of a metre between samples, or as many times that as keeps their number in bounds. A small model
 * gets half of that. */
static double light_density(const adder *add) {
    double area = 0, density = 2;
    CLV_EACH (const clv_shell, shell, add->shells.list) area += shell->closed ? shell->area : 2 * shell->area;
    const double luxel = add->scene->game->format->texels_per_luxel;
    while (area * density * density > MAX_LUXELS * luxel * luxel) density /= 2;
    return 4 * area * density * density < MAX_FINE_LUXELS * luxel * luxel ? 2 * density : density;
}

static void add_sheets(adder *add, const clv_flats *flats, bool both_sides) {
    CLV_EACH (const clv_flat, flat, flats->list) {
        clv_scene_sheet sheet = {.element = add->first_element + flat->element, .normals = flat->normals};
        if (!clv_texture_sheet(&add->texturing, flat, &sheet)) return;
        for (uint32_t i = 0; i < 2 * flat->polygons.count; i++) {
            const bool back = i % 2;
            if (back && !both_sides) continue;
            sheet.winding = flats->polygons.at[flat->polygons.first + i / 2];
            if (back) sheet.winding = clv_winding_reversed(add->arena, sheet.winding);
            sheet.plane = back ? clv_flip(flat->plane) : flat->plane;
            sheet.is_back = back != flat->is_back;
            if (sheet.winding) CLV_PUSH(add->arena, add->solids.model->sheets, sheet);
        }
    }
}

static bool is_opaque(const adder *add, const clv_flat *flat) {
    return !clv_is_see_through(&add->request->soup->materials.at[flat->material]);
}

/* Walls, floors, roofs and doors, and the pieces of wall over and under an opening. */
static bool is_building_part(const clv_shell *shell, uint32_t flats) {
    const clv_vec size = clv_scale(clv_bounds_size(&shell->bounds), 1 / CLV_METRE);
    const double length = clv_max(size.x, size.y), width = clv_min(size.x, size.y);
    const bool is_simple = flats <= 8, has_large_flats = shell->area >= 0.3 * SQUARE_METRE * flats;
    const bool is_wall = length >= 0.6 && size.z >= 1.8, is_floor = length >= 2.5 && width >= 0.6;
    const bool is_piece_of_wall = width >= 0.08 && width <= 0.5 && length >= 0.6 && size.z >= 0.3;
    return ((is_simple || has_large_flats) && (is_wall || is_floor)) || (is_simple && is_piece_of_wall);
}

/* A building has few directions, however it is turned. Rock and sculpture have so many that their
 * planes would cut the space around them into more portals than vis can bear. */
static bool admit_direction(adder *add, clv_vec normal, uint32_t most) {
    CLV_EACH (const clv_vec, known, add->directions)
        if (fabs(clv_dot(*known, normal)) > 1 - CLV_PARALLEL_SINE) return true;
    return add->directions.count < most && CLV_PUSH(add->arena, add->directions, normal);
}

static bool fits_directions(adder *add, const clv_flats *flats, uint32_t most) {
    const uint32_t before = add->directions.count;
    CLV_EACH (const clv_flat, flat, flats->list) {
        if (admit_direction(add, flat->plane.normal, most)) continue;
        add->directions.count = before;
        return false;
    }
    return true;
}

/* What the tree holds of a closed shell: CLV_BRUSH_AIR for nothing. */
static clv_brush_kind kind_of(adder *add, uint32_t index, const clv_flats *flats) {
    const clv_shell *shell = &add->shells.list.at[index];
    const clv_mesh_use use = add->request->use;
    if (add->roles[index].kind == CLV_HOLLOW || flats->list.count > MAX_STRUCTURE_FLATS) return CLV_BRUSH_AIR;
    CLV_EACH (const clv_flat, flat, flats->list)
        if (!is_opaque(add, flat)) return CLV_BRUSH_AIR;
    if (add->roles[index].kind == CLV_ENCLOSURE)
        return fits_directions(add, flats, MAX_ENCLOSING_DIRECTIONS) ? CLV_BRUSH_STRUCTURE : CLV_BRUSH_AIR;
    if (use == CLV_MESH_STRUCTURE || (use == CLV_MESH_LEVEL && is_building_part(shell, flats->list.count) &&
                                      fits_directions(add, flats, MAX_DIRECTIONS)))
        return CLV_BRUSH_STRUCTURE;
    const bool is_bulky = !shell->outward || shell->volume >= MIN_DETAIL_THICKNESS * shell->area;
    const bool is_plain =
        flats->list.count <= MAX_DETAIL_FLATS && shell->area >= MIN_DETAIL_FLAT * flats->list.count;
    if (!is_bulky || !is_plain) return CLV_BRUSH_AIR;
    return use == CLV_MESH_MODEL ? CLV_BRUSH_STRUCTURE : CLV_BRUSH_DETAIL;
}

/* The fill keeps only the spaces where something stands, and every room of a model must stay. */
static void occupy(adder *add, const clv_winding *polygon, clv_vec normal) {
    if (add->request->use != CLV_MESH_LEVEL || clv_winding_width(polygon) < 1) return;
    for (int32_t side = -1; side <= 1; side += 2)
        CLV_PUSH(add->arena, add->scene->occupants,
                 (clv_occupant){clv_along(clv_winding_centre(polygon), normal, side), "surface", 0, false});
}

static void list_panels(adder *add, const clv_shell *shell, const clv_flats *flats) {
    const clv_mesh_use use = add->request->use;
    const clv_vec size = clv_bounds_size(&shell->bounds);
    if (shell->closed && use != CLV_MESH_STRUCTURE && clv_length(size) < SMALL_SHELL) {
        add->solids.brush.kind = CLV_BRUSH_CLIP;
        add->solids.brush.stand_in = true;
        if (shell->area > MIN_CLIPPED_SHELL) clv_add_box(&add->solids, shell->bounds);
        return;
    }
    CLV_EACH (const clv_flat, flat, flats->list) {
        if (use != CLV_MESH_STRUCTURE && flat->area < MIN_CLIPPED_FLAT) continue;
        for (uint32_t i = 0; i < flat->polygons.count; i++)
            CLV_PUSH(add->arena, add->panels,
                     (flat_panel){flats->polygons.at[flat->polygons.first + i], flat->plane,
                                  add->first_element + flat->element, is_opaque(add, flat) ? flat->area : 0});
    }
}

/* A block is cut up together with its cavities. */
static void add_shell(adder *add, uint32_t index) {
    const clv_shell *shell = &add->shells.list.at[index];
    const clv_shell_kind kind = add->roles[index].kind;
    clv_volume_source source = {.shells = &add->shells, .inverted = kind == CLV_ENCLOSURE};
    CLV_PUSH(add->arena, source.members, index);
    const bool may_have_cavities = shell->volume > SQUARE_METRE * CLV_METRE;
    for (uint32_t i = 0; may_have_cavities && i < add->shells.list.count; i++)
        if (add->roles[i].kind == CLV_CAVITY && add->roles[i].parent == index)
            CLV_PUSH(add->arena, source.members, i);
    CLV_EACH (const uint32_t, member, source.members)
        clv_find_flats(add->arena, add->request->soup, &add->shells, &add->shells.list.at[*member],
                       &source.flats);
    if (!source.flats.list.count) return;
    const clv_brush_kind made_of = kind_of(add, index, &source.flats);
    /* Where it is not plain which side is out, both are added, and the tree drops the buried one. */
    const bool faces_out = shell->outward && kind == CLV_BLOCK && source.members.count == 1;
    add_sheets(add, &source.flats, !faces_out);
    add->solids.brush =
        (clv_scene_brush){.kind = made_of, .element = add->first_element + source.flats.list.at->element};
    if (made_of == CLV_BRUSH_AIR) {
        list_panels(add, shell, &source.flats);
        return;
    }
    add->request->encloses |= source.inverted;
    clv_add_volume(&add->solids, &source,
                   source.inverted ? clv_bounds_padded(add->request->soup->bounds, CLV_METRE / 2)
                                   : clv_bounds_padded(shell->bounds, 1));
    CLV_EACH (const clv_flat, flat, source.flats.list)
        for (uint32_t i = 0; i < flat->polygons.count; i++)
            occupy(add, source.flats.polygons.at[flat->polygons.first + i], flat->plane.normal);
}

/* The largest have the first claim to be structure. */
static void add_shells(adder *add) {
    const uint32_t count = add->shells.list.count;
    uint64_t *by_size = CLV_ALLOC(add->arena, uint64_t, count);
    for (uint32_t i = 0; by_size && i < count; i++)
        by_size[i] = (uint64_t)clv_falling_key(add->shells.list.at[i].area) << 32 | i;
    if (!by_size || !clv_sort_keys(add->arena, by_size, count)) return;
    for (uint32_t i = 0; i < count; i++)
        if (add->roles[(uint32_t)by_size[i]].kind != CLV_CAVITY) add_shell(add, (uint32_t)by_size[i]);
}

typedef struct {
    double least_cover;
    uint32_t most;
} screen_rule;

/* Sight passes through all that has no slab, so where there are too many for vis, only the very
 * largest are worth it. */
static screen_rule choose_screens(const adder *add) {
    if (add->request->use != CLV_MESH_LEVEL)
        return (screen_rule){CLV_ROUNDING, add->request->use == CLV_MESH_STRUCTURE ? UINT32_MAX : 0};
    uint32_t cost = 0;
    CLV_EACH (const flat_panel, next, add->panels) {
        const clv_vec size = clv_abs(next->plane.normal);
        if (next->cover >= MIN_SCREEN)
            cost += size.at[clv_major_axis(size)] > 1 - CLV_PARALLEL_SINE ? 1 : SLANTED_SCREEN_COST;
    }
    return cost <= SCREEN_BUDGET ? (screen_rule){MIN_SCREEN, UINT32_MAX}
                                 : (screen_rule){MIN_SCREEN_OVER_BUDGET, MAX_SCREENS_OVER_BUDGET};
}

/* A surface with no thickness blocks sight only through a solid behind it. The largest get one, and
 * the next get a clip brush for other engines' hulls. */
static void add_slabs(adder *add) {
    uint64_t *by_size = CLV_ALLOC(add->arena, uint64_t, add->panels.count);
    for (uint32_t i = 0; by_size && i < add->panels.count; i++)
        by_size[i] = (uint64_t)clv_falling_key(clv_winding_area(add->panels.at[i].winding)) << 32 | i;
    if (!by_size || !clv_sort_keys(add->arena, by_size, add->panels.count)) return;
    const screen_rule rule = choose_screens(add);
    uint32_t screens = 0, clips = 0;
    add->directions.count = 0;
    for (uint32_t i = 0; i < add->panels.count; i++) {
        const flat_panel *next = &add->panels.at[(uint32_t)by_size[i]];
        const bool screen = next->cover >= rule.least_cover && screens < rule.most &&
                            (add->request->use != CLV_MESH_LEVEL ||
                             admit_direction(add, next->plane.normal, MAX_SCREEN_DIRECTIONS));
        screens += screen;
        if (!screen && (clv_winding_width(next->winding) < 1 || clips++ >= MAX_CLIPS)) continue;
        add->solids.brush = (clv_scene_brush){.kind = screen ? CLV_BRUSH_STRUCTURE : CLV_BRUSH_CLIP,
                                              .element = next->element,
                                              .stand_in = true};
        clv_add_slab(&add->solids, next->winding, next->plane, CLV_SCREEN);
        if (screen) occupy(add, next->winding, next->plane.normal);
    }
}

bool clv_add_mesh(clv_texture_set *textures, clv_mesh_request *request) {
    const clv_soup *soup = request->soup;
    clv_arena *arena = textures->arena;
    clv_scene *scene = textures->scene;
    adder add = {arena, scene, request,
                 .solids = {.arena = arena, .model = &scene->models.at[request->model]}};
    scene->has_mesh = true;
    add_elements(&add, textures->lasting);
    if (!clv_find_shells(arena, soup, (clv_range){0, soup->elements.count}, CLV_TOUCHING, &add.shells))
        return false;
    const clv_scene vacant = {0}, *around = request->use == CLV_MESH_MODEL ? &vacant : scene;
    add.roles = clv_find_shell_roles(arena, &add.shells, request->use == CLV_MESH_LEVEL ? NULL : around);
    if (request->light_density == 0) request->light_density = light_density(&add);
    add.texturing = (clv_texturing){textures, soup, request->light_density};
    if (!add.roles) return false;
    add_shells(&add);
    add_slabs(&add);
    clv_bounds_join(&add.solids.model->bounds, soup->bounds);
    clv_arena_retire(&add.solids.scratch, arena);
    return !arena->exhausted && !textures->lasting->exhausted;
}
