#include "data/scripts/reader.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SHOWN = 64, LONGEST_NUMBER = 63 };

/* Products of a few such numbers still fit a float. */
#define LARGEST_NUMBER 1e9

const char *clv_script_shown(clv_script_reader *reader, clv_script_token token) {
    char *text =
        clv_text_copy(reader->arena, token.text, token.length < LONGEST_SHOWN ? token.length : LONGEST_SHOWN);
    if (text) clv_hide_control_characters(text);
    return text ? text : "";
}

void clv_script_fail(clv_script_reader *reader, const char *cause) {
    if (reader->failed) return;
    reader->failed = true;
    reader->result.warning = cause;
    reader->result.warning_line = reader->keyword.line;
}

void clv_script_ignore(clv_script_reader *reader, const char *what) {
    if (reader->result.warning || !what) return;
    reader->result.warning = clv_text_format(reader->arena, "%s is ignored", what);
    reader->result.warning_line = reader->keyword.line;
}

bool clv_script_keyword(clv_script_reader *reader) {
    if (reader->failed || reader->arena->exhausted) return false;
    const clv_script_token token = clv_script_next(&reader->cursor);
    if (token.text)
        reader->keyword = token;
    else
        clv_script_fail(reader, "a closing brace is missing");
    return token.text && !clv_token_is(token, "}");
}

clv_script_token clv_script_peek(const clv_script_reader *reader) {
    clv_script_cursor ahead = reader->cursor;
    const clv_script_token token = clv_script_next(&ahead);
    const bool belongs =
        token.line == reader->keyword.line && !clv_token_is(token, "{") && !clv_token_is(token, "}");
    return belongs && !reader->failed && !reader->fault ? token : (clv_script_token){0};
}

clv_script_token clv_script_argument(clv_script_reader *reader) {
    return clv_script_peek(reader).text ? clv_script_next(&reader->cursor) : (clv_script_token){0};
}

void clv_script_skip_arguments(clv_script_reader *reader) {
    while (clv_script_argument(reader).text) continue;
}

static void note_fault(clv_script_reader *reader, const char *what, clv_script_token found) {
    if (reader->fault) return;
    const char *keyword = clv_script_shown(reader, reader->keyword);
    reader->fault = found.text ? clv_text_format(reader->arena, "\"%s\" needs %s, not \"%s\"", keyword, what,
                                                 clv_script_shown(reader, found))
                               : clv_text_format(reader->arena, "\"%s\" lacks %s", keyword, what);
}

bool clv_script_drops_line(clv_script_reader *reader) {
    const char *fault = reader->fault;
    if (!fault) return false;
    reader->fault = NULL;
    clv_script_ignore(reader, clv_text_format(reader->arena, "%s, so the line", fault));
    clv_script_skip_arguments(reader);
    return true;
}

uint32_t clv_script_match(clv_script_token token, const clv_script_choice *choices) {
    for (; choices->word; choices++)
        if (clv_token_is(token, choices->word)) return choices->value;
    return CLV_NONE;
}

uint32_t clv_script_choose(clv_script_reader *reader, const clv_script_choice *choices, const char *what) {
    const clv_script_token token = clv_script_argument(reader);
    const uint32_t value = clv_script_match(token, choices);
    if (value != CLV_NONE) return value;
    note_fault(reader, what, token);
    return 0;
}

const char *clv_script_word(clv_script_reader *reader, const char *what) {
    const clv_script_token token = clv_script_argument(reader);
    if (!token.text) {
        note_fault(reader, what, token);
        clv_script_fail(reader, reader->fault);
    }
    const char *word = token.text ? clv_text_copy(reader->arena, token.text, token.length) : NULL;
    return word ? word : "";
}

/* A number may be typed as "0.5f" or "1,". */
float clv_script_number(clv_script_reader *reader) {
    const clv_script_token token = clv_script_argument(reader);
    char text[LONGEST_NUMBER + 1] = "";
    if (token.text && token.length <= LONGEST_NUMBER) memcpy(text, token.text, token.length);
    double value = 0;
    const char *rest = clv_read_number(text, &value);
    if (rest && !rest[strspn(rest, "fF,;.")] && fabs(value) <= LARGEST_NUMBER) return (float)value;
    note_fault(reader, "a number", token);
    return 0;
}

clv_vec3 clv_script_vector(clv_script_reader *reader) {
    if (clv_token_is(clv_script_peek(reader), "(")) clv_script_argument(reader);
    clv_vec3 vector;
    vector.x = clv_script_number(reader);
    vector.y = clv_script_number(reader);
    vector.z = clv_script_number(reader);
    if (clv_token_is(clv_script_peek(reader), ")")) clv_script_argument(reader);
    return vector;
}

void clv_script_rest_of_wave(clv_script_reader *reader, clv_wave *wave) {
    wave->amplitude = clv_script_number(reader);
    wave->phase = clv_script_number(reader);
    wave->frequency = clv_script_number(reader);
}

clv_wave clv_script_wave(clv_script_reader *reader) {
    static const clv_script_choice forms[] = {{"sin", CLV_WAVE_SINE},
                                              {"triangle", CLV_WAVE_TRIANGLE},
                                              {"square", CLV_WAVE_SQUARE},
                                              {"sawtooth", CLV_WAVE_SAWTOOTH},
                                              {"inversesawtooth", CLV_WAVE_INVERSE_SAWTOOTH},
                                              {"noise", CLV_WAVE_NOISE},
                                              {0}};
    clv_wave wave = {.form = (clv_waveform)clv_script_choose(reader, forms, "a waveform")};
    wave.base = clv_script_number(reader);
    clv_script_rest_of_wave(reader, &wave);
    return wave;
}
