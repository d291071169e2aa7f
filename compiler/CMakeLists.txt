find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)

add_library(cleave_compiler STATIC
    batches.c cache.c compile.c encoding.c keys.c phases.c png.c report.c
    clash/clash.c clash/map.c clash/meshes.c clash/parts.c clash/rules.c
    export/export.c export/gltf.c export/obj.c
    generate/caves.c generate/draft.c generate/generate.c generate/grids.c generate/labyrinth.c generate/rooms.c
    lab/brush_set.c lab/canvas.c lab/canvas_png.c lab/chart.c lab/eyes.c lab/measure.c lab/plot.c lab/plot_matrix.c
    lab/plot_plan.c lab/plot_text.c lab/polygons.c lab/sight_groups.c lab/space.c lab/verify.c lab/verify_faces.c
    lab/verify_junctions.c lab/verify_leaves.c lab/verify_portals.c lab/verify_pvs.c lab/verify_solids.c
    lab/verify_surfaces.c
    light/casters.c light/dice.c light/key_values.c light/light.c light/light_file.c light/lumps.c light/names.c
    light/patches.c light/reuse.c light/settings.c light/sources.c light/surroundings.c light/texinfo_file.c
    light/workload.c
    source/archive.c source/brush.c source/external.c source/image.c source/layers.c source/light_groups.c source/map.c
    source/names.c source/palette.c source/picture_check.c source/picture_file.c source/projection.c source/scene.c
    source/texture_search.c source/textures.c
    tree/assemble.c tree/assemble_collision.c tree/clusters.c tree/csg.c tree/drape.c tree/faces.c tree/facet.c
    tree/gap.c tree/hull.c tree/leak.c tree/merge.c tree/partition.c tree/placement.c tree/planes.c tree/portals.c
    tree/rooms.c tree/slivers.c tree/solids.c tree/split_rules.c tree/splitter.c tree/stages.c tree/subdivide.c
    tree/survey.c tree/tree.c tree/way_out.c tree/weld.c
    vis/ambient.c vis/portal_file.c vis/portal_write.c vis/vis.c
    vis/methods/methods.c vis/methods/portal_flow.c vis/methods/sampler.c)
add_library(cleave::compiler ALIAS cleave_compiler)
target_include_directories(cleave_compiler PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(cleave_compiler PUBLIC cleave::runtime
    PRIVATE "$<BUILD_INTERFACE:cleave_internals;OpenMP::OpenMP_C;PkgConfig::JANSSON>")
target_include_directories(cleave_compiler SYSTEM PRIVATE ${STB_INCLUDE_DIR})
# In a damaged JPEG, stb_image's sums overflow and it shifts zeros too far. Only the pixels come out wrong.
set_source_files_properties(source/picture_file.c PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
cleave_wide_sources(cleave_compiler
    light/bake.c light/bounce.c light/bounce_filter.c light/buffer.c light/direct.c light/dirt.c light/encode.c
    light/lamps.c light/rays.c light/regions.c light/repair.c light/samples.c light/suns.c
    tree/tally.c
    vis/beams.c vis/bound.c vis/graph.c vis/opening.c vis/rays.c vis/solve.c vis/window.c)
target_compile_options(cleave_compiler PRIVATE -Wno-psabi)
cleave_warnings(cleave_compiler)
add_subdirectory(source/mesh)
