#include "source/import/ifc/shapes.h"

#include "base/name_table.h"
#include "base/text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t points[3], normals[3], style; /* a normal may be CLV_NONE */
} obj_face;

typedef struct {
    uint32_t product;
    clv_range faces;
} obj_group;

typedef struct {
    uint8_t rgba[4];
    const char *name;
    uint32_t material; /* the soup's, once it is used */
} obj_style;

typedef struct {
    clv_arena *scratch;
    const clv_ifc_products *products;
    CLV_ARRAY(clv_vec) points;
    CLV_ARRAY(clv_vec3) normals;
    CLV_ARRAY(obj_face) faces;
    CLV_ARRAY(obj_group) groups;
    CLV_ARRAY(obj_style) styles;
    clv_name_table style_names;
    uint32_t style; /* of the faces that follow */
} obj_reader;

/* What follows a line's first word, if it is that one. */
static const char *after(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0 ? line + strlen(word) : NULL;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + strspn(line, "\r\n");
}

static uint8_t to_byte(double part) {
    return (uint8_t)round(UINT8_MAX * clv_max(0, clv_min(part, 1)));
}

static void choose_style(obj_reader *read, const char *text) {
    const char *name = clv_text_copy(read->scratch, text, strcspn(text, "\r\n"));
    read->style = clv_name_table_find(&read->style_names, name);
    if (read->style != CLV_NONE) return;
    read->style = read->styles.count;
    CLV_PUSH(read->scratch, read->styles, (obj_style){{178, 178, 178, UINT8_MAX}, name, CLV_NONE});
    clv_name_table_add(read->scratch, &read->style_names, name, read->style);
}

static void read_styles(obj_reader *read, const char *line) {
    for (choose_style(read, "plain"); *line && !read->scratch->exhausted; line = next_line(line)) {
        uint8_t *rgba = read->styles.at[read->style].rgba;
        double values[3];
        if (after(line, "newmtl ")) choose_style(read, after(line, "newmtl "));
        if (clv_read_numbers(after(line, "d "), values, 1)) rgba[3] = to_byte(values[0]);
        if (clv_read_numbers(after(line, "Kd "), values, 3) < 3) continue;
        for (uint32_t i = 0; i < 3; i++) rgba[i] = to_byte(values[i]);
    }
}

static bool read_index(const char **at, uint32_t count, uint32_t *index) {
    char *end = NULL;
    const uint64_t number = strtoull(*at, &end, 10);
    *at = end;
    *index = (uint32_t)(number - 1);
    return number >= 1 && number <= count;
}

static bool read_face(obj_reader *read, const char *at) {
    obj_face face = {.normals = {CLV_NONE, CLV_NONE, CLV_NONE}, .style = read->style};
    for (uint32_t i = 0; i < 3; i++) {
        if (!read_index(&at, read->points.count, &face.points[i])) return false;
        if (at[0] != '/' || at[1] != '/') continue;
        at += 2;
        if (!read_index(&at, read->normals.count, &face.normals[i])) return false;
    }
    if (!read->groups.count) return false;
    if (CLV_PUSH(read->scratch, read->faces, face)) read->groups.at[read->groups.count - 1].faces.count++;
    return true;
}

/* A point that is no number is kept as NaN, so that the others keep their places. */
static clv_vec read_vector(const char *text, double fallback) {
    clv_vec found;
    return clv_read_numbers(text, found.at, 3) == 3 ? found : clv_xyz(fallback, fallback, fallback);
}

static bool read_line(obj_reader *read, const char *line) {
    if (after(line, "f ")) return read_face(read, after(line, "f "));
    if (after(line, "v ")) CLV_PUSH(read->scratch, read->points, read_vector(after(line, "v "), NAN));
    if (after(line, "vn "))
        CLV_PUSH(read->scratch, read->normals, clv_narrow(read_vector(after(line, "vn "), 0)));
    if (after(line, "usemtl ")) choose_style(read, after(line, "usemtl "));
    if (after(line, "g id-")) {
        const uint32_t product =
            clv_table_find(&read->products->by_id, strtoull(after(line, "g id-"), NULL, 10));
        CLV_PUSH(read->scratch, read->groups, (obj_group){product, {read->faces.count, 0}});
        read->style = 0;
    }
    return true;
}

static int by_product(const void *a, const void *b) {
    const obj_group *first = a, *second = b;
    if (first->product != second->product) return first->product > second->product ? 1 : -1;
    return (first->faces.first > second->faces.first) - (first->faces.first < second->faces.first);
}

static bool is_sound(const obj_reader *read, const obj_group *group) {
    for (uint32_t i = 0; i < 3 * group->faces.count; i++)
        if (!(clv_length(read->points.at[read->faces.at[group->faces.first + i / 3].points[i % 3]]) <
              FLT_MAX))
            return false;
    return group->faces.count > 0;
}

static uint32_t material_for(clv_arena *arena, obj_style *style, clv_soup *soup) {
    if (style->material != CLV_NONE) return style->material;
    clv_soup_material made = {.name = clv_text_format(arena, "%s", style->name), .texture = CLV_NONE};
    memcpy(made.rgba, style->rgba, sizeof made.rgba);
    style->material = soup->materials.count;
    CLV_PUSH(arena, soup->materials, made);
    return style->material;
}

/* `vertices` has the soup's for each point, or CLV_NONE. The converter gives each point one normal. */
static void add_faces(clv_arena *arena, obj_reader *read, clv_range faces, uint32_t *vertices,
                      clv_soup *soup) {
    for (const obj_face *face = read->faces.at + faces.first; faces.count--; face++) {
        clv_soup_triangle triangle = {.material = material_for(arena, &read->styles.at[face->style], soup),
                                      .element = soup->elements.count - 1};
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t *known = &vertices[face->points[i]];
            if (*known == CLV_NONE) {
                clv_soup_vertex vertex = {.position = read->points.at[face->points[i]]};
                if (face->normals[i] != CLV_NONE) vertex.normal = read->normals.at[face->normals[i]];
                clv_bounds_add(&soup->bounds, vertex.position);
                *known = soup->vertices.count;
                soup->vertices.at[soup->vertices.count++] = vertex;
            }
            triangle.corners[i] = *known;
        }
        soup->triangles.at[soup->triangles.count++] = triangle;
        soup->elements.at[triangle.element].triangles.count++;
    }
}

static void add_groups(clv_arena *arena, obj_reader *read, bool *has_shape, clv_soup *soup) {
    uint32_t *vertices = CLV_ALLOC(read->scratch, uint32_t, read->points.count);
    if (!vertices || !CLV_RESERVE(arena, soup->vertices, read->points.count) ||
        !CLV_RESERVE(arena, soup->triangles, read->faces.count))
        return;
    for (uint32_t i = 0; i < read->points.count; i++) vertices[i] = CLV_NONE;
    clv_sort(read->groups.at, read->groups.count, sizeof *read->groups.at, by_product);
    CLV_EACH (const obj_group, group, read->groups) {
        if (group->product == CLV_NONE) break;
        const clv_ifc_product *product = &read->products->list.at[group->product];
        if (!product->is_physical || !is_sound(read, group)) continue;
        const clv_soup_element element = {.name = product->name,
                                          .guid = product->guid,
                                          .triangles = {soup->triangles.count, 0},
                                          .groups = product->groups};
        if (!has_shape[group->product] && !CLV_PUSH(arena, soup->elements, element)) return;
        has_shape[group->product] = true;
        add_faces(arena, read, group->faces, vertices, soup);
    }
}

bool clv_add_ifc_shapes(clv_arena *arena, const clv_ifc_conversion *made, const clv_ifc_products *products,
                        clv_context *context, bool *has_shape, clv_soup *soup) {
    clv_arena scratch = {0};
    obj_reader read = {.scratch = &scratch, .products = products};
    read_styles(&read, (const char *)made->mtl.data);
    const char *line = (const char *)made->obj.data;
    while (*line && !scratch.exhausted && read_line(&read, line)) line = next_line(line);
    const bool fits = clv_counted_triangles(read.faces.count, read.points.count) <= CLV_MAX_TRIANGLES;
    if (!*line && fits && !scratch.exhausted) add_groups(arena, &read, has_shape, soup);
    clv_arena_retire(&scratch, arena);
    if (arena->exhausted) return CLV_NO_MEMORY(context);
    if (!fits)
        return CLV_REFUSE(context, 0, "the model is over the limit of %d triangles", CLV_MAX_TRIANGLES);
    return !*line || CLV_REFUSE(context, 0, "the IFC converter wrote a face that cannot be read: %.*s",
                                (int)strcspn(line, "\r\n"), line);
}
