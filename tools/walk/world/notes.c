#include "walk/world/notes.h"

#include "base/text.h"
#include "common/say.h"

static void note_ignored_entities(const world *place, const char *path) {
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

static void note_unworked(const world *place, const char *path) {
    static const struct {
        uint32_t bit;
        const char *text;
    } notes[] = {{CLV_UNWORKED_CONVEYORS, "conveyors carry nothing here"},
                 {CLV_UNWORKED_CURRENTS, "currents carry nothing here"},
                 {CLV_UNWORKED_MASTERS, "a \"master\" locks nothing here"},
                 {CLV_UNWORKED_BRANCHES, "a track train takes no \"altpath\" here"}};
    for (size_t i = 0; i < CLV_COUNT_OF(notes); i++)
        if (clv_movers_unworked(place->movers) & notes[i].bit) say("%s: note: %s\n", path, notes[i].text);
}

void note_what_is_ignored(const world *place, const char *path) {
    note_ignored_entities(place, path);
    note_unworked(place, path);
}
