// Built with one of WALL, SPECIAL, SKY and SKY_BOX defined. texture_atlas.h describes the atlas.
uniform sampler2DArray textures, lightmaps;

in vec3 sight;
in vec2 texel, luxel;
flat in vec4 tile, lightmap, strengths; // face.vert says what their components are
flat in vec3 paint;
layout(location = 0) out vec4 colour;

// `place` counts repeats of the picture.
vec4 mipmap(vec4 picture, float page, vec2 place, int mip) {
    ivec2 size = ivec2(picture.zw);
    ivec2 corner = mip == 0 ? ivec2(0) : ivec2(size.x + 2, size.y - (2 * size.y >> mip) + 2 * mip - 2);
    vec2 at = picture.xy + vec2(corner + 1) + fract(place) * vec2(size >> mip);
    return textureLod(textures, vec3(at * texel_size, page), 0.0);
}

// Moves a place toward the middle of its texel, leaving a pixel's width of blend at the edges.
vec2 sharpened(vec2 place, vec2 footprint) {
    vec2 edge = floor(place + 0.5);
    return mix(place, edge + clamp((place - edge) / clamp(footprint, 1e-4, 1.0), -0.5, 0.5), sharpness);
}

// Adds fog. The colour is then multiplied by `alpha`, and hides `cover` of what is behind it.
vec4 final_colour(vec3 rgb, float fog, float alpha, float cover) {
    rgb = lifted(min(mix(rgb, fog_colour, fog), 1.0), brightness);
    return mix(vec4(rgb * alpha, cover), overdraw_step, overdraw_step.a);
}

#if defined(SKY_BOX)

uniform samplerCube box;

void main() {
    colour = final_colour(textureLod(box, sight.xzy, 0.0).rgb, sky_fog, 1.0, 1.0);
}

#elif defined(SKY)

flat in vec4 near_tile;
flat in float near_page;

vec4 cloud_layer(vec4 picture, float page, vec2 place) {
    place *= picture.zw;
    return mipmap(picture, page, sharpened(place, fwidth(place)) / picture.zw, 0);
}

// Two layers drift over a flattened dome about the eye.
void main() {
    vec2 dome = normalize(sight * vec3(1.0, 1.0, 3.0)).xy * (378.0 / 128.0);
    vec4 far = cloud_layer(tile, paint.x, dome + seconds / 16.0);
    bool has_one_layer = near_tile == tile && near_page == paint.x;
    vec4 near = cloud_layer(near_tile, near_page, dome + seconds / (has_one_layer ? 16.0 : 8.0));
    colour = final_colour(far.rgb * max(1.0 - 2.0 * near.a, 0.0) + near.rgb, sky_fog, 1.0, 1.0);
}

#else

// Trilinear, with several samples along the pixel's footprint where that is long and thin. It takes
// derivatives, so it must be called outside any branch and before any discard.
vec4 filtered(vec2 place) {
    vec2 across = dFdx(texel), up = dFdy(texel);
    vec2 long_side = dot(across, across) > dot(up, up) ? across : up;
    float reach = max(length(long_side), 1e-4);
    float width = max(abs(across.x * up.y - across.y * up.x) / reach, 1.0);
    float samples = clamp(floor(reach / width), 1.0, anisotropy);
    float detail = clamp(log2(reach / samples) - 0.25, 0.0, paint.y);
    int mip = int(detail), next = min(mip + 1, int(paint.y));
    vec2 stride = long_side / (samples * tile.zw);
    place = sharpened(place, abs(across) + abs(up)) / tile.zw - stride * (samples - 1.0) / 2.0;
    vec4 sum = vec4(0.0);
    float taken = 0.0;
    do {
        sum += mix(mipmap(tile, paint.x, place, mip), mipmap(tile, paint.x, place, next), fract(detail));
        place += stride;
    } while (++taken < samples);
    return sum / samples;
}

#if LIGHTS
vec3 normal;
#endif

// The even shade, and each layer of the lightmap at its style's strength.
vec3 light() {
    vec3 sum = vec3(lightmap.w);
    vec4 remaining = lightmap.z > 0.0 ? strengths : vec4(0.0);
    float layer = 0.0;
    do {
        sum += remaining.x * textureLod(lightmaps, vec3(luxel.x + layer * lightmap.y, luxel.y, lightmap.x), 0.0).rgb;
        remaining = remaining.yzwx;
    } while (++layer < lightmap.z);
#if LIGHTS
    // What shows in full, such as lava, stays so.
    if (lightmap.zw != vec2(0.0, 1.0)) sum = max(sum * baked_share + gained_light(sight, normal), 0.0);
#endif
    return sum;
}

#ifdef SPECIAL
flat in vec4 tint;
flat in vec3 warp_and_cover;
#endif

void main() {
#if LIGHTS
    normal = flat_normal(dFdx(sight), dFdy(sight));
#endif
#ifdef SPECIAL
    vec4 surface = filtered(texel + warp_and_cover.x * sin(texel.yx * warp_and_cover.y + seconds));
    if (surface.a < 0.25) discard;
    surface.rgb /= min(2.0 * surface.a, 1.0); // takes out the black that holes have blended in
    surface.rgb = mix(surface.rgb, tint.rgb, tint.a);
    float alpha = paint.z, cover = warp_and_cover.z;
#else
    vec4 surface = filtered(texel);
    const float alpha = 1.0, cover = 1.0;
#endif
    float glow = max(2.0 * surface.a - 1.0, 0.0) * texture_share;
    vec3 lit = mix(vec3(0.5), surface.rgb, texture_share) * mix(light(), vec3(1.0), max(glow, 1.0 - light_share));
    colour = final_colour(min(lit, 1.0), 1.0 - exp2(fog_exponent * dot(sight, sight)), alpha, cover);
}

#endif
