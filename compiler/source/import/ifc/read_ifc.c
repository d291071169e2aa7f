#include "source/import/ifc/read_ifc.h"

#include "base/name_table.h"
#include "base/text.h"
#include "source/import/assimp.h"
#include "source/import/ifc/shapes.h"
#include "source/import/ifc/units.h"

#include <string.h>

#define GET_CONVERTER                                                                                        \
    "install IfcOpenShell's IfcConvert (conda install -c conda-forge ifcopenshell), and put it on the PATH " \
    "or name it with --ifc-converter"

typedef struct {
    clv_arena *arena;
    clv_context *context;
    clv_step_file file;
    clv_ifc_products products;
    clv_ifc_unit unit;
    bool *has_shape; /* for each product */
    clv_ifc_conversion made;
} ifc_reader;

/* Assimp ends each node's name with its GUID, sound or not. */
static uint32_t product_of(const clv_name_table *guids, const char *name) {
    uint32_t found = CLV_NONE;
    while (found == CLV_NONE && (name = strchr(name, '_'))) found = clv_name_table_find(guids, ++name);
    return found;
}

/* Gives Assimp's elements their products' names and groups, drops those that are not physical, and turns
 * the rest into metres. */
static void adopt_elements(ifc_reader *read, clv_soup *soup) {
    clv_name_table guids = {0};
    for (uint32_t i = 0; i < read->products.list.count; i++)
        clv_name_table_add(read->arena, &guids, read->products.list.at[i].guid, i);
    CLV_EACH (clv_soup_vertex, vertex, soup->vertices)
        vertex->position = clv_scale(vertex->position, read->unit.metres);
    soup->rounding *= read->unit.metres;
    const uint32_t count = soup->elements.count;
    soup->elements.count = soup->triangles.count = soup->nodes.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        clv_soup_element element = soup->elements.at[i];
        const uint32_t index = product_of(&guids, element.name), from = element.triangles.first;
        if (index != CLV_NONE) {
            const clv_ifc_product *product = &read->products.list.at[index];
            if (!product->is_physical) continue;
            read->has_shape[index] = true;
            element.name = product->name;
            element.guid = product->guid;
            element.groups = product->groups;
        }
        element.triangles.first = soup->triangles.count;
        for (uint32_t j = 0; j < element.triangles.count; j++) {
            const uint32_t kept = soup->triangles.count++;
            soup->triangles.at[kept] = soup->triangles.at[from + j];
            soup->triangles.at[kept].element = soup->elements.count;
        }
        soup->elements.at[soup->elements.count++] = element;
    }
    soup->bounds = clv_soup_bounds(soup, (clv_range){0, soup->triangles.count});
}

/* Assimp takes feet, inches and some prefixes for metres, so it is told that all is in metres. */
static bool read_without_converter(ifc_reader *read, clv_recipe_book *book, clv_soup *soup) {
    const char *schema = clv_step_text(read->arena, read->file.schema);
    if (!clv_name_starts(schema, "IFC2X"))
        return CLV_REFUSE(read->context, 0, "the model is %s, which is read only through a converter; %s",
                          schema, GET_CONVERTER);
    clv_warn(
        read->context, (clv_place){0}, GET_CONVERTER,
        "the model is read without IfcConvert, so holes in profiles are filled, openings may be left uncut, "
        "some shapes are wrong or missing, far-off coordinates are rounded, and clashes may be false or "
        "missed");
    const clv_span text = read->unit.record
                              ? clv_step_edited(read->arena, read->file.text, read->unit.record->type,
                                                "IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)")
                              : read->file.text;
    if (!text.data) return CLV_NO_MEMORY(read->context);
    if (!clv_read_with_assimp(book, text, soup)) return false;
    adopt_elements(read, soup);
    return true;
}

static void report_products(ifc_reader *read, bool has_converter) {
    uint32_t bodiless = 0;
    for (uint32_t i = 0; i < read->products.list.count; i++) {
        const clv_ifc_product *product = &read->products.list.at[i];
        const bool is_lost = product->has_body && !read->has_shape[i];
        if (!product->is_physical) continue;
        bodiless += !product->has_body && !read->has_shape[i];
        const char *cause = clv_ifc_complaint_of(read->arena, &read->made.complaints, &read->file, product);
        if (!is_lost && !(cause && read->has_shape[i])) continue;
        clv_warn(read->context, (clv_place){product->record->line, NULL},
                 cause || has_converter ? "mend it where it was drawn, or export it as a mesh"
                                        : "use IfcConvert",
                 "%s '%s' (%s) %s: %s", product->groups.class_name, product->name, product->guid,
                 is_lost ? "is left out" : "may be wrong",
                 cause           ? cause
                 : has_converter ? "the converter made no shape of it, and gave no cause"
                                 : "Assimp made no shape of it");
    }
    if (bodiless)
        clv_note(read->context, 0, "elements that have no body, only lines or a box, are left out: %u",
                 bodiless);
}

bool clv_read_ifc(clv_recipe_book *book, clv_span bytes, clv_soup *soup) {
    clv_arena *arena = book->arena;
    clv_context *context = book->context;
    ifc_reader read = {.arena = arena, .context = context};
    clv_ifc_request request = {
        .file = &read.file, .products = &read.products, .wants_normals = book->budget != NULL};
    if (!clv_step_read(arena, bytes, context, &read.file) ||
        !clv_ifc_find_converter(arena, context, &request.program) ||
        !clv_ifc_length_unit(&read.file, context, &read.unit))
        return false;
    if (!clv_ifc_read_products(arena, &read.file, &read.products) ||
        !(read.has_shape = CLV_ZEROED(arena, bool, read.products.list.count)))
        return CLV_NO_MEMORY(context);
    if (request.program
            ? !clv_ifc_convert(arena, &request, context, &read.made) ||
                  !clv_add_ifc_shapes(arena, &read.made, &read.products, context, read.has_shape, soup)
            : !read_without_converter(&read, book, soup))
        return false;
    if (read.made.complaints.lacks_units && read.unit.metres != 1)
        return CLV_REFUSE(context, read.unit.record->line,
                          "the IFC converter cannot tell the model's units; export it with one project");
    report_products(&read, request.program != NULL);
    soup->states_frame = true;
    soup->georeference = clv_ifc_map_conversion(arena, &read.file, read.unit.metres, context);
    /* Assimp has already moved the model by this, and the converter ignores it. */
    if (request.program && !soup->georeference.map)
        soup->georeference = clv_ifc_world_system(&read.file, read.unit.metres);
    if (arena->exhausted) return CLV_NO_MEMORY(context);
    return soup->triangles.count ||
           CLV_REFUSE(context, 0,
                      "the model is empty: no physical element in this %s file has a shape that was read",
                      clv_step_text(arena, read.file.schema));
}
