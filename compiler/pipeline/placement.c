#include "pipeline/placement.h"

#include "base/text.h"

#include <cleave/collide.h>

/* An item that starts in a ceiling may fall free of it, within this many units. */
enum { LONGEST_DROP = 64 };

/* How Quake's game places things. Engines treat every item as a player-sized box from its low corner. */
typedef struct {
    const char *prefix;
    clv_vec3 low_corner;
    float lift; /* before it is dropped to the floor */
} body;

static const body *body_of(const char *classname) {
    static const body bodies[] = {
        {"info_player_", {-16, -16, -24}, 1}, {"item_artifact_", {-16, -16, -24}, 6},
        {"item_key", {-16, -16, -24}, 6},     {"item_sigil", {-16, -16, -24}, 6},
        {"item_armor", {-16, -16, 0}, 6},     {"weapon_", {-16, -16, 0}, 6},
        {"item_health", {0, 0, 0}, 6},        {"item_shells", {0, 0, 0}, 6},
        {"item_spikes", {0, 0, 0}, 6},        {"item_rockets", {0, 0, 0}, 6},
        {"item_cells", {0, 0, 0}, 6},         {"item_weapon", {0, 0, 0}, 6},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(bodies); i++)
        if (clv_name_starts(classname, bodies[i].prefix)) return &bodies[i];
    return NULL;
}

static bool is_stuck(const clv_level *level, const body *kind, clv_vec origin, double lift) {
    const clv_bounds player = clv_hull_box(1);
    const clv_vec3 at = clv_narrow(clv_along(origin, clv_axis(2), lift));
    const clv_box box = {kind->low_corner,
                         clv_narrow(clv_add(clv_widen(kind->low_corner), clv_bounds_size(&player)))};
    return clv_sweep_box(level, &(clv_sweep){.from = at, .to = at, .box = box, .mask = CLV_BLOCKS_PLAYER})
        .start_solid;
}

void clv_check_placement(const clv_scene *scene, const clv_level *level, clv_context *context) {
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const body *kind = body_of(occupant->classname);
        if (!kind || !is_stuck(level, kind, occupant->position, kind->lift)) continue;
        const bool is_item = !clv_name_starts(occupant->classname, "info_");
        bool falls_free = false;
        for (int32_t drop = 0; is_item && drop <= LONGEST_DROP && !falls_free; drop++)
            falls_free = !is_stuck(level, kind, occupant->position, -drop);
        if (!falls_free)
            clv_warn(context, (clv_place){occupant->line, &occupant->position},
                     "move it clear of walls, floor and clip brushes", "%s is stuck in solid, so %s",
                     occupant->classname,
                     is_item ? "the game will remove it" : "a player may not be able to move");
    }
}
