/* The rooms of a survey's tree and the doors between them, and what lies at a point or along a ray. */
#ifndef CLV_FILL_CELL_GRAPH_H
#define CLV_FILL_CELL_GRAPH_H

#include "tree/fill/outside_fill.h"

/* Fills in the rooms, links and doors of a survey that has its tree. False when memory runs out. */
bool clv_survey_list_rooms(clv_arena *arena, clv_survey *survey);

/* The rooms at the eight corners of a tiny box about a point; CLV_NONE for those in structure. */
void clv_rooms_beside(const clv_survey *survey, clv_vec point, uint32_t rooms[8]);

/* The room of an entity that stands clear of all structure, or CLV_NONE. */
uint32_t clv_survey_room_of(const clv_survey *survey, clv_vec position);

/* Whether a room reaches the edge of space. */
bool clv_survey_is_outermost(const clv_survey *survey, uint32_t room);

/* How many times `step` a ray goes before it meets structure, or INFINITY. */
double clv_survey_distance_to_wall(const clv_survey *survey, clv_vec from, clv_vec step);

#endif
