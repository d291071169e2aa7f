/* Small OBJ models written in code, with their triangles kept for oracles. Z is up. */
#ifndef TEST_MODELS_H
#define TEST_MODELS_H

#include "support/files.h"
#include "support/oracles.h"

typedef struct {
    clv_vec at[3];
} corners;

typedef struct {
    clv_bytes text;
    CLV_ARRAY(corners) triangles;
    frame place;  /* of what is added */
    int cuts;     /* pieces that each side of a quad is cut into */
    int flipping; /* turns over every triangle for 1, every other for 2, and none for 0 */
} model;

model model_new(int cuts);
void name_element(model *mesh, const char *name);
void put_triangle(model *mesh, clv_vec a, clv_vec b, clv_vec c);

/* The parallelogram from a corner along two sides. */
void put_quad(model *mesh, clv_vec corner, clv_vec side, clv_vec other);

/* These start an element, unless the name is NULL. A pipe runs along X and has PIPE_SIDES sides. */
enum { PIPE_SIDES = 8 };
void put_box(model *mesh, const char *name, clv_vec low, clv_vec high);
void put_pipe(model *mesh, const char *name, clv_vec start, double length, double radius, double bore,
              bool capped);

const char *save_model(const model *mesh, const char *name);

/* As metres. The map owns the level, and has the messages. */
clv_level *try_compile_mesh(map *job, const char *path);
clv_level *compile_model(map *job, const model *mesh);

/* How far a ray goes before it meets a triangle, from either side; or INFINITY. */
double distance_to_triangles(const model *mesh, clv_vec from, clv_vec direction);

#endif
