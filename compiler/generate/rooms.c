/* A room in each cell of a grid. Its walls reach to the cell's edge, and a doorway goes through two. */
#include "generate/labyrinth.h"

enum { PITCH = 512, TOP = 352, BRUSHES_PER_ROOM = 24, STEPS = 6, CRATES = 5 };

/* Where along its wall it starts and ends, and how high it is. */
typedef struct {
    int32_t from, to, height;
} doorway;

/* A box that is `across` on one axis and `along` on the other, from a cell's corner. */
static void add_slab(clv_draft *draft, clv_spot corner, uint32_t axis, const int32_t across[2],
                     const int32_t along[2], int32_t bottom) {
    const int32_t *x = axis ? along : across, *y = axis ? across : along;
    clv_draft_box(draft, &draft->structure, (clv_spot){corner.x + x[0], corner.y + y[0], bottom},
                  (clv_spot){corner.x + x[1], corner.y + y[1], TOP}, "ashlar");
}

static void add_wall(clv_draft *draft, clv_spot corner, uint32_t axis, const int32_t across[2],
                     const doorway *door) {
    add_slab(draft, corner, axis, across, (int32_t[]){0, door ? door->from : PITCH}, 0);
    if (!door) return;
    add_slab(draft, corner, axis, across, (int32_t[]){door->to, PITCH}, 0);
    add_slab(draft, corner, axis, across, (int32_t[]){door->from, door->to}, door->height);
}

/* All of it stands in the middle of the cell, clear of the doorways. */
static void furnish(clv_draft *draft, clv_spot corner, int32_t height) {
    const int32_t x = corner.x + 16 * clv_draft_random(draft, 9, 11);
    const int32_t y = corner.y + 16 * clv_draft_random(draft, 9, 11);
    clv_post pillar[8];
    for (uint32_t i = 0; i < 8; i++) {
        static const int32_t outline[8] = {24, 8, -8, -24, -24, -8, 8, 24};
        pillar[i] = (clv_post){CLV_DRAFT_PARTS * (x + outline[i]),
                               CLV_DRAFT_PARTS * (y + outline[(i + 6) % 8]), 0, CLV_DRAFT_PARTS * height};
    }
    clv_draft_prism(draft, &draft->detail, pillar, 8, "limestone");
    clv_draft_box(draft, &draft->structure, (clv_spot){x + 160, y + 160, 0},
                  (clv_spot){x + 192, y + 192, height}, "limestone");
    for (int32_t step = 0; step < STEPS; step++)
        clv_draft_box(draft, &draft->detail, (clv_spot){x + 64 + 16 * step, y - 16, 0},
                      (clv_spot){x + 80 + 16 * step, y + 48, 12 + 12 * step}, "limestone");
    for (int32_t crate = 0; crate < CRATES; crate++) {
        const int32_t size = 8 * clv_draft_random(draft, 2, 5), left = x - 16 + 32 * crate;
        const int32_t near = y + 8 * clv_draft_random(draft, 12, 20);
        clv_draft_box(draft, &draft->detail, (clv_spot){left, near, 0},
                      (clv_spot){left + size, near + size, size}, "planks");
    }
    clv_draft_entity(draft, "light", (clv_spot){corner.x + PITCH / 2, corner.y + PITCH / 2, height - 48});
}

/* `doors` has the two that each cell may have toward the next. */
static void add_room(clv_draft *draft, const clv_labyrinth *grid, int32_t cell, doorway (*doors)[2]) {
    const int32_t column = cell % grid->columns, row = cell / grid->columns;
    const int32_t height = 32 * clv_draft_random(draft, 5, 10);
    const clv_spot corner = {grid->left + PITCH * column, grid->bottom + PITCH * row, -32};
    clv_draft_box(draft, &draft->structure, corner, (clv_spot){corner.x + PITCH, corner.y + PITCH, 0},
                  "flagstone");
    clv_draft_box(draft, &draft->structure, (clv_spot){corner.x, corner.y, height},
                  (clv_spot){corner.x + PITCH, corner.y + PITCH, TOP}, "plaster");
    for (uint32_t axis = 0; axis < 2; axis++) {
        doorway *door = &doors[cell][axis];
        door->from = 32 * clv_draft_random(draft, 3, 10);
        door->to = door->from + 32 * clv_draft_random(draft, 2, 3);
        door->height = 16 * clv_draft_random(draft, 6, 9);
        add_wall(draft, corner, axis, (int32_t[]){PITCH - 16 * clv_draft_random(draft, 1, 4), PITCH},
                 clv_labyrinth_opens(grid, column, row, axis) ? door : NULL);
        add_wall(draft, corner, axis, (int32_t[]){0, 16 * clv_draft_random(draft, 1, 4)},
                 clv_labyrinth_opens(grid, column - (axis == 0), row - (axis == 1), axis)
                     ? &doors[cell - (axis ? grid->columns : 1)][axis]
                     : NULL);
    }
    furnish(draft, corner, height);
}

void clv_draft_rooms(clv_draft *draft, uint32_t brushes) {
    clv_labyrinth grid;
    if (!clv_labyrinth_dig(draft, brushes / BRUSHES_PER_ROOM, PITCH, 25, &grid)) return;
    const int32_t cells = grid.columns * grid.rows;
    doorway(*doors)[2] = clv_alloc(&draft->arena, (size_t)cells, sizeof *doors, _Alignof(doorway));
    for (int32_t cell = 0; doors && cell < cells; cell++) add_room(draft, &grid, cell, doors);
    clv_draft_entity(draft, "info_player_start", (clv_spot){grid.left + 96, grid.bottom + 96, 32});
}
