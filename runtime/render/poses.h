/* How each model is placed and painted in a frame. */
#ifndef CLV_RENDER_POSES_H
#define CLV_RENDER_POSES_H

#include <cleave/buffers.h>

/* Six texels of a buffer texture. */
typedef struct {
    float rows[3][4]; /* of the matrix that takes it into the world */
    float alpha, alternate;
    float flow; /* scales the speed of its flowing textures */
    float unused;
    float colour[3], colour_share; /* in place of its textures' */
    float unlit, additive, unused_too[2];
} clv_gl_pose;

/* Fills in each model as its entity asks, with no batches. */
void clv_read_model_looks(const clv_level *level, clv_buffer_model *models);

/* A prop of all zeros leaves the model where it was compiled. */
clv_gl_pose clv_posed_as(const clv_buffer_model *model, const clv_prop *prop);

static inline bool clv_pose_is_blended(const clv_gl_pose *pose) {
    return pose->alpha < 1 || pose->unlit > 0;
}

#endif
