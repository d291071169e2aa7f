#include "base/system.h"
#include "cli/commands.h"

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
    uint64_t count = 0;
    if (take_seed(&count, value) || !count || count > CLV_MOST_GENERATED_BRUSHES)
        return "a whole number from 1 to 1000000";
    *(uint32_t *)brushes = (uint32_t)count;
    return NULL;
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
    const int status = parse_arguments(&spec, argc, argv, &kind);
    if (status != KEEP_GOING) return status;
    while (recipe.kind < CLV_MAP_KINDS && strcmp(kind, clv_map_kind_name(recipe.kind)) != 0) recipe.kind++;
    if (recipe.kind == CLV_MAP_KINDS)
        return usage_error(&spec, "the kind is rooms, maze, hall or caves, not '%s'", kind);
    clv_error error;
    size_t size = 0;
    char *text = clv_generate_map(&recipe, &size, &error);
    if (text && !output && fwrite(text, 1, size, stdout) != size) {
        perror("cleave: error: cannot write the map");
        free(text);
        return EXIT_BAD_INPUT;
    }
    const bool done =
        text && (!output || clv_write_file(output, &(clv_span){(uint8_t *)text, size}, 1, &error));
    free(text);
    return done ? EXIT_DONE : report_failure(&error);
}
