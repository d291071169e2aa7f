/* cleave generate: a seeded map. */
#include "base/files.h"
#include "cli/commands/commands.h"
#include "common/console.h"
#include "support/backup.h"

#include <cleave/generate.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *take_seed(void *seed, const char *value) {
    errno = 0;
    *(uint64_t *)seed = strtoull(value, NULL, 10);
    return errno || !*value || value[strspn(value, "0123456789")] ? "a whole number" : NULL;
}

static const char *take_brushes(void *brushes, const char *value) {
    const bool read = read_whole_number(value, 1, CLV_MOST_GENERATED_BRUSHES, brushes);
    return read ? NULL : "a whole number from 1 to 1000000";
}

static const char *take_kind(void *kind, const char *value) {
    for (clv_map_kind each = 0; each < CLV_MAP_KINDS; each++) {
        if (strcmp(value, clv_map_kind_name(each)) != 0) continue;
        *(clv_map_kind *)kind = each;
        return NULL;
    }
    return "rooms, maze, hall or caves";
}

static bool save_map(clv_arena *arena, clv_bytes map, const char *path, clv_error *error) {
    const char *backup = NULL;
    if (!clv_back_up(arena, path, (clv_span){map.at, map.count}, (clv_span){0}, &backup, error)) return false;
    if (backup) console_backup(NULL, path, backup);
    return clv_save_bytes(arena, map, path, error);
}

static int generate_command(clv_arena *arena, int argc, char **argv) {
    clv_map_recipe recipe = {.brushes = 1000, .seed = 1};
    const char *kind = NULL, *output = NULL;
    const flag flags[] = {
        {"output", "OUT.map", "where to write; by default standard output", take_text, &output, 'o'},
        {"brushes", "N", "about how many; by default 1000", take_brushes, &recipe.brushes, 0},
        {"seed", "N", "the same seed gives the same map; by default 1", take_seed, &recipe.seed, 0},
        {0},
    };
    const command spec = {
        "cleave generate", "KIND",
        "Writes a sealed map of any size: rooms, maze, hall (of pillars) or caves (off the\n"
        "grid). Its textures are in the sample level's cloister.wad.",
        "cleave generate rooms --brushes 5000 --seed 7 -o rooms.map", flags};
    int status = parse_arguments(&spec, argc, argv, &kind);
    if (status == KEEP_GOING)
        status = apply_flag(&spec, &(flag){.take = take_kind, .target = &recipe.kind}, kind);
    if (status != KEEP_GOING) return status;
    clv_error error;
    size_t size = 0;
    char *text = clv_generate_map(&recipe, &size, &error);
    if (!text) return report_failure(&error);
    static const char last_line[] = "// " CLV_BLANK_SEAL "\n";
    clv_bytes map = {0};
    const bool is_whole = CLV_RESERVE(arena, map, size + sizeof last_line) &&
                          clv_bytes_append(arena, &map, text, size) &&
                          clv_bytes_append(arena, &map, last_line, strlen(last_line));
    free(text);
    if (!is_whole) return report_out_of_memory();
    clv_seal(map);
    if (!output) fwrite(map.at, 1, map.count, stdout);
    return !output || save_map(arena, map, output, &error) ? EXIT_DONE : report_failure(&error);
}

int run_generate(int argc, char **argv) {
    return run_with_arena(generate_command, argc, argv);
}
