pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

add_library(cleave_walk_parts OBJECT
    actions.c avatar.c controls.c crates.c display.c frame.c hud.c map.c outlines.c overlays.c panel.c play.c
    pointing.c session.c sketch.c source.c tour.c watcher.c world.c)
target_link_libraries(cleave_walk_parts PUBLIC cleave_command_line cleave::gl cleave_glad PkgConfig::SDL2 PkgConfig::STB)
cleave_warnings(cleave_walk_parts)

add_executable(cleave-walk main.c request.c)
target_link_libraries(cleave-walk PRIVATE cleave_walk_parts cleave_command_line)
cleave_warnings(cleave-walk)
