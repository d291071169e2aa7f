/* The maps that are one large room with things standing in it. */
#include "generate/labyrinth.h"

void clv_draft_maze(clv_draft *draft, uint32_t brushes) {
    enum { PITCH = 128, HALF_WALL = 16, HEIGHT = 128 };
    clv_labyrinth grid;
    if (!clv_labyrinth_dig(draft, brushes, PITCH, 0, &grid)) return;
    clv_draft_shell(draft, (clv_spot){grid.left + HALF_WALL, grid.bottom + HALF_WALL, 0},
                    (clv_spot){grid.left + PITCH * grid.columns - HALF_WALL,
                               grid.bottom + PITCH * grid.rows - HALF_WALL, HEIGHT});
    for (int32_t row = 0; row < grid.rows; row++) {
        for (int32_t column = 0; column < grid.columns; column++) {
            const clv_spot end = {grid.left + PITCH * (column + 1) + HALF_WALL,
                                  grid.bottom + PITCH * (row + 1) + HALF_WALL, HEIGHT};
            const int32_t thick = 2 * HALF_WALL, length = PITCH + thick;
            if (column + 1 < grid.columns && !clv_labyrinth_opens(&grid, column, row, 0))
                clv_draft_box(draft, &draft->structure, (clv_spot){end.x - thick, end.y - length, 0}, end,
                              "damp_brick");
            if (row + 1 < grid.rows && !clv_labyrinth_opens(&grid, column, row, 1))
                clv_draft_box(draft, &draft->structure, (clv_spot){end.x - length, end.y - thick, 0}, end,
                              "damp_brick");
            if (column % 2 == 0 && row % 2 == 0)
                clv_draft_entity(draft, "light", (clv_spot){end.x - length / 2, end.y - length / 2, 96});
        }
    }
    clv_draft_entity(draft, "info_player_start",
                     (clv_spot){grid.left + PITCH / 2, grid.bottom + PITCH / 2, 32});
}

void clv_draft_hall(clv_draft *draft, uint32_t brushes) {
    enum { PITCH = 192, HEIGHT = 256 };
    clv_labyrinth grid;
    if (!clv_labyrinth_dig(draft, brushes / 2, PITCH, 0, &grid)) return;
    clv_draft_shell(draft, (clv_spot){grid.left, grid.bottom, 0},
                    (clv_spot){grid.left + PITCH * grid.columns, grid.bottom + PITCH * grid.rows, HEIGHT});
    for (int32_t row = 0; row < grid.rows; row++) {
        for (int32_t column = 0; column < grid.columns; column++) {
            const int32_t x = grid.left + PITCH * column + PITCH / 2,
                          y = grid.bottom + PITCH * row + PITCH / 2;
            const int32_t half = 8 * clv_draft_random(draft, 2, 3);
            const int32_t top = clv_draft_random(draft, 0, 2) ? HEIGHT : HEIGHT / 2;
            clv_draft_box(draft, &draft->structure, (clv_spot){x - half, y - half, 0},
                          (clv_spot){x + half, y + half, top}, "limestone");
            clv_draft_box(draft, &draft->structure, (clv_spot){x - 32, y - 32, 0},
                          (clv_spot){x + 32, y + 32, 16}, "limestone");
            if (column % 2 == 0 && row % 2 == 0)
                clv_draft_entity(draft, "light", (clv_spot){x - 64, y - 64, HEIGHT - 64});
        }
    }
    clv_draft_entity(draft, "info_player_start", (clv_spot){grid.left + 32, grid.bottom + 32, 32});
}
