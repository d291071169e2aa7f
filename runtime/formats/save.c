/* From a level to a file of its format, and what that file will hold. */
#include "formats/save.h"

#include "base/error.h"
#include "formats/common/format.h"
#include "formats/common/light_lumps.h"
#include "formats/common/lit_file.h"

static bool write_pieces(const clv_level *level, clv_file_writer *out, const char *path, clv_save_terms terms,
                         clv_error *error) {
    CLV_ARRAY(clv_new_file) files = {0};
    CLV_PUSH(&out->arena, files, (clv_new_file){path, out->pieces.at, out->pieces.count});
    clv_new_file light[CLV_LIGHT_FILES];
    if (terms.with_lit) clv_light_files_of(&out->arena, level, path, light);
    for (size_t i = 0; terms.with_lit && i < CLV_LIGHT_FILES; i++) CLV_PUSH(&out->arena, files, light[i]);
    for (size_t i = 0; i < terms.companion_count; i++) CLV_PUSH(&out->arena, files, terms.companions[i]);
    if (out->arena.exhausted) return CLV_OUT_OF_MEMORY(error, path);
    if (out->size >= INT32_MAX)
        return CLV_BAD_INPUT(error, path, 0, "the level is over the format's limit of 2 GiB");
    return clv_write_set(files.at, files.count, terms.stamp, error);
}

bool clv_level_write(const clv_level *level, const char *path, clv_save_terms terms, clv_error *error) {
    clv_file_writer out = {0};
    const bool done =
        level->format->write(level, &out, error) && write_pieces(level, &out, path, terms, error);
    clv_arena_free(&out.arena);
    return done;
}

bool clv_level_save(const clv_level *level, const char *path, clv_error *error) {
    return clv_level_write(level, path, (clv_save_terms){0}, error);
}

static uint32_t count_patches(const clv_level *level) {
    uint32_t count = 0;
    CLV_EACH (const clv_draw_surface, surface, level->surfaces.all) count += surface->kind == CLV_DRAW_PATCH;
    return count;
}

clv_level_info clv_level_describe(const clv_level *level) {
    clv_level_info info = {
        .format = clv_saves_extended(level) ? level->format->extended_name : level->format->name,
        .entities = level->entities.count,
        .models = level->models.count,
        .planes = level->planes.count,
        .nodes = level->nodes.count,
        .leaves = level->leaves.count,
        .clip_nodes = level->clip_nodes.count,
        .faces = level->faces.count,
        .leaf_faces = level->marksurfaces.count,
        .vertices = level->vertices.count,
        .edges = level->format->count_edges(level),
        .textures = level->materials.count,
        .texture_mappings = level->mappings.count,
        .clusters = level->solid_by_brushes ? level->cluster_count : clv_cluster_count(&level->graph),
        .portals = level->graph.portals.count,
        .brushes = level->collision_derived ? level->plane_brushes.count : level->collision.brushes.count,
        .pvs_bytes = level->pvs.count,
        .light_samples = level->light.count + level->surfaces.page_rgb.count / 3,
        .has_palette = level->palette.count > 0,
        .light_kinds = clv_light_kinds(level) | level->light_kinds,
        .light_grid_points = level->light_grid.points.count + level->light_grid.samples.count,
        .areas = level->area_count,
        .area_portals = level->area_portals.count,
        .phs_bytes = level->phs.count,
        .draw_surfaces = level->surfaces.all.count,
        .patches = count_patches(level),
        .light_pages = level->light_pages.count,
        .fogs = level->surfaces.fogs.count,
        .brush_sides = level->collision_derived ? level->brush_planes.count : level->collision.sides.count,
        .entity_bytes = (uint32_t)level->entity_text.size,
    };
    if (level->format->describe) level->format->describe(level, &info);
    return info;
}
