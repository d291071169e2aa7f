# `cpack` in the build folder makes a tarball and, on Debian or Ubuntu, a .deb.
set(CPACK_GENERATOR TGZ)
find_program(SHLIBDEPS_PROGRAM dpkg-shlibdeps)
if(SHLIBDEPS_PROGRAM)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The Cleave project")
set(CPACK_PACKAGE_DESCRIPTION "Compiles Quake maps and meshes into levels, and walks through them.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Assimp and OpenGL are loaded at run time, and the static libraries link with the last four.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libassimp5, libgl1, libegl1, libgl1-mesa-dri, libjansson-dev, libpng-dev, libjpeg-dev, libminizip-dev")
include(CPack)
