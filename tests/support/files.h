/* Files in a folder that lasts as long as the test program. */
#ifndef TEST_FILES_H
#define TEST_FILES_H

#include "base/arena.h"

#include <cleave/level.h>

/* Memory that lasts as long as the test program. */
clv_arena *test_arena(void);

/* Makes any folders that the name needs. */
const char *scratch_path(const char *name);
const char *write_scratch(const char *name, const void *data, size_t size);
const char *write_text(const char *name, const char *text);

typedef struct {
    uint8_t *data;
    size_t size;
} file_bytes;

/* The start of a texture in a WAD. */
typedef struct {
    char name[16];
    uint32_t width, height, mip_offsets[4];
} wad_texture_header;

file_bytes read_whole(const char *path);
file_bytes saved_bytes(const clv_level *level);
void assert_same_bytes(file_bytes a, file_bytes b);

/* The level as another compiler would have written it: with no BSPX lumps. */
file_bytes without_bspx(const clv_level *level);
clv_level *load_bytes(file_bytes file);

/* The level, saved and loaded again. The caller frees it. */
clv_level *reloaded(const clv_level *level);

/* The sample level, compiled. The caller frees it. */
clv_level *compile_sample(void);

#endif
