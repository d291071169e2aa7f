/* What the readers of a script's general keywords and of its stages share: arguments, and faults. */
#ifndef CLV_DATA_SCRIPTS_READER_H
#define CLV_DATA_SCRIPTS_READER_H

#include "data/scripts/script.h"

typedef struct {
    clv_arena *arena;
    clv_script_cursor cursor;
    clv_script_token keyword; /* the one whose arguments come next */
    const char *fault;        /* in those, or NULL */
    bool failed;              /* and so nothing more is read */
    clv_script_result result;
} clv_script_reader;

/* A list of these ends with a NULL word. */
typedef struct {
    const char *word;
    uint32_t value;
} clv_script_choice;

/* A token as it can be shown in a message. */
const char *clv_script_shown(clv_script_reader *reader, clv_script_token token);

/* Gives the script up, at the keyword's line. Only the first call counts. */
void clv_script_fail(clv_script_reader *reader, const char *cause);

/* Notes that something which would show is left out. */
void clv_script_ignore(clv_script_reader *reader, const char *what);

/* Moves on to the next keyword. False at the closing brace, and after a failure. */
bool clv_script_keyword(clv_script_reader *reader);

/* The keyword's next argument, with no text where its line has no more. The first does not take it. */
clv_script_token clv_script_peek(const clv_script_reader *reader);
clv_script_token clv_script_argument(clv_script_reader *reader);

void clv_script_skip_arguments(clv_script_reader *reader);

/* Whether the keyword's arguments had a fault. As in the engine that costs only its line, which is skipped.
 */
bool clv_script_drops_line(clv_script_reader *reader);

/* The value of a token, or CLV_NONE. */
uint32_t clv_script_match(clv_script_token token, const clv_script_choice *choices);

/* Each of these takes arguments, or notes a fault and gives zeros. A missing word fails the script. `what`
 * names one, as "a waveform". */
uint32_t clv_script_choose(clv_script_reader *reader, const clv_script_choice *choices, const char *what);
const char *clv_script_word(clv_script_reader *reader, const char *what);
float clv_script_number(clv_script_reader *reader);
clv_vec3 clv_script_vector(clv_script_reader *reader); /* in brackets or not */
clv_wave clv_script_wave(clv_script_reader *reader);
void clv_script_rest_of_wave(clv_script_reader *reader, clv_wave *wave); /* after its base */

/* Reads from after a stage's opening brace to after its closing one. False where it is empty. */
bool clv_script_stage(clv_script_reader *reader, bool is_first, clv_look_stage *result);

#endif
