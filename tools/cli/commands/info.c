/* cleave info: a level's counts, against engines' limits. */
#include "base/array.h"
#include "cli/commands/commands.h"
#include "cli/commands/live_entities.h"
#include "cli/output/json.h"

#include <cleave/view.h>

#include <math.h>
#include <string.h>

enum { ENGINES = 3, NO_LIMIT = 0 };

static const char *const engine_names[ENGINES] = {"original", "quakespasm", "bsp2"};

/* The most that two engines allow in a BSP29 file, and that the BSP2 format can number. */
static const struct {
    const char *count;
    uint32_t most[ENGINES];
} limits[] = {
    {"entities", {600, 32000, NO_LIMIT}},
    {"static_entities", {128, 4096, NO_LIMIT}},
    {"models", {256, 4096, NO_LIMIT}},
    {"planes", {32767, NO_LIMIT, INT32_MAX}},
    {"nodes", {32767, 32767, INT32_MAX}},
    {"leaves", {8192, 32767, INT32_MAX}},
    {"clip_nodes", {32767, 65520, INT32_MAX}},
    {"faces", {32767, 65535, INT32_MAX}},
    {"leaf_faces", {32767, 65535, INT32_MAX}},
    {"vertices", {65535, 65535, INT32_MAX}},
    {"texture_mappings", {32767, 32767, INT32_MAX}},
    {"farthest_coordinate", {4096, 32767, NO_LIMIT}},
};

/* The count that a limit is held against. */
static const char *count_for(size_t limit) {
    return strcmp(limits[limit].count, "entities") == 0 ? "live_entities" : limits[limit].count;
}

static const uint32_t *limits_of(const char *count) {
    for (size_t i = 0; i < CLV_COUNT_OF(limits); i++)
        if (strcmp(count_for(i), count) == 0) return limits[i].most;
    return NULL;
}

/* Adds "limits": for each engine, the most that it allows and which counts are over that. */
static void add_limits(json_t *report, clv_box bounds) {
    const float farthest = fmaxf(-fminf(fminf(bounds.min.x, bounds.min.y), bounds.min.z),
                                 fmaxf(fmaxf(bounds.max.x, bounds.max.y), bounds.max.z));
    json_object_set_new(report, "farthest_coordinate",
                        json_integer((json_int_t)fminf(fmaxf(ceilf(farthest), 0), 1e9f)));
    json_t *engines = json_object();
    for (uint32_t engine = 0; engine < ENGINES; engine++) {
        json_t *most = json_object(), *over = json_array();
        for (size_t i = 0; i < CLV_COUNT_OF(limits); i++) {
            if (limits[i].most[engine] == NO_LIMIT) continue;
            json_object_set_new(most, limits[i].count, json_integer(limits[i].most[engine]));
            if (json_integer_value(json_object_get(report, count_for(i))) > limits[i].most[engine])
                json_array_append_new(over, json_string(limits[i].count));
        }
        json_object_set_new(engines, engine_names[engine],
                            json_pack("{s:o, s:o}", "most", most, "over", over));
    }
    json_object_set_new(report, "limits", engines);
}

static void print_row(const char *name, json_int_t count) {
    const uint32_t *most = limits_of(name);
    printf("%-20s %9lld", name, (long long)count);
    for (uint32_t engine = 0; most && engine < ENGINES; engine++) {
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
    printf("%s, from (%g %g %g) to (%g %g %g), %s palette\n", info.format, bounds.min.x, bounds.min.y,
           bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z, info.has_palette ? "with a" : "with no");
    print_light(level, json_object_get(report, "light"));
    printf("\n%-20s %9s  %16s  %16s  %16s\n", "", "count", "original engine", "QuakeSpasm", "BSP2");
    for (void *at = json_object_iter(report); at; at = json_object_iter_next(report, at))
        if (json_is_integer(json_object_iter_value(at)))
            print_row(json_object_iter_key(at), json_integer_value(json_object_iter_value(at)));
}

int run_info(int argc, char **argv) {
    bool as_json = false;
    const flag flags[] = {{"json", NULL, "print JSON", take_switch, &as_json, 0}, {0}};
    const command spec = {"cleave info", "LEVEL.bsp",
                          "Checks a level, and shows what it holds against engines' limits.",
                          "cleave info cloister.bsp", flags};
    clv_level *level = NULL;
    const int status = parse_and_load(&spec, argc, argv, &level);
    if (status != KEEP_GOING) return status;
    json_t *report = level_as_json(level);
    const entity_counts spawned = count_spawned_entities(level);
    json_object_set_new(report, "live_entities", json_integer(spawned.live));
    json_object_set_new(report, "static_entities", json_integer(spawned.statics));
    add_limits(report, clv_level_model(level, 0).bounds);
    if (as_json)
        print_json(json_incref(report));
    else
        print_table(level, report);
    json_decref(report);
    clv_level_free(level);
    return EXIT_DONE;
}
