#include "walk/session/faults.h"

#include "walk/session/viewpoint.h"

/* The narrowest opening may be a doorway, with the hole farther on. False at the trail's end. */
static bool follow_trail(session *walk, const leak_route *leak) {
    const uint32_t corner = walk->trail_corner;
    if (!corner || corner >= leak->trail.count || !clv_near(walk->user.eye, walk->trail_eye, 1)) return false;
    const clv_vec at = clv_widen(leak->trail.at[corner]);
    fly_to_see(walk, at, clv_unit(clv_sub(at, clv_widen(leak->trail.at[corner - 1]))), 0);
    session_say(walk, "Corner %u of %u on the leak's trail", ++walk->trail_corner, leak->trail.count);
    return true;
}

static void go_to_gap(session *walk, const leak_route *leak) {
    const leak_gap gap = leak_find_gap(leak, walk->place.level);
    fly_to_see(walk, gap.at, gap.way, gap.size);
    walk->trail_corner = gap.next_corner;
    session_say(walk, "%s (%.0f %.0f %.0f); L again follows the trail",
                leak->has_opening         ? "The map leaks through the red opening at"
                : clv_length(gap.way) > 0 ? "The leak's trail is narrowest at"
                                          : "The leak's trail starts at",
                gap.at.x, gap.at.y, gap.at.z);
}

void go_to_leak(session *walk, int32_t unused) {
    (void)unused;
    const leak_route *leak = &walk->place.loaded.leak;
    if (!leak->trail.count) {
        session_say(walk, "There is no leak trail");
        return;
    }
    walk->chosen.overlays |= SHOW_LEAK;
    walk->warning = 0;
    if (!follow_trail(walk, leak)) go_to_gap(walk, leak);
    walk->trail_eye = walk->user.eye;
}

const kept_warning *current_warning(const session *walk) {
    const kept_warnings *warnings = &walk->place.loaded.warnings;
    return walk->warning - 1 < warnings->count ? &warnings->at[walk->warning - 1] : NULL;
}

void step_warnings(session *walk, int32_t steps) {
    const int64_t count = walk->place.loaded.warnings.count;
    if (!count) {
        session_say(walk, "There are no warnings");
        return;
    }
    const int64_t from = current_warning(walk) ? (int64_t)walk->warning - 1 : steps > 0 ? -1 : 0;
    walk->warning = (uint32_t)((from + steps % count + count) % count) + 1;
    walk->pick.shown = false;
    walk->remark.until = 0;
    const kept_warning *warning = current_warning(walk);
    if (warning->has_place) fly_to_see(walk, clv_widen(warning->place), (clv_vec){0}, 0);
}
