#include "support/files.h"

#include "base/files.h"
#include "base/text.h"
#include "formats/quake/layout.h"
#include "support/maps.h"

#include <ftw.h>
#include <sys/stat.h>

static char folder[] = "/tmp/cleave-test-XXXXXX";
static bool has_folder;
static clv_arena arena;

clv_arena *test_arena(void) {
    return &arena;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    if (!has_folder) {
        assert_non_null(mkdtemp(folder));
        has_folder = atexit(remove_folder) == 0;
    }
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(clv_text_format(&arena, "%s/%.*s", folder, (int)(slash - name), name), 0700);
    return clv_text_format(&arena, "%s/%s", folder, name);
}

const char *write_scratch(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    assert_true(clv_write_file(path, &(clv_span){data, size}, 1, NULL));
    return path;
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

clv_level *compile_sample(void) {
    clv_compile_options options = clv_compile_defaults();
    options.light.enabled = false;
    options.strict = true;
    clv_error error;
    clv_level *level = clv_compile(SAMPLE_MAP, &options, &error);
    if (!level) fail_msg("%s", error.message);
    return level;
}
