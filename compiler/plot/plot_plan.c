/* Views from above, with +X to the right and +Y up. */
#include "base/table.h"
#include "base/text.h"
#include "measure/eyes.h"
#include "measure/polygons.h"
#include "plot/plots.h"

enum {
    SOLID = 0x39414d,
    SKY = 0x6f86a8,
    WATER = 0x6fb7e8,
    SLIME = 0x8fcf6a,
    LAVA = 0xf08a4b,
    DETAIL = 0x7b8594,
    WINDOW = 0xb9e3e6,
    SPLIT = 0x8a929e,
    PORTAL = 0xd6336c,
    HIDDEN = 0xdfe2e6,
    VISIBLE = 0xffd666,
    HOME = 0xf08c00,
    HEAT_ACROSS = 256,
    HEAT_KEYS = 5,
};

typedef struct {
    const clv_plot_subject *subject;
    clv_canvas *canvas;
    clv_bounds bounds;
    double scale;
    clv_plane cut;
} plan;

static plan start_plan(const clv_plot_subject *subject, clv_canvas *canvas) {
    plan view = {
        subject, canvas, clv_widen_box(clv_level_model(subject->level, 0).bounds), 0, {clv_axis(2), 0}};
    const clv_vec size = clv_abs(clv_bounds_size(&view.bounds));
    view.scale = (subject->options.size - 2 * CLV_PLOT_MARGIN) / clv_max(clv_max(size.x, size.y), 1);
    /* A cut at a floor's very height shows the room above it. */
    view.cut.dist =
        (isnan(subject->options.height) ? subject->options.eye.z : subject->options.height) + CLV_WELD;
    canvas->width = (uint32_t)lround(size.x * view.scale) + 2 * CLV_PLOT_MARGIN;
    canvas->height = (uint32_t)lround(size.y * view.scale) + CLV_PLOT_HEADING + CLV_PLOT_MARGIN;
    clv_draw_box(canvas, (clv_pixel){CLV_PLOT_MARGIN, CLV_PLOT_HEADING}, size.x * view.scale,
                 size.y * view.scale, SOLID);
    return view;
}

static clv_pixel place(const plan *view, clv_vec point) {
    const clv_bounds *bounds = &view->bounds;
    return (clv_pixel){
        CLV_PLOT_MARGIN + (clv_clamp(point.x, bounds->min.x, bounds->max.x) - bounds->min.x) * view->scale,
        CLV_PLOT_HEADING + (bounds->max.y - clv_clamp(point.y, bounds->min.y, bounds->max.y)) * view->scale};
}

/* Of a window or a liquid; else 0. */
static uint32_t colour_of_filling(uint32_t contents) {
    if (contents & CLV_WINDOW) return WINDOW;
    if (contents & CLV_LAVA) return LAVA;
    if (contents & CLV_SLIME) return SLIME;
    return contents & CLV_WATER ? WATER : 0;
}

static uint32_t colour_of_leaf(const clv_plot_subject *subject, uint32_t leaf) {
    static const uint32_t tints[] = {0xfff3d6, 0xe3f4e1, 0xe6ecfb, 0xfbe7e4, 0xf1e6f7, 0xdff4f3, 0xf4f4f0};
    const uint32_t contents = subject->level->leaves.at[leaf].contents;
    if (!clv_is_open(contents)) return contents == CLV_SKY ? SKY : SOLID;
    if (subject->options.view == CLV_PLOT_PVS) {
        const uint32_t home = clv_level_leaf_at(subject->level, subject->options.eye);
        return leaf == home ? HOME : clv_level_can_see(subject->level, home, leaf) ? VISIBLE : HIDDEN;
    }
    if (colour_of_filling(contents)) return colour_of_filling(contents);
    return tints[clv_hash_mix(0, leaf) % CLV_COUNT_OF(tints)];
}

/* Where a polygon crosses a plane. */
static void draw_crossing(const plan *view, const clv_winding *polygon, const clv_plane *plane, double width,
                          uint32_t colour) {
    clv_pixel ends[2];
    uint32_t count = 0;
    for (uint32_t i = 0; polygon && i < polygon->count && count < 2; i++) {
        const clv_vec a = polygon->points[i], b = polygon->points[clv_next(i, polygon->count)];
        const double from = clv_height(plane, a), to = clv_height(plane, b);
        if ((from < 0) != (to < 0)) ends[count++] = place(view, clv_lerp(a, b, from / (from - to)));
    }
    if (count == 2) clv_draw_line(view->canvas, ends[0], ends[1], width, colour);
}

static void draw_area(const plan *view, const clv_winding *area, uint32_t colour) {
    clv_pixel *corners = CLV_ALLOC(view->subject->arena, clv_pixel, area->count);
    for (uint32_t i = 0; corners && i < area->count; i++) corners[i] = place(view, area->points[i]);
    if (corners) clv_draw_polygon(view->canvas, corners, area->count, colour);
}

/* Quake 3's leaves say nothing of its liquids and its detail, so its brushes of those contents are cut too.
 */
static void draw_brushes(const plan *view, uint32_t contents) {
    const clv_collision *collision = &view->subject->level->collision;
    CLV_EACH (const clv_brush, brush, collision->brushes) {
        if (brush->model || !(brush->contents & contents) || brush->bounds.min.z > view->cut.dist ||
            brush->bounds.max.z < view->cut.dist)
            continue;
        const clv_winding *area = clv_winding_across(view->subject->arena, &view->cut, &view->bounds);
        for (uint32_t i = 0; area && i < brush->sides.count; i++) {
            const clv_brush_side *side = &collision->sides.at[brush->sides.first + i];
            const clv_winding *parts[2];
            clv_winding_split(view->subject->arena, area, &(clv_plane){clv_widen(side->normal), side->dist},
                              CLV_ROUNDING, parts);
            area = parts[CLV_BACK];
        }
        if (area)
            draw_area(view, area, brush->contents & CLV_SOLID ? DETAIL : colour_of_filling(brush->contents));
    }
}

/* Where the world's patches stop shots. */
static void draw_curves(const plan *view) {
    const clv_collision *collision = &view->subject->level->collision;
    clv_winding *polygon = clv_winding_new(view->subject->arena, 3);
    for (uint32_t i = 0; polygon && i < collision->triangle_traits.count; i++) {
        const clv_triangle_traits *traits = &collision->triangle_traits.at[i];
        if (traits->model || !(traits->contents & CLV_SOLID) || !(traits->stops & CLV_STOPS_OTHER_SHAPES))
            continue;
        for (polygon->count = 0; polygon->count < 3; polygon->count++)
            polygon->points[polygon->count] = clv_widen(collision->triangles.at[i].corners[polygon->count]);
        draw_crossing(view, polygon, &view->cut, 2, DETAIL);
    }
}

/* A node's split goes over its leaves, and is the wider the nearer it is to the root. */
static void draw_subtree(const plan *view, int32_t at, const clv_winding *area, uint32_t depth) {
    const clv_plot_subject *subject = view->subject;
    if (!area) return;
    if (at < 0) {
        const uint32_t colour = colour_of_leaf(subject, (uint32_t)~at);
        if (colour != SOLID) draw_area(view, area, colour);
        return;
    }
    const clv_node *node = &subject->level->nodes.at[at];
    const clv_plane plane = clv_node_plane(subject->level, node->plane);
    const clv_winding *parts[2];
    clv_winding_split(subject->arena, area, &plane, CLV_ROUNDING, parts);
    for (uint32_t side = 0; side < 2; side++)
        draw_subtree(view, node->children[side], parts[side], depth + 1);
    if (parts[CLV_FRONT] && parts[CLV_BACK] && subject->options.view == CLV_PLOT_PLAN)
        draw_crossing(view, area, &plane, 0.5 + 4.0 / (depth + 2), SPLIT);
}

static void draw_mark(const plan *view, clv_vec3 point) {
    const clv_pixel at = place(view, clv_widen(point));
    for (uint32_t ring = 0; ring < 2; ring++) {
        const double reach = ring ? 4.5 : 7;
        clv_draw_polygon(
            view->canvas,
            (clv_pixel[]){
                {at.x - reach, at.y}, {at.x, at.y - reach}, {at.x + reach, at.y}, {at.x, at.y + reach}},
            4, ring ? CLV_INK : CLV_PAPER);
    }
}

static void label_pvs(const plan *view) {
    const clv_plot_subject *subject = view->subject;
    const clv_vec3 eye = subject->options.eye;
    const uint32_t home = clv_level_leaf_at(subject->level, eye), leaves = clv_world_leaves(subject->level);
    uint32_t seen = 0;
    for (uint32_t leaf = 1; leaf <= leaves; leaf++) seen += clv_level_can_see(subject->level, home, leaf);
    draw_mark(view, eye);
    clv_draw_title(subject, view->canvas,
                   clv_text_format(subject->arena, "%u of %u leaves show from (%g %g %g)", seen, leaves,
                                   eye.x, eye.y, eye.z));
    double x = clv_draw_legend(view->canvas, CLV_PLOT_MARGIN, HOME, "the eye's leaf");
    x = clv_draw_legend(view->canvas, x, VISIBLE, "in its PVS");
    clv_draw_legend(view->canvas, x, HIDDEN, "hidden");
}

void clv_draw_plan(const clv_plot_subject *subject, clv_canvas *canvas) {
    const plan view = start_plan(subject, canvas);
    const bool is_pvs = subject->options.view == CLV_PLOT_PVS;
    draw_subtree(&view, subject->level->models.at[0].roots[0],
                 clv_winding_across(subject->arena, &view.cut, &view.bounds), 0);
    const bool has_brushes = subject->level->dialect == CLV_DIALECT_QUAKE3;
    if (has_brushes && !is_pvs) draw_brushes(&view, CLV_LIQUID);
    if (has_brushes) draw_brushes(&view, CLV_SOLID);
    draw_curves(&view);
    CLV_EACH (const clv_portal, portal, subject->portals.portals)
        draw_crossing(&view, clv_portal_winding(subject->arena, &subject->portals, portal), &view.cut,
                      is_pvs ? 0.6 : 1.3, is_pvs ? SPLIT : PORTAL);
    if (is_pvs) {
        label_pvs(&view);
        return;
    }
    clv_draw_title(subject, canvas,
                   clv_text_format(subject->arena, "leaves at height %g", view.cut.dist - CLV_WELD));
    double x = clv_draw_legend(canvas, CLV_PLOT_MARGIN, SPLIT, "split");
    x = clv_draw_legend(canvas, x, PORTAL, "portal");
    x = clv_draw_legend(canvas, x, SOLID, "solid");
    if (has_brushes) x = clv_draw_legend(canvas, x, DETAIL, "brush");
    clv_draw_legend(canvas, x, WATER, "water");
}

static uint32_t colour_of_heat(double part) {
    static const uint32_t ramp[HEAT_KEYS] = {0xfffbe0, 0xffe08a, 0xfca14b, 0xe8492f, 0xa3082e};
    const double along = part * (HEAT_KEYS - 1), step = clv_min(floor(along), HEAT_KEYS - 2);
    return clv_blend(ramp[(uint32_t)step], ramp[(uint32_t)step + 1], along - step);
}

/* One eye of each column: the worst, or with a height the nearest to it. */
static void thin_out(clv_eyes *eyes, double height) {
    uint32_t kept = 0;
    CLV_EACH (const clv_eye, eye, eyes->list) {
        clv_eye *last = eyes->list.at + kept - (kept > 0);
        if (!kept || last->position.x != eye->position.x || last->position.y != eye->position.y)
            eyes->list.at[kept++] = *eye;
        else if (isnan(height) ? eye->faces > last->faces
                               : fabs(eye->position.z - height) < fabs(last->position.z - height))
            *last = *eye;
    }
    eyes->list.count = kept;
}

/* The last of the eyes that are side by side in a row with `first`, and see as many faces. */
static uint32_t end_of_run(const clv_eyes *eyes, uint32_t first) {
    const clv_eye *at = eyes->list.at;
    uint32_t last = first;
    while (last + 1 < eyes->list.count && at[last + 1].faces == at[first].faces &&
           at[last + 1].position.y == at[first].position.y &&
           at[last + 1].position.x - at[last].position.x < 1.5 * eyes->spacing)
        last++;
    return last;
}

void clv_draw_heat(const clv_plot_subject *subject, clv_canvas *canvas) {
    const plan view = start_plan(subject, canvas);
    clv_eyes eyes;
    if (!clv_find_eyes(subject->arena, subject->level, HEAT_ACROSS, &eyes)) return;
    thin_out(&eyes, subject->options.height);
    clv_eye worst = {0};
    CLV_EACH (const clv_eye, eye, eyes.list)
        if (eye->faces > worst.faces) worst = *eye;
    const clv_vec half = clv_xyz(eyes.spacing / 2, -eyes.spacing / 2, 0);
    const clv_eye *at = eyes.list.at;
    for (uint32_t first = 0, last = 0; first < eyes.list.count; first = last + 1) {
        last = end_of_run(&eyes, first);
        const clv_pixel a = place(&view, clv_sub(clv_widen(at[first].position), half)),
                        b = place(&view, clv_add(clv_widen(at[last].position), half));
        /* They overlap a little, so that viewers show no seams. */
        clv_draw_box(canvas, a, b.x - a.x + 0.5, b.y - a.y + 0.5,
                     colour_of_heat(at[first].faces / clv_max(worst.faces, 1)));
    }
    if (worst.faces) draw_mark(&view, worst.position);
    clv_draw_title(subject, canvas,
                   worst.faces ? clv_text_format(subject->arena, "faces in view, most at (%.0f %.0f %.0f)",
                                                 worst.position.x, worst.position.y, worst.position.z)
                               : "no floor to stand on");
    double x = CLV_PLOT_MARGIN;
    for (uint32_t i = 0; i < HEAT_KEYS; i++)
        x = clv_draw_legend(canvas, x, colour_of_heat(i / (HEAT_KEYS - 1.0)),
                            clv_text_format(subject->arena, "%u", worst.faces * i / (HEAT_KEYS - 1)));
}
