/* Every piece of a model that a sweep meets. */
#include "collide/level/level_trace.h"

typedef struct {
    const clv_level_part *part;
    const clv_basis *basis;
    clv_body body;
    clv_hit_list *list;
    uint32_t piece; /* or CLV_NONE for the whole model */
    float earliest;
    bool starts_solid;
} piece_listing;

static void trace_piece(const void *scene, clv_trace *trace) {
    const piece_listing *listing = scene;
    clv_piece_search search = {&listing->part->level->collision, trace, CLV_NONE, CLV_NONE};
    clv_meet_piece(&search, listing->piece);
    if (search.found != CLV_NONE) clv_describe_hit(listing->part, search.found, search.side, trace);
}

static void trace_placed(const void *scene, clv_trace *trace) {
    const piece_listing *listing = scene;
    if (listing->piece == CLV_NONE)
        clv_trace_within(trace, listing->basis, clv_trace_model, listing->part);
    else
        clv_trace_within(trace, listing->basis, trace_piece, listing);
    trace->found.body = listing->body;
}

static bool list_piece(void *context, uint32_t piece) {
    piece_listing *listing = context;
    listing->piece = piece;
    const clv_hit hit = clv_hit_list_try(listing->list, trace_placed, listing);
    if (hit.fraction < listing->earliest) listing->earliest = hit.fraction;
    listing->starts_solid |= hit.start_solid;
    clv_hit_list_add(listing->list, &hit);
    return true;
}

static void search_pieces(const void *scene, clv_trace *trace) {
    piece_listing *listing = *(piece_listing *const *)scene;
    const clv_level_part *part = listing->part;
    CLV_SEARCH(clv_bvh_sweep, &part->level->collision.index.models[part->model].pieces, trace, list_piece,
               listing);
}

void clv_list_piece_hits(const clv_level_part *part, const clv_basis *basis, clv_body body,
                         clv_hit_list *list) {
    piece_listing listing = {part, basis, body, list, CLV_NONE, 1, false};
    const clv_hit first = clv_hit_list_try(list, trace_placed, &listing);
    clv_trace path = list->trace;
    clv_trace_within(&path, basis, search_pieces, &(piece_listing *){&listing});
    /* What is solid with no piece: the outside, the inside of a closed mesh, or a wall of a clip hull. */
    const double lead = (listing.earliest - first.fraction) * clv_length(path.motion);
    if (first.start_solid ? !listing.starts_solid : listing.earliest == 1 || lead > CLV_HAIRLINE)
        clv_hit_list_add(list, &first);
}

size_t clv_level_sweep_all(const clv_level *level, const clv_sweep *sweep, clv_hit *hits, size_t capacity) {
    clv_hit_list list;
    if (sweep->model >= level->models.count || !clv_pose_is_finite(&sweep->pose) ||
        !clv_hit_list_begin(&list, sweep, hits, capacity))
        return 0;
    const clv_basis basis = clv_basis_of(&sweep->pose);
    clv_list_piece_hits(&(clv_level_part){level, sweep->model}, &basis, 0, &list);
    return list.count;
}
