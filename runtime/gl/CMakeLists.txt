find_program(GLAD_PROGRAM glad REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_rect_pack.h REQUIRED)

set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c --mx
    VERBATIM)
add_library(cleave_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(cleave_glad SYSTEM PUBLIC ${glad_dir}/include)
# Renamed, so that they do not collide with a game's own glad.
target_compile_definitions(cleave_glad PUBLIC
    gladLoadGLContext=clv_glad_load gladLoadGLContextUserPtr=clv_glad_load_with)

add_library(cleave_gl STATIC atlas.c mesh.c renderer.c shaders.c)
add_library(cleave::gl ALIAS cleave_gl)
target_include_directories(cleave_gl SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(cleave_gl PUBLIC cleave::runtime PRIVATE cleave_internals cleave_glad)
cleave_warnings(cleave_gl)
