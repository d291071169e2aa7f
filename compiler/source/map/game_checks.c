#include "source/map/game_checks.h"

#include "base/text.h"
#include "game/games.h"

/* A mod may have any name, and then the format may tell. False where neither does. */
static bool note_header(const clv_map_header *header, const clv_game *game, clv_context *context) {
    clv_dialect dialect = CLV_DIALECT_QUAKE;
    const bool by_game = header->game && clv_find_dialect(header->game, &dialect);
    if (!by_game && !(header->format && clv_find_dialect(header->format, &dialect))) return false;
    const char *said = by_game ? header->game : header->format;
    const uint32_t line = by_game ? header->game_line : header->format_line;
    const clv_game *named = clv_game_of(dialect);
    if (!named)
        clv_note(context, line,
                 "the map says that it is for %.64s, which is no target; it is compiled for %s", said,
                 game->name);
    else if (named != game)
        clv_note(context, line,
                 "the map says that it is for %.64s, and is compiled for %s; give --target %s if "
                 "that is not meant",
                 said, game->name, named->target);
    return named != game;
}

void clv_note_other_game(const clv_map *map, const clv_game *game, clv_context *context) {
    if (note_header(&map->header, game, context) || game->textures == CLV_TEXTURES_IN_WALS) return;
    CLV_EACH (const clv_map_face, face, map->faces) {
        if (!(face->flags.contents | face->flags.flags)) continue;
        clv_note(
            context, face->line,
            "sides have contents or flags, which mean nothing in %s; give --target quake2 if the map is for "
            "that game",
            game->name);
        return;
    }
}

void clv_warn_of_ignored(const clv_map_entity *source, const clv_game *game, clv_context *context) {
    const char *remedy = "remove it, or expect another result than the game's usual compilers give";
    for (const char *const *each = game->ignored_classes; each && *each; each++)
        if (clv_same_name(clv_classname(&source->entity), *each))
            clv_warn(context, (clv_place){source->line, &source->point}, remedy, "Cleave ignores %s", *each);
    for (const char *const *each = game->ignored_keys; each && *each; each++) {
        const clv_key *key = clv_find_key(&source->entity, *each);
        if (key && *key->value)
            clv_warn(context, (clv_place){key->line, &source->point}, remedy, "Cleave ignores the key %s",
                     *each);
    }
}
