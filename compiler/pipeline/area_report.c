#include "pipeline/area_report.h"

#include "base/text.h"

typedef struct {
    const char *fault, *remedy;
    clv_vec position;
} complaint;

static const char *name_of(const clv_scene_area_portal *portal) {
    return portal->name ? portal->name : "with no targetname";
}

static complaint complaint_of(const clv_scene_area_portal *portal, const clv_portal_finding *found) {
    const clv_vec middle =
        clv_bounds_empty(&found->bounds) ? portal->position : clv_bounds_centre(&found->bounds);
    if (!found->area_count) return (complaint){"it touches no open space", "move it into a doorway", middle};
    if (found->area_count > 2)
        return (complaint){"it touches three or more", "give each doorway a portal of its own", middle};
    if (found->has_way_round)
        return (complaint){"there is a way round it", "close that way, or put a portal in it too",
                           found->way_round};
    return (complaint){"it has open space on one side only", "move it into a doorway", middle};
}

/* Doors have `target`, and other entities `pathtarget`, `deathtarget` and the like. */
static bool is_targeted(const clv_scene *scene, const char *name) {
    CLV_EACH (const clv_entity, entity, scene->entities)
        CLV_EACH (const clv_key, key, entity->keys)
            if (clv_name_ends(key->name, "target") && clv_same_name(key->value, name)) return true;
    return false;
}

void clv_warn_of_idle_portals(const clv_scene *scene, const clv_level *level, clv_context *context) {
    CLV_EACH (const clv_area_portal, sound, level->area_portals) {
        const clv_scene_area_portal *portal = &scene->area_portals.at[sound->number - 1];
        if (!portal->name || !is_targeted(scene, portal->name))
            clv_warn(context, (clv_place){portal->line, &portal->position}, "make its door target it",
                     "nothing opens func_areaportal %.64s, so the game never draws what lies behind it",
                     name_of(portal));
    }
}

bool clv_report_areas(const clv_scene *scene, const clv_tree_areas *areas, clv_context *context) {
    bool may_go_on = true;
    for (uint32_t i = 0; i < areas->portals.count; i++) {
        const clv_scene_area_portal *portal = &scene->area_portals.at[i];
        const char *name = name_of(portal);
        if (areas->portals.at[i].area_count == 2) continue;
        const complaint said = complaint_of(portal, &areas->portals.at[i]);
        const clv_vec3 at = clv_to_tenths(said.position);
        if (may_go_on && !context->options->allow_leaks && !scene->keeps_outside)
            may_go_on = CLV_REFUSE(context, portal->line,
                                   "func_areaportal %.64s does not part two areas: %s, at (%g %g %g); %s",
                                   name, said.fault, at.x, at.y, at.z, said.remedy);
        else
            clv_warn(context, (clv_place){portal->line, &said.position}, said.remedy,
                     "func_areaportal %.64s does not part two areas: %s", name, said.fault);
    }
    return may_go_on;
}
