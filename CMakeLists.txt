cmake_minimum_required(VERSION 3.21)

set(version_header runtime/include/cleave/types.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} version REGEX "^#define CLV_VERSION_")
list(TRANSFORM version REPLACE "^.* " "")
list(JOIN version . version)
project(cleave VERSION ${version} LANGUAGES C
    DESCRIPTION "Level compiler and runtime: BSP, PVS, lightmaps and collision")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/options.cmake)
include(cmake/flags.cmake)
include(cmake/CleaveAddMap.cmake)

# Inside another project, only what that project uses is built.
if(NOT PROJECT_IS_TOP_LEVEL)
    set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(runtime ${on_demand})
if(CLEAVE_COMPILER)
    add_subdirectory(compiler ${on_demand})
    add_subdirectory(tools ${on_demand})
endif()

# The example game.
if(PROJECT_IS_TOP_LEVEL AND CLEAVE_WALK AND NOT CMAKE_CROSSCOMPILING)
    find_package(SDL2 QUIET)
    find_package(OpenGL QUIET)
    if(TARGET SDL2::SDL2main AND TARGET OpenGL::GL)
        add_subdirectory(docs/examples/vault)
        cleave_warnings(vault)
    endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
    include(cmake/package.cmake)
endif()
if(CLEAVE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
