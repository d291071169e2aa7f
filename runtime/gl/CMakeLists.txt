find_program(GLAD_PROGRAM glad REQUIRED)

set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c --mx
    VERBATIM)
add_library(cleave_glad OBJECT ${glad_dir}/src/gl.c)
target_include_directories(cleave_glad SYSTEM PUBLIC ${glad_dir}/include)
# Renamed, so that they do not collide with a game's own glad.
target_compile_definitions(cleave_glad PUBLIC
    gladLoadGLContext=clv_glad_load gladLoadGLContextUserPtr=clv_glad_load_with)

foreach(name common.glsl lights.glsl face.vert face.frag pass.glsl pass.vert pass.frag)
    cleave_embed(${name} glsl/${name})
endforeach()

add_library(cleave_gl STATIC
    ../shading/batches.c ../shading/pass_values.c ../shading/passes.c ../shading/texture_atlas.c ../shading/turning_quads.c
    draw.c face_draw.c face_upload.c lights.c program.c renderer.c shaders.c surface_draw.c surface_upload.c upload.c)
add_library(cleave::gl ALIAS cleave_gl)
target_include_directories(cleave_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cleave_gl PUBLIC cleave::runtime PRIVATE $<BUILD_INTERFACE:cleave_internals>
    $<BUILD_INTERFACE:cleave_glad>)
cleave_warnings(cleave_gl)
