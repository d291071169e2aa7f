#include "data/picture_reports.h"

#include <string.h>

enum { MAX_NAMES = 16, MAX_TEXT = 1000 };

typedef struct {
    const char *first; /* of its names */
    int length;        /* of the folder, in that */
    uint32_t count;
} missing_group;

typedef CLV_ARRAY(missing_group) missing_groups;

static missing_groups group(clv_arena *scratch, const clv_name_table *names) {
    missing_groups groups = {0};
    clv_name_table by_folder = {.ignores_case = true};
    CLV_EACH (const clv_name_entry, entry, names->entries) {
        const char *slash = names->entries.count > MAX_NAMES ? strrchr(entry->name, '/') : NULL;
        const size_t length = slash ? (size_t)(slash + 1 - entry->name) : strlen(entry->name);
        const char *folder = clv_text_copy(scratch, entry->name, length);
        const uint32_t known = clv_name_table_find(&by_folder, folder);
        if (known < groups.count)
            groups.at[known].count++;
        else if (CLV_PUSH(scratch, groups, (missing_group){entry->name, (int)length, 1}))
            clv_name_table_add(scratch, &by_folder, folder, groups.count - 1);
    }
    return groups;
}

void clv_report_missing_pictures(const clv_data *data, clv_arena *scratch, const clv_names *names) {
    clv_name_table distinct = {.ignores_case = true};
    CLV_EACH (const char *const, name, *names) clv_name_table_add(scratch, &distinct, *name, 0);
    const missing_groups groups = group(scratch, &distinct);
    const uint32_t count = distinct.entries.count;
    clv_bytes list = {0};
    uint32_t listed = 0;
    for (const missing_group *at = groups.at;
         listed < count && at && !scratch->exhausted && list.count < MAX_TEXT; listed += at++->count) {
        if (at->count == 1)
            clv_text_append(scratch, &list, "%s%.128s", listed ? ", " : "", at->first);
        else
            clv_text_append(scratch, &list, "%s%u in %.*s", listed ? ", " : "", at->count, at->length,
                            at->first);
    }
    if (listed < count) clv_text_append(scratch, &list, " and %u more", count - listed);
    if (data->missing_wads.count)
        clv_text_append(scratch, &list, " (nor %s)", (const char *)data->missing_wads.at);
    if (!count || scratch->exhausted) return;
    clv_data_warn(data, NULL, 0, "cannot find %u picture%s: %s; %s", count, count == 1 ? "" : "s",
                  (const char *)list.at,
                  data->options.game ? "add the files to the game's folder"
                                     : "name the game's folder with --game");
}
