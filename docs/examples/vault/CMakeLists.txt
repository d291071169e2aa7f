# Builds with Cleave, or by itself against an installed one.
cmake_minimum_required(VERSION 3.21)
project(vault C)
if(NOT TARGET cleave::gl)
    find_package(cleave REQUIRED)
endif()
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(vault game.c window.c)
target_link_libraries(vault PRIVATE cleave::gl SDL2::SDL2main SDL2::SDL2 OpenGL::GL)
set_target_properties(vault PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/vault)
cleave_add_map(vault_level vault.map OUTPUT ${CMAKE_BINARY_DIR}/vault/vault.bsp
    WAD_PATHS ${cleave_MAPS_DIR} OPTIONS --light-grid --supersample 2)
