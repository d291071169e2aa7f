#include "tree/fill/leak_path.h"

/* A door of width w counts as this / (w + 1) units of detour, so that the trail takes no needless
 * squeeze, which would be taken for the hole. */
#define SQUEEZE_COST 2000.0

typedef struct {
    double length; /* from the outside */
    uint32_t room;
} queued_room;

/* The shortest way from a room to the outside. */
typedef struct {
    double length;
    clv_vec door;  /* where the way leaves this room */
    uint32_t next; /* the room behind that, or CLV_NONE outside */
} way;

typedef CLV_ARRAY(queued_room) heap;

static void heap_push(clv_arena *arena, heap *queue, queued_room added) {
    if (!CLV_RESERVE(arena, *queue, 1)) return;
    uint32_t at = queue->count++;
    for (; at && queue->at[(at - 1) / 2].length > added.length; at = (at - 1) / 2)
        queue->at[at] = queue->at[(at - 1) / 2];
    queue->at[at] = added;
}

static queued_room heap_pop(heap *queue) {
    const queued_room first = queue->at[0], last = queue->at[--queue->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child += child + 1 < queue->count && queue->at[child + 1].length < queue->at[child].length;
        if (queue->at[child].length >= last.length) break;
        queue->at[at] = queue->at[child];
    }
    queue->at[at] = last;
    return first;
}

/* Dijkstra's search inward from the edge of space, through the centres of doors. */
static void search_inward(clv_arena *arena, const clv_survey *survey, way *ways) {
    heap queue = {0};
    for (uint32_t room = 0; room < survey->rooms.count; room++) {
        const bool outermost = clv_survey_is_outermost(survey, room);
        ways[room] = (way){.length = outermost ? 0 : INFINITY, .next = CLV_NONE};
        if (outermost) heap_push(arena, &queue, (queued_room){0, room});
    }
    while (queue.count) {
        const queued_room nearest = heap_pop(&queue);
        const way *from = &ways[nearest.room];
        if (nearest.length != from->length) continue; /* a shorter way was found since */
        const clv_range doors = survey->rooms.at[nearest.room].doors;
        for (uint32_t i = 0; i < doors.count; i++) {
            const clv_door *door = &survey->doors[doors.first + i];
            const clv_link *link = &survey->links[door->link];
            const clv_vec centre = clv_widen(link->centre);
            const double length = from->length + SQUEEZE_COST / (link->width + 1) +
                                  (from->next == CLV_NONE ? 0 : clv_distance(centre, from->door));
            if (!link->wide || length >= ways[door->room].length) continue;
            ways[door->room] = (way){length, centre, nearest.room};
            heap_push(arena, &queue, (queued_room){length, door->room});
        }
    }
}

/* An empty cell where the leaf is not under the node. */
static clv_cell cell_of(clv_arena *arena, const clv_survey *survey, const clv_tree_node *node, clv_cell cell,
                        const clv_tree_node *leaf) {
    if (node == leaf) return cell;
    if (clv_is_leaf(node) || !clv_bounds_meet(&node->bounds, &leaf->bounds)) return (clv_cell){0};
    clv_cell parts[2];
    clv_cell_split(arena, &cell, &survey->solids->planes.list.at[node->plane], CLV_THINNEST_LEAF, parts);
    const clv_cell front = cell_of(arena, survey, node->children[CLV_FRONT], parts[CLV_FRONT], leaf);
    return front.corner_count ? front
                              : cell_of(arena, survey, node->children[CLV_BACK], parts[CLV_BACK], leaf);
}

/* The middle of the nearest side that an outermost room has on the edge of space. */
static clv_vec edge_of_space(clv_arena *arena, const clv_survey *survey, uint32_t room, clv_vec from) {
    const clv_cell space = clv_cell_of_box(arena, survey->solids->space);
    const clv_cell cell = cell_of(arena, survey, survey->root, space, survey->rooms.at[room].leaf);
    clv_vec nearest = from;
    double least = INFINITY;
    for (uint32_t side = 0; side < space.plane_count; side++) {
        clv_vec sum = clv_xyz(0, 0, 0);
        uint32_t count = 0;
        for (uint32_t i = 0; i < cell.corner_count; i++) {
            if (clv_height(&space.planes[side], cell.corners[i]) < -1) continue;
            sum = clv_add(sum, cell.corners[i]);
            count++;
        }
        if (!count) continue;
        const clv_vec middle = clv_scale(sum, 1.0 / count);
        if (clv_distance(middle, from) >= least) continue;
        nearest = middle;
        least = clv_distance(middle, from);
    }
    return nearest;
}

const clv_occupant *clv_find_way_out(clv_arena *arena, const clv_scene *scene, const clv_survey *survey,
                                     clv_trail *trail) {
    way *ways = CLV_ALLOC(arena, way, survey->rooms.count);
    if (!ways) return NULL;
    search_inward(arena, survey, ways);
    const clv_occupant *nearest = NULL;
    double least = INFINITY;
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const uint32_t room = clv_survey_room_of(survey, occupant->position);
        if (room == CLV_NONE) continue;
        const double length =
            ways[room].length +
            (ways[room].next == CLV_NONE ? 0 : clv_distance(occupant->position, ways[room].door));
        if (length >= least) continue;
        least = length;
        nearest = occupant;
    }
    if (!nearest || !CLV_PUSH(arena, *trail, nearest->position)) return NULL;
    uint32_t room = clv_survey_room_of(survey, nearest->position);
    for (; ways[room].next != CLV_NONE; room = ways[room].next) CLV_PUSH(arena, *trail, ways[room].door);
    const clv_vec end = edge_of_space(arena, survey, room, trail->at[trail->count - 1]);
    return CLV_PUSH(arena, *trail, end) && !arena->exhausted ? nearest : NULL;
}

void clv_straighten_trail(const clv_survey *survey, clv_trail *trail) {
    uint32_t kept = 1;
    for (uint32_t at = 0; at + 1 < trail->count;) {
        const clv_vec from = trail->at[at];
        uint32_t farthest = trail->count - 1;
        while (farthest > at + 1 &&
               clv_survey_distance_to_wall(survey, from, clv_sub(trail->at[farthest], from)) < 1)
            farthest--;
        at = farthest;
        trail->at[kept++] = trail->at[at];
    }
    trail->count = kept;
}
