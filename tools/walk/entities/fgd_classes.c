/* What classes take from their bases, and finding one. */
#include "base/text.h"
#include "walk/entities/fgd.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { DEEPEST_BASE = 256 };

typedef enum { UNRESOLVED, RESOLVING, RESOLVED } class_state;

void fgd_warn(const fgd *definitions, const char *file, uint32_t line, const char *format, ...) {
    char what[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    char *text = line ? clv_text_format(definitions->arena, "%s:%u: warning: %s", file, line, what)
                      : clv_text_format(definitions->arena, "%s: warning: %s", file, what);
    const clv_observer *observer = definitions->observer;
    if (!text || !observer->message) return;
    clv_hide_control_characters(text);
    observer->message(observer->user, &(clv_message){CLV_WARNING, text, file, .line = line});
}

/* The last one before it, or else one after it. Files often have a base Light beside a class light, so a name
 * in the same letter case comes first. */
static uint32_t find_base(const fgd *definitions, uint32_t of, const char *name) {
    const uint32_t count = definitions->classes.count;
    uint32_t loose = CLV_NONE;
    for (uint32_t back = 1; back < count; back++) {
        const uint32_t index = (of + count - back) % count;
        const char *own = definitions->classes.at[index].name;
        if (!clv_same_name(own, name)) continue;
        if (strcmp(own, name) == 0) return index;
        if (loose == CLV_NONE) loose = index;
    }
    return loose;
}

static void inherit(clv_arena *arena, entity_class *heir, const entity_class *base) {
    if (!heir->has_box) heir->box = base->box;
    if (!heir->has_colour) memcpy(heir->rgb, base->rgb, sizeof heir->rgb);
    heir->has_box |= base->has_box;
    heir->has_colour |= base->has_colour;
    CLV_EACH (const char *const, key, base->target_keys)
        if (!fgd_is_target_key(heir, *key)) CLV_PUSH(arena, heir->target_keys, *key);
}

static void resolve(fgd *definitions, class_state *states, uint32_t index, uint32_t depth) {
    if (states[index] != UNRESOLVED) return;
    states[index] = RESOLVING;
    entity_class *heir = &definitions->classes.at[index];
    CLV_EACH (const char *const, name, heir->bases) {
        const uint32_t base = find_base(definitions, index, *name);
        if (base == CLV_NONE) {
            fgd_warn(definitions, heir->file, heir->line,
                     "%.64s has the base %.64s, which is not defined; name the FGD that has it too",
                     heir->name, *name);
        } else if (states[base] == RESOLVING || depth == DEEPEST_BASE) {
            fgd_warn(definitions, heir->file, heir->line,
                     "the bases of %.64s never end, so it takes nothing from %.64s; remove one", heir->name,
                     *name);
        } else {
            resolve(definitions, states, base, depth + 1);
            inherit(definitions->arena, heir, &definitions->classes.at[base]);
        }
    }
    states[index] = RESOLVED;
}

void fgd_finish(fgd *definitions) {
    class_state *states = CLV_ZEROED(definitions->arena, class_state, definitions->classes.count);
    for (uint32_t i = 0; states && i < definitions->classes.count; i++) resolve(definitions, states, i, 0);
    definitions->by_name = (clv_name_table){.ignores_case = true};
    for (uint32_t i = definitions->classes.count; i--;)
        if (!definitions->classes.at[i].is_base)
            clv_name_table_add(definitions->arena, &definitions->by_name, definitions->classes.at[i].name, i);
}

const entity_class *fgd_find(const fgd *definitions, const char *classname) {
    const uint32_t index = clv_name_table_find(&definitions->by_name, classname);
    if (index != CLV_NONE) return &definitions->classes.at[index];
    return definitions->fallback ? fgd_find(definitions->fallback, classname) : NULL;
}

bool fgd_is_target_key(const entity_class *kind, const char *key) {
    CLV_EACH (const char *const, own, kind->target_keys)
        if (clv_same_name(*own, key)) return true;
    return false;
}
