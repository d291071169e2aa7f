/* Quake 3's entities, with OpenArena's keys for its kinds of game. */
#include "movers/rules.h"

#include <string.h>

/* Bits of "spawnflags", by class. */
enum { BOBS_ALONG_X = 1, BOBS_ALONG_Y = 2, SPIN_ROLLS = 4, SPIN_PITCHES = 8 };
enum { FOR_SPECTATORS = 1, STARTS_OFF = 1 };

static bool leaves_out(const clv_actor_source *from) {
    const char *game = from->in_teams ? "ctf" : "ffa";
    const char *only = clv_key_value(from->keys, "gametype"), *never = clv_key_value(from->keys, "!gametype");
    return clv_actor_number(from, from->in_teams ? "notteam" : "notfree", 0) != 0 ||
           clv_actor_number(from, "notq3a", 0) != 0 || (only && !strstr(only, game)) ||
           (never && strstr(never, game));
}

/* It has a flag to capture. */
static bool is_for_teams(clv_movers *movers) {
    CLV_EACH (const clv_entity, entity, movers->level->entities)
        if (strcmp(clv_classname(entity), "team_CTF_redflag") == 0 &&
            !leaves_out(&(clv_actor_source){.keys = entity, .in_teams = true}))
            return true;
    return false;
}

/* Nothing here stays for good: after a negative wait it returns at once. */
static double wait_of(const clv_actor_source *from, double fallback) {
    return clv_max(clv_actor_number(from, "wait", fallback), 0);
}

static void read_door(clv_actor *door, const clv_actor_source *from) {
    clv_set_slide(door, from, 400, 8);
    clv_set_door(door, from, 2);
    door->toggles = false;
    door->wait = wait_of(from, 2);
    if (clv_actor_is_automatic(door, from)) door->field = clv_actor_bounds(door);
}

static void read_button(clv_actor *button, const clv_actor_source *from) {
    clv_set_slide(button, from, 40, 4);
    button->wait = wait_of(from, 1);
    if (clv_actor_number(from, "health", 0) == 0) button->field = clv_actor_bounds(button);
}

static void read_lift(clv_actor *lift, const clv_actor_source *from) {
    const double height = clv_bounds_size(&lift->bounds).z - clv_actor_number(from, "lip", 8);
    clv_set_lift(lift, from, 200, clv_actor_number(from, "height", height), 33);
    lift->wait = 1;
    if (lift->name) lift->field = clv_no_bounds();
}

static void read_train(clv_actor *train, const clv_actor_source *from) {
    clv_set_train(train, from, clv_xyz(0, 0, 0), true);
}

static void read_spinner(clv_actor *spinner, const clv_actor_source *from) {
    clv_set_spin(spinner, from, clv_abs(clv_actor_axis(from, SPIN_ROLLS, SPIN_PITCHES)), true);
    spinner->toggles = false;
}

static void set_sway(clv_actor *actor, const clv_actor_source *from, clv_stance reach, double period) {
    actor->cycle =
        (clv_cycle){actor->stance, reach, period, -clv_actor_number(from, "phase", 0), .running = true};
}

static void read_bobber(clv_actor *bobber, const clv_actor_source *from) {
    const uint32_t axis = from->flags & BOBS_ALONG_X ? 0 : from->flags & BOBS_ALONG_Y ? 1 : 2;
    set_sway(bobber, from,
             (clv_stance){.offset = clv_scale(clv_axis(axis), clv_actor_number(from, "height", 32))},
             fabs(clv_actor_number(from, "speed", 4)));
}

/* It hangs from its origin, and swings as a rod of three times its length would. */
static void read_pendulum(clv_actor *pendulum, const clv_actor_source *from) {
    const double length = clv_max(fabs(pendulum->bounds.min.z), 8);
    const double gravity = clv_max(clv_level_walker(from->movers->level).gravity, 1);
    pendulum->stance.angles = clv_widen(from->pose.angles);
    set_sway(pendulum, from, (clv_stance){.angles = clv_xyz(0, 0, clv_actor_number(from, "speed", 30))},
             2 * M_PI * sqrt(3 * length / gravity));
}

static void read_multiple(clv_actor *trigger, const clv_actor_source *from) {
    trigger->wait = clv_actor_wait(from, 0.5);
    clv_set_field(trigger, from);
}

static void read_delay(clv_actor *relay, const clv_actor_source *from) {
    relay->delay = clv_actor_number(from, "delay", clv_actor_number(from, "wait", 1));
}

static void read_teleporter(clv_actor *teleporter, const clv_actor_source *from) {
    teleporter->removed = from->flags & FOR_SPECTATORS;
    clv_set_field(teleporter, from);
}

static void read_pad(clv_actor *pad, const clv_actor_source *from) {
    pad->push_kind = CLV_PUSH_AIMED;
    clv_set_field(pad, from);
}

static void read_push(clv_actor *push, const clv_actor_source *from) {
    push->push = clv_scale(clv_actor_direction(from), clv_actor_number(from, "speed", 1000));
    push->push_kind = push->target ? CLV_PUSH_AIMED : CLV_PUSH_SET;
}

static void read_hazard(clv_actor *hazard, const clv_actor_source *from) {
    clv_read_hazard(hazard, from);
    hazard->removed |= from->flags & STARTS_OFF;
}

/* The game leaves out any other class. */
static const clv_actor_class classes[] = {
    {"func_door", CLV_ACTOR_DOOR, read_door},
    {"func_button", CLV_ACTOR_BUTTON, read_button},
    {"func_plat", CLV_ACTOR_LIFT, read_lift},
    {"func_train", CLV_ACTOR_TRAIN, read_train},
    {"func_rotating", CLV_ACTOR_CYCLER, read_spinner},
    {"func_bobbing", CLV_ACTOR_CYCLER, read_bobber},
    {"func_pendulum", CLV_ACTOR_CYCLER, read_pendulum},
    {"func_static", CLV_ACTOR_WALL, NULL},
    {"func_timer", CLV_ACTOR_TIMER, clv_read_timer},
    {"trigger_multiple", CLV_ACTOR_TRIGGER, read_multiple},
    {"trigger_always", CLV_ACTOR_TRIGGER, clv_read_at_start},
    {"trigger_teleport", CLV_ACTOR_TELEPORTER, read_teleporter},
    {"trigger_push", CLV_ACTOR_PUSHER, read_pad},
    {"trigger_hurt", CLV_ACTOR_HAZARD, read_hazard},
    {"*", CLV_ACTOR_VOLUME, clv_read_left_out},
    {"target_relay", CLV_ACTOR_TRIGGER, NULL},
    {"target_print", CLV_ACTOR_TRIGGER, NULL},
    {"target_delay", CLV_ACTOR_TRIGGER, read_delay},
    {"target_teleporter", CLV_ACTOR_TELEPORTER, NULL},
    {"target_push", CLV_ACTOR_PUSHER, read_push},
    {"target_kill", CLV_ACTOR_HAZARD, NULL},
    {"item_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"weapon_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"ammo_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"holdable_*", CLV_ACTOR_TRIGGER, clv_read_pickup},
    {"*", CLV_ACTOR_PLACE, clv_read_place},
};

const clv_mover_rules clv_quake3_movers = {
    .classes = classes,
    .leaves_out = leaves_out,
    .is_for_teams = is_for_teams,
    .links = CLV_LINK_TEAMS,
    .ignores_case = true,
    .team_reach = 120,
    .model_margin = 1,
    .has_shaped_triggers = true,
    .corners_set_speed = true,
    .arrival_rise = 1,
    .arrival_speed = 400,
};
