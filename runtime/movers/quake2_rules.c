/* Quake 2's entities. */
#include "movers/rules.h"

/* Bits of "spawnflags", by class. */
enum { NO_MONSTERS = 8, FOR_MONSTERS = 1, LOW_FIELD = 1 };
enum { STARTS_ON = 1, TRAIN_TOGGLES = 2, JUMPED_TO = 1 };
enum { COMES_WHEN_CALLED = 1, WALL_TOGGLES = 2, WALL_STARTS_ON = 4 };
enum { ONCE_WAITS_FOR_CALL = 1, NOT_PLAYER = 2, WAITS_FOR_CALL = 4, PUSHES_ONCE = 1, STARTS_OFF = 1 };

static void finish_door(clv_actor *door, const clv_actor_source *from) {
    const clv_vec reach = clv_xyz(60, 60, 0);
    clv_set_door(door, from, 3);
    clv_set_off_by(door, CLV_BY_MONSTERS, !(from->flags & NO_MONSTERS));
    const clv_bounds rest = clv_actor_bounds(door);
    if (clv_actor_is_automatic(door, from))
        door->field = (clv_bounds){clv_sub(rest.min, reach), clv_add(rest.max, reach)};
}

static void read_door(clv_actor *door, const clv_actor_source *from) {
    clv_set_slide(door, from, 100, 8);
    if (from->mode == CLV_GAME_DEATHMATCH) door->route.speed *= 2;
    finish_door(door, from);
}

static void read_turning_door(clv_actor *door, const clv_actor_source *from) {
    clv_set_turn(door, from, 100, 90);
    finish_door(door, from);
}

static void read_water(clv_actor *water, const clv_actor_source *from) {
    clv_set_slide(water, from, 25, 0);
    clv_set_door(water, from, -1);
    water->toggles |= water->wait == CLV_NEVER;
}

static void read_button(clv_actor *button, const clv_actor_source *from) {
    clv_set_slide(button, from, 40, 4);
    button->wait = clv_actor_wait(from, 3);
    button->path_target = clv_actor_text(from, "pathtarget");
    if (clv_actor_is_automatic(button, from)) button->field = clv_bounds_padded(clv_actor_bounds(button), 1);
}

static void read_lift(clv_actor *lift, const clv_actor_source *from) {
    const double height = clv_bounds_size(&lift->bounds).z - clv_actor_number(from, "lip", 8);
    clv_set_lift(lift, from, 200, clv_actor_number(from, "height", height), 25);
    if (from->flags & LOW_FIELD) clv_lower_field(lift);
    clv_hold_lift(lift);
}

static void read_train(clv_actor *train, const clv_actor_source *from) {
    clv_set_train(train, from, train->bounds.min, !train->name || from->flags & STARTS_ON);
    train->toggles = from->flags & TRAIN_TOGGLES;
}

static void read_corner(clv_actor *corner, const clv_actor_source *from) {
    clv_read_place(corner, from);
    corner->path_target = clv_actor_text(from, "pathtarget");
    corner->is_jump = from->flags & JUMPED_TO;
}

static void read_wall(clv_actor *wall, const clv_actor_source *from) {
    const bool is_switched = from->flags & (COMES_WHEN_CALLED | WALL_TOGGLES | WALL_STARTS_ON);
    wall->toggles = from->flags & (WALL_TOGGLES | WALL_STARTS_ON);
    wall->dormant = is_switched && !(from->flags & WALL_STARTS_ON);
}

static void read_object(clv_actor *object, const clv_actor_source *from) {
    object->dormant = from->flags & COMES_WHEN_CALLED;
}

static void read_explosive(clv_actor *explosive, const clv_actor_source *from) {
    read_object(explosive, from);
    explosive->removed = from->mode == CLV_GAME_DEATHMATCH;
}

static void read_multiple(clv_actor *trigger, const clv_actor_source *from) {
    trigger->wait = clv_actor_wait(from, 0.2);
    trigger->dormant = from->flags & WAITS_FOR_CALL;
    trigger->path_target = clv_actor_text(from, "pathtarget");
    clv_set_field(trigger, from);
    clv_set_off_by(trigger, CLV_BY_PLAYERS, !(from->flags & NOT_PLAYER));
    clv_set_off_by(trigger, CLV_BY_MONSTERS, from->flags & FOR_MONSTERS);
}

static void read_once(clv_actor *trigger, const clv_actor_source *from) {
    read_multiple(trigger, from);
    trigger->wait = CLV_NEVER;
    trigger->dormant |= from->flags & ONCE_WAITS_FOR_CALL;
    clv_set_off_by(trigger, CLV_BY_MONSTERS, false);
}

static void read_relay(clv_actor *relay, const clv_actor_source *from) {
    relay->path_target = clv_actor_text(from, "pathtarget");
}

/* The pad is a model, which a level does not hold. The field floats over it. */
static void read_teleporter(clv_actor *teleporter, const clv_actor_source *from) {
    (void)from;
    teleporter->set_off_by = CLV_BY_PLAYERS;
    teleporter->field =
        clv_bounds_moved((clv_bounds){clv_xyz(-8, -8, 8), clv_xyz(8, 8, 24)}, teleporter->origin);
}

static void read_pusher(clv_actor *pusher, const clv_actor_source *from) {
    pusher->push = clv_scale(clv_actor_direction(from), 10 * clv_actor_number(from, "speed", 1000));
    for (uint32_t axis = 0; axis < 3; axis++) /* a velocity is sent in 16 bits, as eighths */
        pusher->push.at[axis] = clv_clamp(pusher->push.at[axis], -4095, 4095);
    pusher->wait = from->flags & PUSHES_ONCE ? CLV_NEVER : 0;
    clv_set_field(pusher, from);
}

static void read_hazard(clv_actor *hazard, const clv_actor_source *from) {
    clv_read_hazard(hazard, from);
    hazard->removed |= from->flags & STARTS_OFF;
}

static const clv_actor_class classes[] = {
    {"func_door", CLV_ACTOR_DOOR, read_door},
    {"func_door_rotating", CLV_ACTOR_DOOR, read_turning_door},
    {"func_door_secret", CLV_ACTOR_DOOR, clv_read_secret_door},
    {"func_water", CLV_ACTOR_DOOR, read_water},
    {"func_button", CLV_ACTOR_BUTTON, read_button},
    {"func_plat", CLV_ACTOR_LIFT, read_lift},
    {"func_train", CLV_ACTOR_TRAIN, read_train},
    {"func_rotating", CLV_ACTOR_CYCLER, clv_read_spinner},
    {"func_wall", CLV_ACTOR_WALL, read_wall},
    {"func_object", CLV_ACTOR_OBSTACLE, read_object},
    {"func_explosive", CLV_ACTOR_BREAKABLE, read_explosive},
    {"func_timer", CLV_ACTOR_TIMER, clv_read_timer},
    {"func_areaportal", CLV_ACTOR_PLACE, clv_read_absent}, /* its doors work it: see clv_movers_set_areas */
    {"func_killbox", CLV_ACTOR_PLACE, clv_read_absent},
    {"func_*", CLV_ACTOR_OBSTACLE, clv_read_unknown},
    {"trigger_once", CLV_ACTOR_TRIGGER, read_once},
    {"trigger_multiple", CLV_ACTOR_TRIGGER, read_multiple},
    {"trigger_relay", CLV_ACTOR_TRIGGER, read_relay},
    {"trigger_key", CLV_ACTOR_TRIGGER, NULL},
    {"trigger_counter", CLV_ACTOR_TRIGGER, clv_read_counter},
    {"trigger_always", CLV_ACTOR_TRIGGER, clv_read_at_start},
    {"trigger_elevator", CLV_ACTOR_DISPATCHER, NULL},
    {"trigger_push", CLV_ACTOR_PUSHER, read_pusher},
    {"trigger_hurt", CLV_ACTOR_HAZARD, read_hazard},
    {"trigger_monsterjump", CLV_ACTOR_PLACE, clv_read_absent},
    {"*", CLV_ACTOR_VOLUME, clv_read_left_out},
    {"misc_teleporter", CLV_ACTOR_TELEPORTER, read_teleporter},
    {"target_explosion", CLV_ACTOR_TRIGGER, NULL},
    {"target_secret", CLV_ACTOR_TRIGGER, NULL},
    {"target_goal", CLV_ACTOR_TRIGGER, NULL},
    {"path_corner", CLV_ACTOR_PLACE, read_corner},
    {"item_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"weapon_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"ammo_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"key_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"light*", CLV_ACTOR_LIGHT, clv_read_light},
    {"monster_*", CLV_ACTOR_PLACE, clv_read_absent},
    {"*", CLV_ACTOR_PLACE, clv_read_place},
};

const clv_mover_rules clv_quake2_movers = {
    .classes = classes,
    .leaves_out = clv_left_out_by_flags,
    .links = CLV_LINK_TEAMS,
    .ignores_case = true,
    .arrival_rise = 10,
};
