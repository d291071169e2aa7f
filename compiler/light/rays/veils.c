#include "light/rays/veils.h"

#include "light/rays/hits.h"

/* One packet on its way to the light. */
typedef struct {
    vec8 from, way; /* a unit vector */
    clv_f8 length;
    clv_f8 switched_at; /* the distance of the shadow whose style it has */
    clv_f8 *panes;      /* the distances at which it has been tinted; negative in other lanes */
    uint32_t pane_count, open;
} veil_search;

static veil_search start_search(const clv_shadow_rays *rays, uint32_t packet, clv_f8 *panes) {
    veil_search search = {.from = rays->points[packet],
                          .way = splat3(rays->target),
                          .open = rays->open[packet],
                          .panes = panes};
    if (rays->lengths) {
        search.length = rays->lengths[packet];
    } else {
        const vec8 way = minus8(search.way, search.from);
        search.length = clv_sqrt8(dots8(way, way)) - CLV_LAMP_ON_SURFACE;
        search.way = unit8(way);
    }
    return search;
}

/* Where some lanes meet a caster. */
typedef struct {
    vec8 points;
    clv_f8 distances;
    uint32_t lanes;
} veil_hit;

static veil_hit cross_caster(const veil_search *search, const clv_caster *caster) {
    veil_hit met = {.distances = (caster->dist - dot8(&search->from, caster->normal)) /
                                 dot8(&search->way, caster->normal)};
    met.lanes =
        search->open & clv_above(met.distances, 0) & clv_lane_bits(clv_less8(met.distances, search->length));
    met.points = along8(search->from, search->way, met.distances);
    for (uint32_t edge = 0; met.lanes && edge < caster->edge_count; edge++)
        met.lanes &=
            clv_above(dot8(&met.points, lane3(&caster->inward, edge)), clv_lane(&caster->offsets, edge));
    if (caster->mask) met.lanes = clv_opaque_lanes(caster->mask, &met.points, met.lanes);
    return met;
}

static clv_vec3 through_glass(const uint8_t *texel, float opacity) {
    const float share = opacity / UINT8_MAX;
    return (clv_vec3){1 - opacity + share * (float)texel[0], 1 - opacity + share * (float)texel[1],
                      1 - opacity + share * (float)texel[2]};
}

/* A pane tints once, on the side where light comes in. Casters overlap a little, so two that are met at one
 * distance are one pane. */
static void tint(veil_search *search, const clv_caster *caster, veil_hit met, const clv_face_rules *rules,
                 vec8 *colours) {
    met.lanes &= clv_above(dot8(&search->way, caster->normal), 0);
    for (uint32_t i = 0; i < search->pane_count; i++)
        met.lanes &= ~clv_below(clv_abs8(search->panes[i] - met.distances), CLV_SAME_PANE);
    if (!met.lanes) return;
    search->panes[search->pane_count++] = clv_select8(mask_of(met.lanes), met.distances, clv_splat(-VAST));
    for (uint32_t rest = met.lanes; rest; rest &= rest - 1) {
        const uint32_t lane = clv_lowest_bit(rest);
        const clv_vec3 passed =
            rules->has_filter
                ? rules->filter
                : through_glass(clv_texel_at(caster->mask, lane3(&met.points, lane)), rules->opacity);
        colours->x[lane] *= passed.x;
        colours->y[lane] *= passed.y;
        colours->z[lane] *= passed.z;
    }
}

static void switch_to(veil_search *search, veil_hit met, uint32_t style, clv_i8 *styles) {
    const clv_i8 farther = mask_of(met.lanes) & clv_less8(search->switched_at, met.distances);
    search->switched_at = clv_select8(farther, met.distances, search->switched_at);
    *styles = (*styles & ~farther) | ((int32_t)style & farther);
}

bool CLV_WIDE(clv_cross_veils)(clv_arena *scratch, const clv_casters *casters, const clv_lit_faces *lit_faces,
                               const clv_shadow_rays *rays, clv_veiled *veiled) {
    const clv_mark mark = clv_arena_mark(scratch);
    const clv_indices near = CLV_WIDE(clv_casters_in_beam)(scratch, &casters->veils, rays);
    clv_f8 *panes = near.count ? CLV_ALLOC(scratch, clv_f8, near.count) : NULL;
    uint32_t any = 0;
    for (uint32_t packet = 0; panes && packet < rays->count; packet++) {
        veil_search search = start_search(rays, packet, panes);
        veiled[packet] = (clv_veiled){.tint = splat3((clv_vec3){1, 1, 1})};
        CLV_EACH (const uint32_t, index, near) {
            const clv_caster *caster = &casters->veils.at[*index];
            const clv_face_rules *rules = caster->face == CLV_NONE ? &lit_faces->models[caster->model].rules
                                                                   : lit_faces->at[caster->face].rules;
            const bool switches = rules->shadow_style && caster->only_for == CLV_NONE;
            if (switches && caster->model == rays->filter.model) continue; /* it shades itself for good */
            const veil_hit met = cross_caster(&search, caster);
            if (!met.lanes) continue;
            if (switches)
                switch_to(&search, met, rules->shadow_style, &veiled[packet].styles);
            else
                tint(&search, caster, met, rules, &veiled[packet].tint);
            any |= met.lanes;
        }
    }
    clv_arena_rewind(scratch, mark);
    return any;
}
