pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)

cleave_embed(quake.fgd ../trenchbroom/Cleave.fgd)
cleave_embed(half-life.fgd ../trenchbroom-half-life/Cleave.fgd)
cleave_embed(quake2.fgd ../trenchbroom-quake2/Cleave.fgd)

add_library(cleave_walk_parts OBJECT
    screen/display.c screen/panel.c screen/sketch.c
    entities/definitions.c entities/fgd.c entities/fgd_classes.c entities/fgd_tokens.c entities/marks.c
    world/avatar.c world/crates.c world/leak.c world/loader.c world/notes.c world/source.c world/spawns.c
    world/watcher.c world/world.c
    session/actions.c session/controls.c session/exhibit.c session/faults.c session/pointing.c session/session.c session/tour.c
    session/viewpoint.c
    draw/entities.c draw/frame.c draw/hud.c draw/lamp_reach.c draw/lit_boxes.c draw/overhead_map.c draw/overlays.c draw/pick_panel.c
    play.c)
target_link_libraries(cleave_walk_parts PUBLIC cleave_command_line cleave::data cleave::gl cleave_glad PkgConfig::SDL2)
target_include_directories(cleave_walk_parts SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_include_directories(cleave_walk_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(cleave_walk_parts PUBLIC SDL_MAIN_HANDLED) # main() is ours on Windows too
cleave_warnings(cleave_walk_parts)
set_source_files_properties(screen/sketch.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function) # in stb_easy_font.h

add_executable(cleave-walk main.c request.c)
target_link_libraries(cleave-walk PRIVATE cleave_walk_parts cleave_command_line)
cleave_warnings(cleave-walk)
