#include "support/quake3_files.h"

#include "base/text.h"

enum { PAGE_SIZE = 128, NAME_SIZE = 64 };

static const uint32_t record_sizes[Q3_LUMPS] = {
    1, 72, 16, 36, 48, 4, 4, 40, 12, 8, 44, 4, 72, 104, 3 * PAGE_SIZE *PAGE_SIZE, 8, 1};

uint32_t q3_count(const q3_file *file, uint32_t lump) {
    return file->lumps[lump].count / record_sizes[lump];
}

int32_t *q3_record(const q3_file *file, uint32_t lump, uint32_t index) {
    return (int32_t *)(file->lumps[lump].at + (size_t)index * record_sizes[lump]);
}

static uint32_t append(q3_file *file, uint32_t lump, const void *data, size_t size) {
    const uint32_t index = q3_count(file, lump);
    assert_true(clv_bytes_append(test_arena(), &file->lumps[lump], data, size));
    return index;
}

#define WORDS(file, lump, ...)                                                                               \
    append(file, lump, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))
#define FLOATS(file, lump, ...)                                                                              \
    append(file, lump, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

static uint32_t append_name(q3_file *file, uint32_t lump, const char *name) {
    char padded[NAME_SIZE] = {0};
    snprintf(padded, sizeof padded, "%s", name);
    return append(file, lump, padded, sizeof padded);
}

static void append_box(q3_file *file, uint32_t lump, clv_bounds box) {
    for (int i = 0; i < 6; i++)
        WORDS(file, lump, (uint32_t)(int32_t)(i < 3 ? floor(box.min.at[i]) : ceil(box.max.at[i - 3])));
}

void q3_entity(q3_file *file, const char *keys) {
    clv_text_append(test_arena(), &file->lumps[Q3_ENTITIES], "{\n%s\n}\n", keys);
}

uint32_t q3_shader(q3_file *file, const char *name, uint32_t flags, uint32_t contents) {
    append_name(file, Q3_SHADERS, name);
    return WORDS(file, Q3_SHADERS, flags, contents);
}

/* ---- brushes ---- */

static uint32_t add_plane(q3_file *file, clv_vec normal, double dist) {
    return FLOATS(file, Q3_PLANES, normal.x, normal.y, normal.z, dist);
}

/* The plane that touches the solid from one way, unless the brush has that. */
static void add_side(q3_file *file, uint32_t first_side, const shape *solid, clv_vec way, uint32_t shader) {
    if (clv_length(way) < 1e-6) return;
    const clv_vec normal = clv_unit(way);
    for (uint32_t side = first_side; side < q3_count(file, Q3_SIDES); side++) {
        clv_vec3 other;
        memcpy(&other, q3_record(file, Q3_PLANES, *q3_record(file, Q3_SIDES, side)), sizeof other);
        if (clv_near(clv_widen(other), normal, 1e-5)) return;
    }
    const double dist = clv_heights(&(clv_plane){normal, 0}, solid->corners, solid->corner_count).high;
    const uint32_t plane = add_plane(file, normal, dist);
    WORDS(file, Q3_SIDES, plane, shader);
}

uint32_t q3_brush(q3_file *file, shape solid, uint32_t shader) {
    const uint32_t first = q3_count(file, Q3_SIDES);
    for (uint32_t i = 0; i < 6; i++)
        add_side(file, first, &solid, clv_scale(clv_axis(i / 2), i % 2 ? 1 : -1), shader);
    for (int i = 0; i < solid.face_count; i++)
        add_side(file, first, &solid, shape_plane(&solid, i).normal, shader);
    const clv_bounds bounds = clv_bounds_of(solid.corners, solid.corner_count);
    const bool is_box = q3_count(file, Q3_SIDES) == first + 6;
    for (int i = 0; !is_box && i < 3 * solid.corner_count * solid.corner_count; i++) {
        const clv_vec from = solid.corners[i / 3 % solid.corner_count],
                      to = solid.corners[i / 3 / solid.corner_count];
        const clv_vec way = clv_cross(clv_sub(to, from), clv_axis(i % 3));
        if (clv_heights(&(clv_plane){way, clv_dot(way, from)}, solid.corners, solid.corner_count).high < 1e-6)
            add_side(file, first, &solid, way, shader); /* an edge's bevel */
    }
    CLV_PUSH(test_arena(), file->brush_bounds, bounds);
    return WORDS(file, Q3_BRUSHES, first, q3_count(file, Q3_SIDES) - first, shader);
}

uint32_t q3_fog(q3_file *file, const char *shader, uint32_t brush) {
    append_name(file, Q3_FOGS, shader);
    return WORDS(file, Q3_FOGS, brush, 5);
}

/* ---- surfaces ---- */

static void add_vertex(q3_file *file, clv_vec at, double s, double t, clv_vec normal) {
    FLOATS(file, Q3_VERTICES, at.x, at.y, at.z, s, t, s, t, normal.x, normal.y, normal.z);
    WORDS(file, Q3_VERTICES, 0xff404040);
}

/* Of the last vertices and indexes that were added. */
static uint32_t add_surface(q3_file *file, uint32_t kind, uint32_t shader, clv_bounds bounds,
                            uint32_t vertices, uint32_t indexes) {
    const uint32_t record[26] = {shader,   CLV_NONE,
                                 kind,     q3_count(file, Q3_VERTICES) - vertices,
                                 vertices, q3_count(file, Q3_INDEXES) - indexes,
                                 indexes,  (uint32_t)-3};
    CLV_PUSH(test_arena(), file->surface_bounds, bounds);
    return append(file, Q3_SURFACES, record, sizeof record);
}

uint32_t q3_quad(q3_file *file, const clv_vec corners[4], uint32_t shader) {
    const clv_vec normal =
        clv_unit(clv_cross(clv_sub(corners[2], corners[0]), clv_sub(corners[1], corners[0])));
    for (int i = 0; i < 4; i++) add_vertex(file, corners[i], i >= 2, i == 1 || i == 2, normal);
    WORDS(file, Q3_INDEXES, 0, 1, 2, 0, 2, 3);
    return add_surface(file, 1, shader, clv_bounds_of(corners, 4), 4, 6);
}

uint32_t q3_patch(q3_file *file, uint32_t width, uint32_t height, const clv_vec *control, uint32_t shader) {
    const clv_vec normal = clv_cross(clv_sub(control[width - 1], control[0]),
                                     clv_sub(control[(size_t)(height - 1) * width], control[0]));
    for (uint32_t row = 0; row < height; row++)
        for (uint32_t column = 0; column < width; column++)
            add_vertex(file, control[row * width + column], column / (width - 1.0), row / (height - 1.0),
                       clv_length(normal) > 0 ? clv_unit(normal) : normal);
    const uint32_t surface =
        add_surface(file, 2, shader, clv_bounds_of(control, width * height), width * height, 0);
    memcpy(q3_record(file, Q3_SURFACES, surface) + Q3_SURFACE_WIDTH, (const uint32_t[]){width, height}, 8);
    return surface;
}

uint32_t q3_flare(q3_file *file, clv_vec origin, uint32_t shader) {
    const uint32_t surface = add_surface(file, 4, shader, (clv_bounds){origin, origin}, 0, 0);
    const clv_vec3 vectors[] = {clv_narrow(origin), {1, 0.5f, 0}, {0, 0, 0}, {0, 0, -1}};
    memcpy(q3_record(file, Q3_SURFACES, surface) + 12, vectors, sizeof vectors);
    return surface;
}

uint32_t q3_page(q3_file *file, uint8_t blue) {
    uint32_t page = 0;
    for (int i = 0; i < PAGE_SIZE * PAGE_SIZE; i++)
        page = append(file, Q3_LIGHTMAPS, (const uint8_t[]){i % PAGE_SIZE, i / PAGE_SIZE, blue}, 3);
    return page;
}

void q3_room(q3_file *file, clv_vec low, clv_vec high, uint32_t shader) {
    shape walls[6];
    room_shapes(low, high, walls);
    for (uint32_t wall = 0; wall < 6; wall++) {
        const uint32_t axis = wall / 2, u = (axis + 1 + wall % 2) % 3, v = 3 - axis - u;
        clv_vec corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i].at[axis] = (wall % 2 ? high : low).at[axis];
            corners[i].at[u] = (i >= 2 ? high : low).at[u];
            corners[i].at[v] = (i == 1 || i == 2 ? high : low).at[v];
        }
        q3_brush(file, walls[wall], shader);
        q3_quad(file, corners, shader);
    }
}

/* ---- the tree and the models ---- */

static void list_members(q3_file *file, uint32_t list, const clv_bounds *members, uint32_t count,
                         clv_bounds cell) {
    const uint32_t first = q3_count(file, list);
    for (uint32_t i = 0; i < count; i++)
        if (clv_bounds_meet(&members[i], &cell)) WORDS(file, list, i);
    WORDS(file, Q3_LEAVES, first, q3_count(file, list) - first);
}

static uint32_t add_leaf(q3_file *file, int32_t cluster, int32_t area, clv_bounds cell) {
    const uint32_t leaf = WORDS(file, Q3_LEAVES, cluster, area);
    append_box(file, Q3_LEAVES, cell);
    list_members(file, Q3_LEAF_SURFACES, file->surface_bounds.at,
                 cluster < 0 ? 0 : file->surface_bounds.count, cell);
    list_members(file, Q3_LEAF_BRUSHES, file->brush_bounds.at, file->brush_bounds.count, cell);
    return leaf;
}

static void add_node(q3_file *file, uint32_t axis, double dist, uint32_t front, uint32_t back,
                     clv_bounds bounds) {
    const uint32_t plane = add_plane(file, clv_axis(axis), dist);
    WORDS(file, Q3_NODES, plane, front, back);
    append_box(file, Q3_NODES, bounds);
}

static void add_model(q3_file *file, clv_bounds box) {
    FLOATS(file, Q3_MODELS, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    WORDS(file, Q3_MODELS, file->first_surface, file->surface_bounds.count - file->first_surface,
          file->first_brush, file->brush_bounds.count - file->first_brush);
    file->first_surface = file->surface_bounds.count;
    file->first_brush = file->brush_bounds.count;
}

void q3_end_world(q3_file *file, clv_vec low, clv_vec high, uint32_t slices, const int32_t *areas) {
    const clv_bounds air = {low, high}, all = clv_bounds_padded(air, 16);
    const double step = (high.x - low.x) / slices;
    append(file, Q3_LEAVES, (const uint32_t[12]){0}, 48);
    for (uint32_t i = 0; i < slices; i++)
        add_leaf(file, (int32_t)i, areas ? areas[i] : 0,
                 (clv_bounds){V(low.x + i * step, low.y, low.z), V(low.x + (i + 1) * step, high.y, high.z)});
    for (uint32_t wall = 0; wall < 6; wall++) {
        const uint32_t axis = wall / 2, inside = wall < 5 || slices > 1 ? wall + 1 : ~1u;
        clv_bounds cell = all;
        if (wall % 2)
            cell.min.at[axis] = high.at[axis];
        else
            cell.max.at[axis] = low.at[axis];
        const uint32_t outside = ~add_leaf(file, -1, -1, cell);
        add_node(file, axis, (wall % 2 ? high : low).at[axis], wall % 2 ? outside : inside,
                 wall % 2 ? inside : outside, all);
    }
    for (uint32_t i = 1; i < slices; i++)
        add_node(file, 0, low.x + i * step, i + 1 < slices ? 6 + i : ~slices, ~i, air);
    add_model(file, all);
}

void q3_end_model(q3_file *file) {
    clv_bounds box = clv_no_bounds();
    for (uint32_t i = file->first_brush; i < file->brush_bounds.count; i++)
        clv_bounds_join(&box, file->brush_bounds.at[i]);
    for (uint32_t i = file->first_surface; i < file->surface_bounds.count; i++)
        clv_bounds_join(&box, file->surface_bounds.at[i]);
    add_model(file, box);
}

void q3_visibility(q3_file *file, uint32_t slices, uint32_t reach) {
    WORDS(file, Q3_VISIBILITY, slices, 8);
    for (uint32_t from = 0; from < slices; from++) {
        uint64_t row = 0;
        for (uint32_t to = 0; to < slices; to++)
            row |= (uint64_t)(from <= to + reach && to <= from + reach) << to;
        append(file, Q3_VISIBILITY, &row, sizeof row);
    }
}

file_bytes q3_bytes(const q3_file *file) {
    uint32_t header[2 + 2 * Q3_LUMPS] = {'I' | 'B' << 8 | 'S' << 16 | 'P' << 24, 46};
    clv_bytes bytes = {0};
    clv_bytes_append(test_arena(), &bytes, header, sizeof header);
    clv_bytes_append(test_arena(), &bytes, "a test's compiler", 16);
    for (uint32_t i = 1; i <= Q3_LUMPS; i++) {
        const uint32_t lump = 5 * i % Q3_LUMPS;
        header[2 + 2 * lump] = bytes.count;
        header[3 + 2 * lump] = file->lumps[lump].count;
        if (file->lumps[lump].count)
            clv_bytes_append(test_arena(), &bytes, file->lumps[lump].at, file->lumps[lump].count);
        clv_bytes_append(test_arena(), &bytes, "\0\0\0", -bytes.count % 4);
    }
    return (file_bytes){memcpy(bytes.at, header, sizeof header), bytes.count};
}

/* ---- the sample ---- */

/* A ridge 64 high across the hall, 128 wide from `x`. */
static uint32_t add_ridge(q3_file *file, double x, double from_y, double to_y, uint32_t shader) {
    clv_vec control[9];
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        control[i] = V(x + 64 * (i % 3), from_y + (to_y - from_y) * row / 2, i % 3 == 1 ? 128 : 0);
    }
    return q3_patch(file, 3, 3, control, shader);
}

q3_file q3_sample(void) {
    const clv_vec low = V(-384, -128, 0), high = V(384, 128, 256);
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"\n\"gridsize\" \"256 128 256\"");
    q3_entity(&file, "\"classname\" \"info_player_deathmatch\"\n\"origin\" \"0 0 32\"");
    q3_entity(&file, "\"classname\" \"func_door\"\n\"model\" \"*1\"\n\"angle\" \"-1\"");
    const uint32_t wall = q3_shader(&file, "textures/test/wall", 0, Q3_SOLID),
                   curve = q3_shader(&file, "textures/test/curve", 0, Q3_SOLID),
                   clip =
                       q3_shader(&file, "textures/common/clip", Q3_NO_DRAW, Q3_PLAYER_CLIP | Q3_TRANSLUCENT),
                   water = q3_shader(&file, "textures/test/water", 0, Q3_WATER | Q3_TRANSLUCENT),
                   fog = q3_shader(&file, "textures/test/fog", 0, Q3_FOG | Q3_TRANSLUCENT),
                   portal = q3_shader(&file, "textures/common/areaportal", Q3_NO_DRAW,
                                      Q3_AREA_PORTAL | Q3_TRANSLUCENT),
                   door = q3_shader(&file, "textures/test/door", 0, Q3_SOLID);
    q3_room(&file, low, high, wall);
    add_ridge(&file, -320, -128, 0, curve);
    add_ridge(&file, -320, 0, 128, curve);
    add_ridge(&file, 192, -128, 128, clip);
    q3_flare(&file, V(0, 0, 200), wall);
    q3_brush(&file, box_shape(V(-64, 64, 0), V(64, 128, 48)), water);
    q3_fog(&file, "textures/test/fog", q3_brush(&file, box_shape(V(-96, 32, 0), V(0, 128, 96)), fog));
    q3_brush(&file, box_shape(V(127, -128, 0), V(129, 128, 256)), portal);
    q3_record(&file, Q3_SURFACES, 4)[Q3_SURFACE_PAGE] = (int32_t)q3_page(&file, 32);
    q3_record(&file, Q3_SURFACES, 4)[Q3_SURFACE_FOG] = 0;
    q3_end_world(&file, low, high, 3, (const int32_t[]){0, 0, 1});
    q3_brush(&file, box_shape(V(120, -128, 0), V(136, 128, 256)), door);
    q3_quad(&file, (const clv_vec[]){V(120, 128, 0), V(120, 128, 256), V(120, -128, 256), V(120, -128, 0)},
            door);
    q3_end_model(&file);
    q3_visibility(&file, 3, 1);
    for (int i = 0; i < 3 * 3 * 2; i++) /* the ambient red says which it is, and the first is in a wall */
        append(&file, Q3_GRID, (const uint8_t[]){4 * i, 0, 0, 0, 128, 0, 64, 64}, 8);
    return file;
}
