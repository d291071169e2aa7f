/* A pass over an OBJ file before Assimp reads it. */
#ifndef CLV_IMPORT_OBJ_TEXT_H
#define CLV_IMPORT_OBJ_TEXT_H

#include "base/paths.h"
#include "support/context.h"

/* The statements of an OBJ or an MTL. A zero byte must follow the text. */
typedef struct {
    clv_span rest;
    clv_bytes line;
    uint32_t number;
} clv_obj_lines;

/* The next line and those that continue it, trimmed, with spaces for tabs. It lasts until the next call. NULL
 * at the end, or when memory runs out. */
char *clv_obj_next_line(clv_arena *arena, clv_obj_lines *lines);
size_t clv_obj_word_length(const char *word);
const char *clv_obj_next_word(const char *word);

typedef struct {
    clv_span text;
    clv_vec shift;            /* add this to its vertices to have them back */
    clv_names material_files; /* what follows each mtllib */
    clv_names objects;        /* their names; the text has only their indices */
} clv_prepared_obj;

/* Assimp names no lines in its errors, takes one encoding, silently drops a vertex whose form it does not
 * know, and reads into floats. So this checks the vertices and faces, writes them again in one plain form,
 * and moves them near the origin. A zero byte must follow the text. */
bool clv_prepare_obj(clv_arena *arena, clv_context *context, clv_span text, clv_prepared_obj *prepared);

#endif
