/* Lit maps, and the light in them as an engine would show it. */
#ifndef TEST_LIT_MAPS_H
#define TEST_LIT_MAPS_H

#include "support/files.h"
#include "support/oracles.h"

#define UP V(0, 0, 1)

/* `keys` is like "light=200,_color=1 0 0". */
void add_keys(map *source, const char *keys);
void add_light(map *source, clv_vec origin, const char *keys);

/* map_with_room's room, to be lit. Its ceiling is `top`. */
map *lit_room(const char *top, const char *world_keys);

/* One channel (0 to 2, or GREY) of one style of a face at a point, filtered. */
enum { GREY = 3 };
double face_light(const clv_level *level, uint32_t face, clv_vec point, uint32_t style, int channel);

/* The same for whichever face of the world is at the point and faces along `normal`. */
double light_at(const clv_level *level, clv_vec point, clv_vec normal, uint32_t style, int channel);

static inline double floor_light(const clv_level *level, double x, double y) {
    return light_at(level, V(x, y, 0), UP, 0, GREY);
}

#endif
