#include "pipeline/placement.h"

#include "base/text.h"

#include <cleave/collide.h>
#include <cleave/move.h>

static bool is_stuck(const clv_level *level, const clv_spawn_rules *kind, clv_vec origin, double lift) {
    const clv_vec3 at = clv_narrow(clv_along(origin, clv_axis(2), lift));
    return clv_sweep_box(level,
                         &(clv_sweep){.from = at, .to = at, .box = kind->box, .mask = kind->blocked_by})
        .start_solid;
}

static void check_room(const clv_level *level, const clv_spawn_rules *kind, const clv_occupant *occupant,
                       const char *hint, clv_context *context) {
    if (!is_stuck(level, kind, occupant->position, kind->lift)) return;
    for (int32_t drop = 0; kind->longest_drop && drop <= kind->longest_drop; drop++)
        if (!is_stuck(level, kind, occupant->position, -drop)) return;
    clv_warn(context, (clv_place){occupant->line, &occupant->position}, hint, "%s is stuck in solid, so %s",
             occupant->classname,
             kind->is_item ? "the game will remove it" : "a player may not be able to move");
}

void clv_check_placement(const clv_scene *scene, const clv_level *level, clv_context *context) {
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const clv_spawn_rules *kind = scene->game->spawn_rules(occupant->classname);
        if (kind)
            check_room(level, kind, occupant, "move it clear of walls, floor and clip brushes", context);
    }
}

void clv_check_model_starts(const clv_level *level, clv_context *context) {
    const clv_spawn_rules walker = {.box = clv_level_walker(level).box, .blocked_by = CLV_BLOCKS_PLAYER};
    CLV_EACH (const clv_entity, entity, level->entities) {
        clv_occupant start = {.classname = clv_classname(entity)};
        if (clv_name_starts(start.classname, "info_player_") && clv_entity_origin(entity, &start.position))
            check_room(level, &walker, &start, "put it on a floor, with room for a person to stand", context);
    }
}
