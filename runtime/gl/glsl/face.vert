// The inputs are clv_buffer_vertex's members.
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 corner_repeats;
layout(location = 3) in vec2 corner_luxel;
layout(location = 4) in uvec4 face_shade;
layout(location = 5) in uvec4 face_styles;
layout(location = 6) in uvec4 face_light;
layout(location = 7) in uvec2 material_and_model;

uniform samplerBuffer materials; // clv_atlas_row
uniform samplerBuffer poses;     // clv_gl_pose

out vec3 sight;
out vec2 texel, luxel;
flat out vec4 tile;     // x, y, width, height
flat out vec3 paint;    // the page, the last mipmap, and alpha
flat out vec4 lightmap; // the page, the step from layer to layer, the number of layers, and an even shade
flat out vec4 strengths;
#ifdef SKY
flat out vec4 near_tile;
flat out float near_page;
#endif
#ifdef SPECIAL
flat out vec4 tint;           // a colour, and its share
flat out vec3 warp_and_cover; // texels of warp, radians of it for each texel, and how much the face hides
#endif

vec4 of_pose(int part) {
    return texelFetch(poses, 6 * int(material_and_model.y) + part);
}

vec4 of_row(int row, int part) {
    return texelFetch(materials, 4 * row + part);
}

void main() {
    mat3x4 rows = mat3x4(of_pose(0), of_pose(1), of_pose(2));
    sight = position * mat3(rows) + (vec3(rows[0].w, rows[1].w, rows[2].w) - eye);
    gl_Position = matrix * vec4(sight, 1.0);
    luxel = corner_luxel;

    int own = int(material_and_model.x), row = own;
    texel = corner_repeats * of_row(own, 0).zw;
    vec4 state = of_pose(3); // alpha, alternate and flow
    ivec4 sequences = ivec4(of_row(own, 2));
    ivec2 frames = state.y > 0.0 ? sequences.zw : sequences.xy;
#ifdef SKY
    near_tile = of_row(frames.x + frames.y - 1, 0);
    near_page = of_row(frames.x + frames.y - 1, 1).x;
#else
    row = frames.x + int(seconds * frames_a_second) % frames.y;
#endif
    tile = of_row(row, 0);
    paint = vec3(of_row(row, 1).xy, 1.0);
    lightmap = vec4(face_light.xyz, face_shade.x) * vec4(1.0, luxel_size, 1.0, 1.0 / 128.0);
    for (int i = 0; i < 4; i++) strengths[i] = 2.0 * styles[face_styles[i] / 4u][face_styles[i] % 4u];

#ifdef SPECIAL
    vec4 material = of_row(own, 1), motion = of_row(own, 3), mode = of_pose(5);
    paint.z = state.x * material.w;
    if (material.z > 0.0 && paint.z == 1.0) paint.z = liquid_alpha[int(material.z) - 1];
    texel.x += mod(motion.x * state.z * seconds, motion.y);
    tint = of_pose(4);
    warp_and_cover = vec3(motion.zw, paint.z * (1.0 - mode.y));
    if (mode.x > 0.0) lightmap.zw = vec2(0.0, 1.0);
#endif
}
