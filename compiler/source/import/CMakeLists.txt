target_sources(cleave_compiler PRIVATE axes.c line_up.c mesh_path.c no_assimp.c)

if(CLEAVE_MESHES)
    pkg_check_modules(ASSIMP assimp)
endif()
if(NOT CLEAVE_MESHES OR NOT ASSIMP_FOUND)
    message(STATUS "Without Assimp: this build reads no meshes")
    return()
endif()

string(REGEX MATCH "^[0-9]+" major ${ASSIMP_VERSION})
target_sources(cleave_compiler PRIVATE assimp.c guid.c import.c import_materials.c obj_text.c precheck.c)
target_include_directories(cleave_compiler SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIRS})
if(WIN32)
    set(library libassimp-${major}.dll)
elseif(APPLE) # whose loader does not look where Homebrew installs
    set(library ${ASSIMP_LIBDIR}/libassimp.${major}.dylib)
else()
    set(library libassimp.so.${major})
endif()
target_compile_definitions(cleave_compiler PRIVATE CLV_ASSIMP_LIBRARY="${library}")
if(CLEAVE_SANITIZE) # AddressSanitizer must find the C++ runtime at the start, or Assimp's first throw ends it.
    target_link_options(cleave_compiler INTERFACE "LINKER:--push-state,--no-as-needed,-lstdc++,--pop-state")
endif()
