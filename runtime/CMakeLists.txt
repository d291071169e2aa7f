find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

# base/, geometry/ and level/: shared with the compiler, and public only through include/.
add_library(cleave_core OBJECT
    base/arena.c base/array.c base/error.c base/files.c base/name_set.c base/paths.c base/platform.c base/table.c
    base/text.c base/text_table.c
    geometry/box_index.c geometry/bvh.c geometry/cell.c geometry/polyhedron.c geometry/winding.c
    level/bsp_layout.c level/bsp_read.c level/bsp_write.c level/check.c level/collision.c level/elements.c
    level/entities.c level/finder.c level/leaf_lists.c level/level.c level/lit_file.c level/load.c level/pvs.c
    level/solid_map.c level/surface.c level/texture.c)
target_include_directories(cleave_core PUBLIC include .)
cleave_warnings(cleave_core)

add_library(cleave_runtime STATIC
    collide/climb.c collide/contact.c collide/convex.c collide/depth.c collide/dop.c collide/fit.c collide/hull_trace.c
    collide/interior.c collide/level_hit.c collide/level_trace.c collide/narrow.c collide/octree.c collide/polygon.c
    collide/pose.c collide/probe.c collide/sweep.c collide/trace.c collide/triangle.c collide/trimesh.c
    collide/trimesh_pairs.c collide/trimesh_query.c collide/volume.c collide/way_out.c collide/world.c
    collide/world_ignore.c collide/world_query.c collide/world_touch.c
    move/actor.c move/actor_setup.c move/motion.c move/movers.c move/options.c move/player.c move/push.c move/slide.c
    move/surroundings.c
    view/atmosphere.c view/camera.c view/view.c)
add_library(cleave::runtime ALIAS cleave_runtime)
set_target_properties(cleave_runtime PROPERTIES OUTPUT_NAME cleave)
target_include_directories(cleave_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(cleave_runtime SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(cleave_runtime PRIVATE $<BUILD_INTERFACE:cleave_core> PUBLIC m)
cleave_warnings(cleave_runtime)
cleave_wide_sources(cleave_runtime
    collide/brush_search.c collide/bvh_search.c collide/octree_search.c)

# The private headers, for the compiler, the programs and the tests.
add_library(cleave_internals INTERFACE)
target_include_directories(cleave_internals INTERFACE .)
target_link_libraries(cleave_internals INTERFACE cleave::runtime)

if(CLEAVE_GL)
    add_subdirectory(gl)
endif()
