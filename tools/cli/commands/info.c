/* cleave info: a level's counts, against engines' limits. */
#include "cli/commands/commands.h"
#include "cli/commands/engine_limits.h"
#include "cli/commands/level_file.h"
#include "cli/output/json.h"

#include <cleave/view.h>

#include <math.h>
#include <string.h>

/* The count that a limit is held against. */
static const char *count_for(const engine_limit *limit) {
    return limit->count ? limit->count : limit->name;
}

static const uint32_t *limits_of(const game_limits *game, const char *count) {
    for (const engine_limit *limit = game->limits; limit->name; limit++)
        if (strcmp(count_for(limit), count) == 0) return limit->most;
    return NULL;
}

/* Adds "limits": for each engine, the most that it allows and which counts are over that. */
static void add_limits(json_t *report, const game_limits *game, clv_box bounds) {
    const float farthest = fmaxf(-fminf(fminf(bounds.min.x, bounds.min.y), bounds.min.z),
                                 fmaxf(fmaxf(bounds.max.x, bounds.max.y), bounds.max.z));
    json_object_set_new(report, "farthest_coordinate",
                        json_integer((json_int_t)fminf(fmaxf(ceilf(farthest), 0), 1e9f)));
    json_t *engines = json_object();
    for (uint32_t engine = 0; engine < game->engine_count; engine++) {
        json_t *most = json_object(), *over = json_array();
        for (const engine_limit *limit = game->limits; limit->name; limit++) {
            if (limit->most[engine] == NO_LIMIT) continue;
            json_object_set_new(most, limit->name, json_integer(limit->most[engine]));
            if (json_integer_value(json_object_get(report, count_for(limit))) > limit->most[engine])
                json_array_append_new(over, json_string(limit->name));
        }
        json_object_set_new(engines, game->keys[engine], json_pack("{s:o, s:o}", "most", most, "over", over));
    }
    json_object_set_new(report, "limits", engines);
}

static void print_row(const game_limits *game, const char *name, json_int_t count) {
    const uint32_t *most = limits_of(game, name);
    printf("%-20s %9lld", name, (long long)count);
    for (uint32_t engine = 0; most && engine < game->engine_count; engine++) {
        if (most[engine] == NO_LIMIT)
            printf("  %16s", "-");
        else if (count > most[engine])
            printf("  %5s %10u", "OVER", most[engine]);
        else
            printf("  %4.0f%% %10u", 100.0 * (double)count / most[engine], most[engine]);
    }
    putchar('\n');
}

static void print_light(const clv_level *level, const json_t *kinds) {
    const clv_light_grid_info grid = clv_level_light_grid(level);
    if (!json_array_size(kinds)) return;
    for (size_t i = 0; i < json_array_size(kinds); i++)
        printf("%s%s", i ? ", " : "light: ", json_string_value(json_array_get(kinds, i)));
    if (grid.size[0])
        printf("; the grid is %u by %u by %u points, (%g %g %g) apart", grid.size[0], grid.size[1],
               grid.size[2], grid.spacing.x, grid.spacing.y, grid.spacing.z);
    putchar('\n');
}

static void print_table(const clv_level *level, json_t *report) {
    const clv_level_info info = clv_level_describe(level);
    const clv_box bounds = clv_level_model(level, 0).bounds;
    const clv_conventions conventions = clv_level_conventions(level);
    const game_limits *game = limits_for(level);
    printf("%s, from (%g %g %g) to (%g %g %g), ", info.format, bounds.min.x, bounds.min.y, bounds.min.z,
           bounds.max.x, bounds.max.y, bounds.max.z);
    if (conventions.dialect == CLV_DIALECT_QUAKE)
        printf("%s palette\n", info.has_palette ? "with a" : "with no");
    else
        printf("for %s\n", conventions.game);
    print_light(level, json_object_get(report, "light"));
    printf("\n%-20s %9s", "", "count");
    for (uint32_t engine = 0; engine < game->engine_count; engine++) printf("  %16s", game->titles[engine]);
    putchar('\n');
    for (void *at = json_object_iter(report); at; at = json_object_iter_next(report, at))
        if (json_is_integer(json_object_iter_value(at)))
            print_row(game, json_object_iter_key(at), json_integer_value(json_object_iter_value(at)));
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
    if (status != KEEP_GOING) return status;
    clv_error error;
    clv_level *level = open_level(input, NULL, &error);
    if (!level) return report_failure(&error);
    json_t *report = level_as_json(level);
    json_object_set_new(report, "game", json_string(clv_level_conventions(level).game));
    limits_for(level)->add_counts(report, level);
    add_limits(report, limits_for(level), clv_level_model(level, 0).bounds);
    if (as_json)
        print_json(json_incref(report));
    else
        print_table(level, report);
    json_decref(report);
    clv_level_free(level);
    return EXIT_DONE;
}
