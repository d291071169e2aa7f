/* The baseline, behind C functions. A build without Bullet has none, and reports no times for it. */
#ifndef CLEAVE_BENCH_BULLET_H
#define CLEAVE_BENCH_BULLET_H

#include <cleave/collide.h>

CLV_BEGIN_API

typedef struct bullet_level bullet_level;

/* The world's faces as one btBvhTriangleMeshShape, and a btBoxShape or a btCapsuleShapeZ for each sweep. All
 * must be of one kind, and about their moving points. */
bullet_level *bullet_level_create(const clv_level *level, const clv_sweep *sweeps, uint32_t count);
void bullet_level_free(bullet_level *level);

/* Makes some of the sweeps with convexSweepTest, and returns how many hit. */
uint32_t bullet_sweep(bullet_level *level, uint32_t first, uint32_t end);

typedef struct bullet_crowd bullet_crowd;

/* A btDbvtBroadphase with a proxy for each box. */
bullet_crowd *bullet_crowd_create(const clv_box *boxes, uint32_t count);
void bullet_crowd_free(bullet_crowd *crowd);

/* Moves every proxy, and returns how many pairs the broad phase then has. */
size_t bullet_crowd_step(bullet_crowd *crowd, const clv_box *boxes);

CLV_END_API

#endif
