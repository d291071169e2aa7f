#include "formats/common/records.h"

#include <string.h>

uint32_t clv_word_at(clv_span bytes, size_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word <= bytes.size) memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

static clv_any_array get_items(const clv_level *level, clv_table_array array) {
    return clv_get_array(array.in_format_data ? level->format_data : level, array.place);
}

static void set_items(clv_level *level, clv_table_array array, clv_any_array items) {
    clv_set_array(array.in_format_data ? level->format_data : level, array.place, items);
}

static clv_field_kind stored_kind(const clv_field *field, bool extended) {
    return extended ? CLV_FIELD_WORD : field->kind;
}

static size_t stored_size(clv_field_kind kind) {
    return kind == CLV_FIELD_WORD ? 4 : 2;
}

size_t clv_record_size(const clv_table_layout *table, bool extended) {
    if (!table->fields) return table->array.place.item_size;
    size_t size = 0;
    for (const clv_field *field = table->fields; field->kind != CLV_FIELD_END; field++)
        size += stored_size(stored_kind(field, extended));
    return size;
}

uint32_t clv_record_count(const clv_level *level, const clv_table_layout *table) {
    return get_items(level, table->array).count;
}

static void decode_field(clv_field_kind kind, const uint8_t *from, uint8_t *to, uint32_t count) {
    uint16_t half = 0;
    memcpy(&half, from, sizeof half);
    if (kind == CLV_FIELD_WORD)
        memcpy(to, from, 4);
    else if (kind == CLV_FIELD_LOW || kind == CLV_FIELD_HIGH)
        memcpy(to, &(float){(int16_t)half}, 4);
    else if (kind == CLV_FIELD_OPTIONAL && half == UINT16_MAX)
        memcpy(to, &(uint32_t){CLV_NONE}, 4);
    else
        memcpy(to, &(int32_t){kind == CLV_FIELD_CHILD && half >= count ? half - 65536 : half}, 4);
}

static void encode_field(clv_field_kind kind, const uint8_t *from, uint8_t *to) {
    if (kind == CLV_FIELD_LOW || kind == CLV_FIELD_HIGH) {
        float value = 0;
        memcpy(&value, from, sizeof value);
        memcpy(to, &(int16_t){(int16_t)(kind == CLV_FIELD_LOW ? floorf(value) : ceilf(value))}, 2);
    } else if (kind == CLV_FIELD_WORD) {
        memcpy(to, from, 4);
    } else {
        memcpy(to, from, 2);
    }
}

/* With no capacity, an array moves before it grows, and so never writes into the file's bytes. */
static bool take_records(clv_level *level, clv_table_array array, const uint8_t *records, uint32_t count) {
    clv_any_array items = {.count = count};
    if ((uintptr_t)records % _Alignof(uint32_t) == 0)
        memcpy(&items.at, &records, sizeof records);
    else
        items.at = clv_duplicate(&level->arena, records, count * array.place.item_size);
    if (items.at) set_items(level, array, items);
    return items.at != NULL;
}

bool clv_table_decode(clv_level *level, const clv_table_layout *table, bool extended, const uint8_t *records,
                      uint32_t count) {
    if (!table->fields) return take_records(level, table->array, records, count);
    const size_t record_size = clv_record_size(table, extended);
    for (const clv_field *field = table->fields; field->kind != CLV_FIELD_END; field++) {
        const size_t item_size = field->array.place.item_size;
        uint8_t *items = get_items(level, field->array).at;
        if (!items) items = clv_alloc_zeroed(&level->arena, count, item_size, _Alignof(double));
        if (!items) return false;
        set_items(level, field->array, (clv_any_array){items, count, count});
        const clv_field_kind kind = stored_kind(field, extended);
        const size_t offset = field->offset;
        for (size_t i = 0; i < count; i++)
            decode_field(kind, records + i * record_size, items + i * item_size + offset, count);
        records += count ? stored_size(kind) : 0;
    }
    return true;
}

clv_span clv_table_encode(clv_arena *arena, const clv_level *level, const clv_table_layout *table,
                          bool extended) {
    const size_t count = clv_record_count(level, table), record_size = clv_record_size(table, extended);
    if (!table->fields) return (clv_span){get_items(level, table->array).at, count * record_size};
    uint8_t *records = clv_alloc(arena, count, record_size, 1);
    size_t start = 0;
    for (const clv_field *field = table->fields; records && field->kind != CLV_FIELD_END; field++) {
        const clv_field_kind kind = stored_kind(field, extended);
        const uint8_t *items = get_items(level, field->array).at;
        const size_t item_size = field->array.place.item_size, offset = field->offset;
        for (size_t i = 0; i < count; i++)
            encode_field(kind, items + i * item_size + offset, records + i * record_size + start);
        start += stored_size(kind);
    }
    return (clv_span){records, count * record_size};
}
