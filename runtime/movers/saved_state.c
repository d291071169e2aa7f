/* The movers' and the visitors' state as bytes: little-endian words and IEEE numbers, with no padding.
 *
 *     "CLVS", the version, the level's fingerprint, the count of visitors, the size of the game's part,
 *     the time, each actor, each visitor, the game's part, and a hash of all that.
 *
 * One list of the fields serves for writing, checking and reading. */
#include "base/error.h"
#include "movers/visit.h"

#include <float.h>
#include <string.h>

enum { MAGIC = 'C' | 'L' << 8 | 'V' << 16 | 'S' << 24, VERSION = 1, HASH_BYTES = 8 };

/* With `in` it reads, with `out` it writes, and with neither it measures. */
typedef struct {
    const uint8_t *in;
    uint8_t *out;
    size_t at, size;
    bool damaged;
} state_coder;

/* ---- values ---- */

static uint64_t code_bits(state_coder *coder, uint64_t value, uint32_t bytes) {
    const size_t at = coder->at;
    coder->at += bytes;
    for (uint32_t i = 0; coder->out && i < bytes; i++) coder->out[at + i] = (uint8_t)(value >> 8 * i);
    if (!coder->in) return value;
    coder->damaged |= coder->at > coder->size;
    value = 0;
    for (uint32_t i = 0; !coder->damaged && i < bytes; i++) value |= (uint64_t)coder->in[at + i] << 8 * i;
    return value;
}

static uint32_t code_choice(state_coder *coder, uint32_t value, uint32_t most) {
    value = (uint32_t)code_bits(coder, value, 1);
    coder->damaged |= value > most;
    return value > most ? 0 : value;
}

static void code_flag(state_coder *coder, bool *flag) {
    *flag = code_choice(coder, *flag, 1);
}

static void code_word(state_coder *coder, uint32_t *word) {
    *word = (uint32_t)code_bits(coder, *word, sizeof *word);
}

/* Any value at all, as a game may have given it. */
static void code_float(state_coder *coder, float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    code_word(coder, &bits);
    memcpy(value, &bits, sizeof bits);
}

static void code_vec3(state_coder *coder, clv_vec3 *v) {
    code_float(coder, &v->x);
    code_float(coder, &v->y);
    code_float(coder, &v->z);
}

/* It may be CLV_NEVER. */
static void code_time(state_coder *coder, double *time) {
    uint64_t bits;
    memcpy(&bits, time, sizeof bits);
    bits = code_bits(coder, bits, sizeof bits);
    memcpy(time, &bits, sizeof bits);
    coder->damaged |= !(*time > -INFINITY);
}

static void code_number(state_coder *coder, double *number) {
    code_time(coder, number);
    coder->damaged |= !(fabs(*number) < FLT_MAX);
}

static void code_stance(state_coder *coder, clv_stance *stance) {
    for (uint32_t axis = 0; axis < 3; axis++) code_number(coder, &stance->offset.at[axis]);
    for (uint32_t axis = 0; axis < 3; axis++) code_number(coder, &stance->angles.at[axis]);
}

/* ---- actors ---- */

static void code_route(state_coder *coder, const clv_movers *movers, clv_route *route, bool is_train) {
    code_flag(coder, &route->moving);
    code_time(coder, &route->leaves_at);
    code_stance(coder, &route->stops[is_train ? 0 : 1]); /* a door may swing either way */
    if (is_train) {
        code_number(coder, &route->speed);
        code_word(coder, &route->corner);
        coder->damaged |= route->corner == CLV_NONE ? route->moving : route->corner >= movers->actors.count;
        return;
    }
    route->goal = code_choice(coder, route->goal, route->stop_count - 1);
    code_flag(coder, &route->outward);
    coder->damaged |= route->goal == (route->outward ? 0 : route->stop_count - 1);
}

static void code_actor(state_coder *coder, const clv_movers *movers, clv_actor *actor) {
    bool *const flags[] = {&actor->removed, &actor->dormant, &actor->alternate,
                           &actor->held,    &actor->senses,  &actor->under_way};
    for (size_t i = 0; i < CLV_COUNT_OF(flags); i++) code_flag(coder, flags[i]);
    code_word(coder, &actor->visitor);
    code_time(coder, &actor->ready_at);
    code_number(coder, &actor->calls_left);
    code_time(coder, &actor->firing.at);
    code_word(coder, &actor->firing.visitor);
    code_word(coder, &actor->firing.more);
    code_number(coder, &actor->firing.last_at);
    if (actor->kind > CLV_ACTOR_CYCLER) return;
    code_stance(coder, &actor->stance);
    code_stance(coder, &actor->last_stance);
    if (actor->route.stop_count) code_route(coder, movers, &actor->route, actor->kind == CLV_ACTOR_TRAIN);
    if (actor->kind != CLV_ACTOR_CYCLER) return;
    code_flag(coder, &actor->cycle.running);
    code_number(coder, &actor->cycle.share);
}

/* ---- visitors ---- */

/* Handles differ between worlds, so a body is saved as what it stands for, where that is known. */
typedef enum { BY_HANDLE, THE_LEVEL, OF_ACTOR, OF_VISITOR } ground_kind;

static ground_kind name_ground(const clv_movers *movers, const clv_play *play, uint64_t *ground) {
    const clv_body body = *ground;
    if (!body) return BY_HANDLE;
    *ground = 0;
    if (body == clv_world_level(movers->world)) return THE_LEVEL;
    *ground = clv_actor_of_body(movers, body);
    if (*ground != CLV_NONE) return OF_ACTOR;
    for (*ground = 0; *ground < play->visitor_count; ++*ground)
        if (play->visitors[*ground].body == body) return OF_VISITOR;
    *ground = body;
    return BY_HANDLE;
}

static void code_ground(state_coder *coder, const clv_movers *movers, const clv_play *play,
                        clv_body *ground) {
    uint64_t number = *ground;
    const uint32_t kind = code_choice(coder, name_ground(movers, play, &number), OF_VISITOR);
    number = code_bits(coder, number, sizeof number);
    if (kind == BY_HANDLE)
        *ground = number;
    else if (kind == THE_LEVEL)
        *ground = clv_world_level(movers->world);
    else if (number >= (kind == OF_ACTOR ? movers->actors.count : play->visitor_count))
        coder->damaged = true;
    else
        *ground = kind == OF_ACTOR ? movers->actors.at[number].body : play->visitors[number].body;
}

static void code_role(state_coder *coder, clv_role *role) {
    const uint32_t known = (uint32_t)*role <= CLV_ROLE_CARGO ? *role : CLV_ROLE_ABSENT;
    *role = (clv_role)code_choice(coder, known, CLV_ROLE_CARGO);
}

static void code_visitor(state_coder *coder, const clv_movers *movers, const clv_play *play,
                         clv_visitor *visitor) {
    clv_player *player = &visitor->player;
    code_role(coder, &visitor->role);
    code_vec3(coder, &player->origin);
    code_vec3(coder, &player->velocity);
    code_ground(coder, movers, play, &player->ground);
    code_ground(coder, movers, play, &player->carrier);
    code_float(coder, &player->stepped);
    code_word(coder, &player->liquid);
    player->immersion = (clv_immersion)code_choice(coder, player->immersion, CLV_SUBMERGED);
    bool *const flags[] = {&player->on_ground, &player->crouched, &player->crushed, &player->on_ladder};
    for (size_t i = 0; i < CLV_COUNT_OF(flags); i++) code_flag(coder, flags[i]);
    code_float(coder, &visitor->turned);
    code_flag(coder, &visitor->last.was_there);
    code_vec3(coder, &visitor->last.origin);
    code_vec3(coder, &visitor->last.box.min);
    code_vec3(coder, &visitor->last.box.max);
    code_vec3(coder, &visitor->last.way_start);
    code_vec3(coder, &visitor->last.way_end);
}

/* ---- the whole ---- */

typedef struct {
    uint32_t magic, version;
    uint64_t fingerprint;
    uint32_t visitor_count;
    uint64_t own_size;
} state_header;

static void code_header(state_coder *coder, state_header *header) {
    code_word(coder, &header->magic);
    code_word(coder, &header->version);
    header->fingerprint = code_bits(coder, header->fingerprint, sizeof header->fingerprint);
    code_word(coder, &header->visitor_count);
    header->own_size = code_bits(coder, header->own_size, sizeof header->own_size);
}

/* It works on copies, and changes something only through `restored`, which is `movers` or NULL. */
static void code_state(state_coder *coder, const clv_movers *movers, const clv_play *play,
                       clv_movers *restored) {
    double now = movers->now;
    clv_vec3 origin = movers->visitor_origin;
    code_number(coder, &now);
    code_vec3(coder, &origin);
    for (uint32_t i = 0; i < movers->actors.count; i++) {
        clv_actor actor = movers->actors.at[i];
        code_actor(coder, movers, &actor);
        if (restored) restored->actors.at[i] = actor;
    }
    for (uint32_t i = 0; i < play->visitor_count; i++) {
        clv_visitor visitor = play->visitors[i];
        code_visitor(coder, movers, play, &visitor);
        if (restored) play->visitors[i] = visitor;
    }
    if (!restored) return;
    restored->now = now;
    restored->visitor_origin = origin;
}

static size_t write_state(state_coder coder, const clv_movers *movers, const clv_play *play, clv_span own) {
    code_header(&coder, &(state_header){MAGIC, VERSION, movers->fingerprint, play->visitor_count, own.size});
    code_state(&coder, movers, play, NULL);
    if (coder.out && own.size) memcpy(coder.out + coder.at, own.data, own.size);
    coder.at += own.size;
    code_bits(&coder, coder.out ? clv_hash_bytes(coder.out, coder.at) : 0, HASH_BYTES);
    return coder.at;
}

size_t clv_movers_save(const clv_movers *movers, const clv_play *play, const void *own, size_t own_size,
                       void *bytes, size_t capacity) {
    const clv_span part = {own, own_size};
    const size_t size = write_state((state_coder){0}, movers, play, part);
    return bytes && size <= capacity ? write_state((state_coder){.out = bytes}, movers, play, part) : size;
}

static const char damaged[] = "the saved state is damaged or cut short";

/* Leaves the coder after the header. Returns what is wrong, or NULL. */
static const char *read_sizes(state_coder *coder, const clv_movers *movers, clv_saved_sizes *sizes) {
    state_header header = {0};
    code_header(coder, &header);
    if (header.magic != MAGIC) return "this is not a saved state";
    if (coder->damaged) return damaged;
    if (header.version != VERSION) return "the saved state is of a version that this library does not read";
    state_coder end = {coder->in, .at = coder->size - HASH_BYTES, .size = coder->size};
    if (code_bits(&end, 0, HASH_BYTES) != clv_hash_bytes(coder->in, coder->size - HASH_BYTES)) return damaged;
    if (header.fingerprint != movers->fingerprint) return "the saved state is of another level or game mode";
    if (header.visitor_count > coder->size || header.own_size > coder->size) return damaged;
    *sizes = (clv_saved_sizes){header.visitor_count, (size_t)header.own_size};
    return NULL;
}

bool clv_movers_saved_sizes(const clv_movers *movers, const void *bytes, size_t size, clv_saved_sizes *sizes,
                            clv_error *error) {
    const char *fault = read_sizes(&(state_coder){bytes, .size = size}, movers, sizes);
    return !fault || CLV_BAD_INPUT(error, movers->level->name, 0, "%s", fault);
}

static const char *find_fault(state_coder *coder, const clv_movers *movers, const clv_play *play,
                              size_t own_size) {
    clv_saved_sizes sizes = {0};
    const char *fault = read_sizes(coder, movers, &sizes);
    if (fault) return fault;
    if (sizes.visitor_count != play->visitor_count) return "the saved state has another number of visitors";
    if (sizes.own_size != own_size) return "the game's own part of the saved state has another size";
    state_coder trial = *coder;
    code_state(&trial, movers, play, NULL);
    return trial.damaged || trial.at + own_size + HASH_BYTES != trial.size ? damaged : NULL;
}

bool clv_movers_restore(clv_movers *movers, clv_play *play, void *own, size_t own_size, const void *bytes,
                        size_t size, clv_error *error) {
    state_coder coder = {bytes, .size = size};
    const char *fault = find_fault(&coder, movers, play, own_size);
    if (fault) return CLV_BAD_INPUT(error, movers->level->name, 0, "%s", fault);
    code_state(&coder, movers, play, movers);
    if (own_size) memcpy(own, coder.in + coder.at, own_size);
    CLV_EACH (const clv_actor, actor, movers->actors) {
        const clv_pose pose = clv_pose_of_stance(actor->stance);
        if (clv_body_enable(movers->world, actor->body, clv_actor_is_there(actor)))
            clv_body_move(movers->world, actor->body, &pose, NULL);
    }
    for (uint32_t i = 0; i < play->visitor_count; i++) clv_place_visitor(movers, &play->visitors[i]);
    return true;
}
