find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

# base/, geometry/ and level/: shared with the compiler, and public only through include/.
add_library(cleave_core OBJECT
    base/arena.c base/array.c base/error.c base/system.c base/table.c base/text.c
    geometry/box_index.c geometry/bvh.c geometry/cell.c geometry/polyhedron.c geometry/winding.c
    level/bsp_layout.c level/bsp_read.c level/bsp_write.c level/check.c level/collision.c
    level/elements.c level/entities.c level/finder.c level/level.c level/pvs.c level/surface.c)
target_include_directories(cleave_core PUBLIC include .)
cleave_warnings(cleave_core)

add_library(cleave_runtime STATIC
    view/atmosphere.c view/camera.c view/view.c)
add_library(cleave::runtime ALIAS cleave_runtime)
set_target_properties(cleave_runtime PROPERTIES OUTPUT_NAME cleave)
target_include_directories(cleave_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(cleave_runtime SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(cleave_runtime PRIVATE $<BUILD_INTERFACE:cleave_core> PUBLIC m)
cleave_warnings(cleave_runtime)
target_sources(cleave_runtime PRIVATE
    collide/climb.c collide/depth.c collide/contact.c collide/convex.c collide/fit.c collide/hull_trace.c collide/level_hit.c
    collide/level_trace.c collide/narrow.c collide/octree.c collide/polygon.c collide/pose.c collide/probe.c
    collide/sweep.c collide/trace.c collide/triangle.c collide/trimesh.c collide/trimesh_query.c
    collide/volume.c collide/way_out.c collide/world.c collide/world_query.c collide/world_touch.c
    move/actor.c move/motion.c move/movers.c move/player.c move/push.c move/slide.c move/walker.c)
cleave_wide_sources(cleave_runtime collide/brush_search.c collide/bvh_search.c collide/octree_search.c)

# The private headers, for the compiler, the programs and the tests.
add_library(cleave_internals INTERFACE)
target_include_directories(cleave_internals INTERFACE .)
target_link_libraries(cleave_internals INTERFACE cleave::runtime)

if(CLEAVE_GL)
    add_subdirectory(gl)
endif()
