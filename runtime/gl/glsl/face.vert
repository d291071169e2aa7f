// The inputs are clv_gl_vertex's members.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_texel;
layout(location = 2) in vec2 corner_luxel;
layout(location = 3) in uvec4 face_light;
layout(location = 4) in uvec4 face_styles;
layout(location = 5) in uvec2 material_and_model;

uniform samplerBuffer materials; // clv_material
uniform samplerBuffer poses;     // clv_gl_pose

out vec3 sight;
out vec2 texel, luxel;
flat out vec4 tile;     // x, y, width, height
flat out vec4 paint;    // the page, the last mipmap, alpha, and texels of warp
flat out vec4 lightmap; // the page, the step from layer to layer, the number of layers, and an even shade
flat out vec4 strengths;
#ifdef SKY
flat out vec4 near_tile;
flat out float near_page;
#endif

const float FRAMES_A_SECOND = 5.0;

void main() {
    int model = int(material_and_model.y), row = int(material_and_model.x);
    vec4 offset_and_alpha = texelFetch(poses, 2 * model);
    sight = position + (offset_and_alpha.xyz - eye);
    gl_Position = matrix * vec4(sight, 1.0);
    texel = corner_texel;
    luxel = corner_luxel;

    ivec4 sequences = ivec4(texelFetch(materials, 3 * row + 2));
    ivec2 frames = texelFetch(poses, 2 * model + 1).x > 0.0 ? sequences.zw : sequences.xy;
#ifdef SKY
    near_tile = texelFetch(materials, 3 * (frames.x + frames.y - 1));
    near_page = texelFetch(materials, 3 * (frames.x + frames.y - 1) + 1).x;
#else
    row = frames.x + int(seconds * FRAMES_A_SECOND) % frames.y;
#endif
    tile = texelFetch(materials, 3 * row);
    vec4 material = texelFetch(materials, 3 * row + 1);
    bool liquid = material.z > 0.0;
    float alpha = offset_and_alpha.w;
    if (liquid && alpha == 1.0) alpha = liquid_alpha[int(material.z) - 1];
    paint = vec4(material.xy, alpha, liquid ? 8.0 : 0.0);

    lightmap = vec4(face_light) * vec4(1.0, luxel_size, 1.0, 1.0 / 256.0);
    for (int i = 0; i < 4; i++) strengths[i] = 2.0 * styles[face_styles[i] / 4u][face_styles[i] % 4u];
}
