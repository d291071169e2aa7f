/* Reads one of Quake 3's shader scripts. It touches no file: pictures are only named. */
#ifndef CLV_DATA_SCRIPTS_SCRIPT_H
#define CLV_DATA_SCRIPTS_SCRIPT_H

#include "data/scripts/index.h"

#include <cleave/looks.h>

/* A picture that a script names. */
typedef struct {
    const char *name;
    uint32_t line;
    uint32_t sky_side; /* or CLV_NONE */
    uint32_t *image;   /* where the shader wants its number, which starts as CLV_NONE */
} clv_script_picture;

typedef struct {
    /* NULL for a plain surface: the script cannot be read, or it speaks only to the compiler. */
    const clv_shader *shader;
    bool failed; /* it cannot be read */
    clv_fog_look fog;
    CLV_ARRAY(clv_script_picture) pictures;

    /* Why it cannot be read, or else the first thing that would show and is ignored, or NULL. */
    const char *warning;
    uint32_t warning_line;
} clv_script_result;

/* All of the result is in the arena. It means nothing if that is exhausted. */
clv_script_result clv_script_read(clv_arena *arena, const clv_script *script);

#endif
