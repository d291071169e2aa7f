/* Many visitors among a small room's movers, with a log of their events. */
#ifndef TEST_CROWDS_H
#define TEST_CROWDS_H

#include "support/tours.h"

enum { MOST_VISITORS = 24, MOST_EVENTS = 1 << 14 };

typedef struct {
    clv_world *world;
    clv_movers *movers;
    clv_play play; /* whose events pile up until forget_events */
    clv_visitor visitors[MOST_VISITORS];
    clv_move_options options;
    clv_move_input inputs[MOST_VISITORS];
    clv_event events[MOST_EVENTS];
} crowd;

/* `spare_bodies` come first in its world, far away, and so change every later handle. */
crowd *crowd_new(const clv_level *level, uint32_t spare_bodies);
void crowd_free(crowd *all);

/* Returns its index. With a body it is in the others' way. */
uint32_t add_visitor(crowd *all, clv_role role, clv_vec3 origin, bool has_body);

void play_for(crowd *all, double seconds);
void forget_events(crowd *all);

uint32_t count_events(const crowd *all, clv_event_kind kind, uint32_t entity);

/* The first, which must be there. */
clv_event find_event(const crowd *all, clv_event_kind kind, uint32_t entity);

#endif
