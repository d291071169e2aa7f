/* Random players, checked at every tick. The checks read the drawn tree, the brushes and the curves for
 * themselves, so that a fault in the sweeps cannot hide. */
#include "bench/course.h"
#include "geometry/box_index.h"

#include <stdio.h>

#define FASTEST 100000.0

enum { TICKS_EACH_PLAYER = 1500, MAX_SHOWN = 5 };

typedef enum { IN_SOLID, OUTSIDE, THROUGH_WALL, STUCK, FAULT_KINDS } fault;

typedef struct {
    const clv_level *level;
    clv_box_index brushes, curves; /* of all the level's, and not the index that sweeps use */
    uint64_t seed;
    uint32_t tick, faults[FAULT_KINDS], retreats;
    double travelled;

    clv_move_options options;
    float seconds;
    clv_player player;
    clv_vec back; /* the horizontal direction that it last came from */
} soak;

static void report(soak *run, fault kind) {
    static const char *const faults[] = {"ends inside solid", "has left the level", "went through a wall",
                                         "is stuck"};
    const clv_vec3 at = run->player.origin;
    const clv_box box = clv_player_box(&run->player, &run->options);
    if (run->faults[kind]++ < MAX_SHOWN)
        printf("tick %u: the player %s at (%.9g %.9g %.9g), with the box %g,%g,%g,%g,%g,%g\n", run->tick,
               faults[kind], at.x, at.y, at.z, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y,
               box.max.z);
}

/* The clip hull that is for a box of this size, or 0. Another compiler's clip brushes are only there, and it
 * may have left out some of what is drawn. */
static uint32_t hull_of(const clv_level *level, const clv_bounds *box) {
    for (uint32_t hull = 1; level->collision_derived && level->clip_nodes.count && hull < level->hulls->count;
         hull++)
        if (clv_near(clv_bounds_size(box), clv_bounds_size(&level->hulls->boxes[hull]), CLV_TOUCHING))
            return hull;
    return 0;
}

/* Solid on both sides of every plane that is within `depth`. */
static bool is_in_hull(const clv_level *level, int32_t at, clv_vec point, double depth) {
    if (at < 0) return at == CLV_HULL_SOLID;
    const clv_clip_node *node = &level->clip_nodes.at[at];
    const clv_plane plane = clv_node_plane(level, node->plane);
    const double height = clv_height(&plane, point);
    return (height < -depth || is_in_hull(level, node->children[0], point, depth)) &&
           (height > depth || is_in_hull(level, node->children[1], point, depth));
}

static bool crosses_solid(const clv_level *level, uint32_t hull, int32_t at, clv_vec from, clv_vec to) {
    while (at >= 0) {
        const int32_t *children = hull ? level->clip_nodes.at[at].children : level->nodes.at[at].children;
        const clv_plane plane =
            clv_node_plane(level, hull ? level->clip_nodes.at[at].plane : level->nodes.at[at].plane);
        const double first = clv_height(&plane, from), last = clv_height(&plane, to);
        if ((first < 0) != (last < 0)) {
            const clv_vec middle = clv_lerp(from, to, first / (first - last));
            if (crosses_solid(level, hull, children[first < 0], from, middle)) return true;
            from = middle;
        }
        at = children[last < 0];
    }
    if (!hull) return level->leaves.at[~at].contents & CLV_BLOCKS_SIGHT;
    /* The origin may run along a hull's wall. */
    return at == CLV_HULL_SOLID &&
           is_in_hull(level, level->models.at[0].roots[hull], clv_lerp(from, to, 0.5), CLV_TOUCHING);
}

/* The point that stands for a box in its hull. */
static clv_vec point_in_hull(const clv_level *level, uint32_t hull, const clv_bounds *box) {
    return hull ? clv_sub(clv_bounds_centre(box), clv_bounds_centre(&level->hulls->boxes[hull]))
                : clv_bounds_centre(box);
}

static bool pierces(const clv_triangle *triangle, clv_vec from, clv_vec to) {
    clv_vec corners[3];
    for (uint32_t i = 0; i < 3; i++) corners[i] = clv_sub(clv_widen(triangle->corners[i]), from);
    const clv_vec way = clv_sub(to, from),
                  normal = clv_cross(clv_sub(corners[1], corners[0]), clv_sub(corners[2], corners[0]));
    const double share = clv_dot(normal, corners[0]) / clv_dot(normal, way);
    bool within = share > 0 && share < 1;
    for (uint32_t i = 0; i < 3; i++)
        within &= clv_dot(clv_cross(corners[i], corners[(i + 1) % 3]), way) * clv_dot(normal, way) > 0;
    return within;
}

static bool crosses_curve(const soak *run, clv_vec from, clv_vec to) {
    const clv_collision *collision = &run->level->collision;
    const clv_bounds box = clv_bounds_of((const clv_vec[]){from, to}, 2);
    for (uint32_t cursor = 0, i = 0; (i = clv_box_index_next(&run->curves, &box, &cursor)) != CLV_NONE;) {
        const clv_triangle_traits *traits = &collision->triangle_traits.at[i];
        if (traits->model == 0 && traits->stops & CLV_STOPS_BOXES && traits->contents & CLV_BLOCKS_PLAYER &&
            pierces(&collision->triangles.at[i], from, to))
            return true;
    }
    return false;
}

/* Every sweep that the controller makes, whether or not it then goes there. */
static clv_hit watched_sweep(const void *context, const clv_sweep *sweep) {
    soak *run = *(soak *const *)context;
    const clv_hit hit = clv_sweep_box(run->level, sweep);
    const clv_bounds box = clv_widen_box(sweep->box);
    const uint32_t hull = sweep->volume ? 0 : hull_of(run->level, &box);
    const clv_vec shift = point_in_hull(run->level, hull, &box);
    const clv_vec from = clv_add(clv_widen(sweep->from), shift), to = clv_add(clv_widen(hit.end), shift);
    if (sweep->mask & CLV_SOLID && !hit.start_solid &&
        (crosses_solid(run->level, hull, run->level->models.at[0].roots[hull], from, to) ||
         crosses_curve(run, from, to)))
        report(run, THROUGH_WALL);
    return hit;
}

static bool overlaps_brush(const clv_collision *collision, const clv_brush *brush, const clv_bounds *box) {
    const clv_vec centre = clv_bounds_centre(box), half = clv_scale(clv_bounds_size(box), 0.5);
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_brush_side *side = &collision->sides.at[brush->sides.first + i];
        const clv_vec normal = clv_widen(side->normal);
        if (clv_dot(normal, centre) - clv_dot(clv_abs(normal), half) >= side->dist) return false;
    }
    return brush->contents & CLV_BLOCKS_PLAYER;
}

static clv_bounds box_at(const soak *run, clv_vec origin) {
    return clv_bounds_moved(clv_widen_box(clv_player_box(&run->player, &run->options)), origin);
}

/* The player's box, or one that is inside its capsule. */
static clv_bounds box_within(const soak *run, clv_vec origin) {
    const clv_bounds box = box_at(run, origin);
    if (!run->options.capsule) return box;
    const clv_capsule capsule = clv_capsule_in_box(clv_player_box(&run->player, &run->options)).capsule;
    const clv_bounds core = {clv_widen(capsule.ends[0]), clv_widen(capsule.ends[1])};
    return clv_bounds_moved(clv_bounds_padded(core, capsule.radius / sqrt(3)), origin);
}

static bool is_in_a_brush(const soak *run, clv_bounds whole, double allowed_depth) {
    const clv_level *level = run->level;
    const uint32_t hull = hull_of(level, &whole);
    if (hull)
        return is_in_hull(level, level->models.at[0].roots[hull], point_in_hull(level, hull, &whole),
                          allowed_depth);
    const clv_collision *collision = &level->collision;
    const clv_bounds box = clv_bounds_padded(whole, -allowed_depth);
    for (uint32_t cursor = 0, i = 0; (i = clv_box_index_next(&run->brushes, &box, &cursor)) != CLV_NONE;)
        if (collision->brushes.at[i].model == 0 && overlaps_brush(collision, &collision->brushes.at[i], &box))
            return true;
    return false;
}

static bool index_brushes(clv_arena *arena, soak *run) {
    const uint32_t count = run->level->collision.brushes.count;
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, count);
    for (uint32_t i = 0; boxes && i < count; i++)
        boxes[i] = clv_widen_box(run->level->collision.brushes.at[i].bounds);
    return boxes && clv_box_index_build(arena, boxes, count, &run->brushes);
}

static bool index_curves(clv_arena *arena, soak *run) {
    const clv_collision *collision = &run->level->collision;
    const uint32_t count = collision->triangle_traits.count;
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, count);
    for (uint32_t i = 0; boxes && i < count; i++) {
        boxes[i] = clv_no_bounds();
        for (uint32_t j = 0; j < 3; j++)
            clv_bounds_add(&boxes[i], clv_widen(collision->triangles.at[i].corners[j]));
    }
    return boxes && clv_box_index_build(arena, boxes, count, &run->curves);
}

static bool is_well_placed(soak *run) {
    const clv_vec origin = clv_widen(run->player.origin);
    const clv_bounds box = box_within(run, origin);
    const clv_bounds level = clv_widen_box(clv_level_model(run->level, 0).bounds);
    if (!clv_bounds_meet(&level, &box) ||
        (!hull_of(run->level, &box) &&
         clv_level_contents_at(run->level, clv_narrow(clv_bounds_centre(&box))) & CLV_BLOCKS_SIGHT))
        report(run, OUTSIDE);
    else if (run->player.crushed || is_in_a_brush(run, box, CLV_TOUCHING))
        report(run, IN_SOLID);
    else
        return true;
    return false;
}

/* The brushes are tried at many points. A sweep sees loose triangles too, but keeps a skin clear. */
static bool is_free_behind(const soak *run) {
    enum { LENGTH = 4, POINTS = 64 };
    const clv_vec origin = clv_widen(run->player.origin);
    const clv_sweep way = {
        .from = run->player.origin,
        .to = clv_narrow(clv_along(origin, run->back, LENGTH)),
        .box = clv_narrow_bounds(clv_bounds_padded(box_at(run, clv_xyz(0, 0, 0)), -CLV_SWEEP_SKIN)),
        .mask = CLV_BLOCKS_PLAYER};
    bool is_free = clv_length(run->back) > 0 && clv_sweep_box(run->level, &way).fraction == 1;
    for (uint32_t i = 1; is_free && i <= POINTS; i++)
        is_free = !is_in_a_brush(run, box_at(run, clv_along(origin, run->back, (double)LENGTH * i / POINTS)),
                                 CLV_TOUCHING / 2);
    return is_free;
}

/* Where the space is free back the way that the player came, it must be able to go there. */
static void try_retreat(soak *run) {
    const clv_vec origin = clv_widen(run->player.origin);
    if (!is_free_behind(run)) return;
    run->retreats++;
    clv_player copy = run->player;
    copy.velocity = (clv_vec3){0};
    const clv_move_input input = {.x = (float)run->back.x, .y = (float)run->back.y, .crouch = copy.crouched};
    const clv_surroundings surroundings = clv_level_surroundings(run->level);
    for (uint32_t tick = 0; (float)tick * run->seconds < 0.25f; tick++) {
        clv_player_move(&copy, &input, run->seconds, &run->options, &surroundings);
        if (clv_distance(clv_widen(copy.origin), origin) > 1) return;
    }
    report(run, STUCK);
}

/* Half are of the size of the level's game, and the rest of any. A quarter are capsules. */
static bool spawn(soak *run) {
    static const float rates[] = {30, 60, 72, 125, 1000};
    run->options =
        run->level->dialect == CLV_DIALECT_QUAKE ? clv_move_defaults() : clv_level_walker(run->level);
    if (draw_number(&run->seed, 0, 1) < 0.5) {
        const float half = (float)round(draw_number(&run->seed, 16, 128)) / 4;
        const float top = (float)round(draw_number(&run->seed, 26, 48));
        run->options.box = (clv_box){{-half, -half, -24}, {half, half, top}};
    }
    run->options.capsule = draw_number(&run->seed, 0, 1) < 0.25;
    run->seconds = 1 / rates[(size_t)draw_number(&run->seed, 0, 5)];
    run->player = (clv_player){0};
    run->back = clv_xyz(0, 0, 0);
    return draw_open_point(&run->seed, run->level, run->options.box, &run->player.origin);
}

/* Some legs run along an axis, as walls do, and some begin with a blast. */
static clv_move_input begin_leg(soak *run) {
    const double kind = draw_number(&run->seed, 0, 1), degrees = draw_number(&run->seed, 0, 360);
    const clv_sincos turn =
        clv_sincos_of(draw_number(&run->seed, 0, 1) < 0.25 ? 45 * floor(degrees / 45) : degrees);
    const double speed = clv_min(320 * pow(FASTEST / 320, draw_number(&run->seed, 0, 1.2)), FASTEST);
    run->options.walk_speed = (float)(kind < 0.15 ? speed : 320);
    if (kind > 0.85) run->player.velocity = clv_narrow(clv_scale(draw_direction(&run->seed), speed));
    clv_move_input input = {.x = (float)turn.cosine, .y = (float)turn.sine};
    input.z = (float)draw_number(&run->seed, -1, 1);
    input.jump = draw_number(&run->seed, 0, 1) < 0.25;
    input.crouch = draw_number(&run->seed, 0, 1) < 0.15;
    return input;
}

static bool drive(soak *run, uint32_t ticks) {
    soak *const watcher = run; /* the context is const, and a sweep reports to the run */
    const clv_surroundings surroundings = {watched_sweep, &watcher, NULL};
    clv_move_input input = {0};
    bool alive = false;
    for (uint32_t leg_end = 0; run->tick < ticks; run->tick++) {
        if ((!alive || run->tick % TICKS_EACH_PLAYER == 0) && !spawn(run)) return false;
        if (run->tick == leg_end) {
            try_retreat(run);
            input = begin_leg(run);
            leg_end += (uint32_t)draw_number(&run->seed, 1, 90);
        }
        const clv_vec before = clv_widen(run->player.origin);
        clv_player_move(&run->player, &input, run->seconds, &run->options, &surroundings);
        const clv_vec moved = clv_sub(clv_widen(run->player.origin), before),
                      back = clv_xyz(-moved.x, -moved.y, 0);
        if (clv_length(back) > 0.1) run->back = clv_unit(back);
        run->travelled += clv_length(moved);
        alive = is_well_placed(run);
    }
    return true;
}

int run_soak(int argc, char **argv) {
    uint32_t ticks = 1000000, courses = 200, seed = 1;
    const flag flags[] = {
        {"ticks", "N", "in all (1000000)", take_count, &ticks, 0},
        {"courses", "N", "of stairs, ramps and ledges (200)", take_count, &courses, 0},
        {"seed", "N", "of the random players and courses (1)", take_count, &seed, 0},
        {0},
    };
    const command spec = {
        "cleave-bench soak", "LEVEL.bsp",
        "Drives random players through a sealed level, at up to 100,000 units a second, and then up seeded\n"
        "courses. Exits 1 on a fault.",
        "cleave-bench soak cloister.bsp", flags};
    clv_level *level = NULL;
    const int status = parse_and_load(&spec, argc, argv, &level);
    if (status != KEEP_GOING) return status;
    soak run = {.level = level, .seed = seed};
    clv_arena arena = {0};
    const bool driven = index_brushes(&arena, &run) && index_curves(&arena, &run) && drive(&run, ticks);
    if (arena.exhausted) report_out_of_memory();
    clv_arena_free(&arena);
    const uint32_t *faults = run.faults;
    printf(
        "%s: %u ticks over %.0f units: %u in solid, %u outside, %u through a wall, %u stuck of %u retreats\n",
        level->name, run.tick, run.travelled, faults[IN_SOLID], faults[OUTSIDE], faults[THROUGH_WALL],
        faults[STUCK], run.retreats);
    clv_level_free(level);
    const bool has_faults = faults[IN_SOLID] || faults[OUTSIDE] || faults[THROUGH_WALL] || faults[STUCK];
    const bool all_arrived = walk_courses(seed, courses);
    return driven && !has_faults && all_arrived ? EXIT_DONE : EXIT_BAD_INPUT;
}
