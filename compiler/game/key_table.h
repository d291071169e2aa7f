/* Every key that Cleave or the usual compilers read. tests/trenchbroom/test_keys.py holds the readers, the
 * FGD and the docs to these tables. */
#ifndef CLV_GAME_KEY_TABLE_H
#define CLV_GAME_KEY_TABLE_H

typedef enum {
    CLV_KEY_TEXT,
    CLV_KEY_NUMBER, /* one, or more where the key has a longer form */
    CLV_KEY_TRIPLE,
    CLV_KEY_SIZE,     /* a number that is not negative */
    CLV_KEY_FRACTION, /* from 0 to 1 */
    CLV_KEY_STYLE,
    CLV_KEY_QUALITY,       /* low, medium or high */
    CLV_KEY_FALLOFF,       /* a whole number from 0 to 5 */
    CLV_KEY_IGNORED,       /* the game's usual compiler acts on it, and Cleave does not */
    CLV_KEY_IGNORED_IF_ON, /* the same, but 0 asks for what Cleave does */
    CLV_KEY_IGNORED_FLAG,  /* ericw-tools takes it for the flag of that name, and Cleave has only the flag */
    CLV_KEY_FOREIGN,       /* only another compiler acts on it, and neither the usual one nor Cleave */
    CLV_KEY_PASSED_ON,     /* the game's, an engine's or an editor's, and so no misspelling */
} clv_key_kind;

/* The entities on which a key has its effect. */
enum {
    CLV_ON_WORLD = 1,
    CLV_ON_GROUP = 2, /* or detail */
    CLV_ON_MODEL = 4,
    CLV_ON_LIGHT = 8,
    CLV_ON_POINT = 16, /* any point entity */
    CLV_ON_EXTERNAL_MAP = 32,
    CLV_ON_MESH = 64,
};

typedef struct {
    clv_key_kind kind;
    unsigned places;
    /* Keys with spaces between them, and each key's other spellings after bars. On lights and the worldspawn
     * the leading underscore of a light key is optional. */
    const char *names;
} clv_key_row;

/* Each ends with a row that has no names. */
extern const clv_key_row clv_common_keys[];
extern const clv_key_row clv_quake_light_keys[];                        /* which Quake 2 has too */
extern const clv_key_row clv_quake2_light_keys[], clv_half_life_keys[]; /* in later_keys.c */

#endif
