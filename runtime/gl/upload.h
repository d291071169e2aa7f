/* Handing a level to the driver. Each function that fails names the limit that the level is over. */
#ifndef CLV_GL_UPLOAD_H
#define CLV_GL_UPLOAD_H

#include "gl/renderer.h"
#include "render/buffers.h"

typedef struct {
    clv_renderer *renderer;
    const clv_level *level;
    const clv_palette *palette; /* these two may be NULL */
    const clv_looks *looks;
    clv_arena scratch;
    clv_error *error;
} clv_uploader;

uint32_t clv_driver_limit(const GladGLContext *gl, GLenum name);

/* Clears the driver's errors, and says whether there were any. */
bool clv_take_errors(const GladGLContext *gl);

bool clv_driver_had_room(const clv_uploader *job, const char *what);

/* Makes the level's buffers. Their vertices and luxels last only as long as the job. */
bool clv_build_buffers(clv_uploader *job, clv_buffer_store *store);

bool clv_upload_vertices(const clv_uploader *job, const clv_buffers *buffers);

/* Makes the bound texture linear and clamped. */
void clv_filter_without_mipmaps(const GladGLContext *gl, GLenum target);

/* Into a cube map. */
bool clv_upload_sky_box(clv_uploader *job, const clv_sky_box *box, GLuint texture);

/* The whole of a level of each kind, with the programs that it needs. */
bool clv_upload_faces(clv_uploader *job, clv_buffer_store *store);
bool clv_upload_surfaces(clv_uploader *job, clv_buffer_store *store);

/* Deletes what clv_upload_surfaces made, even where that failed. */
void clv_drop_surfaces(clv_renderer *renderer);

#endif
