#include "cli/commands/engine_limits.h"

#include "cli/commands/live_entities.h"

static void add_count(json_t *report, const char *name, json_int_t count) {
    json_object_set_new(report, name, json_integer(count));
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* ---- Quake: the most that two engines allow in a BSP29 file, and that the BSP2 format can number ---- */

static const engine_limit quake_limits[] = {
    {"entities", "live_entities", {600, 32000, NO_LIMIT}},
    {"static_entities", NULL, {128, 4096, NO_LIMIT}},
    {"models", NULL, {256, 4096, NO_LIMIT}},
    {"planes", NULL, {32767, NO_LIMIT, INT32_MAX}},
    {"nodes", NULL, {32767, 32767, INT32_MAX}},
    {"leaves", NULL, {8192, 32767, INT32_MAX}},
    {"clip_nodes", NULL, {32767, 65520, INT32_MAX}},
    {"faces", NULL, {32767, 65535, INT32_MAX}},
    {"leaf_faces", NULL, {32767, 65535, INT32_MAX}},
    {"vertices", NULL, {65535, 65535, INT32_MAX}},
    {"texture_mappings", NULL, {32767, 32767, INT32_MAX}},
    {"farthest_coordinate", NULL, {4096, 32767, NO_LIMIT}},
    {0},
};

static void count_for_quake(json_t *report, const clv_level *level) {
    const entity_counts spawned = count_spawned_entities(level);
    add_count(report, "live_entities", spawned.live);
    add_count(report, "static_entities", spawned.statics);
}

/* ---- Half-Life ---- */

static const engine_limit half_life_limits[] = {
    {"models", NULL, {512}},
    {"planes", NULL, {32768}},
    {"nodes", NULL, {32767}},
    {"clip_nodes", NULL, {32767}},
    {"leaf_faces", NULL, {65535}},
    {"vertices", NULL, {65535}},
    {"texture_mappings", NULL, {32767}},
    {"world_leaves", NULL, {8192}},
    {"world_faces", NULL, {32768}},
    {"light_pages", NULL, {64}},
    {"widest_lightmap", NULL, {17}},
    {0},
};

enum { PAGE_SIZE = 128, MOST_PAGES_TRIED = 256 };

/* How far each column is filled. */
typedef struct {
    uint8_t heights[PAGE_SIZE];
} light_page;

/* The lowest place, and of those the leftmost. The engine never tries the last one along. */
static bool place_lightmap(light_page *page, uint32_t width, uint32_t height) {
    uint32_t lowest = PAGE_SIZE, left = 0;
    for (uint32_t x = 0; x + width < PAGE_SIZE; x++) {
        uint32_t top = 0;
        for (uint32_t i = 0; i < width && top < lowest; i++) top = larger(top, page->heights[x + i]);
        if (top >= lowest) continue;
        lowest = top;
        left = x;
    }
    if (lowest + height > PAGE_SIZE) return false;
    for (uint32_t i = 0; i < width; i++) page->heights[left + i] = (uint8_t)(lowest + height);
    return true;
}

/* The engine packs lightmaps as it loads a level, each into the first page that has room. Far past its limit
 * the count stops. */
static void count_light_pages(json_t *report, const clv_level *level) {
    light_page pages[MOST_PAGES_TRIED] = {0};
    uint32_t used = 0, widest = 0;
    for (uint32_t face = 0, faces = clv_level_describe(level).faces; face < faces; face++) {
        const clv_face_info info = clv_level_face(level, face);
        widest = larger(widest, larger(info.light_width, info.light_height));
        if (!info.light_width || larger(info.light_width, info.light_height) >= PAGE_SIZE ||
            used == MOST_PAGES_TRIED)
            continue;
        uint32_t page = 0;
        while (!place_lightmap(&pages[page], info.light_width, info.light_height)) page++;
        used = larger(used, page + 1);
    }
    add_count(report, "light_pages", used);
    add_count(report, "widest_lightmap", widest);
}

static void count_for_half_life(json_t *report, const clv_level *level) {
    uint32_t world_leaves = 0;
    for (uint32_t leaf = 0, leaves = clv_level_describe(level).leaves; leaf < leaves; leaf++)
        world_leaves += clv_level_leaf(level, leaf).cluster != CLV_NONE;
    add_count(report, "world_leaves", world_leaves);
    add_count(report, "world_faces", clv_level_model(level, 0).face_count);
    count_light_pages(report, level);
}

/* ---- Quake 2 ---- */

static const engine_limit quake2_limits[] = {
    {"models", NULL, {256}},
    {"planes", NULL, {65536}},
    {"nodes", NULL, {65536}},
    {"leaves", NULL, {65536}},
    {"texture_mappings", NULL, {8192}},
    {"brushes", NULL, {8192}},
    {"brush_sides", NULL, {65536}},
    {"leaf_brushes", NULL, {65536}},
    {"areas", NULL, {256}},
    {"area_portals", NULL, {512}},
    {"visibility_bytes", NULL, {1 << 20}},
    {"entity_bytes", NULL, {1 << 18}},
    {"farthest_coordinate", NULL, {4096}},
    {0},
};

static void count_areas(json_t *report, const clv_level_info *info) {
    add_count(report, "brush_sides", info->brush_sides);
    add_count(report, "areas", info->areas);
    add_count(report, "area_portals", info->area_portals);
}

static void count_for_quake2(json_t *report, const clv_level *level) {
    const clv_level_info info = clv_level_describe(level);
    const json_int_t row_offsets = info.pvs_bytes ? 4 + 8 * (json_int_t)info.clusters : 0;
    count_areas(report, &info);
    add_count(report, "leaf_brushes", info.leaf_brushes);
    add_count(report, "phs_bytes", info.phs_bytes);
    add_count(report, "visibility_bytes", row_offsets + info.pvs_bytes + info.phs_bytes);
    add_count(report, "entity_bytes", info.entity_bytes);
}

/* ---- Quake 3 ---- */

static const engine_limit quake3_limits[] = {
    {"models", NULL, {256}},           {"areas", NULL, {256}},
    {"planar_vertices", NULL, {64}},   {"surface_vertices", NULL, {1000}},
    {"surface_indices", NULL, {6000}}, {0},
};

/* The last three are the most in one surface. A patch's are the engine's own affair. */
static void count_for_quake3(json_t *report, const clv_level *level) {
    const clv_level_info info = clv_level_describe(level);
    uint32_t planar = 0, vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < info.draw_surfaces; i++) {
        const clv_draw_surface_info surface = clv_level_draw_surface(level, i);
        if (surface.kind == CLV_DRAW_PATCH) continue;
        if (surface.kind == CLV_DRAW_PLANAR) planar = larger(planar, surface.vertex_count);
        vertices = larger(vertices, surface.vertex_count);
        triangles = larger(triangles, surface.face_count);
    }
    count_areas(report, &info);
    add_count(report, "draw_surfaces", info.draw_surfaces);
    add_count(report, "patches", info.patches);
    add_count(report, "fogs", info.fogs);
    add_count(report, "light_pages", info.light_pages);
    add_count(report, "planar_vertices", planar);
    add_count(report, "surface_vertices", vertices);
    add_count(report, "surface_indices", 3 * (json_int_t)triangles);
}

const game_limits *limits_for(const clv_level *level) {
    static const game_limits games[] = {
        [CLV_DIALECT_QUAKE] = {3,
                               {"original", "quakespasm", "bsp2"},
                               {"original engine", "QuakeSpasm", "BSP2"},
                               quake_limits,
                               count_for_quake},
        [CLV_DIALECT_HALF_LIFE] = {1, {"goldsrc"}, {"GoldSrc"}, half_life_limits, count_for_half_life},
        [CLV_DIALECT_QUAKE2] = {1, {"yamagi"}, {"Yamagi Quake II"}, quake2_limits, count_for_quake2},
        [CLV_DIALECT_QUAKE3] = {1, {"ioquake3"}, {"ioquake3"}, quake3_limits, count_for_quake3},
    };
    return &games[clv_level_conventions(level).dialect];
}
