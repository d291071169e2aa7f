pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)

add_library(cleave_walk_parts OBJECT
    screen/display.c screen/panel.c screen/sketch.c
    world/avatar.c world/crates.c world/loader.c world/notes.c world/source.c world/spawns.c
    world/watcher.c world/world.c
    session/actions.c session/controls.c session/pointing.c session/session.c session/tour.c
    draw/frame.c draw/hud.c draw/lit_boxes.c draw/overhead_map.c draw/overlays.c
    play.c)
target_link_libraries(cleave_walk_parts PUBLIC cleave_command_line cleave::data cleave::gl cleave_glad PkgConfig::SDL2)
target_include_directories(cleave_walk_parts SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_compile_definitions(cleave_walk_parts PUBLIC SDL_MAIN_HANDLED) # main() is ours on Windows too
cleave_warnings(cleave_walk_parts)
set_source_files_properties(screen/sketch.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function) # in stb_easy_font.h

add_executable(cleave-walk main.c request.c)
target_link_libraries(cleave-walk PRIVATE cleave_walk_parts cleave_command_line)
cleave_warnings(cleave-walk)
