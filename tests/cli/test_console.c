/* Progress shows only after seconds, so this sets the console's clock back. */
#include "common/console.h"
#include "support/maps.h"

static void progress_shows_unless_hidden(void **state) {
    for (uint32_t hidden = 0; hidden <= (HIDE_PROGRESS | HIDE_STAGES); hidden++) {
        console screen = console_open();
        screen.hidden = hidden;
        screen.terminal = true;
        screen.last_shown -= 60;
        console_progress(&screen, "vis", 0.5f);
        assert_int_equal(screen.bar_shown, !(hidden & HIDE_PROGRESS));
        console_flush(&screen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(progress_shows_unless_hidden)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
