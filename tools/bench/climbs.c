/* Walkers who hold forward up a course, and must arrive. */
#include "bench/course.h"

#include <stdio.h>

enum { WALKERS_EACH_COURSE = 4, MAX_SHOWN = 5 };

/* Seconds. A walker that gains less than a unit in this time has stopped. */
#define PATIENCE 0.5

typedef enum { ARRIVED, STOPPED_SHORT, WENT_TOO_HIGH, ENDED_IN_SOLID, OUTCOMES } climb_outcome;

typedef struct {
    const course *way;
    clv_move_options options;
    double rate, heading;
    clv_player player;
} climb;

/* Quake's player, a person, or any size. */
static clv_move_options draw_walker(uint64_t *seed) {
    clv_move_options options = clv_move_defaults();
    const double kind = draw_number(seed, 0, 3);
    if (kind < 1) return options;
    const float half = kind < 2 ? 7 : (float)draw_number(seed, 4, 24);
    options.box = (clv_box){{-half, -half, -24}, {half, half, 31}};
    options.step_height = kind < 2 ? 9.6f : (float)draw_number(seed, 8, 24);
    options.walk_speed = kind < 2 ? 128 : (float)draw_number(seed, 100, 600);
    return options;
}

/* Now and then it stops, and so starts from rest on whatever it has come to. */
static climb_outcome hold_forward(uint64_t *seed, climb *run) {
    const clv_surroundings surroundings = clv_world_surroundings(run->way->world);
    const clv_sincos turn = clv_sincos_of(run->way->pose.angles.y + run->heading);
    const clv_move_input forward = {.x = (float)turn.cosine, .y = (float)turn.sine};
    double farthest = -INFINITY;
    for (double waited = 0; waited < PATIENCE;) {
        const double x = clv_pose_local(&run->way->pose, run->player.origin).x;
        waited += 1 / run->rate;
        if (x > farthest + 1) {
            farthest = x, waited = 0;
            if (draw_number(seed, 0, 1) < 0.05) {
                run->player.velocity = (clv_vec3){0};
                clv_player_move(&run->player, &(clv_move_input){0}, (float)(1 / run->rate), &run->options,
                                &surroundings);
            }
        }
        clv_player_move(&run->player, &forward, (float)(1 / run->rate), &run->options, &surroundings);
        if (run->player.crushed) return ENDED_IN_SOLID;
        if (x > run->way->barrier) return WENT_TOO_HIGH;
    }
    const clv_vec3 end = clv_pose_local(&run->way->pose, run->player.origin);
    return end.x > run->way->length && end.z > run->way->height ? ARRIVED : STOPPED_SHORT;
}

static void show(const climb *run, uint32_t number, climb_outcome outcome) {
    static const char *const faults[] = {NULL, "stops short", "climbs too high a ledge", "ends inside solid"};
    const clv_vec3 at = clv_pose_local(&run->way->pose, run->player.origin);
    printf(
        "course %u, of %s: a %s %g wide, heading %.0f degrees off at %.0f ticks a second, %s at (%g %g %g)\n",
        number, run->way->is_mesh ? "triangles" : "brushes", run->options.capsule ? "capsule" : "box",
        2 * run->options.box.max.x, run->heading, run->rate, faults[outcome], at.x, at.y, at.z);
}

bool walk_courses(uint64_t seed, uint32_t count) {
    uint32_t outcomes[OUTCOMES] = {0}, shown = 0;
    for (uint32_t number = 0; number < count; number++) {
        uint64_t own = seed << 32 | number;
        draw_number(&own, 0, 1); /* the first of near seeds are alike */
        course way;
        climb run = {&way, draw_walker(&own), .rate = 0};
        const bool is_built = build_course(&own, &run.options, &way);
        for (uint32_t i = 0; is_built && i < WALKERS_EACH_COURSE; i++) {
            run.options.capsule = i % 2;
            run.rate = 10 * pow(400, draw_number(&own, 0, 1));
            run.heading = i < 2 ? 0 : draw_number(&own, -65, 65);
            run.player = (clv_player){
                .origin = clv_pose_point(&way.pose, (clv_vec3){(float)draw_number(&own, -60, -35), 0, 25})};
            const climb_outcome outcome = hold_forward(&own, &run);
            outcomes[outcome]++;
            if (outcome != ARRIVED && shown++ < MAX_SHOWN) show(&run, number, outcome);
        }
        free_course(&way);
        if (!is_built) return false;
    }
    printf("%u courses: %u walkers arrived, %u stopped short, %u went too high, %u in solid\n", count,
           outcomes[ARRIVED], outcomes[STOPPED_SHORT], outcomes[WENT_TOO_HIGH], outcomes[ENDED_IN_SOLID]);
    return !shown;
}
