/* Quake 2's IBSP 38, and QBSP, its variant with higher limits. */
#ifndef CLV_QUAKE2_QUAKE2_H
#define CLV_QUAKE2_QUAKE2_H

#include "formats/common/format.h"

extern const clv_format clv_quake2_format;

#endif
