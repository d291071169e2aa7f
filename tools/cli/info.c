#include "cli/commands.h"
#include "cli/json.h"

static void print_table(const clv_level *level) {
    const clv_level_info info = clv_level_describe(level);
    const clv_box bounds = clv_level_model(level, 0).bounds;
    printf("%-17s %s\n", "format", info.format);
    printf("%-17s (%g %g %g) to (%g %g %g)\n", "bounds", bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z);
    printf("%-17s %s\n", "palette", info.has_palette ? "in the file" : "none");
    json_t *counts = level_as_json(level);
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at))
        if (json_is_integer(json_object_iter_value(at)))
            printf("%-17s %" JSON_INTEGER_FORMAT "\n", json_object_iter_key(at), json_integer_value(json_object_iter_value(at)));
    json_decref(counts);
}

int run_info(int argc, char **argv) {
    bool as_json = false;
    const flag flags[] = {{"json", NULL, "print JSON", take_switch, &as_json, 0}, {0}};
    const command spec = {"cleave info", "LEVEL.bsp", "Checks a level, and shows what it holds.", "cleave info cloister.bsp", flags};
    const char *input = NULL;
    const int status = parse_arguments(&spec, argc, argv, &input);
    if (status != KEEP_GOING) return status;
    clv_error error;
    clv_level *level = clv_level_load(input, &error);
    if (!level) return report_failure(&error);
    if (as_json) print_json(level_as_json(level));
    else print_table(level);
    clv_level_free(level);
    return EXIT_DONE;
}
