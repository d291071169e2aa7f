/* Quake's BSP29, and BSP2, its variant with higher limits. */
#ifndef CLV_QUAKE_QUAKE_H
#define CLV_QUAKE_QUAKE_H

#include "formats/common/format.h"

extern const clv_format clv_quake_format;

#endif
