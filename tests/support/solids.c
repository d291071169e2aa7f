#include "support/solids.h"

#include "support/files.h"

blob blob_of_shape(const shape *solid) {
    blob made = {.count = solid->corner_count};
    memcpy(made.points, solid->corners, sizeof solid->corners);
    return made;
}

/* Every point where three of its planes meet and that is behind the rest. */
static blob blob_of_dop(const clv_volume *volume) {
    static const int ways[13][3] = {{1, 0, 0},  {0, 1, 0},   {0, 0, 1}, {1, 1, 1},  {1, 1, -1},
                                    {1, -1, 1}, {1, -1, -1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1},
                                    {1, 0, -1}, {0, 1, 1},   {0, 1, -1}};
    clv_plane planes[26];
    int count = 0;
    for (int i = 0; i < 13; i++) {
        if (i >= 3 && volume->kind == (i < 7 ? CLV_DOP18 : CLV_DOP14)) continue;
        planes[count++] = (clv_plane){V(ways[i][0], ways[i][1], ways[i][2]), volume->dop.max[i]};
        planes[count++] = clv_flip((clv_plane){V(ways[i][0], ways[i][1], ways[i][2]), volume->dop.min[i]});
    }
    blob made = {.count = 0};
    for (const clv_plane *a = planes; a < planes + count; a++) {
        for (const clv_plane *b = planes; b < a; b++) {
            for (const clv_plane *c = planes; c < b; c++) {
                const double volume3 = clv_dot(a->normal, clv_cross(b->normal, c->normal));
                if (volume3 == 0) continue;
                clv_vec point = clv_scale(clv_cross(b->normal, c->normal), a->dist / volume3);
                point = clv_along(point, clv_cross(c->normal, a->normal), b->dist / volume3);
                point = clv_along(point, clv_cross(a->normal, b->normal), c->dist / volume3);
                bool is_new = true;
                for (int i = 0; i < count && is_new; i++) is_new = clv_height(&planes[i], point) < 1e-7;
                for (int i = 0; i < made.count && is_new; i++)
                    is_new = !clv_near(made.points[i], point, 1e-6);
                if (is_new) made.points[made.count++] = point;
            }
        }
    }
    return made;
}

blob blob_of_volume(const clv_volume *volume) {
    if (volume->kind == CLV_CAPSULE)
        return (blob){{clv_widen(volume->capsule.ends[0]), clv_widen(volume->capsule.ends[1])},
                      2,
                      volume->capsule.radius};
    if (volume->kind == CLV_CONVEX_HULL) {
        clv_vec3 corners[64];
        blob hull = {.count = (int)clv_convex_hull_corners(volume->convex.hull, corners, 64)};
        assert_in_range(hull.count, 4, 64);
        for (int i = 0; i < hull.count; i++) hull.points[i] = clv_widen(corners[i]);
        return blob_posed(hull, &volume->convex.pose);
    }
    if (volume->kind >= CLV_DOP14) return blob_of_dop(volume);
    if (volume->kind == CLV_SPHERE)
        return (blob){{clv_widen(volume->sphere.centre)}, 1, volume->sphere.radius};
    shape box = box_shape(clv_widen(volume->box.min), clv_widen(volume->box.max));
    if (volume->kind == CLV_ORIENTED_BOX) {
        const clv_oriented_box *turned = &volume->oriented;
        const frame axes = {
            {clv_widen(turned->axes[0]), clv_widen(turned->axes[1]), clv_widen(turned->axes[2])},
            clv_widen(turned->centre)};
        box =
            shape_in_frame(&axes, box_shape(clv_scale(clv_widen(turned->half), -1), clv_widen(turned->half)));
    }
    return blob_of_shape(&box);
}

blob blob_of_sweep(const clv_sweep *sweep) {
    if (sweep->volume) return blob_moved(blob_of_volume(sweep->volume), clv_widen(sweep->from));
    const clv_volume volume = sweep->radius > 0 ? (clv_volume){CLV_SPHERE, .sphere.radius = sweep->radius}
                                                : (clv_volume){CLV_AABB, .box = sweep->box};
    return blob_moved(blob_of_volume(&volume), clv_widen(sweep->from));
}

blob blob_moved(blob solid, clv_vec by) {
    for (int i = 0; i < solid.count; i++) solid.points[i] = clv_add(solid.points[i], by);
    return solid;
}

static void turn(clv_vec *point, int from, int toward, double degrees) {
    const double a = point->at[from], b = point->at[toward], radians = degrees * M_PI / 180;
    point->at[from] = a * cos(radians) - b * sin(radians);
    point->at[toward] = a * sin(radians) + b * cos(radians);
}

blob blob_posed(blob solid, const clv_pose *pose) {
    for (int i = 0; i < solid.count; i++) {
        turn(&solid.points[i], 1, 2, pose->angles.z);
        turn(&solid.points[i], 2, 0, pose->angles.x);
        turn(&solid.points[i], 0, 1, pose->angles.y);
    }
    return blob_moved(solid, clv_widen(pose->origin));
}

static clv_vec farthest(const blob *solid, clv_vec way) {
    clv_vec best = solid->points[0];
    for (int i = 1; i < solid->count; i++)
        if (clv_dot(solid->points[i], way) > clv_dot(best, way)) best = solid->points[i];
    return best;
}

double blob_depth_along(const blob *a, const blob *b, clv_vec way) {
    return clv_dot(way, clv_sub(farthest(b, way), farthest(a, clv_scale(way, -1)))) + a->radius + b->radius;
}

/* The origin's projection on the flat through one to four points. False unless it is among them. */
static bool projects_inside(const clv_vec *points, int count, clv_vec *foot) {
    clv_vec arms[3] = {V(0, 0, 0), V(0, 0, 0), V(0, 0, 0)};
    for (int i = 1; i < count; i++) arms[i - 1] = clv_sub(points[i], points[0]);
    if (count < 2) arms[0] = clv_axis(0);
    if (count < 3) arms[1] = clv_cross(arms[0], clv_axis((clv_major_axis(arms[0]) + 1) % 3));
    if (count < 4) arms[2] = clv_cross(arms[0], arms[1]);
    const double volume = clv_dot(arms[0], clv_cross(arms[1], arms[2]));
    if (fabs(volume) <= 1e-12 * clv_length(arms[0]) * clv_length(arms[1]) * clv_length(arms[2])) return false;
    double total = 0;
    *foot = points[0];
    for (int i = 0; i < count - 1; i++) {
        const double weight = -clv_dot(points[0], clv_cross(arms[(i + 1) % 3], arms[(i + 2) % 3])) / volume;
        if (weight < 0) return false;
        total += weight;
        *foot = clv_along(*foot, arms[i], weight);
    }
    return total <= 1;
}

/* The shortest vector from the hull of `b`'s points to the hull of `a`'s. */
static clv_vec shortest_between(const blob *a, const blob *b) {
    clv_vec simplex[4] = {clv_sub(a->points[0], b->points[0])}, nearest = simplex[0];
    for (int count = 1; count < 4 && clv_length(nearest) > 1e-9;) {
        simplex[count++] = clv_sub(farthest(a, clv_scale(nearest, -1)), farthest(b, nearest));
        clv_vec kept[4];
        int kept_count = 0;
        for (int subset = 1 << (count - 1); subset < 1 << count; subset++) {
            clv_vec some[4], foot;
            int size = 0;
            for (int i = 0; i < count; i++)
                if (subset >> i & 1) some[size++] = simplex[i];
            if (!projects_inside(some, size, &foot) || clv_length(foot) >= clv_length(nearest) - 1e-12)
                continue;
            nearest = foot;
            kept_count = size;
            memcpy(kept, some, (size_t)size * sizeof *some);
        }
        if (!kept_count) break;
        memcpy(simplex, kept, (size_t)kept_count * sizeof *kept);
        count = kept_count;
    }
    return clv_length(nearest) > 1e-8 ? nearest : V(0, 0, 0);
}

double blob_gap(const blob *a, const blob *b) {
    return clv_length(shortest_between(a, b)) - a->radius - b->radius;
}

double blob_first_within(const blob *a, clv_vec motion, const blob *b, double margin) {
    for (double time = 0; time <= 1;) {
        const blob now = blob_moved(*a, clv_scale(motion, time));
        const clv_vec apart = shortest_between(&now, b);
        const double room = clv_length(apart) - a->radius - b->radius - margin;
        if (room < 1e-6) return time;
        if (clv_dot(apart, motion) >= 0) break;
        time -= room / clv_dot(clv_unit(apart), motion);
    }
    return 2;
}

clv_pose random_pose(uint64_t *seed, double spread) {
    const clv_vec origin = random_point(seed, V(-spread, -spread, -spread), V(spread, spread, spread));
    return (clv_pose){clv_narrow(origin),
                      clv_narrow(random_point(seed, V(-180, -180, -180), V(180, 180, 180)))};
}

clv_volume random_volume(uint64_t *seed, clv_volume_kind kind, clv_vec centre, double size) {
    const frame axes = random_frame(seed, centre);
    clv_vec3 points[7];
    for (int i = 0; i < 7; i++)
        points[i] = clv_narrow(
            in_frame(&axes, random_point(seed, V(-size, -size / 2, -size / 3), V(size, size / 2, size / 3))));
    if (kind != CLV_CONVEX_HULL) return clv_volume_fit(kind, points, 7);
    enum { KEPT = 4 };
    static clv_convex_hull *hulls[KEPT];
    static size_t made;
    clv_convex_hull **hull = &hulls[made++ % KEPT];
    const clv_pose pose = {clv_narrow(centre), random_pose(seed, 1).angles};
    for (int i = 0; i < 7; i++) points[i] = clv_pose_local(&pose, points[i]);
    clv_convex_hull_free(*hull);
    *hull = clv_convex_hull_create(points, 7, NULL);
    assert_non_null(*hull);
    return (clv_volume){kind, .convex = {*hull, pose}};
}

int check_hit(const clv_hit *hit, const blob *moving, clv_vec motion, const blob *solids, int count,
              double gap) {
    /* Planes that are each moved out by a skin meet farther out than that at a sharp corner. */
    const double slack = 8 * gap + 2e-3;
    double touches = 2, starts = INFINITY;
    for (int i = 0; i < count; i++) {
        touches = fmin(touches, blob_first_within(moving, motion, &solids[i], 0));
        starts = fmin(starts, blob_gap(moving, &solids[i]));
    }
    if (starts <= 1e-6) return -1;
    assert_false(hit->start_solid);
    if (hit->fraction > touches + 1e-4)
        fail_msg("it went to %g, past a touch at %g (radius %g, from %g away)", hit->fraction, touches,
                 moving->radius, starts);
    if (hit->fraction == 1 || starts < slack) return -1;
    const clv_vec normal = clv_widen(hit->normal);
    const double approach = -clv_dot(normal, motion);
    assert_near(clv_length(normal), 1, 1e-5);
    assert_true(approach > 0);
    if (approach < 0.1 * clv_length(motion)) return -1; /* a graze, which the gap moves a long way */
    const blob there = blob_moved(*moving, clv_scale(motion, hit->fraction + gap / approach));
    const blob point = {{clv_widen(hit->point)}, 1, 0};
    assert_near(blob_gap(&point, &there), 0, slack);
    for (int i = 0; i < count; i++)
        if (blob_gap(&point, &solids[i]) < slack &&
            fabs(blob_depth_along(&there, &solids[i], normal)) < gap + 2e-3)
            return i;
    fail_msg("nothing has that point and that normal, at %g", hit->fraction);
    return -1;
}

clv_sweep random_sweep(uint64_t *seed, int turn_number, clv_vec low, clv_vec high) {
    clv_sweep sweep = {.from = clv_narrow(random_point(seed, low, high)), .mask = CLV_BLOCKS_PLAYER};
    sweep.to = clv_narrow(random_point(seed, low, high));
    if (turn_number % 3 == 1) sweep.radius = (float)uniform(seed, 1, 20);
    if (turn_number % 3 == 2) {
        sweep.box.min = clv_narrow(random_point(seed, V(-20, -20, -20), V(-1, -1, -1)));
        sweep.box.max = clv_narrow(random_point(seed, V(1, 1, 1), V(20, 20, 20)));
    }
    return sweep;
}

/* A copy that is a little smaller, so that what merely touched no longer does. */
static blob shrunk(blob solid) {
    const clv_bounds bounds = clv_bounds_of(solid.points, (uint32_t)solid.count);
    const clv_vec half = clv_scale(clv_bounds_size(&bounds), 0.5);
    clv_vec middle = V(0, 0, 0);
    for (int i = 0; i < solid.count; i++) middle = clv_along(middle, solid.points[i], 1.0 / solid.count);
    for (int i = 0; i < solid.count && solid.count > 1 && solid.radius == 0; i++) {
        const clv_vec arm = clv_sub(solid.points[i], middle);
        const bool is_box = solid.count == 8 && clv_near(clv_abs(arm), half, 1e-9);
        for (int axis = 0; axis < 3; axis++)
            solid.points[i].at[axis] -= is_box ? copysign(0.01, arm.at[axis]) : 0.005 * arm.at[axis];
    }
    solid.radius = fmax(solid.radius - 0.01, 0);
    return solid;
}

static bool is_clear(blob solid, clv_vec by, const blob *solids, int count) {
    solid = blob_moved(solid, by);
    for (int i = 0; i < count; i++)
        if (blob_gap(&solid, &solids[i]) <= 0) return false;
    return true;
}

void check_way_out(const clv_overlap *way, const blob *stuck, const blob *solids, int count, uint64_t *seed) {
    const clv_vec direction = clv_widen(way->direction);
    const bool is_point =
        stuck->radius == 0 && clv_near(stuck->points[0], stuck->points[stuck->count - 1], 0);
    assert_false(is_clear(*stuck, V(0, 0, 0), solids, count));
    assert_near(clv_length(direction), 1, 1e-5);
    /* A point cannot be shrunk, so some point beside it must be clear. */
    clv_vec aside = V(0, 0, 0);
    for (int tries = 0; !is_clear(shrunk(*stuck), clv_along(aside, direction, way->depth), solids, count);
         tries++) {
        if (!is_point || tries == 500)
            fail_msg("%g is no way out, for a radius of %g", way->depth, stuck->radius);
        aside = clv_scale(random_direction(seed), 0.03);
    }
    bool some_are_round = stuck->radius > 0;
    for (int i = 0; i < count; i++) some_are_round |= solids[i].radius > 0;
    for (int i = 0; i < 30; i++) {
        const clv_vec other = clv_unit(clv_along(direction, random_direction(seed), i % 2 ? 0.2 : 9));
        const double shorter = way->depth * (some_are_round ? 0.95 : 1) - 0.01;
        if (is_clear(*stuck, clv_scale(other, fmax(shorter, 0)), solids, count))
            fail_msg("there is a shorter way out than %g, for a radius of %g", way->depth, stuck->radius);
    }
}

map *clutter(uint64_t *seed, shape shapes[CLUTTER_SHAPES], bool with_clip) {
    map *source = map_with_room();
    room_shapes(V(-256, -256, 0), V(256, 256, 256), shapes);
    for (int i = 6; i < CLUTTER_SHAPES; i++) {
        const clv_vec half = random_point(seed, V(1, 4, 4), V(50, 40, 30));
        clv_vec corners[4];
        for (int j = 0; j < 4; j++) corners[j] = random_point(seed, V(-50, -50, -50), V(50, 50, 50));
        const shape kinds[] = {box_shape(clv_scale(half, -1), half), ramp_shape(clv_scale(half, -1), half),
                               spike_shape(corners)};
        const frame turn = random_frame(seed, random_point(seed, V(-90, -90, 0), V(250, 250, 250)));
        shapes[i] = shape_in_frame(&turn, kinds[i % 3]);
        if (i == 20) add_entity(source, "func_detail");
        add_shape(source, shapes[i], with_clip && i % 5 == 0 ? "clip" : "rock");
    }
    compile_room(source);
    return source;
}

clv_level *loaded_clutter(uint64_t *seed, blob solids[CLUTTER_SHAPES], bool is_own) {
    shape shapes[CLUTTER_SHAPES];
    map *source = clutter(seed, shapes, is_own);
    assert_int_equal(source->level->collision.brushes.count, CLUTTER_SHAPES); /* none was too thin to keep */
    for (int i = 0; i < CLUTTER_SHAPES; i++) solids[i] = blob_of_shape(&shapes[i]);
    clv_level *level = load_bytes(is_own ? saved_bytes(source->level) : without_bspx(source->level));
    map_free(source);
    return level;
}
