/* Lights points in the air as tiles of a face that has no plane, so that they take all that luxels do. */
#include "base/bits.h"
#include "light/bake/tile_work.h"
#include "light/grid/field.h"

enum {
    TILE_POINTS = 8 * CLV_TILE_PACKETS,
    WIDEST_TILE = 4, /* steps: a wider beam meets many casters that its few rays miss */
};

typedef struct {
    clv_light_field *field;
    const clv_tile_sources *sources;
    clv_tile_work work;
    clv_tile tile;
    clv_light_buffer buffer;
    uint8_t open[CLV_TILE_PACKETS];
    vec8 normals[CLV_TILE_PACKETS];
} point_lighter;

/* Leaves the buffer dark. */
static void move_to_field(point_lighter *lighter, const uint16_t *slots, uint32_t count) {
    CLV_EACH (clv_layer, layer, lighter->buffer.layers) {
        if (!layer->entities.count) continue;
        layer->entities.count = 0;
        clv_point_value *values = CLV_WIDE(clv_field_values)(lighter->field, layer->style, layer->effect);
        for (uint32_t i = 0; values && i < count; i++) {
            const clv_vec3 light = lane3(&layer->light[i / 8], i % 8),
                           toward =
                               layer->directed ? lane3(&layer->directed[i / 8].toward, i % 8) : (clv_vec3){0};
            values[slots[i]] =
                (clv_point_value){light.x, light.y, light.z, 0, toward.x, toward.y, toward.z, 0};
        }
        for (uint32_t i = 0; i < lighter->work.packets; i++) {
            layer->light[i] = (vec8){0};
            if (layer->directed) layer->directed[i] = (clv_directed){0};
        }
    }
}

static void light_tile(point_lighter *lighter, const uint16_t *slots, uint32_t count) {
    clv_tile_work *work = &lighter->work;
    work->packets = lighter->tile.packets.count = (count + 7) / 8;
    for (uint32_t i = 0; i < 8 * work->packets; i++)
        set_lane3(&work->samples.points[i / 8], i % 8,
                  clv_point_position(lighter->field->points, slots[i < count ? i : 0]));
    for (uint32_t i = 0; i < work->packets; i++)
        lighter->open[i] = (uint8_t)(count - 8 * i < 8 ? (1u << (count - 8 * i)) - 1 : UINT8_MAX);
    lighter->tile.bounds = bounds_of_packets(work->samples.points, work->packets);
    work->samples.bounds =
        clv_narrow_bounds(clv_bounds_padded(clv_widen_box(lighter->tile.bounds), CLV_SAMPLE_CLEARANCE));
    CLV_EACH (const uint32_t, lamp, lighter->sources->lamps) CLV_WIDE(clv_add_lamp)(work, *lamp);
    const clv_range suns = lighter->sources->suns;
    for (uint32_t i = 0; i < suns.count; i++)
        CLV_WIDE(clv_add_sun)(work, &work->job->sources.suns.at[suns.first + i]);
    move_to_field(lighter, slots, count);
}

/* A point, as a bit for its plane along each axis in fields of this many, and its slot above those. */
typedef uint64_t point_key;
enum { KEY_FIELD = 16, KEY_SLOT = 3 * KEY_FIELD };

/* Halves the points' box across its longest side, until they fit a tile. `planes` has the bits of all. */
static void light_points(point_lighter *lighter, point_key *keys, uint32_t count, point_key planes) {
    uint32_t length = 0;
    point_key low_half = 0;
    for (uint32_t field = 0; field < KEY_SLOT; field += KEY_FIELD) {
        const uint32_t first = clv_lowest_bit(planes >> field);
        uint32_t last = CLV_BRICK_SIDE - 1;
        while (!(planes >> (field + last) & 1)) last--;
        if (last - first <= length) continue;
        length = last - first;
        low_half = (((point_key)2 << (first + last) / 2) - 1) << field;
    }
    if (count <= TILE_POINTS && length <= WIDEST_TILE) {
        uint16_t slots[TILE_POINTS];
        for (uint32_t i = 0; i < count; i++) slots[i] = (uint16_t)(keys[i] >> KEY_SLOT);
        light_tile(lighter, slots, count);
        return;
    }
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        const point_key key = keys[i];
        keys[i] = keys[lower];
        keys[lower] = key;
        lower += (key & low_half) != 0;
    }
    point_key halves[2] = {0};
    for (uint32_t i = 0; i < lower; i++) halves[0] |= keys[i];
    for (uint32_t i = lower; i < count; i++) halves[1] |= keys[i];
    light_points(lighter, keys, lower, halves[0]);
    light_points(lighter, keys + lower, count - lower, halves[1]);
}

static clv_lit_face air_of(const clv_lighting *job, const clv_open_points *points) {
    return (clv_lit_face){.bounds = clv_brick_bounds(points), .rules = &job->lit_faces.models[0].rules};
}

clv_indices CLV_WIDE(clv_lamps_near_points)(const clv_light_field *field) {
    const clv_lighting *job = field->worker->job;
    const clv_lit_face air = air_of(job, field->points);
    return CLV_WIDE(clv_lamps_near)(&(clv_tile_work){field->worker, job, &air, .two_sided = true});
}

void CLV_WIDE(clv_light_point_tiles)(void *user, clv_light_field *field, const uint16_t *slots,
                                     uint32_t count) {
    const clv_tile_sources *sources = user;
    const clv_lit_face air = air_of(sources->job, field->points);
    point_lighter lighter = {.field = field, .sources = sources};
    lighter.buffer = (clv_light_buffer){.face = CLV_NONE,
                                        .has_directions = true,
                                        .is_free = true,
                                        .packet_count = CLV_TILE_PACKETS,
                                        .open = lighter.open,
                                        .points = lighter.work.samples.points,
                                        .normals = lighter.normals};
    clv_tile_work *work = &lighter.work;
    work->worker = field->worker;
    work->job = sources->job;
    work->lit = &air;
    work->buffer = &lighter.buffer;
    work->two_sided = true;
    work->tile = &lighter.tile;
    work->normals = lighter.normals;
    work->open = lighter.open;
    point_key keys[CLV_BRICK_POINTS], planes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *at = field->points->at[slots[i]].at;
        keys[i] = (point_key)slots[i] << KEY_SLOT;
        for (uint32_t axis = 0; axis < 3; axis++) keys[i] |= (point_key)1 << (KEY_FIELD * axis + at[axis]);
        planes |= keys[i];
    }
    light_points(&lighter, keys, count, planes);
}
