// What both stages of every program share. The block is clv_uniforms.
layout(std140) uniform frame {
    mat4 matrix; // for an eye at the origin, which keeps its precision far from the world's
    vec4 styles[64];
    vec4 liquid_alpha;
    vec3 eye;
    float seconds;
    vec3 fog_colour;
    float fog_exponent;
    vec4 overdraw_step; // what a fragment adds in the overdraw view, with an alpha of 1; else 0
    float sky_fog, brightness, anisotropy, sharpness;
    float texture_share, light_share, texel_size, luxel_size;
    float frames_a_second;
};

const float TURN = 6.28318531;

// Lifts the shadows, by a curve that keeps black and white.
vec3 lifted(vec3 rgb, float by) {
    return rgb * by / (1.0 + rgb * (by - 1.0));
}
