/* Seeded maps of any size, for tests and benchmarks. */
#ifndef CLEAVE_GENERATE_H
#define CLEAVE_GENERATE_H

#include <cleave/types.h>

CLV_BEGIN_API

typedef enum {
    CLV_MAP_ROOMS, /* rooms of many sizes, with doorways, pillars, and stairs and crates as detail */
    CLV_MAP_MAZE,  /* narrow passages, with one way between any two places */
    CLV_MAP_HALL,  /* one open room of structural pillars: the hardest kind for vis */
    CLV_MAP_CAVES, /* chambers of sloping triangles, with no corner on the grid */
    CLV_MAP_KINDS,
} clv_map_kind;

enum { CLV_MOST_GENERATED_BRUSHES = 1000000 };

typedef struct {
    clv_map_kind kind;
    uint32_t brushes; /* about how many, from 1 to CLV_MOST_GENERATED_BRUSHES */
    uint64_t seed;
} clv_map_recipe;

/* The text of a sealed .map with a start and lights, the same for a recipe on every machine. Its
 * textures are those of the sample level's cloister.wad. A zero byte follows it that `size` does not
 * count. Release it with free(). NULL on failure. */
char *clv_generate_map(const clv_map_recipe *recipe, size_t *size, clv_error *error);

/* "rooms", "maze", "hall" or "caves"; NULL for anything else. */
const char *clv_map_kind_name(clv_map_kind kind);

CLV_END_API

#endif
