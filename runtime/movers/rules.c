#include "movers/rules.h"

/* Bits of "spawnflags" that mean the same in each game that has the class. */
enum { STARTS_OPEN = 1, REVERSED = 2, TOGGLES = 32, DOOR_ROLLS = 64, DOOR_PITCHES = 128 };
enum { SPIN_ROLLS = 4, SPIN_PITCHES = 8 };
enum { OPENS_ONCE = 1, FIRST_LEFT = 2, FIRST_DOWN = 4 };
enum { STARTS_OFF = 1, STARTS_ON = 1 };
enum { NOT_IN_EASY = 256 }; /* the other modes have the next bits */

/* Values of "angle". */
enum { UP = -1, DOWN = -2 };

/* ---- keys ---- */

static double limited(double value) {
    return clv_clamp(value, -CLV_WORLD_LIMIT, CLV_WORLD_LIMIT);
}

/* False, with nothing written, where the key has fewer than `least` numbers. */
static bool read_vector(const clv_level *level, uint32_t entity, const char *key, uint32_t least,
                        clv_vec3 *vector) {
    float numbers[3] = {0};
    if (clv_entity_numbers(level, entity, key, numbers, 3) < least) return false;
    *vector = clv_narrow(clv_xyz(limited(numbers[0]), limited(numbers[1]), limited(numbers[2])));
    return true;
}

clv_pose clv_entity_pose(const clv_level *level, uint32_t entity) {
    clv_pose pose = {0};
    clv_vec3 yaw;
    read_vector(level, entity, "origin", 1, &pose.origin);
    if (!read_vector(level, entity, "angles", 2, &pose.angles) &&
        !read_vector(level, entity, "mangle", 2, &pose.angles) &&
        read_vector(level, entity, "angle", 1, &yaw))
        pose.angles.y = yaw.x;
    return pose;
}

double clv_actor_number(const clv_actor_source *from, const char *key, double fallback) {
    const double value = clv_key_number(from->keys, key, 0);
    return value != 0 ? limited(value) : fallback;
}

clv_vec clv_actor_vector(const clv_actor *actor, const clv_actor_source *from, const char *key) {
    clv_vec3 vector = {0};
    read_vector(from->movers->level, actor->entity, key, 1, &vector);
    return clv_widen(vector);
}

uint32_t clv_spawn_flags(const clv_entity *keys) {
    return (uint32_t)clv_clamp(clv_key_number(keys, "spawnflags", 0), 0, UINT32_MAX);
}

double clv_actor_wait(const clv_actor_source *from, double fallback) {
    const double wait = clv_actor_number(from, "wait", fallback);
    return wait < 0 ? CLV_NEVER : wait;
}

const char *clv_actor_text(const clv_actor_source *from, const char *key) {
    const char *value = clv_key_value(from->keys, key);
    return value && *value ? value : NULL;
}

clv_vec clv_actor_direction(const clv_actor_source *from) {
    const clv_vec3 angles = from->pose.angles;
    if (angles.x == 0 && (angles.y == UP || angles.y == DOWN)) return clv_xyz(0, 0, angles.y == UP ? 1 : -1);
    return clv_widen(clv_camera_forward(&(clv_camera){.yaw = angles.y, .pitch = angles.x}));
}

clv_vec clv_actor_axis(const clv_actor_source *from, uint32_t roll_flag, uint32_t pitch_flag) {
    const uint32_t angle = from->flags & roll_flag ? 2 : from->flags & pitch_flag ? 0 : 1;
    return clv_scale(clv_axis(angle), from->flags & REVERSED ? -1 : 1);
}

bool clv_actor_is_automatic(const clv_actor *actor, const clv_actor_source *from) {
    return !actor->name && clv_actor_number(from, "health", 0) == 0;
}

bool clv_left_out_by_flags(const clv_actor_source *from) {
    return from->flags & (uint32_t)NOT_IN_EASY << from->mode;
}

/* ---- routes ---- */

static double size_along(const clv_actor *actor, clv_vec direction) {
    return fabs(clv_dot(direction, clv_bounds_size(&actor->bounds)));
}

void clv_set_route(clv_actor *actor, const clv_actor_source *from, double default_speed, clv_stance travel) {
    const clv_stance rest = actor->stance;
    actor->route =
        (clv_route){{rest, {clv_add(rest.offset, travel.offset), clv_add(rest.angles, travel.angles)}},
                    2,
                    .speed = fabs(clv_actor_number(from, "speed", default_speed)),
                    .leaves_at = CLV_NEVER};
}

void clv_set_slide(clv_actor *actor, const clv_actor_source *from, double default_speed, double default_lip) {
    const clv_vec way = clv_actor_direction(from);
    /* Only Quake lets the parts of a slanting direction cancel. */
    const bool cancels = from->movers->level->dialect == CLV_DIALECT_QUAKE;
    const double distance =
        size_along(actor, cancels ? way : clv_abs(way)) - clv_actor_number(from, "lip", default_lip);
    clv_set_route(actor, from, default_speed, (clv_stance){.offset = clv_scale(way, distance)});
}

static void swap_ends(clv_actor *actor) {
    actor->stance = actor->route.stops[1];
    actor->route.stops[1] = actor->route.stops[0];
    actor->route.stops[0] = actor->stance;
}

void clv_set_door(clv_actor *door, const clv_actor_source *from, double default_wait) {
    if (from->flags & STARTS_OPEN) swap_ends(door);
    door->toggles = from->flags & TOGGLES;
    door->wait = door->toggles ? CLV_NEVER : clv_actor_wait(from, default_wait);
    const clv_door_links links = from->movers->rules->links;
    if (links == CLV_LINK_TOUCHING || (links == CLV_LINK_TEAMS && door->team)) door->next_door = CLV_NONE;
}

void clv_set_turn(clv_actor *door, const clv_actor_source *from, double default_speed,
                  double default_degrees) {
    const clv_vec axis = clv_actor_axis(from, DOOR_ROLLS, DOOR_PITCHES);
    clv_set_route(
        door, from, default_speed,
        (clv_stance){.angles = clv_scale(axis, clv_actor_number(from, "distance", default_degrees))});
}

void clv_set_lift(clv_actor *lift, const clv_actor_source *from, double default_speed, double height,
                  double inset) {
    const clv_vec size = clv_bounds_size(&lift->bounds);
    lift->field = clv_actor_bounds(lift);
    for (uint32_t axis = 0; axis < 2; axis++) {
        lift->field.min.at[axis] += clv_min(inset, size.at[axis] / 2);
        lift->field.max.at[axis] -= clv_min(inset, size.at[axis] / 2);
    }
    lift->field.min.z = lift->field.max.z - height;
    lift->field.max.z += 8;
    clv_set_route(lift, from, default_speed, (clv_stance){.offset = clv_xyz(0, 0, -height)});
    swap_ends(lift);
    lift->wait = 3;
}

void clv_hold_lift(clv_actor *lift) {
    lift->held = lift->name != NULL;
    if (!lift->held) return;
    lift->stance = lift->route.stops[1];
    lift->route.goal = 1;
    lift->route.outward = true;
}

void clv_lower_field(clv_actor *lift) {
    lift->field.max.z = lift->field.min.z + 8;
}

void clv_set_train(clv_actor *train, const clv_actor_source *from, clv_vec anchor, bool starts) {
    clv_set_route(train, from, 100, (clv_stance){0});
    train->route.anchor = anchor;
    train->route.leaves_at = starts ? 0 : CLV_NEVER;
}

void clv_set_spin(clv_actor *actor, const clv_actor_source *from, clv_vec axis, bool running) {
    const double speed = clv_actor_number(from, "speed", 100);
    actor->toggles = true;
    actor->cycle = (clv_cycle){.rest = actor->stance,
                               .reach.angles = clv_scale(axis, copysign(360, speed)),
                               .period = 360 / fabs(speed),
                               .spins = true,
                               .running = running};
}

void clv_set_field(clv_actor *actor, const clv_actor_source *from) {
    if (actor->model == CLV_NONE) return;
    actor->field = clv_actor_bounds(actor);
    actor->is_shaped = from->movers->rules->has_shaped_triggers;
}

/* ---- whole classes ---- */

/* It steps back or down, then slides away. */
void clv_read_secret_door(clv_actor *door, const clv_actor_source *from) {
    const clv_sincos yaw = clv_sincos_of(from->pose.angles.y);
    const clv_vec ahead = clv_xyz(yaw.cosine, yaw.sine, 0), right = clv_xyz(yaw.sine, -yaw.cosine, 0);
    const clv_vec first =
        from->flags & FIRST_DOWN ? clv_xyz(0, 0, -1) : clv_scale(right, from->flags & FIRST_LEFT ? -1 : 1);
    clv_set_route(
        door, from, 50,
        (clv_stance){.offset = clv_scale(first, clv_actor_number(from, "t_width", size_along(door, first)))});
    door->route.stops[door->route.stop_count++].offset = clv_along(
        door->route.stops[1].offset, ahead, clv_actor_number(from, "t_length", size_along(door, ahead)));
    const bool opens_once = from->flags & OPENS_ONCE && from->movers->level->dialect == CLV_DIALECT_QUAKE;
    door->wait = opens_once ? CLV_NEVER : clv_actor_wait(from, 5);
}

void clv_read_spinner(clv_actor *spinner, const clv_actor_source *from) {
    clv_set_spin(spinner, from, clv_actor_axis(from, SPIN_ROLLS, SPIN_PITCHES), from->flags & STARTS_ON);
}

void clv_read_ladder(clv_actor *ladder, const clv_actor_source *from) {
    (void)from;
    ladder->contents = CLV_LADDER;
}

void clv_read_counter(clv_actor *counter, const clv_actor_source *from) {
    counter->calls_left = clv_actor_number(from, "count", 2);
    counter->wait = CLV_NEVER;
}

void clv_read_pickup(clv_actor *pickup, const clv_actor_source *from) {
    (void)from;
    pickup->wait = CLV_NEVER;
    pickup->field = clv_bounds_padded(clv_actor_bounds(pickup), 32);
}

void clv_read_light(clv_actor *light, const clv_actor_source *from) {
    const double style = clv_actor_number(from, "style", 0);
    light->removed = style < CLV_FIRST_SWITCHED_STYLE || style >= CLV_LIGHT_STYLES;
    light->style = light->removed ? 0 : (uint32_t)style;
    light->alternate = from->flags & STARTS_OFF;
}

void clv_read_place(clv_actor *place, const clv_actor_source *from) {
    place->wait = clv_actor_wait(from, 0);
    place->route.speed = fabs(clv_actor_number(from, "speed", 0));
    place->removed = !place->name;
}

void clv_read_at_start(clv_actor *trigger, const clv_actor_source *from) {
    clv_actor_fire(from->movers, trigger);
}

void clv_read_timer(clv_actor *timer, const clv_actor_source *from) {
    timer->wait = clv_actor_wait(from, 1);
    if (from->flags & STARTS_ON) clv_read_at_start(timer, from);
}

/* A pit. One with a name may be switched off, and so is left alone. */
void clv_read_hazard(clv_actor *hazard, const clv_actor_source *from) {
    enum { FULL_HEALTH = 100 };
    hazard->removed = hazard->name || clv_actor_number(from, "dmg", 0) < FULL_HEALTH;
    clv_set_field(hazard, from);
}

void clv_read_absent(clv_actor *actor, const clv_actor_source *from) {
    (void)from;
    actor->removed = true;
}

void clv_read_unknown(clv_actor *actor, const clv_actor_source *from) {
    CLV_PUSH(&from->movers->arena, from->movers->ignored, actor->entity);
}

void clv_read_left_out(clv_actor *actor, const clv_actor_source *from) {
    if (actor->model != CLV_NONE) clv_read_unknown(actor, from);
    actor->removed = true;
}
