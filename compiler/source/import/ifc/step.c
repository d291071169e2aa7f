#include "source/import/ifc/step.h"

#include "base/text.h"
#include "support/encoding.h"

#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_in_word(char c) {
    return is_digit(c) || (clv_lower(c) >= 'a' && clv_lower(c) <= 'z') || c == '_' || c == '-';
}

static const char *past_comment(const char *at) {
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

static const char *past_blanks(const char *at) {
    while (clv_is_space(*at) || (at[0] == '/' && at[1] == '*')) at = *at == '/' ? past_comment(at) : at + 1;
    return at;
}

/* Whether this is a semicolon that ends a line, before another record. */
static bool ends_record(const char *at) {
    if (at[0] != ';' || (at[1] != '\r' && at[1] != '\n')) return false;
    at += 1 + strspn(at + 1, "\r\n");
    return clv_step_id(at) && at[1 + strspn(at + 1, "0123456789 ")] == '=';
}

/* An apostrophe that an exporter did not double spoils only its own record. */
static const char *past_string(const char *at) {
    for (at++; *at && !ends_record(at); at++) {
        if (at[0] == '\\' && at[1] == 'S' && at[2] == '\\' && at[3])
            at += 3;
        else if (at[0] == '\\' && at[1] == '\\')
            at++;
        else if (*at == '\'' && *++at != '\'')
            break;
    }
    return at;
}

static const char *past_token(const char *at) {
    return *at == '\'' ? past_string(at) : at[0] == '/' && at[1] == '*' ? past_comment(at) : at + 1;
}

const char *clv_step_end(const char *value) {
    for (size_t depth = 0; *value && *value != ';' && (depth || (*value != ',' && *value != ')'));) {
        depth += (size_t)(*value == '(') - (*value == ')');
        value = past_token(value);
    }
    return value;
}

const char *clv_step_first(const char *list) {
    if (!list) return NULL;
    while (is_in_word(*list)) list++;
    list = past_blanks(list);
    if (*list != '(') return NULL;
    list = past_blanks(list + 1);
    return *list == ')' ? NULL : list;
}

const char *clv_step_next(const char *item) {
    const char *end = item ? clv_step_end(item) : "";
    return *end == ',' ? past_blanks(end + 1) : NULL;
}

const char *clv_step_next_reference(const char *at) {
    if (*at == '#') at++;
    while (*at && *at != ';' && *at != '#') at = past_token(at);
    return *at == '#' ? at : NULL;
}

const char *clv_step_attribute(const clv_step_record *record, uint32_t index) {
    const char *value = record ? clv_step_first(record->type) : NULL;
    while (index--) value = clv_step_next(value);
    return value;
}

bool clv_step_says(const char *value, const char *word) {
    if (!value) return false;
    value += *value == '.';
    return clv_name_starts(value, word) && !is_in_word(value[strlen(word)]);
}

uint32_t clv_step_id(const char *value) {
    uint64_t id = 0;
    if (!value || *value != '#') return 0;
    while (is_digit(*++value) && id <= UINT32_MAX) id = 10 * id + (uint64_t)(*value - '0');
    return id <= UINT32_MAX ? (uint32_t)id : 0;
}

static int by_id(const void *a, const void *b) {
    const clv_step_record *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

static int by_id_and_place(const void *a, const void *b) {
    const clv_step_record *first = a, *second = b;
    return first->id != second->id ? by_id(a, b)
                                   : (first->type > second->type) - (first->type < second->type);
}

const clv_step_record *clv_step_find(const clv_step_file *file, uint32_t id) {
    if (!id || !file->records.count) return NULL;
    return bsearch(&(clv_step_record){.id = id}, file->records.at, file->records.count,
                   sizeof *file->records.at, by_id);
}

const clv_step_record *clv_step_target(const clv_step_file *file, const char *value) {
    return clv_step_find(file, clv_step_id(value));
}

const clv_step_record *clv_step_follow(const clv_step_file *file, const clv_step_record *record,
                                       uint32_t index) {
    return clv_step_target(file, clv_step_attribute(record, index));
}

static const char *untyped(const char *value) {
    return value && clv_name_starts(value, "IFC") ? clv_step_first(value) : value;
}

double clv_step_number(const char *value, double fallback) {
    double number = 0;
    value = untyped(value);
    return value && clv_read_number(value, &number) ? number : fallback;
}

static bool read_hex(const char **at, uint32_t digits, uint32_t *number) {
    *number = 0;
    for (uint32_t i = 0; i < digits; i++) {
        const int32_t digit = clv_hex_digit((*at)[i]);
        if (digit < 0) return false;
        *number = *number << 4 | (uint32_t)digit;
    }
    *at += digits;
    return true;
}

static char *put_character(char *to, uint32_t code) {
    if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) code = '?';
    if (code < ' ') code = ' ';
    const uint32_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *to++ = (char)(more ? 0xff80U >> more | code >> 6 * more : code);
    for (uint32_t i = more; i--;) *to++ = (char)(0x80 | (code >> 6 * i & 63));
    return to;
}

static bool skip(const char **at, const char *text) {
    const bool is_there = strncmp(*at, text, strlen(text)) == 0;
    if (is_there) *at += strlen(text);
    return is_there;
}

/* From \X2\ or \X4\ to \X0\. The first is UTF-16. */
static char *put_wide_run(char *to, const char **at, uint32_t digits) {
    for (uint32_t code = 0, low = 0; read_hex(at, digits, &code); to = put_character(to, code))
        if (code >> 10 == 0xd800 >> 10 && read_hex(at, digits, &low))
            code = 0x10000 + ((code & 1023) << 10 | (low & 1023));
    skip(at, "\\X0\\");
    return to;
}

const char *clv_step_text(clv_arena *arena, const char *value) {
    value = untyped(value);
    if (!value || *value != '\'') return "";
    /* The standard allows only ASCII, but exporters also write UTF-8 and Latin-1. */
    const char *raw = clv_text_copy(arena, value + 1, (size_t)(past_string(value) - value - 1));
    const char *at = raw ? clv_as_utf8(arena, raw) : NULL;
    char *text = at ? CLV_ALLOC(arena, char, strlen(at) + 1) : NULL, *to = text;
    if (!text) return "";
    for (uint32_t code = 0; *at;) {
        if (skip(&at, "\\X2\\"))
            to = put_wide_run(to, &at, 4);
        else if (skip(&at, "\\X4\\"))
            to = put_wide_run(to, &at, 8);
        else if (skip(&at, "\\X\\"))
            to = put_character(to, read_hex(&at, 2, &code) ? code : '?');
        else if (skip(&at, "\\S\\"))
            to = *at ? put_character(to, (uint8_t)*at++ | 0x80U) : to;
        else if (skip(&at, "''") || skip(&at, "\\\\"))
            *to++ = at[-1];
        else if (!skip(&at, "\\PA\\") && !skip(&at, "'") && !skip(&at, "\r") && !skip(&at, "\n"))
            *to++ = *at++;
    }
    *to = '\0';
    return text;
}

clv_span clv_step_edited(clv_arena *arena, clv_span file, const char *value, const char *instead) {
    const char *start = (const char *)file.data, *rest = clv_step_end(value);
    const size_t head = (size_t)(value - start), middle = strlen(instead),
                 tail = file.size - (size_t)(rest - start);
    uint8_t *text = CLV_ALLOC(arena, uint8_t, head + middle + tail + 1);
    if (!text) return (clv_span){0};
    memcpy(text, start, head);
    memcpy(text + head, instead, middle + 1);
    memcpy(text + head + middle, rest, tail + 1);
    return (clv_span){text, head + middle + tail};
}

static uint32_t lines_between(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++) count += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return count;
}

static void sort_records(clv_step_file *file, clv_context *context) {
    clv_step_record *records = file->records.at;
    uint32_t rising = 1;
    while (rising < file->records.count && records[rising - 1].id < records[rising].id) rising++;
    if (rising >= file->records.count) return;
    clv_sort(records, file->records.count, sizeof *records, by_id_and_place);
    uint32_t kept = 1, repeats = 0;
    for (uint32_t i = 1; i < file->records.count; i++) {
        if (records[i].id != records[kept - 1].id)
            kept++;
        else if (!repeats++)
            clv_warn(context, (clv_place){records[i].line, NULL}, "export the model again",
                     "#%u is also on line %u, so what refers to it may be wrong", records[i].id,
                     records[kept - 1].line);
        records[kept - 1] = records[i];
    }
    file->records.count = kept;
}

bool clv_step_read(clv_arena *arena, clv_span bytes, clv_context *context, clv_step_file *file) {
    *file = (clv_step_file){.text = clv_plain_text(arena, bytes)};
    if (!file->text.data) return CLV_NO_MEMORY(context);
    const char *counted = (const char *)file->text.data, *at = past_blanks(counted);
    if (!clv_step_says(at, "ISO-10303-21"))
        return CLV_REFUSE(context, 1,
                          "the file does not start with ISO-10303-21, as an IFC does; unpack an ifcZIP, and "
                          "export an ifcXML as plain IFC");
    uint32_t line = 1;
    bool in_data = false, is_whole = false;
    for (; *at && !clv_step_says(at, "END-ISO-10303-21"); at = past_blanks(at + (*at == ';'))) {
        line += lines_between(counted, at);
        counted = at;
        if (*at == '#') {
            const char *equals = past_blanks(at + 1 + strspn(at + 1, "0123456789"));
            if (*equals == '=' && clv_step_id(at) &&
                !CLV_PUSH(arena, file->records,
                          (clv_step_record){clv_step_id(at), line, past_blanks(equals + 1)}))
                return CLV_NO_MEMORY(context);
        } else if (clv_step_says(at, "FILE_SCHEMA")) {
            file->schema = clv_step_first(clv_step_first(at));
        }
        in_data |= *at == '#' || clv_step_says(at, "DATA");
        is_whole = in_data && clv_step_says(at, "ENDSEC");
        while (*at && *at != ';') at = past_token(at);
    }
    if (!is_whole && !*at) return CLV_REFUSE(context, line, "the file is cut off: its data has no end");
    if (!file->schema)
        return CLV_REFUSE(context, 0, "the header has no FILE_SCHEMA to say which IFC this is");
    sort_records(file, context);
    return true;
}
