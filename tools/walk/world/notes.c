#include "walk/world/notes.h"

#include "base/text.h"
#include "common/say.h"

void note_ignored_entities(const world *place, const char *path) {
    enum { MAX_CLASSES = 12 };
    clv_arena scratch = {0};
    clv_name_table classes = {0};
    clv_indices counts = {0};
    for (uint32_t i = 0, entity = 0; (entity = clv_movers_ignored(place->movers, i)) != CLV_NONE; i++) {
        const char *classname = clv_entity_value(place->level, entity, "classname");
        if (!classname) classname = "with no class";
        const uint32_t known = clv_name_table_find(&classes, classname);
        if (known < counts.count)
            counts.at[known]++;
        else if (CLV_PUSH(&scratch, counts, 1))
            clv_name_table_add(&scratch, &classes, classname, counts.count - 1);
    }
    clv_bytes list = {0};
    for (uint32_t i = 0; i < classes.entries.count && i < MAX_CLASSES; i++)
        clv_text_append(&scratch, &list, "%s%u %.40s", i ? ", " : "", counts.at[classes.entries.at[i].value],
                        classes.entries.at[i].name);
    if (list.count && !scratch.exhausted) {
        clv_hide_control_characters((char *)list.at);
        say("%s: note: these entities are not known or lead nowhere, and do nothing here: %s%s; E removes "
            "one that is in the way\n",
            path, (const char *)list.at, classes.entries.count > MAX_CLASSES ? " and others" : "");
    }
    clv_arena_free(&scratch);
}
