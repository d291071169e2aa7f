if(WIN32) # where an installation is one program's folder
    set(CMAKE_INSTALL_DOCDIR .)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cleave)
if(WIN32)
    set(data_dir .)
    set(compat_dir ${CMAKE_INSTALL_BINDIR}/compat)
else()
    set(data_dir ${CMAKE_INSTALL_DATADIR}/cleave)
    set(compat_dir ${CMAKE_INSTALL_LIBEXECDIR}/cleave) # off the PATH, where other packages own `vis` and `light`
endif()

# A DLL exports what a list names. This one is read from the part's public headers.
function(cleave_export_public_functions target part)
    foreach(header IN LISTS ${part}_headers)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
        file(READ ${header} text)
        string(REGEX MATCHALL "\n[a-z][a-z0-9_ *]*[ *]clv_[a-z0-9_]+\\(" found "${text}")
        list(APPEND functions ${found})
    endforeach()
    list(FILTER functions EXCLUDE REGEX "^\n(typedef|static) ")
    list(TRANSFORM functions REPLACE "^.*[ *](clv_[a-z0-9_]+)\\($" "\\1")
    list(JOIN functions "\n" functions)
    file(CONFIGURE OUTPUT ${part}.def CONTENT "EXPORTS\n${functions}\n")
    target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${part}.def)
endfunction()

file(GLOB runtime_headers runtime/include/cleave/*.h)
file(GLOB compiler_headers compiler/include/cleave/*.h)
set(gl_headers ${PROJECT_SOURCE_DIR}/runtime/include/cleave/gl.h)
set(data_headers ${PROJECT_SOURCE_DIR}/runtime/include/cleave/data.h)
list(REMOVE_ITEM runtime_headers ${gl_headers} ${data_headers})

# The same objects as the static library. The compiler and the renderer use the runtime's private
# functions, so each takes a hidden copy of those that it needs.
function(cleave_shared_library part file)
    set(target cleave_${part}_shared)
    file(CONFIGURE OUTPUT nothing.c CONTENT "typedef int nothing;\n")
    add_library(${target} SHARED ${PROJECT_BINARY_DIR}/nothing.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${part}_shared
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        INSTALL_RPATH $ORIGIN)
    if(WIN32)
        cleave_export_public_functions(${target} ${part})
    else()
        file(CONFIGURE OUTPUT exports.map CONTENT "{ global: clv_*; local: *; };\n") # hides OpenMP's locks too
        target_link_options(${target} PRIVATE
            LINKER:--no-undefined "LINKER:--version-script,${PROJECT_BINARY_DIR}/exports.map"
            "LINKER:--whole-archive,$<TARGET_FILE:cleave_${part}>,--no-whole-archive")
    endif()
    target_link_libraries(${target} PRIVATE cleave_${part})
    if(NOT part STREQUAL runtime)
        target_link_libraries(${target} INTERFACE cleave_runtime_shared)
        target_link_options(${target} PRIVATE LINKER:--exclude-libs,$<TARGET_FILE_NAME:cleave_runtime>)
    endif()
    install(TARGETS ${target} EXPORT cleave-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# The other arguments name the system's libraries that the static library needs.
function(cleave_install_library part file pc_summary)
    set_target_properties(cleave_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS cleave_${part} EXPORT cleave-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES ${${part}_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cleave)
    list(TRANSFORM ARGN PREPEND -l REGEX "^[^-]" OUTPUT_VARIABLE pc_private)
    list(JOIN pc_private " " pc_private)
    set(pc_libs -l${file})
    if(CLEAVE_SHARED)
        cleave_shared_library(${part} ${file})
    else()
        string(APPEND pc_libs " ${pc_private}")
    endif()

    string(REPLACE _ - pc_name ${file})
    if(NOT part STREQUAL runtime)
        set(pc_requires "cleave = ${PROJECT_VERSION}")
    endif()
    file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/cleave.pc.in ${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

cleave_install_library(runtime cleave "runtime: levels, visibility, collision and movement" m)
if(CLEAVE_DATA)
    set(data_needs ${MINIZIP_LIBRARIES} ${PICTURES_LIBRARIES})
    target_link_libraries(cleave_data INTERFACE "$<INSTALL_INTERFACE:${data_needs}>")
    cleave_install_library(data cleave_data "reader of a game's archives and pictures" ${data_needs})
endif()
if(CLEAVE_GL)
    cleave_install_library(gl cleave_gl "OpenGL renderer")
endif()

if(CLEAVE_COMPILER)
    # By name, so that a program that uses only the runtime need not find them.
    set(compiler_needs jansson ${PICTURES_LIBRARIES})
    if(NOT WIN32 AND NOT Iconv_IS_BUILT_IN)
        list(APPEND compiler_needs iconv)
    endif()
    if(CLEAVE_OPENMP)
        list(PREPEND compiler_needs ${OpenMP_C_LIB_NAMES})
    endif()
    if(CLEAVE_OPENMP AND OpenMP_omp_LIBRARY) # clang's, which lies off the linker's path
        cmake_path(GET OpenMP_omp_LIBRARY PARENT_PATH omp_folder)
        list(PREPEND compiler_needs -L${omp_folder})
    endif()
    target_link_libraries(cleave_compiler INTERFACE "$<INSTALL_INTERFACE:${compiler_needs}>")
    cleave_install_library(compiler cleave_compiler "level compiler" ${compiler_needs} ${CMAKE_DL_LIBS})
    install(TARGETS cleave EXPORT cleave-targets)
    foreach(name IN LISTS CLEAVE_COMPAT_TOOLS)
        install(PROGRAMS $<TARGET_FILE:cleave> DESTINATION ${compat_dir} RENAME ${name}${CMAKE_EXECUTABLE_SUFFIX})
    endforeach()
    if(NOT WIN32)
        install(FILES tools/cli/completion.bash
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME cleave)
    endif()
    install(DIRECTORY tools/trenchbroom tools/trenchbroom-half-life tools/trenchbroom-quake2 maps
        DESTINATION ${data_dir} REGEX "/maps/source$|\\.(bsp|lit|pts|prt)$" EXCLUDE)
endif()
if(CLEAVE_WALK)
    install(TARGETS cleave-walk)
endif()
if(CLEAVE_COMPILER AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32 AND NOT CLEAVE_SANITIZE)
    add_custom_command(OUTPUT man1/cleave.1
        COMMAND ${PROJECT_SOURCE_DIR}/cmake/man-pages.sh $<TARGET_FILE:cleave> man1
        DEPENDS cmake/man-pages.sh cleave $<TARGET_NAME_IF_EXISTS:cleave-walk>
        VERBATIM)
    add_custom_target(man_pages ALL DEPENDS man1/cleave.1)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/man1 TYPE MAN)
endif()

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(EXPORT cleave-targets NAMESPACE cleave:: DESTINATION ${package_dir})
write_basic_package_version_file(cleave-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cleave-config.cmake cmake/CleaveAddMap.cmake ${PROJECT_BINARY_DIR}/cleave-config-version.cmake
    DESTINATION ${package_dir})
