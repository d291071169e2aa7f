target_sources(cleave_compiler PRIVATE axes.c guid.c line_up.c mesh_path.c read/no_assimp.c)

if(CLEAVE_MESHES)
    pkg_check_modules(ASSIMP assimp)
endif()
if(NOT CLEAVE_MESHES OR NOT ASSIMP_FOUND)
    message(STATUS "Without Assimp: this build reads no meshes")
    return()
endif()

string(REGEX MATCH "^[0-9]+" major ${ASSIMP_VERSION})
target_sources(cleave_compiler PRIVATE
    assimp.c clamped_edges.c import.c mtl.c obj_text.c precheck.c recipes.c webp.c
    gltf/accessors.c gltf/document.c gltf/draco.c gltf/extensions.c gltf/materials.c gltf/nodes.c gltf/primitives.c
    gltf/read_gltf.c
    ifc/classes.c ifc/complaints.c ifc/converter.c ifc/products.c ifc/read_ifc.c ifc/shapes.c ifc/step.c ifc/units.c
    read/read_soup.c)
target_include_directories(cleave_compiler SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIRS})
if(WIN32)
    set(library libassimp-${major}.dll)
    set(webp libwebp-7.dll)
elseif(APPLE) # whose loader does not look where Homebrew installs
    set(library ${ASSIMP_LIBDIR}/libassimp.${major}.dylib)
    set(webp ${ASSIMP_LIBDIR}/libwebp.7.dylib)
else()
    set(library libassimp.so.${major})
    set(webp libwebp.so.7)
endif()
target_compile_definitions(cleave_compiler PRIVATE CLV_ASSIMP_LIBRARY="${library}" CLV_WEBP_LIBRARY="${webp}")
if(CLEAVE_SANITIZE) # AddressSanitizer must find the C++ runtime at the start, or Assimp's first throw ends it.
    target_link_options(cleave_compiler INTERFACE "LINKER:--push-state,--no-as-needed,-lstdc++,--pop-state")
endif()
