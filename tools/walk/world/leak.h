/* The way out of a level that leaks. */
#ifndef CLEAVE_WORLD_LEAK_H
#define CLEAVE_WORLD_LEAK_H

#include "base/array.h"
#include "geometry/vec.h"

#include <cleave/compile.h>

/* All zero where there is no leak. */
typedef struct {
    CLV_ARRAY(clv_vec3) trail;
    bool has_opening;
    clv_vec3 opening[4];
} leak_route;

leak_route leak_of(clv_arena *arena, const clv_leak *leak);
leak_route leak_copy(clv_arena *arena, const leak_route *leak);

/* From the .pts and the .leak.prt that a compiler leaves beside a level. */
leak_route leak_read(clv_arena *arena, const char *level_path);

typedef struct {
    clv_vec at;
    clv_vec way;          /* through it, as the trail goes; zero at the trail's start */
    double size;          /* from corner to corner, or 0 */
    uint32_t next_corner; /* of the trail */
} leak_gap;

/* The opening. Where that is not known, the narrowest place on the trail, or else its start. */
leak_gap leak_find_gap(const leak_route *leak, const clv_level *level);

#endif
