/* Quake's entities. */
#include "movers/rules.h"

/* Bits of "spawnflags", by class. */
enum { UNLINKED = 4, LOW_FIELD = 1, NO_TOUCH = 1, PUSHES_ONCE = 1 };

static void read_door(clv_actor *door, const clv_actor_source *from) {
    const clv_bounds shut = clv_actor_bounds(door);
    const clv_vec reach = clv_xyz(60, 60, 8);
    const uint32_t alone = door->next_door;
    clv_set_slide(door, from, 100, 8);
    clv_set_door(door, from, 3);
    if (clv_actor_is_automatic(door, from))
        door->field = (clv_bounds){clv_sub(shut.min, reach), clv_add(shut.max, reach)};
    if (from->flags & UNLINKED) door->next_door = alone;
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
}

static void read_pusher(clv_actor *pusher, const clv_actor_source *from) {
    pusher->push = clv_scale(clv_actor_direction(from), 10 * clv_actor_number(from, "speed", 1000));
    for (uint32_t axis = 0; axis < 3; axis++) /* Quake's limit on any velocity, which maps count on */
        pusher->push.at[axis] = clv_clamp(pusher->push.at[axis], -2000, 2000);
    pusher->wait = from->flags & PUSHES_ONCE ? CLV_NEVER : 0;
    clv_set_field(pusher, from);
}

static const clv_actor_class classes[] = {
    {"func_door", CLV_ACTOR_DOOR, read_door},
    {"func_door_secret", CLV_ACTOR_DOOR, clv_read_secret_door},
    {"func_button", CLV_ACTOR_BUTTON, read_button},
    {"func_plat", CLV_ACTOR_LIFT, read_lift},
    {"func_train", CLV_ACTOR_TRAIN, read_train},
    {"func_wall", CLV_ACTOR_WALL, NULL},
    {"func_illusionary", CLV_ACTOR_SCENERY, NULL},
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
    {"item_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"weapon_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"light*", CLV_ACTOR_LIGHT, clv_read_light},
    {"monster_*", CLV_ACTOR_PLACE, clv_read_absent},
    {"*", CLV_ACTOR_PLACE, clv_read_place},
};

const clv_mover_rules clv_quake_movers = {
    .classes = classes,
    .leaves_out = clv_left_out_by_flags,
    .links = CLV_LINK_TOUCHING,
    .calls_change_walls = true,
    .arrival_rise = 27,
    .arrival_speed = 300,
};
