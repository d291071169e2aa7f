/* A renderer of one pixel at a time, which knows only what buffers.h says. */
#ifndef TEST_BUFFER_RAYS_H
#define TEST_BUFFER_RAYS_H

#include "support/maps.h"

#include <cleave/buffers.h>

/* What a renderer has uploaded for a frame: the world's triangles that a view lists, and the mixed light. */
typedef struct {
    const clv_buffers *buffers;
    uint32_t *indices;
    clv_buffer_batch *batches;
    clv_selection chosen;
    uint8_t *light;
} uploads;

uploads upload_frame(const clv_buffers *buffers, const clv_visible *visible,
                     const clv_atmosphere *atmosphere);

typedef struct {
    double distance; /* INFINITY where nothing is hit */
    double inset;    /* the least of its three shares of the triangle's corners */
    uint32_t material;
    double s, t;
    clv_vec normal, light; /* 1 is full light */
} buffer_sample;

buffer_sample sample_along(const uploads *frame, clv_vec from, clv_vec way);

/* Linearly, between the middles of texels. It wraps. */
clv_vec filter_pixels(const uint8_t *rgba, uint32_t width, uint32_t height, double s, double t, bool is_hdr);

#endif
