// GLSL 3.30 cannot index samplers by a loop's counter.
uniform sampler2D picture0, picture1, picture2, picture3, picture4, picture5, picture6, picture7;
uniform samplerCube box;

#if FOG
in vec2 fog;
#endif
layout(location = 0) out vec4 colour;

#if SKY

in vec3 direction;
vec2 cloud_place;
vec3 box_place;

// Clouds lie on a sphere, at their height above a world of this radius. Turbulence goes by the place on a box
// about the eye.
const float WORLD_RADIUS = 4096.0, BOX_RADIUS = 2048.0;

void find_clouds() {
    vec3 way = normalize(direction);
    float height = cloud_height / WORLD_RADIUS;
    float reach = sqrt(way.z * way.z + height * (2.0 + height)) - way.z;
    cloud_place = acos(way.xy * (reach / (1.0 + height)));
    box_place = way * (BOX_RADIUS / max(max(abs(way.x), abs(way.y)), abs(way.z)));
}

vec4 stage(int i, sampler2D picture) {
    return texture(picture, modified(i, cloud_place, box_place)) * (stages[i].colour + stages[i].by_vertex);
}

#elif STAGES > 0

in vec2 places[STAGES];
in vec4 tints[STAGES];

#if LIGHTS
in vec3 from_eye;
vec3 gain;
#endif

vec4 stage(int i, sampler2D picture) {
    vec4 texel = texture(picture, places[i]), tint = tints[i];
#if LIGHTS
    if (stages[i].in_page > 0.0)
        texel.rgb = max(texel.rgb * baked_share + gain, 0.0);
    else if (stages[i].by_vertex.r > 0.0)
        tint.rgb = max(tint.rgb * baked_share + gain, 0.0);
#endif
    return texel * tint;
}

#endif

bool passes_test(int i, float alpha) {
    return alpha >= stages[i].least_alpha && alpha < stages[i].most_alpha;
}

// What the framebuffer would do.
void blend(int i, vec4 source, inout vec3 rgb) {
    vec2 factors = stages[i].blend.xz + stages[i].blend.yw * source.a;
    vec3 blended = source.rgb * (factors.x + stages[i].product * rgb) + rgb * factors.y;
    rgb = passes_test(i, source.a) ? min(blended, 1.0) : rgb;
}

void main() {
    vec4 sum = vec4(0.0);
#if LIGHTS
    gain = gained_light(from_eye, flat_normal(dFdx(from_eye), dFdy(from_eye)));
#endif
#if SKY_BOX
    sum = textureLod(box, direction.xzy, 0.0);
#endif
#if SKY && STAGES > 0
    find_clouds();
    blend(0, stage(0, picture0), sum.rgb);
#elif STAGES > 0
    sum = stage(0, picture0);
#endif
#if STAGES > 1
    blend(1, stage(1, picture1), sum.rgb);
#endif
#if STAGES > 2
    blend(2, stage(2, picture2), sum.rgb);
#endif
#if STAGES > 3
    blend(3, stage(3, picture3), sum.rgb);
#endif
#if STAGES > 4
    blend(4, stage(4, picture4), sum.rgb);
#endif
#if STAGES > 5
    blend(5, stage(5, picture5), sum.rgb);
#endif
#if STAGES > 6
    blend(6, stage(6, picture6), sum.rgb);
#endif
#if STAGES > 7
    blend(7, stage(7, picture7), sum.rgb);
#endif
#if LIGHTS
    sum = min(sum, 1.0);
#endif
#if DISCARDS
    if (!passes_test(0, sum.a)) discard;
#endif
#if FOG
    sum = mix(sum, fog_target, fog_share * sqrt(clamp(fog.x * fog.y, 0.0, 1.0)));
#endif
    colour = mix(vec4(lifted(sum.rgb, lift), max(sum.a, opaque)), overdraw_step, overdraw_step.a);
}
