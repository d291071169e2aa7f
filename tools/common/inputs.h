/* The files that a run read or sought: no output may replace them, and a watch follows them. */
#ifndef CLEAVE_COMMON_INPUTS_H
#define CLEAVE_COMMON_INPUTS_H

#include "base/name_table.h"

typedef struct {
    const char *folder, *name;
} missing_file;

/* All zero is empty. */
typedef struct {
    clv_arena arena;
    CLV_ARRAY(const char *) paths; /* the first is the one that the user named */
    CLV_ARRAY(missing_file) missing;
    clv_name_table known_paths, known_missing;
    uint64_t as_read, last_seen; /* each a hash of all the paths' stamps */
    double next_search;          /* for the missing, on clv_seconds' clock */
    bool any_withheld; /* by another program. Only then are they opened to ask, which could hinder a save. */
} input_files;

/* Call it before reading the file, which need not exist. */
void inputs_add(input_files *inputs, const char *path);
void inputs_add_missing(input_files *inputs, const char *folder, const char *name);

/* A .bsp, with the .lit and .lux that loading it reads. */
void inputs_add_level(input_files *inputs, const char *path);

/* The file beside `path` that has another extension. */
void inputs_add_beside(input_files *inputs, const char *path, const char *extension);

/* Fails where the output is one of them. */
bool inputs_spared_by(const input_files *inputs, const char *output, clv_error *error);

/* Fails for a level in an archive. */
bool can_change_in_place(const char *path, clv_error *error);

/* Whether any has changed, come or gone since it was read. */
bool inputs_differ(input_files *inputs);

/* The same as one look of a watch. An editor may write a file in
 * pieces, or remove it and write another, so a change counts only when it has held since the last look, and
 * while the first file is there. */
bool inputs_changed(input_files *inputs);

/* Leaves them empty. */
void inputs_clear(input_files *inputs);

#endif
