/* A level's draw surfaces, grouped into those that can be drawn together. No OpenGL is called here. */
#ifndef CLV_SHADING_BATCHES_H
#define CLV_SHADING_BATCHES_H

#include "base/array.h"
#include "shading/passes.h"

#include <cleave/level.h>

/* Surfaces that share a texture, a model, a fog and the kind of their light. */
typedef struct {
    /* The texture's own, or a plain one. It is a copy within the limits, whose blends use neither the
     * framebuffer's alpha nor a side's own colour. An image that the looks lack is CLV_NONE. */
    const clv_shader *shader;
    clv_stage_passes passes, light_passes; /* the second show its light alone */
    uint32_t texture, model;
    bool has_light_page;
    clv_fog_look fog;
    clv_fog_info fog_volume;
} clv_draw_batch;

typedef struct {
    clv_draw_batch *at; /* by their sorts */
    uint32_t count;
    uint32_t *of_surfaces; /* CLV_NONE for one that is not drawn */
} clv_batches;

/* `of_surfaces` goes into `scratch`. `looks` may be NULL. False when memory runs out. */
bool clv_batches_build(clv_arena *arena, clv_arena *scratch, const clv_level *level, const clv_looks *looks,
                       clv_batches *batches);

#endif
