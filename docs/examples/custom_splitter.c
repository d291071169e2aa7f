/* An experiment: does it pay to split on large walls first, even where that cuts more polygons? */
#include <cleave/generate.h>
#include <cleave/study.h>
#include <cleave/verify.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A wall of 128 by 128 units is worth `bonus` cuts. */
static double large_walls_first(void *bonus, const clv_split *split) {
    return split->cut - *(const double *)bonus * sqrt((double)split->area) / 128;
}

static bool run_trial(const char *map, size_t size, double bonus, clv_error *error) {
    clv_compile_options options = clv_compile_defaults();
    options.light.enabled = false;
    options.splitter.cost = large_walls_first;
    options.splitter.user = &bonus;
    clv_level *level = clv_compile_memory(map, size, "rooms.map", &options, error);

    const clv_verify_options checks = clv_verify_defaults();
    clv_measures measures;
    clv_verification verdict;
    const bool done =
        level && clv_measure(level, &measures, error) && clv_verify(level, &checks, &verdict, error);
    if (done)
        printf("%5g %6u %7u %8u %14.1f %7lu\n", bonus, measures.nodes, measures.splits, measures.portals,
               measures.faces_in_view, (unsigned long)verdict.faults);
    clv_level_free(level);
    return done;
}

int main(void) {
    static const double bonuses[] = {0, 0.5, 2, 8, 32};
    clv_error error;
    size_t size = 0;
    char *map =
        clv_generate_map(&(clv_map_recipe){.kind = CLV_MAP_ROOMS, .brushes = 600, .seed = 1}, &size, &error);
    bool done = map != NULL;
    puts("bonus  nodes  splits  portals  faces in view  faults");
    for (size_t i = 0; done && i < sizeof bonuses / sizeof *bonuses; i++)
        done = run_trial(map, size, bonuses[i], &error);
    if (!done) fprintf(stderr, "%s\n", error.message);
    free(map);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
