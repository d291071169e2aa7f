/* cleave clash: prints the report as a table, CSV or JSON, and writes it as JSON, HTML and BCF. */
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/output/clashes.h"
#include "common/clash_flags.h"
#include "common/compile_flags.h"
#include "common/console.h"
#include "common/say.h"
#include "support/backup.h"

#include <stdlib.h>
#include <string.h>

/* Shells give the higher statuses their own meanings. */
enum { EXIT_CLASHES = 1, HIGHEST_STATUS = 125 };

/* A table of more rows is better read in items. */
enum { LONG_TABLE = 50 };

typedef struct {
    clash_request search;
    clv_clash_files files;
    bool as_json, as_csv;
    uint32_t clash_status;
} clash_order;

static const char *take_status(void *status, const char *value) {
    return read_whole_number(value, 0, HIGHEST_STATUS, status) ? NULL : "a whole number from 0 to 125";
}

static const char *take_output(void *path, const char *value) {
    return clv_is_mesh_path(value) || clv_name_ends(value, ".map") || !*value
               ? "the name of a report to write"
               : take_text(path, value);
}

static bool spares_inputs(const clash_order *order, const input_files *inputs, clv_error *error) {
    const char *const outputs[] = {order->files.json, order->files.html, order->files.bcf},
                      *const earlier = order->search.options.earlier;
    for (size_t i = 0; i < CLV_COUNT_OF(outputs); i++) {
        if (!outputs[i]) continue;
        if (!inputs_spared_by(inputs, outputs[i], error) ||
            (i && earlier && !clv_spare_inputs(outputs[i], &earlier, 1, error)))
            return false;
        for (size_t j = 0; j < i; j++)
            if (outputs[j] && clv_same_target(order->search.rules.arena, outputs[i], outputs[j]))
                return CLV_BAD_INPUT(error, outputs[i], 0, "two reports cannot have one name");
    }
    return true;
}

/* A team's approvals are only in its report, so one with any that the new report lacks is kept. */
static bool keeps_approvals(const clash_order *order, const clv_clash_report *report, clv_error *error) {
    const char *path = order->files.json, *earlier = order->search.options.earlier, *backup = NULL;
    clv_arena *arena = order->search.rules.arena;
    if (!path || !clv_is_file(path)) return true;
    const bool was_read = earlier && clv_same_file(path, earlier);
    clv_span old;
    if (!clv_read_file(arena, path, &old, error)) return false;
    if (was_read ? !report->dropped_approvals : !strstr((const char *)old.data, ": \"approved\""))
        return true;
    if (!clv_back_up(arena, path, (clv_span){0}, (clv_span){0}, &backup, error)) return false;
    if (backup)
        say("%s: note: it had approvals %s, so it is kept as %s\n", path,
            was_read ? "that this check leaves out" : "and --since did not name it", backup);
    return true;
}

/* Builds that must be reproducible name their date so. */
static uint64_t date_of_report(void) {
    const char *text = getenv("SOURCE_DATE_EPOCH");
    double seconds = 0;
    if (!text || !clv_read_number(text, &seconds) || seconds < 0 || seconds > UINT32_MAX) return 0;
    return seconds < 1 ? 1 : (uint64_t)seconds;
}

static int deliver(clash_order *order, const input_files *inputs, clv_clash_report *report) {
    const clv_clash_options *options = &order->search.options;
    clv_error error;
    order->files.date = date_of_report();
    order->files.threads = options->reading.threads;
    if (!spares_inputs(order, inputs, &error) || !keeps_approvals(order, report, &error) ||
        !clv_save_clashes(report, &order->files, &error))
        return report_failure(&error);
    if (order->as_json) {
        const char *text = clv_clash_json(report);
        if (!text) return report_out_of_memory();
        fputs(text, stdout);
    } else {
        print_clashes(report, (clash_listing){order->as_csv, order->search.groups,
                                              options->earlier || options->approve_count});
        if (!order->as_csv && !order->search.groups && report->clash_count > LONG_TABLE)
            say("%s: note: --group lists these clashes as %u items\n", report->models->path,
                report->item_count);
    }
    if (options->approve_count && !order->as_json && !order->files.json)
        say("%s: warning: the approvals are in no report, and so will not last; add --report FILE.json\n",
            report->models->path);
    return report->clash_count > report->status_counts[CLV_CLASH_APPROVED] ? (int)order->clash_status
                                                                           : EXIT_DONE;
}

static int run_order(clash_order *order) {
    clash_request *search = &order->search;
    input_files inputs = {0};
    console screen = console_open();
    screen.inputs = &inputs;
    CLV_EACH (const clv_clash_model, model, search->models) inputs_add(&inputs, model->path);
    if (search->rules_file) inputs_add(&inputs, search->rules_file);
    search->options.reading.observer = console_observer(&screen);
    clv_error error;
    clv_clash_report *report =
        clv_review_clashes(search->models.at, search->models.count, &search->options, &error);
    console_flush(&screen);
    const int status = report ? deliver(order, &inputs, report) : report_failure(&error);
    clv_clash_report_free(report);
    inputs_clear(&inputs);
    return status;
}

static int clash_command(clv_arena *arena, int argc, char **argv) {
    clash_order order = {clash_request_start(arena), .clash_status = EXIT_CLASHES};
    const flag flags[] = {
        CLASH_FLAGS(order.search),
        {"approve", "ID[=NOTE]", "approve a clash or an item as it now is; may be repeated",
         take_another_text, &order.search.approvals, 0},
        {"json", NULL, "print JSON", take_switch, &order.as_json, 0},
        {"csv", NULL, "print CSV", take_switch, &order.as_csv, 0},
        {"report", "OUT.json", "write the JSON, for a later --since; it may be that file", take_output,
         &order.files.json, 0},
        {"html", "OUT.html", "write one page with a picture of each item", take_output, &order.files.html, 0},
        {"bcf", "OUT.bcf", "write BCF 2.1, with a topic for each item", take_output, &order.files.bcf, 0},
        {"exit-status", "N", "the status when there are clashes, such as 4; by default 1, as for a bad file",
         take_status, &order.clash_status, 0},
        IFC_FLAG(&order.search.options.reading),
        THREADS_FLAG(&order.search.options.reading),
        {0},
    };
    const command spec = {
        "cleave clash", "A [B...]",
        "Lists the elements that overlap, come too near or are doubled, within a model or between several.\n"
        "In a .map it lists doubled brushes and faces that flicker. The exit status is 1 if there are any.",
        "cleave clash maps/pump_house.obj maps/pump_house_pipes.obj --clearance 0.05", flags};
    text_list inputs = {.arena = arena};
    int status = parse_many_arguments(&spec, argc, argv, &inputs);
    if (status != KEEP_GOING) return status;
    if (order.as_json && order.as_csv) return usage_error(&spec, "give --csv or --json, not both");
    status = gather_clash_request(&spec, &inputs, &order.search);
    return status == KEEP_GOING ? run_order(&order) : status;
}

int run_clash(int argc, char **argv) {
    return run_with_arena(clash_command, argc, argv);
}
