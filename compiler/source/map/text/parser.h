/* A .map as its text has it: entities, brushes and faces, with nothing interpreted yet. */
#ifndef CLV_TEXT_PARSER_H
#define CLV_TEXT_PARSER_H

#include "game/brush_rules.h"
#include "support/context.h"

typedef struct {
    clv_plane plane;   /* facing out; its normal is zero where the three points lie on a line */
    double axes[2][4]; /* texel = dot(axis, position) + axis[3] */
    bool in_repeats;   /* the axes count repeats of the texture, not texels */
    bool has_flags;
    const char *texture;
    uint32_t line;
    clv_side_flags flags;
} clv_map_face;

typedef struct {
    clv_range faces;
    clv_vec point; /* the first of its first face, to say where it is should it have no shape */
    uint32_t line;
    bool omitted;
    const clv_entity *group; /* that held it in an external map, or NULL */
} clv_map_brush;

typedef struct {
    clv_entity entity;
    clv_range brushes;
    clv_vec point; /* its origin, or else its first brush's point */
    uint32_t line;
    bool omitted;
    bool lost_brushes; /* it is a brush entity, though it has none now */
} clv_map_entity;

/* What an editor's comments at the top say that the map is for. */
typedef struct {
    const char *game, *format; /* or NULL */
    uint32_t game_line, format_line;
} clv_map_header;

typedef struct {
    clv_map_header header;
    CLV_ARRAY(clv_map_entity) entities;
    CLV_ARRAY(clv_map_brush) brushes;
    CLV_ARRAY(clv_map_face) faces;
} clv_map;

/* A zero byte must follow `text`. */
bool clv_map_parse(clv_arena *arena, clv_span text, clv_context *context, clv_map *map);

#endif
