#include "bullet.h"

#include <cleave/shapes.h>

#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

static btVector3 vector_of(clv_vec3 v) {
    return {v.x, v.y, v.z};
}

static btTransform placed_at(clv_vec3 point) {
    return btTransform(btMatrix3x3::getIdentity(), vector_of(point));
}

struct bullet_level {
    btTriangleMesh triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject object;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
    std::vector<clv_sweep> sweeps;
    std::vector<btBoxShape> boxes;
    std::vector<btCapsuleShapeZ> capsules;
    std::vector<btMatrix3x3> turns; /* of the capsules */
};

bullet_level *bullet_level_create(const clv_level *level, const clv_sweep *sweeps, uint32_t count) {
    auto *made = new bullet_level;
    const clv_model_info world = clv_level_model(level, 0);
    for (uint32_t face = world.first_face; face < world.first_face + world.face_count; face++) {
        const clv_face_info info = clv_level_face(level, face);
        if (clv_level_texture(level, info.texture).surface == CLV_SURFACE_LIQUID) continue;
        std::vector<clv_corner> corners(info.corner_count);
        clv_face_corners(level, face, corners.data());
        for (size_t i = 2; i < corners.size(); i++) {
            const btVector3 a = vector_of(corners[0].position), b = vector_of(corners[i - 1].position),
                            c = vector_of(corners[i].position);
            if ((b - a).cross(c - a).length2() > 0) made->triangles.addTriangle(a, b, c);
        }
    }
    made->shape = std::make_unique<btBvhTriangleMeshShape>(&made->triangles, true);
    made->object.setCollisionShape(made->shape.get());
    made->world.addCollisionObject(&made->object);
    made->sweeps.assign(sweeps, sweeps + count);
    made->boxes.reserve(count);
    made->capsules.reserve(count);
    for (const clv_sweep &sweep : made->sweeps) {
        if (!sweep.volume) {
            made->boxes.emplace_back(vector_of(sweep.box.max));
            continue;
        }
        const btVector3 arm = vector_of(sweep.volume->capsule.ends[1]);
        made->capsules.emplace_back(sweep.volume->capsule.radius, 2 * arm.length());
        made->turns.emplace_back(shortestArcQuat({0, 0, 1}, arm.normalized()));
    }
    return made;
}

void bullet_level_free(bullet_level *level) {
    delete level;
}

uint32_t bullet_sweep(bullet_level *level, uint32_t first, uint32_t end) {
    uint32_t hits = 0;
    for (uint32_t i = first; i < end; i++) {
        const clv_sweep &sweep = level->sweeps[i];
        btCollisionWorld::ClosestConvexResultCallback nearest(vector_of(sweep.from), vector_of(sweep.to));
        if (sweep.volume)
            level->world.convexSweepTest(&level->capsules[i],
                                         btTransform(level->turns[i], vector_of(sweep.from)),
                                         btTransform(level->turns[i], vector_of(sweep.to)), nearest);
        else
            level->world.convexSweepTest(&level->boxes[i], placed_at(sweep.from), placed_at(sweep.to),
                                         nearest);
        hits += nearest.hasHit();
    }
    return hits;
}

struct bullet_crowd {
    btDbvtBroadphase broad_phase;
    std::vector<btBroadphaseProxy *> proxies;
};

bullet_crowd *bullet_crowd_create(const clv_box *boxes, uint32_t count) {
    auto *made = new bullet_crowd;
    for (uint32_t i = 0; i < count; i++)
        made->proxies.push_back(made->broad_phase.createProxy(
            vector_of(boxes[i].min), vector_of(boxes[i].max), BOX_SHAPE_PROXYTYPE, nullptr, 1, -1, nullptr));
    made->broad_phase.optimize();
    return made;
}

/* Destroying a proxy searches every pair, so they are simply released after the broad phase. */
void bullet_crowd_free(bullet_crowd *crowd) {
    const std::vector<btBroadphaseProxy *> proxies = std::move(crowd->proxies);
    delete crowd;
    for (btBroadphaseProxy *proxy : proxies) btAlignedFree(proxy);
}

size_t bullet_crowd_step(bullet_crowd *crowd, const clv_box *boxes) {
    for (size_t i = 0; i < crowd->proxies.size(); i++)
        crowd->broad_phase.setAabb(crowd->proxies[i], vector_of(boxes[i].min), vector_of(boxes[i].max),
                                   nullptr);
    crowd->broad_phase.calculateOverlappingPairs(nullptr);
    return static_cast<size_t>(crowd->broad_phase.getOverlappingPairCache()->getNumOverlappingPairs());
}
