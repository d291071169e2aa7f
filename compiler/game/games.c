#include "game/games.h"

#include "base/text.h"
#include "game/half_life.h"
#include "game/quake.h"
#include "game/quake2.h"

#include <string.h>

const clv_game *clv_game_of(clv_dialect dialect) {
    if (dialect == CLV_DIALECT_QUAKE) return &clv_quake_game;
    if (dialect == CLV_DIALECT_HALF_LIFE) return &clv_half_life_game;
    return dialect == CLV_DIALECT_QUAKE2 ? &clv_quake2_game : NULL;
}

bool clv_find_dialect(const char *name, clv_dialect *dialect) {
    static const struct {
        const char *letters; /* in lower case, and with nothing between the words */
        clv_dialect dialect;
    } names[] = {
        {"quake3", CLV_DIALECT_QUAKE3},
        {"quakeiii", CLV_DIALECT_QUAKE3},
        {"quake2", CLV_DIALECT_QUAKE2},
        {"quakeii", CLV_DIALECT_QUAKE2},
        {"halflife", CLV_DIALECT_HALF_LIFE},
        {"goldsrc", CLV_DIALECT_HALF_LIFE},
        {"counterstrike", CLV_DIALECT_HALF_LIFE},
        {"svencoop", CLV_DIALECT_HALF_LIFE},
        {"nzp", CLV_DIALECT_HALF_LIFE},
        {"nazizombies", CLV_DIALECT_HALF_LIFE},
        {"quake", CLV_DIALECT_QUAKE},
    };
    char letters[64] = "";
    for (size_t length = 0; *name && length < sizeof letters - 1; name++) {
        const char letter = clv_lower(*name);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) letters[length++] = letter;
    }
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++) {
        if (!strstr(letters, names[i].letters)) continue;
        *dialect = names[i].dialect;
        return true;
    }
    return false;
}
