/* Quake's entities, with the turning ones of its mods: Quake 2's, and the first mission pack's. */
#include "movers/rules.h"

#include <string.h>

/* Bits of "spawnflags", by class. */
enum { UNLINKED = 4, LOW_FIELD = 1, NO_TOUCH = 1, PUSHES_ONCE = 1, PLAYERS_ONLY = 1 };
enum { ROTATOR_TOGGLES = 1, ROTATOR_STARTS_ON = 2, WALL_SHOWS = 1, WALL_PASSABLE = 4 };

static void finish_door(clv_actor *door, const clv_actor_source *from) {
    const clv_bounds shut = clv_actor_bounds(door);
    const clv_vec reach = clv_xyz(60, 60, 8);
    const uint32_t alone = door->next_door;
    clv_set_door(door, from, 3);
    if (clv_actor_is_automatic(door, from))
        door->field = (clv_bounds){clv_sub(shut.min, reach), clv_add(shut.max, reach)};
    if (from->flags & UNLINKED) door->next_door = alone;
}

static void read_door(clv_actor *door, const clv_actor_source *from) {
    clv_set_slide(door, from, 100, 8);
    finish_door(door, from);
}

/* With no origin it would turn about the middle of the world, so it is taken for a class that is not known.
 */
static bool has_pivot(clv_actor *actor, const clv_actor_source *from) {
    if (clv_actor_text(from, "origin")) return true;
    actor->kind = CLV_ACTOR_OBSTACLE;
    clv_read_unknown(actor, from);
    return false;
}

static void read_turning_door(clv_actor *door, const clv_actor_source *from) {
    if (!has_pivot(door, from)) return;
    clv_set_turn(door, from, 100, 90);
    finish_door(door, from);
}

static void read_spinner(clv_actor *spinner, const clv_actor_source *from) {
    if (has_pivot(spinner, from)) clv_read_spinner(spinner, from);
}

static void read_button(clv_actor *button, const clv_actor_source *from) {
    clv_set_slide(button, from, 40, 4);
    button->wait = clv_actor_wait(from, 1);
    if (clv_actor_number(from, "health", 0) == 0)
        button->field = clv_bounds_padded(clv_actor_bounds(button), 1);
}

static void read_lift(clv_actor *lift, const clv_actor_source *from) {
    clv_set_lift(lift, from, 150, clv_actor_number(from, "height", clv_bounds_size(&lift->bounds).z - 8), 25);
    if (from->flags & LOW_FIELD) clv_lower_field(lift);
    clv_hold_lift(lift);
}

static void read_train(clv_actor *train, const clv_actor_source *from) {
    clv_set_train(train, from, train->bounds.min, !train->name);
}

static void read_once(clv_actor *trigger, const clv_actor_source *from) {
    trigger->wait = CLV_NEVER;
    if (!(from->flags & NO_TOUCH)) clv_set_field(trigger, from);
}

static void read_multiple(clv_actor *trigger, const clv_actor_source *from) {
    read_once(trigger, from);
    trigger->wait = clv_actor_wait(from, 0.2);
}

static void read_teleporter(clv_actor *teleporter, const clv_actor_source *from) {
    teleporter->held = teleporter->name != NULL;
    clv_set_field(teleporter, from);
    clv_set_off_by(teleporter, CLV_BY_MONSTERS, !(from->flags & PLAYERS_ONLY));
}

static void read_pusher(clv_actor *pusher, const clv_actor_source *from) {
    pusher->push = clv_scale(clv_actor_direction(from), 10 * clv_actor_number(from, "speed", 1000));
    for (uint32_t axis = 0; axis < 3; axis++) /* Quake's limit on any velocity, which maps count on */
        pusher->push.at[axis] = clv_clamp(pusher->push.at[axis], -2000, 2000);
    pusher->wait = from->flags & PUSHES_ONCE ? CLV_NEVER : 0;
    clv_set_field(pusher, from);
}

/* ---- the mission pack's rotators ----
 *
 * A point entity turns the rotate_objects that it targets. Those are only drawn, and func_movewalls of the
 * same name stand in for them. Here the objects themselves collide, where they have such walls. */

static bool is_class(const clv_movers *movers, const clv_actor *actor, const char *name) {
    return strcmp(clv_classname(&movers->level->entities.at[actor->entity]), name) == 0;
}

/* A rotator is a relay, and keeps the motion for its objects. Its "speed" is the seconds that a swing takes.
 */
static void read_door_rotator(clv_actor *rotator, const clv_actor_source *from) {
    const clv_vec turn = clv_actor_vector(rotator, from, "angles");
    clv_set_route(rotator, from, 1, (clv_stance){.angles = turn});
    rotator->route.speed = clv_length(turn) / fabs(clv_actor_number(from, "speed", 2));
    rotator->toggles = true;
}

/* About several axes at once, it starts over after 360 seconds: a whole number of turns at any whole rate. */
static void read_spin_rotator(clv_actor *rotator, const clv_actor_source *from) {
    const clv_vec rate = clv_actor_vector(rotator, from, "rotate");
    const double fastest = fabs(rate.at[clv_major_axis(rate)]);
    const double period = fastest > 0 && clv_is_axial(clv_unit(rate)) ? 360 / fastest : 360;
    rotator->cycle = (clv_cycle){.reach.angles = clv_scale(rate, period),
                                 .period = period,
                                 .spins = true,
                                 .running = from->flags & ROTATOR_STARTS_ON};
    rotator->toggles = from->flags & ROTATOR_TOGGLES;
}

static void take_motion(clv_actor *object, const clv_actor *rotator) {
    object->kind = rotator->cycle.spins ? CLV_ACTOR_CYCLER : CLV_ACTOR_DOOR;
    object->target = NULL; /* which was its pivot */
    object->toggles = rotator->toggles;
    object->wait = CLV_NEVER;
    object->cycle = rotator->cycle;
    object->cycle.rest = object->stance;
    object->route = rotator->route;
    object->route.stops[0].offset = object->route.stops[1].offset = object->origin;
}

static void hand_over_motion(clv_movers *movers, const clv_actor *rotator) {
    bool has_walls = false;
    CLV_EACH_NAMED (i, movers, rotator->target) {
        clv_actor *wall = &movers->actors.at[i];
        if (wall->kind != CLV_ACTOR_OBSTACLE || !is_class(movers, wall, "func_movewall")) continue;
        const uint32_t flags = clv_spawn_flags(&movers->level->entities.at[wall->entity]);
        if (flags & WALL_SHOWS) continue;
        has_walls |= !(flags & WALL_PASSABLE);
        wall->removed = wall->passable = true;
    }
    CLV_EACH_NAMED (i, movers, rotator->target) {
        clv_actor *object = &movers->actors.at[i];
        if (object->kind != CLV_ACTOR_OBSTACLE || !is_class(movers, object, "rotate_object")) continue;
        take_motion(object, rotator);
        object->passable = !has_walls;
    }
}

static void join_rotators(clv_movers *movers) {
    CLV_EACH (const clv_actor, actor, movers->actors)
        if (actor->kind == CLV_ACTOR_TRIGGER && (actor->cycle.spins || actor->route.stop_count))
            hand_over_motion(movers, actor);
    uint32_t kept = 0;
    CLV_EACH (const uint32_t, entity, movers->ignored) {
        const clv_actor *actor = &movers->actors.at[clv_actor_of_entity(movers, *entity)];
        if (actor->kind == CLV_ACTOR_OBSTACLE && !actor->removed) movers->ignored.at[kept++] = *entity;
    }
    movers->ignored.count = kept;
}

static const clv_actor_class classes[] = {
    {"func_door", CLV_ACTOR_DOOR, read_door},
    {"func_door_rotating", CLV_ACTOR_DOOR, read_turning_door},
    {"func_door_secret", CLV_ACTOR_DOOR, clv_read_secret_door},
    {"func_button", CLV_ACTOR_BUTTON, read_button},
    {"func_plat", CLV_ACTOR_LIFT, read_lift},
    {"func_train", CLV_ACTOR_TRAIN, read_train},
    {"func_rotating", CLV_ACTOR_CYCLER, read_spinner},
    {"func_wall", CLV_ACTOR_WALL, NULL},
    {"func_illusionary", CLV_ACTOR_SCENERY, NULL},
    {"func_ladder", CLV_ACTOR_VOLUME, clv_read_ladder},
    {"trigger_ladder", CLV_ACTOR_VOLUME, clv_read_ladder},
    {"func_episodegate", CLV_ACTOR_PLACE, clv_read_absent},
    {"trigger_once", CLV_ACTOR_TRIGGER, read_once},
    {"trigger_secret", CLV_ACTOR_TRIGGER, read_once},
    {"trigger_multiple", CLV_ACTOR_TRIGGER, read_multiple},
    {"trigger_relay", CLV_ACTOR_TRIGGER, NULL},
    {"trigger_counter", CLV_ACTOR_TRIGGER, clv_read_counter},
    {"trigger_teleport", CLV_ACTOR_TELEPORTER, read_teleporter},
    {"trigger_push", CLV_ACTOR_PUSHER, read_pusher},
    {"trigger_*", CLV_ACTOR_PLACE, clv_read_absent},
    {"*", CLV_ACTOR_OBSTACLE, clv_read_unknown},
    {"func_rotate_door", CLV_ACTOR_TRIGGER, read_door_rotator},
    {"func_rotate_entity", CLV_ACTOR_TRIGGER, read_spin_rotator},
    {"item_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"weapon_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"light*", CLV_ACTOR_LIGHT, clv_read_light},
    {"monster_*", CLV_ACTOR_PLACE, clv_read_absent},
    {"*", CLV_ACTOR_PLACE, clv_read_place},
};

const clv_mover_rules clv_quake_movers = {
    .classes = classes,
    .leaves_out = clv_left_out_by_flags,
    .join_up = join_rotators,
    .links = CLV_LINK_TOUCHING,
    .calls_change_walls = true,
    .arrival_rise = 27,
    .arrival_speed = 300,
};
