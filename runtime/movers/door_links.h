/* Gathers the doors that move as one into rings: those that touch, or those of a team, as the game has it. */
#ifndef CLV_MOVERS_DOOR_LINKS_H
#define CLV_MOVERS_DOOR_LINKS_H

#include "movers/actor.h"

/* Takes the doors whose next_door is CLV_NONE. False where memory runs out. */
bool clv_link_doors(clv_movers *movers);

#endif
