/* A glTF 2.0 file: its JSON, checked as it is looked at, and the bytes that it names.
 *
 * The first fault is kept as the context's error, and marks the document as failed. Look-ups then go on to
 * give NULL, nothing or their defaults, so a caller checks the mark only before it trusts an index or a
 * count. */
#ifndef CLV_GLTF_DOCUMENT_H
#define CLV_GLTF_DOCUMENT_H

#include "source/import/recipes.h"

#include <jansson.h>

/* glTF takes these numbers from OpenGL. */
typedef enum {
    CLV_GLTF_BYTE = 5120,
    CLV_GLTF_UNSIGNED_BYTE,
    CLV_GLTF_SHORT,
    CLV_GLTF_UNSIGNED_SHORT,
    CLV_GLTF_UNSIGNED_INT = 5125,
    CLV_GLTF_FLOAT
} clv_gltf_component;

/* Items whose bytes are all there. All zero where there is none. */
typedef struct {
    const uint8_t *data;
    size_t stride;
    uint32_t count, width; /* of items, and of the numbers in one */
    clv_gltf_component component;
    bool is_normalised;
    const json_t *unpacked_for; /* the compressed primitive that it came from, or NULL */
} clv_gltf_accessor;

typedef struct {
    clv_recipe_book *book; /* with the context, and the memory for what is passing */
    json_t *root;
    clv_span binary;   /* a GLB's own buffer */
    clv_span *buffers; /* these two are filled in as they are used */
    clv_gltf_accessor *accessors;
    bool failed;
} clv_gltf;

/* A zero byte must follow the file. Close the document whether or not this succeeds. */
bool clv_gltf_open(clv_gltf *gltf, clv_span file);
void clv_gltf_close(clv_gltf *gltf);

/* These are always false. */
#define CLV_GLTF_REFUSE(gltf, ...)                                                                           \
    clv_gltf_fail(gltf, (gltf)->failed || CLV_REFUSE((gltf)->book->context, 0, __VA_ARGS__))

static inline bool clv_gltf_fail(clv_gltf *gltf, bool reported) {
    (void)reported;
    gltf->failed = true;
    return false;
}

/* False once it has failed, or memory has run out. */
bool clv_gltf_is_sound(clv_gltf *gltf);

/* An object's members. The object may be NULL. */
const char *clv_gltf_text(const json_t *object, const char *key); /* or "" */
json_t *clv_gltf_extension(const json_t *object, const char *name);
uint32_t clv_gltf_whole(clv_gltf *gltf, const json_t *object, const char *key, uint32_t otherwise);
double clv_gltf_number(clv_gltf *gltf, const json_t *object, const char *key, double otherwise);
void clv_gltf_numbers(clv_gltf *gltf, const json_t *object, const char *key, double *values, uint32_t count);

/* One of the file's lists, such as "meshes". The last two are CLV_NONE and NULL where `reference` is NULL. */
uint32_t clv_gltf_count(const clv_gltf *gltf, const char *list);
json_t *clv_gltf_at(const clv_gltf *gltf, const char *list, uint32_t index);
uint32_t clv_gltf_index(clv_gltf *gltf, const char *list, const json_t *reference);
json_t *clv_gltf_follow(clv_gltf *gltf, const char *list, const json_t *reference);

/* The bytes of a data URI; no data where it is of another kind. */
clv_span clv_gltf_data(clv_gltf *gltf, const char *uri);

/* The file's name that a URI stands for. NULL when memory runs out. */
const char *clv_gltf_path(clv_gltf *gltf, const char *uri);

/* The bytes of the object's bufferView. */
clv_span clv_gltf_view(clv_gltf *gltf, const json_t *object);

#endif
