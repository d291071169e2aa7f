/* Half-Life's four tools run one after another, and Hammer runs each whether or not the last one failed. So
 * they talk through files beside the level: NAME.log has what all said, and NAME.err stops the later ones. */
#ifndef CLEAVE_COMPAT_HALF_LIFE_CHAIN_H
#define CLEAVE_COMPAT_HALF_LIFE_CHAIN_H

#include "cli/compat/request.h"

/* The level's name with another extension. Where memory runs out it is "", and the arena says so. */
const char *beside_level(compat_request *asked, const char *extension);

/* Does one tool's work, unless an earlier tool has failed. Returns the exit status. */
int run_in_chain(compat_request *asked, compat_work *work);

/* Writes the trail of NAME.pts as the segments of a NAME.lin, which Hammer and J.A.C.K. load. */
bool write_line_file(compat_request *asked, clv_error *error);

#endif
