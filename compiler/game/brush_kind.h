/* What brushes are made of, as far as the tree stage tells them apart. qbsp calls this their contents. */
#ifndef CLV_GAME_BRUSH_KIND_H
#define CLV_GAME_BRUSH_KIND_H

#include <cleave/types.h>

/* Where brushes overlap, the earlier kind wins. */
typedef enum {
    CLV_BRUSH_STRUCTURE,    /* seals the map and blocks sight */
    CLV_BRUSH_DETAIL,       /* solid, and cuts away the faces that it covers */
    CLV_BRUSH_SKY,          /* seals the map even where detail wins over it */
    CLV_BRUSH_DETAIL_WALL,  /* solid, and cuts no faces */
    CLV_BRUSH_DETAIL_FENCE, /* solid, but seen through */
    CLV_BRUSH_WINDOW,       /* the same, but its leaves are open ones */
    CLV_BRUSH_VISBLOCKER,   /* empty, but no portal leads into it */
    CLV_BRUSH_LAVA,
    CLV_BRUSH_SLIME,
    CLV_BRUSH_WATER,
    CLV_BRUSH_ILLUSIONARY, /* drawn, and nothing more */
    CLV_BRUSH_VOLUME,      /* not drawn: it only gives its contents to leaves */
    CLV_BRUSH_CLIP,        /* in the clip hulls alone */
    CLV_BRUSH_HINT,        /* only splits the tree */
    CLV_BRUSH_AIR,
} clv_brush_kind;

static inline bool clv_seals(clv_brush_kind kind) {
    return kind == CLV_BRUSH_STRUCTURE || kind == CLV_BRUSH_SKY;
}

/* Whether its sides bound clusters. */
static inline bool clv_is_structural(clv_brush_kind kind) {
    return clv_seals(kind) || kind == CLV_BRUSH_VISBLOCKER;
}

/* Whether it is only drawn, as far as bodies and light can tell. */
static inline bool clv_is_illusion(clv_brush_kind kind) {
    return kind == CLV_BRUSH_ILLUSIONARY || kind == CLV_BRUSH_VISBLOCKER;
}

static inline bool clv_is_opaque(clv_brush_kind kind) {
    return kind <= CLV_BRUSH_DETAIL_WALL;
}

static inline bool clv_has_faces(clv_brush_kind kind) {
    return kind < CLV_BRUSH_VOLUME;
}

static inline bool clv_is_liquid(clv_brush_kind kind) {
    return kind >= CLV_BRUSH_LAVA && kind <= CLV_BRUSH_WATER;
}

/* What every brush of the kind holds. */
uint32_t clv_kind_contents(clv_brush_kind kind);

#endif
