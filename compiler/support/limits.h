/* What a source may hold, with the files that it places. docs/bad-input.md states these. */
#ifndef CLV_SUPPORT_LIMITS_H
#define CLV_SUPPORT_LIMITS_H

#include "support/context.h"

enum {
    CLV_MAX_ENTITIES = 1 << 20,
    CLV_MAX_BRUSHES = 1 << 21,
    CLV_MAX_SIDES = 1 << 23,
    CLV_MAX_BRUSH_SIDES = 1 << 10, /* shaping a brush takes time by their square */
    CLV_MAX_LIGHTMAPS = 1 << 22,   /* of the largest size, which the drawn surfaces would fill */
    CLV_MAX_TEXTURE_NAMES = 1 << 16,
    CLV_MAX_TEXTURE_BYTES = INT32_MAX, /* no .bsp could hold more */
    CLV_MAX_TRIANGLES = 1 << 25,       /* of meshes, counting every instance */
    CLV_MAX_NODES = 1 << 22,           /* of a glTF, counting every instance */
    CLV_MAX_NODE_DEPTH = 1 << 10,      /* nodes are followed by recursion */
};

/* The bytes that a level's textures will take in its file. A few small files can decode to
 * gigabytes, so each texture is charged by its header before any is decoded. */
typedef struct {
    uint64_t spent;
} clv_texture_budget;

static inline bool clv_charge_texture(clv_texture_budget *budget, uint64_t bytes, const char *name,
                                      const clv_context *context, uint32_t line) {
    budget->spent += bytes;
    return budget->spent <= CLV_MAX_TEXTURE_BYTES ||
           CLV_REFUSE(context, line, "with %s, the textures are over the limit of 2 GiB in all", name);
}

#endif
