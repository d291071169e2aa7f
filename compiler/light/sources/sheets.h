/* A sheet is a flat, unbroken stretch of one texture. Unlike its faces, it is the same whichever compiler cut
 * the level. Running out of memory exhausts the arena. */
#ifndef CLV_SOURCES_SHEETS_H
#define CLV_SOURCES_SHEETS_H

#include "light/setup/lit_faces.h"

/* A face, or a part of one. */
typedef struct {
    const clv_winding *outline;
    uint32_t face;
} clv_shred;

typedef CLV_ARRAY(clv_shred) clv_sheet;
typedef CLV_ARRAY(clv_sheet) clv_sheets;

/* Adds the sheets that some shreds of one texture make up. None is empty. */
void clv_join_sheets(clv_arena *arena, const clv_lit_faces *lit_faces, clv_sheet shreds, clv_sheets *sheets);

/* Cuts a sheet at multiples of `size`, and adds the sheets that are left. */
void clv_dice_sheet(clv_arena *arena, const clv_lit_faces *lit_faces, clv_sheet sheet, double size,
                    clv_sheets *cells);

double clv_sheet_area(clv_sheet sheet);

/* From end to end, times the length of `way`. */
double clv_sheet_extent(clv_sheet sheet, clv_vec way);

/* The corners at which its outline turns inward. Faces are convex, so each needs a cut. */
uint32_t clv_sheet_notches(clv_sheet sheet, clv_vec normal);

/* The point on it that is nearest to its centre of area. */
clv_vec clv_sheet_middle(clv_sheet sheet, clv_vec normal);

#endif
