#include "walk/session/tour.h"

#include "base/paths.h"
#include "base/text.h"
#include "common/say.h"
#include "walk/session/viewpoint.h"

#include <stdio.h>

enum { MAX_OUTLINED = 2000 };

/* ---- the stops: each is a clash, or an item ---- */

typedef struct {
    uint32_t number, stop_count;
    const clv_clash *first;     /* NULL where there are no stops */
    const clv_clash_item *item; /* NULL unless the tour is of items */
    uint32_t clash_count;       /* that are not resolved */
} tour_stop;

static tour_stop stop_of(const session *walk) {
    const clv_clash_report *report = walk->place.loaded.clashes;
    if (!report || !report->clash_count) return (tour_stop){0};
    if (!walk->tours_items) {
        const uint32_t number = walk->clash % report->clash_count;
        return (tour_stop){number, report->clash_count, &report->clashes[number], NULL, 1};
    }
    uint32_t count = report->item_count;
    while (report->items[count - 1].status == CLV_CLASH_RESOLVED) count--;
    const clv_clash_item *item = &report->items[walk->clash % count];
    tour_stop stop = {walk->clash % count, count, item->clashes[0], item, item->clash_count};
    while (item->clashes[stop.clash_count - 1]->status == CLV_CLASH_RESOLVED) stop.clash_count--;
    return stop;
}

static const clv_clash *clash_at(const tour_stop *stop, uint32_t index) {
    return stop->item ? stop->item->clashes[index] : stop->first;
}

static const clv_clash_element *red_element(const session *walk, const tour_stop *stop, uint32_t index) {
    return stop->item ? clv_clash_other(walk->place.loaded.clashes, clash_at(stop, index)) : stop->first->b;
}

static const clv_clash_element *blue_element(const tour_stop *stop) {
    return stop->item ? stop->item->lead : stop->first->a;
}

/* ---- hiding and isolating ---- */

/* What is hidden is still solid, so walking would be stopped by what cannot be seen. */
static void refresh(session *walk) {
    exhibit_refresh(&walk->show, &walk->place, &walk->pen);
    walk->user.flying |= walk->show.is_plain;
}

static void set_isolation(session *walk, isolation isolates) {
    exhibit *show = &walk->show;
    const tour_stop stop = stop_of(walk);
    show->isolates = isolates;
    for (uint32_t i = 0; i < show->element_count; i++)
        show->elements[i].is_isolated = isolates == ISOLATES_PICK && i == show->picked;
    for (uint32_t i = 0; isolates == ISOLATES_CLASH && i < stop.clash_count; i++) {
        show->elements[clash_at(&stop, i)->a - show->report->elements].is_isolated = true;
        show->elements[clash_at(&stop, i)->b - show->report->elements].is_isolated = true;
    }
    refresh(walk);
}

static bool is_reviewing(session *walk) {
    if (!walk->show.report)
        session_say(walk, "Start with --clashes to review a model's clashes and elements");
    return walk->show.report != NULL;
}

void tour_hide(session *walk) {
    exhibit *show = &walk->show;
    if (!is_reviewing(walk)) return;
    if (show->picked == CLV_NONE) {
        session_say(walk, "There is no element there to hide");
        return;
    }
    show->elements[show->picked].is_hidden = true;
    show->elements[show->picked].is_isolated = walk->pick.shown = false;
    show->picked = CLV_NONE;
    refresh(walk);
}

void tour_hide_set(session *walk, const char *selector) {
    exhibit *show = &walk->show;
    bool has_any = false;
    for (uint32_t i = 0; i < show->element_count; i++)
        if (clv_clash_selects(show->report, selector, &show->report->elements[i]))
            has_any = show->elements[i].is_hidden = true;
    if (has_any)
        refresh(walk);
    else if (show->report)
        say("%s: warning: '%s' matches no element, so it hides none\n", show->report->models->path, selector);
}

void tour_isolate(session *walk, int32_t unused) {
    (void)unused;
    if (!is_reviewing(walk)) return;
    const bool has_pick = walk->show.picked != CLV_NONE;
    if (!walk->show.isolates && !has_pick && !stop_of(walk).first)
        session_say(walk, "Click an element first, to isolate it");
    else
        set_isolation(walk, walk->show.isolates ? ISOLATES_NOTHING
                            : has_pick          ? ISOLATES_PICK
                                                : ISOLATES_CLASH);
}

void tour_show_all(session *walk, int32_t unused) {
    (void)unused;
    if (!is_reviewing(walk)) return;
    for (uint32_t i = 0; i < walk->show.element_count; i++) walk->show.elements[i].is_hidden = false;
    set_isolation(walk, ISOLATES_NOTHING);
    session_say(walk, "Every element shows");
}

/* ---- moving on ---- */

void tour_follow_reload(session *walk) {
    if (walk->show.isolates == ISOLATES_CLASH)
        set_isolation(walk, stop_of(walk).first ? ISOLATES_CLASH : ISOLATES_NOTHING);
}

void tour_step(session *walk, int32_t steps) {
    const int64_t count = stop_of(walk).stop_count;
    if (!is_reviewing(walk)) return;
    if (!count) {
        session_say(walk, "There are no clashes");
        return;
    }
    walk->clash = (uint32_t)((walk->clash % count + steps % count + count) % count);
    walk->show.picked = CLV_NONE;
    walk->pick.shown = false;
    if (walk->show.isolates) set_isolation(walk, ISOLATES_CLASH);
    const model_transform place = transform_of(walk->place.level);
    const tour_stop stop = stop_of(walk);
    if (stop.first) fly_to_see(walk, in_level(&place, stop.first->point, (clv_vec3){0}), (clv_vec){0}, 0);
}

/* ---- drawing ---- */

static void sketch_element(session *walk, const model_transform *place, const clv_clash_element *element,
                           colour paint) {
    if (element->model == CLV_NONE ||
        !exhibit_shows(&walk->show, (uint32_t)(element - walk->show.report->elements)))
        return;
    for (size_t i = 0; i < element->triangle_count; i++) {
        clv_vec corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = in_level(place, walk->show.report->origin, element->corners[3 * i + j]);
        sketch_polygon(&walk->pen, SKETCH_DECAL, corners, 3, with_alpha(paint, 90), NO_COLOUR);
        sketch_polygon(&walk->pen, SKETCH_XRAY, corners, 3, with_alpha(paint, 20),
                       with_alpha(paint, element->triangle_count <= MAX_OUTLINED ? 70 : 0));
    }
}

/* The level's own pick has its own outline and panel. */
static const clv_clash_element *plain_pick(const session *walk) {
    const exhibit *show = &walk->show;
    return show->report && show->picked != CLV_NONE && !walk->pick.shown
               ? &show->report->elements[show->picked]
               : NULL;
}

void sketch_tour(session *walk) {
    if (!walk->show.report) return;
    const model_transform place = transform_of(walk->place.level);
    const tour_stop stop = stop_of(walk);
    if (plain_pick(walk)) sketch_element(walk, &place, plain_pick(walk), YELLOW);
    if (!stop.first) return;
    sketch_element(walk, &place, blue_element(&stop), BLUE);
    for (uint32_t i = 0; i < stop.clash_count; i++) {
        const clv_vec point = in_level(&place, clash_at(&stop, i)->point, (clv_vec3){0});
        sketch_element(walk, &place, red_element(walk, &stop, i), RED);
        sketch_box(&walk->pen, SKETCH_XRAY, clv_bounds_padded((clv_bounds){point, point}, 1), YELLOW, WHITE);
    }
}

void tour_take_pick(session *walk, const clv_sweep *ray) {
    exhibit *show = &walk->show;
    picked_thing *pick = &walk->pick;
    if (!show->report) return;
    const uint32_t face = pick->is_point ? CLV_NONE : pick->hit.face;
    const bool on_face = face < walk->place.counts.faces;
    pick->shown &= on_face ? exhibit_keeps_face(show, &walk->place, face) : !show->is_plain;
    double share = pick->shown ? pick->hit.fraction : 1;
    show->picked = exhibit_on_ray(show, &walk->place, clv_widen(ray->from), clv_widen(ray->to), &share);
    if (show->picked == CLV_NONE) {
        if (pick->shown && on_face) show->picked = show->face_elements[face];
        return;
    }
    pick->shown = pick->is_point = false;
    const clv_clash_element *element = &show->report->elements[show->picked];
    char line[768];
    snprintf(line, sizeof line, "%.300s of %.300s%s%.100s", element->name,
             clv_file_name(show->report->models[element->model].path), *element->guid ? ", GUID " : "",
             element->guid);
    clv_hide_control_characters(line);
    say("%s\n", line);
}

static void describe_plain_pick(const session *walk, const clv_clash_element *element, panel *box) {
    panel_add(box, YELLOW, "picked\t%s", element->name);
    panel_add(box, GREY, "file\t%s", clv_file_name(walk->show.report->models[element->model].path));
    if (*element->class_name) panel_add(box, GREY, "class\t%s", element->class_name);
    if (*element->storey) panel_add(box, GREY, "storey\t%s", element->storey);
    if (element->system_count) panel_add(box, GREY, "system\t%s", element->systems[0]);
    if (*element->guid) panel_add(box, GREY, "GUID\t%s", element->guid);
}

void tour_describe(const session *walk, panel *box) {
    if (!walk->place.loaded.clashes) return;
    const tour_stop stop = stop_of(walk);
    if (stop.first) {
        panel_add(box, YELLOW, "%s %u of %u\t%s, %.4g; J and K step", stop.item ? "item" : "clash",
                  stop.number + 1, stop.stop_count, clv_clash_kind_name(stop.first->kind),
                  stop.first->distance);
        panel_add(box, GREY, "%s\t%s", clv_clash_status_name(stop.first->status),
                  stop.item ? stop.item->id : stop.first->id);
        panel_add(box, BLUE, "a\t%s", blue_element(&stop)->name);
        panel_add(box, RED, "b\t%s", red_element(walk, &stop, 0)->name);
        if (stop.clash_count > 1) panel_add(box, RED, "\tand %u more", stop.clash_count - 1);
    } else {
        panel_add(box, GREEN, "There are no clashes");
    }
    if (walk->show.hidden_count)
        panel_add(box, ORANGE, "hidden\t%u of %u; / shows all", walk->show.hidden_count,
                  walk->show.element_count);
    if (plain_pick(walk)) describe_plain_pick(walk, plain_pick(walk), box);
}
