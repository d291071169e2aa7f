/* What a mover does to those who stand on it or are in its way. */
#ifndef CLV_MOVERS_RIDERS_H
#define CLV_MOVERS_RIDERS_H

#include "movers/visit.h"

/* Moves an actor's body from its stance to another, with its riders. False, with nothing moved, where that
 * would crush a player or a monster. `is_last` unless it moves again in this step. */
bool clv_move_with_riders(clv_visit *visit, const clv_actor *actor, clv_stance to, bool is_last);

/* How many equal moves a turn must be made in. In one long one, a thin blade would come out behind a visitor.
 */
uint32_t clv_parts_of_turn(const clv_visit *visit, const clv_actor *actor, double degrees);

#endif
