/* cleave info: a level's counts, against engines' limits. */
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/commands/level_file.h"
#include "cli/output/json.h"
#include "common/say.h"

#include <cleave/engines.h>
#include <cleave/view.h>

#include <string.h>

enum { MOST_LIMITS = 32, MOST_COSTS = 5 };

typedef struct {
    clv_dialect game;
    uint32_t engines, count;
    clv_limit at[MOST_LIMITS];
} limit_list;

static limit_list limits_of(const clv_level *level) {
    limit_list limits = {.game = clv_level_conventions(level).dialect};
    while (clv_game_engine(limits.game, limits.engines).key) limits.engines++;
    const uint32_t count = clv_level_limits(level, limits.at, MOST_LIMITS);
    limits.count = count < MOST_LIMITS ? count : MOST_LIMITS;
    return limits;
}

static void add_count(json_t *report, const char *name, uint32_t count) {
    json_object_set_new(report, name, json_integer(count));
}

/* Those that only one game has, and that need not have a limit. */
static void add_own_counts(json_t *report, const clv_level *level, clv_dialect game) {
    const clv_level_info info = clv_level_describe(level);
    if (game == CLV_DIALECT_QUAKE2) add_count(report, "phs_bytes", info.phs_bytes);
    if (game != CLV_DIALECT_QUAKE3) return;
    add_count(report, "brush_sides", info.brush_sides);
    add_count(report, "area_portals", info.area_portals);
    add_count(report, "draw_surfaces", info.draw_surfaces);
    add_count(report, "patches", info.patches);
    add_count(report, "fogs", info.fogs);
    add_count(report, "light_pages", info.light_pages);
}

static json_t *engine_as_json(const limit_list *limits, uint32_t engine) {
    json_t *most = json_object(), *over = json_array();
    CLV_EACH (const clv_limit, limit, *limits) {
        const char *name = strcmp(limit->name, "live_entities") == 0 ? "entities" : limit->name;
        if (limit->most[engine] == CLV_NO_LIMIT) continue;
        add_count(most, name, limit->most[engine]);
        if (limit->count > limit->most[engine]) json_array_append_new(over, json_string(name));
    }
    return json_pack("{s:o, s:o}", "most", most, "over", over);
}

static json_t *costs_as_json(const clv_level *level) {
    clv_light_cost costs[MOST_COSTS];
    json_t *list = json_array();
    for (uint32_t i = 0, count = clv_level_light_costs(level, costs, MOST_COSTS); i < count; i++) {
        const char *name = clv_level_texture(level, costs[i].texture).name;
        json_array_append_new(list, json_pack("{s:o, s:f, s:I}", "texture", text_as_json(name, strlen(name)),
                                              "pages", costs[i].pages, "faces", (json_int_t)costs[i].faces));
    }
    return list;
}

/* Its "limits" has, for each engine, the most that it allows and which counts are over that. */
static json_t *make_report(const clv_level *level, const limit_list *limits) {
    json_t *report = level_as_json(level), *engines = json_object();
    json_object_set_new(report, "game", json_string(clv_level_conventions(level).game));
    add_own_counts(report, level, limits->game);
    CLV_EACH (const clv_limit, limit, *limits) add_count(report, limit->name, limit->count);
    for (uint32_t engine = 0; engine < limits->engines; engine++)
        json_object_set_new(engines, clv_game_engine(limits->game, engine).key,
                            engine_as_json(limits, engine));
    json_object_set_new(report, "limits", engines);
    if (limits->game == CLV_DIALECT_HALF_LIFE)
        json_object_set_new(report, "light_costs", costs_as_json(level));
    return report;
}

static const uint32_t *most_of(const limit_list *limits, const char *name) {
    CLV_EACH (const clv_limit, limit, *limits)
        if (strcmp(limit->name, name) == 0) return limit->most;
    return NULL;
}

static void print_row(const limit_list *limits, const char *name, json_int_t count) {
    const uint32_t *most = most_of(limits, name);
    const bool has_limit = most && (most[0] != CLV_NO_LIMIT || limits->engines > 1);
    show("%-20s %9lld", name, (long long)count);
    for (uint32_t engine = 0; has_limit && engine < limits->engines; engine++) {
        if (most[engine] == CLV_NO_LIMIT)
            show("  %16s", "-");
        else if (count > most[engine])
            show("  %5s %10u", "OVER", most[engine]);
        else
            show("  %4.0f%% %10u", 100.0 * (double)count / most[engine], most[engine]);
    }
    show("\n");
}

static void print_costs(const json_t *costs) {
    if (json_array_size(costs)) show("\n%-20s %9s  %16s\n", "costliest textures", "faces", "light_pages");
    for (size_t i = 0; i < json_array_size(costs); i++) {
        const json_t *cost = json_array_get(costs, i);
        char name[64];
        snprintf(name, sizeof name, "%s", json_string_value(json_object_get(cost, "texture")));
        clv_hide_control_characters(name);
        show("%-20s %9lld  %16.1f\n", name, (long long)json_integer_value(json_object_get(cost, "faces")),
             json_real_value(json_object_get(cost, "pages")));
    }
}

static void print_light(const clv_level *level, const json_t *kinds) {
    const clv_light_grid_info grid = clv_level_light_grid(level);
    if (!json_array_size(kinds)) return;
    for (size_t i = 0; i < json_array_size(kinds); i++)
        show("%s%s", i ? ", " : "light: ", json_string_value(json_array_get(kinds, i)));
    if (grid.size[0])
        show("; the grid is %u by %u by %u points, (%g %g %g) apart", grid.size[0], grid.size[1],
             grid.size[2], grid.spacing.x, grid.spacing.y, grid.spacing.z);
    show("\n");
}

static void print_table(const clv_level *level, const limit_list *limits, json_t *report) {
    const clv_level_info info = clv_level_describe(level);
    const clv_box bounds = clv_level_model(level, 0).bounds;
    const clv_conventions conventions = clv_level_conventions(level);
    show("%s, from (%g %g %g) to (%g %g %g), ", info.format, bounds.min.x, bounds.min.y, bounds.min.z,
         bounds.max.x, bounds.max.y, bounds.max.z);
    if (conventions.dialect == CLV_DIALECT_QUAKE)
        show("%s palette\n", info.has_palette ? "with a" : "with no");
    else
        show("for %s\n", conventions.game);
    print_light(level, json_object_get(report, "light"));
    show("\n%-20s %9s", "", "count");
    for (uint32_t engine = 0; engine < limits->engines; engine++)
        show("  %16s", clv_game_engine(limits->game, engine).title);
    show("\n");
    for (void *at = json_object_iter(report); at; at = json_object_iter_next(report, at))
        if (json_is_integer(json_object_iter_value(at)))
            print_row(limits, json_object_iter_key(at), json_integer_value(json_object_iter_value(at)));
    print_costs(json_object_get(report, "light_costs"));
}

int describe_level(const char *path, bool as_json) {
    clv_error error;
    clv_level *level = open_level(path, NULL, &error);
    if (!level) return report_failure(&error);
    const limit_list limits = limits_of(level);
    json_t *report = make_report(level, &limits);
    if (as_json)
        print_json(json_incref(report));
    else
        print_table(level, &limits, report);
    json_decref(report);
    clv_level_free(level);
    return EXIT_DONE;
}

int run_info(int argc, char **argv) {
    bool as_json = false;
    const flag flags[] = {{"json", NULL, "print JSON", take_switch, &as_json, 0}, {0}};
    const command spec = {
        "cleave info", "LEVEL.bsp",
        "Checks a level, and shows what it holds against the limits of its game's engines." ANY_LEVEL,
        "cleave info cloister.bsp", flags};
    const char *input = NULL;
    const int status = parse_arguments(&spec, argc, argv, &input);
    return status == KEEP_GOING ? describe_level(input, as_json) : status;
}
