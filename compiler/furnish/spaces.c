#include "furnish/spaces.h"

#include "base/table.h"

#include <cleave/move.h>

enum { MOST_CELLS = 30000 };

#define FINEST_SPACING (0.25 * CLV_METRE) /* which finds the way through a narrow door */
#define FLOOR_NORMAL_Z 0.7
#define CLEARANCE 0.5 /* units above a floor */

/* A space's size is its floor, weighted by the room overhead up to this. So a crawl space counts for little,
 * and so do a roof and the inside of a solid that was left unclosed, whose floor is the back of a face. */
#define FULL_HEADROOM (0.8 * CLV_METRE)
#define LEAST_HEADROOM (0.1 * CLV_METRE)
#define ROOF_WEIGHT 0.005
#define BACK_WEIGHT 0.05

/* Where the walker stands over a point of the grid. */
typedef struct {
    clv_vec origin;
    int32_t x, y;
    bool on_back;
    uint32_t joined; /* toward the first cell of its space */
} floor_cell;

typedef struct {
    clv_arena *arena;
    const clv_level *level;
    clv_move_options walker;
    double spacing;
    CLV_ARRAY(floor_cell) cells;
    clv_table columns;
} space_finder;

static uint64_t column_key(int32_t x, int32_t y) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static clv_hit sweep(const space_finder *find, clv_vec from, clv_vec to) {
    return clv_sweep_box(find->level, &(clv_sweep){.from = clv_narrow(from),
                                                   .to = clv_narrow(to),
                                                   .box = find->walker.box,
                                                   .mask = CLV_BLOCKS_PLAYER});
}

/* On stairs and slopes the walker rests higher than the floor under its middle. */
static void try_cell(space_finder *find, floor_cell cell) {
    const clv_vec up = clv_axis(2), rest = clv_along(cell.origin, up, -find->walker.box.min.z);
    const clv_vec below = clv_along(rest, up, -CLEARANCE);
    clv_hit drop = sweep(find, clv_along(rest, up, CLEARANCE), below);
    if (drop.start_solid)
        drop = sweep(find, clv_along(rest, up, find->walker.step_height + CLEARANCE), below);
    if (drop.start_solid || drop.contents != CLV_SOLID || !CLV_RESERVE(find->arena, find->cells, 1) ||
        !find->cells.at)
        return;
    cell.origin = clv_along(clv_widen(drop.end), up, CLEARANCE);
    const uint64_t key = column_key(cell.x, cell.y);
    for (uint32_t probe = 0, i = 0; (i = clv_table_next(&find->columns, key, &probe)) != CLV_NONE;)
        if (fabs(find->cells.at[i].origin.z - cell.origin.z) < CLEARANCE) return;
    cell.joined = find->cells.count;
    find->cells.at[find->cells.count++] = cell;
    clv_table_add(find->arena, &find->columns, key, cell.joined);
}

static bool lies_on(const clv_scene_sheet *floor, clv_vec point) {
    for (uint32_t i = 0; i < floor->winding->count; i++) {
        const clv_plane wall = clv_edge_wall(floor->winding, i, floor->plane.normal);
        if (clv_height(&wall, point) > CLV_TOUCHING) return false;
    }
    return true;
}

static void cover_floor(space_finder *find, const clv_scene_sheet *floor) {
    const clv_bounds bounds = clv_winding_bounds(floor->winding);
    const double spacing = find->spacing;
    for (int32_t y = (int32_t)ceil(bounds.min.y / spacing); y * spacing <= bounds.max.y; y++) {
        for (int32_t x = (int32_t)ceil(bounds.min.x / spacing); x * spacing <= bounds.max.x; x++) {
            clv_vec point = clv_xyz(x * spacing, y * spacing, 0);
            point.z = -clv_height(&floor->plane, point) / floor->plane.normal.z;
            if (lies_on(floor, point)) try_cell(find, (floor_cell){point, x, y, floor->is_back, 0});
        }
    }
}

static uint32_t space_of(space_finder *find, uint32_t cell) {
    floor_cell *cells = find->cells.at;
    while (cells[cell].joined != cell) cell = cells[cell].joined = cells[cells[cell].joined].joined;
    return cell;
}

/* Over a sill too. */
static bool can_step(const space_finder *find, clv_vec from, clv_vec to) {
    if (fabs(from.z - to.z) > find->walker.step_height + find->spacing) return false;
    from.z = to.z = clv_max(from.z, to.z);
    for (uint32_t tries = 0; tries < 2; tries++) {
        const clv_hit hit = sweep(find, from, to);
        if (!hit.start_solid && hit.fraction == 1) return true;
        from.z = to.z += find->walker.step_height - CLEARANCE;
    }
    return false;
}

static void join_column(space_finder *find, uint32_t cell, uint64_t key) {
    for (uint32_t probe = 0, other = 0; (other = clv_table_next(&find->columns, key, &probe)) != CLV_NONE;) {
        const uint32_t ours = space_of(find, cell), theirs = space_of(find, other);
        if (ours != theirs && can_step(find, find->cells.at[cell].origin, find->cells.at[other].origin))
            find->cells.at[ours > theirs ? ours : theirs].joined = ours < theirs ? ours : theirs;
    }
}

typedef struct {
    double weight;
    uint32_t cells, covered, over_others;
} space_tally;

static bool is_over_another(const space_finder *find, const floor_cell *cell) {
    const uint64_t key = column_key(cell->x, cell->y);
    for (uint32_t probe = 0, i = 0; (i = clv_table_next(&find->columns, key, &probe)) != CLV_NONE;)
        if (find->cells.at[i].origin.z < cell->origin.z - CLV_METRE) return true;
    return false;
}

static void count_cell(const space_finder *find, const floor_cell *cell, space_tally *space) {
    const clv_vec head = clv_along(cell->origin, clv_axis(2), find->walker.box.max.z);
    const clv_hit hit =
        clv_cast_ray(find->level, clv_narrow(head), clv_narrow(clv_along(head, clv_axis(2), CLV_WORLD_LIMIT)),
                     CLV_BLOCKS_SIGHT);
    const bool is_covered = hit.contents == CLV_SOLID;
    const double headroom =
        is_covered ? clv_clamp(hit.end.z - head.z, LEAST_HEADROOM, FULL_HEADROOM) : FULL_HEADROOM;
    space->weight += (cell->on_back ? BACK_WEIGHT : 1) * headroom;
    space->cells++;
    space->covered += is_covered;
    space->over_others += is_over_another(find, cell);
}

static double size_of(const space_tally *space) {
    const bool is_roof = space->covered <= space->cells / 8 && space->over_others > space->cells / 4;
    return is_roof ? ROOF_WEIGHT * space->weight : space->weight;
}

clv_standing_places clv_largest_space(clv_arena *arena, const clv_level *level,
                                      const clv_scene_sheets *sheets) {
    space_finder find = {arena, level, clv_level_walker(level), .spacing = 0};
    double area = 0;
    CLV_EACH (const clv_scene_sheet, sheet, *sheets)
        if (sheet->plane.normal.z > FLOOR_NORMAL_Z) area += clv_winding_area(sheet->winding);
    find.spacing = clv_max(FINEST_SPACING, ceil(sqrt(area / MOST_CELLS)));
    CLV_EACH (const clv_scene_sheet, sheet, *sheets)
        if (sheet->plane.normal.z > FLOOR_NORMAL_Z) cover_floor(&find, sheet);
    for (uint32_t i = 0; i < find.cells.count; i++) {
        const floor_cell *cell = &find.cells.at[i];
        join_column(&find, i, column_key(cell->x + 1, cell->y));
        join_column(&find, i, column_key(cell->x, cell->y + 1));
    }
    clv_standing_places places = {0};
    space_tally *spaces = CLV_ZEROED(arena, space_tally, find.cells.count);
    if (!spaces) return places;
    for (uint32_t i = 0; i < find.cells.count; i++)
        count_cell(&find, &find.cells.at[i], &spaces[space_of(&find, i)]);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < find.cells.count; i++)
        if (size_of(&spaces[i]) > size_of(&spaces[largest])) largest = i;
    for (uint32_t i = 0; i < find.cells.count; i++)
        if (space_of(&find, i) == largest) CLV_PUSH(arena, places, find.cells.at[i].origin);
    return places;
}
