# What cleave, cleave-walk and cleave-bench share.
add_library(cleave_command_line OBJECT
    common/arguments.c common/clash_flags.c common/compile_flags.c common/console.c common/game_data.c
    common/inputs.c common/program.c common/repeats.c common/say.c common/suggestion.c common/values.c)
target_sources(cleave_command_line PRIVATE ../runtime/platform/$<IF:$<PLATFORM_ID:Windows>,windows,posix>_process.c)
target_compile_definitions(cleave_command_line PRIVATE CLEAVE_VERSION="${PROJECT_VERSION}")
target_include_directories(cleave_command_line PUBLIC . ../compiler)
target_link_libraries(cleave_command_line PUBLIC cleave::compiler cleave_internals)
cleave_warnings(cleave_command_line)

add_executable(cleave
    cli/output/clashes.c cli/output/csv.c cli/output/json.c cli/output/names.c cli/output/table.c
    cli/commands/build.c cli/commands/clash.c cli/commands/compare.c cli/commands/compile.c cli/commands/export.c
    cli/commands/generate.c cli/commands/info.c cli/commands/light.c
    cli/commands/plot.c cli/commands/trace.c cli/commands/verify.c cli/commands/vis.c cli/commands/walk.c
    cli/commands/watch.c
    cli/compat/compat.c cli/compat/compat_flags.c cli/compat/flag_lists.c cli/compat/half_life.c
    cli/compat/half_life_chain.c cli/compat/light_outputs.c cli/compat/request.c
    cli/main.c)
add_executable(cleave::cleave ALIAS cleave)
target_link_libraries(cleave PRIVATE cleave_command_line PkgConfig::JANSSON)
# A target in every build, so that the linters know how it is compiled.
add_library(cleave_plain_levels OBJECT EXCLUDE_FROM_ALL cli/commands/level_file_plain.c)
target_link_libraries(cleave_plain_levels PRIVATE cleave_command_line)
cleave_warnings(cleave_plain_levels)
if(CLEAVE_DATA)
    target_sources(cleave PRIVATE cli/commands/level_file.c)
    target_link_libraries(cleave PRIVATE cleave::data)
else()
    target_sources(cleave PRIVATE $<TARGET_OBJECTS:cleave_plain_levels>)
endif()
cleave_warnings(cleave)

# With GCC's OpenMP runtime linked in, the program starts sooner and cli/main.c can tune it.
find_library(STATIC_GOMP libgomp.a HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
if(CLEAVE_OPENMP AND STATIC_GOMP AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(cleave PRIVATE LINKER:--as-needed LINKER:--whole-archive,${STATIC_GOMP},--no-whole-archive)
endif()

# Copies, not links: a file dialog resolves a link, and the name is what picks the tool.
foreach(name IN LISTS CLEAVE_COMPAT_TOOLS)
    add_custom_command(TARGET cleave POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:cleave>
            $<TARGET_FILE_DIR:cleave>/compat/${name}${CMAKE_EXECUTABLE_SUFFIX})
endforeach()

add_subdirectory(bench)

if(CLEAVE_WALK)
    add_subdirectory(walk)
endif()
