/* The one picture that stands for a texture in a mesh. */
#ifndef CLV_EXPORT_PICTURE_H
#define CLV_EXPORT_PICTURE_H

#include "export/pieces.h"

/* False for the sky, and for what a game never draws. */
bool clv_exports_texture(const clv_level *level, const clv_export_options *options, uint32_t texture);

typedef struct {
    clv_bitmap bitmap;   /* no pixels when memory runs out */
    const uint8_t *glow; /* as in a clv_buffer_material */
    clv_export_alpha alpha;
    bool is_plain; /* all of one colour */
} clv_export_picture;

clv_export_picture clv_picture_of_texture(clv_arena *arena, const clv_export_job *job, uint32_t texture);

#endif
