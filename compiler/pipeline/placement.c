#include "pipeline/placement.h"

#include <cleave/collide.h>

static bool is_stuck(const clv_level *level, const clv_spawn_rules *kind, clv_vec origin, double lift) {
    const clv_vec3 at = clv_narrow(clv_along(origin, clv_axis(2), lift));
    return clv_sweep_box(level,
                         &(clv_sweep){.from = at, .to = at, .box = kind->box, .mask = kind->blocked_by})
        .start_solid;
}

void clv_check_placement(const clv_scene *scene, const clv_level *level, clv_context *context) {
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const clv_spawn_rules *kind = scene->game->spawn_rules(occupant->classname);
        if (!kind || !is_stuck(level, kind, occupant->position, kind->lift)) continue;
        bool falls_free = false;
        for (int32_t drop = 0; kind->longest_drop && drop <= kind->longest_drop && !falls_free; drop++)
            falls_free = !is_stuck(level, kind, occupant->position, -drop);
        if (!falls_free)
            clv_warn(context, (clv_place){occupant->line, &occupant->position},
                     "move it clear of walls, floor and clip brushes", "%s is stuck in solid, so %s",
                     occupant->classname,
                     kind->is_item ? "the game will remove it" : "a player may not be able to move");
    }
}
