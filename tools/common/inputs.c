#include "common/inputs.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "platform/os.h"

#include <math.h>

/* A search for missing files reads whole folders, so the next waits this many times as long as it took. */
#define REST_AFTER_SEARCH 50
#define LONGEST_REST 2.0 /* seconds */

/* FAT, and some network drives, keep a file's time in steps of this many seconds. */
enum { COARSEST_FILE_TIME = 2 };

static bool next_save_may_keep_time(const clv_os_file_status *status) {
    return !status->nanoseconds && clv_os_calendar_seconds() - status->seconds + COARSEST_FILE_TIME <=
                                       2 * (uint64_t)COARSEST_FILE_TIME;
}

/* While a file cannot be read, or a save might leave its stamp as it is, this stamp is another. So the file
 * is read again once that is over. */
static uint64_t watch_stamp(const char *path, bool may_be_withheld) {
    clv_os_file_status status;
    if (!clv_os_status(path, &status)) return 0;
    return clv_stamp_of(&status) +
           (next_save_may_keep_time(&status) || (may_be_withheld && clv_os_is_withheld(path)));
}

static void add_with_stamp(input_files *inputs, const char *path, uint64_t stamp) {
    if (clv_name_table_find(&inputs->known_paths, path) != CLV_NONE) return;
    const char *copy = clv_text_format(&inputs->arena, "%s", path);
    if (!copy || !CLV_PUSH(&inputs->arena, inputs->paths, copy)) return;
    clv_name_table_add(&inputs->arena, &inputs->known_paths, copy, 0);
    inputs->last_seen = inputs->as_read = clv_hash_mix(inputs->as_read, stamp);
}

void inputs_add(input_files *inputs, const char *path) {
    if (clv_name_table_find(&inputs->known_paths, path) != CLV_NONE) return;
    inputs->any_withheld |= clv_os_is_withheld(path);
    add_with_stamp(inputs, path, watch_stamp(path, inputs->any_withheld));
}

void inputs_add_missing(input_files *inputs, const char *folder, const char *name) {
    clv_arena *arena = &inputs->arena;
    const clv_mark mark = clv_arena_mark(arena);
    const missing_file file = {clv_text_format(arena, "%s", folder), clv_text_format(arena, "%s", name)};
    const char *key = clv_text_format(arena, "%s/%s", folder, name);
    if (arena->exhausted || clv_name_table_find(&inputs->known_missing, key) != CLV_NONE)
        clv_arena_rewind(arena, mark);
    else if (CLV_PUSH(arena, inputs->missing, file))
        clv_name_table_add(arena, &inputs->known_missing, key, 0);
}

void inputs_add_beside(input_files *inputs, const char *path, const char *extension) {
    const char *beside = clv_with_extension(&inputs->arena, path, extension);
    if (beside) inputs_add(inputs, beside);
}

void inputs_add_level(input_files *inputs, const char *path) {
    inputs_add(inputs, path);
    inputs_add_beside(inputs, path, ".lit");
    inputs_add_beside(inputs, path, ".lux");
}

bool inputs_spared_by(const input_files *inputs, const char *output, clv_error *error) {
    return inputs->arena.exhausted ? CLV_OUT_OF_MEMORY(error, output)
                                   : clv_spare_inputs(output, inputs->paths.at, inputs->paths.count, error);
}

bool can_change_in_place(const char *path, clv_error *error) {
    return !clv_leads_into_file(path) || CLV_FAIL(error, CLV_ERROR_FILE, path, 0,
                                                  "a level in an archive cannot be changed; unpack it first");
}

/* One that has come is followed from then on, as a file that was not there when it was read. */
static void search_for_missing(input_files *inputs) {
    const double start = clv_seconds();
    if (start < inputs->next_search) return;
    clv_arena scratch = {0};
    clv_listings listings = {0};
    CLV_EACH (const missing_file, file, inputs->missing) {
        const char *path = clv_find_listed_file(&scratch, &listings, file->folder, file->name);
        if (path) add_with_stamp(inputs, path, 0);
    }
    clv_arena_free(&scratch);
    inputs->next_search = start + fmin(REST_AFTER_SEARCH * (clv_seconds() - start), LONGEST_REST);
}

bool inputs_differ(input_files *inputs) {
    search_for_missing(inputs);
    inputs->last_seen = 0;
    CLV_EACH (const char *const, path, inputs->paths)
        inputs->last_seen = clv_hash_mix(inputs->last_seen, watch_stamp(*path, inputs->any_withheld));
    return inputs->last_seen != inputs->as_read;
}

bool inputs_changed(input_files *inputs) {
    const uint64_t before = inputs->last_seen;
    return inputs_differ(inputs) && inputs->last_seen == before && clv_is_file(inputs->paths.at[0]);
}

void inputs_clear(input_files *inputs) {
    clv_arena_free(&inputs->arena);
    *inputs = (input_files){0};
}
