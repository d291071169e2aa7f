#include "source/map/game_checks.h"

#include "base/text.h"
#include "game/games.h"

/* Several games share the format that is called Quake 2's, and a mod may have any name. */
void clv_check_header(const clv_map_header *header, const clv_game *game, clv_context *context) {
    clv_dialect dialect = CLV_DIALECT_QUAKE;
    const char *name = header->game;
    uint32_t line = header->game_line;
    if (!name || !clv_dialect_of_name(name, &dialect)) {
        name = header->format;
        line = header->format_line;
        if (!name || !clv_dialect_of_name(name, &dialect)) return;
    }
    const clv_game *named = clv_game_of(dialect);
    if (!named)
        clv_note(context, line,
                 "the map says that it is for %.64s, which is no target; it is compiled for %s", name,
                 game->name);
    else if (named != game)
        clv_note(context, line,
                 "the map says that it is for %.64s, and is compiled for %s; give --target %s if "
                 "that is not meant",
                 name, game->name, named->target);
}

void clv_warn_of_ignored(const clv_map_entity *source, const clv_game *game, clv_context *context) {
    const char *remedy = "remove it, or expect another result than the game's usual compilers give";
    for (const char *const *name = game->ignored_classes; name && *name; name++)
        if (clv_same_name(clv_classname(&source->entity), *name))
            clv_warn(context, (clv_place){source->line, &source->point}, remedy, "Cleave ignores %s", *name);
    for (const char *const *name = game->ignored_keys; name && *name; name++) {
        const clv_key *key = clv_find_key(&source->entity, *name);
        if (key && *key->value)
            clv_warn(context, (clv_place){key->line, &source->point}, remedy, "Cleave ignores the key %s",
                     *name);
    }
}
