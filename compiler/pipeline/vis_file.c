/* Replaces the PVS of a finished .bsp, in place. */
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "formats/load.h"
#include "formats/save.h"
#include "level/pvs.h"
#include "pipeline/cache.h"
#include "pipeline/texinfo_file.h"
#include "vis/portals/prt_read.h"
#include "vis/vis.h"

#define USE_THEIRS "use the game's own vis if the level needs it"

static bool find_portals(clv_level *level, const char *bsp_path, clv_portal_graph *graph,
                         const clv_context *context) {
    if (context->options->portal_file)
        return clv_portal_file_read(&level->arena, context->options->portal_file, level, graph,
                                    context->error);
    *graph = level->graph;
    if (graph->leaf_clusters.count) return true;
    const char *path = clv_with_extension(&level->arena, bsp_path, ".prt");
    if (!path) return CLV_NO_MEMORY(context);
    if (!clv_is_file(path))
        return CLV_REFUSE(context, 0,
                          "the level has no portals and there is no %s; a map that leaks has neither", path);
    return clv_portal_file_read(&level->arena, path, level, graph, context->error);
}

/* Another compiler's qbsp says beside the level which brushes make no sound. That is not saved in it. */
static bool compute_pvs(clv_level *level, const clv_portal_graph *graph, clv_context *context) {
    const clv_light_groups own = level->light_groups;
    if (clv_leaves_name_clusters(level) && clv_cluster_count(graph) > level->cluster_count)
        level->cluster_count = clv_cluster_count(graph);
    const bool done = (level->dialect != CLV_DIALECT_QUAKE || level->elements.count || own.of_mapping.count ||
                       clv_texinfo_file_read(level, context->file, &level->light_groups, context->error)) &&
                      clv_compute_pvs(level, graph, clv_cached_pvs(context->options), context);
    level->light_groups = own;
    return done;
}

/* Half-Life's tools let a mapper show a whole level to the camera that takes its overview, and more. */
static void apply_half_life_entities(clv_level *level, clv_context *context) {
    CLV_EACH (const clv_entity, entity, level->entities) {
        const char *classname = clv_classname(entity);
        const bool is_overview = clv_same_name(classname, "info_overview_point");
        clv_vec origin;
        if (!clv_entity_origin(entity, &origin)) continue;
        if (is_overview && clv_key_number(entity, "reverse", 0) == 0)
            level->leaves.at[clv_level_leaf_at(level, clv_narrow(origin))].pvs_row = CLV_NONE;
        else if (is_overview || clv_same_name(classname, "info_portal"))
            clv_warn(context, (clv_place){0, &origin}, USE_THEIRS,
                     "Cleave does not add what this %s asks to the PVS", classname);
    }
}

static void warn_of_bot_file(clv_level *level, clv_context *context) {
    const char *path = clv_with_extension(&level->arena, context->file, ".aas");
    if (path && clv_is_file(path))
        clv_warn(context, (clv_place){0}, "make it again with bspc",
                 "%s has the checksum of the level as it was, and the engine refuses it once that differs",
                 path);
}

bool clv_vis_file(const char *bsp_path, const clv_compile_options *options, clv_error *error) {
    clv_context context = clv_context_start(options, bsp_path, error);
    const clv_save_terms terms = {.stamp = clv_file_stamp(bsp_path)};
    clv_level *level = clv_level_read(bsp_path, error);
    clv_portal_graph graph = {0};
    bool done = level && (options->vis == CLV_VIS_NONE || find_portals(level, bsp_path, &graph, &context)) &&
                compute_pvs(level, &graph, &context);
    if (done && level->dialect == CLV_DIALECT_HALF_LIFE) apply_half_life_entities(level, &context);
    if (done && clv_far_plane_key(level))
        clv_warn(&context, (clv_place){0}, USE_THEIRS,
                 "Cleave ignores %s, and keeps what lies farther off in the PVS", clv_far_plane_key(level));
    done = done && clv_level_write(level, bsp_path, terms, error);
    if (done && level->dialect == CLV_DIALECT_QUAKE3) warn_of_bot_file(level, &context);
    clv_level_free(level);
    return done;
}
