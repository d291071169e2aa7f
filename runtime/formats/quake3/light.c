/* Lightmap pages and the light grid. The file says neither which pages hold directions nor how large the grid
 * is, so both are worked out as engines do. */
#include "base/error.h"
#include "formats/quake3/steps.h"

enum {
    PAGE_BYTES = 3 * CLV_Q3_PAGE_SIZE * CLV_Q3_PAGE_SIZE,
    MAX_EXTERNAL_PAGES = 10000, /* their names have four digits */
};

static bool is_black(const uint8_t *page) {
    return !page[0] && memcmp(page, page + 1, PAGE_BYTES - 1) == 0;
}

static bool says_deluxe(const clv_level *level) {
    const char *command = clv_entity_value(level, 0, "_q3map2_cmdline");
    float flag = 0;
    return (command && strstr(command, "-deluxe")) ||
           (clv_entity_numbers(level, 0, "deluxeMaps", &flag, 1) && flag != 0);
}

/* For a level whose surfaces use only even pages, up to `last`. Some compilers add a black page to a lone
 * one. */
static bool is_deluxe(const clv_level *level, uint32_t last) {
    const clv_light_pages *pages = &level->light_pages;
    if (!pages->size) return last > 0 || says_deluxe(level);
    return pages->count == last + 2 && (last > 0 || !is_black(level->surfaces.page_rgb.at + PAGE_BYTES));
}

/* As in the game, a surface whose page is not there is lit by its vertices. */
static void find_pages(clv_level *level) {
    clv_light_pages *pages = &level->light_pages;
    pages->count = level->surfaces.page_rgb.count / PAGE_BYTES;
    pages->size = pages->count ? CLV_Q3_PAGE_SIZE : 0;
    uint32_t used = 0;
    bool uses_odd = false;
    CLV_EACH (clv_draw_surface, surface, level->surfaces.all) {
        if (surface->light_page != CLV_NONE &&
            surface->light_page >= (pages->size ? pages->count : MAX_EXTERNAL_PAGES)) {
            surface->light_page = CLV_NONE;
            surface->vertex_lit = true;
            level->light_kinds |= CLV_LIGHT_MISFIT;
        }
        if (surface->vertex_lit) level->light_kinds |= CLV_LIGHT_VERTEX | CLV_LIGHT_COLOURED;
        if (surface->light_page == CLV_NONE) continue;
        if (surface->light_page >= used) used = surface->light_page + 1;
        uses_odd |= surface->light_page % 2;
    }
    if (!used) return;
    pages->deluxe = !uses_odd && is_deluxe(level, used - 1);
    if (!pages->size) pages->count = used + pages->deluxe;
    level->light_kinds |= CLV_LIGHT_COLOURED | (pages->size ? 0 : CLV_LIGHT_EXTERNAL) |
                          (pages->deluxe ? CLV_LIGHT_DIRECTIONS : 0);
}

/* The points at whole steps within the world's box. False where they are not `count`. */
static bool lay_out_grid(const clv_level *level, size_t count, clv_grid_shape *shape) {
    float steps[3] = {64, 64, 128};
    clv_entity_numbers(level, 0, "gridsize", steps, 3);
    const clv_bounds world = clv_widen_box(CLV_Q3_RECORD(level, CLV_Q3_MODELS, clv_q3_model, 0).bounds);
    clv_vec origin;
    double points = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(steps[axis] > 0)) return false;
        const double low = ceil(world.min.at[axis] / steps[axis]),
                     size = floor(world.max.at[axis] / steps[axis]) - low + 1;
        origin.at[axis] = low * steps[axis];
        if (!(size >= 1 && size <= (double)count && fabs(origin.at[axis]) <= CLV_WORLD_LIMIT)) return false;
        shape->size[axis] = (uint32_t)size;
        points *= size;
    }
    shape->step = (clv_vec3){steps[0], steps[1], steps[2]};
    shape->origin = clv_narrow(origin);
    return points == (double)count;
}

static void read_grid(clv_level *level) {
    const clv_span lump = clv_lump_bytes(level->format_data, CLV_Q3_LIGHT_GRID);
    const clv_table_layout samples = {"light grid", CLV_IN_LEVEL(light_grid.samples), NULL};
    const size_t count = lump.size / sizeof(clv_dense_grid_point);
    clv_grid_shape shape = {.root = CLV_GRID_MISSING};
    if (!lump.size) return;
    if (lump.size % sizeof(clv_dense_grid_point) || !lay_out_grid(level, count, &shape))
        level->light_kinds |= CLV_LIGHT_MISFIT;
    else if (clv_table_decode(level, &samples, false, lump.data, (uint32_t)count))
        CLV_PUSH(&level->arena, level->light_grid.shape, shape);
}

bool clv_q3_read_light(clv_level *level, clv_error *error) {
    if (!clv_lump_decode(level, level->format_data, &clv_q3_shape, CLV_Q3_LIGHTMAPS)) return false;
    if (level->surfaces.page_rgb.count % PAGE_BYTES)
        return CLV_BAD_INPUT(error, level->name, 0,
                             "the file is damaged: its lightmaps lump is not a whole number of pages");
    find_pages(level);
    read_grid(level);
    return true;
}
