#include "support/backup.h"

#include "base/files.h"
#include "base/table.h"
#include "base/text.h"
#include "platform/os.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { LABEL_LENGTH = sizeof CLV_SEAL_LABEL - 1, DIGITS = sizeof CLV_BLANK_SEAL - sizeof CLV_SEAL_LABEL };

/* Where the text first stands, or else the file's size. */
static size_t find_text(clv_span file, const char *text) {
    const size_t length = strlen(text);
    for (size_t at = 0; at + length <= file.size; at++)
        if (file.data[at] == (uint8_t)*text && memcmp(file.data + at, text, length) == 0) return at;
    return file.size;
}

/* Where the seal's digits stand, and what they should be. False where there is no seal. */
static bool work_out_seal(clv_span file, size_t *at, char digits[DIGITS + 1]) {
    *at = find_text(file, CLV_SEAL_LABEL) + LABEL_LENGTH;
    if (*at + DIGITS > file.size) return false;
    const uint64_t after = clv_hash_bytes(file.data + *at + DIGITS, file.size - *at - DIGITS);
    snprintf(digits, DIGITS + 1, "%016" PRIx64, clv_hash_mix(3 * clv_hash_bytes(file.data, *at), after));
    return true;
}

void clv_seal(clv_bytes file) {
    size_t at = 0;
    char digits[DIGITS + 1];
    if (work_out_seal((clv_span){file.at, file.count}, &at, digits)) memcpy(file.at + at, digits, DIGITS);
}

const char *clv_seal_for(clv_arena *arena, clv_span file) {
    return clv_text_format(arena, CLV_SEAL_LABEL "%016" PRIx64, clv_hash_bytes(file.data, file.size));
}

static bool is_expendable(clv_arena *scratch, clv_span old, clv_span replacement, clv_span seals) {
    if (old.size == replacement.size && memcmp(old.data, replacement.data, old.size) == 0) return true;
    size_t at = 0;
    char digits[DIGITS + 1];
    if (work_out_seal(old, &at, digits) && memcmp(old.data + at, digits, DIGITS) == 0) return true;
    const char *seal = clv_seal_for(scratch, old);
    return seal && find_text(seals, seal) < seals.size;
}

static bool copy_to_free_name(clv_arena *arena, const char *path, clv_span contents, const char **backup,
                              clv_error *error) {
    for (uint32_t number = 1;; number++) {
        *backup = number > 1 ? clv_text_format(arena, "%s.%u.bak", path, number)
                             : clv_text_format(arena, "%s.bak", path);
        if (!*backup) return CLV_OUT_OF_MEMORY(error, path);
        if (clv_create_file(*backup, &contents, 1)) return true;
        if (errno != EEXIST)
            return CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "cannot keep the old file as %s: %s", *backup,
                            clv_os_error_text());
    }
}

bool clv_back_up(clv_arena *arena, const char *path, clv_span replacement, clv_span seals,
                 const char **backup, clv_error *error) {
    *backup = NULL;
    clv_os_file_status status;
    if (!clv_os_status(path, &status) || status.kind != CLV_OS_FILE || !status.size) return true;
    clv_arena scratch = {0};
    clv_span old = {0};
    const bool done =
        clv_read_file(&scratch, path, &old, error) && (is_expendable(&scratch, old, replacement, seals) ||
                                                       copy_to_free_name(arena, path, old, backup, error));
    if (done && *backup) clv_os_set_permissions(*backup, status.permissions);
    clv_arena_free(&scratch);
    return done;
}
