/* Going to what is wrong with a map: its leak, and each of its warnings. */
#ifndef CLEAVE_SESSION_FAULTS_H
#define CLEAVE_SESSION_FAULTS_H

#include "walk/session/session.h"

/* Each takes an action's argument. The second goes so many warnings on, or back. */
void go_to_leak(session *walk, int32_t unused);
void step_warnings(session *walk, int32_t steps);

/* The one that the user has gone to, or NULL. */
const kept_warning *current_warning(const session *walk);

#endif
