find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

add_library(cleave_runtime STATIC
    base/arena.c base/array.c base/error.c base/files.c base/name_table.c base/paths.c base/table.c base/text.c
    geometry/basis.c geometry/box_index.c geometry/bvh.c geometry/cell.c geometry/elementary.c
    geometry/polyhedron.c geometry/winding.c
    level/arrays.c level/check.c level/collision_index.c level/elements.c level/entities.c
    level/contents.c level/conventions.c level/draw_surfaces.c
    level/faces.c level/level.c level/lightmaps.c level/materials.c level/pvs.c level/solid_map.c
    brushes/bevelled.c brushes/clearance.c brushes/derive.c
    formats/common/bspx.c formats/common/cleave_lumps.c formats/common/file_writer.c formats/common/grid_lump.c
    formats/common/light_lumps.c formats/common/lit_file.c formats/common/lump_table.c formats/common/records.c
    formats/common/portal_brushes.c formats/common/rgb_lump.c
    formats/quake/edges.c formats/quake/layout.c formats/quake/miptex.c formats/quake/quake.c formats/quake/read.c
    formats/quake/texture_names.c formats/quake/write.c
    formats/half_life/half_life.c
    formats/quake2/areas.c formats/quake2/flags.c formats/quake2/records.c formats/quake2/layout.c formats/quake2/quake2.c formats/quake2/texinfo.c
    formats/quake2/tree.c formats/quake2/visibility.c
    formats/quake3/brushes.c formats/quake3/layout.c formats/quake3/light.c formats/quake3/patches.c
    formats/quake3/outside.c formats/quake3/quake3.c formats/quake3/shaders.c formats/quake3/surfaces.c formats/quake3/tree.c
    formats/quake3/visibility.c
    formats/load.c formats/save.c
    leaves/brush_queries.c leaves/grown_brushes.c leaves/leaf_cells.c leaves/leaf_graph.c leaves/outlines.c
    leaves/walkable.c
    view/areas.c view/atmosphere.c view/camera.c view/floor_light.c view/point_light.c view/view.c
    render/atlas.c render/bitmaps.c render/buffers.c render/face_mesh.c render/face_textures.c render/light_mixing.c
    render/light_pages.c render/material_table.c render/mesh_layout.c render/poses.c render/surface_mesh.c
    collide/convex/contact.c collide/convex/convex.c collide/convex/depenetrate.c collide/convex/dop.c
    collide/convex/convex_hull.c collide/convex/hit_list.c collide/convex/separation.c
    collide/convex/fit.c collide/convex/narrow.c collide/convex/polygon.c collide/convex/pose.c
    collide/convex/swept_shape.c collide/convex/trace.c collide/convex/triangle.c collide/convex/volume.c
    collide/search/octree.c
    collide/level/hull_trace.c collide/level/level_hit.c collide/level/level_trace.c collide/level/meet_piece.c
    collide/level/piece_trace.c collide/level/sweep.c collide/level/sweep_all.c
    collide/mesh/trimesh.c collide/mesh/trimesh_pairs.c collide/mesh/trimesh_query.c
    collide/world/world.c collide/world/world_ignore.c collide/world/world_query.c collide/world/world_touch.c
    move/options.c move/player.c move/push.c move/slide.c move/step.c move/surroundings.c
    movers/actor.c movers/actor_setup.c movers/half_life_rules.c movers/motion.c movers/movers.c movers/quake_rules.c
    movers/quake2_rules.c movers/quake3_rules.c movers/rules.c movers/signals.c
    movers/door_links.c movers/riders.c movers/saved_state.c movers/visit.c)
if(WIN32)
    target_sources(cleave_runtime PRIVATE platform/windows.c platform/windows_files.c platform/windows_names.c)
else()
    target_sources(cleave_runtime PRIVATE platform/posix.c)
endif()
add_library(cleave::runtime ALIAS cleave_runtime)
set_target_properties(cleave_runtime PROPERTIES OUTPUT_NAME cleave)
target_include_directories(cleave_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_include_directories(cleave_runtime SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(cleave_runtime PUBLIC m)
cleave_warnings(cleave_runtime)
cleave_wide_sources(cleave_runtime
    collide/search/bvh_search.c collide/search/octree_search.c
    collide/level/brush_search.c)

# The private headers, for the compiler, the programs and the tests.
add_library(cleave_internals INTERFACE)
target_include_directories(cleave_internals INTERFACE .)
target_link_libraries(cleave_internals INTERFACE cleave::runtime)

if(CLEAVE_DATA OR CLEAVE_COMPILER)
    add_subdirectory(data)
endif()
if(CLEAVE_GL)
    add_subdirectory(gl)
endif()
