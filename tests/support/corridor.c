#include "support/corridor.h"

#include "base/text.h"
#include "support/maps.h"

enum { ACROSS = 5, NO_STEP = -1, CLUSTERS = CORRIDOR_STEPS - 1, TEXTURES = 6, MOST_LUMPS = 19 };

static const int cubes[CORRIDOR_STEPS][2] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {2, 2}, {1, 2},
                                             {0, 2}, {0, 3}, {0, 4}, {1, 4}, {2, 4}, {3, 4}, {4, 4}};

clv_vec3 corridor_place(uint32_t step) {
    return P(CUBE * ((float)cubes[step][0] + 0.5f), CUBE * ((float)cubes[step][1] + 0.5f), CUBE * 0.5f);
}

static int step_at(int x, int y) {
    for (int step = 0; step < CORRIDOR_STEPS; step++)
        if (cubes[step][0] == x && cubes[step][1] == y) return step;
    return NO_STEP;
}

/* One side of a cube, clockwise from within it. The high side along an axis is number 2 * axis + 1. */
static void side_corners(int step, int side, float corners[4][3]) {
    const int axis = side / 2, u = (axis + 1 + side % 2) % 3, v = 3 - axis - u;
    for (int i = 0; i < 4; i++) {
        int at[3] = {cubes[step][0], cubes[step][1], 0};
        at[axis] += side % 2;
        at[u] += i >= 2;
        at[v] += i == 1 || i == 2;
        for (int j = 0; j < 3; j++) corners[i][j] = (float)(CUBE * at[j]);
    }
}

static int step_beyond(int step, int side) {
    const int way = side % 2 ? 1 : -1;
    return side >= 4 ? NO_STEP
                     : step_at(cubes[step][0] + way * (side < 2), cubes[step][1] + way * (side >= 2));
}

const char *corridor_portals(clv_dialect dialect) {
    const bool is_quake3 = dialect == CLV_DIALECT_QUAKE3, is_half_life = dialect == CLV_DIALECT_HALF_LIFE;
    const int last = is_half_life ? WATER_STEP - 1 : WATER_STEP; /* its liquids are opaque */
    clv_arena *arena = test_arena();
    clv_bytes text = {0};
    clv_text_append(arena, &text, "%s%d\n%d\n%s", is_half_life ? "" : "PRT1\n", CLUSTERS, last - 1,
                    is_quake3 ? "1\n" : "");
    for (int cluster = 0; is_half_life && cluster < CLUSTERS; cluster++)
        clv_text_append(arena, &text, "%d\n", cluster ? 1 : 2);
    for (int step = 1; step < last; step++) {
        int side = 0;
        while (step_beyond(step, side) != step + 1) side++;
        float corners[4][3];
        side_corners(step, side, corners);
        clv_text_append(arena, &text, "4 %d %d %s", step - 1, step, is_quake3 ? "0 " : "");
        for (int i = 0; i < 4; i++)
            clv_text_append(arena, &text, "(%g %g %g ) ", corners[i][0], corners[i][1], corners[i][2]);
        clv_text_append(arena, &text, "\n");
    }
    if (is_quake3) clv_text_append(arena, &text, "3 0 (0 0 0 ) (0 128 0 ) (0 0 128 ) \n");
    return (const char *)text.at;
}

uint32_t *lump_entry(file_bytes file, uint32_t lump) {
    return (uint32_t *)file.data + (file.data[0] == 30 ? 1 : 2) + (size_t)2 * lump;
}

/* ---- records ---- */

typedef enum {
    ENTITIES,
    PLANES,
    TEXTURE_LIST,
    VERTICES,
    VISIBILITY,
    NODES,
    TEXINFOS,
    FACES,
    LIGHT,
    CLIP_NODES,
    LEAVES,
    LEAF_FACES,
    EDGES,
    FACE_EDGES,
    MODELS,
    LEAF_BRUSHES,
    BRUSHES,
    SIDES,
    AREAS,
    AREA_LINKS,
    INDICES,
    NOTHING,
    DECOUPLED,
    PARTS
} part;

typedef struct {
    corridor_form form;
    bool half_life, quake2, quake3;
    clv_bytes parts[PARTS];
    int32_t counts[PARTS];
    clv_indices faces_of[CORRIDOR_STEPS];
    int32_t brush_of[CORRIDOR_STEPS]; /* 0 for none */
    int32_t walls;                    /* the first so many brushes */
} builder;

/* A letter of `kinds` for each number: i and f are 32 bits, s is 16 and b 8. x and y are s, but i and f in
 * QBSP. */
static void put(builder *out, part to, const char *kinds, const double *numbers) {
    for (; *kinds; kinds++, numbers++) {
        const bool wide = out->form.extended;
        const int32_t whole = (int32_t)*numbers;
        const size_t size = *kinds == 'b' ? 1 : *kinds == 's' || (*kinds >= 'x' && !wide) ? 2 : 4;
        if (*kinds == 'f' || (*kinds == 'y' && wide))
            clv_bytes_append(test_arena(), &out->parts[to], &(float){(float)*numbers}, 4);
        else
            clv_bytes_append(test_arena(), &out->parts[to], &whole, size);
    }
}

#define PUT(out, to, kinds, ...) put(out, to, kinds, (const double[]){__VA_ARGS__})

static void put_name(builder *out, part to, const char *name, size_t size) {
    for (size_t i = 0; i < size; i++) PUT(out, to, "b", i < strlen(name) ? name[i] : 0);
}

static int32_t add_plane(builder *out, int axis, int sign, int dist) {
    PUT(out, PLANES, out->quake3 ? "ffff" : "ffffi", sign * (axis == 0), sign * (axis == 1),
        sign * (axis == 2), sign * dist, axis);
    return out->counts[PLANES]++;
}

/* Texture 0 is on the walls, and 1 on the floor. */
static void add_textures(builder *out) {
    static const char *const names[2][TEXTURES] = {
        {"+0wall", "-0tile", "+1wall", "-1tile", "{grate", "!lava"},
        {"base/wall", "base/floor", "base/wall2", "base/wall", "base/sky", "BASE/FLOOR"}};
    static const int flags[TEXTURES] = {0, 0, 0, 0x8 | 0x10 | 0x40, 0x4 | 0x80, 1},
                     next[TEXTURES] = {2, -1, 0, -1, -1, -1};
    enum { PIXELS = 64 + 16 + 4 + 1, WHOLE = 40 + PIXELS + 2 + 768 + 1 };
    if (out->half_life) PUT(out, TEXTURE_LIST, "i", TEXTURES);
    for (int i = 0; out->half_life && i < TEXTURES; i++) /* only the first has pixels */
        PUT(out, TEXTURE_LIST, "i", 4 + 4 * TEXTURES + (i ? WHOLE + 40 * (i - 1) : 0));
    for (int i = 0; i < TEXTURES; i++) {
        put_name(out, TEXTURE_LIST, names[!out->half_life][i], out->half_life ? 16 : 64);
        if (out->quake3) PUT(out, TEXTURE_LIST, "ii", 0, 1);
        if (out->half_life) PUT(out, TEXTURE_LIST, "iiiiii", 8, 8, 40 * !i, 104 * !i, 120 * !i, 124 * !i);
        if (!out->half_life || i) continue;
        for (int pixel = 0; pixel < PIXELS; pixel++) PUT(out, TEXTURE_LIST, "b", 250);
        PUT(out, TEXTURE_LIST, "s", 256);
        for (int colour = 0; colour < 256; colour++) PUT(out, TEXTURE_LIST, "bbb", colour, 1, 2);
        PUT(out, TEXTURE_LIST, "b", 0);
    }
    /* One for each texture, along y and z, and then those for faces across y and across z. */
    for (int i = 0; i < TEXTURES + 2; i++) {
        const int axis = i < TEXTURES ? 0 : i - TEXTURES + 1, texture = i < TEXTURES ? i : axis - 1;
        PUT(out, TEXINFOS, "ffffffff", axis ? 0.25 : 0, axis ? 0 : 0.25, 0, 0, 0, axis == 2 ? 0.25 : 0,
            axis == 2 ? 0 : 0.25, 0);
        PUT(out, TEXINFOS, "ii", out->half_life ? texture : flags[texture], 0);
        if (out->half_life) continue;
        put_name(out, TEXINFOS, names[1][texture], 32);
        PUT(out, TEXINFOS, "i", next[texture]);
    }
}

static void add_surface(builder *out, int side, float corners[4][3]) {
    const int32_t first = 4 * out->counts[FACES], way = side % 2 ? -1 : 1;
    for (int i = 0; i < 4; i++)
        PUT(out, VERTICES, "ffffffffffi", corners[i][0], corners[i][1], corners[i][2], i >= 2,
            i == 1 || i == 2, 0, 0, way * (side / 2 == 0), way * (side / 2 == 1), way * (side / 2 == 2), -1);
    PUT(out, FACES, "iiiiiiii", side >= 4, -1, 1, first, 4, 0, 6, -3);
    put_name(out, FACES, "", 104 - 32);
}

static void add_edge_loop(builder *out, int side, int32_t plane, float corners[4][3]) {
    const int32_t face = out->counts[FACES], first = 4 * face, light = (int32_t)out->parts[LIGHT].count;
    for (int i = 0; i < 4; i++) {
        PUT(out, VERTICES, "fff", corners[i][0], corners[i][1], corners[i][2]);
        PUT(out, EDGES, "xx", first + i, first + (i + 1) % 4);
        PUT(out, FACE_EDGES, "i", 1 + first + i);
    }
    PUT(out, FACES, "xxixxbbbbi", plane, side % 2, first, 4, side < 2 ? 0 : TEXTURES + side / 2 - 1, 0, 5,
        255, 255, light);
    const uint32_t luxels = CORRIDOR_LUXELS * CORRIDOR_LUXELS;
    for (uint32_t i = 0; i < 2 * luxels * 3; i++)
        PUT(out, LIGHT, "b", corridor_light((uint32_t)face, i / 3 / luxels, i / 3 % luxels, i % 3));
    PUT(out, DECOUPLED, "ssiffffffff", 1, 1, light + 3 * 3, 0, 0, 0, 0, 0, 0, 0, 0);
}

/* The walls that lie on a plane; across y, only those in one column. */
static void add_faces(builder *out, int32_t plane, int axis, int at, int column) {
    for (int step = 0; step < CORRIDOR_STEPS; step++) {
        for (int side = 2 * axis; side < 2 * axis + 2; side++) {
            float corners[4][3];
            side_corners(step, side, corners);
            if (corners[0][axis] != (float)at || step_beyond(step, side) != NO_STEP ||
                (axis == 1 && cubes[step][0] != column))
                continue;
            if (out->quake3)
                add_surface(out, side, corners);
            else
                add_edge_loop(out, side, plane, corners);
            CLV_PUSH(test_arena(), out->faces_of[step], (uint32_t)out->counts[FACES]++);
        }
    }
}

/* ---- trees ---- */

/* Quake 2 and 3 have a leaf for solid after the corridor's, besides leaf 0. */
static int32_t leaf_child(const builder *out, int step) {
    return step != NO_STEP ? ~(step + 1) : out->half_life ? ~0 : ~(CORRIDOR_STEPS + 1);
}

static void add_node(builder *out, int axis, int at, int column, int32_t front, int32_t back) {
    const int32_t plane = add_plane(out, axis, 1, at), first = out->counts[FACES];
    add_faces(out, plane, axis, at, column);
    PUT(out, NODES,
        out->half_life ? "issyyyyyyxx"
        : out->quake2  ? "iiiyyyyyyxx"
                       : "iiiiiiiii",
        plane, front, back, 0, 0, 0, ACROSS * CUBE, ACROSS * CUBE, CUBE, first, out->counts[FACES] - first);
    out->counts[NODES]++;
}

/* The floor and the ceiling, then a chain of planes across x, each with a chain across y behind it. */
static void add_tree(builder *out) {
    const int32_t solid = leaf_child(out, NO_STEP);
    add_node(out, 2, 0, 0, 1, solid);
    add_node(out, 2, CUBE, 0, solid, 2);
    add_node(out, 0, 0, 0, 3, solid);
    for (int x = 0; x < ACROSS; x++) {
        const int32_t next = out->counts[NODES] + 1;
        add_node(out, 0, CUBE * (x + 1), x, x + 1 < ACROSS ? next + ACROSS + 1 : solid, next);
        for (int y = 0; y <= ACROSS; y++)
            add_node(out, 1, CUBE * y, x, y < ACROSS ? out->counts[NODES] + 1 : solid,
                     leaf_child(out, step_at(x, y - 1)));
    }
}

/* A box covers one cube or two along each axis, so its middle has 2 * ACROSS - 1 strips to be in. */
static int32_t hull_contents(int x, int y) {
    for (int i = 0; i < 4; i++) {
        const int step = step_at((x + i % 2) / 2, (y + i / 2) / 2);
        if (x < 0 || y < 0 || step == NO_STEP || step == CLIP_STEP) return -2;
    }
    return -1;
}

static int strip_start(int strip, int half) {
    return strip % 2 ? CUBE * (strip + 1) / 2 - half : CUBE * strip / 2 + half;
}

static void add_clip_node(builder *out, int axis, int at, int32_t front, int32_t back) {
    PUT(out, CLIP_NODES, "iss", add_plane(out, axis, 1, at), front, back);
    out->counts[CLIP_NODES]++;
}

/* Laid out as the drawn tree is. */
static int32_t add_hull(builder *out, int half, int half_height) {
    enum { STRIPS = 2 * ACROSS - 1 };
    const int32_t root = out->counts[CLIP_NODES];
    add_clip_node(out, 2, half_height, root + 1, -2);
    add_clip_node(out, 2, CUBE - half_height, -2, root + 2);
    add_clip_node(out, 0, half, root + 3, -2);
    for (int x = 0; x < STRIPS; x++) {
        int changes = 0;
        for (int y = 0; y <= STRIPS; y++) changes += hull_contents(x, y) != hull_contents(x, y - 1);
        const int32_t next = out->counts[CLIP_NODES] + 1;
        add_clip_node(out, 0, strip_start(x + 1, half), x + 1 < STRIPS ? next + changes : -2, next);
        for (int y = 0; y <= STRIPS; y++)
            if (hull_contents(x, y) != hull_contents(x, y - 1))
                add_clip_node(out, 1, strip_start(y, half), --changes ? out->counts[CLIP_NODES] + 1 : -2,
                              hull_contents(x, y - 1));
    }
    return root;
}

/* ---- brushes, leaves and the rest ---- */

/* Each brush is listed once, in the place of its own number. */
static int32_t add_brush(builder *out, int32_t contents, const int low[3], const int high[3]) {
    PUT(out, BRUSHES, "iii", out->counts[SIDES], 6, out->quake3 ? 0 : contents);
    for (int side = 0; side < 6; side++, out->counts[SIDES]++)
        PUT(out, SIDES, out->quake3 ? "ii" : "xx",
            add_plane(out, side / 2, side % 2 ? 1 : -1, (side % 2 ? high : low)[side / 2]),
            out->quake3 || side ? 0 : -1);
    PUT(out, LEAF_BRUSHES, out->quake3 ? "i" : "x", out->counts[BRUSHES]);
    return out->counts[BRUSHES]++;
}

static int32_t add_cubes(builder *out, int32_t contents, int x, int y, int z, int along_x, int along_y) {
    return add_brush(out, contents, (int[]){CUBE * x, CUBE * y, CUBE * z},
                     (int[]){CUBE * (x + along_x), CUBE * (y + along_y), CUBE * (z + 1)});
}

static int32_t quake2_contents(int step) {
    static const int32_t contents[CORRIDOR_STEPS] = {[1] = 0x20000000 | 0x40 | 0x20000,
                                                     [DOOR_STEP] = 0x8000,
                                                     [CLIP_STEP] = 0x10000,
                                                     [WINDOW_STEP] = 0x10000000 | 0x2,
                                                     [WATER_STEP] = 0x20 | 0x40000};
    return contents[step];
}

static void add_brushes(builder *out) {
    static const int walls[][5] = {{0, 0, -1, 5, 5}, {0, 0, 1, 5, 5},  {-1, 0, 0, 1, 5},
                                   {5, 0, 0, 1, 5},  {0, -1, 0, 5, 1}, {0, 5, 0, 5, 1},
                                   {4, 0, 0, 1, 4},  {0, 1, 0, 3, 1},  {1, 3, 0, 3, 1}};
    for (const int(*wall)[5] = walls; wall < walls + CLV_COUNT_OF(walls); wall++)
        add_cubes(out, 1, (*wall)[0], (*wall)[1], (*wall)[2], (*wall)[3], (*wall)[4]);
    out->walls = out->counts[BRUSHES];
    for (int step = 0; out->quake2 && step < CORRIDOR_STEPS; step++)
        if (quake2_contents(step))
            out->brush_of[step] =
                add_cubes(out, quake2_contents(step), cubes[step][0], cubes[step][1], 0, 1, 1);
}

static void add_solid_leaf(builder *out, int32_t first_brush, int32_t brushes) {
    if (out->half_life) PUT(out, LEAVES, "iiyyyyyyxxi", -2, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    if (out->quake2)
        PUT(out, LEAVES, "ixxyyyyyyxxxx", 1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, first_brush, brushes);
    if (out->quake3) PUT(out, LEAVES, "iiiiiiiiiiii", -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, first_brush, brushes);
}

/* Returns where it starts. Its bits are leaves in Half-Life, and it is packed but in Quake 3. */
static int32_t add_row(builder *out, int cluster, int reach) {
    const int32_t start = (int32_t)out->parts[VISIBILITY].count;
    int bits = 0;
    for (uint32_t step = 0; step < CORRIDOR_STEPS; step++)
        if (abs((int)corridor_cluster(step) - cluster) <= reach)
            bits |= 1 << (out->half_life ? step : corridor_cluster(step));
    for (int byte = 0; byte < 2; byte++, bits >>= 8)
        PUT(out, VISIBILITY, bits & 255 || out->quake3 ? "b" : "bb", bits & 255, 1);
    return start;
}

static void add_visibility(builder *out, int32_t rows[CLUSTERS]) {
    if (!out->half_life) PUT(out, VISIBILITY, out->quake3 ? "ii" : "i", CLUSTERS, 2);
    if (out->quake2) put_name(out, VISIBILITY, "", (size_t)8 * CLUSTERS);
    for (int set = 0; set < 1 + out->quake2; set++) {
        for (int cluster = 0; cluster < CLUSTERS; cluster++) {
            rows[cluster] = add_row(out, cluster, 1 + set);
            if (out->quake2) memcpy(&out->parts[VISIBILITY].at[4 + 8 * cluster + 4 * set], &rows[cluster], 4);
        }
    }
}

static void add_leaves(builder *out) {
    int32_t rows[CLUSTERS];
    memset(rows, 0xff, sizeof rows);
    if (!out->form.no_pvs) add_visibility(out, rows);
    add_solid_leaf(out, 0, 0);
    for (int step = 0; step < CORRIDOR_STEPS; step++) {
        const uint32_t cluster = corridor_cluster((uint32_t)step);
        const int x = CUBE * cubes[step][0], y = CUBE * cubes[step][1];
        if (out->half_life) PUT(out, LEAVES, "ii", step == WATER_STEP ? -9 : -1, rows[cluster]);
        if (out->quake2) PUT(out, LEAVES, "ixx", quake2_contents(step), cluster, step <= DOOR_STEP ? 1 : 2);
        if (out->quake3) PUT(out, LEAVES, "ii", cluster, 0);
        PUT(out, LEAVES, out->quake3 ? "iiiiiiii" : "yyyyyyxx", x, y, 0, x + CUBE, y + CUBE, CUBE,
            out->counts[LEAF_FACES], out->faces_of[step].count);
        PUT(out, LEAVES,
            out->half_life ? "i"
            : out->quake2  ? "xx"
                           : "ii",
            out->brush_of[step], out->brush_of[step] > 0);
        CLV_EACH (const uint32_t, face, out->faces_of[step])
            PUT(out, LEAF_FACES, out->quake3 ? "i" : "x", *face);
        out->counts[LEAF_FACES] += (int32_t)out->faces_of[step].count;
    }
    if (!out->half_life) add_solid_leaf(out, 0, out->walls);
}

/* It fills the middle of its cube, and has no faces. */
static void add_door(builder *out) {
    const int x = CUBE * DOOR_STEP + CUBE / 2;
    add_solid_leaf(out, add_brush(out, 1, (int[]){x - 8, 0, 0}, (int[]){x + 8, CUBE, CUBE}), 1);
    PUT(out, MODELS, "fffffffffiii", x - 8, 0, 0, x + 8, CUBE, CUBE, 0, 0, 0, ~(CORRIDOR_STEPS + 2), 0, 0);
    PUT(out, AREAS, "iiiiii", 0, 0, 1, 0, 1, 1);
    PUT(out, AREA_LINKS, "iiii", 7, 2, 7, 1);
    clv_text_append(test_arena(), &out->parts[ENTITIES], "%s",
                    "{\n\"classname\" \"func_door\"\n\"model\" \"*1\"\n\"target\" \"gap\"\n}\n"
                    "{\n\"classname\" \"func_door\"\n\"target\" \"GAP\"\n}\n"
                    "{\n\"classname\" \"func_areaportal\"\n\"targetname\" \"gap\"\n\"style\" \"7\"\n}\n");
}

static void add_models(builder *out) {
    PUT(out, MODELS, "ffffff", 0, 0, 0, ACROSS * CUBE, ACROSS * CUBE, CUBE);
    if (out->quake3) PUT(out, MODELS, "iiii", 0, out->counts[FACES], 0, out->walls);
    if (out->quake2) PUT(out, MODELS, "fffiii", 0, 0, 0, 0, 0, out->counts[FACES]);
    if (out->quake2) add_door(out);
    if (!out->half_life) return;
    const int32_t player = add_hull(out, 16, 36), large = add_hull(out, 32, 32),
                  ducked = add_hull(out, 16, 18);
    PUT(out, MODELS, "fffiiiiiii", 0, 0, 0, 0, player, large, ducked, CORRIDOR_STEPS, 0, out->counts[FACES]);
}

static void append(clv_bytes *file, const void *data, size_t size, uint8_t padding) {
    clv_bytes_append(test_arena(), file, data, size);
    while (file->count % 4) CLV_PUSH(test_arena(), *file, padding);
}

/* As awkwardly as real tools: a signature, the lumps from last to first with junk between, and a trailer. */
static file_bytes assemble(const builder *out) {
    static const part orders[][MOST_LUMPS] = {
        [CLV_DIALECT_HALF_LIFE] = {ENTITIES, PLANES, TEXTURE_LIST, VERTICES, VISIBILITY, NODES, TEXINFOS,
                                   FACES, LIGHT, CLIP_NODES, LEAVES, LEAF_FACES, EDGES, FACE_EDGES, MODELS},
        [CLV_DIALECT_QUAKE2] = {ENTITIES, PLANES, VERTICES, VISIBILITY, NODES, TEXINFOS, FACES, LIGHT, LEAVES,
                                LEAF_FACES, LEAF_BRUSHES, EDGES, FACE_EDGES, MODELS, BRUSHES, SIDES, NOTHING,
                                AREAS, AREA_LINKS},
        [CLV_DIALECT_QUAKE3] = {ENTITIES, TEXTURE_LIST, PLANES, NODES, LEAVES, LEAF_FACES, LEAF_BRUSHES,
                                MODELS, BRUSHES, SIDES, VERTICES, INDICES, NOTHING, FACES, NOTHING, NOTHING,
                                VISIBILITY}};
    const uint32_t count = out->half_life ? 15 : out->quake2 ? 19 : 17, blank[2 * MOST_LUMPS] = {0};
    clv_bytes file = {0};
    if (!out->half_life) append(&file, out->form.extended ? "QBSP" : "IBSP", 4, 0);
    append(&file, &(int32_t){out->half_life ? 30 : out->quake2 ? 38 : 46}, 4, 0);
    append(&file, blank, (size_t)8 * count, 0);
    append(&file, "signature", 9, 0);
    for (uint32_t lump = count; lump--;) {
        const clv_bytes *bytes = &out->parts[orders[out->form.dialect][lump]];
        memcpy(lump_entry((file_bytes){file.at, 0}, out->form.swapped && lump < 2 ? 1 - lump : lump),
               (uint32_t[]){file.count, bytes->count}, 8);
        append(&file, bytes->at, bytes->count, 0xcc);
    }
    if (out->form.decoupled) {
        append(&file, "BSPX\1\0\0\0DECOUPLED_LM\0\0\0\0\0\0\0\0\0\0\0", 32, 0);
        append(&file, (uint32_t[]){file.count + 8, out->parts[DECOUPLED].count}, 8, 0);
        append(&file, out->parts[DECOUPLED].at, out->parts[DECOUPLED].count, 0);
    }
    append(&file, "the end.", 8, 0);
    return (file_bytes){file.at, file.count};
}

file_bytes corridor_file(corridor_form form) {
    builder out = {form, form.dialect == CLV_DIALECT_HALF_LIFE, form.dialect == CLV_DIALECT_QUAKE2,
                   .quake3 = form.dialect == CLV_DIALECT_QUAKE3};
    clv_text_append(test_arena(), &out.parts[ENTITIES], "%s",
                    "{\n\"classname\" \"worldspawn\"\n}\n"
                    "{\n\"classname\" \"info_player_start\"\n\"origin\" \"64 64 40\"\n}\n");
    put_name(&out, LIGHT, "", form.light_padding);
    PUT(&out, EDGES, "xx", 0, 0);
    PUT(&out, INDICES, "iiiiii", 0, 1, 2, 0, 2, 3);
    add_textures(&out);
    add_tree(&out);
    if (!out.half_life) add_brushes(&out);
    add_leaves(&out);
    add_models(&out);
    PUT(&out, ENTITIES, "b", 0);
    return assemble(&out);
}
