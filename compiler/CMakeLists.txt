find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)

add_library(cleave_compiler STATIC
    batches.c cache.c compile.c keys.c report.c
    generate/caves.c generate/draft.c generate/generate.c generate/grids.c generate/rooms.c
    source/archive.c source/brush.c source/encoding.c source/external.c source/image.c
    source/layers.c source/light_groups.c source/map.c source/palette.c source/projection.c source/scene.c source/shelves.c
    source/textures.c
    tree/assemble.c tree/assemble_collision.c tree/csg.c tree/drape.c tree/faces.c tree/facet.c tree/gap.c tree/hull.c tree/merge.c tree/subdivide.c
    tree/leak.c tree/placement.c tree/planes.c tree/portals.c tree/solids.c tree/split_rules.c tree/splitter.c tree/survey.c
    tree/tree.c tree/way_out.c tree/weld.c
    light/caster_tree.c light/casters.c light/light.c light/names.c light/patches.c light/reuse.c light/settings.c
    light/sources.c light/texinfo_file.c
    vis/ambient.c vis/portal_file.c vis/portal_write.c vis/vis.c)
target_sources(cleave_compiler PRIVATE
    lab/canvas.c lab/canvas_png.c lab/eyes.c lab/measure.c lab/plot.c lab/plot_grids.c lab/plot_plan.c lab/plot_text.c
    lab/yardsticks.c lab/methods.c lab/polygons.c lab/portal_flow.c lab/sampler.c lab/sight_groups.c lab/space.c
    lab/verify.c lab/verify_cells.c lab/verify_faces.c lab/verify_pvs.c lab/verify_solids.c
    lab/verify_surfaces.c)
target_sources(cleave_compiler PRIVATE
    clash/clash.c clash/map.c clash/meshes.c clash/parts.c clash/rules.c
    export/export.c export/gltf.c export/obj.c png.c)
add_library(cleave::compiler ALIAS cleave_compiler)
target_include_directories(cleave_compiler PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(cleave_compiler PUBLIC cleave::runtime
    PRIVATE "$<BUILD_INTERFACE:cleave_internals;OpenMP::OpenMP_C;PkgConfig::JANSSON>")
target_include_directories(cleave_compiler SYSTEM PRIVATE ${STB_INCLUDE_DIR})
cleave_wide_sources(cleave_compiler tree/tally.c vis/beams.c vis/bound.c vis/graph.c vis/rays.c vis/solve.c
    light/bounce.c light/develop.c light/direct.c light/layout.c light/paint.c light/rays.c light/regions.c
    light/samples.c light/spread.c)
target_compile_options(cleave_compiler PRIVATE -Wno-psabi)
cleave_warnings(cleave_compiler)
add_subdirectory(source/mesh)
