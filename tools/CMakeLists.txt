# What cleave, cleave-walk and cleave-bench share.
add_library(cleave_command_line OBJECT
    cli/arguments.c cli/clash_flags.c cli/compile_flags.c cli/console.c cli/program.c cli/suggestion.c
    cli/values.c)
target_compile_definitions(cleave_command_line PRIVATE CLEAVE_VERSION="${PROJECT_VERSION}")
target_include_directories(cleave_command_line PUBLIC . PRIVATE ../compiler)
target_link_libraries(cleave_command_line PUBLIC cleave::compiler cleave_internals)
cleave_warnings(cleave_command_line)

add_executable(cleave
    # A file for each command,
    cli/clash.c cli/compare.c cli/compat.c cli/compile.c cli/export.c cli/generate.c cli/info.c cli/light.c
    cli/plot.c cli/trace.c cli/verify.c cli/vis.c cli/walk.c
    # and what they use.
    cli/build.c cli/compat_flags.c cli/json.c cli/main.c cli/names.c cli/process.c cli/table.c cli/watch.c)
add_executable(cleave::cleave ALIAS cleave)
target_link_libraries(cleave PRIVATE cleave_command_line PkgConfig::JANSSON)
cleave_warnings(cleave)

# With GCC's OpenMP runtime linked in, the program starts sooner and cli/process.c can tune it.
find_library(STATIC_GOMP libgomp.a HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
if(STATIC_GOMP AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_link_options(cleave PRIVATE LINKER:--as-needed LINKER:--whole-archive,${STATIC_GOMP},--no-whole-archive)
endif()

# Copies, not links: a file dialog resolves a link, and the name is what picks the tool.
foreach(name qbsp vis light)
    add_custom_command(TARGET cleave POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:cleave> $<TARGET_FILE_DIR:cleave>/compat/${name})
endforeach()

add_subdirectory(bench)

if(CLEAVE_WALK)
    add_subdirectory(walk)
endif()
