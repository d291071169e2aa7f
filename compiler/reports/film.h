/* A depth-buffer rasteriser, for pictures that need no display. */
#ifndef CLV_REPORTS_FILM_H
#define CLV_REPORTS_FILM_H

#include "reports/shots.h"

/* The nearest surface at a pixel. All zero is none. */
typedef struct {
    float nearness;   /* one over its depth */
    int8_t normal[3]; /* right, up and toward the eye, in 127ths */
} clv_film_sample;

typedef struct {
    const clv_shot_view *view;
    uint32_t width, height;
    double near;              /* what is nearer is cut away */
    bool is_cut;              /* by the view's planes too */
    clv_film_sample *samples; /* by rows from the top */
} clv_film;

/* False when memory runs out. */
bool clv_film_start(clv_arena *arena, const clv_shot_view *view, uint32_t width, uint32_t height, double near,
                    clv_film *film);

/* Both sides of a triangle show. */
void clv_film_draw(clv_film *film, const clv_clash_element *element);

/* A point's place in pixels, with its depth as z. */
clv_vec clv_film_project(const clv_film *film, clv_vec point);

#endif
