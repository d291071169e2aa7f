#include "support/files.h"

#include "base/files.h"
#include "base/text.h"
#include "formats/quake/layout.h"
#include "platform/os.h"
#include "support/maps.h"
#include "support/system.h"

static char *folder;
static clv_arena arena;

clv_arena *test_arena(void) {
    return &arena;
}

static void remove_within(void *parent, const char *name) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return;
    char *path = clv_text_format(&arena, "%s/%s", (const char *)parent, name);
    if (!remove_entry(path) && clv_os_list_folder(path, remove_within, path)) remove_entry(path);
}

static void remove_folder(void) {
    clv_os_list_folder(folder, remove_within, folder);
    remove_entry(folder);
}

const char *scratch_path(const char *name) {
    if (!folder) {
        folder = make_temporary_folder();
        assert_non_null(folder);
        atexit(remove_folder);
    }
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        make_folder(clv_text_format(&arena, "%s/%.*s", folder, (int)(slash - name), name));
    return clv_text_format(&arena, "%s/%s", folder, name);
}

const char *write_scratch(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    assert_true(clv_write_file(path, &(clv_span){data, size}, 1, NULL));
    return path;
}

const char *write_text(const char *name, const char *text) {
    return write_scratch(name, text, strlen(text));
}

file_bytes read_whole(const char *path) {
    clv_span contents = {0};
    assert_true(clv_read_file(&arena, path, &contents, NULL));
    return (file_bytes){clv_duplicate(&arena, contents.data, contents.size + 1), contents.size};
}

file_bytes saved_bytes(const clv_level *level) {
    assert_true(clv_level_save(level, scratch_path("saved.bsp"), NULL));
    return read_whole(scratch_path("saved.bsp"));
}

void assert_same_bytes(file_bytes a, file_bytes b) {
    assert_int_equal(a.size, b.size);
    assert_true(memcmp(a.data, b.data, a.size) == 0);
}

file_bytes without_bspx(const clv_level *level) {
    file_bytes file = saved_bytes(level);
    const clv_extent last = ((const clv_bsp_header *)file.data)->lumps[CLV_LUMPS - 1];
    file.size = last.offset + last.size;
    return file;
}

clv_level *load_bytes(file_bytes file) {
    clv_error error;
    clv_level *level = clv_level_load_memory(file.data, file.size, "test.bsp", &error);
    if (!level) fail_msg("%s", error.message);
    return level;
}

clv_level *reloaded(const clv_level *level) {
    return load_bytes(saved_bytes(level));
}

clv_level *compile_sample(void) {
    clv_compile_options options = clv_compile_defaults();
    options.light.enabled = false;
    options.strict = true;
    clv_error error;
    clv_level *level = clv_compile(SAMPLE_MAP, &options, &error);
    if (!level) fail_msg("%s", error.message);
    return level;
}
