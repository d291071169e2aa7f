#include "limits/engine_limits.h"

#include "base/text.h"
#include "level/level.h"
#include "limits/live_entities.h"
#include "limits/packed_light.h"

#include <cleave/engines.h>

#include <stddef.h>
#include <string.h>

/* All that any game's limits are held against. A member's name is its limit's. */
typedef struct {
    uint32_t live_entities, static_entities, entity_bytes, farthest_coordinate;
    uint32_t models, planes, nodes, leaves, clip_nodes, faces, leaf_faces, vertices, edges;
    uint32_t textures, texture_mappings;
    uint32_t world_leaves, world_faces, light_pages, widest_lightmap;
    uint32_t brushes, brush_sides, leaf_brushes, areas, area_portals, visibility_bytes;
    uint32_t planar_vertices, surface_vertices, surface_indices;
} level_counts;

typedef struct {
    const char *name;
    size_t offset; /* in level_counts */
    uint32_t most[CLV_MOST_ENGINES];
    const char *what, *remedy; /* for a warning */
} limit_row;

#define COUNT(member) #member, offsetof(level_counts, member)

#define FEWER_BRUSHES "simplify the brushes, or part the map in two"
#define FEWER_FACES                                                                                          \
    "enlarge the textures' scales, hide the faces that no player sees, or simplify the brushes"
#define FEWER_MODELS "join brush entities that do the same, and make detail of those that do nothing"
#define FEWER_MAPPINGS "give more faces the same texture and alignment"
#define FEWER_CLUSTERS "make detail of the brushes that block no sight"
#define NEARER "players and entities cannot go further, so move the map or keep them from there"

/* ---- Quake: the most that two engines allow in a BSP29 file, and that the BSP2 format can number ---- */

static const limit_row quake_limits[] = {
    {COUNT(live_entities), .most = {600, 32000, CLV_NO_LIMIT}},
    {COUNT(static_entities), .most = {128, 4096, CLV_NO_LIMIT}},
    {COUNT(models), .most = {256, 4096, CLV_NO_LIMIT}},
    {COUNT(planes), .most = {32767, CLV_NO_LIMIT, INT32_MAX}},
    {COUNT(nodes), .most = {32767, 32767, INT32_MAX}},
    {COUNT(leaves), .most = {8192, 32767, INT32_MAX}},
    {COUNT(clip_nodes), .most = {32767, 65520, INT32_MAX}},
    {COUNT(faces), .most = {32767, 65535, INT32_MAX}},
    {COUNT(leaf_faces), .most = {32767, 65535, INT32_MAX}},
    {COUNT(vertices), .most = {65535, 65535, INT32_MAX}},
    {COUNT(texture_mappings), .most = {32767, 32767, INT32_MAX}},
    {COUNT(farthest_coordinate), .most = {4096, 32767, CLV_NO_LIMIT}},
    {0},
};

/* ---- Half-Life ---- */

static const limit_row half_life_limits[] = {
    {COUNT(live_entities),
     {1200},
     "entities in play",
     "remove some, or raise \"edicts\" in the mod's liblist.gam"},
    {COUNT(models), {512}, "brush models", FEWER_MODELS},
    {COUNT(planes), {32768}, "planes", FEWER_BRUSHES},
    {COUNT(nodes), {32767}, "nodes", FEWER_BRUSHES},
    {COUNT(leaves), {32760}, "leaves", FEWER_BRUSHES},
    {COUNT(clip_nodes),
     {32767},
     "clip nodes",
     "cover intricate shapes with CLIP brushes, or give them zhlt_noclip"},
    {COUNT(faces), {65535}, "faces", FEWER_FACES},
    {COUNT(leaf_faces), {65535}, "faces listed in leaves", FEWER_FACES},
    {COUNT(vertices), {65535}, "vertices", FEWER_FACES},
    {COUNT(edges), {256000}, "edges", FEWER_FACES},
    {COUNT(textures), {4096}, "textures", "use fewer"},
    {COUNT(texture_mappings), {32767}, "texture alignments", FEWER_MAPPINGS},
    {COUNT(world_leaves),
     {8192},
     "leaves in the world",
     "make a func_wall of intricate brushes, or simplify them"},
    {COUNT(world_faces), {32768}, "faces in the world", FEWER_FACES},
    {COUNT(light_pages),
     {64},
     "lightmap pages",
     "enlarge those textures' scales, since twice the scale takes a quarter of the room, or put NULL on the "
     "faces that no player sees"},
    {COUNT(widest_lightmap), {17}, "luxels along one face", "enlarge its texture's scale"},
    {COUNT(farthest_coordinate), {4096}, "units from the origin to its edge", NEARER},
    {0},
};

static void count_for_half_life(const clv_level *level, level_counts *counts) {
    const clv_packed_light packed = clv_pack_light_as_goldsrc(level);
    counts->light_pages = packed.pages;
    counts->widest_lightmap = packed.widest;
    counts->world_leaves = clv_world_leaves(level);
    counts->world_faces = level->models.at[0].faces.count;
}

/* ---- Quake 2 ---- */

static const limit_row quake2_limits[] = {
    {COUNT(live_entities), {1024}, "entities in play", "remove some"},
    {COUNT(models), {256}, "brush models", FEWER_MODELS},
    {COUNT(planes), {65536}, "planes", FEWER_BRUSHES},
    {COUNT(nodes), {65536}, "nodes", FEWER_BRUSHES},
    {COUNT(leaves), {65536}, "leaves", FEWER_BRUSHES},
    {COUNT(faces), {65536}, "faces", FEWER_FACES},
    {COUNT(leaf_faces), {65536}, "faces listed in leaves", FEWER_FACES},
    {COUNT(vertices), {65536}, "vertices", FEWER_FACES},
    {COUNT(texture_mappings), {8192}, "texture alignments", FEWER_MAPPINGS},
    {COUNT(brushes), {8192}, "brushes", FEWER_BRUSHES},
    {COUNT(brush_sides), {65536}, "sides of brushes", FEWER_BRUSHES},
    {COUNT(leaf_brushes), {65536}, "brushes listed in leaves", FEWER_BRUSHES},
    {COUNT(areas), {256}, "areas", "remove some area portals"},
    {COUNT(area_portals), {512}, "area portals", "remove some"},
    {COUNT(visibility_bytes), {1 << 20}, "bytes of PVS and PHS", FEWER_CLUSTERS},
    {COUNT(entity_bytes), {1 << 18}, "bytes of entities", "remove some entities or keys"},
    {COUNT(farthest_coordinate), {4096}, "units from the origin to its edge", NEARER},
    {0},
};

/* A compiled level has no text until it is saved. */
static uint32_t bytes_of_entities(const clv_level *level) {
    size_t bytes = 1;
    for (uint32_t entity = 0; entity < level->entities.count; entity++) {
        bytes += strlen("{\n}\n");
        const char *key = NULL;
        for (uint32_t i = 0; (key = clv_entity_key(level, entity, i)); i++)
            bytes += strlen(key) + strlen(clv_entity_value_at(level, entity, i)) + strlen("\"\" \"\"\n");
    }
    return (uint32_t)bytes;
}

static void count_for_quake2(const clv_level *level, level_counts *counts) {
    const uint32_t row_offsets = level->pvs.count ? 4 + 8 * level->cluster_count : 0;
    counts->visibility_bytes = row_offsets + level->pvs.count + level->phs.count;
    if (!counts->entity_bytes) counts->entity_bytes = bytes_of_entities(level);
}

/* ---- Quake 3 ---- */

static const limit_row quake3_limits[] = {
    {COUNT(models), .most = {256}},
    {COUNT(areas), .most = {256}},
    {COUNT(planar_vertices), .most = {64}},
    {COUNT(surface_vertices), .most = {1000}},
    {COUNT(surface_indices), .most = {6000}},
    {COUNT(farthest_coordinate), .most = {CLV_NO_LIMIT}},
    {0},
};

static void raise_to(uint32_t *most, uint32_t count) {
    if (*most < count) *most = count;
}

/* The most in one surface. A patch's are the engine's own affair. */
static void count_for_quake3(const clv_level *level, level_counts *counts) {
    for (uint32_t i = 0; i < level->surfaces.all.count; i++) {
        const clv_draw_surface_info surface = clv_level_draw_surface(level, i);
        if (surface.kind == CLV_DRAW_PATCH) continue;
        if (surface.kind == CLV_DRAW_PLANAR) raise_to(&counts->planar_vertices, surface.vertex_count);
        raise_to(&counts->surface_vertices, surface.vertex_count);
        raise_to(&counts->surface_indices, 3 * surface.face_count);
    }
}

/* ---- any game ---- */

static const struct {
    clv_engine engines[CLV_MOST_ENGINES];
    const limit_row *limits; /* up to one with no name */
    void (*add_counts)(const clv_level *level, level_counts *counts);
} games[] = {
    [CLV_DIALECT_QUAKE] = {{{"original", "original engine"}, {"quakespasm", "QuakeSpasm"}, {"bsp2", "BSP2"}},
                           quake_limits,
                           NULL},
    [CLV_DIALECT_HALF_LIFE] = {{{"goldsrc", "GoldSrc"}}, half_life_limits, count_for_half_life},
    [CLV_DIALECT_QUAKE2] = {{{"yamagi", "Yamagi Quake II"}}, quake2_limits, count_for_quake2},
    [CLV_DIALECT_QUAKE3] = {{{"ioquake3", "ioquake3"}}, quake3_limits, count_for_quake3},
};

static uint32_t farthest_from_origin(clv_box bounds) {
    const float farthest = fmaxf(-fminf(fminf(bounds.min.x, bounds.min.y), bounds.min.z),
                                 fmaxf(fmaxf(bounds.max.x, bounds.max.y), bounds.max.z));
    return (uint32_t)fminf(fmaxf(ceilf(farthest), 0), 1e9f);
}

static level_counts count_all(const clv_level *level) {
    const clv_level_info info = clv_level_describe(level);
    const clv_spawned_entities spawned = clv_count_spawned_entities(level);
    level_counts counts = {
        .live_entities = spawned.live,
        .static_entities = spawned.statics,
        .entity_bytes = info.entity_bytes,
        .farthest_coordinate = farthest_from_origin(clv_level_model(level, 0).bounds),
        .models = info.models,
        .planes = info.planes,
        .nodes = info.nodes,
        .leaves = info.leaves,
        .clip_nodes = info.clip_nodes,
        .faces = info.faces,
        .leaf_faces = info.leaf_faces,
        .vertices = info.vertices,
        .edges = info.edges,
        .textures = info.textures,
        .texture_mappings = info.texture_mappings,
        .brushes = info.brushes,
        .brush_sides = info.brush_sides,
        .leaf_brushes = info.leaf_brushes,
        .areas = info.areas,
        .area_portals = info.area_portals,
    };
    if (games[level->dialect].add_counts) games[level->dialect].add_counts(level, &counts);
    return counts;
}

static uint32_t count_of(const level_counts *counts, const limit_row *row) {
    uint32_t count = 0;
    memcpy(&count, (const char *)counts + row->offset, sizeof count);
    return count;
}

clv_engine clv_game_engine(clv_dialect game, uint32_t engine) {
    const bool exists = (size_t)game < CLV_COUNT_OF(games) && engine < CLV_MOST_ENGINES;
    return exists ? games[game].engines[engine] : (clv_engine){0};
}

uint32_t clv_level_limits(const clv_level *level, clv_limit *limits, uint32_t capacity) {
    const limit_row *rows = games[level->dialect].limits;
    const level_counts counts = capacity ? count_all(level) : (level_counts){0};
    uint32_t count = 0;
    for (; rows[count].name; count++) {
        if (count >= capacity) continue;
        limits[count] = (clv_limit){.name = rows[count].name, .count = count_of(&counts, &rows[count])};
        memcpy(limits[count].most, rows[count].most, sizeof rows[count].most);
    }
    return count;
}

/* ---- warnings ---- */

static void warn_of_light_pages(const clv_level *level, const limit_row *row, uint32_t pages,
                                clv_context *context) {
    enum { MOST_NAMED = 5 };
    clv_light_cost costs[MOST_NAMED] = {0};
    const uint32_t count = clv_level_light_costs(level, costs, MOST_NAMED);
    clv_arena scratch = {0};
    clv_bytes named = {0};
    for (uint32_t i = 0; i < count; i++)
        clv_text_append(&scratch, &named, "%s%.64s (%.1f)", i ? ", " : "; the costliest textures are ",
                        clv_level_texture(level, costs[i].texture).name, costs[i].pages);
    clv_warn(context, (clv_place){costs[0].source_line, NULL}, row->remedy,
             "the level needs %s%u %s, and GoldSrc stops at %u with \"AllocBlock: full\"%s",
             pages == CLV_MOST_PAGES_TRIED ? "at least " : "", pages, row->what, row->most[0],
             named.count && !scratch.exhausted ? (const char *)named.at : "");
    clv_arena_free(&scratch);
}

void clv_warn_of_limits(const clv_level *level, clv_context *context) {
    /* Whoever asks for QBSP has an engine with other limits. */
    if (!games[level->dialect].limits->what ||
        (level->dialect == CLV_DIALECT_QUAKE2 && level->prefers_extended))
        return;
    const level_counts counts = count_all(level);
    for (const limit_row *row = games[level->dialect].limits; row->name; row++) {
        const uint32_t count = count_of(&counts, row);
        if (count <= row->most[0]) continue;
        if (row->offset == offsetof(level_counts, light_pages))
            warn_of_light_pages(level, row, count, context);
        else
            clv_warn(context, (clv_place){0}, row->remedy, "the level has %u %s, and %s allows %u", count,
                     row->what, games[level->dialect].engines[0].title, row->most[0]);
    }
}
