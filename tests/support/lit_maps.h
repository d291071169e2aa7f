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

/* A lamp's keys for a byte of 100 wherever it is seen. */
#define EVEN_LAMP "light=200,delay=3,_anglescale=0"

/* A brush entity or a group: a slab 8 thick from `z` up, out to 100 on each side. */
void add_slab(map *source, const char *classname, const char *keys, const char *texture, double z);

/* Gives a texture a colour for each quarter, by rows, and returns the level lit again, for the caller to
 * free. Colours 1, 2 and 3 are red, green and blue, 4 is white, and 255 is a fence's hole. */
clv_level *paint_and_relight(map *source, const char *texture, const uint8_t quarters[4]);

/* One channel (0 to 2, or GREY) of one style of a face at a point, filtered. */
enum { GREY = 3 };
double face_light(const clv_level *level, uint32_t face, clv_vec point, uint32_t style, int channel);

/* The same for whichever face of the world is at the point and faces along `normal`. */
double light_at(const clv_level *level, clv_vec point, clv_vec normal, uint32_t style, int channel);

/* Grey and steady, on the first brush model's face that has this normal. */
double model_light(const clv_level *level, clv_vec point, clv_vec normal);

static inline double floor_light(const clv_level *level, double x, double y) {
    return light_at(level, V(x, y, 0), UP, 0, GREY);
}

#endif
