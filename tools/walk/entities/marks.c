#include "walk/entities/marks.h"

#include "base/table.h"
#include "base/text.h"
#include "geometry/basis.h"

#include <cleave/movers.h>
#include <cleave/shapes.h>

#include <string.h>

#define USUAL_HALF_SIZE 8.0
#define LEAST_HALF_SIZE 1.0 /* so that each can be seen and picked */

/* ---- boxes ---- */

/* A family of classes, such as all that start with "weapon_", shares a bright colour. */
static void choose_colour(const char *classname, uint8_t rgb[3]) {
    const uint64_t hash = clv_hash_bytes(classname, strcspn(classname, "_"));
    for (uint32_t i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(160 + 90 * clv_sincos_of((double)(hash % 360) + 120.0 * i).cosine);
}

static clv_bounds box_of(const fgd *definitions, const clv_level *level, const char *classname) {
    const entity_class *kind = fgd_find(definitions, classname);
    const bool has_box = kind && kind->has_box;
    if (!has_box && clv_name_starts(classname, "info_player_"))
        return clv_widen_box(clv_level_conventions(level).player_box);
    if (!has_box) return clv_bounds_padded((clv_bounds){0}, USUAL_HALF_SIZE);
    clv_bounds box = clv_widen_box(kind->box);
    const clv_vec middle = clv_bounds_centre(&box);
    clv_bounds_join(&box, clv_bounds_padded((clv_bounds){middle, middle}, LEAST_HALF_SIZE));
    return box;
}

static entity_mark mark_of(const fgd *definitions, const clv_level *level, uint32_t entity) {
    const char *classname = clv_entity_value(level, entity, "classname");
    const entity_class *kind = fgd_find(definitions, classname);
    const clv_pose pose = clv_entity_pose(level, entity);
    entity_mark mark = {classname ? classname : "no class", kind ? kind->description : NULL,
                        .model = clv_entity_model(level, entity), .box = clv_no_bounds(),
                        .origin = clv_widen(pose.origin)};
    if (kind && kind->has_colour)
        memcpy(mark.rgb, kind->rgb, sizeof mark.rgb);
    else
        choose_colour(mark.classname, mark.rgb);
    if (!entity) return mark;
    mark.is_point = mark.model == CLV_NONE && clv_entity_value(level, entity, "origin");
    if (mark.model != CLV_NONE)
        mark.box = clv_bounds_moved(clv_widen_box(clv_level_model(level, mark.model).bounds), mark.origin);
    if (mark.is_point) mark.box = clv_bounds_moved(box_of(definitions, level, mark.classname), mark.origin);
    /* A lamp's angle is the width of its cone. */
    if (mark.is_point && !clv_name_starts(mark.classname, "light") &&
        (clv_entity_value(level, entity, "angle") || clv_entity_value(level, entity, "angles") ||
         clv_entity_value(level, entity, "mangle"))) {
        const clv_basis basis = clv_basis_at(pose.origin, pose.angles);
        mark.facing = clv_basis_axis(&basis, 0);
    }
    return mark;
}

double mark_on_ray(const entity_mark *mark, clv_vec3 from, clv_vec3 to) {
    const clv_hit hit =
        clv_volume_ray(&(clv_volume){CLV_AABB, .box = clv_narrow_bounds(mark->box)}, from, to);
    return hit.fraction < 1 && !hit.start_solid ? hit.fraction : INFINITY;
}

/* ---- links ---- */

typedef struct {
    const fgd *definitions;
    const clv_level *level;
    clv_name_table firsts; /* the first entity of each targetname */
    uint32_t *next;        /* for each entity, the next with its targetname */
    entity_marks *marks;
} linker;

/* Every game has keys such as target, killtarget, pathtarget and target2. */
static bool is_target_key(const entity_class *kind, const char *key) {
    size_t length = strlen(key);
    while (length && strchr("0123456789", key[length - 1])) length--;
    const size_t ending = strlen("target");
    return (length >= ending && clv_name_starts(key + length - ending, "target")) ||
           (kind && fgd_is_target_key(kind, key));
}

static void link_entity(const linker *job, uint32_t entity) {
    clv_arena *arena = job->definitions->arena;
    const char *classname = job->marks->entities.at[entity].classname, *key = NULL;
    const entity_class *kind = fgd_find(job->definitions, classname);
    for (uint32_t i = 0; (key = clv_entity_key(job->level, entity, i)); i++) {
        const char *value = clv_entity_value_at(job->level, entity, i);
        const bool is_target = is_target_key(kind, key) && *value;
        /* Half-Life's has a key for each target, with #1 and so on after a name that repeats. */
        if (!is_target && !clv_same_name(classname, "multi_manager")) continue;
        uint32_t to = clv_name_table_find(&job->firsts,
                                          is_target ? value : clv_text_copy(arena, key, strcspn(key, "#")));
        if (to == CLV_NONE && is_target)
            CLV_PUSH(arena, job->marks->links, (target_link){entity, i, CLV_NONE});
        for (; to != CLV_NONE; to = job->next[to])
            CLV_PUSH(arena, job->marks->links, (target_link){entity, i, to});
    }
}

entity_marks mark_entities(const fgd *definitions, const clv_level *level) {
    clv_arena *arena = definitions->arena;
    const uint32_t count = clv_level_describe(level).entities;
    entity_marks marks = {0};
    /* Quake 2 and Quake 3 take a name in any letter case. */
    const clv_dialect dialect = clv_level_conventions(level).dialect;
    linker job = {definitions,
                  level,
                  {.ignores_case = dialect == CLV_DIALECT_QUAKE2 || dialect == CLV_DIALECT_QUAKE3},
                  CLV_ALLOC(arena, uint32_t, count),
                  &marks};
    if (!job.next || !CLV_RESERVE(arena, marks.entities, count)) return (entity_marks){0};
    for (uint32_t entity = 0; entity < count; entity++) {
        marks.entities.at[marks.entities.count++] = mark_of(definitions, level, entity);
        const char *name = clv_entity_value(level, entity, "targetname");
        const uint32_t first = clv_name_table_find(&job.firsts, name);
        job.next[entity] = first == CLV_NONE ? CLV_NONE : job.next[first];
        if (first == CLV_NONE)
            clv_name_table_add(arena, &job.firsts, name, entity);
        else
            job.next[first] = entity;
    }
    for (uint32_t entity = 1; entity < count; entity++) link_entity(&job, entity);
    return marks;
}
