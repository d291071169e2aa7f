/* Direct light, a tile at a time. Dirt and soft suns already take many rays for a luxel, so each of
 * their rays leaves from another subsample, and supersampling adds none. */
#ifndef CLV_BAKE_DIRECT_H
#define CLV_BAKE_DIRECT_H

#include "light/bake/buffer.h"

/* Lays a face's buffer out, measures its dirt, and adds the lamps and suns. */
void CLV_WIDE(clv_add_direct_light)(clv_light_worker *worker, uint32_t face, clv_light_buffer *buffer);

#endif
