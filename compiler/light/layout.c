/* Cuts a face's lightmap into tiles, and its tiles into packets. */
#include "level/surface.h"
#include "light/canvas.h"

enum { TILE_LUXELS = 8 * CLV_TILE_PACKETS, WIDEST_TILE = 7 };

static uint32_t parts_of(uint32_t whole, uint32_t part) {
    return (whole + part - 1) / part;
}

static void cut_tiles(clv_arena *arena, clv_canvas *canvas) {
    const uint32_t width = canvas->width, height = canvas->height;
    const uint32_t columns = parts_of(width, height * WIDEST_TILE < TILE_LUXELS ? TILE_LUXELS / height
                                                                                : WIDEST_TILE),
                   rows = parts_of(height, TILE_LUXELS / parts_of(width, columns));
    canvas->luxels =
        clv_alloc(arena, width * height / 8 + columns * rows, sizeof *canvas->luxels, _Alignof(uint32_t));
    for (uint32_t i = 0; canvas->luxels && i < columns * rows; i++) {
        const uint32_t column = i % columns, row = i / columns, first = canvas->packet_count;
        uint32_t lane = 8 * first;
        for (uint32_t y = row * height / rows; y < (row + 1) * height / rows; y++)
            for (uint32_t x = column * width / columns; x < (column + 1) * width / columns; x++, lane++)
                canvas->luxels[lane / 8][lane % 8] = y * width + x;
        for (; lane % 8; lane++) canvas->luxels[lane / 8][lane % 8] = CLV_NONE;
        canvas->packet_count = lane / 8;
        CLV_PUSH(arena, canvas->tiles, (clv_tile){.packets = {first, canvas->packet_count - first}});
    }
}

bool CLV_WIDE(clv_lay_out_canvas)(clv_painter *painter, uint32_t face, clv_canvas *canvas,
                                  clv_layout *layout) {
    const clv_lighting *job = painter->job;
    const clv_patch *patch = &job->patches.at[face];
    const clv_light_grid grid = clv_face_light_grid(job->level, face);
    if (!patch->rim_count || !clv_wants_lightmap(&job->patches, face) || !clv_light_grid_fits(&grid))
        return false;
    const double reach = (1 + clv_footprint(&job->settings) / 2) * patch->luxel_size;
    *layout = (clv_layout){
        clv_patch_basis(&job->patches, face),
        clv_patch_surroundings(&painter->scratch, &job->patches, face, clv_min(reach, CLV_FARTHEST_HOST))};

    clv_canvas made = {.face = face,
                       .width = (uint32_t)grid.size[0],
                       .height = (uint32_t)grid.size[1],
                       .first = {grid.first[0], grid.first[1]}};
    CLV_EACH (const uint32_t, host, layout->surroundings)
        made.curved |= job->patches.at[*host].normals != NULL;
    cut_tiles(painter->arena, &made);
    made.open = CLV_ALLOC(painter->arena, uint8_t, made.packet_count);
    made.points = CLV_ALLOC(painter->arena, vec8, made.packet_count);
    made.normals = CLV_ALLOC(painter->arena, vec8, made.packet_count);
    if (job->sources.wants_dirt && !patch->rules->ignores_dirt && patch->surface != CLV_SURFACE_LIQUID)
        made.occlusion = CLV_ZEROED(painter->arena, clv_f8, made.packet_count);
    if (painter->arena->exhausted || painter->scratch.exhausted) return false;
    *canvas = made;
    return true;
}
