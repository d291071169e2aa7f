#include "tree/faces/sewn_outline.h"

#include <string.h>

/* Engines fail on a liquid face with more. */
enum { MAX_CORNERS = 60 };

/* `i` may be up to twice the count. */
static clv_vec corner_of(const clv_sewn_outline *outline, uint32_t i) {
    return clv_widen(outline->vertices[outline->corners[i < outline->count ? i : i - outline->count]]);
}

bool clv_trim_inverted_tips(clv_sewn_outline *outline) {
    const uint32_t whole = outline->count;
    for (uint32_t i = 0; i < outline->count && outline->count >= 3;) {
        const clv_vec tip = corner_of(outline, i),
                      in = clv_sub(tip, corner_of(outline, i + outline->count - 1)),
                      out = clv_sub(corner_of(outline, i + 1), tip);
        if (clv_dot(in, out) > 0 || clv_dot(clv_cross(in, out), outline->normal) > 0 ||
            clv_min(clv_dot(in, in), clv_dot(out, out)) < CLV_HAIRLINE * CLV_HAIRLINE) {
            i++;
            continue;
        }
        memmove(&outline->corners[i], &outline->corners[i + 1],
                (--outline->count - i) * sizeof *outline->corners);
        i = 0;
    }
    return outline->count < whole;
}

/* From the corner `first` to the one `span` after it. */
typedef struct {
    uint32_t first, span;
    double lesser; /* twice the area of the smaller part */
} chord;

static double area_of_run(const clv_sewn_outline *outline, uint32_t first, uint32_t span) {
    first %= outline->count;
    const clv_vec start = corner_of(outline, first);
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 2; i <= span; i++)
        sum = clv_add(sum, clv_cross(clv_sub(corner_of(outline, first + i - 1), start),
                                     clv_sub(corner_of(outline, first + i), start)));
    return clv_dot(sum, outline->normal);
}

/* Keeps the chord that shares the area more evenly, unless it needlessly cuts off a part that is all but
 * flat. */
static void try_chord(const clv_sewn_outline *outline, uint32_t first, uint32_t span, chord *best) {
    const double lesser =
        clv_min(area_of_run(outline, first, span), area_of_run(outline, first + span, outline->count - span));
    const double length = clv_distance(corner_of(outline, first), corner_of(outline, first + span));
    if (lesser > best->lesser && (outline->count > MAX_CORNERS || lesser > 2 * CLV_WELD * length))
        *best = (chord){first, span, lesser};
}

/* A short edge that a junction has turned inward points into the face, so that tests by its edges would cut
 * much of it off. Returns the end of such an edge that is toward the part at stake, or CLV_NONE. */
static uint32_t find_dent(const clv_sewn_outline *outline) {
    for (uint32_t i = 0; i < outline->count && outline->count > 3; i++) {
        const clv_vec from = corner_of(outline, i), edge = clv_sub(corner_of(outline, i + 1), from),
                      out = clv_cross(edge, outline->normal);
        const double length = clv_length(edge);
        for (uint32_t other = 0; other < outline->count && length >= CLV_HAIRLINE; other++) {
            const clv_vec offset = clv_sub(corner_of(outline, other), from);
            if (clv_dot(offset, out) > CLV_DENT * length)
                return clv_dot(offset, edge) > 0 ? clv_next(i, outline->count) : i;
        }
    }
    return CLV_NONE;
}

/* Its span is 0 where the outline should stay whole. */
static chord choose_chord(const clv_sewn_outline *outline) {
    if (outline->count > MAX_CORNERS) {
        chord best = {.lesser = -INFINITY};
        for (uint32_t first = 0; first < outline->count; first++)
            try_chord(outline, first, outline->count / 2, &best);
        return best;
    }
    const uint32_t dent = find_dent(outline);
    chord best = {.lesser = CLV_HAIRLINE * CLV_HAIRLINE};
    for (uint32_t span = 2; dent != CLV_NONE && span + 2 <= outline->count; span++)
        try_chord(outline, dent, span, &best);
    return best;
}

void clv_yield_convex_faces(clv_batch *batch, clv_model_face face, clv_sewn_outline outline) {
    const chord cut = choose_chord(&outline);
    if (!cut.span) {
        face.corners = clv_duplicate(&batch->arena, outline.corners, outline.count * sizeof *outline.corners);
        face.corner_count = outline.count;
        CLV_YIELD(batch, face);
        return;
    }
    uint32_t *turned = CLV_ALLOC(&batch->scratch, uint32_t, (size_t)outline.count + 1);
    if (!turned) return;
    for (uint32_t i = 0; i <= outline.count; i++)
        turned[i] = outline.corners[(cut.first + i) % outline.count];
    clv_yield_convex_faces(batch, face,
                           (clv_sewn_outline){outline.vertices, outline.normal, turned, cut.span + 1});
    clv_yield_convex_faces(batch, face,
                           (clv_sewn_outline){outline.vertices, outline.normal, turned + cut.span,
                                              outline.count - cut.span + 1});
}
