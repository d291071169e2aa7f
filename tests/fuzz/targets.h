/* One target for each parser. Each takes any bytes, and uses whatever loads. A fault ends the program. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include "base/span.h"
#include "support/files.h"

typedef struct {
    const char *name;
    bool (*run)(clv_span input);        /* true where the input was taken */
    file_bytes (*seed)(uint32_t index); /* sound inputs, and then one with no data */
    bool is_text;
} fuzz_target;

/* Ends with a NULL name. */
extern const fuzz_target fuzz_targets[];

/* Asks a level every kind of question. */
void query_level(const clv_level *level);

file_bytes map_seed(uint32_t index);
file_bytes targets_seed(uint32_t index);
file_bytes obj_seed(uint32_t index);
file_bytes ply_seed(uint32_t index);
file_bytes gltf_seed(uint32_t index);
file_bytes wad_seed(uint32_t index);
file_bytes pak_seed(uint32_t index);
file_bytes bsp_seed(uint32_t index);
file_bytes half_life_seed(uint32_t index);
file_bytes quake2_seed(uint32_t index);
file_bytes other_bsp_seed(uint32_t index);
file_bytes other_prt_seed(uint32_t index);
file_bytes prt_seed(uint32_t index);
file_bytes lit_seed(uint32_t index);

bool run_script(clv_span input);
file_bytes script_seed(uint32_t index);
file_bytes quake3_seed(uint32_t index);

/* The level that the .prt and .lit seeds belong to, as another compiler would have written it. */
file_bytes plain_bsp(void);

#endif
