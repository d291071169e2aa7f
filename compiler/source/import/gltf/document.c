#include "source/import/gltf/document.h"

#include "base/paths.h"
#include "base/text.h"
#include "support/encoding.h"

#include <string.h>

bool clv_gltf_is_sound(clv_gltf *gltf) {
    if (!gltf->failed && (gltf->book->scratch.exhausted || gltf->book->arena->exhausted))
        return clv_gltf_fail(gltf, CLV_NO_MEMORY(gltf->book->context));
    return !gltf->failed;
}

const char *clv_gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *clv_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

static bool is_whole(const json_t *value) {
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < UINT32_MAX && number == floor(number);
}

uint32_t clv_gltf_whole(clv_gltf *gltf, const json_t *object, const char *key, uint32_t otherwise) {
    const json_t *value = json_object_get(object, key);
    if (is_whole(value)) return (uint32_t)json_number_value(value);
    if (value) CLV_GLTF_REFUSE(gltf, "a %s is not a whole number from 0 to 4294967294", key);
    return otherwise;
}

double clv_gltf_number(clv_gltf *gltf, const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    if (json_is_number(value)) return json_number_value(value);
    if (value && !json_is_null(value)) CLV_GLTF_REFUSE(gltf, "a %s is not a number", key);
    return otherwise;
}

void clv_gltf_numbers(clv_gltf *gltf, const json_t *object, const char *key, double *values, uint32_t count) {
    const json_t *list = json_object_get(object, key);
    for (uint32_t i = 0; list && i < count; i++) {
        if (json_is_number(json_array_get(list, i)))
            values[i] = json_number_value(json_array_get(list, i));
        else
            CLV_GLTF_REFUSE(gltf, "a %s is not a list of %u numbers", key, count);
    }
}

static const json_t *list_of(const clv_gltf *gltf, const char *list) {
    const bool is_lights = strcmp(list, "lights") == 0;
    return json_object_get(is_lights ? clv_gltf_extension(gltf->root, "KHR_lights_punctual") : gltf->root,
                           list);
}

uint32_t clv_gltf_count(const clv_gltf *gltf, const char *list) {
    return (uint32_t)json_array_size(list_of(gltf, list));
}

json_t *clv_gltf_at(const clv_gltf *gltf, const char *list, uint32_t index) {
    return json_array_get(list_of(gltf, list), index);
}

uint32_t clv_gltf_index(clv_gltf *gltf, const char *list, const json_t *reference) {
    if (!reference) return CLV_NONE;
    const uint32_t index = is_whole(reference) ? (uint32_t)json_number_value(reference) : CLV_NONE;
    if (json_is_object(clv_gltf_at(gltf, list, index))) return index;
    if (index == CLV_NONE)
        CLV_GLTF_REFUSE(gltf, "one of its %s is named by something other than an index", list);
    else
        CLV_GLTF_REFUSE(gltf, "%s[%u] is used, but the file has no such thing", list, index);
    return CLV_NONE;
}

json_t *clv_gltf_follow(clv_gltf *gltf, const char *list, const json_t *reference) {
    return clv_gltf_at(gltf, list, clv_gltf_index(gltf, list, reference));
}

const char *clv_gltf_path(clv_gltf *gltf, const char *uri) {
    char *plain = clv_text_copy(&gltf->book->scratch, uri, strlen(uri)), *to = plain;
    for (; plain && *uri; uri++) {
        const int32_t high = *uri == '%' ? clv_hex_digit(uri[1]) : -1;
        const int32_t low = high >= 0 ? clv_hex_digit(uri[2]) : -1;
        *to++ = (char)(low >= 0 ? 16 * high + low : *uri);
        if (low >= 0) uri += 2;
    }
    if (plain) *to = '\0';
    return plain;
}

/* Below 0 for what is no digit of base 64. */
static int32_t sextet(char digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

clv_span clv_gltf_data(clv_gltf *gltf, const char *uri) {
    if (!clv_name_starts(uri, "data:")) return (clv_span){0};
    const char *text = strstr(uri, ";base64,");
    if (text) text = strchr(text, '%') ? clv_gltf_path(gltf, strchr(text, ',') + 1) : strchr(text, ',') + 1;
    uint8_t *bytes = text ? CLV_ALLOC(&gltf->book->scratch, uint8_t, strlen(text) / 4 * 3 + 3) : NULL;
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; bytes && sextet(*text) >= 0; text++) {
        bits = bits << 6 | (uint32_t)sextet(*text);
        held += 6;
        if (held >= 8) bytes[size++] = (uint8_t)(bits >> (held -= 8));
    }
    if (clv_gltf_is_sound(gltf) && (!bytes || (*text && *text != '=')))
        CLV_GLTF_REFUSE(gltf, "a data URI is not in base 64");
    return (clv_span){bytes, size};
}

/* Some exporters leave a name as it is, so that is tried too. */
static clv_span read_buffer(clv_gltf *gltf, uint32_t index) {
    const char *uri = clv_gltf_text(clv_gltf_at(gltf, "buffers", index), "uri");
    if (!*uri) return index ? (clv_span){0} : gltf->binary;
    clv_span bytes = clv_gltf_data(gltf, uri);
    clv_arena *scratch = &gltf->book->scratch;
    clv_context *context = gltf->book->context;
    if (bytes.data || gltf->failed) return bytes;
    const char *folder = clv_folder_of(scratch, context->file), *name = clv_gltf_path(gltf, uri);
    if (!clv_gltf_is_sound(gltf)) return bytes;
    const char *path = clv_seek_file(context, scratch, folder, name);
    if (!path && strcmp(name, uri) != 0) path = clv_seek_file(context, scratch, folder, uri);
    if (!path)
        CLV_GLTF_REFUSE(gltf, "its buffer %s is missing; put that beside the model", name);
    else if (!clv_use_file(context, scratch, path, &bytes, context->error))
        gltf->failed = true;
    return bytes;
}

clv_span clv_gltf_view(clv_gltf *gltf, const json_t *object) {
    const uint32_t index = clv_gltf_index(gltf, "bufferViews", json_object_get(object, "bufferView"));
    const json_t *view = clv_gltf_at(gltf, "bufferViews", index);
    const uint32_t buffer = clv_gltf_index(gltf, "buffers", json_object_get(view, "buffer"));
    if (buffer == CLV_NONE)
        CLV_GLTF_REFUSE(gltf, "a bufferView, or its buffer, is not named where one must be");
    if (gltf->failed) return (clv_span){0};
    clv_span *whole = &gltf->buffers[buffer];
    if (!whole->data) *whole = read_buffer(gltf, buffer);
    const uint32_t offset = clv_gltf_whole(gltf, view, "byteOffset", 0),
                   size = clv_gltf_whole(gltf, view, "byteLength", 0);
    if (whole->data && (uint64_t)offset + size <= whole->size) return (clv_span){whole->data + offset, size};
    CLV_GLTF_REFUSE(gltf, "buffers[%u] is cut off: it has %zu bytes, and bufferViews[%u] ends at %.0f",
                    buffer, whole->size, index, (double)offset + size);
    return (clv_span){0};
}

/* Gives a GLB's JSON, and keeps its buffer. */
static clv_span split_chunks(clv_gltf *gltf, clv_span file) {
    struct {
        uint32_t size;
        char type[4];
    } chunk;
    enum { HEADER_SIZE = 12 };
    clv_span json = {0};
    for (size_t at = HEADER_SIZE; at + sizeof chunk <= file.size && !gltf->binary.data; at += chunk.size) {
        memcpy(&chunk, file.data + at, sizeof chunk);
        at += sizeof chunk;
        const clv_span body = {file.data + at, chunk.size < file.size - at ? chunk.size : file.size - at};
        if (!json.data && memcmp(chunk.type, "JSON", 4) == 0 && body.size == chunk.size) json = body;
        if (memcmp(chunk.type, "BIN", 4) == 0) gltf->binary = body;
    }
    if (!json.data)
        CLV_GLTF_REFUSE(gltf, "the GLB is cut off, or is not of glTF 2.0: its JSON is not all there");
    const char *copy =
        json.data ? clv_text_copy(&gltf->book->scratch, (const char *)json.data, json.size) : NULL;
    return (clv_span){(const uint8_t *)copy, json.size};
}

static bool parse(clv_gltf *gltf, clv_span text, bool has_lines) {
    clv_context *context = gltf->book->context;
    if (text.data) text = clv_plain_text(&gltf->book->scratch, text);
    if (!clv_gltf_is_sound(gltf)) return false;
    const size_t flags = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    json_error_t fault;
    gltf->root = json_loads((const char *)text.data, flags, &fault);
    if (!gltf->root && json_error_code(&fault) == json_error_invalid_utf8) {
        const char *utf8 = clv_as_utf8(&gltf->book->scratch, (const char *)text.data);
        if (!utf8) return CLV_NO_MEMORY(context);
        gltf->root = json_loads(utf8, flags, &fault);
    }
    if (gltf->root) return true;
    if (!*fault.text || json_error_code(&fault) == json_error_out_of_memory) return CLV_NO_MEMORY(context);
    if (json_error_code(&fault) == json_error_stack_overflow)
        return CLV_REFUSE(context, 0, "its JSON nests deeper than the limit of %d", JSON_PARSER_MAX_DEPTH);
    return CLV_REFUSE(context, has_lines && fault.line > 0 ? (uint32_t)fault.line : 0,
                      "the model cannot be read as JSON: %s", fault.text);
}

bool clv_gltf_open(clv_gltf *gltf, clv_span file) {
    const bool is_glb = file.size >= 4 && memcmp(file.data, "glTF", 4) == 0;
    if (!parse(gltf, is_glb ? split_chunks(gltf, file) : file, !is_glb)) return false;
    const json_t *asset = json_object_get(gltf->root, "asset");
    const char *version = clv_gltf_text(asset, "version"), *least = clv_gltf_text(asset, "minVersion");
    if (*least ? strcmp(least, "2.0") != 0 : (*version && *version != '2'))
        return CLV_GLTF_REFUSE(gltf, "the model needs glTF %s, and only 2.0 is read",
                               *least ? least : version);
    if (json_is_object(json_object_get(gltf->root, "meshes")))
        return CLV_GLTF_REFUSE(gltf, "the model is glTF 1, and only 2.0 is read");
    clv_arena *scratch = &gltf->book->scratch;
    gltf->buffers = CLV_ZEROED(scratch, clv_span, clv_gltf_count(gltf, "buffers") + 1);
    gltf->accessors = CLV_ZEROED(scratch, clv_gltf_accessor, clv_gltf_count(gltf, "accessors") + 1);
    return clv_gltf_is_sound(gltf);
}

void clv_gltf_close(clv_gltf *gltf) {
    json_decref(gltf->root);
    gltf->root = NULL;
}
