find_package(PkgConfig QUIET)
include(CMakeDependentOption)
find_path(STB_INCLUDE_DIR stb/stb_image.h)

# On its own Cleave builds everything. Inside another project it offers the parts whose needs are met.
set(offer_compiler ON)
set(offer_gl ON)
set(offer_openmp ON)
if(NOT PROJECT_IS_TOP_LEVEL)
    find_package(OpenMP QUIET COMPONENTS C)
    find_program(GLAD_PROGRAM glad)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(COMPILER_NEEDS QUIET jansson libpng libjpeg)
    endif()
    if(NOT OpenMP_C_FOUND)
        set(offer_openmp OFF)
    endif()
    if(NOT STB_INCLUDE_DIR OR NOT COMPILER_NEEDS_FOUND)
        set(offer_compiler OFF)
    endif()
    if(NOT GLAD_PROGRAM)
        set(offer_gl OFF)
    endif()
endif()

option(CLEAVE_COMPILER "Build libcleave_compiler and cleave, which need jansson, libpng, libjpeg-turbo and stb"
    ${offer_compiler})
option(CLEAVE_OPENMP "Run the compiler on threads, which needs OpenMP" ${offer_openmp})
option(CLEAVE_GL "Build libcleave_gl, which needs glad" ${offer_gl})

# Only the walkthrough must have a game's files. Any other build takes them where their needs are met.
if(PKG_CONFIG_FOUND)
    pkg_check_modules(DATA_NEEDS QUIET minizip libpng libjpeg)
endif()
set(offer_data OFF)
if((STB_INCLUDE_DIR AND DATA_NEEDS_FOUND) OR CLEAVE_WALK
    OR (PROJECT_IS_TOP_LEVEL AND CLEAVE_COMPILER AND CLEAVE_GL AND NOT DEFINED CLEAVE_WALK))
    set(offer_data ON)
endif()
option(CLEAVE_DATA "Build libcleave_data, which needs minizip, libpng, libjpeg-turbo and stb" ${offer_data})
cmake_dependent_option(CLEAVE_WALK "Build the walkthrough, which needs SDL2" ${PROJECT_IS_TOP_LEVEL}
    "CLEAVE_COMPILER;CLEAVE_DATA;CLEAVE_GL" OFF)
option(CLEAVE_MESHES "Read OBJ, glTF, STL, PLY and IFC, where Assimp is found" ON)
cmake_dependent_option(CLEAVE_SHARED "Build shared libraries beside the static ones" ON
    "PROJECT_IS_TOP_LEVEL;NOT APPLE;NOT CLEAVE_SANITIZE" OFF)

cmake_dependent_option(CLEAVE_TESTS "Build the tests, which need cmocka" OFF CLEAVE_COMPILER OFF)
option(CLEAVE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLEAVE_FUZZ "Build cleave-fuzz too, which needs clang" OFF)
option(CLEAVE_WERROR "Treat warnings as errors" OFF)

# The other names of the program cleave, in bin/compat.
set(CLEAVE_COMPAT_TOOLS qbsp vis light hlcsg hlbsp hlvis hlrad)
