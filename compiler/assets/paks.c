#include "assets/paks.h"

#include "base/text.h"

void clv_open_paks(const clv_context *context, clv_arena *arena, const char *folder, clv_archives *paks) {
    for (uint32_t number = 0;; number++) {
        const char *name = clv_text_format(arena, "pak%u.pak", number),
                   *path = name ? clv_seek_file(context, arena, folder, name) : NULL;
        clv_archive pak;
        if (!path) return;
        clv_report_file(context, path);
        if (!clv_archive_open(arena, path, 0, &pak)) CLV_PUSH(arena, *paks, pak);
    }
}
