# Results must not depend on whether a compiler chooses to fuse a multiply and an add, or on the sign of char.
add_compile_options(-ffp-contract=off -fno-math-errno -fsigned-char)
add_compile_definitions(_XOPEN_SOURCE=700)

# The same objects serve static and shared libraries. Only what a public header declares is exported.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

if(CLEAVE_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
    add_compile_definitions($<$<C_COMPILER_ID:Clang>:__SANITIZE_ADDRESS__=1>) # as GCC does
endif()
if(CLEAVE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(WIN32)
    add_link_options(LINKER:--stack,8388608) # for every thread: as much as Linux gives
endif()
if(CLEAVE_WINDOWS_LIBRARIES) # whose programs are static
    set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU") # which does not align the stack for AVX
    add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    set(CLEAVE_AVX2 ON)
    add_compile_definitions(CLV_HAVE_AVX2_KERNELS)
endif()

function(cleave_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        -Wcast-qual -Wvla -Wformat=2 -Wundef $<$<BOOL:${CLEAVE_WERROR}>:-Werror>)
    if(MINGW) # whose isfinite() narrows its argument in a branch that is never taken
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Adds sources that include simd/wide.h to a library twice: portably, and for AVX2.
function(cleave_wide_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    # Wide values pass only between inlined functions, so their calling convention does not matter.
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -Wno-psabi)
    if(CLEAVE_AVX2)
        # Sanitizers see the same source in the AVX2 copy, and take minutes to compile the portable one.
        set(is_portable "$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>")
        set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS
            "$<$<AND:$<BOOL:${CLEAVE_SANITIZE}>,${is_portable}>:-fno-sanitize=all>")
        add_library(${target}_avx2 OBJECT ${ARGN})
        cleave_warnings(${target}_avx2)
        target_compile_definitions(${target}_avx2 PRIVATE CLV_WIDE_AVX2)
        target_compile_options(${target}_avx2 PRIVATE -mavx2 -mbmi -mbmi2 -mpopcnt)
        target_include_directories(${target}_avx2 PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_avx2>)
    endif()
endfunction()

# Writes NAME.inc into the build folder: a file as the bytes of a C string.
function(cleave_embed name path)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "${bytes}0\n")
endfunction()
