#if LIGHTS

// Moving lights, and a prop's own. The block is clv_light_values.
struct moving_light {
    vec3 from_eye;
    float per_radius;
    vec3 colour;
};

layout(std140) uniform lights {
    moving_light moving[8];
    vec3 own_ambient;
    float baked_share; // 0 where a prop's own light takes the place of its lightmaps
    vec3 own_directed;
    float handedness; // -1 in a mirror
    vec3 own_direction;
    int light_count;
};

// Of the side that shows, from how a place changes across the picture and up it.
vec3 flat_normal(vec3 across, vec3 up) {
    vec3 normal = cross(across, up);
    return normal * (handedness * inversesqrt(max(dot(normal, normal), 1e-30)));
}

// `place` is from the eye.
vec3 gained_light(vec3 place, vec3 normal) {
    vec3 sum = own_ambient + own_directed * max(dot(normal, own_direction), 0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 way = moving[i].from_eye - place;
        float far = max(length(way), 1e-3), height = dot(way, normal);
        // A light that lies on a surface, as a blast does, counts as in front of it.
        float facing = clamp(height + 2.0, 0.0, 1.0) * (0.5 + 0.5 * max(height / far, 0.0));
        sum += moving[i].colour * (facing * max(1.0 - far * moving[i].per_radius, 0.0));
    }
    return sum;
}

#endif
