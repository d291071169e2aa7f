/* cleave verify: gathers some faults of each check, and prints them as text or JSON. */
#include "cli/commands/commands.h"
#include "cli/commands/level_file.h"
#include "cli/output/json.h"
#include "cli/output/names.h"
#include "platform/os.h"

#include <cleave/verify.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *input;
    uint32_t shown, counts[CLV_CHECKS];
    json_t *faults[CLV_CHECKS];
} findings;

/* Those that make `cleave walk` look from one point at another. */
static json_t *flags_to_look(clv_vec3 eye, clv_vec3 target) {
    const double x = (double)target.x - eye.x, y = (double)target.y - eye.y, z = (double)target.z - eye.z;
    const double yaw = atan2(y, x) * 180 / M_PI, pitch = atan2(-z, hypot(x, y)) * 180 / M_PI;
    return json_sprintf("--eye %.9g,%.9g,%.9g --yaw %.3f --pitch %.3f --fly", eye.x, eye.y, eye.z, yaw,
                        pitch);
}

static void record_fault(void *user, const clv_fault *fault) {
    findings *found = user;
    if (found->shown && found->counts[fault->check]++ >= found->shown) return;
    json_t *record = json_pack("{s:o, s:o}", "text", text_as_json(fault->text, strlen(fault->text)),
                               "position", point_as_json(fault->position));
    if (fault->target) {
        json_object_set_new(record, "target", point_as_json(*fault->target));
        json_object_set_new(record, "walk", flags_to_look(fault->position, *fault->target));
    }
    json_array_append_new(found->faults[fault->check], record);
}

/* A line to paste into a shell, whatever the file is called. */
static void print_walk_command(const char *path, const char *flags) {
    printf("      cleave walk %c", CLV_OS_QUOTE);
    for (; *path; path++) {
        if (*path == CLV_OS_QUOTE) fputs("'\\'", stdout); /* on Windows no name has one */
        putchar(*path);
    }
    printf("%c %s\n", CLV_OS_QUOTE, flags);
}

static void print_faults(const findings *found, const json_t *faults, uint64_t count) {
    for (size_t i = 0; i < json_array_size(faults); i++) {
        const char *text = "", *walk = NULL;
        double at[3] = {0};
        json_unpack(json_array_get(faults, i), "{s:s, s:[f, f, f], s?s}", "text", &text, "position", &at[0],
                    &at[1], &at[2], "walk", &walk);
        fputs("    ", stdout);
        print_name(text, 0);
        printf(", at (%g %g %g)\n", at[0], at[1], at[2]);
        if (walk) print_walk_command(found->input, walk);
    }
    if (count > json_array_size(faults))
        printf("    and %" PRIu64 " more; --show 0 lists all\n", count - json_array_size(faults));
}

static void print_text(const findings *found, const clv_verification *result) {
    for (uint32_t i = 0; i < CLV_CHECKS; i++) {
        const clv_check_result *check = &result->checks[i];
        if (check->skipped)
            printf("%-10s skipped  %s", check->name, check->skipped);
        else
            printf("%-10s %-8s %" PRIu64 " %s", check->name, check->faults ? "FAILED" : "ok", check->tested,
                   check->subject);
        if (check->faults) printf(", %" PRIu64 " fault%s", check->faults, check->faults > 1 ? "s" : "");
        if (check->undecided) printf(", %" PRIu64 " undecided", check->undecided);
        if (i == CLV_CHECK_PVS && result->sighted_leaves > 0)
            printf("; a leaf's PVS has %.1f leaves and lines prove %.1f: %+.1f%%", result->pvs_leaves,
                   result->sighted_leaves, 100 * (result->pvs_leaves / result->sighted_leaves - 1));
        putchar('\n');
        print_faults(found, found->faults[i], check->faults);
    }
    printf("%s: %" PRIu64 " fault%s\n", found->input, result->faults, result->faults == 1 ? "" : "s");
}

static json_t *as_json(const findings *found, const clv_verification *result) {
    json_t *checks = json_object();
    for (uint32_t i = 0; i < CLV_CHECKS; i++) {
        const clv_check_result *check = &result->checks[i];
        json_object_set_new(checks, check->name,
                            json_pack("{s:s?, s:I, s:I, s:I, s:O}", "skipped", check->skipped, "tested",
                                      (json_int_t)check->tested, "faults", (json_int_t)check->faults,
                                      "undecided", (json_int_t)check->undecided, "examples",
                                      found->faults[i]));
    }
    return json_pack("{s:I, s:f, s:f, s:o}", "faults", (json_int_t)result->faults, "pvs_leaves",
                     result->pvs_leaves, "sighted_leaves", result->sighted_leaves, "checks", checks);
}

static int verify(findings *found, const clv_verify_options *options, bool wants_json) {
    clv_error error;
    clv_verification result;
    clv_level *level = open_level(found->input, &options->compile, &error);
    for (uint32_t i = 0; i < CLV_CHECKS; i++) found->faults[i] = json_array();
    const bool done = level && clv_verify(level, options, &result, &error);
    if (done && wants_json) print_json(as_json(found, &result));
    if (done && !wants_json) print_text(found, &result);
    for (uint32_t i = 0; i < CLV_CHECKS; i++) json_decref(found->faults[i]);
    clv_level_free(level);
    if (!done) return report_failure(&error);
    return result.faults ? EXIT_BAD_INPUT : EXIT_DONE;
}

static int verify_command(clv_arena *arena, int argc, char **argv) {
    findings found = {.shown = 5};
    clv_verify_options options = clv_verify_defaults();
    text_list wad_paths = {.arena = arena};
    uint32_t seed = 0;
    bool wants_json = false;
    const flag flags[] = {
        {"source", "IN", "hold the level to the file that it was compiled from, too", take_text,
         &options.source, 0},
        {"wad-path", "DIR", "a folder with the source's textures; may be repeated", take_another_text,
         &wad_paths, 0},
        {"game", "DIR", "a game's folder, likewise", take_text, &options.compile.game, 0},
        {"tries", "N", "sight lines at each portal; more give a tighter bound; by default 16", take_count,
         &options.tries, 0},
        {"seed", "N", "for other sight lines", take_count, &seed, 0},
        {"show", "N", "faults to list for each check, or 0 for all; by default 5", take_count, &found.shown,
         0},
        THREADS_FLAG(&options.compile),
        {"json", NULL, "print JSON", take_switch, &wants_json, 0},
        {0},
    };
    const command spec = {"cleave verify", "LEVEL.bsp",
                          "Judges any compiler's level: its structure, its hulls and its PVS. Exits with 1 "
                          "on a fault." ANY_LEVEL,
                          "cleave verify cloister.bsp --source maps/cloister.map", flags};
    const int status = parse_arguments(&spec, argc, argv, &found.input);
    if (status != KEEP_GOING) return status;
    if (!use_wad_paths(&options.compile, &wad_paths)) return report_out_of_memory();
    options.seed = seed;
    options.fault = record_fault;
    options.user = &found;
    return verify(&found, &options, wants_json);
}

int run_verify(int argc, char **argv) {
    return run_with_arena(verify_command, argc, argv);
}
