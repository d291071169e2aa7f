/* Writes each game's corridor and its portals into the current folder, for tests of the commands. */
#include "base/files.h"
#include "base/text.h"
#include "support/corridor.h"

#include <string.h>

static bool write_one(const char *name, const char *ending, const void *data, size_t size) {
    return clv_write_file(clv_text_format(test_arena(), "%s.%s", name, ending), &(clv_span){data, size}, 1,
                          NULL);
}

int main(void) {
    static const char *const names[] = {"half-life", "quake2", "quake3"};
    for (uint32_t i = 0; i < CLV_COUNT_OF(names); i++) {
        const corridor_form form = {.dialect = CLV_DIALECT_HALF_LIFE + i};
        const file_bytes level = corridor_file(form);
        const char *portals = corridor_portals(form.dialect);
        if (!write_one(names[i], "bsp", level.data, level.size) ||
            !write_one(names[i], "prt", portals, strlen(portals)))
            return 1;
    }
    return 0;
}
