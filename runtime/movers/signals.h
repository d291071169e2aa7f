/* What sets actors off: a visitor's touch, another actor, or a hand. */
#ifndef CLV_MOVERS_SIGNALS_H
#define CLV_MOVERS_SIGNALS_H

#include "movers/actor.h"

/* One tick's visitor, and what has happened to it so far. */
typedef struct {
    const clv_movers *movers;
    clv_rider visitor; /* may be all zero */
    double seconds;
    clv_mover_events events;
} clv_visit;

/* Sets off whatever the visitor is in the field of. */
void clv_touch_actors(clv_visit *visit);

/* For an actor whose time to fire has come. */
void clv_call_targets(clv_visit *visit, clv_actor *actor);

/* False where there is nothing to work. */
bool clv_work_by_hand(const clv_movers *movers, clv_actor *actor);

#endif
