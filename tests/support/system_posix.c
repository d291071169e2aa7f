#include "support/system.h"

#include "base/files.h"
#include "base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *make_temporary_folder(void) {
    char name[] = "/tmp/cleave-test-XXXXXX";
    return mkdtemp(name) ? realpath(name, NULL) : NULL;
}

void make_folder(const char *path) {
    mkdir(path, 0700);
}

bool remove_entry(const char *path) {
    return remove(path) == 0;
}

bool make_link(const char *target, const char *link) {
    return symlink(target, link) == 0;
}

bool use_decimal_comma(const char *folder) {
    static const uint8_t source[] =
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n";
    clv_arena arena = {0};
    const char *path = clv_text_format(&arena, "%s/comma.txt", folder);
    /* Its status is 1 for the categories that are left out. */
    const bool made =
        clv_write_file(path, &(clv_span){source, sizeof source - 1}, 1, NULL) &&
        system(clv_text_format(&arena, "localedef --quiet -ci '%s' '%s/comma'", path, folder)) != -1;
    clv_arena_free(&arena);
    setenv("LOCPATH", folder, 1);
    const bool set = made && setlocale(LC_NUMERIC, "comma");
    unsetenv("LOCPATH");
    return set;
}
