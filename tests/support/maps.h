/* Small maps written in code, and what compiling them gave. */
#ifndef TEST_MAPS_H
#define TEST_MAPS_H

#include "geometry/vec.h"
#include "level/level.h"

#include <cleave/collide.h>
#include <cleave/compile.h>

// clang-format off
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <cmocka.h>
// clang-format on
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define V(x, y, z) clv_xyz(x, y, z)
#define P(x, y, z) ((clv_vec3){x, y, z})
#define PLAYER ((clv_box){{-16, -16, -24}, {16, 16, 32}})
#define assert_near(value, expected, tolerance)                                                              \
    do {                                                                                                     \
        const double got_ = (value), wanted_ = (expected);                                                   \
        if (!(fabs(got_ - wanted_) <= (tolerance))) fail_msg("%s is %.9g, not %.9g", #value, got_, wanted_); \
    } while (0)
#define assert_contains(text, part)                                                                          \
    do {                                                                                                     \
        if (!strstr(text, part)) fail_msg("'%s' is not in '%s'", part, text);                                \
    } while (0)

double uniform(uint64_t *seed, double low, double high);
clv_vec random_point(uint64_t *seed, clv_vec low, clv_vec high);
clv_vec random_direction(uint64_t *seed);

/* A convex solid as its corners, and three corners of each face. Oracles work from these alone. */
typedef struct {
    clv_vec corners[8];
    int faces[6][3];
    int corner_count, face_count;
} shape;

typedef struct {
    clv_vec axes[3], offset;
} frame;

shape box_shape(clv_vec low, clv_vec high);
shape ramp_shape(clv_vec low, clv_vec high); /* rises along X */
shape spike_shape(const clv_vec corners[4]);
frame random_frame(uint64_t *seed, clv_vec offset);
clv_vec in_frame(const frame *turn, clv_vec point);
shape shape_in_frame(const frame *turn, shape solid);
clv_plane shape_plane(const shape *solid, int face);

/* The six walls, 16 thick, around some air. They meet only at their edges. */
void room_shapes(clv_vec low, clv_vec high, shape walls[6]);

typedef struct {
    char *text;
    size_t size;
    int digits; /* significant ones in coordinates */
    clv_compile_options options;
    clv_error error;
    char messages[8192];
    clv_vec3 trail[256];
    uint32_t trail_count;
    clv_level *level;
} map;

/* Starts with an open worldspawn, and lighting off. Whatever is added goes into the last entity. */
map *map_new(void);
void map_free(map *source);
void add_text(map *source, const char *format, ...) __attribute__((format(printf, 2, 3)));
void add_entity(map *source, const char *classname);
void add_point(map *source, const char *classname, clv_vec origin);
void add_shape(map *source, shape solid, const char *texture);
void add_topped_shape(map *source, shape solid, const char *top, const char *texture);
void add_box(map *source, clv_vec low, clv_vec high, const char *texture);
void add_room(map *source, clv_vec low, clv_vec high);

/* In place of a texture, for a side that has Quake 2's three numbers. */
#define FLAGGED(texture, contents, flags, value) texture " 0 0 0 1 1 " #contents " " #flags " " #value " //"

/* The line that the next text will start on. */
uint32_t next_line(const map *source);

/* A room from (-256 -256 0) to (256 256 256), still open for more brushes. */
map *map_with_room(void);

/* Pillars and walls at random in a large room, with a start. */
map *map_with_maze(uint64_t seed);

/* Closes the last entity and compiles. The map owns the level. try_ gives NULL on failure. */
clv_level *try_compile(map *source);
clv_level *compile(map *source);

/* The same, with a start in a top corner of map_with_room's room. */
clv_level *compile_room(map *source);

/* Compiles text as it is. */
clv_level *try_compile_text(map *source, const void *text, size_t size);

#endif
