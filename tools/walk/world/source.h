/* Getting a level from the file that the user named: reading a .bsp, or compiling anything else. */
#ifndef CLEAVE_WORLD_SOURCE_H
#define CLEAVE_WORLD_SOURCE_H

#include "common/inputs.h"
#include "walk/entities/marks.h"
#include "walk/world/leak.h"

#include <cleave/clash.h>
#include <cleave/data.h>

/* For a thread that loads: as much as the main one has, since trees are walked by recursion. */
enum { THREAD_STACK_BYTES = 8 << 20 };

typedef struct {
    const char *path;
    clv_compile_options options;      /* its observer is not used */
    const clv_clash_options *clashes; /* NULL unless they are to be toured */
    const clv_clash_model *models;    /* for those; the first is the level's */
    uint32_t model_count;
    const char *const *fgds;
    uint32_t fgd_count;  /* 0 for the default */
    bool skips_entities; /* nothing will show them */
} level_source;

/* What later steps will add to a level. */
typedef enum { LACKS_NOTHING, LACKS_BOUNCE, LACKS_VIS, LACKS_LIGHT, LACKS_VIS_AND_LIGHT } level_lack;

typedef struct {
    const char *text;
    bool has_place;
    clv_vec3 place;
    uint32_t line; /* in the source, or 0 */
} kept_warning;

typedef CLV_ARRAY(kept_warning) kept_warnings;

typedef struct {
    clv_level *level; /* NULL after a failure */
    clv_error error;
    bool has_palette; /* one that was found for a level that has none */
    clv_palette palette;
    clv_looks *looks; /* or NULL */
    clv_arena arena;
    entity_marks marks;
    leak_route leak; /* like the warnings, even after a failure */
    clv_clash_report *clashes;
    level_lack lacks;
    bool refines;           /* it is a later step of the save before */
    uint32_t geometry;      /* levels that share a number above 0 have the same trees, faces and collision */
    kept_warnings warnings; /* like the seconds, of all the steps so far */
    double seconds;
} loaded_level;

/* Whether it is a .bsp, or a level of an archive or a game. */
bool source_is_compiled(const level_source *source);

/* Adds those that the user named. The compiler reports the rest. */
void source_list_files(const level_source *source, input_files *inputs);

/* Fills in the level and what goes with it, or the error. `options` stand for the source's own. */
void source_load(const level_source *source, const clv_compile_options *options, loaded_level *loaded);
void loaded_level_free(loaded_level *loaded);

kept_warnings copy_warnings(clv_arena *arena, const kept_warnings *warnings);

#endif
