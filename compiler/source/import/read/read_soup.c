/* Gives a mesh file to the reader of its format, and checks what comes back. */
#include "base/text.h"
#include "source/import/assimp.h"
#include "source/import/clamped_edges.h"
#include "source/import/gltf/read_gltf.h"
#include "source/import/ifc/read_ifc.h"

static bool check_soup(const clv_soup *soup, clv_context *context) {
    uint32_t sound = 0;
    while (sound < soup->triangles.count && clv_length(clv_soup_area_vector(soup, sound)) == 0) sound++;
    if (sound == soup->triangles.count)
        return CLV_REFUSE(context, 0, "the model is empty: it has no triangle with any area");
    if (soup->rounding > CLV_COARSE_MESH * clv_length(clv_bounds_size(&soup->bounds)))
        clv_warn(context, (clv_place){0}, "export it nearer the origin, or as OBJ",
                 "the model lies %.0f units from the origin, where its coordinates are rounded by up to %.2g",
                 soup->rounding / FLT_EPSILON, soup->rounding / 2);
    return true;
}

static bool read_format(clv_recipe_book *book, clv_span bytes, clv_soup *soup) {
    const char *file = book->context->file;
    if (clv_name_ends(file, ".gltf") || clv_name_ends(file, ".glb")) return clv_read_gltf(book, bytes, soup);
    if (clv_name_ends(file, ".ifc")) return clv_read_ifc(book, bytes, soup);
    return clv_read_with_assimp(book, bytes, soup);
}

bool clv_soup_read(clv_arena *arena, clv_span bytes, clv_texture_budget *budget, clv_start_meshes starts,
                   clv_context *context, clv_soup *soup) {
    *soup = (clv_soup){.bounds = clv_no_bounds(), .up = CLV_UP_Z};
    if (!bytes.size) return CLV_REFUSE(context, 0, "the model is empty: the file has no bytes");
    clv_recipe_book book = {.arena = arena, .context = context, .budget = budget, .starts = starts};
    const bool done = read_format(&book, bytes, soup) && check_soup(soup, context) &&
                      (clv_cut_at_clamped_edges(arena, soup) || CLV_NO_MEMORY(context));
    clv_arena_free(&book.scratch);
    return done;
}
