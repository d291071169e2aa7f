/* An island is a set of triangles joined across edges that exactly two of them share. One island may be
 * closed alone. Of the rest, fins and doubled partitions are peeled off, and what meets is tried together. */
#include "source/mesh/shells.h"

#include "base/table.h"

typedef struct {
    uint32_t uses;     /* by the islands that are still in play */
    uint32_t sides[2]; /* the first two, as 3 * triangle + corner */
    uint32_t island;   /* one that uses it, while islands are grouped */
    bool odd;          /* while an island or a group is counted */
} edge;

typedef struct {
    clv_range members; /* in `order` */
    uint32_t group;    /* its parent in a union-find forest; CLV_NONE once it is in a shell */
    bool doubled;      /* the file had each of its triangles twice */
    bool in_play;      /* it may yet help to close a shell */
} island;

/* One attempt to close a list of triangles. */
typedef struct {
    clv_arena *arena, scratch;
    clv_shells *shells;
    clv_shell_triangles triangles;
    bool *doubled;
    uint32_t *edge_of, *new_place; /* for each side; for each triangle */
    CLV_ARRAY(edge) edges;
    CLV_ARRAY(island) islands;
    clv_indices order;
} sorter;

static uint64_t corner_set_key(const clv_shell_triangle *triangle) {
    return clv_hash_mix(1, clv_edge_key(triangle, 0)) + clv_hash_mix(1, clv_edge_key(triangle, 1)) +
           clv_hash_mix(1, clv_edge_key(triangle, 2));
}

static void drop_doubles(sorter *sort, const clv_shell_triangles *given) {
    clv_table seen = {0};
    CLV_EACH (const clv_shell_triangle, triangle, *given) {
        const uint64_t key = corner_set_key(triangle);
        const uint32_t twin = clv_table_find(&seen, key);
        if (twin != CLV_NONE) {
            sort->doubled[twin] = true;
            continue;
        }
        sort->doubled[sort->triangles.count] = false;
        clv_table_add(&sort->scratch, &seen, key, sort->triangles.count);
        sort->triangles.at[sort->triangles.count++] = *triangle;
    }
}

static void list_edges(sorter *sort) {
    clv_table known = {0};
    for (uint32_t side = 0; side < 3 * sort->triangles.count; side++) {
        const uint64_t key = clv_edge_key(&sort->triangles.at[side / 3], side % 3);
        uint32_t index = clv_table_find(&known, key);
        if (index == CLV_NONE) {
            index = sort->edges.count;
            if (!CLV_PUSH(&sort->scratch, sort->edges, (edge){.island = CLV_NONE})) return;
            clv_table_add(&sort->scratch, &known, key, index);
        }
        edge *found = &sort->edges.at[index];
        if (found->uses < 2) found->sides[found->uses] = side;
        found->uses++;
        sort->edge_of[side] = index;
    }
}

static void swap(uint32_t *a, uint32_t *b) {
    const uint32_t was = *a;
    *a = *b;
    *b = was;
}

static void turn_over(clv_shell_triangle *triangle) {
    swap(&triangle->corners[1], &triangle->corners[2]);
    swap(&triangle->across[0], &triangle->across[2]);
}

/* Each triangle that joins is turned to agree with the one that found it. */
static void grow_island(sorter *sort, uint32_t seed, bool *taken) {
    island made = {{sort->order.count, 0}, sort->islands.count, true, true};
    sort->order.at[sort->order.count++] = seed;
    taken[seed] = true;
    for (uint32_t at = made.members.first; at < sort->order.count; at++, made.members.count++) {
        const size_t own = sort->order.at[at];
        clv_shell_triangle *triangle = &sort->triangles.at[own];
        made.doubled &= sort->doubled[own];
        for (uint32_t side = 0; side < 3; side++) {
            const uint32_t index = sort->edge_of[3 * own + side];
            const edge *shared = &sort->edges.at[index];
            triangle->across[side] = CLV_NONE;
            if (shared->uses != 2) continue;
            const size_t other = shared->sides[shared->sides[0] / 3 == own] / 3;
            uint32_t *their_edges = &sort->edge_of[3 * other];
            const uint32_t theirs = their_edges[0] == index ? 0 : their_edges[1] == index ? 1 : 2;
            const bool agrees = sort->triangles.at[other].corners[theirs] != triangle->corners[side];
            if (agrees || !taken[other]) triangle->across[side] = (uint32_t)other;
            if (taken[other]) continue;
            taken[other] = true;
            sort->order.at[sort->order.count++] = (uint32_t)other;
            if (agrees) continue;
            turn_over(&sort->triangles.at[other]);
            swap(&their_edges[0], &their_edges[2]);
        }
    }
    CLV_PUSH(&sort->scratch, sort->islands, made);
}

static edge *edge_in_island(const sorter *sort, const island *part, uint32_t side) {
    return &sort->edges.at[sort->edge_of[3 * sort->order.at[part->members.first + side / 3] + side % 3]];
}

static void take_out(sorter *sort, island *part) {
    part->in_play = false;
    for (uint32_t side = 0; side < 3 * part->members.count; side++) edge_in_island(sort, part, side)->uses--;
}

/* Whether these islands use each of their edges an even number of times. They are the low halves of
 * `keys`. The first pass toggles the edges, and the second reads and clears them. */
static bool are_closed(const sorter *sort, const uint64_t *keys, uint32_t count) {
    bool closed = true;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const island *part = &sort->islands.at[(uint32_t)keys[i]];
            for (uint32_t side = 0; side < 3 * part->members.count; side++) {
                edge *used = edge_in_island(sort, part, side);
                if (pass) closed &= !used->odd;
                used->odd = !pass && !used->odd;
            }
        }
    }
    return closed;
}

static void measure(clv_shells *shells, clv_shell *shell) {
    const uint32_t first = shell->triangles.first, end = first + shell->triangles.count;
    const clv_vec apex = clv_shell_corner(shells, first, 0);
    for (uint32_t i = first; i < end; i++) {
        const clv_vec twice = clv_shell_area_vector(shells, i);
        shell->area += clv_length(twice) / 2;
        shell->volume += clv_dot(twice, clv_sub(clv_shell_corner(shells, i, 0), apex)) / 6;
        for (uint32_t corner = 0; corner < 3; corner++)
            clv_bounds_add(&shell->bounds, clv_shell_corner(shells, i, corner));
    }
    for (uint32_t i = first; i < end && shell->outward && shell->volume < 0; i++)
        turn_over(&shells->triangles.at[i]);
    shell->volume = shell->outward ? fabs(shell->volume) : 0;
}

static void add_shell(sorter *sort, const uint64_t *keys, uint32_t count, bool closed) {
    clv_shells *shells = sort->shells;
    clv_shell shell = {{shells->triangles.count, 0}, closed, closed && count == 1, .bounds = clv_no_bounds()};
    for (uint32_t i = 0; i < count; i++) {
        const clv_range members = sort->islands.at[(uint32_t)keys[i]].members;
        if (!CLV_RESERVE(sort->arena, shells->triangles, members.count)) return;
        for (uint32_t j = 0; j < members.count; j++)
            sort->new_place[sort->order.at[members.first + j]] = shells->triangles.count + j;
        for (uint32_t j = 0; j < members.count; j++) {
            clv_shell_triangle triangle = sort->triangles.at[sort->order.at[members.first + j]];
            for (uint32_t side = 0; side < 3; side++)
                if (triangle.across[side] != CLV_NONE)
                    triangle.across[side] = sort->new_place[triangle.across[side]];
            shells->triangles.at[shells->triangles.count++] = triangle;
        }
        shell.triangles.count += members.count;
        sort->islands.at[(uint32_t)keys[i]].group = CLV_NONE;
    }
    measure(shells, &shell);
    CLV_PUSH(sort->arena, shells->list, shell);
}

/* A fin has an edge that nothing else uses. A face that two solids shared is here only once, so an odd
 * number of triangles meet along its rim. Neither can be part of a closed shell. */
static bool is_loose(const sorter *sort, const island *part) {
    bool meets_three = false, meets_four = false;
    for (uint32_t side = 0; side < 3 * part->members.count; side++) {
        const uint32_t uses = edge_in_island(sort, part, side)->uses;
        if (uses == 1) return true;
        meets_three |= uses % 2;
        meets_four |= uses > 2 && uses % 2 == 0;
    }
    return part->doubled && meets_three && !meets_four;
}

static uint32_t group_of(const sorter *sort, uint32_t index) {
    island *islands = sort->islands.at;
    while (islands[index].group != index) {
        islands[index].group = islands[islands[index].group].group;
        index = islands[index].group;
    }
    return index;
}

/* Joins the islands that meet at an edge, and makes a shell of each such group that is closed. */
static void close_groups(sorter *sort, uint64_t *keys) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < sort->islands.count; i++) {
        const island *part = &sort->islands.at[i];
        for (uint32_t side = 0; part->in_play && side < 3 * part->members.count; side++) {
            edge *used = edge_in_island(sort, part, side);
            if (used->island != CLV_NONE)
                sort->islands.at[group_of(sort, i)].group = group_of(sort, used->island);
            used->island = i;
        }
    }
    for (uint32_t i = 0; i < sort->islands.count; i++)
        if (sort->islands.at[i].in_play) keys[count++] = (uint64_t)group_of(sort, i) << 32 | i;
    if (!clv_sort_keys(&sort->scratch, keys, count)) return;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && keys[end] >> 32 == keys[first] >> 32) end++;
        if (are_closed(sort, keys + first, end - first)) add_shell(sort, keys + first, end - first, true);
    }
}

static void close_islands(sorter *sort) {
    uint64_t *keys = CLV_ALLOC(&sort->scratch, uint64_t, sort->islands.count);
    if (!keys) return;
    for (uint64_t i = 0; i < sort->islands.count; i++) {
        if (!are_closed(sort, &i, 1)) continue;
        take_out(sort, &sort->islands.at[i]);
        add_shell(sort, &i, 1, true);
    }
    for (bool peeled = true; peeled;) {
        peeled = false;
        CLV_EACH (island, part, sort->islands) {
            if (!part->in_play || !is_loose(sort, part)) continue;
            take_out(sort, part);
            peeled = true;
        }
    }
    close_groups(sort, keys);
}

/* Moves the closed shells out of `triangles`, and with `open_too` the rest. */
static void extract_shells(clv_arena *arena, clv_shells *shells, clv_shell_triangles *triangles,
                           bool open_too) {
    const size_t count = triangles->count;
    sorter sort = {.arena = arena, .shells = shells};
    sort.doubled = CLV_ALLOC(&sort.scratch, bool, count);
    sort.edge_of = CLV_ALLOC(&sort.scratch, uint32_t, 3 * count);
    sort.new_place = CLV_ALLOC(&sort.scratch, uint32_t, count);
    bool *taken = CLV_ZEROED(&sort.scratch, bool, count);
    if (count && CLV_RESERVE(&sort.scratch, sort.triangles, count) &&
        CLV_RESERVE(&sort.scratch, sort.order, count) && !sort.scratch.exhausted) {
        drop_doubles(&sort, triangles);
        list_edges(&sort);
    }
    for (uint32_t i = 0; i < sort.triangles.count && !sort.scratch.exhausted; i++)
        if (!taken[i]) grow_island(&sort, i, taken);
    if (sort.islands.at && !sort.scratch.exhausted) close_islands(&sort);
    triangles->count = 0;
    for (uint64_t i = 0; triangles->at && sort.islands.at && i < sort.islands.count; i++) {
        const island *part = &sort.islands.at[i];
        if (part->group != CLV_NONE && open_too) add_shell(&sort, &i, 1, false);
        for (uint32_t j = 0; part->group != CLV_NONE && j < part->members.count; j++)
            triangles->at[triangles->count++] = sort.triangles.at[sort.order.at[part->members.first + j]];
    }
    clv_arena_retire(&sort.scratch, arena);
}

bool clv_find_shells(clv_arena *arena, const clv_soup *soup, clv_range elements, double weld,
                     clv_shells *shells) {
    clv_arena scratch = {0};
    clv_point_welder welder = {arena, &scratch, weld, .points = &shells->points};
    clv_shell_triangles own = {0}, left = {0};
    *shells = (clv_shells){0};
    for (uint32_t element = elements.first; element < elements.first + elements.count; element++) {
        const clv_range range = soup->elements.at[element].triangles;
        own.count = 0;
        for (uint32_t i = range.first; i < range.first + range.count; i++) {
            clv_shell_triangle made = {.source = i};
            uint32_t *corners = made.corners;
            for (uint32_t corner = 0; corner < 3; corner++)
                corners[corner] = clv_weld_point(&welder, clv_soup_corner(soup, i, corner));
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
                CLV_PUSH(&scratch, own, made);
        }
        extract_shells(arena, shells, &own, false);
        if (clv_mend_junctions(&scratch, shells->points.at, weld, &own))
            extract_shells(arena, shells, &own, false);
        CLV_EACH (const clv_shell_triangle, triangle, own) CLV_PUSH(&scratch, left, *triangle);
    }
    if (elements.count > 1) {
        extract_shells(arena, shells, &left, false);
        clv_mend_junctions(&scratch, shells->points.at, weld, &left);
    }
    extract_shells(arena, shells, &left, true);
    clv_arena_retire(&scratch, arena);
    return !arena->exhausted;
}

bool clv_index_shells(clv_arena *arena, const clv_shells *shells, clv_box_index *index) {
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, shells->list.count);
    for (uint32_t i = 0; boxes && i < shells->list.count; i++) boxes[i] = shells->list.at[i].bounds;
    return boxes && clv_box_index_build(arena, boxes, shells->list.count, index);
}

/* The ray runs up Z. The two triangles at an edge test it with its ends in the same order, so a ray
 * through the edge crosses exactly one of them. */
bool clv_shell_holds(const clv_shells *shells, const clv_shell *shell, clv_vec point) {
    bool inside = false;
    if (!clv_bounds_meet(&shell->bounds, &(clv_bounds){point, point})) return false;
    for (uint32_t i = shell->triangles.first; i < shell->triangles.first + shell->triangles.count; i++) {
        bool under = false;
        for (uint32_t side = 0; side < 3; side++) {
            const uint64_t key = clv_edge_key(&shells->triangles.at[i], side);
            const clv_vec a = shells->points.at[key >> 32], b = shells->points.at[(uint32_t)key];
            under ^= (a.y > point.y) != (b.y > point.y) &&
                     point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
        if (!under) continue;
        const clv_vec normal = clv_shell_area_vector(shells, i);
        inside ^= normal.z * clv_dot(normal, clv_sub(clv_shell_corner(shells, i, 0), point)) > 0;
    }
    return inside;
}
