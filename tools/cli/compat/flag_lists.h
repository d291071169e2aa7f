/* Every flag of ericw-tools 0.18.1 and 2.0, and of ZHLT, VHLT and SDHLT, by what Cleave does with it. */
#ifndef CLEAVE_COMPAT_FLAG_LISTS_H
#define CLEAVE_COMPAT_FLAG_LISTS_H

#include "cli/compat/compat_flags.h"

extern const compat_flags qbsp_flags, vis_flags, light_flags;
extern const compat_flags hlcsg_flags, hlbsp_flags, hlvis_flags, hlrad_flags;

#endif
