// The inputs are clv_buffer_vertex's members.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec2 corner_texel;
layout(location = 3) in vec2 corner_luxel;
layout(location = 4) in uvec4 corner_colour;
layout(location = 6) in uvec4 face_light;

invariant gl_Position; // later passes ask for equal depths
#if SKY
out vec3 direction;
#elif STAGES > 0
out vec2 places[STAGES];
out vec4 tints[STAGES];
#endif
#if LIGHTS
out vec3 from_eye;
#endif
#if FOG
out vec2 fog; // how far ahead, and the share of the way that is in the fog
#endif

// Where Quake 3 has the light that every highlight mirrors.
const vec3 SPECULAR_LIGHT = vec3(-960.0, 1980.0, 96.0);

vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-12));
}

#if DEFORMS

float waveform(float form, float phase) {
    float within = fract(phase);
    return form == 1.0 ? 1.0 - 4.0 * abs(fract(within + 0.25) - 0.5)
         : form == 2.0 ? (within < 0.5 ? 1.0 : -1.0)
         : form == 3.0 ? within
         : form == 4.0 ? 1.0 - within
                       : sin(TURN * within);
}

// turning_quads.h says how sprites and beams are stored.
void deform(inout vec3 place, inout vec3 normal) {
    place += is_sprite * (normal.x * left + normal.y * up);
    place += is_beam * length(normal) * unit(cross(normal, forward));
    normal = mix(normal, -forward, max(is_sprite, is_beam));
    for (int i = 0; i < int(deform_count); i++) {
        vec4 wave = deforms[i].wave;
        float phase = wave.z + dot(place, vec3(deforms[i].by_place)) + deforms[i].by_s * corner_texel.x;
        if (deforms[i].normals > 0.0)
            normal = unit(normal + 0.5 * wave.y * sin(TURN * wave.z + place.yzx + 1.7 * place.zxy));
        else
            place += normal * (wave.x + wave.y * waveform(wave.w, phase));
    }
}

#endif

#if !SKY && STAGES > 0

void set_stage(int i, vec3 place, vec3 normal) {
    // A stage changes the coordinates within the level's own page, and not those of the atlas.
    uint columns = uint(1.0 / page_size.x + 0.5);
    vec2 cell = vec2(face_light.w % columns, face_light.w / columns);
    vec2 in_own_page = face_light.z > 0u ? corner_luxel / page_size - cell : corner_luxel;
    vec2 start = mix(corner_texel, in_own_page, stages[i].from_light);
    vec4 tint = stages[i].colour + stages[i].by_vertex * (vec4(corner_colour) / 255.0);
#if EFFECTS
    vec3 to_eye = unit(local_eye - place);
    start = mix(start, 0.5 + vec2(0.5, -0.5) * reflect(-to_eye, normal).yz, stages[i].from_environment);
    start = mix(start, place * mat2x3(stages[i].s_vector.xyz, stages[i].t_vector.xyz), stages[i].s_vector.w);
    float glint = clamp(dot(reflect(unit(place - SPECULAR_LIGHT), normal), to_eye), 0.0, 1.0);
    glint *= glint;
    tint.a += stages[i].specular * glint * glint;
    tint.a += min(stages[i].by_distance * distance(place, local_eye), 1.0);
#endif
    vec2 at = modified(i, start, place);
    places[i] = mix(at, (at + cell) * page_size, stages[i].in_page);
    tints[i] = tint;
}

#endif

void main() {
    vec3 place = position, normal = corner_normal;
#if DEFORMS
    deform(place, normal);
#endif
    vec4 sight = pose * vec4(place, 1.0);
    gl_Position = matrix * sight;
#if LIGHTS
    from_eye = sight.xyz;
#endif
#if SKY
    direction = sight.xyz;
#elif STAGES > 0
    for (int i = 0; i < STAGES; i++) set_stage(i, place, normal);
#endif
#if FOG
    // A unit of slack keeps a vertex on the surface to the eye's side of it.
    float depth = dot(fog_plane, sight), eye_depth = fog_plane.w;
    float share = eye_depth >= 0.0 ? step(-1.0, depth) : depth < 1.0 ? 0.0 : depth / (depth - eye_depth);
    fog = vec2(dot(fog_depth, sight), share);
#endif
}
