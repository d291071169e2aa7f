/* What sets actors off: a visitor's touch, another actor, or a hand. */
#ifndef CLV_MOVERS_SIGNALS_H
#define CLV_MOVERS_SIGNALS_H

#include "movers/visit.h"

/* Reports what the visitors have entered and left, and sets off whatever they are in the field of. */
void clv_touch_actors(clv_visit *visit);

/* For an actor whose time to fire has come. */
void clv_call_targets(clv_visit *visit, clv_actor *actor);

/* Calls the actors of a name, and returns how many entities those are. `caller` is NULL for the game. */
uint32_t clv_call_named(clv_visit *visit, const char *name, const clv_actor *caller, uint32_t visitor);

/* `killer` is an entity, or CLV_NONE. */
void clv_remove_actor(clv_visit *visit, clv_actor *actor, uint32_t killer);

/* False where there is nothing to work. `from` is where the visitor stands, or NULL. */
bool clv_work_by_hand(clv_visit *visit, clv_actor *actor, const clv_vec3 *from);

#endif
