/* Tracing one model of a level, in the model's own coordinates. */
#ifndef CLV_LEVEL_LEVEL_TRACE_H
#define CLV_LEVEL_LEVEL_TRACE_H

#include "collide/convex/hit_list.h"
#include "collide/convex/narrow.h"
#include "collide/search/search.h"

typedef struct {
    const clv_level *level;
    uint32_t model;
} clv_level_part;

/* clv_narrow without its care for -0, for the hottest paths. */
static inline clv_vec3 clv_rounded(clv_vec v) {
    return (clv_vec3){(float)v.x, (float)v.y, (float)v.z};
}

/* A tracer for a clv_level_part. */
void clv_trace_model(const void *scene, clv_trace *trace);

/* Against the model's brushes and triangles alone. */
void clv_trace_pieces(const clv_level_part *part, clv_trace *trace);

/* Lists a hit for each piece of a model that lies at `basis`. Each is marked as `body`'s. */
void clv_list_piece_hits(const clv_level_part *part, const clv_basis *basis, clv_body body,
                         clv_hit_list *list);

/* A box of the hull's size against one of the model's clip hulls. */
void clv_trace_hull(const clv_level_part *part, uint32_t hull, clv_trace *trace);

typedef struct {
    const clv_collision *collision;
    clv_trace *trace;
    uint32_t found; /* the piece that is the result, or CLV_NONE */
    uint32_t side;  /* of a brush, where the result is known to be on it; else CLV_NONE */
} clv_piece_search;

/* A clv_item_visitor for a clv_piece_search. */
bool clv_meet_piece(void *context, uint32_t piece);

/* The same result as clv_meet_piece on every piece, but faster, for a trace of an aligned box with the usual
 * margins. */
CLV_WIDE_DECLARE(void, clv_search_with_box, const clv_bvh *bvh, clv_piece_search *pieces);

/* As clv_find_point_on_brush for an aligned box, where the point lies on a line through the middle of the
 * part that touches, as it most often does. False, with nothing changed, where it does not. */
CLV_WIDE_DECLARE(bool, clv_find_point_of_box, const clv_collision_index *index, uint32_t brush,
                 clv_trace *trace);

/* A conservative early-out for the world, by a box about the moving point that holds the shape. True means
 * that the box and the way are valid, and that it meets nothing. False means nothing: the full trace must
 * decide. */
CLV_WIDE_DECLARE(bool, clv_is_surely_clear, const clv_collision *collision, const clv_sweep *sweep,
                 const clv_box *around);

/* Fills in the point and the source of a result. The piece and the side may be CLV_NONE. */
void clv_describe_hit(const clv_level_part *part, uint32_t piece, uint32_t side, clv_trace *trace);

#endif
