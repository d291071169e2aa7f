/* What takes fork and resource limits to show. */
#include "base/files.h"
#include "platform/os.h"
#include "support/files.h"
#include "support/maps.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void a_process_that_dies_while_writing_leaves_nothing_behind(void **state) {
    const char *path = write_scratch("killed/out", "old", 3), *folder = scratch_path("killed");
    FILE *nameless = clv_os_open_nameless(folder);
    if (!nameless) skip();
    fclose(nameless);
    if (fork() == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        signal(SIGXFSZ, SIG_DFL);
        _exit(clv_write_file(path, &(clv_span){(const uint8_t *)"too long", 8}, 1, NULL));
    }
    int status = 0;
    wait(&status);
    assert_true(WIFSIGNALED(status));
    assert_memory_equal(read_whole(path).data, "old", 3);
    assert_int_equal(remove(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_that_dies_while_writing_leaves_nothing_behind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
