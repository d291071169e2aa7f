/* Quake 3's format: IBSP 46. */
#ifndef CLV_QUAKE3_QUAKE3_H
#define CLV_QUAKE3_QUAKE3_H

#include "formats/common/format.h"

extern const clv_format clv_quake3_format;

#endif
