/* The textbook methods: a flood from each portal, and the recursive portal flow of Quake's vis. */
#ifndef CLV_METHODS_PORTAL_FLOW_H
#define CLV_METHODS_PORTAL_FLOW_H

#include "support/context.h"
#include "vis/methods/vis_graph.h"

/* These are false when memory runs out. */
bool clv_flood_vis(clv_arena *arena, const clv_vis_graph *graph, uint32_t threads, clv_vis_matrix sees);
bool clv_textbook_vis(clv_arena *arena, const clv_vis_graph *graph, const clv_context *context,
                      clv_vis_matrix sees);

#endif
