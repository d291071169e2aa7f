#include "source/import/clamped_edges.h"

typedef struct {
    clv_arena *arena;
    clv_soup *soup;
    clv_soup_triangle source;
} triangle_cutter;

/* A triangle, less what lies beyond up to four lines. */
typedef struct {
    clv_soup_vertex corners[8];
    uint32_t count;
} picture_piece;

enum { EDGES = 4 }; /* left, right, top and bottom */

/* How far a corner lies beyond an edge, in repeats. */
static double overhang(const clv_soup_vertex *corner, uint32_t edge) {
    return edge % 2 ? corner->uv[edge / 2] - 1.0 : -corner->uv[edge / 2];
}

static bool overhangs(const triangle_cutter *cut, const picture_piece *piece, uint32_t edge) {
    for (uint32_t i = 0; i < piece->count && cut->soup->materials.at[cut->source.material].clamps[edge / 2];
         i++)
        if (overhang(&piece->corners[i], edge) > CLV_SAME_UV) return true;
    return false;
}

static clv_soup_vertex between(const clv_soup_vertex *from, const clv_soup_vertex *to, double fraction) {
    clv_soup_vertex made = *from;
    made.position = clv_lerp(from->position, to->position, fraction);
    made.normal = clv_narrow(clv_unit(clv_lerp(clv_widen(from->normal), clv_widen(to->normal), fraction)));
    for (uint32_t axis = 0; axis < 2; axis++)
        made.uv[axis] = (float)(from->uv[axis] + fraction * ((double)to->uv[axis] - from->uv[axis]));
    return made;
}

/* `side` is 1 for the part beyond the edge, and -1 for the rest. */
static picture_piece part_of(const picture_piece *piece, uint32_t edge, double side) {
    picture_piece part = {0};
    for (uint32_t i = 0; i < piece->count; i++) {
        const clv_soup_vertex *from = &piece->corners[i], *to = &piece->corners[(i + 1) % piece->count];
        const double a = side * overhang(from, edge), b = side * overhang(to, edge);
        if (a >= 0 && part.count < CLV_COUNT_OF(part.corners)) part.corners[part.count++] = *from;
        if (a * b < 0 && part.count < CLV_COUNT_OF(part.corners))
            part.corners[part.count++] = between(from, to, a / (a - b));
    }
    return part;
}

static void add_piece(const triangle_cutter *cut, picture_piece piece, uint32_t first_edge) {
    clv_soup *soup = cut->soup;
    const clv_image *picture = &soup->materials.at[cut->source.material].picture;
    for (uint32_t edge = first_edge; edge < EDGES; edge++) {
        if (!overhangs(cut, &piece, edge)) continue;
        picture_piece beyond = part_of(&piece, edge, 1);
        const float half_texel = 0.5f / (float)(edge / 2 ? picture->height : picture->width);
        for (uint32_t i = 0; i < beyond.count; i++)
            beyond.corners[i].uv[edge / 2] = edge % 2 ? 1 - half_texel : half_texel;
        add_piece(cut, beyond, edge + 1);
        piece = part_of(&piece, edge, -1);
    }
    const uint32_t first = soup->vertices.count;
    for (uint32_t i = 0; i < piece.count; i++) CLV_PUSH(cut->arena, soup->vertices, piece.corners[i]);
    for (uint32_t i = 2; i < piece.count; i++)
        CLV_PUSH(cut->arena, soup->triangles,
                 (clv_soup_triangle){
                     {first, first + i - 1, first + i}, cut->source.material, cut->source.element});
}

static void add_triangle(const triangle_cutter *cut) {
    picture_piece whole = {.count = 3};
    for (uint32_t i = 0; i < 3; i++) whole.corners[i] = cut->soup->vertices.at[cut->source.corners[i]];
    uint32_t edge = 0;
    while (edge < EDGES && !overhangs(cut, &whole, edge)) edge++;
    if (edge < EDGES)
        add_piece(cut, whole, edge);
    else
        CLV_PUSH(cut->arena, cut->soup->triangles, cut->source);
}

bool clv_cut_at_clamped_edges(clv_arena *arena, clv_soup *soup) {
    bool any = false;
    CLV_EACH (const clv_soup_material, material, soup->materials)
        any |= material->clamps[0] || material->clamps[1];
    if (!any) return true;
    const clv_soup_triangle *uncut = soup->triangles.at;
    soup->triangles = (CLV_TYPEOF(soup->triangles)){0};
    CLV_EACH (clv_soup_element, element, soup->elements) {
        const uint32_t first = soup->triangles.count;
        for (uint32_t i = 0; i < element->triangles.count; i++)
            add_triangle(&(triangle_cutter){arena, soup, uncut[element->triangles.first + i]});
        element->triangles = (clv_range){first, soup->triangles.count - first};
    }
    return !arena->exhausted;
}
