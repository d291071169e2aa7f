/* Vis costs most where many clusters all see each other: a "crowd". A brush is to blame if it shows a side
 * there whose plane is not one of the walls of that space. */
#include "pipeline/detail_advice.h"

#include "base/bits.h"
#include "base/table.h"
#include "base/text.h"
#include "level/pvs.h"

enum {
    CROWD = 500,       /* clusters that a cluster sees */
    LEAST_CROWD = 250, /* clusters that see so many, before it is worth a word */
    LISTED_RUNS = 24,
};

/* A wall has this share of the crowd's surface, and portals in its plane that are small beside it. */
#define WALL_SHARE 0.01
#define WALL_OPENING 0.25

/* The area that lies in one of the level's planes, within the crowd. */
typedef struct {
    double faces, portals;
} plane_use;

typedef struct {
    const clv_level *level;
    clv_arena arena;
    bool *crowded; /* by cluster */
    bool *shown;   /* by face */
    plane_use *planes;
} survey;

static uint32_t find_crowd(survey *look) {
    const clv_level *level = look->level;
    const clv_indices *clusters = &level->graph.leaf_clusters;
    const uint32_t words = level->cluster_count / 64 + 1;
    uint64_t *row = CLV_ZEROED(&look->arena, uint64_t, words),
             *leaders = CLV_ZEROED(&look->arena, uint64_t, words);
    bool *has_leader = CLV_ZEROED(&look->arena, bool, clv_cluster_count(&level->graph));
    if (look->arena.exhausted) return 0;
    for (uint32_t i = 0; i < clusters->count; i++) { /* one leaf stands for each cluster */
        if (clusters->at[i] == CLV_NONE || has_leader[clusters->at[i]]) continue;
        has_leader[clusters->at[i]] = true;
        clv_set_bit(leaders, level->leaves.at[i + 1].cluster);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < clusters->count; i++) {
        if (clusters->at[i] == CLV_NONE || !clv_has_bit(leaders, level->leaves.at[i + 1].cluster)) continue;
        const uint8_t *packed = clv_pvs_row(level, i + 1);
        if (!packed) continue; /* a needle */
        clv_pvs_unpack(packed, (uint8_t *)row, clv_pvs_row_bytes(level));
        uint32_t seen = 0;
        for (uint32_t word = 0; word < words; word++) seen += clv_count_bits(row[word] & leaders[word]);
        look->crowded[clusters->at[i]] = seen >= CROWD / 2; /* with its fringe */
        count += seen >= CROWD;
    }
    return count;
}

static double area_of_face(const clv_level *level, const clv_face *face) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < face->corners.count; i++)
        sum = clv_add(sum,
                      clv_cross(clv_widen(clv_face_vertex(level, face, i)),
                                clv_widen(clv_face_vertex(level, face, clv_next(i, face->corners.count)))));
    return clv_length(sum) / 2;
}

/* Returns the area of them all. */
static double measure_faces(survey *look) {
    const clv_level *level = look->level;
    double total = 0;
    for (uint32_t leaf = 1; leaf <= level->graph.leaf_clusters.count; leaf++) {
        const uint32_t cluster = level->graph.leaf_clusters.at[leaf - 1];
        const clv_range listed = level->leaves.at[leaf].faces;
        for (uint32_t i = 0; cluster != CLV_NONE && look->crowded[cluster] && i < listed.count; i++) {
            const uint32_t face = level->marksurfaces.at[listed.first + i];
            if (look->shown[face]) continue;
            const double area = area_of_face(level, &level->faces.at[face]);
            look->shown[face] = true;
            look->planes[level->faces.at[face].plane].faces += area;
            total += area;
        }
    }
    return total;
}

static uint64_t plane_key(clv_vec3 normal, float dist) {
    return clv_hash_bytes((float[]){normal.x, normal.y, normal.z, dist + 0.0f}, 4 * sizeof(float));
}

static void measure_portals(survey *look) {
    const clv_level *level = look->level;
    clv_table by_value = {0};
    for (uint32_t i = 0; i < level->planes.count; i++)
        clv_table_add(&look->arena, &by_value,
                      plane_key(level->planes.at[i].normal, level->planes.at[i].dist), i);
    CLV_EACH (const clv_portal, portal, level->graph.portals) {
        const uint32_t plane = clv_table_find(&by_value, plane_key(portal->normal, portal->dist));
        if (plane == CLV_NONE || !look->crowded[portal->clusters[0]]) continue;
        const clv_winding *shape = clv_winding_from_floats(
            &look->arena, level->graph.points.at + portal->points.first, portal->points.count);
        if (shape) look->planes[plane].portals += clv_winding_area(shape);
    }
}

/* By element. */
static const bool *find_culprits(survey *look) {
    const clv_level *level = look->level;
    bool *blamed = CLV_ZEROED(&look->arena, bool, level->elements.count);
    look->shown = CLV_ZEROED(&look->arena, bool, level->faces.count);
    look->planes = CLV_ZEROED(&look->arena, plane_use, level->planes.count);
    if (look->arena.exhausted) return NULL;
    const double total = measure_faces(look);
    measure_portals(look);
    for (uint32_t face = 0; face < level->faces.count; face++) {
        const plane_use *use = &look->planes[level->faces.at[face].plane];
        const uint32_t element = level->face_sources.at[face].element;
        if (look->shown[face] && element != CLV_NONE &&
            (use->faces < WALL_SHARE * total || use->portals > WALL_OPENING * use->faces))
            blamed[element] = true;
    }
    return blamed;
}

static bool is_culprit(const clv_scene_brush *brush, const bool *blamed) {
    return brush->kind == CLV_BRUSH_STRUCTURE && !brush->stand_in && !clv_is_too_round(brush) &&
           blamed[brush->element];
}

/* Brushes in a row are given by the lines of the first and the last. */
static void name_culprits(clv_arena *arena, const clv_scene *scene, const bool *blamed, uint32_t clusters,
                          clv_context *context) {
    const clv_scene_brush *brushes = scene->models.at[0].brushes.at;
    const uint32_t count = scene->models.at[0].brushes.count;
    const char *lines = "";
    uint32_t runs = 0, culprits = 0, listed = 0, first_line = 0;
    for (uint32_t i = 0; i < count && lines; i++) {
        if (!is_culprit(&brushes[i], blamed)) continue;
        const uint32_t first = i;
        while (i + 1 < count && is_culprit(&brushes[i + 1], blamed)) i++;
        const uint32_t from = scene->elements.at[brushes[first].element].line,
                       to = scene->elements.at[brushes[i].element].line;
        culprits += i + 1 - first;
        if (!runs) first_line = from;
        if (++runs > LISTED_RUNS) continue;
        listed = culprits;
        lines = clv_text_format(arena, "%s%s%u", lines, runs > 1 ? ", " : "", from);
        if (lines && to != from) lines = clv_text_format(arena, "%s to %u", lines, to);
    }
    if (lines && listed < culprits)
        lines = clv_text_format(arena, "%s, and %u more brushes", lines, culprits - listed);
    if (lines && culprits)
        clv_note(context, first_line,
                 "vis is slow because %u structural brush%s one open space into %u clusters; make them "
                 "func_detail, with plain brushes behind any that seal the map: lines %s",
                 culprits, culprits > 1 ? "es cut" : " cuts", clusters, lines);
}

bool clv_advise_detail(const clv_scene *scene, const clv_level *level, clv_context *context) {
    CLV_EACH (const clv_scene_brush, brush, scene->models.at[0].brushes)
        if (clv_is_too_round(brush))
            clv_note(
                context, scene->elements.at[brush->element].line,
                "a brush of %u sides would make vis slow, so it hides nothing, as if it were func_detail",
                brush->shape.cell.plane_count);
    const uint32_t clusters = clv_cluster_count(&level->graph);
    /* A looser PVS would make any map look crowded. */
    if (context->options->vis != CLV_VIS_FULL || !level->pvs.count || clusters < CROWD) return true;
    survey look = {.level = level};
    look.crowded = CLV_ZEROED(&look.arena, bool, clusters);
    const uint32_t crowd = find_crowd(&look);
    const bool *blamed = crowd >= LEAST_CROWD ? find_culprits(&look) : NULL;
    if (blamed) name_culprits(&look.arena, scene, blamed, crowd, context);
    const bool done = !look.arena.exhausted;
    clv_arena_free(&look.arena);
    return done || CLV_NO_MEMORY(context);
}
