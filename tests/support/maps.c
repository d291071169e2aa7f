#include "support/maps.h"

#include "support/files.h"

double uniform(uint64_t *seed, double low, double high) {
    uint64_t z = *seed += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return low + (high - low) * (double)((z ^ z >> 31) >> 11) * 0x1p-53;
}

clv_vec random_point(uint64_t *seed, clv_vec low, clv_vec high) {
    for (int axis = 0; axis < 3; axis++) low.at[axis] = uniform(seed, low.at[axis], high.at[axis]);
    return low;
}

clv_vec random_direction(uint64_t *seed) {
    const double z = uniform(seed, -1, 1), angle = uniform(seed, 0, 2 * M_PI);
    return V(sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z);
}

shape box_shape(clv_vec low, clv_vec high) {
    shape box = {.faces = {{0, 2, 4}, {1, 3, 5}, {0, 1, 4}, {2, 3, 6}, {0, 1, 2}, {4, 5, 6}},
                 .corner_count = 8,
                 .face_count = 6};
    for (int i = 0; i < 8; i++)
        box.corners[i] = V(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    return box;
}

shape ramp_shape(clv_vec low, clv_vec high) {
    const shape box = box_shape(low, high);
    const clv_vec *c = box.corners;
    return (shape){
        {c[0], c[1], c[2], c[3], c[5], c[7]}, {{0, 1, 2}, {1, 3, 4}, {0, 1, 4}, {2, 3, 5}, {0, 2, 4}}, 6, 5};
}

shape spike_shape(const clv_vec corners[4]) {
    return (shape){
        {corners[0], corners[1], corners[2], corners[3]}, {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}}, 4, 4};
}

frame random_frame(uint64_t *seed, clv_vec offset) {
    const clv_vec x = random_direction(seed), y = clv_unit(clv_cross(x, random_direction(seed)));
    return (frame){{x, y, clv_cross(x, y)}, offset};
}

clv_vec in_frame(const frame *turn, clv_vec point) {
    clv_vec sum = turn->offset;
    for (int axis = 0; axis < 3; axis++) sum = clv_along(sum, turn->axes[axis], point.at[axis]);
    return sum;
}

shape shape_in_frame(const frame *turn, shape solid) {
    for (int i = 0; i < solid.corner_count; i++) solid.corners[i] = in_frame(turn, solid.corners[i]);
    return solid;
}

static clv_vec face_normal(const shape *solid, int face) {
    const clv_vec *c = solid->corners;
    const int *f = solid->faces[face];
    return clv_unit(clv_cross(clv_sub(c[f[0]], c[f[1]]), clv_sub(c[f[2]], c[f[1]])));
}

clv_plane shape_plane(const shape *solid, int face) {
    const clv_vec normal = face_normal(solid, face);
    const clv_plane plane = {normal, clv_dot(normal, solid->corners[solid->faces[face][0]])};
    const clv_interval heights = clv_heights(&plane, solid->corners, (uint32_t)solid->corner_count);
    return heights.high > -heights.low ? clv_flip(plane) : plane;
}

void room_shapes(clv_vec low, clv_vec high, shape walls[6]) {
    for (int i = 0; i < 6; i++) {
        clv_vec from = low, to = high;
        from.at[i / 2] = i % 2 ? high.at[i / 2] : low.at[i / 2] - 16;
        to.at[i / 2] = from.at[i / 2] + 16;
        walls[i] = box_shape(from, to);
    }
}

static void keep_message(void *user, const clv_message *message) {
    map *source = user;
    const size_t used = strlen(source->messages);
    snprintf(source->messages + used, sizeof source->messages - used, "%s\n", message->text);
}

static void keep_leak(void *user, const clv_leak *leak) {
    map *source = user;
    assert_in_range(leak->trail_count, 2, CLV_COUNT_OF(source->trail));
    memcpy(source->trail, leak->trail, leak->trail_count * sizeof *leak->trail);
    source->trail_count = leak->trail_count;
}

map *map_new(void) {
    map *source = calloc(1, sizeof *source);
    assert_non_null(source);
    source->digits = 17;
    source->options = clv_compile_defaults();
    source->options.light.enabled = false;
    source->options.observer = (clv_observer){.user = source, .message = keep_message, .leak = keep_leak};
    add_text(source, "{\n\"classname\" \"worldspawn\"\n");
    return source;
}

void map_free(map *source) {
    clv_level_free(source->level);
    free(source->text);
    free(source);
}

void add_text(map *source, const char *format, ...) {
    enum { LONGEST = 1024, CHUNK = 1 << 16 };
    if (!source->text || source->size / CHUNK != (source->size + LONGEST) / CHUNK) {
        char *grown = realloc(source->text, (source->size / CHUNK + 2) * CHUNK);
        if (!grown) abort();
        source->text = grown;
    }
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(source->text + source->size, LONGEST, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, LONGEST - 1);
    source->size += (size_t)length;
}

void add_entity(map *source, const char *classname) {
    add_text(source, "}\n{\n\"classname\" \"%s\"\n", classname);
}

void add_point(map *source, const char *classname, clv_vec origin) {
    add_entity(source, classname);
    add_text(source, "\"origin\" \"%.9g %.9g %.9g\"\n", origin.x, origin.y, origin.z);
}

void add_topped_shape(map *source, shape solid, const char *top, const char *texture) {
    add_text(source, "{\n");
    for (int face = 0; face < solid.face_count; face++) {
        const bool outward = clv_dot(face_normal(&solid, face), shape_plane(&solid, face).normal) > 0;
        for (int i = 0; i < 3; i++) {
            const clv_vec point = solid.corners[solid.faces[face][outward ? i : 2 - i]];
            add_text(source, "( %.*g %.*g %.*g ) ", source->digits, point.x, source->digits, point.y,
                     source->digits, point.z);
        }
        add_text(source, "%s 0 0 0 1 1\n", shape_plane(&solid, face).normal.z > 0.5 ? top : texture);
    }
    add_text(source, "}\n");
}

void add_shape(map *source, shape solid, const char *texture) {
    add_topped_shape(source, solid, texture, texture);
}

void add_box(map *source, clv_vec low, clv_vec high, const char *texture) {
    add_shape(source, box_shape(low, high), texture);
}

void add_room(map *source, clv_vec low, clv_vec high) {
    shape walls[6];
    room_shapes(low, high, walls);
    for (int i = 0; i < 6; i++) add_shape(source, walls[i], "wall");
}

uint32_t next_line(const map *source) {
    uint32_t line = 1;
    for (size_t i = 0; i < source->size; i++) line += source->text[i] == '\n';
    return line;
}

map *map_with_room(void) {
    map *source = map_new();
    add_room(source, V(-256, -256, 0), V(256, 256, 256));
    return source;
}

map *map_with_maze(uint64_t seed) {
    map *source = map_new();
    add_room(source, V(0, 0, 0), V(2048, 2048, 192));
    for (int i = 0; i < 110; i++) {
        const double angle = i % 3 ? i % 2 * M_PI / 2 : uniform(&seed, 0, M_PI),
                     length = uniform(&seed, 24, 200);
        const frame turn = {{V(cos(angle), sin(angle), 0), V(-sin(angle), cos(angle), 0), V(0, 0, 1)},
                            random_point(&seed, V(256, 256, 0), V(2000, 2000, 0))};
        add_shape(source,
                  shape_in_frame(
                      &turn, box_shape(V(-length, -12, i % 7 ? 0 : 96), V(length, 12, i % 5 ? 192 : 128))),
                  "pillar");
    }
    add_point(source, "info_player_start", V(24, 24, 24));
    return source;
}

clv_level *try_compile_text(map *source, const void *text, size_t size) {
    clv_level_free(source->level);
    source->messages[0] = '\0';
    source->level =
        clv_compile_memory(text, size, scratch_path("test.map"), &source->options, &source->error);
    return source->level;
}

clv_level *try_compile(map *source) {
    add_text(source, "}\n");
    try_compile_text(source, source->text, source->size);
    source->size -= 2;
    return source->level;
}

clv_level *compile(map *source) {
    if (!try_compile(source)) fail_msg("%s", source->error.message);
    return source->level;
}

clv_level *compile_room(map *source) {
    add_point(source, "info_player_start", V(-210, -210, 180));
    return compile(source);
}
