/* An actor from an entity's keys. The defaults and the sizes of trigger fields are those of Quake's game. */
#include "movers/actor.h"

#include <string.h>

/* Bits of "spawnflags", by class. */
enum { STARTS_OPEN = 1, UNLINKED = 4, TOGGLES = 32 };
enum { OPENS_ONCE = 1, FIRST_LEFT = 2, FIRST_DOWN = 4 };
enum { LOW_FIELD = 1, NO_TOUCH = 1, PUSHES_ONCE = 1, STARTS_OFF = 1 };
enum { NOT_IN_EASY = 256 }; /* the other modes have the next bits */

/* Values of "angle". */
enum { UP = -1, DOWN = -2 };

typedef struct {
    const clv_entity *keys;
    clv_pose pose;
    uint32_t flags;
} source;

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

/* As in Quake, a key of 0 means the default. */
static double number(const source *from, const char *key, double fallback) {
    const double value = clv_key_number(from->keys, key, 0);
    return value != 0 ? limited(value) : fallback;
}

static double wait_of(const source *from, double fallback) {
    const double wait = number(from, "wait", fallback);
    return wait < 0 ? CLV_NEVER : wait;
}

static const char *text(const source *from, const char *key) {
    const char *value = clv_key_value(from->keys, key);
    return value && *value ? value : NULL;
}

static clv_vec direction_of(const source *from) {
    const clv_vec3 angles = from->pose.angles;
    if (angles.x == 0 && (angles.y == UP || angles.y == DOWN)) return clv_xyz(0, 0, angles.y == UP ? 1 : -1);
    return clv_widen(clv_camera_forward(&(clv_camera){.yaw = angles.y, .pitch = angles.x}));
}

static double size_along(const clv_actor *actor, clv_vec direction) {
    return fabs(clv_dot(direction, clv_bounds_size(&actor->bounds)));
}

static void set_route(clv_actor *actor, const source *from, double default_speed, clv_vec travel) {
    actor->route = (clv_route){{actor->offset, clv_add(actor->offset, travel)},
                               2,
                               .speed = fabs(number(from, "speed", default_speed)),
                               .leaves_at = CLV_NEVER};
}

/* It slides by its own size, less a lip that stays in view. */
static void set_slide(clv_actor *actor, const source *from, double default_speed, double default_lip) {
    const clv_vec way = direction_of(from);
    set_route(actor, from, default_speed,
              clv_scale(way, size_along(actor, way) - number(from, "lip", default_lip)));
}

static void swap_ends(clv_actor *actor) {
    actor->offset = actor->route.stops[1];
    actor->route.stops[1] = actor->route.stops[0];
    actor->route.stops[0] = actor->offset;
}

static void read_door(clv_actor *door, const source *from) {
    const clv_bounds shut = clv_actor_bounds(door);
    const clv_vec reach = clv_xyz(60, 60, 8);
    set_slide(door, from, 100, 8);
    if (from->flags & STARTS_OPEN) swap_ends(door);
    door->toggles = from->flags & TOGGLES;
    door->wait = door->toggles ? CLV_NEVER : wait_of(from, 3);
    if (!door->name && number(from, "health", 0) == 0)
        door->field = (clv_bounds){clv_sub(shut.min, reach), clv_add(shut.max, reach)};
    if (!(from->flags & UNLINKED)) door->next_door = CLV_NONE; /* to be linked */
}

/* It steps back or down, then slides away. */
static void read_secret_door(clv_actor *door, const source *from) {
    const clv_sincos yaw = clv_sincos_of(from->pose.angles.y);
    const clv_vec ahead = clv_xyz(yaw.cosine, yaw.sine, 0), right = clv_xyz(yaw.sine, -yaw.cosine, 0);
    const clv_vec first =
        from->flags & FIRST_DOWN ? clv_xyz(0, 0, -1) : clv_scale(right, from->flags & FIRST_LEFT ? -1 : 1);
    set_route(door, from, 50, clv_scale(first, number(from, "t_width", size_along(door, first))));
    door->route.stops[door->route.stop_count++] =
        clv_along(door->route.stops[1], ahead, number(from, "t_length", size_along(door, ahead)));
    door->wait = from->flags & OPENS_ONCE ? CLV_NEVER : wait_of(from, 5);
}

static void read_button(clv_actor *button, const source *from) {
    set_slide(button, from, 40, 4);
    button->wait = wait_of(from, 1);
    if (number(from, "health", 0) == 0) button->field = clv_bounds_padded(clv_actor_bounds(button), 1);
}

/* It is built at the top, and rests at the bottom. Its field is the shaft, clear of the edges. */
static void read_lift(clv_actor *lift, const source *from) {
    const clv_vec size = clv_bounds_size(&lift->bounds);
    const double height = number(from, "height", size.z - 8);
    lift->field = clv_actor_bounds(lift);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double inset = clv_min(25, size.at[axis] / 2);
        lift->field.min.at[axis] += inset;
        lift->field.max.at[axis] -= inset;
    }
    lift->field.min.z = lift->field.max.z - height;
    lift->field.max.z = (from->flags & LOW_FIELD ? lift->field.min.z : lift->field.max.z) + 8;
    set_route(lift, from, 150, clv_xyz(0, 0, -height));
    swap_ends(lift);
    lift->wait = 3;
    lift->held = lift->name != NULL;
    if (!lift->held) return;
    lift->offset = lift->route.stops[1];
    lift->route.goal = 1;
    lift->route.outward = true;
}

static void read_train(clv_actor *train, const source *from) {
    set_route(train, from, 100, clv_xyz(0, 0, 0));
}

static void read_once(clv_actor *trigger, const source *from) {
    trigger->wait = CLV_NEVER;
    if (trigger->model != CLV_NONE && !(from->flags & NO_TOUCH)) trigger->field = clv_actor_bounds(trigger);
}

static void read_multiple(clv_actor *trigger, const source *from) {
    read_once(trigger, from);
    trigger->wait = wait_of(from, 0.2);
}

static void read_counter(clv_actor *counter, const source *from) {
    counter->calls_left = number(from, "count", 2);
    counter->wait = CLV_NEVER;
}

static void read_pickup(clv_actor *pickup, const source *from) {
    (void)from;
    pickup->wait = CLV_NEVER;
    pickup->field = clv_bounds_padded(clv_actor_bounds(pickup), 32);
}

static void read_teleporter(clv_actor *teleporter, const source *from) {
    (void)from;
    teleporter->held = teleporter->name != NULL;
    if (teleporter->model != CLV_NONE) teleporter->field = clv_actor_bounds(teleporter);
}

static void read_pusher(clv_actor *pusher, const source *from) {
    pusher->push = clv_scale(direction_of(from), 10 * number(from, "speed", 1000));
    for (uint32_t axis = 0; axis < 3; axis++) /* Quake's limit on any velocity, which maps count on */
        pusher->push.at[axis] = clv_clamp(pusher->push.at[axis], -2000, 2000);
    pusher->wait = from->flags & PUSHES_ONCE ? CLV_NEVER : 0;
    if (pusher->model != CLV_NONE) pusher->field = clv_actor_bounds(pusher);
}

static void read_light(clv_actor *light, const source *from) {
    const double style = number(from, "style", 0);
    light->removed = style < CLV_FIRST_SWITCHED_STYLE || style >= CLV_LIGHT_STYLES;
    light->style = light->removed ? 0 : (uint32_t)style;
    light->alternate = from->flags & STARTS_OFF;
}

static void read_place(clv_actor *place, const source *from) {
    place->wait = wait_of(from, 0);
    place->removed = !place->name;
}

static void read_absent(clv_actor *actor, const source *from) {
    (void)from;
    actor->removed = true;
}

typedef struct {
    const char *name; /* a final * matches anything */
    clv_actor_kind kind;
    void (*read)(clv_actor *actor, const source *from);
} actor_class;

/* The first that matches counts. Kinds up to scenery match only an entity that has a model. */
static const actor_class classes[] = {
    {"func_door", CLV_ACTOR_DOOR, read_door},
    {"func_door_secret", CLV_ACTOR_DOOR, read_secret_door},
    {"func_button", CLV_ACTOR_BUTTON, read_button},
    {"func_plat", CLV_ACTOR_LIFT, read_lift},
    {"func_train", CLV_ACTOR_TRAIN, read_train},
    {"func_wall", CLV_ACTOR_WALL, NULL},
    {"func_illusionary", CLV_ACTOR_SCENERY, NULL},
    {"func_episodegate", CLV_ACTOR_PLACE, read_absent},
    {"trigger_once", CLV_ACTOR_TRIGGER, read_once},
    {"trigger_secret", CLV_ACTOR_TRIGGER, read_once},
    {"trigger_multiple", CLV_ACTOR_TRIGGER, read_multiple},
    {"trigger_relay", CLV_ACTOR_TRIGGER, NULL},
    {"trigger_counter", CLV_ACTOR_TRIGGER, read_counter},
    {"trigger_teleport", CLV_ACTOR_TELEPORTER, read_teleporter},
    {"trigger_push", CLV_ACTOR_PUSHER, read_pusher},
    {"trigger_*", CLV_ACTOR_PLACE, read_absent},
    {"*", CLV_ACTOR_OBSTACLE, NULL},
    {"item_*", CLV_ACTOR_TRIGGER, read_pickup},
    {"weapon_*", CLV_ACTOR_TRIGGER, read_pickup},
    {"light*", CLV_ACTOR_LIGHT, read_light},
    {"monster_*", CLV_ACTOR_PLACE, read_absent},
    {"*", CLV_ACTOR_PLACE, read_place},
};

static bool matches(const char *pattern, const char *name) {
    const size_t length = strcspn(pattern, "*");
    return strncmp(name, pattern, length) == 0 && (pattern[length] == '*' || name[length] == '\0');
}

static const actor_class *class_of(const char *classname, bool has_model) {
    for (const actor_class *each = classes;; each++) /* the last takes anything */
        if (matches(each->name, classname) && (has_model || each->kind > CLV_ACTOR_SCENERY)) return each;
}

void clv_read_actor(clv_movers *movers, uint32_t entity, clv_game_mode mode) {
    source from = {&movers->level->entities.at[entity], .pose = clv_entity_pose(movers->level, entity)};
    from.flags = (uint32_t)clv_clamp(clv_key_number(from.keys, "spawnflags", 0), 0, UINT32_MAX);
    if (from.flags & (uint32_t)NOT_IN_EASY << mode) return;
    const uint32_t model = clv_entity_model(movers->level, entity);
    const actor_class *found = class_of(clv_classname(from.keys), model != CLV_NONE);
    clv_actor actor = {
        .kind = found->kind,
        .entity = entity,
        .model = model,
        .name = text(&from, "targetname"),
        .target = text(&from, "target"),
        .kill_target = text(&from, "killtarget"),
        .message = text(&from, "message"),
        .bounds = clv_widen_box(clv_level_model(movers->level, model).bounds),
        .origin = clv_widen(from.pose.origin),
        .offset = clv_widen(from.pose.origin),
        .transparency = (float)clv_clamp(1 - number(&from, "alpha", 1), 0, 1),
        .next_door = movers->actors.count,
        .field = clv_no_bounds(),
        .delay = number(&from, "delay", 0),
        .fires_at = CLV_NEVER,
    };
    if (found->read) found->read(&actor, &from);
    if (!actor.removed) CLV_PUSH(&movers->arena, movers->actors, actor);
}

uint32_t clv_find_actor(const clv_movers *movers, const char *name) {
    for (uint32_t i = 0; name && i < movers->actors.count; i++)
        if (movers->actors.at[i].name && strcmp(movers->actors.at[i].name, name) == 0) return i;
    return CLV_NONE;
}
