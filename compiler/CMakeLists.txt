find_package(OpenMP REQUIRED COMPONENTS C)

add_library(cleave_compiler STATIC
    compile.c report.c
    source/archive.c source/brush.c source/map.c source/palette.c source/projection.c source/scene.c
    source/textures.c
    tree/assemble.c tree/assemble_collision.c tree/csg.c tree/faces.c tree/facet.c tree/hull.c
    tree/leak.c tree/planes.c tree/portals.c tree/solids.c tree/splitter.c tree/survey.c tree/tree.c
    tree/weld.c
    vis/portal_file.c vis/vis.c)
add_library(cleave::compiler ALIAS cleave_compiler)
target_include_directories(cleave_compiler PUBLIC include PRIVATE .)
target_link_libraries(cleave_compiler PUBLIC cleave::runtime PRIVATE cleave_internals OpenMP::OpenMP_C)
cleave_wide_sources(cleave_compiler tree/tally.c vis/beams.c vis/bound.c vis/graph.c vis/rays.c vis/solve.c)
cleave_warnings(cleave_compiler)
