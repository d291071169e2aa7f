cmake_minimum_required(VERSION 3.21)
project(cleave VERSION 0.1.0 LANGUAGES C)

option(CLEAVE_WALK "Build libcleave_gl and the walkthrough, which need glad, SDL2 and stb" ON)
option(CLEAVE_TESTS "Build the tests, which need cmocka" OFF)
option(CLEAVE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLEAVE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(PkgConfig REQUIRED)
include(cmake/flags.cmake)

add_subdirectory(runtime)
add_subdirectory(compiler)
add_subdirectory(tools)
if(CLEAVE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
