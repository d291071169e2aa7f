/* Moves doors, buttons, lifts, trains and what spins, with their riders. */
#ifndef CLV_MOVERS_MOTION_H
#define CLV_MOVERS_MOTION_H

#include "movers/visit.h"

/* Sends it out along its stops, or back. */
void clv_actor_send(clv_actor *actor, bool outward);

/* Sends a train to a corner, or stops it at CLV_NONE. */
void clv_train_send(const clv_movers *movers, clv_actor *train, uint32_t corner);

/* Puts a train on the first corner of its path. */
void clv_train_place(const clv_movers *movers, clv_actor *train);

clv_stance clv_cycle_stance(const clv_cycle *cycle);

/* One tick of an actor that has a route or a cycle. All are prepared, which sets their strides, before any
 * advances. */
void clv_actor_prepare(const clv_visit *visit, clv_actor *actor);
void clv_actor_advance(clv_visit *visit, clv_actor *actor);

#endif
