/* cleave generate: a seeded map. */
#include "base/files.h"
#include "cli/commands/commands.h"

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

int run_generate(int argc, char **argv) {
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
    if (!output) fwrite(text, 1, size, stdout);
    const bool done = !output || clv_write_file(output, &(clv_span){(uint8_t *)text, size}, 1, &error);
    free(text);
    return done ? EXIT_DONE : report_failure(&error);
}
