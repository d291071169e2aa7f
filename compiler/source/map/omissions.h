/* Brushes that a key or an option leaves out. */
#ifndef CLV_MAP_OMISSIONS_H
#define CLV_MAP_OMISSIONS_H

#include "game/game.h"
#include "source/map/text/parser.h"

/* Those of entities with _omitbrushes. */
void clv_omit_marked_brushes(clv_map *map);

/* Those of the classes of detail that the options' flags name. */
void clv_omit_detail(clv_map *map, const clv_game *game, uint32_t flags);

/* The flag that leaves out an entity whose brushes are of this kind; 0 unless that is detail. */
uint32_t clv_detail_flag(clv_brush_kind kind);

#endif
