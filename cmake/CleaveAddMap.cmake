# cleave_add_map(TARGET SOURCE [OUTPUT FILE.bsp] [WAD_PATHS DIR...] [OPTIONS FLAG...])
#
# Compiles a .map or a mesh as part of the default build. Cleave lists the WADs, pictures and placed files
# that it read, so the level is built again when any of them changes, and only then. By default the output
# is NAME.bsp in the current binary folder. OPTIONS go to `cleave compile` as they are.
cmake_policy(VERSION 3.21)

function(cleave_add_map target source)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" OUTPUT "WAD_PATHS;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "cleave_add_map: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(TARGET cleave::cleave)
        set(program $<TARGET_FILE:cleave::cleave>)
        set(tool cleave::cleave)
    endif()
    if(CMAKE_CROSSCOMPILING OR NOT TARGET cleave::cleave)
        find_program(CLEAVE_PROGRAM cleave REQUIRED)
        set(program ${CLEAVE_PROGRAM})
        set(tool ${CLEAVE_PROGRAM})
    endif()

    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(NOT arg_OUTPUT)
        cmake_path(GET source STEM LAST_ONLY name)
        set(arg_OUTPUT ${name}.bsp)
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    cmake_path(GET arg_OUTPUT PARENT_PATH folder)
    foreach(path IN LISTS arg_WAD_PATHS)
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
        list(APPEND arg_OPTIONS --wad-path ${path})
    endforeach()

    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${target}.d)
    add_custom_command(OUTPUT ${arg_OUTPUT}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${program} compile ${source} -o ${arg_OUTPUT} --depfile ${depfile} ${arg_OPTIONS}
        DEPENDS ${source} ${tool}
        DEPFILE ${depfile}
        COMMENT "Compiling the level ${target}"
        VERBATIM)
    add_custom_target(${target} ALL DEPENDS ${arg_OUTPUT})
endfunction()
