/* Half-Life's entities, with the zones that Counter-Strike adds. */
#include "base/text.h"
#include "movers/rules.h"

#include <string.h>

/* Bits of "spawnflags", by class. */
enum { STARTS_OPEN = 1, PASSABLE = 8, ONE_WAY = 16, TOGGLES = 32, ROLLS = 64, PITCHES = 128, USE_ONLY = 256 };
enum { STAYS_PUT = 1, WHEEL_PASSABLE = 1, WORKS_AT_TOUCH = 256, LIFT_TOGGLES = 1 };
enum { WAITS_FOR_CALL = 1, JUMPED_TO = 2 };
enum { STARTS_ON = 1, SPIN_PASSABLE = 64, BELT_ONLY_SCROLLS = 1, BELT_PASSABLE = 2, WALL_STARTS_OFF = 1 };
enum { PUSHES_ONCE = 1, STARTS_OFF = 2, NOT_PLAYER = 2, HURT_NOT_PLAYER = 8, NOT_IN_DEATHMATCH = 2048 };
enum { FOR_MONSTERS = 1, FOR_PUSHABLES = 4, NO_MONSTERS = 512 };

static bool leaves_out(const clv_actor_source *from) {
    return from->mode == CLV_GAME_DEATHMATCH && from->flags & NOT_IN_DEATHMATCH;
}

/* A "skin" below 0 is the contents of the whole model, which is then not solid. */
static void read_skin(clv_actor *actor, const clv_actor_source *from) {
    enum { WATER = -3, SLIME = -4, LAVA = -5, FIRST_CURRENT = -9, LAST_CURRENT = -14, LADDER = -16 };
    const double skin = clv_actor_number(from, "skin", 0);
    const bool flows = skin <= FIRST_CURRENT && skin >= LAST_CURRENT;
    if (flows) from->movers->unworked |= CLV_UNWORKED_CURRENTS;
    actor->passable |= skin < 0;
    actor->contents = skin == WATER || flows ? CLV_WATER
                      : skin == SLIME        ? CLV_SLIME
                      : skin == LAVA         ? CLV_LAVA
                      : skin == LADDER       ? CLV_LADDER
                                             : 0;
}

static void set_slide(clv_actor *actor, const clv_actor_source *from, double default_speed,
                      double default_lip) {
    const clv_bounds bounds = actor->bounds;
    actor->bounds = clv_bounds_padded(bounds, -1); /* the game takes off what the engine adds */
    clv_set_slide(actor, from, default_speed, default_lip);
    actor->bounds = bounds;
}

static void set_turn(clv_actor *actor, const clv_actor_source *from, double default_speed) {
    actor->stance.angles = clv_widen(from->pose.angles);
    clv_set_turn(actor, from, default_speed, 0);
}

/* A door opens at a touch, and with no "wait" it stays open. */
static void finish_door(clv_actor *door, const clv_actor_source *from) {
    clv_set_door(door, from, -1);
    door->passable = from->flags & PASSABLE;
    read_skin(door, from);
    clv_set_off_by(door, CLV_BY_MONSTERS, !(from->flags & NO_MONSTERS));
    if (!door->name && !door->passable && !(from->flags & USE_ONLY))
        door->field = clv_bounds_padded(clv_actor_bounds(door), 1);
}

static void read_door(clv_actor *door, const clv_actor_source *from) {
    set_slide(door, from, 100, 0);
    finish_door(door, from);
}

static void read_turning_door(clv_actor *door, const clv_actor_source *from) {
    set_turn(door, from, 100);
    finish_door(door, from);
    door->swings_away = !(from->flags & (ONE_WAY | STARTS_OPEN | ROLLS | PITCHES));
}

/* In the game it follows a wheel that the player holds. Here each turn of that sends it to its other end. */
static void read_wheeled_door(clv_actor *door, const clv_actor_source *from) {
    set_slide(door, from, 100, 0);
    clv_set_door(door, from, -1);
    door->toggles = true;
    door->wait = CLV_NEVER;
}

static void finish_button(clv_actor *button, const clv_actor_source *from) {
    button->toggles = from->flags & TOGGLES;
    button->wait = button->toggles ? CLV_NEVER : clv_actor_wait(from, 1);
    if (from->flags & WORKS_AT_TOUCH && !button->toggles)
        button->field = clv_bounds_padded(clv_actor_bounds(button), 1);
}

static void read_button(clv_actor *button, const clv_actor_source *from) {
    set_slide(button, from, 40, 4);
    if (from->flags & STAYS_PUT) button->route.stops[1] = button->route.stops[0];
    finish_button(button, from);
}

static void read_lever(clv_actor *lever, const clv_actor_source *from) {
    set_turn(lever, from, 40);
    lever->passable = from->flags & WHEEL_PASSABLE;
    finish_button(lever, from);
}

static void read_wheel(clv_actor *wheel, const clv_actor_source *from) {
    set_turn(wheel, from, 100);
    wheel->toggles = true;
    wheel->wait = CLV_NEVER;
}

static void read_lift(clv_actor *lift, const clv_actor_source *from) {
    clv_set_lift(lift, from, 150, clv_actor_number(from, "height", clv_bounds_size(&lift->bounds).z - 8), 25);
    lift->route.stops[1].angles =
        clv_scale(clv_abs(clv_actor_axis(from, ROLLS, PITCHES)), clv_actor_number(from, "rotation", 0));
    clv_hold_lift(lift);
    lift->toggles = from->flags & LIFT_TOGGLES;
    if (!lift->toggles) return;
    lift->field = clv_no_bounds();
    lift->wait = CLV_NEVER;
}

static void read_train(clv_actor *train, const clv_actor_source *from) {
    clv_set_train(train, from, clv_bounds_centre(&train->bounds), !train->name);
    train->toggles = true;
    train->passable = from->flags & PASSABLE;
}

static void read_track_train(clv_actor *train, const clv_actor_source *from) {
    clv_set_train(train, from, clv_xyz(0, 0, -clv_actor_number(from, "height", 0)),
                  clv_actor_number(from, "startspeed", 0) != 0);
    train->route.steers = train->toggles = true;
    train->passable = from->flags & PASSABLE;
}

static void read_track(clv_actor *track, const clv_actor_source *from) {
    clv_read_place(track, from);
    track->path_target = track->message;
    if (clv_actor_text(from, "altpath")) from->movers->unworked |= CLV_UNWORKED_BRANCHES;
}

static void read_corner(clv_actor *corner, const clv_actor_source *from) {
    read_track(corner, from);
    if (from->flags & WAITS_FOR_CALL) corner->wait = CLV_NEVER;
    corner->is_jump = from->flags & JUMPED_TO;
}

static void read_spinner(clv_actor *spinner, const clv_actor_source *from) {
    spinner->stance.angles = clv_widen(from->pose.angles);
    clv_read_spinner(spinner, from);
    spinner->passable = from->flags & SPIN_PASSABLE;
}

/* It swings through "distance" degrees from where it was built, and passes the middle at "speed". */
static void read_pendulum(clv_actor *pendulum, const clv_actor_source *from) {
    const double half = clv_actor_number(from, "distance", 0) / 2;
    const clv_vec reach = clv_scale(clv_abs(clv_actor_axis(from, ROLLS, PITCHES)), half);
    pendulum->stance.angles = clv_widen(from->pose.angles);
    pendulum->cycle = (clv_cycle){.rest = {pendulum->stance.offset, clv_add(pendulum->stance.angles, reach)},
                                  .reach.angles = reach,
                                  .period = 2 * M_PI * fabs(half / clv_actor_number(from, "speed", 100)),
                                  .share = -0.25,
                                  .running = from->flags & STARTS_ON};
    pendulum->toggles = true;
    pendulum->passable = from->flags & PASSABLE;
}

static void read_switched_wall(clv_actor *wall, const clv_actor_source *from) {
    wall->toggles = true;
    wall->dormant = from->flags & WALL_STARTS_OFF;
}

static void read_belt(clv_actor *belt, const clv_actor_source *from) {
    belt->passable = from->flags & BELT_PASSABLE;
    if (!(from->flags & (BELT_ONLY_SCROLLS | BELT_PASSABLE)))
        from->movers->unworked |= CLV_UNWORKED_CONVEYORS;
}

static void read_field(clv_actor *trigger, const clv_actor_source *from) {
    clv_set_field(trigger, from);
    clv_set_off_by(trigger, CLV_BY_PLAYERS, !(from->flags & NOT_PLAYER));
    clv_set_off_by(trigger, CLV_BY_MONSTERS, from->flags & FOR_MONSTERS);
    clv_set_off_by(trigger, CLV_BY_CARGO, from->flags & FOR_PUSHABLES);
}

static void read_multiple(clv_actor *trigger, const clv_actor_source *from) {
    trigger->wait = clv_actor_wait(from, 0.2);
    read_field(trigger, from);
}

static void read_once(clv_actor *trigger, const clv_actor_source *from) {
    read_multiple(trigger, from);
    trigger->wait = CLV_NEVER;
}

/* Each key names a target, perhaps with a # and a number after it, and gives its delay. It becomes a relay.
 */
static void read_manager(clv_actor *manager, const clv_actor_source *from) {
    static const char *const own[] = {"classname", "targetname", "origin", "angles",
                                      "angle",     "spawnflags", "wait"};
    clv_movers *movers = from->movers;
    CLV_EACH (const clv_key, key, from->keys->keys) {
        bool names_target = true;
        for (size_t i = 0; i < CLV_COUNT_OF(own); i++) names_target &= strcmp(key->name, own[i]) != 0;
        if (!names_target) continue;
        clv_actor relay = *manager;
        relay.target = clv_text_copy(&movers->arena, key->name, strcspn(key->name, "#"));
        relay.message = relay.kill_target = NULL;
        relay.next_door = movers->actors.count;
        if (!clv_read_number(key->value, &relay.delay)) relay.delay = 0;
        CLV_PUSH(&movers->arena, movers->actors, relay);
    }
    manager->removed = true;
}

static void read_pusher(clv_actor *pusher, const clv_actor_source *from) {
    const bool once = from->flags & PUSHES_ONCE;
    pusher->push = clv_scale(clv_actor_direction(from), clv_actor_number(from, "speed", 100));
    pusher->push_kind = once ? CLV_PUSH_ADD : CLV_PUSH_BLOW;
    pusher->wait = once ? CLV_NEVER : 0;
    pusher->toggles = true;
    pusher->dormant = from->flags & STARTS_OFF;
    clv_set_field(pusher, from);
}

static void read_hazard(clv_actor *hazard, const clv_actor_source *from) {
    clv_read_hazard(hazard, from);
    hazard->removed |= from->flags & (STARTS_OFF | HURT_NOT_PLAYER);
}

#define UNSEEN(name)                                                                                         \
    { name, CLV_ACTOR_PLACE, clv_read_absent }

static const clv_actor_class classes[] = {
    {"func_door", CLV_ACTOR_DOOR, read_door},
    {"func_water", CLV_ACTOR_DOOR, read_door},
    {"func_door_rotating", CLV_ACTOR_DOOR, read_turning_door},
    {"momentary_door", CLV_ACTOR_DOOR, read_wheeled_door},
    {"func_button", CLV_ACTOR_BUTTON, read_button},
    {"func_rot_button", CLV_ACTOR_BUTTON, read_lever},
    {"momentary_rot_button", CLV_ACTOR_BUTTON, read_wheel},
    {"func_plat", CLV_ACTOR_LIFT, read_lift},
    {"func_platrot", CLV_ACTOR_LIFT, read_lift},
    {"func_train", CLV_ACTOR_TRAIN, read_train},
    {"func_tracktrain", CLV_ACTOR_TRAIN, read_track_train},
    {"func_rotating", CLV_ACTOR_CYCLER, read_spinner},
    {"func_pendulum", CLV_ACTOR_CYCLER, read_pendulum},
    {"func_wall", CLV_ACTOR_WALL, NULL},
    {"func_wall_toggle", CLV_ACTOR_WALL, read_switched_wall},
    {"func_conveyor", CLV_ACTOR_WALL, read_belt},
    {"func_healthcharger", CLV_ACTOR_WALL, NULL},
    {"func_recharge", CLV_ACTOR_WALL, NULL},
    {"button_target", CLV_ACTOR_WALL, NULL},
    {"func_breakable", CLV_ACTOR_BREAKABLE, NULL},
    {"func_pushable", CLV_ACTOR_BREAKABLE, NULL},
    {"func_illusionary", CLV_ACTOR_SCENERY, read_skin},
    {"func_ladder", CLV_ACTOR_VOLUME, clv_read_ladder},
    UNSEEN("func_monsterclip"),
    UNSEEN("func_friction"),
    UNSEEN("func_mortar_field"),
    UNSEEN("func_tankcontrols"),
    UNSEEN("func_traincontrols"),
    UNSEEN("func_vehiclecontrols"),
    UNSEEN("func_buyzone"),
    UNSEEN("func_bomb_target"),
    UNSEEN("func_hostage_rescue"),
    UNSEEN("func_vip_safetyzone"),
    UNSEEN("func_escapezone"),
    {"func_*", CLV_ACTOR_OBSTACLE, clv_read_unknown},
    {"trigger_once", CLV_ACTOR_TRIGGER, read_once},
    {"trigger_multiple", CLV_ACTOR_TRIGGER, read_multiple},
    {"trigger_relay", CLV_ACTOR_TRIGGER, NULL},
    {"trigger_counter", CLV_ACTOR_TRIGGER, clv_read_counter},
    {"trigger_auto", CLV_ACTOR_TRIGGER, clv_read_at_start},
    {"multi_manager", CLV_ACTOR_TRIGGER, read_manager},
    {"trigger_teleport", CLV_ACTOR_TELEPORTER, read_field},
    {"trigger_push", CLV_ACTOR_PUSHER, read_pusher},
    {"trigger_hurt", CLV_ACTOR_HAZARD, read_hazard},
    UNSEEN("trigger_autosave"),
    UNSEEN("trigger_cdaudio"),
    UNSEEN("trigger_transition"),
    UNSEEN("trigger_monsterjump"),
    UNSEEN("env_bubbles"),
    {"*", CLV_ACTOR_VOLUME, clv_read_left_out},
    {"path_corner", CLV_ACTOR_PLACE, read_corner},
    {"path_track", CLV_ACTOR_PLACE, read_track},
    {"item_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"weapon_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"light*", CLV_ACTOR_LIGHT, clv_read_light},
    UNSEEN("monster_*"),
    {"*", CLV_ACTOR_PLACE, clv_read_place},
};

const clv_mover_rules clv_half_life_movers = {
    .classes = classes,
    .leaves_out = leaves_out,
    .links = CLV_LINK_NOTHING,
    .has_shaped_triggers = true,
    .has_masters = true,
    .calls_change_walls = true,
    .corners_set_speed = true,
    .arrival_rise = 37, /* a destination is at the feet */
};
