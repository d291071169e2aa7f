/* What the user has picked, in words. */
#include "base/text.h"
#include "walk/draw/frame.h"

#include <string.h>

enum { LONGEST_VALUE = 48 }; /* bytes; standard error has them whole */

static void add_surface(const session *walk, panel *box) {
    const clv_level *level = walk->place.level;
    const clv_hit *hit = &walk->pick.hit;
    const char *classname = clv_entity_value(level, hit->entity, "classname");
    if (hit->texture != CLV_NONE) {
        const clv_texture_info texture = clv_level_texture(level, hit->texture);
        if (texture.flags & CLV_TEXTURE_UNSIZED)
            panel_add(box, YELLOW, "texture\t%s", texture.name);
        else
            panel_add(box, YELLOW, "texture\t%s, %u x %u", texture.name, texture.width, texture.height);
    }
    if (hit->entity == CLV_NONE) panel_add(box, YELLOW, "body\ta dropped box");
    if (classname) panel_add(box, WHITE, "entity\t%u, %s", hit->entity, classname);
    const clv_element_info element = clv_level_element(level, hit->element);
    if (*element.name) panel_add(box, YELLOW, "element\t%s", element.name);
    if (*element.guid) panel_add(box, WHITE, "GUID\t%s", element.guid);
    const clv_element_groups groups = clv_level_element_groups(level, hit->element);
    if (*groups.class_name) panel_add(box, WHITE, "class\t%s", groups.class_name);
    if (*groups.storey) panel_add(box, WHITE, "storey\t%s", groups.storey);
    for (const char *system = groups.systems; *system; system += *system == '\n') {
        const size_t length = strcspn(system, "\n");
        panel_add(box, WHITE, "system\t%.*s", (int)length, system);
        system += length;
    }
    if (hit->source_line)
        panel_add(box, WHITE, "source\tline %u", hit->source_line);
    else if (classname && !*element.name)
        panel_add(box, GREY, "source\tnot recorded in this file");
    if (hit->face != CLV_NONE) panel_add(box, WHITE, "face\t%u", hit->face);
    panel_add(box, WHITE, "point\t%.1f %.1f %.1f, %.0f away", hit->point.x, hit->point.y, hit->point.z,
              clv_length(clv_sub(clv_widen(hit->point), clv_widen(walk->pick.from))));
}

static void add_reach(panel *box, colour paint, const char *what, float reach) {
    if (isinf(reach))
        panel_add(box, paint, "%s\tat any distance", what);
    else if (reach > 0)
        panel_add(box, paint, "%s\tup to %.0f away", what, reach);
}

static void add_point_entity(const session *walk, panel *box) {
    const picked_thing *pick = &walk->pick;
    const entity_mark *mark = &walk->place.loaded.marks.entities.at[pick->hit.entity];
    panel_add(box, YELLOW, "entity\t%u, %.*s", pick->hit.entity, LONGEST_VALUE, mark->classname);
    const char *about = mark->description ? mark->description : "no FGD has this class";
    const size_t length = strcspn(about, "\t\r\n");
    if (length) panel_add(box, GREY, "\t%.*s", length < LONGEST_VALUE ? (int)length : LONGEST_VALUE, about);
    if (!pick->is_lamp) return;
    add_reach(box, WHITE, "bright", pick->lamp.bright_reach);
    add_reach(box, ORANGE, "lights", pick->lamp.reach);
}

/* A key that names targets says how many it finds. */
static void add_key(const session *walk, panel *box, uint32_t entity, uint32_t index) {
    const char *key = clv_entity_key(walk->place.level, entity, index),
               *value = clv_entity_value_at(walk->place.level, entity, index);
    const char *cut = strlen(value) > LONGEST_VALUE ? "..." : "";
    uint32_t links = 0, found = 0;
    CLV_EACH (const target_link, link, walk->place.loaded.marks.links) {
        if (link->from != entity || link->key != index) continue;
        links++;
        found += link->to != CLV_NONE;
    }
    if (links)
        panel_add(box, found ? GREEN : RED, "%.*s\t%.*s%s, which names %u %s", LONGEST_VALUE, key,
                  LONGEST_VALUE, value, cut, found, found == 1 ? "entity" : "entities");
    else
        panel_add(box, WHITE, "%.*s\t%.*s%s", LONGEST_VALUE, key, LONGEST_VALUE, value, cut);
}

void describe_pick(session *walk, panel *box, uint32_t most_rows) {
    const uint32_t entity = walk->pick.hit.entity;
    (walk->pick.is_point ? add_point_entity : add_surface)(walk, box);
    uint32_t left_out = 0;
    const char *key = NULL;
    for (uint32_t i = 0; entity && (key = clv_entity_key(walk->place.level, entity, i)); i++) {
        if (clv_same_name(key, "classname")) continue;
        if (box->rows.count < most_rows)
            add_key(walk, box, entity, i);
        else
            left_out++;
    }
    if (left_out) panel_add(box, GREY, "and %u more, which the console has", left_out);
}
