#include "common/console.h"

#include "base/text.h"
#include "common/say.h"
#include "platform/os.h"

#include <inttypes.h>
#include <stdio.h>

enum { BAR_WIDTH = 30, LINE_WIDTH = 64 };

/* Seconds between reports of progress. A quick stage shows none. */
#define TERMINAL_INTERVAL 0.2
#define PIPE_INTERVAL 5.0

console console_open(void) {
    const double now = clv_seconds();
    return (console){.terminal = clv_os_errors_go_to_terminal(), .stage_start = now, .last_shown = now};
}

static void clear_bar(console *screen) {
    if (screen->bar_shown) say("\r%*s\r", LINE_WIDTH, "");
    screen->bar_shown = false;
}

void console_flush(console *screen) {
    clear_bar(screen);
    repeats_print(&screen->seen);
}

void console_message(void *user, const clv_message *message) {
    console *screen = user;
    if (!screen->shows_repeats && repeats_hold(&screen->seen, message)) return;
    clear_bar(screen);
    say("%s\n", message->text);
}

void console_progress(void *user, const char *stage, float fraction) {
    console *screen = user;
    if (screen->hidden & HIDE_PROGRESS) return;
    const double now = clv_seconds();
    if (now - screen->last_shown < (screen->terminal ? TERMINAL_INTERVAL : PIPE_INTERVAL) || fraction <= 0)
        return;
    screen->last_shown = now;
    const double left = (now - screen->stage_start) * (1 - fraction) / fraction;
    if (screen->terminal) {
        char bar[BAR_WIDTH + 1] = "";
        for (uint32_t i = 0; i < BAR_WIDTH; i++) bar[i] = (float)i < fraction * BAR_WIDTH ? '#' : '.';
        say("\r%-6s [%s] %3.0f%%, %.0f s left  ", stage, bar, 100 * fraction, left);
        screen->bar_shown = true;
    } else {
        say("%-6s %3.0f%%, about %.0f s left\n", stage, 100 * fraction, left);
    }
}

void console_stage(void *user, const clv_stage *stage) {
    console *screen = user;
    console_flush(screen);
    char line[256];
    int used = snprintf(line, sizeof line, "%-6s %7.3f s", stage->name, stage->seconds);
    for (uint32_t i = 0; i < stage->count_count && used < (int)sizeof line; i++)
        used += snprintf(line + used, sizeof line - (size_t)used, "%s %" PRIu64 " %s", i ? "," : " ",
                         stage->counts[i].value, stage->counts[i].name);
    if (!(screen->hidden & HIDE_STAGES)) say("%s\n", line);
    screen->stage_start = screen->last_shown = clv_seconds();
}

void console_backup(void *user, const char *path, const char *backup) {
    (void)user;
    char line[sizeof((clv_error){0}.message)];
    snprintf(line, sizeof line,
             "%.400s: note: Cleave did not write what was there, so that is kept as the backup %.400s", path,
             backup);
    clv_hide_control_characters(line);
    say("%s\n", line);
}

static void record_file(void *user, const char *path) {
    inputs_add(((console *)user)->inputs, path);
}

static void record_missing_file(void *user, const char *folder, const char *name) {
    inputs_add_missing(((console *)user)->inputs, folder, name);
}

clv_observer console_observer(console *screen) {
    return (clv_observer){.user = screen,
                          .message = console_message,
                          .progress = console_progress,
                          .stage_done = console_stage,
                          .file_used = screen->inputs ? record_file : NULL,
                          .file_missing = screen->inputs ? record_missing_file : NULL};
}
