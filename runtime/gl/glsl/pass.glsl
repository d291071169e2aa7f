// What both stages of a pass's program share. STAGES is the number of its stages, and EFFECTS, DISCARDS, FOG,
// SKY, SKY_BOX, DEFORMS and LIGHTS are its features. The block is clv_pass_values.
struct stage_values {
    vec4 s, t;                 // the rows of the matrix of its tcmods
    vec4 s_vector, t_vector;   // where w is 1, coordinates start from the position along these
    vec4 swirl;                // the columns of the matrix that turbulence goes through
    vec4 colour, by_vertex;    // its tint is the first, plus the second times the vertex's colour
    vec4 blend;                // shares of 1 and of its alpha, in the source's factor and the destination's
    float product;             // the share of both colours multiplied
    float least_alpha, most_alpha, unused;
    float from_light, from_environment, in_page, swirl_phase;
    float specular, by_distance;
};

struct deform_values {
    vec4 wave; // base, amplitude, phase and clv_waveform
    float by_place, by_s, normals;
};

layout(std140) uniform pass {
    mat4 pose; // from the model's space to the world's, with the eye at the origin

    // The camera in the model's space.
    vec3 local_eye;
    float is_sprite;
    vec3 left;
    float is_beam;
    vec3 up;
    float deform_count;
    vec3 forward;
    float cloud_height;

    vec4 fog_plane; // gives how far a place from the eye is under the fog's surface
    vec4 fog_depth; // and how far ahead it is, in opaque distances
    vec4 fog_target, fog_share;
    vec2 page_size;
    float opaque, lift;
    deform_values deforms[3];
    stage_values stages[8];
};

// `place` is in the model's space.
vec2 modified(int stage, vec2 start, vec3 place) {
    vec2 result = vec3(start, 1.0) * mat2x3(stages[stage].s.xyz, stages[stage].t.xyz);
#if EFFECTS
    vec2 swirl = sin(TURN * (vec2(place.x + place.z, place.y) / 1024.0 + stages[stage].swirl_phase));
    result += mat2(stages[stage].swirl) * swirl;
#endif
    return result;
}
