find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)

add_library(cleave_compiler STATIC
    support/backup.c support/batches.c support/cache_entry.c support/context.c support/encoding.c
    support/glb.c support/glob.c support/jobs.c support/phases.c
    support/png_writer.c
    game/brush_rules.c game/half_life.c game/miptex_names.c game/quake2.c
    game/brush_kind.c game/entity_text.c game/games.c game/key_table.c game/keys.c game/later_keys.c game/quake.c
    assets/image.c assets/paks.c assets/palette.c assets/texture_search.c $<TARGET_OBJECTS:cleave_readers>
    scene/texture_checks.c scene/texture_set.c scene/wad_key.c
    source/mesh/add.c source/mesh/convex_solids.c source/mesh/fill_outlines.c source/mesh/flats.c
    source/mesh/overlaps.c source/mesh/shell_roles.c source/mesh/shell_tjunctions.c
    source/mesh/shells.c source/mesh/texturing.c source/mesh/welder.c source/mesh/finishes.c
    source/model/entities.c source/model/lamps.c source/model/objects.c source/model/read_mesh.c
    source/map/brush.c source/map/external.c source/map/layers.c source/map/light_groups.c source/map/misc_mesh.c
    source/map/game_checks.c source/map/text/kept_brushes.c source/map/models.c
    source/map/omissions.c source/map/text/parser.c source/map/text/projection.c source/map/read_map.c source/map/regions.c
    source/read_scene.c
    tree/csg/csg.c tree/csg/facet.c tree/csg/merge.c tree/csg/planes.c tree/csg/solids.c
    tree/bsp/areas.c tree/bsp/clusters.c tree/bsp/hull_closure.c tree/bsp/partition.c tree/bsp/portals.c tree/bsp/prune.c
    tree/bsp/split_rules.c
    tree/bsp/splitter.c tree/bsp/tree.c tree/bsp/wedges.c
    tree/fill/cell_graph.c tree/fill/cracks.c tree/fill/leak_gap.c tree/fill/leak_path.c tree/fill/leak_report.c
    tree/fill/outside_fill.c
    tree/faces/closure.c tree/faces/drape.c tree/faces/faces.c tree/faces/marksurfaces.c
    tree/faces/sewn_outline.c tree/faces/subdivide.c tree/faces/tjunctions.c
    tree/emit/clip_nodes.c tree/emit/emit.c tree/emit/emit_brushes.c tree/emit/emit_collision.c
    tree/emit/leaf_solids.c tree/emit/plane_table.c
    vis/portals/prt_fit.c vis/portals/prt_read.c vis/portals/prt_write.c
    vis/methods/methods.c vis/methods/portal_flow.c vis/methods/sampler.c vis/methods/vis_graph.c
    vis/ambient.c vis/hearing.c vis/needles.c vis/reuse.c vis/vis.c
    light/setup/dice.c light/setup/key_values.c light/setup/lit_faces.c light/setup/neighbours.c
    light/setup/pictures.c light/setup/settings.c light/setup/styles.c
    light/sources/lamps.c light/sources/reader.c light/sources/sources.c light/sources/suns.c
    light/sources/clusters.c light/sources/lamp_extras.c light/sources/nudge.c light/sources/surface_lights.c
    light/sources/area_lights.c light/sources/lamp_trees.c light/sources/sheets.c
    light/rays/bare_solid.c light/rays/casters.c
    light/games/games.c light/games/half_life.c light/games/half_life_lamps.c light/games/quake2.c
    light/games/rad_files.c light/games/texture_lights.c
    light/light.c light/lumps.c light/reuse.c light/tints.c light/workload.c
    light/grid/grid_store.c light/grid/open_points.c light/lamp_info.c light/layout.c light/resample.c
    limits/engine_limits.c limits/live_entities.c limits/packed_light.c
    furnish/auto_entities.c furnish/spaces.c
    pipeline/area_report.c
    pipeline/cache.c pipeline/compile.c pipeline/detail_advice.c pipeline/entities_file.c
    pipeline/geometry.c pipeline/light_file.c pipeline/light_textures.c pipeline/model_build.c pipeline/placement.c pipeline/side_files.c
    pipeline/texinfo_file.c pipeline/vis_file.c
    measure/eyes.c measure/level_portals.c measure/measure.c measure/polygons.c measure/pvs_groups.c
    verify/brush_set.c verify/inspection.c verify/verify.c verify/verify_faces.c verify/verify_leaves.c
    verify/verify_portals.c verify/verify_pvs.c verify/verify_solids.c verify/verify_surfaces.c
    verify/verify_engines.c verify/verify_tjunctions.c
    plot/canvas.c plot/canvas_png.c plot/chart.c plot/heading.c plot/plot.c plot/plot_matrix.c plot/plot_plan.c
    plot/plot_text.c
    clash/climb.c clash/depth.c clash/interior.c clash/job.c clash/map_clashes.c clash/mesh_clashes.c
    clash/models.c clash/parts.c clash/rules.c clash/sets.c
    review/earlier.c review/history.c review/items.c review/ledger.c review/review.c
    reports/bcf.c reports/film.c reports/html.c reports/json.c reports/markup.c reports/no_zip_writer.c
    reports/save.c reports/shots.c
    export/bake.c export/export.c export/gltf.c export/light.c export/obj.c export/picture.c export/pieces.c
    generate/caves.c generate/draft.c generate/generate.c generate/grids.c generate/labyrinth.c generate/rooms.c)
if(WIN32)
    target_sources(cleave_compiler PRIVATE ../runtime/platform/windows_encoding.c ../runtime/platform/windows_loading.c
        ../runtime/platform/windows_running.c)
else()
    find_package(Iconv REQUIRED)
    target_sources(cleave_compiler PRIVATE ../runtime/platform/posix_encoding.c ../runtime/platform/posix_loading.c
        ../runtime/platform/posix_running.c)
    target_link_libraries(cleave_compiler PRIVATE $<BUILD_INTERFACE:Iconv::Iconv>)
endif()
if(CLEAVE_DATA) # which has found minizip
    target_sources(cleave_compiler PRIVATE reports/zip_writer.c)
    target_link_libraries(cleave_compiler PRIVATE $<BUILD_INTERFACE:PkgConfig::MINIZIP>)
    set_property(SOURCE reports/no_zip_writer.c APPEND PROPERTY COMPILE_DEFINITIONS CLV_HAS_MINIZIP)
endif()
add_library(cleave::compiler ALIAS cleave_compiler)
target_include_directories(cleave_compiler PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(cleave_compiler PUBLIC cleave::runtime
    PRIVATE "$<BUILD_INTERFACE:cleave_internals;PkgConfig::JANSSON;PkgConfig::PICTURES>" ${CMAKE_DL_LIBS})
target_include_directories(cleave_compiler SYSTEM PRIVATE ${STB_INCLUDE_DIR})
# These compile a header-only library of stb's, and use only part of it.
set_property(SOURCE assets/image.c plot/canvas_png.c support/png_writer.c
    APPEND PROPERTY COMPILE_OPTIONS -Wno-unused-function)
# stb's JPEG writer shifts bits out of the top of an int.
set_property(SOURCE support/png_writer.c APPEND PROPERTY COMPILE_OPTIONS -fwrapv -fno-sanitize=shift-base)
cleave_wide_sources(cleave_compiler
    tree/bsp/tally.c
    vis/flow/beams.c vis/flow/bound.c vis/flow/graph.c vis/flow/opening.c vis/flow/sight_lines.c vis/flow/solve.c
    vis/flow/window.c
    light/bake/views.c light/grid/bounced_points.c
    light/grid/grid.c light/grid/point_tiles.c light/grid/refine.c
    light/rays/fans.c light/rays/rays.c light/rays/veils.c
    light/bake/buried.c light/bake/minimum.c light/bake/tinted_light.c
    light/bake/workers.c light/bake/buffer.c light/bake/direct.c
    light/bake/dirt.c light/bake/encode.c light/bake/filter.c light/bake/lamp_light.c
    light/bake/samples.c light/bake/sun_light.c light/bake/tile_work.c
    light/bounce/bright_patches.c light/bounce/interpolate.c light/bounce/middles.c light/bounce/patches.c
    light/bounce/probe_links.c
    light/bounce/probe_rays.c light/bounce/probes.c light/bounce/solve.c
    light/bake_level.c)
target_compile_options(cleave_compiler PRIVATE -Wno-psabi)
cleave_warnings(cleave_compiler)
add_subdirectory(source/import)

if(CLEAVE_OPENMP)
    find_package(OpenMP REQUIRED COMPONENTS C)
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        execute_process(COMMAND ${CMAKE_C_COMPILER} -v ERROR_VARIABLE about_gcc)
        if(about_gcc MATCHES "Thread model: win32")
            message(FATAL_ERROR "With this GCC's win32 threads, a program can hang at its end once a thread that "
                "used OpenMP has finished. Use the GCC with posix threads, or -DCLEAVE_OPENMP=OFF.")
        endif()
    endif()
    target_sources(cleave_compiler PRIVATE support/jobs_openmp.c)
    target_link_libraries(cleave_compiler PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_C>)
else()
    message(STATUS "Without OpenMP: this build compiles maps on one thread")
    target_sources(cleave_compiler PRIVATE support/jobs_serial.c)
endif()
