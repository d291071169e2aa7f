#include "light/setup/styles.h"

#include "base/text.h"
#include "light/setup/key_values.h"

#include <string.h>

enum { QUAKE_STYLES = 64 };

/* The styles that may be given out. */
typedef struct {
    uint32_t first, next, end;
    bool has_own_end; /* else the map may not know of the original engine's */
} style_stock;

/* `context` gets the warnings. */
static style_stock stock_of(clv_arena *arena, const clv_level *level, clv_context *context) {
    const clv_entity keys =
        clv_world_keys(arena, level->entities.count ? level->entities.at : &(clv_entity){0}, context);
    const uint32_t first = (uint32_t)clv_light_number_within(
        context, &keys, "compilerstyle_start", CLV_FIRST_SWITCHED_STYLE, (clv_interval){1, CLV_NO_STYLE - 1});
    const uint32_t end = (uint32_t)clv_light_number_within(context, &keys, "compilerstyle_max", CLV_NO_STYLE,
                                                           (clv_interval){1, CLV_NO_STYLE});
    return (style_stock){first, first, end, clv_light_key(&keys, "compilerstyle_max") != NULL};
}

/* For where clv_assign_styles gives the warnings. */
static style_stock quiet_stock_of(clv_arena *arena, const clv_level *level, const clv_context *context) {
    clv_compile_options options = *context->options;
    options.observer = (clv_observer){0};
    clv_context quiet = *context;
    quiet.options = &options;
    return stock_of(arena, level, &quiet);
}

static const char *noun_for(const clv_entity *entity) {
    return clv_is_light(entity) ? "light" : "shadow";
}

/* The style for a name that has none yet, or 0 where none is left. */
static uint32_t take_style(clv_context *context, const clv_entity *entity, const char *noun, const char *name,
                           style_stock *stock) {
    const char *remedy = "let more lights share a targetname";
    clv_vec origin;
    const clv_place place = clv_entity_place(entity, &origin);
    if (stock->next == QUAKE_STYLES && !stock->has_own_end)
        clv_warn(context, place, remedy, "from the %s %s on, styles are past the 64 of the original engine",
                 noun, name);
    if (stock->next < stock->end) return stock->next++;
    clv_warn(context, place, stock->end < CLV_NO_STYLE ? "raise _compilerstyle_max" : remedy,
             "no style is left to switch the %s %s, so it stays on", noun, name);
    return 0;
}

static bool has_switchable_shadow(const clv_entity *entity) {
    return !clv_is_light(entity) && clv_light_number(entity, "switchableshadow", 0) > 0;
}

/* NULL unless the entity is switched. A shadow with no name goes by its model, or by its target. */
static const char *switch_name(const clv_entity *entity) {
    const char *name = clv_name_in(entity, "targetname"), *shared = clv_name_in(entity, "zhlt_usestyle");
    if (clv_is_light(entity) && shared) return clv_same_name(shared, "NULL") ? NULL : shared;
    if (clv_is_light(entity)) return name ? name : clv_light_key(entity, "switchableshadow_target");
    const char *model = clv_name_in(entity, "model");
    if (!model || *model != '*' || !has_switchable_shadow(entity)) return NULL;
    return name ? name : model;
}

static const char *style_key(const clv_entity *entity) {
    return clv_is_light(entity) ? "style" : "switchshadstyle";
}

/* 0 where it has none that a lightmap can have. */
static uint32_t style_of(const clv_entity *entity) {
    const double style = clv_key_number(entity, style_key(entity), 0);
    return style >= 1 && style < CLV_NO_STYLE ? (uint32_t)style : 0;
}

/* 0 unless it is one that a game switches. */
static uint32_t switched_style(const clv_entity *entity, const style_stock *stock) {
    const uint32_t style = style_of(entity);
    return style >= stock->first || style >= CLV_FIRST_SWITCHED_STYLE ? style : 0;
}

static void set_style(clv_level *level, clv_entity *entity, uint32_t style, const style_stock *stock,
                      clv_context *context) {
    clv_vec origin;
    if (clv_is_light(entity) && style_of(entity) && !switched_style(entity, stock))
        clv_warn(context, clv_key_place(entity, "style", &origin), "remove its style or its targetname",
                 "a light cannot both switch and flicker, so %s is switched and loses its style %u",
                 switch_name(entity), style_of(entity));
    const char *old = clv_key_value(entity, style_key(entity)),
               *text = clv_text_format(&level->arena, "%u", style);
    if (text && (!old || strcmp(old, text) != 0) &&
        clv_set_key(&level->arena, entity, style_key(entity), text))
        level->entity_text = (clv_span){0}; /* the file's own text no longer holds */
}

bool clv_assign_styles(clv_level *level, clv_context *context) {
    clv_arena scratch = {0};
    clv_name_table styles = {0};
    style_stock stock = stock_of(&scratch, level, context);
    CLV_EACH (clv_entity, entity, level->entities) {
        const char *name = switch_name(entity);
        if (!name) continue;
        uint32_t style = clv_name_table_find(&styles, name);
        if (style == CLV_NONE) style = take_style(context, entity, noun_for(entity), name, &stock);
        clv_name_table_add(&scratch, &styles, name, style);
        set_style(level, entity, style, &stock, context);
    }
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}

/* Lists the styles that some entities have, and takes them from the stock. */
static clv_name_table list_styles(clv_arena *arena, const clv_entities *entities, style_stock *stock) {
    clv_name_table styles = {0};
    CLV_EACH (const clv_entity, entity, *entities) {
        const char *name = switch_name(entity);
        const uint32_t style = name ? switched_style(entity, stock) : 0;
        if (style) clv_name_table_add(arena, &styles, name, style);
        if (style >= stock->next) stock->next = style + 1;
    }
    return styles;
}

bool clv_carry_styles(clv_level *level, const clv_entities *old, clv_context *context) {
    clv_arena scratch = {0};
    style_stock stock = stock_of(&scratch, level, context);
    clv_name_table styles = list_styles(&scratch, old, &stock);
    CLV_EACH (const clv_lightmap, lightmap, level->lightmaps)
        for (uint32_t i = 0; i < CLV_FACE_STYLES && lightmap->styles[i] != CLV_NO_STYLE; i++)
            if (lightmap->styles[i] >= stock.next) stock.next = lightmap->styles[i] + 1u;
    CLV_EACH (clv_entity, entity, level->entities) {
        const char *name = switch_name(entity);
        if (!name) continue;
        uint32_t style = clv_name_table_find(&styles, name);
        if (style == CLV_NONE) {
            clv_vec origin;
            clv_warn(context, clv_entity_place(entity, &origin), "light the level again",
                     "the lightmaps have no %s named %s, so switching it does nothing", noun_for(entity),
                     name);
            style = take_style(context, entity, noun_for(entity), name, &stock);
            clv_name_table_add(&scratch, &styles, name, style);
        }
        set_style(level, entity, style, &stock, context);
    }
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}

bool clv_has_styles(clv_arena *arena, const clv_level *level, const clv_context *context) {
    const style_stock stock = quiet_stock_of(arena, level, context);
    clv_name_table styles = {0};
    bool taken[CLV_NO_STYLE] = {[0] = true};
    CLV_EACH (const clv_entity, entity, level->entities) {
        const char *name = switch_name(entity);
        if (!name) continue;
        const uint32_t style = switched_style(entity, &stock), known = clv_name_table_find(&styles, name);
        if (known == CLV_NONE ? taken[style] : known != style) return false;
        taken[style] = true;
        clv_name_table_add(arena, &styles, name, style);
    }
    return true;
}

/* A game learns a style only from an entity, so a name that none has gets a warning. */
static void name_glows(clv_arena *arena, const clv_entities *entities, style_stock *stock,
                       clv_context *context, clv_name_table *styles) {
    CLV_EACH (const clv_entity, entity, *entities) {
        const char *name = clv_light_key(entity, "surflight_targetname");
        if (!name || clv_name_table_find(styles, name) != CLV_NONE) continue;
        const uint32_t style = take_style(context, entity, "surface light", name, stock);
        clv_name_table_add(arena, styles, name, style);
        clv_warn(context, (clv_place){0}, "add a light with that targetname",
                 "no light is named %.64s, so nothing switches the style %u of that _surflight_targetname",
                 name, style);
    }
}

static void list_shadow_targets(clv_arena *arena, const clv_level *level, clv_context *context,
                                clv_name_table *styles) {
    clv_name_table models = {0};
    for (uint32_t i = 1; i < level->entities.count; i++)
        if (clv_entity_model(level, i) != CLV_NONE)
            clv_name_table_add(arena, &models, clv_name_in(&level->entities.at[i], "targetname"), i);
    CLV_EACH (const clv_entity, entity, level->entities) {
        const char *target = clv_is_light(entity) ? clv_light_key(entity, "switchableshadow_target") : NULL;
        if (!target) continue;
        clv_vec origin;
        const clv_place place = clv_key_place(entity, "switchableshadow_target", &origin);
        const uint32_t known = clv_name_table_find(styles, target);
        if (clv_name_table_find(&models, target) == CLV_NONE)
            clv_warn(context, place, "correct _switchableshadow_target",
                     "no brush entity is named %.64s, so this light switches no shadow", target);
        else if (known != CLV_NONE && known != style_of(entity))
            clv_warn(context, place, "give both lights one targetname",
                     "an earlier light switches the shadow of %.64s, so this one does not", target);
        clv_name_table_add(arena, styles, target, style_of(entity));
    }
}

bool clv_list_switches(clv_arena *arena, const clv_level *level, const clv_entities *groups,
                       clv_context *context, clv_switches *switches) {
    style_stock stock = quiet_stock_of(arena, level, context);
    *switches = (clv_switches){.by_name = list_styles(arena, &level->entities, &stock)};
    name_glows(arena, &level->entities, &stock, context, &switches->by_name);
    name_glows(arena, groups, &stock, context, &switches->by_name);
    list_shadow_targets(arena, level, context, &switches->by_target);
    return !arena->exhausted;
}

uint32_t clv_shadow_style(const clv_switches *switches, const clv_entity *entity) {
    const uint32_t style = clv_name_table_find(&switches->by_target, clv_name_in(entity, "targetname"));
    if (style != CLV_NONE) return style;
    return has_switchable_shadow(entity) ? style_of(entity) : 0;
}
